#include "service/sim/bullets/effect.h"

#include <string.h>

static const msg_effect *def_of(const effect *e)
{
    return &e->from->def->bullet->attack.effects.items[e->index];
}

static void set_timer(sim_context *ctx, const effect *e)
{
    timers_set(&ctx->effect_timers, e->link.slot, clock_earlier(e->ticks_ns, e->ends_ns), e->id);
}

static effect *create(sim_context *ctx, const damage_info *hit, int64_t others)
{
    if (others >= ctx->scene->limits.max_effects) {
        context_report_limit(ctx, "max_effects", 1, batch_shot(hit->from)->id);
        return NULL;
    }
    if (!timers_reserve(&ctx->effect_timers, (size_t)ctx->effects.span + 1)) {
        ctx->is_out_of_memory = true;
        return NULL;
    }
    effect *e = context_take(ctx, &ctx->effects);
    if (e) {
        e->id = ++ctx->last_ids.effect;
        e->victim = hit->victim;
        e->ticks_ns = TIMER_NEVER;
    }
    return e;
}

void effect_apply(sim_context *ctx, const damage_info *hit, size_t index)
{
    const msg_effect *def = &hit->from->def->bullet->attack.effects.items[index];
    const shot *of = batch_shot(hit->from);
    effect **at = &context_vitals(ctx, hit->victim)->effects;
    int64_t others = 0;
    for (; *at && strcmp(def_of(*at)->name, def->name) != 0; at = &(*at)->next)
        others++;
    const bool is_renewed = *at != NULL;
    if (!is_renewed && !(*at = create(ctx, hit, others)))
        return;

    effect *e = *at;
    hit->from->references++;
    if (is_renewed)
        batch_release(ctx, e->from);
    e->from = hit->from;
    e->bullet_id = hit->bullet_id;
    e->index = index;
    e->ticks_ns = clock_earlier(e->ticks_ns, ctx->now_ns + clock_ns(def->period));
    e->ends_ns = ctx->now_ns + clock_ns(def->duration);
    set_timer(ctx, e);
    context_event(ctx, EVENT_TYPE_EFFECT)->effect =
        (msg_effect_event){hit->bullet_id,      of->id,
                           of->terms->owner.id, hit->victim->side.id,
                           def->name,           def->duration,
                           is_renewed,          .has.attacker = of->terms->owner.id != 0};
}

static void finish(sim_context *ctx, effect *e)
{
    effect **at = &context_vitals(ctx, e->victim)->effects;
    while (*at != e)
        at = &(*at)->next;
    *at = e->next;
    timers_set(&ctx->effect_timers, e->link.slot, TIMER_NEVER, 0);
    batch_release(ctx, e->from);
    pool_give(&ctx->effects, e);
}

void effect_arrive(sim_context *ctx, effect *e)
{
    if (e->ticks_ns > ctx->now_ns) {
        finish(ctx, e);
        return;
    }
    const msg_effect *def = def_of(e);
    const frame *f = ctx->scene->frame;
    batch *from = e->from;
    e->ticks_ns += clock_ns(def->period);
    set_timer(ctx, e);
    from->references++; /* The tick may kill, which ends the effect. */
    damage_apply(ctx, &(damage_info){from, e->bullet_id, e->victim, HIT_KIND_EFFECT, def->name,
                                     actor_center(e->victim, f, ctx->now_ns), f->axes.up,
                                     .base_damage = def->damage, .falloff = 1, .zone = 1,
                                     .penetration = 1});
    batch_release(ctx, from);
}

void effects_end(sim_context *ctx, actor *victim)
{
    const vitals *v = context_vitals(ctx, victim);
    while (v->effects)
        finish(ctx, v->effects);
}
