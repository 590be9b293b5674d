/* A world as the daemon keeps it: with a name, a queue, keys, and figures that can be read while it
 * is busy. A reference keeps all of that in memory, even after the world has been deleted. */
#pragma once
#include <stdatomic.h>

#include "service/host/keys.h"
#include "service/host/totals.h"
#include "service/host/turns.h"
#include "service/sim/world.h"
#include "service/store/levels.h"

enum { HOSTED_NAME_SIZE = 65 };

typedef struct {
    double time;
    msg_stats stats;
} hosted_figures;

typedef struct {
    /* Fixed once it is in the registry. */
    char id[HOSTED_NAME_SIZE];
    int64_t epoch;
    msg_frame frame;
    char level_name[HOSTED_NAME_SIZE];
    level_pin *stage; /* NULL without a level. */
    key_table *keys;
    totals *all;

    /* Only for whoever has the turn. */
    turns turns;
    world *sim;
    bool deleted;

    pthread_mutex_t figures_lock;
    hosted_figures figures;
    atomic_size_t references;
} hosted_world;

/* Returns a world with one reference and no id yet, or NULL when memory runs out. Takes over `sim`
 * and `stage` either way. `request` is what `sim` was created from. */
hosted_world *hosted_create(world *sim, level_pin *stage, const msg_world_create *request,
                            const msg_process_limits *limits, totals *all);
hosted_world *hosted_retain(hosted_world *w);
void hosted_release(hosted_world *w); /* NULL is allowed. */

/* Brings its figures and the process's totals up to date. Owner only. */
void hosted_publish(hosted_world *w);

/* As last published. Any thread may call; the summary's texts are borrowed from `w`. */
hosted_figures hosted_read(hosted_world *w);
msg_world_summary hosted_summary(hosted_world *w);
