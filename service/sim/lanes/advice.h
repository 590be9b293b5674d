/* What to do about a friend in the way: how long to wait, or where to step. Each piece of advice is
 * solved for the friends first, and then tried, by the judgement that gave the verdict. */
#pragma once
#include "service/sim/lanes/check.h"

/* Sets both waits in a result that has the friends' verdict. */
void lane_advise_waits(lane *l, msg_lane_result *result);

dvec3 lane_advise_sidestep(lane *l);
