/* Ownership of one thing, passed on in order of arrival. Unlike a mutex it blocks no thread, and a
 * turn may end on another thread than it began on. Any thread may call. */
#pragma once
#include <pthread.h>
#include <stdbool.h>

#include "service/host/runtime/task.h"

typedef struct {
    pthread_mutex_t lock;
    bool owned;
    task_queue waiting;
} strand;

#define STRAND_IDLE ((strand){.lock = PTHREAD_MUTEX_INITIALIZER})

typedef enum {
    TURN_NOW,   /* The caller is the owner. */
    TURN_LATER, /* It will be when `wake` runs, which may be before strand_take has returned. */
    TURN_REFUSED,
} turn_outcome;

/* Refuses if `max_waiting` are waiting already. `wake` runs on the last owner's thread, so it
 * should only pass the work on. */
turn_outcome strand_take(strand *t, task *wake, size_t max_waiting);

/* Ends the owner's turn. */
void strand_pass(strand *t);
