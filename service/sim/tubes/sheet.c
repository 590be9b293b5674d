#include "service/sim/tubes/sheet.h"

double sheet_gap_across(const sheet *s, double x, double flare)
{
    const bool is_drift_steeper = fabs(s->drift.x) > fabs(s->rise.x);
    const dvec3 steep = is_drift_steeper ? s->drift : s->rise;
    const dvec3 flat = is_drift_steeper ? s->rise : s->drift;
    if (steep.x == 0)
        return INFINITY;
    /* At u along the flat side, the plane is `start` + `slope` × u along the steep one. */
    const double start = (x - s->corner.x) / steep.x, slope = -flat.x / steep.x;
    if (min_of(start, start + slope) > 1 || max_of(start, start + slope) < 0)
        return INFINITY;
    const double first = slope == 0 ? 0 : (clamped(start, 0, 1) - start) / slope;
    const double last = slope == 0 ? 1 : min_of((clamped(start + slope, 0, 1) - start) / slope, 1);
    const dvec3 way = vec_along(flat, steep, slope);
    const dvec3 from = vec_along(vec_along(s->corner, steep, start), way, first);
    return sheet_gap_at(sheet_least_on_edge(from, vec_scale(way, last - first), 0), flare);
}

double sheet_distance(const sheet *s, double x)
{
    const dvec3 corner = {s->corner.x - x, s->corner.y, s->corner.z};
    const double rise_squared = vec_dot(s->rise, s->rise);
    double height = 0;
    if (rise_squared > 0) {
        const dvec3 way = vec_along(s->drift, s->rise, -vec_dot(s->drift, s->rise) / rise_squared);
        const double squared = vec_dot(way, way);
        const double when = squared > 1e-24 ? clamped(-vec_dot(corner, way) / squared, 0, 1) : 0;
        height = clamped(-vec_dot(vec_along(corner, s->drift, when), s->rise) / rise_squared, 0, 1);
    }
    const dvec3 from = vec_along(corner, s->rise, height);
    return vec_length(vec_nearest_on_segment(from, vec_add(from, s->drift), (dvec3){0}));
}
