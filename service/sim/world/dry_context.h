/* A scratch context that a query makes for itself, to play out what might happen. Its hits land as
 * real ones do, on the overlay's copies. */
#pragma once
#include "service/sim/bullets/damage.h"

typedef struct dry_context dry_context;

/* Told of each hit once it has landed. `damage` is before armour. */
typedef void dry_hit_listener(dry_context *run, const damage_info *hit, double damage);

struct dry_context {
    sim_context ctx; /* First, so that the sink can find the rest from it. */
    overlay overlay;
    sim_context *live;
    dry_hit_listener *on_hit;
    void *listener; /* For `on_hit`. */
};

/* It must not move until it is released. */
void dry_context_init(dry_context *run, sim_context *live, dry_hit_listener *on_hit,
                      void *listener);
void dry_context_release(dry_context *run);

/* A run starts empty, from the present, with what is left of the live context's budget. Its end
 * hands back what is then left, and is false if the run could not be finished. */
void dry_context_begin(dry_context *run);
bool dry_context_end(dry_context *run);

/* Runs whatever is due by then. */
void dry_context_advance(dry_context *run, int64_t until_ns);
