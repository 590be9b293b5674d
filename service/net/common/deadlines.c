#include "service/net/common/deadlines.h"

#include <sys/socket.h>

#include "service/base/mem.h"
#include "service/host/runtime/clock.h"
#include "service/host/runtime/condition.h"
#include "service/host/runtime/log.h"
#include "service/net/common/accepted.h"

#define NEVER INT64_MAX

enum {
    SWEEP_NS = SECOND_NS / 2,
    /* Lets a connection that is merely idle time out first, with nothing in the log. */
    GRACE_NS = SECOND_NS / 2,
};

struct deadlines {
    const char *clients;
    pthread_mutex_t lock;
    pthread_cond_t stopped;
    pthread_t thread;
    deadline *first;
    bool is_stopping;
};

static size_t drop_late_locked(const deadlines *all)
{
    const int64_t now = clock_steady_ns();
    size_t dropped = 0;
    for (deadline *d = all->first; d; d = d->next) {
        int64_t due = atomic_load(&d->due_ns);
        if (due < now - GRACE_NS && atomic_compare_exchange_strong(&d->due_ns, &due, NEVER))
            dropped += shutdown(d->fd, SHUT_RDWR) == 0;
    }
    return dropped;
}

static void *sweep(void *context)
{
    deadlines *all = context;
    for (bool is_stopping = false; !is_stopping;) {
        pthread_mutex_lock(&all->lock);
        if (!all->is_stopping)
            condition_wait(&all->stopped, &all->lock, clock_steady_ns() + SWEEP_NS);
        is_stopping = all->is_stopping;
        const size_t dropped = drop_late_locked(all);
        pthread_mutex_unlock(&all->lock);
        if (dropped > 0)
            log_line(LOG_LEVEL_WARNING,
                     "dropped %zu %s client%s for sending or reading too slowly; see "
                     "max_stall_seconds",
                     dropped, all->clients, dropped == 1 ? "" : "s");
    }
    return NULL;
}

deadlines *deadlines_create(const char *clients)
{
    deadlines *all = mem_alloc(1, sizeof *all);
    if (!all)
        return NULL;
    *all = (deadlines){.clients = clients, .lock = PTHREAD_MUTEX_INITIALIZER};
    if (condition_init(&all->stopped)) {
        if (pthread_create(&all->thread, NULL, sweep, all) == 0)
            return all;
        pthread_cond_destroy(&all->stopped);
    }
    mem_free(all);
    return NULL;
}

void deadlines_destroy(deadlines *all)
{
    if (!all)
        return;
    pthread_mutex_lock(&all->lock);
    all->is_stopping = true;
    pthread_cond_signal(&all->stopped);
    pthread_mutex_unlock(&all->lock);
    pthread_join(all->thread, NULL);
    pthread_cond_destroy(&all->stopped);
    mem_free(all);
}

void deadlines_add(deadlines *all, deadline *d, int fd)
{
    accepted_unwatch(fd);
    d->fd = fd;
    deadline_lift(d);
    pthread_mutex_lock(&all->lock);
    d->next = all->first;
    d->link = &all->first;
    if (d->next)
        d->next->link = &d->next;
    all->first = d;
    pthread_mutex_unlock(&all->lock);
}

void deadlines_remove(deadlines *all, deadline *d)
{
    pthread_mutex_lock(&all->lock);
    *d->link = d->next;
    if (d->next)
        d->next->link = d->link;
    pthread_mutex_unlock(&all->lock);
}

void deadlines_drop_all(deadlines *all)
{
    pthread_mutex_lock(&all->lock);
    for (const deadline *d = all->first; d; d = d->next)
        shutdown(d->fd, SHUT_RDWR);
    pthread_mutex_unlock(&all->lock);
}

void deadline_set(deadline *d, int64_t seconds)
{
    atomic_store(&d->due_ns, clock_steady_ns() + seconds * SECOND_NS);
}

void deadline_extend(deadline *d, size_t bytes)
{
    const int64_t due = atomic_load(&d->due_ns);
    if (due != NEVER)
        atomic_store(&d->due_ns, due + (int64_t)bytes * (SECOND_NS / DEADLINE_BYTES_A_SECOND));
}

void deadline_lift(deadline *d)
{
    atomic_store(&d->due_ns, NEVER);
}
