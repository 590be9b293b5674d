/* Threads that run tasks in the order given. Any thread may call. */
#pragma once
#include "service/host/runtime/task.h"

/* For every thread that runs calls: ample, and a thousand of them still fit in 2 GiB. */
enum { THREAD_STACK_BYTES = 2 << 20 };

typedef struct workers workers;

/* Returns NULL if the threads cannot be started. */
workers *workers_create(size_t count);

/* Runs what is queued, then joins the threads. */
void workers_destroy(workers *pool);

/* `t` is borrowed until it starts to run. */
void workers_submit(workers *pool, task *t);

/* For a task that is about to work for long. Its worker often wakes on the core of the threads that
 * passed it on, and they would wait out its time slice with other clients' calls in hand. This lets
 * them finish first. */
void workers_give_way(void);
