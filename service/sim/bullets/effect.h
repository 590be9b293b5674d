/* Status effects: what lasts on an actor after a hit. */
#pragma once
#include "service/sim/bullets/damage.h"

typedef struct effect {
    pool_link link;
    struct effect *next; /* Of the same victim. */

    actor *victim; /* His effects end before he leaves. */
    batch *from;
    EFFECT_STATE;
} effect;

static inline const msg_effect *effect_def(const effect *e)
{
    return &e->from->def->bullet->attack.effects.items[e->index];
}

/* Whether an actor is the worse for it. */
static inline bool effect_is_harmful(const msg_effect *def)
{
    return def->damage > 0 || def->speed_scale < 1 || def->damage_taken > 1;
}

typedef struct {
    double speed, damage_taken;
} effect_scales;

/* The products over an actor's effects. `ctx` may be NULL for the live ones. */
effect_scales effects_scales(const sim_context *ctx, const actor *victim);

/* Starts or renews one of the effects of the attack behind `hit`, unless the victim has a stronger
 * one of that name. Renewing keeps the rhythm, so
 * that an effect applied faster than its period still ticks. */
void effect_apply(sim_context *ctx, const damage_info *hit, size_t index);

/* Does what the effect's timer was set for. */
void effect_arrive(sim_context *ctx, effect *e);

void effects_end(sim_context *ctx, actor *victim);
