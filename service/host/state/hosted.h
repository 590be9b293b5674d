/* A world as the daemon keeps it: with a name, a queue, keys, a journal, and figures that can be
 * read while it is busy. A reference keeps it in memory, even after the world has been deleted. */
#pragma once
#include <stdatomic.h>

#include "service/host/idempotency/key_cache.h"
#include "service/host/metrics/totals.h"
#include "service/host/runtime/strand.h"
#include "service/host/runtime/timer_thread.h"
#include "service/host/state/feed.h"
#include "service/host/state/mesh_pins.h"
#include "service/persist/change.h"
#include "service/persist/recording.h"
#include "service/store/journal.h"
#include "service/store/levels.h"
#include "service/store/spool.h"

/* An id is a name, after the node's name and a dot if the daemon has one. */
enum { HOSTED_NAME_SIZE = 65, HOSTED_ID_SIZE = 2 * HOSTED_NAME_SIZE };

typedef struct {
    double time;
    msg_stats stats;
} hosted_figures;

typedef enum {
    HOSTED_SOUND,
    HOSTED_UNWRITABLE, /* `sim` may be ahead of the disk, so nothing may read it. */
    HOSTED_SET_ASIDE,  /* Its file could not be opened, and it has no `sim`. */
} hosted_health;

/* A change that has run, until it is committed. */
typedef struct {
    change_outcome outcome; /* Its kind is CHUNK_NONE if there is none. */
    buffer request, events; /* In tagged bytes, if a journal or a recording wants them. */
    bool ran_short; /* Of memory or CPU time, so running it again would not give the same world. */
} hosted_change;

/* Where a realtime clock stands: `ticks` periods after `origin_ns` on the steady clock. */
typedef struct {
    int64_t origin_ns, ticks;
    bool is_running, has_complained;
} hosted_pace;

typedef struct {
    /* Fixed once it is in the registry. */
    char id[HOSTED_ID_SIZE];
    int64_t epoch;
    int64_t former_epoch; /* Whose keys it kept when this start renewed it, or 0. */
    msg_frame frame;
    msg_hosting hosting;
    char level_name[HOSTED_NAME_SIZE];
    level_pin *stage; /* NULL without a level. */
    key_cache *keys;
    struct host *host;

    /* Only for whoever has the turn. */
    strand strand;
    world *sim;
    bool deleted;
    bool replaced; /* Deleted, and another has its id: calls in the queue go there. */
    hosted_change change;
    journal journal;
    buffer entry; /* Scratch for the journal. */
    /* The processor time that the journal's changes took, and that writing its base did. */
    int64_t replay_ns, compaction_ns;
    recording recording;
    spool recording_file;
    mesh_pins meshes;
    hosted_pace pace;
    int64_t watched_until_ns; /* When its records for a viewer lapse; 0 without any. */
    msg_stats counted;        /* Its share of the totals, as far as they follow it. */
    int64_t sync_due_ns, mend_due_ns, failed_mends;

    /* Its maintenance's. */
    timed_task maintenance;
    task maintenance_wake, maintenance_run;

    bool is_listed; /* Under the registry's lock. */
    _Atomic hosted_health health;
    _Atomic int64_t last_call_ns;
    feed feed;
    pthread_mutex_t figures_lock;
    hosted_figures figures;
    atomic_size_t references;
} hosted_world;

/* Fills in the defaults and checks the bounds. */
bool hosted_check_hosting(msg_hosting *hosting, problem *err);

hosted_world *hosted_retain(hosted_world *w);
void hosted_release(hosted_world *w); /* NULL is allowed. */

/* Keeps what a world that is not yet listed has counted so far out of the process's totals, and
 * its events so far out of its feed. hosted_create does this too. */
void hosted_discount(hosted_world *w);

/* Puts off its `idle_timeout`. Any thread may call. */
void hosted_note_call(hosted_world *w);

/* Fails with PROBLEM_UNAVAILABLE unless it is sound. Any thread may call. */
bool hosted_is_available(const hosted_world *w, problem *err);

/* Marks it deleted, for the calls in its queue to find, and closes its file. Owner only. */
void hosted_retire(hosted_world *w);

/* Brings its figures and the process's totals up to date, and ends a record of lanes that has
 * lapsed. Owner only. */
void hosted_publish(hosted_world *w);

/* As last published. Any thread may call; texts here and below are borrowed from `w`. */
hosted_figures hosted_read(hosted_world *w);
msg_world_summary hosted_summary(hosted_world *w);

/* The world as the codec wants it. */
msg_snapshot_head hosted_head(const hosted_world *w);

/* As world_hash. Owner only. */
bool hosted_hash(const hosted_world *w, char hash[WORLD_HASH_SIZE], problem *err);
