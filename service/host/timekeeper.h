/* One thread that hands tasks to the workers when their time comes. Any thread may call. Times are
 * on the steady clock. */
#pragma once
#include <stdbool.h>

#include "service/base/timers.h"
#include "service/host/workers.h"

typedef struct timekeeper timekeeper;

/* Zeroed but for its task, it is idle. From then on the other fields are the timekeeper's. */
typedef struct appointment {
    task task;
    struct appointment *next;
    int64_t due_ns;
    bool is_active; /* Waiting, or begun and not yet ended. */
} appointment;

/* Returns NULL if the thread cannot be started. */
timekeeper *timekeeper_create(workers *pool);

/* Hands over every waiting task at once, and takes no more. Destroy it after the workers. */
void timekeeper_stop(timekeeper *k);
void timekeeper_destroy(timekeeper *k);

/* Has the task run by `due_ns`, and never twice at a time. Returns true if the appointment was idle
 * and now is not: it must then stay in memory until timekeeper_end returns true. */
bool timekeeper_book(timekeeper *k, appointment *a, int64_t due_ns);

/* Ends each run of the task, saying when to run it again, or TIMER_NEVER. Returns true if the
 * appointment is now idle. */
bool timekeeper_end(timekeeper *k, appointment *a, int64_t due_ns);
