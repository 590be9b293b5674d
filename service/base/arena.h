/* Memory that is handed out piece by piece and given back all at once. One thread at a time. */
#pragma once
#include <stddef.h>

typedef struct arena_block arena_block;

/* A zeroed arena is empty and ready. Pieces never move. */
typedef struct {
    arena_block *newest;
} arena;

/* Returns `count` zeroed items, or NULL when memory runs out. Zero items is not a failure. */
void *arena_alloc(arena *a, size_t count, size_t item_size);

/* Returns a copy, or NULL when memory runs out. */
void *arena_copy(arena *a, const void *items, size_t count, size_t item_size);
char *arena_text(arena *a, const char *text);

/* Forgets every piece but keeps a modest amount of memory, so that a warm arena allocates nothing.
 */
void arena_reset(arena *a);

/* Frees everything and leaves the arena empty. */
void arena_release(arena *a);
