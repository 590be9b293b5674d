/* Bullets against obstacles that move. Most tests run for several forms and pacings. */
#include <math.h>

#include "tests/sim/copies.h"
#include "tests/sim/staging.h"

#define GRENADE                                                                                    \
    "'speed':1,'gravity_scale':1,'lifetime':20,'radius':0.05,'bounce':{'restitution':0.3}"
#define STICKY "'speed':8,'gravity_scale':1,'lifetime':20,'radius':0.05,'bounce':{'restitution':0}"
#define DOWN "[0,0,-1]"

static const dvec3 still = {0}, deck = {3, 3, 0.1}, pane = {0.025, 3, 3};

static game *with_mover(const char *bullet, int form, dvec3 half_size, dvec3 center,
                        const char *others)
{
    return game_create("{'arsenal':{'bullets':{'round':{%s}},'materials':{'wood':{'resistance':10}}"
                       "},'obstacles':[{'id':1,'material':'wood','center':%s,%s}%s%s]}",
                       bullet, vector_text(center), box_as(form, half_size), *others ? "," : "",
                       others);
}

static void launch_at(game *g, const char *origin, const char *aim)
{
    EXPECT(call(g, "spawn", "{'bullet':'round','origin':%s,'aim':%s}", origin, aim),
           "{'accepted':true}");
}

/* A round that has come to rest at [2, 0, 0.05] on a deck, whose top is at 0, by time 1. */
static game *resting_on_deck(const char *bullet, int form, const char *others)
{
    game *g = with_mover(bullet, form, deck, (dvec3){0, 0, -0.1}, others);
    launch_at(g, "[2,0,0.2]", DOWN);
    tick(g, 1, "");
    return g;
}

START_TEST(a_bullet_meets_an_oncoming_wall_where_their_paths_cross)
{
    game *g = with_mover("'speed':20", FORM, pane, (dvec3){10.525, 0, 0}, "");
    launch_at(g, "[0,0,0]", "[1,0,0]");
    motion wall = moving((dvec3){10.525, 0, 0}, (dvec3){-15, 0, 0}, 0);
    move_obstacle(g, &wall, 1, PACE);
    /* A realtime world hears of each move only afterwards. */
    EXPECT_NEAR(events(g, "'type':'impact'"), PACE.is_realtime ? 20 / PACE.rate : 1e-3,
                "[{'time':0.3,'position':[6,0,0],'obstacle':1,'outcome':'stop'}]");
}
END_TEST

START_TEST(a_bounce_allows_for_the_velocity_of_the_wall)
{
    game *g =
        with_mover("'speed':10,'bounce':{'restitution':0.5}", FORM, pane, (dvec3){7.325, 0, 0}, "");
    launch_at(g, "[0,0,0]", "[1,0,0]");
    motion wall = moving((dvec3){7.325, 0, 0}, (dvec3){-4, 0, 0}, 0);
    move_obstacle(g, &wall, 1, PACE);
    /* They close at 14 m/s, and part at 7. */
    EXPECT(first_bullet(g), "{'velocity':[-11,0,0]}");
}
END_TEST

START_TEST(a_swinging_bat_sends_a_ball_off_at_twice_its_speed)
{
    game *g = with_mover("'speed':0,'radius':0.05,'bounce':{'restitution':1}", FORM,
                         (dvec3){3, 0.05, 1}, still, "");
    launch_at(g, "[0,2,0]", "[1,0,0]");
    motion bat = moving(still, still, 90);
    move_obstacle(g, &bat, 1.2, PACE);
    /* It is met sqrt(2² - 0.1²) m out, at a quarter turn a second. */
    ck_assert_double_eq_tol(vec_length(vector(first_bullet(g), "velocity")), 6.275,
                            PACE.is_realtime ? 0.1 : 0.01);
}
END_TEST

/* It meets the slab at 16 m/s, and has slowed by a twentieth when it leaves. */
START_TEST(a_braking_bullet_pays_for_a_moving_slab_once)
{
    game *g = with_mover("'speed':30,'acceleration':-30,'penetrate':{'power':12}", FORM,
                         (dvec3){0.2, 9, 3}, (dvec3){10, 0, 0}, "");
    launch_at(g, "[0,0,0]", "[1,0,0]");
    motion slab = moving((dvec3){10, 0, 0}, (dvec3){2, 0, 0}, 0);
    move_obstacle(g, &slab, 1, PACE);
    EXPECT(events(g, "'type':'impact'"), "[{'outcome':'penetrate'}]");
}
END_TEST

START_TEST(a_moving_board_costs_its_thickness_once)
{
    game *g = with_mover("'speed':20,'penetrate':{'power':4},'attack':{'damage':100}", FORM,
                         (dvec3){0.05, 9, 3}, (dvec3){5, 0, 0}, "");
    call(g, "tick", "{'actors':[{'id':2,'position':[12,0,-1]}]}");
    launch_at(g, "[0,0,0]", "[1,0,0]");
    motion board = moving((dvec3){5, 0, 0}, (dvec3){-3, 0, 0}, 0);
    move_obstacle(g, &board, 1, PACE);
    EXPECT(events(g, "'type':'impact'"), "[{'outcome':'penetrate'}]");
    ck_assert_double_eq_tol(damage_to(g, 2), 75, 0.01);
}
END_TEST

START_TEST(a_deck_carries_a_grenade_along_up_and_round)
{
    game *g = resting_on_deck(GRENADE, FORM, "");
    motion m = moving((dvec3){0, 0, -0.1}, (dvec3){3, 0, 1}, 45);
    move_obstacle(g, &m, 2, PACE);
    game *twin = restored(g);
    motion same = m;
    move_obstacle(g, &m, 3, PACE);
    move_obstacle(twin, &same, 3, PACE);
    EXPECT_NEAR(first_bullet(g), 2e-3, "{'position':[6,2,2.05]}");
    ck_assert_str_eq(hash_of(twin), hash_of(g));
    tick(g, 4, "");
    EXPECT_NEAR(first_bullet(g), 2e-3, "{'position':[6,2,2.05],'velocity':[0,0,0]}");
}
END_TEST

START_TEST(a_grenade_that_lands_on_a_moving_lift_comes_to_rest_on_it)
{
    for (int rise = -2; rise <= 2; rise += 4) {
        game *g = with_mover(GRENADE, FORM, deck, (dvec3){0, 0, -0.1}, "");
        launch_at(g, "[0,0,1]", DOWN);
        motion m = moving((dvec3){0, 0, -0.1}, (dvec3){0, 0, rise}, 0);
        move_obstacle(g, &m, 3, PACE);
        EXPECT_NEAR(first_bullet(g), 2e-3, text("{'position':[0,0,%g]}", 3 * rise + 0.05));
    }
}
END_TEST

START_TEST(a_mine_stuck_to_a_door_swings_with_it)
{
    game *g = with_mover(STICKY ",'map_radius':0.05", FORM, pane, still, "");
    call(g, "update", "{'rules':{'gravity':0}}");
    launch_at(g, "[-1,2,0]", "[1,0,0]");
    tick(g, 1, "");
    call(g, "update", "{'rules':{'gravity':9.81}}");
    motion door = moving(still, still, 90);
    move_obstacle(g, &door, 2, PACE);
    EXPECT_NEAR(first_bullet(g), 2e-3, "{'position':[-2,-0.075,0]}");
}
END_TEST

START_TEST(a_tipping_deck_sheds_a_grenade_and_keeps_a_sticky_mine)
{
    for (int is_sticky = 0; is_sticky < 2; is_sticky++) {
        game *g = resting_on_deck(is_sticky ? STICKY : GRENADE, FORM, "");
        motion m = {{{0, 0, -0.1}, ROTATION_IDENTITY}, .spin = {0, atan(1), 0}};
        move_obstacle(g, &m, 3, PACE);
        if (is_sticky)
            EXPECT_NEAR(first_bullet(g), 2e-3, "{'position':[0.15,0,-2.1]}");
        else
            ck_assert_double_lt(number(first_bullet(g), "position.2"), -3);
    }
}
END_TEST

START_TEST(a_lift_that_sinks_through_the_floor_leaves_its_grenade_there)
{
    game *g = resting_on_deck(GRENADE, FORM, "{'id':2,'min':[-9,-9,-1.2],'max':[9,9,-1]}");
    motion m = moving((dvec3){0, 0, -0.1}, (dvec3){0, 0, -1}, 0);
    move_obstacle(g, &m, 4, PACE);
    EXPECT_NEAR(first_bullet(g), 2e-3, "{'position':[2,0,-0.95]}");
}
END_TEST

START_TEST(a_lift_that_rises_through_the_floor_picks_a_grenade_up)
{
    game *g = with_mover(GRENADE, FORM, deck, (dvec3){0, 0, -0.6}, FLOOR);
    launch_at(g, "[2,0,0.2]", DOWN);
    tick(g, 1, "");
    motion m = moving((dvec3){0, 0, -0.6}, (dvec3){0, 0, 1}, 0);
    move_obstacle(g, &m, 3, PACE);
    EXPECT_NEAR(first_bullet(g), 2e-3, "{'position':[2,0,1.55]}");
}
END_TEST

START_TEST(a_wall_sweeps_a_grenade_off_a_deck_that_slides_under_it)
{
    game *g = resting_on_deck(GRENADE, FORM, "{'id':2,'min':[3,-9,0.01],'max':[3.05,9,2]}");
    motion m = moving((dvec3){0, 0, -0.1}, (dvec3){2, 0, 0}, 0);
    move_obstacle(g, &m, 2.5, PACE);
    ck_assert_double_lt(number(first_bullet(g), "position.0"), 2.951);
}
END_TEST

START_TEST(a_wall_pushes_a_resting_grenade_ahead_of_it)
{
    game *g = with_mover(GRENADE, FORM, pane, (dvec3){-1, 0, 0}, FLOOR);
    launch_at(g, "[0,0,0.2]", DOWN);
    tick(g, 1, "");
    motion m = moving((dvec3){-1, 0, 0}, (dvec3){2, 0, 0}, 0);
    move_obstacle(g, &m, 5, PACE);
    const dvec3 at = vector(first_bullet(g), "position");
    ck_assert_msg(at.x >= 7.075 && at.x < 8 && at.z >= 0.05 && at.z < 0.3, "%s", vector_text(at));
}
END_TEST

START_TEST(what_rests_on_an_obstacle_falls_when_that_goes_or_jumps)
{
    static const char *const changes[] = {
        "'remove_obstacles':[1]", "'obstacles':[{'id':1,'center':[50,0,0],'teleport':true}]",
        "'obstacles':[{'id':1,'center':[500,0,0]}]", "'obstacles':[{'id':1,'half_size':[1,1,0.1]}]",
        "'remove_obstacles':[1],'obstacles':[{'id':1,'center':[0,9,0],'half_size':[3,3,0.1]}]"};
    game *g = resting_on_deck(_i % 2 ? STICKY : GRENADE, AS_BOX, "");
    call(g, "tick", "{'time':2,%s}", changes[_i / 2]);
    tick(g, 3, "");
    EXPECT_NEAR(first_bullet(g), 2e-3, "{'position':[2,0,-4.855]}");
}
END_TEST

START_TEST(what_rests_on_an_obstacle_stays_when_that_is_made_again_in_place)
{
    game *g = resting_on_deck(GRENADE, _i, "");
    call(g, "tick",
         "{'time':2,'remove_obstacles':[1],'obstacles':[{'id':1,'center':[0,0,-0.1],%s}]}",
         box_as(_i, deck));
    motion m = moving((dvec3){0, 0, -0.1}, (dvec3){1, 0, 0}, 0);
    move_obstacle(g, &m, 3, pacings[0]);
    EXPECT_NEAR(first_bullet(g), 2e-3, "{'position':[3,0,0.05]}");
}
END_TEST

START_TEST(a_grenade_that_is_crushed_goes_off_on_its_own_side_of_the_wall)
{
    game *g =
        with_mover(GRENADE ",'attack':{'splash':{'damage':9,'radius':9}}", FORM, (dvec3){0.5, 1, 1},
                   (dvec3){-1, 0, 0}, FLOOR ",{'id':2,'min':[1,-9,0],'max':[1.01,9,9]}");
    call(g, "tick", "{'actors':[{'id':2,'position':[2,0,0]}]}");
    launch_at(g, "[0,0,0.2]", DOWN);
    tick(g, 1, "");
    motion m = moving((dvec3){-1, 0, 0}, (dvec3){1, 0, 0}, 0);
    move_obstacle(g, &m, 2.5, PACE);
    tick(g, 11, "");
    tick(g, 21, "");
    EXPECT_NEAR(events(g, "'type':'explosion'"), 0.1, "[{'position':[0.9,0,0.1]}]");
    ck_assert_double_eq(damage_to(g, 2), 0);
}
END_TEST

START_TEST(a_preview_carries_a_mover_on)
{
    game *g = with_mover("'speed':20", FORM, pane, (dvec3){18.025, 0, 0}, "");
    motion wall = moving((dvec3){18.025, 0, 0}, (dvec3){-15, 0, 0}, 0);
    move_obstacle(g, &wall, 0.5, PACE);
    const char *before = hash_of(g);
    const json_t *reply = call(g, "preview", "{'bullet':'round','origin':[0,0,0],'aim':[1,0,0]}");
    EXPECT_NEAR(pick(reply, "events.1"), 1e-3, "{'type':'impact','time':0.8,'position':[6,0,0]}");
    ck_assert_str_eq(hash_of(g), before);
}
END_TEST

START_TEST(a_rocket_that_hits_a_mover_splashes_only_its_own_side)
{
    game *g = with_mover("'speed':20,'attack':{'splash':{'damage':50,'radius':9,'inner_radius':9}}",
                         FORM, pane, (dvec3){5, 0, 0}, "");
    call(g, "tick", "{'actors':[{'id':2,'position':[2,2,-1]},{'id':3,'position':[9,0,-1]}]}");
    launch_at(g, "[0,0,0]", "[1,0,0]");
    motion wall = moving((dvec3){5, 0, 0}, (dvec3){-3, 0, 0}, 10);
    move_obstacle(g, &wall, 0.5, PACE);
    EXPECT(events(g, "'type':'hit'"), "[{'victim':2,'damage':50}]");
}
END_TEST

void add_tests(TCase *tests)
{
    const TTest *const each_way[] = {a_bullet_meets_an_oncoming_wall_where_their_paths_cross,
                                     a_bounce_allows_for_the_velocity_of_the_wall,
                                     a_swinging_bat_sends_a_ball_off_at_twice_its_speed,
                                     a_braking_bullet_pays_for_a_moving_slab_once,
                                     a_moving_board_costs_its_thickness_once,
                                     a_deck_carries_a_grenade_along_up_and_round,
                                     a_grenade_that_lands_on_a_moving_lift_comes_to_rest_on_it,
                                     a_mine_stuck_to_a_door_swings_with_it,
                                     a_tipping_deck_sheds_a_grenade_and_keeps_a_sticky_mine,
                                     a_lift_that_sinks_through_the_floor_leaves_its_grenade_there,
                                     a_lift_that_rises_through_the_floor_picks_a_grenade_up,
                                     a_wall_sweeps_a_grenade_off_a_deck_that_slides_under_it,
                                     a_wall_pushes_a_resting_grenade_ahead_of_it,
                                     a_preview_carries_a_mover_on,
                                     a_grenade_that_is_crushed_goes_off_on_its_own_side_of_the_wall,
                                     a_rocket_that_hits_a_mover_splashes_only_its_own_side};
    for (size_t i = 0; i < sizeof each_way / sizeof each_way[0]; i++)
        tcase_add_loop_test(tests, each_way[i], 0, SOME_WAYS);
    tcase_add_loop_test(tests, what_rests_on_an_obstacle_falls_when_that_goes_or_jumps, 0, 10);
    tcase_add_loop_test(tests, what_rests_on_an_obstacle_stays_when_that_is_made_again_in_place, 0,
                        FORM_COUNT);
}
