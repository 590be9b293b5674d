/* Prefilters a level's triangles for a swept sphere. To touch a triangle, the centre must be within
 * a radius of the corners' span in every direction at once. The directions tried are the three
 * axes, the face's normal, and the way out over each edge. Any direction is a sound test, so the
 * rounding of those last four does no harm. */
#pragma once
#include "service/geom/bvh_traverse_unordered.h"

/* A triangle thinner than this share of its length is tested by its bounds alone: the doubles'
 * idea of its plane may be far from the floats'. */
#define SPHERE_SLIVER 0x1p-16f

typedef struct {
    level_search *search;
    level_probe probe;
} sphere_prefilter;

typedef struct {
    floats x, y, z;
} floats3;

FLOATS_INLINE floats3 floats3_sub(floats3 a, floats3 b)
{
    return (floats3){a.x - b.x, a.y - b.y, a.z - b.z};
}

FLOATS_INLINE floats floats3_dot(floats3 a, floats3 b)
{
    return floats_mul_add(a.x, b.x, floats_mul_add(a.y, b.y, a.z * b.z));
}

FLOATS_INLINE floats3 floats3_cross(floats3 a, floats3 b)
{
    return (floats3){floats_mul_sub(a.y, b.z, a.z * b.y), floats_mul_sub(a.z, b.x, a.x * b.z),
                     floats_mul_sub(a.x, b.y, a.y * b.x)};
}

FLOATS_INLINE floats3 floats3_all(float4 v)
{
    return (floats3){floats_all(v[0]), floats_all(v[1]), floats_all(v[2])};
}

/* Where the probe is within each triangle's bounds. `size` adds up their largest coordinates. */
FLOATS_INLINE level_spans sphere_in_bounds(const level_probe *p, const level_leaf *leaf,
                                           unsigned first, floats *size)
{
    floats in[3], out[3];
    *size = floats_all(0);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        const level_row *rows = leaf->corners[axis];
        const floats a = floats_load(rows[0].at + first), b = floats_load(rows[1].at + first);
        const floats c = floats_load(rows[2].at + first);
        const floats min = floats_min3(a, b, c), max = floats_max3(a, b, c);
        const floats largest = floats_max(max, -min);
        const floats low = floats_mul_add(largest, floats_all(-FLOAT_MARGIN), min);
        const floats high = floats_mul_add(largest, floats_all(FLOAT_MARGIN), max);
        const masks flip = ((masks)low ^ (masks)high) & ((masks)p->per_unit[axis] >> 31);
        in[axis] = (floats)((masks)low ^ flip);
        out[axis] = (floats)((masks)high ^ flip);
        *size += largest;
    }
    return level_probe_boxes(p, in, out);
}

/* Narrows `spans` to where the centre is within `reach` of the corners, measured along `axis`. The
 * corners are given about the probe's start. An axis of zero narrows nothing. */
FLOATS_INLINE void sphere_narrow(level_spans *spans, const floats3 corners[3], floats3 direction,
                                 floats3 axis, floats reach)
{
    const floats a = floats3_dot(corners[0], axis), b = floats3_dot(corners[1], axis);
    const floats c = floats3_dot(corners[2], axis), speed = floats3_dot(direction, axis);
    /* The small numbers outweigh anything lost to underflow, and keep zero from dividing. */
    const floats room = reach * floats_sqrt(floats3_dot(axis, axis) + 1e-30f);
    const floats per_unit =
        1 / (speed + (floats)(((masks)speed & INT32_MIN) | (masks)floats_all(1e-30f)));
    const floats low = (floats_min3(a, b, c) - room) * per_unit;
    const floats high = (floats_max3(a, b, c) + room) * per_unit;
    spans->entry = floats_max(spans->entry, floats_min(low, high));
    spans->exit = floats_min(spans->exit, floats_max(low, high));
}

FLOATS_INLINE void sphere_narrow_to_faces(level_spans *spans, const sphere_prefilter *ball,
                                          const level_leaf *leaf, unsigned first, floats size)
{
    const level_probe *p = &ball->probe;
    floats3 corners[3], edges[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        const floats3 corner = {floats_load(leaf->corners[0][i].at + first),
                                floats_load(leaf->corners[1][i].at + first),
                                floats_load(leaf->corners[2][i].at + first)};
        corners[i] = floats3_sub(corner, floats3_all(p->start));
    }
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        edges[i] = floats3_sub(corners[(i + 1) % 3], corners[i]);
    const floats reach =
        size * (2 * FLOAT_MARGIN) + ((float)ball->search->path->radius + 4 * p->margin);
    const floats3 area = floats3_cross(edges[0], edges[1]);
    const floats length =
        floats_sqrt(floats3_dot(edges[0], edges[0]) + floats3_dot(edges[1], edges[1]) + 1e-30f);
    const masks is_fat = floats_abs(area.x) + floats_abs(area.y) + floats_abs(area.z) >
                         length * (length * SPHERE_SLIVER + size * FLOAT_MARGIN);
    /* Scaled so that nothing overflows, and to zero for a sliver. */
    const floats scale = (floats)((masks)(1 / (length * length)) & is_fat);
    const floats3 normal = {area.x * scale, area.y * scale, area.z * scale};
    const floats3 direction = floats3_all(p->direction);
    sphere_narrow(spans, corners, direction, normal, reach);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        sphere_narrow(spans, corners, direction, floats3_cross(edges[i], normal), reach);
}

FLOATS_INLINE void sphere_prefetch_corners(const level *l, const mesh_triangle *face)
{
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        __builtin_prefetch(&l->source.vertices[face->corners[i]]);
}

FLOATS_INLINE bool sphere_test_leaf(void *context, const level_leaf *leaf, unsigned first)
{
    sphere_prefilter *ball = context;
    level_search *s = ball->search;
    const masks used = level_leaf_used(leaf, first);
    floats size;
    level_spans spans = sphere_in_bounds(&ball->probe, leaf, first, &size);
    const unsigned near = masks_bits((spans.entry <= spans.exit) & used);
    if (!near)
        return false;
    /* Seldom more than two are near, and their corners can arrive while they are tested. */
    sphere_prefetch_corners(s->level, &leaf->faces[first + (unsigned)__builtin_ctz(near)]);
    sphere_prefetch_corners(s->level, &leaf->faces[first + 31 - (unsigned)__builtin_clz(near)]);
    sphere_narrow_to_faces(&spans, ball, leaf, first, size);
    floats keys = floats_strike(level_keys(spans, first), ~used);
    while (masks_bits(keys <= ball->probe.horizon)) {
        const floats least = floats_least(keys);
        keys = floats_strike(keys, (masks)keys == (masks)least);
        if (!level_try_sphere(s, leaf, level_key_place(level_key_bits(least))))
            continue;
        /* A sweep that is free to leave cannot trust a hit until it has seen all that it left. */
        if (s->any_will_do && !s->path->leaving_is_free)
            return true;
        level_probe_shorten(&ball->probe, s->distance);
    }
    return false;
}

/* Returns whether it has done the search. Not inline, since two walks in one function slow each
 * other. */
FLOATS_TARGET __attribute__((noinline)) static bool sphere_test_nearby(level_search *search)
{
    sphere_prefilter ball;
    ball.search = search;
    return !level_probe_aim(&ball.probe, search) ||
           level_roam_gathering(search->level, &ball.probe, sphere_test_leaf, &ball);
}

FLOATS_TARGET static inline void leaf_test_sphere(level_search *search)
{
    if (search->distance <= search->level->short_range && sphere_test_nearby(search))
        return;
    sphere_prefilter ball;
    ball.search = search;
    if (level_probe_aim(&ball.probe, search))
        level_walk(search->level, &ball.probe, sphere_test_leaf, &ball);
}
