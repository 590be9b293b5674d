/* What to do about a friend in the way: how long to wait, or where to step. */
#pragma once
#include "service/sim/lanes/friends.h"

/* Adds `seconds_until_clear` to a verdict, and the rest if the question wants advice. That changes
 * no outcome, so it is not charged to the lane's context; returns the work that it took. */
int64_t advice_add(const lane *l, const nearest_friends *nearest, msg_lane_result *result);
