/* Obstacles through a tick and in the past, and projectiles that catch up. */
#include <string.h>

#include "tests/sim/copies.h"
#include "tests/sim/staging.h"

#define FIRE(members) "{'actor':1,'do':'fire'," members "}"
#define TARGET "{'id':2,'position':[10,0,0]}"

static const dvec3 eye = {0, 0, 1.6}, still = {0}, pane = {0.05, 1, 3};

static const char *door(int form, dvec3 center)
{
    return text("{'id':1,'center':%s,%s}", vector_text(center), box_as(form, pane));
}

START_TEST(a_rewound_ray_meets_a_door_as_it_was)
{
    game *g = ARMED(.obstacles = door(FORM, (dvec3){5, 0, 0}));
    motion m = moving((dvec3){5, 0, 0}, (dvec3){2, 0, 0}, 80);
    move_obstacle(g, &m, 1, PACE);
    game *const twins[] = {g, restored(g), forked(g, NULL)};
    for (size_t i = 0; i < 3; i++)
        EXPECT(ray_east(twins[i], eye, "'rewind':0.25"), "{'obstacle':1,'distance':6.4}");
}
END_TEST

START_TEST(a_rewound_shot_and_its_splash_meet_the_door_as_it_was)
{
    static const char *const rounds[] = {
        "'hitscan':true,'attack':{'damage':10}", "'speed':900,'attack':{'damage':10}",
        "'hitscan':true,'range':3,'attack':{'splash':{'damage':10,'radius':9,'inner_radius':9}}",
        "'speed':900,'range':3,'attack':{'splash':{'damage':10,'radius':9,'inner_radius':9}}"};
    for (int i = 0; i < 8; i++) {
        const bool closes = i >= 4;
        const dvec3 start = {5, closes ? 10 : -6, 0};
        game *g = ARMED(.bullet = rounds[i % 4], .actors = TARGET, .obstacles = door(FORM, start));
        motion m = moving(start, (dvec3){0, closes ? -10 : 10, 0}, 0);
        move_obstacle(g, &m, 1, PACE);
        call(g, "tick", "{'continuous':%s,'commands':[" FIRE("'rewind':0.4") "]}",
             PACE.is_realtime ? "true" : "false");
        ck_assert_msg(damage_to(g, 2) == (closes ? 10 : 0), "round %d", i);
    }
}
END_TEST

START_TEST(the_obstacle_that_carries_the_shooter_is_not_rewound)
{
    /* A lift that goes down had its deck above his eye 0.4 s ago. */
    game *g = ARMED(.bullet = _i % 2 ? NULL : "'speed':900,'attack':{'damage':10}",
                    .shooter = "'position':[0,0,5]", .actors = "{'id':2,'position':[10,0,2]}",
                    .obstacles =
                        text("{'id':1,'center':[0,0,4.9],%s}", box_as(_i / 2, (dvec3){9, 9, 0.1})));
    call(g, "tick",
         "{'time':1,'actors':[{'id':1,'position':[0,0,0]}],'obstacles':[{'id':1,"
         "'center':[0,0,-0.1]}],'commands':[" FIRE("'rewind':0.4,'target':2") "]}");
    ck_assert_double_eq(damage_to(g, 2), 10);
}
END_TEST

START_TEST(a_rewind_sees_what_has_since_gone_or_changed_and_not_what_has_come)
{
    static const char *const changes[] = {
        "'remove_obstacles':[1]", "'obstacles':[{'id':1,'half_size':[1,1,1]}]",
        "'obstacles':[{'id':1,'center':[2,0,0],'teleport':true}]",
        "'obstacles':[{'id':2,'center':[2,0,0],'half_size':[1,1,3]}]",
        "'remove_obstacles':[1],'obstacles':[{'id':1,'center':[2,0,0],'half_size':[1,1,3]}]"};
    game *g = ARMED(.obstacles = door(FORM, (dvec3){5, 0, 0}));
    call(g, "tick", "{'time':1,%s}", changes[_i / FORM_COUNT]);
    tick(g, 1.2, "");
    g = restored(g);
    EXPECT(ray_east(g, eye, "'rewind':0.3"), "{'obstacle':1,'distance':4.95}");
    ck_assert(!holds(ray_east(g, eye, "'rewind':0.1"), "{'distance':4.95}", 0.01));
}
END_TEST

START_TEST(a_jump_sweeps_nothing_and_a_move_does)
{
    static const struct {
        const char *tick, *entry;
        size_t impacts;
    } cases[] = {{"'dt':1", "", 1},
                 {"'dt':0.11", "", 1},
                 {"'dt':0.09", "", 0},
                 {"'dt':0", "", 0},
                 {"'dt':1", ",'teleport':true", 0},
                 {"'dt':1", ",'half_size':[1,1,1]", 0},
                 {"'dt':0,'continuous':true", "", 1},
                 {"'dt':0,'continuous':true", ",'teleport':true", 0}};
    game *g = ARMED(.bullet = "'speed':0,'lifetime':9", .obstacles = door(FORM, (dvec3){5, 0, 0}));
    call(g, "spawn", "{'bullet':'round','origin':[10,0,0]}");
    tick(g, 1, "");
    call(g, "tick", "{%s,'obstacles':[{'id':1,'center':[15,0,0]%s}]}", cases[_i / FORM_COUNT].tick,
         cases[_i / FORM_COUNT].entry);
    tick(g, 3, "");
    ck_assert_uint_eq(json_array_size(events(g, "'type':'impact'")),
                      cases[_i / FORM_COUNT].impacts);
}
END_TEST

START_TEST(a_fast_train_that_keeps_its_speed_moves_and_does_not_jump)
{
    game *g = ARMED(.bullet = "'speed':0", .obstacles = door(FORM, (dvec3){5, 0, 0}));
    call(g, "spawn", "{'bullet':'round','origin':[107,0,0]}");
    motion m = moving((dvec3){5, 0, 0}, (dvec3){150, 0, 0}, 0);
    move_obstacle(g, &m, 1, PACE);
    EXPECT(events(g, "'type':'impact'"), "[{'obstacle':1}]");
}
END_TEST

START_TEST(of_two_entries_for_one_obstacle_the_later_place_holds)
{
    static const char *const pairs[] = {"'center':[9,0,0]},{'id':1,'center':[7,0,0]",
                                        "'center':[7,0,0]},{'id':1,'center':[5,0,0]",
                                        "'center':[7,0,0]},{'id':1,'rotation':[1,0,0,0]",
                                        "'center':[7,0,0]},{'id':1,'center':[null,0,0]"};
    game *g = ARMED(.obstacles = door(AS_BOX, (dvec3){5, 0, 1.6}));
    call(g, "tick", "{'obstacles':[{'id':1,'center':[5,0,0],'half_size':[0.05,3,3]}]}");
    call(g, "tick", "{'time':1,'obstacles':[{'id':1,%s}]}", pairs[_i]);
    EXPECT(ray_east(g, eye, ""), _i == 1 ? "{'distance':4.95}" : "{'distance':6.95}");
    EXPECT(ray_east(g, eye, "'rewind':0.5"), _i == 1 ? "{'distance':4.95}" : "{'distance':5.95}");
}
END_TEST

START_TEST(a_door_that_has_stopped_is_not_foreseen_to_go_on)
{
    game *g = ARMED(.bullet = "'speed':5,'attack':{'damage':10}", .actors = TARGET,
                    .obstacles = door(FORM, (dvec3){5, 5, 0}));
    motion m = moving((dvec3){5, 5, 0}, (dvec3){0, -2.5, 0}, 0);
    move_obstacle(g, &m, 1, PACE);
    EXPECT(pick(call(g, "preview", "{'actor':1,'bullet':'round'}"), "events.1"),
           "{'type':'impact'}");
    m.velocity = still;
    move_obstacle(g, &m, 1.1, PACE);
    EXPECT(pick(call(g, "preview", "{'actor':1,'bullet':'round'}"), "events.1"), "{'type':'hit'}");
}
END_TEST

START_TEST(an_obstacle_turns_in_any_frame)
{
    static const char *const forms[] = {
        "'half_size':S[0.1,1,3]", "'shapes':[{'box':{'center':[0,0,0],'half_size':O[0.1,1,3]}}]",
        "'shapes':[{'capsule':{'a':O[0,0,1.6],'b':O[0,-1,1.6],'radius':L[0.1]}}]"};
    for (size_t i = 0; i < 3; i++) {
        game *g = game_create("%s", in_frame(_i, text("{'frame':F,'obstacles':[{'id':1,"
                                                      "'center':P[10,0,0],%s}]}",
                                                      forms[i])));
        call(g, "tick", "%s",
             in_frame(_i, "{'time':1,'obstacles':[{'id':1,'rotation':R[0,0,90]}]}"));
        EXPECT_NEAR(call(g, "trace", "%s",
                         in_frame(_i, "{'rays':[{'origin':P[0,0.5,1.6],"
                                      "'direction':P[1,0,0],'rewind':0.5}]}")),
                    1e-5, in_frame(_i, "{'hits':[{'distance':L[9.358578644]}]}"));
    }
}
END_TEST

START_TEST(an_unknown_mesh_is_rejected_by_name)
{
    const json_t *reply = call(game_create("{}"), "tick", "{'obstacles':[{'id':1,'mesh':'gate'}]}");
    EXPECT(reply, "{'rejected':[{'pointer':'/obstacles/0/mesh','reason':'unknown_mesh'}]}");
    ck_assert_ptr_nonnull(strstr(string(reply, "rejected.0.detail"), "`gate`"));
}
END_TEST

START_TEST(a_ray_can_be_limited_to_the_map_or_to_actors)
{
    game *g = ARMED(.actors = TARGET, .obstacles = door(AS_BOX, (dvec3){_i ? 5 : 15, 0, 0}));
    EXPECT(ray_east(g, eye, "'against':['map']"), "{'kind':'map'}");
    EXPECT(ray_east(g, eye, "'against':['actors']"), "{'actor':2}");
    EXPECT(ray_east(g, eye, "'against':[]"), "{'kind':'none'}");
}
END_TEST

START_TEST(a_rewound_projectile_was_launched_that_long_ago)
{
    game *g = ARMED(.bullet = _i ? "'speed':20,'gravity_scale':1,'catch_up':false"
                                 : "'speed':20,'gravity_scale':1");
    EXPECT(tick(g, 1, FIRE("'rewind':0.2")), "{'commands':[{'shot_id':1}]}");
    EXPECT(events(g, "'type':'bullet_spawn'"), _i ? "[{'time':1,'age':null,'position':[0,0,1.6]}]"
                                                  : "[{'time':1,'age':0.2,'position':[0,0,1.6]}]");
    EXPECT_NEAR(first_bullet(g), 2e-3,
                _i ? "{'age':0,'position':[0,0,1.6]}" : "{'age':0.2,'position':[4,0,1.4038]}");
}
END_TEST

START_TEST(a_projectile_catches_up_through_where_a_runner_was)
{
    /* He crossed the line of fire at 0.8 s. A round launched at 0.7 s got there just then. */
    game *g = ARMED(.bullet = "'speed':100,'attack':{'damage':10}",
                    .actors = "{'id':2,'position':[10,-8,0],'velocity':[0,10,0]}");
    run_until(g, 1, pacings[_i].rate);
    EXPECT(pick(call(g, "preview", "{'actor':1,'bullet':'round','rewind':0.3}"), "events.1"),
           "{'victim':2}");
    EXPECT(pick(call(g, "preview", "{'actor':1,'bullet':'round','rewind':0.2}"), "events.1"),
           "{'type':'bullet_end'}");
    call(g, "fire", "{'actor':1,'rewind':0.3}");
    EXPECT_NEAR(events(g, "'type':'hit'"), 0.005, "[{'time':1,'victim':2,'rewind':0.203}]");
}
END_TEST

START_TEST(a_mine_that_catches_up_rides_the_deck_that_it_stuck_to)
{
    game *g = ARMED(.bullet = "'speed':100,'bounce':{'restitution':0}",
                    .obstacles = door(FORM, (dvec3){5.05, -6.5, 0}));
    motion m = moving((dvec3){5.05, -6.5, 0}, (dvec3){0, 10, 0}, 0);
    move_obstacle(g, &m, 1, PACE);
    call(g, "fire", "{'actor':1,'rewind':0.4}");
    move_obstacle(g, &m, 1.5, PACE);
    EXPECT_NEAR(first_bullet(g), 2e-3, "{'position':[5,8.5,1.6]}");
}
END_TEST

START_TEST(a_mine_that_catches_up_falls_from_a_wall_that_has_since_gone)
{
    static const char *const changes[] = {
        "'remove_obstacles':[1]", "'obstacles':[{'id':1,'center':[50,0,0],'teleport':true}]",
        "'obstacles':[{'id':1,'center':[50,0,0],'half_size':[1,1,1]}]"};
    game *g = ARMED(.bullet = "'speed':100,'gravity_scale':1,'bounce':{'restitution':0}",
                    .obstacles = door(AS_BOX, (dvec3){5.05, 0, 0}));
    call(g, "tick", "{'time':0.8,%s}", changes[_i]);
    tick(g, 1, FIRE("'rewind':0.4"));
    tick(g, 1.3, "");
    EXPECT_NEAR(first_bullet(g), 2e-3, "{'position':[5,0,0.3615]}");
}
END_TEST

void add_tests(TCase *tests)
{
    const TTest *const each_way[] = {a_rewound_ray_meets_a_door_as_it_was,
                                     a_rewound_shot_and_its_splash_meet_the_door_as_it_was,

                                     a_fast_train_that_keeps_its_speed_moves_and_does_not_jump,
                                     a_door_that_has_stopped_is_not_foreseen_to_go_on,
                                     a_mine_that_catches_up_rides_the_deck_that_it_stuck_to};
    for (size_t i = 0; i < sizeof each_way / sizeof each_way[0]; i++)
        tcase_add_loop_test(tests, each_way[i], 0, SOME_WAYS);
    tcase_add_loop_test(tests, the_obstacle_that_carries_the_shooter_is_not_rewound, 0,
                        2 * FORM_COUNT);
    tcase_add_loop_test(tests, a_jump_sweeps_nothing_and_a_move_does, 0, 8 * FORM_COUNT);
    tcase_add_loop_test(tests, of_two_entries_for_one_obstacle_the_later_place_holds, 0, 4);
    tcase_add_loop_test(tests, an_obstacle_turns_in_any_frame, 0, FRAME_COUNT);
    tcase_add_loop_test(tests, a_rewind_sees_what_has_since_gone_or_changed_and_not_what_has_come,
                        0, 5 * FORM_COUNT);
    tcase_add_test(tests, an_unknown_mesh_is_rejected_by_name);
    tcase_add_loop_test(tests, a_ray_can_be_limited_to_the_map_or_to_actors, 0, 2);
    tcase_add_loop_test(tests, a_rewound_projectile_was_launched_that_long_ago, 0, 2);
    tcase_add_loop_test(tests, a_projectile_catches_up_through_where_a_runner_was, 0, 3);
    tcase_add_loop_test(tests, a_mine_that_catches_up_falls_from_a_wall_that_has_since_gone, 0, 3);
}
