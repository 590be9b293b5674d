/* The friends who come nearest to a lane and to its muzzle. */
#pragma once
#include "service/sim/lanes/check.h"

typedef struct {
    double closest, crowding;        /* Gaps to the lane and to the muzzle. */
    int64_t closest_id, crowding_id; /* 0 for nobody. Of equals, the lowest. */
} nearest_friends;

/* A friend whose approach is above `of_interest` may be overlooked. */
nearest_friends lane_nearest(const lane *l, double of_interest);

/* Spends as much work as that could without a roster. `needed` is the closest approach, or
 * `of_interest` if that is less. */
void lane_nearest_spend_most(const lane *l, double needed);
