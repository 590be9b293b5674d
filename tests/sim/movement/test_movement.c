/* How a driven actor walks, jumps and meets the map. Its hull is 0.34 m in radius and 1.8 m tall.
 */
#include <math.h>

#include "service/base/maths.h"
#include "tests/sim/driving.h"

#define WALL "{'id':1,'min':[2,-50,0],'max':[3,50,5]}"

START_TEST(it_speeds_up_walks_runs_and_brakes)
{
    game *g = driven_among("", "");
    order(g, MOVE("'direction':[7,0,5]"));
    EXPECT(pose_at(g, 0.0625), "{'position':[0.078125,0,0],'velocity':[2.5,0,0],'on_ground':true}");
    EXPECT(pose_at(g, 1), "{'position':[2.8875,0,0],'velocity':[3,0,0]}");
    order(g, MOVE(EAST ",'run':true"));
    EXPECT(pose_at(g, 2), "{'position':[8.775,0,0],'velocity':[6,0,0]}");
    order(g, MOVE("'direction':[0,0,0]"));
    EXPECT(pose_at(g, 3), "{'position':[9.225,0,0],'velocity':[0,0,0],'on_ground':true}");
}
END_TEST

START_TEST(its_settings_are_data)
{
    game *g = driven_among("'movement':{'walk_speed':2,'acceleration':1,'braking':4}", "");
    order(g, MOVE(EAST));
    EXPECT(pose_at(g, 3), "{'position':[4,0,0],'velocity':[2,0,0]}");
    order(g, "{'actor':1,'do':'move'}");
    EXPECT(pose_at(g, 4), "{'position':[4.5,0,0]}");
    call(g, "tick", "{'actors':[{'id':1,'movement':{'run_speed':9,'unset':['braking']}}]}");
    EXPECT(actor_of(g, 1), "{'movement':{'walk_speed':2,'run_speed':9,'braking':40}}");
    call(g, "tick", "{'actors':[{'id':1,'unset':['movement']}]}");
    EXPECT(actor_of(g, 1), "{'driven':true,'movement':{'walk_speed':3,'run_speed':6}}");
}
END_TEST

START_TEST(it_falls_and_lands)
{
    game *g = driven_among("'position':[0,0,10]", "");
    EXPECT(pose_at(g, 1), "{'position':[0,0,5.095],'velocity':[0,0,-9.81],'on_ground':false}");
    EXPECT_NEAR(pose_at(g, 2), 0, "{'position':[0,0,0],'velocity':[0,0,0],'on_ground':true}");
}
END_TEST

START_TEST(it_jumps_once_and_only_from_the_ground)
{
    game *g = driven_among("", "");
    order(g, MOVE("'jump':true"));
    EXPECT(pose_at(g, 0), "{'velocity':[0,0,4.5],'on_ground':false}");
    EXPECT(pose_at(g, 0.5), "{'position':[0,0,1.02375],'velocity':[0,0,-0.405]}");
    order(g, MOVE("'jump':true")); /* It lands at 0.917 s, and leaves when that step ends. */
    EXPECT(pose_at(g, 0.75), "{'position':[0,0,0.6159375]}");
    EXPECT(pose_at(g, 59 / 64.0 + 0.5), "{'position':[0,0,1.02375]}");
    EXPECT(pose_at(g, 2.25), "{'position':[0,0,0],'on_ground':true}");
}
END_TEST

START_TEST(it_steers_less_in_the_air_and_keeps_a_shove)
{
    game *g = driven_among("'position':[0,0,100]", "");
    order(g, MOVE(EAST));
    EXPECT(pick(pose_at(g, 0.25), "velocity"), "[2.5,0,-2.4525]");
    EXPECT(pick(pose_at(g, 1), "velocity"), "[3,0,-9.81]");
    call(g, "tick", "{'actors':[{'id':1,'velocity':[20,0,0]}]}");
    EXPECT(pick(pose_at(g, 2), "velocity"), "[20,0,-9.81]");
}
END_TEST

START_TEST(a_ceiling_ends_a_jump)
{
    game *g = driven_among("", "{'id':1,'min':[-5,-5,2],'max':[5,5,3]}");
    order(g, MOVE("'jump':true"));
    /* It has risen 0.2 m at 0.0468 s, within the third step. */
    EXPECT(pose_at(g, 3 / 64.0), "{'position':[0,0,0.2],'velocity':[0,0,0]}");
    EXPECT(pose_at(g, 3 / 64.0 + 0.125), "{'position':[0,0,0.123359375]}");
}
END_TEST

START_TEST(it_stops_at_a_wall_and_slides_along_it)
{
    game *g = driven_among("", WALL);
    order(g, MOVE(EAST));
    EXPECT(pose_at(g, 2), "{'position':[1.66,0,0],'velocity':[0,0,0],'on_ground':true}");
    order(g, MOVE("'direction':[3,4,0]"));
    const json_t *sliding = pose_at(g, 4);
    EXPECT(sliding, "{'velocity':[0,2.4,0]}");
    ck_assert_double_eq_tol(number(sliding, "position.0"), 1.66, 1e-6);
}
END_TEST

/* Two walls meet at [5, 0], each at this angle to the x axis. */
START_TEST(it_comes_to_rest_in_a_corner)
{
    const double half = (double[]){10, 30, 45, 60, 70}[_i] * MATHS_RADIANS;
    const double x = 5 - 20 * cos(half), y = 20 * sin(half);
    setup()->obj = text("v 5 0 0\nv 5 0 9\nv %.17g %.17g 0\nv %.17g %.17g 9\nv %.17g %.17g 0\n"
                        "v %.17g %.17g 9\nf 1 2 4 3\nf 1 2 6 5\n",
                        x, y, x, y, x, -y, x, -y);
    game *g = driven_among("'position':[0,0.3,0]", "");
    order(g, MOVE("'direction':[1,0.05,0],'run':true"));
    const char *wanted = text("{'position':[%.17g,0,0],'velocity':[0,0,0]}", 5 - 0.34 / sin(half));
    EXPECT(pose_at(g, 4), wanted);
    EXPECT(pose_at(g, 4.01), wanted);
    order(g, MOVE("'direction':[-1,0,0]"));
    EXPECT(pose_at(g, 5), "{'velocity':[-3,0,0]}");
}
END_TEST

START_TEST(seams_in_a_floor_and_a_wall_do_not_catch_it)
{
    const char *tiles = "{'id':100,'min':[0,0,0],'max':[0,0,0]}";
    for (int i = 0; i < 12; i++)
        tiles = text("%s,{'id':%d,'min':[%d,-3,0],'max':[%d,3,1]},"
                     "{'id':%d,'min':[%d,0.34,1],'max':[%d,3,4]}",
                     tiles, 1 + i, i - 1, i, 21 + i, i - 1, i);
    game *g = driven_among("'position':[0,0,1]", tiles);
    order(g, MOVE(EAST));
    EXPECT(pose_at(g, 3), "{'position':[8.8875,0,1],'velocity':[3,0,0]}");
}
END_TEST

START_TEST(it_steps_up_to_its_step_height_and_no_higher)
{
    const double height = (double[]){0.02, 0.2, 0.34, 0.45, 0.46, 0.7}[_i / 2];
    game *g = driven_among(_i % 2 ? "'movement':{'walk_speed':0.5}" : "",
                           text("{'id':1,'min':[2,-5,0],'max':[50,5,%g]}", height));
    order(g, MOVE(EAST));
    EXPECT_NEAR(pose_at(g, 6), 1e-4,
                height > 0.45 ? "{'position':[1.66,0,0],'on_ground':true}"
                              : text("{'position':[%g,0,%g],'on_ground':true}",
                                     _i % 2 ? 2.996875 : 17.8875, height));
}
END_TEST

START_TEST(it_does_not_step_where_it_has_no_headroom)
{
    game *g = driven_among("", "{'id':1,'min':[2,-5,0],'max':[50,5,0.4]},"
                               "{'id':2,'min':[-5,-5,1.8],'max':[50,5,3]}");
    order(g, MOVE(EAST));
    EXPECT(pose_at(g, 2), "{'position':[1.66,0,0]}");
}
END_TEST

START_TEST(it_keeps_to_stairs_at_full_speed_up_and_down)
{
    const char *stairs = "{'id':20,'min':[5,-5,0],'max':[9,5,2]}";
    for (int i = 1; i <= 10; i++)
        stairs = text("%s,{'id':%d,'min':[%g,-5,0],'max':[%g,5,%g]}", stairs, i, 1.7 + 0.3 * i,
                      12.3 - 0.3 * i, 0.2 * i);
    game *g = driven_among("", stairs);
    const double pace = _i ? 6 : 3;
    order(g, _i ? MOVE(EAST ",'run':true") : MOVE(EAST));
    double top = 0;
    for (int i = 10; i <= 250; i++) {
        const json_t *pose = pose_at(g, i / 50.0);
        EXPECT(pose, text("{'velocity':[%g,0,0],'on_ground':true}", pace));
        top = fmax(top, number(pose, "position.2"));
    }
    ck_assert_double_eq_tol(top, 2, 1e-3);
    EXPECT_NEAR(pose_at(g, 5), 1e-4,
                _i ? "{'position':[29.55,0,0]}" : "{'position':[14.8875,0,0]}");
}
END_TEST

START_TEST(it_steps_down_a_step_and_falls_off_a_ledge)
{
    const double height = _i ? 1 : 0.45;
    game *g = driven_among(text("'position':[0,0,%g]", height),
                           text("{'id':1,'min':[-5,-5,0],'max':[2,5,%g]}", height));
    order(g, MOVE(EAST));
    bool has_flown = false;
    for (int i = 1; i <= 128; i++)
        has_flown |= json_is_false(pick(pose_at(g, i / 64.0), "on_ground"));
    ck_assert(has_flown == (_i == 1));
    EXPECT_NEAR(pose_at(g, 2), 0.02, "{'position':[5.8875,0,0],'on_ground':true}");
}
END_TEST

START_TEST(a_jump_clears_a_box_below_its_apex_and_not_one_above)
{
    game *g = driven_among("", text("{'id':1,'min':[2,-5,0],'max':[50,5,%g]}", _i ? 1.3 : 0.9));
    order(g, MOVE(EAST));
    tick(g, 0.25, MOVE(EAST ",'jump':true"));
    ck_assert_double_eq_tol(number(pose_at(g, 3), "position.2"), _i ? 0 : 0.9, 1e-6);
}
END_TEST

/* A ramp rises eastwards from x = 2. */
static game *before_a_ramp(double degrees, const char *members)
{
    const double top = 20 * tan(degrees * MATHS_RADIANS);
    setup()->obj = text("v 2 -9 0\nv 2 9 0\nv 22 9 %.17g\nv 22 -9 %.17g\nf 1 2 3 4\n", top, top);
    return driven_among(members, "");
}

/* On a slope the hull's round end holds the feet this far above it. */
static double feet_on_ramp(double degrees, double x)
{
    return (x - 2) * tan(degrees * MATHS_RADIANS) + 0.34 * (1 / cos(degrees * MATHS_RADIANS) - 1);
}

START_TEST(it_walks_up_stands_on_and_walks_down_a_slope)
{
    const double degrees = (double[]){5, 30, 45}[_i];
    game *g = before_a_ramp(degrees, _i == 1 ? "'movement':{'step_height':0}" : "");
    order(g, MOVE(EAST));
    EXPECT(pose_at(g, 2), text("{'position':[5.8875,0,%.17g],'velocity':[3,0,%.17g]}",
                               feet_on_ramp(degrees, 5.8875), 3 * tan(degrees * MATHS_RADIANS)));
    order(g, "{'actor':1,'do':'move'}");
    EXPECT(pose_at(g, 9), text("{'position':[6,0,%.17g]}", feet_on_ramp(degrees, 6)));
    order(g, MOVE("'direction':[-1,0,0],'run':true"));
    for (int i = 1; i <= 64; i++)
        EXPECT(pose_at(g, 9 + i / 64.0), "{'on_ground':true}");
    EXPECT(pose_at(g, 10), "{'position':[0.45,0,0]}");
}
END_TEST

START_TEST(a_steeper_slope_is_a_wall_and_it_slides_down_one)
{
    game *g = before_a_ramp(50, "");
    order(g, MOVE(EAST ",'run':true"));
    const char *at_the_foot =
        text("{'position':[%.17g,0,0],'on_ground':true}", 2 - 0.34 * tan(25 * MATHS_RADIANS));
    EXPECT(pose_at(g, 2), at_the_foot);
    call(g, "tick", "{'actors':[{'id':1,'position':[6,0,%.17g]}]}", feet_on_ramp(50, 6));
    /* Friction is nil, and pushing uphill does nothing: it gains g sin 50° along the slope. */
    const double speed = 9.81 * sin(50 * MATHS_RADIANS) * 0.5;
    EXPECT(pose_at(g, 2.5),
           text("{'velocity':[%.17g,0,%.17g],'on_ground':false}", -speed * cos(50 * MATHS_RADIANS),
                -speed * sin(50 * MATHS_RADIANS)));
    EXPECT(pose_at(g, 6), at_the_foot);
    call(g, "tick", "{'actors':[{'id':1,'movement':{'max_slope':55}}]}");
    ck_assert_double_gt(number(pose_at(g, 7), "position.2"), 6);
}
END_TEST

START_TEST(it_can_jump_out_of_a_groove_of_steep_slopes)
{
    setup()->obj =
        "v 0 -9 1\nv 0 9 1\nv 1 9 3\nv 1 -9 3\nv -1 9 3\nv -1 -9 3\nf 1 2 3 4\nf 1 2 5 6\n";
    game *g = driven_among("'position':[0.1,0,3]", "");
    const double rests = 1 + 0.34 * (sqrt(5) - 1);
    EXPECT(pose_at(g, 3), text("{'position':[0,0,%.17g],'on_ground':true}", rests));
    order(g, MOVE("'jump':true"));
    EXPECT(pose_at(g, 3.5), text("{'position':[0,0,%.17g]}", rests + 1.02375));
}
END_TEST

START_TEST(no_speed_carries_it_through_a_sheet)
{
    const double speed = (double[]){1e2, 1e3, 1e4, 1e5}[_i / 2];
    if (_i % 2)
        setup()->obj = "v 20 -9 -1\nv 20 9 -1\nv 20 0 9\nf 1 2 3\n";
    game *g = driven_among(text("'velocity':[%g,0,0]", speed),
                           _i % 2 ? "" : "{'id':1,'min':[20,-9,0],'max':[20,9,9]}");
    EXPECT(pose_at(g, 1), "{'position':[19.66,0,0],'velocity':[0,0,0]}");
    call(g, "tick", "{'actors':[{'id':1,'position':[0,0,90],'velocity':[0,0,%g]}]}", -speed);
    EXPECT(pose_at(g, 2), "{'position':[0,0,0],'on_ground':true}");
}
END_TEST

START_TEST(one_who_is_put_into_a_floor_or_wall_comes_out)
{
    const double depth = (double[]){0, 0.001, 0.2, 0.34, 0.6}[_i / 2];
    if (_i % 2)
        setup()->obj = "v -9 -9 5\nv 9 -9 5\nv 9 9 5\nv -9 9 5\nf 1 2 3 4\n";
    const double floor = _i % 2 ? 5 : 0;
    game *g = driven_among(text("'position':[%.17g,0,%.17g]", 1.66 + depth, floor - depth),
                           "{'id':1,'min':[2,-50,-9],'max':[9,50,9]}");
    EXPECT(actor_of(g, 1), text("{'position':[1.66,0,%g],'on_ground':true}", floor));
    order(g, MOVE("'direction':[0,1,0]"));
    EXPECT(pose_at(g, 1), text("{'position':[1.66,2.8875,%g]}", floor));
}
END_TEST

START_TEST(one_who_is_put_on_a_slope_stays_over_that_spot)
{
    game *g = before_a_ramp(45, "'position':[5,0,3]");
    EXPECT(pose_at(g, 1), text("{'position':[5,0,%.17g],'on_ground':true}", feet_on_ramp(45, 5)));
}
END_TEST

START_TEST(an_obstacle_lifts_it_and_pushes_it_but_not_through_a_wall)
{
    game *g = driven_among("", WALL);
    for (int i = 1; i <= 10; i++)
        call(g, "tick", "{'dt':0.1,'obstacles':[{'id':2,'min':[-1,-1,0],'max':[1,1,%g]}]}",
             i * 0.1);
    EXPECT(pose_at(g, 2), "{'position':[0,0,1],'on_ground':true}");
    call(g, "tick", "{'remove_obstacles':[2]}");
    EXPECT(pose_at(g, 2.25), "{'position':[0,0,0.6934375]}");
    for (int i = 0; i <= 40; i++)
        ck_assert_double_le(
            number(call(g, "tick",
                        "{'dt':0.1,'obstacles':[{'id':2,'min':[-9,-9,0],'max':[%g,9,9]}]}",
                        i * 0.1 - 1),
                   "poses.0.position.0"),
            1.66 + 1e-6);
    ck_assert_double_eq_tol(number(actor_of(g, 1), "position.0"), 1.66, 1e-6);
}
END_TEST

START_TEST(it_passes_what_is_not_solid)
{
    setup()->obj = "usemtl tall_grass\nv 1 -9 -1\nv 1 9 -1\nv 1 0 9\nf 1 2 3\n";
    game *g = driven_among("", "{'id':1,'min':[2,-9,0],'max':[3,9,2],'material':'tall_grass'},"
                               "{'id':2,'min':[5,-9,0],'max':[5,9,2],'material':'chain_link'}");
    order(g, MOVE(EAST));
    EXPECT(pose_at(g, 3), "{'position':[4.66,0,0]}");
}
END_TEST

START_TEST(one_who_falls_for_ever_dies_and_stops)
{
    game *g = game_create("{'actors':[{'id':1,'driven':true}]}");
    /* 1,000 m takes 14.278 s, and the step ends at 914 / 64 s. */
    const char *lost = "{'position':[0,0,-1000.394868],'velocity':[0,0,0],'on_ground':false}";
    EXPECT_NEAR(pose_at(g, 20), 1e-3, lost);
    EXPECT(events(g, "'type':'death'"), "[{'victim':1,'attacker':null,'time':14.28125}]");
    call(g, "tick", "{'obstacles':[" FLOOR "]}");
    EXPECT_NEAR(pose_at(g, 40), 1e-3, lost);
    call(g, "tick", "{'actors':[{'id':1,'respawn':true,'position':[0,0,0]}]}");
    EXPECT(actor_of(g, 1), "{'alive':true,'on_ground':true}");
    call(g, "tick", "{'actors':[{'id':1,'velocity':[0,0,60000]}]}");
    ck_assert_double_le(number(pose_at(g, 45), "position.2"), 1e5);
    ck_assert_uint_eq(json_array_size(events(g, "'type':'death'")), 2);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, it_speeds_up_walks_runs_and_brakes);
    tcase_add_test(tests, its_settings_are_data);
    tcase_add_test(tests, it_falls_and_lands);
    tcase_add_test(tests, it_jumps_once_and_only_from_the_ground);
    tcase_add_test(tests, it_steers_less_in_the_air_and_keeps_a_shove);
    tcase_add_test(tests, a_ceiling_ends_a_jump);
    tcase_add_test(tests, it_stops_at_a_wall_and_slides_along_it);
    tcase_add_loop_test(tests, it_comes_to_rest_in_a_corner, 0, 5);
    tcase_add_test(tests, seams_in_a_floor_and_a_wall_do_not_catch_it);
    tcase_add_loop_test(tests, it_steps_up_to_its_step_height_and_no_higher, 0, 12);
    tcase_add_test(tests, it_does_not_step_where_it_has_no_headroom);
    tcase_add_loop_test(tests, it_keeps_to_stairs_at_full_speed_up_and_down, 0, 2);
    tcase_add_loop_test(tests, it_steps_down_a_step_and_falls_off_a_ledge, 0, 2);
    tcase_add_loop_test(tests, a_jump_clears_a_box_below_its_apex_and_not_one_above, 0, 2);
    tcase_add_loop_test(tests, it_walks_up_stands_on_and_walks_down_a_slope, 0, 3);
    tcase_add_test(tests, a_steeper_slope_is_a_wall_and_it_slides_down_one);
    tcase_add_test(tests, it_can_jump_out_of_a_groove_of_steep_slopes);
    tcase_add_loop_test(tests, no_speed_carries_it_through_a_sheet, 0, 8);
    tcase_add_loop_test(tests, one_who_is_put_into_a_floor_or_wall_comes_out, 0, 10);
    tcase_add_test(tests, one_who_is_put_on_a_slope_stays_over_that_spot);
    tcase_add_test(tests, an_obstacle_lifts_it_and_pushes_it_but_not_through_a_wall);
    tcase_add_test(tests, it_passes_what_is_not_solid);
    tcase_add_test(tests, one_who_falls_for_ever_dies_and_stops);
}
