/* Harm over time. */
#pragma once
#include "service/sim/bullets/damage.h"

typedef struct effect {
    pool_link link;
    struct effect *next; /* Of the same victim. */

    actor *victim; /* His effects end before he leaves. */
    batch *from;
    EFFECT_STATE;
} effect;

/* Starts or renews one of the effects of the attack behind `hit`, unless the victim has a stronger
 * one of that name. Renewing keeps the rhythm, so
 * that an effect applied faster than its period still ticks. */
void effect_apply(sim_context *ctx, const damage_info *hit, size_t index);

/* Does what the effect's timer was set for. */
void effect_arrive(sim_context *ctx, effect *e);

void effects_end(sim_context *ctx, actor *victim);
