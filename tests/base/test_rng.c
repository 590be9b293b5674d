#include <math.h>

#include "service/base/rng.h"
#include "tests/support/suite.h"

enum { SAMPLES = 200000, BINS = 100 };

START_TEST(a_seed_fixes_the_stream)
{
    /* SplitMix64's well-known first outputs for the seed 0. */
    rng r = {0};
    ck_assert_uint_eq(rng_next(&r), UINT64_C(0xe220a8397b1dcdaf));
    ck_assert_uint_eq(rng_next(&r), UINT64_C(0x6e789e6aa1b965f4));
}
END_TEST

/* With 99 degrees of freedom, chance leaves this range about once in ten thousand. */
static void check_even(const int counts[BINS])
{
    const double expected = (double)SAMPLES / BINS;
    double chi_squared = 0;
    for (int i = 0; i < BINS; i++)
        chi_squared += (counts[i] - expected) * (counts[i] - expected) / expected;
    ck_assert_msg(chi_squared > 53 && chi_squared < 164, "chi squared is %g", chi_squared);
}

START_TEST(pairs_of_uniform_draws_fill_the_square_evenly)
{
    rng r = {7};
    int counts[BINS] = {0};
    for (int i = 0; i < SAMPLES; i++) {
        const int row = (int)(10 * rng_uniform(&r)), column = (int)(10 * rng_uniform(&r));
        counts[10 * row + column]++;
    }
    check_even(counts);
}
END_TEST

START_TEST(streams_with_neighbouring_names_are_unrelated)
{
    int counts[BINS] = {0};
    for (uint64_t i = 0; i < SAMPLES; i++) {
        rng a = {rng_derive(i / 500, 2 * (i % 500))}, b = {rng_derive(i / 500, 2 * (i % 500) + 1)};
        counts[10 * (int)(10 * rng_uniform(&a)) + (int)(10 * rng_uniform(&b))]++;
    }
    check_even(counts);
    ck_assert_uint_ne(rng_derive(1, 2), rng_derive(2, 1));
    ck_assert_uint_ne(rng_derive(0, 0), 0);
}
END_TEST

START_TEST(gaussian_draws_follow_the_normal_curve)
{
    rng r = {8};
    int counts[BINS] = {0};
    for (int i = 0; i < SAMPLES; i++)
        counts[(int)(BINS * erfc(rng_gaussian(&r) / sqrt(2)) / 2)]++;
    check_even(counts);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_seed_fixes_the_stream);
    tcase_add_test(tests, pairs_of_uniform_draws_fill_the_square_evenly);
    tcase_add_test(tests, streams_with_neighbouring_names_are_unrelated);
    tcase_add_test(tests, gaussian_draws_follow_the_normal_curve);
}
