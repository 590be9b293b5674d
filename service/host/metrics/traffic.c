#include "service/host/metrics/traffic.h"

#include <inttypes.h>
#include <stdio.h>

#include "service/host/metrics/exposition.h"

enum { LABELS_SIZE = 128 };

/* The last bucket has no bound. */
static const int64_t bounds_us[TRAFFIC_BUCKETS - 1] = {
    25, 50, 100, 250, 500, 1000, 2500, 5000, 10000, 25000, 50000, 100000, 250000, 1000000, 5000000,
};
static const char *const transport_names[TRANSPORT_COUNT] = {"http", "nng"};

static void add(_Atomic uint64_t *counter, uint64_t amount)
{
    atomic_fetch_add_explicit(counter, amount, memory_order_relaxed);
}

void traffic_record(traffic *t, const operation *op, transport via, problem_code outcome,
                    int64_t duration_ns)
{
    traffic_series *series = &t->series[op ? op - operations : OP_COUNT][via];
    size_t bucket = 0;
    while (bucket < TRAFFIC_BUCKETS - 1 && duration_ns > bounds_us[bucket] * 1000)
        bucket++;
    add(&series->by_duration[bucket], 1);
    add(&series->total_ns, (uint64_t)duration_ns);
    if (outcome != PROBLEM_NONE)
        add(&series->by_problem[outcome], 1);
}

static uint64_t request_count(const traffic_series *series)
{
    uint64_t count = 0;
    for (size_t i = 0; i < TRAFFIC_BUCKETS; i++)
        count += series->by_duration[i];
    return count;
}

static void write_requests(const traffic_series *series, const char *labels, buffer *out)
{
    buffer_format(out, "downrange_requests_total{%s} %" PRIu64 "\n", labels, request_count(series));
}

static void write_errors(const traffic_series *series, const char *labels, buffer *out)
{
    for (size_t code = 0; code < PROBLEM_CODE_COUNT; code++) {
        const uint64_t count = series->by_problem[code];
        if (count > 0)
            buffer_format(out, "downrange_request_errors_total{%s,code=\"%s\"} %" PRIu64 "\n",
                          labels, problem_name((problem_code)code), count);
    }
}

static void write_durations(const traffic_series *series, const char *labels, buffer *out)
{
    static const char name[] = "downrange_request_duration_seconds";
    if (request_count(series) == 0)
        return;
    /* Summing as we go keeps the buckets and the count in step while requests go on. */
    uint64_t count = 0;
    for (size_t i = 0; i < TRAFFIC_BUCKETS; i++) {
        char bound[16] = "+Inf";
        if (i < TRAFFIC_BUCKETS - 1)
            (void)snprintf(bound, sizeof bound, "%g", (double)bounds_us[i] / 1e6);
        count += series->by_duration[i];
        buffer_format(out, "%s_bucket{%s,le=\"%s\"} %" PRIu64 "\n", name, labels, bound, count);
    }
    buffer_format(out, "%s_sum{%s} %.9f\n", name, labels, (double)series->total_ns / 1e9);
    buffer_format(out, "%s_count{%s} %" PRIu64 "\n", name, labels, count);
}

static void write_each(const traffic *t, buffer *out,
                       void (*write)(const traffic_series *, const char *labels, buffer *))
{
    for (size_t op = 0; op <= OP_COUNT; op++) {
        for (size_t via = 0; via < TRANSPORT_COUNT; via++) {
            if (op < OP_COUNT && operations[op].http_only && via != TRANSPORT_HTTP)
                continue;
            char labels[LABELS_SIZE];
            (void)snprintf(labels, sizeof labels, "operation=\"%s\",transport=\"%s\"",
                           op < OP_COUNT ? operations[op].name : "unknown", transport_names[via]);
            write(&t->series[op][via], labels, out);
        }
    }
}

void traffic_write(const traffic *t, buffer *out)
{
    exposition_family(out, "downrange_requests_total", "counter", "Requests answered.");
    write_each(t, out, write_requests);
    exposition_family(out, "downrange_request_errors_total", "counter", "Requests refused.");
    write_each(t, out, write_errors);
    exposition_family(out, "downrange_request_duration_seconds", "histogram",
                      "Time from a request's last byte to its encoded answer.");
    write_each(t, out, write_durations);
    exposition_family(out, "downrange_connections", "gauge", "Open connections.");
    for (size_t via = 0; via < TRANSPORT_COUNT; via++)
        buffer_format(out, "downrange_connections{transport=\"%s\"} %zu\n", transport_names[via],
                      atomic_load(&t->connections[via]));
}
