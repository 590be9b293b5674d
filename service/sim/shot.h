/* What the bullets of one pull of a trigger have in common. */
#pragma once
#include "service/sim/marks.h"

/* Everything that is fixed at launch, for the whole chain. */
typedef struct {
    allegiance owner;
    int64_t owner_life;
    int64_t lock, lock_life; /* 0 for none. */
    dvec3 origin, direction;
    double charge, damage_scale, beam_share;
    int64_t rewind_ns;
    bool was_cleared; /* It passed `only_if_clear`. */
} shot_terms;

typedef struct {
    pool_link link;
    int64_t id;
    size_t references;
    shot_terms terms;
    arsenal *arsenal; /* As it was at launch. */
    int64_t bullets_made;
    mark *friends_harmed;
} shot;

/* The bullets of one launch. */
typedef struct {
    pool_link link;
    int64_t id;
    size_t references;
    shot *shot;
    const definition *def;
    int64_t parent_id, depth;
    mark *hits; /* With `shared_hit_list`. */
} batch;

/* Each returns one reference, or NULL when memory runs out. */
shot *shot_open(run *r, int64_t id, const shot_terms *terms);
batch *batch_open(run *r, shot *of, const definition *def);

void shot_release(run *r, shot *s);
void batch_release(run *r, batch *b);
