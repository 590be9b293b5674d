/* The budget of map traces for lane queries, and the cache that stretches it. Neither is part of
 * the simulation, and neither is ever asked about friends. */
#pragma once
#include "service/sim/run.h"

typedef struct lane_memo lane_memo;

/* A zeroed ration is ready. */
typedef struct {
    lane_memo *memos;
    uint8_t *tags; /* A byte of each memo's hash, to spare reading it. They share one block. */
    size_t capacity;
    int64_t traces, traces_ns; /* How many were spent with the clock at that time. */
} lane_ration;

void lane_ration_release(lane_ration *ration);

/* Whether the map's answer for this line is known and fresh, and if so what it is. */
bool lane_ration_recall(const lane_ration *ration, run *r, dvec3 from, dvec3 to, bool *is_walled);
void lane_ration_remember(lane_ration *ration, const run *r, dvec3 from, dvec3 to, bool is_walled);

/* Takes one trace from the budget, if there is one. Either way it is counted. */
bool lane_ration_spend(lane_ration *ration, run *r);
