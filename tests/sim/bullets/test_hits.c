/* Where an actor is hit, and what it does to him. */
#include "tests/sim/game.h"

#define CHEST_HIGH "'muzzle':[0,0,1]"
#define TARGET "{'id':2,'position':[10.34,0,0]}"

static json_t *hits_of(game *g)
{
    call(g, "fire", "{'actor':1}");
    return events(g, "'type':'hit'");
}

/* The hits of a level shot along +X. */
static json_t *shot_at(game *g, double y, double z)
{
    json_array_clear(g->log);
    call(g, "spawn", "{'actor':1,'bullet':'round','origin':[0,%g,%g],'aim':[1,0,0]}", y, z);
    return events(g, "'type':'hit'");
}

START_TEST(a_hit_says_who_where_and_how_much)
{
    game *g = ARMED(.bullet = "'speed':20,'attack':{'damage':30,'type':'fire','impulse':4}",
                    .shooter = CHEST_HIGH, .actors = TARGET);
    call(g, "fire", "{'actor':1}");
    tick(g, 1, "");
    EXPECT(events(g, "'type':'hit'"),
           "[{'time':0.5,'bullet_id':1,'bullet':'round','shot_id':1,'attacker':1,'victim':2,"
           "'kind':'direct','zone':'torso','position':[10,0,1],'direction':[1,0,0],'distance':10,"
           "'damage':30,'damage_type':'fire','absorbed':0,'health':70,'friendly':false,"
           "'impulse':[4,0,0],'factors':{'falloff':1,'zone':1,'penetration':1,'charge':1}}]");
    EXPECT(actor_of(g, 2), "{'health':70,'position':[10.34,0,0]}");
    for (size_t i = 0; i < json_array_size(g->log); i++)
        ck_assert_double_eq(number(json_array_get(g->log, i), "seq"), (double)i + 1);
}
END_TEST

START_TEST(a_human_has_zones_by_height)
{
    game *g = ARMED(.bullet = "'hitscan':true,'attack':{'damage':10,'zones':{'head':3,'legs':0.5}}",
                    .actors = TARGET);
    EXPECT(shot_at(g, 0, 0.84), "[{'zone':'legs','damage':5,'factors':{'zone':0.5}}]");
    EXPECT(shot_at(g, 0, 0.86), "[{'zone':'torso','damage':10}]");
    EXPECT(shot_at(g, 0.33, 1.4), "[{'zone':'torso'}]");
    EXPECT(shot_at(g, 0, 1.54), "[{'zone':'torso'}]");
    EXPECT(shot_at(g, 0, 1.56), "[{'zone':'head','damage':30}]");
    EXPECT(shot_at(g, 0, 1.81), "[]");
    EXPECT(shot_at(g, 0.35, 1), "[]");
}
END_TEST

#define ROBOT                                                                                      \
    "'robot':{'radius':0.5,'height':3,'shapes':["                                                  \
    "{'zone':'dome','sphere':{'center':[0,0,2.5],'radius':0.25}},"                                 \
    "{'zone':'case','box':{'center':[0,0,1.5],'half_size':[0.2,0.6,0.4]}},"                        \
    "{'zone':'arm','capsule':{'a':[0,1,0.5],'b':[0,2,0.5],'radius':0.1}}]}"

START_TEST(a_bodys_hitboxes_are_hit_instead_of_its_hull)
{
    game *g = ARMED(.bodies = ROBOT, .actors = "{'id':2,'body':'robot','position':[10,0,0]}");
    EXPECT(shot_at(g, 0, 2.5), "[{'zone':'dome','distance':9.75}]");
    EXPECT(shot_at(g, 0.55, 1.5), "[{'zone':'case','distance':9.8}]");
    EXPECT(shot_at(g, -1.5, 0.5), "[{'zone':'arm','distance':9.9}]");
    EXPECT(shot_at(g, 1.5, 0.5), "[]");
    EXPECT(shot_at(g, 0, 0.8), "[]");
}
END_TEST

START_TEST(hitboxes_face_the_aim_unless_there_is_a_rotation)
{
    game *g = ARMED(.bodies = ROBOT,
                    .actors = "{'id':2,'body':'robot','position':[10,0,0],'aim':[0,-1,5]}");
    EXPECT(shot_at(g, 0, 1.5), "[{'zone':'case','distance':9.4}]");
    EXPECT(shot_at(g, 0, 0.5), "[{'zone':'arm','distance':7.9}]");

    /* A quarter turn about +X lays him down with his dome towards -Y. */
    call(g, "tick", "{'actors':[{'id':2,'rotation':[0.70710678,0,0,0.70710678]}]}");
    EXPECT(shot_at(g, -2.5, 0), "[{'zone':'dome','distance':9.75}]");
    EXPECT(shot_at(g, 0, 2.5), "[]");
}
END_TEST

START_TEST(posed_hitboxes_stand_until_they_are_unset)
{
    game *g = ARMED(.actors = TARGET);
    call(g, "tick",
         "{'dt':1,'actors':[{'id':2,'shapes':[{'zone':'hand','sphere':"
         "{'center':[0,-3,1],'radius':0.34}}]}]}");
    tick(g, 2, "");
    EXPECT(shot_at(g, 3, 1), "[{'zone':'hand','distance':10}]");
    EXPECT(shot_at(g, 0, 1), "[]");
    call(g, "tick", "{'actors':[{'id':2,'unset':['shapes']}]}");
    EXPECT(shot_at(g, 0, 1), "[{'zone':'torso'}]");
}
END_TEST

START_TEST(a_turning_actor_swings_his_hitboxes_into_a_bullet)
{
    /* The tip, 2 m out, turns 90° in 1 s and touches 2 asin(0.025) = 2.865° short of 45°. */
    game *g = ARMED(.bullet = "'speed':0",
                    .actors = "{'id':2,'position':[10,0,0],'shapes':[{'zone':'tip','sphere':"
                              "{'center':[2,0,1],'radius':0.1}}]}");
    call(g, "spawn", "{'bullet':'round','origin':[11.41421356,1.41421356,1]}");
    call(g, "tick", "{'time':1,'actors':[{'id':2,'aim':[0,1,0]}]}");
    EXPECT_NEAR(events(g, "'type':'hit'"), 2e-5, "[{'zone':'tip','time':0.46817}]");
}
END_TEST

START_TEST(a_shot_passes_the_mount_and_fellow_riders)
{
    game *g = ARMED(.shooter = "'mount':2",
                    .actors = "{'id':2,'position':[2,0,0]},{'id':3,'position':[4,0,0],'mount':2},"
                              "{'id':4,'position':[6,0,0],'mount':9}");
    EXPECT(hits_of(g), "[{'victim':4}]");
}
END_TEST

START_TEST(falloff_is_linear_in_path_length)
{
    const char *round = "'hitscan':true,'bounce':{'count':1},"
                        "'attack':{'damage':40,'falloff':{'start':10,'end':30,'min_scale':0.5}}";
    static const double cases[][2] = {{9.34, 40}, {15.34, 35}, {50.34, 20}, {-5.34, 25}};
    for (size_t i = 0; i < 4; i++) {
        game *g = ARMED(.bullet = round, .shooter = CHEST_HIGH,
                        .actors = text("{'id':2,'position':[%g,0,0]}", cases[i][0]),
                        .obstacles = i == 3 ? "{'id':1,'min':[10,-9,0],'max':[11,9,9]}" : "");
        EXPECT_NEAR(hits_of(g), 1e-3, text("[{'damage':%g}]", cases[i][1]));
    }
}
END_TEST

START_TEST(armour_takes_its_share_while_it_lasts)
{
    game *g = ARMED(.bullet = "'hitscan':true,'attack':{'damage':50}",
                    .actors = "{'id':2,'position':[5,0,0],'armor':40}");
    EXPECT(shot_at(g, 0, 1), "[{'damage':50,'absorbed':33,'health':83}]");
    EXPECT(shot_at(g, 0, 1), "[{'damage':50,'absorbed':7,'health':40}]");
    EXPECT(actor_of(g, 2), "{'armor':0}");
    call(g, "update", "{'rules':{'armor_absorb':1}}");
    call(g, "tick", "{'actors':[{'id':2,'armor':100}]}");
    EXPECT(shot_at(g, 0, 1), "[{'absorbed':50,'health':40}]");
}
END_TEST

START_TEST(every_factor_is_listed_and_they_multiply_out)
{
    game *g =
        ARMED(.bullet = "'hitscan':true,'penetrate':{'actors':1,'damage_scale':0.5,'power':4},"
                        "'attack':{'damage':80,'zones':{'torso':1.5},"
                        "'falloff':{'start':0,'end':50,'min_scale':0}}",
              .mode = "'trigger':'charged','charge':{'time':1,'damage_scale':3}",
              .shooter = CHEST_HIGH ",'damage_scale':1.25",
              .actors = "{'id':2,'position':[10.34,0,0],'team':1},{'id':3,'position':[7,0,0]}",
              .obstacles = "{'id':1,'min':[5,-9,0],'max':[5.1,9,9],'material':'wood'}",
              .materials = "'wood':{'resistance':10}", .world = "'rules':{'friendly_fire':0.25}");
    tick(g, 0.5, "{'actor':1,'do':'press','at':0},{'actor':1,'do':'release'}");
    EXPECT(events(g, "'type':'hit','victim':2"),
           "[{'base_damage':80,'damage':22.5,'friendly':true,'factors':{'falloff':0.8,'zone':1.5,"
           "'penetration':0.375,'charge':2,'friendly':0.25,'damage_scale':1.25,'self':null}}]");
    EXPECT(call(g, "dump", "{}"), "{'hits':2,'friendly_hits':1,'deaths':1}");
}
END_TEST

START_TEST(the_attackers_team_is_fixed_at_launch_and_outlasts_him)
{
    game *g = ARMED(.bullet = "'speed':10,'attack':{'damage':10}",
                    .actors = "{'id':2,'position':[10,0,0],'team':1}",
                    .world = "'rules':{'friendly_fire':0}");
    call(g, "fire", "{'actor':1}");
    call(g, "tick", "{'time':0.2,'actors':[{'id':1,'team':2}]}");
    call(g, "tick", "{'time':0.4,'remove_actors':[1]}");
    tick(g, 2, "");
    EXPECT(events(g, "'type':'hit'"),
           "[{'attacker':null,'friendly':true,'damage':0,'health':100}]");
}
END_TEST

START_TEST(a_bullet_without_an_owner_is_nobodys_friend)
{
    game *g = ARMED(.bullet = "'hitscan':true,'attack':{'damage':100}", .shooter = "'weapons':[]",
                    .world = "'rules':{'friendly_fire':0}");
    call(g, "spawn", "{'bullet':'round','origin':[-5,0,1]}");
    EXPECT(g->log, "[{'type':'bullet_spawn','owner':null},{'attacker':null,'friendly':false},"
                   "{'type':'death','victim':1,'attacker':null},{'reason':'actor'}]");
}
END_TEST

START_TEST(a_protected_actor_stops_the_bullet_and_takes_nothing)
{
    game *g = ARMED(.actors = "{'id':2,'position':[5,0,0],'protected':true,'armor':9}");
    EXPECT(hits_of(g), "[{'damage':0,'absorbed':0,'health':100,'factors':{'protected':0}}]");
    EXPECT(events(g, "'type':'bullet_end'"), "[{'reason':'actor'}]");
}
END_TEST

START_TEST(untracked_health_is_reported_and_not_taken)
{
    game *g = ARMED(.bullet = "'hitscan':true,'attack':{'damage':500}", .actors = TARGET,
                    .world = "'rules':{'track_health':false}");
    EXPECT(hits_of(g), "[{'damage':500,'health':100}]");
    EXPECT(events(g, "'type':'death'"), "[]");
}
END_TEST

START_TEST(a_death_in_mid_tick_lets_the_next_bullet_through)
{
    game *g = ARMED(.bullet = "'speed':10,'count':2,'launch':{'interval':0.1},"
                              "'attack':{'damage':150}",
                    .shooter = CHEST_HIGH, .actors = TARGET ",{'id':3,'position':[15.34,0,0]}");
    call(g, "fire", "{'actor':1}");
    tick(g, 2, "");
    EXPECT(events(g, "'type':'hit'"), "[{'victim':2,'damage':150,'health':0},{'victim':3}]");
    EXPECT(events(g, "'type':'death'"),
           "[{'time':1,'victim':2,'attacker':1},{'time':1.6,'victim':3}]");
}
END_TEST

START_TEST(healing_stops_at_max_health_and_raises_nobody)
{
    game *g = ARMED(.bullet = "'hitscan':true,'attack':{'heal':30}",
                    .actors = "{'id':2,'team':1,'position':[5,0,0],'health':50,'max_health':90}",
                    .world = "'rules':{'friendly_fire':0}");
    tick(g, 1, "{'actor':1,'do':'fire','at':0},{'actor':1,'do':'fire'}");
    tick(g, 2, "{'actor':2,'do':'damage','amount':90},{'actor':1,'do':'fire'}");
    EXPECT(events(g, "'type':'heal'"),
           "[{'attacker':1,'victim':2,'amount':30,'health':80},{'amount':10,'health':90}]");
    EXPECT(call(g, "dump", "{}"), "{'shots':3,'friendly_hits':0}");
}
END_TEST

START_TEST(a_trace_reports_the_first_thing_and_harms_nobody)
{
    game *g = ARMED(.actors = TARGET,
                    .obstacles = "{'id':7,'min':[20,-9,0],'max':[21,9,9],'material':'oak'}");
    const char *ray = "'origin':[2,0,1],'direction':[5,0,0]";
    EXPECT(call(g, "trace",
                "{'rays':[{%s},{%s,'ignore':[2]},{%s,'range':7.9},{%s,'radius':0.5},"
                "{'origin':[-990,3,1],'direction':[1,0,0]},"
                "{'origin':[0,0,0],'direction':[0,0,0]}]}",
                ray, ray, ray, ray),
           "{'hits':[{'kind':'actor','actor':2,'zone':'torso','distance':8,'position':[10,0,1],"
           "'normal':[-1,0,0]},{'kind':'map','distance':18,'position':[20,0,1],'normal':[-1,0,0],"
           "'material':'oak','obstacle':7,'actor':null},{'kind':'none'},{'distance':7.5},"
           "{'kind':'none'},{'kind':'none','reason':'invalid'}]}");
    EXPECT(call(g, "dump", "{}"), "{'hits':0,'events':0}");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_hit_says_who_where_and_how_much);
    tcase_add_test(tests, a_human_has_zones_by_height);
    tcase_add_test(tests, a_bodys_hitboxes_are_hit_instead_of_its_hull);
    tcase_add_test(tests, hitboxes_face_the_aim_unless_there_is_a_rotation);
    tcase_add_test(tests, posed_hitboxes_stand_until_they_are_unset);
    tcase_add_test(tests, a_turning_actor_swings_his_hitboxes_into_a_bullet);
    tcase_add_test(tests, a_shot_passes_the_mount_and_fellow_riders);
    tcase_add_test(tests, falloff_is_linear_in_path_length);
    tcase_add_test(tests, armour_takes_its_share_while_it_lasts);
    tcase_add_test(tests, every_factor_is_listed_and_they_multiply_out);
    tcase_add_test(tests, the_attackers_team_is_fixed_at_launch_and_outlasts_him);
    tcase_add_test(tests, a_bullet_without_an_owner_is_nobodys_friend);
    tcase_add_test(tests, a_protected_actor_stops_the_bullet_and_takes_nothing);
    tcase_add_test(tests, untracked_health_is_reported_and_not_taken);
    tcase_add_test(tests, a_death_in_mid_tick_lets_the_next_bullet_through);
    tcase_add_test(tests, healing_stops_at_max_health_and_raises_nobody);
    tcase_add_test(tests, a_trace_reports_the_first_thing_and_harms_nobody);
}
