/* One handler an operation. A handler sees messages, and nothing of transports, JSON or keys. */
#pragma once
#include "service/host/catalog.h"

typedef struct batch batch;
typedef struct listener listener;

typedef struct {
    host *host;
    const grant *caller; /* NULL if no token was asked for. */
    hosted_world *world; /* The operation's world, if it has one. */
    void *request;       /* Decoded, but with no defaults filled in and no bounds checked. */
    void *reply;         /* Zeroed. It may point into `memory`, the request or `world`. */
    const buffer *upload;
    buffer *download;
    const char *page_type; /* The download's media type, if it is for a browser to show or run. */
    /* What a handler wants changed outside its own world; the call commits it. The exchange owns
     * the arriving world and the level. */
    catalog_change staged;
    batch *batch;       /* The items of a call to many worlds. */
    listener *listener; /* Opened by a handler, for the transport to take over. */
    arena memory;
    problem err;
    bool long_reply; /* Set by a light handler whose reply will be slow to encode. */
    bool reply_lost; /* Set by one that made its change but had no memory for the reply. */
} exchange;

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
    /* Whether `run` will take about a millisecond at most. NULL means that it may not. Called with
     * the same ownership as `run`. */
    bool (*is_light)(const exchange *x);
    world_use use;
    mem_share share;   /* Of the memory budget, for `run` and for an upload. */
    bool only_watches; /* It does not put off its world's `idle_timeout`. */
} handler;

/* `op` is a row of `operations`. */
const handler *handlers_find(const operation *op);
