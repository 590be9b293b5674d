/* The sifter for x86 CPUs that take eight floats at a time. */
#include "service/geom/level_search.h"

#ifdef __x86_64__
#define FLOATS_USE_AVX2
#include "service/geom/level_sift_ray.h"
#include "service/geom/level_sift_sphere.h"
#endif

const level_sifter *level_sifter_avx2(void)
{
#ifdef __x86_64__
    static const level_sifter sifter = {level_sift_ray, level_sift_sphere};
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
        __builtin_cpu_supports("bmi"))
        return &sifter;
#endif
    return NULL;
}
