#include "service/sim/bullets/shot.h"

/* Zeros of either sign are saved differently. */
static bool is_identical(double a, double b)
{
    return a == b && !signbit(a) == !signbit(b);
}

_Static_assert(sizeof(shot_terms) == 112, "same_terms must compare every member");

static bool same_terms(const shot_terms *a, const shot_terms *b)
{
    return a->arsenal == b->arsenal && a->owner.id == b->owner.id &&
           a->owner.team == b->owner.team && a->owner.mount == b->owner.mount &&
           a->owner.has_team == b->owner.has_team && a->owner_life == b->owner_life &&
           a->lock == b->lock && a->lock_life == b->lock_life &&
           is_identical(a->charge, b->charge) && is_identical(a->damage_scale, b->damage_scale) &&
           is_identical(a->beam_share, b->beam_share) && a->rewind_ns == b->rewind_ns &&
           a->was_cleared == b->was_cleared;
}

/* Returns a reference to a pooled copy: the latest for that owner and lock, if it is the same. */
static shot_terms *share_terms(sim_context *ctx, const shot_terms *terms)
{
    uint32_t *recent =
        &ctx->recent_terms[((uint64_t)terms->owner_life + 7 * (uint64_t)terms->lock_life) %
                           CONTEXT_RECENT_TERMS];
    shot_terms *shared = *recent < ctx->terms.span ? pool_item(&ctx->terms, *recent) : NULL;
    if (shared && same_terms(shared, terms)) {
        shared->references++;
        return shared;
    }
    if (!(shared = context_take(ctx, &ctx->terms)))
        return NULL;
    const pool_link link = shared->link;
    *shared = *terms;
    shared->link = link;
    shared->references = 1;
    *recent = link.slot;
    if (ctx->kind == CONTEXT_LIVE) /* A scratch run is over before the arsenal can change. */
        arsenal_retain(shared->arsenal);
    return shared;
}

static void release_terms(sim_context *ctx, shot_terms *terms)
{
    if (--terms->references)
        return;
    if (ctx->kind == CONTEXT_LIVE)
        arsenal_release(terms->arsenal);
    pool_give(&ctx->terms, terms);
}

shot *shot_open(sim_context *ctx, int64_t id, const shot_terms *terms)
{
    shot_terms *shared = share_terms(ctx, terms);
    if (!shared)
        return NULL;
    shot *s = context_take(ctx, &ctx->shots);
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
        child_batch *child = context_take(ctx, &ctx->batches);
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
    hit_list_release(ctx, s->friends_harmed);
    pool_give(&ctx->shots, s);
}

void batch_release(sim_context *ctx, batch *b)
{
    if (--b->references)
        return;
    shot *of = batch_shot(b);
    hit_list_release(ctx, b->hits);
    if (b->is_child)
        pool_give(&ctx->batches, batch_as_child(b));
    shot_release(ctx, of);
}
