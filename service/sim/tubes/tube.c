#include "service/sim/tubes/tube.h"

#include "service/sim/tubes/rules.h"
#include "service/sim/tubes/sheet.h"

void tube_lay(tube *t, const frame *f, const polyline *path, double overshoot)
{
    t->frame = f;
    tube_lay_straight(t, path->points[0], path->points[path->count - 1], path->direction,
                      overshoot);
    t->flare = path->flare;
    if (path->count == 2)
        return;
    t->count = path->count - 1;
    double width = 0;
    for (size_t i = 0; i < t->count; i++) {
        const dvec3 from = path->points[i], way = vec_sub(path->points[i + 1], from);
        const double length = vec_length(way);
        t->segments[i] = (tube_segment){from, vec_unit_or(way, t->line),
                                        length + (i + 1 == t->count ? overshoot : 0), width};
        width += length * t->flare;
    }
}

static inline bool segment_is_further(const tube *t, const tube_segment *l, const moving_capsule *c,
                                      double seconds, double gap)
{
    const double room = gap + c->radius + l->width + t->flare * l->length + 1e-6;
    const dvec3 drift = vec_scale(c->velocity, seconds);
    const dvec3 aside = vec_cross(l->direction, t->frame->axes.up);
    const dvec3 middle = vec_sub(vec_along(c->foot, vec_add(c->rise, drift), 0.5), l->from);
    if (fabs(vec_dot(middle, aside)) >
        max_of(room, 0) + (fabs(vec_dot(c->rise, aside)) + fabs(vec_dot(drift, aside))) / 2)
        return true;
    const dvec3 nearest =
        vec_scale(l->direction, clamped(vec_dot(middle, l->direction), 0, l->length));
    return vec_distance(middle, nearest) > room + (vec_length(c->rise) + vec_length(drift)) / 2;
}

/* The least that the capsule's axis is along a segment. */
static double least_along(const tube_segment *l, const moving_capsule *c, double seconds)
{
    return vec_dot(vec_sub(c->foot, l->from), l->direction) +
           min_of(vec_dot(c->rise, l->direction), 0) +
           min_of(vec_dot(c->velocity, l->direction) * seconds, 0);
}

static inline double segment_gap(const tube *t, size_t index, const moving_capsule *c,
                                 double seconds)
{
    const tube_segment *l = &t->segments[index];
    const sheet s = sheet_about(l->direction, vec_sub(c->foot, l->from), c->rise,
                                vec_scale(c->velocity, seconds));
    const double least = s.corner.x + min_of(s.rise.x, 0) + min_of(s.drift.x, 0);
    const double most = s.corner.x + max_of(s.rise.x, 0) + max_of(s.drift.x, 0);
    const bool is_last = index + 1 == t->count;
    if (most < -c->radius - 1e-6 || (is_last && least > l->length + c->radius + 1e-6))
        return INFINITY;
    const dvec3 nearest = sheet_least(&s, t->flare);
    const double endless = sheet_gap_at(nearest, t->flare);
    const double x = clamped(nearest.x, -LANE_ROUNDING, l->length + LANE_ROUNDING);
    double gap = x == nearest.x ? endless : sheet_gap_across(&s, x, t->flare);

    /* Beyond an end plane, a capsule counts only if it holds the lane's end, or is outside a bend.
     */
    if (index == 0 && least < 0 && endless <= c->radius * (1 + t->flare * t->flare) + 1e-6) {
        const double distance = sheet_distance(&s, 0);
        if (rule_is_within(distance, c->radius))
            gap = min_of(gap, distance);
    }
    if (most > l->length && x != nearest.x &&
        (is_last ? endless + t->flare * l->length <= c->radius + 1e-6
                 : least_along(l + 1, c, seconds) < 0)) {
        const double distance = sheet_distance(&s, l->length);
        if (!is_last || rule_is_within(distance, c->radius))
            gap = min_of(gap, distance - t->flare * l->length);
    }
    return gap - l->width - c->radius;
}

double tube_gap(const tube *t, const moving_capsule *c, double seconds, double of_interest)
{
    double gap = INFINITY;
    for (size_t i = 0; i < t->count; i++)
        if (t->count == 1 ||
            !segment_is_further(t, &t->segments[i], c, seconds, min_of(gap, of_interest)))
            gap = min_of(gap, segment_gap(t, i, c, seconds));
    return gap;
}

bool tube_is_further(const tube *t, const moving_capsule *c, double seconds, double gap)
{
    for (size_t i = 0; i < t->count; i++)
        if (!segment_is_further(t, &t->segments[i], c, seconds, gap))
            return false;
    return true;
}

tube_chord tube_chord_of_bent(const tube *t)
{
    const tube_segment *last = &t->segments[t->count - 1];
    const dvec3 from = t->segments[0].from;
    const double width = last->width + t->flare * last->length;
    const dvec3 to = vec_along(last->from, last->direction, last->length);
    double bulge = 0;
    for (size_t i = 1; i < t->count; i++)
        bulge = max_of(bulge, vec_distance(t->segments[i].from,
                                           vec_nearest_on_segment(from, to, t->segments[i].from)));
    return (tube_chord){from, vec_unit_or(vec_sub(to, from), t->line), vec_distance(from, to),
                        bulge + width};
}
