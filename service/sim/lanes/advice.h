/* What to do about a friend in the way: how long to wait, or where to step.
 *
 * Advice changes no outcome, so it is not charged to the lane's context. Each function returns the
 * work that it took. */
#pragma once
#include "service/sim/lanes/lane.h"

/* Sets both waits in a result that has the friends' verdict. */
int64_t advice_add_waits(const lane *l, msg_lane_result *result);

int64_t advice_add_sidestep(const lane *l, msg_lane_result *result);
