/* Open addressing in a table whose size is a power of two, kept at most half full. */
#include "service/base/names.h"

#include <string.h>
#include <xxhash.h>

enum { FIRST_CAPACITY = 16 };

/* The slot that holds `text`, or the empty one where it belongs. */
static const char **slot_for(const char **slots, size_t capacity, const char *text)
{
    size_t index = (size_t)XXH3_64bits(text, strlen(text)) & (capacity - 1);
    while (slots[index] && strcmp(slots[index], text) != 0)
        index = (index + 1) & (capacity - 1);
    return &slots[index];
}

static void fill_slots(names *set)
{
    memset(set->slots, 0, set->capacity * sizeof *set->slots);
    for (size_t i = 0; i < set->texts.count; i++)
        *slot_for(set->slots, set->capacity, set->texts.items[i]) = set->texts.items[i];
}

static bool grow(names *set)
{
    const size_t capacity = set->capacity ? 2 * set->capacity : FIRST_CAPACITY;
    const char **slots = mem_resize(set->slots, capacity, sizeof *slots);
    if (!slots)
        return false;
    set->slots = slots;
    set->capacity = capacity;
    fill_slots(set);
    return true;
}

const char *names_find(const names *set, const char *text)
{
    return set->capacity ? *slot_for(set->slots, set->capacity, text) : NULL;
}

const char *names_intern(names *set, const char *text, size_t limit)
{
    const char *known = names_find(set, text);
    if (known)
        return known;
    const size_t count = set->texts.count, size = strlen(text) + 1;
    if (count >= limit || (2 * count >= set->capacity && !grow(set)) ||
        !ARRAY_RESERVE(&set->texts, count + 1))
        return NULL;
    char *copy = mem_alloc(size, 1);
    if (copy) {
        set->texts.items[set->texts.count++] = memcpy(copy, text, size);
        *slot_for(set->slots, set->capacity, text) = copy;
    }
    return copy;
}

void names_roll_back(names *set, size_t count)
{
    if (set->texts.count == count)
        return;
    while (set->texts.count > count)
        mem_free(set->texts.items[--set->texts.count]);
    fill_slots(set);
}

void names_release(names *set)
{
    names_roll_back(set, 0);
    mem_free(set->slots);
    mem_free(set->texts.items);
    *set = (names){0};
}
