/* The other tests use the fastest leaf tester that this CPU runs. The portable one must agree with
 * it, and both must cope with nodes and leaves that are only partly filled. */
#include "service/geom/level_search.h"
#include "tests/geom/trials.h"

enum { TRIANGLES = 1500 };
enum { SCATTERED, ON_A_GRID, FAR_AWAY, SLIVERS, NESTED, MESH_KINDS };

static void make_mesh(rng *r, int kind, dvec3 corners[3 * TRIANGLES])
{
    for (int i = 0; i < 3 * TRIANGLES; i += 3) {
        const dvec3 center = random_point(r, 8);
        for (int j = i; j < i + 3; j++) {
            const dvec3 v = vec_add(center, random_point(r, 1.5));
            const dvec3 by_kind[MESH_KINDS] = {
                [SCATTERED] = v,
                [ON_A_GRID] = {round(v.x), round(v.y), round(v.z)},
                [FAR_AWAY] = vec_add(v, (dvec3){i % 2 ? 1e6 : -1e6, 3e6, 0}),
                [SLIVERS] = v,
                [NESTED] = vec_scale(v, ldexp(1, 24 - i / 100)),
            };
            corners[j] = by_kind[kind];
        }
        if (kind == SLIVERS)
            corners[i + 2] = vec_lerp(vec_lerp(corners[i], corners[i + 1], 0.4), corners[i + 2],
                                      ldexp(1, -(i % 31)));
    }
}

/* It passes through a point of some triangle. */
static sweep make_path(rng *r, const dvec3 *corners)
{
    const dvec3 *t = corners + 3 * (rng_next(r) % TRIANGLES);
    const double size = vec_distance(t[0], t[1]) + vec_distance(t[0], t[2]);
    const dvec3 on_edge = vec_lerp(t[0], t[1], rng_uniform(r));
    const dvec3 target = vec_lerp(on_edge, t[2], rng_next(r) % 2 ? rng_uniform(r) : 0);
    sweep path = {.direction = random_direction(r), .range = 4 * size};
    if (rng_next(r) % 4 == 0)
        path.direction = (dvec3){0, -1, 0};
    path.origin = vec_along(target, path.direction, -size * (double)(rng_next(r) % 4));
    path.radius = rng_next(r) % 2 ? 0 : size * random_between(r, 0.001, 0.2);
    path.leaving_is_free = rng_next(r) % 2;
    return path;
}

static bool is_glass(const void *context, uint32_t face, uint32_t material, double distance)
{
    (void)face;
    (void)context;
    (void)distance;
    return material == 1;
}

START_TEST(every_tester_gives_the_same_answers)
{
    static dvec3 corners[3 * TRIANGLES];
    rng r = {(uint64_t)_i};
    make_mesh(&r, _i, corners);
    level *fastest = level_of(corners, TRIANGLES), *portable = level_of(corners, TRIANGLES);
    portable->tester = &leaf_tester_portable;
    int hits = 0;
    for (int trial = 0; trial < 4000; trial++) {
        const sweep path = make_path(&r, corners);
        const level_filter filter = {trial % 2 ? is_glass : NULL, NULL};
        level_hit a, b;
        const bool met = level_cast(fastest, &path, filter, &a);
        REQUIRE(level_cast(portable, &path, filter, &b) == met, trial);
        REQUIRE(!met || (a.triangle == b.triangle && a.touch.distance == b.touch.distance), trial);
        REQUIRE(level_blocks(portable, &path, filter) == met, trial);
        REQUIRE(level_blocks_by_material(portable, &path, filter) == met, trial);
        REQUIRE(level_blocks_by_material(fastest, &path, filter) == met, trial);
        hits += met;
    }
    ck_assert_int_gt(hits, 1000);
    level_release(fastest);
    level_release(portable);
}
END_TEST

static ray_packet packet_to(dvec3 from, const dvec3 ends[PACKET_RAYS], const void *last_blocker)
{
    ray_packet packet = {
        .bounds = {float4_all(INFINITY), float4_all(-INFINITY)}, UINT32_MAX, last_blocker};
    for (int ray = 0; ray < PACKET_RAYS; ray++) {
        const float4 end = float4_of(vec_sub(ends[ray], from));
        for (int axis = 0; axis < 3; axis++)
            packet.ends[axis][ray] = end[axis];
        packet.bounds =
            (float_box){float4_min(packet.bounds.min, end), float4_max(packet.bounds.max, end)};
    }
    return packet;
}

/* A packet decides in floats, so a ray in ten thousand may pass on the wrong side of an edge. */
START_TEST(a_packet_is_blocked_as_its_rays_are)
{
    static dvec3 corners[3 * TRIANGLES];
    rng r = {(uint64_t)_i};
    for (int i = 0; i < 3 * TRIANGLES; i++)
        corners[i] = i % 3 ? vec_add(corners[i - i % 3], random_point(&r, i % 100 ? 2 : 20))
                           : random_point(&r, 12);
    level *fastest = level_of(corners, TRIANGLES), *portable = level_of(corners, TRIANGLES);
    portable->tester = &leaf_tester_portable;
    const level_filter filter = {_i % 2 ? is_glass : NULL, NULL};
    ray_packet a = {.open = 0};
    int wrong = 0, open = 0;
    for (int trial = 0; trial < 1000; trial++) {
        const dvec3 from = random_point(&r, 14);
        dvec3 middle = random_point(&r, 14), ends[PACKET_RAYS];
        middle.z = trial % 3 ? middle.z : from.z;
        for (int ray = 0; ray < PACKET_RAYS; ray++)
            ends[ray] = vec_add(middle, random_point(&r, trial % 4));
        a = packet_to(from, ends, a.last_blocker);
        ray_packet b = packet_to(from, ends, NULL);
        level_block_packet(fastest, from, &a, filter);
        level_block_packet(portable, from, &b, filter);
        REQUIRE(a.open == b.open, trial);
        for (int ray = 0; ray < PACKET_RAYS; ray++) {
            sweep path = ray_through(from, ends[ray]);
            path.range /= 2;
            wrong += level_blocks(fastest, &path, filter) == (a.open >> ray & 1);
        }
        open += __builtin_popcount(a.open);
    }
    ck_assert_int_le(wrong, 3);
    ck_assert(open > 3000 && open < 29000);
    level_release(fastest);
    level_release(portable);
}
END_TEST

START_TEST(no_ray_of_a_packet_slips_between_two_faces)
{
    rng r = {(uint64_t)_i};
    for (int trial = 0; trial < 300; trial++) {
        const dvec3 a = {10, -2, random_between(&r, -1, 1)}, b = {11, 2, random_between(&r, -1, 1)};
        const dvec3 corners[] = {a,          b, {10, 0, 9}, trial % 2 ? a : b, trial % 2 ? b : a,
                                 {10, 0, -9}};
        level *l = level_of(corners, 2);
        const dvec3 from = random_point(&r, 1);
        dvec3 ends[PACKET_RAYS];
        for (int ray = 0; ray < PACKET_RAYS; ray++)
            ends[ray] = vec_lerp(from, vec_lerp(a, b, random_between(&r, 0.1, 0.9)), 2);
        ray_packet packet = packet_to(from, ends, NULL);
        level_block_packet(l, from, &packet, (level_filter){0});
        REQUIRE(packet.open == 0, trial);
        level_release(l);
    }
}
END_TEST

/* A wall of 10 cm cells, looked at askew from up to 900 m. */
START_TEST(no_ray_of_a_packet_slips_through_a_fine_and_distant_mesh)
{
    enum { CELLS = 20 };
    static dvec3 corners[6 * CELLS * CELLS];
    static const int steps[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    for (int i = 0; i < 6 * CELLS * CELLS; i++)
        corners[i] = (dvec3){0, 0.1 * (i / 6 % CELLS + steps[i % 6][0]) - 1,
                             0.1 * (int)(i / 6 / CELLS + steps[i % 6][1]) - 1};
    level *l = level_of(corners, 2 * CELLS * CELLS);
    rng r = {(uint64_t)_i};
    for (int trial = 0; trial < 3000; trial++) {
        const double far = random_between(&r, 10, 900);
        const dvec3 from = vec_scale(vec_add((dvec3){-1, 0, 0}, random_point(&r, 0.6)), far);
        dvec3 ends[PACKET_RAYS];
        for (int ray = 0; ray < PACKET_RAYS; ray++) {
            dvec3 on = random_point(&r, 0.9);
            on = ray % 2 ? (dvec3){0, on.y, on.z}
                         : (dvec3){0, round(10 * on.y) / 10, round(10 * on.z) / 10};
            ends[ray] = vec_lerp(from, on, 1.01);
        }
        ray_packet packet = packet_to(from, ends, NULL);
        level_block_packet(l, from, &packet, (level_filter){0});
        REQUIRE(packet.open == 0, trial);
    }
    level_release(l);
}
END_TEST

START_TEST(a_level_of_any_small_size_keeps_every_triangle)
{
    enum { MOST = 3 * LEVEL_WIDTH * LEVEL_WIDTH };
    dvec3 corners[3 * MOST];
    for (int i = 0; i < 3 * MOST; i += 3) {
        corners[i] = (dvec3){i, 0, 0};
        corners[i + 1] = (dvec3){i + 1, 0, 0};
        corners[i + 2] = (dvec3){i, 1, 0};
    }
    for (int count = 1; count <= MOST; count++) {
        level *l = level_of(corners, (size_t)count);
        if (_i)
            l->tester = &leaf_tester_portable;
        for (int i = 0; i < count; i++) {
            const sweep down = {{3 * i + 0.25, 0.25, 2}, {0, 0, -1}, 5, count % 2 * 0.5, false};
            level_hit hit;
            REQUIRE(level_cast(l, &down, (level_filter){0}, &hit), count);
            REQUIRE(hit.triangle == (uint32_t)i && hit.touch.distance == 2 - down.radius, count);
        }
        level_release(l);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_packet_is_blocked_as_its_rays_are, 0, 4);
    tcase_add_test(tests, no_ray_of_a_packet_slips_through_a_fine_and_distant_mesh);
    tcase_add_test(tests, no_ray_of_a_packet_slips_between_two_faces);
    tcase_add_loop_test(tests, every_tester_gives_the_same_answers, 0, MESH_KINDS);
    tcase_add_loop_test(tests, a_level_of_any_small_size_keeps_every_triangle, 0, 2);
}
