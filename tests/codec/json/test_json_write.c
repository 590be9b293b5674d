/* Messages to JSON. For legibility, these tests write ' for ". */
#include <math.h>
#include <string.h>

#include "proto/generated/messages.h"
#include "service/base/message.h"
#include "service/codec/json/json_read.h"
#include "service/codec/json/json_write.h"
#include "tests/support/suite.h"

static void assert_text(buffer *out, const char *expected)
{
    buffer_append(out, "", 1);
    for (char *c = out->bytes; (c = strchr(c, '"')) != NULL;)
        *c = '\'';
    ck_assert_str_eq(out->bytes, expected);
    buffer_release(out);
}

static void assert_written(const message_type *type, const void *message, const char *expected)
{
    buffer out = {0};
    json_write_message(&out, type, message);
    assert_text(&out, expected);
}

START_TEST(a_field_is_written_if_present_required_always_or_defaulted)
{
    assert_written(&msg_stock_type, &(msg_stock){.ammo = 3}, "{}");
    assert_written(&msg_stock_type, &(msg_stock){.reserve = -1, .has.reserve = true},
                   "{'reserve':-1}");
    assert_written(&msg_bool_value_type, &(msg_bool_value){0}, "{'value':false}");
    assert_written(&msg_spinup_type, &(msg_spinup){.spindown = 0.1}, "{'gaps':[],'spindown':0.1}");
}
END_TEST

START_TEST(minus_zero_is_zero_and_what_is_not_finite_is_null)
{
    assert_written(&msg_vector_value_type, &(msg_vector_value){.value = {-0.0, NAN, -INFINITY}},
                   "{'value':[0,null,null]}");
}
END_TEST

START_TEST(inline_fields_and_variants_stand_in_their_parent)
{
    msg_event death = {.seq = 4, .time = 0.25, .type = EVENT_TYPE_DEATH, .death = {.victim = 2}};
    const msg_command_reply reply = {.result = {.reason = REASON_DEAD, .has.reason = true},
                                     .events = {&death, 1}};
    assert_written(&msg_command_reply_type, &reply,
                   "{'accepted':false,'reason':'dead',"
                   "'events':[{'seq':4,'time':0.25,'type':'death','victim':2}]}");
}
END_TEST

START_TEST(flags_are_names_and_meta_is_verbatim)
{
    const msg_material glass = {
        .meta = "{\"a\":[1]}", .blocks = 1U << BLOCKS_LANES, .has.meta = true};
    assert_written(&msg_material_type, &glass,
                   "{'meta':{'a':[1]},'blocks':['lanes'],'solid':false,'swallows':false}");
}
END_TEST

START_TEST(unset_names_only_the_fields_that_show_no_value)
{
    const msg_material glass = {.unset = {.meta = true, .resistance = true, .blocks = true}};
    assert_written(&msg_material_type, &glass,
                   "{'blocks':[],'solid':false,'swallows':false,'unset':['meta','resistance']}");
}
END_TEST

START_TEST(text_is_escaped_and_made_valid)
{
    buffer out = {0};
    json_write_string(&out, "a\"b\\c\n\t\x01€\xFFz");
    assert_text(&out, "'a\\'b\\\\c\\n\\t\\u0001€\xEF\xBF\xBDz'");
}
END_TEST

START_TEST(a_buffer_that_has_failed_is_left_alone)
{
    buffer out = {.failed = true};
    json_write_message(&out, &msg_tick_reply_type, &(msg_tick_reply){0});
    ck_assert_uint_eq(out.size, 0);
}
END_TEST

static buffer rewrite_arsenal(const char *text, size_t size)
{
    arena memory = {0};
    msg_arsenal arsenal = {0};
    problem err = {0};
    ck_assert_msg(json_read(text, size, &msg_arsenal_type, &arsenal, &memory, &err) &&
                      message_prepare(&msg_arsenal_type, &arsenal, 1 / 0.0254, NULL, &err),
                  "%s: %s", err.pointer, err.detail);
    buffer out = {0};
    json_write_message(&out, &msg_arsenal_type, &arsenal);
    arena_release(&memory);
    return out;
}

START_TEST(what_was_written_can_be_sent_again_unchanged)
{
    const char *text = "{\"weapons\": {\"gun\": {\"modes\": [{\"recoil\": {\"mean\": [0.1, 2]}}]}},"
                       "\"bullets\": {\"b\": {\"extends\": \"a\", \"unset\": [\"homing\"],"
                       "\"attack\": {\"zones\": {\"tête\": 2}}, \"bounce\": {}}},"
                       "\"bodies\": {\"dog\": {\"shapes\": [{\"sphere\": {\"radius\": 1e-9}}]}}}";
    buffer first = rewrite_arsenal(text, strlen(text));
    buffer second = rewrite_arsenal(first.bytes, first.size);
    ck_assert_uint_gt(first.size, strlen(text));
    ck_assert_uint_eq(second.size, first.size);
    ck_assert_mem_eq(second.bytes, first.bytes, first.size);
    buffer_release(&first);
    buffer_release(&second);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_unchecked_fixture(tests, json_read_setup, NULL);
    tcase_add_test(tests, a_field_is_written_if_present_required_always_or_defaulted);
    tcase_add_test(tests, minus_zero_is_zero_and_what_is_not_finite_is_null);
    tcase_add_test(tests, inline_fields_and_variants_stand_in_their_parent);
    tcase_add_test(tests, flags_are_names_and_meta_is_verbatim);
    tcase_add_test(tests, unset_names_only_the_fields_that_show_no_value);
    tcase_add_test(tests, text_is_escaped_and_made_valid);
    tcase_add_test(tests, a_buffer_that_has_failed_is_left_alone);
    tcase_add_test(tests, what_was_written_can_be_sent_again_unchanged);
}
