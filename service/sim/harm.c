#include "service/sim/harm.h"

#include <string.h>

#include "service/sim/contact.h"
#include "service/sim/drive.h"
#include "service/sim/effect.h"
#include "service/sim/passage.h"
#include "service/sim/weapon.h"

#define LEAST_HEALTH 1e-9 /* Less is rounding: ten hits of a tenth must kill. */

static double health_after(double health, double amount)
{
    return amount > 0 && health - amount < LEAST_HEALTH ? 0 : health - amount;
}

void harm_wound(run *r, actor *victim, double amount, int64_t attacker)
{
    vitals *v = run_vitals(r, victim);
    v->health = health_after(v->health, amount);
    if (v->health > 0)
        return;
    v->is_alive = v->is_feigning = false;
    r->stats.deaths++;
    run_event(r, EVENT_TYPE_DEATH)->death =
        (msg_death_event){victim->side.id, attacker, .has.attacker = attacker != 0};
    effects_end(r, victim);
    weapon_drop(r, victim);
}

static msg_factors factors_of(const run *r, const blow *hit, msg_relation relation)
{
    const shot_terms *terms = batch_shot(hit->from)->terms;
    const bool is_effect = hit->kind == HIT_KIND_EFFECT;
    return (msg_factors){
        .falloff = hit->falloff,
        .zone = hit->zone,
        .penetration = hit->penetration,
        .charge = is_effect ? 1 : terms->charge,
        .friendly = r->scene->rules.friendly_fire,
        .self = r->scene->rules.self_damage,
        .damage_scale = terms->damage_scale,
        .beam = terms->beam_share,
        .has = {.friendly = relation == RELATION_FRIEND,
                .self = relation == RELATION_SELF,
                .damage_scale = terms->damage_scale != 1,
                .beam = terms->beam_share != 1 && !is_effect,
                .is_protected = run_vitals(r, hit->victim)->is_protected},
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
static void inquire(run *r, const blow *hit, msg_relation relation, bool is_harmful)
{
    inquiry *found = &r->inquiry;
    if (!is_harmful || found->found_harm || relation == RELATION_ENEMY ||
        (relation == RELATION_SELF && found->allow_self_damage))
        return;
    found->found_harm = true;
    found->cause = relation == RELATION_SELF ? CAUSE_SELF : CAUSE_FRIEND;
    found->victim = hit->victim->side.id;
}

static void count(run *r, const blow *hit, msg_relation relation, double damage)
{
    shot *of = batch_shot(hit->from);
    const mark *harmed = of->friends_harmed;
    r->stats.hits++;
    if (relation != RELATION_FRIEND)
        return;
    r->stats.friendly_hits += hit->base_damage > 0;
    if (of->terms->was_cleared && damage > 0 && marks_until(&harmed, hit->victim) == INT64_MIN) {
        marks_set(r, &of->friends_harmed, hit->victim, TIMER_NEVER);
        r->stats.friendly_hits_after_clear++;
    }
}

static void heal(run *r, const blow *hit, double amount)
{
    const shot *of = batch_shot(hit->from);
    vitals *v = run_vitals(r, hit->victim);
    if (r->scene->rules.track_health) {
        amount = clamped(hit->victim->max_health - v->health, 0, amount);
        v->health += amount;
    }
    run_event(r, EVENT_TYPE_HEAL)->heal =
        (msg_heal_event){hit->bullet_id,
                         of->id,
                         of->terms->owner.id,
                         hit->victim->side.id,
                         amount,
                         v->health,
                         .has.attacker = of->terms->owner.id != 0};
}

void harm_strike(run *r, const blow *hit)
{
    const msg_rules *rules = &r->scene->rules;
    const shot *of = batch_shot(hit->from);
    const msg_attack *attack = &hit->from->def->bullet->attack;
    const msg_relation relation = scene_relation(r->scene, &of->terms->owner, hit->victim);
    const msg_factors factors = factors_of(r, hit, relation);
    const double unshielded = hit->base_damage * factors.falloff * factors.zone *
                              factors.penetration * factors.charge *
                              (factors.has.beam ? factors.beam : 1) * side_scale(&factors);
    if (r->kind == RUN_CHECK) {
        inquire(r, hit, relation,
                unshielded > 0 || (side_scale(&factors) > 0 && has_harmful_effect(attack)));
        return;
    }

    vitals *v = run_vitals(r, hit->victim);
    const double damage = v->is_protected ? 0 : unshielded;
    const double absorbed = lesser(v->armor, damage * rules->armor_absorb);
    const double taken = rules->track_health ? damage - absorbed : 0;
    const int64_t attacker = of->terms->owner.id;
    v->armor -= absorbed;
    count(r, hit, relation, damage);
    run_event(r, EVENT_TYPE_HIT)->hit =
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
    if (r->kind == RUN_LIVE && drive_is_on(hit->victim))
        drive_push(r, hit->victim, vec_scale(hit->direction, hit->impulse));
    harm_wound(r, hit->victim, taken, attacker);
    if (!v->is_alive || hit->kind == HIT_KIND_EFFECT)
        return;
    if (attack->heal > 0)
        heal(r, hit, attack->heal * of->terms->beam_share);
    for (size_t i = 0; i < attack->effects.count; i++)
        effect_apply(r, hit, i);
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

void harm_direct(run *r, const bullet *b)
{
    const msg_attack *attack = &bullet_def(b)->attack;
    const msg_falloff *falloff = &attack->falloff;
    const meeting *met = &b->extras->next;
    const double distance = b->flight.travelled + met->touch.distance;
    const double faded = attack->has.falloff ? ramp(distance, falloff->start, falloff->end) : 0;
    harm_strike(r, &(blow){b->batch, b->id, met->actor, HIT_KIND_DIRECT, met->label,
                           met->touch.point, flight_heading(&b->flight, r->now_ns), distance,
                           attack->damage, attack->impulse * bullet_terms(b)->beam_share,
                           .falloff = 1 + (falloff->min_scale - 1) * faded,
                           .zone = zone_scale(&attack->zones, met->label),
                           .penetration = b->extras->actor_scale * passage_share_left(b)});
}

static void splash_one(run *r, const bullet *b, dvec3 center, actor *victim)
{
    const frame *f = r->scene->frame;
    const msg_bullet *def = bullet_def(b);
    const msg_splash *splash = &def->attack.splash;
    const allegiance *owner = &bullet_terms(b)->owner;
    const bool is_owner = victim->side.id == owner->id;
    figure form;
    if (!contact_figure(r, victim, r->now_ns, is_owner ? 0 : bullet_rewind(b), &form))
        return;
    const hull *body = &form.hull;
    const dvec3 feet = is_owner ? vec_add(form.position, r->inquiry.owner_shift) : form.position;
    const dvec3 nearest = hull_nearest_on_axis(body, f, feet, center);
    const double distance = greater(vec_distance(nearest, center) - body->radius, 0);
    if (distance > splash->radius || !run_is_alive(r, victim) || scene_rides_with(owner, victim) ||
        !(def->affects >> scene_relation(r->scene, owner, victim) & 1) ||
        id_listed(&r->inquiry.ignore, victim->side.id) ||
        !contact_sees(r, bullet_terms(b)->arsenal, center, feet, body))
        return;
    const double faded = ramp(distance, splash->inner_radius, splash->radius);
    const double base = greater(splash->damage, splash->min_damage);
    const double here = splash->damage + (splash->min_damage - splash->damage) * faded;
    const double falloff = base > 0 ? here / base : 1 - faded;
    const dvec3 outward = vec_unit_or(vec_sub(nearest, center), f->axes.up);
    harm_strike(r, &(blow){b->batch, b->id, victim, HIT_KIND_SPLASH, NULL,
                           vec_along(center, outward, distance), outward, distance, base,
                           def->attack.impulse * falloff, falloff, .zone = 1, .penetration = 1});
}

void harm_splash(run *r, const bullet *b, dvec3 center, const actor *spared)
{
    const double radius = bullet_def(b)->attack.splash.radius;
    const dvec3 shift = r->inquiry.owner_shift;
    run_event(r, EVENT_TYPE_EXPLOSION)->explosion =
        (msg_explosion_event){b->id, b->batch->def->name, center, radius, .has = {0}};
    const actor_set near = bullet_rewind(b) > 0
                               ? scene_everyone(r->scene)
                               : scene_near(r->scene, center, center, radius + vec_length(shift),
                                            r->now_ns, r->now_ns);
    run_spend(r, 1 + (int64_t)near.count / 8);
    for (size_t i = 0; i < near.count; i++) {
        actor *victim = r->scene->actors.items[near.indices[i]];
        if (victim != spared)
            splash_one(r, b, center, victim);
    }
}
