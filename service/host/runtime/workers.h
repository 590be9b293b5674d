/* Threads that run tasks in the order given. No task waits for another to end: when all are busy or
 * waiting for the disk one more is started, and the kernel shares out the cores. Any thread may
 * call. */
#pragma once
#include "service/host/runtime/task.h"

/* For every thread that runs calls: ample, and a thousand of them still fit in 2 GiB. */
enum { THREAD_STACK_BYTES = 2 << 20 };

typedef struct workers workers;

/* Starts `count` threads, or returns NULL. Tasks queue only once there are `most`, or the system
 * allows no more. */
workers *workers_create(size_t count, size_t most);

/* Runs what is queued, then joins the threads. */
void workers_destroy(workers *pool);

/* `t` is borrowed until it starts to run. */
void workers_submit(workers *pool, task *t);

/* Calls `run` with each index below `count`, on `width` threads at a time, of which the caller's is
 * one. Returns when all have ended. */
void workers_for_each(workers *pool, size_t width, size_t count,
                      void (*run)(void *context, size_t index), void *context);
