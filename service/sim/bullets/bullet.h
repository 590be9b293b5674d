/* A bullet's life: it is launched, flies segment by segment, meets things, and ends.
 *
 * A bullet always has one timer set, for the next thing that will happen to it. A hitscan bullet
 * lives the same life within one instant. */
#pragma once
#include "service/sim/bullets/bullet_record.h"

/* Takes a bullet from the pool for `of`, or returns NULL when memory runs out. */
bullet *bullet_create(sim_context *ctx, batch *of);

/* Sends off a new bullet whose flight is set, now or at its `launch_ns`. */
void bullet_start(sim_context *ctx, bullet *b);

/* Lays the flight's next segment, homing on the lock if there is one. */
void bullet_steer(sim_context *ctx, bullet *b);

/* Does what the bullet's timer was set for. */
void bullet_arrive(sim_context *ctx, bullet *b);

/* Makes every bullet take account of obstacles that have come, moved or gone. */
void bullets_follow_map(sim_context *ctx);

/* The same, after gravity has changed. */
void bullets_follow_gravity(sim_context *ctx);

/* Ends every bullet where it is, in order of id, without splash or chain. */
void bullets_abandon(sim_context *ctx, msg_ending reason);
