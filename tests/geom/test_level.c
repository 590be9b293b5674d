#include "service/base/mem.h"
#include "tests/geom/trials.h"

static const dvec3 east = {1, 0, 0}, west = {-1, 0, 0}, north = {0, 1, 0};
static const level_filter everything = {0};

/* A floor at z = 0 up to x = 10, and a wall there, 4 high. Both run from y = -5 to 5. */
static const dvec3 room[] = {
    {0, -5, 0},  {10, -5, 0}, {10, 5, 0}, {0, -5, 0},  {10, 5, 0}, {0, 5, 0},
    {10, -5, 0}, {10, 5, 0},  {10, 5, 4}, {10, -5, 0}, {10, 5, 4}, {10, -5, 4},
};

/* The distance of the hit, or -1. */
static double cast(const level *l, sweep path)
{
    level_hit hit;
    const bool met = level_cast(l, &path, everything, &hit);
    ck_assert(level_blocks(l, &path, everything) == met);
    return met ? hit.touch.distance : -1;
}

START_TEST(a_wall_at_ten_reports_ten_from_both_sides)
{
    level *l = level_of(room, 4);
    level_hit hit;
    ck_assert(level_cast(l, &(sweep){{0, 3.3, 0.7}, east, 10, 0, false}, everything, &hit));
    ck_assert(hit.touch.distance == 10 && hit.triangle == 2 && hit.material == 0);
    ck_assert(vec_equal(hit.touch.point, (dvec3){10, 3.3, 0.7}) &&
              vec_equal(hit.touch.normal, west));
    const sweep slanted = ray_through((dvec3){1e5, 7e4, 333}, (dvec3){10, 0.1, 3});
    ck_assert(level_cast(l, &slanted, everything, &hit));
    ck_assert(hit.touch.point.x == 10 && vec_equal(hit.touch.normal, east));
    ck_assert_double_eq(cast(l, (sweep){{0, 0, 1}, east, 9.999999, 0, false}), -1);
    ck_assert_double_eq(cast(l, (sweep){{0, 0, 1}, east, INFINITY, 0, false}), 10);
    level_release(l);
}
END_TEST

START_TEST(a_ray_along_the_planes_of_the_bounds_meets_the_rim)
{
    level *l = level_of(room, 4);
    ck_assert_double_eq(cast(l, (sweep){{-90, 5, 4}, east, 200, 0, false}), 100);
    ck_assert_double_eq(cast(l, (sweep){{-90, -5, 0}, {1, -0.0, -0.0}, 200, 0, false}), 100);
    ck_assert_double_eq(cast(l, (sweep){{-90, 5.000001, 4}, east, 200, 0, false}), -1);
    level_release(l);
}
END_TEST

START_TEST(a_sphere_meets_faces_edges_and_corners)
{
    level *l = level_of(room, 4);
    ck_assert_double_eq(cast(l, (sweep){{0, 0, 2}, east, 9.5, 0.5, false}), 9.5);
    level_hit hit;
    ck_assert(level_cast(l, &(sweep){{0, 0, 4.3}, east, 20, 0.5, false}, everything, &hit));
    ck_assert_double_eq_tol(hit.touch.distance, 9.6, 1e-12);
    ASSERT_NEAR(hit.touch.point, 10, 0, 4);
    ASSERT_NEAR(hit.touch.normal, -0.8, 0, 0.6);
    ck_assert_double_eq_tol(cast(l, (sweep){{0, 5.2, 4.3}, east, 20, 0.7, false}), 9.4, 1e-12);
    ck_assert_double_eq_tol(cast(l, (sweep){{0, 0, 4.5}, east, 20, 0.5, false}), 10, 1e-6);
    ck_assert_double_eq(cast(l, (sweep){{0, 0, 4.500001}, east, 20, 0.5, false}), -1);
    ck_assert_double_eq(cast(l, (sweep){{0, 0, 2}, east, 20, 1e-30, false}), 10);
    level_release(l);
}
END_TEST

START_TEST(leaving_a_wall_is_free_but_going_deeper_is_not)
{
    level *l = level_of(room, 4);
    ck_assert_double_eq(cast(l, (sweep){{10, 1, 1}, west, 5, 0, false}), 0);
    ck_assert_double_eq(cast(l, (sweep){{10, 1, 1}, west, 5, 0, true}), -1);
    ck_assert_double_eq(cast(l, (sweep){{10, 1, 1}, east, 5, 0, true}), -1);
    ck_assert_double_eq(cast(l, (sweep){{9.8, 1, 1}, west, 5, 0.5, false}), 0);
    ck_assert_double_eq(cast(l, (sweep){{9.8, 1, 1}, west, 5, 0.5, true}), -1);
    ck_assert_double_eq(cast(l, (sweep){{9.8, 1, 1}, east, 5, 0.5, true}), 0);
    level_release(l);
}
END_TEST

START_TEST(a_sphere_slides_over_seams_until_it_meets_a_wall)
{
    level *l = level_of(room, 4);
    const double heights[] = {0.5, 0.2, 0};
    for (int i = 0; i < 3; i++)
        ck_assert_double_eq(cast(l, (sweep){{1, 0, heights[i]}, east, 20, 0.5, true}), 8.5);
    ck_assert_double_eq(cast(l, (sweep){{9.7, -4, 0.3}, north, 20, 0.5, true}), -1);
    /* From beyond the floor it has left nothing, and meets the rim. */
    ck_assert_double_eq_tol(cast(l, (sweep){{-2, 0, 0.3}, east, 20, 0.5, true}), 1.6, 1e-12);
    level_release(l);
}
END_TEST

START_TEST(a_path_cut_in_two_at_a_wall_does_not_pass_it)
{
    level *l = level_of(room, 4);
    for (int ulps = -400; ulps <= 400; ulps += 7) {
        const double cut = 10 + ulps * 0x1p-49;
        ck_assert(cast(l, (sweep){{0, 1, 1}, east, cut, 0, true}) >= 0 ||
                  cast(l, (sweep){{cut, 1, 1}, east, 5, 0, true}) >= 0);
    }
    level_release(l);
}
END_TEST

START_TEST(triangles_without_area_are_counted_and_left_out)
{
    const dvec3 corners[] = {{0.1, 0.2, 0.3}, {0.2, 0.4, 0.6}, {0.3, 0.6, 0.9},
                             {7, 7, 7},       {7, 7, 7},       {9, 9, 9},
                             {-0.1, 0, 0},    {0.3, 0, 0},     {0, 0.7, 0}};
    level *l = level_of(corners, 3);
    const level_facts *facts = level_describe(l);
    ck_assert(facts->triangles == 1 && facts->degenerate == 2);
    ck_assert(vec_equal(facts->min, corners[6]) && vec_equal(facts->max, (dvec3){0.3, 0.7, 0}));
    ck_assert_str_eq(facts->materials[1], "glass");
    ck_assert_uint_eq(level_mesh(l)->triangle_count, 3);
    ck_assert_mem_eq(level_mesh(l)->vertices, corners, sizeof corners);
    level_release(l);

    l = level_of(corners, 2);
    ck_assert_double_eq(cast(l, (sweep){{0, 7, 7}, east, 20, 1, false}), -1);
    level_release(l);
}
END_TEST

START_TEST(a_level_lasts_until_its_last_reference_goes)
{
    level *l = level_of(room, 4);
    level_release(level_retain(l));
    ck_assert_double_eq(cast(l, (sweep){{0, 0, 1}, east, 20, 0, false}), 10);
    level_release(l);
    ck_assert_uint_eq(mem_in_use(), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_wall_at_ten_reports_ten_from_both_sides);
    tcase_add_test(tests, a_ray_along_the_planes_of_the_bounds_meets_the_rim);
    tcase_add_test(tests, a_sphere_meets_faces_edges_and_corners);
    tcase_add_test(tests, leaving_a_wall_is_free_but_going_deeper_is_not);
    tcase_add_test(tests, a_sphere_slides_over_seams_until_it_meets_a_wall);
    tcase_add_test(tests, a_path_cut_in_two_at_a_wall_does_not_pass_it);
    tcase_add_test(tests, triangles_without_area_are_counted_and_left_out);
    tcase_add_test(tests, a_level_lasts_until_its_last_reference_goes);
}
