/* The caps on what a world piles up. Those on work, bullets and actors are tested with their rules.
 */
#include <string.h>

#include "tests/sim/game.h"

#define THREE_IN_A_ROW                                                                             \
    "{'id':2,'position':[5,0,0]},{'id':3,'position':[10,0,0]},{'id':4,'position':[15,0,0]}"
#define PIERCING "'speed':10,'penetrate':{'actors':-1},'attack':{'damage':1}"

static void expect_refusal(json_t *problem, const char *code, const char *words)
{
    ck_assert_str_eq(string(problem, "code"), code);
    ck_assert_msg(strstr(string(problem, "detail"), words), "%s", string(problem, "detail"));
}

START_TEST(hit_lists_that_are_full_overload_the_tick)
{
    setup()->limits.max_hit_entries = 3;
    game *g = ARMED(.bullet = PIERCING, .actors = THREE_IN_A_ROW);
    tick(g, 2, "{'actor':1,'do':'fire','at':0}");
    EXPECT(each(events(g, "'type':'hit'"), "victim"), "[2,3,4]");
    EXPECT(events(g, "'type':'overload'"), "[]");

    /* The first bullet, and its three entries, last until 3 s. */
    tick(g, 2.9, "{'actor':1,'do':'fire','at':2}");
    EXPECT(events(g, "'type':'overload'"), "[{'limit':'max_hit_entries'}]");
    EXPECT(each(events(g, "'type':'bullet_end'"), "reason"), "['overload','overload']");

    /* They took their lists with them. */
    tick(g, 5, "{'actor':1,'do':'fire','at':3}");
    ck_assert_uint_eq(json_array_size(events(g, "'type':'overload'")), 1);
    ck_assert_double_eq(damage_to(g, 4), 2);
}
END_TEST

static const char *speed(int value)
{
    return text("{'arsenal':{'bullets':{'round':{'speed':%d}}}}", value);
}

START_TEST(tuning_waits_while_shots_keep_too_many_old_arsenals)
{
    setup()->limits.max_old_arsenals = 2;
    game *g = ARMED(.bullet = "'speed':10,'lifetime':3");
    for (int i = 0; i < 2; i++) {
        tick(g, i, "{'do':'spawn','actor':1,'bullet':'round'},{'actor':1,'do':'fire'}");
        call(g, "update", "%s", speed(11 + i));
    }
    /* No shot has the present one, so it is simply freed. */
    call(g, "update", "%s", speed(13));

    tick(g, 2, "{'actor':1,'do':'fire'}");
    expect_refusal(refused(g, "update", "%s", speed(14)), "over_limit", "max_old_arsenals is 2");
    EXPECT(pick(call(g, "arsenal", "{}"), "bullets.round"), "{'speed':13}");
    call(g, "update", "{'rules':{'gravity':1}}");

    tick(g, 3.5, "");
    call(g, "update", "%s", speed(14));
}
END_TEST

START_TEST(an_arsenal_holds_only_so_many_definitions)
{
    game_library();
    setup()->limits.max_definitions = 2;
    game *g = game_create("{'arsenal':{'bullets':{'a':{},'b':{}}}}");
    expect_refusal(refused(g, "update", "{'arsenal':{'bullets':{'c':{}}}}"), "too_large",
                   "max_definitions, 2");
    call(g, "update", "{'arsenal':{'bullets':{'b':{'speed':1}}}}");
}
END_TEST

START_TEST(a_world_learns_only_so_many_names)
{
    setup()->limits.max_names = 2;
    game *g = game_create("{}");
    const char *box = "'min':[0,0,0],'max':[1,1,1]";
    json_t *reply = call(g, "tick",
                         "{'obstacles':[{'id':1,%s,'material':'a'},{'id':2,%s,'material':'b'},"
                         "{'id':3,%s,'material':'c'},{'id':4,%s,'material':'a'}]}",
                         box, box, box, box);
    EXPECT(reply, "{'rejected':[{'pointer':'/obstacles/2','reason':'over_limit'}]}");
    ck_assert(strstr(string(reply, "rejected.0.detail"), "max_names"));
}
END_TEST

/* More than wait together to be sorted in, as 1 to 1008 in the order of i * 389 % 1009. */
START_TEST(obstacles_come_and_go_in_bulk_and_in_any_order)
{
    game *g = game_create("{}");
    json_t *tick = json_pack("{s[]}", "obstacles"),
           *removal = json_pack("{s[]}", "remove_obstacles");
    for (int i = 1; i < 1009; i++) {
        const int id = i * 389 % 1009;
        json_array_append_new(
            pick(tick, "obstacles"),
            json_pack("{sis[iii]s[iii]}", "id", id, "min", id, 0, 0, "max", 2000, 1, 1));
        /* A second entry finds the first, wherever that is waiting. */
        if (i % 3 == 0)
            json_array_append_new(pick(tick, "obstacles"),
                                  json_pack("{siss}", "id", id, "material", "m"));
        json_array_append_new(pick(removal, "remove_obstacles"), json_integer(id | 1));
    }
    EXPECT(call(g, "tick", "%s", json_text(tick)), "{'rejected':[]}");
    call(g, "tick", "%s", json_text(removal));
    json_t *left = pick(call(g, "get", "{}"), "obstacles");
    ck_assert_uint_eq(json_array_size(left), 504);
    for (size_t i = 0; i < 504; i++)
        EXPECT(json_array_get(left, i), text("{'id':%zu,'min':[%zu,0,0]}", 2 * i + 2, 2 * i + 2));
    json_decref(tick);
    json_decref(removal);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, hit_lists_that_are_full_overload_the_tick);
    tcase_add_test(tests, tuning_waits_while_shots_keep_too_many_old_arsenals);
    tcase_add_test(tests, an_arsenal_holds_only_so_many_definitions);
    tcase_add_test(tests, a_world_learns_only_so_many_names);
    tcase_add_test(tests, obstacles_come_and_go_in_bulk_and_in_any_order);
}
