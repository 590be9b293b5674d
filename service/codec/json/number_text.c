/* Every decimal between the midpoints to a double's two neighbours reads back as that double. For
 * the sizes that a game uses, that interval scales to whole numbers exactly in 192 bits, with no
 * table of approximate powers; dropping digits while it still holds a number then gives the
 * shortest. */
#include "service/codec/json/number_text.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__extension__ typedef unsigned __int128 uint128;

/* The exact method needs 5^54 at its lower end, the most that two 64-bit factors give. */
#define EXACT_FROM 0x1p-120
#define EXACT_BELOW 0x1p53

enum { FRACTION_BITS = 52, EXPONENT_BIAS = 1075, MAX_PLAIN_DIGITS = 16, MAX_LEADING_ZEROS = 5 };

/* digits × 10^exponent */
typedef struct {
    uint64_t digits;
    int exponent;
} decimal;

/* Whole numbers in (below, top] read back as the double that `middle` is nearest to. */
typedef struct {
    uint64_t below, middle, top;
    bool rounds_up;
    int exponent;
} interval;

/* For n up to 27. */
static uint64_t power_of_five(int n)
{
    static const uint64_t ones[] = {1, 5, 25, 125, 625, 3125, 15625};
    static const uint64_t sevens[] = {1, 78125, 6103515625, 476837158203125};
    return ones[n % 7] * sevens[n / 7];
}

/* floor(a × b / 2^shift), which must fit in 64 bits. */
static uint64_t multiply_shift(uint64_t a, uint128 b, int shift)
{
    if (shift < 64)
        return (uint64_t)(a * b >> shift);
    const uint128 low = (uint128)a * (uint64_t)b, high = a * (b >> 64);
    return (uint64_t)((high + (low >> 64)) >> (shift - 64));
}

static inline void drop_digits(interval *range, int count, uint64_t power)
{
    while (range->top / power > range->below / power) {
        range->rounds_up = range->middle % power >= power / 2;
        range->below /= power;
        range->middle /= power;
        range->top /= power;
        range->exponent += count;
    }
}

/* For a number with a fraction. A midpoint then has more decimals than the number itself, so it is
 * never the shortest, and which way it would be read does not matter. */
static decimal shortest_exactly(double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    const uint64_t fraction = bits & ((UINT64_C(1) << FRACTION_BITS) - 1);
    const uint64_t quarters = (fraction | UINT64_C(1) << FRACTION_BITS) * 4;
    const int halvings = EXPONENT_BIAS - (int)(bits >> FRACTION_BITS);

    /* 78913 / 2^18 is log10(2): this many decimals put 100 to 1,000 steps between neighbours. */
    const int decimals = (halvings * 78913 >> 18) + 3;
    const uint128 fives =
        (uint128)power_of_five(decimals / 2) * power_of_five(decimals - decimals / 2);
    const int shift = halvings + 2 - decimals;

    /* Below a power of two, doubles are twice as close together. */
    interval range = {.below = multiply_shift(quarters - (fraction ? 2 : 1), fives, shift),
                      .middle = multiply_shift(quarters, fives, shift),
                      .top = multiply_shift(quarters + 2, fives, shift),
                      .exponent = -decimals};
    drop_digits(&range, 4, 10000);
    drop_digits(&range, 1, 10);
    const bool up = range.middle == range.below || (range.rounds_up && range.middle < range.top);
    return (decimal){range.middle + up, range.exponent};
}

static bool reads_as(decimal d, double number)
{
    char text[NUMBER_TEXT_MAX + 8];
    (void)snprintf(text, sizeof text, "%" PRIu64 "e%d", d.digits, d.exponent);
    return strtod(text, NULL) == number;
}

static decimal rounded(double number, int digit_count)
{
    char text[NUMBER_TEXT_MAX];
    (void)snprintf(text, sizeof text, "%.*e", digit_count - 1, number);
    decimal d = {0};
    const char *c = text;
    for (; *c != 'e'; c++) {
        if (*c >= '0' && *c <= '9')
            d.digits = d.digits * 10 + (uint64_t)(*c - '0');
    }
    d.exponent = (int)strtol(c + 1, NULL, 10) - (digit_count - 1);
    return d;
}

/* For the very large and the very small: some twenty times slower. */
static decimal shortest_by_trial(double number)
{
    decimal d = {0};
    for (int count = number < DBL_MIN ? 1 : DBL_DIG; count <= DBL_DECIMAL_DIG; count++) {
        d = rounded(number, count);
        if (reads_as(d, number))
            break;
        /* At a power of two the interval is lopsided, and may hold only the decimal above. */
        d.digits++;
        if (reads_as(d, number))
            break;
    }
    for (; d.digits > 0 && d.digits % 10 == 0; d.digits /= 10)
        d.exponent++;
    return d;
}

/* For a number up to 2^63. */
static size_t count_digits(uint64_t number)
{
    /* 1233 / 2^12 is log10(2): the number has this many digits, or one more. */
    const int least = (64 - __builtin_clzll(number | 1)) * 1233 >> 12;
    return (size_t)least + ((number | 1) >= power_of_five(least) << least);
}

/* Writes the last `count` digits, with zeros before them if need be. Returns the others. */
static uint64_t put_last_digits(char *out, size_t count, uint64_t number)
{
    for (; count >= 2; number /= 100) {
        const unsigned pair = (unsigned)(number % 100);
        out[--count] = (char)('0' + pair % 10);
        out[--count] = (char)('0' + pair / 10);
    }
    if (count == 0)
        return number;
    out[0] = (char)('0' + number % 10);
    return number / 10;
}

static size_t put_digits(char *out, uint64_t number)
{
    const size_t count = count_digits(number);
    put_last_digits(out, count, number);
    return count;
}

/* Writes `digits` with so many before the point and so many after it. */
static size_t put_fixed(char *out, uint64_t digits, size_t before, size_t after)
{
    put_last_digits(out, before, put_last_digits(out + before + 1, after, digits));
    if (after == 0)
        return before;
    out[before] = '.';
    return before + 1 + after;
}

static size_t put_decimal(char *out, decimal d)
{
    const size_t count = count_digits(d.digits);
    const int point = (int)count + d.exponent;
    if (point > MAX_PLAIN_DIGITS || point < -MAX_LEADING_ZEROS) {
        size_t size = put_fixed(out, d.digits, 1, count - 1);
        out[size++] = 'e';
        if (point < 1)
            out[size++] = '-';
        return size + put_digits(out + size, (uint64_t)abs(point - 1));
    }
    if (d.exponent >= 0)
        return put_digits(out, d.digits * power_of_five(d.exponent) << d.exponent);
    return put_fixed(out, d.digits, point > 0 ? (size_t)point : 1, (size_t)-d.exponent);
}

size_t number_text_whole(char out[NUMBER_TEXT_MAX], int64_t number)
{
    if (number >= 0)
        return put_digits(out, (uint64_t)number);
    out[0] = '-';
    return 1 + put_digits(out + 1, 0 - (uint64_t)number);
}

size_t number_text_real(char out[NUMBER_TEXT_MAX], double number)
{
    const double size = fabs(number);
    if (size < EXACT_BELOW && (double)(int64_t)size == size)
        return number_text_whole(out, (int64_t)number);
    const size_t sign = number < 0;
    out[0] = '-';
    const bool exact = size >= EXACT_FROM && size < EXACT_BELOW;
    return sign + put_decimal(out + sign, exact ? shortest_exactly(size) : shortest_by_trial(size));
}
