/* Clocks, samples and the heap's size. A benchmark that cannot go on ends the process. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

#include "service/base/mem.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Unless `holds`, prints the cause and exits. */
#define REQUIRE(holds, ...) ((holds) ? (void)0 : measure_fail(__VA_ARGS__))
_Noreturn void measure_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Zeroed items, for mem_free. */
void *measure_alloc(size_t count, size_t item_size);

double measure_wall_ns(void);
/* The calling thread's CPU time, which leaves out waits for a core. */
double measure_cpu_ns(void);

/* Bytes that malloc has handed out, with its own overhead. */
double measure_heap(void);

typedef ARRAY_OF(double) samples;

typedef struct {
    double median;
    double p99; /* 0 for a single reading. */
} figure;

void samples_add(samples *s, double value);
/* Leaves `s` empty. Without samples the figure is zero. */
figure samples_finish(samples *s);
