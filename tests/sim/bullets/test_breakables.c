/* Obstacles with `health` or a `team`. */
#include "tests/sim/carnival.h"
#include "tests/sim/game.h"

#define BOOM "'boom':{'speed':0,'lifetime':0,'attack':{'splash':{'damage':100,'radius':3}}}"
#define ROCKET "'speed':20,'attack':{'damage':10,'splash':{'damage':40,'radius':4}}"

/* It is 0.6 m wide, with its centre at [10.3, y + 0.3, 1]. */
static const char *barrel(int id, double y, double health)
{
    return text("{'id':%d,'min':[10,%g,0],'max':[10.6,%g,2],'health':%g,'on_break':'boom'}", id, y,
                y + 0.6, health);
}

START_TEST(a_barrel_wears_down_and_its_blast_is_part_of_the_shot)
{
    game *g = ARMED(.bullets = BOOM, .obstacles = barrel(7, -0.3, 15),
                    .actors = "{'id':2,'position':[10.3,1.84,0]}");
    call(g, "fire", "{'actor':1}");
    EXPECT(call(g, "get", "{}"), "{'obstacles':[{'health':5}]}");
    tick(g, 1, "{'actor':1,'do':'fire'}");
    EXPECT(events(g, "'type':'obstacle_hit'"),
           "[{'obstacle':7,'attacker':1,'kind':'direct','damage':10,'health':5},{'health':0}]");
    EXPECT(events(g, "'type':'obstacle_broken'"), "[{'shot_id':2,'position':[10.3,0,1]}]");
    EXPECT(events(g, "'type':'hit'"), "[{'victim':2,'attacker':1,'shot_id':2,'damage':50}]");
    EXPECT(call(g, "get", "{}"), "{'obstacles':[]}");
}
END_TEST

START_TEST(a_row_goes_up_one_by_one_in_a_preview_as_in_play_and_the_gate_foresees_it)
{
    game *g = ARMED(.bullets = BOOM, .actors = "{'id':2,'team':1,'position':[10.3,5.84,0]}",
                    .obstacles = text("%s,%s,%s", barrel(1, -0.3, 5), barrel(2, 1.7, 40),
                                      barrel(3, 3.7, 40)));
    EXPECT(call(g, "fire", "{'actor':1,'only_if_clear':true}"),
           "{'reason':'lane_blocked','lane_result':{'blocker':2}}");
    const json_t *foreseen = pick(call(g, "preview", "{'actor':1}"), "events");
    ck_assert_uint_eq(json_array_size(pick(call(g, "get", "{}"), "obstacles")), 3);
    const json_t *real = pick(call(g, "fire", "{'actor':1}"), "events");
    EXPECT(each(events(g, "'type':'obstacle_broken'"), "obstacle"), "[1,2,3]");
    ck_assert_double_eq_tol(damage_to(g, 2), 50, 1e-6);
    for (size_t i = 0; i < json_array_size(real); i++)
        ck_assert(json_equal(json_array_get(real, i), json_array_get(foreseen, i)));
}
END_TEST

/* Other fire could wear the barrel down while a projectile is on its way. */
START_TEST(a_gated_shot_that_only_dents_a_barrel_passes_if_it_takes_no_time)
{
    game *g = ARMED(.bullet = _i ? "'speed':50,'attack':{'damage':10}" : NULL, .bullets = BOOM,
                    .obstacles = barrel(1, -0.3, 25),
                    .actors = "{'id':2,'team':1,'position':[10.3,2.5,0]}");
    EXPECT(call(g, "fire", "{'actor':1,'only_if_clear':true}"),
           _i ? "{'accepted':false}" : "{'accepted':true}");
}
END_TEST

START_TEST(a_gated_shot_passes_at_a_barrel_that_cannot_break)
{
    game *g = ARMED(.bullet = "'speed':50,'attack':{'damage':10}", .bullets = BOOM,
                    .obstacles = barrel(1, -0.3, 5), .world = "'rules':{'track_health':false}",
                    .actors = "{'id':2,'team':1,'position':[10.3,2.5,0]}");
    EXPECT(call(g, "fire", "{'actor':1,'only_if_clear':true}"), "{'accepted':true}");
}
END_TEST

START_TEST(the_obstacle_that_is_hit_takes_the_greater_of_hit_and_splash_and_a_wall_shields_another)
{
    setup()->mesh = carnival_mesh;
    game *g = ARMED(.bullet = ROCKET,
                    .obstacles = "{'id':1,'min':[10,-1,0],'max':[11,1,2],'health':100},"
                                 "{'id':2,'min':[8,2,0],'max':[10,3,2],'health':100},"
                                 "{'id':3,'min':[12,-1,0],'max':[13,1,2],'health':100},"
                                 "{'id':4,'mesh':'m','mesh_digest':'1','center':[9.9,-4.3,0],"
                                 "'rotation':[0,0,1,1],'health':100},"
                                 "{'id':5,'mesh':'m','mesh_digest':'1','center':[7,-1.3,0],"
                                 "'rotation':[0,0,1,1],'health':100}");
    tick(g, 1, "{'actor':1,'do':'fire','at':0}");
    EXPECT_NEAR(events(g, "'type':'obstacle_hit'"), 0.01,
                "[{'obstacle':1,'kind':'splash','damage':40},{'obstacle':2,'damage':20},"
                "{'obstacle':5,'damage':30}]");
}
END_TEST

START_TEST(later_pellets_fly_on_through_what_the_first_broke)
{
    game *g = ARMED(.bullet = text("%s,'count':3,'attack':{'damage':10}",
                                   _i ? "'speed':50" : "'hitscan':true"),
                    .obstacles = "{'id':1,'min':[5,-1,0],'max':[6,1,2],'health':10}",
                    .actors = "{'id':2,'position':[10,0,0]}");
    tick(g, 1, "{'actor':1,'do':'fire','at':0}");
    ck_assert_double_eq(damage_to(g, 2), 20);
}
END_TEST

START_TEST(what_stood_on_a_broken_obstacle_falls_and_its_own_tick_does_not_bring_it_back)
{
    game *g = ARMED(.bullets = "'gum':{'speed':5,'gravity_scale':1,'stick':['map'],'lifetime':9}",
                    .obstacles = FLOOR ",{'id':1,'min':[5,-2,0],'max':[9,2,2],'health':10}",
                    .actors = "{'id':2,'driven':true,'position':[8,0,2]}");
    tick(g, 1, "{'do':'spawn','bullet':'gum','origin':[6,0,3],'aim':[0,0,-1],'at':0}");
    EXPECT(call(g, "tick",
                "{'time':3,'commands':[{'actor':1,'do':'fire','at':1.5}],"
                "'obstacles':[{'id':1,'min':[5,-2,0],'max':[9,2,2]}]}"),
           "{'rejected':[]}");
    EXPECT_NEAR(actor_of(g, 2), 0.01, "{'position':[8,0,0]}");
    EXPECT_NEAR(call(g, "bullets", "{}"), 0.01, "{'bullets':[{'position':[6,0,0]}]}");
    EXPECT(call(g, "get", "{}"), "{'obstacles':[{'id':99}]}");
}
END_TEST

START_TEST(a_barrier_stops_only_the_bullets_and_splash_of_other_teams)
{
    game *g = ARMED(.bullet = "'hitscan':true,'attack':{'splash':{'damage':10,'inner_radius':9,"
                              "'radius':9}},'range':4",
                    .bullets = "'slug':{'hitscan':true,'attack':{'damage':1}}",
                    .obstacles = "{'id':1,'min':[5,-9,0],'max':[5,9,9],'team':3,'health':50}",
                    .actors = "{'id':2,'team':2,'position':[10,0,0],'aim':[-1,0,0]}",
                    .world = "'rules':{'allies':[[1,3]],'self_damage':0}");
    tick(g, 0,
         "{'actor':1,'do':'fire'},{'actor':1,'do':'spawn','bullet':'slug'},"
         "{'actor':2,'do':'spawn','bullet':'slug'},{'actor':2,'do':'spawn','bullet':'round'}");
    ck_assert_double_eq(damage_to(g, 2), 11);
    ck_assert_double_eq(damage_to(g, 1), 0);
    EXPECT(events(g, "'type':'obstacle_hit'"), "[{'attacker':2,'health':49},{'health':39}]");
}
END_TEST

START_TEST(a_bad_on_break_is_refused_by_its_field)
{
    game *g = ARMED(.bullets = BOOM);
    EXPECT(call(g, "tick",
                "{'obstacles':[{'id':1,'min':[0,0,0],'max':[1,1,1],'on_break':'boom'},"
                "{'id':2,'min':[0,0,0],'max':[1,1,1],'health':1,'on_break':'x'}]}"),
           "{'rejected':[{'pointer':'/obstacles/0/on_break','reason':'invalid'},"
           "{'pointer':'/obstacles/1/on_break','reason':'unknown_bullet'}]}");
}
END_TEST

START_TEST(a_chain_reaction_stops_at_max_chain_bullets)
{
    setup()->limits.max_chain_bullets = 300;
    const char *row = barrel(1, -0.3, 5);
    for (int i = 1; i < 320; i++)
        row = text("%s,%s", row, barrel(i + 1, 2 * i - 0.3, 5));
    game *g = ARMED(.bullets = BOOM, .obstacles = row);
    call(g, "fire", "{'actor':1}");
    ck_assert_uint_eq(json_array_size(events(g, "'type':'obstacle_broken'")), 300);
    EXPECT(events(g, "'type':'overload'"), "[{'limit':'max_chain_bullets'}]");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_gated_shot_passes_at_a_barrel_that_cannot_break);
    tcase_add_test(tests, a_barrel_wears_down_and_its_blast_is_part_of_the_shot);
    tcase_add_test(tests,
                   a_row_goes_up_one_by_one_in_a_preview_as_in_play_and_the_gate_foresees_it);
    tcase_add_loop_test(tests, a_gated_shot_that_only_dents_a_barrel_passes_if_it_takes_no_time, 0,
                        2);
    tcase_add_test(
        tests,
        the_obstacle_that_is_hit_takes_the_greater_of_hit_and_splash_and_a_wall_shields_another);
    tcase_add_loop_test(tests, later_pellets_fly_on_through_what_the_first_broke, 0, 2);
    tcase_add_test(tests,
                   what_stood_on_a_broken_obstacle_falls_and_its_own_tick_does_not_bring_it_back);
    tcase_add_test(tests, a_barrier_stops_only_the_bullets_and_splash_of_other_teams);
    tcase_add_test(tests, a_bad_on_break_is_refused_by_its_field);
    tcase_add_test(tests, a_chain_reaction_stops_at_max_chain_bullets);
}
