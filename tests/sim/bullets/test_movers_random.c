/* Random movers: nothing tunnels through one, and the length of a tick makes no difference. A
 * test's index is its seed. */
#include <math.h>

#include "tests/sim/copies.h"
#include "tests/sim/staging.h"

#define ROUNDS                                                                                     \
    "'fast':{'speed':400,'lifetime':9,'range':4000,'bounce':{'restitution':0.5}},"                 \
    "'slow':{'speed':3,'lifetime':9,'gravity_scale':1,'radius':0.05,'bounce':{'restitution':0.4}}" \
    ","                                                                                            \
    "'dart':{'speed':6,'lifetime':9,'gravity_scale':1,'bounce':{'restitution':0.4}},"              \
    "'mine':{'speed':5,'lifetime':9,'gravity_scale':1,'radius':0.1,'bounce':{'restitution':0}}"

static const char *const rounds[] = {"fast", "slow", "dart", "mine"};

/* A closed room, 4 m each way, whose walls have no thickness. */
static const char *room_as(int form)
{
    if (form == AS_MESH)
        return box_as(AS_MESH, (dvec3){2, 2, 2});
    const char *walls = "";
    for (int i = 0; i < 6; i++) {
        const dvec3 axis = {i / 2 == 0, i / 2 == 1, i / 2 == 2};
        walls = text("%s%s{'box':{'center':%s,'half_size':%s}}", walls, i ? "," : "",
                     vector_text(vec_scale(axis, i % 2 ? 2 : -2)),
                     vector_text(vec_along((dvec3){2.5, 2.5, 2.5}, axis, -2.5)));
    }
    return text("'shapes':[%s]", walls);
}

static void scatter_rounds(game *g, rng *r)
{
    for (int i = 0; i < 8; i++) {
        const dvec3 origin = random_vector(r, 1);
        call(g, "spawn", "{'bullet':'%s','origin':%s,'aim':%s}", rounds[i % 4], vector_text(origin),
             vector_text(random_vector(r, 1)));
    }
}

static double furthest_axis(dvec3 v)
{
    return max_of(fabs(v.x), max_of(fabs(v.y), fabs(v.z)));
}

START_TEST(nothing_gets_out_of_a_room_that_is_thrown_about)
{
    rng r = {(uint64_t)_i};
    const pacing pace = pacings[_i % PACING_COUNT];
    game *g = game_create("{'arsenal':{'bullets':{" ROUNDS "}},'obstacles':[{'id':1,%s}]}",
                          room_as(_i % 2 ? AS_MESH : AS_SHAPES));
    scatter_rounds(g, &r);
    motion m = moving((dvec3){0}, (dvec3){0}, 0);
    const json_t *left = NULL;
    for (int leg = 1; leg <= 10; leg++) {
        m.velocity = leg % 4 ? random_vector(&r, 6) : (dvec3){0};
        m.spin = leg % 3 ? random_vector(&r, 1.5) : (dvec3){0};
        move_obstacle(g, &m, 0.2 * leg, pace);
        left = pick(call(g, "bullets", "{}"), "bullets");
        for (size_t i = 0; i < json_array_size(left); i++) {
            const dvec3 local = transform_in(&m.start, vector(json_array_get(left, i), "position"));
            ck_assert_msg(furthest_axis(local) < 2, "leg %d: %s is at %s", leg,
                          json_text(json_array_get(left, i)), vector_text(local));
        }
    }
    ck_assert_msg(json_array_size(left) == 8, "%s", json_text(events(g, "'type':'bullet_end'")));
}
END_TEST

START_TEST(a_driven_actor_stays_in_a_cabin_that_swerves)
{
    rng r = {(uint64_t)_i};
    game *g = game_create("{'actors':[{'id':1,'driven':true,'position':[1,0,-2]},{'id':2,"
                          "'driven':true,'position':[-1,0,-2]}],'obstacles':[{'id':1,%s}]}",
                          room_as(_i % 2 ? AS_MESH : AS_SHAPES));
    motion m = moving((dvec3){0}, (dvec3){0}, 0);
    for (int leg = 1; leg <= 12; leg++) {
        for (int id = 1; id <= 2; id++) {
            const dvec3 heading = random_vector(&r, 1);
            call(g, "tick",
                 "{'commands':[{'actor':%d,'do':'move','run':true,'direction':%s,'jump':%s}]}", id,
                 vector_text(heading), heading.z > 0.6 ? "true" : "false");
        }
        m.velocity = random_vector(&r, 5);
        m.spin.z = random_in(&r, -2, 2);
        move_obstacle(g, &m, 0.25 * leg, pacings[_i % PACING_COUNT]);
        for (int id = 1; id <= 2; id++) {
            const dvec3 feet = transform_in(&m.start, vector(actor_of(g, id), "position"));
            ck_assert_msg(max_of(fabs(feet.x), fabs(feet.y)) < 1.68 && feet.z > -2.02 &&
                              feet.z < 0.22,
                          "leg %d: actor %d is at %s", leg, id, vector_text(feet));
        }
    }
}
END_TEST

START_TEST(a_crowd_of_driven_actors_never_overlaps)
{
    enum { CROWD = 8 };
    rng r = {(uint64_t)_i};
    game *g = game_create("{'obstacles':[{'id':1,%s}]}", room_as(AS_SHAPES));
    for (int i = 0; i < CROWD; i++)
        call(g, "tick", "{'actors':[{'id':%d,'driven':true,'position':[%d,%d,-2]}]}", i + 1,
             i % 3 - 1, i / 3 - 1);
    for (int step = 1; step <= 200; step++) {
        const dvec3 heading = random_vector(&r, 1);
        const json_t *poses = pick(
            tick(g, step * 0.013,
                 text("{'actor':%d,'do':'move','run':true,'direction':%s,'jump':%s}",
                      1 + step % CROWD, vector_text(heading), heading.z > 0.6 ? "true" : "false")),
            "poses");
        for (size_t i = 0; i < (size_t)CROWD * CROWD; i++) {
            const dvec3 gap = vec_sub(vector(json_array_get(poses, i / CROWD), "position"),
                                      vector(json_array_get(poses, i % CROWD), "position"));
            /* Two who brush past each other within one step cut the corner a little. */
            if (i / CROWD != i % CROWD && hypot(gap.x, gap.y) < 0.67)
                ck_abort_msg("step %d: two are %g apart", step, hypot(gap.x, gap.y));
        }
    }
}
END_TEST

/* What the rounds of a seed meet first in a room that moves steadily, with ticks at `rate`. */
static json_t *first_impacts(int seed, double rate)
{
    rng r = {(uint64_t)seed};
    game *g = game_create("{'arsenal':{'bullets':{" ROUNDS "}},'obstacles':[{'id':1,%s}]}",
                          room_as(seed % 2 ? AS_MESH : AS_SHAPES));
    scatter_rounds(g, &r);
    motion m = moving((dvec3){0}, random_vector(&r, 3), 0);
    m.spin = seed % 3 ? random_vector(&r, 1.5) : (dvec3){0};
    move_obstacle(g, &m, 1, (pacing){rate, false});
    return events(g, "'type':'impact'");
}

static json_t *impact_of(const json_t *impacts, int bullet, size_t ordinal)
{
    for (size_t i = 0; i < json_array_size(impacts); i++)
        if (number(json_array_get(impacts, i), "bullet_id") == bullet && ordinal-- == 0)
            return json_array_get(impacts, i);
    return NULL;
}

START_TEST(the_length_of_a_tick_makes_no_difference)
{
    const json_t *whole = first_impacts(_i, 1);
    ck_assert_uint_gt(json_array_size(whole), 8);
    for (size_t i = 0; i < 3; i++) {
        const json_t *sliced = first_impacts(_i, pacings[i].rate);
        for (int n = 0; n < 24; n++) {
            const json_t *one = impact_of(whole, 1 + n / 3, (size_t)n % 3),
                         *other = impact_of(sliced, 1 + n / 3, (size_t)n % 3);
            ck_assert_msg(!one == !other, "%s and %s", json_text(one), json_text(other));
            if (one)
                EXPECT_NEAR(other, 1e-3,
                            text("{'time':%.17g,'position':%s}", number(one, "time"),
                                 json_text(pick(one, "position"))));
        }
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, nothing_gets_out_of_a_room_that_is_thrown_about, 0, 20);
    tcase_add_loop_test(tests, a_driven_actor_stays_in_a_cabin_that_swerves, 0, 10);
    /* In this one they crowd each other into a corner. */
    tcase_add_loop_test(tests, a_driven_actor_stays_in_a_cabin_that_swerves, 167, 168);
    tcase_add_loop_test(tests, a_crowd_of_driven_actors_never_overlaps, 0, 3);
    tcase_add_loop_test(tests, the_length_of_a_tick_makes_no_difference, 0, 6);
}
