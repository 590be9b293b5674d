/* Shell-by-shell reloads, regeneration and heat, costly charges, spray patterns and `ready_in`. */
#include "tests/sim/game.h"

#define DO(action, at) "{'actor':1,'do':'" action "','at':" #at "}"
#define EMPTY "'inventory':{'gun':{'ammo':0}}"
#define SHELLS "'magazine':4,'reserve':9,'reload_time':0.5,'reload_rounds':1"

static json_t *status(game *g)
{
    return pick(actor_of(g, 1), "weapon_status");
}

static json_t *shot_times(game *g)
{
    return each(events(g, "'type':'shot'"), "time");
}

START_TEST(shells_go_in_until_it_is_full_and_a_click_interrupts)
{
    game *g = ARMED(.weapon = SHELLS, .shooter = EMPTY);
    EXPECT(tick(g, 0.2, DO("fire", 0.2)), "{'commands':[{'reason':'reloading','ready_in':0.3}]}");
    tick(g, 3, DO("fire", 1.2));
    EXPECT(shot_times(g), "[1.2]");
    EXPECT(status(g), "{'state':'active','ammo':1,'reserve':7}");
    tick(g, 4.4, DO("reload", 3));
    EXPECT(status(g), "{'state':'reloading','ammo':3,'ready_in':0}");
    tick(g, 9, "");
    EXPECT(status(g), "{'state':'active','ammo':4,'reserve':4}");
}
END_TEST

START_TEST(held_fire_takes_each_shell_as_it_goes_in)
{
    game *g = ARMED(.weapon = SHELLS, .shooter = EMPTY);
    tick(g, 2, DO("press", 0));
    EXPECT(shot_times(g), "[0.5,1.1,1.7]");
}
END_TEST

START_TEST(a_withheld_click_does_not_interrupt)
{
    game *g =
        ARMED(.weapon = SHELLS, .shooter = EMPTY, .actors = "{'id':2,'team':1,'position':[5,0,0]}");
    tick(g, 2, "{'actor':1,'do':'fire','at':0.7,'only_if_clear':true}");
    EXPECT(status(g), "{'ammo':4}");
}
END_TEST

START_TEST(a_battery_refills_after_its_pause_in_hand_or_stowed)
{
    game *g = ARMED(.weapon = "'magazine':10,'reserve':0,'regen':{'rate':5,'delay':1}",
                    .shooter = "'weapons':['gun','pistol']");
    tick(g, 0.35, DO("press", 0) "," DO("release", 0.35));
    call(g, "tick", "{'actors':[{'id':1,'held':'%s'}]}", _i ? "pistol" : "gun");
    const double times[] = {1.49, 1.5, 1.75, 9};
    const int rounds[] = {6, 7, 8, 10};
    for (size_t i = 0; i < 4; i++) {
        tick(g, times[i], "");
        ck_assert_double_eq(number(actor_of(g, 1), "inventory.gun.ammo"), rounds[i]);
    }
}
END_TEST

START_TEST(an_emptied_weapon_is_overheated_until_it_is_full)
{
    game *g = ARMED(.weapon = "'magazine':3,'regen':{'rate':2,'delay':0.3,'lockout':true}");
    tick(g, 0.25, DO("press", 0) "," DO("release", 0.25));
    EXPECT(tick(g, 1.6, DO("fire", 1.6)), "{'commands':[{'reason':'overheated','ready_in':0.4}]}");
    EXPECT(status(g), "{'state':'active','ammo':2,'ready_in':0.4}");
    tick(g, 2.05, _i ? DO("fire", 1.97) : DO("press", 1.7));
    EXPECT(shot_times(g), "[0,0.1,0.2,2]");
}
END_TEST

START_TEST(a_charge_costs_more_as_it_grows_and_stops_at_what_the_magazine_holds)
{
    game *g = ARMED(.weapon = "'magazine':10,'reserve':0",
                    .mode = "'trigger':'charged','charge':{'damage_scale':5,'ammo_cost':9}",
                    .actors = "{'id':2,'position':[5,0,0]}");
    tick(g, 5, DO("press", 0) "," DO("release", 0.5) "," DO("press", 1) "," DO("release", 3));
    EXPECT(each(events(g, "'type':'shot'"), "ammo"), "[5,0]");
    EXPECT(each(events(g, "'type':'hit'"), "damage"), "[30,30]");
}
END_TEST

START_TEST(a_pattern_repeats_its_last_step_and_starts_over_after_a_pause)
{
    game *g = ARMED(.mode = "'recoil':{'pattern':[[0,1],[2,0]],'mean':[0,0.5],'reset':0.5}");
    tick(g, 2, DO("press", 0) "," DO("release", 0.15) "," DO("fire", 0.6) "," DO("fire", 1.2));
    EXPECT(each(events(g, "'type':'shot'"), "recoil"), "[[0,1.5],[2,2],[4,2.5],[0,1.5]]");
}
END_TEST

START_TEST(ready_in_counts_down_and_is_absent_when_nothing_is_left)
{
    game *g = ARMED(.weapon = "'magazine':1,'reserve':1,'reload_time':2", .mode = "'interval':1");
    tick(g, 0.3, DO("fire", 0));
    EXPECT(status(g), "{'ready_in':2.7}");
    tick(g, 4, DO("fire", 3));
    EXPECT(status(g), "{'ammo':0,'ready_in':null}");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, shells_go_in_until_it_is_full_and_a_click_interrupts);
    tcase_add_test(tests, held_fire_takes_each_shell_as_it_goes_in);
    tcase_add_test(tests, a_withheld_click_does_not_interrupt);
    tcase_add_loop_test(tests, a_battery_refills_after_its_pause_in_hand_or_stowed, 0, 2);
    tcase_add_loop_test(tests, an_emptied_weapon_is_overheated_until_it_is_full, 0, 2);
    tcase_add_test(tests, a_charge_costs_more_as_it_grows_and_stops_at_what_the_magazine_holds);
    tcase_add_test(tests, a_pattern_repeats_its_last_step_and_starts_over_after_a_pause);
    tcase_add_test(tests, ready_in_counts_down_and_is_absent_when_nothing_is_left);
}
