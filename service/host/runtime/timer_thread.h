/* One thread that hands tasks to the workers when their time comes. Any thread may call. Times are
 * on the steady clock. */
#pragma once
#include <stdbool.h>

#include "service/base/timers.h"
#include "service/host/runtime/workers.h"

typedef struct timer_thread timer_thread;

/* Zeroed but for its task, it is idle. From then on the other fields are the timer thread's. */
typedef struct timed_task {
    task task;
    struct timed_task *next,
        **link; /* `link` points to it while it waits, and is NULL otherwise. */
    int64_t due_ns;
    bool is_active; /* Waiting, or begun and not yet ended. */
} timed_task;

/* Returns NULL if the thread cannot be started. */
timer_thread *timer_thread_create(workers *pool);

/* Hands over every waiting task at once, and takes no more. Destroy it after the workers. */
void timer_thread_stop(timer_thread *k);
void timer_thread_destroy(timer_thread *k);

/* Has the task run by `due_ns`, and never twice at a time. Returns true if the timed task was idle
 * and now is not: it must then stay in memory until timer_thread_end returns true. */
bool timer_thread_schedule(timer_thread *k, timed_task *a, int64_t due_ns);

/* Ends each run of the task, saying when to run it again, or TIMER_NEVER. Returns true if the
 * timed task is now idle. */
bool timer_thread_end(timer_thread *k, timed_task *a, int64_t due_ns);
