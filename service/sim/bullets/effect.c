#include "service/sim/bullets/effect.h"

#include <string.h>

#define MOST_DAMAGE_TAKEN 1e6
#define MOST_SPEED 10

static const effect *find(const effect *list, const char *name)
{
    while (list && strcmp(effect_def(list)->name, name) != 0)
        list = list->next;
    return list;
}

static void scale_by(effect_scales *scales, const effect *e)
{
    for (int64_t i = 0; i < e->stacks; i++) {
        scales->speed = min_of(scales->speed * effect_def(e)->speed_scale, MOST_SPEED);
        scales->damage_taken =
            min_of(scales->damage_taken * effect_def(e)->damage_taken, MOST_DAMAGE_TAKEN);
    }
}

effect_scales effects_scales(const sim_context *ctx, const actor *victim)
{
    effect_scales scales = {1, 1};
    const vitals *v = ctx ? context_vitals(ctx, victim) : &victim->vitals;
    /* A dry run does not run the live effects, but they count until they would end. */
    const effect *own = v == &victim->vitals ? NULL : v->effects;
    for (const effect *e = victim->vitals.effects; e; e = e->next)
        if (!ctx || (e->ends_ns >= ctx->now_ns && !find(own, effect_def(e)->name)))
            scale_by(&scales, e);
    for (; own; own = own->next)
        scale_by(&scales, own);
    return scales;
}

static void set_timer(sim_context *ctx, const effect *e)
{
    timers_set(&ctx->store.effect_timers, e->link.slot, clock_earlier(e->ticks_ns, e->ends_ns),
               e->id);
}

static effect *create(sim_context *ctx, const damage_info *hit, int64_t others)
{
    if (others >= ctx->scene->limits.max_effects) {
        ctx->hits->on_drop(ctx, "max_effects", 1, batch_shot(hit->from)->id);
        return NULL;
    }
    if (!budget_note_memory(&ctx->budget, timers_reserve(&ctx->store.effect_timers,
                                                         (size_t)ctx->store.effects.span + 1)))
        return NULL;
    effect *e = context_take(ctx, &ctx->store.effects);
    if (e) {
        e->id = ++ctx->last_ids.effect;
        e->victim = hit->victim;
        e->ticks_ns = TIMER_NEVER;
        e->ends_ns = ctx->now_ns;
    }
    return e;
}

/* The damage that it does each second. */
static double strength_of(const sim_context *ctx, const msg_effect *def, const batch *from,
                          const actor *victim)
{
    return def->damage / def->period * damage_side_scale(ctx, batch_shot(from)->terms, victim);
}

void effect_apply(sim_context *ctx, const damage_info *hit, size_t index)
{
    const msg_effect *def = &hit->from->def->bullet->attack.effects.items[index];
    const shot *of = batch_shot(hit->from);
    effect **at = &context_own_vitals(ctx, hit->victim)->effects;
    int64_t others = 0;
    for (; *at && strcmp(effect_def(*at)->name, def->name) != 0; at = &(*at)->next)
        others++;
    const bool is_renewed = *at != NULL;
    const double strength = strength_of(ctx, def, hit->from, hit->victim);
    const double rival =
        is_renewed ? strength_of(ctx, effect_def(*at), (*at)->from, hit->victim) : 0;
    if (strength < rival * (1 - 1e-9) || (!is_renewed && !(*at = create(ctx, hit, others))))
        return;

    effect *e = *at;
    hit->from->references++;
    if (is_renewed)
        batch_release(ctx, e->from);
    e->from = hit->from;
    e->bullet_id = hit->bullet_id;
    e->index = index;
    e->stacks = e->stacks < def->max_stacks ? e->stacks + 1 : def->max_stacks;
    e->ticks_ns = clock_earlier(e->ticks_ns, ctx->now_ns + clock_ns(def->period));
    /* One that is no stronger does not cut the other short. */
    e->ends_ns = clock_later(strength > rival * (1 + 1e-9) ? ctx->now_ns : e->ends_ns,
                             ctx->now_ns + clock_ns(def->duration));
    set_timer(ctx, e);
    context_event(ctx, EVENT_TYPE_EFFECT)->effect =
        (msg_effect_event){hit->bullet_id,      of->id,
                           of->terms->owner.id, hit->victim->side.id,
                           def->name,           clock_seconds(e->ends_ns - ctx->now_ns),
                           is_renewed,          .has.attacker = of->terms->owner.id != 0};
}

static void finish(sim_context *ctx, effect *e)
{
    effect **at = &context_own_vitals(ctx, e->victim)->effects;
    while (*at != e)
        at = &(*at)->next;
    *at = e->next;
    context_event(ctx, EVENT_TYPE_EFFECT_END)->effect_end =
        (msg_effect_end_event){e->victim->side.id, effect_def(e)->name, .has = {0}};
    timers_set(&ctx->store.effect_timers, e->link.slot, TIMER_NEVER, 0);
    batch_release(ctx, e->from);
    pool_give(&ctx->store.effects, e);
}

void effect_arrive(sim_context *ctx, effect *e)
{
    if (e->ticks_ns > ctx->now_ns) {
        finish(ctx, e);
        return;
    }
    const msg_effect *def = effect_def(e);
    const frame *f = ctx->scene->frame;
    batch *from = e->from;
    e->ticks_ns += clock_ns(def->period);
    set_timer(ctx, e);
    from->references++; /* The tick may kill, which ends the effect. */
    const damage_info hit = {from,
                             e->bullet_id,
                             e->victim,
                             HIT_KIND_EFFECT,
                             def->name,
                             actor_center(e->victim, f, ctx->now_ns),
                             f->axes.up,
                             .base_damage = def->damage,
                             .falloff = 1,
                             .zone = 1,
                             .penetration = 1,
                             .stacks = e->stacks};
    if (def->damage > 0)
        ctx->hits->on_damage(ctx, &hit);
    if (def->heal > 0 && context_is_alive(ctx, hit.victim))
        damage_heal(ctx, &hit, def->heal * (double)hit.stacks);
    batch_release(ctx, from);
}

void effects_end(sim_context *ctx, actor *victim)
{
    /* A dry run that has never touched him has no effects of its own on him. */
    const vitals *v = context_vitals(ctx, victim);
    if (ctx->overlay && v == &victim->vitals)
        return;
    while (v->effects)
        finish(ctx, v->effects);
}
