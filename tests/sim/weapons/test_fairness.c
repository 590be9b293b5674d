/* Shots of one instant, cooldowns that cannot be shed, volleys, and fire that waits. */
#include "tests/sim/copies.h"
#include "tests/sim/staging.h"

#define DO(actor, what, members) "{'actor':" #actor ",'do':'" what "'" members "}"
#define DEADLY "'hitscan':true,'attack':{'damage':100}"
#define RIVAL "{'id':2,'position':[10,0,0],'aim':[-1,0,0],'weapons':['gun']}"
#define VOLLEY "'speed':30,'count':3,'launch':{'interval':0.2}"

static json_t *the_dead(game *g)
{
    return each(events(g, "'type':'death'"), "victim");
}

START_TEST(two_who_fire_in_one_instant_both_land)
{
    static const char *const modes[] = {"", "'windup':0.2", "'trigger':'burst'",
                                        "'trigger':'beam','beam':{'period':1},'interval':1",
                                        "'trigger':'charged','charge':{'time':0.1,'max_hold':0.2}"};
    static const char *const commands[] = {
        DO(1, "press", ",'at':0.5") "," DO(2, "press", ",'at':0.5"),
        DO(2, "press", ",'at':0") "," DO(1, "press", ",'at':0"),
        DO(1, "press", "") "," DO(2, "press", ""),
        DO(1, "press", ",'target':2,'only_if_clear':true") "," DO(
            2, "press", ",'target':1,'only_if_clear':true")};
    game *g = ARMED(.bullet = DEADLY, .mode = modes[_i / 4], .actors = RIVAL);
    tick(g, 1, commands[_i % 4]);
    tick(g, 3, "");
    ck_assert_uint_eq(json_array_size(the_dead(g)), 2);
    ck_assert_uint_eq(json_array_size(events(g, "'type':'shot'")), 2);
}
END_TEST

START_TEST(a_charge_that_is_let_go_in_the_instant_of_death_flies)
{
    game *g = ARMED(.bullet = DEADLY, .mode = "'trigger':'charged'", .actors = RIVAL);
    tick(g, 0, DO(1, "press", "") "," DO(2, "press", ""));
    tick(g, 2, DO(1, "release", ",'at':1.5") "," DO(2, "release", ",'at':1.5"));
    EXPECT(the_dead(g), "[2,1]");
}
END_TEST

START_TEST(one_who_died_a_moment_or_a_request_earlier_does_not_fire)
{
    game *g = ARMED(.bullet = DEADLY, .actors = RIVAL);
    tick(g, 1,
         _i ? DO(1, "fire", "")
            : DO(1, "fire", ",'at':0.5") "," DO(2, "fire", ",'at':0.500000001"));
    EXPECT(tick(g, 1, DO(2, "fire", "")), "{'commands':[{'reason':'dead'}]}");
    EXPECT(the_dead(g), "[2]");
}
END_TEST

START_TEST(the_dead_of_this_instant_stop_no_bullet)
{
    game *g = ARMED(.bullet = DEADLY ",'count':2", .actors = RIVAL ",{'id':3,'position':[20,0,0]}");
    tick(g, 1, DO(1, "fire", ""));
    EXPECT(the_dead(g), "[2,3]");
}
END_TEST

START_TEST(a_cooldown_outlasts_dropping_the_gun)
{
    static const char *const drops[] = {
        "{'id':1,'weapons':[]}", "{'id':1,'weapons':['pistol']}",
        "{'id':1,'weapons':[]},{'id':1,'weapons':['gun']},{'id':1,'unset':['weapons']}"};
    game *g = ARMED(.mode = _i / 3 ? "'interval':2,'exclusive':false" : "'interval':2");
    tick(g, 0, DO(1, "fire", ""));
    call(g, "tick", "{'time':0.1,'actors':[%s]}", drops[_i % 3]);
    call(g, "update", "{'arsenal':{'weapons':{'gun':{'magazine':9}}}}");
    g = restored(g);
    call(g, "tick",
         "{'time':0.2,'actors':[{'id':1,'weapons':['gun']}],'commands':[" DO(1, "press", "") "]}");
    tick(g, 3, "");
    EXPECT(each(events(g, "'type':'shot'"), "time"), "[2]");
}
END_TEST

START_TEST(each_round_of_a_volley_leaves_from_the_muzzle_as_it_then_is)
{
    game *g = ARMED(.world = in_frame(_i, "'frame':F"),
                    .bullet = in_frame(_i, "'speed':L[30],'count':3,'launch':{'interval':0.2}"),
                    .weapon = in_frame(_i, "'muzzle':O[1,0,0]"));
    call(g, "tick", "%s",
         in_frame(_i, "{'time':0.3,'actors':[{'id':1,'position':P[0,3,0]}],"
                      "'commands':[" DO(1, "fire", ",'at':0") "]}"));
    game *twin = restored(g);
    call(twin, "tick", "%s", in_frame(_i, "{'actors':[{'id':1,'aim':P[0,1,0]}]}"));
    tick(twin, 1, "");
    EXPECT(each(events(g, "'type':'bullet_spawn'"), "position"),
           in_frame(_i, "[P[1,0,1.6],P[1,2,1.6]]"));
    EXPECT(events(twin, "'type':'bullet_spawn'"),
           in_frame(_i, "[{'position':P[0,4,1.6],'velocity':P[0,30,0]}]"));
}
END_TEST

START_TEST(death_a_respawn_or_leaving_cancels_the_rest_of_a_volley)
{
    static const char *const ends[] = {
        "'actors':[{'id':1,'alive':false}]", "'commands':[" DO(1, "damage", ",'amount':100") "]",
        "'commands':[{'do':'spawn','bullet':'kill','origin':[-2,0,1]}]",
        "'actors':[{'id':1,'respawn':true}]",
        "'remove_actors':[1],'actors':[{'id':1,'weapons':['gun']}]"};
    game *g = ARMED(.bullet = VOLLEY, .bullets = "'kill':{" DEADLY "}");
    tick(g, 0, DO(1, "fire", ""));
    call(g, "tick", "{'time':0.3,%s}", ends[_i]);
    tick(g, 5, "");
    EXPECT(each(events(g, "'type':'bullet_spawn','bullet':'round'"), "time"), "[0,0.2]");
    EXPECT(call(g, "dump", "{}"), "{'bullets':{'live':0}}");
}
END_TEST

START_TEST(a_prediction_waits_for_a_shot_that_is_charging_or_winding_up)
{
    static const char *const modes[] = {"'trigger':'charged'", "'windup':3",
                                        "'trigger':'charged','windup':1.5",
                                        "'trigger':'burst','windup':3"};
    game *g = ARMED(.mode = modes[_i]);
    tick(g, 0, DO(1, "press", ",'prediction':7"));
    run_until(g, 2, 10);
    g = restored(g);
    tick(g, 3, DO(1, "release", ""));
    tick(g, 5, "");
    EXPECT(events(g, "'type':'prediction'"), "[{'time':3,'prediction':7,'confirmed':true}]");
}
END_TEST

START_TEST(a_prediction_is_denied_when_its_charge_is_cancelled)
{
    static const char *const ends[] = {
        "'actors':[{'id':1,'alive':false}]",  "'actors':[{'id':1,'firing_disabled':true}]",
        "'actors':[{'id':1,'weapons':[]}]",   "'remove_actors':[1]",
        "'actors':[{'id':1,'respawn':true}]", "'resync':true"};
    game *g = ARMED(.mode = "'trigger':'charged'");
    tick(g, 0, DO(1, "press", ",'prediction':7"));
    call(g, "tick", "{'time':2,%s}", ends[_i]);
    tick(g, 5, "");
    EXPECT(events(g, "'type':'prediction'"), "[{'confirmed':false}]");
}
END_TEST

START_TEST(held_fire_at_a_target_is_withheld_while_he_is_dead)
{
    static const char *const modes[] = {"", "'trigger':'burst','burst':{'gap':0.1}",
                                        "'trigger':'beam','beam':{'period':0.1}",
                                        "'trigger':'spinup'"};
    game *g = ARMED(.mode = modes[_i], .actors = "{'id':2,'position':[10,0,0],'health':1}");
    tick(g, 0, DO(1, "press", ",'target':2"));
    tick(g, 2, "");
    ck_assert_uint_eq(json_array_size(events(g, "'type':'shot'")), 1);
    call(g, "tick", "{'actors':[{'id':2,'respawn':true,'health':1}]}");
    tick(g, 4, "");
    EXPECT(the_dead(g), "[2,2]");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, two_who_fire_in_one_instant_both_land, 0, 20);
    tcase_add_test(tests, a_charge_that_is_let_go_in_the_instant_of_death_flies);
    tcase_add_loop_test(tests, one_who_died_a_moment_or_a_request_earlier_does_not_fire, 0, 2);
    tcase_add_test(tests, the_dead_of_this_instant_stop_no_bullet);
    tcase_add_loop_test(tests, a_cooldown_outlasts_dropping_the_gun, 0, 6);
    tcase_add_loop_test(tests, each_round_of_a_volley_leaves_from_the_muzzle_as_it_then_is, 0,
                        FRAME_COUNT);
    tcase_add_loop_test(tests, death_a_respawn_or_leaving_cancels_the_rest_of_a_volley, 0, 5);
    tcase_add_loop_test(tests, a_prediction_waits_for_a_shot_that_is_charging_or_winding_up, 0, 4);
    tcase_add_loop_test(tests, a_prediction_is_denied_when_its_charge_is_cancelled, 0, 6);
    tcase_add_loop_test(tests, held_fire_at_a_target_is_withheld_while_he_is_dead, 0, 4);
}
