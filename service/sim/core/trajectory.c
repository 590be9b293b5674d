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
/* Limits a segment under drag: its pieces × drag × seconds. The cubic that the pieces follow then
 * errs by under a twentieth of the sag. */
#define MOST_DRAG_SPAN 1.5

enum { MOST_PIECES = 64 };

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

static inline void start_segment(trajectory *f, int64_t now_ns, double distance, dvec3 velocity)
{
    f->origin = trajectory_point(f, distance);
    f->travelled += f->is_resting ? 0 : distance; /* Being carried is no part of its range. */
    f->starts_ns = now_ns;
    f->velocity = velocity;
    f->direction = vec_unit_or(velocity, f->direction);
    f->settled = 0;
    f->pieces = 0;
}

void trajectory_continue(trajectory *f)
{
    start_segment(f, f->ends_ns, f->length, f->end_velocity);
}

void trajectory_redirect(trajectory *f, int64_t now_ns, double distance, dvec3 velocity)
{
    start_segment(f, now_ns, distance, velocity);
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

/* How many such chords can be the pieces of one segment; 0 if not two. They must be in line, and
 * end short of any speed limit and of anything else that ends a segment. */
static uint8_t count_pieces(const trajectory *f, const trajectory_rules *rules, const forces *on,
                            double speed, int64_t chord_ns)
{
    const msg_bullet *def = rules->def;
    if (!vec_is_zero(on->gravity) || def->has.homing || def->has.ballistics ||
        vec_dot(f->velocity, f->direction) < speed * (1 - 1e-14))
        return 0;
    const double push = on->thrust - on->drag * speed, chord = clock_seconds(chord_ns);
    const double ends_at =
        def->has.late && !is_late(f, rules) ? min_of(def->late.after, def->range) : def->range;
    double seconds = min_of((MOST_PIECES + 0.5) * chord, clock_seconds(f->ends_ns - f->starts_ns));
    seconds = min_of(seconds, ((push > 0 ? on->max_speed : on->min_speed) - speed) / push);
    seconds = min_of(seconds, sqrt(MOST_DRAG_SPAN * chord / max_of(on->drag, ROUNDING)));
    seconds = min_of(seconds, (ends_at - f->travelled) / (speed + max_of(push, 0) * seconds));
    const double count = seconds / chord - 1e-3;
    return (uint8_t)(count >= 2 ? count : 0);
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

/* Lays a first segment that covers the bullet's `prestep` at the top speed, which is at once. One
 * under a nanosecond is left out, since dividing by it could overflow. */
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
}

void trajectory_plan(trajectory *f, const trajectory_rules *rules)
{
    const msg_bullet *def = rules->def;
    f->end_velocity = f->velocity = f->is_resting ? (dvec3){0} : f->velocity;
    f->speed = f->length = 0;
    f->pieces = 0;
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
    if (flies && def->prestep >= ROUNDING && f->starts_ns == f->launch_ns && f->travelled == 0) {
        prestep(f, rules);
    } else if (flies) {
        const forces on = forces_on(f, rules, &f->ends_ns);
        const double speed = vec_length(f->velocity);
        const double chord = chord_seconds(&on, speed, rules->frame->per_metre);
        if (chord > 0) {
            f->pieces = count_pieces(f, rules, &on, speed, clock_ns(chord));
            f->ends_ns = clock_earlier(f->ends_ns, f->starts_ns + clock_ns(chord) *
                                                                      (f->pieces ? f->pieces : 1));
        }
        const double dt = clock_seconds(f->ends_ns - f->starts_ns);
        const dvec3 mean =
            chord > 0 ? vec_scale(integrate(f, rules, &on, dt), 1 / dt) : f->velocity;
        f->direction = vec_unit_or(mean, f->direction);
        f->speed = vec_length(mean);
        f->length = f->speed * dt;
    }
    f->is_last = f->ends_ns == expires_ns;
    if (def->has.late && !is_late(f, rules) && cut(f, def->late.after))
        f->is_last = false;
    if (cut(f, def->range))
        f->is_last = true;
}

/* The distance along a segment of pieces, by the share of its time that has gone: the cubic that
 * has its length, and its speed at both ends. It is exact for a steady thrust. */
typedef struct {
    double linear, square, cube;
} cubic;

static inline cubic cubic_of(const trajectory *f)
{
    const double seconds = clock_seconds(f->ends_ns - f->starts_ns);
    const double first = vec_dot(f->velocity, f->direction) * seconds;
    const double last = vec_dot(f->end_velocity, f->direction) * seconds;
    return (cubic){first, 3 * f->length - 2 * first - last, first + last - 2 * f->length};
}

static inline double distance_after(const trajectory *f, const cubic *c, int64_t pieces)
{
    const double share = (double)pieces / f->pieces;
    return pieces == f->pieces ? f->length
                               : share * (c->linear + share * (c->square + share * c->cube));
}

static inline trajectory_piece nth_piece(const trajectory *f, const cubic *c, int64_t index)
{
    const int64_t takes_ns = (f->ends_ns - f->starts_ns) / f->pieces;
    const int64_t starts_ns = f->starts_ns + index * takes_ns;
    const double from = distance_after(f, c, index), to = distance_after(f, c, index + 1);
    return (trajectory_piece){starts_ns, starts_ns + takes_ns, from, to,
                              (to - from) / clock_seconds(takes_ns)};
}

trajectory_piece trajectory_find_piece(const trajectory *f, int64_t time_ns)
{
    const cubic c = cubic_of(f);
    const int64_t gone_ns = clock_later(clock_earlier(time_ns, f->ends_ns - 1) - f->starts_ns, 0);
    return nth_piece(f, &c, gone_ns * f->pieces / (f->ends_ns - f->starts_ns));
}

bool trajectory_is_sound(const trajectory *f)
{
    const int64_t takes_ns = f->ends_ns - f->starts_ns;
    if (!f->pieces)
        return true;
    if (takes_ns <= 0 || takes_ns % f->pieces != 0 || f->speed == 0 ||
        takes_ns > MOST_PIECES * clock_ns(LONGEST_CHORD))
        return false;
    const cubic c = cubic_of(f);
    for (int64_t i = 0; i < f->pieces; i++)
        if (!(nth_piece(f, &c, i).speed > 0))
            return false;
    return true;
}

static trajectory_piece piece_through(const trajectory *f, double distance)
{
    if (!f->pieces)
        return trajectory_piece_at(f, f->starts_ns);
    const cubic c = cubic_of(f);
    int64_t index = 0;
    for (int64_t stride = MOST_PIECES / 2; stride > 0; stride /= 2)
        if (index + stride < f->pieces && distance_after(f, &c, index + stride) <= distance)
            index += stride;
    return nth_piece(f, &c, index);
}

int64_t trajectory_time_at(const trajectory *f, double distance)
{
    if (f->speed == 0)
        return f->starts_ns;
    if (distance >= f->length)
        return f->ends_ns;
    const trajectory_piece piece = piece_through(f, distance);
    return clock_earlier(piece.starts_ns + clock_ns((distance - piece.from) / piece.speed),
                         piece.ends_ns);
}

dvec3 trajectory_velocity(const trajectory *f, int64_t time_ns)
{
    if (time_ns <= f->starts_ns)
        return f->velocity;
    const double share = (double)(time_ns - f->starts_ns) / (double)(f->ends_ns - f->starts_ns);
    if (!f->pieces)
        return vec_lerp(f->velocity, f->end_velocity, share);
    const cubic c = cubic_of(f);
    return vec_scale(f->direction, (c.linear + share * (2 * c.square + 3 * share * c.cube)) /
                                       clock_seconds(f->ends_ns - f->starts_ns));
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
