/* Driven actors and the rest of the world: entries, commands, bullets, rewind, lanes and limits. */
#include "tests/sim/copies.h"
#include "tests/sim/driving.h"

#define RUNNER "{'id':2,'driven':true,'position':[10,-5.55,0]}"
#define RUN_NORTH "{'actor':2,'do':'move','direction':[0,1,0],'run':true}"

START_TEST(a_move_is_refused_with_its_reason)
{
    game *g = game_create("{'actors':[{'id':1},{'id':2,'driven':true,'alive':false},"
                          "{'id':3,'driven':true}]}");
    EXPECT(pick(tick(g, 0,
                     "{'actor':1,'do':'move'},{'actor':2,'do':'move'},{'actor':4,'do':'move'},"
                     "{'actor':3,'do':'move','direction':[1e16,0,0]},{'actor':3,'do':'move'},"
                     "{'actor':3,'do':'move','point':[5,0,0]}"),
                "commands"),
           "[{'accepted':false,'reason':'not_driven'},{'reason':'dead'},{'reason':'unknown_actor'},"
           "{'reason':'invalid'},{'accepted':true},{'reason':'invalid'}]");
}
END_TEST

START_TEST(bad_settings_are_refused_by_name_and_change_nothing)
{
    game *g = game_create("{'actors':[{'id':1}]}");
    const char *before = hash_of(g);
    EXPECT(call(g, "tick", "{'actors':[{'id':1,'driven':true,'movement':{'max_slope':90}}]}"),
           "{'rejected':[{'pointer':'/actors/0/movement/max_slope'}],'poses':null}");
    ck_assert_str_eq(hash_of(g), before);
    EXPECT(refused(NULL, "create", "{'actors':[{'id':1,'movement':{'run_speed':-1}}]}"),
           "{'pointer':'/actors/0/movement/run_speed'}");
}
END_TEST

START_TEST(only_driven_actors_are_moved_and_reported)
{
    game *g = game_create("{'actors':[{'id':1},{'id':2,'movement':{'run_speed':1}}]}");
    EXPECT(tick(g, 1, ""), "{'poses':null}");
    EXPECT(actor_of(g, 1), "{'driven':null,'movement':null,'on_ground':null}");
    EXPECT(actor_of(g, 2), "{'position':[0,0,0],'driven':null,'movement':{'run_speed':1}}");
    EXPECT(call(g, "tick", "{'actors':[{'id':7,'driven':true},{'id':2,'driven':true}]}"),
           "{'poses':[{'id':2},{'id':7}]}");
    EXPECT(call(g, "tick", "{'time':2,'remove_actors':[2]}"),
           "{'poses':[{'id':7,'position':[0,0,-4.905]}]}");
    EXPECT(call(g, "tick", "{'actors':[{'id':7,'driven':false}]}"), "{'poses':null}");
    tick(g, 3, "");
    EXPECT(actor_of(g, 7), "{'position':[0,0,-4.905],'driven':null}");
}
END_TEST

START_TEST(it_takes_over_the_velocity_that_the_game_gave)
{
    game *g = game_create("{'actors':[{'id':1,'velocity':[6,0,0]}],'obstacles':[" FLOOR "]}");
    call(g, "tick", "{'time':1,'actors':[{'id':1,'driven':true}]}");
    EXPECT(pose_at(g, 2), "{'position':[6.45,0,0]}");
}
END_TEST

START_TEST(one_who_is_placed_as_he_becomes_driven_starts_at_rest)
{
    game *g = game_create("{'actors':[{'id':1}],'obstacles':[" FLOOR "]}");
    call(g, "tick", "{'time':1,'actors':[{'id':1,'driven':true,'position':[8,0,0]}]}");
    EXPECT(pose_at(g, 2), "{'position':[8,0,0]}");
}
END_TEST

START_TEST(a_position_places_it_at_the_end_of_the_tick_and_a_velocity_shoves_it)
{
    game *g = driven_among("", "{'id':1,'min':[4,-9,0],'max':[5,9,9]}");
    order(g, MOVE(EAST));
    EXPECT(call(g, "tick", "{'time':1,'actors':[{'id':1,'position':[10,0,0]}]}"),
           "{'poses':[{'position':[10,0,0],'velocity':[0,0,0],'on_ground':true}]}");
    EXPECT(call(g, "trace", "{'rays':[{'origin':[1.3875,5,1],'direction':[0,-1,0],'rewind':0.5}]}"),
           "{'hits':[{'actor':1,'distance':4.66}]}");
    EXPECT(pose_at(g, 2), "{'position':[12.8875,0,0]}");
    order(g, "{'actor':1,'do':'move'}");
    EXPECT(call(g, "tick", "{'actors':[{'id':1,'velocity':[0,2,9.81]}]}"),
           "{'poses':[{'velocity':[0,2,9.81],'on_ground':false}]}");
    EXPECT(pose_at(g, 3), "{'position':[12.8875,2,4.905]}");
}
END_TEST

START_TEST(sending_back_what_was_read_or_the_same_move_changes_nothing)
{
    game *quiet = driven_among("", ""), *chatty = driven_among("", "");
    order(quiet, MOVE(EAST ",'jump':true"));
    order(chatty, MOVE(EAST ",'jump':true"));
    call(chatty, "tick", "{'actors':[%s]}", json_text(actor_of(chatty, 1)));
    for (int i = 1; i <= 100; i++) {
        tick(chatty, i * 0.011, MOVE(EAST));
        call(chatty, "tick", "{'actors':[%s]}", json_text(actor_of(chatty, 1)));
    }
    ck_assert(json_equal(pose_at(quiet, 1.2), pose_at(chatty, 1.2)));
}
END_TEST

START_TEST(a_move_takes_effect_at_its_own_time)
{
    game *g =
        game_create("{'time':-1.003,'actors':[{'id':1,'driven':true}],'obstacles':[" FLOOR "]}");
    EXPECT(tick(g, 0.7, MOVE(EAST ",'at':-0.3")), "{'poses':[{'position':[2.8875,0,0]}]}");
}
END_TEST

START_TEST(the_dead_stop_walking_and_still_fall)
{
    game *g = driven_among("", "");
    order(g, MOVE(EAST));
    tick(g, 1, MOVE(EAST ",'jump':true") ",{'actor':1,'do':'damage','amount':100}");
    EXPECT(pose_at(g, 4), "{'velocity':[0,0,0],'on_ground':true}");
    call(g, "tick", "{'actors':[{'id':1,'respawn':true,'position':[0,0,0]}]}");
    EXPECT(pose_at(g, 5), "{'position':[0,0,0]}");
}
END_TEST

START_TEST(a_hit_pushes_it_when_the_stride_ends_and_a_preview_does_not)
{
    game *g = ARMED(.bullet = "'hitscan':true,'attack':{'impulse':8}", .obstacles = FLOOR,
                    .actors = "{'id':2,'driven':true,'position':[10,0,0],"
                              "'movement':{'impulse_scale':0.5}}");
    tick(g, 1, "");
    const char *before = hash_of(g);
    call(g, "preview", "{'actor':1}");
    ck_assert_str_eq(hash_of(g), before);
    call(g, "fire", "{'actor':1}");
    EXPECT(pose_at(g, 1 + 1 / 64.0), "{'position':[10,0,0],'velocity':[4,0,0]}");
    EXPECT(pose_at(g, 2), "{'position':[10.2,0,0],'velocity':[0,0,0]}");
}
END_TEST

START_TEST(a_blast_from_below_throws_it)
{
    game *g = ARMED(.bullet = "'lifetime':0.001,'speed':0,'attack':{'impulse':9.81,"
                              "'splash':{'damage':1,'radius':2,'inner_radius':1}}",
                    .obstacles = FLOOR, .actors = "{'id':2,'driven':true,'position':[10,0,1]}");
    call(g, "tick",
         "{'obstacles':[{'id':1,'min':[9,-1,0.9],'max':[11,1,1],'material':'chain_link'}]}");
    call(g, "spawn", "{'bullet':'round','origin':[10,0,0.5]}");
    EXPECT(pose_at(g, 1 + 1 / 64.0), "{'position':[10,0,5.905]}");
}
END_TEST

/* The bullet reaches x = 9.66 after a second, just as the runner reaches y = 0. */
START_TEST(a_bullet_hits_it_where_it_has_got_to)
{
    game *g = ARMED(.bullet = "'speed':9.66,'attack':{'damage':10}", .actors = RUNNER,
                    .obstacles = FLOOR);
    tick(g, 0, RUN_NORTH ",{'actor':1,'do':'spawn','bullet':'round','origin':[0,0,1]}");
    tick(g, 2, _i ? "{'actor':2,'do':'move','at':0.8}" : "");
    EXPECT(events(g, "'type':'hit'"), _i ? "[]" : "[{'time':1,'position':[9.66,0,1]}]");
}
END_TEST

/* Within one step: the bullet would pass through the hull's place at 12 ms, had he stayed. */
START_TEST(a_bullet_does_not_hit_where_it_would_have_been)
{
    game *g = ARMED(.bullet = "'speed':800,'attack':{'damage':10}", .obstacles = FLOOR,
                    .actors = "{'id':2,'driven':true,'position':[10,0,0],"
                              "'movement':{'run_speed':1000,'acceleration':1e5}}");
    tick(g, 0, "{'actor':1,'do':'spawn','bullet':'round','origin':[0,0,1]}");
    tick(g, 1, "{'actor':2,'do':'move','direction':[0,1,0],'run':true,'at':0.005}");
    ck_assert_double_eq(damage_to(g, 2), 0);
}
END_TEST

START_TEST(rewind_sees_its_path_within_a_long_tick)
{
    game *g = driven_among("", "");
    tick(g, 10, MOVE("'jump':true,'at':9.25"));
    game *copy = restored(g);
    const char *ray = "{'rays':[{'origin':[0,0,9],'direction':[0,0,-1],'rewind':0.25}]}";
    EXPECT(call(g, "trace", "%s", ray), "{'hits':[{'position':[0,0,2.82375]}]}");
    EXPECT(call(copy, "trace", "%s", ray), "{'hits':[{'position':[0,0,2.82375]}]}");
}
END_TEST

START_TEST(rewind_sees_it_turn_while_it_strides)
{
    game *g = ARMED(.bodies = "'lancer':{'shapes':[{'sphere':{'center':[2,0,1],'radius':0.1}}]}",
                    .actors = "{'id':2,'driven':true,'body':'lancer','position':[10,0,0]}",
                    .obstacles = FLOOR);
    tick(g, 0, RUN_NORTH);
    call(g, "tick", "{'time':1,'actors':[{'id':2,'aim':[0,1,0]}]}");
    EXPECT(
        call(g, "trace",
             "{'rays':[{'origin':[11.41421356,3.96421356,9],'direction':[0,0,-1],'rewind':0.5}]}"),
        "{'hits':[{'actor':2,'distance':7.9}]}");
}
END_TEST

START_TEST(lanes_and_led_shots_see_its_velocity)
{
    game *g = ARMED(.bullet = "'speed':30,'attack':{'damage':10}", .obstacles = FLOOR,
                    .actors = "{'id':2,'team':1,'driven':true,'position':[10,-5.55,0]}");
    tick(g, 0, RUN_NORTH);
    tick(g, 0.5, "");
    /* He is 3 m from the lane, and covers 2.1 m within the lookahead. */
    EXPECT(lane(g, "'point':[20,0,1]"), "{'verdict':'grazing','closest_approach':0.56}");
    call(g, "fire", "{'actor':1,'target':2}");
    tick(g, 2, "");
    ck_assert_double_eq(damage_to(g, 2), 10);
}
END_TEST

START_TEST(a_move_changes_the_verdict_of_its_own_tick)
{
    game *g = ARMED(.obstacles = FLOOR,
                    .actors = "{'id':2,'team':1,'driven':true,"
                              "'position':[10,-2,0],'movement':{'acceleration':1e5}}");
    EXPECT(lane(g, "'point':[20,0,1]"), "{'verdict':'clear'}");
    EXPECT(call(g, "tick", "{'commands':[" RUN_NORTH "],'lanes':[{'shooter':1,'point':[20,0,1]}]}"),
           "{'lanes':[{'verdict':'blocked_by_friendly'}]}");
}
END_TEST

START_TEST(one_at_rest_notices_new_gravity_and_a_new_body)
{
    game *g = driven_among("'position':[1.66,0,0]", "{'id':1,'min':[2,-9,0],'max':[9,9,99]}");
    tick(g, 1, "");
    call(g, "update", "{'arsenal':{'bodies':{'human':{'radius':0.5}}}}");
    EXPECT(pose_at(g, 2), "{'position':[1.5,0,0]}");
    call(g, "update", "{'rules':{'gravity':-2}}");
    EXPECT(pose_at(g, 3), "{'position':[1.5,0,1],'on_ground':false}");
}
END_TEST

START_TEST(a_resync_moves_nobody_and_ends_every_move)
{
    game *g = driven_among("", "");
    order(g, MOVE(EAST));
    tick(g, 1, "");
    EXPECT(call(g, "tick", "{'time':1e9,'resync':true}"), "{'poses':[{'position':[2.8875,0,0]}]}");
    EXPECT(pose_at(g, 1e9 + 1), "{'position':[3,0,0],'velocity':[0,0,0]}");
}
END_TEST

START_TEST(steps_count_against_the_work_limit)
{
    setup()->limits.max_tick_work = 2000;
    game *g = driven_among("", "");
    tick(g, 20, "");
    EXPECT(events(g, "'type':'overload'"), "[]");
    const json_t *reply = tick(g, 80, MOVE(EAST ",'at':20") "," MOVE(EAST));
    EXPECT(reply, "{'time':80,'commands':[{'accepted':true},{'reason':'overload'}],"
                  "'events':[{'limit':'max_tick_work'}]}");
    const double stopped = number(reply, "events.0.time") - 20;
    EXPECT(reply, text("{'poses':[{'position':[%.17g,0,0]}]}", 3 * stopped - 0.1125));
    EXPECT(pose_at(g, 81), text("{'position':[%.17g,0,0],'velocity':[0,0,0]}", 3 * stopped));
}
END_TEST

START_TEST(a_copy_made_in_mid_jump_lands_in_the_same_place)
{
    game *g =
        ARMED(.bullet = "'hitscan':true,'attack':{'impulse':2}", .obstacles = FLOOR,
              .actors = "{'id':2,'driven':true,'position':[10,0,0],'movement':{'run_speed':4}}");
    const char *leap = "{'actor':2,'do':'move','direction':[1,0,0],'run':true,'jump':true}";
    tick(g, 0, leap);
    tick(g, 0.3, text("%s,{'actor':1,'do':'fire'}", leap));
    EXPECT(events(g, "'type':'hit'"), "[{'victim':2}]");
    game *copy = _i ? forked(g, NULL) : restored(g);
    EXPECT(pose_at(copy, 1.5), "{'on_ground':false}");
    ck_assert(json_equal(pose_at(g, 1.5), pose_at(copy, 1.5)));
    ck_assert_str_eq(hash_of(g), hash_of(copy));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_move_is_refused_with_its_reason);
    tcase_add_test(tests, bad_settings_are_refused_by_name_and_change_nothing);
    tcase_add_test(tests, only_driven_actors_are_moved_and_reported);
    tcase_add_test(tests, it_takes_over_the_velocity_that_the_game_gave);
    tcase_add_test(tests, one_who_is_placed_as_he_becomes_driven_starts_at_rest);
    tcase_add_test(tests, a_position_places_it_at_the_end_of_the_tick_and_a_velocity_shoves_it);
    tcase_add_test(tests, sending_back_what_was_read_or_the_same_move_changes_nothing);
    tcase_add_test(tests, a_move_takes_effect_at_its_own_time);
    tcase_add_test(tests, the_dead_stop_walking_and_still_fall);
    tcase_add_test(tests, a_hit_pushes_it_when_the_stride_ends_and_a_preview_does_not);
    tcase_add_test(tests, a_blast_from_below_throws_it);
    tcase_add_loop_test(tests, a_bullet_hits_it_where_it_has_got_to, 0, 2);
    tcase_add_test(tests, a_bullet_does_not_hit_where_it_would_have_been);
    tcase_add_test(tests, rewind_sees_its_path_within_a_long_tick);
    tcase_add_test(tests, rewind_sees_it_turn_while_it_strides);
    tcase_add_test(tests, lanes_and_led_shots_see_its_velocity);
    tcase_add_test(tests, a_move_changes_the_verdict_of_its_own_tick);
    tcase_add_test(tests, one_at_rest_notices_new_gravity_and_a_new_body);
    tcase_add_test(tests, a_resync_moves_nobody_and_ends_every_move);
    tcase_add_test(tests, steps_count_against_the_work_limit);
    tcase_add_loop_test(tests, a_copy_made_in_mid_jump_lands_in_the_same_place, 0, 2);
}
