/* Who is in a lane's way. Verdicts, advice and the watch all measure friends here. */
#pragma once
#include "service/sim/lanes/lane.h"
#include "service/sim/tubes/team_index.h"

/* A friend is in the way if his gap to the lane is within a bound, or if he crowds the muzzle. */
typedef struct {
    double to_lane;   /* The least over the lookahead. INFINITY if he does not count. */
    double to_muzzle; /* Now. INFINITY unless he crowds it. */
} friend_gaps;

/* Measures a body as bullets meet it: its hitboxes, or else its hull. A gap to the lane that is
 * above `of_interest` may be given as INFINITY. */
friend_gaps friends_gaps(const lane *l, const actor *other, double of_interest);

/* The same for a search, which needs only to know that a gap below `enough` is so. `witness` is the
 * hitbox that last showed it, and is tried first; it starts as SIZE_MAX. */
friend_gaps friends_rough_gaps(const lane *l, const actor *other, double enough, size_t *witness);

/* His gap to the lane at one moment, even if he is behind the muzzle. */
double friends_gap_at(const lane *l, const actor *other, int64_t time_ns);

/* From the muzzle to his body, whichever way that is. */
double friends_muzzle_distance(const lane *l, const actor *other);

/* Goes through the friends who may be within `within` of the lane, as team_search_next does.
 * A shot that cannot harm friends has none. */
void friends_search(const lane *l, team_search *search);
const actor *friends_next(const lane *l, team_search *search, double within);

typedef struct {
    friend_gaps gaps;
    const actor *to_lane, *to_muzzle; /* NULL for nobody. Of equals, the lowest id. */
} nearest_friends;

/* A friend whose gap to the lane is above `of_interest` may be overlooked, and `except` is. It may
 * be NULL. */
nearest_friends friends_nearest(const lane *l, double of_interest, const actor *except);
