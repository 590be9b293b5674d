/* The arithmetic of lanes. Verdicts and the stateless calls both use these. */
#pragma once
#include "service/geom/frame.h"

/* Bounds are inclusive, and 0.89 - 0.34 must count as 0.55, so a gap is given this much rounding.
 */
#define LANE_ROUNDING 1e-9

static inline bool rule_is_within(double gap, double bound)
{
    return gap <= bound + LANE_ROUNDING;
}

static inline dvec3 rule_project_position(dvec3 position, dvec3 velocity, double seconds)
{
    return vec_along(position, velocity, max_of(seconds, 0));
}

typedef struct {
    double along, distance;
    bool is_in_lane; /* Between the end planes. */
} lane_place;

lane_place rule_distance_to_lane(dvec3 point, dvec3 muzzle, dvec3 target, double overshoot);

/* `gap` is INFINITY if no friend counts. */
msg_verdict rule_classify_lane(double gap, double radius, double graze_margin);

/* How far the muzzle must go along `side`, a unit vector square to the lane, for the line to the
 * target to pass a point at `distance` on that side. INFINITY if no step does. */
double rule_pivot(dvec3 muzzle, dvec3 target, dvec3 point, double distance, dvec3 side);

/* The shorter of the two horizontal pivots; zero if the lane is open or cannot be opened. */
dvec3 rule_sidestep_offset(const frame *f, dvec3 muzzle, dvec3 target, dvec3 point,
                           double distance);

bool rule_within_muzzle_clearance(double distance, double clearance);

/* `rate` is how fast the gap grows. 0 if it is outside `radius` already, -1 if it never will be. */
double rule_seconds_until_lane_clears(double gap, double rate, double radius);
