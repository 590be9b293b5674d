/* The machine's clocks. No world ever sees them. */
#pragma once
#include <stdint.h>

#define SECOND_NS INT64_C(1000000000)

/* Never goes back. */
int64_t clock_steady_ns(void);

/* Since 1970. */
int64_t clock_wall_us(void);

/* Used so far by all the threads of the process. */
int64_t clock_cpu_ns(void);

/* Used so far by the calling thread. */
int64_t clock_thread_cpu_ns(void);

void clock_sleep_ms(int milliseconds);
