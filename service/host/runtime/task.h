/* Something to be run later, embedded in its owner so that queueing it cannot fail. */
#pragma once
#include <stddef.h>

typedef struct task {
    struct task *next;
    void (*run)(void *context);
    void *context;
} task;

/* First in, first out. A zeroed queue is empty; a task is in one queue at a time. */
typedef struct {
    task *first, *last;
    size_t count;
} task_queue;

static inline void task_queue_push(task_queue *queue, task *t)
{
    t->next = NULL;
    if (queue->count++ == 0)
        queue->first = t;
    else
        queue->last->next = t;
    queue->last = t;
}

/* Returns NULL if the queue is empty. */
static inline task *task_queue_pop(task_queue *queue)
{
    if (queue->count == 0)
        return NULL;
    task *t = queue->first;
    queue->first = t->next;
    queue->count--;
    return t;
}
