/* What hits do to actors: damage, armour, healing and death. */
#pragma once
#include "service/sim/bullets/bullet.h"

/* One hit, before the victim's side, protection and armour have had their say. */
typedef struct {
    batch *from;
    int64_t bullet_id;
    actor *victim;
    msg_hit_kind kind;
    const char *label; /* The zone of a direct hit, or the name of an effect. */
    dvec3 position, direction;
    double distance;
    double base_damage, impulse;
    double falloff, zone, penetration;
} damage_info;

void damage_apply(sim_context *ctx, const damage_info *hit);

/* Hits the actor who is `b->next`. */
void damage_direct(sim_context *ctx, const bullet *b);

/* Sets off the bullet's splash. `spared` may be NULL. */
void damage_splash(sim_context *ctx, const bullet *b, dvec3 center, const actor *spared);

/* Takes health, unmodified, and kills if none is left. `attacker` may be 0. */
void damage_take_health(sim_context *ctx, actor *victim, double amount, int64_t attacker);
