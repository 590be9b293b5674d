#include "service/base/mem.h"
#include "service/geom/aabb_tree.h"
#include "service/geom/convex.h"
#include "tests/geom/trials.h"

enum { MAX_BOXES = 1100 };

static aabb box_at(const void *context, size_t index)
{
    return ((const aabb *)context)[index];
}

static aabb_tree *tree_of(const aabb *boxes, size_t count)
{
    aabb_tree *tree = aabb_tree_create();
    ck_assert(tree && aabb_tree_reserve(tree, count));
    aabb_tree_build(tree, count, box_at, boxes);
    return tree;
}

static bool is_near(aabb box, dvec3 from, dvec3 to, double radius)
{
    const convex solid = {CONVEX_BOX, .box = {vec_lerp(box.min, box.max, 0.5),
                                              vec_scale(vec_sub(box.max, box.min), 0.5),
                                              {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};
    sweep_hit hit;
    return convex_meet(&solid, &(moving_sphere){from, vec_sub(to, from), radius, 0, 1}, &hit);
}

START_TEST(every_near_box_is_found_once_and_few_others)
{
    static const size_t counts[] = {1, 5, 17, 64, 200, MAX_BOXES};
    static aabb boxes[MAX_BOXES];
    const size_t count = counts[_i % 6];
    rng r = {(uint64_t)_i};
    const dvec3 center = random_point(&r, _i < 6 ? 0 : 1e7);
    for (size_t i = 0; i < count; i++) {
        const dvec3 a = vec_add(center, random_point(&r, 2000));
        const dvec3 b = vec_add(a, random_point(&r, i % 7 ? 200 : 0));
        boxes[i] = (aabb){vec_min(a, b), vec_max(a, b)};
    }
    ck_assert_uint_gt(count, 0);
    aabb_tree *tree = tree_of(boxes, count);
    for (int trial = 0; trial < 150; trial++) {
        /* Through the very corner of a box. */
        const dvec3 corner = boxes[rng_next(&r) % count].max;
        const dvec3 step = random_point(&r, trial % 3 ? 3000 : trial % 2);
        const dvec3 from = vec_along(corner, step, -rng_uniform(&r)), to = vec_add(corner, step);
        const double radius = trial % 4 ? 0 : 30;
        uint32_t found[MAX_BOXES];
        int times[MAX_BOXES] = {0};
        for (size_t left = aabb_tree_near(tree, from, to, radius, found); left > 0; left--)
            times[found[left - 1]]++;
        for (size_t i = 0; i < count; i++)
            REQUIRE(times[i] ? times[i] == 1 && is_near(boxes[i], from, to, 3 * radius + 100)
                             : !is_near(boxes[i], from, to, radius),
                    trial);
    }
    aabb_tree_destroy(tree);
}
END_TEST

static uint64_t found_by(const aabb_tree *tree, dvec3 from, dvec3 to)
{
    uint32_t found[64];
    uint64_t bits = 0;
    for (size_t left = aabb_tree_near(tree, from, to, 1, found); left > 0; left--)
        bits |= UINT64_C(1) << found[left - 1];
    return bits;
}

START_TEST(a_tree_whose_boxes_move_finds_what_a_new_one_would)
{
    aabb boxes[64] = {0};
    rng r = {1};
    aabb_tree *kept = tree_of(boxes, 64);
    for (int trial = 0; trial < 400; trial++) {
        for (size_t i = 0; trial % 5 && i < 64; i++) {
            boxes[i].min = vec_add(boxes[i].min, random_point(&r, trial % 50 == 1 ? 30 : 0.5));
            boxes[i].max = vec_add(boxes[i].min, (dvec3){1, 1, 2});
        }
        aabb_tree_build(kept, 64, box_at, boxes);
        aabb_tree *fresh = tree_of(boxes, 64);
        const dvec3 from = boxes[trial % 64].max, to = random_point(&r, 50);
        REQUIRE(found_by(kept, from, to) >> trial % 64 & 1, trial);
        REQUIRE(found_by(kept, from, to) == found_by(fresh, from, to), trial);
        aabb_tree_destroy(fresh);
    }
    aabb_tree_destroy(kept);
}
END_TEST

START_TEST(a_tree_of_any_size_fits_its_room_and_is_rebuilt_in_place)
{
    static aabb same[300];
    uint32_t found[300];
    for (size_t count = 0; count < 300; count++) {
        aabb_tree *tree = tree_of(same, count);
        const size_t bytes = mem_in_use();
        ck_assert_uint_eq(aabb_tree_near(tree, same->min, same->min, 0, found), count);
        aabb_tree_build(tree, count / 2, box_at, same);
        ck_assert_uint_eq(aabb_tree_near(tree, same->min, same->min, 0, found), count / 2);
        ck_assert_uint_eq(mem_in_use(), bytes);
        ck_assert(count != 8 || bytes < 800);
        aabb_tree_destroy(tree);
    }
}
END_TEST

START_TEST(coordinates_beyond_a_float_are_still_found)
{
    const aabb boxes[] = {{{1e60, 0, 0}, {2e60, 1, 1}}, {{5, 5, 5}, {6, 6, 6}}};
    aabb_tree *tree = tree_of(boxes, 2);
    uint32_t found[2];
    ck_assert_uint_eq(aabb_tree_near(tree, (dvec3){0, 0, 0}, (dvec3){1e61, 1, 1}, 0, found), 1);
    ck_assert_uint_eq(found[0], 0);
    ck_assert_uint_eq(aabb_tree_near(tree, (dvec3){0, 0, 0}, (dvec3){0, 900, 0}, 1e61, found), 2);
    aabb_tree_destroy(tree);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_near_box_is_found_once_and_few_others, 0, 12);
    tcase_add_test(tests, a_tree_whose_boxes_move_finds_what_a_new_one_would);
    tcase_add_test(tests, a_tree_of_any_size_fits_its_room_and_is_rebuilt_in_place);
    tcase_add_test(tests, coordinates_beyond_a_float_are_still_found);
}
