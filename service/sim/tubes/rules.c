#include "service/sim/tubes/rules.h"

lane_place rule_distance_to_lane(dvec3 point, dvec3 muzzle, dvec3 target, double overshoot)
{
    const dvec3 line = vec_sub(target, muzzle), offset = vec_sub(point, muzzle);
    const dvec3 axis = vec_unit_or(line, (dvec3){0});
    const double along = vec_dot(offset, axis);
    return (lane_place){along, vec_length(vec_flatten(offset, axis)),
                        rule_is_within(0, along) &&
                            rule_is_within(along, vec_length(line) + overshoot)};
}

msg_verdict rule_classify_lane(double gap, double radius, double graze_margin)
{
    if (rule_is_within(gap, radius))
        return VERDICT_BLOCKED_BY_FRIENDLY;
    return rule_is_within(gap, radius + graze_margin) ? VERDICT_GRAZING : VERDICT_CLEAR;
}

double rule_pivot(dvec3 muzzle, dvec3 target, dvec3 point, double distance, dvec3 side)
{
    /* Seen from the target, the new lane is a tangent to the sphere about the point. */
    const dvec3 line = vec_sub(target, muzzle), offset = vec_sub(point, target);
    const double length = vec_length(line);
    const double back = length - vec_dot(vec_sub(point, muzzle), vec_unit_or(line, (dvec3){0}));
    const double aside = vec_dot(offset, side);
    const double tangent_squared = vec_dot(offset, offset) - distance * distance;
    const double cut_squared = back * back + aside * aside - tangent_squared;
    if (tangent_squared <= 0)
        return INFINITY;
    if (cut_squared <= 0)
        return 0; /* The sphere is wholly above or below every such lane. */
    const double root = sqrt(tangent_squared * cut_squared);
    /* Two forms of one root, each used where it does not cancel. */
    const double above = aside < 0 ? back * back - tangent_squared : back * aside + root;
    const double below = aside < 0 ? root - back * aside : tangent_squared - aside * aside;
    return below > 0 ? max_of(length * above / below, 0) : INFINITY;
}

dvec3 rule_sidestep_offset(const frame *f, dvec3 muzzle, dvec3 target, dvec3 point, double distance)
{
    const lane_place place = rule_distance_to_lane(point, muzzle, target, 0);
    if (!place.is_in_lane || place.distance >= distance)
        return (dvec3){0};
    const dvec3 right = frame_facing(f, vec_sub(target, muzzle)).right;
    const double rightwards = rule_pivot(muzzle, target, point, distance, right);
    const double leftwards = rule_pivot(muzzle, target, point, distance, vec_scale(right, -1));
    const double step = rightwards <= leftwards ? rightwards : -leftwards;
    return isfinite(step) ? vec_scale(right, step) : (dvec3){0};
}

bool rule_within_muzzle_clearance(double distance, double clearance)
{
    return clearance > 0 && rule_is_within(distance, clearance);
}

double rule_seconds_until_lane_clears(double gap, double rate, double radius)
{
    if (!rule_is_within(gap, radius))
        return 0;
    const double seconds = rate > 0 ? max_of(radius - gap, 0) / rate : INFINITY;
    return isfinite(seconds) ? seconds : -1;
}
