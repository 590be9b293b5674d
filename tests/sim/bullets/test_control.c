/* Bullets that stick, are set off, are guided, seek, come back or start early. */
#include "tests/sim/game.h"

#define STICKY                                                                                     \
    "'speed':20,'lifetime':30,'stick':['map','actors'],"                                           \
    "'attack':{'splash':{'damage':100,'radius':3}}"
#define WALL(more) "{'id':1,'min':[10,-50,-9],'max':[11,50,9]" more "}"

START_TEST(a_sticky_bomb_moves_and_turns_with_its_actor_and_outlasts_him)
{
    game *g = ARMED(.bullet = STICKY, .actors = "{'id':2,'position':[5,0,0]}");
    tick(g, 1, "{'actor':1,'do':'fire','at':0}");
    call(g, "tick", "{'time':2,'actors':[{'id':2,'position':[5,8,0],'aim':[0,1,0]}]}");
    const char *there = text("{'bullets':[{'position':[5,%.6f,1.6]}]}", 8 - AT_EYE);
    EXPECT_NEAR(call(g, "bullets", "{}"), 1e-3, there);
    call(g, "tick", "{'time':3,'actors':[{'id':2,'respawn':true,'position':[40,0,0]}]}");
    tick(g, 4, "");
    EXPECT_NEAR(call(g, "bullets", "{}"), 1e-3, there);
}
END_TEST

START_TEST(it_goes_off_where_he_is_at_that_moment)
{
    game *g = ARMED(.bullet = STICKY, .actors = "{'id':2,'position':[5,0,0],'health':500}");
    tick(g, 1, "{'actor':1,'do':'fire','at':0}");
    call(g, "tick",
         "{'time':2,'actors':[{'id':2,'position':[5,8,0]}],"
         "'commands':[{'actor':1,'do':'detonate','at':1.5}]}");
    EXPECT_NEAR(events(g, "'type':'bullet_end'"), 1e-3,
                text("[{'time':1.5,'reason':'detonated','position':[%.6f,4,1.6]}]", 5 - AT_EYE));
    ck_assert_double_eq_tol(damage_to(g, 2), 100, 0.01);
}
END_TEST

START_TEST(detonate_picks_by_owner_name_and_id)
{
    game *g = ARMED(.bullet = STICKY, .bullets = "'other':{'extends':'round'}", .obstacles = WALL(),
                    .actors = "{'id':2,'position':[0,20,0]}");
    tick(g, 1,
         "{'actor':1,'do':'fire','at':0},{'actor':1,'do':'spawn','bullet':'other','at':0},"
         "{'actor':2,'do':'spawn','bullet':'round','at':0},{'actor':1,'do':'fire','at':0.9}");
    EXPECT(each(events(g, "'type':'impact'"), "outcome"), "['stick','stick','stick']");
    EXPECT(tick(g, 1,
                "{'actor':1,'do':'detonate','bullet':'round'},"
                "{'actor':1,'do':'detonate','bullet_id':3},{'do':'detonate','bullet_id':3},"
                "{'do':'detonate'}"),
           "{'commands':[{'accepted':true},{'reason':'unknown_bullet'},{'accepted':true},"
           "{'reason':'invalid'}]}");
    EXPECT_NEAR(events(g, "'type':'explosion'"), 1e-3,
                "[{'bullet_id':1},{'bullet_id':4,'position':[2,0,1.6]},{'bullet_id':3}]");
}
END_TEST

START_TEST(a_grenade_bounces_off_an_actor_after_hitting_him)
{
    game *g = ARMED(.bullet = "'speed':10,'bounce':{'actors':true},'attack':{'damage':2}",
                    .actors = "{'id':2,'position':[5.34,0,0.6]}");
    tick(g, 0.9, "{'actor':1,'do':'fire','at':0}");
    ck_assert_double_eq(damage_to(g, 2), 2);
    EXPECT_NEAR(call(g, "bullets", "{}"), 1e-3,
                "{'bullets':[{'position':[3,0,1.6],'velocity':[-5,0,0]}]}");
}
END_TEST

START_TEST(a_guided_missile_comes_round_to_whom_its_owner_aims_at)
{
    game *g = ARMED(.bullet = "'speed':10,'lifetime':9,'attack':{'damage':7},"
                              "'homing':{'turn_rate':360,'toward':'aim'}",
                    .actors = "{'id':2,'position':[0,20,0.3]}");
    tick(g, 1, "{'actor':1,'do':'fire','at':0}");
    call(g, "tick", "{'actors':[{'id':1,'aim':[0,1,0]}]}");
    tick(g, 5, "");
    ck_assert_double_eq(damage_to(g, 2), 7);
}
END_TEST

#define BOLT(more)                                                                                 \
    "'hitscan':true,'attack':{'damage':10},"                                                       \
    "'chain':{'bullet':'round','when':'hit_actor','seek':6,'repeat':3}" more

START_TEST(lightning_jumps_to_the_nearest_in_sight_and_past_those_whom_it_has_hit)
{
    game *g = ARMED(.bullet = BOLT(",'affects':['enemy']"),
                    .obstacles = "{'id':1,'min':[11,-1,0],'max':[11,1,3]}",
                    .actors = "{'id':2,'position':[10,0,0]},{'id':3,'position':[12,0,0]},"
                              "{'id':4,'position':[10,2,0]},{'id':5,'position':[10,-3,0]},"
                              "{'id':6,'position':[10,-8,0]},{'id':7,'position':[10,-12,0]},"
                              "{'id':8,'team':1,'position':[9,1,0]}");
    call(g, "fire", "{'actor':1}");
    EXPECT(each(events(g, "'type':'hit'"), "victim"), "[2,4,5,3]");
    EXPECT(call(g, "arsenal", "{}"), "{'bullets':{'round':{'worst_case_count':4}}}");
}
END_TEST

START_TEST(lightning_that_could_jump_to_a_friend_is_withheld)
{
    game *g = ARMED(.bullet = BOLT(), .actors = "{'id':2,'position':[10,0,0]},"
                                                "{'id':3,'position':[10,5,0]},"
                                                "{'id':4,'team':1,'position':[10,10,0]}");
    EXPECT(call(g, "fire", "{'actor':1,'only_if_clear':true}"), "{'lane_result':{'blocker':4}}");
    call(g, "tick", "{'actors':[{'id':4,'position':[10,13,0]}]}");
    EXPECT(call(g, "fire", "{'actor':1,'only_if_clear':true}"), "{'accepted':true}");
}
END_TEST

START_TEST(an_emitter_seeks_each_actor_once)
{
    game *g = ARMED(.bullet = "'speed':0,'lifetime':1,"
                              "'emitter':{'bullet':'zap','interval':0.2,'seek':6}",
                    .bullets = "'zap':{'hitscan':true,'attack':{'damage':1}}",
                    .actors = "{'id':2,'position':[0,5,0]},{'id':3,'position':[0,3,0]},"
                              "{'id':4,'position':[7,0,0]}");
    tick(g, 2, "{'actor':1,'do':'fire','at':0}");
    EXPECT(events(g, "'type':'hit'"), "[{'time':0.2,'victim':3},{'time':0.4,'victim':2}]");
    ck_assert_uint_eq(json_array_size(events(g, "'type':'bullet_spawn'")), 3);
}
END_TEST

START_TEST(a_loop_through_two_bullets_is_counted_and_only_one_without_repeat_is_refused)
{
    game *g = ARMED(.bullet = "'hitscan':true,'count':2,'chain':{'bullet':'b'}",
                    .bullets = "'b':{'hitscan':true,'chain':{'bullet':'round','repeat':2}}");
    EXPECT(call(g, "arsenal", "{}"), "{'bullets':{'round':{'worst_case_count':28}}}");
    call(g, "fire", "{'actor':1}");
    ck_assert_uint_eq(json_array_size(events(g, "'type':'bullet_spawn'")), 28);
    EXPECT(refused(g, "update", "{'arsenal':{'bullets':{'b':{'chain':{'repeat':40}}}}}"),
           "{'pointer':'/arsenal/bullets/b'}");
    ck_assert(strstr(string(refused(g, "update",
                                    "{'arsenal':{'bullets':{'b':{'chain':"
                                    "{'unset':['repeat']}}}}}"),
                            "detail"),
                     "loop"));
}
END_TEST

START_TEST(a_ricochet_can_hit_its_owner_and_the_gate_knows)
{
    game *g = ARMED(.bullet = text("%s,'bounce':{'count':1,'restitution':1},'hits_owner_after':0.2,"
                                   "'attack':{'damage':5}",
                                   _i ? "'hitscan':true" : "'speed':20"),
                    .obstacles = WALL());
    EXPECT(call(g, "fire", "{'actor':1,'only_if_clear':true}"), "{'lane_result':{'cause':'self'}}");
    tick(g, 2, "{'actor':1,'do':'fire','at':0}");
    EXPECT_NEAR(events(g, "'type':'hit'"), 1e-4,
                text("[{'victim':1,'time':%.6f}]", _i ? 0 : (20 - AT_EYE) / 20));
}
END_TEST

START_TEST(a_prestep_is_flown_at_once_and_hits_whoever_is_in_it)
{
    game *g = ARMED(.bullet = "'speed':20,'prestep':0.05,'attack':{'damage':5}",
                    .obstacles = WALL(), .actors = "{'id':2,'position':[0,1,0]}");
    tick(g, 1,
         "{'actor':1,'do':'fire','at':0},"
         "{'actor':1,'do':'spawn','bullet':'round','aim':[0,1,0],'at':0}");
    EXPECT_NEAR(events(g, "'type':'impact'"), 1e-4, "[{'time':0.45,'velocity':[20,0,0]}]");
    EXPECT_NEAR(events(g, "'type':'hit'"), 1e-4, "[{'time':0,'victim':2}]");
}
END_TEST

START_TEST(a_sky_swallows_a_rocket)
{
    game *g = ARMED(.bullet = STICKY ",'chain':{'bullet':'ak47_round'}",
                    .materials = "'sky':{'swallows':true}", .obstacles = WALL(",'material':'sky'"));
    tick(g, 1, "{'actor':1,'do':'spawn','bullet':'round','at':0}");
    EXPECT(g->log, "[{'type':'bullet_spawn'},{'type':'bullet_end','reason':'swallowed'}]");
}
END_TEST

START_TEST(bad_definitions_are_refused_by_their_field)
{
    static const char *const cases[][2] = {
        {"'bullets':{'b':{'hitscan':true,'stick':['map']}}", "bullets/b/stick"},
        {"'bullets':{'b':{'hitscan':true,'shootable':{}}}", "bullets/b/shootable"},
        {"'bullets':{'b':{'shootable':{'bullet':'x'}}}", "bullets/b/shootable/bullet"},
        {"'bullets':{'b':{'ballistics':{}}}", "bullets/b/ballistics/coefficient"},
        {"'bullets':{'b':{'attack':{'falloff':{}}}}", "bullets/b/attack/falloff/end"},
        {"'bullets':{'b':{'attack':{'falloff':{'points':[[5,1],[4,1]]}}}}",
         "bullets/b/attack/falloff/points/1"},
        {"'bullets':{'b':{'attack':{'falloff':{'points':[[5]]}}}}",
         "bullets/b/attack/falloff/points/0"},
        {"'weapons':{'w':{'regen':{'rate':1}}}", "weapons/w/regen"},
        {"'weapons':{'w':{'reload_rounds':1,'reload_time':0}}", "weapons/w/reload_time"},
        {"'weapons':{'w':{'magazine':3,'modes':[{'charge':{'ammo_cost':4}}]}}",
         "weapons/w/modes/0/charge/ammo_cost"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        ck_assert_str_eq(
            string(refused(NULL, "create", "{'arsenal':{%s}}", cases[i][0]), "pointer"),
            text("/arsenal/%s", cases[i][1]));
}
END_TEST

/* He is falling as it is fired, and stands on the floor beside a friend when it goes off. */
START_TEST(a_dry_run_carries_a_sticky_bomb_where_a_driven_actor_will_take_it)
{
    game *g = ARMED(.bullet = "'speed':100,'lifetime':2,'stick':['actors'],"
                              "'attack':{'splash':{'damage':10,'radius':3}}",
                    .actors = "{'id':2,'position':[10,0,1],'driven':true},"
                              "{'id':3,'team':1,'position':[10,2.5,0]}",
                    .obstacles = FLOOR);
    tick(g, 0.3, "");
    EXPECT(call(g, "fire", "{'actor':1,'target':2,'only_if_clear':true}"),
           "{'accepted':false,'lane_result':{'cause':'friend','blocker':3}}");
    call(g, "fire", "{'actor':1,'target':2}");
    tick(g, 3, "");
    ck_assert_double_gt(damage_to(g, 3), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_dry_run_carries_a_sticky_bomb_where_a_driven_actor_will_take_it);
    tcase_add_test(tests, a_sticky_bomb_moves_and_turns_with_its_actor_and_outlasts_him);
    tcase_add_test(tests, it_goes_off_where_he_is_at_that_moment);
    tcase_add_test(tests, detonate_picks_by_owner_name_and_id);
    tcase_add_test(tests, a_grenade_bounces_off_an_actor_after_hitting_him);
    tcase_add_test(tests, a_guided_missile_comes_round_to_whom_its_owner_aims_at);
    tcase_add_test(tests, lightning_jumps_to_the_nearest_in_sight_and_past_those_whom_it_has_hit);
    tcase_add_test(tests, lightning_that_could_jump_to_a_friend_is_withheld);
    tcase_add_test(tests, an_emitter_seeks_each_actor_once);
    tcase_add_test(tests,
                   a_loop_through_two_bullets_is_counted_and_only_one_without_repeat_is_refused);
    tcase_add_loop_test(tests, a_ricochet_can_hit_its_owner_and_the_gate_knows, 0, 2);
    tcase_add_test(tests, a_prestep_is_flown_at_once_and_hits_whoever_is_in_it);
    tcase_add_test(tests, a_sky_swallows_a_rocket);
    tcase_add_test(tests, bad_definitions_are_refused_by_their_field);
}
