/* Prefilters a level's triangles for a ray, by the test of Woop, Benthin and Wald with a margin for
 * its rounding. */
#pragma once
#include "service/geom/bvh_traverse_unordered.h"

typedef struct {
    level_search *search;
    level_probe probe;
    /* The ray runs mostly along axes[2]. Shearing the other two makes it run exactly so. */
    size_t axes[3];
    floats start[3], shear[2], per_depth;
} ray_prefilter;

/* Triangles as seen down the ray. */
typedef struct {
    floats weights[3]; /* Of the corners, in the point that the ray meets: alike in sign inside. */
    floats depths[3], nearest, farthest;
    floats error, doubt; /* How far off a depth may be, and a weight. */
} ray_view;

FLOATS_INLINE void ray_set_shear(ray_prefilter *r)
{
    /* By which of x < y, y < z and z < x hold for the direction's sizes. */
    static const uint8_t orders[8][3] = {{1, 2, 0}, {0, 2, 1}, {0, 1, 2}, {0, 1, 2},
                                         {1, 2, 0}, {0, 2, 1}, {1, 2, 0}, {1, 2, 0}};
    const float4 d = r->probe.direction, size = float4_abs(d), start = r->probe.start;
    const uint8_t *order = orders[mask4_bits(size < (float4){size[1], size[2], size[0], size[3]})];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        r->axes[i] = order[i];
        r->start[i] = floats_all(start[order[i]]);
    }
    r->per_depth = floats_all(1 / d[order[2]]);
    r->shear[0] = -d[order[0]] * r->per_depth;
    r->shear[1] = -d[order[1]] * r->per_depth;
}

FLOATS_INLINE ray_view ray_view_of(const ray_prefilter *r, const level_leaf *leaf, unsigned first)
{
    ray_view v;
    floats x[3], y[3], size[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        floats corner[3];
#pragma GCC unroll 3
        for (int k = 0; k < 3; k++)
            corner[k] = floats_load(leaf->corners[r->axes[k]][i].at + first) - r->start[k];
        x[i] = floats_mul_add(r->shear[0], corner[2], corner[0]);
        y[i] = floats_mul_add(r->shear[1], corner[2], corner[1]);
        v.depths[i] = corner[2] * r->per_depth;
        size[i] = floats_abs(x[i]) + floats_abs(y[i]);
    }
    v.weights[0] = floats_mul_sub(x[1], y[2], y[1] * x[2]);
    v.weights[1] = floats_mul_sub(x[2], y[0], y[2] * x[0]);
    v.weights[2] = floats_mul_sub(x[0], y[1], y[0] * x[1]);
    v.nearest = floats_min3(v.depths[0], v.depths[1], v.depths[2]);
    v.farthest = floats_max3(v.depths[0], v.depths[1], v.depths[2]);
    const floats spread = size[0] + size[1] + size[2];
    v.error = floats_mul_add(spread + floats_max(v.farthest, -v.nearest), floats_all(FLOAT_MARGIN),
                             floats_all(2 * r->probe.margin));
    v.doubt = v.error * floats_mul_add(floats_all(4), v.error, spread);
    return v;
}

/* The least weight if they are positive, and the least in size if negative; below zero if mixed. */
FLOATS_INLINE floats ray_insideness(const ray_view *v)
{
    const floats *w = v->weights;
    return floats_max(floats_min3(w[0], w[1], w[2]), -floats_max3(w[0], w[1], w[2]));
}

FLOATS_INLINE masks ray_might_meet(const ray_view *v, const level_probe *probe)
{
    return (ray_insideness(v) >= -v->doubt) & (v->farthest >= -v->error) &
           (v->nearest - v->error <= probe->horizon);
}

/* Where the floats leave no doubt that the ray passes well inside a triangle, after its start and
 * before its horizon. `at_most` is then a horizon for that hit. */
FLOATS_INLINE masks ray_must_meet(const ray_view *v, const level_probe *probe, floats *at_most)
{
    const floats *w = v->weights, *z = v->depths;
    const floats per_total = 1 / (w[0] + w[1] + w[2]), depth = v->farthest - v->nearest;
    const floats distance =
        floats_mul_add(w[0], z[0], floats_mul_add(w[1], z[1], w[2] * z[2])) * per_total;
    const floats error = floats_mul_add(6 * v->doubt * depth, floats_abs(per_total), 4 * v->error);
    *at_most = (distance + error) * (1 + 4 * FLOAT_MARGIN);
    return (ray_insideness(v) > 2 * v->doubt + probe->margin * depth) & (distance > error) &
           (*at_most < probe->horizon);
}

FLOATS_INLINE bool ray_test_leaf(void *context, const level_leaf *leaf, unsigned first)
{
    ray_prefilter *r = context;
    level_search *s = r->search;
    const ray_view v = ray_view_of(r, leaf, first);
    unsigned passed = masks_bits(ray_might_meet(&v, &r->probe) & level_leaf_used(leaf, first));
    if (!passed)
        return false;
    floats at_most;
    unsigned sure = passed & masks_bits(ray_must_meet(&v, &r->probe, &at_most));
    if (s->needs_no_distance && sure) {
        passed &= ~sure;
        do {
            const unsigned place = first + take_lowest_bit(&sure);
            if (level_search_sees(s, 0, leaf->faces[place].material, 0)) {
                s->triangle = leaf->triangles[place];
                return true;
            }
        } while (sure);
    }
    while (passed) {
        const unsigned place = take_lowest_bit(&passed);
        if (sure >> place & 1) {
            if (!level_try_ray_inside(s, leaf, first + place))
                continue;
            /* Unlike the exact distance, this is known without waiting for the corners. */
            r->probe.horizon = at_most[place];
        } else {
            if (!level_try_ray(s, leaf, first + place))
                continue;
            level_probe_shorten(&r->probe, s->distance);
        }
        if (s->any_will_do)
            return true;
    }
    return false;
}

FLOATS_INLINE bool ray_aim(ray_prefilter *r, level_search *search)
{
    r->search = search;
    if (!level_probe_aim(&r->probe, search))
        return false;
    ray_set_shear(r);
    return true;
}

/* Not inline, since two walks in one function slow each other. */
FLOATS_TARGET __attribute__((noinline)) static void ray_test_for_any(level_search *search)
{
    ray_prefilter r;
    if (ray_aim(&r, search))
        level_roam_leaves_first(search->level, &r.probe, ray_test_leaf, &r);
}

FLOATS_TARGET static inline void leaf_test_ray(level_search *search)
{
    ray_prefilter r;
    if (search->any_will_do)
        ray_test_for_any(search);
    else if (ray_aim(&r, search))
        level_walk(search->level, &r.probe, ray_test_leaf, &r);
}
