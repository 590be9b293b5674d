/* Sidesteps and waits. The lane is level, 1 m up and 10 m long. A friend denies a shot until his
 * axis is 1.34 m from it, and has left `radius` at 0.89 m. */
#include "service/base/vec.h"
#include "tests/sim/game.h"

#define LANE "'origin':[0,0,1],'point':[10,0,1]"
#define ROCKET "'speed':20,'attack':{'splash':{'damage':100,'radius':3}}"

static const char *walker(int id, double x, double y, double forward, double left)
{
    return text("{'id':%d,'team':1,'position':[%g,%g,0],'velocity':[%g,%g,0]}", id, x, y, forward,
                left);
}

/* The step to the left, or with a negative `side` to the right, that makes the lane a tangent to a
 * circle of `room` about (x, y). */
static double tangent(double x, double y, double room, double side)
{
    return 10 * tan(atan2(y, 10 - x) + side * asin(room / hypot(10 - x, y)));
}

static void expect_step(const json_t *result, double least)
{
    const dvec3 step = vector(result, "sidestep");
    const double extra = least < 0 ? least - step.y : step.y - least;
    ck_assert_msg(step.x == 0 && step.z == 0 && extra >= 0 && extra <= 0.05, "wanted %g, got %s",
                  least, json_text(result));
}

static void expect_waits(const json_t *result, double until_clear, double until_fire)
{
    EXPECT_NEAR(
        result, 0.002,
        text("{'seconds_until_clear':%g,'seconds_until_fire':%g}", until_clear, until_fire));
}

START_TEST(the_shorter_side_is_chosen)
{
    expect_step(lane(ARMED(.actors = walker(2, 3, 0.2, 0, 0)), LANE), tangent(3, 0.2, 1.34, -1));
    expect_step(lane(ARMED(.actors = walker(2, 6, -0.5, 0, 0)), LANE), tangent(6, -0.5, 1.34, 1));
}
END_TEST

START_TEST(a_step_wins_both_the_verdict_and_its_clearance)
{
    game *g = ARMED(.actors = walker(2, 3, 0.2, 0, 0));
    expect_step(lane(g, LANE ",'lane':{'allow_grazing':true}"), tangent(3, 0.2, 1.19, -1));
    expect_step(lane(g, LANE ",'lane':{'sidestep_clearance':1}"), tangent(3, 0.2, 1.89, -1));
}
END_TEST

START_TEST(a_step_clears_every_friend_over_the_whole_lookahead)
{
    const char *first = walker(2, 3, 0.2, 0, 0);
    expect_step(lane(ARMED(.actors = text("%s,%s", first, walker(3, 3, -2, 0, 0))), LANE),
                tangent(3, 0.2, 1.34, 1));
    expect_step(lane(ARMED(.actors = walker(2, 3, 0.2, 0, -2)), LANE), tangent(3, 0.2, 1.34, 1));
    /* There is just room between these two. */
    expect_step(lane(ARMED(.actors = text("%s,%s", first, walker(3, 3, -2.6, 0, 0))), LANE),
                tangent(3, 0.2, 1.34, -1));
}
END_TEST

START_TEST(a_step_crosses_no_wall_and_ends_in_sight_of_the_target)
{
    static const char *const walls[] = {"{'id':1,'min':[-1,-0.7,0],'max':[1,-0.6,3]}",
                                        "{'id':1,'min':[-1,-0.7,0],'max':[1,-0.6,1]}",
                                        "{'id':1,'min':[-1,-0.7,0],'max':[1,-0.6,0.6]}",
                                        "{'id':1,'min':[5,-9,0],'max':[5.1,-0.5,3]}"};
    game *g = ARMED(.actors = walker(2, 3, 0.2, 0, 0), .obstacles = walls[_i]);
    expect_step(lane(g, "'point':[10,0,1.2]"), tangent(3, 0.2, 1.34, 1));
    EXPECT(call(g, "dump", "{}"), "{'lanes':{'checks':1,'traces':1}}");
}
END_TEST

START_TEST(a_step_is_zero_if_none_will_do_and_absent_if_not_wanted)
{
    game *g = ARMED(.actors = walker(2, 3, 0.2, 0, 0));
    EXPECT(lane(g, LANE ",'lane':{'max_sidestep':1.6}"), "{'sidestep':[0,0,0]}");
    EXPECT(lane(g, LANE ",'lane':{'max_sidestep':0}"), "{'sidestep':[0,0,0]}");
    EXPECT(lane(g, LANE ",'advice':false"), "{'sidestep':null,'seconds_until_fire':null}");
    g = ARMED(.actors = walker(2, 9, 0, 0, 0));
    EXPECT(lane(g, LANE), "{'sidestep':[0,0,0]}");
    EXPECT(lane(g, LANE ",'lane':{'max_sidestep':5e-324}"), "{'sidestep':[0,0,0]}");
    g = ARMED(.actors = walker(2, 5, 1, 0, 0));
    EXPECT(lane(g, LANE ",'lane':{'allow_grazing':true}"), "{'verdict':'grazing','sidestep':null}");
    expect_step(lane(g, LANE), tangent(5, 1, 1.34, -1));
}
END_TEST

/* Only the dry run minds a friend behind the target, and it need only miss his hull. */
START_TEST(a_step_turns_the_miss_away_from_a_friend_behind_the_target)
{
    game *g = ARMED(.actors = walker(2, 15, 0.1, 0, 0));
    expect_step(lane(g, LANE ",'flight':true"), tangent(5, -0.1, 0.34, 1));
    /* A second friend shuts every longer step on that side. */
    call(g, "tick", "{'actors':[%s]}", walker(3, 2, 2.5, 0, 0));
    expect_step(lane(g, LANE ",'flight':true"), tangent(5, -0.1, 0.34, 1));
}
END_TEST

START_TEST(the_waits_for_one_friend)
{
    expect_waits(lane(ARMED(.actors = walker(2, 5, 0.5, 0, 2)), LANE), 0.195, 0.42);
    expect_waits(lane(ARMED(.actors = walker(2, 5, 0.5, 0, 0)), LANE), -1, -1);
    expect_waits(lane(ARMED(.actors = walker(2, 5, 0.5, 0, -2)), LANE), -1, 0.92);
    expect_waits(lane(ARMED(.actors = walker(2, 5, 1.5, 0, -2)), LANE), -1, 1.42);
    expect_waits(lane(ARMED(.actors = walker(2, 5, 1, 0, 1)), LANE), 0, 0.34);
    expect_waits(lane(ARMED(.actors = walker(2, 5, 3, 0, -1)), LANE), 0, 0);
    expect_waits(lane(ARMED(.actors = walker(2, 5, 0, 0, 0.1)), LANE), 8.9, -1);
    expect_waits(lane(ARMED(.actors = walker(2, 5, 0.5, 2, 0)), LANE), 2.5, 2.5);
    expect_waits(lane(ARMED(.actors = walker(2, 1, 0, 0, 1)), LANE), 0.89, 1.34);
}
END_TEST

/* The second comes within the lookahead at 1.31 s, before the first has left. */
START_TEST(a_wait_covers_a_friend_who_arrives_meanwhile)
{
    const char *first = walker(3, 5, 0, 0, 1);
    expect_waits(lane(ARMED(.actors = text("%s,%s", first, walker(2, 7, 3, 0, -1))), LANE), 0.89,
                 4.34);
    expect_waits(lane(ARMED(.actors = text("%s,%s", first, walker(2, 7, 3.1, 0, -1))), LANE), 0.89,
                 1.34);
}
END_TEST

/* The target runs out of reach later on, so a search that leapt ahead would find nothing. */
START_TEST(a_wait_finds_a_lob_its_opening_before_the_target_gets_away)
{
    game *g = ARMED(.bullet = "'speed':30,'gravity_scale':1,'attack':{'damage':5}",
                    .shooter = "'velocity':[-3.4,-1.1,0]",
                    .actors = "{'id':2,'position':[5.2,0,0],'velocity':[4,1.9,0]},"
                              "{'id':5,'team':1,'position':[1.3,0.8,0],'velocity':[0.6,-1.6,0]},"
                              "{'id':6,'team':1,'position':[0.1,-0.1,0]}");
    const double wait = number(lane(g, "'target':2"), "seconds_until_fire");
    ck_assert_double_gt(wait, 0.002);
    tick(g, wait - 0.002, "");
    EXPECT(lane(g, "'target':2"), "{'can_fire':false}");
    tick(g, wait + 1e-6, "");
    EXPECT(lane(g, "'target':2"), "{'can_fire':true}");
}
END_TEST

START_TEST(a_wait_follows_a_lane_that_is_carried_along)
{
    const char *target = "{'id':9,'position':[10,0,0],'velocity':[0,2,0]}";
    game *g = ARMED(.shooter = "'velocity':[0,2,0]",
                    .actors = text("%s,%s", target, walker(2, 5, 0, 0, 0)));
    expect_waits(lane(g, "'target':9"), -1, 0.67);
    call(g, "tick", "{'actors':[%s]}", walker(2, 5, 0, 0, 2));
    expect_waits(lane(g, "'target':9"), 0.445, -1);
}
END_TEST

/* The rocket goes off 0.483 s after launch at x = 9.66, and he must then be 3.34 m from it. */
START_TEST(a_wait_lets_a_friend_walk_out_of_the_splash)
{
    game *g = ARMED(.bullet = ROCKET,
                    .actors = text("{'id':9,'position':[10,0,0.1]},%s", walker(2, 9.66, 2, 0, 1)));
    expect_waits(lane(g, "'origin':[0,0,1],'target':9,'flight':true"), -1, 0.857);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_wait_finds_a_lob_its_opening_before_the_target_gets_away);
    tcase_add_test(tests, the_shorter_side_is_chosen);
    tcase_add_test(tests, a_step_wins_both_the_verdict_and_its_clearance);
    tcase_add_test(tests, a_step_clears_every_friend_over_the_whole_lookahead);
    tcase_add_loop_test(tests, a_step_crosses_no_wall_and_ends_in_sight_of_the_target, 0, 4);
    tcase_add_test(tests, a_step_is_zero_if_none_will_do_and_absent_if_not_wanted);
    tcase_add_test(tests, a_step_turns_the_miss_away_from_a_friend_behind_the_target);
    tcase_add_test(tests, the_waits_for_one_friend);
    tcase_add_test(tests, a_wait_covers_a_friend_who_arrives_meanwhile);
    tcase_add_test(tests, a_wait_follows_a_lane_that_is_carried_along);
    tcase_add_test(tests, a_wait_lets_a_friend_walk_out_of_the_splash);
}
