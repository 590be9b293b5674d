/* The kick after a shot, and what it does to later ones. */
#include <math.h>

#include "service/base/maths.h"
#include "tests/sim/weapons/test_weapon.h"

/* In the default frame, where right is -Y. */
static const char *heading(double yaw, double pitch)
{
    const double y = yaw * MATHS_RADIANS, p = pitch * MATHS_RADIANS;
    return text("[%.17g,%.17g,%.17g]", cos(p) * cos(y), -cos(p) * sin(y), sin(p));
}

static game *held_until(double time, const char *recoil, const char *shooter)
{
    game *g = ARMED(.mode = text("'interval':1,'recoil':{%s}", recoil), .shooter = shooter);
    act(g, 0, "press");
    tick(g, time, "");
    return g;
}

START_TEST(kicks_add_up_and_turn_later_shots)
{
    game *g = held_until(2, "'mean':[2,3]", "");
    EXPECT(all(g, "shot", "recoil"), "[[2,3],[4,6],[6,9]]");
    EXPECT(all(g, "shot", "direction"), text("[[1,0,0],%s,%s]", heading(2, 3), heading(4, 6)));
}
END_TEST

START_TEST(the_cap_holds_on_each_axis_and_both_ways)
{
    EXPECT(all(held_until(2, "'mean':[-3,1],'max':4", ""), "shot", "recoil"),
           "[[-3,1],[-4,2],[-4,3]]");
}
END_TEST

START_TEST(the_total_decays_exponentially)
{
    game *g = held_until(2, "'mean':[0,8],'recovery':0.6931471805599453", ""); /* Halves in 1 s. */
    EXPECT(all(g, "shot", "recoil.1"), "[8,12,14]");
    EXPECT(pick(all(g, "shot", "direction"), "2"), heading(0, 6));
}
END_TEST

START_TEST(recoil_that_is_not_applied_is_only_reported)
{
    EXPECT(events(held_until(1, "'mean':[1,2],'apply':false", ""), "'type':'shot'"),
           "[{'recoil':[1,2]},{'recoil':[2,4],'direction':[1,0,0]}]");
}
END_TEST

START_TEST(recoil_never_rolls)
{
    /* Yaw is about the world's up, so it keeps the elevation, and a level fan stays level. */
    game *g = ARMED(.mode = "'recoil':{'mean':[20,5]}", .shooter = text("'aim':%s", heading(0, 40)),
                    .bullet = "'hitscan':true,'count':2,'launch':{'yaw_step':30}");
    act(g, 0, "press");
    tick(g, 0.35, "");
    EXPECT(pick(all(g, "shot", "direction"), "3"), heading(60, 55));
    const json_t *rises = all(g, "bullet_spawn", "velocity.2");
    ck_assert_double_eq_tol(number(rises, "6"), number(rises, "7"), 1e-9);
}
END_TEST

START_TEST(recoil_does_not_tip_over_the_top)
{
    game *g = held_until(1, "'mean':[0,30]", text("'aim':%s", heading(0, 80)));
    EXPECT(pick(all(g, "shot", "direction"), "1"), "[0,0,1]");
}
END_TEST

START_TEST(each_weapon_has_its_own_total)
{
    game *g = ARMED(.mode = "'recoil':{'mean':[0,5]}", .weapons = OTHER_GUN, .shooter = BOTH_GUNS);
    act(g, 0, "fire");
    change(g, 1, "'held':'other'");
    act(g, 1, "fire");
    change(g, 2, "'held':'gun'");
    act(g, 2, "fire");
    EXPECT(all(g, "shot", "recoil.1"), "[5,0,10]");
}
END_TEST

START_TEST(kicks_are_gaussian_and_bounded_keeps_them_within_one_deviation)
{
    game *g = ARMED(.weapon = text("'modes':[{'interval':0.1,'recoil':{'mean':[-1,3],"
                                   "'deviation':[2,0.5],'recovery':900,'bounded':%s}}]",
                                   _i ? "true" : "false"));
    act(g, 0, "press");
    run_until(g, 200, 0.1);
    const json_t *kicks = all(g, "shot", "recoil");
    double sums[2] = {0}, squares[2] = {0}, within[2] = {0}, product = 0;
    for (size_t i = 0; i < 2000; i++) {
        const json_t *kick = json_array_get(kicks, i);
        const double z[2] = {(number(kick, "0") + 1) / 2, (number(kick, "1") - 3) / 0.5};
        for (int axis = 0; axis < 2; axis++) {
            sums[axis] += z[axis];
            squares[axis] += z[axis] * z[axis];
            within[axis] += fabs(z[axis]) <= 1 + 1e-9;
        }
        product += z[0] * z[1];
    }
    for (int axis = 0; axis < 2; axis++) {
        ck_assert_double_eq_tol(sums[axis] / 2000, 0, 0.09);
        /* A normal cut off at one deviation has a deviation of 0.54. */
        ck_assert_double_eq_tol(sqrt(squares[axis] / 2000), _i ? 0.54 : 1, 0.06);
        ck_assert_double_eq_tol(within[axis] / 2000, _i ? 1 : 0.683, _i ? 1e-9 : 0.04);
    }
    ck_assert_double_eq_tol(product / 2000, 0, 0.09);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, kicks_add_up_and_turn_later_shots);
    tcase_add_test(tests, the_cap_holds_on_each_axis_and_both_ways);
    tcase_add_test(tests, the_total_decays_exponentially);
    tcase_add_test(tests, recoil_that_is_not_applied_is_only_reported);
    tcase_add_test(tests, recoil_never_rolls);
    tcase_add_test(tests, recoil_does_not_tip_over_the_top);
    tcase_add_test(tests, each_weapon_has_its_own_total);
    tcase_add_loop_test(tests, kicks_are_gaussian_and_bounded_keeps_them_within_one_deviation, 0,
                        2);
}
