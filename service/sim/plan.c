#include "service/sim/plan.h"

#include <assert.h>

#include "service/base/maths.h"
#include "service/sim/contact.h"

/* Labels that keep a world's random streams apart. */
enum { SEED_SHOT = 1, SEED_SPAWN, SEED_SPREAD, SEED_RECOIL, SEED_BULLETS };

static const arms *arms_of(const run *r, actor *who)
{
    const arms *own = run_arms(r, who);
    return own ? own : &who->arms;
}

static int64_t rewind_of(const run *r, const intent *wish, int64_t time_ns)
{
    if (wish->orders->rewind_ns == 0 || (wish->bullet && !wish->bullet->bullet->hitscan))
        return 0;
    const int64_t own_ns = wish->who ? wish->who->rewind_ns : 0;
    return scene_rewind(r->scene, time_ns,
                        wish->orders->rewind_ns >= 0 ? wish->orders->rewind_ns : own_ns);
}

static bool find_goal(run *r, const intent *wish, int64_t time_ns, sight_line *line,
                      msg_reason *why)
{
    const frame *f = r->scene->frame;
    const orders *asked = wish->orders;
    line->has_goal = asked->aim == AIM_POINT || asked->aim == AIM_TARGET;
    line->goal = asked->vector;
    line->target = NULL;
    if (asked->aim != AIM_TARGET)
        return true;
    *why = REASON_UNKNOWN_TARGET;
    if (!(line->target = scene_actor(r->scene, asked->target)))
        return false;
    const int64_t rewind_ns = rewind_of(r, wish, time_ns);
    if (rewind_ns == 0 && !asked->zone) {
        line->goal = actor_center(line->target, f, time_ns);
        return true;
    }
    const figure form = actor_figure(line->target, f, time_ns - rewind_ns);
    line->goal = vec_along(form.position, f->axes.up, form.hull.height / 2);
    *why = REASON_UNKNOWN_ZONE;
    return !asked->zone || figure_zone_center(&form, f, asked->zone, &line->goal);
}

/* Whether the map or an actor lies between a shooter's eye and muzzle. */
static bool is_obstructed(run *r, const actor *who, dvec3 eye, dvec3 muzzle, int64_t time_ns)
{
    const dvec3 line = vec_sub(muzzle, eye);
    const sweep path = {eye, vec_unit_or(line, r->scene->frame->axes.forward),
                        vec_length(line) + frame_skin(r->scene->frame), 0, true};
    const terrain_filter solid = {.materials = r->scene->arsenal, .blocks = BLOCKS_BULLETS};
    const contact_view view = {time_ns, 0, &who->side, &(msg_int_list){0}};
    terrain_hit wall;
    figure_hit body;
    return terrain_cast(&r->scene->terrain, &path, &solid, &wall) ||
           contact_trace(r, &path, &view, &body);
}

static dvec3 weapon_muzzle(const intent *wish)
{
    const weapon_slot *held = wish->weapon ? NULL : arms_held(&wish->who->arms);
    const definition *weapon = held ? held->def : wish->weapon;
    return weapon ? weapon->weapon->muzzle : (dvec3){0};
}

bool plan_muzzle_is_fixed(const intent *wish)
{
    return wish->origin || (!wish->who->has_muzzle && !wish->who->has_muzzle_local &&
                            vec_is_zero(weapon_muzzle(wish)));
}

static dvec3 find_muzzle(run *r, const intent *wish, const sight_line *line, const bearing *now,
                         int64_t time_ns)
{
    const frame *f = r->scene->frame;
    const actor *who = wish->who;
    const dvec3 feet = vec_add(actor_position(who, time_ns), wish->step);
    const dvec3 eye = vec_along(feet, f->axes.up, who->body->body->eye);
    const dvec3 local = who->has_muzzle_local ? now->muzzle_local : weapon_muzzle(wish);
    if (!who->has_muzzle && vec_is_zero(local))
        return eye;
    const basis axes = frame_heading(
        f, line->has_goal ? vec_unit_or(vec_sub(line->goal, eye), now->aim) : line->direction);
    const dvec3 muzzle =
        who->has_muzzle ? vec_add(feet, now->muzzle) : vec_add(eye, basis_out(&axes, local));
    return is_obstructed(r, who, eye, muzzle, time_ns) ? eye : muzzle;
}

bool plan_line(run *r, const intent *wish, int64_t time_ns, sight_line *line, msg_reason *why)
{
    const frame *f = r->scene->frame;
    if (!find_goal(r, wish, time_ns, line, why))
        return false;
    const bearing now =
        wish->who ? actor_bearing(wish->who, f, time_ns) : (bearing){.aim = f->axes.forward};
    line->direction = wish->orders->aim == AIM_DIRECTION ? wish->orders->vector : now.aim;
    assert(wish->who || wish->origin);
    line->muzzle = wish->origin ? vec_add(*wish->origin, wish->step)
                                : find_muzzle(r, wish, line, &now, time_ns);
    if (line->has_goal)
        line->direction = vec_unit_or(vec_sub(line->goal, line->muzzle), now.aim);
    return true;
}

static unrest unrest_at(const run *r, const intent *wish, int64_t time_ns)
{
    const weapon_slot *slot =
        wish->weapon ? arms_find(arms_of(r, wish->who), wish->weapon->name) : NULL;
    if (!slot)
        return (unrest){.time_ns = time_ns};
    unrest now = slot->unrest;
    const double seconds = clock_seconds(time_ns - now.time_ns);
    const double kept = now.recoil_recovery > 0 ? maths_exp(-now.recoil_recovery * seconds) : 1;
    now.time_ns = time_ns;
    now.recoil = (yaw_pitch){now.recoil.yaw * kept, now.recoil.pitch * kept};
    now.bloom = greater(now.bloom - now.bloom_recovery * seconds, 0);
    return now;
}

static uint64_t seed_of(const run *r, const intent *wish)
{
    const uint64_t stream = rng_derive(r->scene->seed, wish->mode ? SEED_SHOT : SEED_SPAWN);
    if (!wish->who)
        return rng_derive(rng_derive(stream, 0), (uint64_t)r->serials.ownerless_spawn);
    const arms *own = arms_of(r, wish->who);
    return rng_derive(rng_derive(stream, (uint64_t)wish->who->side.id),
                      (uint64_t)(wish->mode ? own->shots_fired : own->spawns));
}

static shot_terms terms_of(const run *r, const intent *wish, int64_t time_ns)
{
    const actor *who = wish->who;
    const actor *lock = wish->orders->lock ? scene_actor(r->scene, wish->orders->lock) : NULL;
    return (shot_terms){
        .arsenal = r->scene->arsenal,
        .owner = who ? who->side : (allegiance){0},
        .owner_life = who ? who->life : 0,
        .lock = lock ? lock->side.id : 0,
        .lock_life = lock ? lock->life : 0,
        .charge = wish->power.charge,
        .damage_scale = who ? who->damage_scale : 1,
        .beam_share = wish->power.beam_share,
        .rewind_ns = rewind_of(r, wish, time_ns),
    };
}

static bool goes_nowhere(const msg_bullet *def)
{
    return def && !def->hitscan && def->speed == 0 && def->min_speed == 0 && def->acceleration <= 0;
}

/* A bullet that steers itself, or goes nowhere, is simply pointed at a goal that it cannot be
 * thrown to. */
/* Such a bullet has a right direction however far off its goal is, as when a player fires at the
 * sky. */
static bool flies_straight_at(const aim_problem *task)
{
    const msg_bullet *def = task->def;
    return def->hitscan || (def->gravity_scale == 0 && def->late.gravity_scale == 0 &&
                            vec_length(task->target_velocity) < def->speed * task->speed_scale);
}

static bool take_aim(run *r, const intent *wish, shot_plan *plan)
{
    const sight_line *line = &plan->line;
    const msg_bullet *def = wish->bullet ? wish->bullet->bullet : NULL;
    const actor *lock = scene_actor(r->scene, plan->terms.lock);
    plan->is_guided = def && def->has.homing && !def->hitscan && lock && run_is_alive(r, lock);
    plan->is_solved = plan->falls_short = false;
    plan->aim = (aim_solution){.direction = line->direction};
    if (!line->has_goal)
        return true;
    const aim_problem task = {def,
                              line->muzzle,
                              plan->first.carrier_velocity,
                              wish->power.speed_scale,
                              line->goal,
                              line->target ? line->target->velocity : (dvec3){0},
                              line->target ? line->target->stance.hull.radius : 0,
                              wish->orders->arc};
    plan->is_solved = aim_solve(r, &task, &plan->aim);
    if (plan->is_solved || plan->is_guided || goes_nowhere(def))
        return true;
    plan->falls_short = flies_straight_at(&task);
    return plan->falls_short;
}

bool plan_shot(run *r, const intent *wish, int64_t time_ns, shot_plan *plan, msg_reason *why)
{
    const frame *f = r->scene->frame;
    if (!plan_line(r, wish, time_ns, &plan->line, why))
        return false;
    plan->seed = seed_of(r, wish);
    plan->terms = terms_of(r, wish, time_ns);
    plan->first = (launch){.def = wish->bullet,
                           .origin = plan->line.muzzle,
                           .carrier_velocity = wish->who ? wish->who->velocity : (dvec3){0},
                           .seed = rng_derive(plan->seed, SEED_BULLETS),
                           .rounds = wish->power.rounds,
                           .speed_scale = wish->power.speed_scale};
    *why = REASON_UNREACHABLE;
    if (!take_aim(r, wish, plan))
        return false;

    dvec3 direction = plan->aim.direction;
    plan->unrest = unrest_at(r, wish, time_ns);
    plan->spread = 0;
    if (wish->mode) {
        const msg_spread *spread = &wish->mode->spread;
        rng random = {rng_derive(plan->seed, SEED_SPREAD)};
        const double bloom = spread->per_shot > 0 ? plan->unrest.bloom : 0;
        plan->spread = lesser(spread->base + bloom + wish->power.extra_spread +
                                  spread->per_speed * vec_length(plan->first.carrier_velocity),
                              spread->has.max ? spread->max : 180);
        if (wish->mode->recoil.apply)
            direction = frame_turn_view(f, direction, plan->unrest.recoil);
        direction = frame_scatter(f, direction, plan->spread, &random);
    }
    plan->first.direction = direction;
    return true;
}

static double kick(const msg_recoil *recoil, double total, double mean, double deviation,
                   rng *random)
{
    double draw = rng_gaussian(random);
    while (recoil->bounded &&
           fabs(draw) > 1) /* Drawn again, since clamping would heap up the edges. */
        draw = rng_gaussian(random);
    const double most = recoil->has.max ? recoil->max : INFINITY;
    return clamped(total + mean + deviation * draw, -most, most);
}

unrest plan_kick(const shot_plan *plan, const msg_mode *mode)
{
    const msg_spread *spread = &mode->spread;
    const msg_recoil *recoil = &mode->recoil;
    unrest next = plan->unrest;
    if (spread->per_shot > 0) {
        const double room = greater((spread->has.max ? spread->max : 180) - spread->base, 0);
        next.bloom = lesser(next.bloom + spread->per_shot, room);
        next.bloom_recovery = spread->recovery;
    }
    if (mode->has.recoil) {
        rng random = {rng_derive(plan->seed, SEED_RECOIL)};
        next.recoil.yaw =
            kick(recoil, next.recoil.yaw, recoil->mean.yaw, recoil->deviation.yaw, &random);
        next.recoil.pitch =
            kick(recoil, next.recoil.pitch, recoil->mean.pitch, recoil->deviation.pitch, &random);
        next.recoil_recovery = recoil->recovery;
    }
    return next;
}
