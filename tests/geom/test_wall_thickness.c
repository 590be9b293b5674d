/* Walls of a mesh, compared with the boxes whose faces they are. */
#include <math.h>

#include "service/geom/transform.h"
#include "service/geom/wall_thickness.h"
#include "tests/geom/trials.h"

#define SKIN 1e-4

enum { BOARDS = 4, BOX_TRIANGLES = 12 };

typedef enum { WOUND_OUT, WOUND_IN, WOUND_ONE_WAY } winding;

/* Boards that are square to x, between these edges, and then turned. */
static level *stack_of(double edges[BOARDS][2], dquat turn, winding wound)
{
    static const uint32_t faces[BOX_TRIANGLES][3] = {{0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6},
                                                     {0, 1, 5}, {0, 5, 4}, {2, 6, 7}, {2, 7, 3},
                                                     {0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5}};
    dvec3 corners[8 * BOARDS];
    mesh_triangle triangles[BOX_TRIANGLES * BOARDS];
    for (uint32_t i = 0; i < 8 * BOARDS; i++)
        corners[i] =
            rotation_turn(turn, (dvec3){edges[i / 8][i & 1], i & 2 ? 50 : -50, i & 4 ? 50 : -50});
    for (uint32_t i = 0; i < BOX_TRIANGLES * BOARDS; i++) {
        const uint32_t *face = faces[i % BOX_TRIANGLES], first = i / BOX_TRIANGLES * 8;
        const size_t flips = wound == WOUND_ONE_WAY ? i % 12 >= 10 : wound == WOUND_IN;
        triangles[i] =
            (mesh_triangle){{first + face[0], first + face[1 + flips], first + face[2 - flips]}, 0};
    }
    return level_create(&(mesh){corners, sizeof corners / sizeof corners[0], triangles,
                                sizeof triangles / sizeof triangles[0], (const char *[]){"wood"},
                                1});
}

START_TEST(a_wall_is_the_boards_that_the_sphere_cannot_get_between)
{
    rng r = {(uint64_t)_i};
    const winding wound = _i % 2 ? WOUND_IN : WOUND_OUT;
    for (int trial = 0; trial < 300; trial++) {
        const double radius = trial % 3 ? random_between(&r, 0.01, 0.2) : 0;
        double edges[BOARDS][2], thickness = 0, depth = 0, far = 0;
        bool is_one_wall = true;
        for (int i = 0; i < BOARDS; i++) {
            /* It touches the last, overlaps it, is too near it for the sphere, or is well clear. */
            const uint64_t kind = i ? rng_next(&r) % 4 : 0;
            const double size = random_between(&r, 0.02, 0.4);
            edges[i][0] = far + (double[]){0, -0.01, 1.9 * radius, 2.1 * radius + 0.01}[kind];
            far = edges[i][1] = edges[i][0] + size;
            is_one_wall &= kind != 3;
            thickness += is_one_wall ? size : 0;
            depth = is_one_wall ? far : depth;
        }
        const dvec3 axis = random_point(&r, 1), aside = random_point(&r, 1.5);
        const dquat turn = rotation_unit((dquat){axis.x, axis.y, axis.z, 0.5});
        /* Every fifth goes square on through the diagonal that two triangles share. */
        const dvec3 way =
            vec_unit_or(trial % 5 ? (dvec3){1, aside.y, aside.z} : (dvec3){1, 0, 0}, axis);
        level *wall = stack_of(edges, turn, wound);
        const sweep path = {rotation_turn(turn, (dvec3){-1, 0, 0}), rotation_turn(turn, way), 9,
                            radius, false};
        const wall_probe probe = {wall, 0, path.direction, radius, SKIN};
        level_hit hit;
        wall_measure measured;
        REQUIRE(level_cast(wall, &path, (level_filter){0}, &hit), trial);
        REQUIRE(wall_measure_solids(&probe, &hit.touch, &measured), trial);
        REQUIRE(fabs(measured.thickness - thickness / way.x) < 1e-9, trial);
        REQUIRE(fabs(measured.depth - depth / way.x) < 1e-9, trial);
        REQUIRE(fabs(measured.overhang - SKIN - radius / way.x) < 1e-9, trial);
        level_release(wall);
    }
}
END_TEST

START_TEST(faces_that_all_look_one_way_are_paired_in_order)
{
    double edges[BOARDS][2] = {{0, 0.1}, {1, 1.3}, {2, 2.5}, {3, 3.7}};
    level *wall = stack_of(edges, ROTATION_IDENTITY, WOUND_ONE_WAY);
    const wall_probe probe = {wall, 0, {1, 0, 0}, 0, SKIN};
    for (int i = 0; i < BOARDS; i++) {
        wall_measure measured;
        const sweep_hit touch = {0, {edges[i][0], 1, 2}, {-1, 0, 0}};
        REQUIRE(wall_measure_solids(&probe, &touch, &measured), i);
        REQUIRE(fabs(measured.thickness - (edges[i][1] - edges[i][0])) < 1e-9, i);
    }
    level_release(wall);
}
END_TEST

START_TEST(a_lone_face_is_no_solid_and_close_faces_are_so_many_sheets)
{

    double edges[BOARDS][2] = {{0, 0.01}, {0.02, 0.03}, {5, 6}, {7, 8}};
    level *wall = stack_of(edges, ROTATION_IDENTITY, WOUND_OUT);
    const wall_probe probe = {wall, 0, {1, 0, 0}, 0.05, SKIN};
    wall_measure measured;
    wall_measure_sheets(&probe, &(sweep_hit){0, {0, 1, 2}, {-1, 0, 0}}, &measured);
    ck_assert_double_eq(measured.sheets, 4);
    ck_assert_double_eq_tol(measured.depth, 0.03, 1e-9);
    ck_assert(!wall_measure_solids(&probe, &(sweep_hit){0, {8, 1, 2}, {-1, 0, 0}}, &measured));
    ck_assert(wall_find_face(&probe, (dvec3){4, 1, 2}, 2.4, &measured));
    ck_assert_double_eq_tol(measured.depth, 2, 1e-9);
    ck_assert(!wall_find_face(&probe, (dvec3){8, 1, 2}, 1, &measured));
    level_release(wall);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_wall_is_the_boards_that_the_sphere_cannot_get_between, 0, 4);
    tcase_add_test(tests, faces_that_all_look_one_way_are_paired_in_order);
    tcase_add_test(tests, a_lone_face_is_no_solid_and_close_faces_are_so_many_sheets);
}
