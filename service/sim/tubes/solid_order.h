/* Goes through a body's solids, likeliest first, for as long as one may be within a gap of a tube.
 * Its floats only rule solids out, and are rounded alike on every CPU. */
#pragma once
#include "service/sim/scene/hitboxes.h"
#include "service/sim/tubes/tube.h"

/* Four solids. Each is its centre, plus or minus any share of three sides, widened by a radius. */
typedef struct {
    float4 center[3], sides[3][3], radius;
} solid_pack;

/* Fills a pack for every four solids, and one for any that are left. */
void solid_packs_fill(solid_pack *packs, const convex *solids, size_t count);

typedef struct {
    float4 bounds[MAX_HITBOXES / 4]; /* A figure that each one's gap is not below. */
    size_t groups;
} solid_order;

/* For solids that are moved by `offset`, and then drift. `packs` may be NULL, at a cost in time. */
void solid_order_begin(solid_order *order, const tube *t, const solid_pack *packs, size_t count,
                       dvec3 offset, dvec3 drift);

static inline bool solid_order_next(solid_order *order, double gap, size_t *index)
{
    float4 least = order->bounds[0];
    for (size_t i = 1; i < order->groups; i++)
        least = float4_min(least, order->bounds[i]);
    least = float4_min(least, (float4){least[1], least[0], least[3], least[2]});
    least = float4_min(least, (float4){least[2], least[3], least[0], least[1]});
    if (least[0] > gap || least[0] == INFINITY)
        return false;
    uint64_t places = 0;
    for (size_t i = 0; i < order->groups; i++)
        places |= (uint64_t)mask4_bits(order->bounds[i] == least) << 4 * i;
    *index = (size_t)__builtin_ctzll(places);
    order->bounds[*index / 4][*index % 4] = INFINITY;
    return true;
}
