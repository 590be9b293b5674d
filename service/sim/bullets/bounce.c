#include "service/sim/bullets/bounce.h"

#include "service/sim/bullets/vs_map.h"

#define STEEPEST_REST                                                                              \
    0.7071 /* The cosine of the steepest slope that a thing lies on: 45 degrees. */
#define LOWEST_HOP_METRES 0.001 /* A chord sags by this much, so no lower hop can be flown. */
#define LONGEST_RIDE 0.25       /* In seconds, of one chord on a turning obstacle. */

/* Nothing rolls or slides. A thing goes down a slope, or ahead of what pushes it, in small hops
 * of at least these speeds, in metres a second. */
#define SLIDING_HOP 0.3
#define PUSHED_HOP 0.5

/* Bounces this close together get a bullet nowhere: between steep faces, and when it has no room.
 */
#define WEDGED_METRES 0.05
#define CRUSHED_METRES 0.001
enum { MOST_STALLS = 12 };

/* How squarely gravity presses it onto a surface, from -1 to 1. Without gravity, 1. */
static double bearing_of(const sim_context *ctx, double gravity, dvec3 normal)
{
    return gravity == 0 ? 1 : copysign(1, gravity) * vec_dot(normal, ctx->scene->frame->axes.up);
}

static bool is_shut_in(const sim_context *ctx, const bullet *b, dvec3 position)
{
    const surface *what = &b->extras->next.surface;
    const map_view view = bullet_view(b, ctx->flight_ns);
    motion now;
    const obstacle *o =
        what->obstacle ? map_obstacle(&ctx->scene->map, &view, what->obstacle, &now) : NULL;
    return o && what->part < o->solid_count &&
           convex_encloses(&o->solids[what->part], transform_in(&now.start, position));
}

static bool has_bounces_left(const sim_context *ctx, const bullet *b)
{
    const msg_bounce *rule = &bullet_def(b)->bounce;
    return bullet_def(b)->has.bounce && b->extras->bounces < ctx->scene->limits.max_bounces &&
           (rule->count < 0 || b->extras->has_rested || b->extras->bounces < rule->count);
}

static double restitution_of(const msg_bullet *def)
{
    return def->stick >> LAYER_MAP & 1 ? 0 : def->bounce.restitution;
}

/* Counts the bounce, and returns how far the bullet has come since the last, in metres. */
static double count_stall(const sim_context *ctx, bullet *b, bool is_borne)
{
    const trajectory *f = &b->trajectory;
    const double here = f->travelled + (f->is_resting ? 0 : b->extras->next.touch.distance);
    const double gone = (here - b->extras->bounced_at) / ctx->scene->frame->per_metre;
    const bool stalls = gone < (is_borne ? CRUSHED_METRES : WEDGED_METRES);
    b->extras->stalls = stalls ? b->extras->stalls + 1 : 0;
    b->extras->bounced_at = here;
    return gone;
}

/* Its velocity off a surface that cannot hold it, as that surface sees it. `mirrored` is what a
 * perfect bounce would give. */
static dvec3 glance_off(const sim_context *ctx, const bullet *b, dvec3 mirrored, double gravity)
{
    const next_hit *wall = &b->extras->next;
    const frame *in = ctx->scene->frame;
    const dvec3 normal = wall->touch.normal;
    const dvec3 damped = vec_scale(mirrored, bullet_def(b)->bounce.restitution);
    const bool is_pressed = bearing_of(ctx, gravity, normal) > 1e-3;
    const double least = SLIDING_HOP * in->per_metre;
    if (!(is_pressed || wall->is_moving || b->trajectory.is_resting) ||
        vec_dot(damped, normal) >= least)
        return damped;
    /* Damping each of these hops would bring it to a halt on a slope that nothing could lie on. */
    const dvec3 along = vec_flatten(is_pressed ? mirrored : damped, normal);
    return vec_along(along, normal, least);
}

bool bounce_plan(const sim_context *ctx, bullet *b, dvec3 position, rebound *result)
{
    const bool sticks = bullet_def(b)->stick >> LAYER_MAP & 1 &&
                        b->extras->bounces <= ctx->scene->limits.max_bounces;
    if (!(sticks || has_bounces_left(ctx, b)) || is_shut_in(ctx, b, position))
        return false;
    const msg_bullet *def = bullet_def(b);
    const trajectory_rules rules = bullet_rules(ctx, def);
    const frame *in = ctx->scene->frame;
    const next_hit *wall = &b->extras->next;
    const dvec3 normal = wall->touch.normal, carried = vs_map_surface_velocity(ctx, b);
    dvec3 mirrored = vec_sub(trajectory_velocity(&b->trajectory, ctx->flight_ns), carried);
    if (vec_dot(mirrored, normal) < 0) /* A chord can graze what the true path was leaving. */
        mirrored = vec_reflect(mirrored, normal);
    *result = (rebound){mirrored, false};
    if (def->hitscan)
        return true;

    const double gravity = trajectory_gravity(&b->trajectory, &rules);
    const bool is_borne = bearing_of(ctx, gravity, normal) >= STEEPEST_REST;
    const double gone = count_stall(ctx, b, is_borne);
    const bool is_stalled = b->extras->stalls >= MOST_STALLS;
    if (is_stalled && gone < CRUSHED_METRES && (wall->is_moving || b->trajectory.is_resting))
        return false;
    const double restitution = restitution_of(def);
    const double slowest =
        max_of(def->bounce.rest_speed, sqrt(2 * fabs(gravity) * LOWEST_HOP_METRES * in->per_metre));
    const bool is_slow = restitution * vec_length(mirrored) <= slowest;
    const bool is_wedged = is_stalled && gravity != 0 && bearing_of(ctx, gravity, normal) > 0;
    if (restitution == 0 || (is_borne && is_slow) || is_wedged) {
        *result = (rebound){carried, true};
        return true;
    }
    dvec3 velocity =
        is_borne ? vec_scale(mirrored, restitution) : glance_off(ctx, b, mirrored, gravity);
    if (b->trajectory.is_resting && !is_borne &&
        fabs(bearing_of(ctx, gravity, normal)) < STEEPEST_REST)
        velocity = vec_along(velocity, in->axes.up, copysign(PUSHED_HOP * in->per_metre, gravity));
    velocity = vec_add(velocity, carried);
    /* It cannot follow a surface that recedes only when the game next reports it. */
    const bool is_held_up =
        !wall->is_moving && vec_dot(carried, normal) < 0 && vec_dot(velocity, normal) < 0;
    if (is_held_up)
        velocity = vec_along(vec_flatten(velocity, normal), normal, SLIDING_HOP * in->per_metre);
    *result = is_held_up && is_borne
                  ? (rebound){carried, true}
                  : (rebound){trajectory_limit_speed(&rules, velocity, normal), false};
    return true;
}

/* `normal` is in the obstacle's own space. */
static void perch_on(bullet *b, const transform *place, dvec3 position, dvec3 normal)
{
    b->extras->perch = transform_in(place, position);
    b->extras->perch_normal = normal;
}

static void leave_perch(bullet *b)
{
    b->extras->rests_on = 0;
    b->extras->perch = b->extras->perch_normal = (dvec3){0};
}

void bounce_apply(const sim_context *ctx, bullet *b, double distance, const rebound *result)
{
    bullet_extras *extras = b->extras;
    const next_hit *wall = &extras->next;
    trajectory_redirect(&b->trajectory, ctx->flight_ns, distance, result->velocity);
    b->trajectory.is_resting = result->rests;
    extras->has_rested |= result->rests;
    extras->bounces++;
    leave_perch(b);
    const map_view view = bullet_view(b, ctx->flight_ns);
    motion now;
    if (!result->rests || !wall->surface.obstacle ||
        !map_obstacle(&ctx->scene->map, &view, wall->surface.obstacle, &now))
        return;
    /* One that is stuck or wedged is never tipped off, so it needs no normal. */
    const bool is_held = restitution_of(bullet_def(b)) == 0 || extras->stalls >= MOST_STALLS;
    extras->rests_on = wall->surface.obstacle;
    perch_on(b, &now.start, b->trajectory.origin,
             is_held ? (dvec3){0}
                     : rotation_turn(rotation_inverse(now.start.rotation), wall->touch.normal));
}

bool bounce_is_off_actors(const sim_context *ctx, const bullet *b)
{
    return bullet_def(b)->bounce.actors && has_bounces_left(ctx, b);
}

void bounce_off_actor(sim_context *ctx, bullet *b, double distance)
{
    const msg_bullet *def = bullet_def(b);
    const trajectory_rules rules = bullet_rules(ctx, def);
    const dvec3 normal = b->extras->next.touch.normal;
    const dvec3 carried = def->hitscan ? (dvec3){0} : b->extras->next.actor->velocity;
    dvec3 velocity = vec_sub(trajectory_velocity(&b->trajectory, ctx->flight_ns), carried);
    if (vec_dot(velocity, normal) < 0)
        velocity = vec_reflect(velocity, normal);
    if (!def->hitscan)
        velocity = trajectory_limit_speed(
            &rules, vec_along(carried, velocity, def->bounce.restitution), normal);
    bounce_apply(ctx, b, distance, &(rebound){velocity, false});
}

static void restart(const sim_context *ctx, trajectory *f)
{
    trajectory_redirect(f, ctx->flight_ns, trajectory_flown(f, ctx->flight_ns),
                        trajectory_velocity(f, ctx->flight_ns));
}

void bounce_let_go(const sim_context *ctx, bullet *b, dvec3 position)
{
    restart(ctx, &b->trajectory);
    b->trajectory.origin = position;
    b->trajectory.is_resting = false;
    if (b->extras)
        leave_perch(b);
}

bool bounce_ride(const sim_context *ctx, bullet *b)
{
    trajectory *f = &b->trajectory;
    const map_view view = bullet_view(b, f->starts_ns);
    motion m = {0};
    int64_t until_ns = TIMER_NEVER;
    const obstacle *o = map_obstacle(&ctx->scene->map, &view, b->extras->rests_on, &m);
    /* A bullet that is catching up may ride an obstacle until that jumps or goes. */
    const bool is_there = o && obstacle_motion(o, &view, &m, &until_ns) &&
                          vec_distance(transform_out(&m.start, b->extras->perch), f->origin) <=
                              3 * frame_skin(ctx->scene->frame);
    const trajectory_rules rules = bullet_rules(ctx, bullet_def(b));
    const dvec3 normal = rotation_turn(m.start.rotation, b->extras->perch_normal);
    if (!is_there || (!vec_is_zero(normal) && bearing_of(ctx, trajectory_gravity(f, &rules),
                                                         normal) < STEEPEST_REST - 1e-6)) {
        f->velocity = f->end_velocity =
            is_there ? obstacle_velocity_at(o, &m, f->origin) : (dvec3){0};
        bounce_let_go(ctx, b, f->origin);
        return false;
    }
    if ((motion_is_still(&m) && until_ns == TIMER_NEVER) || f->ends_ns == f->starts_ns)
        return true;
    /* A chord of t seconds sags by pull × t² / 8, and must stay outside the obstacle. */
    const double pull = vec_dot(m.spin, m.spin) * vec_length(b->extras->perch);
    if (pull > 0)
        until_ns = clock_earlier(
            until_ns, f->starts_ns + clock_ns(clamped(sqrt(4 * frame_skin(rules.frame) / pull),
                                                      1e-4, LONGEST_RIDE)));
    until_ns = clock_earlier(until_ns, f->ends_ns);
    const transform end = motion_at(&m, clock_seconds(until_ns - f->starts_ns));
    trajectory_carry(f, motion_is_still(&m) ? f->origin : transform_out(&end, b->extras->perch),
                     until_ns);
    return true;
}

bool bounce_follow_support(const sim_context *ctx, bullet *b)
{
    trajectory *f = &b->trajectory;
    const double skin = frame_skin(ctx->scene->frame);
    const dvec3 position = trajectory_position(f, ctx->now_ns);
    const map_view view = map_view_at(ctx->now_ns);
    motion now;
    const obstacle *o = map_obstacle(&ctx->scene->map, &view, b->extras->rests_on, &now);
    const bool has_jumped =
        !o || o->born_ns == ctx->now_ns ||
        vec_distance(transform_out(&now.start, b->extras->perch), position) > skin;
    if (has_jumped &&
        !(o && map_touches(o, &now.start, position, bullet_def(b)->map_radius + 3 * skin))) {
        bounce_let_go(ctx, b, position);
        return true;
    }
    if (has_jumped)
        perch_on(b, &now.start, position, b->extras->perch_normal);
    if (motion_is_still(&now) && f->speed == 0 && !o->is_coasting)
        return false;
    restart(ctx, f);
    f->origin = transform_out(&now.start, b->extras->perch); /* Or the chords' sag would add up. */
    return true;
}
