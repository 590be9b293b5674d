/* The cone that a shot is drawn from. */
#include <math.h>

#include "service/base/maths.h"
#include "tests/sim/weapons/test_weapon.h"

START_TEST(shots_fill_the_cone_evenly)
{
    game *g = ARMED(.weapon = "'modes':[{'interval':0.001,'spread':{'base':4}}]");
    act(g, 0, "press");
    tick(g, 1.9995, "");
    const json_t *directions = all(g, "shot", "direction");
    int inner = 0, left = 0, high = 0;
    double widest = 0;
    for (size_t i = 0; i < 2000; i++) {
        const dvec3 d = vector(json_array_get(directions, i), "");
        const double angle = acos(d.x) / MATHS_RADIANS;
        widest = fmax(widest, angle);
        inner += angle < 2;
        left += d.y > 0;
        high += d.z > 0;
    }
    ck_assert(widest > 3.98 && widest <= 4 + 1e-9);
    /* Half the angle is a quarter of the area. The margins are four standard deviations. */
    ck_assert_double_eq_tol(inner, 500, 78);
    ck_assert_double_eq_tol(left, 1000, 90);
    ck_assert_double_eq_tol(high, 1000, 90);
}
END_TEST

START_TEST(each_shot_widens_the_next_up_to_the_cap)
{
    game *g = ARMED(.mode = text("'spread':{'base':1,'per_shot':2%s}", _i ? ",'max':6" : ""));
    act(g, 0, "press");
    tick(g, 0.45, "");
    EXPECT(all(g, "shot", "spread"), _i ? "[1,3,5,6,6]" : "[1,3,5,7,9]");
}
END_TEST

START_TEST(spread_recovers_in_degrees_a_second_from_its_cap)
{
    game *g = ARMED(.mode = "'spread':{'base':1,'per_shot':3,'max':5,'recovery':2}");
    act(g, 0, "press");
    act(g, 0.25, "release");
    act(g, 1.2, "fire");
    act(g, 9, "fire");
    EXPECT(all(g, "shot", "spread"), "[1,3.8,4.8,3,1]");
}
END_TEST

START_TEST(speed_widens_the_cone)
{
    game *g = ARMED(.mode = "'spread':{'base':1,'per_speed':0.5,'max':5}",
                    .shooter = "'velocity':[3,4,0]");
    act(g, 0, "fire");
    change(g, 1, "'velocity':[0,50,0]");
    act(g, 1, "fire");
    change(g, 2, "'velocity':[0,0,0],'position':[0,0,0],'teleport':true");
    change(g, 3, "'position':[2,0,0]");
    act(g, 3, "fire");
    act(g, 4, "fire");
    EXPECT(all(g, "shot", "spread"), "[3.5,5,2,1]");
}
END_TEST

START_TEST(a_standard_weapon_spreads_alike_in_any_unit)
{
    game *g = game_create(
        "{'frame':'unreal','actors':[{'id':1,'weapons':['pistol'],'velocity':[400,0,0]}]}");
    act(g, 0, "fire");
    EXPECT(all(g, "shot", "spread"), "[1.2]");
}
END_TEST

START_TEST(a_burst_widens_by_its_step_and_the_next_starts_tight)
{
    game *g = ARMED(.mode = "'trigger':'burst','spread':{'base':1},'burst':{'spread_step':0.5}");
    act(g, 0, "press");
    tick(g, 0.65, "");
    EXPECT(all(g, "shot", "spread"), "[1,1.5,2,1,1.5]");
}
END_TEST

START_TEST(a_mode_that_adds_no_spread_takes_none_from_another)
{
    game *g = ARMED(.weapon = "'modes':[{'spread':{'per_shot':5}},{}]");
    act(g, 0, "fire");
    act_with(g, 1, "fire", "'mode':1");
    act(g, 2, "fire");
    EXPECT(all(g, "shot", "spread"), "[0,0,5]");
}
END_TEST

static game *noisy(int seed)
{
    return ARMED(.mode = "'spread':{'base':5},'recoil':{'deviation':[1,1]}",
                 .actors = "{'id':2,'position':[0,50,0],'weapons':['gun']}",
                 .world = text("'seed':%d", seed));
}

static json_t *directions_of(game *g, int id)
{
    return each(events(g, "'type':'shot','actor':%d", id), "direction");
}

START_TEST(randomness_depends_only_on_seed_actor_and_shot_count)
{
    game *alone = noisy(5), *busy = noisy(5), *reseeded = noisy(6);
    for (int i = 0; i < 5; i++) {
        act(alone, i, "fire");
        act(reseeded, i, "fire");
        tick(busy, 3 * i + 1,
             "{'actor':2,'do':'fire'},{'actor':1,'do':'spawn','bullet':'buckshot'}");
        call(busy, "preview", "{'actor':1}");
        act(busy, 3 * i + 2, "fire");
        REFUSED(act(busy, 3 * i + 2, "fire"), "cooldown");
    }
    ck_assert_uint_eq(json_array_size(directions_of(alone, 1)), 5);
    ck_assert(json_equal(directions_of(alone, 1), directions_of(busy, 1)));
    ck_assert(!json_equal(directions_of(busy, 1), directions_of(busy, 2)));
    ck_assert(!json_equal(directions_of(alone, 1), directions_of(reseeded, 1)));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, shots_fill_the_cone_evenly);
    tcase_add_loop_test(tests, each_shot_widens_the_next_up_to_the_cap, 0, 2);
    tcase_add_test(tests, spread_recovers_in_degrees_a_second_from_its_cap);
    tcase_add_test(tests, speed_widens_the_cone);
    tcase_add_test(tests, a_standard_weapon_spreads_alike_in_any_unit);
    tcase_add_test(tests, a_burst_widens_by_its_step_and_the_next_starts_tight);
    tcase_add_test(tests, a_mode_that_adds_no_spread_takes_none_from_another);
    tcase_add_test(tests, randomness_depends_only_on_seed_actor_and_shot_count);
}
