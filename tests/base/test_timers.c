#include "service/base/mem.h"
#include "service/base/rng.h"
#include "service/base/timers.h"
#include "tests/support/suite.h"

enum { SLOTS = 100 };

START_TEST(ties_go_to_the_lower_rank)
{
    timers t = {0};
    ck_assert_int_eq(timers_first(&t).due_ns, TIMER_NEVER);
    ck_assert(timers_reserve(&t, 3));
    timers_set(&t, 0, 50, 9);
    timers_set(&t, 1, 50, 4);
    timers_set(&t, 2, 60, 1);
    ck_assert_uint_eq(timers_first(&t).slot, 1);
    timers_set(&t, 1, 70, 4);
    ck_assert_uint_eq(timers_first(&t).slot, 0);
    timers_set(&t, 0, TIMER_NEVER, 9);
    ck_assert_uint_eq(timers_first(&t).slot, 2);

    timers_clear(&t);
    ck_assert_int_eq(timers_first(&t).due_ns, TIMER_NEVER);
    timers_set(&t, 1, 80, 4);
    ck_assert_int_eq(timers_first(&t).due_ns, 80);
    timers_release(&t);
    ck_assert_uint_eq(mem_in_use(), 0);
}
END_TEST

START_TEST(the_first_timer_is_the_one_that_a_scan_finds)
{
    rng r = {(uint64_t)_i};
    timers t = {0};
    int64_t due[SLOTS];
    for (uint32_t step = 0, slots = 0; step < 5000; step++) {
        if (slots < SLOTS && step % 10 == 0) {
            due[slots++] = TIMER_NEVER;
            ck_assert(timers_reserve(&t, slots));
        }
        const uint32_t slot = step % 3 ? (uint32_t)(rng_next(&r) % slots) : timers_first(&t).slot;
        due[slot] = rng_next(&r) % 4 ? (int64_t)(rng_next(&r) % 40) - 5 : TIMER_NEVER;
        timers_set(&t, slot, due[slot], slot);

        uint32_t first = 0;
        for (uint32_t i = 1; i < slots; i++)
            first = due[i] < due[first] ? i : first;
        if (timers_first(&t).due_ns != due[first] || timers_first(&t).slot != first)
            ck_abort_msg("seed %d, step %u", _i, step);
    }
    timers_release(&t);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, ties_go_to_the_lower_rank);
    tcase_add_loop_test(tests, the_first_timer_is_the_one_that_a_scan_finds, 0, 4);
}
