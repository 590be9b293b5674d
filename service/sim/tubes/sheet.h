/* How near a parallelogram comes to a line that flares.
 *
 * Over a stretch of time a capsule's axis sweeps a parallelogram, its sheet. The gap at a point is
 * its distance from the line, less flare × how far along the line it is. That is a convex function.
 * So wherever its least point breaks a bound, the least point that keeps the bound lies on it. */
#pragma once
#include "service/base/vec.h"

/* corner + s × rise + t × drift, with s and t from 0 to 1. The line is the x axis, and the other
 * two are turned so that `rise` has no y and no negative z. */
typedef struct {
    dvec3 corner, rise, drift;
    double rise_z_squared; /* Known sooner than its root, which shortens the wait for a gap. */
} sheet;

/* From vectors in the world's axes, for the line through the origin along the unit `along`. */
static inline sheet sheet_about(dvec3 along, dvec3 corner, dvec3 rise, dvec3 drift)
{
    dvec3 aside = vec_cross(along, rise);
    const bool stands_across = vec_dot(aside, aside) > 1e-16 * vec_dot(rise, rise);
    if (!stands_across)
        aside = vec_cross(along, fabs(along.z) < 0.5 ? (dvec3){0, 0, 1} : (dvec3){1, 0, 0});
    const double size = vec_length(aside), scale = 1 / size;
    const dvec3 over = vec_cross(aside, along);
    return (sheet){
        {vec_dot(corner, along), vec_dot(corner, aside) * scale, vec_dot(corner, over) * scale},
        {vec_dot(rise, along), 0, stands_across ? size : 0},
        {vec_dot(drift, along), vec_dot(drift, aside) * scale, vec_dot(drift, over) * scale},
        stands_across ? vec_dot(aside, aside) : 0};
}

static inline double sheet_gap_at(dvec3 point, double flare)
{
    return sqrt(point.y * point.y + point.z * point.z) - flare * point.x;
}

/* The share of the way from `from` at which the gap is least. */
static inline double sheet_least_share(dvec3 from, dvec3 way, double flare)
{
    const double squared = way.y * way.y + way.z * way.z, slope = flare * way.x;
    double share = slope > 0 ? 1 : 0;
    if (squared > slope * slope) {
        const double area = fabs(from.y * way.z - from.z * way.y);
        const double lean = slope == 0 ? 0 : slope * area / sqrt(squared - slope * slope);
        share = clamped((lean - from.y * way.y - from.z * way.z) / squared, 0, 1);
    }
    return share;
}

static inline dvec3 sheet_least_on_edge(dvec3 from, dvec3 way, double flare)
{
    return vec_along(from, way, sheet_least_share(from, way, flare));
}

/* The point of least gap. If `rise` had no ends, the gap would fall steadily with t until the sheet
 * is level with the line in y, and then rise. If that point is past an end of `rise`, the least is
 * on that end's edge. */
static inline dvec3 sheet_least(const sheet *s, double flare)
{
    const double lean = flare * s->rise.x;
    double height = lean > 0 ? 1 : 0;
    if (s->rise_z_squared > lean * lean) {
        const double upright = sqrt(s->rise_z_squared - lean * lean);
        const double slant = lean / upright, level_at = -s->corner.y / s->drift.y;
        const double tilt = lean * s->drift.z - flare * s->drift.x * s->rise.z;
        const double when = upright * fabs(s->drift.y) > fabs(tilt) ? clamped(level_at, 0, 1)
                            : tilt < 0                              ? 1
                                                                    : 0;
        const dvec3 foot = vec_along(s->corner, s->drift, when);
        const double z = slant * fabs(foot.y);
        if (z >= foot.z && z <= foot.z + s->rise.z)
            return (dvec3){foot.x + s->rise.x * ((z - foot.z) / s->rise.z), foot.y, z};
        height = z > foot.z ? 1 : 0;
    }
    return sheet_least_on_edge(vec_along(s->corner, s->rise, height), s->drift, flare);
}

/* The least gap where the sheet crosses the plane at `x`; INFINITY if it does not. */
double sheet_gap_across(const sheet *s, double x, double flare);

/* From the sheet to the point of the line at `x`. */
double sheet_distance(const sheet *s, double x);
