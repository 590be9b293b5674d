#include <math.h>
#include <stdint.h>
#include <string.h>

#include "service/base/maths.h"
#include "service/base/rng.h"
#include "tests/support/suite.h"

enum { SAMPLES = 50000, MAX_ULPS = 3 };

static void check_close(const char *name, double argument, double got, double expected)
{
    const double ulp = nextafter(fabs(expected), INFINITY) - fabs(expected);
    if (got != expected && !(fabs(got - expected) <= MAX_ULPS * ulp))
        ck_abort_msg("%s(%a) is %a, not %a", name, argument, got, expected);
}

/* Of either sign, and below two to a power from `low` to `high`. */
static double any_size(rng *r, int low, int high)
{
    const int power = low + (int)(rng_next(r) % (uint64_t)(high - low + 1));
    return ldexp(2 * rng_uniform(r) - 1, power);
}

START_TEST(sine_and_cosine_agree_with_the_c_library)
{
    rng r = {1};
    for (int i = 0; i < SAMPLES; i++) {
        /* Next to a multiple of a right angle, nearly every digit cancels. */
        const double x = i % 2 ? any_size(&r, -30, 20) : (i * 12 + i % 7) * (MATHS_PI / 2);
        check_close("sin", x, maths_sin_cos(x).sin, sin(x));
        check_close("cos", x, maths_sin_cos(x).cos, cos(x));
    }
}
END_TEST

START_TEST(right_angles_in_degrees_are_exact)
{
    const double sines[] = {0, 1, 0, -1};
    for (int quarters = -12; quarters <= 12; quarters++) {
        const sin_cos got = maths_sin_cos_degrees(90.0 * quarters + 360e12 * (quarters % 3));
        ck_assert(got.sin == sines[(quarters + 12) % 4] && got.cos == sines[(quarters + 13) % 4]);
    }
    ck_assert(!signbit(maths_sin_cos_degrees(180).sin) && !signbit(maths_sin_cos_degrees(90).cos));
    ck_assert_double_eq_tol(maths_sin_cos_degrees(-210).sin, 0.5, 2e-16);
    /* 2^1000 is 16 more than a multiple of 360. */
    ck_assert(maths_sin_cos_degrees(0x1p1000).sin == maths_sin_cos_degrees(16).sin);
}
END_TEST

START_TEST(arctangent_agrees_with_the_c_library)
{
    rng r = {2};
    for (int i = 0; i < SAMPLES; i++) {
        const double y = any_size(&r, -5, 5), x = any_size(&r, i % 2 ? -40 : 0, i % 2 ? 40 : 0);
        check_close("atan2", y / x, maths_atan2(y, x), atan2(y, x));
    }
    ck_assert(maths_atan2(0, 0) == 0 && maths_atan2(0, -1) == MATHS_PI);
    ck_assert(maths_atan2(-3, 0) == -MATHS_PI / 2 && maths_atan2(2, 2) == MATHS_PI / 4);
}
END_TEST

START_TEST(exponentials_and_logarithms_agree_with_the_c_library)
{
    rng r = {3};
    for (int i = 0; i < SAMPLES; i++) {
        const double x = any_size(&r, i % 2 ? -60 : 0, 10);
        check_close("exp", x, maths_exp(x), exp(x));
        check_close("expm1", x, maths_expm1(x), expm1(x));
        const double y = i % 2 ? fabs(any_size(&r, -1040, 1023)) : 1 + any_size(&r, -50, 0);
        check_close("log", y, maths_log(y), log(y));
    }
    ck_assert(maths_exp(0) == 1 && maths_expm1(0) == 0 && maths_log(1) == 0);
    ck_assert(maths_exp(-INFINITY) == 0 && maths_expm1(-1e300) == -1 && isinf(maths_exp(1e300)));
}
END_TEST

/* If this changes, so does every recorded match. */
START_TEST(the_bits_are_the_same_on_every_machine)
{
    uint64_t digest = 0;
    for (int i = 1; i <= 1000; i++) {
        const double x = i / 37.0;
        const double results[] = {maths_sin_cos(x).sin,      maths_sin_cos_degrees(17 * x).cos,
                                  maths_atan2(x - 9, 4 - x), maths_exp(-x),
                                  maths_expm1(x / 9),        maths_log(x)};
        for (size_t j = 0; j < sizeof results / sizeof *results; j++) {
            uint64_t bits;
            memcpy(&bits, &results[j], sizeof bits);
            digest = rng_derive(digest, bits);
        }
    }
    ck_assert_uint_eq(digest, UINT64_C(6123863697296335521));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, sine_and_cosine_agree_with_the_c_library);
    tcase_add_test(tests, right_angles_in_degrees_are_exact);
    tcase_add_test(tests, arctangent_agrees_with_the_c_library);
    tcase_add_test(tests, exponentials_and_logarithms_agree_with_the_c_library);
    tcase_add_test(tests, the_bits_are_the_same_on_every_machine);
}
