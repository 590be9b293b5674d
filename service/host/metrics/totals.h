/* The statistics of all worlds together. Worlds add what has changed, so reading waits for none of
 * them, and a count outlives its world. Any thread may call. */
#pragma once
#include <pthread.h>

#include "proto/generated/messages.h"

typedef struct {
    size_t offset; /* In msg_stats. */
    bool gauge;    /* A present amount, which leaves with its world; otherwise a count. */
    const char *metric;
    const char *labels; /* With their braces. Rows that share a metric are neighbours. */
    const char *help;
} statistic;

/* One row for each number in msg_stats. */
extern const statistic statistics[];
extern const size_t statistic_count;

int64_t statistic_value(const statistic *row, const msg_stats *stats);

/* `stats` with its gauges at zero: what remains of a world that has gone. */
msg_stats statistics_retired(msg_stats stats);

typedef struct {
    pthread_mutex_t lock;
    msg_stats sum;
} totals;

#define TOTALS_EMPTY ((totals){.lock = PTHREAD_MUTEX_INITIALIZER})

/* Replaces one world's share. */
void totals_move(totals *all, const msg_stats *before, const msg_stats *after);
msg_stats totals_read(totals *all);
