/* A world as a message, and a world made from one. Ownership is as in world.h. */
#pragma once
#include "service/sim/world.h"

/* Rises with the first change after a release that can alter an outcome. Release 0.1.0 has 1. */
#define SIM_VERSION 2

typedef enum {
    /* Only `simulation`: all that the world's own requests have decided, and nothing that queries
     * move. Equal worlds give equal messages, so this is what a hash is taken of. */
    SAVE_SIMULATION,
    /* Also the shared definitions, the statistics and the retained events: enough for any daemon.
     */
    SAVE_EVERYTHING,
} save_scope;

/* `saved` is zeroed by the caller. It points into `memory` and into the world, so it is good only
 * until the world next changes. */
bool world_save(const world *w, save_scope scope, arena *memory, msg_saved_world *saved,
                problem *err);

/* Makes a world that goes on exactly as the saved one would, under the limits that it had. `saved`
 * was saved with everything and may be hostile: what does not hold together is PROBLEM_INVALID.
 * `lvl` is the level that it had or NULL, and is retained. `shared` must outlive the world, which
 * uses it only if it holds the same definitions as were saved. */
world *world_restore(msg_saved_world *saved, level *lvl, const mesh_source *meshes,
                     const base_arsenal *shared, problem *err);

/* An independent copy, whose statistics start afresh. With a `seed`, shots from now on differ. */
world *world_fork(const world *w, const int64_t *seed, problem *err);

/* Checks every invariant of a world that is between calls. Returns NULL, or what is wrong, which is
 * a fault of ours. It takes time in proportion to the world, and is for tests and fuzzers. */
const char *world_validate(const world *w);

msg_frame world_frame(const world *w);
