#include "service/sim/drive.h"

#include <string.h>

#include "service/base/message.h"
#include "service/sim/entry.h"
#include "service/sim/harm.h"
#include "service/sim/stride.h"

#define EXTENT_METRES 100000 /* The schema's bound on coordinates, and on speeds a second. */
#define LIFT_OFF_METRES 1    /* A second. A gentler shove upwards leaves it on the ground. */

static int64_t stride_end(int64_t time_ns)
{
    const int64_t into = time_ns % DRIVE_STRIDE_NS;
    return time_ns - into + (into < 0 ? 0 : DRIVE_STRIDE_NS);
}

static dvec3 velocity_at(const actor *a, int64_t time_ns)
{
    const drive *d = a->drive;
    const int64_t ends_ns = stride_end(a->anchor_ns);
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
static void note(const run *r, actor *a)
{
    const scene *s = r->scene;
    stance now = a->stance;
    now.position = actor_position(a, r->now_ns);
    now.aim = actor_bearing(a, s->frame, r->now_ns).aim;
    history_note(&a->history, r->now_ns, &now, a->hitboxes.items);
    history_trim(&a->history, r->now_ns - clock_ns(s->rules.max_rewind),
                 (size_t)s->limits.max_history);
}

/* Cuts its stride short. It keeps `velocity` for the next. */
static void pause_with(const run *r, actor *a, dvec3 velocity)
{
    drive *d = a->drive;
    d->velocity = d->end_velocity = velocity;
    d->ends_grounded = d->is_grounded;
    d->is_resting = false;
    actor_move(a, r->now_ns, actor_position(a, r->now_ns), (dvec3){0});
}

static void forget_orders(drive *d)
{
    d->heading = (dvec3){0};
    d->runs = d->wants_jump = false;
}

static void shove(const run *r, actor *a, dvec3 velocity)
{
    const frame *f = r->scene->frame;
    const dvec3 change = vec_sub(velocity, velocity_at(a, r->now_ns));
    a->drive->is_grounded &= vec_dot(change, f->axes.up) < LIFT_OFF_METRES * f->per_metre;
    pause_with(r, a, within_extent(f, velocity));
}

static bool is_outside(const frame *f, dvec3 position)
{
    return !vec_equal(position, within_extent(f, position));
}

/* Lays its stride from now on. False, leaving it paused, if it has gone out of the world. */
static bool lay_stride(run *r, actor *a)
{
    const frame *f = r->scene->frame;
    drive *d = a->drive;
    if (!a->vitals.is_alive)
        forget_orders(d);
    pause_with(r, a, velocity_at(a, r->now_ns));
    const dvec3 feet = a->stance.position;
    const double seconds = clock_seconds(stride_end(r->now_ns) - r->now_ns);
    const stride_start start = {rounded(feet), d->velocity,   d->is_grounded, d->heading,
                                d->runs,       d->wants_jump, seconds};
    note(r, a);
    if (is_outside(f, feet) || vec_dot(feet, f->axes.up) < d->rules.kill_height)
        return false;
    const stride next = stride_plan(r, &a->stance.hull, &d->rules, &start);
    if (run_is_spent(r))
        return true;
    if (is_outside(f, next.from) || is_outside(f, vec_add(next.from, next.shift)))
        return false;
    actor_move(a, r->now_ns, rounded(next.from), vec_scale(next.shift, 1 / seconds));
    if (vec_distance(next.from, feet) > frame_skin(f))
        note(r, a);
    d->velocity = within_extent(f, next.velocity);
    d->end_velocity = within_extent(f, next.end_velocity);
    d->is_grounded = next.is_grounded;
    d->ends_grounded = next.ends_grounded;
    d->wants_jump &= !next.has_jumped;
    d->is_resting = next.is_grounded && vec_is_zero(d->heading) && vec_is_zero(next.velocity) &&
                    vec_is_zero(d->push) && vec_equal(a->stance.position, start.feet);
    return true;
}

static void stride_on(run *r, actor *a)
{
    drive *d = a->drive;
    d->is_grounded = d->ends_grounded;
    if (!vec_is_zero(d->push))
        shove(r, a, vec_add(d->end_velocity, d->push));
    d->push = (dvec3){0};
    if (lay_stride(r, a))
        return;
    d->is_grounded = false;
    pause_with(r, a, (dvec3){0});
    d->is_resting = true;
    if (a->vitals.is_alive)
        harm_wound(r, a, INFINITY, 0);
}

void drive_begin(run *r)
{
    r->stride_ns = r->scene->driven_count ? stride_end(r->now_ns) : TIMER_NEVER;
}

void drive_arrive(run *r)
{
    scene *s = r->scene;
    run_spend(r, (int64_t)s->actors.count / 8);
    for (size_t i = 0; i < s->actors.count; i++) {
        actor *a = s->actors.items[i];
        if (drive_is_on(a) && !a->drive->is_resting)
            stride_on(r, a);
    }
    scene_note_motion(s, r->now_ns);
    drive_begin(r);
}

void drive_halt(run *r)
{
    scene *s = r->scene;
    r->stride_ns = TIMER_NEVER;
    if (r->kind != RUN_LIVE || !s->driven_count)
        return;
    for (size_t i = 0; i < s->actors.count; i++) {
        actor *a = s->actors.items[i];
        if (!drive_is_on(a))
            continue;
        forget_orders(a->drive);
        pause_with(r, a, velocity_at(a, r->now_ns));
        note(r, a);
    }
    scene_note_motion(s, r->now_ns);
}

void drive_settle(run *r, bool everyone)
{
    scene *s = r->scene;
    if (!s->driven_count)
        return;
    for (size_t i = 0; i < s->actors.count; i++) {
        actor *a = s->actors.items[i];
        if (drive_is_on(a) && (everyone || a->drive->is_stale)) {
            a->drive->is_stale = false;
            lay_stride(r, a);
        }
    }
    scene_note_motion(s, r->now_ns);
}

void drive_order(run *r, actor *a, const msg_command *move)
{
    scene *s = r->scene;
    drive *d = a->drive;
    const dvec3 up = s->frame->axes.up;
    const dvec3 heading = vec_unit_or(vec_flatten(move->direction, up), (dvec3){0});
    /* Saying the same again changes nothing, however often a caller ticks. */
    if (vec_equal(heading, d->heading) && move->run == d->runs && move->jump == d->wants_jump)
        return;
    d->heading = heading;
    d->runs = move->run;
    d->wants_jump = move->jump;
    lay_stride(r, a);
    s->top_speed = greater(s->top_speed, vec_length(a->velocity));
    scene_open_window(s, r->now_ns, r->now_ns);
}

void drive_push(const run *r, actor *a, dvec3 impulse)
{
    drive *d = a->drive;
    d->push = within_extent(r->scene->frame, vec_along(d->push, impulse, d->rules.impulse_scale));
    d->is_resting &= vec_is_zero(d->push);
}

bool drive_reserve(actor *a, const msg_actor *entry)
{
    if (!a->drive && (entry->driven || entry->has.movement))
        return (a->drive = mem_alloc(1, sizeof *a->drive)) != NULL;
    return true;
}

bool drive_is_used(const drive *d)
{
    return d->is_on || memchr(&d->rules.has, true, sizeof d->rules.has) != NULL;
}

static void take_rules(const frame *f, drive *d, const msg_actor *entry)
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

void drive_take_settings(run *r, actor *a, const msg_actor *entry)
{
    drive *d = a->drive;
    const bool is_on = ENTRY_NAMES(entry, driven) ? entry->driven : d->is_on;
    take_rules(r->scene->frame, d, entry);
    if (is_on != d->is_on) {
        /* The service takes over the game's velocity. The game gets back one who stands still. */
        *d = (drive){d->rules, is_on, .is_stale = true};
        pause_with(r, a, is_on ? within_extent(r->scene->frame, a->velocity) : (dvec3){0});
        a->is_derived = false;
        r->scene->driven_count += is_on ? 1 : -1;
    }
    if (!drive_is_used(d)) {
        mem_free(d);
        a->drive = NULL;
    }
}

void drive_take_motion(run *r, actor *a, const msg_actor *entry)
{
    drive *d = a->drive;
    /* Sending back what was read changes nothing. */
    const bool is_placed =
        ENTRY_NAMES(entry, position) && !vec_equal(entry->position, actor_position(a, r->now_ns));
    if (is_placed || entry->respawn) {
        d->is_grounded = false;
        d->push = (dvec3){0};
        pause_with(r, a, (dvec3){0});
        d->is_stale = true;
    }
    if (is_placed)
        a->stance.position = entry->position;
    if (entry->respawn)
        forget_orders(d);
    if (ENTRY_NAMES(entry, velocity) && !vec_equal(entry->velocity, velocity_at(a, r->now_ns))) {
        shove(r, a, entry->velocity);
        d->is_stale = true;
    }
    d->is_stale |= ENTRY_NAMES(entry, body) && a->body && strcmp(entry->body, a->body->name) != 0;
}

msg_driven_pose drive_pose(const actor *a, int64_t now_ns)
{
    return (msg_driven_pose){a->side.id, actor_position(a, now_ns), velocity_at(a, now_ns),
                             a->drive->is_grounded, .has = {0}};
}

void drive_view(const actor *a, int64_t now_ns, msg_actor *out)
{
    out->movement = a->drive->rules;
    out->has.movement = drive_is_used(a->drive);
    if (!a->drive->is_on)
        return;
    out->driven = true;
    out->velocity = velocity_at(a, now_ns);
    out->on_ground = a->drive->is_grounded;
    out->has.driven = out->has.velocity = out->has.on_ground = true;
}
