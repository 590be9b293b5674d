#include "service/sim/bullets/damage.h"

#include <string.h>

#include "service/sim/bullets/effect.h"
#include "service/sim/bullets/vs_actors.h"
#include "service/sim/bullets/vs_map.h"
#include "service/sim/movement/character.h"
#include "service/sim/weapons/weapon.h"

#define LEAST_HEALTH 1e-9 /* Less is rounding: ten hits of a tenth must kill. */

static double health_after(double health, double amount)
{
    return amount > 0 && health - amount < LEAST_HEALTH ? 0 : health - amount;
}

void damage_take_health(sim_context *ctx, actor *victim, double amount, int64_t attacker)
{
    vitals *v = context_vitals(ctx, victim);
    v->health = health_after(v->health, amount);
    if (v->health > 0)
        return;
    v->is_alive = v->is_feigning = false;
    ctx->stats.deaths++;
    context_event(ctx, EVENT_TYPE_DEATH)->death =
        (msg_death_event){victim->side.id, attacker, .has.attacker = attacker != 0};
    effects_end(ctx, victim);
    weapon_drop(ctx, victim);
}

static msg_factors factors_of(const sim_context *ctx, const damage_info *hit, msg_relation relation)
{
    const shot_terms *terms = batch_shot(hit->from)->terms;
    const bool is_effect = hit->kind == HIT_KIND_EFFECT;
    return (msg_factors){
        .falloff = hit->falloff,
        .zone = hit->zone,
        .penetration = hit->penetration,
        .charge = is_effect ? 1 : terms->charge,
        .friendly = ctx->scene->rules.friendly_fire,
        .self = ctx->scene->rules.self_damage,
        .damage_scale = terms->damage_scale,
        .beam = terms->beam_share,
        .has = {.friendly = relation == RELATION_FRIEND,
                .self = relation == RELATION_SELF,
                .damage_scale = terms->damage_scale != 1,
                .beam = terms->beam_share != 1 && !is_effect,
                .is_protected = context_vitals(ctx, hit->victim)->is_protected},
    };
}

/* The factors that depend on who is hit by whom, and so hold for an attack's effects too. */
static double side_scale(const msg_factors *f)
{
    return (f->has.friendly ? f->friendly : 1) * (f->has.self ? f->self : 1) * f->damage_scale;
}

static bool has_harmful_effect(const msg_attack *attack)
{
    for (size_t i = 0; i < attack->effects.count; i++)
        if (attack->effects.items[i].damage > 0)
            return true;
    return false;
}

/* A check counts protection for nothing, since it may end before the bullet arrives. */
static void inquire(sim_context *ctx, const damage_info *hit, msg_relation relation,
                    bool is_harmful)
{
    friendly_fire_check *found = &ctx->check;
    if (!is_harmful || found->found_harm || relation == RELATION_ENEMY ||
        (relation == RELATION_SELF && found->allow_self_damage))
        return;
    found->found_harm = true;
    found->cause = relation == RELATION_SELF ? CAUSE_SELF : CAUSE_FRIEND;
    found->victim = hit->victim->side.id;
}

static void count(sim_context *ctx, const damage_info *hit, msg_relation relation, double damage)
{
    shot *of = batch_shot(hit->from);
    const hit_entry *harmed = of->friends_harmed;
    ctx->stats.hits++;
    if (relation != RELATION_FRIEND)
        return;
    ctx->stats.friendly_hits += hit->base_damage > 0;
    if (of->terms->was_cleared && damage > 0 && hit_list_until(&harmed, hit->victim) == INT64_MIN) {
        hit_list_set(ctx, &of->friends_harmed, hit->victim, TIMER_NEVER);
        ctx->stats.friendly_hits_after_clear++;
    }
}

static void heal(sim_context *ctx, const damage_info *hit, double amount)
{
    const shot *of = batch_shot(hit->from);
    vitals *v = context_vitals(ctx, hit->victim);
    if (ctx->scene->rules.track_health) {
        amount = clamped(hit->victim->max_health - v->health, 0, amount);
        v->health += amount;
    }
    context_event(ctx, EVENT_TYPE_HEAL)->heal =
        (msg_heal_event){hit->bullet_id,
                         of->id,
                         of->terms->owner.id,
                         hit->victim->side.id,
                         amount,
                         v->health,
                         .has.attacker = of->terms->owner.id != 0};
}

void damage_apply(sim_context *ctx, const damage_info *hit)
{
    const msg_rules *rules = &ctx->scene->rules;
    const shot *of = batch_shot(hit->from);
    const msg_attack *attack = &hit->from->def->bullet->attack;
    const msg_relation relation = scene_relation(ctx->scene, &of->terms->owner, hit->victim);
    const msg_factors factors = factors_of(ctx, hit, relation);
    const double unshielded = hit->base_damage * factors.falloff * factors.zone *
                              factors.penetration * factors.charge *
                              (factors.has.beam ? factors.beam : 1) * side_scale(&factors);
    if (ctx->kind == CONTEXT_CHECK) {
        inquire(ctx, hit, relation,
                unshielded > 0 || (side_scale(&factors) > 0 && has_harmful_effect(attack)));
        return;
    }

    vitals *v = context_vitals(ctx, hit->victim);
    const double damage = v->is_protected ? 0 : unshielded;
    const double absorbed = min_of(v->armor, damage * rules->armor_absorb);
    const double taken = rules->track_health ? damage - absorbed : 0;
    const int64_t attacker = of->terms->owner.id;
    v->armor -= absorbed;
    count(ctx, hit, relation, damage);
    context_event(ctx, EVENT_TYPE_HIT)->hit =
        (msg_hit_event){.bullet_id = hit->bullet_id,
                        .bullet = hit->from->def->name,
                        .shot_id = of->id,
                        .attacker = attacker,
                        .victim = hit->victim->side.id,
                        .kind = hit->kind,
                        .zone = hit->label,
                        .effect = hit->label,
                        .position = hit->position,
                        .direction = hit->direction,
                        .distance = hit->distance,
                        .damage = damage,
                        .damage_type = attack->type,
                        .absorbed = absorbed,
                        .health = health_after(v->health, taken),
                        .friendly = relation == RELATION_FRIEND,
                        .impulse = vec_scale(hit->direction, hit->impulse),
                        .base_damage = hit->base_damage,
                        .factors = factors,
                        .has = {.attacker = attacker != 0,
                                .zone = hit->kind == HIT_KIND_DIRECT,
                                .effect = hit->kind == HIT_KIND_EFFECT,
                                .damage_type = attack->type != NULL}};
    if (ctx->kind == CONTEXT_LIVE && actor_is_driven(hit->victim))
        character_push(ctx, hit->victim, vec_scale(hit->direction, hit->impulse));
    damage_take_health(ctx, hit->victim, taken, attacker);
    if (!v->is_alive || hit->kind == HIT_KIND_EFFECT)
        return;
    if (attack->heal > 0)
        heal(ctx, hit, attack->heal * of->terms->beam_share);
    for (size_t i = 0; i < attack->effects.count; i++)
        effect_apply(ctx, hit, i);
}

/* 0 up to `start`, rising evenly to 1 at `end`. */
static double ramp(double distance, double start, double end)
{
    return distance <= start ? 0 : distance >= end ? 1 : (distance - start) / (end - start);
}

static double zone_scale(const msg_real_map *zones, const char *zone)
{
    for (size_t i = 0; i < zones->count; i++)
        if (strcmp(zones->items[i].key, zone) == 0)
            return zones->items[i].value;
    return 1;
}

void damage_direct(sim_context *ctx, const bullet *b)
{
    const msg_attack *attack = &bullet_def(b)->attack;
    const msg_falloff *falloff = &attack->falloff;
    const next_hit *met = &b->extras->next;
    const double distance = b->trajectory.travelled + met->touch.distance;
    const double faded = attack->has.falloff ? ramp(distance, falloff->start, falloff->end) : 0;
    damage_apply(ctx, &(damage_info){b->batch, b->id, met->actor, HIT_KIND_DIRECT, met->label,
                                     met->touch.point,
                                     trajectory_heading(&b->trajectory, ctx->now_ns), distance,
                                     attack->damage, attack->impulse * bullet_terms(b)->beam_share,
                                     .falloff = 1 + (falloff->min_scale - 1) * faded,
                                     .zone = zone_scale(&attack->zones, met->label),
                                     .penetration = b->extras->actor_scale * vs_map_share_left(b)});
}

static void splash_one(sim_context *ctx, const bullet *b, dvec3 center, actor *victim)
{
    const frame *f = ctx->scene->frame;
    const msg_bullet *def = bullet_def(b);
    const msg_splash *splash = &def->attack.splash;
    const allegiance *owner = &bullet_terms(b)->owner;
    const bool is_owner = victim->side.id == owner->id;
    posed_body form;
    if (!vs_actors_rewound_body(ctx, victim, ctx->now_ns, is_owner ? 0 : bullet_rewind(b), &form))
        return;
    const hull *body = &form.hull;
    const dvec3 feet = is_owner ? vec_add(form.position, ctx->check.owner_shift) : form.position;
    const dvec3 nearest = hull_nearest_on_axis(body, f, feet, center);
    const double distance = max_of(vec_distance(nearest, center) - body->radius, 0);
    if (distance > splash->radius || !context_is_alive(ctx, victim) ||
        scene_rides_with(owner, victim) ||
        !(def->affects >> scene_relation(ctx->scene, owner, victim) & 1) ||
        id_listed(&ctx->check.ignore, victim->side.id) ||
        !vs_actors_sees(ctx, bullet_terms(b)->arsenal, center, feet, body))
        return;
    const double faded = ramp(distance, splash->inner_radius, splash->radius);
    const double base = max_of(splash->damage, splash->min_damage);
    const double here = splash->damage + (splash->min_damage - splash->damage) * faded;
    const double falloff = base > 0 ? here / base : 1 - faded;
    const dvec3 outward = vec_unit_or(vec_sub(nearest, center), f->axes.up);
    damage_apply(ctx, &(damage_info){b->batch, b->id, victim, HIT_KIND_SPLASH, NULL,
                                     vec_along(center, outward, distance), outward, distance, base,
                                     def->attack.impulse * falloff, falloff, .zone = 1,
                                     .penetration = 1});
}

void damage_splash(sim_context *ctx, const bullet *b, dvec3 center, const actor *spared)
{
    const double radius = bullet_def(b)->attack.splash.radius;
    const dvec3 shift = ctx->check.owner_shift;
    context_event(ctx, EVENT_TYPE_EXPLOSION)->explosion =
        (msg_explosion_event){b->id, b->batch->def->name, center, radius, .has = {0}};
    const actor_set near = bullet_rewind(b) > 0
                               ? scene_everyone(ctx->scene)
                               : scene_near(ctx->scene, center, center, radius + vec_length(shift),
                                            ctx->now_ns, ctx->now_ns);
    context_spend(ctx, 1 + (int64_t)near.count / 8);
    for (size_t i = 0; i < near.count; i++) {
        actor *victim = ctx->scene->actors.items[near.indices[i]];
        if (victim != spared)
            splash_one(ctx, b, center, victim);
    }
}
