/* The gap between a tube and a moving box. */
#include "service/sim/tubes/rules.h"
#include "service/sim/tubes/sheet.h"
#include "service/sim/tubes/tube.h"

enum { SIDES = 4, MOST_DESCENTS = 4 };

/* What a box sweeps, in a straight tube's axes: its middle, plus or minus any share of each side.
 * Three are half the box's edges, and the last half its drift. */
typedef struct {
    dvec3 middle, sides[SIDES];
} swept_box;

/* As seen along the tube. */
static inline double cross_of(dvec3 a, dvec3 b)
{
    return a.y * b.z - a.z * b.y;
}

/* Seen along the tube, its outline has two edges parallel to each side. Returns how far the line is
 * outside the edge that it is furthest outside, whose side is then `facing`. */
static double separation(const swept_box *s, size_t *facing)
{
    double most = -INFINITY;
    for (size_t i = 0; i < SIDES; i++) {
        const dvec3 side = s->sides[i];
        const double length = sqrt(side.y * side.y + side.z * side.z);
        double outside = fabs(cross_of(s->middle, side));
#pragma GCC unroll 4
        for (size_t j = 0; j < SIDES; j++)
            outside -= fabs(cross_of(s->sides[j], side));
        if (length > 1e-9 && outside > most * length) {
            most = outside / length;
            *facing = i;
        }
    }
    return most;
}

/* Finds its point of least gap, from the edge along `side` that faces the line. That edge holds it
 * unless the tube flares, and then a few more are tried. False if none is shown to. */
static bool find_least(const swept_box *s, size_t side, double flare, dvec3 *least)
{
    const double hand = cross_of(s->middle, s->sides[side]);
    double shares[SIDES];
    dvec3 point = s->middle;
    for (size_t i = 0; i < SIDES; i++) {
        shares[i] = cross_of(s->sides[i], s->sides[side]) * hand > 0 ? -1 : 1;
        point = vec_along(point, s->sides[i], shares[i]);
    }
    for (int tries = 0; tries < MOST_DESCENTS; tries++) {
        const dvec3 way = vec_scale(s->sides[side], 2);
        const dvec3 from = vec_along(point, s->sides[side], -1 - shares[side]);
        const double share = sheet_least_share(from, way, flare);
        *least = point = vec_along(from, way, share);
        shares[side] = 2 * share - 1;
        /* The gap is convex, so it can fall by no more than its slope promises along each side. */
        const double distance = sqrt(point.y * point.y + point.z * point.z);
        const dvec3 uphill = {-flare * distance, point.y, point.z};
        double most = 0;
        for (size_t i = 0; i < SIDES; i++) {
            const double slope = vec_dot(uphill, s->sides[i]);
            if (fabs(slope) + slope * shares[i] > most) {
                most = fabs(slope) + slope * shares[i];
                side = i;
            }
        }
        if (most < 1e-11 * distance)
            return true;
    }
    return false;
}

/* The common cases of a straight tube. False for the rest, which are about its ends. */
static bool passing_box_gap(const tube *t, const convex *box, dvec3 drift, double depth,
                            double of_interest, double *gap)
{
    const tube_segment *l = &t->segments[0];
    const basis axes = frame_heading(t->frame, l->direction);
    const dvec3 half = box->box.half_size;
    const swept_box s = {basis_in(&axes, vec_sub(vec_along(box->box.center, drift, 0.5), l->from)),
                         {vec_scale(basis_in(&axes, box->box.axes[0]), half.x),
                          vec_scale(basis_in(&axes, box->box.axes[1]), half.y),
                          vec_scale(basis_in(&axes, box->box.axes[2]), half.z),
                          vec_scale(basis_in(&axes, drift), 0.5)}};
    const double reach =
        fabs(s.sides[0].x) + fabs(s.sides[1].x) + fabs(s.sides[2].x) + fabs(s.sides[3].x) + 1e-6;
    *gap = INFINITY;
    if (s.middle.x + reach < 0 || s.middle.x - reach > l->length)
        return true;
    size_t facing = 0;
    const double outside = separation(&s, &facing);
    if (outside < -1e-9) {
        *gap = max_of(outside, -depth) - t->flare * s.middle.x;
        return outside > -INFINITY && s.middle.x > reach && s.middle.x + reach < l->length;
    }
    dvec3 least;
    if (!find_least(&s, facing, t->flare, &least))
        return false;
    *gap = sheet_gap_at(least, t->flare);
    if (least.x >= 0 && least.x <= l->length)
        return true;
    /* It is no nearer to the tube than to the endless line. */
    const bool is_too_far = *gap > max_of(of_interest, 0);
    *gap = INFINITY;
    return is_too_far;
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
    const double depth = min_of(half.x, min_of(half.y, half.z));
    double gap;
    if (t->count == 1 && passing_box_gap(t, box, drift, depth, of_interest, &gap))
        return gap;
    gap = swept_box_gap(t, box, drift, max_of(of_interest, 0));
    if (!rule_is_within(gap, 0))
        return gap;
    /* The line goes through it. How deeply is measured from the box's core, as a capsule's is. */
    convex core = *box;
    core.box.half_size = vec_sub(half, (dvec3){depth, depth, depth});
    return min_of(gap, swept_box_gap(t, &core, drift, depth) - depth);
}
