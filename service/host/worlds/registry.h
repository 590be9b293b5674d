/* The worlds by id. Any thread may call, and none of this waits for a busy world. */
#pragma once
#include "service/host/state/host.h"

/* `node` is borrowed, and may be NULL. Returns NULL when memory runs out. */
registry *registry_create(const char *node, size_t max_worlds);
void registry_destroy(registry *worlds);

/* The id that a world of this name has here. */
void registry_spell_id(const registry *worlds, const char *name, char id[HOSTED_ID_SIZE]);

/* From now on there is no room, so once the count is 0 it stays so. */
void registry_close(registry *worlds);

/* Whether registry_reserve would succeed now, to ask before the work of building a world. */
bool registry_has_room(registry *worlds, const char *name, problem *err);

/* Gives a new world its epoch and its id, from `name` or, for NULL, a fresh one, and retains
 * it. The id is taken, but nobody finds the world until it is listed. */
bool registry_reserve(registry *worlds, hosted_world *w, const char *name, problem *err);
void registry_list_world(registry *worlds, hosted_world *w);
void registry_withdraw(registry *worlds, hosted_world *w);

/* Lists a world that already has an id, which is free, and an epoch. No limit applies. */
bool registry_adopt(registry *worlds, hosted_world *w, problem *err);

/* Ends the world's streams, before another can publish under its id; then frees the id and retires
 * the world. The caller owns it and holds a reference. */
void registry_remove(registry *worlds, hosted_world *w);

/* An epoch that is later than `after`, and than every other so far. */
int64_t registry_new_epoch(registry *worlds, int64_t after);

/* Gives `successor` the id of `w`, and a new epoch. */
void registry_name_successor(registry *worlds, const hosted_world *w, hosted_world *successor);

/* As registry_remove, but lists `successor` in the same instant. */
void registry_replace(registry *worlds, hosted_world *w, hosted_world *successor);

/* Returns a reference, or NULL. */
hosted_world *registry_find(registry *worlds, const char *id);

/* Returns a reference to each world, in `memory`, or NULL when that runs out. */
hosted_world **registry_collect(registry *worlds, arena *memory, size_t *count);

/* Posts a heartbeat for each world that has had no events since the last call. */
void registry_beat_streams(registry *worlds, streams *s);

/* Ends every stream. Call once no call is in flight, and none can begin. */
void registry_stop_streams(registry *worlds, streams *s);

/* The reply points only into `memory`. */
bool registry_list(registry *worlds, arena *memory, msg_worlds_reply *reply, problem *err);
size_t registry_count(registry *worlds);
size_t registry_count_by_health(registry *worlds, hosted_health health);
