/* A preview is what would happen, and changes nothing. */
#include "tests/sim/game.h"

static game *scene(void)
{
    return ARMED(.bullet = "'speed':20,'gravity_scale':0.1,'count':3,'launch':{'spread':1},"
                           "'penetrate':{'actors':1,'power':4},'bounce':{'count':1},"
                           "'attack':{'damage':40,'splash':{'damage':9,'radius':6},"
                           "'effects':[{'name':'burn','damage':1,'duration':2}]},"
                           "'chain':{'bullet':'shard','pose':'reflect'},"
                           "'emitter':{'bullet':'shard','interval':0.3,'radius':1}",
                 .bullets = "'shard':{'speed':15,'count':2,'launch':{'spread':30},"
                            "'homing':{'turn_rate':200},'attack':{'damage':2}}",
                 .mode = "'spread':{'base':0.5},'recoil':{'deviation':[1,1]}",
                 .weapon = "'magazine':5",
                 .actors = "{'id':2,'position':[8,0,0],'armor':10,'health':30},"
                           "{'id':3,'position':[12,-2,0],'velocity':[0,1,0],'health':900}",
                 .obstacles = FLOOR ",{'id':1,'min':[5,-9,0],'max':[5.1,9,9],'material':'plywood'},"
                                    "{'id':2,'min':[15,-9,0],'max':[16,9,9]}");
}

START_TEST(a_preview_is_what_then_happens)
{
    const char *command = _i ? "{'actor':1,'lock':3,'bullet':'round'}" : "{'actor':1,'lock':3}";
    game *g = scene();
    tick(g, 0.5, "");
    const json_t *foreseen = pick(call(g, "preview", "%s", command), "events");
    call(g, _i ? "spawn" : "fire", "%s", command);
    run_until(g, 10, 10);
    ck_assert_uint_eq(json_array_size(foreseen), json_array_size(g->log));
    for (size_t i = 0; i < json_array_size(foreseen); i++)
        EXPECT(json_array_get(g->log, i), json_text(json_array_get(foreseen, i)));

    const char *const seen[] = {"'type':'death'",     "'kind':'splash'",       "'kind':'effect'",
                                "'outcome':'bounce'", "'outcome':'penetrate'", "'depth':1"};
    for (size_t i = 0; i < sizeof seen / sizeof seen[0]; i++)
        ck_assert_msg(json_array_size(events(g, "%s", seen[i])), "no %s", seen[i]);
}
END_TEST

START_TEST(a_preview_changes_nothing)
{
    game *asked = scene(), *left = scene();
    for (int step = 1; step <= 4; step++) {
        ck_assert(pick(call(asked, "preview", "{'actor':1,'lock':3}"), "events.20"));
        tick(asked, step * 0.4, "{'actor':1,'do':'fire','lock':3}");
        tick(left, step * 0.4, "{'actor':1,'do':'fire','lock':3}");
        tick(asked, step * 0.4 + 0.2, "");
        tick(left, step * 0.4 + 0.2, "");
    }
    ck_assert(json_equal(asked->log, left->log));
    const char *const views[] = {"get", "dump", "bullets"};
    for (size_t i = 0; i < 3; i++)
        ck_assert_msg(json_equal(call(asked, views[i], "{}"), call(left, views[i], "{}")),
                      "%s differs", views[i]);
}
END_TEST

START_TEST(a_preview_spends_nothing_on_the_bullets_in_flight)
{
    setup()->limits.max_query_work = 200;
    game *g = ARMED(.bullets = "'swarm':{'count':1000,'gravity_scale':1}",
                    .actors = "{'id':2,'position':[5,0,0]}");
    call(g, "spawn", "{'bullet':'swarm','origin':[0,0,1]}");
    const json_t *foreseen = pick(call(g, "preview", "{'actor':1,'bullet':'round'}"), "events");
    EXPECT(each(foreseen, "type"), "['bullet_spawn','hit','bullet_end']");
}
END_TEST

START_TEST(a_preview_past_its_budget_says_so)
{
    setup()->limits.max_query_work = 100;
    game *g = ARMED(.bullet = "'gravity_scale':1");
    EXPECT(call(g, "preview", "{'actor':1,'bullet':'round'}"),
           "{'events':[{},{'type':'overload','limit':'max_query_work'},{'reason':'overload'}]}");
}
END_TEST

START_TEST(a_preview_is_refused_as_the_command_would_be)
{
    game *g = ARMED(.mode = "'interval':1");
    call(g, "fire", "{'actor':1}");
    EXPECT(call(g, "preview", "{'actor':1}"),
           "{'accepted':false,'reason':'cooldown','ready_in':1,'events':[]}");
    EXPECT(refused(g, "preview", "{'actor':1,'do':'reload'}"), "{'pointer':'/do'}");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_preview_is_what_then_happens, 0, 2);
    tcase_add_test(tests, a_preview_changes_nothing);
    tcase_add_test(tests, a_preview_spends_nothing_on_the_bullets_in_flight);
    tcase_add_test(tests, a_preview_past_its_budget_says_so);
    tcase_add_test(tests, a_preview_is_refused_as_the_command_would_be);
}
