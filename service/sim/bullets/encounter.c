#include "service/sim/bullets/encounter.h"

#include "service/sim/bullets/bounce.h"
#include "service/sim/bullets/damage.h"
#include "service/sim/bullets/launch.h"
#include "service/sim/shots/doubt.h"
#include "service/sim/shots/stick.h"
#include "service/sim/shots/vs_bullets.h"

static dvec3 position_of(const sim_context *ctx, const bullet *b)
{
    dvec3 velocity;
    return stick_position(ctx, b, ctx->flight_ns, &velocity);
}

static bool is_in_sight(sim_context *ctx, const bullet *b, dvec3 from, dvec3 to)
{
    const map_view view = bullet_view(b, ctx->flight_ns);
    const map_filter solid = bullet_filter(ctx, b);
    return !map_blocks(&ctx->scene->map, &view, from, to, &solid);
}

/* Damages a shootable bullet, and launches what it leaves if that is the end of it. The caller then
 * discards it. An unsure check cannot know which hit that will be, so each launches, and none ends
 * it. */
static bool wound(sim_context *ctx, bullet *b, bullet *target, const damage_info *hit)
{
    const msg_shootable *rule = &bullet_def(target)->shootable;
    const double damage = damage_amount(ctx, hit);
    const bool is_unsure = context_is_unsure(ctx);
    if (damage <= 0 || (is_unsure && !doubt_takes_hit(ctx, b, -target->id)))
        return false;
    budget_spend(&ctx->budget, 1);
    target->extras->damage_taken = min_of(target->extras->damage_taken + damage, rule->health);
    if (damage_health_after(rule->health, target->extras->damage_taken) > 0 && !is_unsure)
        return false;
    launch_remains(ctx, b, rule->bullet, position_of(ctx, target),
                   trajectory_heading(&b->trajectory, ctx->flight_ns));
    return !is_unsure;
}

/* Who is to be credited. It outlasts his bullet. */
typedef struct {
    int64_t owner, shot_id;
} credit;

static credit credit_of(const bullet *b)
{
    return (credit){bullet_terms(b)->owner.id, batch_shot(b->batch)->id};
}

static void shoot_down(sim_context *ctx, bullet *b, credit to)
{
    msg_bullet_end_event *event = bullet_discard(ctx, b, position_of(ctx, b), ENDING_SHOT_DOWN);
    event->attacker = to.owner;
    event->by_shot = to.shot_id;
    event->has.attacker = to.owner != 0;
    event->has.by_shot = true;
}

/* Makes `target` a child of `b`. It keeps its fuse, unless its definition has been tuned since. */
static bool take_over(sim_context *ctx, const bullet *b, bullet *target)
{
    batch *old = target->batch;
    const definition *def = arsenal_find(bullet_terms(b)->arsenal, DEF_BULLET, old->def->name);
    batch *own = def && !def->bullet->hitscan
                     ? batch_open(ctx, batch_shot(b->batch), def, b->id, batch_depth(b->batch) + 1)
                     : NULL;
    if (!own)
        return false;
    own->id = ++ctx->last_ids.batch;
    bullet_extras *extras = target->extras;
    if (def != old->def) {
        target->trajectory.launch_ns = ctx->flight_ns;
        extras->power_spent = 0;
        extras->emits_ns = def->bullet->has.emitter
                               ? ctx->flight_ns + clock_ns(def->bullet->emitter.delay)
                               : TIMER_NEVER;
    }
    target->batch = own;
    batch_release(ctx, old);
    hit_list_release(ctx, extras->hits);
    extras->hits = NULL;
    extras->actors_hit = 0;
    ctx->store.ghosts -= extras->is_ghost;
    extras->is_ghost = false;
    bullet_enlist(ctx, target);
    return true;
}

static void reflect(sim_context *ctx, const bullet *b, bullet *target)
{
    trajectory *f = &target->trajectory;
    const dvec3 position = position_of(ctx, target);
    const dvec3 center = trajectory_point(&b->trajectory, b->extras->next.touch.distance);
    /* One that is catching up cannot change what the other has since done. */
    if (ctx->flight_ns < ctx->now_ns ||
        (bullet_def(b)->needs_sight && !is_in_sight(ctx, b, center, position)) ||
        !take_over(ctx, b, target))
        return;
    const trajectory_rules rules = bullet_rules(ctx, bullet_def(target));
    const dvec3 heading = trajectory_heading(&b->trajectory, ctx->flight_ns);
    const double speed =
        f->is_resting ? rules.def->speed : vec_length(trajectory_velocity(f, ctx->flight_ns));
    bounce_let_go(ctx, target, position);
    trajectory_redirect(f, ctx->flight_ns, 0,
                        trajectory_limit_speed(&rules, vec_scale(heading, speed), heading));
    f->is_locked_out = false;
    const int64_t owner = bullet_terms(b)->owner.id;
    context_event(ctx, EVENT_TYPE_REFLECT)->reflect = (msg_reflect_event){
        target->id,  target->batch->def->name, batch_shot(b->batch)->id, owner, position,
        f->velocity, .has.owner = owner != 0};
    bullet_steer(ctx, target);
}

/* The other may be gone by then, so an unsure check also sends on a twin that meets nothing. */
static void follow_the_miss(sim_context *ctx, const bullet *b)
{
    bullet *twin = context_is_unsure(ctx) ? bullet_clone(ctx, b) : NULL;
    if (twin)
        bullet_look(ctx, twin);
}

/* Each of a pair strikes the other if it can. One that cannot pass actors ends there. */
static void collide(sim_context *ctx, bullet *pair[2])
{
    const bullet_handle handles[2] = {bullet_handle_of(pair[0]), bullet_handle_of(pair[1])};
    const credit credits[2] = {credit_of(pair[0]), credit_of(pair[1])};
    bool stops[2], is_down[2];
    for (size_t i = 0; i < 2; i++) {
        const bool strikes = vs_bullets_can_damage(pair[i], pair[1 - i]);
        const damage_info hit = damage_direct(ctx, pair[i]);
        stops[i] = strikes && bullet_def(pair[i])->penetrate.actors == 0 &&
                   !pair[i]->trajectory.is_resting;
        if (stops[i])
            follow_the_miss(ctx, pair[i]);
        is_down[1 - i] = strikes && wound(ctx, pair[i], pair[1 - i], &hit);
    }
    for (size_t i = 0; i < 2; i++)
        if (is_down[i])
            shoot_down(ctx, pair[i], credits[1 - i]);
    for (size_t i = 0; i < 2; i++) {
        bullet *b = bullet_by_handle(ctx, handles[i]); /* The first one's splash may end it. */
        if (b && stops[i])
            bullet_finish(ctx, b);
        else if (b)
            bullet_look(ctx, b);
    }
}

void encounter_arrive(sim_context *ctx, bullet *b)
{
    bullet *other = bullet_by_handle(ctx, b->extras->next.other);
    next_hit met;
    /* Since it was found, the other may have ended or turned. */
    if (!other || !vs_bullets_meet(ctx, b, other, &met) || met.due_ns > ctx->flight_ns ||
        !bullet_extend(ctx, other)) {
        bullet_look(ctx, b);
        return;
    }
    b->extras->next = met;
    other->extras->next = (next_hit){HITS_BULLET, .due_ns = met.due_ns,
                                     .touch = {trajectory_flown(&other->trajectory, met.due_ns),
                                               met.touch.point, vec_scale(met.touch.normal, -1)},
                                     .other = bullet_handle_of(b)};
    if (other->extras->stuck_to)
        stick_follow(ctx, other);

    /* Which of them found the other depends on the windows, so the order is fixed here. */
    const bool leads = vs_bullets_can_reflect(ctx, b, other) ||
                       (!vs_bullets_can_reflect(ctx, other, b) && b->id > other->id);
    bullet *pair[2] = {leads ? b : other, leads ? other : b};
    hit_list_add_bullet(ctx, &pair[0]->extras->hits, pair[1]->id);
    if (vs_bullets_can_reflect(ctx, pair[0], pair[1])) {
        reflect(ctx, pair[0], pair[1]);
        bullet_look(ctx, pair[0]);
        bullet_look(ctx, pair[1]);
    } else {
        hit_list_add_bullet(ctx, &pair[1]->extras->hits, pair[0]->id);
        collide(ctx, pair);
    }
}

/* Of those that a splash reaches, the one with the lowest id above `after_id`; or NULL. */
static bullet *next_in_splash(const sim_context *ctx, const bullet *b, dvec3 center,
                              int64_t after_id, double *distance)
{
    bullet *next = NULL;
    for (size_t i = 0; i < ctx->store.interactive.count; i++) {
        bullet *target = ctx->store.interactive.items[i];
        if (target->id <= after_id || (next && target->id > next->id) ||
            !vs_bullets_can_damage(b, target))
            continue;
        double growth;
        const double gap =
            vec_distance(position_of(ctx, target), center) -
            trajectory_radius(&target->trajectory, bullet_def(target), ctx->now_ns, &growth);
        if (gap <= bullet_def(b)->attack.splash.radius) {
            next = target;
            *distance = max_of(gap, 0);
        }
    }
    return next;
}

void encounter_splash(sim_context *ctx, bullet *b, dvec3 center)
{
    double distance;
    int64_t after_id = 0;
    for (bullet *target; (target = next_in_splash(ctx, b, center, after_id, &distance));) {
        const damage_info hit = damage_splash_at(b, position_of(ctx, target), distance);
        after_id = target->id;
        if (is_in_sight(ctx, b, center, hit.position) && wound(ctx, b, target, &hit))
            shoot_down(ctx, target, credit_of(b));
    }
}
