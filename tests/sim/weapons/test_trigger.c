/* What each kind of trigger does with a press. */
#include "tests/sim/weapons/test_weapon.h"

static const double tick_rates[] = {0.2, 7, 20, 64, 144};

START_TEST(the_rate_of_fire_ignores_the_tick_rate)
{
    game *g = ARMED(.mode = "'interval':0.07");
    act(g, 0, "press");
    run_until(g, 0.5, tick_rates[_i]);
    EXPECT_NEAR(all(g, "shot", "time"), 1e-9, "[0,0.07,0.14,0.21,0.28,0.35,0.42,0.49]");
}
END_TEST

START_TEST(auto_stops_at_a_release_in_the_instant_of_the_next_shot)
{
    game *g = ARMED(.mode = "");
    act(g, 0, "press");
    act(g, 0.3, "release");
    EXPECT(shots_by(g, 1), "[0,0.1,0.2]");
}
END_TEST

START_TEST(a_click_inside_one_tick_is_not_lost)
{
    game *g = ARMED(.mode = "");
    tick(g, 1, "{'actor':1,'do':'release','at':0.26},{'actor':1,'do':'press','at':0.25}");
    tick(g, 2, "{'actor':1,'do':'press'},{'actor':1,'do':'release'}");
    EXPECT(shots_by(g, 3), "[0.25,2]");
}
END_TEST

START_TEST(a_command_is_clamped_into_its_tick)
{
    game *g = ARMED(.mode = "");
    tick(g, 1, "");
    tick(g, 2, "{'actor':1,'do':'fire','at':0.5},{'actor':1,'do':'fire','at':9}");
    EXPECT(shots_by(g, 10), "[1,2]");
}
END_TEST

START_TEST(shots_do_not_clump_after_a_stall)
{
    game *g = ARMED(.mode = "'interval':0.5");
    act(g, 0, "press");
    EXPECT(shots_by(g, 2.2), "[0,0.5,1,1.5,2]");
    call(g, "tick", "{'time':100,'resync':true}");
    act(g, 101, "press");
    EXPECT(shots_by(g, 101.6), "[0,0.5,1,1.5,2,101,101.5]");
}
END_TEST

START_TEST(single_shoots_once_a_press)
{
    game *g = ARMED(.mode = "'trigger':'single','interval':1");
    act(g, 0, "press");
    act(g, 3, "release");
    act(g, 3, "press");
    act(g, 3.1, "release");
    EXPECT(act(g, 3.2, "press"), "{'accepted':true,'ready_in':0.8}");
    EXPECT(shots_by(g, 9), "[0,3,4]");
}
END_TEST

START_TEST(a_press_released_within_the_cooldown_never_shoots)
{
    game *g = ARMED(.mode = "'interval':1");
    act(g, 0, "fire");
    act(g, 0.2, "press");
    act(g, 0.99, "release");
    EXPECT(shots_by(g, 3), "[0]");
}
END_TEST

START_TEST(a_burst_has_its_count_gap_and_interval)
{
    game *g = ARMED(.mode = "'trigger':'burst','interval':1,'burst':{'count':2,'gap':0.25}");
    act(g, 0, "press");
    act(g, 1.1, "release");
    EXPECT(shots_by(g, 5), "[0,0.25,1,1.25]");
}
END_TEST

START_TEST(bursts_are_at_least_count_times_gap_apart)
{
    game *g = ARMED(.mode = "'trigger':'burst'");
    act(g, 0, "fire");
    EXPECT(act(g, 0.35, "fire"), "{'reason':'cooldown','ready_in':0.1}");
    act(g, 0.35, "press");
    EXPECT(shots_by(g, 0.8), "[0,0.15,0.3,0.45,0.6,0.75]");
}
END_TEST

START_TEST(a_burst_ends_with_the_magazine)
{
    game *g = ARMED(.mode = "'trigger':'burst','interval':1", .weapon = "'magazine':2");
    act(g, 0, "fire");
    EXPECT(shots_by(g, 9), "[0,0.15]");
    EXPECT(events(g, "'state':'reloading'"), "[{'time':1}]");
}
END_TEST

START_TEST(a_spinup_starts_over_only_after_its_spindown)
{
    game *g = ARMED(.mode = "'trigger':'spinup','spinup':{'gaps':[0.4,0.2],'spindown':0.3}");
    act(g, 0, "press");
    act(g, 0.75, "release");
    act(g, 1, "press");
    act(g, 1.15, "release");
    act(g, 1.5, "press");
    EXPECT(shots_by(g, 2.25), "[0,0.4,0.6,0.7,1,1.1,1.5,1.9,2.1,2.2]");
}
END_TEST

START_TEST(a_charge_rises_linearly_and_stops_at_full)
{
    game *g =
        ARMED(.bullet = "'speed':100,'attack':{'damage':10}", .actors = TARGET,
              .mode = "'trigger':'charged','charge':{'time':2,'damage_scale':3,'speed_scale':5}");
    act(g, 0, "fire");
    act(g, 1, "press");
    tick(g, 1.25, "");
    EXPECT(status(g), "{'state':'charging','held_for':0.25}");
    act(g, 1.5, "release");
    act(g, 2, "press");
    act(g, 50, "release");
    EXPECT(shots_by(g, 51), "[0,1.5,50]");
    EXPECT(all(g, "bullet_spawn", "velocity.0"), "[100,200,500]");
    EXPECT(all(g, "hit", "damage"), "[10,15,30]");
}
END_TEST

START_TEST(a_charge_loads_whole_rounds_that_the_magazine_has)
{
    game *g = ARMED(.mode = "'trigger':'charged','ammo_cost':2,'charge':{'rounds':3}",
                    .weapon = "'magazine':17,'reserve':0");
    static const double holds_for[] = {0.49, 0.5, 1, 1};
    for (int i = 0; i < 4; i++) {
        act(g, 2 * i, "press");
        act(g, 2 * i + holds_for[i], "release");
    }
    EXPECT(all(g, "shot", "rounds"), "[1,2,3,2]");
    EXPECT(all(g, "shot", "ammo"), "[15,11,5,1]");
    EXPECT(all(g, "bullet_spawn", "batch_id"), "[1,2,2,3,3,3,4,4]");
}
END_TEST

START_TEST(a_charge_shoots_at_max_hold_and_charges_again_after_the_cooldown)
{
    game *g =
        ARMED(.actors = TARGET,
              .mode =
                  "'trigger':'charged','interval':1,'charge':{'max_hold':0.5,'damage_scale':3}");
    act(g, 0, "press");
    act(g, 1.75, "release");
    EXPECT(shots_by(g, 9), "[0.5,1.75]");
    EXPECT(all(g, "hit", "damage"), "[20,15]");
}
END_TEST

START_TEST(a_beam_traces_each_period_and_pays_each_interval)
{
    game *g = ARMED(.actors = TARGET, .weapon = "'magazine':2,'reserve':0",
                    .mode = "'trigger':'beam','interval':0.3,'beam':{'period':0.1}");
    act(g, 0, "press");
    EXPECT(shots_by(g, 2), "[0,0.1,0.2,0.3,0.4,0.5]");
    EXPECT(all(g, "shot", "ammo"), "[1,1,1,0,0,0]");
    ck_assert_double_eq_tol(damage_to(g, 2), 20, 1e-9);
    EXPECT(all(g, "dry_fire", "time"), "[0.6]");
}
END_TEST

START_TEST(a_beam_stops_at_its_release_and_waits_out_what_it_paid_for)
{
    game *g = ARMED(.mode = "'trigger':'beam'");
    act(g, 0, "press");
    act(g, 0.05, "release");
    act(g, 0.06, "press");
    EXPECT(shots_by(g, 0.13), "[0,0.02,0.04,0.1,0.12]");
}
END_TEST

START_TEST(nothing_brings_the_next_trace_of_a_beam_forward)
{
    game *g = ARMED(.mode = "'trigger':'beam','beam':{'period':1}", .weapons = OTHER_GUN,
                    .shooter = BOTH_GUNS);
    act(g, 0, "press");
    if (_i == 0) {
        act(g, 0.2, "release");
        act(g, 0.2, "press");
    } else if (_i == 1) {
        change(g, 0.2, "'firing_disabled':true");
        change(g, 0.2, "'firing_disabled':false");
    } else {
        call(g, "tick", "{'time':0.2,'actors':[{'id':1,'held':'other'},{'id':1,'held':'gun'}]}");
    }
    EXPECT(shots_by(g, 1.5), "[0,1]");
}
END_TEST

START_TEST(a_windup_delays_only_the_first_shot_of_a_press)
{
    game *g = ARMED(.mode = "'windup':0.5");
    act(g, 0, "press");
    EXPECT(status(g), "{'state':'charging'}");
    act(g, 0.75, "release");
    act(g, 1, "press");
    act(g, 1.1, "release");
    EXPECT(shots_by(g, 3), "[0.5,0.6,0.7,1.5]");
}
END_TEST

START_TEST(every_shot_of_a_single_trigger_is_wound_up)
{
    game *g = ARMED(.mode = "'trigger':'single','windup':0.5");
    act(g, 0, "press");
    act(g, 2, "press");
    EXPECT(shots_by(g, 4), "[0.5,2.5]");
}
END_TEST

START_TEST(a_held_press_whose_windup_was_cancelled_starts_over)
{
    game *g = ARMED(.mode = "'trigger':'single','windup':0.5");
    act(g, 0, "press");
    change(g, 0.2, "'firing_disabled':true");
    change(g, 1, "'firing_disabled':false");
    EXPECT(shots_by(g, 4), "[1.5]");
}
END_TEST

START_TEST(a_wound_up_shot_follows_the_aim_of_its_moment)
{
    game *g = ARMED(.mode = "'windup':0.5");
    act(g, 0, "fire");
    change(g, 0.25, "'aim':[0,1,0]");
    tick(g, 1, "");
    EXPECT(all(g, "shot", "direction"), "[[0,1,0]]");
}
END_TEST

static const struct {
    const char *mode, *shots;
} doubled[] = {
    {"'interval':0.4", "[0,0.2,0.4]"},
    {"'trigger':'burst','interval':0.8,'burst':{'count':2,'gap':0.2}", "[0,0.1,0.4]"},
    {"'trigger':'spinup','interval':0.2,'spinup':{'gaps':[0.6]}", "[0,0.3,0.4]"},
    {"'trigger':'beam','interval':0.8,'beam':{'period':0.4}", "[0,0.2,0.4]"},
    {"'windup':0.3,'interval':0.2", "[0.3,0.4]"},
};

START_TEST(fire_rate_scale_divides_the_gaps_between_shots)
{
    game *g = ARMED(.mode = doubled[_i].mode, .shooter = "'fire_rate_scale':2");
    act(g, 0, "press");
    EXPECT(shots_by(g, 0.45), doubled[_i].shots);
}
END_TEST

START_TEST(a_new_rate_of_fire_leaves_the_running_cooldown_alone)
{
    game *g = ARMED(.mode = "'interval':1");
    act(g, 0, "press");
    change(g, 0.1, "'fire_rate_scale':4");
    EXPECT(shots_by(g, 1.6), "[0,1,1.25,1.5]");
}
END_TEST

START_TEST(no_rate_of_fire_beats_a_millisecond)
{
    game *g = ARMED(.shooter = "'fire_rate_scale':1000");
    act(g, 0, "press");
    EXPECT(shots_by(g, 0.0025), "[0,0.001,0.002]");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_rate_of_fire_ignores_the_tick_rate, 0, 5);
    tcase_add_test(tests, auto_stops_at_a_release_in_the_instant_of_the_next_shot);
    tcase_add_test(tests, a_click_inside_one_tick_is_not_lost);
    tcase_add_test(tests, a_command_is_clamped_into_its_tick);
    tcase_add_test(tests, shots_do_not_clump_after_a_stall);
    tcase_add_test(tests, single_shoots_once_a_press);
    tcase_add_test(tests, a_press_released_within_the_cooldown_never_shoots);
    tcase_add_test(tests, a_burst_has_its_count_gap_and_interval);
    tcase_add_test(tests, bursts_are_at_least_count_times_gap_apart);
    tcase_add_test(tests, a_burst_ends_with_the_magazine);
    tcase_add_test(tests, a_spinup_starts_over_only_after_its_spindown);
    tcase_add_test(tests, a_charge_rises_linearly_and_stops_at_full);
    tcase_add_test(tests, a_charge_loads_whole_rounds_that_the_magazine_has);
    tcase_add_test(tests, a_charge_shoots_at_max_hold_and_charges_again_after_the_cooldown);
    tcase_add_test(tests, a_beam_traces_each_period_and_pays_each_interval);
    tcase_add_test(tests, a_beam_stops_at_its_release_and_waits_out_what_it_paid_for);
    tcase_add_loop_test(tests, nothing_brings_the_next_trace_of_a_beam_forward, 0, 3);
    tcase_add_test(tests, a_windup_delays_only_the_first_shot_of_a_press);
    tcase_add_test(tests, every_shot_of_a_single_trigger_is_wound_up);
    tcase_add_test(tests, a_held_press_whose_windup_was_cancelled_starts_over);
    tcase_add_test(tests, a_wound_up_shot_follows_the_aim_of_its_moment);
    tcase_add_loop_test(tests, fire_rate_scale_divides_the_gaps_between_shots, 0, 5);
    tcase_add_test(tests, a_new_rate_of_fire_leaves_the_running_cooldown_alone);
    tcase_add_test(tests, no_rate_of_fire_beats_a_millisecond);
}
