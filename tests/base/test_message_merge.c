/* Copying, merging and converting, on messages built in C. */
#include "proto/generated/messages.h"
#include "service/base/message.h"
#include "tests/support/suite.h"

static void merge_bullet(msg_bullet *target, msg_bullet change, arena *memory)
{
    ck_assert(message_merge(&msg_bullet_type, target, &change, memory));
}

START_TEST(a_copy_shares_nothing)
{
    char key[] = "rifle", bullet[] = "slug";
    msg_mode mode = {.bullet = bullet};
    const msg_arsenal arsenal = {.weapons = {&(msg_weapon_entry){key, {.modes = {&mode, 1}}}, 1}};
    arena memory = {0};
    msg_arsenal copy;
    ck_assert(message_copy(&msg_arsenal_type, &copy, &arsenal, &memory));

    key[0] = bullet[0] = 'X';
    mode.ammo_cost = 5;
    ck_assert_str_eq(copy.weapons.items[0].key, "rifle");
    ck_assert_str_eq(copy.weapons.items[0].value.modes.items[0].bullet, "slug");
    ck_assert_int_eq(copy.weapons.items[0].value.modes.items[0].ammo_cost, 0);
    arena_release(&memory);
}
END_TEST

START_TEST(a_copy_follows_the_chosen_variant)
{
    char weapon[] = "rifle";
    msg_event event = {.type = EVENT_TYPE_DRY_FIRE, .dry_fire = {.actor = 3, .weapon = weapon}};
    msg_events_reply reply = {.events = {&event, 1}};
    arena memory = {0};
    ck_assert(message_copy(&msg_events_reply_type, &reply, &reply, &memory));
    weapon[0] = 'X';
    ck_assert_str_eq(reply.events.items[0].dry_fire.weapon, "rifle");
    arena_release(&memory);
}
END_TEST

START_TEST(blocks_merge_and_lists_replace)
{
    msg_extra_trace two[2] = {0}, one[1] = {{.radius = 4}};
    msg_bullet target = {.speed = 10,
                         .launch = {.yaw = 1, .pitch = 2, .has = {.yaw = true, .pitch = true}},
                         .traces = {two, 2},
                         .has = {.speed = true, .launch = true, .traces = true}};
    merge_bullet(&target,
                 (msg_bullet){.speed = 99,
                              .launch = {.pitch = 3, .has.pitch = true},
                              .traces = {one, 1},
                              .has = {.launch = true, .traces = true}},
                 &(arena){0});
    ck_assert_double_eq(target.speed, 10);
    ck_assert_double_eq(target.launch.yaw, 1);
    ck_assert_double_eq(target.launch.pitch, 3);
    ck_assert(target.traces.count == 1 && target.traces.items[0].radius == 4);
}
END_TEST

START_TEST(unset_clears_a_field_and_accumulates)
{
    msg_bullet target = {.speed = 10, .drag = 2, .has = {.speed = true, .drag = true}};
    merge_bullet(&target, (msg_bullet){.unset.speed = true}, &(arena){0});
    merge_bullet(&target, (msg_bullet){.unset.drag = true}, &(arena){0});
    ck_assert(!target.has.speed && !target.has.drag && target.unset.speed && target.unset.drag);
    ck_assert_double_eq(target.speed, 0);
}
END_TEST

START_TEST(a_block_that_is_unset_and_given_inherits_nothing)
{
    msg_bullet target = {.launch = {.yaw = 1, .has.yaw = true}, .has.launch = true};
    merge_bullet(&target,
                 (msg_bullet){.launch = {.pitch = 3, .has.pitch = true},
                              .has.launch = true,
                              .unset.launch = true},
                 &(arena){0});
    ck_assert(target.has.launch && target.unset.launch && !target.launch.has.yaw);
    ck_assert_double_eq(target.launch.yaw, 0);
    ck_assert_double_eq(target.launch.pitch, 3);
}
END_TEST

START_TEST(a_block_merged_into_an_absent_one_starts_from_zero)
{
    msg_bullet target = {.bounce = {.restitution = 0.9, .has.restitution = true}};
    merge_bullet(&target,
                 (msg_bullet){.bounce = {.count = 2, .has.count = true}, .has.bounce = true},
                 &(arena){0});
    ck_assert(target.bounce.count == 2 && !target.bounce.has.restitution);
    ck_assert_double_eq(target.bounce.restitution, 0);
}
END_TEST

START_TEST(maps_merge_by_key_without_touching_the_old_entries)
{
    msg_bullet_entry old[] = {{"b", {.speed = 1, .drag = 5, .has = {.speed = true, .drag = true}}},
                              {.key = "d"}};
    msg_bullet_entry given[] = {{"a", {.unset.homing = true}},
                                {"b", {.speed = 2, .has.speed = true}},
                                {.key = "c"},
                                {.key = "e"}};
    msg_arsenal target = {.bullets = {old, 2}, .has.bullets = true};
    const msg_arsenal change = {.bullets = {given, 4}, .has.bullets = true};
    arena memory = {0};
    ck_assert(message_merge(&msg_arsenal_type, &target, &change, &memory));

    const msg_bullet_entry *merged = target.bullets.items;
    ck_assert_uint_eq(target.bullets.count, 5);
    for (int i = 0; i < 5; i++)
        ck_assert_int_eq(merged[i].key[0], 'a' + i);
    ck_assert(merged[0].value.unset.homing);
    ck_assert(merged[1].value.speed == 2 && merged[1].value.drag == 5);
    ck_assert_double_eq(old[0].value.speed, 1);
    arena_release(&memory);
}
END_TEST

/* From the default frame to Unity's: forward, left and up. */
static const dvec3 unity_axes[3] = {{0, 0, 1}, {-1, 0, 0}, {0, 1, 0}};

START_TEST(converting_scales_lengths_and_turns_only_directions)
{
    msg_bullet bullet = {
        .speed = 0.55,
        .lifetime = 2,
        .radius = 7,
        .launch = {.offset = {0.07, 2, 3}, .has.offset = true},
        .emitter = {.direction = {1, 2, 3}, .has.direction = true},
        .has = {.speed = true, .lifetime = true, .launch = true, .emitter = true},
    };
    message_convert(&msg_bullet_type, &bullet, 100, unity_axes);
    ck_assert(bullet.speed == 55 && bullet.lifetime == 2 && bullet.radius == 7);
    const dvec3 offset = bullet.launch.offset, direction = bullet.emitter.direction;
    ck_assert(offset.x == 7 && offset.y == 200 && offset.z == 300);
    ck_assert(direction.x == -2 && direction.y == 3 && direction.z == 1);
}
END_TEST

START_TEST(degrees_per_speed_scale_the_other_way)
{
    msg_mode mode = {.spread = {.per_speed = 0.7, .has.per_speed = true}, .has.spread = true};
    msg_weapon weapon = {.modes = {&mode, 1}, .has.modes = true};
    message_convert(&msg_weapon_type, &weapon, 100, unity_axes);
    ck_assert_double_eq(mode.spread.per_speed, 0.007);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_copy_shares_nothing);
    tcase_add_test(tests, a_copy_follows_the_chosen_variant);
    tcase_add_test(tests, blocks_merge_and_lists_replace);
    tcase_add_test(tests, unset_clears_a_field_and_accumulates);
    tcase_add_test(tests, a_block_that_is_unset_and_given_inherits_nothing);
    tcase_add_test(tests, a_block_merged_into_an_absent_one_starts_from_zero);
    tcase_add_test(tests, maps_merge_by_key_without_touching_the_old_entries);
    tcase_add_test(tests, converting_scales_lengths_and_turns_only_directions);
    tcase_add_test(tests, degrees_per_speed_scale_the_other_way);
}
