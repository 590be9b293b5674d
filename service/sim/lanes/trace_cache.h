/* The budget of map traces for lane queries, and the cache that stretches it. Neither is part of
 * the simulation, and neither is ever asked about friends. */
#pragma once
#include "service/sim/core/context.h"

typedef struct cached_trace cached_trace;

/* A zeroed cache is ready. */
typedef struct {
    cached_trace *entries;
    uint8_t *tags; /* A byte of each entry's hash, to spare reading it. They share one block. */
    size_t capacity;
    int64_t traces, traces_ns; /* How many were spent with the clock at that time. */
} trace_cache;

void trace_cache_release(trace_cache *cache);

/* Whether the map's answer for this line is known and fresh, and if so how far off its wall is. */
bool trace_cache_recall(const trace_cache *cache, sim_context *ctx, const allegiance *side,
                        dvec3 from, dvec3 to, double *wall);
void trace_cache_remember(trace_cache *cache, const sim_context *ctx, const allegiance *side,
                          dvec3 from, dvec3 to, double wall);

/* Takes one trace from the budget, if there is one. Either way it is counted. */
bool trace_cache_spend(trace_cache *cache, sim_context *ctx);
