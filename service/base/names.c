/* Open addressing in a table whose size is a power of two, kept at most half full. */
#include "service/base/names.h"

#include <string.h>
#include <xxhash.h>

#include "service/base/mem.h"

enum { FIRST_CAPACITY = 16 };

/* The slot that holds `text`, or the empty one where it belongs. */
static const char **slot_for(const char **slots, size_t capacity, const char *text)
{
    size_t index = (size_t)XXH3_64bits(text, strlen(text)) & (capacity - 1);
    while (slots[index] && strcmp(slots[index], text) != 0)
        index = (index + 1) & (capacity - 1);
    return &slots[index];
}

static bool grow(names *set)
{
    const size_t capacity = set->capacity ? 2 * set->capacity : FIRST_CAPACITY;
    const char **slots = mem_alloc(capacity, sizeof *slots);
    if (!slots)
        return false;
    for (size_t i = 0; i < set->capacity; i++)
        if (set->slots[i])
            *slot_for(slots, capacity, set->slots[i]) = set->slots[i];
    mem_free(set->slots);
    set->slots = slots;
    set->capacity = capacity;
    return true;
}

const char *names_intern(names *set, const char *text, size_t limit)
{
    const char *known = set->capacity ? *slot_for(set->slots, set->capacity, text) : NULL;
    if (known)
        return known;
    if (set->count >= limit || (2 * set->count >= set->capacity && !grow(set)))
        return NULL;
    const char *copy = arena_text(&set->texts, text);
    if (copy) {
        *slot_for(set->slots, set->capacity, text) = copy;
        set->count++;
    }
    return copy;
}

void names_release(names *set)
{
    mem_free(set->slots);
    arena_release(&set->texts);
    *set = (names){0};
}
