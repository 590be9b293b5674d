/* Hitboxes that turn, follow bones, move through a tick and are rewound. */
#include <math.h>
#include <string.h>

#include "tests/sim/copies.h"
#include "tests/sim/staging.h"

#define FRAMED(json) in_frame(_i, json)
#define HAND "{'zone':'hand','bone':0,'sphere':{'center':O[1,0,0],'radius':L[0.1]}}"
#define BOMB "'bomb':{'speed':0,'lifetime':0,'attack':{'splash':{'damage':100,'radius':L[4]}}}"

/* Actor 2 stands 10 m ahead of an armed actor 1, and has a body of these shapes. */
static game *puppet(int frame_index, const char *shapes, const char *members)
{
    return ARMED(.world = in_frame(frame_index, "'frame':F"),
                 .bullets = in_frame(frame_index, BOMB),
                 .bodies = in_frame(frame_index, text("'puppet':{'shapes':[%s]}", shapes)),
                 .actors = in_frame(frame_index, text("{'id':2,'body':'puppet','position':P[10,0,0]"
                                                      "%s%s}",
                                                      *members ? "," : "", members)));
}

/* In metres, along a ray at eye height and `left` of the axis; -1 for a miss. */
static double range_at(game *g, int frame_index, double left, double rewind)
{
    const json_t *reply =
        call(g, "trace", "%s",
             in_frame(frame_index, text("{'rays':[{'origin':P[0,%.17g,1.6],'direction':P[1,0,0],"
                                        "'ignore':[1],'rewind':%g}]}",
                                        left, rewind)));
    return pick(reply, "hits.0.distance")
               ? number(reply, "hits.0.distance") / frame_of((msg_frame)frame_index)->per_metre
               : -1;
}

#define ASSERT_RANGE(g, left, rewind, wanted)                                                      \
    ck_assert_double_eq_tol(range_at(g, _i, left, rewind), wanted, 1e-5)

START_TEST(a_box_hitbox_turns_within_its_turned_actor)
{
    game *g = puppet(
        _i, "{'box':{'center':O[0,0,1.6],'half_size':O[0.1,1,0.2],'rotation':R[0,0,45]}}", "");
    ASSERT_RANGE(g, 0.5, 0, 9.5 - 0.1 * sqrt(2));
    call(g, "tick", "%s", FRAMED("{'actors':[{'id':2,'rotation':R[0,0,90]}]}"));
    ASSERT_RANGE(g, 0.5, 0, 10.5 - 0.1 * sqrt(2));
}
END_TEST

START_TEST(a_shape_counts_from_its_bone_and_the_bone_from_his_facing)
{
    game *g = puppet(_i, HAND, "'bones':[{'position':P[0.5,0,1.6],'rotation':R[0,0,90]}]");
    ASSERT_RANGE(g, 1, 0, 10.4);
    ASSERT_RANGE(g, 0, 0, -1);
    call(g, "tick", "%s", FRAMED("{'actors':[{'id':2,'aim':P[0,1,-0.5]}]}"));
    ASSERT_RANGE(g, 0.5, 0, 8.9);
}
END_TEST

START_TEST(each_kind_of_pose_moves_through_a_tick_and_is_rewound)
{
    /* Each swings a hand at arm's length from 30 degrees right of ahead to 30 degrees left. */
    static const char *const swings[] = {
        "'bones':[{'position':P[0,0,1.6],'rotation':R[0,0,%d]}]",
        "'bones':[{'position':P[0,0,1.6]}],'rotation':R[0,0,%d]",
        "'shapes':[{'zone':'hand','box':{'center':O[0,0,1.6],'half_size':O[1.1,0.01,0.1],"
        "'rotation':R[0,0,%d]}}]"};
    for (int kind = 0; kind < 3; kind++) {
        const int split = (int)strcspn(swings[kind], "%");
        const char *rest = swings[kind] + split + 2;
        game *g = puppet(_i, HAND, text("%.*s-30%s", split, swings[kind], rest));
        call(g, "tick", "%s",
             FRAMED(text("{'time':0.4,'actors':[{'id':2,%.*s30%s}],'commands':[{'actor':1,"
                         "'do':'fire','at':0.2}]}",
                         split, swings[kind], rest)));
        EXPECT_NEAR(events(g, "'type':'hit'"), 1e-3,
                    FRAMED(kind < 2 ? "[{'zone':'hand','distance':L[10.9]}]"
                                    : "[{'zone':'hand','distance':L[8.9]}]"));
        g = restored(g);
        const double left = sin(atan(1) / 3), ahead = cos(atan(1) / 3);
        ASSERT_RANGE(g, left, 0.1, kind < 2 ? 9.9 + ahead : 10 + ahead - 0.01 / left);
        ASSERT_RANGE(g, 0.45, 0.2, -1);
    }
}
END_TEST

START_TEST(a_swinging_hand_runs_into_a_mine)
{
    game *g = ARMED(.bullet = "'speed':0,'attack':{'damage':10}",
                    .actors = in_frame(0, "{'id':2,'position':[10,0,0],'shapes':[" HAND "],"
                                          "'bones':[{'rotation':R[0,0,-80]}]}"));
    call(g, "spawn", "{'bullet':'round','origin':[11,0,0]}");
    call(g, "tick", "{'time':1.6,'actors':[{'id':2,'bones':[{'rotation':%s}]}]}", yawed(80));
    /* It touches 2 asin(0.05) short of straight ahead, at 100 degrees a second. */
    EXPECT_NEAR(events(g, "'type':'hit'"), 1e-5, "[{'time':0.742680,'zone':'hand'}]");
}
END_TEST

START_TEST(splash_is_measured_to_the_nearest_hitbox)
{
    game *g = puppet(_i, HAND, "'bones':[{'position':P[4,0,1]}]");
    call(g, "tick", "%s",
         FRAMED("{'time':1,'commands':[{'do':'spawn','bullet':'bomb','origin':P[16.1,0,1]},"
                "{'do':'spawn','bullet':'bomb','origin':P[10.5,0,1]}]}"));
    EXPECT_NEAR(events(g, "'type':'hit'"), 1e-5, "[{'victim':2,'damage':75}]");
}
END_TEST

START_TEST(a_lane_is_blocked_by_a_prone_friend_and_clear_above_him)
{
    game *g = puppet(_i, "{'capsule':{'a':O[0,0,0.2],'b':O[0,3,0.2],'radius':L[0.2]}}", "'team':1");
    call(g, "tick", "%s", FRAMED("{'actors':[{'id':2,'position':P[10,2.5,0]}]}"));
    EXPECT(lane(g, "%s", FRAMED("'point':P[11.5,0,0]")), "{'can_fire':false,'blocker':2}");
    EXPECT(lane(g, "%s", FRAMED("'point':P[20,5,1.7]")), "{'can_fire':true}");
}
END_TEST

START_TEST(a_new_life_has_no_past_pose)
{
    game *g = puppet(0, HAND, "'bones':[{'position':[0,0,1.6]}]");
    tick(g, 1, "");
    call(g, "tick",
         "{'time':1.1,%s'actors':[{'id':2,'body':'puppet','position':[10,0,0],"
         "'respawn':true,'bones':[{'position':[0,1,1.6]}]}]}",
         _i ? "'remove_actors':[2]," : "");
    ck_assert_double_eq(range_at(g, 0, 0, 0.3), -1);
    ck_assert_double_eq(range_at(g, 0, 1, 0.3), -1);
    ck_assert_double_eq_tol(range_at(g, 0, 1, 0), 10.9, 1e-9);
}
END_TEST

START_TEST(of_two_entries_for_one_actor_the_later_pose_holds)
{
    game *g = puppet(0, HAND, "'bones':[{'position':[0,0,1.6]}]");
    static const char *const pairs[] = {
        "{'id':2,'bones':[{'position':[0,5,1.6]}]},{'id':2,'bones':[{'position':[0,1,1.6]}]}",
        "{'id':2,'bones':[{'position':[0,1,1.6]}]},{'id':2,'aim':[1,0,0]}",
        "{'id':2,'aim':[1,0,0]},{'id':2,'bones':[{'position':[0,1,1.6]}]}",
        "{'id':2,'bones':[{'position':[0,1,1.6]}]},{'id':2,'bones':[]}"};
    call(g, "tick", "{'time':0.4,'actors':[%s]}", pairs[_i]);
    ck_assert_double_eq_tol(range_at(g, 0, 1, 0), 10.9, 1e-9);
    ck_assert_double_eq_tol(range_at(g, 0, 0.5, 0.2), 10.9, 1e-9);
}
END_TEST

START_TEST(steady_flight_is_no_teleport_however_fast)
{
    /* He is reported in every tick, with or without a tick of no length between. */
    game *g = ARMED(.actors = "{'id':2,'position':[30,-1050,0]}");
    for (int step = 1; step <= 11; step++) {
        if (_i)
            call(g, "tick", "{}");
        call(g, "tick", "{'time':%g,'actors':[{'id':2,'position':[30,%d,0]}],'commands':[%s]}",
             step / 10.0, 100 * step - 1050, step < 11 ? "" : "{'actor':1,'do':'fire','at':1.05}");
    }
    ck_assert_double_eq(damage_to(g, 2), 10);
}
END_TEST

START_TEST(a_sudden_move_is_a_jump_even_for_an_aircraft)
{
    game *g = ARMED(.actors = "{'id':2,'position':[30,-60,0]}");
    for (int step = 1; step <= 3; step++)
        call(g, "tick", "{'dt':0.1,'actors':[{'id':2,'position':[30,%d,0]}]}", 15 * step - 60);
    call(g, "tick",
         "{'dt':0.1,'actors':[{'id':2,'position':[30,985,0]}],"
         "'commands':[{'actor':1,'do':'fire','at':0.3015}]}");
    ck_assert_double_eq(damage_to(g, 2), 0);
}
END_TEST

START_TEST(a_bad_bone_or_coordinate_rejects_its_own_entry_alone)
{
    static const struct {
        const char *members, *rejection;
    } cases[] = {{"'bones':[]", "'pointer':'/actors/0/bones','reason':'unknown_bone'"},
                 {"'shapes':[{'bone':1,'sphere':{'radius':1}}]", "'reason':'unknown_bone'"},
                 {"'bones':[{'rotation':[0,0,0,0]}]", "'pointer':'/actors/0/bones/0/rotation'"},
                 {"'bones':[{'position':[null,0,0]}]", "'reason':'invalid'"},
                 {"'bones':[{'rotation':[0,0,null,1]}]", "'reason':'invalid'"},
                 {"'position':[0,null,0]", "'reason':'invalid'"},
                 {"'aim':[null,null,null]", "'reason':'invalid'"},
                 {"'velocity':[1e300,0,0]", "'reason':'invalid'"},
                 {"'shapes':[{'sphere':{'center':[null,0,0],'radius':1}}]", "'reason':'invalid'"}};
    game *g = puppet(0, HAND, "'bones':[{'position':[0,0,1.6]}]");
    EXPECT(call(g, "tick",
                "{'time':1,'actors':[{'id':2,'health':1,%s},{'id':3}],"
                "'commands':[{'actor':1,'do':'fire','origin':[null,0,0]}]}",
                cases[_i].members),
           text("{'rejected':[{%s}],'commands':[{'reason':'invalid'}]}", cases[_i].rejection));
    EXPECT(actor_of(g, 2), "{'health':100}");
    ck_assert_ptr_nonnull(actor_of(g, 3));
    ck_assert_double_eq_tol(range_at(g, 0, 0, 0.2), 10.9, 1e-9);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_box_hitbox_turns_within_its_turned_actor, 0, FRAME_COUNT);
    tcase_add_loop_test(tests, a_shape_counts_from_its_bone_and_the_bone_from_his_facing, 0,
                        FRAME_COUNT);
    tcase_add_loop_test(tests, each_kind_of_pose_moves_through_a_tick_and_is_rewound, 0,
                        FRAME_COUNT);
    tcase_add_test(tests, a_swinging_hand_runs_into_a_mine);
    tcase_add_loop_test(tests, splash_is_measured_to_the_nearest_hitbox, 0, FRAME_COUNT);
    tcase_add_loop_test(tests, a_lane_is_blocked_by_a_prone_friend_and_clear_above_him, 0,
                        FRAME_COUNT);
    tcase_add_loop_test(tests, a_new_life_has_no_past_pose, 0, 2);
    tcase_add_loop_test(tests, of_two_entries_for_one_actor_the_later_pose_holds, 0, 4);
    tcase_add_loop_test(tests, steady_flight_is_no_teleport_however_fast, 0, 2);
    tcase_add_test(tests, a_sudden_move_is_a_jump_even_for_an_aircraft);
    tcase_add_loop_test(tests, a_bad_bone_or_coordinate_rejects_its_own_entry_alone, 0, 9);
}
