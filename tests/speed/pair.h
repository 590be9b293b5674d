/* Two worlds that differ in one thing, and play their ticks in turn. */
#pragma once
#include "tests/speed/bench.h"

/* Each appends JSON for one side: 0 is the plain one, and 1 the one that is measured against it. */
typedef struct {
    const char *name, *against;
    double bound;
    void (*write_world)(const bench *b, int side, buffer *json);
    /* The members of tick `number`, counted from 1. */
    void (*write_tick)(const bench *b, int side, int number, buffer *json);
    int warm_up, ticks;
    bool has_level;
    const char *memory_name; /* If set, the worlds' memory gets a row too. */
    /* Requires that a side did what it was meant to. */
    void (*verify)(int side, const msg_stats *stats);
} pair;

void pair_measure(bench *b, const pair *p);
