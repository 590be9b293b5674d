/* What a bullet meets: walls, moving actors and changing obstacles; and how it bounces. */
#include "tests/sim/game.h"

#define HARM ",'attack':{'damage':10}"
#define CHEST_HIGH "'muzzle':[0,0,1]"
#define SHEET_AT_10 "v 10 -9 -9\nv 10 9 -9\nv 10 9 9\nv 10 -9 9\nusemtl glass\nf 1 2 3 4\n"

static const char *wall(int id, double from, double to)
{
    return text("{'id':%d,'min':[%g,-9,-9],'max':[%g,9,9]}", id, from, to);
}

static game *flown(game *g, double until)
{
    call(g, "fire", "{'actor':1}");
    tick(g, until, "");
    return g;
}

START_TEST(no_speed_tunnels_through_a_sheet)
{
    for (int is_mesh = 0; is_mesh < 2; is_mesh++) {
        setup()->obj = is_mesh ? SHEET_AT_10 : NULL;
        for (int speed = 10; speed <= 100000; speed *= 100) {
            game *g = flown(ARMED(.bullet = text("'speed':%d" HARM, speed),
                                  .obstacles = is_mesh ? "" : wall(1, 10, 10),
                                  .actors = "{'id':2,'position':[10.35,0,0]}"),
                            2);
            EXPECT(events(g, "'type':'impact'"), text("[{'time':%g}]", 10.0 / speed));
            EXPECT(events(g, "'type':'hit'"), "[]");
        }
    }
}
END_TEST

START_TEST(no_speed_tunnels_through_an_actor)
{
    game *g = flown(ARMED(.bullet = "'speed':100000" HARM, .shooter = CHEST_HIGH,
                          .actors = "{'id':2,'position':[500.34,0,0]}"),
                    1);
    EXPECT(events(g, "'type':'hit'"), "[{'time':0.005,'distance':500}]");

    g = flown(ARMED(.bullet = "'speed':0" HARM, .shooter = CHEST_HIGH,
                    .actors = "{'id':2,'position':[0,-900.34,0],'velocity':[0,1000,0]}"),
              3);
    EXPECT(events(g, "'type':'hit'"), "[{'time':0.9,'position':[0,0,1]}]");
}
END_TEST

START_TEST(an_actor_is_met_on_his_way_between_two_ticks)
{
    for (int teleports = 0; teleports < 2; teleports++) {
        game *g = ARMED(.bullet = "'speed':10" HARM, .shooter = CHEST_HIGH,
                        .actors = "{'id':2,'position':[10.34,-5,0]}");
        call(g, "fire", "{'actor':1}");
        call(g, "tick", "{'time':2,'actors':[{'id':2,'position':[10.34,5,0],'teleport':%s}]}",
             teleports ? "true" : "false");
        EXPECT(events(g, "'type':'hit'"), teleports ? "[]" : "[{'time':1}]");
    }
}
END_TEST

START_TEST(an_impact_carries_what_a_decal_needs)
{
    game *g = flown(ARMED(.bullet = "'speed':10,'radius':0.5",
                          .obstacles = "{'id':7,'min':[5,-9,-9],'max':[6,9,9],'material':'oak'}"),
                    1);
    EXPECT(events(g, "'type':'impact'"),
           "[{'time':0.45,'bullet_id':1,'position':[5,0,1.6],'normal':[-1,0,0],'material':'oak',"
           "'obstacle':7,'outcome':'stop','velocity':[10,0,0]}]");
    EXPECT_NEAR(events(g, "'type':'bullet_end'"), 2e-4,
                "[{'reason':'map','position':[4.5,0,1.6]}]");

    setup()->obj = SHEET_AT_10;
    g = flown(ARMED(.shooter = "'position':[20,0,0],'aim':[-1,0,0]"), 0);
    EXPECT(events(g, "'type':'impact'"),
           "[{'position':[10,0,1.6],'normal':[1,0,0],'material':'glass','obstacle':null}]");
}
END_TEST

START_TEST(radius_hits_actors_and_map_radius_hits_the_map)
{
    const char *lintel = "{'id':1,'min':[5,-9,1.3],'max':[6,9,9]}";
    const char *aside = "{'id':2,'position':[10,0.8,0]}";
    game *g = flown(ARMED(.bullet = "'hitscan':true,'radius':0.66" HARM, .shooter = CHEST_HIGH,
                          .obstacles = lintel, .actors = aside),
                    0);
    EXPECT(events(g, "'type':'bullet_end'"), "[{'reason':'map'}]");
    g = flown(ARMED(.bullet = "'hitscan':true,'radius':0.66,'map_radius':0.2" HARM,
                    .shooter = CHEST_HIGH, .obstacles = lintel, .actors = aside),
              0);
    EXPECT(events(g, "'type':'hit'"), "[{'distance':9.4,'position':[9.796,0.528,1]}]");
}
END_TEST

START_TEST(a_growing_bullet_reaches_out_and_then_stays_its_size)
{
    game *g = flown(ARMED(.bullet = "'speed':0,'radius':1,'grow':{'radius':5,'time':2},"
                                    "'penetrate':{'actors':-1}" HARM,
                          .shooter = CHEST_HIGH,
                          .actors = "{'id':2,'position':[4.34,0,0]},{'id':3,'position':[0,5.4,0]},"
                                    "{'id':4,'position':[-10.34,0,0],'velocity':[2,0,0]}"),
                    3);
    EXPECT(events(g, "'type':'hit'"), "[{'victim':2,'time':1.5},{'victim':4,'time':2.5}]");
}
END_TEST

START_TEST(extra_traces_hit_actors_once_and_never_the_map)
{
    for (int hitscan = 0; hitscan < 2; hitscan++) {
        game *g = flown(
            ARMED(.bullet = text("'hitscan':%s,'penetrate':{'actors':-1},'traces':[{'offset':"
                                 "[0,2,0],'radius':0.16},{'offset':[-1,2,0],'radius':0.16}]" HARM,
                                 hitscan ? "true" : "false"),
                  .shooter = CHEST_HIGH, .obstacles = "{'id':1,'min':[3,-3,0],'max':[4,-1,3]}",
                  .actors = "{'id':2,'position':[10,-2,0]},{'id':3,'position':[10,2,0]}"),
            1);
        EXPECT(events(g, "'type':'hit'"), "[{'victim':2,'distance':9.5}]");
    }
}
END_TEST

START_TEST(a_shot_is_never_born_beyond_thin_glass)
{
    const char *behind = "{'id':2,'position':[13,0,0]}", *close = "'position':[9.7,0,0]";
    setup()->obj = SHEET_AT_10;
    game *g = flown(ARMED(.weapon = "'muzzle':[1,0,0]", .shooter = close, .actors = behind), 1);
    EXPECT(events(g, "'type':'bullet_end'"), "[{'reason':'map'}]");
    g = flown(ARMED(.bullet = "'launch':{'offset':[1,0,0]}", .shooter = close, .actors = behind),
              1);
    EXPECT(events(g, "'type':'bullet_spawn'"), "[{'position':[9.9999,0,1.6]}]");
    EXPECT(events(g, "'type':'bullet_end'"), "[{'reason':'map'}]");
}
END_TEST

START_TEST(an_obstacle_counts_from_when_it_appears_until_it_goes)
{
    const struct {
        const char *change, *impacts;
    } cases[] = {
        {text("'obstacles':[%s]", wall(2, 12, 13)), "[{'time':1.2,'obstacle':2}]"},
        {text("'obstacles':[%s]", wall(2, 5, 6)), "[{'time':2,'obstacle':1}]"},
        {text("'obstacles':[%s]", wall(1, 15, 16)), "[{'time':1.5,'obstacle':1}]"},
        {text("'obstacles':[%s]", wall(1, 22, 23)), "[{'time':2.2,'obstacle':1}]"},
        {text("'obstacles':[%s]", wall(2, 9, 11)), "[{'time':1,'obstacle':2}]"},
        {"'remove_obstacles':[1]", "[{'time':2.5,'obstacle':null}]"},
    };
    setup()->obj = "v 25 -9 -9\nv 25 9 -9\nv 25 0 9\nf 1 2 3\n";
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        game *g = flown(ARMED(.bullet = "'speed':10", .obstacles = wall(1, 20, 21)), 0.5);
        call(g, "tick", "{'time':1,%s}", cases[i].change);
        tick(g, 3, "");
        EXPECT(events(g, "'type':'impact'"), cases[i].impacts);
    }
}
END_TEST

START_TEST(a_bounce_scales_the_whole_velocity_until_its_count_is_spent)
{
    game *g = flown(ARMED(.bullet = "'speed':5,'lifetime':20,'bounce':{'count':2}",
                          .shooter = "'aim':[4,3,0]",
                          .obstacles = text("%s,%s", wall(1, 2, 3), wall(2, -3, -2))),
                    20);
    EXPECT_NEAR(events(g, "'type':'impact'"), 1e-3,
                "[{'time':0.5,'position':[2,1.5,1.6],'outcome':'bounce','velocity':[4,3,0],"
                "'rebound':[-2,1.5,0]},{'time':2.5,'position':[-2,4.5,1.6],'outcome':'bounce'},"
                "{'time':6.5,'position':[2,7.5,1.6],'outcome':'stop','velocity':[1,0.75,0]}]");
}
END_TEST

START_TEST(a_hitscan_bullet_ricochets_within_its_range_and_past_its_owner)
{
    game *g = flown(ARMED(.bullet = "'hitscan':true,'range':23,'bounce':{'count':-1}" HARM,
                          .obstacles = text("%s,%s", wall(1, 5, 6), wall(2, -6, -5))),
                    0);
    EXPECT(each(events(g, "'type':'impact'"), "obstacle"), "[1,2]");
    EXPECT_NEAR(events(g, "'type':'bullet_end'"), 1e-3,
                "[{'reason':'expired','position':[3,0,1.6]}]");
}
END_TEST

START_TEST(a_bounce_keeps_within_the_speed_limits)
{
    game *g = flown(ARMED(.bullet = "'speed':10,'min_speed':8,'bounce':{'count':1}",
                          .obstacles = wall(1, 10, 11)),
                    2);
    EXPECT_NEAR(call(g, "bullets", "{}"), 1e-3, "{'bullets':[{'position':[2,0,1.6]}]}");
    g = flown(ARMED(.bullet = "'speed':10,'max_speed':12,'bounce':{'count':1,'restitution':2}",
                    .obstacles = wall(1, 10, 11)),
              2);
    EXPECT_NEAR(call(g, "bullets", "{}"), 1e-3, "{'bullets':[{'position':[-2,0,1.6]}]}");
}
END_TEST

/* It lands at 4 m/s after 0.8 s, and leaves at 2, 1 and 0.5 m/s, 0.8 s and 0.4 s apart. */
START_TEST(a_grenade_rests_until_its_fuse_or_until_its_floor_goes)
{
    game *g = flown(ARMED(.bullet = "'speed':0,'gravity_scale':1,'lifetime':5,"
                                    "'bounce':{'count':-1,'rest_speed':0.6}",
                          .obstacles = FLOOR, .world = "'rules':{'gravity':5}"),
                    4);
    EXPECT_NEAR(events(g, "'type':'impact'"), 0.004,
                "[{'time':0.8,'rebound':[0,0,2]},{'time':1.6},{'time':2,'rebound':[0,0,0]}]");
    EXPECT_NEAR(call(g, "bullets", "{}"), 2e-4,
                "{'bullets':[{'position':[0,0,0],'velocity':[0,0,0]}]}");
    call(g, "tick", "{'remove_obstacles':[99]}");
    tick(g, 6, "");
    EXPECT_NEAR(events(g, "'type':'bullet_end'"), 0.002,
                "[{'time':5,'reason':'expired','position':[0,0,-2.5]}]");
}
END_TEST

START_TEST(a_bounce_too_low_to_fly_is_a_rest)
{
    game *g = flown(ARMED(.bullet = "'speed':3,'gravity_scale':1,'lifetime':30,"
                                    "'bounce':{'restitution':0.9,'rest_speed':0}",
                          .obstacles = FLOOR),
                    30);
    ck_assert_uint_lt(json_array_size(events(g, "'type':'impact'")), 60);
    EXPECT(events(g, "'type':'bullet_end'"), "[{'reason':'expired'}]");
}
END_TEST

START_TEST(a_slow_grenade_falls_off_a_wall_unless_it_is_sticky)
{
    for (int sticky = 0; sticky < 2; sticky++) {
        game *g = flown(ARMED(.bullet = text("'speed':10,'gravity_scale':1,'bounce':{"
                                             "'restitution':%g,'rest_speed':5}",
                                             sticky ? 0 : 0.1),
                              .obstacles = text(FLOOR ",%s", wall(1, 2, 3))),
                        2);
        ck_assert_double_eq_tol(number(call(g, "bullets", "{}"), "bullets.0.position.2"),
                                sticky ? 1.6 - 9.81 * 0.02 : 0, 0.002);
    }
}
END_TEST

START_TEST(a_bouncing_bullet_that_an_obstacle_closes_round_stops_at_once)
{
    game *g = flown(ARMED(.bullet = "'speed':10,'gravity_scale':0.01,'bounce':{'count':-1}"), 1);
    call(g, "tick", "{'time':1,'obstacles':[%s]}", wall(1, 9, 11));
    tick(g, 2, "");
    EXPECT(events(g, "'type':'impact'"), "[{'time':1,'outcome':'stop'}]");
}
END_TEST

START_TEST(endless_bouncing_stops_at_max_bounces)
{
    setup()->limits.max_bounces = 3;
    game *g = flown(ARMED(.bullet = "'hitscan':true,'bounce':{'count':-1}",
                          .obstacles = text("%s,%s", wall(1, 5, 6), wall(2, -6, -5))),
                    0);
    EXPECT(each(events(g, "'type':'impact'"), "outcome"), "['bounce','bounce','bounce','stop']");
}
END_TEST

START_TEST(a_sphere_slides_over_the_seams_between_obstacles_until_it_meets_a_step)
{
    game *g = ARMED(.bullet = "'speed':10,'radius':0.5",
                    .obstacles = "{'id':1,'min':[0,-9,-1],'max':[4,9,0]},"
                                 "{'id':2,'min':[4,-9,-1],'max':[8,9,0]},"
                                 "{'id':3,'min':[8,-9,-1],'max':[12,9,0]},"
                                 "{'id':4,'min':[12,-9,-1],'max':[16,9,0.1]}");
    call(g, "spawn", "{'bullet':'round','origin':[2,0,0.4]}");
    call(g, "spawn", "{'bullet':'round','origin':[3.9,0,0.4]}");
    tick(g, 2, "");
    EXPECT(events(g, "'type':'impact'"), "[{'time':0.77,'obstacle':4},{'time':0.96,'obstacle':4}]");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, no_speed_tunnels_through_a_sheet);
    tcase_add_test(tests, no_speed_tunnels_through_an_actor);
    tcase_add_test(tests, an_actor_is_met_on_his_way_between_two_ticks);
    tcase_add_test(tests, an_impact_carries_what_a_decal_needs);
    tcase_add_test(tests, radius_hits_actors_and_map_radius_hits_the_map);
    tcase_add_test(tests, a_growing_bullet_reaches_out_and_then_stays_its_size);
    tcase_add_test(tests, extra_traces_hit_actors_once_and_never_the_map);
    tcase_add_test(tests, a_shot_is_never_born_beyond_thin_glass);
    tcase_add_test(tests, an_obstacle_counts_from_when_it_appears_until_it_goes);
    tcase_add_test(tests, a_bounce_scales_the_whole_velocity_until_its_count_is_spent);
    tcase_add_test(tests, a_hitscan_bullet_ricochets_within_its_range_and_past_its_owner);
    tcase_add_test(tests, a_bounce_keeps_within_the_speed_limits);
    tcase_add_test(tests, a_grenade_rests_until_its_fuse_or_until_its_floor_goes);
    tcase_add_test(tests, a_bounce_too_low_to_fly_is_a_rest);
    tcase_add_test(tests, a_slow_grenade_falls_off_a_wall_unless_it_is_sticky);
    tcase_add_test(tests, a_bouncing_bullet_that_an_obstacle_closes_round_stops_at_once);
    tcase_add_test(tests, endless_bouncing_stops_at_max_bounces);
    tcase_add_test(tests, a_sphere_slides_over_the_seams_between_obstacles_until_it_meets_a_step);
}
