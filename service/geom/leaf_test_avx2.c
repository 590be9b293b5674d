/* The leaf tests for x86 CPUs that take eight floats at a time. */
#include "service/geom/level_search.h"

#ifdef __x86_64__
#define FLOATS_USE_AVX2
#include "service/geom/leaf_test_packet.h"
#include "service/geom/leaf_test_ray.h"
#include "service/geom/leaf_test_sphere.h"
#endif

const leaf_tester *leaf_tester_avx2(void)
{
#ifdef __x86_64__
    static const leaf_tester tester = {leaf_test_ray, leaf_test_sphere, leaf_test_packet};
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
        __builtin_cpu_supports("bmi"))
        return &tester;
#endif
    return NULL;
}
