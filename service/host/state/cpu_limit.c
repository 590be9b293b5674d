#include "service/host/state/cpu_limit.h"

#include "service/base/cpu_guard.h"
#include "service/base/nanoseconds.h"
#include "service/host/runtime/clock.h"
#include "service/host/runtime/time_slice.h"

/* A sanitizer's own work is not the request's. GCC and Clang tell of one in different ways. */
#ifndef __has_feature
#define __has_feature(name) 0 /* NOLINT: the name is Clang's. */
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) ||                               \
    __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
enum { SLOWDOWN = 40 };
#else
enum { SLOWDOWN = 1 };
#endif

/* Reading the thread's CPU clock is a system call, and reading the steady clock is not, so the time
 * before the first look goes uncounted. That system call also makes the kernel settle the thread's
 * account, and hand its core on if its slice is over. Work therefore looks once a slice: a thread
 * that overran would pay the time back by waiting, perhaps with another world's short call. */
static bool is_overdue(void *context)
{
    cpu_limit *limit = context;
    const int64_t now_ns = clock_steady_ns();
    if (now_ns < limit->next_look_ns)
        return false;
    const bool is_first_poll = limit->next_look_ns == 0;
    limit->next_look_ns = now_ns + TIME_SLICE_NS;
    if (is_first_poll)
        return false;
    const int64_t used_ns = clock_thread_cpu_ns();
    if (limit->ends_ns == 0)
        limit->ends_ns = used_ns + limit->allowed_ns;
    return used_ns >= limit->ends_ns;
}

void cpu_limit_begin(cpu_limit *limit, host *h)
{
    *limit =
        (cpu_limit){.host = h,
                    .allowed_ns = SLOWDOWN * clock_ns(h->settings.limits.process.max_cpu_seconds),
                    .earlier_firings = cpu_guard_firings()};
    cpu_guard_arm(is_overdue, limit);
}

void cpu_limit_end(const cpu_limit *limit)
{
    cpu_guard_disarm();
    if (cpu_guard_firings() != limit->earlier_firings)
        atomic_fetch_add(&limit->host->cpu_overruns, 1);
}
