/* Bullets that shoot each other down, or reflect each other. */
#include "tests/sim/game.h"

#define COMBO "'combo':{'speed':0,'lifetime':0,'attack':{'splash':{'damage':100,'radius':3}}}"
#define PUFF "'hitscan':true,'range':3,'radius':1,'map_radius':0,'attack':{'reflect':true}"

/* At 1 s the ball is at [10, 0, 1.6], 1.5 m from actor 2's hull. */
static game *ball_in_flight(const char *beam, int team)
{
    game *g = ARMED(.bullet = text("%s,'attack':{'damage':10,'type':'shock'}", beam),
                    .bullets = COMBO ",'lead':{'hitscan':true,'attack':{'damage':99}},"
                                     "'ball':{'speed':10,'radius':0.3,'lifetime':5,'shootable':"
                                     "{'health':10,'by':['shock'],'bullet':'combo'}}",
                    .actors = text("{'id':2,'team':%d,'position':[10,1.84,0.6]}", team));
    tick(g, 0, "{'actor':1,'do':'spawn','bullet':'ball'}");
    return g;
}

START_TEST(only_the_right_damage_type_sets_off_a_ball_and_the_blast_is_the_attackers)
{
    game *g = ball_in_flight("'hitscan':true", 2);
    tick(g, 1, "{'actor':1,'do':'spawn','bullet':'lead'},{'actor':1,'do':'fire'}");
    EXPECT_NEAR(events(g, "'type':'bullet_end'"), 1e-3,
                "[{'bullet':'lead','reason':'expired'},"
                "{'bullet':'ball','reason':'shot_down','position':[10,0,1.6],'by_shot':3},"
                "{'bullet':'round','reason':'bullet','position':[9.7,0,1.6]},{'bullet':'combo'}]");
    EXPECT(events(g, "'type':'hit'"), "[{'victim':2,'shot_id':3,'damage':50}]");
}
END_TEST

/* It leaves at 0.515 s, and is 0.3 m behind the ball at 1 s. */
START_TEST(a_projectile_catches_up_with_a_ball_in_a_preview_and_at_any_tick_rate)
{
    game *g = ball_in_flight("'speed':20", 2);
    tick(g, 0.515, "");
    const json_t *foreseen = pick(call(g, "preview", "{'actor':1}"), "events");
    call(g, "fire", "{'actor':1}");
    run_until(g, 2, _i ? 1 : 144);
    EXPECT(events(g, "'type':'hit'"), "[{'time':1,'victim':2}]");
    ck_assert_double_eq_tol(damage_to(g, 2), 50, 1e-4);
    ck_assert(strstr(json_text(foreseen), "shot_down") && strstr(json_text(foreseen), "\"hit\""));
}
END_TEST

START_TEST(a_combo_beside_a_friend_is_withheld_but_the_balls_own_harm_is_not_the_shots)
{
    game *g = ball_in_flight(_i ? "'speed':20" : "'hitscan':true", 1);
    tick(g, _i ? 0.515 : 1, "");
    EXPECT(call(g, "fire", "{'actor':1,'only_if_clear':true}"), "{'lane_result':{'blocker':2}}");
    call(g, "tick", "{'actors':[{'id':2,'position':[20,0,0]}]}");
    EXPECT(call(g, "fire", "{'actor':1,'only_if_clear':true,'aim':[0,1,0]}"), "{'accepted':true}");
}
END_TEST

START_TEST(a_lagged_beam_meets_the_ball_where_its_shooter_saw_it)
{
    game *g = ball_in_flight("'hitscan':true", 2);
    tick(g, 1, "{'do':'spawn','bullet':'round','origin':[8,-5,1.6],'aim':[0,1,0]}");
    EXPECT(events(g, "'reason':'shot_down'"), "[]");
    tick(g, 1, "{'do':'spawn','bullet':'round','origin':[8,-5,1.6],'aim':[0,1,0],'rewind':0.2}");
    EXPECT(events(g, "'reason':'shot_down'"), "[{'position':[10,0,1.6]}]");
}
END_TEST

START_TEST(bullets_of_one_shot_never_meet_and_those_of_two_down_each_other)
{
    game *g = ARMED(.bullet = "'speed':10,'count':2,'radius':0.5,'shootable':{},"
                              "'attack':{'damage':1}");
    tick(g, 2,
         "{'actor':1,'do':'fire','at':0},"
         "{'do':'spawn','bullet':'round','origin':[21,0,1.6],'aim':[-1,0,0],'at':0}");
    EXPECT(each(events(g, "'reason':'shot_down'"), "time"), "[1,1,1,1]");
}
END_TEST

START_TEST(a_splash_sets_off_a_line_of_mines_that_it_can_see_and_wears_down_one_further_off)
{
    game *g = ARMED(.bullets = COMBO ",'mine':{'speed':0,'lifetime':9,'affects':[],"
                                     "'shootable':{'health':30,'bullet':'combo'}}",
                    .obstacles = "{'id':1,'min':[19,1,-9],'max':[21,1,9]}");
    const char *const places[] = {"20,0", "22,0", "24.4,0", "20,2"};
    for (size_t i = 0; i < 4; i++)
        call(g, "spawn", "{'bullet':'mine','origin':[%s,0]}", places[i]);
    call(g, "spawn", "{'bullet':'combo','origin':[19,0,0]}");
    EXPECT(each(events(g, "'reason':'shot_down'"), "bullet_id"), "[1,2]");
    call(g, "spawn", "{'bullet':'combo','origin':[26.8,0,0]}");
    EXPECT(each(events(g, "'reason':'shot_down'"), "bullet_id"), "[1,2,3]");
}
END_TEST

static game *rocket_coming(int team, const char *third)
{
    game *g = ARMED(.bullet = PUFF, .bullets = "'rocket':{'speed':10,'attack':{'damage':50}}",
                    .actors = text("{'id':2,'team':%d,'position':[10,0,0],'aim':[-1,0,0]}%s", team,
                                   third));
    tick(g, 0.8, "{'actor':2,'do':'spawn','bullet':'rocket','at':0}");
    return g;
}

START_TEST(a_reflected_rocket_changes_hands_and_keeps_its_speed_and_fuse)
{
    game *g = rocket_coming(2, "");
    call(g, "fire", "{'actor':1}");
    EXPECT(events(g, "'type':'reflect'"),
           "[{'bullet_id':1,'shot_id':2,'owner':1,'position':[2,0,1.6],'velocity':[10,0,0]}]");
    EXPECT(call(g, "bullets", "{}"), "{'bullets':[{'bullet_id':1,'owner':1,'age':0.8}]}");
    tick(g, 3, "");
    EXPECT(events(g, "'bullet':'rocket','type':'hit'"), "[{'attacker':1,'victim':2,'damage':50}]");
}
END_TEST

START_TEST(a_reflection_into_a_friend_is_withheld)
{
    game *g = rocket_coming(2, ",{'id':3,'team':1,'position':[12,4,0]}");
    EXPECT(call(g, "fire", "{'actor':1,'aim':[10,4,0],'only_if_clear':true}"),
           "{'lane_result':{'blocker':3}}");
    EXPECT(call(g, "fire", "{'actor':1,'aim':[10,-4,0],'only_if_clear':true}"),
           "{'accepted':true}");
    ck_assert_uint_eq(json_array_size(events(g, "'type':'reflect'")), 1);
}
END_TEST

START_TEST(two_reflecting_fields_each_turn_a_bullet_once)
{
    game *g = ARMED(.bullet = "'speed':10,'lifetime':2",
                    .bullets = "'field':{'speed':0,'radius':1,'attack':{'reflect':true}}");
    tick(g, 3,
         "{'actor':1,'do':'fire','at':0},"
         "{'do':'spawn','bullet':'field','origin':[6,0,1.6],'aim':[-1,0,0],'at':0},"
         "{'do':'spawn','bullet':'field','origin':[6,0,1.6],'aim':[0,1,0],'at':0}");
    EXPECT(events(g, "'type':'reflect'"), "[{'time':0.5},{'time':0.5,'velocity':[0,10,0]}]");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests,
                   only_the_right_damage_type_sets_off_a_ball_and_the_blast_is_the_attackers);
    tcase_add_loop_test(
        tests, a_projectile_catches_up_with_a_ball_in_a_preview_and_at_any_tick_rate, 0, 2);
    tcase_add_loop_test(
        tests, a_combo_beside_a_friend_is_withheld_but_the_balls_own_harm_is_not_the_shots, 0, 2);
    tcase_add_test(tests, a_lagged_beam_meets_the_ball_where_its_shooter_saw_it);
    tcase_add_test(tests, bullets_of_one_shot_never_meet_and_those_of_two_down_each_other);
    tcase_add_test(
        tests, a_splash_sets_off_a_line_of_mines_that_it_can_see_and_wears_down_one_further_off);
    tcase_add_test(tests, a_reflected_rocket_changes_hands_and_keeps_its_speed_and_fuse);
    tcase_add_test(tests, a_reflection_into_a_friend_is_withheld);
    tcase_add_test(tests, two_reflecting_fields_each_turn_a_bullet_once);
}
