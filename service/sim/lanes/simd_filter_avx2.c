/* The sieve for x86 CPUs that take eight floats at a time. */
#include "service/sim/lanes/simd_filter.h"

#ifdef __x86_64__
#define FLOATS_USE_AVX2
#include "service/sim/lanes/simd_filter_floats.h"
#endif

const simd_filter *simd_filter_best(void)
{
#ifdef __x86_64__
    static const simd_filter filter = {filter_follow, filter_hulls, filter_measure};
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
        __builtin_cpu_supports("bmi"))
        return &filter;
#endif
    return &simd_filter_portable;
}
