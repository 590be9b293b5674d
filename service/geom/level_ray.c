/* Rays against a level. Four triangles at a time are sifted in floats by the test of Woop, Benthin
 * and Wald, with a margin for its rounding; the few that pass are decided in doubles. */
#include "service/geom/level_walk.h"

typedef struct {
    level_search *search;
    level_probe probe;
    /* The ray runs mostly along axes[2]. Shearing the other two makes it run exactly so. */
    size_t axes[3];
    float4 start[3], shear[2], per_depth;
} ray;

/* A leaf's triangles as seen down the ray. */
typedef struct {
    float4 weights[3]; /* Of the corners, in the point that the ray meets: alike in sign inside. */
    float4 depths[3], nearest, farthest;
    float4 error, doubt; /* How far off a depth may be, and a weight. */
} view;

ALWAYS_INLINE void set_shear(ray *r)
{
    /* By which of x < y, y < z and z < x hold for the direction's sizes. */
    static const uint8_t orders[8][3] = {{1, 2, 0}, {0, 2, 1}, {0, 1, 2}, {0, 1, 2},
                                         {1, 2, 0}, {0, 2, 1}, {1, 2, 0}, {1, 2, 0}};
    const float4 d = r->probe.direction, size = float4_abs(d);
    const uint8_t *order = orders[mask4_bits(size < (float4){size[1], size[2], size[0], size[3]})];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        r->axes[i] = order[i];
        r->start[i] = float4_all(r->probe.start[order[i]]);
    }
    r->per_depth = r->probe.per_unit[order[2]];
    r->shear[0] = d[order[0]] * r->per_depth;
    r->shear[1] = d[order[1]] * r->per_depth;
}

ALWAYS_INLINE view view_of(const ray *r, const level_leaf *leaf)
{
    view v;
    float4 x[3], y[3], size[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        const float4 depth = leaf->corners[r->axes[2]][i] - r->start[2];
        x[i] = leaf->corners[r->axes[0]][i] - r->start[0] - r->shear[0] * depth;
        y[i] = leaf->corners[r->axes[1]][i] - r->start[1] - r->shear[1] * depth;
        v.depths[i] = depth * r->per_depth;
        size[i] = float4_abs(x[i]) + float4_abs(y[i]);
    }
    v.weights[0] = x[1] * y[2] - y[1] * x[2];
    v.weights[1] = x[2] * y[0] - y[2] * x[0];
    v.weights[2] = x[0] * y[1] - y[0] * x[1];
    v.nearest = float4_min3(v.depths[0], v.depths[1], v.depths[2]);
    v.farthest = float4_max3(v.depths[0], v.depths[1], v.depths[2]);
    const float4 spread = size[0] + size[1] + size[2];
    v.error = (spread + float4_max(v.farthest, -v.nearest)) * FLOAT_MARGIN + 2 * r->probe.margin;
    v.doubt = v.error * (spread + 4 * v.error);
    return v;
}

/* The least weight if they are positive, and the least in size if negative; below zero if mixed. */
ALWAYS_INLINE float4 insideness(const view *v)
{
    const float4 *w = v->weights;
    return float4_max(float4_min3(w[0], w[1], w[2]), -float4_max3(w[0], w[1], w[2]));
}

ALWAYS_INLINE mask4 might_meet(const view *v, const level_probe *probe)
{
    return (insideness(v) >= -v->doubt) & (v->farthest >= -v->error) &
           (v->nearest - v->error <= probe->horizon);
}

/* Where the floats leave no doubt that the doubles would find a hit. */
ALWAYS_INLINE mask4 must_meet(const view *v, const level_probe *probe)
{
    const float4 *w = v->weights, *z = v->depths;
    const float4 per_total = 1 / (w[0] + w[1] + w[2]);
    const float4 distance = (w[0] * z[0] + w[1] * z[1] + w[2] * z[2]) * per_total;
    const float4 error =
        4 * v->error + 6 * v->doubt * float4_abs(per_total) * (v->farthest - v->nearest);
    return (insideness(v) > 2 * v->doubt) & (distance > error) &
           (distance + error < probe->horizon * (1 - 2 * FLOAT_MARGIN));
}

ALWAYS_INLINE bool test_leaf(void *context, const level_leaf *leaf)
{
    ray *r = context;
    level_search *s = r->search;
    const bool needs_no_detail = s->any_will_do && !s->filter.accepts;
    __builtin_prefetch(leaf->vertices[3]);
    const view v = view_of(r, leaf);
    unsigned passed = mask4_bits(might_meet(&v, &r->probe) & level_leaf_used(leaf));
    if (passed && needs_no_detail) {
        unsigned sure = passed & mask4_bits(must_meet(&v, &r->probe));
        if (sure) {
            s->triangle = leaf->triangles[take_lowest_bit(&sure)];
            return true;
        }
    }
    while (passed) {
        const unsigned place = take_lowest_bit(&passed);
        const triangle t = level_leaf_triangle(s->level, leaf, place);
        double distance;
        if (triangle_meet_ray(&t, s->path, s->slack, &distance) == TRIANGLE_MET &&
            level_search_offer(s, &r->probe, leaf, place, distance) && s->any_will_do)
            return true;
    }
    return false;
}

void level_search_ray(level_search *search)
{
    ray r;
    r.search = search;
    if (!level_probe_aim(&r.probe, search))
        return;
    set_shear(&r);
    level_walk(search->level, &r.probe, test_leaf, &r);
}
