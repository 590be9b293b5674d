/* Text as people save it. */
#include <string.h>

#include "service/base/mem.h"
#include "service/codec/json_read.h"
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
    ASSERT_MALFORMED("[1e999]", "a number is too large");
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

START_TEST(other_encodings_and_nuls_are_named)
{
    ASSERT_MALFORMED("\xFF\xFE{\0}\0", "UTF-16");
    ASSERT_MALFORMED("\xFE\xFF\0{\0}", "UTF-16");
    ASSERT_MALFORMED("{\0}\0", "UTF-16");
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

void add_tests(TCase *tests)
{
    tcase_add_unchecked_fixture(tests, json_read_setup, NULL);
    tcase_add_test(tests, nothing_at_all_is_an_empty_object);
    tcase_add_test(tests, a_refusal_gives_the_line_the_column_and_the_cause);
    tcase_add_test(tests, a_duplicate_key_is_named_however_long);
    tcase_add_test(tests, other_encodings_and_nuls_are_named);
    tcase_add_test(tests, nesting_is_bounded_but_brackets_in_text_do_not_count);
    tcase_add_test(tests, a_whole_number_beyond_64_bits_is_still_a_number);
    tcase_add_test(tests, a_tree_counts_as_memory_in_use);
}
