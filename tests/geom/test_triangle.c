#include "service/geom/triangle.h"
#include "tests/geom/trials.h"

#define SLACK 1e-13

typedef struct {
    triangle face;
    sweep path;
} scene;

static double gap_at(const void *context, double distance)
{
    const scene *s = context;
    const dvec3 center = vec_along(s->path.origin, s->path.direction, distance);
    return vec_distance(center, triangle_nearest(&s->face, center)) - s->path.radius;
}

static scene random_scene(rng *r, int trial)
{
    scene s;
    s.face.a = random_point(r, 1);
    s.face.b = random_point(r, 1);
    s.face.c = vec_add(vec_lerp(s.face.a, s.face.b, 0.3), random_point(r, trial % 5 ? 1 : 1e-3));
    const dvec3 target = vec_add(s.face.c, random_point(r, 0.6));
    /* Some run exactly along an edge. */
    const dvec3 back = trial % 7 ? random_point(r, 3) : vec_scale(vec_sub(s.face.a, s.face.b), 3);
    s.path = ray_through(vec_add(target, back), target);
    s.path.range *= random_between(r, 0.4, 1);
    return s;
}

START_TEST(no_point_of_a_triangle_is_nearer_than_the_nearest)
{
    rng r = {(uint64_t)_i};
    for (int trial = 0; trial < 3000; trial++) {
        const scene s = random_scene(&r, trial);
        const dvec3 nearest = triangle_nearest(&s.face, s.path.origin);
        const dvec3 away = vec_sub(s.path.origin, nearest),
                    corners[] = {s.face.a, s.face.b, s.face.c};
        double areas = 0;
        for (int i = 0; i < 3; i++) {
            const dvec3 spoke = vec_sub(corners[i], nearest);
            REQUIRE(vec_dot(away, spoke) < 1e-9, trial);
            areas += vec_length(vec_cross(spoke, vec_sub(corners[(i + 1) % 3], nearest)));
        }
        const dvec3 whole = vec_cross(vec_sub(s.face.b, s.face.a), vec_sub(s.face.c, s.face.a));
        REQUIRE(fabs(areas - vec_length(whole)) < 1e-9, trial);
    }
}
END_TEST

START_TEST(rays_and_spheres_agree_with_bisection)
{
    rng r = {(uint64_t)_i};
    int hits = 0;
    for (int trial = 0; trial < 1500; trial++) {
        scene s = random_scene(&r, trial);
        s.path.radius = trial % 2 ? 0.6 * rng_uniform(&r) : 0;
        double distance;
        const bool met =
            TRIANGLE_MET ==
            (trial % 2 ? triangle_meet_sphere(&s.face, &s.path, SLACK, s.path.range, &distance)
                       : triangle_meet_ray(&s.face, &s.path, SLACK, &distance));
        const descent expected = follow_gap(gap_at, &s, s.path.range);
        REQUIRE(met == (expected.least < 1e-11), trial);
        if (!met)
            continue;
        hits++;
        REQUIRE(fabs(distance - expected.first) < 1e-9, trial);
        sweep_hit hit;
        triangle_touch(&s.face, &s.path, SLACK, distance, &hit);
        const dvec3 center = vec_along(s.path.origin, s.path.direction, distance);
        REQUIRE(distance == 0 ||
                    vec_distance(vec_along(hit.point, hit.normal, s.path.radius), center) < 1e-9,
                trial);
        REQUIRE(distance == 0 || vec_dot(hit.normal, s.path.direction) < 0, trial);
    }
    ck_assert_int_gt(hits, 200);
}
END_TEST

START_TEST(the_gap_to_a_segment_agrees_with_bisection)
{
    rng r = {(uint64_t)_i};
    for (int trial = 0; trial < 1000; trial++) {
        scene s = random_scene(&r, trial);
        s.path.radius = 0;
        const double length = trial % 7 ? s.path.range : 0;
        const dvec3 from = s.path.origin, to = vec_along(from, s.path.direction, length);
        const triangle_gap gap = triangle_gap_to(&s.face, from, to);
        const dvec3 reached = vec_along(gap.point, gap.normal, gap.distance);
        REQUIRE(fabs(gap.distance - follow_gap(gap_at, &s, length).least) < 1e-7, trial);
        REQUIRE(vec_distance(gap.point, triangle_nearest(&s.face, gap.point)) < 1e-9, trial);
        REQUIRE(vec_distance(reached, vec_nearest_on_segment(from, to, reached)) < 1e-9, trial);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_gap_to_a_segment_agrees_with_bisection, 0, 1);
    tcase_add_loop_test(tests, no_point_of_a_triangle_is_nearer_than_the_nearest, 0, 1);
    tcase_add_loop_test(tests, rays_and_spheres_agree_with_bisection, 0, 2);
}
