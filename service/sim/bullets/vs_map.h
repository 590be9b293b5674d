/* Bullets against the map: which wall comes next, and whether they get through it. */
#pragma once
#include "service/sim/bullets/bullet.h"

/* Sets its next meeting to the first wall on the rest of its segment, or to nothing. */
void vs_map_find_wall(sim_context *ctx, bullet *b);

/* Takes the bullet into the wall that is its next meeting, if it can pay. Raises no event. */
bool vs_map_cross(sim_context *ctx, bullet *b);

/* The share of its power that it has left. */
double vs_map_share_left(const bullet *b);

/* Brings what it is crossing up to date with a new segment. */
void vs_map_follow_turn(sim_context *ctx, bullet *b);

/* The same, with its next meeting, after obstacles have changed. */
void vs_map_follow_map(sim_context *ctx, bullet *b);

/* Whether it is now touching, or inside, an obstacle. */
bool vs_map_touches(const sim_context *ctx, const bullet *b, int64_t obstacle_id);

crossing *vs_map_copy(sim_context *ctx, const bullet *b);
void vs_map_release(sim_context *ctx, bullet *b);
