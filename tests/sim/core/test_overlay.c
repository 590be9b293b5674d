/* The copies that a dry run changes in place of the live scene. */
#include "service/sim/core/overlay.h"
#include "tests/support/suite.h"

static int read_int(const overlay *o, const int *original)
{
    return *(const int *)overlay_read(o, original);
}

START_TEST(each_original_has_one_copy_which_stays_put_as_the_table_grows)
{
    enum { COUNT = 1000 };
    static int originals[COUNT], *copies[COUNT];
    overlay o = {0};
    ck_assert_ptr_eq(overlay_read(&o, originals), originals);
    for (int i = 0; i < COUNT; i++) {
        originals[i] = i;
        if (i % 3 && (copies[i] = overlay_write(&o, &originals[i], sizeof(int))))
            *copies[i] += COUNT;
    }
    for (int i = 0; i < COUNT; i++) {
        ck_assert(originals[i] == i && read_int(&o, &originals[i]) == (i % 3 ? i + COUNT : i));
        ck_assert(i % 3 == 0 || overlay_write(&o, &originals[i], sizeof(int)) == copies[i]);
    }
    overlay_clear(&o, NULL);
    ck_assert_int_eq(read_int(&o, &originals[1]), 1);
    ck_assert_int_eq(*(int *)overlay_write(&o, &originals[2], sizeof(int)), 2);
    overlay_release(&o);
}
END_TEST

START_TEST(an_inner_dry_run_sees_the_outer_ones_changes_and_keeps_its_own)
{
    const int health = 100;
    overlay outer = {0}, inner = {0};
    *(int *)overlay_write(&outer, &health, sizeof health) -= 10;
    overlay_clear(&inner, &outer);
    ck_assert_int_eq(read_int(&inner, &health), 90);
    *(int *)overlay_write(&inner, &health, sizeof health) -= 10;
    ck_assert_int_eq(read_int(&inner, &health), 80);
    ck_assert_int_eq(read_int(&outer, &health), 90);
    overlay_release(&inner);
    overlay_release(&outer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_original_has_one_copy_which_stays_put_as_the_table_grows);
    tcase_add_test(tests, an_inner_dry_run_sees_the_outer_ones_changes_and_keeps_its_own);
}
