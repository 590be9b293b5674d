/* Real bullets, against the tables in py-ballisticcalc's tests/test_trajectory.py: a coefficient of
 * 0.223, 2,750 ft/s, sights 2 in above the bore and zeroed at 100 yards. */
#include <math.h>

#include "service/base/vec.h"
#include "tests/sim/game.h"

static game *range(const char *model, const char *wind)
{
    return game_create(
        "{'rules':{'wind':[%s]},'arsenal':{'bullets':{'b':{'speed':838.2,'gravity_scale':1,"
        "'penetrate':{'map':true},'ballistics':{'model':'%s','coefficient':0.223}}}},'obstacles':["
        "{'id':1,'min':[457.2,-99,-99],'max':[458,99,99]},"
        "{'id':2,'min':[914.4,-99,-99],'max':[915,99,99]}]}",
        wind, model);
}

#define SHOT "{'do':'spawn','bullet':'b','origin':[0,0,-0.0508],'aim':[1,0,0.001228],'at':0}"

START_TEST(speed_drop_and_time_are_within_two_percent_of_the_table)
{
    /* Feet a second, inches and seconds, at 500 and 1,000 yards. The tables have a wind of 5 mph,
     * which is left out here. */
    static const double table[2][2][3] = {{{1169.1, -87.9, 0.857}, {776.4, -823.9, 2.495}},
                                          {{1810.7, -56.3, 0.673}, {1081.3, -401.6, 1.748}}};
    game *g = range(_i ? "g7" : "g1", "0,0,0");
    tick(g, 3, SHOT);
    for (size_t i = 0; i < 2; i++) {
        const json_t *at = json_array_get(events(g, "'type':'impact'"), i);
        ck_assert_double_eq_tol(vec_length(vector(at, "velocity")) / 0.3048 / table[_i][i][0], 1,
                                0.02);
        ck_assert_double_eq_tol(vector(at, "position").z / 0.0254 / table[_i][i][1], 1, 0.02);
        ck_assert_double_eq_tol(number(at, "time") / table[_i][i][2], 1, 0.02);
    }
}
END_TEST

START_TEST(a_crosswind_drifts_it_by_the_wind_times_the_time_that_drag_cost)
{
    game *g = range("g7", "0,4,0");
    tick(g, 3, SHOT);
    const json_t *at = json_array_get(events(g, "'type':'impact'"), 1);
    ck_assert_double_eq_tol(vector(at, "position").y, 4 * (number(at, "time") - 914.4 / 838.2),
                            0.02);
}
END_TEST

START_TEST(a_new_wind_bends_a_bullet_that_is_flying)
{
    game *g = ARMED(.bullet = "'speed':0,'drag':1");
    tick(g, 1, "{'actor':1,'do':'fire','at':0}");
    call(g, "update", "{'rules':{'wind':[0,2,0]}}");
    tick(g, 2, "");
    EXPECT_NEAR(call(g, "bullets", "{}"), 0.002,
                text("{'bullets':[{'position':[0,%f,1.6]}]}", 2 / exp(1)));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, speed_drop_and_time_are_within_two_percent_of_the_table, 0, 2);
    tcase_add_test(tests, a_crosswind_drifts_it_by_the_wind_times_the_time_that_drag_cost);
    tcase_add_test(tests, a_new_wind_bends_a_bullet_that_is_flying);
}
