/* A bullet's path through empty air, one straight segment at a time.
 *
 * A straight flight is one segment. A curve is a chain of chords that stray less than 1 mm from it,
 * timed by the bullet's own state and never by a tick's edge. */
#pragma once
#include "proto/generated/state.h"
#include "service/base/nanoseconds.h"
#include "service/geom/frame.h"

typedef enum {
    COURSE_NEW,      /* Its segment is the first in this direction. */
    COURSE_STRAIGHT, /* Its segment is in line with the one before. */
    COURSE_WALLED,   /* So it is, and the level is known not to be clear beyond `clear_to`. */
} trajectory_course;

typedef struct {
    TRAJECTORY_STATE;
    /* These only save sweeps, and are forgotten at every turn. */
    uint8_t course; /* A trajectory_course. */
    float clear_to; /* The path length up to which the level is not in its way. */
} trajectory;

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

/* How far along its segment it is. */
static inline double trajectory_flown(const trajectory *f, int64_t time_ns)
{
    if (f->speed == 0)
        return f->settled;
    return time_ns >= f->ends_ns ? f->length : f->speed * clock_seconds(time_ns - f->starts_ns);
}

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
