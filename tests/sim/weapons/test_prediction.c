/* A prediction gets exactly one answer, whatever becomes of its press. */
#include "tests/sim/weapons/test_weapon.h"

#define PREDICTED "'prediction':7"

/* Every answer, long after the last could be due. */
static json_t *answers(game *g)
{
    tick(g, world_time(g->world) + 3, "");
    return events(g, "'type':'prediction'");
}

static const struct {
    const char *mode;
    double time;
} firsts[] = {
    {"", 0},
    {"'trigger':'single'", 0},
    {"'trigger':'burst'", 0},
    {"'trigger':'spinup'", 0},
    {"'trigger':'beam'", 0},
    {"'trigger':'charged'", 0.5},
    {"'windup':0.7", 0.7},
    {"'windup':1", 1},
};

START_TEST(only_the_first_batch_confirms)
{
    game *g = ARMED(.mode = firsts[_i].mode, .bullet = "'hitscan':true,'count':2");
    act_with(g, 0, "press", PREDICTED);
    act(g, 0.5, "release");
    const json_t *got = answers(g);
    EXPECT(got, text("[{'actor':1,'prediction':7,'confirmed':true,'reason':null,'time':%g,"
                     "'batch_id':%g}]",
                     firsts[_i].time, number(all(g, "bullet_spawn", "batch_id"), "0")));
}
END_TEST

START_TEST(a_spawn_and_a_shot_without_bullets_confirm)
{
    game *g = ARMED(.weapon = "'modes':[{}]");
    act_with(g, 0, "fire", "'prediction':0");
    call(g, "spawn", "{'bullet':'round','origin':[0,0,9],'prediction':-3}");
    EXPECT(answers(g), "[{'prediction':0,'confirmed':true,'batch_id':null},"
                       "{'prediction':-3,'confirmed':true,'batch_id':1,'actor':null}]");
}
END_TEST

START_TEST(a_refusal_denies_with_its_reason)
{
    game *g = ARMED(.mode = "'interval':1", .actors = "{'id':2,'team':1,'position':[5,0,0]}");
    act_with(g, 0, "fire", "'prediction':1,'only_if_clear':true");
    act(g, 0, "fire");
    act_with(g, 0, "fire", "'prediction':2");
    act_with(g, 0, "press", "'prediction':3,'mode':4");
    act_with(g, 0, "press", "'prediction':4,'aim':[0,0,0]");
    act_with(g, 0, "spawn", "'prediction':5,'bullet':'none'");
    call(g, "fire", "{'actor':9,'prediction':6}");
    EXPECT(each(answers(g), "reason"),
           "['lane_blocked','cooldown','no_mode','invalid','unknown_bullet','unknown_actor']");
    EXPECT(each(events(g, "'confirmed':false"), "prediction"), "[1,2,3,4,5,6]");
}
END_TEST

START_TEST(a_late_shot_is_denied_at_the_timeout_and_not_confirmed_after)
{
    game *g = ARMED(.mode = "'interval':0.75,'trigger':'single'",
                    .world = "'rules':{'prediction_timeout':0.25}");
    tick(g, 0.75, "{'actor':1,'do':'fire'}");
    act_with(g, 1, "press", PREDICTED);
    EXPECT(answers(g), "[{'time':1.25,'confirmed':false,'reason':'timeout'}]");
    EXPECT(all(g, "shot", "time"), "[0.75,1.5]");
}
END_TEST

static const struct {
    const char *tick, *answer;
} endings[] = {
    {"'commands':[{'actor':1,'do':'release'}]", "'time':1.1,'reason':'timeout'"},
    {"'actors':[{'id':1,'firing_disabled':true}]", "'time':1.1,'reason':'timeout'"},
    {"'actors':[{'id':1,'weapons':[]}]", "'time':1.1,'reason':'timeout'"},
    {"'actors':[{'id':1,'alive':false}]", "'time':0.2,'reason':'dead'"},
    {"'actors':[{'id':1,'respawn':true}]", "'time':0.2,'reason':'dead'"},
    {"'remove_actors':[1]", "'time':0.2,'reason':'unknown_actor'"},
    {"'resync':true", "'reason':'resync'"},
};

START_TEST(a_press_that_never_shoots_is_denied)
{
    game *g = ARMED(.mode = "'interval':0.5");
    act(g, 0, "fire");
    act_with(g, 0.1, "press", PREDICTED);
    call(g, "tick", "{'time':0.2,%s}", endings[_i].tick);
    EXPECT(answers(g), text("[{'prediction':7,'confirmed':false,%s}]", endings[_i].answer));
}
END_TEST

START_TEST(a_press_on_top_of_pending_fire_keeps_its_prediction)
{
    game *g = ARMED(.mode = "");
    act(g, 0, "fire");
    act_with(g, 0.06, _i ? "fire" : "press", PREDICTED);
    act(g, 0.07, "press");
    EXPECT(answers(g), "[{'time':0.1,'confirmed':true}]");
}
END_TEST

START_TEST(each_of_a_flood_is_answered_once)
{
    game *g = ARMED(.mode = "'interval':0.5");
    act(g, 0, "fire");
    for (int id = 1; id <= 40; id++)
        act_with(g, 0.1, "press", text("'prediction':%d", id));
    ck_assert_uint_eq(json_array_size(answers(g)), 40);
    for (int id = 1; id <= 40; id++)
        EXPECT(events(g, "'prediction':%d", id),
               id == 40 ? "[{'confirmed':true}]" : "[{'confirmed':false}]");
}
END_TEST

START_TEST(an_ai_gets_no_answer)
{
    game *g = ARMED(.shooter = "'ai':true");
    ACCEPTED(act_with(g, 0, "fire", PREDICTED));
    REFUSED(act_with(g, 0, "fire", PREDICTED), "cooldown");
    ACCEPTED(act_with(g, 0, "spawn", PREDICTED ",'bullet':'round'"));
    EXPECT(answers(g), "[]");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, only_the_first_batch_confirms, 0, 8);
    tcase_add_test(tests, a_spawn_and_a_shot_without_bullets_confirm);
    tcase_add_test(tests, a_refusal_denies_with_its_reason);
    tcase_add_test(tests, a_late_shot_is_denied_at_the_timeout_and_not_confirmed_after);
    tcase_add_loop_test(tests, a_press_that_never_shoots_is_denied, 0, 7);
    tcase_add_loop_test(tests, a_press_on_top_of_pending_fire_keeps_its_prediction, 0, 2);
    tcase_add_test(tests, each_of_a_flood_is_answered_once);
    tcase_add_test(tests, an_ai_gets_no_answer);
}
