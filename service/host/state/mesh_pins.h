/* The levels that a world holds for its mesh obstacles: those in play, and those that only its
 * journal still names. The simulation finds a mesh by digest in the level store, so whoever gives
 * it a digest pins that level first. For the world's owner, except where noted. */
#pragma once
#include <pthread.h>

#include "service/persist/recording.h"
#include "service/store/levels.h"

typedef struct {
    level_store *store;
    pthread_mutex_t lock; /* Held to change `by_digest`, or to read it without owning the world. */
    directory by_digest;  /* Of level_pin. */
    directory recorded;   /* The digests of the levels that the recording has. */
    bool has_unrecorded;
    double reviewed_time; /* The world's clock at the last mesh_pins_find_spent. */
    size_t reviewed_count;
} mesh_pins;

#define MESH_PINS_EMPTY(levels) ((mesh_pins){.store = (levels), .lock = PTHREAD_MUTEX_INITIALIZER})

void mesh_pins_release(mesh_pins *pins);

/* For world_create and world_restore. */
mesh_source mesh_pins_source(level_store *store);

/* Leaves each entry with the `mesh_digest` of a pinned level in `frame`, or with none. A digest
 * that the entry brings comes before its `mesh`. Fails only when memory runs out. */
bool mesh_pins_resolve(mesh_pins *pins, msg_frame frame, msg_obstacle_list entries, problem *err);

/* Pins the meshes of a world that has just been created, forked or restored. */
bool mesh_pins_adopt(mesh_pins *pins, const world *sim, problem *err);

/* False if the store lacks the level, which is PROBLEM_NOT_FOUND, or if memory runs out. */
bool mesh_pins_hold(mesh_pins *pins, const char *digest, problem *err);

/* These pin the levels that a journal names, reading them from the disk if need be. */
bool mesh_pins_recover_base(mesh_pins *pins, msg_text_list digests, problem *err);
bool mesh_pins_recover_tick(mesh_pins *pins, const msg_tick *tick, problem *err);

/* A new pin of the world's mesh with that digest, or NULL. Any thread may call. */
level_pin *mesh_pins_find(mesh_pins *pins, const char *digest);

/* Adds the levels that the recording lacks, ahead of the state or step that needs them. False when
 * memory runs out. */
bool mesh_pins_record(mesh_pins *pins, recording *r);

/* Notes that the recording has every level pinned so far, as after loading both from a journal. */
void mesh_pins_note_recorded(mesh_pins *pins);

/* Lists in `spent` the pins of levels that have lost their names and that `sim` no longer uses.
 * That visits every obstacle, so it looks only once in a second of the world's time, or when the
 * pins have doubled. A level that has a name costs nothing to keep. */
void mesh_pins_find_spent(mesh_pins *pins, const world *sim, directory *spent);

/* Releases those pins. The journal must no longer name them. */
void mesh_pins_drop(mesh_pins *pins, const directory *spent);
