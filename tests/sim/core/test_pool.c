/* Bullets are reused, cost no memory once warm, and remember nothing. */
#include "service/base/mem.h"
#include "tests/sim/game.h"

/* One round takes something from every pool: bullets, batches, hit lists, crossings and effects. */
static game *busy_game(void)
{
    return ARMED(.bullet = "'speed':40,'lifetime':0.5,'count':4,'gravity_scale':0.1,"
                           "'penetrate':{'actors':-1,'power':4},'chain':{'bullet':'child'},"
                           "'attack':{'damage':1,'effects':[{'name':'burn','duration':0.05}]}",
                 .bullets = "'child':{'lifetime':0.2,'shared_hit_list':true,'count':2}",
                 .actors = "{'id':2,'position':[9,0,0]},{'id':3,'position':[24,0,0]}",
                 .obstacles = "{'id':1,'min':[5,-9,0],'max':[5.1,9,9],'material':'plywood'}",
                 .world = "'rules':{'track_health':false}");
}

/* Ticks without the harness, which would keep every reply. */
static void run_quietly(game *g, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        arena memory = {0};
        msg_tick request = {.dt = 0.05, .has.dt = true};
        msg_tick_reply reply = {0};
        problem err;
        ck_assert(world_tick(g->world, &request, &memory, &reply, &err));
        arena_release(&memory);
    }
}

START_TEST(a_warm_world_takes_no_more_memory)
{
    setup()->limits.max_event_bytes = 4096;
    game *g = busy_game();
    tick(g, 0, "{'actor':1,'do':'press'}");
    run_quietly(g, 60);
    const size_t warm = mem_in_use();
    const msg_stats before = world_stats(g->world);
    run_quietly(g, 400);
    ck_assert_uint_eq(mem_in_use(), warm);

    /* 200 shots of 4 rounds and 8 children. */
    const msg_stats after = world_stats(g->world);
    ck_assert_int_eq(after.bullets.spawned - before.bullets.spawned, 2400);
    ck_assert_int_eq(after.bullets.reused - before.bullets.reused, 2400);
}
END_TEST

START_TEST(the_dump_counts_bullets_and_ids_are_never_reused)
{
    game *g = ARMED(.bullet = "'count':3,'lifetime':1");
    tick(g, 0.5, "{'actor':1,'do':'fire','at':0}");
    EXPECT(call(g, "dump", "{}"), "{'bullets':{'live':3,'spawned':3,'reused':0,'dropped':0}}");
    tick(g, 2, "{'actor':1,'do':'fire'}");
    EXPECT(call(g, "dump", "{}"), "{'bullets':{'live':3,'spawned':6,'reused':3}}");
    EXPECT(each(pick(call(g, "bullets", "{}"), "bullets"), "bullet_id"), "[4,5,6]");
}
END_TEST

START_TEST(a_reused_bullet_remembers_nothing)
{
    /* It pays for a wall, passes an actor, emits, bounces and comes to rest. */
    game *g = ARMED(.bullet = "'speed':10,'lifetime':2,'attack':{'damage':8},"
                              "'penetrate':{'actors':1,'power':2,'damage_scale':0.5},"
                              "'bounce':{'count':1,'restitution':0},"
                              "'emitter':{'bullet':'child','interval':1.5}",
                    .bullets = "'child':{'lifetime':0.1}", .actors = "{'id':2,'position':[7,0,0]}",
                    .obstacles = "{'id':1,'min':[5,-9,0],'max':[5.1,9,9],'material':'wood'},"
                                 "{'id':2,'min':[10,-9,0],'max':[11,9,9]}",
                    .materials = "'wood':{'resistance':10}");
    for (int life = 0; life < 3; life++) {
        json_array_clear(g->log);
        tick(g, 3 * life + 3, text("{'actor':1,'do':'fire','at':%d}", 3 * life));
        EXPECT(events(g, "'bullet':'round'"),
               text("[{'type':'bullet_spawn'},{'outcome':'penetrate'},{'damage':4},"
                    "{'outcome':'bounce'},{'reason':'expired','time':%d}]",
                    3 * life + 2));
        EXPECT(events(g, "'bullet':'child','depth':1"), text("[{'time':%g}]", 3 * life + 1.5));
    }
    EXPECT(call(g, "dump", "{}"), "{'bullets':{'live':0,'spawned':6,'reused':4}}");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_warm_world_takes_no_more_memory);
    tcase_add_test(tests, the_dump_counts_bullets_and_ids_are_never_reused);
    tcase_add_test(tests, a_reused_bullet_remembers_nothing);
}
