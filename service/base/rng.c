/* Steele, Lea and Flood's SplitMix64: a counter, scrambled. */
#include "service/base/rng.h"

#include <math.h>

#include "service/base/maths.h"

/* 2^64 over the golden ratio. It is odd, so the counter visits every value. */
#define STRIDE UINT64_C(0x9e3779b97f4a7c15)

static uint64_t scramble(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

uint64_t rng_derive(uint64_t seed, uint64_t label)
{
    /* The seed is scrambled first so that (a, b) and (b, a), or (a + 1, b - 1), are unrelated. */
    return scramble(scramble(seed + STRIDE) + (label + 1) * STRIDE);
}

uint64_t rng_next(rng *r)
{
    r->state += STRIDE;
    return scramble(r->state);
}

double rng_uniform(rng *r)
{
    return (double)(rng_next(r) >> 11) * 0x1p-53;
}

/* Box and Muller's transform, which always takes two draws. */
double rng_gaussian(rng *r)
{
    const double length = sqrt(-2 * maths_log(1 - rng_uniform(r)));
    return length * maths_sin_cos_degrees(360 * rng_uniform(r)).cos;
}
