/* The simulation's clock counts whole nanoseconds. */
#pragma once
#include <stdint.h>

#include "service/base/timers.h"
#include "service/base/vec.h"

#define CLOCK_MILLISECOND INT64_C(1000000)

/* The nearest nanosecond, for times within the schema's bounds. */
static inline int64_t clock_ns(double seconds)
{
    const double whole = trunc(seconds); /* Apart, so that a late clock keeps its fraction. */
    return (int64_t)whole * 1000000000 + (int64_t)floor((seconds - whole) * 1e9 + 0.5);
}

static inline double clock_seconds(int64_t ns)
{
    return (double)ns / 1e9;
}

static inline int64_t clock_earlier(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t clock_later(int64_t a, int64_t b)
{
    return a > b ? a : b;
}
