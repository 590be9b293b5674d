/* A world's starting state and every change since, each with a check on what it led to. The world's
 * owner may call. */
#pragma once
#include "service/codec/tagged/chunk.h"
#include "service/persist/world_hash.h"

/* Events are checked at every step. The hash costs more, so it is taken at one step in this many.
 */
enum { RECORDING_HASH_PERIOD = 64 };

/* A zeroed recording has not begun. If `chunks` has failed, it is lost. */
typedef struct {
    buffer chunks;
    int64_t steps;
    /* Once it has stopped, the world as the last step left it. */
    bool stopped;
    double time;
    char hash[WORLD_HASH_SIZE];
} recording;

/* The world that is being recorded. */
typedef struct {
    const world *sim;
    const char *level_digest; /* Or NULL. */
} recording_subject;

bool recording_begin(recording *r, msg_snapshot_head head, const world *w, problem *err);
void recording_release(recording *r);

/* Adds a change that has just run, unless the recording has stopped. `request` is in tagged bytes.
 * Returns false if this one was the last, for reaching `max_bytes` or for want of memory. */
bool recording_add(recording *r, recording_subject of, chunk_kind kind, byte_span request,
                   msg_event_list raised, size_t max_bytes);

/* What a step's check holds for these events. False when memory runs out. */
bool recording_digest(msg_event_list events, int64_t *digest);

/* Appends the whole file. `level_file` is empty for a world without a level. */
bool recording_write_file(const recording *r, recording_subject of, byte_span level_file,
                          buffer *out, problem *err);

/* The recording as a chunk of a journal, and back into a zeroed one. With `stop` it takes no more
 * steps. */
bool recording_write_chunk(const recording *r, recording_subject of, buffer *out, problem *err);
bool recording_read_chunk(recording *r, const chunk *stored, bool stop, problem *err);
