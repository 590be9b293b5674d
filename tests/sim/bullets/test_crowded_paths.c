/* Paths with so many obstacles in their way that they are searched in stretches, and sweeps kept.
 */
#include <math.h>

#include "service/base/buffer.h"
#include "service/base/rng.h"
#include "tests/sim/copies.h"

enum { POSTS = 300 };
#define RADIUS 4.0
#define BALL 0.25

/* Seeds go through a hitscan wave, a slow one in one tick, and a slow one in many and restored. */
START_TEST(a_wave_meets_every_ball_on_its_way_once_and_in_order)
{
    rng r = {(uint64_t)_i};
    buffer balls = {0};
    double meets[POSTS];
    size_t expected = 0;
    for (int i = 0; i < POSTS; i++) {
        const double x = 5 + 15 * rng_uniform(&r), y = 12 * rng_uniform(&r) - 6;
        buffer_format(&balls,
                      "%s{'id':%d,'center':[%.17g,%.17g,0],'shapes':[{'sphere':{'center':[0,0,0],'"
                      "radius':%g}}]}",
                      i ? "," : "", i + 1, x, y, BALL);
        meets[i] = x - sqrt((RADIUS + BALL) * (RADIUS + BALL) - y * y);
        expected += fabs(y) < RADIUS + BALL;
    }
    buffer_append(&balls, "", 1);
    game *g = game_create("{'obstacles':[%s],'arsenal':{'bullets':{'wave':{'hitscan':%s,'speed':10,"
                          "'range':30,'radius':%g,'penetrate':{'map':true}}}}}",
                          balls.bytes, _i % 3 ? "false" : "true", RADIUS);
    buffer_release(&balls);
    call(g, "spawn", "{'bullet':'wave','origin':[0,0,0],'aim':[1,0,0]}");
    size_t before = 0;
    if (_i % 3 == 2) {
        run_until(g, 1, 30);
        before = json_array_size(events(g, "'type':'impact'"));
        g = restored(g);
    }
    tick(g, 4, "");
    const json_t *impacts = events(g, "'type':'impact'");
    ck_assert_uint_eq(before + json_array_size(impacts), expected);
    double last = 0;
    for (size_t i = 0; i < json_array_size(impacts); i++) {
        const json_t *impact = json_array_get(impacts, i);
        const double distance = meets[(int)number(impact, "obstacle") - 1];
        ck_assert_double_gt(distance, last);
        ck_assert_double_eq_tol(number(impact, "time"), _i % 3 ? distance / 10 : 0, 1e-6);
        last = distance;
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_wave_meets_every_ball_on_its_way_once_and_in_order, 0, 9);
}
