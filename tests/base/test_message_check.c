/* Defaults and checks, on messages built in C. */
#include <math.h>
#include <string.h>

#include "proto/generated/messages.h"
#include "service/base/message.h"
#include "tests/support/suite.h"

#define METRES 1.0
#define CENTIMETRES 100.0
#define INCHES (1 / 0.0254)

#define ASSERT_REFUSED(type, message, per_metre, expected_pointer, expected_detail)                \
    do {                                                                                           \
        problem err;                                                                               \
        ck_assert(!message_prepare(&(type), &(message), per_metre, NULL, &err));                   \
        ck_assert_int_eq(err.code, PROBLEM_INVALID);                                               \
        ck_assert_str_eq(err.pointer, expected_pointer);                                           \
        ck_assert_str_eq(err.detail, expected_detail);                                             \
    } while (0)

static bool accepts(const message_type *type, void *message, double per_metre)
{
    return message_prepare(type, message, per_metre, NULL, &(problem){0});
}

START_TEST(a_number_that_is_not_finite_is_found_wherever_it_is_shown)
{
    msg_event events[2] = {{.type = EVENT_TYPE_SHOT}, {.type = EVENT_TYPE_HIT}};
    msg_lane_result lane = {.closest_approach = INFINITY};
    const msg_tick_reply reply = {.events = {events, 2}, .lanes = {&lane, 1}};
    ck_assert(message_is_finite(&msg_tick_reply_type, &reply));
    lane.has.closest_approach = true;
    ck_assert(!message_is_finite(&msg_tick_reply_type, &reply));
    lane.closest_approach = -1;
    ck_assert(message_is_finite(&msg_tick_reply_type, &reply));
    events[1].hit.position.z = NAN;
    events[1].hit.has.position = true;
    ck_assert(!message_is_finite(&msg_tick_reply_type, &reply));
}
END_TEST

START_TEST(defaults_come_out_short_in_any_unit)
{
    msg_lane_settings lane = {0};
    message_fill_defaults(&msg_lane_settings_type, &lane, CENTIMETRES);
    ck_assert_double_eq(lane.radius, 55); /* 0.55 * 100 is 55.00000000000001. */
    ck_assert_double_eq(lane.lookahead, 0.35);
    ck_assert_int_eq(lane.max_traces_per_tick, -1);
    ck_assert(lane.check_geometry && !lane.has.radius);

    ck_assert_double_eq(message_scale_length(0.55, INCHES), 21.6535433071);
    ck_assert_double_eq(message_scale_length(-0.0762, INCHES), -3);
    ck_assert_double_eq(message_scale_length(0.1 + 0.2, METRES), 0.1 + 0.2);
}
END_TEST

START_TEST(defaults_replace_stale_values_but_not_given_ones)
{
    msg_lane_settings lane = {.radius = 9, .graze_margin = 9, .has.graze_margin = true};
    message_fill_defaults(&msg_lane_settings_type, &lane, METRES);
    ck_assert_double_eq(lane.radius, 0.55);
    ck_assert_double_eq(lane.graze_margin, 9);
}
END_TEST

START_TEST(defaults_reach_into_maps_lists_and_absent_blocks)
{
    msg_mode mode = {0};
    msg_weapon_entry weapon = {"rifle", {.modes = {&mode, 1}, .has.modes = true}};
    msg_bullet_entry bullet = {.key = "slug"};
    msg_arsenal arsenal = {.weapons = {&weapon, 1}, .bullets = {&bullet, 1}};
    message_fill_defaults(&msg_arsenal_type, &arsenal, METRES);
    ck_assert_double_eq(mode.interval, 0.1);
    ck_assert_int_eq(mode.burst.count, 3);
    ck_assert(!mode.has.burst);
    ck_assert_uint_eq(bullet.value.affects, 7);
}
END_TEST

START_TEST(deferred_fields_are_left_to_their_user)
{
    msg_actor actor = {.armor = -1, .has.armor = true};
    msg_tick tick = {.actors = {&actor, 1}, .has.actors = true};
    ck_assert(accepts(&msg_tick_type, &tick, METRES));
    ck_assert_ptr_null(actor.body);
    ck_assert(!accepts(&msg_actor_type, &actor, METRES));
    ck_assert_str_eq(actor.body, "human");
}
END_TEST

START_TEST(bounds_are_inclusive_and_in_the_worlds_unit)
{
    msg_actor actor = {.position = {1e7, -1e7, 0}, .has.position = true};
    ck_assert(accepts(&msg_actor_type, &actor, CENTIMETRES));
    actor.position.z = 10000001;
    ASSERT_REFUSED(
        msg_actor_type, actor, CENTIMETRES, "/position",
        "each component of `position` must be from -10000000 to 10000000 cm, not 10000001");
}
END_TEST

START_TEST(a_bound_is_accepted_as_computed_and_as_quoted)
{
    msg_actor actor = {.position = {1e5 * INCHES, 3937007.87402, 0}, .has.position = true};
    ck_assert(accepts(&msg_actor_type, &actor, INCHES));
    actor.position.y = 3937007.8741;
    ck_assert(!accepts(&msg_actor_type, &actor, INCHES));
}
END_TEST

START_TEST(an_id_runs_from_one_to_the_last_exact_double)
{
    msg_actor actor = {.id = 9007199254740991, .has.id = true};
    ck_assert(accepts(&msg_actor_type, &actor, METRES));
    actor.id++;
    ASSERT_REFUSED(msg_actor_type, actor, METRES, "/id",
                   "`id` must be from 1 to 9007199254740991, not 9007199254740992");
}
END_TEST

START_TEST(a_number_must_be_finite_even_without_bounds)
{
    msg_seconds_value answer = {.value = INFINITY, .has.value = true};
    ASSERT_REFUSED(msg_seconds_value_type, answer, METRES, "/value",
                   "`value` must be finite, not null, NaN or infinity");
    msg_actor actor = {.velocity = {0, NAN, 0}, .has.velocity = true};
    ck_assert(!accepts(&msg_actor_type, &actor, METRES));
}
END_TEST

START_TEST(zero_is_no_size_direction_or_rotation)
{
    msg_body body = {.has.height = true};
    ASSERT_REFUSED(msg_body_type, body, METRES, "/height",
                   "`height` must be over 0 and at most 1000 m, not 0");
    msg_actor actor = {.aim = {1e-20, 0, 0}, .has.aim = true};
    ASSERT_REFUSED(msg_actor_type, actor, METRES, "/aim",
                   "`aim` is a direction, so its length must not be zero");
    actor.aim.x = 1e-6;
    ck_assert(accepts(&msg_actor_type, &actor, METRES));
    actor.has.rotation = true;
    ASSERT_REFUSED(msg_actor_type, actor, METRES, "/rotation",
                   "`rotation` must not be all zeros; no rotation is [0, 0, 0, 1]");
}
END_TEST

START_TEST(names_are_checked_in_fields_lists_and_keys)
{
    const char *weapons[] = {"rifle-2_B", "big gun"};
    msg_actor actor = {.weapons = {weapons, 2}, .has.weapons = true};
    ASSERT_REFUSED(msg_actor_type, actor, METRES, "/weapons/1",
                   "each name in `weapons` must be 1 to 64 of A-Z a-z 0-9 _ -, not \"big gun\"");
    msg_arsenal arsenal = {.bodies = {&(msg_body_entry){.key = "a/b"}, 1}, .has.bodies = true};
    ASSERT_REFUSED(msg_arsenal_type, arsenal, METRES, "/bodies/a~1b",
                   "each name in `bodies` must be 1 to 64 of A-Z a-z 0-9 _ -, not \"a/b\"");

    const char *sixty_five = "01234567890123456789012345678901234567890123456789012345678901234";
    ck_assert(!message_is_name(sixty_five) && message_is_name(sixty_five + 1));
    ck_assert(!message_is_name(""));
}
END_TEST

START_TEST(lists_and_texts_have_a_size_limit)
{
    msg_mode modes[9] = {0};
    msg_weapon weapon = {.modes = {modes, 9}, .has.modes = true};
    ASSERT_REFUSED(msg_weapon_type, weapon, METRES, "/modes",
                   "`modes` may hold at most 8 items, not 9");
    weapon.modes.count = 8;
    ck_assert(accepts(&msg_weapon_type, &weapon, METRES));

    char name[258] = {0};
    memset(name, 'x', 257);
    msg_actor actor = {.name = name, .has.name = true};
    ASSERT_REFUSED(msg_actor_type, actor, METRES, "/name",
                   "`name` may hold at most 256 bytes, not 257");
}
END_TEST

START_TEST(a_needed_field_is_missed_only_in_a_block_that_is_present)
{
    msg_bullet bullet = {0};
    ck_assert(accepts(&msg_bullet_type, &bullet, METRES));
    bullet.has.chain = true;
    problem err;
    ck_assert(!message_check(&msg_bullet_type, &bullet, METRES, PATH_KEY(NULL, "slug"), &err));
    ck_assert_str_eq(err.pointer, "/slug/chain/bullet");
}
END_TEST

START_TEST(an_enum_or_flag_beyond_its_names_is_refused)
{
    msg_mode mode = {.trigger = TRIGGER_COUNT, .has.trigger = true};
    ck_assert(!accepts(&msg_mode_type, &mode, METRES));
    msg_material material = {.blocks = 1U << BLOCKS_COUNT, .has.blocks = true};
    ck_assert(!accepts(&msg_material_type, &material, METRES));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_number_that_is_not_finite_is_found_wherever_it_is_shown);
    tcase_add_test(tests, defaults_come_out_short_in_any_unit);
    tcase_add_test(tests, defaults_replace_stale_values_but_not_given_ones);
    tcase_add_test(tests, defaults_reach_into_maps_lists_and_absent_blocks);
    tcase_add_test(tests, deferred_fields_are_left_to_their_user);
    tcase_add_test(tests, bounds_are_inclusive_and_in_the_worlds_unit);
    tcase_add_test(tests, a_bound_is_accepted_as_computed_and_as_quoted);
    tcase_add_test(tests, an_id_runs_from_one_to_the_last_exact_double);
    tcase_add_test(tests, a_number_must_be_finite_even_without_bounds);
    tcase_add_test(tests, zero_is_no_size_direction_or_rotation);
    tcase_add_test(tests, names_are_checked_in_fields_lists_and_keys);
    tcase_add_test(tests, lists_and_texts_have_a_size_limit);
    tcase_add_test(tests, a_needed_field_is_missed_only_in_a_block_that_is_present);
    tcase_add_test(tests, an_enum_or_flag_beyond_its_names_is_refused);
}
