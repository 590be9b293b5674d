#include "service/net/nng/auth_timeout.h"

#include <pthread.h>
#include <stdatomic.h>

#include "service/base/mem.h"
#include "service/host/runtime/clock.h"
#include "service/host/runtime/log.h"

enum { SWEEP_MS = 500 };

typedef struct {
    nng_pipe pipe;
    int64_t due_ns;
} stranger;

struct auth_timeout {
    int64_t patience_ns;
    nng_aio *timer;
    pthread_mutex_t lock;
    atomic_size_t count; /* While it is 0, a request takes no lock. */
    stranger items[];
};

/* A closed pipe is removed a moment later, when nng reports it. */
static void sweep(void *context)
{
    auth_timeout *all = context;
    if (nng_aio_result(all->timer) != 0)
        return;
    const int64_t now_ns = clock_steady_ns();
    size_t dropped = 0;
    pthread_mutex_lock(&all->lock);
    for (stranger *s = all->items; s < all->items + all->count; s++) {
        if (s->due_ns < now_ns) {
            s->due_ns = INT64_MAX;
            dropped += nng_pipe_close(s->pipe) == 0;
        }
    }
    pthread_mutex_unlock(&all->lock);
    if (dropped > 0)
        log_line(LOG_LEVEL_WARNING,
                 "dropped %zu nng client%s for showing no token; see max_stall_seconds", dropped,
                 dropped == 1 ? "" : "s");
    nng_sleep_aio(SWEEP_MS, all->timer);
}

auth_timeout *auth_timeout_create(size_t most, int64_t patience_seconds)
{
    auth_timeout *all = mem_alloc(1, sizeof *all + most * sizeof *all->items);
    if (!all || nng_aio_alloc(&all->timer, sweep, all) != 0) {
        mem_free(all);
        return NULL;
    }
    all->patience_ns = patience_seconds * SECOND_NS;
    all->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    nng_sleep_aio(SWEEP_MS, all->timer);
    return all;
}

void auth_timeout_destroy(auth_timeout *all)
{
    if (!all)
        return;
    nng_aio_stop(all->timer);
    nng_aio_free(all->timer);
    mem_free(all);
}

void auth_timeout_add(auth_timeout *all, nng_pipe pipe)
{
    if (!all)
        return;
    pthread_mutex_lock(&all->lock);
    all->items[all->count++] = (stranger){pipe, clock_steady_ns() + all->patience_ns};
    pthread_mutex_unlock(&all->lock);
}

static bool find(auth_timeout *all, nng_pipe pipe, bool removes)
{
    if (!all || all->count == 0)
        return false;
    pthread_mutex_lock(&all->lock);
    stranger *s = all->items, *end = s + all->count;
    while (s < end && s->pipe.id != pipe.id)
        s++;
    if (s < end && removes)
        *s = all->items[--all->count];
    pthread_mutex_unlock(&all->lock);
    return s < end;
}

void auth_timeout_remove(auth_timeout *all, nng_pipe pipe)
{
    find(all, pipe, true);
}

bool auth_timeout_include(auth_timeout *all, nng_pipe pipe)
{
    return find(all, pipe, false);
}
