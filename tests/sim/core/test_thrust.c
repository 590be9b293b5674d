/* A straight flight whose speed changes, which is flown in pieces, loses no wall or actor, and
 * meets what moves where the formula says. */
#include <math.h>
#include <string.h>

#include "service/base/rng.h"
#include "tests/sim/game.h"

enum { SHEETS = 60, ACTORS = 40, SHOTS = 40 };

static double between(rng *r, double low, double high)
{
    return low + (high - low) * rng_uniform(r);
}

/* Upright triangles, strewn over 150 m. */
static const char *strewn_sheets(rng *r, double far)
{
    const char *obj = "";
    for (int i = 0; i < SHEETS; i++) {
        const double x = far + between(r, 3, 150), y = between(r, -12, 12);
        obj = text("%sv %f %f -1\nv %f %f -1\nv %f %f 3\nf -3 -2 -1\n", obj, x, y - 0.5, x + 1,
                   y + 0.5, x, y);
    }
    return obj;
}

static json_t *fate(game *g, const char *bullet, const char *line)
{
    const json_t *all =
        pick(call(g, "preview", "{'do':'spawn','bullet':'%s',%s}", bullet, line), "events");
    return json_array_get(all, json_array_size(all) - 1);
}

/* By seed: a ray or a sphere, at the origin or 100 km out. */
START_TEST(a_rocket_ends_where_a_steady_bullet_does)
{
    rng r = {(uint64_t)_i};
    const double far = _i < 2 ? 0 : 99000;
    setup()->obj = strewn_sheets(&r, far);
    const char *actors = "{'id':1}";
    for (int id = 2; id <= ACTORS; id++)
        actors = text("%s,{'id':%d,'position':[%f,%f,0]}", actors, id, far + between(&r, 3, 150),
                      between(&r, -12, 12));
    game *g = game_create("{'actors':[%s],'arsenal':{'bullets':{"
                          "'steady':{'speed':20,'range':160,'lifetime':30,'radius':%g},"
                          "'rocket':{'extends':'steady','acceleration':15}}}}",
                          actors, _i % 2 * 0.15);
    int on_walls = 0, on_actors = 0;
    for (int i = 0; i < SHOTS; i++) {
        const char *line = text("'origin':[%f,%f,1],'aim':[1,%f,0]", far, between(&r, -9, 9),
                                between(&r, -0.05, 0.05));
        const json_t *wanted = fate(g, "steady", line);
        const char *reason = string(wanted, "reason");
        EXPECT_NEAR(
            fate(g, "rocket", line), 1e-4,
            text("{'reason':'%s','position':%s}", reason, json_text(pick(wanted, "position"))));
        on_walls += strcmp(reason, "map") == 0;
        on_actors += strcmp(reason, "actor") == 0;
    }
    ck_assert(on_walls > 5 && on_actors > 5);
}
END_TEST

START_TEST(a_rocket_that_begins_to_fall_meets_the_floor)
{
    setup()->obj = "v -9 -99 0\nv 199 -99 0\nv 199 99 0\nv -9 99 0\nf 1 2 3 4\n";
    game *g = game_create("{'rules':{'gravity':10},'arsenal':{'bullets':{'rocket':{'speed':5,"
                          "'acceleration':10,'lifetime':9,"
                          "'late':{'after':10,'acceleration':0,'gravity_scale':1}}}}}");
    /* It has gone 10 m after 1 s, at 15 m/s, and then takes 1 s to fall 5 m. */
    EXPECT_NEAR(fate(g, "rocket", "'origin':[0,0,5],'aim':[1,0,0]"), 0.01,
                "{'reason':'map','time':2,'position':[25,0,0]}");
}
END_TEST

/* With a thrust of 20 and a drag of 0.4 it has gone 50 t - 100 (1 - e^(-0.4 t)). */
START_TEST(thrust_against_drag_keeps_to_its_formula)
{
    game *g = ARMED(.bullet = "'speed':10,'acceleration':20,'drag':0.4");
    call(g, "fire", "{'actor':1}");
    for (int i = 1; i < 200; i++) {
        const double t = 0.0137 * i;
        tick(g, t, "");
        EXPECT_NEAR(pick(call(g, "bullets", "{}"), "bullets.0"), 0.0011,
                    text("{'position':[%.9f,0,1.6],'velocity':[%.9f,0,0]}",
                         50 * t - 100 * (1 - exp(-0.4 * t)), 50 - 40 * exp(-0.4 * t)));
    }
}
END_TEST

/* It has gone 10 t + 10 t², and the near side of the other comes on at 5 m/s. By
 * the index, that is an actor, a wall or a ball, and the tick is long or short. */
START_TEST(a_rocket_meets_what_comes_towards_it_at_the_right_time)
{
    static const char *const types[] = {"hit", "impact", "bullet_end"};
    const int kind = _i % 3;
    const double rate = _i < 3 ? 1 : 77;
    for (int i = 0; i < 20; i++) {
        const double t = 0.3 + 0.031 * i, near = 15 * t + 10 * t * t;
        game *g =
            ARMED(.bullet = "'speed':10,'acceleration':20,'attack':{'damage':5}",
                  .bullets =
                      "'ball':{'speed':5,'radius':0.5,'affects':[],'shootable':{'health':1}}",
                  .actors = kind == 0 ? text("{'id':2,'position':[%.9f,0,0],'velocity':[-5,0,0]}",
                                             near + AT_EYE)
                                      : NULL,
                  .obstacles =
                      kind == 1 ? text("{'id':1,'center':[%.9f,0,1],'half_size':[1,9,9]}", near + 1)
                                : NULL);
        if (kind == 2)
            call(g, "spawn", "{'bullet':'ball','origin':[%.9f,0,1.6],'aim':[-1,0,0]}", near + 0.5);
        call(g, "fire", "{'actor':1}");
        for (int n = 1; n <= rate; n++)
            call(g, "tick", "{'time':%.9f,'obstacles':[%s]}", n / rate,
                 kind == 1 ? text("{'id':1,'center':[%.9f,0,1]}", near + 1 - 5 * n / rate) : "");
        ck_assert_double_eq_tol(number(events(g, "'type':'%s'", types[kind]), "0.time"), t, 1e-4);
        game_end(g);
    }
}
END_TEST

/* A trace of gravity has the twin flown chord by chord, on the same path. */
START_TEST(a_rocket_meets_running_actors_as_one_that_is_flown_in_chords)
{
    rng r = {(uint64_t)_i};
    const char *actors = "{'id':1,'position':[-9,0,0]}";
    for (int id = 2; id <= ACTORS; id++) {
        const double x = between(&r, 3, 60), y = between(&r, -12, 12);
        const double pace = between(&r, -8, 8), drift = between(&r, -8, 8);
        actors = text("%s,{'id':%d,'position':[%f,%f,0],'velocity':[%f,%f,0]}", actors, id, x, y,
                      pace, drift);
    }
    game *g = game_create("{'actors':[%s],'arsenal':{'bullets':{"
                          "'rocket':{'speed':%d,'acceleration':%d,'max_speed':45,'radius':0.2},"
                          "'twin':{'extends':'rocket','gravity_scale':1e-9}}}}",
                          actors, _i % 2 ? 40 : 2, _i % 2 ? -9 : 25);
    int hits = 0;
    for (int i = 0; i < 3 * SHOTS; i++) {
        const char *line = text("'origin':[0,%f,1],'aim':[1,0.1,0]", between(&r, -9, 9));
        const json_t *wanted = fate(g, "twin", line);
        EXPECT_NEAR(fate(g, "rocket", line), 1e-4,
                    text("{'reason':'%s','time':%.9f,'position':%s}", string(wanted, "reason"),
                         number(wanted, "time"), json_text(pick(wanted, "position"))));
        hits += strcmp(string(wanted, "reason"), "actor") == 0;
    }
    ck_assert_int_gt(hits, SHOTS / 2);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_rocket_meets_running_actors_as_one_that_is_flown_in_chords, 0, 6);
    tcase_add_test(tests, thrust_against_drag_keeps_to_its_formula);
    tcase_add_loop_test(tests, a_rocket_meets_what_comes_towards_it_at_the_right_time, 0, 6);
    tcase_add_loop_test(tests, a_rocket_ends_where_a_steady_bullet_does, 0, 4);
    tcase_add_test(tests, a_rocket_that_begins_to_fall_meets_the_floor);
}
