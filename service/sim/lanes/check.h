/* Is one of the shooter's own people in this shot? */
#pragma once
#include "service/sim/lanes/lane.h"
#include "service/sim/lanes/trace_cache.h"

/* Answers in full. Without a `cache` the map is always traced, and no trace is counted. Returns the
 * work that its advice took, which the context's budget has not been charged. */
int64_t lane_judge(sim_context *ctx, const lane_question *question, trace_cache *cache,
                   msg_lane_result *result);

/* Plans a shot now, and fails unless its bullet would get to the goal. One that homes is flown. */
bool lane_aim(sim_context *ctx, const shot_request *req, shot_plan *plan, msg_reason *why);
