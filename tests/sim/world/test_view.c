/* Looking at a world: what a view holds, the record of lanes, and that looking changes nothing. */
#include <math.h>

#include "service/base/mem.h"
#include "service/sim/world_view.h"
#include "tests/sim/copies.h"
#include "tests/sim/firefight.h"
#include "tests/sim/game.h"

/* The friend's hull is 0.16 m from a level lane along x, and he walks away from it. */
#define PAIR                                                                                       \
    "{'id':2,'team':2,'position':[10,0,0.7]},{'id':3,'team':1,'position':[5,0.5,0],'velocity':[0," \
    "2,0]}"
#define RECORD "{'record_lanes':true}"

START_TEST(a_lane_is_recorded_with_its_path_its_settings_and_where_friends_will_be)
{
    game *g = ARMED(.actors = PAIR);
    lane(g, "'target':2");
    EXPECT(call(g, "view", RECORD), "{'recorded_lanes':[],'lane_seq':0}");
    const json_t *answer =
        lane(g, "'target':2,'lane':{'radius':0.3,'overshoot':2,'lookahead':0.5}");
    const json_t *view = call(g, "view", "{}");
    EXPECT(view, "{'lane_seq':1,'recorded_lanes':[{'time':0,'shooter':1,'target':2,'weapon':'gun',"
                 "'flight':false,'only_if_clear':false,'elsewhere':false,"
                 "'path':[[0,0,1.6],[12,0,1.6]],'radius':0.3,'graze_margin':0.45,'flare':0,"
                 "'lookahead':0.5,'result':{'verdict':'blocked_by_friendly'},'friends':["
                 "{'actor':3,'position':[5,0.5,0],'projected':[5,1.5,0]}]}]}");
    ck_assert(json_equal(pick(view, "recorded_lanes.0.result"), answer));
    ck_assert_double_eq(number(view, "recorded_lanes.0.friends.0.closest_approach"),
                        number(answer, "closest_approach"));
}
END_TEST

START_TEST(every_callers_lanes_are_recorded_but_not_a_previews_or_a_views_own)
{
    game *g = ARMED(.actors = PAIR, .mode = "'spread':{'base':45}");
    call(g, "view", RECORD);
    call(g, "tick",
         "{'dt':1,'commands':[{'actor':1,'do':'fire','target':2,'only_if_clear':true,'at':0.25}],"
         "'lanes':[{'shooter':1,'point':[0,-9,0],'origin':[1,-1,1]}]}");
    lane(g, "'target':2,'flight':true");
    lane(g, "'target':77");
    call(g, "preview", "{'actor':1,'target':2,'only_if_clear':true}");
    call(g, "view", "{'lanes':[{'shooter':1,'target':2}]}");
    EXPECT(call(g, "view", "{}"),
           "{'lane_seq':3,'recorded_lanes':[{'time':0.25,'only_if_clear':true,'flight':true,'flare'"
           ":1},"
           "{'time':1,'elsewhere':true,'target':null,'path':[[1,-1,1],[0,-9,0]]},"
           "{'only_if_clear':false,'flight':true}]}");
    EXPECT(call(g, "view", "{'lanes_after':2}"), "{'recorded_lanes':[{'flight':true}]}");
    EXPECT(call(g, "view", "{'lanes_after':9}"), "{'recorded_lanes':[],'lane_seq':3}");

    world_stop_recording(g->world);
    lane(g, "'target':2");
    EXPECT(call(g, "view", "{}"), "{'recorded_lanes':[],'lane_seq':3}");
}
END_TEST

/* At 10 m/s under 10 m/s², the high arc to a level point 5 m off leaves at 75°: its top is
 * (10 sin 75°)² / 20 = 4.665 m above the muzzle. */
START_TEST(a_flight_checks_path_is_the_arc)
{
    game *g = ARMED(.bullet = "'speed':10,'gravity_scale':1", .world = "'rules':{'gravity':10}");
    const json_t *path = pick(
        call(g, "view", "{'lanes':[{'shooter':1,'point':[5,0,1.6],'flight':true,'arc':'high'}]}"),
        "lanes.0.path");
    double top = 0;
    for (size_t i = 0; i < json_array_size(path); i++)
        top = fmax(top, number(path, text("%zu.2", i)));
    ck_assert_double_eq_tol(top, 1.6 + 4.665, 0.05);
    EXPECT_NEAR(json_array_get(path, json_array_size(path) - 1), 0.02, "[5,0,1.6]");
}
END_TEST

START_TEST(the_blocker_comes_first_and_then_the_nearest_friends)
{
    const char *actors =
        "{'id':2,'team':2,'position':[20,0,0.7]},{'id':3,'team':1,'position':[25,0,0]},"
        "{'id':4,'team':1,'position':[9,9,0]},{'id':5,'team':2,'position':[9,-1.4,0]}";
    static const double asides[] = {2.0, 1.5, 2.4, 1.7, 1.6, 2.2, 1.8};
    for (int i = 0; i < 7; i++)
        actors = text("%s,{'id':%d,'team':1,'position':[%d,%g,0]}", actors, 10 + i, 3 + 2 * i,
                      asides[i]);
    game *g = ARMED(.actors = actors);
    const json_t *view = call(
        g, "view", "{'lanes':[{'shooter':1,'target':2},{'shooter':1,'target':2,'flight':true}]}");
    EXPECT(each(pick(view, "lanes.0.friends"), "actor"), "[11,14,13,16,10,15]");
    EXPECT(each(pick(view, "lanes.1.friends"), "actor"), "[3,11,14,13,16,10]");
    EXPECT(pick(view, "lanes.1.friends.0"), "{'closest_approach':null}");
}
END_TEST

START_TEST(the_record_keeps_the_latest_1024)
{
    game *g = ARMED(.actors = NULL);
    call(g, "view", RECORD);
    for (int i = 1; i <= 1030; i++)
        lane(g, "'point':[%d,0,0]", i);
    const json_t *lanes = pick(call(g, "view", "{}"), "recorded_lanes");
    ck_assert_uint_eq(json_array_size(lanes), 1024);
    for (int i = 0; i < 1024; i++)
        ck_assert_double_eq(number(lanes, text("%d.path.1.0", i)), i + 7);
    EXPECT(call(g, "view", "{'lanes_after':1029}"),
           "{'recorded_lanes':[{'path':[[0,0,1.6],[1030,0,0]]}]}");
}
END_TEST

/* A failure to allocate would overload the tick, and so let a watcher change the game. */
START_TEST(noting_lanes_allocates_nothing)
{
    game *g = ARMED(.actors = PAIR, .world = "'lane':{'check_geometry':false}");
    lane(g, "'target':2");
    call(g, "view", RECORD);
    msg_lane_query query = {.shooter = 1, .target = 2, .has = {.shooter = true, .target = true}};
    arena memory = {0};
    const size_t before = mem_in_use();
    for (int i = 0; i < 100; i++)
        ck_assert(world_lanes(g->world, &(msg_lanes){.lanes = {&query, 1}}, &memory,
                              &(msg_lanes_reply){0}, &(problem){0}));
    arena_release(&memory);
    ck_assert_uint_eq(mem_in_use(), before);
    EXPECT(call(g, "view", "{'lanes_after':100}"), "{'lane_seq':100}");
}
END_TEST

START_TEST(a_views_own_query_neither_spends_the_budget_nor_uses_the_cache)
{
    game *g = ARMED(.obstacles = "{'id':1,'min':[7,-5,-5],'max':[8,5,5]}",
                    .world = "'lane':{'max_traces_per_tick':1}");
    const char *own = "{'lanes':[{'shooter':1,'point':[9,0,1]}]}";
    const char *walled = "{'verdict':'blocked_by_geometry','geometry_checked':true,'cached':false}";
    const json_t *dump = call(g, "dump", "{}");
    EXPECT(pick(call(g, "view", "%s", own), "lanes.0.result"), walled);
    ck_assert(json_equal(call(g, "dump", "{}"), dump));
    EXPECT(actor_of(g, 1), "{'last_lane':null}");
    EXPECT(lane(g, "'point':[9,0,1]"), walled);
    EXPECT(pick(call(g, "view", "%s", own), "lanes.0.result"), walled);
}
END_TEST

START_TEST(a_bad_query_gets_its_reason_and_a_bad_request_its_field)
{
    game *g = ARMED(.actors = PAIR);
    EXPECT(call(g, "view", "{'lanes':[{'shooter':1,'target':2},{'shooter':9,'target':2}]}"),
           "{'lanes':[{'target':2},{'shooter':9,'path':[],'result':{'reason':'unknown_actor'}}]}");
    EXPECT(refused(g, "view", "{'max_bullets':-1}"), "{'pointer':'/max_bullets'}");
    EXPECT(refused(g, "view", "{'record_lanes':true,'preview':{'do':'reload'}}"),
           "{'pointer':'/preview/do'}");
    lane(g, "'target':2");
    EXPECT(call(g, "view", "{}"), "{'lane_seq':0}");
}
END_TEST

START_TEST(a_view_has_hulls_bullets_and_the_latest_events_in_the_worlds_frame)
{
    game *g = ARMED(.bullet = "'speed':1000,'count':3,'grow':{'radius':40,'time':1}",
                    .world = "'frame':'unreal'");
    tick(g, 0.5, "{'actor':1,'do':'spawn','bullet':'round','at':0}");
    EXPECT(call(g, "view", "{'max_bullets':1,'max_events':2}"),
           "{'axes':{'forward':[1,0,0],'right':[0,1,0],'up':[0,0,1],'per_metre':100},"
           "'hulls':[{'radius':34,'height':180,'eye':160}],'stats':{'bullets':{'live':3}},"
           "'bullets':[{'position':[500,0,160],'velocity':[1000,0,0],'radius':20}],"
           "'events':[{'seq':2},{'seq':3}],'missed':1,'seq':3,'arsenal':null,'preview':null}");
    EXPECT(call(g, "view", "{'after':2}"),
           "{'bullets':[{},{},{}],'events':[{'seq':3}],'missed':0}");
}
END_TEST

START_TEST(a_watched_firefight_goes_exactly_as_an_unwatched_one)
{
    firefight f;
    setup()->obj = firefight_level;
    game *alone = game_create("%s", firefight_begin(&f, 20 + (uint64_t)_i)),
         *watched = forked(alone, NULL);
    double recorded = 0;
    for (int i = 0; i < 150; i++) {
        const json_t *view =
            call(watched, "view",
                 "{'record_lanes':true,'record_rewinds':true,'lanes_after':%.0f,'max_events':0,"
                 "'preview':{'actor':%d,'target':1,'only_if_clear':true},"
                 "'lanes':[{'shooter':1,'target':2},{'shooter':2,'target':3,'flight':true}]}",
                 recorded, 2 + i % 4);
        recorded = number(view, "lane_seq");
        bool is_update;
        const char *request = firefight_next(&f, &is_update),
                   *method = is_update ? "update" : "tick";
        ck_assert_msg(
            json_equal(call(alone, method, "%s", request), call(watched, method, "%s", request)),
            "seed %d, call %d", 20 + _i, i);
    }
    firefight_end(&f);
    ck_assert_double_gt(recorded, 20);
    ck_assert_str_eq(hash_of(watched), hash_of(alone));
    ck_assert(json_equal(call(watched, "dump", "{}"), call(alone, "dump", "{}")));
    ck_assert(json_equal(call(watched, "get", "{}"), call(alone, "get", "{}")));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_lane_is_recorded_with_its_path_its_settings_and_where_friends_will_be);
    tcase_add_test(tests, every_callers_lanes_are_recorded_but_not_a_previews_or_a_views_own);
    tcase_add_test(tests, a_flight_checks_path_is_the_arc);
    tcase_add_test(tests, the_blocker_comes_first_and_then_the_nearest_friends);
    tcase_add_test(tests, the_record_keeps_the_latest_1024);
    tcase_add_test(tests, noting_lanes_allocates_nothing);
    tcase_add_test(tests, a_views_own_query_neither_spends_the_budget_nor_uses_the_cache);
    tcase_add_test(tests, a_bad_query_gets_its_reason_and_a_bad_request_its_field);
    tcase_add_test(tests, a_view_has_hulls_bullets_and_the_latest_events_in_the_worlds_frame);
    tcase_add_loop_test(tests, a_watched_firefight_goes_exactly_as_an_unwatched_one, 0, 2);
}
