#include "service/sim/bullets/ghost.h"

#include "service/sim/bullets/bullet.h"
#include "service/sim/bullets/penetration.h"

/* A shot with more generations than this is taken to reflect, to be safe. */
enum { GENERATIONS_SEARCHED = 6 };

static bool may_reflect(const arsenal *from, const msg_bullet *def, int generations)
{
    const char *const children[] = {def->chain.bullet, def->emitter.bullet};
    for (size_t i = 0; i < 2 && !def->attack.reflect; i++) {
        const definition *child = children[i] ? arsenal_find(from, DEF_BULLET, children[i]) : NULL;
        if (child && child->bullet != def &&
            (generations == 0 || may_reflect(from, child->bullet, generations - 1)))
            return true;
    }
    return def->attack.reflect;
}

static void copy_in(sim_context *ctx, const sim_context *source, const bullet *original)
{
    const shot *theirs = batch_shot(original->batch);
    shot *of = shot_open(ctx, theirs->id, theirs->terms);
    if (!of)
        return;
    batch *group = batch_open(ctx, of, original->batch->def, batch_parent_id(original->batch),
                              batch_depth(original->batch));
    shot_release(ctx, of);
    if (!group)
        return;
    /* Its next hit is found afresh, so it needs only the extras that the original has. */
    bullet_extras extras = *bullet_extras_of(original);
    bullet model = *original;
    model.batch = group;
    model.extras = &extras;
    extras.is_ghost = true;
    const int64_t last_id = ctx->last_ids.bullet, now_ns = ctx->now_ns;
    bullet *ghost = bullet_clone(ctx, &model);
    batch_release(ctx, group);
    ctx->last_ids.bullet = last_id;
    if (!ghost)
        return;
    ghost->id = original->id;
    ctx->store.ghosts++;
    budget_spend(&ctx->budget, 1);
    context_set_time(ctx, source->now_ns);
    bullet_look(ctx, ghost);
    context_set_time(ctx, now_ns);
}

/* Copies those of another context's own bullets that `wanted` adds to the ghosts that it has. */
static void copy_from(sim_context *ctx, const sim_context *source, bool wants_all)
{
    const bullet_store *store = &source->store;
    for (size_t i = 0; i < (wants_all ? store->bullets.span : store->interactive.count); i++) {
        const bullet *b =
            wants_all ? pool_item(&store->bullets, (uint32_t)i) : store->interactive.items[i];
        if (!b || b->is_waiting || bullet_def(b)->hitscan || bullet_extras_of(b)->is_ghost)
            continue;
        if (bullet_def(b)->has.shootable ? ctx->has_ghosts == GHOSTS_NONE : wants_all)
            copy_in(ctx, source, b);
    }
}

void ghosts_prepare(sim_context *ctx, const arsenal *from, const definition *first)
{
    const bool wants_all =
        from->has_reflectors && may_reflect(from, first->bullet, GENERATIONS_SEARCHED);
    if (ctx->has_ghosts < (wants_all ? GHOSTS_ALL : GHOSTS_SHOOTABLE)) {
        for (const sim_context *source = ctx->parent; source; source = source->parent)
            copy_from(ctx, source, wants_all);
        ctx->has_ghosts = wants_all ? GHOSTS_ALL : GHOSTS_SHOOTABLE;
    }
    while (ctx->store.ghosts > 0 && !budget_is_spent(&ctx->budget)) {
        const timer next = timers_first(&ctx->store.bullet_timers);
        bullet *b = next.due_ns < ctx->now_ns ? pool_item(&ctx->store.bullets, next.slot) : NULL;
        if (!b || !bullet_extras_of(b)->is_ghost)
            break;
        ctx->flight_ns = next.due_ns;
        ghost_arrive(ctx, b);
        ctx->flight_ns = ctx->now_ns;
    }
}

static void harm_nobody(sim_context *ctx, const struct damage_info *hit)
{
    (void)ctx, (void)hit;
}

void ghost_arrive(sim_context *ctx, bullet *b)
{
    if (b->extras->next.kind == HITS_BULLET) { /* The other is the dry run's own. */
        bullet_arrive(ctx, b);
        return;
    }
    const hit_sink *hits = ctx->hits;
    hit_sink inert = *hits;
    inert.on_contact = bullet_hit_list;
    inert.on_damage = harm_nobody;
    arena *memory = ctx->events.memory;
    ctx->hits = &inert;
    ctx->events.memory = NULL;
    bullet_arrive(ctx, b);
    ctx->hits = hits;
    ctx->events.memory = memory;
}
