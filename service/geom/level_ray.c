/* Rays against a level. Four triangles at a time are sifted in floats by the test of Woop, Benthin
 * and Wald, with a margin for its rounding; the few that pass are decided in doubles. */
#include "service/geom/level_walk.h"

typedef struct {
    level_search *search;
    level_probe probe;
    /* The ray runs mostly along axes[2]. Shearing the other two makes it run exactly so. */
    int axes[3];
    float4 start[3], shear[2], per_depth;
} ray;

ALWAYS_INLINE void set_shear(ray *r)
{
    const float *d = r->probe.direction;
    const int steeper = fabsf(d[1]) > fabsf(d[0]);
    const int depth = fabsf(d[2]) > fabsf(d[steeper]) ? 2 : steeper;
    r->axes[0] = depth == 0;
    r->axes[1] = 2 - (depth == 2);
    r->axes[2] = depth;
    for (int i = 0; i < 3; i++)
        r->start[i] = float4_all(r->probe.start[r->axes[i]]);
    r->per_depth = r->probe.per_unit[depth];
    r->shear[0] = d[r->axes[0]] * r->per_depth;
    r->shear[1] = d[r->axes[1]] * r->per_depth;
}

/* Which of a leaf's triangles the ray might meet within its horizon. */
ALWAYS_INLINE unsigned sift(const ray *r, const level_leaf *leaf)
{
    float4 x[3], y[3], z[3], spread = float4_all(0);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        const float4 depth = leaf->corners[r->axes[2]][i] - r->start[2];
        x[i] = leaf->corners[r->axes[0]][i] - r->start[0] - r->shear[0] * depth;
        y[i] = leaf->corners[r->axes[1]][i] - r->start[1] - r->shear[1] * depth;
        z[i] = depth * r->per_depth;
        spread += float4_abs(x[i]) + float4_abs(y[i]);
    }
    const float4 nearest = float4_min3(z[0], z[1], z[2]), farthest = float4_max3(z[0], z[1], z[2]);
    /* How far off any coordinate may be, and so any product of two. */
    const float4 error =
        (spread + float4_max(farthest, -nearest)) * FLOAT_MARGIN + 2 * r->probe.margin;
    const float4 doubt = error * (spread + 4 * error);

    const float4 u = x[1] * y[2] - y[1] * x[2];
    const float4 v = x[2] * y[0] - y[2] * x[0];
    const float4 w = x[0] * y[1] - y[0] * x[1];
    const mask4 surrounds = (float4_min3(u, v, w) >= -doubt) | (float4_max3(u, v, w) <= doubt);
    const mask4 in_range = (farthest >= -error) & (nearest - error <= r->probe.horizon);
    return mask4_bits(surrounds & in_range & level_leaf_used(leaf));
}

ALWAYS_INLINE bool test_leaf(void *context, const level_leaf *leaf)
{
    ray *r = context;
    level_search *s = r->search;
    for (unsigned passed = sift(r, leaf); passed;) {
        const uint32_t index = leaf->triangles[take_lowest_bit(&passed)];
        const triangle t = level_triangle(s->level, index);
        double distance;
        if (triangle_meet_ray(&t, s->path, s->slack, &distance) == TRIANGLE_MET &&
            level_search_offer(s, &r->probe, index, distance) && s->any_will_do)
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
