/* The parts of making a world from a saved one. The saved message is within its schema's bounds,
 * and is only read; here it is checked for holding together. After a failure the world is fit only
 * to be destroyed. */
#pragma once
#include "service/sim/bullets/bullet.h"

typedef struct {
    sim_context *ctx;
    const msg_saved_simulation *saved;
    problem *err;
    arsenal **arsenals; /* One reference each, in the order saved. */
    shot **shots;
    batch **batches;
} restorer;

/* Returns `holds`; if it is false, having said that the saved world is damaged in `what`. */
bool restore_require(const restorer *from, bool holds, const char *what);

/* Whether `id` is in order after `*previous`, and was handed out. Moves `previous` on. */
bool restore_id(const restorer *from, int64_t id, int64_t *previous, int64_t last,
                const char *what);

/* Points `live` at the world's own copy of `saved`, which may be NULL. */
bool restore_name(const restorer *from, const char *saved, const char **live);

/* A pooled item, or NULL with the problem set. */
void *restore_take(const restorer *from, pool *items);

void restore_allegiance(const msg_saved_allegiance *saved, allegiance *live);
bool restore_is_unit(dvec3 direction);

/* Shots and batches keep one reference for `shots` and `batches`, which the caller gives up. */
bool restore_fire(const restorer *from);

/* NULL, with the problem set, if none has that id. */
batch *restore_find_batch(const restorer *from, int64_t id);

bool restore_actors(const restorer *from);
