/* Taking out of an update what only repeats the values in force. */
#include "proto/generated/messages.h"
#include "service/base/message.h"
#include "tests/support/suite.h"

static bool prune(const message_type *type, void *change, void *in_force)
{
    message_fill_defaults(type, change, 1);
    message_fill_defaults(type, in_force, 1);
    return message_prune(type, change, in_force);
}

START_TEST(a_value_goes_if_it_repeats_one_that_was_given_or_a_default)
{
    msg_rules in_force = {.friendly_fire = 0.5, .has.friendly_fire = true};
    msg_rules change = {.gravity = 9.81,
                        .friendly_fire = 0.5,
                        .self_damage = _i ? 0 : 1,
                        .has = {.gravity = true, .friendly_fire = true, .self_damage = true}};
    ck_assert(prune(&msg_rules_type, &change, &in_force) == (_i == 1));
    ck_assert(!change.has.gravity && !change.has.friendly_fire);
    ck_assert(change.has.self_damage == (_i == 1));
}
END_TEST

START_TEST(a_zero_stays_where_there_was_no_value_at_all)
{
    msg_bullet in_force = {0}, change = {.max_speed = 0, .has.max_speed = true};
    ck_assert(prune(&msg_bullet_type, &change, &in_force));
    ck_assert(change.has.max_speed);
}
END_TEST

START_TEST(an_unset_goes_unless_the_field_was_given)
{
    msg_rules in_force = {.gravity = 9.81, .has.gravity = true};
    msg_rules change = {.unset = {.gravity = true, .self_damage = true}};
    ck_assert(prune(&msg_rules_type, &change, &in_force));
    ck_assert(change.unset.gravity && !change.unset.self_damage);
}
END_TEST

START_TEST(a_block_and_a_map_keep_only_what_is_new)
{
    msg_real_entry old[] = {{"head", 2}, {"legs", 0.5}};
    msg_real_entry given[] = {{"arms", 1}, {"head", 2}, {"legs", 0.25}, {"tail", 3}};
    msg_bullet in_force = {
        .attack = {.damage = 5, .zones = {old, 2}, .has = {.damage = true, .zones = true}},
        .has.attack = true};
    msg_bullet change = in_force;
    change.attack.zones = (msg_real_map){given, 4};
    ck_assert(prune(&msg_bullet_type, &change, &in_force));
    ck_assert(!change.attack.has.damage);
    ck_assert_uint_eq(change.attack.zones.count, 3);
    ck_assert_str_eq(given[0].key, "arms");
    ck_assert_str_eq(given[1].key, "legs");
    ck_assert_double_eq(given[1].value, 0.25);
    ck_assert_str_eq(given[2].key, "tail");

    change = in_force;
    change.attack.zones = (msg_real_map){(msg_real_entry[]){{"legs", 0.5}}, 1};
    ck_assert(!prune(&msg_bullet_type, &change, &in_force));
    ck_assert(!change.has.attack);
}
END_TEST

START_TEST(a_list_stays_whole_unless_a_reader_would_see_the_same)
{
    msg_mode old[2] = {{.interval = 2, .has.interval = true}};
    msg_mode given[2] = {old[0], {.interval = _i == 1 ? 0.2 : 0.1, .has.interval = true}};
    msg_weapon in_force = {.modes = {old, 2}, .has.modes = true};
    msg_weapon change = {.modes = {given, _i == 2 ? 1 : 2}, .has.modes = true};
    ck_assert(prune(&msg_weapon_type, &change, &in_force) == (_i > 0));
    ck_assert(given[0].has.interval);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_value_goes_if_it_repeats_one_that_was_given_or_a_default, 0, 2);
    tcase_add_test(tests, a_zero_stays_where_there_was_no_value_at_all);
    tcase_add_test(tests, an_unset_goes_unless_the_field_was_given);
    tcase_add_test(tests, a_block_and_a_map_keep_only_what_is_new);
    tcase_add_loop_test(tests, a_list_stays_whole_unless_a_reader_would_see_the_same, 0, 3);
}
