#include "service/store/directory.h"

#include <string.h>

/* Where `name` is, or else where it would go. */
static size_t place_of(const directory *d, const char *name)
{
    size_t low = 0, high = d->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (strcmp(d->items[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

directory_entry *directory_find(const directory *d, const char *name)
{
    const size_t place = place_of(d, name);
    return place < d->count && strcmp(d->items[place].name, name) == 0 ? &d->items[place] : NULL;
}

bool directory_add(directory *d, const char *name, void *value)
{
    const size_t size = strlen(name) + 1;
    char *copy = ARRAY_RESERVE(d, d->count + 1) ? mem_alloc(size, 1) : NULL;
    if (!copy)
        return false;
    memcpy(copy, name, size);
    const size_t place = place_of(d, name);
    memmove(&d->items[place + 1], &d->items[place], (d->count - place) * sizeof *d->items);
    d->items[place] = (directory_entry){copy, value};
    d->count++;
    return true;
}

void *directory_remove(directory *d, const char *name)
{
    directory_entry *entry = directory_find(d, name);
    if (!entry)
        return NULL;
    void *value = entry->value;
    mem_free(entry->name);
    d->count--;
    memmove(entry, entry + 1, (size_t)(d->items + d->count - entry) * sizeof *entry);
    return value;
}

void directory_release(directory *d)
{
    for (size_t i = 0; i < d->count; i++)
        mem_free(d->items[i].name);
    mem_free(d->items);
    *d = (directory){0};
}
