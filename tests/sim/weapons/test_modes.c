/* Cooldowns: the grace of a click, and what two modes share. */
#include "tests/sim/weapons/test_weapon.h"

#define SHARED "'modes':[{'interval':1},{'interval':0.5}]"

START_TEST(a_click_within_the_grace_shoots_when_ready)
{
    game *g = ARMED(.mode = "'interval':1");
    EXPECT(act(g, 0, "fire"), "{'accepted':true,'ready_in':null}");
    EXPECT(act(g, 0.94, "fire"), "{'accepted':false,'reason':'cooldown','ready_in':0.06}");
    EXPECT(act(g, 0.95, "fire"), "{'accepted':true,'ready_in':0.05}");
    EXPECT(act(g, 0.96, "fire"), "{'accepted':false,'reason':'cooldown','ready_in':1.04}");
    act(g, 0.97, "release");
    EXPECT(shots_by(g, 5), "[0,1]");
}
END_TEST

START_TEST(the_grace_is_a_rule)
{
    game *g = ARMED(.mode = "'interval':1", .world = "'rules':{'fire_grace':0.5}");
    act(g, 0, "fire");
    ACCEPTED(act(g, 0.5, "fire"));
    call(g, "update", "{'rules':{'fire_grace':0}}");
    REFUSED(act(g, 1.999, "fire"), "cooldown");
    ACCEPTED(act(g, 2, "fire"));
    EXPECT(shots_by(g, 5), "[0,1,2]");
}
END_TEST

START_TEST(the_grace_covers_the_end_of_a_reload_and_of_a_switch)
{
    game *g = ARMED(.weapon = "'magazine':1", .weapons = OTHER_GUN, .shooter = BOTH_GUNS);
    act(g, 0, "fire");
    EXPECT(act(g, 1, "fire"), "{'reason':'reloading','ready_in':1.1}");
    ACCEPTED(act(g, 2.06, "fire"));
    switch_to(g, 3, "other");
    EXPECT(act(g, 3.1, "fire"), "{'reason':'switching','ready_in':0.57}");
    ACCEPTED(act(g, 3.63, "fire"));
    EXPECT(shots_by(g, 5), "[0,2.1,3.67]");
}
END_TEST

START_TEST(a_reload_waits_for_a_shot_that_is_owed)
{
    game *g = ARMED(.mode = "'interval':1", .weapon = "'magazine':5");
    act(g, 0, "fire");
    act(g, 0.97, "fire");
    ACCEPTED(act(g, 1, "reload"));
    EXPECT(shots_by(g, 9), "[0,1]");
    EXPECT(events(g, "'state':'reloading'"), "[{'time':2}]");
}
END_TEST

START_TEST(a_click_is_refused_while_a_charge_holds_the_cooldown)
{
    game *g = ARMED(.weapon = "'modes':[{'trigger':'charged','interval':0.01},{}]");
    act(g, 0, "press");
    REFUSED(act(g, 1, "fire"), "cooldown");
    REFUSED(act_with(g, 1, "fire", "'mode':1"), "cooldown");
    act(g, 5, "release");
    EXPECT(shots_by(g, 6), "[5]");
}
END_TEST

START_TEST(a_click_lets_go_of_a_held_trigger)
{
    game *g = ARMED(.mode = "");
    act(g, 0, "press");
    ACCEPTED(act(g, 0.17, "fire"));
    EXPECT(shots_by(g, 1), "[0,0.1,0.2]");
}
END_TEST

START_TEST(the_lowest_held_mode_takes_the_shared_cooldown)
{
    game *g = ARMED(.weapon = SHARED);
    act_with(g, 0, "press", "'mode':1");
    act(g, 0.2, "press");
    act(g, 2, "release");
    EXPECT(shots_by(g, 3.2), "[0,0.5,1.5,2.5,3]");
    EXPECT(all(g, "shot", "mode"), "[1,0,0,1,1]");
}
END_TEST

START_TEST(an_owed_shot_goes_before_a_lower_held_mode)
{
    game *g = ARMED(.weapon = SHARED);
    act(g, 0, "press");
    ACCEPTED(act_with(g, 0.97, "fire", "'mode':1"));
    EXPECT(shots_by(g, 2), "[0,1,1.5]");
    EXPECT(all(g, "shot", "mode"), "[0,1,0]");
}
END_TEST

START_TEST(a_lower_mode_takes_over_from_a_beam)
{
    game *g = ARMED(.weapon = "'modes':[{'interval':1},{'trigger':'beam','beam':{'period':0.05}}]");
    act_with(g, 0, "press", "'mode':1");
    act(g, 0.01, "press");
    EXPECT(shots_by(g, 1), "[0,0.05,0.1]");
    EXPECT(all(g, "shot", "mode"), "[1,1,0]");
}
END_TEST

START_TEST(pressing_another_mode_in_the_cooldown_is_a_multi_press)
{
    game *g = ARMED(.weapon = SHARED);
    act(g, 0, "fire");
    act(g, 0.1, "fire");
    act_with(g, 0.2, "press", "'mode':1");
    act_with(g, 0.3, "release", "'mode':1");
    act_with(g, 1, "press", "'mode':1");
    EXPECT(events(g, "'type':'multi_press'"),
           "[{'time':0.2,'actor':1,'weapon':'gun','mode':1,'busy_mode':0}]");
}
END_TEST

START_TEST(a_mode_that_is_not_exclusive_has_its_own_cooldown)
{
    game *g = ARMED(.weapon = "'modes':[{'interval':1},{'interval':0.4,'exclusive':false}]");
    act(g, 0, "press");
    act_with(g, 0.1, "press", "'mode':1");
    EXPECT(shots_by(g, 1.35), "[0,0.1,0.5,0.9,1,1.3]");
    EXPECT(all(g, "shot", "mode"), "[0,1,1,1,0,1]");
    EXPECT(events(g, "'type':'multi_press'"), "[]");
}
END_TEST

START_TEST(a_weapon_reports_each_state_that_it_enters)
{
    game *g = ARMED(.mode = "'windup':0.5", .weapon = "'magazine':1", .weapons = OTHER_GUN,
                    .shooter = BOTH_GUNS);
    EXPECT(status(g), "{'state':'active','ammo':1,'reserve':-1,'held_for':0}");
    act(g, 0, "fire");
    switch_to(g, 3, "other");
    tick(g, 4, "");
    EXPECT(all(g, "weapon_state", "state"), "['charging','firing','reloading','active',"
                                            "'unequipping','inactive','equipping','active']");
    EXPECT(all(g, "weapon_state", "time"), "[0,0.5,0.6,2.6,3,3.3,3.3,3.67]");
    EXPECT(all(g, "weapon_state", "weapon"),
           "['gun','gun','gun','gun','gun','gun','other','other']");
}
END_TEST

START_TEST(a_mode_without_a_bullet_only_reports_its_shot)
{
    game *g = ARMED(.weapon = "'magazine':3,'modes':[{}]", .actors = TARGET);
    EXPECT(
        call(g, "fire", "{'actor':1}"),
        "{'accepted':true,'events':[{'type':'shot','shot_id':1,'actor':1,'weapon':'gun','mode':0,"
        "'origin':[0,0,1.6],'direction':[1,0,0],'ammo':2},{'type':'weapon_state'}]}");
}
END_TEST

START_TEST(weapon_timers_run_in_order_of_actor_id)
{
    game *g = ARMED(.actors = "{'id':7,'position':[0,5,0],'weapons':['gun']}");
    tick(g, 0, "{'actor':7,'do':'press'},{'actor':1,'do':'press'}");
    tick(g, 0.1, "");
    EXPECT(all(g, "shot", "actor"), "[7,1,1,7]");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_click_within_the_grace_shoots_when_ready);
    tcase_add_test(tests, the_grace_is_a_rule);
    tcase_add_test(tests, the_grace_covers_the_end_of_a_reload_and_of_a_switch);
    tcase_add_test(tests, a_reload_waits_for_a_shot_that_is_owed);
    tcase_add_test(tests, a_click_is_refused_while_a_charge_holds_the_cooldown);
    tcase_add_test(tests, a_click_lets_go_of_a_held_trigger);
    tcase_add_test(tests, the_lowest_held_mode_takes_the_shared_cooldown);
    tcase_add_test(tests, an_owed_shot_goes_before_a_lower_held_mode);
    tcase_add_test(tests, a_lower_mode_takes_over_from_a_beam);
    tcase_add_test(tests, pressing_another_mode_in_the_cooldown_is_a_multi_press);
    tcase_add_test(tests, a_mode_that_is_not_exclusive_has_its_own_cooldown);
    tcase_add_test(tests, a_weapon_reports_each_state_that_it_enters);
    tcase_add_test(tests, a_mode_without_a_bullet_only_reports_its_shot);
    tcase_add_test(tests, weapon_timers_run_in_order_of_actor_id);
}
