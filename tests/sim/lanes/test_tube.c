/* The closed-form gap against the definition, sampled densely. $SEEDS tries that many cases. */
#include <stdlib.h>

#include "service/sim/tubes/solid_order.h"
#include "tests/support/suite.h"

enum { AXIS_SAMPLES = 40, TIME_SAMPLES = 120, LANE_SAMPLES = 200 };

typedef struct {
    polyline path;
    moving_capsule friend;
    double overshoot, seconds;
} layout;

static uint64_t seed_count(uint64_t usual)
{
    const char *asked = getenv("SEEDS");
    return asked ? strtoull(asked, NULL, 10) : usual;
}

/* One in four is a whole number, so that things are often exactly level, parallel or still. */
static double draw(rng *random, double most)
{
    const double value = most * (2 * rng_uniform(random) - 1);
    return rng_uniform(random) < 0.25 ? trunc(value / 2) : value;
}

static dvec3 draw_vector(rng *random, double most, double most_up)
{
    dvec3 v;
    v.x = draw(random, most);
    v.y = draw(random, most);
    v.z = draw(random, most_up);
    return v;
}

static layout draw_layout(uint64_t seed)
{
    rng random = {seed};
    layout l = {.path = {.count = 2, .direction = {1, 0, 0}}};
    l.path.points[1] = draw_vector(&random, 6, 3);
    l.path.flare = max_of(draw(&random, 0.2), 0);
    l.friend.foot = draw_vector(&random, 3, 2);
    l.friend.rise.z = fabs(draw(&random, 2));
    if (seed % 2)
        l.friend.rise = draw_vector(&random, 2, 2);
    l.friend.velocity = draw_vector(&random, 5, 2);
    l.friend.radius = 0.1 + fabs(draw(&random, 1));
    l.overshoot = max_of(draw(&random, 2), 0);
    l.seconds = fabs(draw(&random, 1));
    return l;
}

/* The least gap over sampled points of the axis and sampled moments. With `slack`, a point counts
 * if one that near it would. */
static double sampled_gap(const layout *l, double slack)
{
    const dvec3 axis = vec_unit_or(l->path.points[1], l->path.direction);
    const double length = vec_length(l->path.points[1]) + l->overshoot;
    double gap = INFINITY;
    for (int i = 0; i <= AXIS_SAMPLES; i++) {
        for (int j = 0; j <= TIME_SAMPLES; j++) {
            const dvec3 p =
                vec_along(vec_along(l->friend.foot, l->friend.rise, (double)i / AXIS_SAMPLES),
                          l->friend.velocity, l->seconds * j / TIME_SAMPLES);
            const double along = vec_dot(p, axis), nearest = clamped(along, 0, length);
            const double distance = vec_distance(p, vec_scale(axis, nearest));
            if (fabs(along - nearest) <= slack || distance <= l->friend.radius + slack)
                gap = min_of(gap, distance - l->friend.radius - l->path.flare * nearest);
        }
    }
    return gap;
}

START_TEST(the_gap_is_the_least_over_the_axis_and_the_lookahead)
{
    const uint64_t seeds = seed_count(1500);
    uint64_t counted = 0;
    for (uint64_t seed = 0; seed < seeds; seed++) {
        const layout l = draw_layout(seed);
        tube t;
        tube_lay(&t, frame_of(FRAME_DEFAULT), &l.path, l.overshoot);
        const double gap = tube_gap(&t, &l.friend, l.seconds, INFINITY);
        const double slack = 1e-6 + (vec_length(l.friend.rise) / AXIS_SAMPLES +
                                     vec_length(l.friend.velocity) * l.seconds / TIME_SAMPLES) /
                                        2;
        const double most = sampled_gap(&l, 0) + 1e-6, least = sampled_gap(&l, slack) - 1.3 * slack;
        if (gap > most || gap < least)
            ck_abort_msg("seed %llu: %g is not from %g to %g", (unsigned long long)seed, gap, least,
                         most);
        if (isfinite(gap) && tube_gap(&t, &l.friend, l.seconds, gap) != gap)
            ck_abort_msg("seed %llu: a short cut loses %g", (unsigned long long)seed, gap);
        counted += isfinite(gap);
    }
    ck_assert_uint_gt(counted, seeds / 3);
}
END_TEST

/* The least distance from a box to sampled points of a lane, at sampled moments. */
static double sampled_box_gap(const layout *l, const convex *box)
{
    double gap = INFINITY;
    for (int i = 0; i <= LANE_SAMPLES; i++) {
        for (int j = 0; j <= AXIS_SAMPLES; j++) {
            const dvec3 p = vec_along(vec_scale(l->path.points[1], (double)i / LANE_SAMPLES),
                                      l->friend.velocity, -l->seconds * j / AXIS_SAMPLES);
            gap = min_of(gap, vec_distance(p, convex_nearest(box, p)));
        }
    }
    return gap;
}

START_TEST(the_gap_to_a_box_is_its_least_distance_over_the_lookahead)
{
    const frame *f = frame_of(FRAME_DEFAULT);
    for (uint64_t seed = 0; seed < seed_count(200); seed++) {
        layout l = draw_layout(seed);
        rng random = {~seed};
        const basis axes = frame_heading(f, vec_unit_or(draw_vector(&random, 1, 1), f->axes.up));
        const dvec3 size = draw_vector(&random, 1, 1);
        const convex box = {CONVEX_BOX, .box = {vec_add(l.friend.foot, (dvec3){10, 0, 0}),
                                                {fabs(size.x), fabs(size.y), fabs(size.z)},
                                                {axes.forward, axes.right, axes.up}}};
        l.path = (polyline){{{0, 0, 0}, {20, 1, 2}}, .count = 2};
        tube t;
        tube_lay(&t, f, &l.path, 0);
        const double gap =
            max_of(tube_box_gap(&t, &box, l.friend.velocity, l.seconds, INFINITY), 0);
        const double sampled = sampled_box_gap(&l, &box);
        ck_assert_msg(gap <= sampled + 1e-9 && gap > sampled - 0.1, "seed %llu: %g is not %g",
                      (unsigned long long)seed, gap, sampled);
    }
}
END_TEST

/* A straight tube has short cuts, and bounds for ordering solids. The same line with a corner in it
 * has neither. */
START_TEST(a_box_has_the_same_gap_to_a_flaring_lane_by_the_short_cuts)
{
    const frame *f = frame_of(FRAME_DEFAULT);
    for (uint64_t seed = 0; seed < seed_count(5000); seed++) {
        rng random = {seed};
        const dvec3 facing = vec_unit_or(draw_vector(&random, 1, seed % 3 ? 1 : 0), f->axes.up);
        const basis axes = seed % 5 ? frame_heading(f, facing) : f->axes;
        const dvec3 size = draw_vector(&random, 1, 1), place = draw_vector(&random, 3, 2);
        const convex box = {CONVEX_BOX,
                            .box = {{5 + 2 * place.x, place.y, place.z},
                                    {fabs(size.x), fabs(size.y), seed % 7 ? fabs(size.z) : 0},
                                    {axes.forward, axes.right, axes.up}}};
        const dvec3 drift = seed % 4 ? draw_vector(&random, 2, 0.3) : (dvec3){0};
        const double flare = seed % 2 ? 0.2 * rng_uniform(&random) : 0;
        tube straight, cornered;
        /* A flaring tube is a little wider about a corner, so that one's is far from the box. */
        const dvec3 corner = {flare > 0 ? 29 : 4, 0, 0}, end = {flare > 0 ? 30 : 10, 0, 0};
        tube_lay(&straight, f, &(polyline){{{0, 0, 0}, end}, 2, .flare = flare}, 0);
        tube_lay(&cornered, f, &(polyline){{{0, 0, 0}, corner, end}, 3, .flare = flare}, 0);
        const double gap = tube_box_gap(&straight, &box, drift, 1, INFINITY);
        const double wanted = tube_box_gap(&cornered, &box, drift, 1, INFINITY);
        ck_assert_msg(gap == wanted || fabs(max_of(gap, 0) - max_of(wanted, 0)) < 1e-7,
                      "seed %llu: %g is not %g", (unsigned long long)seed, gap, wanted);
        solid_pack pack;
        solid_order order;
        size_t index;
        solid_packs_fill(&pack, &box, 1);
        solid_order_begin(&order, &straight, &pack, 1, (dvec3){0}, drift);
        ck_assert_msg(solid_order_next(&order, gap, &index), "seed %llu", (unsigned long long)seed);
    }
}
END_TEST

static double gap_to_point(const polyline *path, dvec3 point)
{
    tube t;
    tube_lay(&t, frame_of(FRAME_DEFAULT), path, 0);
    return tube_gap(&t, &(moving_capsule){.foot = point, .radius = 0.1}, 0, INFINITY);
}

START_TEST(a_bend_leaves_no_blind_wedge)
{
    const polyline roof = {{{0, 0, 0}, {5, 0, 5}, {10, 0, 0}}, .count = 3};
    ck_assert_double_eq_tol(gap_to_point(&roof, (dvec3){5, 0, 5.5}), 0.4, 1e-9);
}
END_TEST

START_TEST(a_bend_just_before_the_end_does_not_reach_past_it)
{
    const polyline path = {{{0, 0, 0}, {10, 0, 0}, {10.01, 0, -0.001}}, .count = 3};
    ck_assert(isinf(gap_to_point(&path, (dvec3){10.5, 0, 0})));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_box_has_the_same_gap_to_a_flaring_lane_by_the_short_cuts);
    tcase_add_test(tests, the_gap_is_the_least_over_the_axis_and_the_lookahead);
    tcase_add_test(tests, the_gap_to_a_box_is_its_least_distance_over_the_lookahead);
    tcase_add_test(tests, a_bend_leaves_no_blind_wedge);
    tcase_add_test(tests, a_bend_just_before_the_end_does_not_reach_past_it);
}
