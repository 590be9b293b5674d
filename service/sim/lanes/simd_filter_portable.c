/* The sieve for any CPU, four floats at a time. */
#include "service/sim/lanes/simd_filter_floats.h"

const simd_filter simd_filter_portable = {filter_follow, filter_hulls, filter_measure};
