/* Lane queries as callers send them: read, judged and counted. */
#pragma once
#include "service/sim/aim/shot_plan.h"
#include "service/sim/lanes/trace_cache.h"
#include "service/sim/world/tactics.h"

/* Answers in order, while the context's budget lasts. */
void lane_query_answer_all(sim_context *ctx, trace_cache *cache, msg_lane_query_list *queries,
                           msg_lane_result *results);

/* One query, whose verdict is neither counted nor kept as `last_lane`. `cache` may be NULL. */
void lane_query_judge(sim_context *ctx, trace_cache *cache, msg_lane_query *query,
                      msg_lane_result *result);

/* Where to point the query's weapon. */
void lane_query_aim(sim_context *ctx, msg_lane_query *query, msg_aim_reply *reply);

/* The shot that a checked query by a living shooter is about. `req` points to `asked`. */
bool lane_query_read_shot(sim_context *ctx, const msg_lane_query *query, bool needs_weapon,
                          shot_options *asked, shot_request *req, refusal *no);
