/* A lane's shape, and how near a moving solid comes to it. Geometry only: no actors and no
 * settings.
 */
#pragma once
#include "service/geom/convex.h"
#include "service/geom/frame.h"
#include "service/sim/aim/polyline.h"

typedef struct {
    dvec3 from, direction;
    double length;
    double width; /* What the flare has added by its start. */
} tube_segment;

typedef struct {
    const frame *frame;
    size_t count;
    double flare;
    dvec3 line; /* The unit direction from the first corner to the last. */
    tube_segment segments[POLYLINE_MAX_SEGMENTS];
} tube;

/* Its axis is from `foot` to `foot + rise`. */
typedef struct {
    dvec3 foot, rise, velocity;
    double radius;
} moving_capsule;

void tube_lay(tube *t, const frame *f, const polyline *path, double overshoot);

/* Moves a tube, which keeps its frame and its flare. `direction` stands in if it has no length. */
static inline void tube_lay_straight(tube *t, dvec3 from, dvec3 to, dvec3 direction,
                                     double overshoot)
{
    const dvec3 way = vec_sub(to, from);
    const double length = vec_length(way);
    t->count = 1;
    t->line = length > 1e-150 ? vec_scale(way, 1 / length) : direction;
    t->segments[0] = (tube_segment){from, t->line, length + overshoot, 0};
}

/* The least gap between the tube's line and a capsule over every moment of the next `seconds`, in
 * closed form. INFINITY if it never counts; perhaps also if the gap is above `of_interest`. */
double tube_gap(const tube *t, const moving_capsule *c, double seconds, double of_interest);

/* A quick test, which is true only if that gap is above `gap`. */
bool tube_is_further(const tube *t, const moving_capsule *c, double seconds, double gap);

/* As tube_gap, for a box. If the line goes through it, that is minus about how deeply. */
double tube_box_gap(const tube *t, const convex *box, dvec3 velocity, double seconds,
                    double of_interest);

/* The straight line between a tube's ends. */
typedef struct {
    dvec3 from, direction;
    double length;
    double bulge; /* How far the tube strays or widens from it. */
} tube_chord;

tube_chord tube_chord_of_bent(const tube *t);

static inline tube_chord tube_chord_of(const tube *t)
{
    const tube_segment *only = &t->segments[0];
    return t->count > 1
               ? tube_chord_of_bent(t)
               : (tube_chord){only->from, only->direction, only->length, t->flare * only->length};
}
