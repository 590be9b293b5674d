#include "service/host/host.h"

#include "service/base/mem.h"
#include "service/host/catalog.h"
#include "service/host/clock.h"
#include "service/host/streams.h"

host *host_create(const settings *chosen, const library *shared)
{
    host *h = mem_alloc(1, sizeof *h);
    if (!h)
        return NULL;
    const msg_process_limits *limits = &chosen->limits.process;
    h->settings = *chosen;
    h->library = shared;
    h->started_us = clock_wall_us();
    h->totals = TOTALS_EMPTY;
    h->levels = levels_create(limits);
    h->worlds = registry_create(chosen->node, (size_t)limits->max_worlds);
    h->keys = keys_create(limits);
    h->batch_keys = keys_create(limits);
    h->streams = streams_create(limits);
    h->workers = workers_create(chosen->workers);
    h->timekeeper = h->workers ? timekeeper_create(h->workers) : NULL;
    h->catalog = catalog_create(h);
    if (h->levels && h->worlds && h->keys && h->batch_keys && h->streams && h->timekeeper &&
        h->catalog)
        return h;
    host_destroy(h);
    return NULL;
}

void host_destroy(host *h)
{
    if (!h)
        return;
    timekeeper_stop(h->timekeeper);
    workers_destroy(h->workers);
    timekeeper_destroy(h->timekeeper);
    catalog_destroy(h->catalog);
    streams_destroy(h->streams);
    keys_destroy(h->batch_keys);
    keys_destroy(h->keys);
    registry_destroy(h->worlds);
    levels_destroy(h->levels);
    data_dir_close(h->disk);
    mem_free(h);
}
