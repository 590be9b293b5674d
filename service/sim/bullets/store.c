#include "service/sim/bullets/store.h"

#include "service/sim/bullets/bullet.h"
#include "service/sim/bullets/effect.h"
#include "service/sim/bullets/ghost.h"
#include "service/sim/bullets/schedule.h"

void store_init(bullet_store *store)
{
    store->bullets.item_size = sizeof(bullet);
    store->extras.item_size = sizeof(bullet_extras);
    store->batches.item_size = sizeof(child_batch);
    store->shots.item_size = sizeof(shot);
    store->terms.item_size = sizeof(shot_terms);
    store->hit_entries.item_size = sizeof(hit_entry);
    store->crossings.item_size = sizeof(crossing);
    store->effects.item_size = sizeof(effect);
}

static void empty(bullet_store *store, void (*empty_pool)(pool *), void (*empty_timers)(timers *))
{
    for (uint32_t slot = 0; slot < store->terms.span; slot++) {
        const shot_terms *terms = pool_item(&store->terms, slot);
        if (terms)
            arsenal_release(terms->arsenal);
    }
    pool *const all[] = {&store->bullets, &store->extras,      &store->batches,   &store->shots,
                         &store->terms,   &store->hit_entries, &store->crossings, &store->effects};
    for (size_t i = 0; i < sizeof all / sizeof all[0]; i++)
        empty_pool(all[i]);
    for (size_t i = 0; store->sweeps && i < STORE_SWEEPS; i++)
        mem_free(store->sweeps[i].hits.items);
    mem_free(store->sweeps);
    store->sweeps = NULL;
    empty_timers(&store->bullet_timers);
    empty_timers(&store->effect_timers);
    store->doubts.count = store->interactive.count = store->ghosts = 0;
}

void store_release(bullet_store *store)
{
    empty(store, pool_release, timers_release);
    cull_release(&store->cull);
    mem_free(store->interactive.items);
    mem_free(store->doubts.items);
    *store = (bullet_store){0};
    store_init(store);
}

void store_begin_dry_run(sim_context *scratch, const sim_context *parent, int64_t now_ns,
                         arena *memory, budget allowed)
{
    context_begin(scratch, memory, allowed);
    context_set_time(scratch, now_ns);
    overlay_clear(scratch->overlay, parent->overlay);
    scratch->parent = parent;
    scratch->has_ghosts = GHOSTS_NONE;
    scratch->horizon_ns = TIMER_NEVER - 1;
    scratch->last_ids = parent->last_ids;
    scratch->ignore = (msg_int_list){0};
    scratch->foresight = parent->foresight;
    scratch->dodger = NULL;
    scratch->owner_shift = scratch->dodge = (dvec3){0};
}

void store_end_dry_run(sim_context *scratch)
{
    empty(&scratch->store, pool_clear, timers_clear);
    timers_clear(&scratch->weapon_timers);
}

int64_t store_next_due(sim_context *ctx)
{
    /* Ghosts alone are not worth running on for. */
    const bool has_own = ctx->store.bullets.taken > ctx->store.ghosts;
    const int64_t bullet_ns = schedule_first(ctx).due_ns;
    return clock_earlier(has_own ? bullet_ns : TIMER_NEVER,
                         timers_first(&ctx->store.effect_timers).due_ns);
}

void store_run_next(sim_context *ctx)
{
    const timer of_bullet = timers_first(&ctx->store.bullet_timers);
    const timer of_effect = timers_first(&ctx->store.effect_timers);
    context_set_time(ctx,
                     clock_later(ctx->now_ns, clock_earlier(of_bullet.due_ns, of_effect.due_ns)));
    if (of_bullet.due_ns > of_effect.due_ns) {
        effect_arrive(ctx, pool_item(&ctx->store.effects, of_effect.slot));
        return;
    }
    ctx->flight_ns = of_bullet.due_ns;
    bullet *b = pool_item(&ctx->store.bullets, of_bullet.slot);
    if (bullet_extras_of(b)->is_ghost)
        ghost_arrive(ctx, b);
    else
        bullet_arrive(ctx, b);
    ctx->flight_ns = ctx->now_ns;
}
