/* Bullets against the map: which wall comes next, and whether they get through it. */
#pragma once
#include "service/sim/bullet.h"

/* Sets its next meeting to the first wall on the rest of its segment, or to nothing. */
void passage_find_wall(run *r, bullet *b);

/* Takes the bullet into the wall that is its next meeting, if it can pay. Raises no event. */
bool passage_cross(run *r, bullet *b);

/* The share of its power that it has left. */
double passage_share_left(const bullet *b);

/* Brings what it is crossing up to date with a new segment. */
void passage_follow_turn(run *r, bullet *b);

/* The same, with its next meeting, after obstacles have changed. */
void passage_follow_map(run *r, bullet *b);

/* Whether it is now touching, or inside, an obstacle. */
bool passage_touches(const run *r, const bullet *b, int64_t obstacle_id);

crossing *passage_copy(run *r, const bullet *b);
void passage_release(run *r, bullet *b);
