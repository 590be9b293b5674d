/* Magazines, reserves, pools, reloads and pickups. */
#include "tests/sim/weapons/test_weapon.h"

#define POOLED "'other':{'magazine':4,'reserve':99,'ammo_pool':'shells','modes':[{}]}"
#define ONE_OR_TWO "'magazine':3,'modes':[{},{'ammo_cost':2}]"

START_TEST(no_magazine_needs_no_ammunition)
{
    game *g = ARMED(.weapon = "'reserve':0", .mode = "'ammo_cost':5");
    act(g, 0, "press");
    EXPECT(shots_by(g, 0.25), "[0,0.1,0.2]");
    EXPECT(status(g), "{'ammo':0,'reserve':0}");
}
END_TEST

START_TEST(a_reload_starts_when_the_cooldown_ends_and_held_fire_resumes)
{
    game *g = ARMED(.weapon = "'magazine':2,'reserve':3,'reload_time':1");
    act(g, 0, "press");
    EXPECT(shots_by(g, 9), "[0,0.1,1.2,1.3,2.4]");
    EXPECT(all(g, "shot", "ammo"), "[1,0,1,0,0]");
    EXPECT(events(g, "'type':'dry_fire'"), "[{'time':2.5,'actor':1,'weapon':'gun','mode':0}]");
    EXPECT(status(g), "{'state':'active','ammo':0,'reserve':0}");
}
END_TEST

START_TEST(an_endless_reserve_stays_endless)
{
    game *g = ARMED(.weapon = "'magazine':1");
    act(g, 0, "press");
    ACCEPTED(act_with(g, 1, "give", "'weapon':'gun','ammo':5"));
    EXPECT(shots_by(g, 5), "[0,2.1,4.2]");
    EXPECT(status(g), "{'reserve':-1}");
}
END_TEST

START_TEST(without_auto_reload_an_empty_weapon_clicks_until_it_is_reloaded)
{
    game *g = ARMED(.weapon = "'magazine':1,'auto_reload':false");
    act(g, 0, "fire");
    REFUSED(act(g, 5, "fire"), "no_ammo");
    REFUSED(act(g, 6, "press"), "no_ammo");
    EXPECT(all(g, "dry_fire", "time"), "[5,6]");
    ACCEPTED(act(g, 7, "reload"));
    EXPECT(act(g, 8, "press"), "{'accepted':true,'ready_in':1}");
    EXPECT(shots_by(g, 20), "[0,9]");
}
END_TEST

START_TEST(a_reload_tops_up_when_it_ends)
{
    game *g = ARMED(.mode = "'interval':1", .weapon = "'magazine':5,'reserve':10");
    act(g, 0, "fire");
    ACCEPTED(act(g, 0.5, "reload"));
    tick(g, 2.99, "");
    EXPECT(status(g), "{'state':'reloading','ammo':4,'reserve':10}");
    tick(g, 3, "");
    EXPECT(status(g), "{'state':'active','ammo':5,'reserve':9}");
}
END_TEST

START_TEST(a_reload_breaks_into_held_fire)
{
    game *g = ARMED(.weapon = "'magazine':9,'reload_time':1");
    act(g, 0, "press");
    act(g, 0.15, "reload");
    EXPECT(shots_by(g, 1.35), "[0,0.1,1.2,1.3]");
    EXPECT(all(g, "shot", "ammo"), "[8,7,8,7]");
}
END_TEST

START_TEST(a_reload_that_cannot_help_is_refused)
{
    game *g =
        ARMED(.weapon = "'magazine':3,'reserve':1", .weapons = OTHER_GUN, .shooter = BOTH_GUNS);
    REFUSED(act(g, 0, "reload"), "magazine_full");
    act(g, 0, "fire");
    act(g, 1, "reload");
    REFUSED(act(g, 2, "reload"), "reloading");
    act(g, 3, "fire");
    REFUSED(act(g, 4, "reload"), "no_ammo");
    switch_to(g, 5, "other");
    REFUSED(act(g, 5.1, "reload"), "switching");
}
END_TEST

START_TEST(an_instant_reload_keeps_the_rate_of_fire)
{
    game *g = ARMED(.weapon = "'magazine':1,'reserve':2,'reload_time':0");
    act(g, 0, "press");
    EXPECT(shots_by(g, 1), "[0,0.1,0.2]");
}
END_TEST

START_TEST(a_shot_needs_its_whole_cost)
{
    game *g = ARMED(.mode = "'ammo_cost':2", .weapon = "'magazine':5,'reserve':0");
    act(g, 0, "press");
    EXPECT(shots_by(g, 1), "[0,0.1]");
    REFUSED(act(g, 1, "fire"), "no_ammo");
    EXPECT(status(g), "{'ammo':1}");
}
END_TEST

START_TEST(holding_a_mode_that_is_short_reloads)
{
    game *g = ARMED(.weapon = ONE_OR_TWO);
    act_with(g, 0, "fire", "'mode':1");
    REFUSED(act_with(g, 1, "fire", "'mode':1"), "no_ammo");
    EXPECT(status(g), "{'state':'active','ammo':1}");
    EXPECT(act_with(g, 2, "press", "'mode':1"), "{'accepted':true,'ready_in':2}");
    EXPECT(shots_by(g, 4.05), "[0,4]");
}
END_TEST

START_TEST(a_held_mode_that_can_pay_shoots_before_another_reloads)
{
    game *g = ARMED(.weapon = ONE_OR_TWO);
    act_with(g, 0, "press", "'mode':1");
    act(g, 0.05, "press");
    EXPECT(shots_by(g, 1), "[0,0.1]");
    EXPECT(all(g, "shot", "ammo"), "[1,0]");
}
END_TEST

START_TEST(a_free_mode_works_when_the_weapon_is_empty)
{
    game *g = ARMED(.weapon = "'magazine':1,'reserve':0,'modes':[{},{'ammo_cost':0}]");
    act(g, 0, "fire");
    ACCEPTED(act_with(g, 1, "fire", "'mode':1"));
    EXPECT(all(g, "shot", "mode"), "[0,1]");
}
END_TEST

START_TEST(a_windup_that_loses_its_round_does_not_shoot)
{
    game *g = ARMED(.mode = "'trigger':'single','windup':1", .weapon = "'magazine':1");
    act(g, 0, "press");
    change(g, 0.5, "'inventory':{'gun':{'ammo':0}}");
    EXPECT(shots_by(g, 9), "[4]"); /* Reloaded from 1 to 3, then wound up again. */
}
END_TEST

START_TEST(give_feeds_the_reserve_and_wakes_a_dry_weapon)
{
    game *g = ARMED(.weapon = "'magazine':2,'reserve':0");
    act(g, 0, "press");
    ACCEPTED(act_with(g, 1, "give", "'weapon':'gun','ammo':3"));
    EXPECT(status(g), "{'state':'reloading','ammo':0,'reserve':3}");
    EXPECT(shots_by(g, 9), "[0,0.1,3,3.1,5.2]");
    REFUSED(act_with(g, 9, "give", "'weapon':'ak47','ammo':3"), "no_weapon");
}
END_TEST

START_TEST(a_pool_is_one_reserve)
{
    game *g = ARMED(.weapon = "'magazine':2,'reserve':10,'ammo_pool':'shells'", .weapons = POOLED,
                    .shooter = "'weapons':['gun','other','shotgun']");
    act(g, 0, "fire");
    act(g, 1, "reload");
    tick(g, 3, "");
    EXPECT(actor_of(g, 1), "{'inventory':{'gun':{'reserve':9},'other':{'ammo':4,'reserve':9}}}");
    act_with(g, 4, "give", "'weapon':'other','ammo':5");
    EXPECT(actor_of(g, 1), "{'inventory':{'gun':{'reserve':14},'other':{'reserve':14},"
                           "'shotgun':{'reserve':24}}}");
}
END_TEST

START_TEST(a_weapon_that_joins_a_pool_does_not_refill_it)
{
    game *g = ARMED(.weapon = "'magazine':2,'reserve':10,'ammo_pool':'shells'", .weapons = POOLED);
    change(g, 0, "'weapons':['other']");
    EXPECT(status(g), "{'ammo':4,'reserve':10}");
}
END_TEST

START_TEST(a_pickup_leaves_the_magazine_the_cooldown_and_the_reload)
{
    game *g =
        ARMED(.mode = "'interval':1", .weapon = "'magazine':2,'reserve':5", .weapons = OTHER_GUN);
    act(g, 0, "press");
    change(g, 0.5, "'weapons':['other','gun']");
    EXPECT(actor_of(g, 1), "{'held':'gun','weapon_status':{'ammo':1,'reserve':5}}");
    change(g, 3, "'weapons':['ak47','pistol','gun']");
    EXPECT(actor_of(g, 1), "{'inventory':{'ak47':{'ammo':30},'gun':{'ammo':0},'other':null}}");
    EXPECT(shots_by(g, 4.5), "[0,1,4]");
}
END_TEST

START_TEST(dropping_the_held_weapon_cancels_its_fire_and_takes_up_the_first)
{
    game *g = ARMED(.mode = "'trigger':'burst'", .weapons = OTHER_GUN, .shooter = BOTH_GUNS);
    act(g, 0, "fire");
    change(g, 0.1, "'weapons':['other']");
    EXPECT(actor_of(g, 1), "{'held':'other','weapon_status':{'state':'active'}}");
    EXPECT(shots_by(g, 1), "[0]");
    change(g, 1, "'weapons':[]");
    REFUSED(act(g, 1, "fire"), "no_weapon");
    REFUSED(act(g, 1, "reload"), "no_weapon");
    ACCEPTED(act(g, 1, "release"));
}
END_TEST

START_TEST(the_game_may_set_the_inventory)
{
    game *g =
        ARMED(.weapon = "'magazine':9", .shooter = "'inventory':{'gun':{'ammo':2,'reserve':1}}");
    act(g, 0, "press");
    EXPECT(shots_by(g, 9), "[0,0.1,2.2]");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, no_magazine_needs_no_ammunition);
    tcase_add_test(tests, a_reload_starts_when_the_cooldown_ends_and_held_fire_resumes);
    tcase_add_test(tests, an_endless_reserve_stays_endless);
    tcase_add_test(tests, without_auto_reload_an_empty_weapon_clicks_until_it_is_reloaded);
    tcase_add_test(tests, a_reload_tops_up_when_it_ends);
    tcase_add_test(tests, a_reload_breaks_into_held_fire);
    tcase_add_test(tests, a_reload_that_cannot_help_is_refused);
    tcase_add_test(tests, an_instant_reload_keeps_the_rate_of_fire);
    tcase_add_test(tests, a_shot_needs_its_whole_cost);
    tcase_add_test(tests, holding_a_mode_that_is_short_reloads);
    tcase_add_test(tests, a_held_mode_that_can_pay_shoots_before_another_reloads);
    tcase_add_test(tests, a_free_mode_works_when_the_weapon_is_empty);
    tcase_add_test(tests, a_windup_that_loses_its_round_does_not_shoot);
    tcase_add_test(tests, give_feeds_the_reserve_and_wakes_a_dry_weapon);
    tcase_add_test(tests, a_pool_is_one_reserve);
    tcase_add_test(tests, a_weapon_that_joins_a_pool_does_not_refill_it);
    tcase_add_test(tests, a_pickup_leaves_the_magazine_the_cooldown_and_the_reload);
    tcase_add_test(tests, dropping_the_held_weapon_cancels_its_fire_and_takes_up_the_first);
    tcase_add_test(tests, the_game_may_set_the_inventory);
}
