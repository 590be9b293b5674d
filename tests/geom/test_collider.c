/* Spheres against moving shapes, compared with the gap at many moments. */
#include <math.h>

#include "service/geom/collider.h"
#include "tests/geom/trials.h"

#define TOLERANCE 1e-6

enum { SAMPLES = 400 };

static motion random_motion(rng *r, double reach)
{
    const dvec3 axis = random_point(r, 1);
    const dquat turn = rotation_unit((dquat){axis.x, axis.y, axis.z, random_between(r, -1, 1)});
    motion m = {.start = {random_point(r, reach), turn}};
    m.velocity = rng_next(r) % 4 ? random_point(r, 2 * reach) : (dvec3){0};
    m.spin = rng_next(r) % 3 ? random_point(r, 3) : (dvec3){0};
    return m;
}

static collider random_collider(rng *r)
{
    collider c = {.motion_count = 1 + rng_next(r) % COLLIDER_MAX_MOTIONS, .reach = 12};
    for (size_t i = 0; i < c.motion_count; i++)
        c.motions[i] = random_motion(r, 0.4);
    const dvec3 a = random_point(r, 0.5), b = random_point(r, 1);
    if (rng_next(r) % 2)
        c.solid = (convex){CONVEX_CAPSULE, .capsule = {a, b, random_between(r, 0.1, 0.5)}};
    else
        c.solid =
            (convex){CONVEX_BOX,
                     .box = {a, vec_max(b, vec_scale(b, -1)), {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};
    if (rng_next(r) % 3 == 0) {
        c.morph.a = random_point(r, 0.5);
        c.morph.b = random_point(r, 0.5);
        c.morph.radius = random_between(r, -0.1, 0.3);
    }
    return c;
}

static double gap_to(const collider *c, dvec3 point, double seconds)
{
    for (size_t i = 0; i < c->motion_count; i++) {
        const transform place = motion_at(&c->motions[i], seconds);
        point = transform_in(&place, point);
    }
    convex solid = c->solid;
    if (solid.kind == CONVEX_BOX) {
        solid.box.half_size =
            vec_max(vec_along(solid.box.half_size, c->morph.b, seconds), (dvec3){0});
    } else {
        solid.capsule.a = vec_along(solid.capsule.a, c->morph.a, seconds);
        solid.capsule.b = vec_along(solid.capsule.b, c->morph.b, seconds);
        solid.capsule.radius += c->morph.radius * seconds;
    }
    return convex_distance(&solid, point);
}

static double gap_at(const collider *c, const moving_sphere *s, double seconds)
{
    return gap_to(c, vec_along(s->origin, s->velocity, seconds), seconds) - s->radius -
           s->growth * seconds;
}

/* The faces of a box about the origin. */
static level *box_mesh(const convex *box)
{
    static const unsigned char faces[] = {0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                          2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 3, 7, 1, 7, 5};
    const dvec3 h = box->box.half_size;
    dvec3 corners[36];
    for (size_t i = 0; i < 36; i++)
        corners[i] =
            vec_add(box->box.center, (dvec3){faces[i] & 1 ? h.x : -h.x, faces[i] & 2 ? h.y : -h.y,
                                             faces[i] & 4 ? h.z : -h.z});
    return level_of(corners, 12);
}

START_TEST(the_touch_is_true_and_none_comes_before_it)
{
    rng r = {(uint64_t)_i};
    int touches = 0;
    for (int trial = 0; trial < 400; trial++) {
        collider c = random_collider(&r);
        moving_sphere s = {vec_scale(random_direction(&r), 3), .duration = 1};
        s.velocity = vec_scale(vec_sub(random_point(&r, 1), s.origin), trial % 7 ? 1.5 : 100);
        s.radius = trial % 3 ? random_between(&r, 0, 0.4) : 0;
        s.growth = trial % 5 ? 0 : 0.5;
        if (gap_at(&c, &s, 0) <= 0)
            continue;
        const bool is_mesh =
            trial % 2 && c.solid.kind == CONVEX_BOX && vec_is_zero(c.morph.b) && !s.growth;
        level *faces = is_mesh ? box_mesh(&c.solid) : NULL;
        c.mesh = faces;
        level_hit hit, early;
        const bool touches_it = collider_meet(&c, &(collider_query){s, false, TOLERANCE, 1}, &hit);
        const double end = touches_it ? hit.touch.distance : 1;
        for (int i = 0; i < SAMPLES; i++)
            REQUIRE(gap_at(&c, &s, end * i / SAMPLES) > (s.radius > 1e-5 ? -2 * TOLERANCE : 0),
                    trial);
        if (touches_it) {
            touches++;
            REQUIRE(fabs(gap_at(&c, &s, end)) < 2 * TOLERANCE, trial);
            REQUIRE(fabs(gap_to(&c, hit.touch.point, end)) < 2 * TOLERANCE, trial);
            REQUIRE(gap_to(&c, vec_along(hit.touch.point, hit.touch.normal, 0.01), end) > 0.0099,
                    trial);
            REQUIRE(collider_meet(&c, &(collider_query){s, false, TOLERANCE, end}, &early), trial);
            REQUIRE(early.touch.distance == end, trial);
        }
        level_release(faces);
    }
    ck_assert_int_gt(touches, 80);
}
END_TEST

START_TEST(a_sphere_that_is_free_to_leave_rides_a_shape_and_cannot_sink_into_it)
{
    const collider lift = {
        .solid = {CONVEX_BOX, .box = {{0, 0, -1}, {5, 5, 1}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}},
        .motions = {{{.rotation = ROTATION_IDENTITY}, {0, 0, 2}, {0, 0, _i}}},
        .motion_count = 1,
        .reach = 8};
    collider_query query = {{{1, 0, 0.1}, {0, 0, 2}, 0.1, 0, 1}, true, TOLERANCE, 1};
    level_hit hit;
    ck_assert(!collider_meet(&lift, &query, &hit));
    query.sphere.velocity.z = 1.9;
    ck_assert(collider_meet(&lift, &query, &hit));
    ck_assert_double_lt(hit.touch.distance, 1e-4);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_touch_is_true_and_none_comes_before_it, 0, 6);
    tcase_add_loop_test(tests, a_sphere_that_is_free_to_leave_rides_a_shape_and_cannot_sink_into_it,
                        0, 2);
}
