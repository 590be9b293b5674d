/* Driven actors among movers, and among each other. */
#include <math.h>

#include "tests/sim/copies.h"
#include "tests/sim/driving.h"
#include "tests/sim/staging.h"

static const dvec3 deck = {3, 3, 0.1}, pane = {0.025, 3, 3}, under = {0, 0, -0.1};

/* Actor 1 has stood at [2, 0, 0] for half a second. */
static game *with_mover(int form, dvec3 half_size, dvec3 center, const char *others)
{
    game *g = game_create("{'actors':[{'id':1,'driven':true,'position':[2,0,0]}],'obstacles':[{"
                          "'id':1,'center':%s,%s}%s%s]}",
                          vector_text(center), box_as(form, half_size), *others ? "," : "", others);
    tick(g, 0.5, "");
    return g;
}

static double apart(game *g, int first, int second)
{
    const dvec3 gap =
        vec_sub(vector(actor_of(g, first), "position"), vector(actor_of(g, second), "position"));
    return hypot(gap.x, gap.y);
}

START_TEST(a_deck_carries_him_along_up_and_round)
{
    game *g = with_mover(FORM, deck, under, "");
    motion m = moving(under, (dvec3){3, 0, 1}, 45);
    move_obstacle(g, &m, 1.5, PACE);
    game *twin = restored(g);
    motion same = m;
    move_obstacle(g, &m, 2.5, PACE);
    move_obstacle(twin, &same, 2.5, PACE);
    ck_assert_str_eq(hash_of(twin), hash_of(g));
    EXPECT_NEAR(actor_of(g, 1), 0.01, "{'position':[6,2,2],'on_ground':true}");
    EXPECT_NEAR(pose_at(g, 3.5), 0.01, "{'position':[6,2,2],'velocity':[0,0,0]}");
}
END_TEST

START_TEST(a_deck_carries_him_and_a_grenade_in_any_frame)
{
    game *g = game_create(
        "%s",
        in_frame(
            _i,
            "{'frame':F,'actors':[{'id':1,'driven':true,'position':P[2,0,0]}],"
            "'arsenal':{'bullets':{'lob':{'speed':0,'gravity_scale':1,'lifetime':9,'bounce':{}}}},"
            "'obstacles':[{'id':1,'center':P[0,0,-0.1],'half_size':S[3,3,0.1]}]}"));
    call(g, "spawn", "%s", in_frame(_i, "{'bullet':'lob','origin':P[-1,0,0.1]}"));
    tick(g, 1, "");
    const double tolerance = 1e-3 * frame_of((msg_frame)_i)->per_metre;
    EXPECT_NEAR(
        call(g, "tick", "%s",
             in_frame(
                 _i, "{'time':3,'obstacles':[{'id':1,'center':P[6,0,1.9],'rotation':R[0,0,90]}]}")),
        tolerance, in_frame(_i, "{'poses':[{'position':P[6,2,2]}]}"));
    EXPECT_NEAR(first_bullet(g), tolerance, in_frame(_i, "{'position':P[6,-1,2]}"));
}
END_TEST

START_TEST(a_swinging_door_does_not_swallow_him)
{
    game *g = with_mover(FORM, (dvec3){3, 0.025, 3}, (dvec3){0, -1, 0}, FLOOR);
    motion m = moving((dvec3){0, -1, 0}, (dvec3){0}, 120);
    for (int step = 1; step <= 10; step++) {
        move_obstacle(g, &m, 0.5 + 0.1 * step, PACE);
        const dvec3 local = transform_in(&m.start, vector(actor_of(g, 1), "position"));
        ck_assert_msg(local.y > 0.35 || local.x > 3, "%s", vector_text(local));
    }
}
END_TEST

START_TEST(a_lift_that_comes_down_on_him_does_not_press_him_through_the_floor)
{
    game *g =
        with_mover(FORM, deck, (dvec3){0, 0, 2.5}, "{'id':2,'min':[-50,-50,0],'max':[50,50,0]}");
    motion m = moving((dvec3){0, 0, 2.5}, (dvec3){0, 0, -2}, 0);
    move_obstacle(g, &m, 1.7, PACE);
    tick(g, 3, "");
    ck_assert_double_gt(number(actor_of(g, 1), "position.2"), -1e-3);
}
END_TEST

START_TEST(a_rider_keeps_his_place_however_the_reports_fall_among_the_clocks_ticks)
{
    static const double report_rates[] = {3, 7, 50, 144};
    game *g = with_mover(AS_BOX, deck, under, "");

    double reported = 0;
    for (int step = 1, reports = 1; step <= 120; step++) {
        call(g, "tick", "{'time':%.17g,'continuous':true}", 0.5 + step / 60.0);
        for (; reports / report_rates[_i] <= step / 60.0; reports++) {
            reported = reports / report_rates[_i];
            call(g, "tick", "{'continuous':true,'obstacles':[{'id':1,'center':[%.17g,0,%.17g]}]}",
                 5 * reported, -0.1 - reported);
        }
        EXPECT_NEAR(actor_of(g, 1), 1e-3,
                    text("{'position':[%g,0,%g]}", 2 + 5 * reported, -reported));
    }
}
END_TEST

START_TEST(he_keeps_his_feet_on_a_fast_lift_either_way)
{
    for (int rise = -8; rise <= 8; rise += 16) {
        game *g = with_mover(FORM, deck, under, "");
        motion m = moving(under, (dvec3){0, 0, rise}, 0);
        move_obstacle(g, &m, 1.5, PACE);
        const char *there = text("{'position':[2,0,%d],'on_ground':true}", rise);
        EXPECT_NEAR(actor_of(g, 1), 0.01, there);
        EXPECT_NEAR(pose_at(g, 1.7), 0.01, there);
    }
}
END_TEST

START_TEST(he_walks_on_a_train_as_on_the_ground)
{
    game *g = with_mover(FORM, deck, under, "");
    order(g, MOVE("'direction':[-1,0,0]"));
    motion m = moving(under, (dvec3){30, 0, 0}, 0);
    move_obstacle(g, &m, 1.5, PACE);
    EXPECT_NEAR(actor_of(g, 1), 0.01, "{'position':[29.1125,0,0]}");
}
END_TEST

START_TEST(one_who_jumps_on_a_train_lands_where_he_left_it)
{
    game *g = with_mover(FORM, deck, under, "");
    motion m = moving(under, (dvec3){0, 10, 0}, 0);
    move_obstacle(g, &m, 1, PACE);
    call(g, "tick", "{'continuous':%s,'commands':[" MOVE("'jump':true") "]}",
         PACE.is_realtime ? "true" : "false");
    move_obstacle(g, &m, 1.4, PACE);
    ck_assert_double_gt(number(actor_of(g, 1), "position.2"), 0.9);
    move_obstacle(g, &m, 2.5, PACE);
    EXPECT_NEAR(actor_of(g, 1), PACE.is_realtime ? 0.6 : 0.05,
                "{'position':[2,20,0],'on_ground':true}");
}
END_TEST

START_TEST(a_lift_takes_him_up_from_the_floor_and_sets_him_down_again)
{
    game *g = with_mover(FORM, deck, (dvec3){0, 0, -0.6}, FLOOR);
    motion m = moving((dvec3){0, 0, -0.6}, (dvec3){0, 0, 2}, 0);
    move_obstacle(g, &m, 1.5, PACE);
    EXPECT_NEAR(actor_of(g, 1), 0.01, "{'position':[2,0,1.5]}");
    m.velocity.z = -2;
    move_obstacle(g, &m, 3, PACE);
    EXPECT_NEAR(actor_of(g, 1), 0.01, "{'position':[2,0,0],'on_ground':true}");
}
END_TEST

START_TEST(a_wall_pushes_him_ahead_of_it_at_any_speed)
{
    for (int speed = 2; speed <= 50; speed *= 5) {
        game *g = with_mover(FORM, pane, (dvec3){1, 0, 0}, FLOOR);
        motion m = moving((dvec3){1, 0, 0}, (dvec3){speed, 0, 0}, 0);
        move_obstacle(g, &m, 1.5, PACE);
        EXPECT_NEAR(actor_of(g, 1), 0.01, text("{'position':[%g,0,0]}", 1.365 + speed));
    }
}
END_TEST

START_TEST(a_wall_holds_him_back_while_his_deck_slides_under_it)
{
    game *g = with_mover(FORM, deck, under, "{'id':2,'min':[3,-9,0.01],'max':[3.05,9,3]}");
    motion m = moving(under, (dvec3){2, 0, 0}, 0);
    move_obstacle(g, &m, 2, PACE);
    EXPECT_NEAR(actor_of(g, 1), 0.01, "{'position':[2.66,0,0]}");
}
END_TEST

START_TEST(a_mover_never_presses_him_through_a_wall)
{
    game *g =
        with_mover(FORM, pane, (dvec3){1, 0, 0}, FLOOR ",{'id':2,'min':[3,-9,0],'max':[3.05,9,9]}");
    motion m = moving((dvec3){1, 0, 0}, (dvec3){2, 0, 0}, 0);
    move_obstacle(g, &m, 2.5, PACE);
    const dvec3 at = vector(actor_of(g, 1), "position");
    ck_assert_msg(at.x < 2.661 && at.z > -1e-3, "%s", vector_text(at));
}
END_TEST

START_TEST(a_wall_that_sweeps_two_keeps_them_apart)
{
    game *g = with_mover(FORM, pane, (dvec3){1, 0, 0}, FLOOR);
    call(g, "tick", "{'actors':[{'id':2,'driven':true,'position':[3,0,0]}]}");
    motion m = moving((dvec3){1, 0, 0}, (dvec3){2, 0, 0}, 0);
    move_obstacle(g, &m, 2.5, PACE);
    ck_assert_double_gt(apart(g, 1, 2), 0.55);
    tick(g, 3, "");
    ck_assert_double_gt(apart(g, 1, 2), 0.679);
    ck_assert_double_gt(number(actor_of(g, 1), "position.0"), 5.36);
}
END_TEST

START_TEST(two_walk_one_behind_the_other_on_a_train)
{
    game *g = with_mover(FORM, deck, under, "");
    call(g, "tick", "{'actors':[{'id':2,'driven':true,'position':[0,0,0]}]}");
    tick(g, 1, "{'actor':2,'do':'move'," EAST "}");
    motion m = moving(under, (dvec3){-20, 0, 0}, 0);
    move_obstacle(g, &m, 2, PACE);
    EXPECT_NEAR(actor_of(g, 1), 0.02, "{'position':[-18,0,0]}");
    EXPECT_NEAR(actor_of(g, 2), 0.02, "{'position':[-18.68,0,0]}");
}
END_TEST

START_TEST(one_who_drops_onto_another_ends_up_beside_him)
{
    game *g = driven_among("", "");
    call(g, "tick", "{'actors':[{'id':2,'driven':true,'position':[%g,0,3]}]}", 0.2 * _i);
    tick(g, 2, "");
    ck_assert_double_gt(apart(g, 1, 2), 0.679);
    ck_assert_double_lt(apart(g, 1, 2), 1);
    EXPECT(actor_of(g, 2), "{'on_ground':true}");
}
END_TEST

START_TEST(two_who_run_at_each_other_stop_face_to_face)
{
    game *g = driven_among("", "");
    call(g, "tick", "{'actors':[{'id':2,'driven':true,'position':[5,0,0]}]}");
    order(g, MOVE(EAST ",'run':true"));
    order(g, "{'actor':2,'do':'move','direction':[-1,0,0],'run':true}");
    run_until(g, 2, pacings[_i].rate);
    ck_assert_double_eq_tol(apart(g, 1, 2), 0.68, 1e-3);
    ck_assert_double_lt(number(actor_of(g, 1), "position.0"), 2.5);
}
END_TEST

START_TEST(the_dead_and_those_whom_the_game_moves_block_nobody)
{
    game *g = driven_among("", "");
    call(g, "tick",
         "{'actors':[{'id':2,'driven':true,'position':[1,0,0],'alive':false},"
         "{'id':3,'position':[2,0,0]}]}");
    order(g, MOVE(EAST));
    EXPECT(pose_at(g, 1), "{'position':[2.8875,0,0]}");
    EXPECT(actor_of(g, 2), "{'position':[1,0,0]}");
}
END_TEST

START_TEST(he_stands_up_once_there_is_headroom)
{
    game *g = driven_among("'body':'human_crouched'",
                           text("{'id':1,'center':[0,0,1.5],%s}", box_as(_i, (dvec3){2, 2, 0.1})));
    call(g, "tick", "{'time':1,'actors':[{'id':1,'body':'human'}]}");
    EXPECT(actor_of(g, 1), "{'body':'human_crouched','position':[0,0,0]}");
    g = restored(g);
    order(g, MOVE(EAST));
    tick(g, 1.6, "");
    EXPECT(actor_of(g, 1), "{'body':'human_crouched'}");
    tick(g, 2, "");
    EXPECT(actor_of(g, 1), "{'body':'human','position':[2.8875,0,0]}");
}
END_TEST

START_TEST(he_stands_up_when_the_roof_is_taken_away_unless_he_has_changed_his_mind)
{
    static const char *const roof_goes[] = {"'remove_obstacles':[1]",
                                            "'obstacles':[{'id':1,'center':[0,0,5]}]"};
    game *g = driven_among("'body':'human_crouched'",
                           "{'id':1,'center':[0,0,1.5],'half_size':[2,2,0.1]}");
    call(g, "tick", "{'time':1,'actors':[{'id':1,'body':'human'}]}");
    if (_i / 2)
        call(g, "tick", "{'actors':[{'id':1,'body':'human_crouched'}]}");
    call(g, "tick", "{'time':2,%s}", roof_goes[_i % 2]);
    EXPECT(actor_of(g, 1), _i / 2 ? "{'body':'human_crouched'}" : "{'body':'human'}");
}
END_TEST

START_TEST(a_game_that_repeats_his_position_does_not_stand_him_up_through_the_roof)
{
    game *g = driven_among("'body':'human_crouched'",
                           "{'id':1,'center':[0,0,1.5],'half_size':[9,9,0.1]}");
    order(g, MOVE(EAST));
    call(g, "tick", "{'time':1,'actors':[{'id':1,'body':'human','position':[1,0,0]}]}");
    EXPECT(actor_of(g, 1), "{'body':'human_crouched'}");
    call(g, "tick", "{'time':2,'actors':[{'id':1,'body':'human','position':[20,0,0]}]}");
    EXPECT(actor_of(g, 1), "{'body':'human'}");
}
END_TEST

void add_tests(TCase *tests)
{
    const TTest *const each_way[] = {
        a_deck_carries_him_along_up_and_round,
        a_swinging_door_does_not_swallow_him,
        a_lift_that_comes_down_on_him_does_not_press_him_through_the_floor,
        he_keeps_his_feet_on_a_fast_lift_either_way,
        he_walks_on_a_train_as_on_the_ground,
        one_who_jumps_on_a_train_lands_where_he_left_it,
        a_lift_takes_him_up_from_the_floor_and_sets_him_down_again,
        a_wall_pushes_him_ahead_of_it_at_any_speed,
        a_wall_holds_him_back_while_his_deck_slides_under_it,
        a_mover_never_presses_him_through_a_wall,
        a_wall_that_sweeps_two_keeps_them_apart,
        two_walk_one_behind_the_other_on_a_train};
    for (size_t i = 0; i < sizeof each_way / sizeof each_way[0]; i++)
        tcase_add_loop_test(tests, each_way[i], 0, SOME_WAYS);
    tcase_add_loop_test(tests, one_who_drops_onto_another_ends_up_beside_him, 0, 3);
    tcase_add_loop_test(tests, two_who_run_at_each_other_stop_face_to_face, 0, 3);
    tcase_add_loop_test(tests, a_deck_carries_him_and_a_grenade_in_any_frame, 0, FRAME_COUNT);
    tcase_add_loop_test(
        tests, a_rider_keeps_his_place_however_the_reports_fall_among_the_clocks_ticks, 0, 4);
    tcase_add_test(tests, the_dead_and_those_whom_the_game_moves_block_nobody);
    tcase_add_loop_test(tests, he_stands_up_once_there_is_headroom, 0, FORM_COUNT);
    tcase_add_loop_test(
        tests, he_stands_up_when_the_roof_is_taken_away_unless_he_has_changed_his_mind, 0, 4);
    tcase_add_test(tests, a_game_that_repeats_his_position_does_not_stand_him_up_through_the_roof);
}
