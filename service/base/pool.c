#include "service/base/pool.h"

#include <string.h>

#define LAST_SLOT 0x7fffffffu

static pool_link *link_at(const pool *p, uint32_t slot)
{
    return (void *)(p->chunks.items[slot / POOL_CHUNK] + slot % POOL_CHUNK * p->item_size);
}

static bool add_chunk(pool *p)
{
    if (p->span >= LAST_SLOT - POOL_CHUNK || !ARRAY_RESERVE(&p->chunks, p->chunks.count + 1))
        return false;
    char *chunk = mem_alloc(POOL_CHUNK, p->item_size);
    if (chunk)
        p->chunks.items[p->chunks.count++] = chunk;
    return chunk != NULL;
}

void *pool_take(pool *p)
{
    uint32_t slot;
    if (p->first_free) {
        slot = p->first_free - 1;
        p->first_free = link_at(p, slot)->slot;
    } else {
        if (p->span == p->chunks.count * POOL_CHUNK && !add_chunk(p))
            return NULL;
        slot = p->span++;
        if (p->span > p->peak)
            p->peak = p->span;
    }
    pool_link *link = link_at(p, slot);
    memset(link, 0, p->item_size);
    *link = (pool_link){slot & LAST_SLOT, true};
    p->taken++;
    return link;
}

void pool_give(pool *p, void *item)
{
    pool_link *link = item;
    const uint32_t slot = link->slot;
    *link = (pool_link){p->first_free & LAST_SLOT, false};
    p->first_free = slot + 1;
    if (--p->taken == 0)
        pool_clear(p); /* So that a scan after a storm is short again. */
}

void pool_clear(pool *p)
{
    p->span = p->taken = p->first_free = 0;
}

void pool_release(pool *p)
{
    for (size_t i = 0; i < p->chunks.count; i++)
        mem_free(p->chunks.items[i]);
    mem_free(p->chunks.items);
    *p = (pool){.item_size = p->item_size};
}
