#include "service/host/runtime/timer_thread.h"

#include <pthread.h>
#include <time.h>

#include "service/base/mem.h"
#include "service/host/runtime/clock.h"
#include "service/host/runtime/condition.h"

/* Each round looks at every timed task, so rounds are at least this far apart. */
enum { MIN_ROUND_NS = 500000 };

struct timer_thread {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    pthread_t thread;
    workers *pool;
    timed_task *waiting;
    int64_t wakes_ns;
    bool stopping;
};

static void submit(timer_thread *k, timed_task *a)
{
    *a->link = a->next;
    if (a->next)
        a->next->link = a->link;
    a->link = NULL;
    a->due_ns = TIMER_NEVER;
    workers_submit(k->pool, &a->task);
}

/* Hands over what is due, and returns when the first of the rest is. */
static int64_t hand_over(timer_thread *k, int64_t now_ns)
{
    int64_t first_ns = TIMER_NEVER;
    for (timed_task **link = &k->waiting; *link;) {
        timed_task *a = *link;
        if (a->due_ns > now_ns) {
            first_ns = a->due_ns < first_ns ? a->due_ns : first_ns;
            link = &a->next;
        } else {
            submit(k, a);
        }
    }
    return first_ns;
}

static void *keep_time(void *context)
{
    timer_thread *k = context;
    pthread_mutex_lock(&k->lock);
    while (!k->stopping) {
        const int64_t now_ns = clock_steady_ns(), first_ns = hand_over(k, now_ns);
        k->wakes_ns = first_ns > now_ns + MIN_ROUND_NS ? first_ns : now_ns + MIN_ROUND_NS;
        if (first_ns == TIMER_NEVER)
            pthread_cond_wait(&k->changed, &k->lock);
        else
            condition_wait(&k->changed, &k->lock, k->wakes_ns);
    }
    hand_over(k, TIMER_NEVER);
    pthread_mutex_unlock(&k->lock);
    return NULL;
}

timer_thread *timer_thread_create(workers *pool)
{
    timer_thread *k = mem_alloc(1, sizeof *k);
    if (!k)
        return NULL;
    *k = (timer_thread){.lock = PTHREAD_MUTEX_INITIALIZER, .pool = pool};
    if (condition_init(&k->changed) && pthread_create(&k->thread, NULL, keep_time, k) == 0)
        return k;
    mem_free(k);
    return NULL;
}

void timer_thread_stop(timer_thread *k)
{
    if (!k)
        return;
    pthread_mutex_lock(&k->lock);
    k->stopping = true;
    pthread_cond_signal(&k->changed);
    pthread_mutex_unlock(&k->lock);
    pthread_join(k->thread, NULL);
}

void timer_thread_destroy(timer_thread *k)
{
    if (k)
        pthread_cond_destroy(&k->changed);
    mem_free(k);
}

static void bring_forward(timer_thread *k, timed_task *a, int64_t due_ns)
{
    if (due_ns < a->due_ns)
        a->due_ns = due_ns;
    if (a->due_ns < k->wakes_ns)
        pthread_cond_signal(&k->changed);
}

static void enlist(timer_thread *k, timed_task *a)
{
    a->next = k->waiting;
    a->link = &k->waiting;
    if (a->next)
        a->next->link = &a->next;
    k->waiting = a;
}

bool timer_thread_schedule(timer_thread *k, timed_task *a, int64_t due_ns)
{
    pthread_mutex_lock(&k->lock);
    const bool begins = !a->is_active && !k->stopping && due_ns != TIMER_NEVER;
    if (begins) {
        a->is_active = true;
        a->due_ns = TIMER_NEVER;
        enlist(k, a);
    }
    /* What is due at once needs no round, or each world's coming and going would cost one. */
    if (a->link && due_ns == 0)
        submit(k, a);
    else if (a->is_active)
        bring_forward(k, a, due_ns);
    pthread_mutex_unlock(&k->lock);
    return begins;
}

bool timer_thread_end(timer_thread *k, timed_task *a, int64_t due_ns)
{
    pthread_mutex_lock(&k->lock);
    bring_forward(k, a, due_ns);
    const bool is_idle = k->stopping || a->due_ns == TIMER_NEVER;
    a->is_active = !is_idle;
    if (!is_idle)
        enlist(k, a);
    pthread_mutex_unlock(&k->lock);
    return is_idle;
}
