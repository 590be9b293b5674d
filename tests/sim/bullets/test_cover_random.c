/* Random cover: a mesh costs what its boxes would, and a blast reaches whoever shows. A test's
 * index is its seed. */
#include <math.h>

#include "service/geom/convex.h"
#include "tests/sim/staging.h"

/* The damage of a round that crosses a turned board, which may be moving. */
static double through_board(int form, uint64_t seed)
{
    rng r = {seed};
    const dvec3 half = {random_in(&r, 0.01, 0.1), 4, 4}, tilt = random_vector(&r, 0.3);
    motion m = {.start = {{5, 0, 1.6}, rotation_unit((dquat){tilt.x, tilt.y, tilt.z, 1})}};
    m.velocity = seed % 4 ? random_vector(&r, 4) : (dvec3){0};
    const double speed = random_in(&r, 15, 80), radius = seed % 3 ? random_in(&r, 0, 0.1) : 0;
    game *g =
        ARMED(.bullet =
                  text("'speed':%g,'radius':%g,'penetrate':{'power':8},'attack':{'damage':100}",
                       speed, radius),
              .materials = "'wood':{'resistance':10}", .actors = "{'id':2,'position':[14,0,0]}",
              .obstacles = text("{'id':1,'material':'wood','center':[5,0,1.6],'rotation':%s,%s}",
                                rotation_text(m.start.rotation), box_as(form, half)));
    call(g, "fire", "{'actor':1}");
    /* In every other trial the board stops or starts just as the round goes in. */
    for (int step = 1; step <= 60 && !json_array_size(events(g, "'type':'impact'")); step++)
        move_obstacle(g, &m, step / 144.0, pacings[2]);
    m.velocity = seed & 4 ? m.velocity : random_vector(&r, 4);
    move_obstacle(g, &m, 1, pacings[1]);
    const double damage = damage_to(g, 2);
    game_end(g);
    return damage;
}

START_TEST(a_moving_mesh_costs_what_a_box_would)
{
    for (uint64_t seed = 20 * (uint64_t)_i; seed < 20 * (uint64_t)_i + 20; seed++) {
        const double box = through_board(AS_BOX, seed), faces = through_board(AS_MESH, seed);
        ck_assert_msg(box > 0 && fabs(box - faces) < 0.1, "seed %d: %g and %g", (int)seed, box,
                      faces);
    }
}
END_TEST

enum { SCREENS = 3, GRID = 40 };

/* The share of a hull at the origin that shows from `eye`, by a fine grid of rays. */
static double share_shown(dvec3 eye, const convex screens[SCREENS])
{
    const convex hull = {CONVEX_CAPSULE, .capsule = {{0, 0, 0.34}, {0, 0, 1.46}, 0.34}};
    int on_him = 0, shown = 0;
    for (int row = 0; row < 2 * GRID; row++) {
        for (int column = 0; column < GRID; column++) {
            const dvec3 goal = {0, (column + 0.5) / GRID - 0.5, (row + 0.5) / GRID - 0.1};
            const sweep ray = {eye, vec_unit_or(vec_sub(goal, eye), eye), 9, 0, false};
            sweep_hit hit;
            if (!convex_cast(&hull, &ray, &hit))
                continue;
            bool is_hidden = false;
            for (size_t i = 0; i < SCREENS; i++)
                is_hidden |= convex_cast(&screens[i], &ray, &hit);
            on_him++;
            shown += !is_hidden;
        }
    }
    return (double)shown / on_him;
}

START_TEST(a_blast_reaches_one_who_shows_a_fifth_and_nobody_who_is_hidden)
{
    rng r = {(uint64_t)_i};
    int hidden = 0, half_hidden = 0;
    for (int trial = 0; trial < 100; trial++) {
        const dvec3 eye = vec_add(random_vector(&r, 0.7), (dvec3){3, 0, 1});
        convex screens[SCREENS];
        const char *obstacles = "";
        for (int i = 0; i < SCREENS; i++) {
            const dvec3 at = random_vector(&r, 0.8), size = random_vector(&r, 0.4);
            screens[i] = (convex){CONVEX_BOX, .box = {{1 + at.x / 2, at.y, 0.9 + at.z},
                                                      {0.05, 0.5 + size.y, 0.7 + size.z},
                                                      {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};
            obstacles =
                text("%s%s{'id':%d,'center':%s,'half_size':%s}", obstacles, i ? "," : "", i + 1,
                     vector_text(screens[i].box.center), vector_text(screens[i].box.half_size));
        }
        game *g =
            game_create("{'arsenal':{'bullets':{'bomb':{'speed':0,'lifetime':0,'attack':{'splash':{"
                        "'damage':9,'radius':9}}}}},'actors':[{'id':2}],'obstacles':[%s]}",
                        obstacles);
        call(g, "spawn", "{'bullet':'bomb','origin':%s}", vector_text(eye));
        const double share = share_shown(eye, screens);
        ck_assert_msg(damage_to(g, 2) > 0 ? share > 0 : share < 0.2, "trial %d: %g shows", trial,
                      share);
        hidden += share == 0;
        half_hidden += share >= 0.2 && share < 0.5;
        game_end(g);
    }
    ck_assert(hidden >= 5 && half_hidden >= 5);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_moving_mesh_costs_what_a_box_would, 0, 3);
    tcase_add_loop_test(tests, a_blast_reaches_one_who_shows_a_fifth_and_nobody_who_is_hidden, 0,
                        3);
}
