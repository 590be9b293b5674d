#include "service/sim/tubes/solid_order.h"

#include "service/geom/floats.h"

static inline void put(float4 rows[3], size_t place, dvec3 v)
{
    rows[0][place] = (float)v.x;
    rows[1][place] = (float)v.y;
    rows[2][place] = (float)v.z;
}

void solid_packs_fill(solid_pack *packs, const convex *solids, size_t count)
{
    memset(packs, 0, (count + 3) / 4 * sizeof *packs);
    for (size_t i = 0; i < count; i++) {
        const convex *solid = &solids[i];
        solid_pack *pack = &packs[i / 4];
        if (solid->kind == CONVEX_CAPSULE) {
            const dvec3 half = vec_scale(vec_sub(solid->capsule.b, solid->capsule.a), 0.5);
            put(pack->center, i % 4, vec_add(solid->capsule.a, half));
            put(pack->sides[0], i % 4, half);
            pack->radius[i % 4] = (float)solid->capsule.radius;
            continue;
        }
        put(pack->center, i % 4, solid->box.center);
        put(pack->sides[0], i % 4, vec_scale(solid->box.axes[0], solid->box.half_size.x));
        put(pack->sides[1], i % 4, vec_scale(solid->box.axes[1], solid->box.half_size.y));
        put(pack->sides[2], i % 4, vec_scale(solid->box.axes[2], solid->box.half_size.z));
    }
}

static inline float4 dot_of(const float4 rows[3], float4 way)
{
    return rows[0] * way[0] + rows[1] * way[1] + rows[2] * way[2];
}

/* Seen along a straight tube, a solid is no nearer than it reaches towards the line from where its
 * centre passes nearest. */
static void bound_gaps(solid_order *order, const tube *t, const solid_pack *packs, dvec3 offset,
                       dvec3 drift)
{
    const basis axes = frame_heading(t->frame, t->segments[0].direction);
    const float4 along = float4_of(axes.forward), right = float4_of(axes.right),
                 up = float4_of(axes.up), zero = float4_all(0);
    const float4 start = float4_of(basis_in(&axes, vec_sub(offset, t->segments[0].from)));
    const float4 way = float4_of(basis_in(&axes, drift));
    const float rate = -1 / (way[1] * way[1] + way[2] * way[2] + 1e-30f), flare = (float)t->flare;
    const float4 sizes = float4_abs(start) + float4_abs(way);
    const float size = (float)(flare * sizes[0] + sizes[1] + sizes[2]);
    for (size_t i = 0; i < order->groups; i++) {
        const solid_pack *pack = &packs[i];
        const float4 y = dot_of(pack->center, right) + start[1];
        const float4 z = dot_of(pack->center, up) + start[2];
        const float4 when =
            float4_min(float4_max((y * way[1] + z * way[2]) * rate, zero), float4_all(1));
        float4 out_y = y + when * way[1], out_z = z + when * way[2];
        /* Any direction across the tube would give a bound. */
        out_y = float4_if(float4_abs(out_y) + float4_abs(out_z) > 1e-9f, out_y, float4_all(1));
        const float4 scale = 1 / floats_sqrt(out_y * out_y + out_z * out_z);
        out_y *= scale;
        out_z *= scale;
        float4 out[3], reach = pack->radius, length = pack->radius;
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++)
            out[axis] = out_y * right[axis] + out_z * up[axis];
#pragma GCC unroll 3
        for (int k = 0; k < 3; k++) {
            const float4 *side = pack->sides[k];
            reach += float4_abs(side[0] * out[0] + side[1] * out[1] + side[2] * out[2]);
            length += float4_abs(dot_of(side, along));
        }
        const float4 x = dot_of(pack->center, along);
        const float4 nearest =
            y * out_y + z * out_z + float4_min(out_y * way[1] + out_z * way[2], zero);
        const float4 furthest = x + length + (start[0] + (way[0] > 0 ? way[0] : 0));
        const float4 whole = float4_abs(x) + float4_abs(y) + float4_abs(z) + reach + length;
        order->bounds[i] = nearest - reach - flare * float4_max(furthest, zero) -
                           (whole * (1 + flare) + size) * (16 * FLOAT_MARGIN) - 1e-5f;
    }
}

void solid_order_begin(solid_order *order, const tube *t, const solid_pack *packs, size_t count,
                       dvec3 offset, dvec3 drift)
{
    order->groups = (count + 3) / 4;
    if (packs && t->count == 1)
        bound_gaps(order, t, packs, offset, drift);
    else
        for (size_t i = 0; i < order->groups; i++)
            order->bounds[i] = float4_all(-INFINITY);
    for (size_t i = count; i % 4 != 0; i++)
        order->bounds[i / 4][i % 4] = INFINITY;
}
