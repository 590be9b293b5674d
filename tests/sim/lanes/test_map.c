/* Lanes against the map: walls, the cache and the budget, cover selection, and the counts. */
#include "tests/sim/game.h"

#define WALL "{'id':1,'min':[7,-50,-5],'max':[7.2,50,50]}"
#define FRIEND "{'id':2,'team':1,'position':[0,5,0]}"
#define WALLED "{'verdict':'blocked_by_geometry','can_fire':false,'geometry_checked':true}"

static const char *const ways[] = {"'flight':false", "'flight':true"};

START_TEST(a_point_on_a_surface_is_reachable_at_any_angle)
{
    static const char *const bullets[] = {"'hitscan':true", "'speed':200,'radius':0.2",
                                          "'speed':200,'gravity_scale':1"};
    for (size_t i = 0; i < 3; i++) {
        game *g = ARMED(.bullet = bullets[i], .obstacles = FLOOR "," WALL);
        EXPECT(lane(g, "%s,'point':[7,3,1]", ways[_i]), "{'verdict':'clear'}");
        EXPECT(lane(g, "%s,'point':[-80,0,0]", ways[_i]), "{'verdict':'clear'}");
        EXPECT(lane(g, "%s,'point':[-80,0,-0.001]", ways[_i]), "{'verdict':'clear'}");
        EXPECT(lane(g, "%s,'point':[-80,0,-0.1]", ways[_i]), WALLED);
        EXPECT(lane(g, "%s,'point':[7.2,0,1]", ways[_i]), WALLED);
    }
}
END_TEST

START_TEST(a_levels_triangles_block_from_both_sides)
{
    setup()->obj = "v 5 -9 -9\nv 5 9 -9\nv 5 0 9\nf 1 2 3\n";
    game *g = ARMED(.actors = NULL);
    EXPECT(lane(g, "%s,'point':[10,0,1]", ways[_i]), WALLED);
    EXPECT(lane(g, "%s,'origin':[10,0,1],'point':[0,0,1]", ways[_i]), WALLED);
    EXPECT(lane(g, "%s,'point':[5,0,1]", ways[_i]), "{'verdict':'clear'}");
    EXPECT(lane(g, "%s,'point':[5.1,0,1]", ways[_i]), WALLED);
}
END_TEST

START_TEST(a_muzzle_does_not_see_past_the_wall_that_it_pokes_through)
{
    game *g =
        ARMED(.weapon = "'muzzle':[1,0,0]", .shooter = "'position':[6.6,0,0]", .obstacles = WALL);
    EXPECT(lane(g, "%s,'point':[20,0,1]", ways[_i]), WALLED);
}
END_TEST

START_TEST(a_material_says_whether_it_blocks_sight_or_bullets)
{
    static const struct {
        const char *material;
        bool blocks[2];
    } cases[] = {{"chain_link", {false, false}},
                 {"tall_grass", {true, false}},
                 {"glass", {false, true}},
                 {"undefined", {true, true}}};
    for (size_t i = 0; i < 4; i++) {
        game *g = ARMED(.materials = "'glass':{'blocks':['bullets']}",
                        .obstacles = text("{'id':1,'min':[7,-5,-5],'max':[8,5,5],'material':'%s'}",
                                          cases[i].material));
        EXPECT(lane(g, "%s,'point':[10,0,1]", ways[_i]),
               cases[i].blocks[_i] ? WALLED : "{'verdict':'clear'}");
    }
}
END_TEST

START_TEST(the_maps_answer_is_reused_until_it_is_stale)
{
    game *g = ARMED(.obstacles = WALL);
    EXPECT(lane(g, "'point':[10,0,1]"), "{'cached':false}");
    tick(g, 0.09, "");
    EXPECT(lane(g, "'point':[10,0,1]"),
           "{'verdict':'blocked_by_geometry','cached':true,'geometry_checked':true}");
    EXPECT(lane(g, "'point':[10,0.001,1]"), "{'cached':false}");
    EXPECT(lane(g, "'point':[10,0,1],'origin':[0,0,1.601]"), "{'cached':false}");
    tick(g, 0.101, "");
    EXPECT(lane(g, "'point':[10,0,1]"), "{'cached':false}");
    call(g, "update", "{'lane':{'stale_after':0}}");
    EXPECT(lane(g, "'point':[10,0,1]"), "{'cached':false}");
    EXPECT(call(g, "dump", "{}"), "{'lanes':{'checks':6,'traces':5,'cache_hits':1}}");
}
END_TEST

START_TEST(a_change_to_the_map_or_its_materials_empties_the_cache)
{
    const char *door = "{'obstacles':[{'id':1,'min':[7,-5,-5],'max':[8,5,5],'material':'door'}]}";
    game *g = ARMED(.actors = NULL);
    EXPECT(lane(g, "'point':[10,0,1]"), "{'verdict':'clear'}");
    call(g, "tick", "%s", door);
    EXPECT(lane(g, "'point':[10,0,1]"), "{'verdict':'blocked_by_geometry','cached':false}");
    call(g, "tick", "%s", door);
    EXPECT(lane(g, "'point':[10,0,1]"), "{'cached':true}");
    call(g, "update", "{'arsenal':{'materials':{'door':{'blocks':[]}}}}");
    EXPECT(lane(g, "'point':[10,0,1]"), "{'verdict':'clear','cached':false}");
    call(g, "tick", "{'remove_obstacles':[1]}");
    EXPECT(lane(g, "'point':[10,0,1]"), "{'cached':false}");
}
END_TEST

START_TEST(the_cache_never_hides_a_friend)
{
    game *g = ARMED(.actors = FRIEND);
    EXPECT(lane(g, "'point':[10,0,1]"), "{'verdict':'clear'}");
    call(g, "tick", "{'actors':[{'id':2,'position':[5,0,0]}]}");
    EXPECT(lane(g, "'point':[10,0,1]"), "{'verdict':'blocked_by_friendly','cached':true}");
    call(g, "tick", "{'actors':[{'id':2,'position':[5,1,0]}]}");
    EXPECT(lane(g, "'point':[10,0,1]"), "{'verdict':'grazing','cached':true}");
}
END_TEST

START_TEST(past_the_budget_a_query_says_so_and_still_minds_friends)
{
    game *g =
        ARMED(.actors = FRIEND, .obstacles = WALL, .world = "'lane':{'max_traces_per_tick':1}");
    EXPECT(lane(g, "%s,'point':[10,0,1]", ways[_i]), WALLED);
    tick(g, 0, "");
    EXPECT(lane(g, "%s,'point':[10,1,1]", ways[_i]),
           "{'verdict':'clear','geometry_checked':false}");
    EXPECT(lane(g, "%s,'point':[0,10,1]", ways[_i]), "{'verdict':'blocked_by_friendly'}");
    EXPECT(call(g, "fire", "{'actor':1,'point':[10,2,1],'only_if_clear':true}"),
           "{'lane_result':" WALLED "}");
    EXPECT(call(g, "dump", "{}"), "{'lanes':{'checks':3,'traces':1,'without_trace':2}}");
    tick(g, 0.01, "");
    EXPECT(lane(g, "%s,'point':[10,1,1]", ways[_i]), WALLED);
}
END_TEST

static const char *many_origins(int count, const char *rest)
{
    const char *all = "";
    for (int i = 0; i < count; i++)
        all = text("%s%s{'shooter':1,'origin':[0,%g,1],%s}", all, i ? "," : "",
                   (i - count / 2.0) / 10, rest);
    return all;
}

/* A pillar halfway hides the target from origins within twice its half width. */
START_TEST(hundreds_of_places_are_judged_in_one_request)
{
    game *g = ARMED(.actors = "{'id':2,'position':[10,0,0]}",
                    .obstacles = "{'id':1,'min':[5,-1.02,0],'max':[5.01,1.02,3]}");
    const char *queries = many_origins(300, "'target':2,'advice':false");
    for (int round = 0; round < 2; round++) {
        const json_t *results = pick(call(g, "lanes", "{'lanes':[%s]}", queries), "lanes");
        for (size_t i = 0; i < 300; i++)
            EXPECT(json_array_get(results, i),
                   text("{'can_fire':%s,'cached':%s}", i < 130 || i > 170 ? "true" : "false",
                        round ? "true" : "false"));
    }
}
END_TEST

START_TEST(a_head_can_show_above_cover_that_hides_the_centre)
{
    game *g = ARMED(.actors = text("{'id':2,'position':[10,0,0],'body':'%s'}",
                                   _i ? "human_hitboxes" : "human"),
                    .obstacles = "{'id':1,'min':[9,-2,0],'max':[9.2,2,1.4]}");
    EXPECT(lane(g, "'target':2"), WALLED);
    EXPECT(lane(g, "'target':2,'zone':'head'"), "{'verdict':'clear'}");
    call(g, "fire", "{'actor':1,'target':2,'zone':'head','only_if_clear':true}");
    EXPECT(events(g, "'type':'hit'"), "[{'victim':2,'zone':'head'}]");
}
END_TEST

START_TEST(the_dump_counts_each_verdict)
{
    game *g = ARMED(.obstacles = WALL,
                    .actors = FRIEND ",{'id':3,'team':1,'position':[0,-1,0]},{'id':4}");
    lane(g, "'point':[-10,0,1],'ignore':[3]");
    lane(g, "'point':[-10,0,1]");
    lane(g, "'point':[0,10,1]");
    lane(g, "'point':[10,0,1]");
    lane(g, "'point':[0,-10,1]");
    lane(g, "'target':99");
    EXPECT(call(g, "dump", "{}"),
           "{'lanes':{'checks':5,'clear':1,'grazing':1,'blocked_by_friendly':1,'blocked_by_"
           "geometry':1,"
           "'muzzle_blocked':1,'traces':4,'cache_hits':1,'without_trace':0,'registered':3}}");
    call(g, "tick", "{'remove_actors':[2],'actors':[{'id':3,'unset':['team']}]}");
    EXPECT(call(g, "dump", "{}"), "{'lanes':{'registered':1}}");
}
END_TEST

START_TEST(past_a_requests_allowance_a_query_is_refused_whole_or_answered_whole)
{
    setup()->limits.max_query_work = 3;
    game *g = ARMED(.actors = "{'id':2,'team':1,'position':[2.5,0.2,0],'velocity':[0,1,0]}");
    const char *query = "{'shooter':1,'origin':[0,0,1],'point':[10,0,1]}";
    for (int request = 0; request < 2; request++)
        EXPECT_NEAR(call(g, "lanes", "{'lanes':[%s,%s]}", query, query), 0.03,
                    "{'lanes':[{'seconds_until_fire':1.14,'sidestep':[0,-1.55,0]},"
                    "{'reason':'over_budget','can_fire':false,'verdict':null}]}");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_point_on_a_surface_is_reachable_at_any_angle, 0, 2);
    tcase_add_loop_test(tests, a_levels_triangles_block_from_both_sides, 0, 2);
    tcase_add_loop_test(tests, a_muzzle_does_not_see_past_the_wall_that_it_pokes_through, 0, 2);
    tcase_add_loop_test(tests, a_material_says_whether_it_blocks_sight_or_bullets, 0, 2);
    tcase_add_test(tests, the_maps_answer_is_reused_until_it_is_stale);
    tcase_add_test(tests, a_change_to_the_map_or_its_materials_empties_the_cache);
    tcase_add_test(tests, the_cache_never_hides_a_friend);
    tcase_add_loop_test(tests, past_the_budget_a_query_says_so_and_still_minds_friends, 0, 2);
    tcase_add_test(tests, hundreds_of_places_are_judged_in_one_request);
    tcase_add_loop_test(tests, a_head_can_show_above_cover_that_hides_the_centre, 0, 2);
    tcase_add_test(tests, the_dump_counts_each_verdict);
    tcase_add_test(tests, past_a_requests_allowance_a_query_is_refused_whole_or_answered_whole);
}
