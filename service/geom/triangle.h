/* Rays and spheres against one two-sided triangle, in doubles. These tests decide every hit on a
 * level; its tree only chooses which triangles to put to them.
 *
 * `slack` is a length above the rounding error of the coordinates. Each triangle is that much
 * larger than it looks, so that neighbours overlap and nothing passes between them. */
#pragma once
#include "service/geom/sweep.h"

typedef struct {
    dvec3 a, b, c;
} triangle;

/* False if its corners are in line, to within their rounding. The tests need it true. */
bool triangle_has_area(const triangle *t);

dvec3 triangle_nearest(const triangle *t, dvec3 point);

typedef enum {
    TRIANGLE_MISSED,
    TRIANGLE_MET,
    TRIANGLE_LEFT, /* Touched at the origin, by a sweep that is free to leave and does. */
} triangle_outcome;

/* Each sets `distance` when the triangle is met. The first ignores the path's radius. */
triangle_outcome triangle_meet_ray(const triangle *t, const sweep *path, double slack,
                                   double *distance);
/* It may give up early, as a miss, on a triangle that is farther than `horizon`. */
triangle_outcome triangle_meet_sphere(const triangle *t, const sweep *path, double slack,
                                      double horizon, double *distance);

/* The point and normal of a touch that one of the tests found at `distance`. */
void triangle_touch(const triangle *t, const sweep *path, double slack, double distance,
                    sweep_hit *hit);
