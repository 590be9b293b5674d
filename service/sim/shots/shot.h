/* What the bullets of one pull of a trigger have in common. */
#pragma once
#include "service/sim/shots/hit_list.h"

/* How the later rounds of a weapon's staggered launch find the muzzle and the aim. */
typedef struct {
    VOLLEY_STATE;
} volley;

/* What is fixed at launch, for the whole chain. One shooter's shots mostly have the same terms, and
 * then share a pooled copy. */
typedef struct {
    pool_link link;
    uint32_t references;
    arsenal *arsenal; /* As it was at launch. */
    SHOT_TERMS_STATE;
} shot_terms;

/* The bullets of one launch. A shot's first batch is a part of it, and any other is a part of a
 * child_batch. */
typedef struct {
    int64_t id;
    const definition *def;
    hit_entry *hits; /* With `shared_hit_list`. */
    uint32_t references;
    bool is_child;
} batch;

typedef struct {
    pool_link link;
    uint32_t references;
    batch first; /* Over once it has no references. */
    shot_terms *terms;
    SHOT_STATE;
    /* Whom its seeking bullets have hit and, if it was cleared, the friends whom it has harmed. A
     * `seek` passes over them all, and the statistics count each friend once. */
    hit_entry *struck;
} shot;

typedef struct {
    pool_link link;
    batch batch;
    shot *shot;
    int64_t parent_id, depth;
} child_batch;

static inline child_batch *batch_as_child(const batch *b)
{
    return (child_batch *)((const char *)b - offsetof(child_batch, batch));
}

static inline shot *batch_shot(const batch *b)
{
    return b->is_child ? batch_as_child(b)->shot
                       : (shot *)((const char *)b - offsetof(shot, first));
}

/* The bullet that launched it, or 0. */
static inline int64_t batch_parent_id(const batch *b)
{
    return b->is_child ? batch_as_child(b)->parent_id : 0;
}

static inline int64_t batch_depth(const batch *b)
{
    return b->is_child ? batch_as_child(b)->depth : 0;
}

/* Each returns one reference, or NULL when memory runs out. The caller gives a batch its id. */
shot *shot_open(sim_context *ctx, int64_t id, const shot_terms *terms);
batch *batch_open(sim_context *ctx, shot *of, const definition *def, int64_t parent_id,
                  int64_t depth);

void shot_release(sim_context *ctx, shot *s);
void batch_release(sim_context *ctx, batch *b);

/* An actor is leaving. His shots keep their team, and are from now on nobody's. */
void shots_forget_leavers(sim_context *ctx);
