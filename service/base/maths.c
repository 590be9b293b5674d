/* Each function moves its argument close to zero by an identity, then sums a Taylor series until
 * the terms fall below the last place. floor, fmod, frexp and ldexp have one right answer, so they
 * too are the same everywhere. */
#include "service/base/maths.h"

#include <math.h>
#include <stddef.h>
#include <stdint.h>

#define SERIES(terms, x) polynomial(terms, sizeof(terms) / sizeof *(terms), x)

/* ln 2 in two parts; the first is short enough to multiply by an exponent without rounding. */
#define LN2_HEAD 0xb17217f7p-32
#define LN2_TAIL 0xd1cf79abc9e3b398p-96

/* terms[0] + terms[1] x + terms[2] x^2 + ... */
static inline double polynomial(const double *terms, size_t count, double x)
{
    double sum = terms[count - 1];
#pragma GCC unroll 16
    for (size_t i = count - 1; i > 0; i--)
        sum = sum * x + terms[i - 1];
    return sum;
}

/* The nearest whole number to one that fits an integer. This is floor(x + 0.5), without its call.
 */
static inline int64_t nearest_whole(double x)
{
    const int64_t cut = (int64_t)(x + 0.5);
    return cut - ((double)cut > x + 0.5);
}

/* Of `quarters` right angles plus `rest` radians, which is within pi/4 of zero. */
static inline sin_cos turned(int64_t quarters, double rest)
{
    static const double sine[] = {
        -1 / 6.0,        1 / 120.0,        -1 / 5040.0,          1 / 362880.0,
        -1 / 39916800.0, 1 / 6227020800.0, -1 / 1307674368000.0, 1 / 355687428096000.0};
    static const double cosine[] = {
        -1 / 2.0,       1 / 24.0,        -1 / 720.0,         1 / 40320.0,
        -1 / 3628800.0, 1 / 479001600.0, -1 / 87178291200.0, 1 / 20922789888000.0};
    const double square = rest * rest;
    const double s = rest + rest * square * SERIES(sine, square);
    const double c = 1 + square * SERIES(cosine, square);

    /* Subtracting from zero, unlike negating, never makes a negative zero. */
    const uint64_t quadrant = (uint64_t)quarters % 4;
    if (quadrant == 0)
        return (sin_cos){s, c};
    if (quadrant == 1)
        return (sin_cos){c, 0 - s};
    if (quadrant == 2)
        return (sin_cos){0 - s, 0 - c};
    return (sin_cos){0 - c, s};
}

sin_cos maths_sin_cos(double radians)
{
    /* The digits of pi/2, in pieces short enough to multiply by 2^20 without rounding. */
    static const double right_angle[] = {0x1921fb544p-32, 0x42d18469p-64, 0x898cc517p-96,
                                         0x01b839a2p-128};
    const double quarters = floor(radians * (2 / MATHS_PI) + 0.5);
    double rest = radians;
    for (size_t i = 0; i < sizeof right_angle / sizeof *right_angle; i++)
        rest -= quarters * right_angle[i];
    return turned(fabs(quarters) < 1e18 ? (int64_t)quarters : 0, rest);
}

sin_cos maths_sin_cos_degrees(double degrees)
{
    const double within_turn = fabs(degrees) < 360 ? degrees : fmod(degrees, 360);
    const int64_t quarters = isnan(within_turn) ? 0 : nearest_whole(within_turn / 90);
    return turned(quarters, (within_turn - 90 * (double)quarters) * MATHS_RADIANS);
}

/* For a slope from 0 to 1, by atan t = atan c + atan((t - c) / (1 + t c)). */
static double arctangent(double slope)
{
    static const double of_eighths[] = {0,
                                        0.12435499454676144,
                                        0.24497866312686414,
                                        0.35877067027057225,
                                        0.4636476090008061,
                                        0.5585993153435624,
                                        0.6435011087932844,
                                        0.7188299996216245,
                                        0.7853981633974483};
    static const double terms[] = {-1 / 3.0,  1 / 5.0,  -1 / 7.0,  1 / 9.0,
                                   -1 / 11.0, 1 / 13.0, -1 / 15.0, 1 / 17.0};
    const size_t eighths = slope < 1 ? (size_t)(slope * 8) : 8;
    const double known = (double)eighths / 8;
    const double rest = (slope - known) / (1 + slope * known);
    const double square = rest * rest;
    return of_eighths[eighths] + (rest + rest * square * SERIES(terms, square));
}

double maths_atan2(double y, double x)
{
    if (x == 0 && y == 0)
        return 0;
    const double rise = fabs(y), run = fabs(x);
    const double acute =
        rise <= run ? arctangent(rise / run) : MATHS_PI / 2 - arctangent(run / rise);
    const double angle = x < 0 ? MATHS_PI - acute : acute;
    return y < 0 ? -angle : angle;
}

/* exp(x) as (1 + excess) * 2^doublings. */
typedef struct {
    double excess;
    int doublings;
} power;

static inline power power_of_e(double x)
{
    static const double terms[] = {1 / 2.0,        1 / 6.0,         1 / 24.0,
                                   1 / 120.0,      1 / 720.0,       1 / 5040.0,
                                   1 / 40320.0,    1 / 362880.0,    1 / 3628800.0,
                                   1 / 39916800.0, 1 / 479001600.0, 1 / 6227020800.0};
    /* Past this the result is zero or infinite already. */
    const double limit = 800;
    if (!(fabs(x) <= limit))
        return (power){isnan(x) ? x : 0, x < 0 ? -2000 : 2000};
    const double doublings = (double)nearest_whole(x * (1 / (LN2_HEAD + LN2_TAIL)));
    const double rest = (x - doublings * LN2_HEAD) - doublings * LN2_TAIL;
    return (power){rest + rest * rest * SERIES(terms, rest), (int)doublings};
}

/* ldexp, without its call for the powers of two that an integer holds. */
static inline double doubled(double x, int times)
{
    if (times <= -63 || times >= 63)
        return ldexp(x, times);
    return times < 0 ? x / (double)(INT64_C(1) << -times) : x * (double)(INT64_C(1) << times);
}

double maths_exp(double x)
{
    const power p = power_of_e(x);
    return doubled(1 + p.excess, p.doublings);
}

double maths_expm1(double x)
{
    const power p = power_of_e(x);
    if (p.doublings > 60)
        return doubled(1 + p.excess, p.doublings);
    const double scale = doubled(1, p.doublings);
    return (scale - 1) + scale * p.excess;
}

/* By log m = 2 atanh((m - 1) / (m + 1)), for a mantissa within a factor of sqrt 2 of 1. */
double maths_log(double x)
{
    static const double terms[] = {2 / 3.0,  2 / 5.0,  2 / 7.0,  2 / 9.0,  2 / 11.0,
                                   2 / 13.0, 2 / 15.0, 2 / 17.0, 2 / 19.0, 2 / 21.0};
    int exponent;
    double mantissa = frexp(x, &exponent);
    if (mantissa * mantissa < 0.5) {
        mantissa *= 2;
        exponent--;
    }
    const double excess = mantissa - 1;
    const double ratio = excess / (mantissa + 1);
    const double square = ratio * ratio;
    /* The first term, 2 ratio, is excess - excess ratio, whose larger part has no rounding. */
    const double shortfall = ratio * (excess - square * SERIES(terms, square));
    return exponent * LN2_HEAD + (excess - (shortfall - exponent * LN2_TAIL));
}
