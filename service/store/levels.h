/* Levels by name. Uploads with the same digest share one level, for as long as a name or a world
 * holds it. Any thread may call; the table's lock is not held while a level is built or freed, or
 * for the disk. */
#pragma once
#include "service/base/arena.h"
#include "service/codec/mesh/mesh_file.h"
#include "service/store/data_dir.h"

typedef struct level_store level_store;

/* A hold on one level, which outlasts its name. */
typedef struct level_pin level_pin;

/* Returns NULL when memory runs out. Every pin must be released before the store is destroyed. */
level_store *levels_create(const msg_process_limits *limits);
void levels_destroy(level_store *store);

/* Keeps the levels in `disk` too. Call it before anything else. */
void levels_keep_on(level_store *store, data_dir *disk);

/* Pins the level that a mesh file makes. That can take seconds, and waits for the disk. */
level_pin *levels_load(level_store *store, const char *file, size_t size, mesh_options options,
                       problem *err);

/* The same for a file that an earlier daemon left on the disk. One that is missing or damaged is
 * PROBLEM_NOT_FOUND. */
level_pin *levels_recover(level_store *store, const char *digest, problem *err);

/* These return NULL if there is no such level. */
level_pin *levels_pin(level_store *store, const char *name);
level_pin *levels_pin_digest(level_store *store, const char *digest);

/* NULL is allowed in both. Neither touches the disk. */
level_pin *levels_retain(level_pin *pin);
void levels_unpin(level_pin *pin);

/* Both last as long as the pin. */
level *levels_pinned(const level_pin *pin);
const char *levels_digest(const level_pin *pin);

msg_frame levels_frame(const level_pin *pin);
bool levels_is_named(const level_pin *pin);

/* Appends the level as level_file.h stores it. */
bool levels_write_file(const level_pin *pin, buffer *out, problem *err);

/* Removes from the disk the files of levels that nothing holds. */
bool levels_sweep(level_store *store, problem *err);

/* Whether `name` can be given to `pin`, or for NULL be deleted. */
bool levels_may_name(level_store *store, const char *name, const level_pin *pin, problem *err);

/* Does that, whatever the limit, with a pin of the name's own. False when memory runs out. */
bool levels_name(level_store *store, const char *name, level_pin *pin);

/* A reply points only into `memory`. */
bool levels_describe(const char *name, const level_pin *pin, arena *memory, msg_level *reply,
                     problem *err);
bool levels_get(level_store *store, const char *name, arena *memory, msg_level *reply,
                problem *err);
bool levels_list(level_store *store, arena *memory, msg_levels_reply *reply, problem *err);
size_t levels_count(level_store *store);
