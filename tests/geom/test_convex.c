#include "service/geom/convex.h"
#include "tests/geom/trials.h"

static const convex hull = {CONVEX_CAPSULE, .capsule = {{10, 0, 0.5}, {10, 0, 1.5}, 0.5}};
static const dvec3 east = {1, 0, 0}, west = {-1, 0, 0}, north = {0, 1, 0};

static convex box_between(dvec3 min, dvec3 max)
{
    return (convex){CONVEX_BOX, .box = {vec_lerp(min, max, 0.5),
                                        vec_scale(vec_sub(max, min), 0.5),
                                        {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};
}

/* The distance of the hit, or -1. */
static double cast(const convex *solid, sweep path)
{
    sweep_hit hit;
    return convex_cast(solid, &path, &hit) ? hit.distance : -1;
}

START_TEST(a_ray_meets_the_side_and_the_cap_of_a_capsule)
{
    sweep_hit hit;
    ck_assert(convex_cast(&hull, &(sweep){{0, 0.3, 1}, east, 100, 0, false}, &hit));
    ck_assert_double_eq_tol(hit.distance, 9.6, 1e-12);
    ASSERT_NEAR(hit.point, 9.6, 0.3, 1);
    ASSERT_NEAR(hit.normal, -0.8, 0.6, 0);
    ck_assert_double_eq_tol(cast(&hull, (sweep){{0, 0, 1.9}, east, 100, 0, false}), 9.7, 1e-12);
    ck_assert_double_eq(cast(&hull, (sweep){{10, 0, 5}, {0, 0, -1}, 100, 1, false}), 2);
}
END_TEST

START_TEST(touching_counts)
{
    const convex wall = box_between((dvec3){10, -1, -1}, (dvec3){11, 1, 1});
    ck_assert_double_eq(cast(&wall, (sweep){{0, 0, 0}, east, 10, 0, false}), 10);
    ck_assert_double_eq(cast(&wall, (sweep){{0, 0, 0}, east, 9.999999, 0, false}), -1);
    ck_assert_double_eq(cast(&hull, (sweep){{0, 0, 1}, east, 9.5, 0, false}), 9.5);
    ck_assert_double_eq_tol(cast(&hull, (sweep){{0, 0.75, 1}, east, 20, 0.25, false}), 10, 1e-6);
    ck_assert_double_eq(cast(&hull, (sweep){{0, 0.750000001, 1}, east, 20, 0.25, false}), -1);
}
END_TEST

START_TEST(a_centre_inside_is_a_hit_even_when_leaving_is_free)
{
    const convex solids[] = {hull, box_between((dvec3){9, -1, 0}, (dvec3){11, 1, 2})};
    for (int i = 0; i < 2; i++) {
        sweep_hit hit;
        ck_assert(convex_cast(&solids[i], &(sweep){{10.4, 0, 1}, east, 5, 0, true}, &hit));
        ck_assert_double_eq(hit.distance, 0);
        ASSERT_NEAR(hit.point, 10.4, 0, 1);
        ASSERT_NEAR(hit.normal, -1, 0, 0);
        ck_assert_double_le(convex_distance(&solids[i], hit.point), 0);
    }
}
END_TEST

START_TEST(leaving_a_surface_is_free_but_entering_is_not)
{
    const convex solids[] = {hull, box_between((dvec3){9.5, -1, 0}, (dvec3){9.8, 1, 2})};
    for (int i = 0; i < 6; i++) {
        /* A ray on the surface, a sphere centred on it, and a sphere that overlaps it. */
        const convex *solid = &solids[i % 2];
        const dvec3 start = {i < 4 ? 9.5 : 9.4, 0, 1};
        const double radius = i < 2 ? 0 : 0.2;
        ck_assert_double_eq(cast(solid, (sweep){start, west, 5, radius, true}), -1);
        ck_assert_double_eq(cast(solid, (sweep){start, north, 5, radius, true}), -1);
        ck_assert_double_eq(cast(solid, (sweep){start, east, 5, radius, true}), 0);
        ck_assert_double_eq(cast(solid, (sweep){start, west, 5, radius, false}), 0);
    }
}
END_TEST

START_TEST(a_box_without_thickness_stops_a_ray)
{
    const convex sheet = box_between((dvec3){0.7, -1, -1}, (dvec3){0.7, 1, 1});
    sweep_hit hit;
    const sweep slanted = ray_through((dvec3){1e5, 3e4, 1}, (dvec3){0.7, 0.2, 0.1});
    ck_assert(convex_cast(&sheet, &slanted, &hit));
    ck_assert_double_eq(hit.point.x, 0.7);
    ASSERT_NEAR(hit.normal, 1, 0, 0);
    ck_assert_double_eq(cast(&sheet, (sweep){hit.point, west, 5, 0, true}), -1);
}
END_TEST

START_TEST(boxes_that_share_a_face_have_no_seam)
{
    rng r = {(uint64_t)_i};
    for (int trial = 0; trial < 3000; trial++) {
        const dvec3 at = random_point(&r, trial % 2 ? 10 : 1e7);
        const convex low =
            box_between(vec_sub(at, (dvec3){0, rng_uniform(&r), 1}), vec_add(at, (dvec3){1, 0, 1}));
        const convex high =
            box_between(vec_sub(at, (dvec3){0, 0, 1}), vec_add(at, (dvec3){1, rng_uniform(&r), 1}));
        const sweep paths[] = {{vec_sub(at, east), east, 5, 0, true},
                               {at, east, 5, 0, true},
                               ray_through(vec_sub(random_point(&r, 0.9), vec_sub(east, at)), at)};
        for (int i = 0; i < 3; i++)
            REQUIRE(cast(&low, paths[i]) >= 0 || cast(&high, paths[i]) >= 0, trial);
    }
}
END_TEST

START_TEST(a_cloud_that_stands_still_meets_what_it_grows_into)
{
    sweep_hit hit;
    moving_sphere cloud = {.origin = {6, 0, 1}, .radius = 0.5, .growth = 2, .duration = 2};
    ck_assert(convex_meet(&hull, &cloud, &hit));
    ck_assert_double_eq(hit.distance, 1.5);
    ASSERT_NEAR(hit.point, 9.5, 0, 1);
    cloud.duration = 0;
    ck_assert(!convex_meet(&hull, &cloud, &hit));
    cloud.radius = 3.5;
    ck_assert(convex_meet(&hull, &cloud, &hit) && hit.distance == 0);
}
END_TEST

START_TEST(a_chord_is_the_rest_of_a_ray_within_the_box)
{
    const convex box = box_between((dvec3){0, 0, 0}, (dvec3){3, 10, 1});
    ck_assert_double_eq_tol(convex_chord(&box, (dvec3){0, 1, 0.5}, (dvec3){0.6, 0.8, 0}), 5, 1e-12);
    ck_assert_double_eq(convex_chord(&box, (dvec3){1, 10, 0.5}, west), 1);
    ck_assert_double_eq(convex_chord(&box, (dvec3){5, 10, 0.5}, west), 3);
    ck_assert_double_eq(convex_chord(&box, (dvec3){1, 11, 0.5}, west), 0);
    ck_assert_double_eq(convex_distance(&box, (dvec3){6, 14, 0.5}), 5);
}
END_TEST

typedef struct {
    convex solid;
    moving_sphere sphere;
} scene;

static convex random_solid(rng *r, dvec3 center, double unit)
{
    const dvec3 u = random_direction(r), v = vec_unit_or(vec_cross(u, random_direction(r)), u);
    const dvec3 size = vec_add(random_point(r, unit / 2), (dvec3){unit, unit, unit});
    if (rng_next(r) % 2)
        return (convex){CONVEX_BOX, .box = {center, size, {u, v, vec_cross(v, u)}}};
    return (convex){
        CONVEX_CAPSULE,
        .capsule = {center, vec_along(center, u, rng_next(r) % 3 ? size.x : 0), size.y}};
}

static double gap_at(const void *context, double time)
{
    const scene *s = context;
    return convex_distance(&s->solid, vec_along(s->sphere.origin, s->sphere.velocity, time)) -
           (s->sphere.radius + s->sphere.growth * time);
}

START_TEST(meetings_agree_with_bisection)
{
    rng r = {(uint64_t)_i};
    const double unit = _i % 2 ? 100 : 1, tolerance = 1e-9 * unit;
    int hits = 0;
    for (int trial = 0; trial < 1500; trial++) {
        const dvec3 center = random_point(&r, 1000 * unit);
        scene s = {.solid = random_solid(&r, center, unit)};
        moving_sphere *m = &s.sphere;
        m->origin = vec_add(center, random_point(&r, (trial % 5 ? 6 : 1e5) * unit));
        m->velocity = vec_sub(vec_add(center, random_point(&r, 2.5 * unit)), m->origin);
        m->radius = trial % 3 ? unit * rng_uniform(&r) : 0;
        m->growth = trial % 4 ? 0 : random_between(&r, -m->radius / 2, unit);
        m->duration = random_between(&r, 0.5, 2);

        const descent expected = follow_gap(gap_at, &s, m->duration);
        sweep_hit hit;
        const bool met = convex_meet(&s.solid, m, &hit);
        REQUIRE(met == (expected.least < tolerance), trial);
        if (!met || gap_at(&s, 0) <= 0)
            continue;
        hits++;
        const dvec3 reached = vec_along(m->origin, m->velocity, hit.distance);
        const double radius = m->radius + m->growth * hit.distance;
        REQUIRE(fabs(hit.distance - expected.first) < 1e-9, trial);
        REQUIRE(fabs(convex_distance(&s.solid, hit.point)) < tolerance, trial);
        REQUIRE(vec_distance(vec_along(hit.point, hit.normal, radius), reached) < tolerance, trial);
        const aabb bounds = convex_bounds(&s.solid);
        REQUIRE(vec_distance(vec_max(bounds.min, vec_min(bounds.max, hit.point)), hit.point) <
                    tolerance,
                trial);
    }
    ck_assert_int_gt(hits, 300);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_ray_meets_the_side_and_the_cap_of_a_capsule);
    tcase_add_test(tests, touching_counts);
    tcase_add_test(tests, a_centre_inside_is_a_hit_even_when_leaving_is_free);
    tcase_add_test(tests, leaving_a_surface_is_free_but_entering_is_not);
    tcase_add_test(tests, a_box_without_thickness_stops_a_ray);
    tcase_add_loop_test(tests, boxes_that_share_a_face_have_no_seam, 0, 1);
    tcase_add_test(tests, a_cloud_that_stands_still_meets_what_it_grows_into);
    tcase_add_test(tests, a_chord_is_the_rest_of_a_ray_within_the_box);
    tcase_add_loop_test(tests, meetings_agree_with_bisection, 0, 4);
}
