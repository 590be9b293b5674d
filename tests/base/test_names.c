#include <stdio.h>

#include "service/base/mem.h"
#include "service/base/names.h"
#include "tests/support/suite.h"

enum { COUNT = 500 };

START_TEST(a_text_keeps_its_address_as_the_set_grows)
{
    names set = {0};
    const char *first[COUNT];
    for (int i = 0; i < 2 * COUNT; i++) {
        char text[32];
        (void)snprintf(text, sizeof text, "name %d", i % COUNT);
        const char *copy = names_intern(&set, text, COUNT);
        ck_assert_str_eq(copy, text);
        if (i < COUNT)
            first[i] = copy;
        else
            ck_assert_ptr_eq(copy, first[i - COUNT]);
    }
    names_release(&set);
    ck_assert_uint_eq(mem_in_use(), 0);
}
END_TEST

START_TEST(a_full_set_refuses_only_new_texts)
{
    names set = {0};
    ck_assert_ptr_null(names_intern(&set, "", 0));
    const char *empty = names_intern(&set, "", 1);
    ck_assert_ptr_nonnull(empty);
    ck_assert_ptr_null(names_intern(&set, "head", 1));
    ck_assert_ptr_eq(names_intern(&set, "", 1), empty);
    names_release(&set);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_text_keeps_its_address_as_the_set_grows);
    tcase_add_test(tests, a_full_set_refuses_only_new_texts);
}
