#include "service/sim/bullets/effect.h"
#include "service/sim/save/save.h"

bool save_effects(const actor *victim, arena *memory, msg_saved_effect_list *saved)
{
    size_t count = 0;
    for (const effect *e = victim->vitals.effects; e; e = e->next)
        count++;
    if (!SAVE_LIST(memory, saved, count))
        return false;
    msg_saved_effect *next = saved->items;
    for (const effect *live = victim->vitals.effects; live; live = live->next, next++) {
        EFFECT_SAVE(live, next);
        next->batch = live->from->id;
    }
    return true;
}

bool restore_effects(const restorer *from, const msg_saved_effect_list *saved, actor *victim)
{
    bullet_store *store = &from->ctx->store;
    effect **tail = &victim->vitals.effects;
    if (!timers_reserve(&store->effect_timers, store->effects.span + saved->count))
        return problem_no_memory(from->err);
    for (size_t i = 0; i < saved->count; i++) {
        batch *of = restore_find_batch(from, saved->items[i].batch);
        effect *live = *tail = of ? restore_take(from, &store->effects) : NULL;
        if (!live)
            return false;
        EFFECT_LOAD(live, &saved->items[i], from);
        live->victim = victim;
        live->from = of;
        of->references++;
        timers_set(&store->effect_timers, live->link.slot,
                   clock_earlier(live->ticks_ns, live->ends_ns), live->id);
        tail = &live->next;
    }
    return true;
}

const char *effects_flaw(const sim_context *ctx, const actor *victim)
{
    for (const effect *e = victim->vitals.effects; e; e = e->next)
        if (!victim->vitals.is_alive || e->victim != victim ||
            clock_earlier(e->ticks_ns, e->ends_ns) < ctx->now_ns ||
            e->index >= e->from->def->bullet->attack.effects.count)
            return "an effect";
    return NULL;
}
