/* Shots and traces that see actors as they were. */
#include "service/base/mem.h"
#include "tests/sim/game.h"

#define CHEST_HIGH "'muzzle':[0,0,1]"
#define TARGET "{'id':2,'position':[10.34,0,0]}"

/* Actor 2 runs away along +X at 10 m/s, posed 20 times a second: he is hit at 10 + 10 t metres. */
static game *chased(game *g, int ticks)
{
    for (int step = 1; step <= ticks; step++)
        call(g, "tick", "{'time':%g,'actors':[{'id':2,'position':[%g,0,0]}]}", step / 20.0,
             10.34 + step / 2.0);
    return g;
}

static json_t *ray(game *g, double y, double rewind)
{
    return pick(call(g, "trace",
                     "{'rays':[{'origin':[0,%g,1],'direction':[1,0,0],'ignore':[1],"
                     "'rewind':%g}]}",
                     y, rewind),
                "hits.0");
}

START_TEST(a_rewind_is_exact_on_ticks_and_between_them)
{
    game *g = chased(ARMED(.actors = TARGET, .shooter = CHEST_HIGH), 20);
    for (int ms = 0; ms <= 500; ms += 25)
        EXPECT(ray(g, 0, ms / 1000.0), text("{'distance':%g}", 20 - ms / 100.0));
    call(g, "fire", "{'actor':1,'rewind':0.13}");
    EXPECT(events(g, "'type':'hit'"), "[{'time':1,'distance':18.7,'position':[18.7,0,1]}]");
    EXPECT(events(g, "'type':'shot'"), "[{'rewind':0.13}]");
}
END_TEST

START_TEST(a_shot_in_mid_tick_rewinds_from_its_own_time)
{
    game *g = chased(ARMED(.actors = TARGET, .shooter = CHEST_HIGH ",'rewind':0.05"), 10);
    call(g, "tick",
         "{'time':0.9,'actors':[{'id':2,'position':[23.34,0,0]}],"
         "'commands':[{'actor':1,'do':'press','at':0.52}]}");
    /* From 0.5 s he runs at 20 m/s. */
    EXPECT(each(events(g, "'type':'hit'"), "distance"), "[14.7,16.4,18.4,20.4]");
}
END_TEST

START_TEST(a_command_overrides_the_actors_rewind_and_a_projectile_may_opt_out)
{
    game *g = chased(ARMED(.actors = TARGET, .shooter = CHEST_HIGH ",'rewind':0.3",
                           .bullets = "'dart':{'speed':100000,'catch_up':false}"),
                     20);
    call(g, "fire", "{'actor':1,'rewind':0}");
    call(g, "spawn", "{'actor':1,'bullet':'round'}");
    call(g, "spawn", "{'actor':1,'bullet':'dart'}");
    tick(g, 1.1, "");
    EXPECT(each(events(g, "'type':'hit'"), "distance"), "[20,17,20]");
}
END_TEST

START_TEST(a_rewind_is_clamped_to_the_start_to_max_rewind_and_to_a_resync)
{
    game *g = chased(ARMED(.actors = TARGET, .shooter = CHEST_HIGH), 4);
    call(g, "fire", "{'actor':1,'rewind':9}");
    EXPECT(events(g, "'type':'shot'"), "[{'rewind':0.2}]");
    EXPECT(events(g, "'type':'hit'"), "[{'distance':10}]");

    g = chased(ARMED(.actors = TARGET, .world = "'rules':{'max_rewind':0.8}"), 40);
    EXPECT(ray(g, 0, 9), "{'distance':22}");
    call(g, "tick", "{'time':2.1,'resync':true,'actors':[{'id':2,'position':[5.34,0,0]}]}");
    EXPECT(ray(g, 0, 0.5), "{'distance':5}");
}
END_TEST

START_TEST(an_actor_who_keeps_his_velocity_is_rewound_too)
{
    game *g = ARMED(.actors = "{'id':2,'position':[10.34,0,0],'velocity':[10,0,0]}");
    call(g, "tick", "{'time':1,'actors':[{'id':2,'velocity':[-5,0,0]}]}");
    tick(g, 1.2, "");
    EXPECT(ray(g, 0, 0.1), "{'distance':19.5}");
    EXPECT(ray(g, 0, 0.4), "{'distance':18}");
}
END_TEST

START_TEST(a_rewind_never_interpolates_across_a_teleport)
{
    const char *const jumps[] = {"'time':1.1,'actors':[{'id':2,'position':[14.34,0,0],"
                                 "'teleport':true}]",
                                 "'time':1.1,'actors':[{'id':2,'position':[54.34,0,0]}]"};
    for (size_t i = 0; i < 2; i++) {
        game *g = ARMED(.actors = TARGET);
        tick(g, 1, "");
        call(g, "tick", "{%s}", jumps[i]);
        tick(g, 1.2, "");
        EXPECT(ray(g, 0, 0.101), "{'distance':10}");
        EXPECT(ray(g, 0, 0.1), i ? "{'distance':54}" : "{'distance':14}");
    }
}
END_TEST

START_TEST(a_rewound_shot_cannot_hit_the_dead_or_a_later_life)
{
    const char *const changes[] = {"'actors':[{'id':2,'alive':false}]",
                                   "'actors':[{'id':2,'respawn':true}]",
                                   "'remove_actors':[2],'actors':[" TARGET "]"};
    for (size_t i = 0; i < 3; i++) {
        game *g = ARMED(.bullet = "'hitscan':true,'range':11,"
                                  "'attack':{'damage':10,'splash':{'damage':10,'radius':3}}",
                        .actors = TARGET);
        call(g, "tick", "{'time':1,%s}", changes[i]);
        tick(g, 1.1, "{'actor':1,'do':'fire','rewind':0.2}");
        EXPECT(events(g, "'type':'hit'"), "[]");
        EXPECT(ray(g, 0, 0.2), "{'kind':'none'}");
        EXPECT(ray(g, 0, 0.1), i ? "{'kind':'actor'}" : "{'kind':'none'}");
    }
}
END_TEST

START_TEST(splash_is_rewound_with_its_shot_and_children_are_not)
{
    game *g = chased(ARMED(.bullet = "'hitscan':true,'range':13,'chain':{'bullet':'child'},"
                                     "'attack':{'splash':{'damage':40,'radius':4}}",
                           .bullets = "'child':{'hitscan':true}", .actors = TARGET,
                           .shooter = CHEST_HIGH),
                     20);
    call(g, "fire", "{'actor':1,'rewind':0.5}");
    EXPECT(events(g, "'type':'hit'"),
           "[{'kind':'splash','damage':20},{'bullet':'child','distance':7}]");
}
END_TEST

static void pose(game *g, double time, const char *zone, double right)
{
    call(g, "tick",
         "{'time':%g,'actors':[{'id':2,'shapes':[{'zone':'%s','sphere':"
         "{'center':[0,%g,1],'radius':0.34}}]}]}",
         time, zone, right);
}

START_TEST(posed_hitboxes_are_rewound_and_interpolated)
{
    game *g = ARMED(.actors = TARGET, .shooter = CHEST_HIGH);
    pose(g, 1, "hand", -1);
    pose(g, 1.1, "hand", 3);
    pose(g, 1.2, "foot", 9);
    EXPECT(ray(g, 0, 0.3), "{'zone':'torso'}");
    EXPECT(ray(g, 1, 0.2), "{'zone':'hand','distance':10}");
    EXPECT(ray(g, -1, 0.15), "{'zone':'hand','distance':10}");
    /* Different hitboxes have nothing to blend. */
    EXPECT(ray(g, -3, 0.05), "{'zone':'hand','distance':10}");
    EXPECT(ray(g, -9, 0), "{'zone':'foot'}");
    call(g, "fire", "{'actor':1,'rewind':0.175}");
    EXPECT(events(g, "'type':'hit'"), "[{'zone':'hand','distance':10}]");
}
END_TEST

START_TEST(facing_and_body_are_rewound)
{
    const char *const turns[][2] = {{"'aim':[1,0,0]", "'aim':[0,1,0]"},
                                    {"'rotation':[0,0,0,1]", "'rotation':[0,0,1,1]"}};
    for (size_t i = 0; i < 2; i++) {
        game *g =
            ARMED(.bodies = "'boom':{'shapes':[{'sphere':{'center':[2,0,1],'radius':0.1}}]}",
                  .actors = text("{'id':2,'body':'boom','position':[10,0,0],%s}", turns[i][0]));
        call(g, "tick", "{'time':0.2,'actors':[{'id':2,%s}]}", turns[i][1]);
        call(g, "tick", "{'time':0.3,'actors':[{'id':2,'body':'human'}]}");
        EXPECT_NEAR(ray(g, 1.41421, 0.2), 1e-4, "{'distance':11.31421}");
        EXPECT(ray(g, 0, 0), "{'distance':9.66}");
    }
}
END_TEST

START_TEST(the_map_is_rewound_and_the_shooter_is_not)
{
    game *g = ARMED(.actors = TARGET);
    call(g, "tick",
         "{'time':1,'actors':[{'id':1,'position':[2,0,0]}],"
         "'obstacles':[{'id':1,'min':[5,-9,0],'max':[6,9,9]}]}");
    call(g, "fire", "{'actor':1,'rewind':0.5}");
    EXPECT(events(g, "'type':'shot'"), "[{'origin':[2,0,1.6]}]");
    call(g, "spawn", "{'actor':1,'bullet':'round'}");
    EXPECT(events(g, "'type':'bullet_end'"), "[{'reason':'actor'},{'reason':'map'}]");
}
END_TEST

START_TEST(history_keeps_at_most_max_history_poses)
{
    setup()->limits.max_history = 4;
    game *g = chased(ARMED(.actors = TARGET), 20);
    EXPECT(ray(g, 0, 0.125), "{'distance':18.75}");
    EXPECT(ray(g, 0, 0.5), "{'distance':18.5}");
}
END_TEST

/* Without the harness, which would keep every reply. */
static void pose_quietly(game *g, int times, double dt)
{
    for (int i = 0; i < times; i++) {
        arena memory = {0};
        msg_shape hand = {.sphere = {{0, i % 7, 1}, 0.1, .has = {true, true}}, .has.sphere = true};
        msg_actor entry = {.id = 2, .shapes = {&hand, 1}, .has = {.id = true, .shapes = true}};
        msg_tick request = {.dt = dt, .actors = {&entry, 1}, .has = {.dt = true, .actors = true}};
        msg_tick_reply reply = {0};
        problem err;
        ck_assert(world_tick(g->world, &request, &memory, &reply, &err) && !reply.rejected.count);
        arena_release(&memory);
    }
}

START_TEST(history_does_not_grow_with_time_or_with_a_standing_clock)
{
    game *g = ARMED(.actors = TARGET);
    pose_quietly(g, 200, 0.02);
    pose_quietly(g, 10, 0);
    const size_t warm = mem_in_use();
    pose_quietly(g, 1000, 0.02);
    pose_quietly(g, 1000, 0);
    ck_assert_uint_eq(mem_in_use(), warm);
    EXPECT(ray(g, -(989 % 7), 0.2), "{'distance':10.24}");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_rewind_is_exact_on_ticks_and_between_them);
    tcase_add_test(tests, a_shot_in_mid_tick_rewinds_from_its_own_time);
    tcase_add_test(tests, a_command_overrides_the_actors_rewind_and_a_projectile_may_opt_out);
    tcase_add_test(tests, a_rewind_is_clamped_to_the_start_to_max_rewind_and_to_a_resync);
    tcase_add_test(tests, an_actor_who_keeps_his_velocity_is_rewound_too);
    tcase_add_test(tests, a_rewind_never_interpolates_across_a_teleport);
    tcase_add_test(tests, a_rewound_shot_cannot_hit_the_dead_or_a_later_life);
    tcase_add_test(tests, splash_is_rewound_with_its_shot_and_children_are_not);
    tcase_add_test(tests, posed_hitboxes_are_rewound_and_interpolated);
    tcase_add_test(tests, facing_and_body_are_rewound);
    tcase_add_test(tests, the_map_is_rewound_and_the_shooter_is_not);
    tcase_add_test(tests, history_keeps_at_most_max_history_poses);
    tcase_add_test(tests, history_does_not_grow_with_time_or_with_a_standing_clock);
}
