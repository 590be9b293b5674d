/* What lanes and aim make of barriers, smoke, wind, slowing effects and an actor's spread. */
#include "tests/sim/game.h"

#define ENEMY "{'id':2,'team':2,'position':[20,0,0]}"
#define LINE "'origin':[0,0,1],'point':[20,0,1]"
#define SMOKE "'smoke':{'speed':0,'radius':3,'lifetime':2,'affects':[],'blocks_sight':true}"

START_TEST(a_barrier_walls_the_other_teams_lane_even_on_a_cached_line)
{
    game *g = ARMED(.actors = "{'id':2,'team':2,'position':[0,30,0]}",
                    .obstacles = "{'id':1,'min':[10,-5,0],'max':[11,5,3],'team':1}");
    for (int i = 0; i < 2; i++) {
        EXPECT(lane(g, LINE), "{'verdict':'clear'}");
        EXPECT(pick(call(g, "lanes", "{'lanes':[{'shooter':2," LINE "}]}"), "lanes.0"),
               "{'verdict':'blocked_by_geometry'}");
    }
}
END_TEST

START_TEST(smoke_blocks_a_lane_while_it_lasts)
{
    game *g = ARMED(.actors = ENEMY, .bullets = SMOKE);
    EXPECT(lane(g, "'target':2"), "{'verdict':'clear'}");
    call(g, "spawn", "{'bullet':'smoke','origin':[10,0,1]}");
    EXPECT(lane(g, "'target':2"), "{'verdict':'blocked_by_geometry'}");
    tick(g, 1, "{'actor':1,'do':'fire','target':2,'only_if_clear':true}");
    ck_assert_double_eq(damage_to(g, 2), 0);
    tick(g, 3, "");
    EXPECT(lane(g, "'target':2"), "{'verdict':'clear'}");
}
END_TEST

START_TEST(smoke_hides_an_enemy_from_sight)
{
    game *g = ARMED(.actors = ENEMY, .bullets = SMOKE);
    const char *ask = "{'sights':[{'actor':1}]}";
    EXPECT(call(g, "sight", "%s", ask), "{'sights':[{'seen':[{'actor':2}]}]}");
    call(g, "spawn", "{'bullet':'smoke','origin':[10,0,1]}");
    EXPECT(call(g, "sight", "%s", ask), "{'sights':[{'seen':[]}]}");
}
END_TEST

START_TEST(aim_allows_for_the_wind)
{
    static const char *const kinds[] = {
        "'speed':60,'drag':0.3", "'speed':60,'drag':0.3,'gravity_scale':1",
        "'speed':300,'gravity_scale':1,'ballistics':{'model':'g1','coefficient':0.05}"};
    game *g = ARMED(.bullet = text("%s,'attack':{'damage':10}", kinds[_i]),
                    .actors = "{'id':2,'team':2,'position':[100,0,0]}",
                    .world = "'rules':{'wind':[0,15,0]}");
    tick(g, 5, "{'actor':1,'do':'fire','target':2,'at':0}");
    ck_assert_double_eq(damage_to(g, 2), 10);
}
END_TEST

START_TEST(a_slowing_shot_is_withheld_from_a_friend)
{
    game *g = ARMED(.bullet = "'hitscan':true,'attack':{'damage':0,'effects':[{'name':'slow',"
                              "'duration':1,'speed_scale':0.5}]}",
                    .actors = ENEMY ",{'id':3,'team':1,'position':[10,0,0]}");
    tick(g, 1, "{'actor':1,'do':'fire','target':2,'only_if_clear':true}");
    ck_assert_uint_eq(json_array_size(events(g, "'type':'shot'")), 0);
}
END_TEST

START_TEST(an_actors_spread_scale_scales_his_cone)
{
    game *g = ARMED(.mode = "'spread':{'base':8}", .shooter = "'spread_scale':0.25");
    tick(g, 1, "{'actor':1,'do':'fire'}");
    EXPECT(events(g, "'type':'shot'"), "[{'spread':2}]");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_barrier_walls_the_other_teams_lane_even_on_a_cached_line);
    tcase_add_test(tests, smoke_blocks_a_lane_while_it_lasts);
    tcase_add_test(tests, smoke_hides_an_enemy_from_sight);
    tcase_add_loop_test(tests, aim_allows_for_the_wind, 0, 2);
    tcase_add_test(tests, a_slowing_shot_is_withheld_from_a_friend);
    tcase_add_test(tests, an_actors_spread_scale_scales_his_cone);
}
