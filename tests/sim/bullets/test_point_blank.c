/* Whom a bullet meets as it starts, and where a grenade comes to rest. */
#include <math.h>

#include "tests/sim/staging.h"

#define FRAMED(json) in_frame(_i, json)
#define FIRE "{'actor':1,'do':'fire'}"
#define HARM ",'attack':{'damage':10}"

static json_t *victims_of(game *g, const char *command)
{
    tick(g, 0.5, command);
    run_until(g, 2, 30);
    return each(events(g, "'type':'hit'"), "victim");
}

START_TEST(a_shot_passes_one_who_holds_the_muzzle_from_behind)
{
    static const char *const rounds[] = {
        "'hitscan':true",
        "'hitscan':true,'radius':L[0.2]",
        "'speed':L[20]",
        "'speed':L[20],'radius':L[0.3]",
        "'speed':L[20],'launch':{'offset':O[0.5,0,0]}",
        "'speed':L[20],'launch':{'offset':O[0.02,0,0]}",
        "'speed':L[20],'radius':L[0.3],'launch':{'offset':O[0.2,0,0]}",
        "'speed':L[1],'acceleration':L[50]"};
    for (size_t i = 0; i < 16; i++) {
        const bool is_ahead = i >= 8;
        game *g =
            ARMED(.world = FRAMED("'frame':F"), .bullet = FRAMED(text("%s" HARM, rounds[i % 8])),
                  .actors = FRAMED(text("{'id':2,'position':P[10,0,0]},{'id':3,'team':1,"
                                        "'position':P[%g,0,0]}",
                                        is_ahead ? 0.2 : -0.2)));

        ck_assert_msg(holds(victims_of(g, "{'actor':1,'do':'fire','rewind':0.1}"),
                            is_ahead ? "[3]" : "[2]", 0),
                      "case %zu", i);
    }
}
END_TEST

START_TEST(a_slow_start_does_not_shorten_the_time_for_passing_him)
{
    game *g =
        ARMED(.bullet = "'speed':1,'acceleration':100" HARM,
              .actors = "{'id':2,'position':[10,0,0]},{'id':3,'team':1,'position':[-0.05,0,0]}");
    EXPECT(victims_of(g, FIRE), "[2]");
}
END_TEST

START_TEST(clouds_mines_children_and_spawns_at_an_origin_pass_nobody)
{
    static const char *const rounds[] = {
        "'speed':0" HARM, "'speed':0,'radius':2" HARM, "'hitscan':true" HARM,
        "'speed':0,'lifetime':0,'affects':[],'chain':{'bullet':'child'}"};
    game *g = ARMED(.bullet = rounds[_i], .bullets = "'child':{'hitscan':true" HARM "}",
                    .actors = "{'id':3,'team':1,'position':[-0.2,0,0]}");
    EXPECT(victims_of(g, _i == 2 ? "{'actor':1,'do':'spawn','bullet':'round','origin':[0,0,1.6]}"
                                 : FIRE),
           "[3]");
}
END_TEST

START_TEST(one_who_was_passed_is_hit_by_the_ricochet)
{
    game *g = ARMED(.bullet = "'speed':20,'bounce':{'count':1}" HARM,
                    .actors = "{'id':3,'team':1,'position':[-0.2,0,0]}",
                    .obstacles = "{'id':1,'min':[5,-5,0],'max':[6,5,5]}");
    EXPECT(victims_of(g, FIRE), "[3]");
}
END_TEST

START_TEST(a_forward_offset_stops_at_actors)
{
    static const char *const rounds[] = {"'hitscan':true", "'speed':L[20]", "'speed':0",
                                         "'speed':L[20],'penetrate':{'actors':-1}",
                                         "'speed':L[20],'affects':['friend']"};
    static const char *const victims[] = {"[2]", "[2]", "[2]", "[2,3]", "[]"};
    for (size_t i = 0; i < 5; i++) {
        game *g =
            ARMED(.world = FRAMED("'frame':F"),
                  .bullet = FRAMED(text("%s,'launch':{'offset':O[4,0,0]}" HARM, rounds[i])),
                  .actors = FRAMED("{'id':2,'position':P[1,0,0]},{'id':3,'position':P[2,0,0]}"));
        EXPECT(victims_of(g, FIRE), victims[i]);
    }
}
END_TEST

START_TEST(a_flight_check_sees_a_friend_within_the_offset)
{
    game *g = ARMED(.bullet = "'speed':20,'launch':{'offset':[4,0,0]}" HARM,
                    .actors = "{'id':2,'position':[10,0,0]},{'id':3,'team':1,'position':[1,0,0]}");
    EXPECT(call(g, "fire", "{'actor':1,'target':2,'only_if_clear':true}"),
           "{'reason':'lane_blocked'}");
}
END_TEST

START_TEST(a_grenade_rests_on_a_gentle_slope_and_goes_down_a_steep_one)
{
    static const double slopes[] = {10, 30, 44, 47, 60, 85};
    for (size_t i = 0; i < 18; i++) {
        const double degrees = slopes[i % 6], restitution = (double[]){0.05, 0.3, 0.6}[i / 6];
        game *g = game_create(
            "%s",
            FRAMED(text(
                "{'frame':F,'arsenal':{'bullets':{'lob':{'speed':0,'gravity_scale':1,'lifetime':9,"
                "'radius':L[0.05],'bounce':{'restitution':%g}}}},'obstacles':[{'id':1,'center':P[0,"
                "0,0],"
                "'half_size':S[9,9,0],'rotation':R[0,%g,0]},{'id':2,'center':P[0,0,-4],"
                "'half_size':S[99,99,1]}]}",
                restitution, degrees)));
        call(g, "spawn", "%s",
             FRAMED(text("{'bullet':'lob','origin':P[0,0,%g]}",
                         0.1 + 0.05 / cos(degrees * atan(1) / 45))));
        tick(g, 8, "");
        const frame *f = frame_of((msg_frame)_i);
        const double height =
            vec_dot(vector(first_bullet(g), "position"), f->axes.up) / f->per_metre;
        ck_assert_msg(degrees < 45 ? height > -1 : fabs(height + 2.95) < 1e-3, "case %zu: %g", i,
                      height);
        EXPECT(first_bullet(g), "{'velocity':[0,0,0]}");
    }
}
END_TEST

START_TEST(a_grenade_rests_in_a_steep_gutter)
{
    setup()->obj =
        "v 0 -5 0\nv 0 5 0\nv 1 5 2\nv 1 -5 2\nv -1 5 2\nv -1 -5 2\nf 1 2 3 4\nf 1 2 5 6\n";
    game *g = ARMED(.bullet = "'speed':0,'gravity_scale':1,'lifetime':9,'radius':0.05,'bounce':{}",
                    .shooter = "'position':[9,0,0]");
    call(g, "spawn", "{'bullet':'round','origin':[0.4,0,1.5]}");
    tick(g, 8, "");
    /* It touches both sides at a height of 0.05 sqrt(5). */
    EXPECT_NEAR(first_bullet(g), 0.02, "{'position':[0,0,0.112],'velocity':[0,0,0]}");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_slow_start_does_not_shorten_the_time_for_passing_him);
    tcase_add_loop_test(tests, a_shot_passes_one_who_holds_the_muzzle_from_behind, 0, FRAME_COUNT);
    tcase_add_loop_test(tests, clouds_mines_children_and_spawns_at_an_origin_pass_nobody, 0, 4);
    tcase_add_test(tests, one_who_was_passed_is_hit_by_the_ricochet);
    tcase_add_loop_test(tests, a_forward_offset_stops_at_actors, 0, FRAME_COUNT);
    tcase_add_test(tests, a_flight_check_sees_a_friend_within_the_offset);
    tcase_add_loop_test(tests, a_grenade_rests_on_a_gentle_slope_and_goes_down_a_steep_one, 0,
                        FRAME_COUNT);
    tcase_add_test(tests, a_grenade_rests_in_a_steep_gutter);
}
