/* Aim allows for a bullet's launch, and refuses no place that a shot gets to. $SEEDS tries that
 * many cases. */
#include <stdlib.h>

#include "service/base/rng.h"
#include "service/base/vec.h"
#include "tests/sim/game.h"

static double between(rng *r, double low, double high)
{
    return low + (high - low) * rng_uniform(r);
}

/* A bullet, of which each trait is left out half of the time. */
static const char *draw_bullet(rng *r)
{
    double v[10];
    for (size_t i = 0; i < 10; i++) {
        const bool is_there = rng_uniform(r) < 0.5;
        v[i] = is_there ? between(r, i < 4 ? 0 : -1, 1) : 0;
    }
    return text(
        "'speed':%.3f,'lifetime':6,'gravity_scale':%.3f,'drag':%.3f,'inherit_velocity':%.3f,"
        "'launch':{'yaw':%.3f,'pitch':%.3f,'offset':[%.3f,%.3f,%.3f]},'acceleration':%.3f",
        8 + 30 * v[0], v[1], v[2] / 2, v[3], 20 * v[4], 20 * v[5], v[6] / 2, v[7] / 2, v[8] / 2,
        10 * fabs(v[9]));
}

static dvec3 place_after(game *g, dvec3 aim, double seconds)
{
    tick(g, seconds,
         text("{'actor':1,'do':'fire','at':0,'aim':[%.12f,%.12f,%.12f]}", aim.x, aim.y, aim.z));
    return vector(call(g, "bullets", "{}"), "bullets.0.position");
}

static void try_reach(uint64_t seed)
{
    rng r = {seed};
    armed_parts parts = {.bullet = draw_bullet(&r)};
    parts.shooter = text("'velocity':[%.3f,0,0]", between(&r, 0, 30));
    dvec3 aim;
    aim.x = between(&r, -1, 1);
    aim.y = between(&r, -1, 1);
    aim.z = between(&r, -0.5, 0.5) * (seed % 4 ? 1 : 8);
    game *by_hand = game_armed(parts), *aimed = game_armed(parts);
    const dvec3 goal = place_after(by_hand, aim, between(&r, 0.3, 2));
    const json_t *found =
        call(aimed, "aim", "{'shooter':1,'point':[%.9f,%.9f,%.9f]}", goal.x, goal.y, goal.z);
    ck_assert_msg(json_is_true(pick(found, "reachable")), "seed %llu: %s %s",
                  (unsigned long long)seed, parts.bullet, parts.shooter);
    const double miss = vec_distance(
        place_after(aimed, vector(found, "direction"), number(found, "flight_time")), goal);
    ck_assert_msg(miss < 0.01, "seed %llu misses by %g", (unsigned long long)seed, miss);
    game_end(by_hand);
    game_end(aimed);
}

START_TEST(aim_finds_every_place_that_a_shot_gets_to)
{
    const char *asked = getenv("SEEDS");
    for (uint64_t seed = 0; seed < (asked ? strtoull(asked, NULL, 10) : 200); seed++)
        try_reach(seed);
}
END_TEST

/* Near the vertical, at the edge of its reach, and backwards from a carrier that outruns it. */
START_TEST(aim_finds_the_hard_places_too)
{
    static const uint64_t seeds[] = {1489, 2614, 2826, 3476, 4473, 8405, 9401};
    for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++)
        try_reach(seeds[i]);
}
END_TEST

START_TEST(a_hitscan_with_an_offset_hits_one_who_is_nearly_overhead)
{
    game *g = ARMED(.bullet = "'hitscan':true,'attack':{'damage':10},"
                              "'launch':{'yaw':5,'pitch':10,'offset':[0,0.5,0]}",
                    .actors = "{'id':2,'position':[4,0,20]}");
    EXPECT(call(g, "fire", "{'actor':1,'target':2}"), "{'accepted':true}");
    ck_assert_double_eq(damage_to(g, 2), 10);
}
END_TEST

/* Its line passes 0.8 m from the eye, however it is aimed. */
START_TEST(a_point_inside_the_offset_is_unreachable)
{
    game *g = ARMED(.bullet = "'hitscan':true,'launch':{'offset':[0,0.8,0]}");
    EXPECT(call(g, "aim", "{'shooter':1,'point':[0.5,0,1.6]}"), "{'reachable':false}");
}
END_TEST

/* It reaches 24.5 m. */
START_TEST(a_whole_match_can_ask_about_a_point_just_out_of_reach)
{
    game *g = ARMED(.bullet = "'speed':15,'gravity_scale':1,'lifetime':8,"
                              "'launch':{'offset':[0,0.3,0]}");
    const char *all = "";
    for (int i = 0; i < 64; i++)
        all = text("%s%s{'shooter':1,'point':[25.3,0,0],'flight':true}", all, i ? "," : "");
    EXPECT(pick(call(g, "lanes", "{'lanes':[%s]}", all), "lanes.63"), "{'reason':'unreachable'}");
}
END_TEST

/* He jumps at 4.5 m/s, and is down again in 0.92 s. */
START_TEST(a_driven_target_is_led_to_where_he_will_be)
{
    game *g = ARMED(.bullet = text("'speed':%d,'attack':{'damage':10}", 15 + 20 * _i),
                    .actors = "{'id':2,'position':[20,0,0],'driven':true}",
                    .obstacles = FLOOR ",{'id':1,'min':[15,2,0],'max':[25,3,5]}");
    tick(g, 3,
         "{'actor':2,'do':'move','at':0,'direction':[0,1,0],'run':true},"
         "{'actor':2,'do':'move','at':0.1,'direction':[0,1,0],'run':true,'jump':true},"
         "{'actor':1,'do':'fire','at':0.15,'target':2}");
    ck_assert_double_eq(damage_to(g, 2), 10);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, aim_finds_every_place_that_a_shot_gets_to);
    tcase_add_test(tests, aim_finds_the_hard_places_too);
    tcase_add_test(tests, a_hitscan_with_an_offset_hits_one_who_is_nearly_overhead);
    tcase_add_test(tests, a_point_inside_the_offset_is_unreachable);
    tcase_add_test(tests, a_whole_match_can_ask_about_a_point_just_out_of_reach);
    tcase_add_loop_test(tests, a_driven_target_is_led_to_where_he_will_be, 0, 3);
}
