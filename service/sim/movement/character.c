#include "service/sim/movement/character.h"

#include <string.h>

#include "service/sim/bullets/effect.h"
#include "service/sim/movement/move_and_slide.h"
#include "service/sim/movement/movers.h"

#define EXTENT_METRES 100000 /* The schema's bound on coordinates, and on speeds a second. */

/* Less that of the ground. */
static dvec3 own_velocity(const actor *a, int64_t time_ns)
{
    const character *c = a->character;
    const int64_t ends_ns = character_step_end(a->anchor_ns);
    return time_ns >= ends_ns
               ? c->end_velocity
               : vec_lerp(c->velocity, c->end_velocity,
                          (double)(time_ns - a->anchor_ns) / (double)(ends_ns - a->anchor_ns));
}

dvec3 character_velocity(const actor *a, int64_t time_ns)
{
    return vec_add(own_velocity(a, time_ns), a->character->ground_velocity);
}

static dvec3 within_extent(const frame *f, dvec3 v)
{
    const double most = EXTENT_METRES * f->per_metre;
    return vec_min(vec_max(v, (dvec3){-most, -most, -most}), (dvec3){most, most, most});
}

/* To nine decimals, so that one who lands on a floor at 0 is at 0 and not at 1e-17. */
static dvec3 rounded(dvec3 v)
{
    return (dvec3){floor(v.x * 1e9 + 0.5) / 1e9, floor(v.y * 1e9 + 0.5) / 1e9,
                   floor(v.z * 1e9 + 0.5) / 1e9};
}

static void record_position(const sim_context *ctx, actor *a)
{
    const scene *s = ctx->scene;
    actor_record_position(a, ctx->now_ns);
    pose_history_trim(&a->history, ctx->now_ns - clock_ns(s->rules.max_rewind),
                      (size_t)s->limits.max_history);
}

/* Cuts his step short. He keeps `velocity` for the next. */
static void pause_with(const sim_context *ctx, actor *a, dvec3 velocity)
{
    character *c = a->character;
    c->velocity = c->end_velocity = velocity;
    c->ends_grounded = c->is_grounded;
    c->is_resting = false;
    actor_move(a, ctx->now_ns, actor_position(a, ctx->now_ns), (dvec3){0});
}

void character_forget_orders(character *c)
{
    c->heading = (dvec3){0};
    c->runs = c->wants_jump = false;
}

static void shove(const sim_context *ctx, actor *a, dvec3 velocity)
{
    const frame *f = ctx->scene->frame;
    const dvec3 change = vec_sub(velocity, own_velocity(a, ctx->now_ns));
    a->character->is_grounded &= !character_lifts_off(f, change);
    pause_with(ctx, a, within_extent(f, velocity));
}

static bool is_outside(const frame *f, dvec3 position)
{
    return !vec_equal(position, within_extent(f, position));
}

bool character_has_headroom(sim_context *ctx, const actor *a, dvec3 feet, const msg_body *body)
{
    const dvec3 up = ctx->scene->frame->axes.up;
    const double rise = body->height - a->pose.hull.height - frame_skin(ctx->scene->frame);
    const cast_capsule hull_now = capsule_cast_prepare(ctx, a, a->character->rules.max_slope);
    capsule_hit ceiling;
    return rise <= 0 || !capsule_cast(&hull_now, feet, up, rise, &ceiling);
}

/* A pose cannot snap in the middle of a transition, so he then waits for the end of the tick. */
static bool take_wanted_body(sim_context *ctx, actor *a)
{
    character *c = a->character;
    if (!c->wanted_body || actor_is_changing(a))
        return false;
    const definition *body = arsenal_find(ctx->scene->arsenal, DEF_BODY, c->wanted_body);
    if (!body || !character_has_headroom(ctx, a, actor_position(a, ctx->now_ns), body->body))
        return false;
    pose next = pose_retain(&a->pose);
    if (!budget_note_memory(&ctx->budget, pose_set_body(&next, &a->history.spares, body->body)) ||
        pose_bones_needed(&next) > pose_bone_count(&next)) {
        pose_release(&next, &a->history.spares);
        return false;
    }
    pose_refresh(&next, ctx->scene->frame);
    actor_snap_pose(a, next, ctx->now_ns);
    a->body = body;
    c->wanted_body = NULL;
    scene_open_window(ctx->scene, ctx->now_ns, ctx->now_ns);
    return true;
}

static void take_step(sim_context *ctx, actor *a, const move_input *start, const move_step *next)
{
    const frame *f = ctx->scene->frame;
    character *c = a->character;
    const double jump = vec_distance(next->from, a->position);
    actor_move(a, ctx->now_ns, rounded(next->from), vec_scale(next->shift, 1 / start->seconds));
    if (jump > frame_skin(f))
        record_position(ctx, a);
    scene_note_step(ctx->scene, a, jump);
    c->velocity = within_extent(f, next->velocity);
    c->end_velocity = within_extent(f, next->end_velocity);
    c->ground_velocity = within_extent(f, next->ground_velocity);
    c->is_grounded = next->is_grounded;
    c->ends_grounded = next->ends_grounded;
    c->wants_jump &= !next->has_jumped;
    c->is_resting = next->is_grounded && vec_is_zero(c->heading) && vec_is_zero(next->velocity) &&
                    vec_is_zero(next->shift) && vec_is_zero(next->ground_velocity) &&
                    vec_is_zero(c->push) && vec_equal(a->position, start->feet);
    if (next->is_grounded && vec_is_zero(next->velocity) && vec_is_zero(c->push))
        a->vitals.pushed_by = 0;
}

/* Plans his step from now on. False, leaving him paused, if he has gone out of the world. */
static bool plan_step(sim_context *ctx, actor *a)
{
    const frame *f = ctx->scene->frame;
    character *c = a->character;
    if (!a->vitals.is_alive)
        character_forget_orders(c);
    pause_with(ctx, a, own_velocity(a, ctx->now_ns));
    const dvec3 feet = a->position;
    const move_input start = {rounded(feet),
                              c->velocity,
                              c->ground_velocity,
                              c->is_grounded,
                              c->heading,
                              c->runs,
                              c->wants_jump,
                              clock_seconds(character_step_end(ctx->now_ns) - ctx->now_ns),
                              false,
                              effects_scales(ctx, a).speed};
    record_position(ctx, a);
    if (is_outside(f, feet) || vec_dot(feet, f->axes.up) < c->rules.kill_height)
        return false;
    budget_spend(&ctx->budget, 1);
    take_wanted_body(ctx, a);
    const move_step next = move_and_slide(ctx, a, &start);
    if (budget_is_spent(&ctx->budget))
        return true;
    if (is_outside(f, next.from) || is_outside(f, vec_add(next.from, next.shift)))
        return false;
    take_step(ctx, a, &start, &next);
    return true;
}

static void step_on(sim_context *ctx, actor *a)
{
    character *c = a->character;
    c->is_grounded = c->ends_grounded;
    if (!vec_is_zero(c->push))
        shove(ctx, a, vec_add(c->end_velocity, c->push));
    c->push = (dvec3){0};
    if (plan_step(ctx, a))
        return;
    c->is_grounded = false;
    c->ground_velocity = (dvec3){0};
    pause_with(ctx, a, (dvec3){0});
    c->is_resting = true;
    if (a->vitals.is_alive)
        damage_kill_by_fall(ctx, a);
}

static bool is_near_mover(sim_context *ctx, const actor *a, int64_t until_ns)
{
    const double travel = vec_length(a->velocity) * clock_seconds(CHARACTER_STEP_NS);
    return collision_has_obstacles(&ctx->scene->map) &&
           movers_near(ctx, &a->pose.hull, actor_position(a, ctx->now_ns), travel, until_ns).count >
               0;
}

void character_begin(sim_context *ctx)
{
    ctx->character_step_ns =
        ctx->scene->driven_count ? character_step_end(ctx->now_ns) : TIMER_NEVER;
}

void character_arrive(sim_context *ctx)
{
    scene *s = ctx->scene;
    budget_spend(&ctx->budget, (int64_t)s->actors.count / 8);
    scene_open_window(s, ctx->now_ns, ctx->now_ns);
    for (size_t i = 0; i < s->actors.count; i++) {
        actor *a = s->actors.items[i];
        if (actor_is_driven(a) &&
            (!a->character->is_resting || is_near_mover(ctx, a, ctx->now_ns + CHARACTER_STEP_NS)))
            step_on(ctx, a);
    }
    scene_note_motion(s, ctx->now_ns);
    character_begin(ctx);
}

void character_give_way(sim_context *ctx, double seconds)
{
    scene *s = ctx->scene;
    for (size_t i = 0; i < s->actors.count && s->driven_count; i++) {
        actor *a = s->actors.items[i];
        if (!actor_is_driven(a) || !is_near_mover(ctx, a, ctx->now_ns + clock_ns(seconds)))
            continue;
        const dvec3 shift = move_with_movers(ctx, a, seconds);
        pause_with(ctx, a, own_velocity(a, ctx->now_ns));
        record_position(ctx, a);
        a->position = within_extent(s->frame, vec_add(a->position, shift));
        a->character->is_stale = true;
    }
}

void character_halt(sim_context *ctx)
{
    scene *s = ctx->scene;
    ctx->character_step_ns = TIMER_NEVER;
    if (!s->driven_count)
        return;
    for (size_t i = 0; i < s->actors.count; i++) {
        actor *a = s->actors.items[i];
        if (!actor_is_driven(a))
            continue;
        character_forget_orders(a->character);
        pause_with(ctx, a, own_velocity(a, ctx->now_ns));
        record_position(ctx, a);
    }
    scene_note_motion(s, ctx->now_ns);
}

void character_settle(sim_context *ctx, replan_scope scope)
{
    scene *s = ctx->scene;
    if (!s->driven_count)
        return;
    scene_note_motion(s, ctx->now_ns);
    for (size_t i = 0; i < s->actors.count; i++) {
        actor *a = s->actors.items[i];
        if (actor_is_driven(a) && (scope == REPLAN_EVERYONE || a->character->is_stale ||
                                   (scope == REPLAN_NEAR_MOVERS &&
                                    is_near_mover(ctx, a, character_step_end(ctx->now_ns))))) {
            a->character->is_stale = false;
            plan_step(ctx, a);
        }
    }
    scene_note_motion(s, ctx->now_ns);
}

void character_stand_up(sim_context *ctx, actor *a)
{
    if (actor_is_driven(a) && take_wanted_body(ctx, a))
        plan_step(ctx, a);
}

void character_order(sim_context *ctx, actor *a, const msg_command *move)
{
    character *c = a->character;
    const dvec3 up = ctx->scene->frame->axes.up;
    const dvec3 heading = vec_unit_or(vec_flatten(move->direction, up), (dvec3){0});
    /* Saying the same again changes nothing, however often a caller ticks. */
    if (vec_equal(heading, c->heading) && move->run == c->runs && move->jump == c->wants_jump)
        return;
    c->heading = heading;
    c->runs = move->run;
    c->wants_jump = move->jump;
    plan_step(ctx, a);
}

void character_push(const sim_context *ctx, actor *a, dvec3 impulse)
{
    character *c = a->character;
    c->push = within_extent(ctx->scene->frame, vec_along(c->push, impulse, c->rules.impulse_scale));
    c->is_resting &= vec_is_zero(c->push);
}

bool character_is_used(const character *c)
{
    return c->is_on || memchr(&c->rules.has, true, sizeof c->rules.has) != NULL;
}

void character_switch(sim_context *ctx, actor *a, bool is_on)
{
    *a->character = (character){a->character->rules, .is_on = is_on, .is_stale = true};
    pause_with(ctx, a, is_on ? within_extent(ctx->scene->frame, a->velocity) : (dvec3){0});
    a->is_derived = false;
    a->last_move = (dvec3){0};
    ctx->scene->driven_count += is_on ? 1 : -1;
}

void character_place(const sim_context *ctx, actor *a, dvec3 position)
{
    character *c = a->character;
    c->is_grounded = false;
    c->push = c->ground_velocity = (dvec3){0};
    c->is_stale = true;
    pause_with(ctx, a, (dvec3){0});
    a->position = position;
}

void character_set_velocity(const sim_context *ctx, actor *a, dvec3 velocity)
{
    shove(ctx, a, vec_sub(velocity, a->character->ground_velocity));
    a->character->is_stale = true;
}

msg_driven_pose character_pose(const actor *a, int64_t now_ns)
{
    return (msg_driven_pose){a->side.id, actor_position(a, now_ns), character_velocity(a, now_ns),
                             a->character->is_grounded, .has = {0}};
}

void character_view(const actor *a, int64_t now_ns, msg_actor *out)
{
    out->movement = a->character->rules;
    out->has.movement = character_is_used(a->character);
    if (!a->character->is_on)
        return;
    out->driven = true;
    out->velocity = character_velocity(a, now_ns);
    out->on_ground = a->character->is_grounded;
    out->has.driven = out->has.velocity = out->has.on_ground = true;
}
