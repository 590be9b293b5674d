/* Runs a recording again, step by step, and compares. One thread at a time. */
#pragma once
#include "service/persist/recording.h"

typedef struct {
    int64_t sim_version; /* Of the recording. If it is not ours, say so: outcomes may differ. */
    int64_t steps, ticks;
    bool stopped_early;         /* At the end: the world went on unrecorded. */
    char hash[WORLD_HASH_SIZE]; /* At the end. */
    world *sim;

    /* The replay's own. */
    chunk_reader reader;
    arena memory;
    char level_digest[WORLD_HASH_SIZE];
} replay;

typedef enum {
    REPLAY_STEPPED,
    REPLAY_VERIFIED, /* It has ended, with the recorded hash. */
    REPLAY_DIFFERS,  /* `err` says at which step. */
    REPLAY_FAILED,   /* The file is bad, or memory ran out. */
} replay_outcome;

/* `r` is zeroed, and is released whatever happens. `file` and `shared` must outlive it. */
bool replay_begin(replay *r, byte_span file, const base_arsenal *shared, size_t max_triangles,
                  problem *err);
void replay_release(replay *r);

/* `raised` gets the step's events, which last until the next call. */
replay_outcome replay_step(replay *r, msg_event_list *raised, problem *err);
