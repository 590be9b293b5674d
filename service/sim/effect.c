#include "service/sim/effect.h"

#include <string.h>

static const msg_effect *def_of(const effect *e)
{
    return &e->from->def->bullet->attack.effects.items[e->index];
}

static void set_timer(run *r, const effect *e)
{
    timers_set(&r->effect_timers, e->link.slot, clock_earlier(e->ticks_ns, e->ends_ns), e->id);
}

static effect *create(run *r, const blow *hit, int64_t others)
{
    if (others >= r->scene->limits.max_effects) {
        run_report_limit(r, "max_effects", 1, batch_shot(hit->from)->id);
        return NULL;
    }
    if (!timers_reserve(&r->effect_timers, (size_t)r->effects.span + 1)) {
        r->is_out_of_memory = true;
        return NULL;
    }
    effect *e = run_take(r, &r->effects);
    if (e) {
        e->id = ++r->serials.effect;
        e->victim = hit->victim;
        e->ticks_ns = TIMER_NEVER;
    }
    return e;
}

void effect_apply(run *r, const blow *hit, size_t index)
{
    const msg_effect *def = &hit->from->def->bullet->attack.effects.items[index];
    const shot *of = batch_shot(hit->from);
    effect **at = &run_vitals(r, hit->victim)->effects;
    int64_t others = 0;
    for (; *at && strcmp(def_of(*at)->name, def->name) != 0; at = &(*at)->next)
        others++;
    const bool is_renewed = *at != NULL;
    if (!is_renewed && !(*at = create(r, hit, others)))
        return;

    effect *e = *at;
    hit->from->references++;
    if (is_renewed)
        batch_release(r, e->from);
    e->from = hit->from;
    e->bullet_id = hit->bullet_id;
    e->index = index;
    e->ticks_ns = clock_earlier(e->ticks_ns, r->now_ns + clock_ns(def->period));
    e->ends_ns = r->now_ns + clock_ns(def->duration);
    set_timer(r, e);
    run_event(r, EVENT_TYPE_EFFECT)->effect =
        (msg_effect_event){hit->bullet_id,      of->id,
                           of->terms->owner.id, hit->victim->side.id,
                           def->name,           def->duration,
                           is_renewed,          .has.attacker = of->terms->owner.id != 0};
}

static void finish(run *r, effect *e)
{
    effect **at = &run_vitals(r, e->victim)->effects;
    while (*at != e)
        at = &(*at)->next;
    *at = e->next;
    timers_set(&r->effect_timers, e->link.slot, TIMER_NEVER, 0);
    batch_release(r, e->from);
    pool_give(&r->effects, e);
}

void effect_arrive(run *r, effect *e)
{
    if (e->ticks_ns > r->now_ns) {
        finish(r, e);
        return;
    }
    const msg_effect *def = def_of(e);
    const frame *f = r->scene->frame;
    batch *from = e->from;
    e->ticks_ns += clock_ns(def->period);
    set_timer(r, e);
    from->references++; /* The tick may kill, which ends the effect. */
    harm_strike(r, &(blow){from, e->bullet_id, e->victim, HIT_KIND_EFFECT, def->name,
                           actor_center(e->victim, f, r->now_ns), f->axes.up,
                           .base_damage = def->damage, .falloff = 1, .zone = 1, .penetration = 1});
    batch_release(r, from);
}

void effects_end(run *r, actor *victim)
{
    const vitals *v = run_vitals(r, victim);
    while (v->effects)
        finish(r, v->effects);
}
