/* Bullets against the map: which wall comes next. */
#pragma once
#include "service/sim/shots/bullet_record.h"

/* Sets its next hit to the first wall on the rest of its segment, or to nothing: a wall of the
 * level, or an obstacle that it meets by the horizon. */
void vs_map_find(sim_context *ctx, bullet *b);

/* The two halves of that. The second keeps the next hit unless an obstacle comes before it. */
void vs_map_find_level(sim_context *ctx, bullet *b);
void vs_map_find_obstacles(sim_context *ctx, bullet *b);

/* The first moving obstacle that would run into it if it stood still for `seconds` from now. */
bool vs_map_find_pusher(sim_context *ctx, const bullet *b, double seconds, map_hit *hit);

/* Cuts short a shift that a mover gives it, at whatever stands still. True if something does. */
bool vs_map_limit_shift(sim_context *ctx, const bullet *b, dvec3 from, dvec3 *shift);

/* The velocity of the surface that is its next hit. */
dvec3 vs_map_surface_velocity(const sim_context *ctx, const bullet *b);
