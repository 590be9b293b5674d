/* A bullet's path through empty air, one straight segment at a time.
 *
 * A straight flight is one segment. A curve is a chain of chords that stray less than 1 mm from it,
 * timed by the bullet's own state and never by a tick's edge. A straight segment on which the speed
 * changes is flown in pieces, each at a steady speed and to the same tolerance. Only sweeps against
 * things that move need look at those. */
#pragma once
#include "proto/generated/state.h"
#include "service/base/nanoseconds.h"
#include "service/geom/frame.h"

typedef struct {
    TRAJECTORY_STATE;
} trajectory;

/* A stretch of a segment that is flown at one speed. */
typedef struct {
    int64_t starts_ns, ends_ns;
    double from, to; /* Distances along the segment. */
    double speed;
} trajectory_piece;

typedef struct {
    dvec3 wind;
    const dvec3 *quarry; /* What it homes on, at the segment's start; or NULL. */
} trajectory_surroundings;

/* What a bullet flies by. */
typedef struct {
    const msg_bullet *def;
    const frame *frame;
    double gravity;
    const trajectory_surroundings
        *around; /* Only for laying a segment. NULL is still, empty air. */
} trajectory_rules;

static inline bool trajectory_is_blown(const msg_bullet *def, dvec3 wind)
{
    return !def->hitscan && (def->drag > 0 || def->has.ballistics) && !vec_is_zero(wind);
}

/* A trajectory about to begin. Like every change below, it must be followed by trajectory_plan. */
trajectory trajectory_launch(const trajectory_rules *rules, int64_t now_ns, dvec3 origin,
                             dvec3 direction, double speed_scale, dvec3 carrier_velocity);

/* Moves to the end of the segment. */
void trajectory_continue(trajectory *f);

/* Ends the segment `distance` along it, and goes on from there at `velocity`. */
void trajectory_redirect(trajectory *f, int64_t now_ns, double distance, dvec3 velocity);

/* Lays the next segment. */
void trajectory_plan(trajectory *f, const trajectory_rules *rules);

/* For a segment that has `pieces`. */
trajectory_piece trajectory_find_piece(const trajectory *f, int64_t time_ns);

/* The piece that goes on from a time; past an end of the segment, the nearest. */
static inline trajectory_piece trajectory_piece_at(const trajectory *f, int64_t time_ns)
{
    return f->pieces ? trajectory_find_piece(f, time_ns)
                     : (trajectory_piece){f->starts_ns, f->ends_ns, 0, f->length, f->speed};
}

/* How far along its segment it is. */
static inline double trajectory_flown(const trajectory *f, int64_t time_ns)
{
    if (f->speed == 0)
        return f->settled;
    if (time_ns >= f->ends_ns)
        return f->length;
    const trajectory_piece piece = trajectory_piece_at(f, time_ns);
    return piece.from + piece.speed * clock_seconds(time_ns - piece.starts_ns);
}

/* The velocity that its sweeps have at a time. */
static inline dvec3 trajectory_pace(const trajectory *f, int64_t time_ns)
{
    return vec_scale(f->direction, trajectory_piece_at(f, time_ns).speed);
}

/* The most that it is ahead of, or behind, one that flies the whole segment at its mean speed. */
static inline double trajectory_lag(const trajectory *f)
{
    if (!f->pieces)
        return 0;
    return max_of(fabs(vec_dot(f->velocity, f->direction) - f->speed),
                  fabs(vec_dot(f->end_velocity, f->direction) - f->speed)) *
           clock_seconds(f->ends_ns - f->starts_ns) / 4;
}

/* Whether its pieces, if it has any, all take time and go forwards. */
bool trajectory_is_sound(const trajectory *f);

static inline dvec3 trajectory_point(const trajectory *f, double distance)
{
    return vec_along(f->origin, f->direction, distance);
}

static inline dvec3 trajectory_position(const trajectory *f, int64_t time_ns)
{
    return trajectory_point(f, trajectory_flown(f, time_ns));
}

/* When it is `distance` along its segment. */
int64_t trajectory_time_at(const trajectory *f, double distance);

/* For a hitscan bullet, its direction. */
dvec3 trajectory_velocity(const trajectory *f, int64_t time_ns);
dvec3 trajectory_heading(const trajectory *f, int64_t time_ns);

/* The pull that it is under now, downwards. */
double trajectory_gravity(const trajectory *f, const trajectory_rules *rules);

/* A velocity, brought within the bullet's speed limits. `heading` stands in if it is zero. */
dvec3 trajectory_limit_speed(const trajectory_rules *rules, dvec3 velocity, dvec3 heading);

/* Has a resting bullet carried to `end` by `ends_ns`, in place of the segment that was just laid.
 */
void trajectory_carry(trajectory *f, dvec3 end, int64_t ends_ns);

/* The radius of the sphere that hits actors, and how fast that is changing. */
double trajectory_radius(const trajectory *f, const msg_bullet *def, int64_t time_ns,
                         double *growth);
