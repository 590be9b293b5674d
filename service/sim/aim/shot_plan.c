#include "service/sim/aim/shot_plan.h"

#include <assert.h>

#include "service/base/maths.h"
#include "service/sim/bullets/vs_actors.h"

/* Labels that keep a world's random streams apart. */
enum { SEED_SHOT = 1, SEED_SPAWN, SEED_SPREAD, SEED_RECOIL, SEED_BULLETS };

static const loadout *loadout_of(const sim_context *ctx, actor *who)
{
    const loadout *own = context_arms(ctx, who);
    return own ? own : &who->loadout;
}

static int64_t rewind_of(const sim_context *ctx, const shot_request *req, int64_t time_ns)
{
    if (req->options->rewind_ns == 0 || (req->bullet && !req->bullet->bullet->hitscan))
        return 0;
    const int64_t own_ns = req->who ? req->who->rewind_ns : 0;
    return scene_rewind(ctx->scene, time_ns,
                        req->options->rewind_ns >= 0 ? req->options->rewind_ns : own_ns);
}

static bool find_goal(sim_context *ctx, const shot_request *req, int64_t time_ns, sight_line *line,
                      msg_reason *why)
{
    const frame *f = ctx->scene->frame;
    const shot_options *asked = req->options;
    line->has_goal = asked->aim == AIM_POINT || asked->aim == AIM_TARGET;
    line->goal = asked->vector;
    line->target = NULL;
    if (asked->aim != AIM_TARGET)
        return true;
    *why = REASON_UNKNOWN_TARGET;
    if (!(line->target = scene_actor(ctx->scene, asked->target)))
        return false;
    const int64_t rewind_ns = rewind_of(ctx, req, time_ns);
    if (rewind_ns == 0 && !asked->zone) {
        line->goal = actor_center(line->target, f, time_ns);
        return true;
    }
    const posed_body form = actor_posed_body(line->target, f, time_ns - rewind_ns);
    line->goal = vec_along(form.position, f->axes.up, form.hull.height / 2);
    *why = REASON_UNKNOWN_ZONE;
    return !asked->zone || posed_body_zone_center(&form, f, asked->zone, &line->goal);
}

/* Whether the map or an actor lies between a shooter's eye and muzzle. */
static bool is_obstructed(sim_context *ctx, const actor *who, dvec3 eye, dvec3 muzzle,
                          int64_t time_ns)
{
    const dvec3 line = vec_sub(muzzle, eye);
    const sweep path = {eye, vec_unit_or(line, ctx->scene->frame->axes.forward),
                        vec_length(line) + frame_skin(ctx->scene->frame), 0, true};
    const map_filter solid = {.materials = ctx->scene->arsenal, .blocks = BLOCKS_BULLETS};
    const vs_actors_view view = {time_ns, 0, &who->side, &(msg_int_list){0}};
    map_hit wall;
    body_hit body;
    return collision_cast(&ctx->scene->map, &path, &solid, &wall) ||
           vs_actors_trace(ctx, &path, &view, &body);
}

static dvec3 weapon_muzzle(const shot_request *req)
{
    const weapon_slot *held = req->weapon ? NULL : loadout_held(&req->who->loadout);
    const definition *weapon = held ? held->def : req->weapon;
    return weapon ? weapon->weapon->muzzle : (dvec3){0};
}

bool plan_muzzle_is_fixed(const shot_request *req)
{
    return req->origin || (!req->who->has_muzzle && !req->who->has_muzzle_local &&
                           vec_is_zero(weapon_muzzle(req)));
}

static dvec3 find_muzzle(sim_context *ctx, const shot_request *req, const sight_line *line,
                         const aim_pose *now, int64_t time_ns)
{
    const frame *f = ctx->scene->frame;
    const actor *who = req->who;
    const dvec3 feet = vec_add(actor_position(who, time_ns), req->step);
    const dvec3 eye = vec_along(feet, f->axes.up, who->body->body->eye);
    const dvec3 local = who->has_muzzle_local ? now->muzzle_local : weapon_muzzle(req);
    if (!who->has_muzzle && vec_is_zero(local))
        return eye;
    const basis axes = frame_heading(
        f, line->has_goal ? vec_unit_or(vec_sub(line->goal, eye), now->aim) : line->direction);
    const dvec3 muzzle =
        who->has_muzzle ? vec_add(feet, now->muzzle) : vec_add(eye, basis_out(&axes, local));
    return is_obstructed(ctx, who, eye, muzzle, time_ns) ? eye : muzzle;
}

bool plan_line(sim_context *ctx, const shot_request *req, int64_t time_ns, sight_line *line,
               msg_reason *why)
{
    const frame *f = ctx->scene->frame;
    if (!find_goal(ctx, req, time_ns, line, why))
        return false;
    const aim_pose now =
        req->who ? actor_aim_pose(req->who, f, time_ns) : (aim_pose){.aim = f->axes.forward};
    line->direction = req->options->aim == AIM_DIRECTION ? req->options->vector : now.aim;
    assert(req->who || req->origin);
    line->muzzle =
        req->origin ? vec_add(*req->origin, req->step) : find_muzzle(ctx, req, line, &now, time_ns);
    if (line->has_goal)
        line->direction = vec_unit_or(vec_sub(line->goal, line->muzzle), now.aim);
    return true;
}

static recoil_state recoil_at(const sim_context *ctx, const shot_request *req, int64_t time_ns)
{
    const weapon_slot *slot =
        req->weapon ? loadout_find(loadout_of(ctx, req->who), req->weapon->name) : NULL;
    if (!slot)
        return (recoil_state){.time_ns = time_ns};
    recoil_state now = slot->kick;
    const double seconds = clock_seconds(time_ns - now.time_ns);
    const double kept = now.recoil_recovery > 0 ? maths_exp(-now.recoil_recovery * seconds) : 1;
    now.time_ns = time_ns;
    now.recoil = (yaw_pitch){now.recoil.yaw * kept, now.recoil.pitch * kept};
    now.bloom = max_of(now.bloom - now.bloom_recovery * seconds, 0);
    return now;
}

static uint64_t seed_of(const sim_context *ctx, const shot_request *req)
{
    const uint64_t stream = rng_derive(ctx->scene->seed, req->mode ? SEED_SHOT : SEED_SPAWN);
    if (!req->who)
        return rng_derive(rng_derive(stream, 0), (uint64_t)ctx->last_ids.ownerless_spawn);
    const loadout *own = loadout_of(ctx, req->who);
    return rng_derive(rng_derive(stream, (uint64_t)req->who->side.id),
                      (uint64_t)(req->mode ? own->shots_fired : own->spawns));
}

static shot_terms terms_of(const sim_context *ctx, const shot_request *req, int64_t time_ns)
{
    const actor *who = req->who;
    const actor *lock = req->options->lock ? scene_actor(ctx->scene, req->options->lock) : NULL;
    return (shot_terms){
        .arsenal = ctx->scene->arsenal,
        .owner = who ? who->side : (allegiance){0},
        .owner_life = who ? who->life : 0,
        .lock = lock ? lock->side.id : 0,
        .lock_life = lock ? lock->life : 0,
        .charge = req->power.charge,
        .damage_scale = who ? who->damage_scale : 1,
        .beam_share = req->power.beam_share,
        .rewind_ns = rewind_of(ctx, req, time_ns),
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

static bool take_aim(sim_context *ctx, const shot_request *req, shot_plan *plan)
{
    const sight_line *line = &plan->line;
    const msg_bullet *def = req->bullet ? req->bullet->bullet : NULL;
    const actor *lock = scene_actor(ctx->scene, plan->terms.lock);
    plan->is_guided =
        def && def->has.homing && !def->hitscan && lock && context_is_alive(ctx, lock);
    plan->is_solved = plan->falls_short = false;
    plan->aim = (aim_solution){.direction = line->direction};
    if (!line->has_goal)
        return true;
    const aim_problem task = {def,
                              line->muzzle,
                              plan->first.carrier_velocity,
                              req->power.speed_scale,
                              line->goal,
                              line->target ? line->target->velocity : (dvec3){0},
                              line->target ? line->target->pose.hull.radius : 0,
                              req->options->arc};
    plan->is_solved = aim_solve(ctx, &task, &plan->aim);
    if (plan->is_solved || plan->is_guided || goes_nowhere(def))
        return true;
    plan->falls_short = flies_straight_at(&task);
    return plan->falls_short;
}

bool plan_shot(sim_context *ctx, const shot_request *req, int64_t time_ns, shot_plan *plan,
               msg_reason *why)
{
    const frame *f = ctx->scene->frame;
    if (!plan_line(ctx, req, time_ns, &plan->line, why))
        return false;
    plan->seed = seed_of(ctx, req);
    plan->terms = terms_of(ctx, req, time_ns);
    plan->first = (launch){.def = req->bullet,
                           .origin = plan->line.muzzle,
                           .carrier_velocity = req->who ? req->who->velocity : (dvec3){0},
                           .seed = rng_derive(plan->seed, SEED_BULLETS),
                           .rounds = req->power.rounds,
                           .speed_scale = req->power.speed_scale};
    *why = REASON_UNREACHABLE;
    if (!take_aim(ctx, req, plan))
        return false;

    dvec3 direction = plan->aim.direction;
    plan->kick = recoil_at(ctx, req, time_ns);
    plan->spread = 0;
    if (req->mode) {
        const msg_spread *spread = &req->mode->spread;
        rng random = {rng_derive(plan->seed, SEED_SPREAD)};
        const double bloom = spread->per_shot > 0 ? plan->kick.bloom : 0;
        plan->spread = min_of(spread->base + bloom + req->power.extra_spread +
                                  spread->per_speed * vec_length(plan->first.carrier_velocity),
                              spread->has.max ? spread->max : 180);
        if (req->mode->recoil.apply)
            direction = frame_turn_view(f, direction, plan->kick.recoil);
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

recoil_state plan_kick(const shot_plan *plan, const msg_mode *mode)
{
    const msg_spread *spread = &mode->spread;
    const msg_recoil *recoil = &mode->recoil;
    recoil_state next = plan->kick;
    if (spread->per_shot > 0) {
        const double room = max_of((spread->has.max ? spread->max : 180) - spread->base, 0);
        next.bloom = min_of(next.bloom + spread->per_shot, room);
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
