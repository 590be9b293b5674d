/* What hits do to actors: damage, armour, healing and death. */
#pragma once
#include "service/sim/shots/bullet_record.h"

/* One hit, before the victim's side, protection and armour are taken into account. */
typedef struct damage_info {
    batch *from;
    int64_t bullet_id;
    actor *victim; /* NULL for a hit on an obstacle or a bullet. */
    msg_hit_kind kind;
    const char *label; /* The zone of a direct hit, or the name of an effect. */
    dvec3 position, direction;
    double distance;
    double base_damage, impulse;
    double falloff, zone, penetration;
    int64_t rewind_ns; /* How long ago the victim was where he was hit. */
    double hitbox;     /* For a direct hit on an actor. */
    int64_t stacks;    /* For an effect. */
} damage_info;

/* The product of the factors that come of the bullet and where it hit. */
static inline double damage_factor(const damage_info *hit)
{
    return hit->falloff * hit->zone * hit->penetration;
}

/* What a bullet does to its next hit. */
damage_info damage_direct(const sim_context *ctx, const bullet *b);

/* What its splash does at `point`, which is `distance` from the blast and within its radius. */
damage_info damage_splash_at(const bullet *b, dvec3 point, double distance);

/* What its splash at `center` does to one actor. False if that does not reach him. */
bool damage_splash_on(sim_context *ctx, const bullet *b, dvec3 center, actor *victim,
                      damage_info *hit);

/* Sets off the bullet's splash, and hands each hit to the hit sink. `spared` may be NULL. */
void damage_splash(sim_context *ctx, const bullet *b, dvec3 center, const actor *spared);

/* Before all that is the victim's own: protection, hitbox, resistance, effects, shield and armour.
 */
double damage_amount(const sim_context *ctx, const damage_info *hit);

/* What makes up that amount. */
msg_factors damage_factors(const sim_context *ctx, const damage_info *hit);

/* Gives the victim of a hit health, up to his `max_health`. */
void damage_heal(sim_context *ctx, const damage_info *hit, double amount);

/* The factors that depend on who is hit by whom, and so hold for an attack's effects too. */
double damage_side_scale(const sim_context *ctx, const shot_terms *terms, const actor *victim);

/* Applies a hit in full, with its events. This is the live hit sink's, and a preview's. */
void damage_deal(sim_context *ctx, const damage_info *hit);

/* Takes health with no bullet behind it, and kills if none is left. */
void damage_take_health(sim_context *ctx, actor *victim, double amount);

/* Kills one who has fallen out of the world. Whoever pushed him gets the credit. */
void damage_kill_by_fall(sim_context *ctx, actor *victim);

/* What is left of `health`. */
double damage_health_after(double health, double amount);
