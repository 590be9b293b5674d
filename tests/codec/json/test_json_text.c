/* Text as people save it. */
#include <stdio.h>
#include <string.h>

#include "service/base/buffer.h"
#include "service/base/mem.h"
#include "service/codec/json/json_place.h"
#include "service/codec/json/json_read.h"
#include "tests/support/suite.h"

static json_t *parse(const char *text)
{
    problem err = {0};
    json_t *value = json_read_text(text, strlen(text), &err);
    ck_assert_msg(value, "%s", err.detail);
    return value;
}

static void assert_malformed(const char *text, size_t size, const char *words)
{
    problem err;
    ck_assert_ptr_null(json_read_text(text, size, &err));
    ck_assert_int_eq(err.code, PROBLEM_MALFORMED);
    ck_assert_msg(strstr(err.detail, words), "\"%s\" lacks \"%s\"", err.detail, words);
}

#define ASSERT_MALFORMED(literal, words) assert_malformed(literal, sizeof(literal) - 1, words)

START_TEST(nothing_at_all_is_an_empty_object)
{
    static const char *const texts[] = {"", " \r\n\t", "\xEF\xBB\xBF", "\xEF\xBB\xBF{}\r\n"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        json_t *value = parse(texts[i]);
        ck_assert(json_is_object(value) && json_object_size(value) == 0);
        json_decref(value);
    }
    json_t *value = json_read_text(NULL, 0, &(problem){0});
    ck_assert(json_is_object(value));
    json_decref(value);
}
END_TEST

START_TEST(a_refusal_gives_the_line_the_column_and_the_cause)
{
    ASSERT_MALFORMED("{\n  \"a\": 1,\n}", "line 3, column 1");
    ASSERT_MALFORMED("[1, 2, ]", "no comma after the last item");
    ASSERT_MALFORMED("{ // why\n}", "no comments");
    ASSERT_MALFORMED("{'a': 1}", "double quotes");
    ASSERT_MALFORMED("{\"time\": ", "end of file");
    ASSERT_MALFORMED("{\"a\\", "line 1");
    ASSERT_MALFORMED("{\"dt\": 1e999}", "a number is too large");
    ASSERT_MALFORMED("{\"meta\": {\"a\": [1e999]}}", "a number is too large");
}
END_TEST

START_TEST(a_duplicate_key_is_named_however_long)
{
    ASSERT_MALFORMED("{\"a\": 1, \"b\": \"x\", \"a\": 2}", "duplicate key \"a\"");
    ASSERT_MALFORMED(
        "{\"a_\\\"rather\\\"_long_name_indeed\": 1, \"a_\\\"rather\\\"_long_name_indeed\": 2}",
        "duplicate key \"a_\\\"rather\\\"_long_name_indeed\"");
}
END_TEST

START_TEST(utf16_is_read_and_other_encodings_and_nuls_are_named)
{
    json_t *wide = json_read_text("\xFF\xFE[\0\x37\0]\0", 8, &(problem){0});
    ck_assert_int_eq(json_integer_value(json_array_get(wide, 0)), 7);
    json_decref(wide);
    ASSERT_MALFORMED("\xFE\xFF\0{\0", "UTF-16");
    ASSERT_MALFORMED("[\"caf\xE9\"]", "must be UTF-8");
    ASSERT_MALFORMED("[\"a\\u0000\"]", "may not hold \\u0000");
    ASSERT_MALFORMED("{\"a\\u0000\": 1}", "may not hold \\u0000");
}
END_TEST

START_TEST(nesting_is_bounded_but_brackets_in_text_do_not_count)
{
    enum { DEEP = JSON_READ_MAX_DEPTH + 1 };
    char text[2 * DEEP + 1] = "";
    memset(text, '[', DEEP);
    memset(text + DEEP, ']', DEEP);
    assert_malformed(text, 2 * DEEP, "column 65: arrays and objects may nest only 64 deep");

    text[0] = text[2 * DEEP - 1] = ' ';
    json_decref(parse(text));
    memset(text, '[', 2 * DEEP);
    text[0] = text[2 * DEEP - 1] = '"';
    json_decref(parse(text));
}
END_TEST

START_TEST(a_whole_number_beyond_64_bits_is_still_a_number)
{
    json_t *value = parse("[18446744073709551615, -9223372036854775809, 9223372036854775807, "
                          "\"18446744073709551615\", 0.12345678901234567890123]");
    ck_assert_double_eq(json_real_value(json_array_get(value, 0)), 0x1p64);
    ck_assert_double_eq(json_real_value(json_array_get(value, 1)), -0x1p63);
    ck_assert_int_eq(json_integer_value(json_array_get(value, 2)), INT64_MAX);
    ck_assert_str_eq(json_string_value(json_array_get(value, 3)), "18446744073709551615");
    json_decref(value);
}
END_TEST

START_TEST(a_tree_counts_as_memory_in_use)
{
    const size_t before = mem_in_use();
    json_t *value = parse("[1]");
    ck_assert_uint_gt(mem_in_use(), before);
    json_decref(value);
    ck_assert_uint_eq(mem_in_use(), before);
}
END_TEST

START_TEST(what_people_type_or_paste_is_named)
{
    static const char *const cases[][3] = {
        {"{\n \u201Cdt\u201D: 1}", "line 2, column 2", "straight double quotes"},
        {"{\"dt\u201D: 1, \"a\": 2}", "line 1", "straight double quotes"},
        {"{\"dt\":\u00A01}", "column 7", "no-break space"},
        {"{\"dt\": \uFEFF1}", "column 8", "invisible"},
        {"{\"dt\": \u22121}", "column 8", "plain hyphen"},
        {"{\"dt\": NaN}", "column 10", "no NaN or Infinity"},
        {"{\"dt\": -Infinity}", "column 8", "no NaN or Infinity"},
        {"{\"ai\": True}", "column 11", "lower case"},
        {"{dt: 1}", "column 3", "keys in double quotes"},
        {"{\"do\": fire}", "column 11", "text in double quotes"},
        {"{\"dt\": .5}", "column 8", "write a number as"},
        {"{\"dt\": 5.}", "column 9", "write a number as"},
        {"{\"dt\": 05}", "column 8", "write a number as"},
        {"{\"dt\": 5ms}", "column 10", "write a number as"},
        {"{\"dt\": 0,5}", "column 10", "decimal point"},
        {"{\"a\": 1\n\"b\": 2}", "line 2", "comma is missing"},
        {"{\"a\": \"C:\\maps\"}", "column 11", "backslash"},
        {"{\"a\": \"b\n}", "line 1", "close the quotes"},
        {"{}\n{}", "line 2, column 1", "one JSON value"},
        {"```json\n{}\n```", "line 1, column 1", "Markdown"},
        {"{\"a\": 1 /* why */}", "column 9", "no comments"},
        {"{\"a\": [1, 2", "column 11", "cut short"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_malformed(cases[i][0], strlen(cases[i][0]), cases[i][1]);
        assert_malformed(cases[i][0], strlen(cases[i][0]), cases[i][2]);
    }
}
END_TEST

static void assert_within(msg_process_limits limits, const char *refusal)
{
    /* Three deep, with two objects and six values. */
    static const char text[] = "{\"a\": [1, {\"b\": \"{,[\"}], \"c\": 2}";
    problem err;
    json_t *value = json_read_request(text, sizeof text - 1, &limits, &err);
    ck_assert(refusal ? !value && strstr(err.detail, refusal) : value != NULL);
    json_decref(value);
}

#define LIMITS(depth, objects, values)                                                             \
    (msg_process_limits)                                                                           \
    {                                                                                              \
        .max_json_depth = (depth), .max_json_objects = (objects), .max_json_values = (values)      \
    }

START_TEST(a_request_is_measured_against_each_limit)
{
    assert_within(LIMITS(3, 2, 6), NULL);
    assert_within(LIMITS(2, 2, 6),
                  "column 11: arrays and objects may nest only 2 deep (max_json_depth)");
    assert_within(LIMITS(3, 1, 6),
                  "column 11: a request may hold only 1 objects (max_json_objects)");
    assert_within(LIMITS(3, 2, 5), "column 24: a request may hold only 5 values (max_json_values)");
}
END_TEST

/* jansson's buffer for a token first grows at 16 bytes: there, a closing quote and a digit. */
START_TEST(a_parse_that_runs_out_of_memory_is_never_misread)
{
    static const char *const texts[] = {"[\"fourteen bytes\"]", "[1234567890123456]"};
    for (size_t i = 0; i < 2; i++) {
        json_t *whole = parse(texts[i]), *value = NULL;
        const size_t before = mem_in_use();
        for (size_t room = 1; !value; room++) {
            problem err;
            mem_set_budget(before + room);
            value = json_read_text(texts[i], strlen(texts[i]), &err);
            ck_assert(value || (err.code == PROBLEM_UNAVAILABLE && mem_in_use() == before));
        }
        mem_set_budget(0);
        ck_assert(json_equal(value, whole));
        json_decref(value);
        json_decref(whole);
    }
}
END_TEST

START_TEST(a_long_text_gives_back_its_memory_however_its_parse_ends)
{
    enum { ITEMS = 400, STEP_BYTES = 3000 };
    buffer text = {0};
    for (int i = 0; i < ITEMS; i++)
        buffer_format(&text, "%c{\"id\": %d}", i ? ',' : '[', i);
    buffer_text(&text, "]");
    const size_t before = mem_in_use();
    problem err;
    ck_assert(!json_read_text(text.bytes, text.size - 1, &err) && mem_in_use() == before);
    json_t *list = NULL;
    for (size_t room = 1; !list; room += STEP_BYTES) {
        mem_set_budget(before + room);
        list = json_read_text(text.bytes, text.size, &err);
        ck_assert(list || (err.code == PROBLEM_UNAVAILABLE && mem_in_use() == before));
    }
    mem_set_budget(0);

    /* A part may be changed, and outlive the rest. */
    json_t *last = json_incref(json_array_get(list, ITEMS - 1));
    json_decref(list);
    ck_assert_int_eq(json_integer_value(json_object_get(last, "id")), ITEMS - 1);
    ck_assert_int_eq(json_object_set_new(last, "id", json_string("new")), 0);
    json_decref(last);
    ck_assert_uint_eq(mem_in_use(), before);
    buffer_release(&text);
}
END_TEST

static void assert_placed(const char *pointer, const char *detail)
{
    static const char text[] = "{\"a\": \"b\", \"c\": {\"b\": [\",]\"]},\n"
                               " \"b\": [[1, 2], {\"é\": 0, \"x/y\": 3}]}";
    problem err = {.code = PROBLEM_INVALID, .detail = "bad"};
    snprintf(err.pointer, sizeof err.pointer, "%s", pointer);
    json_place_add(&err, text, sizeof text - 1);
    ck_assert_str_eq(err.detail, detail);
}

START_TEST(a_pointer_is_found_in_its_file)
{
    assert_placed("/a", "bad (line 1, column 2)");
    assert_placed("/b", "bad (line 2, column 2)");
    assert_placed("/b/0/1", "bad (line 2, column 12)");
    assert_placed("/b/1/x~1y", "bad (line 2, column 25)");
    assert_placed("/b/1/missing", "bad (line 2, column 16)");
    assert_placed("/other/file", "bad");
    assert_placed("", "bad");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_unchecked_fixture(tests, json_read_setup, NULL);
    tcase_add_test(tests, nothing_at_all_is_an_empty_object);
    tcase_add_test(tests, a_refusal_gives_the_line_the_column_and_the_cause);
    tcase_add_test(tests, a_duplicate_key_is_named_however_long);
    tcase_add_test(tests, utf16_is_read_and_other_encodings_and_nuls_are_named);
    tcase_add_test(tests, nesting_is_bounded_but_brackets_in_text_do_not_count);
    tcase_add_test(tests, a_whole_number_beyond_64_bits_is_still_a_number);
    tcase_add_test(tests, a_tree_counts_as_memory_in_use);
    tcase_add_test(tests, what_people_type_or_paste_is_named);
    tcase_add_test(tests, a_request_is_measured_against_each_limit);
    tcase_add_test(tests, a_parse_that_runs_out_of_memory_is_never_misread);
    tcase_add_test(tests, a_long_text_gives_back_its_memory_however_its_parse_ends);
    tcase_add_test(tests, a_pointer_is_found_in_its_file);
}
