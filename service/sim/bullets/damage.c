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
           (is_effect ? 1 : terms->beam_share) *
           (hit->victim ? damage_side_scale(ctx, terms, hit->victim) : terms->damage_scale);
}

msg_factors damage_factors(const sim_context *ctx, const damage_info *hit)
{
    const shot_terms *terms = batch_shot(hit->from)->terms;
    const msg_relation relation =
        hit->victim ? scene_relation(ctx->scene, &terms->owner, hit->victim) : RELATION_ENEMY;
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
                .beam = terms->beam_share != 1 && !is_effect},
    };
}

/* Adds the factors that are the victim's own, and returns their product. */
static double add_own_factors(const sim_context *ctx, const damage_info *hit, msg_factors *f)
{
    const defense *guard = hit->victim->defense;
    f->hitbox = hit->kind == HIT_KIND_DIRECT ? hit->hitbox : 1;
    f->resist =
        guard ? defense_scale(&guard->given.resist, hit->from->def->bullet->attack.type) : 1;
    f->damage_taken = effects_scales(ctx, hit->victim).damage_taken;
    f->stacks = hit->kind == HIT_KIND_EFFECT ? (double)hit->stacks : 1;
    f->has.hitbox = f->hitbox != 1;
    f->has.resist = f->resist != 1;
    f->has.damage_taken = f->damage_taken != 1;
    f->has.stacks = f->stacks != 1;
    f->has.is_protected = context_vitals(ctx, hit->victim)->is_protected;
    return f->has.is_protected ? 0 : f->hitbox * f->resist * f->damage_taken * f->stacks;
}

/* Returns what his shield takes of `damage`. Any damage puts off its coming back. */
static double take_shield(const sim_context *ctx, const defense *guard, vitals *v, double damage)
{
    if (!guard || !guard->given.has.shield || damage <= 0)
        return 0;
    const double left = defense_shield(guard, v->shield, ctx->now_ns - v->shield_ns);
    v->shield = max_of(left - damage, 0);
    v->shield_ns = ctx->now_ns + clock_ns(guard->given.shield.delay);
    return min_of(left, damage);
}

static double armor_share(const sim_context *ctx, const damage_info *hit)
{
    const msg_attack *attack = &hit->from->def->bullet->attack;
    if (hit->kind == HIT_KIND_DIRECT && !defense_covers(hit->victim->defense, hit->label))
        return 0;
    return attack->has.armor_absorb ? attack->armor_absorb : ctx->scene->rules.armor_absorb;
}

static void count(sim_context *ctx, const damage_info *hit, msg_relation relation, double damage)
{
    shot *of = batch_shot(hit->from);
    const hit_entry *harmed = of->struck;
    ctx->stats.hits++;
    if (relation != RELATION_FRIEND)
        return;
    ctx->stats.friendly_hits += hit->base_damage > 0;
    if (of->terms->was_cleared && damage > 0 && hit_list_until(&harmed, hit->victim) == INT64_MIN) {
        hit_list_set(ctx, &of->struck, hit->victim, TIMER_NEVER);
        ctx->stats.friendly_hits_after_clear++;
    }
}

void damage_heal(sim_context *ctx, const damage_info *hit, double amount)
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

/* What depends on the victim's state is left to the caller. */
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
    const defense *guard = hit->victim->defense;
    msg_factors factors = damage_factors(ctx, hit);
    const double damage = damage_amount(ctx, hit) * add_own_factors(ctx, hit, &factors);
    const double shielded = take_shield(ctx, guard, v, damage);
    const double absorbed = min_of(v->armor, (damage - shielded) * armor_share(ctx, hit));
    const dvec3 impulse = vec_scale(hit->direction, v->is_protected ? 0 : hit->impulse);
    v->armor -= absorbed;
    v->health =
        damage_health_after(v->health, rules->track_health ? damage - shielded - absorbed : 0);
    count(ctx, hit, relation, damage);
    msg_hit_event *event = report(ctx, hit, relation);
    event->damage = damage;
    event->factors = factors;
    event->shielded = shielded;
    event->has.shielded = guard && guard->given.has.shield;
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
        damage_heal(ctx, hit, attack->heal * terms->beam_share);
    for (size_t i = 0; i < attack->effects.count && !v->is_protected; i++)
        effect_apply(ctx, hit, i);
}

/* 0 up to `start`, rising evenly to 1 at `end`. */
static double ramp(double distance, double start, double end)
{
    return distance <= start ? 0 : distance >= end ? 1 : (distance - start) / (end - start);
}

static double falloff_at(const msg_attack *attack, double distance)
{
    const msg_falloff *falloff = &attack->falloff;
    if (!attack->has.falloff)
        return 1;
    if (falloff->points.count == 0)
        return 1 + (falloff->min_scale - 1) * ramp(distance, falloff->start, falloff->end);
    size_t next = 0;
    while (next + 1 < falloff->points.count && falloff->points.items[next].items[0] < distance)
        next++;
    const double *to = falloff->points.items[next].items;
    const double *from = falloff->points.items[next > 0 ? next - 1 : 0].items;
    return from[1] + (to[1] - from[1]) * ramp(distance, from[0], to[0]);
}

/* Up to its next hit, or else its segment's end. Being carried does not count. */
static double path_length(const bullet *b)
{
    const trajectory *f = &b->trajectory;
    const next_hit *met = &b->extras->next;
    return f->travelled + (f->is_resting               ? 0
                           : met->kind == HITS_NOTHING ? f->length
                                                       : met->touch.distance);
}

damage_info damage_direct(const sim_context *ctx, const bullet *b)
{
    const msg_attack *attack = &bullet_def(b)->attack;
    const next_hit *met = &b->extras->next;
    const bool is_actor = met->kind == HITS_ACTOR;
    const double distance = path_length(b);
    return (damage_info){b->batch,
                         b->id,
                         is_actor ? met->actor : NULL,
                         HIT_KIND_DIRECT,
                         met->label,
                         met->touch.point,
                         trajectory_heading(&b->trajectory, ctx->flight_ns),
                         distance,
                         attack->damage,
                         attack->impulse * bullet_terms(b)->beam_share,
                         .falloff = falloff_at(attack, distance),
                         .zone = is_actor ? defense_scale(&attack->zones, met->label) : 1,
                         .hitbox = is_actor ? met->damage_scale : 1,
                         .penetration = b->extras->actor_scale * penetration_share_left(b),
                         .rewind_ns = ctx->now_ns - bullet_view(b, ctx->flight_ns).time_ns};
}

damage_info damage_splash_at(const bullet *b, dvec3 point, double distance)
{
    const msg_attack *attack = &bullet_def(b)->attack;
    const msg_splash *splash = &attack->splash;
    const double faded = ramp(distance, splash->inner_radius, splash->radius);
    const double base = max_of(splash->damage, splash->min_damage);
    const double here = splash->damage + (splash->min_damage - splash->damage) * faded;
    const double share = base > 0 ? here / base : 1 - faded;
    return (damage_info){
        .from = b->batch,
        .bullet_id = b->id,
        .kind = HIT_KIND_SPLASH,
        .position = point,
        .distance = distance,
        .base_damage = base,
        .impulse = attack->impulse * share,
        .falloff = share * (attack->falloff.splash ? falloff_at(attack, path_length(b)) : 1),
        .zone = 1,
        .penetration = 1};
}

bool damage_splash_on(sim_context *ctx, const bullet *b, dvec3 center, actor *victim,
                      damage_info *hit)
{
    scene *s = ctx->scene;
    const msg_bullet *def = bullet_def(b);
    const msg_splash *splash = &def->attack.splash;
    const allegiance *owner = &bullet_terms(b)->owner;
    const sight eye = {&s->map, s->frame, bullet_view(b, ctx->flight_ns), bullet_filter(ctx, b),
                       center,  INFINITY};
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

    *hit = damage_splash_at(b, nearest, distance);
    hit->victim = victim;
    hit->direction =
        vec_unit_or(vec_sub(posed_body_center(&body, s->frame), center), s->frame->axes.up);
    hit->rewind_ns = ctx->now_ns - seen_ns;
    return true;
}

/* A check looks only for harm to its own side. */
static bool minds(const sim_context *ctx, const bullet *b, const actor *victim)
{
    return !context_is_check(ctx) ||
           scene_relation(ctx->scene, &bullet_terms(b)->owner, victim) != RELATION_ENEMY;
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
        if (victim != spared && minds(ctx, b, victim) &&
            damage_splash_on(ctx, b, center, victim, &hit))
            ctx->hits->on_damage(ctx, &hit);
    }
}
