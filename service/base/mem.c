#include "service/base/mem.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 8, CACHE_LINE = 64, LARGE_BYTES = 64 << 10 };
enum { SLAB_BYTES = 16 << 10, MAX_CARVED_BYTES = 512 };

/* Precedes every block, so that freeing knows what to take off the count. */
typedef struct {
    _Alignas(max_align_t) size_t size;
    mem_slab *slab; /* NULL for a block of malloc's. */
} block_header;

struct mem_slab {
    size_t used;
    size_t holders; /* Its blocks that are not yet freed, and one for the carver. */
    _Alignas(max_align_t) unsigned char bytes[SLAB_BYTES];
};

/* Every allocation writes the count and reads the ceilings, so each has a cache line to itself. */
static struct {
    _Alignas(CACHE_LINE) atomic_size_t in_use;
    _Alignas(CACHE_LINE) size_t budget;
    size_t ceilings[MEM_SHARE_COUNT], tight;
    atomic_bool was_tight; /* So that asking reads the count only when it may matter. */
    _Alignas(CACHE_LINE) atomic_size_t failures;
} process = {.ceilings = {SIZE_MAX, SIZE_MAX, SIZE_MAX}, .tight = SIZE_MAX};

static _Thread_local mem_share own_share;
static _Thread_local size_t own_failures;

static bool block_size(size_t count, size_t item_size, size_t *size)
{
    return !__builtin_mul_overflow(count, item_size, size) &&
           *size <= PTRDIFF_MAX - sizeof(block_header);
}

void mem_uncount(size_t size)
{
    atomic_fetch_sub_explicit(&process.in_use, size, memory_order_relaxed);
}

static bool charge(size_t size)
{
    const size_t ceiling = process.ceilings[own_share];
    /* A large block that cannot fit is never counted, or for a moment others would not fit. */
    if (size > LARGE_BYTES && mem_in_use() + size > ceiling)
        return false;
    const size_t total =
        atomic_fetch_add_explicit(&process.in_use, size, memory_order_relaxed) + size;
    if (total > process.tight)
        atomic_store_explicit(&process.was_tight, true, memory_order_relaxed);
    if (total <= ceiling)
        return true;
    mem_uncount(size);
    return false;
}

static void *fail(size_t charged)
{
    mem_uncount(charged);
    own_failures++;
    atomic_fetch_add_explicit(&process.failures, 1, memory_order_relaxed);
    return NULL;
}

void *mem_alloc(size_t count, size_t item_size)
{
    size_t size;
    if (!block_size(count, item_size, &size) || !charge(size))
        return fail(0);
    block_header *header = calloc(1, sizeof *header + size);
    if (!header)
        return fail(size);
    header->size = size;
    return header + 1;
}

void *mem_resize(void *block, size_t count, size_t item_size)
{
    size_t size;
    if (!block_size(count, item_size, &size))
        return fail(0);
    block_header *old = block ? (block_header *)block - 1 : NULL;
    const size_t old_size = old ? old->size : 0, growth = size > old_size ? size - old_size : 0;
    if (growth > 0 && !charge(growth))
        return fail(0);
    block_header *header =
        old ? realloc(old, sizeof *header + size) : malloc(sizeof *header + size);
    if (!header)
        return fail(growth);
    *header = (block_header){.size = size};
    if (size < old_size)
        mem_uncount(old_size - size);
    return header + 1;
}

void mem_slab_leave(mem_slab *slab)
{
    if (slab && --slab->holders == 0)
        mem_free(slab);
}

void *mem_carve(mem_slab **current, size_t size)
{
    if (size > MAX_CARVED_BYTES)
        return mem_resize(NULL, size, 1);
    const size_t step = sizeof(block_header), span = step + (size + step - 1) / step * step;
    mem_slab *slab = *current;
    if (!slab || span > SLAB_BYTES - slab->used) {
        slab = mem_resize(NULL, 1, sizeof *slab);
        if (!slab)
            return NULL;
        slab->used = 0;
        slab->holders = 1;
        mem_slab_leave(*current);
        *current = slab;
    }
    block_header *header = (block_header *)(slab->bytes + slab->used);
    *header = (block_header){size, slab};
    slab->used += span;
    slab->holders++;
    return header + 1;
}

void mem_free(void *block)
{
    if (!block)
        return;
    block_header *header = (block_header *)block - 1;
    if (header->slab) {
        mem_slab_leave(header->slab);
        return;
    }
    mem_uncount(header->size);
    free(header);
}

size_t mem_size(const void *block)
{
    return ((const block_header *)block - 1)->size;
}

bool mem_count(size_t size)
{
    return charge(size) || fail(0);
}

size_t mem_in_use(void)
{
    return atomic_load_explicit(&process.in_use, memory_order_relaxed);
}

void mem_set_budget(size_t bytes)
{
    const size_t all = bytes ? bytes : SIZE_MAX;
    process.budget = bytes;
    process.ceilings[MEM_SHARE_NEW] = all - all / 4;
    process.tight = all - all / 8;
    process.was_tight = mem_in_use() > process.tight;
    process.ceilings[MEM_SHARE_PLAY] = all - all / 16;
    process.ceilings[MEM_SHARE_RESERVE] = all;
}

size_t mem_budget(void)
{
    return process.budget;
}

mem_share mem_use_share(mem_share share)
{
    const mem_share previous = own_share;
    own_share = share;
    return previous;
}

bool mem_is_tight(void)
{
    return atomic_load_explicit(&process.was_tight, memory_order_relaxed) &&
           mem_in_use() > process.tight;
}

size_t mem_failures(void)
{
    return own_failures;
}

size_t mem_all_failures(void)
{
    return atomic_load_explicit(&process.failures, memory_order_relaxed);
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
