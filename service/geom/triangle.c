#include "service/geom/triangle.h"

#include "service/base/vec.h"

/* A unit direction that closes on a surface more slowly than this runs along it. */
#define PARALLEL 1e-12

static inline double magnitude(dvec3 v)
{
    return fabs(v.x) + fabs(v.y) + fabs(v.z);
}

/* Square to the face, and twice its area long. */
static inline dvec3 area_vector(const triangle *t)
{
    return vec_cross(vec_sub(t->b, t->a), vec_sub(t->c, t->a));
}

static inline dvec3 face_normal(const triangle *t)
{
    return vec_unit_or(area_vector(t), (dvec3){0, 0, 1});
}

bool triangle_has_area(const triangle *t)
{
    const double edges = magnitude(vec_sub(t->b, t->a)) + magnitude(vec_sub(t->c, t->a));
    const double rounding = 0x1p-52 * (1 + magnitude(t->a) + edges);
    return magnitude(area_vector(t)) > rounding * edges;
}

/* Whether the line through `point` along the unit `normal` passes through the face. */
static inline bool is_over_face(const triangle *t, dvec3 normal, dvec3 point)
{
    return vec_dot(vec_cross(vec_sub(t->b, t->a), vec_sub(point, t->a)), normal) >= 0 &&
           vec_dot(vec_cross(vec_sub(t->c, t->b), vec_sub(point, t->b)), normal) >= 0 &&
           vec_dot(vec_cross(vec_sub(t->a, t->c), vec_sub(point, t->c)), normal) >= 0;
}

static dvec3 nearer(dvec3 a, dvec3 b, dvec3 point)
{
    const dvec3 to_a = vec_sub(a, point), to_b = vec_sub(b, point);
    return vec_dot(to_b, to_b) < vec_dot(to_a, to_a) ? b : a;
}

static dvec3 nearest_on_rim(const triangle *t, dvec3 point)
{
    const dvec3 of_two = nearer(vec_nearest_on_segment(t->a, t->b, point),
                                vec_nearest_on_segment(t->b, t->c, point), point);
    return nearer(of_two, vec_nearest_on_segment(t->c, t->a, point), point);
}

static inline dvec3 onto_plane(const triangle *t, dvec3 normal, dvec3 point)
{
    /* Taking the point's own height out first puts it exactly on a wall that is square to an axis.
     */
    return vec_along(vec_flatten(point, normal), normal, vec_dot(t->a, normal));
}

dvec3 triangle_nearest(const triangle *t, dvec3 point)
{
    const dvec3 normal = face_normal(t);
    return is_over_face(t, normal, point) ? onto_plane(t, normal, point) : nearest_on_rim(t, point);
}

/* Replaces `gap`, whose distance is squared and whose normal spans it, if an edge is nearer. */
static void try_edge(dvec3 corner, dvec3 next, dvec3 from, dvec3 to, triangle_gap *gap)
{
    const dvec3 edge = vec_sub(next, corner), across = vec_cross(edge, vec_sub(to, from));
    const double squared = vec_dot(across, across);
    const double share =
        squared > 0 ? vec_dot(vec_cross(vec_sub(from, corner), edge), across) / squared : 0;
    const dvec3 on_edge =
        vec_nearest_on_segment(corner, next, vec_lerp(from, to, clamped(share, 0, 1)));
    const dvec3 away = vec_sub(vec_nearest_on_segment(from, to, on_edge), on_edge);
    if (vec_dot(away, away) < gap->distance)
        *gap = (triangle_gap){vec_dot(away, away), on_edge, away, gap->face};
}

triangle_gap triangle_gap_to(const triangle *t, dvec3 from, dvec3 to)
{
    const dvec3 face = triangle_has_area(t) ? face_normal(t) : (dvec3){0, 0, 0};
    const double first = vec_dot(vec_sub(from, t->a), face),
                 last = vec_dot(vec_sub(to, t->a), face);
    const bool crosses = (first < 0) != (last < 0);
    const double height = crosses ? 0 : fabs(first) <= fabs(last) ? first : last;
    const dvec3 lowest = crosses           ? vec_lerp(from, to, first / (first - last))
                         : height == first ? from
                                           : to;
    if (!vec_is_zero(face) && is_over_face(t, face, lowest))
        return (triangle_gap){fabs(height), vec_along(lowest, face, -height),
                              vec_scale(face, height < 0 ? -1 : 1), face};
    triangle_gap gap = {INFINITY, .face = face};
    try_edge(t->a, t->b, from, to, &gap);
    try_edge(t->b, t->c, from, to, &gap);
    try_edge(t->c, t->a, from, to, &gap);
    return (triangle_gap){sqrt(gap.distance), gap.point, vec_unit_or(gap.normal, face), face};
}

/* Narrows [first, last] to where a ray is within the corners' span on one axis. */
static inline void clip(double a, double b, double c, double speed, double slack, double *first,
                        double *last)
{
    const double low = min_of(min_of(a, b), c) - slack, high = max_of(max_of(a, b), c) + slack;
    if (speed != 0) {
        *first = max_of(*first, (speed > 0 ? low : high) / speed);
        *last = min_of(*last, (speed > 0 ? high : low) / speed);
    } else if (low > 0 || high < 0) {
        *last = -INFINITY;
    }
}

/* Slack carries a sharp corner a long way out, and a grazing ray's distance is mostly rounding.
 * Holding the hit to the triangle's bounds, here given about the ray's origin, mends both. */
static bool hold_to_bounds(const triangle *t, dvec3 direction, double slack, double *distance)
{
    double first = -INFINITY, last = INFINITY;
    clip(t->a.x, t->b.x, t->c.x, direction.x, slack, &first, &last);
    clip(t->a.y, t->b.y, t->c.y, direction.y, slack, &first, &last);
    clip(t->a.z, t->b.z, t->c.z, direction.z, slack, &first, &last);
    *distance = clamped(*distance, first, last);
    return first <= last;
}

triangle_outcome triangle_meet_ray(const triangle *t, const sweep *path, double slack,
                                   double *distance)
{
    const dvec3 d = path->direction;
    const triangle seen = {vec_sub(t->a, path->origin), vec_sub(t->b, path->origin),
                           vec_sub(t->c, path->origin)};
    /* Each edge as seen down the ray, turned a quarter. Its product with a corner is the ray's
     * distance from that edge, times the edge's apparent length. */
    const dvec3 ab = vec_sub(t->b, t->a), bc = vec_sub(t->c, t->b), ca = vec_sub(t->a, t->c);
    const dvec3 area = vec_cross(ca, ab);
    const double facing = vec_dot(area, d), side = copysign(1, facing);
    const double inside_ab = side * vec_dot(vec_cross(ab, d), seen.a);
    const double inside_bc = side * vec_dot(vec_cross(bc, d), seen.b);
    const double inside_ca = side * vec_dot(vec_cross(ca, d), seen.c);
    const double slack_ab = slack * magnitude(ab), slack_bc = slack * magnitude(bc);
    const double slack_ca = slack * magnitude(ca), slack_all = slack_ab + slack_bc + slack_ca;
    if ((inside_ab < -slack_ab) | (inside_bc < -slack_bc) | (inside_ca < -slack_ca))
        return TRIANGLE_MISSED;
    /* Seen edge on, it is thinner than the slack of its neighbours, which cover for it. */
    if (fabs(facing) <= slack_all / 16)
        return TRIANGLE_MISSED;

    /* With its largest part 1, the normal of a wall square to an axis adds no rounding. */
    const double largest = side * max_of(max_of(fabs(area.x), fabs(area.y)), fabs(area.z));
    const dvec3 normal = {area.x / largest, area.y / largest, area.z / largest};
    const double height = vec_dot(normal, seen.a), descent = vec_dot(normal, d);
    double along = height / descent;
    const bool is_well_inside = min_of(min_of(inside_ab, inside_bc), inside_ca) > slack_all;
    if (!is_well_inside && !hold_to_bounds(&seen, d, slack, &along))
        return TRIANGLE_MISSED;

    const bool starts_on_it =
        fabs(along) * descent <= slack &&
        vec_distance(triangle_nearest(t, path->origin), path->origin) <= 4 * slack;
    if (starts_on_it && path->leaving_is_free)
        return TRIANGLE_LEFT;
    *distance = starts_on_it ? 0 : along;
    if (*distance <= path->range)
        return *distance >= 0 ? TRIANGLE_MET : TRIANGLE_MISSED;

    /* A path may go on from where this one ends. If that one could count as leaving the triangle,
     * this one must have met it. */
    if ((along - path->range) * descent > 4 * slack)
        return TRIANGLE_MISSED;
    const dvec3 end = vec_along(path->origin, d, path->range);
    *distance = path->range;
    return vec_distance(triangle_nearest(t, end), end) <= 16 * slack ? TRIANGLE_MET
                                                                     : TRIANGLE_MISSED;
}

/* How far a point at `offset` from a centre, moving by `step`, goes before it is within `radius` of
 * it, or infinity. Working from the closest approach loses nothing to a distant start. */
static inline double until_within(dvec3 offset, dvec3 step, double step_squared, double radius,
                                  double slack)
{
    const double closest_at = -vec_dot(offset, step) / step_squared;
    const dvec3 closest = vec_along(offset, step, closest_at);
    const double spare = radius * radius - vec_dot(closest, closest);
    if (spare < -2 * radius * slack || closest_at < 0)
        return INFINITY;
    return max_of(closest_at - sqrt(max_of(spare, 0) / step_squared), 0);
}

/* When the sphere first touches the corner `from`, or the edge short of its ends; or infinity. */
static inline double until_edge(dvec3 from, dvec3 to, const sweep *path, double slack)
{
    const dvec3 edge = vec_sub(to, from), offset = vec_sub(path->origin, from);
    const dvec3 d = path->direction, across = vec_cross(edge, d);
    const double miss = vec_dot(offset, across), reach = path->radius + 2 * slack;
    const double edge_squared = vec_dot(edge, edge), across_squared = vec_dot(across, across);
    const bool is_parallel = across_squared <= PARALLEL * PARALLEL * edge_squared;
    if (miss * miss > reach * reach * across_squared && across_squared > 1e-3 * edge_squared)
        return INFINITY;

    const double corner = until_within(offset, d, 1, path->radius, slack);
    if (is_parallel)
        return corner;
    /* Crossing with the edge flattens its cylinder to a circle, scaled by the edge's length. */
    const double length = sqrt(edge_squared);
    const double side = until_within(vec_cross(edge, offset), across, across_squared,
                                     path->radius * length, slack * length);
    if (side >= corner)
        return corner;
    const double place = vec_dot(vec_along(offset, d, side), edge);
    return place >= 0 && place <= edge_squared ? side : corner;
}

/* For a sphere that touches the triangle at its origin, its centre `away` from the nearest point.
 */
static triangle_outcome start_touching(dvec3 away, const sweep *path, double slack,
                                       double *distance)
{
    const double clearance = vec_length(away);
    const bool goes_deeper =
        clearance > slack && vec_dot(away, path->direction) < -PARALLEL * clearance;
    *distance = 0;
    return path->leaving_is_free && !goes_deeper ? TRIANGLE_LEFT : TRIANGLE_MET;
}

/* Whether both points are outside an edge, by a distance whose square is more than `spare`. */
static inline bool are_beyond_edge(dvec3 from, dvec3 to, dvec3 normal, dvec3 p, dvec3 q,
                                   double spare)
{
    const dvec3 outwards = vec_cross(vec_sub(to, from), normal);
    const double beyond =
        max_of(min_of(vec_dot(vec_sub(p, from), outwards), vec_dot(vec_sub(q, from), outwards)), 0);
    return beyond * beyond > spare * vec_dot(outwards, outwards);
}

/* A quick way out for most spheres that miss the face: between `first` and `last`, where it cuts
 * the plane in a circle whose radius squared is at most `spare`, it stays beside the triangle. */
static inline bool stays_beside(const triangle *t, dvec3 normal, const sweep *path, double first,
                                double last, double spare)
{
    const dvec3 p = vec_along(path->origin, path->direction, first);
    const dvec3 q = vec_along(path->origin, path->direction, last);
    const int edges = are_beyond_edge(t->a, t->b, normal, p, q, spare) +
                      are_beyond_edge(t->b, t->c, normal, p, q, spare) +
                      are_beyond_edge(t->c, t->a, normal, p, q, spare);
    return edges > 0;
}

triangle_outcome triangle_meet_sphere(const triangle *t, const sweep *path, double slack,
                                      double horizon, double *distance)
{
    const dvec3 normal = face_normal(t);
    const double signed_height = vec_dot(vec_sub(path->origin, t->a), normal);
    const double height = fabs(signed_height), reach = path->radius + slack;
    const double descent = -copysign(1, signed_height) * vec_dot(path->direction, normal);

    double first = INFINITY;
    if (height > reach) {
        const double lowest = max_of(height - horizon * descent, 0);
        if (descent <= 0 || lowest > reach + slack)
            return TRIANGLE_MISSED;
        /* Generous, so that giving up early never changes an answer. */
        const double wide = 1.001 * path->radius + 16 * slack;
        if (stays_beside(t, normal, path, (height - wide) / descent,
                         min_of((height + wide) / descent, horizon), wide * wide - lowest * lowest))
            return TRIANGLE_MISSED;
        const double landing = min_of((height - path->radius) / descent, path->range);
        if (height - landing * descent <= reach + slack &&
            is_over_face(t, normal, vec_along(path->origin, path->direction, landing)))
            first = landing;
    } else if (is_over_face(t, normal, path->origin)) {
        return start_touching(vec_scale(normal, signed_height), path, slack, distance);
    } else {
        const dvec3 away = vec_sub(path->origin, nearest_on_rim(t, path->origin));
        if (vec_dot(away, away) <= reach * reach)
            return start_touching(away, path, slack, distance);
    }
    if (first == INFINITY)
        first =
            min_of(min_of(until_edge(t->a, t->b, path, slack), until_edge(t->b, t->c, path, slack)),
                   until_edge(t->c, t->a, path, slack));
    *distance = min_of(first, path->range);
    return first < INFINITY && first <= path->range + slack ? TRIANGLE_MET : TRIANGLE_MISSED;
}

/* `v` or, if `sign` is negative, its opposite; with no negative zeros. */
static inline dvec3 signed_by(dvec3 v, double sign)
{
    return vec_along((dvec3){0, 0, 0}, v, copysign(1, sign));
}

void triangle_touch(const triangle *t, const sweep *path, double slack, double distance,
                    sweep_hit *hit)
{
    const dvec3 center = vec_along(path->origin, path->direction, distance);
    const dvec3 normal = face_normal(t);
    hit->distance = distance;
    hit->point = onto_plane(t, normal, center);
    hit->normal = signed_by(normal, -vec_dot(normal, path->direction));
    if (path->radius == 0)
        return;
    if (is_over_face(t, normal, center)) {
        const double height = vec_dot(vec_sub(center, t->a), normal);
        if (fabs(height) > slack)
            hit->normal = signed_by(normal, height);
    } else {
        hit->point = nearest_on_rim(t, center);
        if (vec_distance(center, hit->point) > slack)
            hit->normal = vec_unit_or(vec_sub(center, hit->point), hit->normal);
    }
}
