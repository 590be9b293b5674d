#include "service/host/runtime/strand.h"

turn_outcome strand_take(strand *t, task *wake, size_t max_waiting)
{
    turn_outcome outcome = TURN_REFUSED;
    pthread_mutex_lock(&t->lock);
    if (!t->owned) {
        t->owned = true;
        outcome = TURN_NOW;
    } else if (t->waiting.count < max_waiting) {
        task_queue_push(&t->waiting, wake);
        outcome = TURN_LATER;
    }
    pthread_mutex_unlock(&t->lock);
    return outcome;
}

void strand_pass(strand *t)
{
    pthread_mutex_lock(&t->lock);
    task *next = task_queue_pop(&t->waiting);
    t->owned = next != NULL;
    pthread_mutex_unlock(&t->lock);
    if (next)
        next->run(next->context);
}
