/* A lane allows for what the weapon really does, and for no more. */
#include "tests/sim/game.h"

#define TARGET "{'id':2,'position':[10,0,0]}"
#define HARM "'attack':{'damage':10}"
#define BLOCKED "{'verdict':'blocked_by_friendly','blocker':3}"
#define CLEAR "{'verdict':'clear'}"

static const char *and_friend(double x, double y, const char *rest)
{
    return text(TARGET ",{'id':3,'team':1,'position':[%g,%g,0]%s}", x, y, rest);
}

START_TEST(a_bullet_that_a_tube_cannot_vouch_for_gets_a_flight_check)
{
    static const struct {
        const char *bullet;
        double x, y;
    } cases[] = {
        {"'speed':20,'attack':{'splash':{'damage':50,'radius':3}}", 10, 2.2},
        {"'hitscan':true,'penetrate':{'actors':1}," HARM, 12, 0},
        {"'hitscan':true,'radius':2.5,'map_radius':0," HARM, 5, 2.2},
        {"'hitscan':true,'chain':{'bullet':'burst'}", 10, 2.2},
    };
    game *g = ARMED(.bullet = cases[_i].bullet, .actors = and_friend(cases[_i].x, cases[_i].y, ""),
                    .bullets = "'burst':{'hitscan':true,'range':0.01,'attack':{'splash':{'damage':"
                               "5,'radius':3}}}");
    EXPECT(lane(g, "'target':2"), "{'can_fire':false,'cause':'friend','blocker':3}");
    EXPECT(lane(g, "'target':2,'flight':false"), CLEAR);
}
END_TEST

/* 5 m along, a cone of 10° has a radius of 0.88163. */
START_TEST(the_tube_flares_with_spread_and_pellets)
{
    const armed_parts ways[] = {
        {.mode = "'spread':{'base':10}"},
        {.bullet = "'hitscan':true,'count':8,'launch':{'spread':10}," HARM},
        {.bullet = "'hitscan':true,'count':5,'launch':{'yaw_step':5}," HARM},
    };
    armed_parts parts = ways[_i];
    parts.actors = and_friend(5, 2, "");
    game *g = game_armed(parts);
    const char *level = "'origin':[0,0,1],'point':[10,0,1]";
    EXPECT_NEAR(lane(g, "%s", level), 1e-4,
                "{'verdict':'grazing','cause':null,'closest_approach':0.77837}");
    EXPECT(lane(g, "%s,'flight':false", level), "{'closest_approach':1.66}");
}
END_TEST

START_TEST(a_target_beyond_a_lob_still_gets_a_verdict)
{
    game *g = ARMED(.bullet = "'speed':3,'gravity_scale':1," HARM, .actors = and_friend(5, 0, ""));
    EXPECT(lane(g, "'target':2"), BLOCKED);
    EXPECT(lane(g, "'target':2,'flight':true"), "{'reason':'unreachable'}");
}
END_TEST

START_TEST(friends_whom_the_shot_cannot_harm_do_not_block_it)
{
    static const char *const bullets[] = {"'hitscan':true,'affects':['enemy']," HARM,
                                          "'hitscan':true,'attack':{'heal':10}"};
    game *g = ARMED(.bullet = bullets[_i], .actors = and_friend(0.8, 0, ""));
    EXPECT(lane(g, "'target':2"), CLEAR);
    EXPECT(call(g, "fire", "{'actor':1,'target':2,'only_if_clear':true}"), "{'accepted':true}");
    EXPECT(lane(g, "'target':2,'flight':false"), "{'verdict':'muzzle_blocked'}");
}
END_TEST

START_TEST(only_a_splash_may_be_aimed_into_the_floor)
{
    const char *query = "'point':[15,0,-0.05],'flight':true";
    const char *rocket = "'speed':20,'attack':{'splash':{'damage':50,'radius':3}}";
    EXPECT(lane(ARMED(.bullet = rocket, .obstacles = FLOOR), "%s", query), CLEAR);
    EXPECT(lane(ARMED(.obstacles = FLOOR), "%s", query), "{'verdict':'blocked_by_geometry'}");
    EXPECT(lane(ARMED(.bullet = rocket,
                      .obstacles = FLOOR ",{'id':1,'min':[14,-5,0],'max':[14.1,5,3]}"),
                "%s", query),
           "{'verdict':'blocked_by_geometry'}");
}
END_TEST

START_TEST(a_wall_hides_the_friends_beyond_it_and_no_others)
{
    const char *wall = "{'id':1,'min':[5,-5,0],'max':[5.1,5,3]}";
    const char *query = _i ? "'target':2,'flight':true" : "'target':2,'lane':{'overshoot':3}";
    EXPECT(lane(ARMED(.actors = and_friend(5.6, 0, ""), .obstacles = wall), "%s", query),
           "{'verdict':'blocked_by_geometry','blocker':null,'cause':null,'sidestep':null}");
    EXPECT(lane(ARMED(.actors = and_friend(4, 0, ""), .obstacles = wall), "%s", query), BLOCKED);
}
END_TEST

START_TEST(the_cause_is_the_margin_unless_the_dry_run_hurts_him)
{
    const char *query = "'target':2,'flight':true";
    EXPECT(lane(ARMED(.actors = and_friend(5, 0.3, "")), "%s", query), "{'cause':'friend'}");
    EXPECT(lane(ARMED(.actors = and_friend(5, 0.4, "")), "%s", query),
           "{'verdict':'blocked_by_friendly','cause':'margin'}");
    EXPECT(lane(ARMED(.actors = and_friend(5, 1, "")), "%s", query),
           "{'verdict':'grazing','cause':'margin'}");
}
END_TEST

/* He lies across the lane, with his feet and so his hull 2 m to one side. */
START_TEST(a_lane_meets_hitboxes_and_not_the_hull)
{
    static const char *const shapes[] = {
        ",'shapes':[{'capsule':{'a':[0,0,0.2],'b':[0,3,0.2],'radius':0.2}}]",
        ",'shapes':[{'box':{'center':[0,1.5,0.2],'half_size':[0.2,1.5,0.2]}}]"};
    game *g = ARMED(.actors = and_friend(5, 2, shapes[_i]));
    EXPECT(lane(g, "'origin':[0,0,0.2],'point':[10,0,0.2]"),
           "{'verdict':'blocked_by_friendly','closest_approach':-0.2}");
    EXPECT(lane(g, "'origin':[0,2,1.6],'point':[10,2,1.6]"),
           "{'verdict':'clear','closest_approach':1.2}");
}
END_TEST

START_TEST(a_withheld_shot_carries_advice_only_if_it_asks)
{
    game *g = ARMED(.actors = and_friend(3, 0, ""));
    EXPECT(call(g, "fire", "{'actor':1,'target':2,'only_if_clear':true}"),
           "{'lane_result':{'blocker':3,'sidestep':null,'seconds_until_fire':null}}");
    EXPECT_NEAR(call(g, "fire", "{'actor':1,'target':2,'only_if_clear':true,'advice':true}"), 0.1,
                "{'lane_result':{'sidestep':[0,-1.95,0],'seconds_until_fire':-1}}");
}
END_TEST

/* Whatever he will do, a shot that is let off misses him, and the gate holds only some shots. */
START_TEST(the_gate_foresees_what_a_driven_friend_will_do)
{
    static const struct {
        const char *place, *order;
    } cases[] = {{"[14,0,4]", ""},
                 {"[14,-3.5,0]", ",'direction':[0,1,0],'run':true"},
                 {"[14,0,-1.2]", ",'jump':true"}};
    int fired = 0, held = 0;
    for (int speed = 10; speed <= 80; speed += 5) {
        game *g =
            ARMED(.bullet = text("'speed':%d," HARM, speed),
                  .actors = text("{'id':3,'team':1,'driven':true,'position':%s}", cases[_i].place),
                  .obstacles = _i == 2 ? "{'id':1,'min':[9,-9,-2],'max':[19,9,-1.2]}" : FLOOR,
                  .world = "'lane':{'radius':0,'graze_margin':0,'lookahead':0}");
        const json_t *reply =
            tick(g, 3,
                 text("{'actor':3,'do':'move','at':0%s},"
                      "{'actor':1,'do':'fire','at':0.001,'point':[20,0,1.2],'only_if_clear':true}",
                      cases[_i].order));
        ++*(json_is_true(pick(reply, "commands.1.accepted")) ? &fired : &held);
        ck_assert_msg(damage_to(g, 3) == 0, "at %d m/s", speed);
        game_end(g);
    }
    ck_assert_msg(fired > 0 && held > 0, "%d fired and %d held", fired, held);
}
END_TEST

START_TEST(places_that_come_between_a_clocks_ticks_give_a_velocity)
{
    game *g = ARMED(.actors = and_friend(5, -3, ""));
    const char *wait = "{'continuous':true,'dt':0.05}";

    call(g, "tick", "{'continuous':true,'actors':[{'id':3,'position':[5,-2.8,0]}]}");
    call(g, "tick", "%s", wait);
    call(g, "tick", "{'continuous':true,'actors':[{'id':3,'position':[5,-2.5,0]}]}");
    EXPECT(actor_of(g, 3), "{'position':[5,-2.5,0],'derived_velocity':[0,6,0]}");
    call(g, "tick", "%s", wait);
    EXPECT(lane(g, "'target':2"), BLOCKED);
    for (int i = 0; i < 3; i++)
        call(g, "tick", "%s", wait);
    EXPECT(actor_of(g, 3), "{'position':[5,-2.5,0],'derived_velocity':[0,0,0]}");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_bullet_that_a_tube_cannot_vouch_for_gets_a_flight_check, 0, 4);
    tcase_add_loop_test(tests, the_tube_flares_with_spread_and_pellets, 0, 3);
    tcase_add_test(tests, a_target_beyond_a_lob_still_gets_a_verdict);
    tcase_add_loop_test(tests, friends_whom_the_shot_cannot_harm_do_not_block_it, 0, 2);
    tcase_add_test(tests, only_a_splash_may_be_aimed_into_the_floor);
    tcase_add_loop_test(tests, a_wall_hides_the_friends_beyond_it_and_no_others, 0, 2);
    tcase_add_test(tests, the_cause_is_the_margin_unless_the_dry_run_hurts_him);
    tcase_add_loop_test(tests, a_lane_meets_hitboxes_and_not_the_hull, 0, 2);
    tcase_add_test(tests, a_withheld_shot_carries_advice_only_if_it_asks);
    tcase_add_loop_test(tests, the_gate_foresees_what_a_driven_friend_will_do, 0, 3);
    tcase_add_test(tests, places_that_come_between_a_clocks_ticks_give_a_velocity);
}
