/* Holds the calling thread to `max_cpu_seconds`, by arming base/cpu_guard.h, and meanwhile has
 * it give way to other threads (host/runtime/time_slice.h). Work that replays a journal or a
 * recording must run outside it, or the replay could differ from what was answered. */
#pragma once
#include "service/host/state/host.h"

typedef struct {
    host *host;
    int64_t allowed_ns;
    int64_t next_look_ns; /* On the steady clock; 0 until the guard first asks. */
    int64_t ends_ns;      /* On the thread's CPU clock; 0 until the first look at that. */
    size_t earlier_firings;
} cpu_limit;

/* `limit` must stay where it is until the same thread ends it. They do not nest. */
void cpu_limit_begin(cpu_limit *limit, host *h);
void cpu_limit_end(const cpu_limit *limit);
