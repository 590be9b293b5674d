/* A lane's shape, and how near a moving hull comes to it. Geometry only: no actors and no settings.
 */
#pragma once
#include "service/geom/frame.h"

#define TUBE_BEHIND_METRES 2 /* Within this, who is behind the muzzle is judged from above. */

enum { TUBE_MAX_SEGMENTS = 32 };

/* The corners of a lane: two for a straight one, more for an arc. */
typedef struct {
    dvec3 points[TUBE_MAX_SEGMENTS + 1];
    size_t count;
    dvec3 direction; /* Stands in where it has no length. */
    double flare;    /* How much wider it gets for each unit of length. */
} polyline;

typedef struct {
    dvec3 from;
    basis axes;
    double length;
    double width; /* What the flare has added by its start. */
} tube_segment;

typedef struct {
    const frame *frame;
    size_t count;
    double flare;
    dvec3 line; /* The unit direction from the first corner to the last. */
    tube_segment segments[TUBE_MAX_SEGMENTS];
} tube;

/* A hull's axis, from `foot` to `foot + rise`. */
typedef struct {
    dvec3 foot, rise, velocity;
    double radius;
} moving_capsule;

/* How far each end of a path is moved. The corners between them follow in proportion. */
typedef struct {
    dvec3 start, end;
} tube_shift;

void tube_lay(tube *t, const frame *f, const polyline *path, tube_shift shift, double overshoot);

/* The least gap between the tube's line and the hull over every moment of the next `seconds`, in
 * closed form. INFINITY if the hull never counts; perhaps also if the gap is above `of_interest`.
 */
double tube_gap(const tube *t, const moving_capsule *hull_axis, double seconds, double of_interest);

/* A quick test, for going through many hulls: true only if the hull is sure neither to have a gap
 * within `gap` nor to come within `at_muzzle` of the muzzle. It looks at straight tubes only. */
static inline bool tube_is_clear_of(const tube *t, const moving_capsule *c, double seconds,
                                    double gap, double at_muzzle)
{
    const tube_segment *l = &t->segments[0];
    const dvec3 offset = vec_sub(c->foot, l->from);
    const double room = max_of(gap + t->flare * l->length, at_muzzle) + c->radius + 1e-6;
    const double aside = vec_dot(offset, l->axes.right);
    const double aside_then = aside + vec_dot(c->velocity, l->axes.right) * seconds;
    if (t->count > 1 || min_of(aside, aside_then) > room || max_of(aside, aside_then) < -room)
        return t->count == 1;
    const double along = vec_dot(offset, l->axes.forward);
    const double along_then = along + vec_dot(c->velocity, l->axes.forward) * seconds;
    const double beyond = fabs(vec_dot(c->rise, l->axes.forward)) + c->radius + at_muzzle + 1e-6;
    return max_of(along, along_then) < -beyond || min_of(along, along_then) > l->length + beyond;
}

/* The opposite, without laying the tube: true only if a straight path, once shifted, is sure to
 * have the hull ahead of its muzzle and a gap to it within `gap`, which must allow for rounding. */
bool tube_would_meet(const frame *f, const polyline *path, tube_shift shift,
                     const moving_capsule *c, double seconds, double gap);

bool tube_has_behind(const tube *t, const moving_capsule *c);

/* The gap between the muzzle and a hull that is within 45 degrees of the lane; otherwise INFINITY,
 * and perhaps also if the gap is above `of_interest`. */
double tube_muzzle_gap(const tube *t, const moving_capsule *c, double of_interest);

/* Gives the tube's two ends, and returns how far it strays or widens from the line between them. */
double tube_extent(const tube *t, dvec3 *from, dvec3 *to);
