/* Changing weapons. */
#include "tests/sim/weapons/test_weapon.h"

static game *two_guns(const char *mode, const char *weapon)
{
    return ARMED(.mode = mode, .weapon = weapon, .weapons = OTHER_GUN, .shooter = BOTH_GUNS);
}

START_TEST(a_switch_lowers_one_weapon_and_raises_the_other)
{
    game *g = ARMED(.weapon = "'unequip_time':1,'equip_time':9", .shooter = BOTH_GUNS,
                    .weapons = "'other':{'unequip_time':9,'equip_time':2,'modes':[{}]}");
    ACCEPTED(switch_to(g, 0, "other"));
    EXPECT(act(g, 0.5, "press"), "{'accepted':true,'ready_in':2.5}");
    EXPECT(actor_of(g, 1), "{'held':'gun','weapon_status':{'state':'unequipping'}}");
    tick(g, 1, "");
    EXPECT(actor_of(g, 1), "{'held':'other','weapon_status':{'state':'equipping'}}");
    EXPECT(shots_by(g, 3.05), "[3]");
}
END_TEST

START_TEST(a_switch_waits_for_the_cooldown_unless_told_not_to)
{
    game *g = two_guns("'interval':1", _i ? "'switch_waits':false" : "");
    act(g, 0, "press");
    switch_to(g, 0.1, "other");
    tick(g, 1.4, "");
    EXPECT(pick(events(g, "'type':'shot','weapon':'other'"), "0.time"), _i ? "0.77" : "1.37");
}
END_TEST

START_TEST(switching_away_and_back_does_not_dodge_a_cooldown)
{
    game *g = two_guns("'interval':5", "'switch_waits':false");
    act(g, 0, "fire");
    switch_to(g, 0, "other");
    switch_to(g, 1, "gun");
    EXPECT(act(g, 2, "fire"), "{'reason':'cooldown','ready_in':3}");
    change(g, 3, "'held':'other'");
    change(g, 3, "'held':'gun'");
    act(g, 3, "press");
    EXPECT(shots_by(g, 6), "[0,5]");
}
END_TEST

static const struct {
    const char *mode, *shots;
} cycles[] = {
    {"'trigger':'burst'", "[0]"},
    {"'windup':0.2", "[]"},
    {"'trigger':'charged','charge':{'max_hold':0.2}", "[]"},
    {"'trigger':'beam','interval':0.3,'beam':{'period':0.06}", "[0,0.06]"},
};
static const char *const interruptions[] = {"'firing_disabled':true", "'alive':false", "'health':0",
                                            "'respawn':true", "'held':'other'"};

/* The last way is the `switch` command. */
static void interrupt(game *g, double time, int way)
{
    if (way < 5)
        change(g, time, interruptions[way]);
    else
        switch_to(g, time, "other");
}

START_TEST(a_switch_a_death_and_disabling_cancel_what_a_mode_is_doing)
{
    game *g = two_guns(cycles[_i % 4].mode, "");
    act(g, 0, "press");
    interrupt(g, 0.1, _i / 4);
    act(g, 0.1, "release");
    tick(g, 5, "");
    EXPECT(each(events(g, "'type':'shot','weapon':'gun'"), "time"), cycles[_i % 4].shots);
}
END_TEST

START_TEST(they_cancel_a_reload_too)
{
    game *g = two_guns("", "'magazine':5,'reserve':5");
    act(g, 0, "fire");
    act(g, 1, "reload");
    interrupt(g, 2.9, _i);
    tick(g, 9, "");
    EXPECT(pick(actor_of(g, 1), "inventory.gun"),
           _i == 3 ? "{'ammo':5,'reserve':5}" : "{'ammo':4,'reserve':5}");
}
END_TEST

START_TEST(an_empty_weapon_reloads_once_it_is_raised)
{
    game *g = two_guns("", "'magazine':1");
    act(g, 0, "fire");
    switch_to(g, 1, "other");
    switch_to(g, 2, "gun");
    EXPECT(act(g, 2, "press"), "{'accepted':true,'ready_in':2.67}");
    EXPECT(shots_by(g, 5), "[0,4.67]");
}
END_TEST

START_TEST(switching_to_the_weapon_in_hand_does_nothing)
{
    game *g = two_guns("", "");
    act(g, 0, "press");
    ACCEPTED(switch_to(g, 0.05, "gun"));
    REFUSED(switch_to(g, 0.05, "ak47"), "no_weapon");
    EXPECT(shots_by(g, 0.25), "[0,0.1,0.2]");
}
END_TEST

START_TEST(a_second_switch_while_lowering_changes_what_is_raised)
{
    game *g = ARMED(.shooter = "'weapons':['gun','pistol','ak47']");
    switch_to(g, 0, "pistol");
    switch_to(g, 0.2, "ak47");
    tick(g, 1, "");
    EXPECT(events(g, "'state':'active'"), "[{'weapon':'ak47','time':0.67}]");
}
END_TEST

START_TEST(a_second_switch_while_raising_lowers_again)
{
    game *g = two_guns("", "");
    switch_to(g, 0, "other");
    switch_to(g, 0.4, "gun");
    tick(g, 2, "");
    EXPECT(events(g, "'state':'active'"), "[{'weapon':'gun','time':1.07}]");
}
END_TEST

START_TEST(a_switch_that_takes_no_time_lets_the_next_command_shoot)
{
    game *g =
        ARMED(.weapon = "'unequip_time':0", .weapons = "'other':{'equip_time':0,'modes':[{}]}",
              .shooter = BOTH_GUNS, .world = "'rules':{'fire_grace':0}");
    tick(g, 1, "{'actor':1,'do':'switch','weapon':'other'},{'actor':1,'do':'fire'}");
    EXPECT(events(g, "'type':'shot'"), "[{'time':1,'weapon':'other'}]");
}
END_TEST

START_TEST(a_press_during_a_switch_is_for_the_coming_weapon)
{
    game *g = ARMED(.weapons = "'other':{'modes':[{},{}]}", .shooter = BOTH_GUNS);
    REFUSED(act_with(g, 0, "press", "'mode':1"), "no_mode");
    switch_to(g, 0, "other");
    ACCEPTED(act_with(g, 0, "press", "'mode':1"));
    switch_to(g, 0.7, "gun");
    EXPECT(shots_by(g, 5), "[0.67]");
}
END_TEST

START_TEST(dropping_the_coming_weapon_raises_the_old_one_again)
{
    game *g = two_guns("", "");
    switch_to(g, 0, "other");
    change(g, 0.1, "'weapons':['gun']");
    tick(g, 1, "");
    EXPECT(events(g, "'state':'active'"), "[{'weapon':'gun','time':0.67}]");
}
END_TEST

START_TEST(held_is_in_hand_at_once)
{
    game *g = ARMED(.weapons = OTHER_GUN, .shooter = BOTH_GUNS ",'held':'other'");
    act(g, 0, "fire");
    change(g, 0, "'held':'gun'");
    act(g, 0, "fire");
    EXPECT(all(g, "shot", "weapon"), "['other','gun']");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_switch_lowers_one_weapon_and_raises_the_other);
    tcase_add_loop_test(tests, a_switch_waits_for_the_cooldown_unless_told_not_to, 0, 2);
    tcase_add_test(tests, switching_away_and_back_does_not_dodge_a_cooldown);
    tcase_add_loop_test(tests, a_switch_a_death_and_disabling_cancel_what_a_mode_is_doing, 0,
                        4 * 6);
    tcase_add_loop_test(tests, they_cancel_a_reload_too, 0, 6);
    tcase_add_test(tests, an_empty_weapon_reloads_once_it_is_raised);
    tcase_add_test(tests, switching_to_the_weapon_in_hand_does_nothing);
    tcase_add_test(tests, a_second_switch_while_lowering_changes_what_is_raised);
    tcase_add_test(tests, a_second_switch_while_raising_lowers_again);
    tcase_add_test(tests, a_switch_that_takes_no_time_lets_the_next_command_shoot);
    tcase_add_test(tests, a_press_during_a_switch_is_for_the_coming_weapon);
    tcase_add_test(tests, dropping_the_coming_weapon_raises_the_old_one_again);
    tcase_add_test(tests, held_is_in_hand_at_once);
}
