#include "tests/speed/measure.h"

#include <malloc.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void measure_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)fputs("bench: ", stderr);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

void *measure_alloc(size_t count, size_t item_size)
{
    void *items = mem_alloc(count, item_size);
    REQUIRE(items, "out of memory");
    return items;
}

static double read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

double measure_wall_ns(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

double measure_cpu_ns(void)
{
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

double measure_heap(void)
{
    const struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

void samples_add(samples *s, double value)
{
    REQUIRE(ARRAY_RESERVE(s, s->count + 1), "out of memory");
    s->items[s->count++] = value;
}

static int by_value(const void *a, const void *b)
{
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

figure samples_finish(samples *s)
{
    figure result = {0};
    if (s->count > 0) {
        qsort(s->items, s->count, sizeof *s->items, by_value);
        result = (figure){s->items[s->count / 2], s->items[s->count * 99 / 100]};
    }
    mem_free(s->items);
    *s = (samples){0};
    return result;
}
