/* Boxes, and bounds on the gaps of several solids. */
#include "service/sim/tubes/rules.h"
#include "service/sim/tubes/sheet.h"
#include "service/sim/tubes/tube.h"

/* The common case: a box that stays between a straight tube's ends, and that the line misses. Its
 * gap is then least on an edge of the solid that it sweeps, whose corners are sums of four vectors.
 */
static bool passing_box_gap(const tube *t, dvec3 corner, const dvec3 edges[3], dvec3 drift,
                            double *gap)
{
    const tube_segment *l = &t->segments[0];
    const basis axes = frame_heading(t->frame, l->direction);
    const dvec3 sides[4] = {basis_in(&axes, edges[0]), basis_in(&axes, edges[1]),
                            basis_in(&axes, edges[2]), basis_in(&axes, drift)};
    dvec3 corners[16] = {basis_in(&axes, vec_sub(corner, l->from))};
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
                *gap = min_of(
                    *gap,
                    sheet_gap_at(sheet_least_on_edge(
                                     corners[i], vec_sub(corners[i ^ side], corners[i]), t->flare),
                                 t->flare));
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
    if (tube_is_further(t, &around, seconds, of_interest))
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
    const dvec3 along = l->direction, across = vec_flatten(drift, along);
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
