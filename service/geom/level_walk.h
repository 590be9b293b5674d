/* The walk through a level's tree, nearest box first, that rays and sweeps share. It is all inline
 * so that each gets a loop with its own leaf test in it. */
#pragma once
#include "service/base/vec.h"
#include "service/geom/level_tree.h"

#define ALWAYS_INLINE __attribute__((always_inline)) static inline

typedef struct {
    const level *level;
    const sweep *path;
    level_filter filter;
    bool any_will_do;
    double slack; /* For the triangle tests. */

    /* The best so far: at first the path's range and LEVEL_NO_TRIANGLE. */
    double distance;
    uint32_t triangle;
    const level_leaf *leaf; /* These two say where it is, unless any will do. */
    unsigned place;
} level_search;

/* A path in the tree's floats. It starts where the real one comes near the level. */
typedef struct {
    float4 start, direction; /* x, y, z and a zero. */
    float margin;            /* Covers the rounding of `start`, and the slack. */
    float horizon;           /* Nothing that is farther from `start` can beat the best so far. */
    double skipped;          /* How far along the real path `start` is. */

    /* By axis. The two starts are moved apart by the radius and the margin, which has the effect
     * of growing every box. */
    float4 entry_start[3], exit_start[3], per_unit[3];
    size_t entry_side[3]; /* Bytes from a box's least plane to the one that the path meets first. */
} level_probe;

/* Improves the search, and with it the probe's horizon, by the triangles of a leaf. Returns
 * whether the search is over. */
typedef bool level_leaf_test(void *context, const level_leaf *leaf);

/* Both fill in the best hit. */
void level_search_ray(level_search *search);
void level_search_sphere(level_search *search);

static inline void level_probe_shorten(level_probe *p, double distance)
{
    p->horizon = (float)lesser(distance - p->skipped, 1e30) * (1 + FLOAT_MARGIN) + p->margin;
}

/* For a path that starts outside the level's bounds: finds where it comes near them, so that its
 * floats are no coarser than the level's. False if it never does. */
bool level_approach(const level_search *search, double *skipped);

/* False if the path plainly misses the level. */
ALWAYS_INLINE bool level_probe_aim(level_probe *p, const level_search *search)
{
    const level *l = search->level;
    const sweep *path = search->path;
    p->skipped = 0;
    p->start = float4_of(vec_sub(path->origin, l->origin));
    if (mask4_bits(float4_abs(p->start) <= l->vicinity) != 0xf) {
        double skipped;
        if (!level_approach(search, &skipped))
            return false;
        p->skipped = skipped;
        p->start = float4_of(vec_sub(vec_along(path->origin, path->direction, skipped), l->origin));
    }
    const float4 size = float4_abs(p->start);
    const float radius = (float)path->radius;
    p->margin = (size[0] + size[1] + size[2] + radius) * FLOAT_MARGIN + (float)(32 * search->slack);
    level_probe_shorten(p, search->distance);

    p->direction = float4_of(path->direction);
    const mask4 signs = (mask4)p->direction & INT32_MIN;
    const float4 growth = (float4)((mask4)float4_all(radius + p->margin) | signs);
    /* A speed of zero would make zero times infinity at a box's very plane. */
    const float4 per_unit = 1 / (p->direction + (float4)((mask4)float4_all(1e-20f) | signs));
    const float4 entry_start = p->start + growth, exit_start = p->start - growth;
    const unsigned falling = mask4_bits(signs < 0);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        p->entry_side[axis] = (falling >> axis & 1) * sizeof(float4);
        p->entry_start[axis] = float4_all(entry_start[axis]);
        p->exit_start[axis] = float4_all(exit_start[axis]);
        p->per_unit[axis] = float4_all(per_unit[axis]);
    }
    return true;
}

/* Which of four boxes the probe meets within its horizon, and how far away. */
ALWAYS_INLINE unsigned level_probe_boxes(const level_probe *p, const level_boxes *boxes,
                                         float4 *entry)
{
    float4 in[3], out[3];
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        const char *min = (const char *)&boxes->planes[axis][0];
        const size_t side = p->entry_side[axis];
        const float4 near = *(const float4 *)(min + side);
        const float4 far = *(const float4 *)(min + (side ^ sizeof(float4)));
        in[axis] = (near - p->entry_start[axis]) * p->per_unit[axis];
        out[axis] = (far - p->exit_start[axis]) * p->per_unit[axis];
    }
    *entry = float4_max(float4_max(in[0], in[1]), float4_max(in[2], float4_all(0)));
    const float4 exit =
        float4_min(float4_min(out[0], out[1]), float4_min(out[2], float4_all(p->horizon)));
    return mask4_bits(*entry <= exit);
}

static inline bool level_search_sees(const level_search *s, uint32_t material, double distance)
{
    return !s->filter.accepts || s->filter.accepts(s->filter.context, material, distance);
}

/* Takes a triangle that was met at `distance`, if it counts and is the best so far. */
static inline bool level_search_offer(level_search *s, level_probe *p, const level_leaf *leaf,
                                      unsigned place, double distance)
{
    const uint32_t index = leaf->triangles[place];
    if (distance > s->distance || (distance == s->distance && index > s->triangle) ||
        !level_search_sees(s, leaf->materials[place], distance))
        return false;
    s->distance = distance;
    s->triangle = index;
    s->leaf = leaf;
    s->place = place;
    level_probe_shorten(p, distance);
    return true;
}

/* A child that waits its turn, below the bits of its distance. Those are never negative, so these
 * sort as the distances do. */
typedef uint64_t level_visit;

ALWAYS_INLINE level_visit level_next_visit(const level_node *node, mask4 entry, unsigned *met)
{
    const unsigned place = take_lowest_bit(met);
    return (uint64_t)(uint32_t)entry[place] << 32 | node->children[place];
}

ALWAYS_INLINE void level_order_visits(level_visit *nearer, level_visit *farther)
{
    const level_visit a = *nearer, b = *farther;
    *nearer = a < b ? a : b;
    *farther = a < b ? b : a;
}

/* Returns the nearest of the children in `met`, and stacks the others with the nearest on top. */
ALWAYS_INLINE uint32_t level_descend(const level_node *node, mask4 entry, unsigned met,
                                     level_visit **top)
{
    if ((met & (met - 1)) == 0)
        return node->children[take_lowest_bit(&met)];
    level_visit a = level_next_visit(node, entry, &met), b = level_next_visit(node, entry, &met);
    level_order_visits(&a, &b);
    if (met) {
        level_visit c = level_next_visit(node, entry, &met);
        level_order_visits(&b, &c);
        level_order_visits(&a, &b);
        if (met) {
            level_visit d = level_next_visit(node, entry, &met);
            level_order_visits(&c, &d);
            level_order_visits(&b, &c);
            level_order_visits(&a, &b);
            *(*top)++ = d;
        }
        *(*top)++ = c;
    }
    *(*top)++ = b;
    return (uint32_t)a;
}

ALWAYS_INLINE void level_walk(const level *l, const level_probe *p, level_leaf_test *test,
                              void *context)
{
    const level_node *nodes = l->nodes;
    level_visit waiting[3 * LEVEL_MAX_DEPTH], *top = waiting;
    for (uint32_t child = 0;; child = (uint32_t)*top) {
        unsigned met = 1;
        while (!(child & LEVEL_LEAF)) {
            float4 entry;
            met = level_probe_boxes(p, &nodes[child].boxes, &entry);
            if (!met)
                break;
            child = level_descend(&nodes[child], (mask4)entry, met, &top);
        }
        if (met && test(context, &l->leaves[child & ~LEVEL_LEAF]))
            return;
        const uint32_t horizon = (uint32_t)((mask4)float4_all(p->horizon))[0];
        do {
            if (top == waiting)
                return;
        } while (*--top >> 32 > horizon);
    }
}
