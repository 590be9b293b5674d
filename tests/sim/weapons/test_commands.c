/* Gates, life and death, where a shot leaves from and goes, and the commands that need no weapon.
 */
#include "tests/sim/weapons/test_weapon.h"

static const struct {
    const char *gate, *reason;
} gates[] = {
    {"firing_disabled", "disabled"}, {"emoting", "emoting"}, {"feigning_death", "feigning_death"}};

START_TEST(a_gate_refuses_a_press_and_never_a_release)
{
    game *g = ARMED(.shooter = text("'%s':true", gates[_i].gate));
    ACCEPTED(act(g, 0, "release"));
    EXPECT(act(g, 0, "press"), text("{'accepted':false,'reason':'%s'}", gates[_i].reason));
    EXPECT(shots_by(g, 1), "[]");
    EXPECT(pick(actor_of(g, 1), gates[_i].gate), _i == 2 ? "false" : "true");
}
END_TEST

START_TEST(held_fire_pauses_behind_a_gate)
{
    game *g = ARMED(.mode = "");
    act(g, 0, "press");
    change(g, 0.15, text("'%s':true", gates[_i].gate));
    change(g, 1, text("'%s':false", gates[_i].gate));
    EXPECT(shots_by(g, 1.15), "[0,0.1,1,1.1]");
}
END_TEST

START_TEST(a_gate_drops_a_shot_that_is_owed)
{
    game *g = ARMED(.mode = "");
    act(g, 0, "fire");
    act(g, 0.07, "fire");
    change(g, 0.08, text("'%s':true", gates[_i].gate));
    change(g, 1, text("'%s':false", gates[_i].gate));
    EXPECT(shots_by(g, 2), "[0]");
}
END_TEST

START_TEST(the_disabled_do_not_reload)
{
    game *g = ARMED(.weapon = "'magazine':1");
    act(g, 0, "fire");
    change(g, 1, "'firing_disabled':true");
    REFUSED(act(g, 2, "reload"), "disabled");
    change(g, 5, "'firing_disabled':false");
    EXPECT(each(events(g, "'state':'reloading'"), "time"), "[0.1,5]");
}
END_TEST

START_TEST(protection_lasts_until_a_shot_leaves)
{
    game *g = ARMED(.mode = "'windup':1", .shooter = "'protected':true",
                    .actors = "{'id':2,'position':[0,5,0],'aim':[0,-1,0],'weapons':['ak47']}");
    act(g, 0, "fire");
    tick(g, 0.9, "{'actor':2,'do':'fire'}");
    EXPECT(actor_of(g, 1), "{'protected':true,'health':100}");
    tick(g, 1.1, "{'actor':2,'do':'fire'}");
    EXPECT(actor_of(g, 1), "{'protected':false,'health':75}");
}
END_TEST

START_TEST(the_dead_are_refused)
{
    game *g = ARMED(.shooter = "'alive':false");
    static const char *const actions[] = {"press", "fire", "reload", "switch", "give", "damage"};
    for (size_t i = 0; i < 6; i++)
        REFUSED(act_with(g, 0, actions[i], "'weapon':'gun','ammo':1,'amount':1"), "dead");
    ACCEPTED(act(g, 0, "release"));
    EXPECT(status(g), "{'state':'inactive'}");
}
END_TEST

START_TEST(a_wound_up_shot_dies_with_its_owner)
{
    game *g = ARMED(.mode = "'windup':1", .shooter = "'health':20",
                    .actors = "{'id':2,'position':[0,5,0],'aim':[0,-1,0],'weapons':['ak47']}");
    act(g, 0, "press");
    tick(g, 0.6, "{'actor':2,'do':'fire','at':0.5}");
    change(g, 0.7, "'respawn':true");
    tick(g, 5, "");
    EXPECT(all(g, "shot", "actor"), "[2]");
}
END_TEST

START_TEST(a_respawn_is_loaded_ready_and_steady)
{
    game *g = ARMED(.weapon = "'magazine':3,'reserve':4",
                    .shooter = "'inventory':{'gun':{'ammo':1,'reserve':0}}",
                    .mode = "'interval':9,'recoil':{'mean':[0,5]},'spread':{'per_shot':5}");
    act(g, 0, "press");
    act_with(g, 1, "damage", "'amount':100");
    change(g, 2, "'respawn':true");
    EXPECT(status(g), "{'state':'active','ammo':3,'reserve':4,'held_for':0}");
    ACCEPTED(act(g, 3, "fire"));
    EXPECT(events(g, "'type':'shot'"), "[{'time':0},{'time':3,'direction':[1,0,0]}]");
}
END_TEST

START_TEST(damage_takes_health_unmodified)
{
    game *g = ARMED(.shooter = "'armor':50,'protected':true,'damage_scale':3");
    ACCEPTED(act_with(g, 0, "damage", "'amount':30"));
    EXPECT(actor_of(g, 1), "{'health':70,'armor':50}");
    act_with(g, 1, "damage", "'amount':500,'at':0.5");
    EXPECT(events(g, "'type':'death'"), "[{'time':0.5,'victim':1,'attacker':null}]");
    EXPECT(actor_of(g, 1), "{'health':0,'alive':false}");
}
END_TEST

START_TEST(damage_scale_is_fixed_at_launch)
{
    game *g = ARMED(.bullet = "'speed':10,'attack':{'damage':10}", .shooter = "'damage_scale':4",
                    .actors = TARGET);
    act(g, 0, "fire");
    change(g, 0.5, "'damage_scale':1");
    act(g, 0.5, "fire");
    tick(g, 2, "");
    EXPECT(all(g, "hit", "damage"), "[40,10]");
}
END_TEST

START_TEST(a_spawn_needs_no_weapon_and_raises_no_shot)
{
    game *g = ARMED(.weapon = "'magazine':3,'muzzle':[0.5,0,0]", .actors = TARGET,
                    .shooter = "'firing_disabled':true");
    ACCEPTED(act_with(g, 0, "spawn", "'bullet':'round'"));
    ACCEPTED(call(g, "spawn", "{'bullet':'round','origin':[10,5,1],'aim':[0,-2,0]}"));
    EXPECT(events(g, "'type':'bullet_spawn'"),
           "[{'owner':1,'position':[0.5,0,1.6]},{'owner':null,'position':[10,5,1]}]");
    EXPECT(all(g, "hit", "attacker"), "[1,null]");
    EXPECT(all(g, "shot", "time"), "[]");
    EXPECT(status(g), "{'state':'active','ammo':3}");
}
END_TEST

START_TEST(an_aim_rules_every_shot_of_its_press_and_no_later_one)
{
    game *g = ARMED(.mode = "");
    act_with(g, 0, "press", "'aim':[0,3,0]");
    act(g, 0.15, "release");
    act(g, 1, "fire");
    EXPECT(all(g, "shot", "direction"), "[[0,1,0],[0,1,0],[1,0,0]]");
}
END_TEST

START_TEST(a_point_is_held_as_the_shooter_moves)
{
    game *g = ARMED(.mode = "'interval':1", .shooter = "'velocity':[0,3,0]");
    act_with(g, 0, "press", "'point':[4,0,1.6]");
    tick(g, 1, "");
    EXPECT(all(g, "shot", "direction"), "[[1,0,0],[0.8,-0.6,0]]");
}
END_TEST

START_TEST(a_target_is_followed_until_it_leaves)
{
    game *g =
        ARMED(.mode = "'interval':1", .actors = "{'id':2,'position':[4,0,0.7],'velocity':[0,3,0]}");
    act_with(g, 0, "press", "'target':2");
    call(g, "tick", "{'time':1.5,'remove_actors':[2]}");
    tick(g, 2.5, "");
    EXPECT(all(g, "shot", "direction"), "[[1,0,0],[0.8,0.6,0]]");
    EXPECT(all(g, "shot_held", "lane_result.reason"), "['unknown_target']");
}
END_TEST

static const struct {
    const char *shooter, *actors, *obstacles, *origin;
} muzzles[] = {
    {"", "", "", "[1,-0.25,1.5]"},
    {"'muzzle_local':[0.5,0,0]", "", "", "[0.5,0,1.6]"},
    {"'muzzle':[0,0.5,1]", "", "", "[0,0.5,1]"},
    {"", "", "{'id':1,'min':[0.5,-2,0],'max':[0.6,2,3]}", "[0,0,1.6]"},
    {"", "{'id':2,'position':[0.8,0,0]}", "", "[0,0,1.6]"},
};

START_TEST(a_shot_leaves_from_the_muzzle_unless_something_is_before_it)
{
    game *g = ARMED(.weapon = "'muzzle':[1,0.25,-0.1]", .shooter = muzzles[_i].shooter,
                    .actors = muzzles[_i].actors, .obstacles = muzzles[_i].obstacles);
    act(g, 0, "fire");
    EXPECT(pick(all(g, "shot", "origin"), "0"), muzzles[_i].origin);
}
END_TEST

static const struct {
    const char *command, *reason;
} refusals[] = {
    {"'do':'fire','actor':9", "unknown_actor"},
    {"'do':'fire'", "unknown_actor"},
    {"'do':'spawn','actor':9,'bullet':'round'", "unknown_actor"},
    {"'do':'fire','actor':1,'mode':1", "no_mode"},
    {"'do':'fire','actor':1,'target':9", "unknown_target"},
    {"'do':'spawn','actor':1,'bullet':'none'", "unknown_bullet"},
    {"'do':'fire','actor':1,'aim':[0,0,0]", "invalid"},
    {"'do':'fire','actor':1,'aim':[1,0,0],'point':[1,0,0]", "invalid"},
    {"'do':'fire','actor':1,'direction':[0,1,0]", "invalid"},
    {"'do':'press','actor':1,'origin':[0,1,0]", "invalid"},
    {"'do':'spawn','actor':1,'bullet':'round','direction':[0,1,0]", "invalid"},
    {"'do':'release','actor':1,'mode':-1", "invalid"},
    {"'do':'switch','actor':1", "invalid"},
    {"'do':'give','actor':1,'ammo':-1", "invalid"},
    {"'do':'damage','actor':1", "invalid"},
    {"'do':'spawn','bullet':'round'", "invalid"},
};

START_TEST(a_refused_command_has_its_reason_and_spares_the_batch)
{
    game *g = ARMED(.bullet = "'speed':10,'gravity_scale':1");
    const size_t count = sizeof refusals / sizeof refusals[0];
    for (size_t i = 0; i < count; i++)
        EXPECT(pick(tick(g, (double)i, text("{%s},{'actor':1,'do':'fire'}", refusals[i].command)),
                    "commands"),
               text("[{'accepted':false,'reason':'%s'},{'accepted':true}]", refusals[i].reason));
    ck_assert_uint_eq(json_array_size(all(g, "shot", "time")), count);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_gate_refuses_a_press_and_never_a_release, 0, 3);
    tcase_add_loop_test(tests, held_fire_pauses_behind_a_gate, 0, 3);
    tcase_add_loop_test(tests, a_gate_drops_a_shot_that_is_owed, 0, 3);
    tcase_add_test(tests, the_disabled_do_not_reload);
    tcase_add_test(tests, protection_lasts_until_a_shot_leaves);
    tcase_add_test(tests, the_dead_are_refused);
    tcase_add_test(tests, a_wound_up_shot_dies_with_its_owner);
    tcase_add_test(tests, a_respawn_is_loaded_ready_and_steady);
    tcase_add_test(tests, damage_takes_health_unmodified);
    tcase_add_test(tests, damage_scale_is_fixed_at_launch);
    tcase_add_test(tests, a_spawn_needs_no_weapon_and_raises_no_shot);
    tcase_add_test(tests, an_aim_rules_every_shot_of_its_press_and_no_later_one);
    tcase_add_test(tests, a_point_is_held_as_the_shooter_moves);
    tcase_add_test(tests, a_target_is_followed_until_it_leaves);
    tcase_add_loop_test(tests, a_shot_leaves_from_the_muzzle_unless_something_is_before_it, 0, 5);
    tcase_add_test(tests, a_refused_command_has_its_reason_and_spares_the_batch);
}
