/* Every allocation of the service goes through here, so that one count covers the process.
 * Any thread may call. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

/* Returns `count` zeroed items, aligned for any type, or NULL when memory runs out. */
void *mem_alloc(size_t count, size_t item_size);

/* As realloc. New bytes are not zeroed; on failure returns NULL and leaves `block` as it was. */
void *mem_resize(void *block, size_t count, size_t item_size);
void mem_free(void *block);

/* Bytes allocated and not yet freed. */
size_t mem_in_use(void);

/* Grows the array that `items_address` points to, by doubling, until it holds `wanted` items.
 * New items are not zeroed. On failure nothing changes. */
bool mem_grow(void *items_address, size_t *capacity, size_t wanted, size_t item_size);

#define ARRAY_OF(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Makes room for `wanted` items in all in an ARRAY_OF. False when memory runs out. */
#define ARRAY_RESERVE(array, wanted)                                                               \
    ((wanted) <= (array)->capacity ||                                                              \
     mem_grow(&(array)->items, &(array)->capacity, (wanted), sizeof *(array)->items))
