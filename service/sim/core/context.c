#include "service/sim/core/context.h"

#include <string.h>

#include "service/sim/bullets/effect.h"

enum { EVENT_WORK = 16 };

void context_begin(sim_context *ctx, arena *memory, int64_t allowance)
{
    ctx->bullets.item_size = sizeof(bullet);
    ctx->batches.item_size = sizeof(child_batch);
    ctx->extras.item_size = sizeof(bullet_extras);
    ctx->terms.item_size = sizeof(shot_terms);
    ctx->shots.item_size = sizeof(shot);
    ctx->hit_entries.item_size = sizeof(hit_entry);
    ctx->crossings.item_size = sizeof(crossing);
    ctx->effects.item_size = sizeof(effect);
    ctx->memory = memory;
    ctx->events = (msg_event_list){0};
    ctx->event_capacity = 0;
    ctx->work_left = allowance;
    ctx->character_step_ns = TIMER_NEVER;
    ctx->is_out_of_memory = ctx->has_full_lists = ctx->is_overloaded = false;
}

static void each_pool(sim_context *ctx, void (*act)(pool *))
{
    pool *const all[] = {&ctx->bullets, &ctx->extras,      &ctx->batches,   &ctx->shots,
                         &ctx->terms,   &ctx->hit_entries, &ctx->crossings, &ctx->effects};
    for (size_t i = 0; i < sizeof all / sizeof all[0]; i++)
        act(all[i]);
}

static void each_heap(sim_context *ctx, void (*act)(timers *))
{
    act(&ctx->bullet_timers);
    act(&ctx->effect_timers);
    act(&ctx->weapon_timers);
}

void context_branch(sim_context *scratch, const sim_context *parent, int64_t now_ns)
{
    each_pool(scratch, pool_clear);
    each_heap(scratch, timers_clear);
    scratch->now_ns = now_ns;
    scratch->horizon_ns = TIMER_NEVER - 1;
    scratch->last_ids = parent->last_ids;
    scratch->vitals = parent->vitals;
    scratch->check = (friendly_fire_check){0};
}

void context_release(sim_context *ctx)
{
    for (uint32_t slot = 0; ctx->kind == CONTEXT_LIVE && slot < ctx->terms.span; slot++) {
        const shot_terms *terms = pool_item(&ctx->terms, slot);
        if (terms)
            arsenal_release(terms->arsenal);
    }
    each_pool(ctx, pool_release);
    each_heap(ctx, timers_release);
    cull_release(&ctx->cull);
}

void *context_take(sim_context *ctx, pool *from)
{
    if ((from == &ctx->hit_entries || from == &ctx->crossings) &&
        ctx->hit_entries.taken + ctx->crossings.taken >= ctx->scene->limits.max_hit_entries) {
        ctx->has_full_lists = true;
        ctx->work_left = -1;
        return NULL;
    }
    void *item = pool_take(from);
    ctx->is_out_of_memory |= !item;
    return item;
}

static bool make_room(sim_context *ctx)
{
    if (ctx->events.count < ctx->event_capacity)
        return true;
    const size_t capacity = ctx->events.count < 8 ? 16 : 2 * ctx->events.count;
    msg_event *items = arena_alloc(ctx->memory, capacity, sizeof *items);
    if (!items) {
        ctx->is_out_of_memory = true;
        return false;
    }
    if (ctx->events.count)
        memcpy(items, ctx->events.items, ctx->events.count * sizeof *items);
    ctx->events.items = items;
    ctx->event_capacity = capacity;
    return true;
}

msg_event *context_event(sim_context *ctx, msg_event_type type)
{
    context_spend(ctx, ctx->memory ? EVENT_WORK : 1);
    if (!ctx->memory || !make_room(ctx))
        return &ctx->discarded;
    msg_event *event = &ctx->events.items[ctx->events.count++];
    event->seq = ++ctx->last_ids.seq;
    event->time = clock_seconds(ctx->now_ns);
    event->type = type;
    ctx->stats.events++;
    return event;
}

void context_report_limit(sim_context *ctx, const char *limit, int64_t dropped, int64_t shot_id)
{
    if (ctx->kind == CONTEXT_CHECK) /* What it could not follow, it cannot vouch for. */
        ctx->work_left = -1;
    ctx->stats.overloads++;
    context_event(ctx, EVENT_TYPE_OVERLOAD)->overload =
        (msg_overload_event){limit, dropped, shot_id, .has.shot_id = shot_id != 0};
}
