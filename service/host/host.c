#include "service/host/host.h"

#include "service/base/mem.h"
#include "service/host/clock.h"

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
    h->worlds = registry_create((size_t)limits->max_worlds);
    h->keys = keys_create(limits);
    h->workers = workers_create(chosen->workers);
    if (h->levels && h->worlds && h->keys && h->workers)
        return h;
    host_destroy(h);
    return NULL;
}

void host_destroy(host *h)
{
    if (!h)
        return;
    workers_destroy(h->workers);
    keys_destroy(h->keys);
    registry_destroy(h->worlds);
    levels_destroy(h->levels);
    mem_free(h);
}
