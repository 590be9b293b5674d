#include "service/sim/bullets/damage.h"

#include "service/sim/bullets/effect.h"
#include "service/sim/bullets/penetration.h"
#include "service/sim/core/foresight.h"
#include "service/sim/scene/sight.h"

#define LEAST_HEALTH 1e-9 /* Less is rounding: ten hits of a tenth must kill. */
#define FALLING_METRES 1  /* A second. */

double damage_health_after(double health, double amount)
{
    return amount > 0 && health - amount < LEAST_HEALTH ? 0 : max_of(health - amount, 0);
}

static void die(sim_context *ctx, actor *victim, int64_t attacker, bool is_shot)
{
    vitals *v = context_own_vitals(ctx, victim);
    v->health = 0;
    v->is_alive = v->is_feigning = false;
    v->is_dying = is_shot;
    v->pushed_by = 0;
    ctx->stats.deaths++;
    context_event(ctx, EVENT_TYPE_DEATH)->death =
        (msg_death_event){victim->side.id, attacker, .has.attacker = attacker != 0};
    effects_end(ctx, victim);
    ctx->hits->on_death(ctx, victim);
}

void damage_kill_by_fall(sim_context *ctx, actor *victim)
{
    die(ctx, victim, context_vitals(ctx, victim)->pushed_by, false);
}

void damage_take_health(sim_context *ctx, actor *victim, double amount)
{
    const frame *f = ctx->scene->frame;
    vitals *v = context_own_vitals(ctx, victim);
    v->health = damage_health_after(v->health, amount);
    /* A game that moves its own actors kills one who has been knocked off its map as he falls. */
    const bool is_falling =
        min_of(vec_dot(victim->velocity, f->axes.up), vec_dot(victim->last_move, f->axes.up)) <
        -FALLING_METRES * f->per_metre;
    if (v->health <= 0)
        die(ctx, victim, is_falling ? v->pushed_by : 0, false);
}

double damage_side_scale(const sim_context *ctx, const shot_terms *terms, const actor *victim)
{
    const msg_rules *rules = &ctx->scene->rules;
    const msg_relation relation = scene_relation(ctx->scene, &terms->owner, victim);
    return (relation == RELATION_FRIEND ? rules->friendly_fire
            : relation == RELATION_SELF ? rules->self_damage
                                        : 1) *
           terms->damage_scale;
}

double damage_amount(const sim_context *ctx, const damage_info *hit)
{
    const shot_terms *terms = batch_shot(hit->from)->terms;
    const bool is_effect = hit->kind == HIT_KIND_EFFECT;
    return hit->base_damage * damage_factor(hit) * (is_effect ? 1 : terms->charge) *
           (is_effect ? 1 : terms->beam_share) * damage_side_scale(ctx, terms, hit->victim);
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
    vitals *v = context_own_vitals(ctx, hit->victim);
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

/* Its `damage`, `absorbed`, `health` and `impulse` are left to the caller. */
static msg_hit_event *report(sim_context *ctx, const damage_info *hit, msg_relation relation)
{
    const shot *of = batch_shot(hit->from);
    const char *type = hit->from->def->bullet->attack.type;
    msg_hit_event *event = &context_event(ctx, EVENT_TYPE_HIT)->hit;
    *event = (msg_hit_event){.bullet_id = hit->bullet_id,
                             .bullet = hit->from->def->name,
                             .shot_id = of->id,
                             .attacker = of->terms->owner.id,
                             .victim = hit->victim->side.id,
                             .kind = hit->kind,
                             .zone = hit->label,
                             .effect = hit->label,
                             .position = hit->position,
                             .direction = hit->direction,
                             .distance = hit->distance,
                             .damage_type = type,
                             .friendly = relation == RELATION_FRIEND,
                             .base_damage = hit->base_damage,
                             .factors = factors_of(ctx, hit, relation),
                             .rewind = clock_seconds(hit->rewind_ns),
                             .has = {.attacker = of->terms->owner.id != 0,
                                     .zone = hit->kind == HIT_KIND_DIRECT,
                                     .effect = hit->kind == HIT_KIND_EFFECT,
                                     .damage_type = type != NULL,
                                     .rewind = hit->rewind_ns > 0}};
    return event;
}

void damage_deal(sim_context *ctx, const damage_info *hit)
{
    const msg_rules *rules = &ctx->scene->rules;
    const shot_terms *terms = batch_shot(hit->from)->terms;
    const msg_attack *attack = &hit->from->def->bullet->attack;
    const msg_relation relation = scene_relation(ctx->scene, &terms->owner, hit->victim);
    vitals *v = context_own_vitals(ctx, hit->victim);
    const double damage = v->is_protected ? 0 : damage_amount(ctx, hit);
    const double absorbed = min_of(v->armor, damage * rules->armor_absorb);
    const dvec3 impulse = vec_scale(hit->direction, v->is_protected ? 0 : hit->impulse);
    v->armor -= absorbed;
    v->health = damage_health_after(v->health, rules->track_health ? damage - absorbed : 0);
    count(ctx, hit, relation, damage);
    msg_hit_event *event = report(ctx, hit, relation);
    event->damage = damage;
    event->absorbed = absorbed;
    event->health = v->health;
    event->impulse = impulse;

    if (!vec_is_zero(impulse)) {
        v->pushed_by = terms->owner.id;
        ctx->hits->on_push(ctx, hit->victim, impulse);
    }
    if (v->health <= 0)
        die(ctx, hit->victim, terms->owner.id, true);
    if (!v->is_alive || hit->kind == HIT_KIND_EFFECT)
        return;
    if (attack->heal > 0)
        heal(ctx, hit, attack->heal * terms->beam_share);
    for (size_t i = 0; i < attack->effects.count && !v->is_protected; i++)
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

damage_info damage_direct(const sim_context *ctx, const bullet *b)
{
    const msg_attack *attack = &bullet_def(b)->attack;
    const msg_falloff *falloff = &attack->falloff;
    const next_hit *met = &b->extras->next;
    const double distance = b->trajectory.travelled + met->touch.distance;
    const double faded = attack->has.falloff ? ramp(distance, falloff->start, falloff->end) : 0;
    return (damage_info){b->batch,
                         b->id,
                         met->actor,
                         HIT_KIND_DIRECT,
                         met->label,
                         met->touch.point,
                         trajectory_heading(&b->trajectory, ctx->flight_ns),
                         distance,
                         attack->damage,
                         attack->impulse * bullet_terms(b)->beam_share,
                         .falloff = 1 + (falloff->min_scale - 1) * faded,
                         .zone = zone_scale(&attack->zones, met->label),
                         .penetration = b->extras->actor_scale * penetration_share_left(b),
                         .rewind_ns = ctx->now_ns - bullet_view(b, ctx->flight_ns).time_ns};
}

bool damage_splash_on(sim_context *ctx, const bullet *b, dvec3 center, actor *victim,
                      damage_info *hit)
{
    scene *s = ctx->scene;
    const msg_bullet *def = bullet_def(b);
    const msg_splash *splash = &def->attack.splash;
    const allegiance *owner = &bullet_terms(b)->owner;
    const sight eye = {&s->map,          s->frame, bullet_view(b, ctx->flight_ns),
                       bullet_filter(b), center,   INFINITY};
    /* A shooter is never rewound. */
    const bool is_owner = victim->side.id == owner->id;
    const int64_t seen_ns = is_owner ? ctx->now_ns : eye.view.time_ns;
    if (victim->born_ns > seen_ns || !context_is_alive(ctx, victim) ||
        scene_rides_with(owner, victim) ||
        !(def->affects >> scene_relation(s, owner, victim) & 1) ||
        id_listed(&ctx->ignore, victim->side.id))
        return false;
    posed_body body = foresight_body(ctx, victim, seen_ns);
    body.position = is_owner ? vec_add(body.position, ctx->owner_shift) : body.position;
    const dvec3 nearest = posed_body_nearest(&body, s->frame, center);
    const double distance = vec_distance(nearest, center);
    if (distance > splash->radius || !sight_shows_fair_part(&eye, &body))
        return false;

    const double faded = ramp(distance, splash->inner_radius, splash->radius);
    const double base = max_of(splash->damage, splash->min_damage);
    const double here = splash->damage + (splash->min_damage - splash->damage) * faded;
    const double falloff = base > 0 ? here / base : 1 - faded;
    const dvec3 outward =
        vec_unit_or(vec_sub(posed_body_center(&body, s->frame), center), s->frame->axes.up);
    *hit = (damage_info){b->batch,
                         b->id,
                         victim,
                         HIT_KIND_SPLASH,
                         NULL,
                         nearest,
                         outward,
                         distance,
                         base,
                         def->attack.impulse * falloff,
                         falloff,
                         .zone = 1,
                         .penetration = 1,
                         .rewind_ns = ctx->now_ns - seen_ns};
    return true;
}

void damage_splash(sim_context *ctx, const bullet *b, dvec3 center, const actor *spared)
{
    const double radius = bullet_def(b)->attack.splash.radius;
    context_event(ctx, EVENT_TYPE_EXPLOSION)->explosion =
        (msg_explosion_event){b->id, b->batch->def->name, center, radius, .has = {0}};
    const actor_set near =
        scene_near(ctx->scene, center, center,
                   radius + vec_length(ctx->owner_shift) + foresight_margin(ctx, ctx->now_ns),
                   bullet_view(b, ctx->flight_ns).time_ns, ctx->now_ns);
    for (size_t i = 0; i < near.count; i++) {
        actor *victim = ctx->scene->actors.items[near.indices[i]];
        damage_info hit;
        if (victim != spared && damage_splash_on(ctx, b, center, victim, &hit))
            ctx->hits->on_damage(ctx, &hit);
    }
}
