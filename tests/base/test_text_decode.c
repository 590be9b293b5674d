#include <string.h>

#include "service/base/mem.h"
#include "service/base/text_decode.h"
#include "tests/support/suite.h"

#define BYTES(literal) literal, sizeof(literal) - 1

static const struct {
    const char *bytes;
    size_t size, mark;
} forms[] = {
    {BYTES("aé\U0001F9F1"), 0},
    {BYTES("\uFEFFaé\U0001F9F1"), 3},
    {BYTES("\xFF\xFE\x61\0\xE9\0\x3E\xD8\xF1\xDD"), 2},
    {BYTES("\xFE\xFF\0a\0\xE9\xD8\x3E\xDD\xF1"), 2},
    {BYTES("a\0\xE9\0\x3E\xD8\xF1\xDD"), 0},
    {BYTES("\0a\0\xE9\xD8\x3E\xDD\xF1"), 0},
    {BYTES("\xFF\xFE\0\0a\0\0\0\xE9\0\0\0\xF1\xF9\1\0"), 4},
    {BYTES("\0\0\xFE\xFF\0\0\0a\0\0\0\xE9\0\1\xF9\xF1"), 4},
};

START_TEST(every_encoding_gives_the_same_text)
{
    decoded_text text;
    ck_assert(text_decode(forms[_i].bytes, forms[_i].size, &text, &(problem){0}));
    ck_assert_str_eq(text.bytes, "aé\U0001F9F1");
    ck_assert_uint_eq(text.size, 7);
    ck_assert_uint_eq(text_decode_mark_size(forms[_i].bytes, forms[_i].size), forms[_i].mark);
    text_decode_release(&text);
    ck_assert_uint_eq(mem_in_use(), 0);
}
END_TEST

START_TEST(text_may_grow_by_half_or_be_empty)
{
    decoded_text text;
    ck_assert(text_decode(BYTES("\xFF\xFE\xF3\x77\xF3\x77"), &text, &(problem){0}));
    ck_assert_str_eq(text.bytes, "石石");
    text_decode_release(&text);
    ck_assert(text_decode(BYTES("\xFF\xFE"), &text, &(problem){0}) && text.size == 0);
    text_decode_release(&text);
    ck_assert(text_decode(NULL, 0, &text, &(problem){0}) && text.size == 0);
}
END_TEST

START_TEST(half_a_character_is_refused)
{
    decoded_text text;
    problem err;
    ck_assert(!text_decode(BYTES("\xFF\xFE\x3E\xD8\x61\0"), &text, &err));
    ck_assert_ptr_nonnull(strstr(err.detail, "UTF-16LE does, but is broken 4 bytes from its end"));
    text_decode_release(&text);
    ck_assert(!text_decode(BYTES("\xFE\xFF\0a\0"), &text, &err));
    text_decode_release(&text);
    ck_assert_uint_eq(mem_in_use(), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_encoding_gives_the_same_text, 0, sizeof forms / sizeof *forms);
    tcase_add_test(tests, text_may_grow_by_half_or_be_empty);
    tcase_add_test(tests, half_a_character_is_refused);
}
