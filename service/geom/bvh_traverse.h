/* The walk through a level's tree, nearest box first, that rays and sweeps share. It is all inline
 * so that each gets a loop with its own leaf test in it, for each width of `floats`. */
#pragma once
#include "service/base/vec.h"
#include "service/geom/floats.h"
#include "service/geom/level_search.h"

/* How many `floats` it takes to cover a node or a leaf. */
enum { LEVEL_PARTS = LEVEL_WIDTH / FLOATS_WIDTH };

/* A path in the tree's floats. It starts where the real one comes near the level. */
typedef struct {
    float4 start, direction; /* x, y, z and a zero. */
    float margin;            /* Covers the rounding of `start`, and the slack. */
    float horizon;           /* Nothing that is farther from `start` can beat the best so far. */
    double skipped;          /* How far along the real path `start` is. */

    /* By axis. The path reaches a plane at `plane * per_unit - offset`. The two offsets are moved
     * apart by the radius and the margin, which has the effect of growing every box. */
    floats per_unit[3], entry_offset[3], exit_offset[3];
    size_t entry_side[3]; /* Bytes from a box's least plane to the one that the path meets first. */
} level_probe;

/* Improves the search, and with it the probe's horizon, by the FLOATS_WIDTH triangles of a leaf
 * from `first` on. Returns whether the search is over. */
typedef bool level_leaf_test(void *context, const level_leaf *leaf, unsigned first);

FLOATS_INLINE void level_probe_shorten(level_probe *p, double distance)
{
    p->horizon = (float)min_of(distance - p->skipped, 1e30) * (1 + 2 * FLOAT_MARGIN) + p->margin;
}

/* False if the path plainly misses the level. */
FLOATS_INLINE bool level_probe_aim(level_probe *p, const level_search *search)
{
    const level *l = search->level;
    const sweep *path = search->path;
    p->skipped = 0;
    float4 start = float4_of(vec_sub(path->origin, l->origin));
    if (__builtin_expect(mask4_bits(float4_abs(start) > l->vicinity) != 0, 0)) {
        double skipped;
        if (!level_approach(search, &skipped))
            return false;
        p->skipped = skipped;
        start = float4_of(vec_sub(vec_along(path->origin, path->direction, skipped), l->origin));
    }
    p->start = start;
    const float4 size = float4_abs(start);
    const float blur = (float)(32 * search->slack + path->radius * FLOAT_MARGIN);
    p->margin = (size[0] + size[1] + size[2]) * FLOAT_MARGIN + blur;
    level_probe_shorten(p, search->distance);

    p->direction = float4_of(path->direction);
    const mask4 signs = (mask4)p->direction & INT32_MIN;
    const float4 growth = size * FLOAT_MARGIN + (float)path->radius + blur;
    /* A speed of zero would make zero times infinity at a box's very plane. */
    const float4 per_unit = 1 / (p->direction + (float4)((mask4)float4_all(1e-20f) | signs));
    const float4 lead = growth * float4_abs(per_unit);
    const float4 entry = start * per_unit + lead, exit = start * per_unit - lead;
    const unsigned falling = mask4_bits(signs < 0);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        p->entry_side[axis] = (falling >> axis & 1) * sizeof(level_row);
        p->entry_offset[axis] = floats_all(entry[axis]);
        p->exit_offset[axis] = floats_all(exit[axis]);
        p->per_unit[axis] = floats_all(per_unit[axis]);
    }
    return true;
}

/* A stretch of the path for each of several things. It is empty if `entry` is beyond `exit`. */
typedef struct {
    floats entry, exit;
} level_spans;

/* Where the probe is in boxes, within its horizon. It meets the `near` planes first. */
FLOATS_INLINE level_spans level_probe_boxes(const level_probe *p, const floats near[3],
                                            const floats far[3])
{
    floats in[3], out[3];
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        in[axis] = floats_mul_sub(near[axis], p->per_unit[axis], p->entry_offset[axis]);
        out[axis] = floats_mul_sub(far[axis], p->per_unit[axis], p->exit_offset[axis]);
    }
    return (level_spans){
        floats_max(floats_max(in[0], in[1]), floats_max(in[2], floats_all(0))),
        floats_min(floats_min(out[0], out[1]), floats_min(out[2], floats_all(p->horizon)))};
}

/* Distances with their places written over their lowest bits, so that the least of them also says
 * where it is. The horizon allows for that. That of an empty span is struck out. */
FLOATS_INLINE floats level_keys(level_spans spans, unsigned first)
{
    static const _Alignas(floats) int32_t places[LEVEL_WIDTH] = {0, 1, 2, 3, 4, 5, 6, 7};
    const masks keys =
        ((masks)spans.entry & (INT32_MAX - (LEVEL_WIDTH - 1))) | (masks)floats_load(places + first);
    return floats_strike((floats)keys, spans.entry > spans.exit);
}

/* The first item's bits, which sort as the keys do that are not struck out. */
FLOATS_INLINE int32_t level_key_bits(floats key)
{
    return ((masks)key)[0];
}

FLOATS_INLINE unsigned level_key_place(int32_t bits)
{
    return (unsigned)bits % LEVEL_WIDTH;
}

/* A node, and the keys of the children that wait their turn. */
typedef struct {
    floats keys[LEVEL_PARTS];
    const level_node *node;
    int32_t least; /* On the stack: the bits of the least key here or further down. */
} level_visit;

/* Unlike an assignment, this lets the compiler keep a visit in registers. */
FLOATS_INLINE void level_visit_copy(level_visit *to, const level_visit *from)
{
#pragma GCC unroll 2
    for (unsigned part = 0; part < LEVEL_PARTS; part++)
        to->keys[part] = from->keys[part];
    to->node = from->node;
}

/* Returns a bit for each child that the probe meets. */
FLOATS_INLINE unsigned level_visit_begin(level_visit *v, const level_probe *p,
                                         const level_node *node)
{
    unsigned met = 0;
    v->node = node;
    __builtin_prefetch(node->children);
#pragma GCC unroll 2
    for (unsigned part = 0; part < LEVEL_PARTS; part++) {
        const unsigned first = part * FLOATS_WIDTH;
        floats near[3], far[3];
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            const char *min = (const char *)node->planes[axis] + first * sizeof(float);
            near[axis] = floats_load(min + p->entry_side[axis]);
            far[axis] = floats_load(min + (p->entry_side[axis] ^ sizeof(level_row)));
        }
        const level_spans spans = level_probe_boxes(p, near, far);
        v->keys[part] = level_keys(spans, first);
        met |= masks_bits(spans.entry <= spans.exit) << first;
    }
    return met;
}

/* A bit for each waiting child that is still within the horizon. */
FLOATS_INLINE unsigned level_visit_waiting(const level_visit *v, const level_probe *p)
{
    unsigned met = 0;
#pragma GCC unroll 2
    for (unsigned part = 0; part < LEVEL_PARTS; part++)
        met |= masks_bits(v->keys[part] <= p->horizon) << part * FLOATS_WIDTH;
    return met;
}

/* Takes the least key. Which one that is cannot be predicted, so nothing branches. */
FLOATS_INLINE int32_t level_visit_take(level_visit *v)
{
    floats keys = v->keys[0];
    for (unsigned part = 1; part < LEVEL_PARTS; part++)
        keys = floats_min(keys, v->keys[part]);
    const floats least = floats_least(keys);
#pragma GCC unroll 2
    for (unsigned part = 0; part < LEVEL_PARTS; part++)
        v->keys[part] = floats_strike(v->keys[part], (masks)v->keys[part] == (masks)least);
    return level_key_bits(least);
}

FLOATS_INLINE masks level_leaf_used(const level_leaf *leaf, unsigned first)
{
    return (masks)floats_load(leaf->triangles + first) >= 0;
}

FLOATS_INLINE const void *level_child(const char *tree, uint32_t child)
{
    return tree + (size_t)(child & ~LEVEL_LEAF) * LEVEL_CACHE_LINE;
}

FLOATS_INLINE void level_prefetch_bytes(const void *start, size_t size)
{
#pragma GCC unroll 8
    for (size_t at = 0; at < size; at += LEVEL_CACHE_LINE)
        __builtin_prefetch((const char *)start + at);
}

/* Starts to fetch as much as the floats need of a leaf, which also covers a node. */
FLOATS_INLINE void level_prefetch(const void *child)
{
    level_prefetch_bytes(child, offsetof(level_leaf, faces));
}

/* Returns whether the search is over. */
FLOATS_INLINE bool level_test_leaf(const level_leaf *leaf, level_leaf_test *test, void *context)
{
    for (unsigned first = 0; first < LEVEL_WIDTH; first += FLOATS_WIDTH)
        if ((first == 0 || leaf->triangles[first] != LEVEL_NO_TRIANGLE) &&
            test(context, leaf, first))
            return true;
    return false;
}

FLOATS_INLINE void level_walk(const level *l, const level_probe *p, level_leaf_test *test,
                              void *context)
{
    const char *tree = l->tree;
    level_visit waiting[1 + LEVEL_MAX_DEPTH], *top = waiting, v;
    top->least = INT32_MAX;
    unsigned met = level_visit_begin(&v, p, l->root);
    for (;;) {
        if (!met) {
            if (top->least > level_key_bits(floats_all(p->horizon)))
                return;
            do {
                level_visit_copy(&v, top--);
                met = level_visit_waiting(&v, p);
            } while (!met);
        }
        const uint32_t child = v.node->children[level_key_place(level_visit_take(&v))];
        level_prefetch(level_child(tree, child));
        /* It is always stacked, but stays only if a child still waits. */
        level_visit_copy(top + 1, &v);
        /* The runner-up is often needed next. With none, this fetches some other child. */
        const int32_t next = level_visit_take(&v);
        level_prefetch(level_child(tree, v.node->children[level_key_place(next)]));
        top[1].least = next < top->least ? next : top->least;
        top += (met & (met - 1)) != 0;
        if (!(child & LEVEL_LEAF)) {
            met = level_visit_begin(&v, p, level_child(tree, child));
            continue;
        }
        const level_leaf *leaf = level_child(tree, child);
        level_prefetch_bytes(leaf->faces, sizeof leaf->faces);
        if (level_test_leaf(leaf, test, context))
            return;
        met = 0;
    }
}
