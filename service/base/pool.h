/* Items that are taken, given back and taken again, and never move. One thread at a time. */
#pragma once
#include <stdint.h>

#include "service/base/mem.h"

enum { POOL_CHUNK = 16 }; /* Items allocated together. */

/* The first member of every pooled struct. */
typedef struct {
    unsigned slot : 31; /* Once it is given back: 1 + the next free slot, or 0. */
    bool is_taken : 1;
} pool_link;

/* Ready once `item_size` is set and the rest zeroed. */
typedef struct {
    size_t item_size;
    ARRAY_OF(char *) chunks;
    uint32_t span;       /* Every taken item has a slot below this. */
    uint32_t peak;       /* How many slots were ever taken. */
    uint32_t taken;      /* How many are now. */
    uint32_t first_free; /* 1 + a slot, or 0. */
} pool;

/* Returns an item zeroed but for its link, or NULL when memory runs out. */
void *pool_take(pool *p);
void pool_give(pool *p, void *item);

/* Gives back everything at once, keeping the memory. */
void pool_clear(pool *p);
void pool_release(pool *p);

/* The item in a slot below `span`, or NULL if it is not taken. */
static inline void *pool_item(const pool *p, uint32_t slot)
{
    void *item = p->chunks.items[slot / POOL_CHUNK] + slot % POOL_CHUNK * p->item_size;
    return ((const pool_link *)item)->is_taken ? item : NULL;
}

/* Starts fetching a slot below `span` that will soon be needed. Unless it is inlined early, GCC
 * takes it for a function without effect, and drops the call. */
__attribute__((always_inline)) static inline void pool_prefetch(const pool *p, uint32_t slot)
{
    const char *item = p->chunks.items[slot / POOL_CHUNK] + slot % POOL_CHUNK * p->item_size;
    for (size_t at = 0; at < p->item_size; at += 64)
        __builtin_prefetch(item + at);
    __builtin_prefetch(item + p->item_size - 1);
}
