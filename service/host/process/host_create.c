#include "service/host/process/host_create.h"

#include "service/base/mem.h"
#include "service/host/events/streams.h"
#include "service/host/runtime/clock.h"
#include "service/host/worlds/catalog.h"

host *host_create(const settings *chosen, const base_arsenal *shared)
{
    host *h = mem_alloc(1, sizeof *h);
    if (!h)
        return NULL;
    const msg_process_limits *limits = &chosen->limits.process;
    h->settings = *chosen;
    h->base_arsenal = shared;
    h->started_us = clock_wall_us();
    h->totals = TOTALS_EMPTY;
    h->levels = levels_create(limits);
    h->worlds = registry_create(chosen->node, (size_t)limits->max_worlds);
    h->keys = key_cache_create(limits);
    h->batch_keys = key_cache_create(limits);
    h->streams = streams_create(limits);
    h->workers = workers_create(chosen->workers, (size_t)limits->max_threads);
    h->timer_thread = h->workers ? timer_thread_create(h->workers) : NULL;
    h->catalog = catalog_create(h);
    if (h->levels && h->worlds && h->keys && h->batch_keys && h->streams && h->timer_thread &&
        h->catalog)
        return h;
    host_destroy(h);
    return NULL;
}

void host_destroy(host *h)
{
    if (!h)
        return;
    timer_thread_stop(h->timer_thread);
    workers_destroy(h->workers);
    timer_thread_destroy(h->timer_thread);
    catalog_destroy(h->catalog);
    streams_destroy(h->streams);
    key_cache_destroy(h->batch_keys);
    key_cache_destroy(h->keys);
    registry_destroy(h->worlds);
    levels_destroy(h->levels);
    data_dir_close(h->disk);
    mem_free(h);
}
