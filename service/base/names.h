/* A set of interned texts, whose addresses last as long as the set. One thread at a time may change
 * it; a text that was handed out may be read from any thread. */
#pragma once
#include "service/base/mem.h"

/* A zeroed set is empty and ready. */
typedef struct {
    ARRAY_OF(char *) texts; /* In the order that they were added. */
    const char **slots;
    size_t capacity; /* Of `slots`. */
} names;

/* The set's copy of `text`, or NULL if it has none. */
const char *names_find(const names *set, const char *text);

/* Returns the set's copy of `text`, adding it unless the set already holds `limit` texts.
 * NULL at the limit or when memory runs out. */
const char *names_intern(names *set, const char *text, size_t limit);

/* Frees all but the first `count` texts. Nothing may still point at those. */
void names_roll_back(names *set, size_t count);
void names_release(names *set);
