#include "service/base/arena.h"

#include <stdint.h>
#include <string.h>

#include "service/base/mem.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(address, size) ((void)0)
#endif

enum {
    ALIGNMENT = _Alignof(max_align_t),
    FIRST_BLOCK_BYTES = 1 << 10,
    MAX_BLOCK_BYTES = 1 << 20, /* Blocks double up to this, and a reset keeps none larger. */
};

/* Bytes past `used` are zero. A large piece therefore costs nothing until it is written. */
struct arena_block {
    arena_block *older;
    size_t used, capacity;
    _Alignas(max_align_t) unsigned char bytes[];
};

static arena_block *add_block(arena *a, size_t wanted)
{
    size_t capacity = FIRST_BLOCK_BYTES;
    while (capacity < MAX_BLOCK_BYTES &&
           (capacity < wanted || (a->newest && capacity <= a->newest->capacity)))
        capacity *= 2;
    const bool oversized = wanted > capacity;
    if (oversized)
        capacity = wanted;

    arena_block *block = mem_alloc(1, sizeof *block + capacity);
    if (!block)
        return NULL;
    block->capacity = capacity;
    ASAN_POISON_MEMORY_REGION(block->bytes, capacity);

    /* An oversized block is full at once, so it goes behind the one that still has room. */
    arena_block **link = oversized && a->newest ? &a->newest->older : &a->newest;
    block->older = *link;
    *link = block;
    return block;
}

void *arena_alloc(arena *a, size_t count, size_t item_size)
{
    size_t size;
    if (__builtin_mul_overflow(count, item_size, &size) || size > SIZE_MAX / 2)
        return NULL;
    const size_t padded = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    arena_block *block = a->newest;
    if (!block || block->capacity - block->used < padded)
        block = add_block(a, padded);
    if (!block)
        return NULL;
    void *piece = block->bytes + block->used;
    block->used += padded;
    ASAN_UNPOISON_MEMORY_REGION(piece, size);
    return piece;
}

void *arena_copy(arena *a, const void *items, size_t count, size_t item_size)
{
    void *copy = arena_alloc(a, count, item_size);
    if (copy && count > 0)
        memcpy(copy, items, count * item_size);
    return copy;
}

char *arena_text(arena *a, const char *text)
{
    return arena_copy(a, text, strlen(text) + 1, 1);
}

void arena_reset(arena *a)
{
    arena_block *kept = a->newest;
    if (!kept || kept->capacity > MAX_BLOCK_BYTES) {
        arena_release(a);
        return;
    }
    arena_release(&(arena){kept->older});
    ASAN_UNPOISON_MEMORY_REGION(kept->bytes, kept->used);
    memset(kept->bytes, 0, kept->used);
    ASAN_POISON_MEMORY_REGION(kept->bytes, kept->used);
    kept->older = NULL;
    kept->used = 0;
}

void arena_release(arena *a)
{
    while (a->newest) {
        arena_block *block = a->newest;
        a->newest = block->older;
        mem_free(block);
    }
}
