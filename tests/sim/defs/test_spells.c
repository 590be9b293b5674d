/* The standard arsenal's four spells do what their names say. */
#include <math.h>

#include "tests/sim/game.h"

static game *cast(const char *actors, const char *obstacles, const char *orders)
{
    game *g = game_create("{'actors':[{'id':1,'team':1,'weapons':['spell_staff'],'health':50,"
                          "'max_health':100},%s],'obstacles':[" FLOOR "%s]}",
                          actors, obstacles);
    EXPECT(call(g, "fire", "{'actor':1,%s}", orders), "{'accepted':true}");
    tick(g, 12, "");
    EXPECT(call(g, "dump", "{}"), "{'bullets':{'live':0,'dropped':0}}");
    return g;
}

START_TEST(homing_swords_hang_and_then_run_down_their_target_past_a_friend)
{
    game *g = cast("{'id':2,'position':[15,0,0],'velocity':[0,1,0]},"
                   "{'id':3,'team':1,'position':[14,1.5,0]}",
                   "", "'mode':0,'target':2");
    EXPECT(each(events(g, "'type':'bullet_spawn'"), "time"), "[0,0.1,0.2,0.3,0.4]");
    EXPECT(each(events(g, "'type':'hit'"), "victim"), "[2,2,2,2,2]");
    /* 0.8 s of hanging, and then 14 m at no more than 25 m/s. */
    ck_assert_double_gt(number(events(g, "'type':'hit'"), "0.time"), 1.36);
}
END_TEST

START_TEST(a_poison_cloud_lingers_and_does_not_pass_a_wall)
{
    game *g = cast("{'id':2,'position':[10,1.5,0]},{'id':3,'position':[10,-1.5,0]}",
                   ",{'id':1,'min':[5,-1,0],'max':[15,-0.9,4]}", "'mode':1,'point':[10,0,0]");
    /* It reaches him after 0.28 s of its 5; the poison then runs to 3 s past the last breath. */
    ck_assert_uint_eq(json_array_size(events(g, "'victim':2,'kind':'direct'")), 10);
    ck_assert_uint_eq(json_array_size(events(g, "'victim':2,'kind':'effect'")), 7);
    EXPECT(events(g, "'victim':3"), "[]");
}
END_TEST

START_TEST(arrows_rain_round_a_moving_target)
{
    game *g = cast("{'id':2,'position':[20,0,0],'velocity':[0,1,0],'health':900}", "",
                   "'mode':2,'target':2");
    const json_t *arrows = events(g, "'type':'bullet_spawn','depth':1");
    ck_assert_uint_eq(json_array_size(arrows), 18);
    for (size_t i = 0; i < 18; i++) {
        const json_t *arrow = json_array_get(arrows, i);
        const dvec3 at = vector(arrow, "position");
        EXPECT(arrow, "{'velocity':[0,0,-25]}");
        ck_assert(hypot(at.x - 20, at.y - number(arrow, "time")) <= 1.5 && at.z > 8);
    }
    ck_assert_double_gt(damage_to(g, 2), 0);
}
END_TEST

START_TEST(a_healing_burst_heals_the_caster_and_friends_nearby)
{
    game *g = cast("{'id':2,'team':1,'position':[3,0,0],'health':80,'max_health':100},"
                   "{'id':3,'team':2,'position':[0,3,0],'health':10,'max_health':100},"
                   "{'id':4,'team':1,'position':[9,0,0],'health':10,'max_health':100}",
                   "", "'mode':3");
    EXPECT(events(g, "'type':'heal'"), "[{'victim':1,'health':80},{'victim':2,'health':100}]");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, homing_swords_hang_and_then_run_down_their_target_past_a_friend);
    tcase_add_test(tests, a_poison_cloud_lingers_and_does_not_pass_a_wall);
    tcase_add_test(tests, arrows_rain_round_a_moving_target);
    tcase_add_test(tests, a_healing_burst_heals_the_caster_and_friends_nearby);
}
