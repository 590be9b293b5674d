/* Bullets that are stuck to actors. One that is stuck to the map rests on it: see bounce.h.
 *
 * Such a bullet has a segment of no length, whose origin is brought up to date whenever the bullet
 * acts, and at the end of each tick. It meets neither the map nor actors. */
#pragma once
#include "service/sim/shots/bullet_record.h"

/* Sticks it to the actor who is its next hit, `distance` along its segment. */
void stick_to_actor(sim_context *ctx, bullet *b, double distance);

/* Moves a stuck bullet to where its actor has taken it. False if he has left or respawned. */
bool stick_follow(const sim_context *ctx, bullet *b);

/* Where any projectile is at a time within its segment, and how fast it is moving along that. */
dvec3 stick_position(const sim_context *ctx, const bullet *b, int64_t time_ns, dvec3 *velocity);
