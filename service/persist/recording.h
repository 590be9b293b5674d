/* The chunks of a recording: a world's starting state, then every change with the events that it
 * raised. They gather here until their owner stores them as a compressed block. The world's owner
 * may call. */
#pragma once
#include "service/codec/tagged/chunk.h"
#include "service/persist/world_hash.h"

enum {
    /* Events are checked at every step. The hash costs more, so it is taken at one in this many. */
    RECORDING_HASH_PERIOD = 64,
    /* Enough to compress well, and little enough to do so within a tick. */
    RECORDING_BLOCK_BYTES = 128 << 10,
};

/* A zeroed recording has not begun. */
typedef struct {
    buffer pending; /* Whole chunks that are in no block yet. */
    int64_t steps;
    double time; /* After the last step. */
    bool stopped;
    char hash[WORLD_HASH_SIZE]; /* Once it has stopped, after the last step; empty if unknown. */
} recording;

/* A change, with its request and events in tagged bytes. */
typedef struct {
    chunk_kind kind;
    byte_span request, events;
    msg_step_check check;
} recording_step;

void recording_release(recording *r);

/* These add nothing, and return false, when memory runs out. A replay goes on from each World
 * that it meets: the first, and any that follows what no replay could repeat. */
bool recording_add_world(recording *r, msg_snapshot_head head, const world *w);
bool recording_add_step(recording *r, const recording_step *step, double time);
bool recording_add_level(recording *r, byte_span level_file);

/* Appends what is pending, as a Block. False when memory runs out. */
bool recording_write_block(const recording *r, buffer *out);

/* Appends the chunks that a Block holds. */
bool recording_read_block(const chunk *block, buffer *out, problem *err);

/* Where it stands, pointing into `r`; and the reverse. */
msg_recording_end recording_save_end(const recording *r);
void recording_restore_end(recording *r, const msg_recording_end *end);
