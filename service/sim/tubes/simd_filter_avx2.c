/* The filter for x86 CPUs that take eight floats at a time. */
#include "service/sim/tubes/simd_filter.h"

#ifdef __x86_64__
#define FLOATS_USE_AVX2
#include "service/sim/tubes/simd_filter_floats.h"

FLOATS_TARGET static void filter_avx2(const body_pack *packs, size_t count, const filter_lane *lane,
                                      float *least_gaps)
{
    filter_bodies(packs, count, lane, least_gaps);
}
#endif

simd_filter *simd_filter_best(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
        __builtin_cpu_supports("bmi"))
        return filter_avx2;
#endif
    return simd_filter_portable;
}
