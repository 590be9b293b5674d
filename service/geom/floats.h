/* As many floats at a time as the instructions allow: eight in a file that defines FLOATS_USE_AVX2
 * before including this, and otherwise four. Like a float4, they only ever rule things out. */
#pragma once
#include <string.h>

#include "service/geom/float4.h"

#ifdef FLOATS_USE_AVX2
#include <immintrin.h>
enum { FLOATS_WIDTH = 8 };
#define FLOATS_TARGET __attribute__((target("avx2,fma,bmi")))
#else
enum { FLOATS_WIDTH = 4 };
#define FLOATS_TARGET
#endif

/* Every function that handles `floats` is marked with this or with FLOATS_TARGET. */
#define FLOATS_INLINE FLOATS_TARGET __attribute__((always_inline)) static inline

typedef float floats __attribute__((vector_size(4 * FLOATS_WIDTH)));

/* What a comparison gives: all ones where it holds. */
typedef int32_t masks __attribute__((vector_size(4 * FLOATS_WIDTH)));

#ifdef FLOATS_USE_AVX2

#define floats_all _mm256_set1_ps
#define floats_min _mm256_min_ps
#define floats_max _mm256_max_ps
#define floats_mul_add _mm256_fmadd_ps
#define floats_mul_sub _mm256_fmsub_ps
#define floats_sqrt _mm256_sqrt_ps

FLOATS_INLINE unsigned masks_bits(masks mask)
{
    return (unsigned)_mm256_movemask_ps((floats)mask);
}

/* The least item, in every place. None may be negative, so they sort as their bits do. */
FLOATS_INLINE floats floats_least(floats a)
{
    __m256i bits = (__m256i)a;
    bits = _mm256_min_epu32(bits, _mm256_shuffle_epi32(bits, _MM_SHUFFLE(2, 3, 0, 1)));
    bits = _mm256_min_epu32(bits, _mm256_shuffle_epi32(bits, _MM_SHUFFLE(1, 0, 3, 2)));
    return (floats)_mm256_min_epu32(bits, _mm256_permute2x128_si256(bits, bits, 1));
}

/* Where `mask` holds, makes an item one that is beyond every number: no `<=` holds for it, and it
 * is the least only if all are struck out. */
FLOATS_INLINE floats floats_strike(floats a, masks mask)
{
    return (floats)((masks)a | mask);
}

#else

#define floats_all float4_all
#define floats_min float4_min
#define floats_max float4_max
#define floats_mul_add(a, b, c) ((a) * (b) + (c))
#define floats_mul_sub(a, b, c) ((a) * (b) - (c))
#define masks_bits mask4_bits

FLOATS_INLINE floats floats_sqrt(floats a)
{
#if defined(__SSE2__)
    return _mm_sqrt_ps(a);
#elif defined(__aarch64__)
    return vsqrtq_f32(a);
#else
    return (floats){__builtin_sqrtf(a[0]), __builtin_sqrtf(a[1]), __builtin_sqrtf(a[2]),
                    __builtin_sqrtf(a[3])};
#endif
}

FLOATS_INLINE floats floats_least(floats a)
{
    a = floats_min(a, (floats){a[1], a[0], a[3], a[2]});
    return floats_min(a, (floats){a[2], a[3], a[0], a[1]});
}

FLOATS_INLINE floats floats_strike(floats a, masks mask)
{
    return (floats)(((masks)a & ~mask) | (mask & (masks)floats_all(__builtin_inff())));
}

#endif

/* `items` must be aligned to the size of the result. */
FLOATS_INLINE floats floats_load(const void *items)
{
    floats loaded;
    memcpy(&loaded, __builtin_assume_aligned(items, sizeof loaded), sizeof loaded);
    return loaded;
}

FLOATS_INLINE floats floats_abs(floats a)
{
    return (floats)((masks)a & INT32_MAX);
}

FLOATS_INLINE floats floats_min3(floats a, floats b, floats c)
{
    return floats_min(floats_min(a, b), c);
}

FLOATS_INLINE floats floats_max3(floats a, floats b, floats c)
{
    return floats_max(floats_max(a, b), c);
}
