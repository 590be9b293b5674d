/* JSON to messages. For legibility, these tests write ' for ". */
#include <string.h>

#include "proto/generated/messages.h"
#include "service/base/mem.h"
#include "service/base/message.h"
#include "service/codec/json/json_read.h"
#include "tests/support/suite.h"

static arena memory;
static problem err;

static void release_memory(void)
{
    arena_release(&memory);
}

/* Returns the message, or NULL with `err` filled in. */
static void *decode(const message_type *type, const char *quoted)
{
    char *text = arena_text(&memory, quoted);
    for (char *c = text; (c = strchr(c, '\'')) != NULL;)
        *c = '"';
    void *message = arena_alloc(&memory, 1, type->size);
    return json_read(text, strlen(text), type, message, &memory, &err) ? message : NULL;
}

static void *accepted(const message_type *type, const char *text)
{
    void *message = decode(type, text);
    ck_assert_msg(message, "%s: %s", err.pointer, err.detail);
    return message;
}

static void assert_refused(const message_type *type, const char *text, const char *pointer,
                           const char *words)
{
    ck_assert_msg(!decode(type, text), "%s was accepted", text);
    ck_assert_int_eq(err.code, PROBLEM_INVALID);
    ck_assert_str_eq(err.pointer, pointer);
    ck_assert_msg(strstr(err.detail, words), "\"%s\" lacks \"%s\"", err.detail, words);
}

START_TEST(only_what_was_given_is_present)
{
    const msg_actor *actor = accepted(
        &msg_actor_type,
        "{'id': 5.0, 'health': 5, 'protected': true, 'team': null, 'weapons': ['a', 'b']}");
    ck_assert(actor->id == 5 && actor->health == 5 && actor->is_protected);
    ck_assert(actor->has.id && actor->has.is_protected && !actor->has.team && !actor->has.body);
    ck_assert_uint_eq(actor->weapons.count, 2);
    ck_assert_str_eq(actor->weapons.items[1], "b");
}
END_TEST

START_TEST(vectors_may_be_objects_in_either_case)
{
    const msg_actor *actor = accepted(
        &msg_actor_type, "{'id': 1, 'position': {'Z': 3, 'x': 1, 'Y': 2}, 'aim': [4, 5.5, 6],"
                         " 'rotation': {'w': 4, 'x': 1, 'y': 2, 'z': 3}}");
    ck_assert(actor->position.x == 1 && actor->position.y == 2 && actor->position.z == 3);
    ck_assert(actor->aim.y == 5.5 && actor->rotation.x == 1 && actor->rotation.w == 4);
    const msg_recoil *recoil = accepted(&msg_recoil_type, "{'mean': {'Pitch': 2, 'Yaw': 1}}");
    ck_assert(recoil->mean.yaw == 1 && recoil->mean.pitch == 2);
}
END_TEST

START_TEST(a_vector_has_exactly_its_components)
{
    const message_type *type = &msg_command_type;
    assert_refused(type, "{'aim': [1, 2]}", "/aim",
                   "expected [x, y, z] for `aim`, not an array of 2");
    assert_refused(type, "{'aim': [1, '2', 3]}", "/aim/1", "a number in `aim`, not the text \"2\"");
    assert_refused(type, "{'aim': {'x': 1, 'y': 2}}", "/aim", "lacks `z`");
    assert_refused(type, "{'aim': {'x': 1, 'X': 2}}", "/aim/X", "repeated");
    assert_refused(type, "{'aim': {'w': 1}}", "/aim/w", "unknown component");
}
END_TEST

START_TEST(a_value_of_the_wrong_kind_is_pointed_at)
{
    const message_type *type = &msg_tick_type;
    assert_refused(type, "[]", "", "expected an object");
    assert_refused(type, "{'resync': 1}", "/resync", "true or false");
    assert_refused(type, "{'dt': true}", "/dt", "a number");
    assert_refused(type, "{'actors': {}}", "/actors", "an array");
    assert_refused(type, "{'actors': [null]}", "/actors/0", "an object");
    assert_refused(type, "{'actors': [{'id': 1.5}]}", "/actors/0/id", "a whole number");
    assert_refused(type, "{'actors': [{'name': 7}]}", "/actors/0/name", "text");
    assert_refused(type, "{'actors': [{'inventory': []}]}", "/actors/0/inventory", "an object");
}
END_TEST

START_TEST(an_unknown_field_names_the_nearest_even_when_null)
{
    assert_refused(&msg_tick_type, "{'actors': [{'id': 1}, {'id': 2, 'postion': null}]}",
                   "/actors/1/postion", "`position`");
    assert_refused(&msg_rules_type, "{'unste': []}", "/unste", "`unset`");
    assert_refused(&msg_tick_type, "{'a/~': 1}", "/a~1~0", "unknown field");
    assert_refused(&msg_tick_type, "{'': 1}", "/", "unknown field");
}
END_TEST

START_TEST(enums_ignore_case_and_name_the_nearest)
{
    const msg_command *command = accepted(&msg_command_type, "{'do': 'RELOAD'}");
    ck_assert_int_eq(command->action, ACTION_RELOAD);
    assert_refused(&msg_command_type, "{'do': 'relaod'}", "/do", "the nearest is \"reload\"");
    assert_refused(&msg_command_type, "{'arc': 0}", "/arc", "one of low, high");

    const msg_bullet *bullet = accepted(&msg_bullet_type, "{'affects': ['Self', 'enemy']}");
    ck_assert_uint_eq(bullet->affects, 1U << RELATION_SELF | 1U << RELATION_ENEMY);
    assert_refused(&msg_bullet_type, "{'affects': ['freind']}", "/affects/0", "is \"friend\"");
}
END_TEST

START_TEST(a_required_field_must_be_given)
{
    assert_refused(&msg_tick_type, "{'actors': [{'id': null}]}", "/actors/0/id", "needs `id`");
    msg_ray ray = {0};
    ck_assert(!json_read_message(NULL, &msg_ray_type, &ray, &memory, &err));
    ck_assert_str_eq(err.pointer, "/origin");
}
END_TEST

START_TEST(read_only_fields_are_ignored_whatever_they_hold)
{
    const msg_actor *actor =
        accepted(&msg_actor_type, "{'id': 1, 'last_lane': 7, 'unset': ['weapon_status', 'team']}");
    ck_assert(!actor->has.last_lane && !actor->unset.weapon_status && actor->unset.team);
}
END_TEST

START_TEST(unset_takes_the_names_of_optional_fields)
{
    assert_refused(&msg_rules_type, "{'unset': ['gravty']}", "/unset/0", "`gravity`");
    assert_refused(&msg_rules_type, "{'unset': 'gravity'}", "/unset", "an array of field names");
    assert_refused(&msg_rules_type, "{'unset': [1]}", "/unset/0", "a field's name");
    assert_refused(&msg_actor_type, "{'id': 1, 'unset': ['id']}", "/unset/0", "required");
    assert_refused(&msg_tick_type, "{'unset': []}", "/unset", "unknown field");
}
END_TEST

START_TEST(minus_one_inherits_and_true_may_be_one)
{
    const msg_lane_overrides *lane = accepted(
        &msg_lane_overrides_type, "{'radius': -1.0, 'allow_grazing': -1, 'overshoot': -2}");
    ck_assert(!lane->has.radius && lane->unset.radius && lane->unset.allow_grazing);
    ck_assert(lane->has.overshoot);
    const msg_bullet *bullet = accepted(&msg_bullet_type, "{'inherit_velocity': true}");
    ck_assert_double_eq(bullet->inherit_velocity, 1);
}
END_TEST

START_TEST(a_map_is_sorted_and_drops_nulls)
{
    const msg_attack *attack =
        accepted(&msg_attack_type, "{'zones': {'legs': 0.5, 'torso': null, 'head': 2}}");
    ck_assert_uint_eq(attack->zones.count, 2);
    ck_assert_str_eq(attack->zones.items[0].key, "head");
    ck_assert_double_eq(attack->zones.items[0].value, 2);
    ck_assert_str_eq(attack->zones.items[1].key, "legs");
}
END_TEST

START_TEST(a_huge_whole_number_is_refused_at_its_field)
{
    const msg_world_create *world =
        accepted(&msg_world_create_type, "{'seed': 9223372036854775807}");
    ck_assert_int_eq(world->seed, INT64_MAX);
    assert_refused(&msg_world_create_type, "{'seed': 18446744073709551616}", "/seed", "64-bit");
    assert_refused(&msg_world_create_type, "{'seed': -9223372036854775809}", "/seed", "64-bit");
    assert_refused(&msg_tick_type, "{'remove_actors': [18446744073709551615]}", "/remove_actors/0",
                   "at most 9223372036854775807");
    assert_refused(&msg_world_create_type, "{'seed': -1e300}", "/seed", "64-bit");

    /* A bounded one is left to the check, so that it spoils its own entry alone. */
    const msg_actor *actor = accepted(&msg_actor_type, "{'id': 1e300}");
    ck_assert(!message_check(&msg_actor_type, actor, 1, NULL, &err));
    ck_assert_str_eq(err.pointer, "/id");
}
END_TEST

START_TEST(meta_is_kept_in_order_with_short_numbers)
{
    const msg_bullet *bullet =
        accepted(&msg_bullet_type,
                 "{'meta': {'z': [0.1, 2.0, null, true, {}], 'a': 'é', 'n': 9007199254740993}}");
    ck_assert_str_eq(bullet->meta,
                     "{\"z\":[0.1,2,null,true,{}],\"a\":\"é\",\"n\":9007199254740993}");
}
END_TEST

START_TEST(a_seed_keeps_all_64_bits)
{
    const msg_world_create *world =
        accepted(&msg_world_create_type, "{'seed' : 18446744073709551614}");
    ck_assert_int_eq(world->seed, -2);
    world = accepted(&msg_world_create_type, "{'seed': 9223372036854775809}");
    ck_assert_int_eq(world->seed, INT64_MIN + 1);
    world = accepted(&msg_world_create_type, "{'seed': '9007199254740993'}");
    ck_assert_int_eq(world->seed, 9007199254740993);
    assert_refused(&msg_world_create_type, "{'seed': '12 monkeys'}", "/seed", "64-bit");
    assert_refused(&msg_world_create_type, "{'seed': ''}", "/seed", "64-bit");

    world = accepted(&msg_world_create_type,
                     "{'arsenal': {'bullets': {'b': {'meta': {'seed': 10000000000000000000}}}}}");
    ck_assert_str_eq(world->arsenal.bullets.items[0].value.meta, "{\"seed\":1e19}");
}
END_TEST

START_TEST(a_list_of_numbers_takes_no_room_for_messages)
{
    enum { COUNT = 10000 };
    json_t *zeros = json_array(), *tick = json_pack("{so}", "actors", zeros);
    for (int i = 0; i < COUNT; i++)
        json_array_append_new(zeros, json_integer(0));
    arena own = {0};
    problem fault;
    const size_t before = mem_in_use();
    ck_assert(!json_read_message(tick, &msg_tick_type, &(msg_tick){0}, &own, &fault));
    ck_assert_str_eq(fault.pointer, "/actors/0");
    ck_assert_uint_lt(mem_in_use() - before, COUNT);
    arena_release(&own);
    json_decref(tick);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_unchecked_fixture(tests, json_read_setup, NULL);
    tcase_add_checked_fixture(tests, NULL, release_memory);
    tcase_add_test(tests, only_what_was_given_is_present);
    tcase_add_test(tests, vectors_may_be_objects_in_either_case);
    tcase_add_test(tests, a_vector_has_exactly_its_components);
    tcase_add_test(tests, a_value_of_the_wrong_kind_is_pointed_at);
    tcase_add_test(tests, an_unknown_field_names_the_nearest_even_when_null);
    tcase_add_test(tests, enums_ignore_case_and_name_the_nearest);
    tcase_add_test(tests, a_required_field_must_be_given);
    tcase_add_test(tests, read_only_fields_are_ignored_whatever_they_hold);
    tcase_add_test(tests, unset_takes_the_names_of_optional_fields);
    tcase_add_test(tests, minus_one_inherits_and_true_may_be_one);
    tcase_add_test(tests, a_map_is_sorted_and_drops_nulls);
    tcase_add_test(tests, a_huge_whole_number_is_refused_at_its_field);
    tcase_add_test(tests, meta_is_kept_in_order_with_short_numbers);
    tcase_add_test(tests, a_seed_keeps_all_64_bits);
    tcase_add_test(tests, a_list_of_numbers_takes_no_room_for_messages);
}
