/* A world of format 1 goes on. The first release wrote format_1.snapshot, at 1 s. Its level is a
 * wall at x = 30, and its bullets fly along x at 10 m/s:
 *
 * - at y = 0, bullet 1 is at x = 10 and expects obstacle 1 at x = 20;
 * - at y = 10, bullet 2 has passed an actor, and is in the middle of 4 m of foam that cost half its
 *   power. Actor 2 is at x = 16;
 * - at y = 30, bullet 4 waits to leave at 2 s;
 * - bullet 5 is stuck on top of obstacle 3, at [0.5, 20, 1].
 *
 * Actor 3 went from [10, -20, 0] to [10, -24, 0] in the last 0.4 s. */
#include <stdio.h>

#include "service/persist/snapshot.h"
#include "tests/sim/copies.h"

static game *open_sample(void)
{
    static char bytes[1 << 16];
    FILE *file = fopen("tests/sim/save/format_1.snapshot", "rb");
    ck_assert_ptr_nonnull(file);
    const byte_span whole = {bytes, fread(bytes, 1, sizeof bytes, file)};
    ck_assert_int_eq(fclose(file), 0);
    setup()->obj = "v 30 -50 -9\nv 30 50 -9\nv 30 50 9\nv 30 -50 9\nf 1 2 3 4\n";
    arena memory = {0};
    snapshot read = {0};
    problem err;
    level *wall = game_level();
    ck_assert_msg(snapshot_read_file(whole, &memory, &read, &err), "%s", err.detail);
    world *w = world_restore(&read.saved, wall, NULL, game_library(), &err);
    ck_assert_msg(w, "%s", err.detail);
    level_release(wall);
    arena_release(&memory);
    return game_adopt(w);
}

START_TEST(a_bullet_meets_the_obstacle_that_it_expected_or_else_the_wall_behind)
{
    game *g = restored(open_sample());
    call(g, "tick", "{'remove_obstacles':[%s]}", _i ? "1" : "");
    tick(g, 4, "");
    EXPECT(events(g, "'type':'impact','bullet_id':1"),
           _i ? "[{'time':3,'obstacle':null}]" : "[{'time':2,'obstacle':1}]");
}
END_TEST

START_TEST(a_bullet_in_a_wall_keeps_its_losses_and_does_not_pay_again)
{
    game *g = open_sample();
    run_until(g, 2, 60);
    EXPECT(events(g, "'type':'impact','bullet_id':2"), "[]");
    EXPECT(events(g, "'type':'hit'"), "[{'victim':2,'damage':10}]");
}
END_TEST

START_TEST(a_waiting_round_leaves_on_time)
{
    game *g = open_sample();
    tick(g, 6, "");
    EXPECT(events(g, "'bullet_id':4"), "[{'type':'bullet_spawn','time':2},"
                                       "{'type':'impact','time':5},{'type':'bullet_end'}]");
}
END_TEST

START_TEST(a_stuck_bullet_rides_its_obstacle)
{
    game *g = open_sample();
    call(g, "tick", "{'time':1.5,'obstacles':[{'id':3,'min':[1,19,0],'max':[3,21,1]}]}");
    EXPECT_NEAR(pick(call(g, "bullets", "{}"), "bullets.3"), 1e-3,
                "{'bullet_id':5,'position':[2.5,20,1]}");
}
END_TEST

START_TEST(an_actor_is_rewound_along_his_old_keyframes)
{
    EXPECT(call(open_sample(), "trace",
                "{'rays':[{'origin':[0,-22,1.2],'direction':[1,0,0],'rewind':0.2},"
                "{'origin':[0,-22,1.2],'direction':[1,0,0]}]}"),
           "{'hits':[{'actor':3},{'kind':'map'}]}");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_bullet_meets_the_obstacle_that_it_expected_or_else_the_wall_behind,
                        0, 2);
    tcase_add_test(tests, a_bullet_in_a_wall_keeps_its_losses_and_does_not_pay_again);
    tcase_add_test(tests, a_waiting_round_leaves_on_time);
    tcase_add_test(tests, a_stuck_bullet_rides_its_obstacle);
    tcase_add_test(tests, an_actor_is_rewound_along_his_old_keyframes);
}
