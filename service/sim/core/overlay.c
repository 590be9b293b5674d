/* Open addressing in a table whose size is a power of two, kept at most half full. */
#include "service/sim/core/overlay.h"

#include <stdint.h>

enum { FIRST_CAPACITY = 16 };

struct overlay_entry {
    const void *original;
    void *copy;
};

void overlay_clear(overlay *o, const overlay *under)
{
    if (o->capacity > 0)
        arena_reset(&o->memory);
    *o = (overlay){.under = under, .memory = o->memory};
}

void overlay_release(overlay *o)
{
    arena_release(&o->memory);
    *o = (overlay){0};
}

/* The entry for `original`, or the empty one where it belongs. */
static overlay_entry *entry_for(const overlay *o, const void *original)
{
    size_t index = (size_t)((uint64_t)(uintptr_t)original * UINT64_C(0x9E3779B97F4A7C15) >> 32);
    while (o->entries[index & (o->capacity - 1)].original &&
           o->entries[index & (o->capacity - 1)].original != original)
        index++;
    return &o->entries[index & (o->capacity - 1)];
}

const void *overlay_read(const overlay *o, const void *original)
{
    for (; o; o = o->under) {
        const void *copy = o->count > 0 ? entry_for(o, original)->copy : NULL;
        if (copy)
            return copy;
    }
    return original;
}

static bool grow(overlay *o)
{
    const overlay old = *o;
    const size_t capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    overlay_entry *entries = arena_alloc(&o->memory, capacity, sizeof *entries);
    if (!entries)
        return false;
    o->entries = entries;
    o->capacity = capacity;
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].original)
            *entry_for(o, old.entries[i].original) = old.entries[i];
    return true;
}

void *overlay_write(overlay *o, const void *original, size_t size)
{
    void *copy = o->count > 0 ? entry_for(o, original)->copy : NULL;
    if (copy || (2 * o->count >= o->capacity && !grow(o)))
        return copy;
    if ((copy = arena_copy(&o->memory, overlay_read(o->under, original), 1, size))) {
        *entry_for(o, original) = (overlay_entry){original, copy};
        o->count++;
    }
    return copy;
}
