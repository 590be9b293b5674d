/* The same scene in each game's own coordinates gives the same answers. */
#include <math.h>

#include "service/base/vec.h"
#include "tests/sim/game.h"

static const struct {
    const char *name;
    double per_metre;
    dvec3 forward, right, up;
} frames[] = {
    {"default", 1, {1, 0, 0}, {0, -1, 0}, {0, 0, 1}},
    {"unreal", 100, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
    {"unity", 1, {0, 0, 1}, {1, 0, 0}, {0, 1, 0}},
    {"godot", 1, {0, 0, -1}, {1, 0, 0}, {0, 1, 0}},
    {"quake", 1 / 0.0254, {1, 0, 0}, {0, -1, 0}, {0, 0, 1}},
};
enum { FRAMES = sizeof frames / sizeof frames[0] };

static const char *scaled(int frame, double scale, double forward, double right, double up)
{
    const dvec3 v =
        vec_along(vec_along(vec_scale(frames[frame].forward, forward), frames[frame].right, right),
                  frames[frame].up, up);
    return text("[%.17g,%.17g,%.17g]", v.x * scale, v.y * scale, v.z * scale);
}

/* A place given in metres forward, right and up. */
static const char *place(int frame, double forward, double right, double up)
{
    return scaled(frame, frames[frame].per_metre, forward, right, up);
}

static const char *in(int frame)
{
    return text("'frame':'%s'", frames[frame].name);
}

START_TEST(a_shot_goes_forward_from_the_eye)
{
    game *g = ARMED(.world = in(_i), .actors = text("{'id':2,'position':%s}", place(_i, 10, 0, 0)));
    call(g, "fire", "{'actor':1}");
    EXPECT(events(g, "'type':'shot'"), text("[{'origin':%s}]", place(_i, 0, 0, 1.6)));
    EXPECT_NEAR(events(g, "'type':'hit'"), 1e-4,
                text("[{'zone':'head','distance':%.17g}]", (10 - AT_EYE) * frames[_i].per_metre));
}
END_TEST

START_TEST(yaw_turns_right_and_pitch_up)
{
    game *g = ARMED(.world = in(_i), .bullet = "'hitscan':true,'launch':{'yaw':90,'pitch':30}");
    call(g, "fire", "{'actor':1}");
    EXPECT(events(g, "'type':'bullet_spawn'"),
           text("[{'velocity':%s}]", scaled(_i, 1, 0, sqrt(0.75), 0.5)));
}
END_TEST

START_TEST(a_local_offset_is_forward_right_up)
{
    const double unit = frames[_i].per_metre;
    game *g = ARMED(.world = in(_i),
                    .weapon = text("'muzzle':[%.17g,%.17g,%.17g]", 0.5 * unit, 0.25 * unit,
                                   -0.125 * unit),
                    .shooter = text("'aim':%s", place(_i, 0, 1, 0)));
    call(g, "fire", "{'actor':1}");
    EXPECT(events(g, "'type':'shot'"), text("[{'origin':%s}]", place(_i, -0.25, 0.5, 1.475)));
}
END_TEST

START_TEST(gravity_pulls_down_and_default_speeds_scale)
{
    game *g = ARMED(.world = in(_i), .bullet = "'gravity_scale':1");
    call(g, "fire", "{'actor':1}");
    tick(g, 1, "");
    EXPECT_NEAR(pick(call(g, "bullets", "{}"), "bullets.0.position"), 0.0011 * frames[_i].per_metre,
                place(_i, 50, 0, 1.6 - 9.81 / 2));
}
END_TEST

START_TEST(a_lane_has_the_same_width)
{
    game *g = ARMED(.world = in(_i),
                    .actors = text("{'id':2,'team':1,'position':%s}", place(_i, 5, 1.2, 0)));
    EXPECT(lane(g, "'point':%s", place(_i, 10, 0, 1)),
           text("{'verdict':'grazing','closest_approach':%.17g}", 0.86 * frames[_i].per_metre));
}
END_TEST

START_TEST(the_standard_arsenal_is_scaled_and_turned)
{
    const json_t *bullets = pick(call(game_create("{%s}", in(_i)), "arsenal", "{}"), "bullets");
    ck_assert_double_eq_tol(number(bullets, "ak47_round.range"), 100 * frames[_i].per_metre, 1e-6);
    EXPECT(pick(bullets, "arrow_rain.emitter.direction"), scaled(_i, 1, 0, 0, -1));
}
END_TEST

START_TEST(a_driven_actor_walks_steps_and_jumps_alike)
{
    const double unit = frames[_i].per_metre;
    game *g = game_create("{%s,'actors':[{'id':1,'driven':true}],'obstacles':["
                          "{'id':1,'center':%s,'half_size':[%.17g,%.17g,%.17g]},"
                          "{'id':2,'center':%s,'half_size':[%.17g,%.17g,%.17g]}]}",
                          in(_i), place(_i, 0, 0, -9), 9 * unit, 9 * unit, 9 * unit,
                          place(_i, 0, 6, -3.6), 4 * unit, 4 * unit, 4 * unit);
    const char *move = text("'actor':1,'do':'move','direction':%s", scaled(_i, 1, 0, 1, 0));
    EXPECT_NEAR(tick(g, 1.5, text("{%s,'at':0},{%s,'at':1,'jump':true}", move, move)), 1e-4 * unit,
                text("{'poses':[{'position':%s}]}", place(_i, 0, 4.3875, 0.4 + 1.02375)));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_shot_goes_forward_from_the_eye, 0, FRAMES);
    tcase_add_loop_test(tests, yaw_turns_right_and_pitch_up, 0, FRAMES);
    tcase_add_loop_test(tests, a_local_offset_is_forward_right_up, 0, FRAMES);
    tcase_add_loop_test(tests, gravity_pulls_down_and_default_speeds_scale, 0, FRAMES);
    tcase_add_loop_test(tests, a_driven_actor_walks_steps_and_jumps_alike, 0, FRAMES);
    tcase_add_loop_test(tests, a_lane_has_the_same_width, 0, FRAMES);
    tcase_add_loop_test(tests, the_standard_arsenal_is_scaled_and_turned, 0, FRAMES);
}
