/* Lane queries as callers send them: read, judged and counted. */
#pragma once
#include "service/sim/lane_ration.h"

void lane_query_answer(run *r, lane_ration *ration, msg_lane_query *query, msg_lane_result *result);

/* The same, but the verdict is neither counted nor kept as `last_lane`. `ration` may be NULL. */
void lane_query_judge(run *r, lane_ration *ration, msg_lane_query *query, msg_lane_result *result);

/* Where to point the query's weapon. */
void lane_query_aim(run *r, msg_lane_query *query, msg_aim_reply *reply);
