#include "service/sim/aim/shot_plan.h"

#include <assert.h>
#include <string.h>

#include "service/base/maths.h"
#include "service/sim/aim/aim_search.h"
#include "service/sim/aim/exposure.h"
#include "service/sim/aim/launch_angles.h"
#include "service/sim/bullets/muzzle.h"
#include "service/sim/core/foresight.h"
#include "service/sim/shots/smoke.h"

#define CARRIED_METRES 1.5 /* How far below his feet a shooter's vehicle or lift may be. */

#define SETTLED_METRES 1e-3 /* An aim that is worked out in passes stops when it moves less. */
#define EXPOSED_ZONE "exposed"

enum { MOST_PASSES = 8 };

/* Labels that keep a world's random streams apart. */
enum { SEED_SHOT = 1, SEED_SPAWN, SEED_SPREAD, SEED_RECOIL, SEED_BULLETS };

static int64_t rewind_of(const sim_context *ctx, const shot_request *req, int64_t time_ns)
{
    if (req->options->rewind_ns == 0 ||
        (req->bullet && !req->bullet->bullet->hitscan && !req->bullet->bullet->catch_up))
        return 0;
    const int64_t own_ns = req->who ? req->who->rewind_ns : 0;
    return scene_rewind(ctx->scene, time_ns,
                        req->options->rewind_ns >= 0 ? req->options->rewind_ns : own_ns);
}

static bool aims_at_what_shows(const shot_request *req)
{
    return req->options->zone && strcmp(req->options->zone, EXPOSED_ZONE) == 0;
}

/* Moves a goal that is at a body's centre to a part that shows, unless the centre does. */
static void find_exposed(sim_context *ctx, const shot_request *req, const posed_body *body,
                         int64_t time_ns, int64_t seen_ns, dvec3 *goal)
{
    scene *s = ctx->scene;
    const dvec3 place = req->origin ? *req->origin
                                    : vec_along(actor_position(req->who, time_ns),
                                                s->frame->axes.up, req->who->body->body->eye);
    viewpoint v;
    viewpoint_init(&v, ctx, req->who ? &req->who->side : NULL, vec_add(place, req->step), seen_ns);
    if (map_blocks(&s->map, &v.view, v.eye, *goal, &v.opaque) ||
        smoke_hides(ctx, v.eye, *goal, 0) ||
        !vec_equal(posed_body_nearest(body, s->frame, *goal), *goal))
        exposure_of(&v, body, goal);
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
    const posed_body form = actor_posed_body(line->target, time_ns - rewind_ns);
    line->goal = posed_body_center(&form, f);
    *why = REASON_UNKNOWN_ZONE;
    if (!asked->zone || posed_body_zone_center(&form, f, asked->zone, &line->goal))
        return true;
    if (aims_at_what_shows(req))
        find_exposed(ctx, req, &form, time_ns, time_ns - rewind_ns, &line->goal);
    return aims_at_what_shows(req);
}

static dvec3 weapon_muzzle(const shot_request *req)
{
    const weapon_slot *held = req->weapon ? NULL : loadout_held(&req->who->loadout);
    const definition *weapon = held ? held->def : req->weapon;
    return weapon ? weapon->weapon->muzzle : (dvec3){0};
}

bool plan_line_is_rigid(const shot_request *req)
{
    return !aims_at_what_shows(req) &&
           (req->origin || (!req->who->has_muzzle && !req->who->has_muzzle_local &&
                            vec_is_zero(weapon_muzzle(req))));
}

static dvec3 find_muzzle(sim_context *ctx, const shot_request *req, const sight_line *line,
                         int64_t time_ns)
{
    const muzzle_query query = {req->who, weapon_muzzle(req), req->step,
                                line->has_goal ? &line->goal : NULL, line->direction};
    return muzzle_find(ctx, &query, time_ns);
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
        req->origin ? vec_add(*req->origin, req->step) : find_muzzle(ctx, req, line, time_ns);
    if (line->has_goal)
        line->direction = vec_unit_or(vec_sub(line->goal, line->muzzle), now.aim);
    return true;
}

static recoil_state recoil_at(const sim_context *ctx, const shot_request *req, int64_t time_ns)
{
    const weapon_slot *slot =
        req->weapon ? loadout_find(context_loadout(ctx, req->who), req->weapon->name) : NULL;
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

static double spread_of(const shot_request *req, const recoil_state *kick)
{
    const msg_spread *spread = &req->mode->spread;
    const double bloom = spread->per_shot > 0 ? kick->bloom : 0;
    const double own = min_of(spread->base + bloom + req->power.extra_spread +
                                  spread->per_speed * vec_length(req->who->velocity),
                              spread->has.max ? spread->max : 180);
    return min_of(own * req->who->spread_scale, 180);
}

double plan_stray_degrees(const sim_context *ctx, const shot_request *req, int64_t time_ns)
{
    if (!req->mode)
        return 0;
    const recoil_state kick = recoil_at(ctx, req, time_ns);
    const yaw_pitch recoil = req->mode->recoil.apply ? kick.recoil : (yaw_pitch){0};
    return spread_of(req, &kick) + sqrt(recoil.yaw * recoil.yaw + recoil.pitch * recoil.pitch);
}

static uint64_t seed_of(const sim_context *ctx, const shot_request *req)
{
    const uint64_t stream = rng_derive(ctx->scene->seed, req->mode ? SEED_SHOT : SEED_SPAWN);
    if (!req->who)
        return rng_derive(rng_derive(stream, 0), (uint64_t)ctx->last_ids.ownerless_spawn);
    const loadout *own = context_loadout(ctx, req->who);
    return rng_derive(rng_derive(stream, (uint64_t)req->who->side.id),
                      (uint64_t)(req->mode ? own->shots_fired : own->spawns));
}

/* The obstacle that a shooter stands on or in, or 0. */
static int64_t carrier_of(sim_context *ctx, const actor *who, int64_t time_ns)
{
    scene *s = ctx->scene;
    if (!collision_has_obstacles(&s->map))
        return 0;
    const hull *body = &who->pose.hull;
    const sweep down = {actor_center(who, s->frame, time_ns), vec_scale(s->frame->axes.up, -1),
                        body->height / 2 + CARRIED_METRES * s->frame->per_metre, 0, false};
    const map_view view = map_view_at(time_ns);
    map_hit ground;
    if (map_cast(&s->map, &view, &down, &(map_filter){0}, &ground) && ground.surface.obstacle)
        return ground.surface.obstacle;
    /* He may stand on its very edge. */
    sweep wide = down;
    wide.radius = hull_axis_low(body);
    wide.range = body->height / 2 - wide.radius / 2;
    wide.leaving_is_free = true;
    return map_cast(&s->map, &view, &wide, &(map_filter){0}, &ground) &&
                   vec_dot(ground.touch.normal, s->frame->axes.up) > 0.5
               ? ground.surface.obstacle
               : 0;
}

static volley volley_of(const shot_request *req, const sight_line *line, int64_t seen_ns)
{
    const msg_bullet *def = req->bullet ? req->bullet->bullet : NULL;
    if (!def || !req->mode || req->origin || def->launch.interval <= 0 ||
        def->count * req->power.rounds < 2)
        return (volley){.is_on = false};
    const actor *target = line->target;
    return (volley){
        .is_on = true,
        .aim = req->options->aim,
        .vector = target ? vec_sub(line->goal, actor_posed_body(target, seen_ns).position)
                         : req->options->vector,
        .target = target ? target->side.id : 0,
        .target_life = target ? target->life : 0,
        .offset = weapon_muzzle(req),
        .sight = line->direction,
        .speed_scale = req->power.speed_scale,
    };
}

static shot_terms terms_of(sim_context *ctx, const shot_request *req, const sight_line *line,
                           int64_t time_ns)
{
    const int64_t rewind_ns = rewind_of(ctx, req, time_ns);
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
        .rewind_ns = rewind_ns,
        .carrier = who && rewind_ns > 0 ? carrier_of(ctx, who, time_ns) : 0,
        .is_from_muzzle = !req->origin,
        .volley = volley_of(req, line, time_ns - rewind_ns),
    };
}

static bool goes_nowhere(const msg_bullet *def)
{
    return def && !def->hitscan && def->speed == 0 && def->min_speed == 0 && def->acceleration <= 0;
}

/* Such a bullet has a right direction however far off its goal is, as when a player fires at the
 * sky. */
static bool flies_straight_at(const aim_problem *task)
{
    const msg_bullet *def = task->def;
    return def->hitscan || (def->gravity_scale == 0 && def->late.gravity_scale == 0 &&
                            vec_length(task->target_velocity) < def->speed * task->speed_scale);
}

/* Leads a target along the way that he really went, for a projectile that is launched in the past,
 * and along the way that he will be driven. */
static bool lead(sim_context *ctx, aim_problem task, const actor *target, int64_t launch_ns,
                 aim_solution *found)
{
    if (!target || !task.def || task.def->hitscan ||
        (launch_ns >= ctx->now_ns && !target->character))
        return aim_solve(ctx, &task, found);
    const posed_body then = actor_posed_body(target, launch_ns);
    const dvec3 offset = vec_sub(task.target, then.position);
    task.target_velocity = then.velocity;
    bool is_solved = aim_solve(ctx, &task, found);
    if (!is_solved) { /* He may not keep up the speed that takes him out of reach. */
        task.target_velocity = (dvec3){0};
        is_solved = aim_solve(ctx, &task, found);
    }
    for (int pass = 0; pass < MOST_PASSES && is_solved; pass++) {
        const posed_body met =
            foresight_forecast(ctx, target, launch_ns + clock_ns(found->seconds));
        const dvec3 goal = vec_add(met.position, offset);
        if (vec_distance(goal, found->point) < SETTLED_METRES * ctx->scene->frame->per_metre)
            break;
        task.target_velocity = met.velocity;
        task.target = vec_along(goal, met.velocity, -found->seconds);
        is_solved = aim_solve(ctx, &task, found);
    }
    return is_solved;
}

/* Finds the aim from which a bullet's `launch` offset and angles put it on its goal. The offset
 * turns with the aim, so that takes a few passes. A goal about as near as the offset is long can be
 * behind the bullet's start, and for that one the passes leave the offset out. That is good enough
 * for an actor, at whom an offset stops. */
static bool lead_from_launch(sim_context *ctx, aim_problem task, const sight_line *line,
                             int64_t launch_ns, aim_solution *found)
{
    const frame *f = ctx->scene->frame;
    const msg_launch *fan = &task.def->launch;
    const bool is_far = vec_distance(line->goal, line->muzzle) > 1.5 * vec_length(fan->offset);
    const aim_problem from_muzzle = task;
    dvec3 aim = line->direction;
    double least_shortfall = INFINITY;
    bool is_solved = false, has_aim = false, has_settled = false;
    for (int pass = 0; pass < MOST_PASSES; pass++) {
        const basis axes = frame_heading(f, aim);
        const dvec3 start = vec_along(line->muzzle, basis_out(&axes, fan->offset), is_far);
        has_settled = pass > 0 && vec_distance(start, task.origin) < SETTLED_METRES * f->per_metre;
        if (has_settled)
            break;
        task.origin = start;
        is_solved = lead(ctx, task, line->target, launch_ns, found);
        least_shortfall = min_of(least_shortfall, found->shortfall);
        has_aim = launch_angles_undo(f, fan, found->direction, &aim);
    }
    found->direction = aim;
    found->shortfall = least_shortfall;
    const bool nearly_reaches =
        task.def->inherit_velocity != 0 ||
        (least_shortfall > 0 && least_shortfall < AIM_NEAR_MISS_METRES * f->per_metre);
    /* At the edge of its reach a small turn matters so much that the passes may not settle. */
    const bool is_unsure = !has_settled || !is_far || !has_aim || (!is_solved && nearly_reaches);
    return (is_unsure && aim_search_from(ctx, &from_muzzle, fan, found)) ||
           (is_solved && has_aim && has_settled && (is_far || line->target));
}

bool plan_is_offset(const shot_plan *plan)
{
    const msg_launch *fan = plan->first.def ? &plan->first.def->bullet->launch : NULL;
    return fan && !plan->is_guided &&
           (fan->yaw != 0 || fan->pitch != 0 || !vec_is_zero(fan->offset));
}

/* A bullet that steers itself, or goes nowhere, is simply pointed at a goal that it cannot be
 * thrown to. */
static bool take_aim(sim_context *ctx, const shot_request *req, int64_t time_ns, shot_plan *plan)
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
    const int64_t launch_ns = time_ns - plan->terms.rewind_ns;
    plan->is_solved = plan_is_offset(plan)
                          ? lead_from_launch(ctx, task, line, launch_ns, &plan->aim)
                          : lead(ctx, task, line->target, launch_ns, &plan->aim);
    if (!plan->is_solved)
        plan->aim = (aim_solution){line->direction, line->goal, 0,
                                   vec_distance(line->goal, line->muzzle), 0};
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
    plan->terms = terms_of(ctx, req, &plan->line, time_ns);
    plan->first = (launch){.def = req->bullet,
                           .origin = plan->line.muzzle,
                           .carrier_velocity = req->who ? req->who->velocity : (dvec3){0},
                           .seed = rng_derive(plan->seed, SEED_BULLETS),
                           .rounds = req->power.rounds,
                           .speed_scale = req->power.speed_scale};
    *why = REASON_UNREACHABLE;
    if (!take_aim(ctx, req, time_ns, plan))
        return false;

    dvec3 direction = plan->aim.direction;
    plan->kick = recoil_at(ctx, req, time_ns);
    plan->spread = 0;
    if (req->mode) {
        rng random = {rng_derive(plan->seed, SEED_SPREAD)};
        plan->spread = spread_of(req, &plan->kick);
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
