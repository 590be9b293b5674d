/* The tree must never change an answer, and a closed mesh must never leak. */
#include "service/base/maths.h"
#include "service/geom/bvh.h"
#include "tests/geom/trials.h"

enum { TRIANGLES = 600, RINGS = 12, SECTORS = 25 };
enum { SCATTERED, ON_A_GRID, FAR_AWAY, EVERY_SCALE, COINCIDENT, MESH_KINDS };

static dvec3 snapped(dvec3 v)
{
    return (dvec3){round(v.x), round(v.y), round(v.z)};
}

static void make_mesh(rng *r, int kind, dvec3 corners[3 * TRIANGLES])
{
    for (int i = 0; i < 3 * TRIANGLES; i += 3) {
        const dvec3 center = random_point(r, 8);
        for (int j = i; j < i + 3; j++) {
            const dvec3 v = vec_add(center, random_point(r, i % 50 ? 1.5 : 10));
            const dvec3 by_kind[MESH_KINDS] = {
                [SCATTERED] = v,
                [ON_A_GRID] = snapped(v),
                [FAR_AWAY] = vec_add(v, (dvec3){i % 300 ? 1e7 : -1e7, 3e6, -1e5}),
                [EVERY_SCALE] = vec_scale(v, ldexp(1, 24 - i / 45)),
                [COINCIDENT] = i ? corners[j - i] : v,
            };
            corners[j] = by_kind[kind];
        }
    }
}

/* Aimed at a corner, an edge or a face, from nearby, from afar, or from the very spot. */
static sweep make_path(rng *r, const dvec3 *corners)
{
    static const double backs[] = {0, 0.3, 3, 3, 3, 1e4};
    const dvec3 *t = corners + 3 * (rng_next(r) % TRIANGLES);
    const double size = vec_distance(t[0], t[1]) + vec_distance(t[0], t[2]);
    dvec3 target = vec_lerp(t[0], t[1], rng_next(r) % 4 ? rng_uniform(r) : 0);
    target = vec_lerp(target, t[2], rng_next(r) % 2 ? rng_uniform(r) : 0);
    sweep path = {.direction = random_direction(r)};
    if (rng_next(r) % 3 == 0)
        path.direction = vec_unit_or(snapped(path.direction), path.direction);
    else if (rng_next(r) % 8 == 0)
        path.direction = vec_unit_or(vec_sub(t[1], t[2]), path.direction);
    const double back = size * backs[rng_next(r) % 6];
    path.origin = vec_along(target, path.direction, -back);
    path.range = rng_next(r) % 3 ? back + random_between(r, 0, 2 * size) : back;
    path.radius = rng_next(r) % 2 ? 0 : size * random_between(r, 0.01, 0.2);
    path.leaving_is_free = rng_next(r) % 2;
    return path;
}

static bool is_distant_glass(const void *context, uint32_t face, uint32_t material, double distance)
{
    (void)face;
    return material == 1 && distance >= *(const double *)context;
}

typedef struct {
    bool met, left;
    double distance;
    uint32_t triangle;
} answer;

static answer try_every_triangle(const level *l, const sweep *path, level_filter filter)
{
    const double slack = level_slack(l, path);
    answer best = {.distance = INFINITY};
    for (uint32_t i = 0; i < level_mesh(l)->triangle_count; i++) {
        const triangle t = level_triangle(l, i);
        if (!triangle_has_area(&t))
            continue;
        double distance;
        const triangle_outcome outcome =
            path->radius > 4 * slack ? triangle_meet_sphere(&t, path, slack, path->range, &distance)
                                     : triangle_meet_ray(&t, path, slack, &distance);
        best.left |= outcome == TRIANGLE_LEFT;
        if (outcome == TRIANGLE_MET && distance < best.distance &&
            (!filter.accepts || filter.accepts(filter.context, i, i % 2, distance)))
            best = (answer){true, best.left, distance, i};
    }
    return best;
}

START_TEST(the_tree_gives_the_same_bits_as_trying_every_triangle)
{
    static dvec3 corners[3 * TRIANGLES];
    rng r = {(uint64_t)_i};
    make_mesh(&r, _i % MESH_KINDS, corners);
    level *l = level_of(corners, TRIANGLES);
    int hits = 0;
    for (int trial = 0; trial < 500; trial++) {
        const sweep path = make_path(&r, corners);
        const double least = path.range * (trial % 2) / 2;
        const level_filter filter = {trial % 3 ? NULL : is_distant_glass, &least};
        const answer expected = try_every_triangle(l, &path, filter);
        level_hit hit;
        const bool met = level_cast(l, &path, filter, &hit);
        REQUIRE(level_blocks(l, &path, filter) == met, trial);
        hits += met;
        if (expected.left && path.radius > 0) {
            /* It may pass what lies behind the faces that it left. */
            REQUIRE(!met || hit.touch.distance >= expected.distance, trial);
            continue;
        }
        REQUIRE(met == expected.met, trial);
        REQUIRE(!met ||
                    (hit.touch.distance == expected.distance && hit.triangle == expected.triangle),
                trial);
    }
    ck_assert_int_gt(hits, 100);
    level_release(l);
}
END_TEST

/* These are searched in no order, unless they are so wide that they meet too many boxes. */
START_TEST(short_sweeps_of_any_width_give_those_bits_too)
{
    static dvec3 corners[3 * TRIANGLES];
    rng r = {(uint64_t)_i};
    make_mesh(&r, _i, corners);
    level *l = level_of(corners, TRIANGLES);
    int hits = 0;
    for (int trial = 0; trial < 300; trial++) {
        const sweep path = {vec_add(corners[rng_next(&r) % TRIANGLES], random_point(&r, 3)),
                            random_direction(&r), l->short_range * rng_uniform(&r),
                            ldexp(0.05, trial % 8), false};
        const answer expected = try_every_triangle(l, &path, (level_filter){0});
        level_hit hit;
        const bool met = level_cast(l, &path, (level_filter){0}, &hit);
        hits += met;
        REQUIRE(met == expected.met && level_blocks(l, &path, (level_filter){0}) == met, trial);
        if (!met)
            continue;
        REQUIRE(hit.touch.distance == expected.distance && hit.triangle == expected.triangle,
                trial);
        const level_hit again = level_recall(l, &path, hit.triangle, hit.touch.distance);
        REQUIRE(vec_equal(again.touch.point, hit.touch.point) &&
                    vec_equal(again.touch.normal, hit.touch.normal) &&
                    again.material == hit.material,
                trial);
    }
    ck_assert(hits > 50 && hits < 300);
    level_release(l);
}
END_TEST

/* A lumpy ball, every part of which can be seen from near its centre. */
static void make_ball(rng *r, dvec3 center, double size, dvec3 corners[6 * RINGS * SECTORS])
{
    dvec3 grid[RINGS + 1][SECTORS];
    for (int ring = 0; ring <= RINGS; ring++)
        for (int sector = 0; sector < SECTORS; sector++) {
            const sin_cos down = maths_sin_cos_degrees(180.0 * ring / RINGS);
            const sin_cos around = maths_sin_cos_degrees(360.0 * sector / SECTORS);
            const dvec3 out = {down.sin * around.cos, down.sin * around.sin, down.cos};
            grid[ring][sector] =
                vec_along(center, out, size * (1 + 0.1 * down.sin * rng_uniform(r)));
        }
    for (int ring = 0; ring < RINGS; ring++)
        for (int sector = 0; sector < SECTORS; sector++) {
            const int next = (sector + 1) % SECTORS;
            const dvec3 *above = grid[ring], *below = grid[ring + 1];
            const dvec3 pair[] = {above[sector], above[next],   below[next],
                                  below[next],   below[sector], above[sector]};
            memcpy(corners + 6 * (ring * SECTORS + sector), pair, sizeof pair);
        }
}

START_TEST(nothing_leaks_through_the_edges_and_corners_of_a_closed_mesh)
{
    static const double offsets[] = {0, 1e5, 1e7}, sizes[] = {0.5, 3000};
    static dvec3 corners[6 * RINGS * SECTORS];
    rng r = {(uint64_t)_i};
    const dvec3 center = random_point(&r, offsets[_i % 3]);
    const double size = sizes[_i % 2];
    make_ball(&r, center, size, corners);
    level *l = level_of(corners, 2 * RINGS * SECTORS);
    for (int trial = 0; trial < 10000; trial++) {
        const dvec3 *t = corners + 3 * (rng_next(&r) % (2 * RINGS * SECTORS));
        const dvec3 target =
            vec_lerp(t[trial % 3], t[(trial + 1) % 3], trial % 2 ? rng_uniform(&r) : 0);
        dvec3 from = vec_add(center, random_point(&r, size / 10));
        if (trial % 5 == 0)
            from = vec_lerp(from, target, 1000);
        sweep path = ray_through(from, target);
        path.radius = trial % 7 ? 0 : size * ldexp(1, -10 - trial % 40);
        level_hit hit;
        REQUIRE(level_cast(l, &path, (level_filter){0}, &hit), trial);
        REQUIRE(hit.touch.distance < path.range / 2 + 1e-6, trial);
        REQUIRE(level_blocks(l, &path, (level_filter){0}), trial);
    }
    level_release(l);
}
END_TEST

static void count_visit(void *visits, const triangle *t, uint32_t index, uint32_t material)
{
    (void)t, (void)material;
    ((int *)visits)[index]++;
}

/* Each box has a triangle's corner for one of its own. */
START_TEST(a_box_finds_every_triangle_whose_bounds_it_meets)
{
    static dvec3 corners[3 * TRIANGLES];
    rng r = {(uint64_t)_i};
    make_mesh(&r, _i, corners);
    level *l = level_of(corners, TRIANGLES);
    for (int trial = 0; trial < 100; trial++) {
        const dvec3 corner = corners[rng_next(&r) % 3 + 3 * (rng_next(&r) % TRIANGLES)];
        const dvec3 opposite = vec_add(corner, random_point(&r, trial % 3));
        const aabb box = {vec_min(corner, opposite), vec_max(corner, opposite)};
        int visits[TRIANGLES] = {0};
        level_overlap(l, &box, count_visit, visits);
        for (size_t i = 0; i < TRIANGLES; i++) {
            const triangle t = level_triangle(l, i);
            const dvec3 min = vec_max(box.min, vec_min(vec_min(t.a, t.b), t.c));
            const dvec3 max = vec_min(box.max, vec_max(vec_max(t.a, t.b), t.c));
            const bool meets = triangle_has_area(&t) && vec_equal(vec_min(min, max), min);
            REQUIRE(visits[i] >= meets && visits[i] <= 1, trial);
        }
    }
    level_release(l);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_box_finds_every_triangle_whose_bounds_it_meets, 0, MESH_KINDS);
    tcase_add_loop_test(tests, short_sweeps_of_any_width_give_those_bits_too, 0, MESH_KINDS);
    tcase_add_loop_test(tests, the_tree_gives_the_same_bits_as_trying_every_triangle, 0,
                        2 * MESH_KINDS);
    tcase_add_loop_test(tests, nothing_leaks_through_the_edges_and_corners_of_a_closed_mesh, 0, 6);
}
