/* The table of handlers, one an operation. */
#pragma once
#include "service/api/handlers/exchange.h"

typedef enum {
    WORLD_OWNED,     /* The handler has the world's turn. The world remembers the key. */
    WORLD_PUBLISHED, /* It reads only published figures, so it waits for no turn. */
    WORLD_COPIED,    /* It has the turn. The process remembers the key. */
    WORLD_ENDED,     /* The same, however long the queue, and even if the world is unavailable. */
    WORLD_MANY,      /* It runs after the calls of its batch, which take the turns. */
} world_use;

typedef struct {
    /* A handler that returns false has filled `err` and changed nothing. One changes its world
     * only through changes_run. */
    bool (*run)(exchange *x);
    world_use use;
    mem_share share;   /* Of the memory budget, for `run` and for an upload. */
    bool is_bulky;     /* Its answers are large or many; see key_cache.h. */
    bool only_watches; /* It does not put off its world's `idle_timeout`. */
} handler;

/* `op` is a row of `operations`. */
const handler *handlers_find(const operation *op);
