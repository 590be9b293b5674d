/* The filter's arithmetic, compiled once for each width of `floats`. */
#pragma once
#include "service/geom/floats.h"
#include "service/sim/tubes/simd_filter.h"

/* Keeps a division by a motion of zero from being one. */
#define NEXT_TO_NOTHING 1e-30f

/* A vector in the lane's own axes. */
typedef struct {
    floats along, aside, over;
} lane_vectors;

FLOATS_INLINE floats sum_of_products(floats a, floats b, floats c, floats d)
{
    return floats_mul_add(a, b, c * d);
}

FLOATS_INLINE floats share_of(floats part, floats whole)
{
    return floats_min(floats_max(part / (whole + NEXT_TO_NOTHING), floats_all(0)), floats_all(1));
}

FLOATS_INLINE floats choose(masks condition, floats a, floats b)
{
    return (floats)((condition & (masks)a) | (~condition & (masks)b));
}

FLOATS_INLINE floats pack_row(const void *row, size_t first)
{
    floats items;
    memcpy(&items, (const float *)row + first, sizeof items);
    return items;
}

FLOATS_INLINE lane_vectors in_lane_axes(const filter_lane *l, floats x, floats y, floats z)
{
    const floats ahead = x * l->heading[0] + y * l->heading[1];
    return (lane_vectors){ahead * l->cos + z * l->sin, y * l->heading[0] - x * l->heading[1],
                          z * l->cos - ahead * l->sin};
}

/* The least distance from a capsule's axis to the lane's endless line.
 *
 * Looking down the lane, the axis is an upright stroke that drifts. Take the moment when it is
 * least to the side, then its point that is nearest in height, then that point's nearest moment. */
FLOATS_INLINE floats distance_to_line(const lane_vectors *foot, const lane_vectors *drift,
                                      floats rise)
{
    const floats zero = floats_all(0);
    const floats y = foot->aside, z = foot->over, dy = drift->aside, dz = drift->over;
    const floats first = share_of(-y * dy, dy * dy);
    const floats height = floats_min(floats_max(-floats_mul_add(first, dz, z), zero), rise);
    const floats when =
        share_of(-sum_of_products(y, dy, z + height, dz), sum_of_products(dy, dy, dz, dz));
    const floats aside = floats_mul_add(when, dy, y), foot_over = floats_mul_add(when, dz, z);
    const floats over = floats_min(floats_max(foot_over, zero), foot_over + rise);
    return floats_sqrt(sum_of_products(aside, aside, over, over));
}

/* How far a capsule's axis stays beyond the nearer end of the lane; negative if it does not. */
FLOATS_INLINE floats distance_past_ends(const filter_lane *l, floats foot, floats drift,
                                        floats rise)
{
    const floats zero = floats_all(0);
    return floats_max(-(foot + floats_max(rise, zero) + floats_max(drift, zero)),
                      foot + floats_min(rise, zero) + floats_min(drift, zero) - l->length);
}

FLOATS_INLINE void filter_bodies(const body_pack *packs, size_t count, const filter_lane *l,
                                 float *restrict least_gaps)
{
    for (size_t place = 0; place < count * FILTER_WIDTH; place += FLOATS_WIDTH) {
        const body_pack *pack = &packs[place / FILTER_WIDTH];
        const size_t first = place % FILTER_WIDTH;
        const floats vx = pack_row(pack->velocity[0], first);
        const floats vy = pack_row(pack->velocity[1], first);
        const floats vz = pack_row(pack->velocity[2], first);
        const floats x = pack_row(pack->foot[0], first) - l->muzzle[0] + vx * l->wait;
        const floats y = pack_row(pack->foot[1], first) - l->muzzle[1] + vy * l->wait;
        const floats z = pack_row(pack->foot[2], first) - l->muzzle[2] + vz * l->wait;
        const lane_vectors foot = in_lane_axes(l, x, y, z);
        const lane_vectors drift =
            in_lane_axes(l, vx * l->lookahead, vy * l->lookahead, vz * l->lookahead);
        const floats rise = pack_row(pack->rise, first);
        const floats radius = pack_row(pack->radius, first) + l->margin;
        const floats past = distance_past_ends(l, foot.along, drift.along, rise * l->sin) - radius;
        const floats gap =
            floats_max(distance_to_line(&foot, &drift, rise * l->cos) - radius, past) - l->bulge;

        const masks index = (masks)pack_row(pack->index, first);
        const floats room = radius + l->clearance;
        const masks leaves_muzzle = sum_of_products(x, x, y, y) > room * room;
        const masks is_out =
            (index < 0) | (index == l->shooter) | (leaves_muzzle & (past > l->past_ends));
        const floats least =
            choose(is_out, floats_all(FILTER_NEVER),
                   choose(leaves_muzzle & (gap > 0) & (gap < FILTER_NEVER), gap, floats_all(0)));
        memcpy(least_gaps + place, &least, sizeof least);
    }
}
