#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "service/codec/json/number_text.h"
#include "tests/support/suite.h"

static void spell(double number, char text[NUMBER_TEXT_MAX])
{
    text[number_text_real(text, number)] = '\0';
}

START_TEST(numbers_print_as_a_person_would_write_them)
{
    static const struct {
        double number;
        const char *text;
    } cases[] = {
        {0, "0"},
        {-0.0, "0"},
        {5, "5"},
        {-1200, "-1200"},
        {0.1, "0.1"},
        {-9.81, "-9.81"},
        {0.1 + 0.2, "0.30000000000000004"},
        {1 / 3.0, "0.3333333333333333"},
        {1e-6, "0.000001"},
        {1.5e-7, "1.5e-7"},
        {1234567.125, "1234567.125"},
        {0x1p53, "9007199254740992"},
        {9.9e15, "9900000000000000"},
        {1e16, "1e16"},
        {1e23, "1e23"},
        {1e-300, "1e-300"},
        {0x1p-44, "5.684341886080802e-14"},
        {5e-324, "5e-324"},
        {-DBL_MAX, "-1.7976931348623157e308"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[NUMBER_TEXT_MAX];
        spell(cases[i].number, text);
        ck_assert_str_eq(text, cases[i].text);
    }
}
END_TEST

START_TEST(whole_numbers_print_to_both_ends_of_their_range)
{
    char text[NUMBER_TEXT_MAX];
    text[number_text_whole(text, INT64_MIN)] = '\0';
    ck_assert_str_eq(text, "-9223372036854775808");
    text[number_text_whole(text, INT64_MAX)] = '\0';
    ck_assert_str_eq(text, "9223372036854775807");
}
END_TEST

static int significant_digits(const char *text)
{
    int count = 0, zeros = 0;
    for (; *text && *text != 'e'; text++) {
        if (*text == '0' && count > 0)
            zeros++;
        if (*text >= '1' && *text <= '9') {
            count += zeros + 1;
            zeros = 0;
        }
    }
    return count;
}

/* Tries the nearest decimal of that many digits, and both its neighbours. */
static bool can_be_written_in(double number, int digits)
{
    char text[64];
    (void)snprintf(text, sizeof text, "%.*e", digits - 1, number);
    const long exponent = strtol(strchr(text, 'e') + 1, NULL, 10) - (digits - 1);
    if (text[1] == '.')
        memmove(text + 1, text + 2, strlen(text + 1));
    const long long middle = strtoll(text, NULL, 10);
    for (long long candidate = middle - 1; candidate <= middle + 1; candidate++) {
        (void)snprintf(text, sizeof text, "%llde%ld", candidate, exponent);
        if (strtod(text, NULL) == number)
            return true;
    }
    return false;
}

/* Check records every assertion that passes, which would be most of this test's time. */
static void assert_shortest(double number, uint64_t seed)
{
    char text[NUMBER_TEXT_MAX];
    spell(number, text);
    const int digits = significant_digits(text);
    if (strtod(text, NULL) != number || (digits > 1 && can_be_written_in(number, digits - 1)))
        ck_abort_msg("%a printed as %s (seed %" PRIu64 ")", number, text, seed);
}

START_TEST(powers_of_two_and_their_neighbours_are_shortest_and_read_back)
{
    for (int power = -1073; power <= 1023; power++) {
        const double number = ldexp(1, power);
        assert_shortest(number, 0);
        assert_shortest(nextafter(number, 0), 0);
        assert_shortest(nextafter(number, INFINITY), 0);
    }
}
END_TEST

static uint64_t next_random(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return *state >> 11;
}

START_TEST(random_numbers_are_shortest_and_read_back)
{
    const uint64_t seed = 20240607;
    uint64_t state = seed;
    for (int i = 0; i < 100000; i++) {
        const double mantissa = (double)next_random(&state);
        const uint64_t pick = next_random(&state) >> 20;
        assert_shortest(ldexp(mantissa, (int)(pick % 190) - 180), seed);
        assert_shortest(fmod(mantissa, 1e7) / pow(10, (double)(pick % 23)), seed);
        if (i % 10 == 0)
            assert_shortest(ldexp(mantissa, (int)(pick % 2080) - 1110), seed);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, numbers_print_as_a_person_would_write_them);
    tcase_add_test(tests, whole_numbers_print_to_both_ends_of_their_range);
    tcase_add_test(tests, powers_of_two_and_their_neighbours_are_shortest_and_read_back);
    tcase_add_test(tests, random_numbers_are_shortest_and_read_back);
}
