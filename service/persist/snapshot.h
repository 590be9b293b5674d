/* A world in a chunk, and the file that holds just that chunk. Writing needs the world's owner. */
#pragma once
#include "service/codec/tagged/chunk.h"
#include "service/sim/world_save.h"

typedef struct {
    msg_snapshot_head head;
    msg_saved_world saved;
} snapshot;

/* These append. `head` need not have its `sim_version` or `meshes`. */
bool snapshot_write_chunk(buffer *out, msg_snapshot_head head, const world *w, problem *err);
bool snapshot_write_file(buffer *out, msg_snapshot_head head, const world *w, problem *err);

/* These decode into the zeroed `read`, which then points only into `memory`, for world_restore. A
 * world from a later sim_version is refused, since it may hold state that we would drop.
 *
 * The first takes a chunk of a file that the operator supplied; the second, an upload. */
bool snapshot_read_chunk(const chunk *found, arena *memory, snapshot *read, problem *err);
bool snapshot_read_file(byte_span file, arena *memory, snapshot *read, problem *err);
