/* Every mode of every standard weapon, fired at an enemy 10 m ahead. */
#include <math.h>

#include "service/base/vec.h"
#include "tests/sim/weapons/test_weapon.h"

static game *holding(const char *weapon, const char *others)
{
    return game_create("{'actors':[{'id':1,'team':1,'weapons':['%s']},%s],'obstacles':[" FLOOR "]}",
                       weapon, others);
}

/* What holding the trigger for `seconds`, and then letting go, does. */
static const struct {
    const char *weapon;
    int mode;
    double seconds;
    const char *shots, *ammo, *bullet;
    size_t bullets;
} modes[] = {
    {"ak47", 0, 0.25, "[0,0.1,0.2]", "[29,28,27]", "ak47_round", 3},
    {"pistol", 0, 1, "[0]", "[11]", "pistol_round", 1},
    {"smg", 0, 0.2, "[0,0.07,0.14]", "[24,23,22]", "pistol_round", 3},
    {"burst_rifle", 0, 0.55, "[0,0.08,0.16,0.5,0.58,0.66]", "[23,22,21,20,19,18]", "burst_round",
     6},
    {"burst_rifle", 1, 1, "[0]", "[24]", "bayonet_thrust", 1},
    {"shotgun", 0, 2, "[0]", "[5]", "buckshot", 8},
    {"shotgun", 1, 2, "[0]", "[4]", "double_buckshot", 16},
    {"minigun", 0, 0.7, "[0,0.25,0.43,0.55,0.63,0.68]", "[199,198,197,196,195,194]",
     "minigun_round", 6},
    {"railgun", 0, 0.1, "[0.25]", "[4]", "rail_slug", 1},
    {"beam_gun", 0, 0.13, "[0,0.02,0.04,0.06,0.08,0.1,0.12]", "[99,99,99,99,99,99,98]", "beam_ray",
     7},
    {"flak_cannon", 0, 1.5, "[0,1]", "[9,8]", "flak_shard", 18},
    {"flak_cannon", 1, 0.5, "[0]", "[9]", "flak_burst", 5},
    {"rocket_launcher", 0, 1, "[0,0.9]", "[8,7]", "launcher_rocket", 2},
    {"rocket_launcher", 1, 1, "[1]", "[7]", "launcher_rocket", 2},
    {"rocket_launcher", 1, 3, "[2.3]", "[6]", "launcher_rocket", 3},
    {"grenade_launcher", 0, 1, "[0]", "[5]", "launcher_grenade", 1},
    {"longbow", 0, 2, "[2]", "[0]", "fire_arrow", 1},
    {"spell_staff", 0, 1, "[0]", "[0]", "homing_swords", 5},
    {"spell_staff", 1, 1, "[0]", "[0]", "poison_cloud", 1},
    {"spell_staff", 2, 1, "[0]", "[0]", "falling_arrow", 18},
    {"spell_staff", 3, 1, "[0]", "[0]", "healing_burst", 1},
    {"spell_staff", 4, 1, "[0]", "[0]", "shock_wave", 5},
};
enum { MODES = sizeof modes / sizeof modes[0] };

START_TEST(each_mode_keeps_its_time_and_its_count)
{
    game *g = holding(modes[_i].weapon, TARGET);
    act_with(g, 0, "press", text("'mode':%d,'lock':2", modes[_i].mode));
    act_with(g, modes[_i].seconds, "release", text("'mode':%d", modes[_i].mode));
    EXPECT(shots_by(g, 15), modes[_i].shots);
    EXPECT(all(g, "shot", "ammo"), modes[_i].ammo);
    ck_assert_uint_eq(
        json_array_size(events(g, "'type':'bullet_spawn','bullet':'%s'", modes[_i].bullet)),
        modes[_i].bullets);
    EXPECT(call(g, "bullets", "{}"), "{'bullets':[]}");
}
END_TEST

/* The first hit of one click at the enemy's centre, before any falloff. */
static const struct {
    const char *weapon;
    int mode;
    double distance, damage;
} hits[] = {
    {"ak47", 0, 100, 25},
    {"pistol", 0, 2, 20},
    {"smg", 0, 2, 20},
    {"burst_rifle", 0, 10, 22},
    {"burst_rifle", 1, 1.2, 45},
    {"shotgun", 0, 3, 11},
    {"shotgun", 1, 3, 11},
    {"minigun", 0, 5, 10},
    {"railgun", 0, 250, 100},
    {"beam_gun", 0, 15, 1.5},
    {"flak_cannon", 0, 3, 13},
    {"flak_cannon", 1, 20, 60},
    {"rocket_launcher", 0, 50, 100},
    {"rocket_launcher", 1, 50, 100},
    {"grenade_launcher", 0, 20, 80},
    {"longbow", 0, 40, 15},
    {"spell_staff", 0, 20, 15},
    {"spell_staff", 1, 10, 2},
    {"spell_staff", 4, 10, 20},
};

START_TEST(each_mode_does_its_damage)
{
    game *g = holding(hits[_i].weapon, text("{'id':2,'position':[%g,0,0]}", hits[_i].distance));
    ACCEPTED(act_with(g, 0, "fire", text("'mode':%d,'target':2", hits[_i].mode)));
    tick(g, 10, "");
    const json_t *harm = events(g, "'type':'hit','victim':2,'kind':'direct'");
    size_t first = 0;
    while (number(json_array_get(harm, first), "damage") == 0) /* The flask itself does nothing. */
        first++;
    ck_assert_double_eq_tol(number(json_array_get(harm, first), "damage"), hits[_i].damage, 1e-9);
}
END_TEST

START_TEST(no_standard_mode_is_left_out)
{
    const json_t *weapons = pick(call(game_create("{}"), "arsenal", "{}"), "weapons");
    size_t count = 0;
    for (void *at = json_object_iter((json_t *)weapons); at;
         at = json_object_iter_next((json_t *)weapons, at))
        count += json_array_size(pick(json_object_iter_value(at), "modes"));
    ck_assert_uint_eq(count, MODES - 1); /* The loaded rockets are there twice. */
}
END_TEST

START_TEST(the_ak47_has_its_figures)
{
    game *g = holding("ak47", "{'id':2,'position':[100.4,0,0]}");
    EXPECT(pick(call(g, "arsenal", "{}"), "weapons.ak47.modes.0.recoil"),
           "{'mean':[0,0.4],'deviation':[0.4,0.2],'recovery':0.6,'max':10}");
    act(g, 0, "press");
    const json_t *times = shots_by(g, 5.65);
    ck_assert_uint_eq(json_array_size(times), 31);
    EXPECT(pick(times, "29"), "2.9");
    EXPECT(pick(times, "30"), "5.6");
    EXPECT(all(g, "hit", "victim"), "[]");
}
END_TEST

START_TEST(a_full_draw_doubles_the_speed_and_trebles_the_harm_and_burns)
{
    game *g = holding("longbow", TARGET);
    act_with(g, 0, "press", "'target':2");
    act(g, 1, "release");
    tick(g, 9, "");
    ck_assert_double_eq_tol(vec_length(vector(all(g, "bullet_spawn", "velocity"), "0")), 60, 1e-6);
    EXPECT(all(g, "hit", "base_damage"), "[15,2,2,2,2]");
    EXPECT(pick(all(g, "hit", "damage"), "0"), "45");
}
END_TEST

START_TEST(a_grenade_bounces_and_goes_off_on_its_fuse)
{
    game *g = holding("grenade_launcher", "{'id':2,'position':[0,50,0]}");
    act(g, 0, "fire");
    tick(g, 9, "");
    EXPECT_NEAR(pick(events(g, "'type':'impact'"), "0"), 1e-3,
                text("{'outcome':'bounce','time':%g}", sqrt(2 * 1.55 / 9.81)));
    EXPECT(events(g, "'type':'explosion'"), "[{'time':2.5,'radius':4}]");
}
END_TEST

START_TEST(a_rail_slug_passes_through_a_queue)
{
    game *g =
        holding("railgun", TARGET ",{'id':3,'position':[20,0,0]},{'id':4,'position':[30,0,0]}");
    act(g, 0, "fire");
    tick(g, 1, "");
    EXPECT(all(g, "hit", "damage"), "[100,80,64]");
}
END_TEST

START_TEST(arrows_rain_on_the_target)
{
    game *g = holding("spell_staff", TARGET);
    act_with(g, 0, "fire", "'mode':2,'target':2");
    tick(g, 9, "");
    const json_t *arrow = pick(events(g, "'type':'bullet_spawn','bullet':'falling_arrow'"), "0");
    EXPECT(arrow, "{'time':0.3,'velocity':[0,0,-25]}");
    EXPECT_NEAR(pick(arrow, "position"), 1.5, "[10,0,8.9]");
    EXPECT(pick(all(g, "hit", "damage"), "0"), "12");
}
END_TEST

START_TEST(a_healing_burst_heals_only_friends)
{
    game *g = holding("spell_staff",
                      "{'id':2,'team':1,'position':[1,0,0],'health':10,'max_health':100},"
                      "{'id':3,'team':2,'position':[-1,0,0],'health':10,'max_health':100}");
    act_with(g, 0, "fire", "'mode':3");
    ck_assert_double_gt(number(actor_of(g, 2), "health"), 30);
    EXPECT(actor_of(g, 3), "{'health':10}");
}
END_TEST

START_TEST(a_shock_wave_hits_once_through_a_wall_and_sparks)
{
    game *g = holding("spell_staff", TARGET);
    call(g, "tick", "{'obstacles':[{'id':1,'min':[4,-9,0],'max':[5,9,9]}]}");
    act_with(g, 0, "fire", "'mode':4");
    tick(g, 2, "");
    EXPECT(events(g, "'type':'hit'"),
           "[{'kind':'direct','damage':20},{'kind':'splash','damage':5}]");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_mode_keeps_its_time_and_its_count, 0, MODES);
    tcase_add_loop_test(tests, each_mode_does_its_damage, 0, sizeof hits / sizeof hits[0]);
    tcase_add_test(tests, no_standard_mode_is_left_out);
    tcase_add_test(tests, the_ak47_has_its_figures);
    tcase_add_test(tests, a_full_draw_doubles_the_speed_and_trebles_the_harm_and_burns);
    tcase_add_test(tests, a_grenade_bounces_and_goes_off_on_its_fuse);
    tcase_add_test(tests, a_rail_slug_passes_through_a_queue);
    tcase_add_test(tests, arrows_rain_on_the_target);
    tcase_add_test(tests, a_healing_burst_heals_only_friends);
    tcase_add_test(tests, a_shock_wave_hits_once_through_a_wall_and_sparks);
}
