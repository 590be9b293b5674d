/* The table of results. */
#pragma once
#include "service/base/buffer.h"
#include "tests/speed/measure.h"

typedef enum {
    GOAL_NONE,     /* Ours over theirs, reported only. */
    GOAL_AT_MOST,  /* Ours over theirs may not pass `bound`. */
    GOAL_AT_LEAST, /* Throughput: their time over ours must reach `bound`, if there is one. */
} goal;

/* Its texts must outlive the report. */
typedef struct {
    const char *name;
    figure ours;
    const char *against; /* NULL for a figure that stands alone. */
    figure theirs;       /* Zero if the peer is missing, and the row is then skipped. */
    goal goal;
    double bound;
    bool in_bytes; /* Or else nanoseconds. */
    bool by_p99;   /* Or else the ratio is of the medians. */
} row;

/* A zeroed report is empty and ready. */
typedef struct {
    ARRAY_OF(row) rows;
    buffer notes; /* One a line. */
} report;

void report_add(report *r, row added);
/* One line on what a scene turned out to hold, or on the machine. */
void report_note(report *r, const char *format, ...) __attribute__((format(printf, 2, 3)));

void report_print(const report *r, bool as_markdown);
void report_save(const report *r, const char *json_path);
void report_release(report *r);
