/* Bullets that launch others when they end or hit. */
#include <string.h>

#include "tests/sim/game.h"

#define CHEST_HIGH "'muzzle':[0,0,1]"
#define CHILD "'child':{'speed':1,'affects':[]}"
#define WALL "{'id':1,'min':[8,-50,-50],'max':[9,50,50]}"
#define PAIR "{'id':2,'position':[2.34,0,0]},{'id':3,'position':[4.34,0,0]}"

static json_t *children(game *g)
{
    return events(g, "'type':'bullet_spawn','bullet':'child'");
}

static game *flown(game *g)
{
    call(g, "fire", "{'actor':1}");
    tick(g, 1.5, "");
    return g;
}

START_TEST(each_condition_is_tested_when_the_bullet_ends)
{
    static const struct {
        const char *actors, *obstacles, *whens;
        int passes;
        double time;
    } fates[] = {
        {PAIR, "", " always hit_actor impact ", 0, 0.2},
        {"", WALL, " always no_actor_hit impact ", 0, 0.8},
        {"", "", " always no_actor_hit expiry ", 0, 1},
        {PAIR, WALL, " always hit_actor impact ", 2, 0.8},
        {PAIR, "", " always hit_actor expiry ", 2, 1},
    };
    const char *const whens[] = {"always", "hit_actor", "no_actor_hit", "impact", "expiry"};
    for (size_t i = 0; i < 25; i++) {
        const size_t fate = i / 5;
        game *g = flown(ARMED(.bullet = text("'speed':10,'lifetime':1,'penetrate':{'actors':%d},"
                                             "'chain':{'bullet':'child','when':'%s'}",
                                             fates[fate].passes, whens[i % 5]),
                              .bullets = CHILD, .shooter = CHEST_HIGH, .actors = fates[fate].actors,
                              .obstacles = fates[fate].obstacles));
        const bool goes_on = strstr(fates[fate].whens, text(" %s ", whens[i % 5]));
        EXPECT(children(g), goes_on ? text("[{'time':%g}]", fates[fate].time) : "[]");
    }
}
END_TEST

START_TEST(each_hit_tests_the_chain_at_every_hit)
{
    static const struct {
        const char *when, *times;
    } cases[] = {{"always", "[0.2,0.4]"},
                 {"hit_actor", "[0.2,0.4]"},
                 {"impact", "[0.2,0.4,0.8]"},
                 {"expiry", "[1]"},
                 {"no_actor_hit", "[]"}};
    for (size_t i = 0; i < 5; i++) {
        game *g = flown(ARMED(.bullet = text("'speed':10,'lifetime':1,'penetrate':{'actors':-1},"
                                             "'bounce':{'count':1},'chain':{'bullet':'child',"
                                             "'when':'%s','each_hit':true}",
                                             cases[i].when),
                              .bullets = CHILD, .shooter = CHEST_HIGH, .actors = PAIR,
                              .obstacles = WALL));
        EXPECT(each(children(g), "time"), cases[i].times);
    }
}
END_TEST

START_TEST(each_pose_places_and_points_the_child)
{
    static const struct {
        const char *pose, *child;
    } cases[] = {
        {"hit", "[{'position':[8,6,1.6],'velocity':[0.8,0.6,0]}]"},
        {"normal", "[{'position':[8,6,1.6],'velocity':[-1,0,0]}]"},
        {"reflect", "[{'position':[8,6,1.6],'velocity':[-0.8,0.6,0]}]"},
        {"source", "[{'position':[0,0,1.6],'velocity':[0.8,0.6,0]}]"},
        {"hit_owner_forward", "[{'position':[8,6,1.6],'velocity':[0,-1,0]}]"},
    };
    for (size_t i = 0; i < 5; i++) {
        game *g = ARMED(.bullet = text("'speed':10,'chain':{'bullet':'child','pose':'%s'}",
                                       cases[i].pose),
                        .bullets = CHILD, .shooter = "'aim':[4,3,0]", .obstacles = WALL);
        call(g, "fire", "{'actor':1}");
        call(g, "tick", "{'time':0.5,'actors':[{'id':1,'position':[-3,0,0],'aim':[0,-1,0]}]}");
        tick(g, 1.5, "");
        EXPECT_NEAR(children(g), 2e-4, cases[i].child);
    }
}
END_TEST

START_TEST(a_child_names_its_shot_parent_and_depth_and_starts_a_new_batch)
{
    game *g = flown(ARMED(.bullet = "'lifetime':0.1,'chain':{'bullet':'middle'}",
                          .bullets = CHILD ",'middle':{'lifetime':0.1,'count':2,"
                                           "'chain':{'bullet':'child','pose':'source'}}"));
    EXPECT(events(g, "'type':'bullet_spawn','shot_id':1,'owner':1"),
           "[{'bullet_id':1,'batch_id':1,'depth':0,'parent_id':null},"
           "{'bullet_id':2,'batch_id':2,'depth':1,'parent_id':1},"
           "{'bullet_id':3,'batch_id':2,'depth':1,'parent_id':1},"
           "{'bullet_id':4,'batch_id':3,'depth':2,'parent_id':2,'position':[0,0,1.6]},"
           "{'bullet_id':5,'batch_id':4,'depth':2,'parent_id':3}]");
}
END_TEST

START_TEST(a_child_may_hit_whom_its_parent_hit)
{
    game *g = flown(ARMED(.bullet = "'shared_hit_list':true,'chain':{'bullet':'child'}",
                          .bullets = "'child':{'shared_hit_list':true}", .actors = PAIR));
    EXPECT(events(g, "'type':'hit'"),
           "[{'victim':2,'bullet':'round'},{'victim':2,'bullet':'child'}]");
}
END_TEST

START_TEST(a_child_starts_on_the_near_side_of_a_wall)
{
    setup()->obj = "v 8 -9 -9\nv 8 9 -9\nv 8 0 9\nf 1 2 3\n";
    game *g = flown(ARMED(.bullet = "'hitscan':true,'chain':{'bullet':'child'}",
                          .bullets = "'child':{'hitscan':true,'launch':{'offset':[1,0,0]}}",
                          .actors = "{'id':2,'position':[12,0,0]}"));
    EXPECT(each(events(g, "'type':'bullet_end'"), "position"), "[[7.9999,0,1.6],[7.9999,0,1.6]]");
}
END_TEST

START_TEST(children_inherit_the_lock_and_may_inherit_velocity)
{
    game *g = ARMED(.bullet = "'speed':10,'lifetime':0.5,'chain':{'bullet':'child'}",
                    .bullets = "'child':{'speed':4,'inherit_velocity':0.5,"
                               "'homing':{'turn_rate':360}}",
                    .actors = "{'id':2,'position':[5,9,0]}");
    call(g, "fire", "{'actor':1,'lock':2}");
    tick(g, 3, "");
    EXPECT(children(g), "[{'velocity':[9,0,0]}]");
    EXPECT(events(g, "'type':'hit'"), "[{'victim':2,'bullet':'child'}]");
}
END_TEST

START_TEST(a_whole_chain_uses_the_arsenal_as_it_was_at_launch)
{
    game *g = ARMED(.bullet = "'lifetime':1,'chain':{'bullet':'child'}", .bullets = CHILD);
    call(g, "fire", "{'actor':1}");
    call(g, "update", "{'arsenal':{'bullets':{'child':{'speed':7}}}}");
    tick(g, 2, "{'actor':1,'do':'fire','at':0.5}");
    EXPECT(each(children(g), "velocity.0"), "[1,7]");
}
END_TEST

START_TEST(a_childs_randomness_ignores_what_else_is_in_flight)
{
    const char *drawn[2];
    for (int is_busy = 0; is_busy < 2; is_busy++) {
        game *g = ARMED(.bullet = "'lifetime':1,'count':2,'chain':{'bullet':'child'}",
                        .bullets = "'child':{'launch':{'spread':40}}");
        if (is_busy)
            call(g, "spawn", "{'bullet':'round','origin':[0,9,0]}");
        const json_t *own = events(flown(g), "'type':'bullet_spawn','depth':1,'owner':1");
        ck_assert(!json_equal(pick(own, "0.velocity"), pick(own, "1.velocity")));
        drawn[is_busy] = json_text(each(own, "velocity"));
    }
    ck_assert_str_eq(drawn[0], drawn[1]);
}
END_TEST

START_TEST(only_the_first_batch_answers_a_prediction)
{
    game *g = ARMED(.bullet = "'lifetime':1,'count':2,'chain':{'bullet':'child'},"
                              "'emitter':{'bullet':'child','interval':0.4}",
                    .bullets = CHILD);
    call(g, "fire", "{'actor':1,'prediction':41}");
    tick(g, 5, "");
    ck_assert_uint_eq(json_array_size(children(g)), 6);
    EXPECT(events(g, "'type':'prediction'"),
           "[{'actor':1,'prediction':41,'confirmed':true,'batch_id':1}]");
}
END_TEST

START_TEST(a_loop_is_refused_by_name)
{
    static const struct {
        const char *bullets, *loop;
    } cases[] = {
        {"'a':{'chain':{'bullet':'a'}}", "a -> a"},
        {"'a':{'chain':{'bullet':'b'}},'b':{'emitter':{'bullet':'a','interval':1}}", "a -> b -> a"},
        {"'a':{'chain':{'bullet':'b'}},'b':{'extends':'a'}", "b -> b"},
        {"'a':{'extends':'b'},'b':{'extends':'a'}", "a -> b -> a"},
    };
    for (size_t i = 0; i < 4; i++) {
        const json_t *why =
            refused(NULL, "create", "{'arsenal':{'bullets':{%s}}}", cases[i].bullets);
        ck_assert_msg(strstr(string(why, "detail"), cases[i].loop), "%s", json_text(why));
    }
    game *g = ARMED(.bullet = "'chain':{'bullet':'child'}", .bullets = CHILD);
    EXPECT(refused(g, "update", "{'arsenal':{'bullets':{'child':{'chain':{'bullet':'round'}}}}}"),
           "{'code':'invalid'}");
}
END_TEST

START_TEST(the_arsenal_reports_each_bullets_worst_case)
{
    /* A round makes 3 chained and 4 emitted launches of 5 children each. */
    game *g = ARMED(.bullet = "'count':2,'lifetime':1.1,'penetrate':{'actors':2},"
                              "'chain':{'bullet':'child','each_hit':true},"
                              "'emitter':{'bullet':'child','interval':0.25}",
                    .bullets = "'child':{'count':5,'affects':[]}",
                    .actors = PAIR ",{'id':4,'position':[54,0,0]}");
    EXPECT(call(g, "arsenal", "{}"),
           "{'bullets':{'round':{'worst_case_count':72},'child':{'worst_case_count':5}}}");
    EXPECT(call(flown(g), "dump", "{}"), "{'bullets':{'spawned':72}}");
}
END_TEST

START_TEST(a_definition_that_must_exceed_the_chain_cap_is_refused)
{
    const char *format = "{'arsenal':{'bullets':{'a':{'count':100,'chain':{'bullet':'b'}},"
                         "'b':{'count':100}}}}";
    const json_t *why = refused(NULL, "create", "%s", format);
    ck_assert_ptr_nonnull(strstr(string(why, "detail"), "max_chain_bullets"));
}
END_TEST

START_TEST(launches_past_the_chain_cap_are_dropped_and_reported)
{
    game_library();
    setup()->limits.max_chain_bullets = 6;
    game *g = flown(ARMED(.bullet = "'penetrate':{'actors':-1},"
                                    "'chain':{'bullet':'child','each_hit':true}",
                          .bullets = "'child':{'count':4,'affects':[]}", .actors = PAIR));
    EXPECT(events(g, "'type':'overload'"),
           "[{'limit':'max_chain_bullets','dropped':3,'shot_id':1}]");
    EXPECT(call(g, "dump", "{}"), "{'bullets':{'spawned':6,'dropped':3}}");
}
END_TEST

START_TEST(launches_past_the_worlds_cap_are_dropped_and_reported)
{
    setup()->limits.max_bullets = 5;
    game *g =
        ARMED(.bullet = "'count':3,'lifetime':1,'chain':{'bullet':'child'}", .bullets = CHILD);
    call(g, "fire", "{'actor':1}");
    tick(g, 2, "{'actor':1,'do':'fire','at':0.5}");
    EXPECT(events(g, "'type':'overload'"),
           "[{'time':0.5,'limit':'max_bullets','dropped':1,'shot_id':2}]");
    /* Each child took its parent's place. */
    EXPECT(call(g, "dump", "{}"), "{'bullets':{'live':5,'spawned':10,'dropped':1}}");
}
END_TEST

START_TEST(a_tick_that_exhausts_its_budget_ends_all_fire_and_reaches_its_time)
{
    setup()->limits.max_tick_work = 2000;
    game *g = ARMED(.bullet = "'lifetime':60,'speed':1,'attack':{'splash':{'radius':1}},"
                              "'chain':{'bullet':'child'}",
                    .bullets = CHILD);
    EXPECT(tick(g, 30, "{'actor':1,'do':'press','at':0}"), "{'time':30}");
    EXPECT(events(g, "'type':'overload'"), "[{'limit':'max_tick_work'}]");
    const size_t shots = json_array_size(events(g, "'type':'shot'"));
    ck_assert_uint_gt(shots, 10);
    ck_assert_uint_eq(json_array_size(events(g, "'type':'bullet_end','reason':'overload'")), shots);
    EXPECT(events(g, "'type':'explosion'"), "[]");
    EXPECT(children(g), "[]");

    EXPECT(tick(g, 31, ""), "{'events':[]}");
    EXPECT(call(g, "fire", "{'actor':1}"), "{'accepted':true}");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_condition_is_tested_when_the_bullet_ends);
    tcase_add_test(tests, each_hit_tests_the_chain_at_every_hit);
    tcase_add_test(tests, each_pose_places_and_points_the_child);
    tcase_add_test(tests, a_child_names_its_shot_parent_and_depth_and_starts_a_new_batch);
    tcase_add_test(tests, a_child_may_hit_whom_its_parent_hit);
    tcase_add_test(tests, a_child_starts_on_the_near_side_of_a_wall);
    tcase_add_test(tests, children_inherit_the_lock_and_may_inherit_velocity);
    tcase_add_test(tests, a_whole_chain_uses_the_arsenal_as_it_was_at_launch);
    tcase_add_test(tests, a_childs_randomness_ignores_what_else_is_in_flight);
    tcase_add_test(tests, only_the_first_batch_answers_a_prediction);
    tcase_add_test(tests, a_loop_is_refused_by_name);
    tcase_add_test(tests, the_arsenal_reports_each_bullets_worst_case);
    tcase_add_test(tests, a_definition_that_must_exceed_the_chain_cap_is_refused);
    tcase_add_test(tests, launches_past_the_chain_cap_are_dropped_and_reported);
    tcase_add_test(tests, launches_past_the_worlds_cap_are_dropped_and_reported);
    tcase_add_test(tests, a_tick_that_exhausts_its_budget_ends_all_fire_and_reaches_its_time);
}
