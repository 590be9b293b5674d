/* The filter for any CPU, four floats at a time. */
#include "service/sim/tubes/simd_filter_floats.h"

void simd_filter_portable(const body_pack *packs, size_t count, const filter_lane *lane,
                          float *least_gaps)
{
    filter_bodies(packs, count, lane, least_gaps);
}
