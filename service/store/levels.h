/* Levels by name. Files with the same digest share one level, for as long as a name or a world
 * holds it. Any thread may call; no lock is held while a level is built or freed. */
#pragma once
#include "proto/generated/messages.h"
#include "service/base/arena.h"
#include "service/base/problem.h"
#include "service/geom/level.h"

typedef struct level_store level_store;

/* A hold on one level, which outlasts its name. */
typedef struct level_pin level_pin;

/* Returns NULL when memory runs out. Every pin must be released before the store is destroyed. */
level_store *levels_create(const msg_process_limits *limits);
void levels_destroy(level_store *store);

/* Reads a mesh file, which can take seconds, and points `name` at it. On failure the name keeps
 * what it had. Here and below, a reply points only into `memory`. */
bool levels_put(level_store *store, const char *name, const char *file, size_t size, arena *memory,
                msg_level *reply, problem *err);
bool levels_get(level_store *store, const char *name, arena *memory, msg_level *reply,
                problem *err);
bool levels_delete(level_store *store, const char *name, arena *memory, msg_level *reply,
                   problem *err);
bool levels_list(level_store *store, arena *memory, msg_levels_reply *reply, problem *err);
size_t levels_count(level_store *store);

/* Returns NULL if there is no such name. */
level_pin *levels_pin(level_store *store, const char *name);
void levels_unpin(level_pin *pin); /* NULL is allowed. */

/* Both last as long as the pin. */
level *levels_pinned(const level_pin *pin);
const char *levels_digest(const level_pin *pin);
