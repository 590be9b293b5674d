/* Rays and spheres against one two-sided triangle, in doubles. These tests decide every hit on a
 * level; its tree only chooses which triangles to put to them.
 *
 * `slack` is a length above the rounding error of the coordinates. Each triangle is that much
 * larger than it looks, so that neighbours overlap and nothing passes between them. */
#pragma once
#include "service/base/vec.h"
#include "service/geom/sweep.h"

typedef struct {
    dvec3 a, b, c;
} triangle;

/* False if its corners are in line, to within their rounding. The tests need it true. */
bool triangle_has_area(const triangle *t);

dvec3 triangle_nearest(const triangle *t, dvec3 point);

typedef struct {
    double distance;
    dvec3 point;  /* The triangle's nearest. */
    dvec3 normal; /* Of unit length, from there to the segment, unless the distance is 0. */
    dvec3 face;   /* The triangle's own unit normal, to either side; zero if it has no area. */
} triangle_gap;

/* Between a segment, whose ends may be equal, and a triangle, which need have no area. */
triangle_gap triangle_gap_to(const triangle *t, dvec3 from, dvec3 to);

typedef enum {
    TRIANGLE_MISSED,
    TRIANGLE_MET,
    TRIANGLE_LEFT, /* Touched at the origin, by a sweep that is free to leave and does. */
} triangle_outcome;

typedef struct {
    double along;   /* How far the ray goes to reach the plane; negative if that is behind it. */
    double descent; /* About how fast it closes on the plane. Not negative. */
} triangle_crossing;

/* Where a ray meets the triangle's plane. If that is well inside the triangle, within the range,
 * and `along * descent` is more than the slack, `along` is what triangle_meet_ray gives. */
static inline triangle_crossing triangle_cross_plane(const triangle *t, const sweep *path)
{
    const dvec3 area = vec_cross(vec_sub(t->a, t->c), vec_sub(t->b, t->a));
    /* With its largest part 1, the normal of a wall square to an axis adds no rounding. */
    const double largest = max_of(max_of(fabs(area.x), fabs(area.y)), fabs(area.z));
    const dvec3 normal = {area.x / largest, area.y / largest, area.z / largest};
    const double descent = vec_dot(normal, path->direction);
    return (triangle_crossing){vec_dot(normal, vec_sub(t->a, path->origin)) / descent,
                               fabs(descent)};
}

/* Each sets `distance` when the triangle is met. The first ignores the path's radius. */
triangle_outcome triangle_meet_ray(const triangle *t, const sweep *path, double slack,
                                   double *distance);
/* It may give up early, as a miss, on a triangle that is farther than `horizon`. */
triangle_outcome triangle_meet_sphere(const triangle *t, const sweep *path, double slack,
                                      double horizon, double *distance);

/* The point and normal of a touch that one of the tests found at `distance`. */
void triangle_touch(const triangle *t, const sweep *path, double slack, double distance,
                    sweep_hit *hit);
