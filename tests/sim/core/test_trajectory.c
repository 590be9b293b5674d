/* A bullet's path through empty air. */
#include <math.h>

#include "service/base/vec.h"
#include "tests/sim/game.h"

#define SAG 0.0011

static game *fired(game *g)
{
    EXPECT(call(g, "fire", "{'actor':1}"), "{'accepted':true}");
    return g;
}

/* The oldest bullet in flight at `time`. */
static json_t *at(game *g, double time)
{
    tick(g, time, "");
    return pick(call(g, "bullets", "{}"), "bullets.0");
}

START_TEST(a_plain_bullet_flies_50_metres_a_second_for_3_seconds)
{
    game *g = fired(ARMED(.bullet = ""));
    EXPECT(at(g, 0.5), "{'bullet_id':1,'bullet':'round','position':[25,0,1.6],"
                       "'velocity':[50,0,0],'age':0.5}");
    tick(g, 9, "");
    EXPECT(events(g, "'bullet_id':1"),
           "[{'type':'bullet_spawn','time':0,'bullet':'round','shot_id':1,'batch_id':1,'owner':1,"
           "'parent_id':null,'depth':0,'position':[0,0,1.6],'velocity':[50,0,0]},"
           "{'type':'bullet_end','time':3,'position':[150,0,1.6],'reason':'expired'}]");
}
END_TEST

START_TEST(range_is_the_length_of_the_path)
{
    game *g = fired(ARMED(.bullet = "'hitscan':true"));
    EXPECT(events(g, "'type':'bullet_end'"), "[{'time':0,'position':[1000,0,1.6]}]");

    /* Thrown straight up, it climbs 5 m in 1 s and falls the last 1.25 m in 0.5 s. */
    g = fired(ARMED(.bullet = "'speed':10,'gravity_scale':1,'range':6.25",
                    .shooter = "'aim':[0,0,1]", .world = "'rules':{'gravity':10}"));
    tick(g, 2, "");
    EXPECT_NEAR(events(g, "'type':'bullet_end'"), 2 * SAG,
                "[{'time':1.5,'position':[0,0,5.35],'reason':'expired'}]");
}
END_TEST

START_TEST(gravity_is_scaled_and_may_lift)
{
    game *g = fired(ARMED(.bullet = "'speed':10,'gravity_scale':-0.5"));
    EXPECT_NEAR(at(g, 2), SAG, "{'position':[20,0,11.41],'velocity':[10,0,9.81]}");
}
END_TEST

START_TEST(acceleration_runs_up_to_max_speed)
{
    game *g = fired(ARMED(.bullet = "'speed':10,'acceleration':20,'max_speed':30"));
    EXPECT_NEAR(at(g, 0.5), SAG, "{'position':[7.5,0,1.6],'velocity':[20,0,0]}");
    EXPECT_NEAR(at(g, 2), SAG, "{'position':[50,0,1.6],'velocity':[30,0,0]}");
}
END_TEST

START_TEST(braking_stops_at_min_speed_and_never_reverses)
{
    game *g = fired(ARMED(.bullet = "'speed':10,'acceleration':-10,'min_speed':2"));
    EXPECT_NEAR(at(g, 2), SAG, "{'position':[7.2,0,1.6],'velocity':[2,0,0]}");
    g = fired(ARMED(.bullet = "'speed':10,'acceleration':-10"));
    EXPECT_NEAR(at(g, 2), SAG, "{'position':[5,0,1.6],'velocity':[0,0,0]}");
}
END_TEST

START_TEST(the_speed_limits_hold_at_launch)
{
    EXPECT(at(fired(ARMED(.bullet = "'speed':0,'min_speed':4")), 1), "{'position':[4,0,1.6]}");
    EXPECT(at(fired(ARMED(.bullet = "'speed':9,'max_speed':4")), 1), "{'position':[4,0,1.6]}");
}
END_TEST

START_TEST(drag_is_exponential)
{
    game *g = fired(ARMED(.bullet = "'speed':40,'drag':2,'gravity_scale':1"));
    const double lost = 1 - exp(-2), terminal = 9.81 / 2;
    EXPECT_NEAR(at(g, 1), SAG,
                text("{'position':[%f,0,%f],'velocity':[%f,0,%f]}", 20 * lost,
                     1.6 - terminal * (1 - lost / 2), 40 * (1 - lost), -terminal * lost));
}
END_TEST

/* Forces that have no closed form, against steps of 10 µs. */
START_TEST(thrust_and_limits_follow_a_path_that_gravity_bends)
{
    static const struct {
        double speed, thrust, drag, least, most;
    } cases[] = {
        {10, 20, 0, 0, 999}, {20, 20, 0.1, 0, 25}, {30, -8, 0, 25, 999}, {15, 0, 0, 0, 18}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        dvec3 position = {0, 0, 1.6}, velocity = {cases[i].speed, 0, 0};
        for (int step = 0; step < 250000; step++) {
            const double push = cases[i].thrust / vec_length(velocity) - cases[i].drag;
            velocity = vec_along(velocity, vec_along((dvec3){0, 0, -9.81}, velocity, push), 1e-5);
            const double speed = vec_length(velocity);
            velocity = vec_scale(velocity, clamped(speed, cases[i].least, cases[i].most) / speed);
            position = vec_along(position, velocity, 1e-5);
        }
        game *g = fired(ARMED(.bullet = text("'gravity_scale':1,'speed':%g,'acceleration':%g,"
                                             "'drag':%g,'min_speed':%g,'max_speed':%g",
                                             cases[i].speed, cases[i].thrust, cases[i].drag,
                                             cases[i].least, cases[i].most)));
        EXPECT_NEAR(at(g, 2.5), 0.005, text("{'position':[%f,0,%f]}", position.x, position.z));
    }
}
END_TEST

START_TEST(the_late_phase_starts_past_a_distance)
{
    game *g = fired(ARMED(.bullet = "'speed':10,'late':{'after':10,'gravity_scale':1}"));
    EXPECT(at(g, 1), "{'position':[10,0,1.6]}");
    EXPECT_NEAR(at(g, 2), SAG, "{'position':[20,0,-3.305]}");

    /* 10 t + 5 t² reaches 15 m at 1 s and 20 m/s. */
    g = fired(
        ARMED(.bullet = "'speed':10,'acceleration':10,'late':{'after':15,'acceleration':-4}"));
    EXPECT_NEAR(at(g, 2), 2 * SAG, "{'position':[33,0,1.6],'velocity':[16,0,0]}");
}
END_TEST

START_TEST(a_late_phase_keeps_the_forces_that_it_does_not_name)
{
    game *g = fired(ARMED(.bullet = "'speed':10,'gravity_scale':1,"
                                    "'late':{'after':3,'acceleration':0}"));
    EXPECT_NEAR(at(g, 1), 2 * SAG, "{'position':[10,0,-3.305]}");
}
END_TEST

START_TEST(gravity_tuned_in_mid_flight_acts_from_then_on)
{
    game *g = fired(ARMED(.bullet = "'speed':10,'gravity_scale':1", .obstacles = FLOOR,
                          .world = "'rules':{'gravity':0}"));
    tick(g, 1, "");
    call(g, "update", "{'rules':{'gravity':3.2}}");
    tick(g, 3, "");
    EXPECT_NEAR(events(g, "'type':'impact'"), 0.004, "[{'time':2,'position':[20,0,0]}]");
}
END_TEST

START_TEST(a_bullet_takes_a_share_of_its_shooters_velocity)
{
    const char *running = "'velocity':[2,4,0]";
    EXPECT(at(fired(ARMED(.bullet = "'speed':10", .shooter = running)), 1),
           "{'position':[10,0,1.6]}");
    EXPECT(at(fired(ARMED(.bullet = "'speed':10,'inherit_velocity':0.5", .shooter = running)), 1),
           "{'position':[11,2,1.6]}");
    EXPECT(at(fired(ARMED(.bullet = "'speed':10,'inherit_velocity':true", .shooter = running)), 1),
           "{'position':[12,4,1.6]}");
}
END_TEST

START_TEST(a_fan_is_centred_on_yaw_and_pitch)
{
    game *g = fired(ARMED(.bullet = "'speed':2,'count':3,'launch':{'yaw':30,'yaw_step':60}"));
    EXPECT(each(events(g, "'type':'bullet_spawn','batch_id':1"), "velocity"),
           "[[1.7320508,1,0],[1.7320508,-1,0],[0,-2,0]]");
    g = fired(ARMED(.bullet = "'speed':2,'count':2,'launch':{'pitch':15,'pitch_step':30}"));
    EXPECT(each(events(g, "'type':'bullet_spawn'"), "velocity"), "[[2,0,0],[1.7320508,0,1]]");
}
END_TEST

START_TEST(spread_fills_its_cone_and_no_more)
{
    game *g = fired(ARMED(.bullet = "'speed':1,'count':200,'launch':{'spread':60}"));
    const json_t *spawns = events(g, "'type':'bullet_spawn'");
    double total = 0;
    for (size_t i = 0; i < 200; i++) {
        const double along = number(json_array_get(spawns, i), "velocity.0");
        ck_assert_double_ge(along, 0.5);
        total += along;
    }
    /* Over a spherical cap the forward part is even between cos 60° and 1. */
    ck_assert_double_eq_tol(total / 200, 0.75, 0.04);
}
END_TEST

START_TEST(a_launch_offset_is_in_the_shots_own_axes)
{
    game *g = fired(ARMED(.bullet = "'launch':{'offset':[1,2,3]}", .shooter = "'aim':[0,1,0]"));
    EXPECT(events(g, "'type':'bullet_spawn'"), "[{'position':[2,1,4.6]}]");
}
END_TEST

START_TEST(a_staggered_launch_follows_the_muzzle_and_each_lives_in_full)
{
    game *g = fired(ARMED(.bullet = "'speed':10,'lifetime':1,'count':3,'launch':{'interval':0.25}",
                          .shooter = "'velocity':[0,4,0]"));
    tick(g, 0.3, "");
    EXPECT(call(g, "bullets", "{}"), "{'bullets':[{'age':0.3},{'age':0.05}]}");
    tick(g, 2, "");
    EXPECT(events(g, "'type':'bullet_spawn'"),
           "[{'time':0},{'time':0.25},{'time':0.5,'batch_id':1,'position':[0,2,1.6]}]");
    EXPECT(each(events(g, "'type':'bullet_end'"), "time"), "[1,1.25,1.5]");
}
END_TEST

START_TEST(homing_turns_at_its_rate_after_its_delay)
{
    game *g = ARMED(.bullet = "'speed':10,'homing':{'turn_rate':45,'start_after':1}",
                    .actors = "{'id':2,'position':[0,500,0.7]}");
    call(g, "fire", "{'actor':1,'lock':2}");
    EXPECT(at(g, 1), "{'position':[10,0,1.6],'velocity':[10,0,0]}");
    const double radius = 10 / atan(1), side = sqrt(0.5);
    EXPECT_NEAR(at(g, 2), 2 * SAG,
                text("{'position':[%f,%f,1.6],'velocity':[%f,%f,0]}", 10 + radius * side,
                     radius * (1 - side), 10 * side, 10 * side));
}
END_TEST

START_TEST(homing_chases_the_target_until_it_is_within_stop_within)
{
    for (int stop_within = 0; stop_within <= 6; stop_within += 6) {
        game *g = ARMED(.bullet = text("'speed':10,'homing':{'turn_rate':720,'stop_within':%d},"
                                       "'attack':{'damage':10}",
                                       stop_within),
                        .actors = "{'id':2,'position':[15,0,0.7]}");
        call(g, "fire", "{'actor':1,'target':2}");
        call(g, "tick", "{'time':1,'actors':[{'id':2,'velocity':[0,3,0]}]}");
        tick(g, 3, "");
        ck_assert_double_eq(damage_to(g, 2), stop_within ? 0 : 10);
    }
}
END_TEST

START_TEST(homing_ends_with_the_life_that_it_locked_on)
{
    const char *const changes[] = {
        "'actors':[{'id':2,'alive':false}]",
        "'actors':[{'id':2,'respawn':true}]",
        "'remove_actors':[2]",
        "'remove_actors':[2],'actors':[{'id':2,'position':[9,9,0]}]",
    };
    for (size_t i = 0; i < 4; i++) {
        game *g = ARMED(.bullet = "'speed':10,'homing':{'turn_rate':180,'start_after':0.5}",
                        .actors = "{'id':2,'position':[9,9,0]}");
        call(g, "fire", "{'actor':1,'lock':2}");
        call(g, "tick", "{'time':0.25,%s}", changes[i]);
        EXPECT(at(g, 2), "{'position':[20,0,1.6]}");
    }
}
END_TEST

START_TEST(without_a_lock_a_homing_bullet_flies_straight)
{
    game *g = fired(ARMED(.bullet = "'speed':10,'homing':{'turn_rate':180}",
                          .actors = "{'id':2,'position':[9,2,0]}"));
    EXPECT(at(g, 2), "{'position':[20,0,1.6]}");
}
END_TEST

START_TEST(a_late_client_fast_forwards_by_age)
{
    game *g = ARMED(.bullet = "'speed':10,'gravity_scale':1", .world = "'time':100");
    tick(g, 101, "{'actor':1,'do':'fire','at':100.25}");
    const json_t *live = at(g, 101), *spawn = pick(events(g, "'type':'bullet_spawn'"), "0");
    const double age = number(live, "age");
    dvec3 drawn = vec_along(vector(spawn, "position"), vector(spawn, "velocity"), age);
    drawn.z -= 9.81 * age * age / 2;
    ck_assert_double_eq(age, 0.75);
    ck_assert_double_lt(vec_distance(drawn, vector(live, "position")), SAG);
}
END_TEST

START_TEST(a_resync_ends_bullets_where_they_are_without_splash_or_chain)
{
    game *g = fired(ARMED(.bullet = "'speed':10,'attack':{'splash':{'radius':3}},"
                                    "'chain':{'bullet':'child'}",
                          .bullets = "'child':{}"));
    tick(g, 1, "");
    call(g, "tick", "{'time':500,'resync':true}");
    EXPECT(events(g, "'bullet_id':1"),
           "[{},{'type':'bullet_end','time':1,'reason':'resync','position':[10,0,1.6]}]");
    EXPECT(call(g, "dump", "{}"), "{'bullets':{'live':0,'spawned':1}}");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_plain_bullet_flies_50_metres_a_second_for_3_seconds);
    tcase_add_test(tests, range_is_the_length_of_the_path);
    tcase_add_test(tests, gravity_is_scaled_and_may_lift);
    tcase_add_test(tests, acceleration_runs_up_to_max_speed);
    tcase_add_test(tests, braking_stops_at_min_speed_and_never_reverses);
    tcase_add_test(tests, the_speed_limits_hold_at_launch);
    tcase_add_test(tests, drag_is_exponential);
    tcase_add_test(tests, thrust_and_limits_follow_a_path_that_gravity_bends);
    tcase_add_test(tests, the_late_phase_starts_past_a_distance);
    tcase_add_test(tests, a_late_phase_keeps_the_forces_that_it_does_not_name);
    tcase_add_test(tests, gravity_tuned_in_mid_flight_acts_from_then_on);
    tcase_add_test(tests, a_bullet_takes_a_share_of_its_shooters_velocity);
    tcase_add_test(tests, a_fan_is_centred_on_yaw_and_pitch);
    tcase_add_test(tests, spread_fills_its_cone_and_no_more);
    tcase_add_test(tests, a_launch_offset_is_in_the_shots_own_axes);
    tcase_add_test(tests, a_staggered_launch_follows_the_muzzle_and_each_lives_in_full);
    tcase_add_test(tests, homing_turns_at_its_rate_after_its_delay);
    tcase_add_test(tests, homing_chases_the_target_until_it_is_within_stop_within);
    tcase_add_test(tests, homing_ends_with_the_life_that_it_locked_on);
    tcase_add_test(tests, without_a_lock_a_homing_bullet_flies_straight);
    tcase_add_test(tests, a_late_client_fast_forwards_by_age);
    tcase_add_test(tests, a_resync_ends_bullets_where_they_are_without_splash_or_chain);
}
