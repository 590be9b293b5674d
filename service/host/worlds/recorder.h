/* A hosted world's recording, and the file that holds its blocks. With a data folder the journal's
 * base says how much of that file counts, and the steps since are in the journal too, so the file
 * is synced only when a base is written. For the world's owner. */
#pragma once
#include "service/host/state/host.h"

static inline bool recorder_is_running(const hosted_world *w)
{
    return w->hosting.record && !w->recording.stopped;
}

/* As the world's reply gives it. */
msg_recording_state recorder_describe(const hosted_world *w);

/* Begins the recording of a new world that has its id, if it is to have one. */
bool recorder_begin(hosted_world *w, problem *err);

/* Adds a step that has just run, and after an unrepeatable one the world that it left. Without the
 * memory for that, the recording stops. */
void recorder_add(hosted_world *w, const recording_step *step);

/* Stores what is pending once that fills a block, and stops at max_recording_bytes. False if the
 * data folder fails; no step is lost by that. */
bool recorder_tidy(hosted_world *w, problem *err);

/* With `is_at_last_step`, the world is as the recording's last step left it. */
void recorder_stop(hosted_world *w, bool is_at_last_step, const char *why);

/* Stores and syncs all of it, and appends the chunk that says so to a journal's base. */
bool recorder_save(hosted_world *w, buffer *base, problem *err);

/* The reverse, in two steps: the first touches no file, and the second needs the world's id. */
bool recorder_load(hosted_world *w, const chunk *stored, arena *memory, problem *err);
bool recorder_reopen(hosted_world *w, problem *err);

/* A download is `out` with the first `size` bytes of the world's recording_file put in at `at`. */
typedef struct {
    hosted_world *world; /* A reference. */
    size_t at, size;
} recording_splice;

bool recorder_download(hosted_world *w, buffer *out, recording_splice *splice, problem *err);

/* Removes the files of recordings that no world has. Once, at the start, after all are listed. */
void recorder_sweep(host *h);
