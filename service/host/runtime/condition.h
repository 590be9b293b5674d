/* Condition variables whose deadlines are on the steady clock. */
#pragma once
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <time.h>

#include "service/host/runtime/clock.h"

/* False if the system is out of resources. */
static inline bool condition_init(pthread_cond_t *condition)
{
    pthread_condattr_t attributes;
    if (pthread_condattr_init(&attributes) != 0)
        return false;
    const bool ok = pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC) == 0 &&
                    pthread_cond_init(condition, &attributes) == 0;
    pthread_condattr_destroy(&attributes);
    return ok;
}

/* False once the deadline has passed. */
static inline bool condition_wait(pthread_cond_t *condition, pthread_mutex_t *lock,
                                  int64_t deadline_ns)
{
    const struct timespec until = {deadline_ns / SECOND_NS, deadline_ns % SECOND_NS};
    return pthread_cond_timedwait(condition, lock, &until) == 0;
}
