/* A bullet's life: it is launched, flies segment by segment, meets things, and ends.
 *
 * A bullet always has one timer set, for the next thing that will happen to it. A hitscan bullet
 * lives the same life within one instant. So does a projectile with a rewind until it has caught
 * up: its timers are in the past, and the context's `flight_ns` is its own time. */
#pragma once
#include "service/sim/shots/bullet_record.h"

/* Takes a bullet from the pool for `of`, or returns NULL when memory runs out. */
bullet *bullet_create(sim_context *ctx, batch *of);

/* Sends off a new bullet whose trajectory is set, now or at its `launch_ns`. */
void bullet_start(sim_context *ctx, bullet *b);

/* A copy that goes on by itself from here, once it has been through bullet_look. May be NULL. */
bullet *bullet_clone(sim_context *ctx, const bullet *b);

/* Lays the next segment of its trajectory, homing on the lock if there is one. */
void bullet_steer(sim_context *ctx, bullet *b);

/* Finds its next hit on the present segment, and sets its timer. */
void bullet_look(sim_context *ctx, bullet *b);

/* Does what the bullet's timer was set for. */
void bullet_arrive(sim_context *ctx, bullet *b);

/* Ends it at its next hit, or else at its segment's end, with its splash and its chain. */
void bullet_finish(sim_context *ctx, bullet *b);

/* Ends it at `position`, with neither. The caller may add to the event before it raises another. */
msg_bullet_end_event *bullet_discard(sim_context *ctx, bullet *b, dvec3 position,
                                     msg_ending reason);

/* The hit list that remembers whom it hits: its batch's if they share one. */
hit_entry **bullet_hit_list(sim_context *ctx, bullet *b, const actor *who);

/* Finds which actors and obstacles every bullet will touch by the horizon, which has just moved. */
void bullets_look_ahead(sim_context *ctx);

/* Moves bullets at once, as far as the obstacles' motions would carry or shove them in `seconds`.
 */
void bullets_give_way(sim_context *ctx, double seconds);

/* Moves the bullets that are stuck to actors to where those are now, and drops any whose actor has
 * left or respawned. */
void bullets_follow_actors(sim_context *ctx);

/* Bends every bullet's path to a new gravity or wind. */
void bullets_follow_gravity(sim_context *ctx);

/* Ends every bullet where it is, in order of id, without splash or chain. */
void bullets_abandon(sim_context *ctx, msg_ending reason);
