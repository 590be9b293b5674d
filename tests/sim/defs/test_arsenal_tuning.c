/* Changing the arsenal of a running world. */
#include "service/base/mem.h"
#include "service/sim/world_save.h"
#include "tests/sim/weapons/test_weapon.h"

static void tune(game *g, const char *arsenal)
{
    call(g, "update", "{'arsenal':{%s}}", arsenal);
}

static void tune_gun(game *g, const char *members)
{
    tune(g, text("'weapons':{'gun':{%s}}", members));
}

START_TEST(a_change_merges_and_heirs_follow)
{
    game *g = game_create("{'arsenal':{'weapons':{'heir':{'extends':'smg','equip_time':5}}}}");
    tune(g, "'weapons':{'pistol':{'reserve':7,'equip_time':1}},'bullets':{'ak47_round':{'attack':{'"
            "damage':1}}}");
    tune(g, "'weapons':{'pistol':{'unset':['ammo_pool']},'new':{'magazine':2}}");
    EXPECT(call(g, "arsenal", "{}"),
           "{'weapons':{'pistol':{'magazine':12,'reserve':7},'smg':{'magazine':25,'equip_time':1},"
           "'heir':{'reserve':7,'equip_time':5,'ammo_pool':null},'new':{'magazine':2}},"
           "'bullets':{'ak47_round':{'range':100,'attack':{'damage':1,'type':'bullet'}}}}");
    EXPECT(call(game_create("{}"), "arsenal", "{}"), "{'weapons':{'smg':{'reserve':60}}}");
}
END_TEST

START_TEST(a_tuned_heir_goes_on_following_its_parent)
{
    game *g = game_create("{}");
    tune(g, "'weapons':{'smg':{'magazine':50}}");
    tune(g, "'weapons':{'pistol':{'reserve':7}}");
    EXPECT(call(g, "arsenal", "{}"), "{'weapons':{'smg':{'magazine':50,'reserve':7}}}");
    tune(g, "'weapons':{'smg':{'unset':['extends']}}");
    EXPECT(call(g, "arsenal", "{}"), "{'weapons':{'smg':{'magazine':50,'reserve':-1}}}");
}
END_TEST

START_TEST(a_refused_change_changes_nothing)
{
    game *g = ARMED(.actors = TARGET);
    const json_t *before = call(g, "arsenal", "{}");
    EXPECT(
        refused(g, "update",
                "{'rules':{'fire_grace':1},'arsenal':{'bullets':{'round':{'attack':{'damage':99}}},"
                "'weapons':{'gun':{'modes':[{'bullet':'none'}]}}}}"),
        "{'code':'invalid','pointer':'/arsenal/weapons/gun/modes/0/bullet'}");
    ck_assert(json_equal(call(g, "arsenal", "{}"), before));
    EXPECT(call(g, "get", "{}"), "{'rules':{'fire_grace':0.05}}");
    act(g, 0, "fire");
    EXPECT(all(g, "hit", "damage"), "[10]");
}
END_TEST

START_TEST(a_shot_in_flight_keeps_its_whole_chain)
{
    game *g = ARMED(.bullet = "'speed':5,'lifetime':1,'chain':{'bullet':'child'}",
                    .bullets = "'child':{'hitscan':true,'attack':{'damage':10}}", .actors = TARGET);
    act(g, 0, "fire");
    tick(g, 0.5, "");
    tune(g, "'bullets':{'round':{'lifetime':0.25},'child':{'attack':{'damage':35}}}");
    act(g, 0.5, "fire");
    tick(g, 2, "");
    EXPECT(events(g, "'type':'hit'"), "[{'time':0.75,'damage':35},{'time':1,'damage':10}]");
}
END_TEST

START_TEST(held_fire_takes_up_a_new_interval_after_the_running_cooldown)
{
    game *g = ARMED(.mode = "'interval':1", .weapon = "'magazine':9");
    act(g, 0, "press");
    tune_gun(g, "'modes':[{'interval':0.25}]");
    EXPECT(shots_by(g, 1.6), "[0,1,1.25,1.5]");
    EXPECT(all(g, "shot", "ammo"), "[8,7,6,5]");
}
END_TEST

START_TEST(tuning_never_adds_rounds_to_a_magazine_in_use)
{
    game *g = ARMED(.weapon = "'reserve':4");
    tune_gun(g, "'magazine':9");
    EXPECT(status(g), "{'ammo':9}");
    tune_gun(g, "'magazine':3");
    EXPECT(status(g), "{'ammo':3}");
    tune_gun(g, "'magazine':20,'reserve':50");
    EXPECT(status(g), "{'ammo':3,'reserve':4}");
    change(g, 1, "'respawn':true");
    EXPECT(status(g), "{'ammo':20,'reserve':50}");
}
END_TEST

START_TEST(a_mode_that_goes_or_changes_its_trigger_is_cancelled)
{
    static const char *const modes[] = {"[]", "[{}]", "[{},{'trigger':'beam'}]"};
    game *g = ARMED(.weapon = "'modes':[{},{'trigger':'burst'}]");
    act_with(g, 0, "fire", "'mode':1");
    tune_gun(g, text("'modes':%s", modes[_i]));
    EXPECT(shots_by(g, 2), "[0]");
    EXPECT(status(g), "{'state':'active'}");
}
END_TEST

START_TEST(tuning_again_and_again_does_not_grow_the_world)
{
    game *g = ARMED(.mode = "");
    size_t freed[2];
    for (int round = 0; round < 2; round++, g = ARMED(.mode = "")) {
        for (int i = 0; i <= 200 * round; i++)
            tune_gun(g, text("'magazine':%d", i + 1));
        const size_t before = mem_in_use();
        world_destroy(g->world);
        g->world = NULL;
        freed[round] = before - mem_in_use();
    }
    ck_assert_uint_eq(freed[1], freed[0]);
}
END_TEST

static size_t memory_of_fork(const game *g)
{
    const size_t before = mem_in_use();
    world *fork = world_fork(g->world, NULL, &(problem){0});
    const size_t used = mem_in_use() - before;
    world_destroy(fork);
    return used;
}

START_TEST(arsenals_that_shots_keep_share_what_was_not_tuned)
{
    game *g = game_create("{}");
    for (int i = 0; i < 300; i++)
        tune(g, text("'bullets':{'b%d':{'speed':1}}", i));
    const size_t whole = memory_of_fork(g);
    size_t growth = 0;
    for (int i = 1; i <= 20; i++) {
        call(g, "spawn", "{'bullet':'b1','origin':[0,0,0],'aim':[1,0,0]}");
        msg_bullet_entry change = {"b0", {.speed = i, .has = {.speed = true}}};
        msg_world_update update = {.arsenal = {.bullets = {&change, 1}, .has = {.bullets = true}},
                                   .has = {.arsenal = true}};
        const size_t before = mem_in_use();
        ck_assert(world_update(g->world, &update, &(problem){0}));
        growth += mem_in_use() - before;
    }
    ck_assert_uint_lt(growth, whole / 2);
    ck_assert_uint_lt(memory_of_fork(g), 2 * whole);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, arsenals_that_shots_keep_share_what_was_not_tuned);
    tcase_add_test(tests, a_change_merges_and_heirs_follow);
    tcase_add_test(tests, a_tuned_heir_goes_on_following_its_parent);
    tcase_add_test(tests, a_refused_change_changes_nothing);
    tcase_add_test(tests, a_shot_in_flight_keeps_its_whole_chain);
    tcase_add_test(tests, held_fire_takes_up_a_new_interval_after_the_running_cooldown);
    tcase_add_test(tests, tuning_never_adds_rounds_to_a_magazine_in_use);
    tcase_add_loop_test(tests, a_mode_that_goes_or_changes_its_trigger_is_cancelled, 0, 3);
    tcase_add_test(tests, tuning_again_and_again_does_not_grow_the_world);
}
