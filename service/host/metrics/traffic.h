/* Requests, errors and latencies, by operation and transport. Any thread may call; nothing
 * locks. */
#pragma once
#include <stdatomic.h>

#include "proto/generated/operations.h"
#include "service/base/buffer.h"
#include "service/base/problem.h"
#include "service/host/runtime/transport.h"

enum { TRAFFIC_BUCKETS = 16 };

typedef struct {
    _Atomic uint64_t by_duration[TRAFFIC_BUCKETS]; /* Each request is in just one. */
    _Atomic uint64_t total_ns;
    _Atomic uint64_t by_problem[PROBLEM_CODE_COUNT];
} traffic_series;

/* A zeroed one is ready. The extra row is for requests that named no operation. */
typedef struct {
    traffic_series series[OP_COUNT + 1][TRANSPORT_COUNT];
    atomic_size_t connections[TRANSPORT_COUNT]; /* Kept by the transports. */
} traffic;

/* `op` is a row of `operations`, or NULL. */
void traffic_record(traffic *t, const operation *op, transport via, problem_code outcome,
                    int64_t duration_ns);

/* Appends the metrics in Prometheus text. */
void traffic_write(const traffic *t, buffer *out);
