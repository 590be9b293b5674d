/* Every allocation of the service goes through here, so that one count and one budget cover the
 * process. Any thread may call. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

/* Returns `count` zeroed items, aligned for any type, or NULL when memory runs out. */
void *mem_alloc(size_t count, size_t item_size);

/* As realloc. New bytes are not zeroed; on failure returns NULL and leaves `block` as it was. */
void *mem_resize(void *block, size_t count, size_t item_size);
void mem_free(void *block);

/* For thousands of small blocks that end together: they are cut from slabs, and a slab is freed
 * with the last of its blocks. `*current` starts as NULL, and goes to mem_slab_leave in the end. A
 * block is not zeroed and cannot be resized. One thread at a time may carve or free them. */
typedef struct mem_slab mem_slab;
void *mem_carve(mem_slab **current, size_t size);
void mem_slab_leave(mem_slab *slab);

/* The bytes that `block` was asked to hold. */
size_t mem_size(const void *block);

/* For memory that a library holds on our behalf. False, as a failed allocation, if it does not fit.
 */
bool mem_count(size_t size);
void mem_uncount(size_t size);

/* Bytes allocated and not yet freed. */
size_t mem_in_use(void);

/* Set before any thread starts. 0, as at first, is no budget. */
void mem_set_budget(size_t bytes);
size_t mem_budget(void);

/* How far into the budget a thread may allocate. New things are refused first, so that they never
 * starve the matches that are running, and the last of it is kept for seeing to the shortage. */
typedef enum {
    MEM_SHARE_PLAY,    /* 15/16; every thread starts with it. */
    MEM_SHARE_NEW,     /* 3/4 */
    MEM_SHARE_RESERVE, /* All. */
    MEM_SHARE_COUNT
} mem_share;

/* Sets this thread's share, and returns the one that it had. */
mem_share mem_use_share(mem_share share);

/* Whether over 7/8 of the budget is in use, which is too much to keep idle buffers warm. */
bool mem_is_tight(void);

/* How many allocations have failed on this thread. If it moves, then whatever the work in between
 * returned may be owed to that. */
size_t mem_failures(void);

/* The same for the whole process. */
size_t mem_all_failures(void);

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
