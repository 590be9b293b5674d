#include <string.h>

#include "service/codec/json/json_file.h"
#include "service/codec/json/json_read.h"
#include "tests/support/suite.h"

#define COUNT(items) ((int)(sizeof(items) / sizeof *(items)))

static const char *const cleaned[][2] = {
    {"[1, // é, \"\n2]", "[1,        \n2]"},
    {"[1 /* a\n*/, 2/**/]//", "[1     \n  , 2    ]  "},
    {"[1, // old Mac\r2]", "[1,           \r2]"},
    {"[\"a // b\", \"\\\" /* ,]\"]", "[\"a // b\", \"\\\" /* ,]\"]"},
    {"{\"a\": [1,/**/], }", "{\"a\": [1     ]  }"},
    {"\uFEFF{\"$schema\": \"s\", \"a\": 1}", "{                \"a\": 1}"},
    {"{\"a\": 1,\n\"$schema\": \"s\"}", "{\"a\": 1 \n              }"},
    {"{\"a\": \"$schema\", \"$schema\":\"\"}", "{\"a\": \"$schema\"              }"},
    /* These are the parser's or the decoder's to judge. */
    {"{\"a\": {\"$schema\": \"s\"}}", "{\"a\": {\"$schema\": \"s\"}}"},
    {"{\"$schema\": 1}", "{\"$schema\": 1}"},
    {"{\"$schema\":", "{\"$schema\":"},
    {"[[,], [1,,], {\"a\":,}, 1/2]", "[[,], [1,,], {\"a\":,}, 1/2]"},
    {"", ""},
};

START_TEST(what_only_people_need_becomes_spaces)
{
    buffer plain = {0};
    ck_assert(json_file_to_plain(cleaned[_i][0], strlen(cleaned[_i][0]), &plain, &(problem){0}));
    ck_assert_str_eq(plain.bytes, cleaned[_i][1]);
    buffer_release(&plain);
}
END_TEST

START_TEST(a_comment_that_never_ends_is_placed)
{
    buffer plain = {0};
    problem err;
    ck_assert(!json_file_to_plain("{}\n /*/", 7, &plain, &err));
    ck_assert_str_eq(err.detail, "bad JSON at line 2, column 2: this comment has no */");
    buffer_release(&plain);
}
END_TEST

static const char *const foreign[][2] = {
    {"weapons:\n  a: 1\n", "YAML"},
    {"# Guns\r\n---\na: 1", "YAML"},
    {"- a\n", "YAML"},
    {"[weapons.gold]\nmagazine = 7\n", "TOML"},
    {"[[a]]\nb=1", "TOML"},
    {"# Ours\nworkers = 2", "TOML"},
    {"[NaN]", "no NaN"},
    {"{a: 1}", "keys in double quotes"},
};

START_TEST(yaml_and_toml_are_told_what_they_are)
{
    problem err;
    ck_assert_ptr_null(json_read_text(foreign[_i][0], strlen(foreign[_i][0]), &err));
    ck_assert_msg(strstr(err.detail, foreign[_i][1]), "%s", err.detail);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_unchecked_fixture(tests, json_read_setup, NULL);
    tcase_add_loop_test(tests, what_only_people_need_becomes_spaces, 0, COUNT(cleaned));
    tcase_add_test(tests, a_comment_that_never_ends_is_placed);
    tcase_add_loop_test(tests, yaml_and_toml_are_told_what_they_are, 0, COUNT(foreign));
}
