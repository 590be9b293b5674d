/* Every weapon of deploy/arsenals, against the figures that its file credits. */
#include <math.h>
#include <stdio.h>

#include "tests/sim/game.h"

/* A human's hull is 13.386 units in radius, and his eye 62.992 up. This is its surface there. */
#define AT_EYE_UNITS (AT_EYE / 0.0254)
#define FIRE(mode, at) "{'actor':1,'do':'fire','mode':" #mode ",'at':" #at "}"
#define WALL "{'id':1,'min':[1000,-9000,-9000],'max':[1010,9000,9000]}"

static game *load(const char *file, const char *weapon, const char *actors, const char *obstacles)
{
    static char json[1 << 14];
    FILE *in = fopen(text("deploy/arsenals/%s.json", file), "r");
    ck_assert_ptr_nonnull(in);
    json[fread(json, 1, sizeof json - 1, in)] = '\0';
    ck_assert_int_eq(fclose(in), 0);
    setup()->arsenal = json;
    return game_create("{'frame':'%s','actors':[{'id':1,'team':1,'weapons':['%s']}%s],"
                       "'obstacles':[%s]}",
                       strcmp(file, "fantasy") ? "quake" : "default", weapon, actors, obstacles);
}

/* One whose surface a level shot meets `distance` from the shooter. */
static const char *victim_at(double distance, const char *more)
{
    return text(",{'id':2,'health':9000,'position':[%.6f,0,0]%s}", distance + AT_EYE_UNITS, more);
}

static double first_hit(game *g)
{
    return number(events(g, "'type':'hit'"), "0.time");
}

static const struct {
    const char *weapon;
    double interval, damage, distance, seconds;
} quake[] = {
    {"gauntlet", 0.4, 50, 30, 0},
    {"machinegun", 0.1, 7, 50, 0},
    {"shotgun", 1, 110, 30, 0},
    {"grenade_launcher", 0.8, 100, 10, 0},
    {"rocket_launcher", 0.8, 100, 945, 1},
    {"lightning_gun", 0.05, 8, 767, 0},
    {"railgun", 1.5, 100, 8000, 0},
    {"plasma_gun", 0.1, 20, 2100, 1},
    {"bfg", 0.2, 100, 2100, 1},
};

START_TEST(quake_weapons_have_their_rates_damage_and_speeds)
{
    for (size_t i = 0; i < sizeof quake / sizeof *quake; i++) {
        game *g =
            load("quake3", text("q3_%s", quake[i].weapon), victim_at(quake[i].distance, ""), "");
        tick(g, 0, FIRE(0, 0));
        ck_assert_double_eq_tol(number(actor_of(g, 1), "weapon_status.ready_in"), quake[i].interval,
                                1e-9);
        tick(g, 3, "");
        ck_assert_msg(fabs(damage_to(g, 2) - quake[i].damage) < 1e-6, "%s", quake[i].weapon);
        ck_assert_double_eq_tol(first_hit(g), quake[i].seconds, 1e-4);
    }
}
END_TEST

START_TEST(a_quake_grenade_goes_off_after_its_fuse)
{
    game *g = load("quake3", "q3_grenade_launcher", "", FLOOR);
    tick(g, 3, FIRE(0, 0));
    EXPECT(events(g, "'type':'explosion'"), "[{'time':2.5,'radius':150}]");
}
END_TEST

/* The ball is 1,000 units off, and 125 from the bystander's hull. */
START_TEST(the_shock_rifle_makes_a_combo)
{
    game *g = load("tournament", "ut_shock_rifle", ",{'id':2,'position':[1000,138.386,20]}", "");
    tick(g, 1, FIRE(1, 0) "," FIRE(0, 1));
    ck_assert_double_eq_tol(damage_to(g, 2), 165 / 2.0, 0.01);
    g = load("tournament", "ut_shock_rifle", victim_at(500, ""), "");
    tick(g, 3, FIRE(0, 0) "," FIRE(1, 1));
    EXPECT_NEAR(each(events(g, "'type':'hit'"), "base_damage"), 1e-9, "[40,55]");
}
END_TEST

START_TEST(a_bio_blob_sticks_and_bursts)
{
    game *g = load("tournament", "ut_bio_rifle", "", WALL);
    tick(g, 5, FIRE(0, 0));
    EXPECT_NEAR(events(g, "'type':'bullet_spawn'"), 0.1, "[{'velocity':[840,0,120]}]");
    EXPECT(events(g, "'type':'impact'"), "[{'outcome':'stick'}]");
    EXPECT(events(g, "'type':'explosion'"), "[{'time':3.8,'radius':150}]");
}
END_TEST

START_TEST(flak_is_eight_chunks_or_a_shell_of_five)
{
    game *g = load("tournament", "ut_flak_cannon", victim_at(20, ""), "");
    tick(g, 1, FIRE(0, 0));
    ck_assert_double_eq(damage_to(g, 2), 8 * 16);
    g = load("tournament", "ut_flak_cannon", "", WALL);
    tick(g, 1, FIRE(1, 0));
    EXPECT_NEAR(events(g, "'type':'explosion'"), 1e-3, "[{'time':0.8333,'radius':150}]");
    ck_assert_uint_eq(json_array_size(events(g, "'type':'bullet_spawn','depth':1")), 5);
}
END_TEST

START_TEST(a_ripper_blade_comes_back_and_takes_its_owners_head)
{
    game *g = load("tournament", "ut_ripper", "", WALL);
    call(g, "tick",
         "{'actors':[{'id':1,'shapes':[{'zone':'head','sphere':"
         "{'center':[0,0,63],'radius':6}}]}]}");
    tick(g, 2, FIRE(0, 0));
    EXPECT_NEAR(events(g, "'type':'hit'"), 1e-3, "[{'victim':1,'damage':105,'time':1.5338}]");
}
END_TEST

START_TEST(a_redeemer_has_its_shock_wave_unless_it_is_shot_down)
{
    game *g = load("tournament", "ut_redeemer", ",{'id':2,'position':[985,513.386,20]}", WALL);
    tick(g, 2,
         _i ? FIRE(1, 0) ",{'do':'spawn','bullet':'ut_shock_beam','origin':[625,-99,63],"
                         "'aim':[0,1,0],'at':1}"
            : FIRE(0, 0));
    EXPECT(each(events(g, "'type':'explosion'"), "radius"), _i ? "[350]" : "[300,1000]");
    ck_assert_double_eq_tol(damage_to(g, 2), _i ? 0 : 1100 - 1.1 * 500, 0.1);
}
END_TEST

START_TEST(the_ak_climbs_and_then_swings_the_same_way_every_time)
{
    game *g = load("tactical", "cs_ak47", "", "");
    tick(g, 9, "{'actor':1,'do':'press','at':0}");
    const json_t *shots = events(g, "'type':'shot'");
    EXPECT(pick(shots, "7"), "{'time':0.7,'recoil':[-0.75,9.92]}");
    EXPECT(pick(shots, "13"), "{'recoil':[4.56,10.46]}");
    EXPECT(pick(shots, "37"), "{'recoil':[-0.75,9.92]}");
}
END_TEST

/* At 500 units each has its range modifier, and armour lets half its ratio through. */
START_TEST(tactical_guns_do_their_damage_through_armour)
{
    static const struct {
        const char *weapon, *bullet;
        double damage, modifier, ratio, interval;
    } guns[] = {{"cs_ak47", "cs_762", 36, 0.98, 1.55, 0.1},
                {"cs_awp", "cs_338", 115, 0.99, 1.95, 1.455},
                {"cs_nova", "cs_buckshot", 26, 0.7, 1, 0.88}};
    for (size_t i = 0; i < 3; i++) {
        game *g = load("tactical", guns[i].weapon,
                       ",{'id':2,'health':9000,'armor':900,'shapes':[{'box':"
                       "{'center':[510,0,63],'half_size':[10,99,99]}}]}",
                       "");
        tick(g, 0, FIRE(0, 0));
        const json_t *hits = events(g, "'type':'hit','bullet':'%s'", guns[i].bullet);
        const double damage = number(hits, "0.damage");
        ck_assert_uint_eq(json_array_size(hits), i == 2 ? 9 : 1);
        ck_assert_double_eq_tol(damage, guns[i].damage * guns[i].modifier, 0.1);
        ck_assert_double_eq_tol(damage - number(hits, "0.absorbed"), damage * guns[i].ratio / 2,
                                1e-9);
        ck_assert_double_eq(number(actor_of(g, 1), "weapon_status.ready_in"), guns[i].interval);
    }
}
END_TEST

START_TEST(a_smoke_grenade_leaves_its_cloud)
{
    game *g = load("tactical", "cs_smoke_grenade", "", "");
    tick(g, 19, FIRE(0, 0));
    EXPECT(call(g, "bullets", "{}"), "{'bullets':[{'bullet':'cs_smoke','age':17}]}");
}
END_TEST

START_TEST(a_slash_hits_once_and_a_guard_takes_most_of_it)
{
    game *g = load("fantasy", "sword",
                   _i ? ",{'id':2,'position':[1.3,0,0],'aim':[-1,0,0],'body':'guarding'}"
                      : ",{'id':2,'position':[1.3,0,0]}",
                   "");
    tick(g, 1, FIRE(0, 0));
    ck_assert_double_eq_tol(damage_to(g, 2), _i ? 0.9 : 4.5, 1e-9);
}
END_TEST

START_TEST(a_parry_in_time_sends_a_fire_bolt_back)
{
    game *g = load("fantasy", "sword",
                   ",{'id':2,'position':[20,0,0],'aim':[-1,0,0],'weapons':['wand']}", "");
    tick(g, 3, text("{'actor':2,'do':'fire','at':0},%s", _i ? FIRE(1, 0.6) : FIRE(1, 0.2)));
    ck_assert_double_eq(damage_to(g, _i ? 2 : 1), 5.5);
    ck_assert_double_eq(damage_to(g, _i ? 1 : 2), 0);
}
END_TEST

START_TEST(chain_lightning_leaves_through_its_barrier_and_leaps_three_times)
{
    const char *row = "";
    for (int i = 0; i < 5; i++)
        row = text("%s,{'id':%d,'position':[45,%d,0]}", row, i + 2, 9 * i);
    game *g = load("fantasy", "wand", row,
                   "{'id':1,'min':[2,-2,0],'max':[2,2,3],'material':'force','team':1}");
    tick(g, 0, FIRE(1, 0));
    EXPECT(each(events(g, "'type':'hit'"), "victim"), "[2,3,4,5]");
    ck_assert_double_eq(damage_to(g, 5), 45);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, quake_weapons_have_their_rates_damage_and_speeds);
    tcase_add_test(tests, a_quake_grenade_goes_off_after_its_fuse);
    tcase_add_test(tests, the_shock_rifle_makes_a_combo);
    tcase_add_test(tests, a_bio_blob_sticks_and_bursts);
    tcase_add_test(tests, flak_is_eight_chunks_or_a_shell_of_five);
    tcase_add_test(tests, a_ripper_blade_comes_back_and_takes_its_owners_head);
    tcase_add_loop_test(tests, a_redeemer_has_its_shock_wave_unless_it_is_shot_down, 0, 2);
    tcase_add_test(tests, the_ak_climbs_and_then_swings_the_same_way_every_time);
    tcase_add_test(tests, tactical_guns_do_their_damage_through_armour);
    tcase_add_test(tests, a_smoke_grenade_leaves_its_cloud);
    tcase_add_loop_test(tests, a_slash_hits_once_and_a_guard_takes_most_of_it, 0, 2);
    tcase_add_loop_test(tests, a_parry_in_time_sends_a_fire_bolt_back, 0, 2);
    tcase_add_test(tests, chain_lightning_leaves_through_its_barrier_and_leaps_three_times);
}
