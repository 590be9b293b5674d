#include "service/host/runtime/workers.h"

#include <pthread.h>
#include <sched.h>

#include "service/base/mem.h"
#include "service/host/runtime/clock.h"

/* A yield that is over this soon found nobody else waiting for the core. */
enum { LONE_YIELD_NS = 4000, MAX_GIVING_WAY_NS = 500000 };

struct workers {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    task_queue queue;
    bool stopping;
    size_t started;
    pthread_t threads[];
};

/* Returns NULL once the pool is stopping and has nothing left. */
static task *await_task(workers *pool)
{
    pthread_mutex_lock(&pool->lock);
    while (pool->queue.count == 0 && !pool->stopping)
        pthread_cond_wait(&pool->changed, &pool->lock);
    task *t = task_queue_pop(&pool->queue);
    pthread_mutex_unlock(&pool->lock);
    return t;
}

static void *work(void *pool)
{
    for (task *t = await_task(pool); t; t = await_task(pool))
        t->run(t->context);
    return NULL;
}

static bool start_threads(workers *pool, size_t count)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    if (pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES) == 0)
        while (pool->started < count &&
               pthread_create(&pool->threads[pool->started], &attributes, work, pool) == 0)
            pool->started++;
    pthread_attr_destroy(&attributes);
    return pool->started == count;
}

workers *workers_create(size_t count)
{
    workers *pool = mem_alloc(1, sizeof *pool + count * sizeof *pool->threads);
    if (!pool)
        return NULL;
    *pool = (workers){.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    if (start_threads(pool, count))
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
    pthread_cond_broadcast(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < pool->started; i++)
        pthread_join(pool->threads[i], NULL);
    mem_free(pool);
}

void workers_submit(workers *pool, task *t)
{
    pthread_mutex_lock(&pool->lock);
    task_queue_push(&pool->queue, t);
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_signal(&pool->changed);
}

void workers_give_way(void)
{
    const int64_t start_ns = clock_steady_ns();
    for (int64_t before_ns = start_ns;;) {
        sched_yield();
        const int64_t now_ns = clock_steady_ns();
        if (now_ns - before_ns < LONE_YIELD_NS || now_ns - start_ns > MAX_GIVING_WAY_NS)
            return;
        before_ns = now_ns;
    }
}
