#include "service/base/mem.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 8 };

/* Precedes every block, so that freeing knows what to take off the count. */
typedef struct {
    _Alignas(max_align_t) size_t size;
} block_header;

static atomic_size_t bytes_in_use;

static bool block_size(size_t count, size_t item_size, size_t *size)
{
    return !__builtin_mul_overflow(count, item_size, size) &&
           *size <= PTRDIFF_MAX - sizeof(block_header);
}

void *mem_alloc(size_t count, size_t item_size)
{
    size_t size;
    if (!block_size(count, item_size, &size))
        return NULL;
    block_header *header = calloc(1, sizeof *header + size);
    if (!header)
        return NULL;
    header->size = size;
    atomic_fetch_add_explicit(&bytes_in_use, size, memory_order_relaxed);
    return header + 1;
}

void *mem_resize(void *block, size_t count, size_t item_size)
{
    size_t size;
    if (!block_size(count, item_size, &size))
        return NULL;
    block_header *old = block ? (block_header *)block - 1 : NULL;
    const size_t old_size = old ? old->size : 0;
    block_header *header =
        old ? realloc(old, sizeof *header + size) : malloc(sizeof *header + size);
    if (!header)
        return NULL;
    header->size = size;
    /* Unsigned arithmetic wraps, so this also subtracts. */
    atomic_fetch_add_explicit(&bytes_in_use, size - old_size, memory_order_relaxed);
    return header + 1;
}

void mem_free(void *block)
{
    if (!block)
        return;
    block_header *header = (block_header *)block - 1;
    atomic_fetch_sub_explicit(&bytes_in_use, header->size, memory_order_relaxed);
    free(header);
}

size_t mem_in_use(void)
{
    return atomic_load_explicit(&bytes_in_use, memory_order_relaxed);
}

bool mem_grow(void *items_address, size_t *capacity, size_t wanted, size_t item_size)
{
    if (wanted <= *capacity)
        return true;
    size_t grown = *capacity ? *capacity : FIRST_CAPACITY;
    while (grown < wanted)
        grown = grown > SIZE_MAX / 2 ? wanted : grown * 2;

    /* The caller's pointer has a type of its own, so it is copied instead of being cast. */
    void *items;
    memcpy(&items, items_address, sizeof items);
    items = mem_resize(items, grown, item_size);
    if (!items)
        return false;
    memcpy(items_address, &items, sizeof items);
    *capacity = grown;
    return true;
}
