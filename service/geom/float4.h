/* Four floats at a time. They only ever rule things out, with a margin for their rounding, so no
 * answer depends on which instructions a CPU uses for them. */
#pragma once
#include <stdint.h>

#include "proto/values.h"

#if defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

typedef float float4 __attribute__((vector_size(16)));

/* What a comparison gives: all ones where it holds. */
typedef int32_t mask4 __attribute__((vector_size(16)));

/* Sixteen roundings of a float, as a share of its size: more than any test here piles up. */
#define FLOAT_MARGIN 0x1p-20f

static inline float4 float4_all(float value)
{
    return (float4){value, value, value, value};
}

/* x, y, z and a zero. */
static inline float4 float4_of(dvec3 v)
{
    return (float4){(float)v.x, (float)v.y, (float)v.z, 0};
}

static inline float4 float4_abs(float4 a)
{
    return (float4)((mask4)a & INT32_MAX);
}

static inline float4 float4_min(float4 a, float4 b)
{
#if defined(__SSE2__)
    return _mm_min_ps(a, b);
#elif defined(__aarch64__)
    return vminq_f32(a, b);
#else
    return (float4)(((a < b) & (mask4)a) | (~(a < b) & (mask4)b));
#endif
}

static inline float4 float4_max(float4 a, float4 b)
{
#if defined(__SSE2__)
    return _mm_max_ps(a, b);
#elif defined(__aarch64__)
    return vmaxq_f32(a, b);
#else
    return (float4)(((a > b) & (mask4)a) | (~(a > b) & (mask4)b));
#endif
}

/* Bit i is set where the comparison held for item i. */
static inline unsigned mask4_bits(mask4 mask)
{
#if defined(__SSE2__)
    return (unsigned)_mm_movemask_ps((float4)mask);
#elif defined(__aarch64__)
    return (unsigned)vaddvq_s32(mask & (mask4){1, 2, 4, 8});
#else
    return (unsigned)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
#endif
}

/* Clears the lowest set bit, of which there must be one, and returns its place. */
static inline unsigned take_lowest_bit(unsigned *bits)
{
    const unsigned place = (unsigned)__builtin_ctz(*bits);
    *bits &= *bits - 1;
    return place;
}

static inline float4 float4_if(mask4 holds, float4 then, float4 otherwise)
{
    return (float4)((holds & (mask4)then) | (~holds & (mask4)otherwise));
}
