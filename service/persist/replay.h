/* Runs a recording again, step by step and to its end, and notes where it first differs. One thread
 * at a time. */
#pragma once
#include "service/base/mem.h"
#include "service/codec/mesh/level_file.h"
#include "service/persist/recording.h"
#include "service/persist/recording_reader.h"

typedef struct {
    level *mesh;
    level_label label;
} replay_level;

/* A zeroed replay with the first three fields set is ready to begin. It borrows them. */
typedef struct {
    FILE *file;
    const base_arsenal *shared;
    size_t max_triangles;

    int64_t steps, ticks;
    bool was_dated; /* Any of it was recorded under another sim_version: this one. */
    int64_t dated_version;
    bool is_dated;      /* The present World is such, so no hash can be compared. */
    int64_t unrepeated; /* Steps that had been cut short, and were taken as recorded. */
    bool has_guessed;   /* Since the difference, it has shown events that were not recorded. */
    problem difference; /* The first one, or PROBLEM_NONE. */
    bool stopped_early; /* At the end: the world went on unrecorded. */
    char hash[WORLD_HASH_SIZE]; /* At the end. */
    world *sim;

    /* The replay's own. */
    recording_reader reader;
    arena memory;
    buffer events;
    ARRAY_OF(replay_level) levels;
    char level_digest[WORLD_HASH_SIZE];
} replay;

typedef enum {
    REPLAY_STEPPED,
    REPLAY_ENDED,
    REPLAY_FAILED, /* The file is bad, or memory ran out. */
} replay_outcome;

/* `r` must not move, and is released whatever happens. */
bool replay_begin(replay *r, problem *err);
void replay_release(replay *r);

/* `events` gets those that the step raised when it was recorded or, from a recording that does not
 * hold them, those that it raises now. They last until the next call. */
replay_outcome replay_step(replay *r, msg_event_list *events, problem *err);
