/* The simulation's clock counts whole nanoseconds. */
#pragma once
#include <stdint.h>

#include "service/base/timers.h"
#include "service/base/vec.h"

#define CLOCK_MILLISECOND INT64_C(1000000)

/* The nearest nanosecond, for times within the schema's bounds. */
static inline int64_t clock_ns(double seconds)
{
    const int64_t whole = (int64_t)seconds; /* Apart, so that a late clock keeps its fraction. */
    const double rest = (seconds - (double)whole) * 1e9 + 0.5;
    const int64_t cut = (int64_t)rest; /* Less one if negative, this is floor() without its call. */
    return whole * 1000000000 + cut - ((double)cut > rest);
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
