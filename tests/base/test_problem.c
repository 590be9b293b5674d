#include <string.h>

#include "service/base/did_you_mean.h"
#include "service/base/problem.h"
#include "service/base/utf8.h"
#include "tests/support/suite.h"

START_TEST(a_path_becomes_an_escaped_json_pointer)
{
    problem err;
    ck_assert(!problem_fail(&err, PROBLEM_INVALID,
                            PATH_KEY(PATH_INDEX(PATH_KEY(NULL, "actors"), 12), "a/b~c"), "%d", 5));
    ck_assert_int_eq(err.code, PROBLEM_INVALID);
    ck_assert_str_eq(err.pointer, "/actors/12/a~1b~0c");
    ck_assert_str_eq(err.detail, "5");
}
END_TEST

START_TEST(a_problem_may_quote_the_one_that_it_replaces)
{
    problem err;
    problem_fail(&err, PROBLEM_INVALID, PATH_KEY(NULL, "speed"), "too fast");
    problem_fail(&err, PROBLEM_MALFORMED, NULL, "%s is %s", err.pointer, err.detail);
    ck_assert_str_eq(err.pointer, "");
    ck_assert_str_eq(err.detail, "/speed is too fast");
}
END_TEST

START_TEST(long_texts_are_cut_and_stay_utf8)
{
    char accents[2001] = "";
    for (size_t i = 0; i < 1000; i++)
        memcpy(accents + 2 * i, "é", 2);
    problem err;
    problem_fail(&err, PROBLEM_INVALID, PATH_KEY(PATH_KEY(NULL, ""), accents), "%s", accents);

    /* Two slashes leave 509 bytes: 254 whole characters. */
    ck_assert_uint_eq(strlen(err.pointer), 510);
    ck_assert_str_eq(err.detail + 1020, "é?");
}
END_TEST

START_TEST(bytes_that_are_not_utf8_are_replaced)
{
    problem err;
    problem_fail(&err, PROBLEM_INVALID, PATH_KEY(NULL, "x\xFFy"), "%s", "caf\xE9 €");
    ck_assert_str_eq(err.pointer, "/x?y");
    ck_assert_str_eq(err.detail, "caf? €");
}
END_TEST

START_TEST(only_the_shortest_form_of_a_real_character_is_utf8)
{
    ck_assert_uint_eq(utf8_character_size("\xC2\x80"), 2);
    ck_assert_uint_eq(utf8_character_size("\xED\x9F\xBF"), 3);
    ck_assert_uint_eq(utf8_character_size("\xF4\x8F\xBF\xBF"), 4);
    ck_assert_uint_eq(utf8_character_size("\x80"), 0);
    ck_assert_uint_eq(utf8_character_size("\xC1\xBF"), 0);
    ck_assert_uint_eq(utf8_character_size("\xE2\x82"), 0);
    ck_assert_uint_eq(utf8_character_size("\xED\xA0\x80"), 0);
    ck_assert_uint_eq(utf8_character_size("\xF4\x90\x80\x80"), 0);
}
END_TEST

START_TEST(every_code_has_a_status_a_name_and_a_title)
{
    for (problem_code code = PROBLEM_MALFORMED; code < PROBLEM_CODE_COUNT; code++)
        ck_assert(problem_status(code) >= 400 && problem_name(code) && problem_title(code));
    ck_assert_int_eq(problem_status(PROBLEM_TIME_REVERSED), 409);
    ck_assert_str_eq(problem_name(PROBLEM_TIME_REVERSED), "time_reversed");
    problem err;
    problem_no_memory(&err);
    ck_assert_int_eq(problem_status(err.code), 503);
}
END_TEST

static const char *meant_by(const char *typed)
{
    static const char *const known[] = {"id",       "ai",       "aim",   "team",
                                        "position", "velocity", "armor", "weapons"};
    did_you_mean search = {.typed = typed};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        did_you_mean_offer(&search, known[i]);
    return search.word;
}

START_TEST(slips_capitals_and_abbreviations_find_their_word)
{
    ck_assert_str_eq(meant_by("postion"), "position");
    ck_assert_str_eq(meant_by("taem"), "team");
    ck_assert_str_eq(meant_by("armour"), "armor");
    ck_assert_str_eq(meant_by("AIM"), "aim");
    ck_assert_str_eq(meant_by("pos"), "position");
    ck_assert_str_eq(meant_by("vel"), "velocity");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_path_becomes_an_escaped_json_pointer);
    tcase_add_test(tests, a_problem_may_quote_the_one_that_it_replaces);
    tcase_add_test(tests, long_texts_are_cut_and_stay_utf8);
    tcase_add_test(tests, bytes_that_are_not_utf8_are_replaced);
    tcase_add_test(tests, only_the_shortest_form_of_a_real_character_is_utf8);
    tcase_add_test(tests, every_code_has_a_status_a_name_and_a_title);
    tcase_add_test(tests, slips_capitals_and_abbreviations_find_their_word);
}
