/* The worlds by id. Any thread may call, and none of this waits for a busy world. */
#pragma once
#include "service/host/hosted.h"

typedef struct registry registry;

/* Returns NULL when memory runs out. */
registry *registry_create(size_t max_worlds);
void registry_destroy(registry *worlds);

/* Whether registry_add would succeed now, to ask before the work of building a world. */
bool registry_has_room(registry *worlds, const char *name, problem *err);

/* Gives a new world its epoch and its id, which is `name` or, for NULL, a fresh one; publishes its
 * figures; and retains it. */
bool registry_add(registry *worlds, hosted_world *w, const char *name, problem *err);

/* Frees the id and marks the world deleted, for the calls in its queue to find. The caller owns the
 * world and holds a reference. */
void registry_remove(registry *worlds, hosted_world *w);

/* Returns a reference, or NULL. */
hosted_world *registry_find(registry *worlds, const char *id);

/* The reply points only into `memory`. */
bool registry_list(registry *worlds, arena *memory, msg_worlds_reply *reply, problem *err);
size_t registry_count(registry *worlds);
