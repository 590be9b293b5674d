/* A set of texts whose addresses last as long as the set. One thread at a time may add; a text that
 * was handed out may be read from any thread. */
#pragma once
#include <stddef.h>

#include "service/base/arena.h"

/* A zeroed set is empty and ready. */
typedef struct {
    const char **slots;
    size_t count, capacity;
    arena texts;
} names;

/* Returns the set's copy of `text`, adding it unless the set already holds `limit` texts.
 * NULL at the limit or when memory runs out. */
const char *names_intern(names *set, const char *text, size_t limit);
void names_release(names *set);
