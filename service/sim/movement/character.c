#include "service/sim/movement/character.h"

#include <string.h>

#include "service/base/message.h"
#include "service/sim/bullets/damage.h"
#include "service/sim/movement/move_and_slide.h"
#include "service/sim/world/entry.h"

#define EXTENT_METRES 100000 /* The schema's bound on coordinates, and on speeds a second. */
#define LIFT_OFF_METRES 1    /* A second. A gentler shove upwards leaves it on the ground. */

static int64_t step_end(int64_t time_ns)
{
    const int64_t into = time_ns % CHARACTER_STEP_NS;
    return time_ns - into + (into < 0 ? 0 : CHARACTER_STEP_NS);
}

static dvec3 velocity_at(const actor *a, int64_t time_ns)
{
    const character *d = a->character;
    const int64_t ends_ns = step_end(a->anchor_ns);
    return time_ns >= ends_ns
               ? d->end_velocity
               : vec_lerp(d->velocity, d->end_velocity,
                          (double)(time_ns - a->anchor_ns) / (double)(ends_ns - a->anchor_ns));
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

/* Adds a keyframe in the middle of a span, over which it may be turning. */
static void note(const sim_context *ctx, actor *a)
{
    const scene *s = ctx->scene;
    pose now = a->pose;
    now.position = actor_position(a, ctx->now_ns);
    now.aim = actor_aim_pose(a, s->frame, ctx->now_ns).aim;
    pose_history_record(&a->history, ctx->now_ns, &now, a->hitboxes.items);
    pose_history_trim(&a->history, ctx->now_ns - clock_ns(s->rules.max_rewind),
                      (size_t)s->limits.max_history);
}

/* Cuts its stride short. It keeps `velocity` for the next. */
static void pause_with(const sim_context *ctx, actor *a, dvec3 velocity)
{
    character *d = a->character;
    d->velocity = d->end_velocity = velocity;
    d->ends_grounded = d->is_grounded;
    d->is_resting = false;
    actor_move(a, ctx->now_ns, actor_position(a, ctx->now_ns), (dvec3){0});
}

static void forget_orders(character *d)
{
    d->heading = (dvec3){0};
    d->runs = d->wants_jump = false;
}

static void shove(const sim_context *ctx, actor *a, dvec3 velocity)
{
    const frame *f = ctx->scene->frame;
    const dvec3 change = vec_sub(velocity, velocity_at(a, ctx->now_ns));
    a->character->is_grounded &= vec_dot(change, f->axes.up) < LIFT_OFF_METRES * f->per_metre;
    pause_with(ctx, a, within_extent(f, velocity));
}

static bool is_outside(const frame *f, dvec3 position)
{
    return !vec_equal(position, within_extent(f, position));
}

/* Lays its stride from now on. False, leaving it paused, if it has gone out of the world. */
static bool plan_step(sim_context *ctx, actor *a)
{
    const frame *f = ctx->scene->frame;
    character *d = a->character;
    if (!a->vitals.is_alive)
        forget_orders(d);
    pause_with(ctx, a, velocity_at(a, ctx->now_ns));
    const dvec3 feet = a->pose.position;
    const double seconds = clock_seconds(step_end(ctx->now_ns) - ctx->now_ns);
    const move_input start = {rounded(feet), d->velocity,   d->is_grounded, d->heading,
                              d->runs,       d->wants_jump, seconds};
    note(ctx, a);
    if (is_outside(f, feet) || vec_dot(feet, f->axes.up) < d->rules.kill_height)
        return false;
    const move_step next = move_and_slide(ctx, &a->pose.hull, &d->rules, &start);
    if (context_is_spent(ctx))
        return true;
    if (is_outside(f, next.from) || is_outside(f, vec_add(next.from, next.shift)))
        return false;
    actor_move(a, ctx->now_ns, rounded(next.from), vec_scale(next.shift, 1 / seconds));
    if (vec_distance(next.from, feet) > frame_skin(f))
        note(ctx, a);
    d->velocity = within_extent(f, next.velocity);
    d->end_velocity = within_extent(f, next.end_velocity);
    d->is_grounded = next.is_grounded;
    d->ends_grounded = next.ends_grounded;
    d->wants_jump &= !next.has_jumped;
    d->is_resting = next.is_grounded && vec_is_zero(d->heading) && vec_is_zero(next.velocity) &&
                    vec_is_zero(d->push) && vec_equal(a->pose.position, start.feet);
    return true;
}

static void step_on(sim_context *ctx, actor *a)
{
    character *d = a->character;
    d->is_grounded = d->ends_grounded;
    if (!vec_is_zero(d->push))
        shove(ctx, a, vec_add(d->end_velocity, d->push));
    d->push = (dvec3){0};
    if (plan_step(ctx, a))
        return;
    d->is_grounded = false;
    pause_with(ctx, a, (dvec3){0});
    d->is_resting = true;
    if (a->vitals.is_alive)
        damage_take_health(ctx, a, INFINITY, 0);
}

void character_begin(sim_context *ctx)
{
    ctx->character_step_ns = ctx->scene->driven_count ? step_end(ctx->now_ns) : TIMER_NEVER;
}

void character_arrive(sim_context *ctx)
{
    scene *s = ctx->scene;
    context_spend(ctx, (int64_t)s->actors.count / 8);
    for (size_t i = 0; i < s->actors.count; i++) {
        actor *a = s->actors.items[i];
        if (actor_is_driven(a) && !a->character->is_resting)
            step_on(ctx, a);
    }
    scene_note_motion(s, ctx->now_ns);
    character_begin(ctx);
}

void character_halt(sim_context *ctx)
{
    scene *s = ctx->scene;
    ctx->character_step_ns = TIMER_NEVER;
    if (ctx->kind != CONTEXT_LIVE || !s->driven_count)
        return;
    for (size_t i = 0; i < s->actors.count; i++) {
        actor *a = s->actors.items[i];
        if (!actor_is_driven(a))
            continue;
        forget_orders(a->character);
        pause_with(ctx, a, velocity_at(a, ctx->now_ns));
        note(ctx, a);
    }
    scene_note_motion(s, ctx->now_ns);
}

void character_settle(sim_context *ctx, bool everyone)
{
    scene *s = ctx->scene;
    if (!s->driven_count)
        return;
    for (size_t i = 0; i < s->actors.count; i++) {
        actor *a = s->actors.items[i];
        if (actor_is_driven(a) && (everyone || a->character->is_stale)) {
            a->character->is_stale = false;
            plan_step(ctx, a);
        }
    }
    scene_note_motion(s, ctx->now_ns);
}

void character_order(sim_context *ctx, actor *a, const msg_command *move)
{
    scene *s = ctx->scene;
    character *d = a->character;
    const dvec3 up = s->frame->axes.up;
    const dvec3 heading = vec_unit_or(vec_flatten(move->direction, up), (dvec3){0});
    /* Saying the same again changes nothing, however often a caller ticks. */
    if (vec_equal(heading, d->heading) && move->run == d->runs && move->jump == d->wants_jump)
        return;
    d->heading = heading;
    d->runs = move->run;
    d->wants_jump = move->jump;
    plan_step(ctx, a);
    s->top_speed = max_of(s->top_speed, vec_length(a->velocity));
    scene_open_window(s, ctx->now_ns, ctx->now_ns);
}

void character_push(const sim_context *ctx, actor *a, dvec3 impulse)
{
    character *d = a->character;
    d->push = within_extent(ctx->scene->frame, vec_along(d->push, impulse, d->rules.impulse_scale));
    d->is_resting &= vec_is_zero(d->push);
}

bool character_reserve(actor *a, const msg_actor *entry)
{
    if (!a->character && (entry->driven || entry->has.movement))
        return (a->character = mem_alloc(1, sizeof *a->character)) != NULL;
    return true;
}

bool character_is_used(const character *d)
{
    return d->is_on || memchr(&d->rules.has, true, sizeof d->rules.has) != NULL;
}

static void take_rules(const frame *f, character *d, const msg_actor *entry)
{
    const msg_movement before = d->rules;
    if (entry->unset.movement)
        d->rules = (msg_movement){0};
    if (entry->has.movement) /* It holds no map, so merging takes no memory. */
        message_merge(&msg_movement_type, &d->rules, &entry->movement, NULL);
    memset(&d->rules.unset, 0, sizeof d->rules.unset);
    message_fill_defaults(&msg_movement_type, &d->rules, f->per_metre);
    d->is_stale |= !message_equal(&msg_movement_type, &before, &d->rules);
}

void character_take_settings(sim_context *ctx, actor *a, const msg_actor *entry)
{
    character *d = a->character;
    const bool is_on = ENTRY_NAMES(entry, driven) ? entry->driven : d->is_on;
    take_rules(ctx->scene->frame, d, entry);
    if (is_on != d->is_on) {
        /* The service takes over the game's velocity. The game gets back one who stands still. */
        *d = (character){d->rules, is_on, .is_stale = true};
        pause_with(ctx, a, is_on ? within_extent(ctx->scene->frame, a->velocity) : (dvec3){0});
        a->is_derived = false;
        ctx->scene->driven_count += is_on ? 1 : -1;
    }
    if (!character_is_used(d)) {
        mem_free(d);
        a->character = NULL;
    }
}

void character_take_motion(sim_context *ctx, actor *a, const msg_actor *entry)
{
    character *d = a->character;
    /* Sending back what was read changes nothing. */
    const bool is_placed =
        ENTRY_NAMES(entry, position) && !vec_equal(entry->position, actor_position(a, ctx->now_ns));
    if (is_placed || entry->respawn) {
        d->is_grounded = false;
        d->push = (dvec3){0};
        pause_with(ctx, a, (dvec3){0});
        d->is_stale = true;
    }
    if (is_placed)
        a->pose.position = entry->position;
    if (entry->respawn)
        forget_orders(d);
    if (ENTRY_NAMES(entry, velocity) && !vec_equal(entry->velocity, velocity_at(a, ctx->now_ns))) {
        shove(ctx, a, entry->velocity);
        d->is_stale = true;
    }
    d->is_stale |= ENTRY_NAMES(entry, body) && a->body && strcmp(entry->body, a->body->name) != 0;
}

msg_driven_pose character_pose(const actor *a, int64_t now_ns)
{
    return (msg_driven_pose){a->side.id, actor_position(a, now_ns), velocity_at(a, now_ns),
                             a->character->is_grounded, .has = {0}};
}

void character_view(const actor *a, int64_t now_ns, msg_actor *out)
{
    out->movement = a->character->rules;
    out->has.movement = character_is_used(a->character);
    if (!a->character->is_on)
        return;
    out->driven = true;
    out->velocity = velocity_at(a, now_ns);
    out->on_ground = a->character->is_grounded;
    out->has.driven = out->has.velocity = out->has.on_ground = true;
}
