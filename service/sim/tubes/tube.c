#include "service/sim/tubes/tube.h"

#include "service/sim/tubes/rules.h"

/* Over a stretch of time a capsule's axis sweeps a parallelogram: corner + s × rise + t × drift,
 * with s and t from 0 to 1. Here it is in a segment's own axes, so x is along the segment, and y
 * and z are across. */
typedef struct {
    dvec3 corner, rise, drift;
} sheet;

typedef struct {
    dvec3 corners[6]; /* Each of two cuts adds at most one. */
    size_t count;
} polygon;

typedef double double2 __attribute__((vector_size(16)));
typedef int64_t mask2 __attribute__((vector_size(16)));

void tube_lay(tube *t, const frame *f, const polyline *path, tube_shift shift, double overshoot)
{
    const dvec3 start = path->points[0], end = path->points[path->count - 1];
    const dvec3 span = vec_sub(end, start);
    const double squared = vec_dot(span, span);
    dvec3 from = vec_add(start, shift.start);
    double width = 0;
    t->frame = f;
    t->count = path->count - 1;
    t->flare = path->flare;
    if (squared == 0)
        shift.end = shift.start;
    t->line = vec_unit_or(vec_sub(vec_add(end, shift.end), from), path->direction);
    if (t->count == 1) {
        tube_segment *only = &t->segments[0];
        only->from = from;
        only->axes = frame_heading(f, t->line);
        only->length = vec_distance(vec_add(end, shift.end), from) + overshoot;
        only->width = 0;
        return;
    }
    for (size_t i = 0; i < t->count; i++) {
        const dvec3 corner = path->points[i + 1];
        const double share = squared > 0 ? vec_dot(vec_sub(corner, start), span) / squared : 0;
        const dvec3 to = vec_add(corner, vec_lerp(shift.start, shift.end, clamped(share, 0, 1)));
        const double length = vec_distance(to, from);
        t->segments[i] =
            (tube_segment){from, frame_heading(f, vec_unit_or(vec_sub(to, from), t->line)),
                           length + (i + 1 == t->count ? overshoot : 0), width};
        width += length * t->flare;
        from = to;
    }
}

static dvec3 corner_after(const polygon *p, size_t i)
{
    return p->corners[i + 1 < p->count ? i + 1 : 0];
}

/* Keeps the part of a polygon where sign × x is at most `bound`. */
static void cut(polygon *p, double sign, double bound)
{
    const polygon whole = *p;
    p->count = 0;
    for (size_t i = 0; i < whole.count; i++) {
        const dvec3 a = whole.corners[i], b = corner_after(&whole, i);
        const double over_a = sign * a.x - bound, over_b = sign * b.x - bound;
        if (over_a <= 0 && p->count < 6)
            p->corners[p->count++] = a;
        if ((over_a <= 0) != (over_b <= 0) && p->count < 6)
            p->corners[p->count++] = vec_lerp(a, b, over_a / (over_a - over_b));
    }
}

/* The least of (distance from the segment's line) - flare × x along an edge. */
static inline double edge_gap(dvec3 a, dvec3 b, double flare)
{
    const dvec3 d = vec_sub(b, a);
    const double squared = d.y * d.y + d.z * d.z, slope = flare * d.x;
    double share = slope > 0 ? 1 : 0;
    if (squared > slope * slope) {
        const double area = fabs(a.y * d.z - a.z * d.y);
        const double lean = slope == 0 ? 0 : slope * area / sqrt(squared - slope * slope);
        share = clamped((lean - a.y * d.y - a.z * d.z) / squared, 0, 1);
    }
    const dvec3 p = vec_along(a, d, share);
    return sqrt(p.y * p.y + p.z * p.z) - flare * p.x;
}

static bool in_unit_square(double s, double t)
{
    return s >= 0 && s <= 1 && t >= 0 && t <= 1;
}

/* The same where the line passes through a sheet; INFINITY if it does not between the segment's
 * ends.
 */
static inline double piercing_gap(const sheet *s, double length, double flare)
{
    const double area = s->rise.y * s->drift.z - s->rise.z * s->drift.y;
    if (fabs(area) <= 1e-12)
        return INFINITY;
    const double up = (s->corner.z * s->drift.y - s->corner.y * s->drift.z) / area;
    const double on = (s->corner.y * s->rise.z - s->corner.z * s->rise.y) / area;
    const double x = s->corner.x + up * s->rise.x + on * s->drift.x;
    return in_unit_square(up, on) && x >= 0 && x <= length ? -flare * x : INFINITY;
}

/* The same over the part of a sheet between the segment's end planes. It is a convex function, so
 * it is least on an edge, or where the line passes through. */
static double slab_gap(const sheet *s, const polygon *between, double length, double flare)
{
    double gap = INFINITY;
    for (size_t i = 0; i < between->count; i++)
        gap = min_of(gap, edge_gap(between->corners[i], corner_after(between, i), flare));
    return min_of(gap, piercing_gap(s, length, flare));
}

static inline double2 both_sqrt(double2 v)
{
    return (double2){sqrt(v[0]), sqrt(v[1])};
}

static inline double2 both_if(mask2 holds, double2 then, double2 otherwise)
{
    return (double2)((holds & (mask2)then) | (~holds & (mask2)otherwise));
}

/* The lesser edge_gap of two edges that start at `a` and `a + apart`, and both go along `d`. */
static inline double parallel_edges_gap(dvec3 a, dvec3 apart, dvec3 d, double flare)
{
    const double2 x = {a.x, a.x + apart.x}, y = {a.y, a.y + apart.y}, z = {a.z, a.z + apart.z};
    const double2 zero = {0, 0}, one = {1, 1};
    const double squared = d.y * d.y + d.z * d.z, slope = flare * d.x;
    double2 share = slope > 0 ? one : zero;
    if (squared > slope * slope) {
        const double2 area = y * d.z - z * d.y;
        const double lean = slope == 0 ? 0 : slope / sqrt(squared - slope * slope);
        share = (lean * both_if(area < 0, -area, area) - y * d.y - z * d.z) * (1 / squared);
        share = both_if(share > 0, both_if(share < 1, share, one), zero);
    }
    const double2 across = y + d.y * share, up = z + d.z * share;
    const double2 gaps = both_sqrt(across * across + up * up) - flare * (x + d.x * share);
    return min_of(gaps[0], gaps[1]);
}

/* The least edge_gap round a whole sheet: the common case. */
static inline double outline_gap(const sheet *s, double flare)
{
    return min_of(parallel_edges_gap(s->corner, s->drift, s->rise, flare),
                  parallel_edges_gap(s->corner, s->rise, s->drift, flare));
}

static double point_distance(const sheet *s, const polygon *outline, dvec3 point)
{
    const dvec3 offset = vec_sub(point, s->corner), normal = vec_cross(s->rise, s->drift);
    const double squared = vec_dot(normal, normal);
    if (squared > 1e-24 && in_unit_square(vec_dot(vec_cross(offset, s->drift), normal) / squared,
                                          vec_dot(vec_cross(s->rise, offset), normal) / squared))
        return fabs(vec_dot(offset, normal)) / sqrt(squared);
    double distance = INFINITY;
    for (size_t i = 0; i < 4; i++) {
        const dvec3 nearest =
            vec_nearest_on_segment(outline->corners[i], corner_after(outline, i), point);
        distance = min_of(distance, vec_distance(nearest, point));
    }
    return distance;
}

static inline bool segment_is_further(const tube *t, const tube_segment *l, const moving_capsule *c,
                                      double seconds, double gap)
{
    const double room = gap + c->radius + l->width + t->flare * l->length + 1e-6;
    const dvec3 drift = vec_scale(c->velocity, seconds), right = l->axes.right;
    const dvec3 middle = vec_sub(vec_along(c->foot, vec_add(c->rise, drift), 0.5), l->from);
    if (fabs(vec_dot(middle, right)) >
        max_of(room, 0) + (fabs(vec_dot(c->rise, right)) + fabs(vec_dot(drift, right))) / 2)
        return true;
    const dvec3 nearest =
        vec_scale(l->axes.forward, clamped(vec_dot(middle, l->axes.forward), 0, l->length));
    return vec_distance(middle, nearest) > room + (vec_length(c->rise) + vec_length(drift)) / 2;
}

/* The least that the capsule's axis is along a segment. */
static double least_along(const tube_segment *l, const moving_capsule *c, double seconds)
{
    const dvec3 along = l->axes.forward;
    return vec_dot(vec_sub(c->foot, l->from), along) + min_of(vec_dot(c->rise, along), 0) +
           min_of(vec_dot(c->velocity, along) * seconds, 0);
}

/* False only if all of a sheet is further than that to one side of the line. */
static inline bool comes_near_line(const sheet *s, double distance)
{
    return fabs(s->corner.y + (s->rise.y + s->drift.y) / 2) <=
           distance + (fabs(s->rise.y) + fabs(s->drift.y)) / 2;
}

static double segment_gap(const tube *t, size_t index, const moving_capsule *c, double seconds)
{
    const tube_segment *l = &t->segments[index];
    const sheet s = {basis_in(&l->axes, vec_sub(c->foot, l->from)), basis_in(&l->axes, c->rise),
                     basis_in(&l->axes, vec_scale(c->velocity, seconds))};
    const double onward = vec_dot(c->velocity, l->axes.forward) * seconds;
    const double least = s.corner.x + min_of(s.rise.x, 0) + min_of(onward, 0);
    const double most = s.corner.x + max_of(s.rise.x, 0) + max_of(onward, 0);
    const bool is_last = index + 1 == t->count;
    if (most < -c->radius - 1e-6 || (is_last && least > l->length + c->radius + 1e-6))
        return INFINITY;
    if (least >= 1e-6 && most <= l->length - 1e-6)
        return min_of(outline_gap(&s, t->flare), piercing_gap(&s, l->length, t->flare)) - l->width -
               c->radius;
    const dvec3 top = vec_add(s.corner, s.rise);
    const polygon outline = {{s.corner, top, vec_add(top, s.drift), vec_add(s.corner, s.drift)}, 4};
    polygon between = outline;
    if (least < 1e-6)
        cut(&between, -1, LANE_ROUNDING);
    if (most > l->length - 1e-6)
        cut(&between, 1, l->length + LANE_ROUNDING);
    double gap = slab_gap(&s, &between, l->length, t->flare);

    const bool may_hold_end = comes_near_line(&s, c->radius + 1e-6);
    /* Beyond an end plane, a capsule counts only if it holds the lane's end, or is outside a bend.
     */
    if (index == 0 && least < 0 && may_hold_end) {
        const double distance = point_distance(&s, &outline, (dvec3){0});
        if (rule_is_within(distance, c->radius))
            gap = min_of(gap, distance);
    }
    if (most > l->length && (is_last ? may_hold_end : least_along(l + 1, c, seconds) < 0)) {
        const double distance = point_distance(&s, &outline, (dvec3){l->length, 0, 0});
        if (!is_last || rule_is_within(distance, c->radius))
            gap = min_of(gap, distance - t->flare * l->length);
    }
    return gap - l->width - c->radius;
}

double tube_gap(const tube *t, const moving_capsule *c, double seconds, double of_interest)
{
    double gap = INFINITY;
    for (size_t i = 0; i < t->count; i++)
        if (min_of(gap, of_interest) == INFINITY ||
            !segment_is_further(t, &t->segments[i], c, seconds, min_of(gap, of_interest)))
            gap = min_of(gap, segment_gap(t, i, c, seconds));
    return gap;
}

/* The common case: a box that stays between a straight tube's ends, and that the line misses. Its
 * gap is then least on an edge of the solid that it sweeps, whose corners are sums of four vectors.
 */
static bool passing_box_gap(const tube *t, dvec3 corner, const dvec3 edges[3], dvec3 drift,
                            double *gap)
{
    const tube_segment *l = &t->segments[0];
    const dvec3 sides[4] = {basis_in(&l->axes, edges[0]), basis_in(&l->axes, edges[1]),
                            basis_in(&l->axes, edges[2]), basis_in(&l->axes, drift)};
    dvec3 corners[16] = {basis_in(&l->axes, vec_sub(corner, l->from))};
    for (unsigned side = 0; side < 4; side++)
        for (unsigned i = 0; i < 1u << side; i++)
            corners[i | 1u << side] = vec_add(corners[i], sides[side]);
    const dvec3 middle = vec_lerp(corners[0], corners[15], 0.5);
    double half_length = 0;
    bool is_missed = false;
    for (size_t i = 0; i < 4; i++) {
        double half_width = 0;
        for (size_t j = 0; j < 4; j++)
            half_width += fabs(sides[j].y * sides[i].z - sides[j].z * sides[i].y) / 2;
        is_missed |= fabs(middle.y * sides[i].z - middle.z * sides[i].y) > half_width + 1e-9;
        half_length += fabs(sides[i].x) / 2;
    }
    if (!is_missed || middle.x - half_length < 1e-6 || middle.x + half_length > l->length - 1e-6)
        return false;
    /* An edge is no nearer than its nearer end is along the line to the middle. */
    const double distance = sqrt(middle.y * middle.y + middle.z * middle.z);
    double bounds[16];
    unsigned nearest = 0;
    for (unsigned i = 0; i < 16; i++) {
        bounds[i] = (corners[i].y * middle.y + corners[i].z * middle.z) / distance -
                    t->flare * corners[i].x;
        nearest = bounds[i] < bounds[nearest] ? i : nearest;
    }
    *gap = INFINITY;
    for (unsigned step = 0; step < 16; step++) {
        const unsigned i = step ^ nearest;
        for (unsigned side = 1; side < 16; side *= 2)
            if (!(step & side) && min_of(bounds[i], bounds[i ^ side]) < *gap)
                *gap = min_of(*gap, edge_gap(corners[i], corners[i ^ side], t->flare));
    }
    return true;
}

/* A moving box sweeps a solid whose surface is made of its faces at the start and at the end, and
 * of what its edges sweep. Each of those is a sheet, as a capsule's axis sweeps. */
static double swept_box_gap(const tube *t, const convex *box, dvec3 drift, double of_interest)
{
    const dvec3 half = box->box.half_size;
    const dvec3 edges[3] = {vec_scale(box->box.axes[0], 2 * half.x),
                            vec_scale(box->box.axes[1], 2 * half.y),
                            vec_scale(box->box.axes[2], 2 * half.z)};
    const dvec3 corner =
        vec_along(box->box.center, vec_add(vec_add(edges[0], edges[1]), edges[2]), -0.5);
    double outside;
    if (t->count == 1 && passing_box_gap(t, corner, edges, drift, &outside))
        return outside;
    const moving_sphere muzzle = {t->segments[0].from, vec_scale(drift, -1), .duration = 1};
    double gap = convex_meet(box, &muzzle, &(sweep_hit){0}) ? 0 : INFINITY;
    for (size_t axis = 0; axis < 3; axis++) {
        const dvec3 a = edges[axis], b = edges[(axis + 1) % 3], c = edges[(axis + 2) % 3];
        const dvec3 across = vec_add(corner, c);
        const moving_capsule sheets[] = {{corner, a, b, 0},
                                         {across, a, b, 0},
                                         {vec_add(corner, drift), a, b, 0},
                                         {vec_add(across, drift), a, b, 0},
                                         {corner, a, drift, 0},
                                         {across, a, drift, 0},
                                         {vec_add(corner, b), a, drift, 0},
                                         {vec_add(across, b), a, drift, 0}};
        for (size_t i = 0; i < (vec_is_zero(drift) ? 2 : 8); i++)
            gap = min_of(gap, tube_gap(t, &sheets[i], 1, min_of(gap, of_interest)));
    }
    return gap;
}

double tube_box_gap(const tube *t, const convex *box, dvec3 velocity, double seconds,
                    double of_interest)
{
    const moving_capsule around = {box->box.center, {0, 0, 0}, velocity, convex_radius(box)};
    size_t far = 0;
    while (far < t->count &&
           segment_is_further(t, &t->segments[far], &around, seconds, of_interest))
        far++;
    if (far == t->count)
        return INFINITY;
    const dvec3 drift = vec_scale(velocity, seconds), half = box->box.half_size;
    const double gap = swept_box_gap(t, box, drift, max_of(of_interest, 0));
    if (!rule_is_within(gap, 0))
        return gap;
    /* The line goes through it. How deeply is measured from the box's core, as a capsule's is. */
    const double depth = min_of(half.x, min_of(half.y, half.z));
    convex core = *box;
    core.box.half_size = vec_sub(half, (dvec3){depth, depth, depth});
    return min_of(gap, swept_box_gap(t, &core, drift, depth) - depth);
}

/* How far a solid reaches from its centre along a unit vector. */
static inline double extent_along(const convex *solid, dvec3 way)
{
    if (solid->kind == CONVEX_CAPSULE)
        return fabs(vec_dot(vec_sub(solid->capsule.b, solid->capsule.a), way)) / 2 +
               solid->capsule.radius;
    const dvec3 half = solid->box.half_size, *axes = solid->box.axes;
    return half.x * fabs(vec_dot(axes[0], way)) + half.y * fabs(vec_dot(axes[1], way)) +
           half.z * fabs(vec_dot(axes[2], way));
}

/* Seen along a straight tube, a solid is no nearer than it reaches towards the line from where its
 * centre passes nearest. */
void tube_bound_gaps(const tube *t, const convex *solids, size_t count, dvec3 offset, dvec3 drift,
                     double *bounds)
{
    const tube_segment *l = &t->segments[0];
    const dvec3 along = l->axes.forward, across = vec_flatten(drift, along);
    const double squared = vec_dot(across, across), rate = squared > 1e-24 ? -1 / squared : 0;
    const double onward = max_of(vec_dot(drift, along), 0);
    offset = vec_sub(offset, l->from);
    for (size_t i = 0; i < count; i++) {
        const convex *solid = &solids[i];
        const dvec3 center = vec_add(
            offset, solid->kind == CONVEX_BOX ? solid->box.center
                                              : vec_lerp(solid->capsule.a, solid->capsule.b, 0.5));
        const dvec3 aside = vec_flatten(center, along);
        const dvec3 nearest =
            vec_along(aside, across, clamped(vec_dot(aside, across) * rate, 0, 1));
        const double distance = vec_length(nearest);
        const double furthest =
            t->flare > 0 ? vec_dot(center, along) + onward + extent_along(solid, along) : 0;
        bounds[i] = t->count > 1 || distance < 1e-6
                        ? -INFINITY
                        : distance - extent_along(solid, vec_scale(nearest, 1 / distance)) -
                              t->flare * max_of(furthest, 0) - 1e-6;
    }
}

tube_chord tube_chord_of(const tube *t)
{
    const tube_segment *last = &t->segments[t->count - 1];
    const dvec3 from = t->segments[0].from;
    const double width = last->width + t->flare * last->length;
    if (t->count == 1)
        return (tube_chord){from, last->axes.forward, last->length, width};
    const dvec3 to = vec_along(last->from, last->axes.forward, last->length);
    double bulge = 0;
    for (size_t i = 1; i < t->count; i++)
        bulge = max_of(bulge, vec_distance(t->segments[i].from,
                                           vec_nearest_on_segment(from, to, t->segments[i].from)));
    return (tube_chord){from, vec_unit_or(vec_sub(to, from), t->line), vec_distance(from, to),
                        bulge + width};
}
