#include "service/sim/core/trajectory.h"

#include <assert.h>

#include "service/base/maths.h"
#include "service/sim/core/ballistics.h"

#define SAG_METRES 0.001
#define TOP_SPEED_METRES 1e5
#define SHORTEST_CHORD 0.001
#define LONGEST_CHORD 0.25
#define LONGEST_HOMING_CHORD 0.025 /* It must look at its quarry often, however slow it is. */
#define ROUNDING 1e-9
#define IN_LINE 1e-14 /* Directions this close differ by their rounding alone. */

typedef struct {
    dvec3 gravity; /* With the wind's pull, which is as steady. */
    double thrust, drag;
    double turn_rate; /* Radians a second; 0 if it is not steering. */
    double min_speed, max_speed;
} forces;

static double top_speed(const trajectory_rules *rules)
{
    return rules->def->has.max_speed ? rules->def->max_speed
                                     : TOP_SPEED_METRES * rules->frame->per_metre;
}

static inline dvec3 limit_speed(dvec3 velocity, dvec3 heading, double least, double most)
{
    const double speed = vec_length(velocity), allowed = clamped(speed, least, most);
    return allowed == speed ? velocity : vec_scale(vec_unit_or(velocity, heading), allowed);
}

trajectory trajectory_launch(const trajectory_rules *rules, int64_t now_ns, dvec3 origin,
                             dvec3 direction, double speed_scale, dvec3 carrier_velocity)
{
    const msg_bullet *def = rules->def;
    const dvec3 velocity = vec_along(vec_scale(direction, def->speed * speed_scale),
                                     carrier_velocity, def->inherit_velocity);
    return (trajectory){.origin = origin,
                        .direction = direction,
                        .velocity = def->hitscan ? direction
                                                 : limit_speed(velocity, direction, def->min_speed,
                                                               top_speed(rules)),
                        .starts_ns = now_ns,
                        .launch_ns = now_ns};
}

static void forget_course(trajectory *f)
{
    f->course = COURSE_NEW;
    f->clear_to = 0;
}

static bool has_turned(const trajectory *f, dvec3 from)
{
    const dvec3 turn = vec_sub(f->direction, from);
    return vec_dot(turn, turn) > IN_LINE * IN_LINE;
}

static inline void start_segment(trajectory *f, int64_t now_ns, double distance, dvec3 velocity)
{
    f->origin = trajectory_point(f, distance);
    f->travelled += f->is_resting ? 0 : distance; /* Being carried is no part of its range. */
    f->starts_ns = now_ns;
    f->velocity = velocity;
    f->direction = vec_unit_or(velocity, f->direction);
    f->settled = 0;
}

void trajectory_continue(trajectory *f)
{
    const dvec3 before = f->direction;
    start_segment(f, f->ends_ns, f->length, f->end_velocity);
    if (has_turned(f, before))
        forget_course(f);
    else if (f->course == COURSE_NEW)
        f->course = COURSE_STRAIGHT;
}

void trajectory_redirect(trajectory *f, int64_t now_ns, double distance, dvec3 velocity)
{
    start_segment(f, now_ns, distance, velocity);
    forget_course(f);
}

static bool is_late(const trajectory *f, const trajectory_rules *rules)
{
    return rules->def->has.late &&
           f->travelled >= rules->def->late.after - ROUNDING * rules->frame->per_metre;
}

double trajectory_gravity(const trajectory *f, const trajectory_rules *rules)
{
    const msg_bullet *def = rules->def;
    const bool changed = is_late(f, rules) && def->late.has.gravity_scale;
    return def->hitscan ? 0
                        : rules->gravity * (changed ? def->late.gravity_scale : def->gravity_scale);
}

dvec3 trajectory_limit_speed(const trajectory_rules *rules, dvec3 velocity, dvec3 heading)
{
    return limit_speed(velocity, heading, rules->def->min_speed, top_speed(rules));
}

void trajectory_carry(trajectory *f, dvec3 end, int64_t ends_ns)
{
    assert(f->is_resting && f->starts_ns < ends_ns && ends_ns <= f->ends_ns);
    const dvec3 way = vec_sub(end, f->origin);
    f->is_last &= ends_ns == f->ends_ns;
    f->ends_ns = ends_ns;
    f->velocity = f->end_velocity = vec_scale(way, 1 / clock_seconds(ends_ns - f->starts_ns));
    f->direction = vec_unit_or(way, f->direction);
    f->speed = vec_length(f->velocity);
    f->length = vec_length(way);
    forget_course(f);
}

/* Whether it steers during this segment. Brings `limit_ns` forward to when it will start to. */
static bool steers(trajectory *f, const trajectory_rules *rules, int64_t *limit_ns)
{
    const msg_homing *homing = &rules->def->homing;
    if (!rules->def->has.homing || !rules->around || !rules->around->quarry || f->is_locked_out)
        return false;
    const int64_t starts_ns = f->launch_ns + clock_ns(homing->start_after);
    if (f->starts_ns < starts_ns) {
        *limit_ns = clock_earlier(*limit_ns, starts_ns);
        return false;
    }
    f->is_locked_out = vec_distance(*rules->around->quarry, f->origin) <= homing->stop_within;
    return !f->is_locked_out;
}

static forces forces_on(trajectory *f, const trajectory_rules *rules, int64_t *limit_ns)
{
    const msg_bullet *def = rules->def;
    const bool late_thrust = is_late(f, rules) && def->late.has.acceleration;
    const dvec3 wind = rules->around ? rules->around->wind : (dvec3){0};
    double drag = def->drag;
    if (def->has.ballistics)
        drag += ballistics_drag(&def->ballistics,
                                vec_distance(f->velocity, wind) / rules->frame->per_metre);
    const dvec3 gravity = vec_scale(rules->frame->axes.up, -trajectory_gravity(f, rules));
    return (forces){
        .gravity = drag > 0 ? vec_along(gravity, wind, drag) : gravity,
        .thrust = late_thrust ? def->late.acceleration : def->acceleration,
        .drag = drag,
        .turn_rate = steers(f, rules, limit_ns) ? def->homing.turn_rate * MATHS_RADIANS : 0,
        .min_speed = def->min_speed,
        .max_speed = top_speed(rules),
    };
}

/* How long the next chord may be, in seconds; 0 if the path is straight and steady from here on. */
static double chord_seconds(const forces *on, double speed, double per_metre)
{
    const double push = on->thrust - on->drag * speed;
    const bool at_limit = push > 0 ? speed >= on->max_speed * (1 - ROUNDING)
                                   : speed <= on->min_speed * (1 + ROUNDING);
    if (vec_is_zero(on->gravity) && on->turn_rate == 0 && (push == 0 || at_limit))
        return 0;
    const double pull =
        vec_length(on->gravity) + (at_limit ? 0 : fabs(push)) + on->turn_rate * speed + ROUNDING;
    /* A chord of t seconds sags by pull × t² / 8. */
    return clamped(sqrt(8 * SAG_METRES * per_metre / pull), SHORTEST_CHORD,
                   on->turn_rate > 0 ? LONGEST_HOMING_CHORD : LONGEST_CHORD);
}

/* What drag leaves, over one chord, of a velocity and of a steady pull. */
typedef struct {
    double kept;  /* End velocity for each unit of velocity. */
    double coast; /* Way for each unit of velocity, and end velocity for each unit of pull. */
    double drift; /* Way for each unit of pull. */
} damping;

static damping damping_over(double drag, double dt)
{
    if (drag * dt <= 1e-7)
        return (damping){1, dt, dt * dt / 2};
    const double lost = -maths_expm1(-drag * dt), coast = lost / drag;
    return (damping){1 - lost, coast, (dt - coast) / drag};
}

/* The thrust along `heading`, throttled to keep within the speed limits. Braking never reverses a
 * bullet, and a `min_speed` too low to matter does not stop gravity from turning it round. */
static inline double throttle(const forces *on, const damping *air, double speed, dvec3 heading)
{
    const double halt = -speed * air->kept / air->coast;
    const double to_rest = halt - vec_dot(on->gravity, heading);
    const bool has_floor = on->min_speed > vec_length(on->gravity) * air->coast;
    return min_of(max_of(on->thrust, has_floor ? to_rest + on->min_speed / air->coast : halt),
                  to_rest + on->max_speed / air->coast);
}

/* Sets the end velocity and returns the displacement over `dt`. Exact for gravity, drag and a
 * thrust that keeps its direction; one that gravity turns acts along the heading at half time. */
static dvec3 integrate(trajectory *f, const trajectory_rules *rules, const forces *on, double dt)
{
    const dvec3 heading = f->direction;
    const damping air = damping_over(on->drag, dt);
    const double speed = vec_length(f->velocity);
    dvec3 pull = vec_along(on->gravity, heading, throttle(on, &air, speed, heading));
    if (!vec_is_zero(on->gravity) && !vec_equal(pull, on->gravity)) {
        const dvec3 halfway =
            vec_unit_or(vec_along(vec_scale(f->velocity, 1 + air.kept), pull, air.coast), heading);
        pull = vec_along(on->gravity, halfway, throttle(on, &air, speed, halfway));
    }
    const dvec3 unguided = vec_along(vec_scale(f->velocity, air.kept), pull, air.coast);
    const dvec3 moved = vec_along(vec_scale(f->velocity, air.coast), pull, air.drift);

    dvec3 end = unguided;
    if (on->turn_rate > 0) {
        const dvec3 wanted = vec_unit_or(vec_sub(*rules->around->quarry, f->origin), heading);
        f->direction = direction_towards(rules->frame, heading, wanted, on->turn_rate * dt);
        end = vec_along(end, vec_sub(f->direction, heading), vec_dot(end, heading));
    }
    if (vec_length(end) < ROUNDING * rules->frame->per_metre)
        end = (dvec3){0};
    f->end_velocity = limit_speed(end, f->direction, on->min_speed, on->max_speed);
    return vec_along(moved, vec_sub(f->end_velocity, unguided), dt / 2);
}

/* Ends the segment where the path's length reaches `distance`, if it does. */
static inline bool cut(trajectory *f, double distance)
{
    const double left = max_of(distance - f->travelled, 0);
    if (f->length == 0 || f->length < left)
        return false;
    const int64_t ends_ns = trajectory_time_at(f, left);
    f->end_velocity = trajectory_velocity(f, ends_ns);
    f->ends_ns = ends_ns;
    f->length = left;
    return true;
}

/* Lays a first segment that covers the bullet's `prestep` at the top speed, which is at once. */
static void prestep(trajectory *f, const trajectory_rules *rules)
{
    const forces on = forces_on(f, rules, &f->ends_ns);
    const dvec3 way = integrate(f, rules, &on, rules->def->prestep);
    const int64_t takes_ns =
        1 + clock_ns(vec_length(way) / (TOP_SPEED_METRES * rules->frame->per_metre));
    f->direction = vec_unit_or(way, f->direction);
    f->speed = vec_length(way) / clock_seconds(takes_ns);
    f->ends_ns = clock_earlier(f->ends_ns, f->starts_ns + takes_ns);
    f->length = f->speed * clock_seconds(f->ends_ns - f->starts_ns);
    forget_course(f);
}

void trajectory_plan(trajectory *f, const trajectory_rules *rules)
{
    const msg_bullet *def = rules->def;
    f->end_velocity = f->velocity = f->is_resting ? (dvec3){0} : f->velocity;
    f->speed = f->length = 0;
    if (def->hitscan) {
        f->length = max_of(def->range - f->travelled, 0);
        f->ends_ns = f->starts_ns;
        f->is_last = true;
        return;
    }
    const int64_t expires_ns = f->launch_ns + clock_ns(def->lifetime);
    const int64_t grown_ns = f->launch_ns + clock_ns(def->grow.time);
    f->ends_ns = grown_ns > f->starts_ns ? clock_earlier(grown_ns, expires_ns) : expires_ns;

    const bool flies = !f->is_resting && f->ends_ns > f->starts_ns;
    if (flies && def->prestep > 0 && f->starts_ns == f->launch_ns && f->travelled == 0) {
        prestep(f, rules);
    } else if (flies) {
        const dvec3 before = f->direction;
        const forces on = forces_on(f, rules, &f->ends_ns);
        const double chord = chord_seconds(&on, vec_length(f->velocity), rules->frame->per_metre);
        if (chord > 0)
            f->ends_ns = clock_earlier(f->ends_ns, f->starts_ns + clock_ns(chord));
        const double dt = clock_seconds(f->ends_ns - f->starts_ns);
        const dvec3 mean =
            chord > 0 ? vec_scale(integrate(f, rules, &on, dt), 1 / dt) : f->velocity;
        f->direction = vec_unit_or(mean, f->direction);
        f->speed = vec_length(mean);
        f->length = f->speed * dt;
        if (has_turned(f, before))
            forget_course(f);
    }
    f->is_last = f->ends_ns == expires_ns;
    if (def->has.late && !is_late(f, rules) && cut(f, def->late.after))
        f->is_last = false;
    if (cut(f, def->range))
        f->is_last = true;
}

int64_t trajectory_time_at(const trajectory *f, double distance)
{
    if (f->speed == 0)
        return f->starts_ns;
    return distance >= f->length
               ? f->ends_ns
               : clock_earlier(f->starts_ns + clock_ns(distance / f->speed), f->ends_ns);
}

dvec3 trajectory_velocity(const trajectory *f, int64_t time_ns)
{
    if (time_ns <= f->starts_ns)
        return f->velocity;
    return vec_lerp(f->velocity, f->end_velocity,
                    (double)(time_ns - f->starts_ns) / (double)(f->ends_ns - f->starts_ns));
}

dvec3 trajectory_heading(const trajectory *f, int64_t time_ns)
{
    return vec_unit_or(trajectory_velocity(f, time_ns), f->direction);
}

double trajectory_radius(const trajectory *f, const msg_bullet *def, int64_t time_ns,
                         double *growth)
{
    *growth = 0;
    if (!def->has.grow || def->hitscan)
        return def->radius;
    if (time_ns - f->launch_ns >= clock_ns(def->grow.time))
        return def->grow.radius;
    *growth = (def->grow.radius - def->radius) / def->grow.time;
    return def->radius + *growth * clock_seconds(time_ns - f->launch_ns);
}
