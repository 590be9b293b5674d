/* Copy-on-write for dry runs. They share the live scene, and whatever they would change in it, they
 * change in a copy that is found by the original's address. */
#pragma once
#include <stdbool.h>

#include "service/base/arena.h"

typedef struct overlay_entry overlay_entry;

/* A zeroed overlay is empty and ready. */
typedef struct overlay {
    const struct overlay *under; /* Of the dry run that began this one, or NULL. */
    overlay_entry *entries;
    size_t count, capacity;
    arena memory;
} overlay;

/* Forgets every copy, and keeps a little memory. */
void overlay_clear(overlay *o, const overlay *under);
void overlay_release(overlay *o);

/* The latest copy, or else the original. */
const void *overlay_read(const overlay *o, const void *original);

/* This overlay's own copy, which is made if there is none. NULL when memory runs out. */
void *overlay_write(overlay *o, const void *original, size_t size);
