/* The sieve for x86 CPUs that take eight floats at a time. */
#include "service/sim/tube_sieve.h"

#ifdef __x86_64__
#define FLOATS_USE_AVX2
#include "service/sim/tube_sieve_floats.h"
#endif

const tube_sieve *tube_sieve_best(void)
{
#ifdef __x86_64__
    static const tube_sieve sieve = {sieve_follow, sieve_sift, sieve_measure};
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
        __builtin_cpu_supports("bmi"))
        return &sieve;
#endif
    return &tube_sieve_portable;
}
