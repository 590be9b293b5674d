#include "service/sim/shots/shot.h"

static bool same_terms(const shot_terms *a, const shot_terms *b)
{
    return a->arsenal == b->arsenal && SHOT_TERMS_EQUAL(a, b);
}

/* Returns a reference to a pooled copy: the latest for that owner and lock, if it is the same. */
static shot_terms *share_terms(sim_context *ctx, const shot_terms *terms)
{
    uint32_t *recent =
        &ctx->store.recent_terms[((uint64_t)terms->owner_life + 7 * (uint64_t)terms->lock_life) %
                                 STORE_RECENT_TERMS];
    shot_terms *shared =
        *recent < ctx->store.terms.span ? pool_item(&ctx->store.terms, *recent) : NULL;
    if (shared && same_terms(shared, terms)) {
        shared->references++;
        return shared;
    }
    if (!(shared = context_take(ctx, &ctx->store.terms)))
        return NULL;
    const pool_link link = shared->link;
    *shared = *terms;
    shared->link = link;
    shared->references = 1;
    *recent = link.slot;

    arsenal_retain(shared->arsenal);
    return shared;
}

static void release_terms(sim_context *ctx, shot_terms *terms)
{
    if (--terms->references)
        return;

    arsenal_release(terms->arsenal);
    pool_give(&ctx->store.terms, terms);
}

shot *shot_open(sim_context *ctx, int64_t id, const shot_terms *terms)
{
    shot_terms *shared = share_terms(ctx, terms);
    if (!shared)
        return NULL;
    shot *s = context_take(ctx, &ctx->store.shots);
    if (!s) {
        release_terms(ctx, shared);
        return NULL;
    }
    s->id = id;
    s->references = 1;
    s->terms = shared;
    return s;
}

batch *batch_open(sim_context *ctx, shot *of, const definition *def, int64_t parent_id,
                  int64_t depth)
{
    batch *b = &of->first;
    if (parent_id != 0 || depth != 0 || b->references > 0) {
        child_batch *child = context_take(ctx, &ctx->store.batches);
        if (!child)
            return NULL;
        *child = (child_batch){child->link, {.is_child = true}, of, parent_id, depth};
        b = &child->batch;
    }
    b->references = 1;
    b->def = def;
    of->references++;
    return b;
}

void shot_release(sim_context *ctx, shot *s)
{
    if (--s->references)
        return;
    release_terms(ctx, s->terms);
    hit_list_release(ctx, s->struck);
    pool_give(&ctx->store.shots, s);
}

void batch_release(sim_context *ctx, batch *b)
{
    if (--b->references)
        return;
    shot *of = batch_shot(b);
    hit_list_release(ctx, b->hits);
    if (b->is_child)
        pool_give(&ctx->store.batches, batch_as_child(b));
    shot_release(ctx, of);
}

void shots_forget_leavers(sim_context *ctx)
{
    for (uint32_t slot = 0; slot < ctx->store.terms.span; slot++) {
        shot_terms *terms = pool_item(&ctx->store.terms, slot);
        if (terms) {
            scene_forget_if_leaving(ctx->scene, &terms->owner.id);
            scene_forget_if_leaving(ctx->scene, &terms->owner.mount);
        }
    }
}
