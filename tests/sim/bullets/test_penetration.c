/* What a bullet passes through: actors and walls. */
#include <math.h>

#include "tests/sim/game.h"

#define CHEST_HIGH "'muzzle':[0,0,1]"
#define HARM ",'attack':{'damage':100}"
#define WOOD "'wood':{'resistance':10}"
#define TARGET "{'id':2,'position':[20,0,0],'health':900}"
#define QUEUE                                                                                      \
    "{'id':2,'position':[5,0,0]},{'id':3,'position':[10,0,0]},{'id':4,'position':[15,0,0]}"

static const char *box(int id, double from, double to, const char *material)
{
    return text("{'id':%d,'min':[%g,-50,-50],'max':[%g,50,50],'material':'%s'}", id, from, to,
                material);
}

/* OBJ text. Its diagonal crosses the line of fire. */
static const char *face(double x, const char *material)
{
    return text("usemtl %s\nv %g -50 -49\nv %g 50 -49\nv %g 50 51\nv %g -50 51\nf -4 -3 -2 -1\n",
                material, x, x, x, x);
}

static const char *slab(double from, double to, const char *material)
{
    return text("%s%s", face(from, material), face(to, material));
}

static game *flown(game *g)
{
    call(g, "fire", "{'actor':1}");
    tick(g, 3, "");
    return g;
}

static const char *kind(int is_projectile, const char *rest)
{
    return text("'hitscan':%s,%s" HARM, is_projectile ? "false" : "true", rest);
}

static json_t *outcomes(game *g)
{
    return each(events(g, "'type':'impact'"), "outcome");
}

START_TEST(a_bullet_passes_so_many_actors_and_weakens_with_each)
{
    game *g = flown(
        ARMED(.bullet = kind(_i, "'penetrate':{'actors':1,'damage_scale':0.5}"), .actors = QUEUE));
    EXPECT(events(g, "'type':'hit'"),
           "[{'victim':2,'damage':100},{'victim':3,'damage':50,'factors':{'penetration':0.5}}]");
    EXPECT(events(g, "'type':'bullet_end'"), "[{'reason':'actor'}]");
    g = flown(
        ARMED(.bullet = kind(_i, "'penetrate':{'actors':-1,'damage_scale':0.5}"), .actors = QUEUE));
    EXPECT(each(events(g, "'type':'hit'"), "damage"), "[100,50,25]");
}
END_TEST

START_TEST(a_pierced_body_does_not_hide_the_wall_behind_it)
{
    for (int is_mesh = 0; is_mesh < 2; is_mesh++) {
        setup()->obj = is_mesh ? face(5, "brick") : NULL;
        game *g = flown(ARMED(.bullet = kind(_i, "'penetrate':{'actors':-1}"), .actors = QUEUE,
                              .obstacles = is_mesh ? "" : box(1, 5, 5.01, "brick")));
        EXPECT(each(events(g, "'type':'hit'"), "victim"), "[2]");
        EXPECT(outcomes(g), "['stop']");
    }
}
END_TEST

START_TEST(passing_freely_costs_nothing_and_reports_each_wall)
{
    setup()->obj = face(12, "steel");
    game *g = flown(ARMED(.bullet = kind(_i, "'penetrate':{'map':true}"), .actors = TARGET,
                          .obstacles = box(1, 5, 9, "wood"), .materials = WOOD));
    EXPECT(events(g, "'type':'impact'"), "[{'material':'wood','outcome':'penetrate'},"
                                         "{'material':'steel','outcome':'penetrate'}]");
    ck_assert_double_eq(damage_to(g, 2), 100);
}
END_TEST

/* Loops over hitscan and projectile, each against boxes and a mesh, with and without a radius. */
START_TEST(power_pays_by_thickness_until_it_is_spent)
{
    const int is_mesh = _i / 2;
    setup()->obj = is_mesh ? text("%s%s", slab(5, 5.1, "wood"), slab(8, 8.2, "wood")) : NULL;
    const char *boxes = text("%s,%s", box(1, 5, 5.1, "wood"), box(2, 8, 8.2, "wood"));
    for (int has_radius = 0; has_radius < 2; has_radius++) {
        for (int power = 3; power <= 4; power++) {
            const char *rest =
                text("'radius':%g,'penetrate':{'power':%d}", 0.3 * has_radius, power);
            game *g =
                flown(ARMED(.bullet = kind(_i % 2, rest), .shooter = CHEST_HIGH, .actors = TARGET,
                            .obstacles = is_mesh ? "" : boxes, .materials = WOOD));
            EXPECT(outcomes(g), power == 4 ? "['penetrate','penetrate']" : "['penetrate','stop']");
            ck_assert_double_eq_tol(damage_to(g, 2), power == 4 ? 25 : 0, 1e-6);
        }
    }
}
END_TEST

START_TEST(a_slanted_wall_is_thicker)
{
    /* Turned by 60°, 0.1 m of wood is 0.2 m along the shot. */
    game *g = flown(ARMED(.bullet = kind(0, "'penetrate':{'power':4,'map':true}"), .actors = TARGET,
                          .obstacles = "{'id':1,'center':[9,0,0],'half_size':[0.05,3,3],"
                                       "'rotation':[0,0,0.5,0.86602540378],'material':'wood'}",
                          .materials = WOOD));
    ck_assert_double_eq_tol(damage_to(g, 2), 50, 1e-6);

    setup()->obj = slab(5, 5.12, "wood");
    g = flown(ARMED(.bullet = kind(0, "'penetrate':{'power':4}"), .shooter = "'aim':[3,4,0]",
                    .actors = "{'id':2,'position':[9,12,0]}", .materials = WOOD));
    ck_assert_double_eq_tol(damage_to(g, 2), 50, 1e-6);
}
END_TEST

/* It enters at 45° and falls about a metre more inside, over several chords. */
START_TEST(a_curved_path_pays_once_for_a_thick_wall)
{
    setup()->obj = _i ? slab(10, 11, "foam") : NULL;
    for (int has_radius = 0; has_radius < 2; has_radius++) {
        game *g =
            flown(ARMED(.bullet = kind(1, text("'speed':10,'gravity_scale':1,'radius':%g,"
                                               "'penetrate':{'power':10}",
                                               0.1 * has_radius)),
                        .actors = "{'id':2,'position':[15,0,-10.5]}",
                        .obstacles = _i ? "" : box(1, 10, 11, "foam"),
                        .materials = "'foam':{'resistance':1}", .world = "'rules':{'gravity':10}"));
        EXPECT(outcomes(g), "['penetrate']");
        ck_assert_double_eq_tol(damage_to(g, 2), 100 - 10 * sqrt(2), 0.2);
    }
}
END_TEST

START_TEST(a_bullet_born_inside_an_obstacle_pays_for_the_way_out)
{
    game *g = ARMED(.bullet = kind(0, "'penetrate':{'power':4}"), .actors = TARGET,
                    .obstacles = box(1, 2, 5.1, "wood"), .materials = WOOD);
    call(g, "spawn", "{'bullet':'round','origin':[5,0,1]}");
    ck_assert_double_eq_tol(damage_to(g, 2), 75, 1e-6);
}
END_TEST

START_TEST(thickness_is_in_metres_whatever_the_unit)
{
    game *g = flown(ARMED(.bullet = kind(0, "'penetrate':{'power':4}"), .materials = WOOD,
                          .actors = "{'id':2,'position':[900,0,0]}", .world = "'frame':'unreal'",
                          .obstacles = "{'id':1,'min':[500,-99,0],'max':[510,99,300],"
                                       "'material':'wood'}"));
    ck_assert_double_eq_tol(damage_to(g, 2), 75, 1e-6);
}
END_TEST

START_TEST(a_sheet_costs_its_stated_thickness_at_each_face_or_box)
{
    setup()->obj = slab(5, 6, "tin");
    game *g = flown(ARMED(.bullet = kind(0, "'penetrate':{'power':4}"), .actors = TARGET,
                          .obstacles = box(1, 8, 12, "tin"),
                          .materials = "'tin':{'resistance':100,'sheet_thickness':0.01}"));
    EXPECT(outcomes(g), "['penetrate','penetrate','penetrate']");
    ck_assert_double_eq_tol(damage_to(g, 2), 25, 1e-6);
}
END_TEST

START_TEST(what_cannot_be_priced_stops_a_bullet)
{
    const char *const levels[] = {slab(5, 5.1, "unheard_of"), slab(5, 5.1, "vague"),
                                  text("%s%s", face(5, "wood"), face(5.1, "vague"))};
    for (size_t i = 0; i < 3; i++) {
        setup()->obj = levels[i];
        game *g = flown(ARMED(.bullet = kind(0, "'penetrate':{'power':1000,'map':true}"),
                              .materials = WOOD ",'vague':{}"));
        EXPECT(events(g, "'type':'impact'"), "[{'outcome':'stop','position':[5,0,1.6]}]");
    }
}
END_TEST

START_TEST(another_material_inside_a_wall_is_paid_for_too)
{
    setup()->obj = text("%s%s", slab(5, 5.2, "wood"), slab(5.1, 5.11, "iron"));
    game *g = flown(ARMED(.bullet = kind(1, "'penetrate':{'power':4}"), .actors = TARGET,
                          .materials = WOOD ",'iron':{'resistance':100}"));
    ck_assert_double_eq_tol(damage_to(g, 2), 25, 1e-6);
}
END_TEST

START_TEST(a_material_that_does_not_block_bullets_is_not_there_for_them)
{
    setup()->obj = face(3, "leaves");
    game *g = flown(ARMED(.actors = TARGET,
                          .obstacles = text("%s,%s", box(1, 5, 6, "leaves"), box(2, 25, 26, "net")),
                          .bullet = kind(0, "'penetrate':{'actors':1}"),
                          .materials = "'leaves':{'blocks':['lanes']},"
                                       "'net':{'blocks':['bullets']}"));
    EXPECT(events(g, "'type':'impact'"), "[{'material':'net','outcome':'stop'}]");
    ck_assert_double_eq(damage_to(g, 2), 100);
}
END_TEST

START_TEST(a_bullet_bounces_off_what_it_cannot_pay_for)
{
    game *g = flown(ARMED(.bullet = kind(0, "'penetrate':{'power':4},'bounce':{'count':1}"),
                          .obstacles = text("%s,%s", box(1, 5, 5.1, "wood"), box(2, 8, 9, "wood")),
                          .actors = "{'id':2,'position':[-5,0,0]}", .materials = WOOD));
    EXPECT(outcomes(g), "['penetrate','bounce','penetrate']");
    ck_assert_double_eq_tol(damage_to(g, 2), 50, 1e-6);
}
END_TEST

START_TEST(a_shared_hit_list_lets_the_rest_of_a_batch_fly_on)
{
    game *g = flown(ARMED(.bullet = kind(_i, "'count':3,'shared_hit_list':true"),
                          .actors = "{'id':2,'position':[5,0,0],'health':900},"
                                    "{'id':3,'position':[9,0,0],'health':900}"));
    EXPECT(each(events(g, "'type':'hit'"), "victim"), "[2,3]");
    flown(g);
    tick(g, 4, "");
    ck_assert_double_eq(damage_to(g, 2), 200);
}
END_TEST

START_TEST(one_round_does_not_hit_a_pushed_victim_twice)
{
    game *g = ARMED(.bullet = kind(1, "'speed':10,'penetrate':{'actors':-1}"),
                    .actors = "{'id':2,'position':[5,0,0],'health':900}");
    call(g, "fire", "{'actor':1}");
    tick(g, 0.6, "");
    call(g, "tick", "{'time':0.7,'actors':[{'id':2,'position':[12,0,0]}]}");
    tick(g, 3, "");
    ck_assert_double_eq(damage_to(g, 2), 100);
}
END_TEST

START_TEST(a_cloud_hits_each_actor_on_his_own_beat_while_he_is_inside)
{
    /* Actor 3 is within 2 m of the centre from 0.2 s to 1.2 s. */
    game *g = flown(ARMED(.bullet = "'speed':0,'radius':1.66,'lifetime':1.9,'hit_cooldown':0.4,"
                                    "'penetrate':{'actors':-1},'attack':{'damage':1}",
                          .shooter = CHEST_HIGH,
                          .actors = "{'id':2,'position':[1,0,0]},"
                                    "{'id':3,'position':[0,-2.8,0],'velocity':[0,4,0]}"));
    EXPECT(each(events(g, "'type':'hit','victim':2"), "time"), "[0,0.4,0.8,1.2,1.6]");
    EXPECT(each(events(g, "'type':'hit','victim':3"), "time"), "[0.2,0.6,1]");
}
END_TEST

START_TEST(a_shared_list_shares_the_cooldown)
{
    game *g =
        flown(ARMED(.bullet = "'speed':0,'radius':2,'lifetime':1,'hit_cooldown':0.4,'count':3,"
                              "'launch':{'interval':0.15},'shared_hit_list':true,"
                              "'penetrate':{'actors':-1},'attack':{'damage':1}",
                    .actors = "{'id':2,'position':[1,0,0]}"));
    EXPECT(each(events(g, "'type':'hit'"), "time"), "[0,0.4,0.8,1.2]");
}
END_TEST

START_TEST(an_actor_who_appears_in_a_cloud_is_hit_at_that_instant)
{
    game *g = ARMED(.bullet = kind(1, "'speed':0,'radius':2"), .actors = TARGET);
    call(g, "fire", "{'actor':1}");
    call(g, "tick", "{'time':1,'actors':[{'id':2,'position':[1,0,0],'teleport':true}]}");
    tick(g, 2, "");
    EXPECT(events(g, "'type':'hit'"), "[{'time':1}]");
}
END_TEST

START_TEST(a_bullet_passes_those_whom_it_does_not_affect)
{
    const char *line = "{'id':2,'team':1,'position':[5,0,0]},{'id':3,'position':[9,0,0]},"
                       "{'id':4,'team':7,'position':[13,0,0]}";
    game *g = flown(ARMED(.bullet = kind(0, "'affects':['enemy']"), .actors = line));
    EXPECT(each(events(g, "'type':'hit'"), "victim"), "[3]");
    g = flown(ARMED(.bullet = kind(1, "'affects':['friend','self'],'penetrate':{'actors':-1}"),
                    .actors = line, .world = "'rules':{'allies':[[1,7]]}"));
    EXPECT(each(events(g, "'type':'hit'"), "victim"), "[2,4]");
}
END_TEST

START_TEST(a_cloud_that_needs_sight_waits_for_the_wall_to_go)
{
    for (int needs_sight = 0; needs_sight < 2; needs_sight++) {
        game *g =
            ARMED(.bullet = kind(1, text("'speed':0,'radius':3,'needs_sight':%s",
                                         needs_sight ? "true" : "false")),
                  .actors = "{'id':2,'position':[2,0,0]}", .obstacles = box(1, 1, 1.1, "brick"));
        call(g, "fire", "{'actor':1}");
        call(g, "tick", "{'time':0.98,'remove_obstacles':[1]}");
        tick(g, 2, "");
        EXPECT(each(events(g, "'type':'hit'"), "time"), needs_sight ? "[1]" : "[0]");
    }
}
END_TEST

START_TEST(a_fast_wave_that_needs_sight_catches_one_who_shows_as_it_passes)
{
    game *g = flown(ARMED(.bullet = kind(1, "'speed':200,'radius':3,'map_radius':0,"
                                            "'needs_sight':true"),
                          .actors = "{'id':2,'position':[20,2,0]}",
                          .obstacles = "{'id':1,'min':[19,0.5,-1],'max':[19.1,9,9]}"));
    ck_assert_double_eq(damage_to(g, 2), 100);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_bullet_passes_so_many_actors_and_weakens_with_each, 0, 2);
    tcase_add_loop_test(tests, a_pierced_body_does_not_hide_the_wall_behind_it, 0, 2);
    tcase_add_loop_test(tests, passing_freely_costs_nothing_and_reports_each_wall, 0, 2);
    tcase_add_loop_test(tests, power_pays_by_thickness_until_it_is_spent, 0, 4);
    tcase_add_test(tests, a_slanted_wall_is_thicker);
    tcase_add_loop_test(tests, a_curved_path_pays_once_for_a_thick_wall, 0, 2);
    tcase_add_test(tests, a_bullet_born_inside_an_obstacle_pays_for_the_way_out);
    tcase_add_test(tests, thickness_is_in_metres_whatever_the_unit);
    tcase_add_test(tests, a_sheet_costs_its_stated_thickness_at_each_face_or_box);
    tcase_add_test(tests, what_cannot_be_priced_stops_a_bullet);
    tcase_add_test(tests, another_material_inside_a_wall_is_paid_for_too);
    tcase_add_test(tests, a_material_that_does_not_block_bullets_is_not_there_for_them);
    tcase_add_test(tests, a_bullet_bounces_off_what_it_cannot_pay_for);
    tcase_add_loop_test(tests, a_shared_hit_list_lets_the_rest_of_a_batch_fly_on, 0, 2);
    tcase_add_test(tests, one_round_does_not_hit_a_pushed_victim_twice);
    tcase_add_test(tests, a_cloud_hits_each_actor_on_his_own_beat_while_he_is_inside);
    tcase_add_test(tests, a_shared_list_shares_the_cooldown);
    tcase_add_test(tests, an_actor_who_appears_in_a_cloud_is_hit_at_that_instant);
    tcase_add_test(tests, a_bullet_passes_those_whom_it_does_not_affect);
    tcase_add_test(tests, a_cloud_that_needs_sight_waits_for_the_wall_to_go);
    tcase_add_test(tests, a_fast_wave_that_needs_sight_catches_one_who_shows_as_it_passes);
}
