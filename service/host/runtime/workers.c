#include "service/host/runtime/workers.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>

#include "service/base/mem.h"

typedef struct worker {
    workers *pool;
    struct worker *next_idle;
    sem_t woken;
    pthread_t thread;
} worker;

/* One thread at a time is called to the queue, and if it leaves tasks there it calls the next. So a
 * burst of short tasks takes few threads, and a long task holds up no other. */
struct workers {
    pthread_mutex_t lock;
    task_queue queue;
    worker *idle; /* The latest first, since its stack is still in the cache. */
    bool has_called, stopping;
    size_t started, most;
    worker all[];
};

static void *work(void *context);

/* Under the lock, as are the next two. */
static bool start_worker(workers *pool)
{
    pthread_attr_t attributes;
    if (pool->started == pool->most || pool->stopping || pthread_attr_init(&attributes) != 0)
        return false;
    worker *w = &pool->all[pool->started];
    w->pool = pool;
    const bool ok = sem_init(&w->woken, 0, 0) == 0 &&
                    pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES) == 0 &&
                    pthread_create(&w->thread, &attributes, work, w) == 0;
    pthread_attr_destroy(&attributes);
    pool->started += ok;
    return ok;
}

static worker *take_idle(workers *pool)
{
    worker *w = pool->idle;
    if (w)
        pool->idle = w->next_idle;
    return w;
}

/* Sees to it that a thread is on its way to the queue, if that has a task, and unlocks. */
static void call_next_and_unlock(workers *pool)
{
    worker *w = NULL;
    if (pool->queue.count > 0 && !pool->has_called) {
        w = take_idle(pool);
        pool->has_called = w || start_worker(pool);
    }
    pthread_mutex_unlock(&pool->lock);
    if (w)
        sem_post(&w->woken);
}

static void await(sem_t *signal)
{
    while (sem_wait(signal) != 0)
        continue; /* Interrupted by a signal. */
}

/* Returns NULL once the pool is stopping and has nothing left. */
static task *await_task(worker *self, bool was_called)
{
    workers *pool = self->pool;
    for (;; was_called = true) {
        pthread_mutex_lock(&pool->lock);
        if (was_called)
            pool->has_called = false;
        task *t = task_queue_pop(&pool->queue);
        if (t || pool->stopping) {
            call_next_and_unlock(pool);
            return t;
        }
        self->next_idle = pool->idle;
        pool->idle = self;
        pthread_mutex_unlock(&pool->lock);
        await(&self->woken);
    }
}

static void *work(void *context)
{
    for (task *t = await_task(context, true); t; t = await_task(context, false))
        t->run(t->context);
    return NULL;
}

workers *workers_create(size_t count, size_t most)
{
    most = most > count ? most : count;
    workers *pool = mem_alloc(1, sizeof *pool + most * sizeof *pool->all);
    if (!pool)
        return NULL;
    *pool = (workers){.lock = PTHREAD_MUTEX_INITIALIZER, .most = most};
    pthread_mutex_lock(&pool->lock);
    while (pool->started < count && start_worker(pool))
        continue;
    pthread_mutex_unlock(&pool->lock);
    if (pool->started == count)
        return pool;
    workers_destroy(pool);
    return NULL;
}

void workers_destroy(workers *pool)
{
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    for (worker *w = take_idle(pool); w; w = take_idle(pool))
        sem_post(&w->woken);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < pool->started; i++)
        pthread_join(pool->all[i].thread, NULL);
    mem_free(pool);
}

void workers_submit(workers *pool, task *t)
{
    pthread_mutex_lock(&pool->lock);
    task_queue_push(&pool->queue, t);
    call_next_and_unlock(pool);
}

typedef struct {
    workers *pool;
    void (*run)(void *context, size_t index);
    void *context;
    size_t count;
    atomic_size_t taken, unstarted;
    task recruit;
    sem_t ended;
} loop;

/* Each thread that joins the loop recruits the next, so one task serves for all. */
static void join_loop(void *context)
{
    loop *l = context;
    if (atomic_fetch_sub(&l->unstarted, 1) > 1)
        workers_submit(l->pool, &l->recruit);
    for (size_t i = l->taken++; i < l->count; i = l->taken++)
        l->run(l->context, i);
    sem_post(&l->ended);
}

void workers_for_each(workers *pool, size_t width, size_t count,
                      void (*run)(void *context, size_t index), void *context)
{
    const size_t threads = width < count ? width : count;
    if (threads == 0)
        return;
    loop l = {pool, run, context, count, .unstarted = threads};
    l.recruit = (task){.run = join_loop, .context = &l};
    sem_init(&l.ended, 0, 0);
    join_loop(&l);
    for (size_t i = 0; i < threads; i++)
        await(&l.ended);
    sem_destroy(&l.ended);
}
