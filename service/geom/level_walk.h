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
} level_search;

/* A path in the tree's floats. It starts where the real one comes near the level. */
typedef struct {
    float start[3], direction[3];
    float margin;   /* Covers the rounding of `start`, and the slack. */
    double skipped; /* How far along the real path `start` is. */
    float horizon;  /* Nothing that is farther from `start` can beat the best so far. */

    /* By axis. The two starts are moved apart by the radius and the margin, which has the effect
     * of growing every box. */
    float4 entry_start[3], exit_start[3], per_unit[3];
    size_t entry_plane[3], exit_plane[3];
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

/* How far a path from outside can go, on one axis's evidence, before it could touch the level. */
static inline double level_approach(double from, double speed, double min, double max, double reach)
{
    const double gap = speed > 0 ? min - reach - from : from - max - reach;
    return gap > 0 && speed != 0 ? gap / fabs(speed) : 0;
}

/* False if the path plainly misses the level. */
ALWAYS_INLINE bool level_probe_aim(level_probe *p, const level_search *search)
{
    const level *l = search->level;
    const dvec3 o = search->path->origin, d = search->path->direction;
    const dvec3 min = l->facts.min, max = l->facts.max;
    const double reach = search->path->radius + 32 * search->slack;
    p->skipped = greater(greater(level_approach(o.x, d.x, min.x, max.x, reach),
                                 level_approach(o.y, d.y, min.y, max.y, reach)),
                         level_approach(o.z, d.z, min.z, max.z, reach));
    const dvec3 start = vec_sub(vec_along(o, d, p->skipped), l->origin);
    const double size = greater(greater(fabs(start.x), fabs(start.y)), fabs(start.z));
    if (!(p->skipped <= search->distance && size <= 4 * (l->size + reach)))
        return false;

    p->margin = (float)((size + reach) * FLOAT_MARGIN + 32 * search->slack);
    level_probe_shorten(p, search->distance);
    const float growth = (float)search->path->radius + p->margin;
    const double starts[3] = {start.x, start.y, start.z}, speeds[3] = {d.x, d.y, d.z};
#pragma GCC unroll 3
    for (size_t axis = 0; axis < 3; axis++) {
        const float from = (float)starts[axis], speed = (float)speeds[axis];
        const size_t is_falling = signbit(speed) != 0;
        p->start[axis] = from;
        p->direction[axis] = speed;
        p->entry_plane[axis] = axis + 3 * is_falling;
        p->exit_plane[axis] = axis + 3 - 3 * is_falling;
        p->entry_start[axis] = float4_all(from + copysignf(growth, speed));
        p->exit_start[axis] = float4_all(from - copysignf(growth, speed));
        /* A speed of zero would make zero times infinity at a box's very plane. */
        p->per_unit[axis] = float4_all(1 / (speed + copysignf(1e-20f, speed)));
    }
    return true;
}

/* Which of four boxes the probe meets within its horizon, and how far away. */
ALWAYS_INLINE unsigned level_probe_boxes(const level_probe *p, const float4 planes[6],
                                         float4 *entry)
{
    float4 in[3], out[3];
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        in[axis] = (planes[p->entry_plane[axis]] - p->entry_start[axis]) * p->per_unit[axis];
        out[axis] = (planes[p->exit_plane[axis]] - p->exit_start[axis]) * p->per_unit[axis];
    }
    *entry = float4_max(float4_max(in[0], in[1]), float4_max(in[2], float4_all(0)));
    const float4 exit =
        float4_min(float4_min(out[0], out[1]), float4_min(out[2], float4_all(p->horizon)));
    return mask4_bits(*entry <= exit);
}

/* Takes a triangle that was met at `distance`, if it counts and is the best so far. */
static inline bool level_search_offer(level_search *s, level_probe *p, uint32_t index,
                                      double distance)
{
    if (distance > s->distance || (distance == s->distance && index > s->triangle))
        return false;
    if (s->filter.accepts &&
        !s->filter.accepts(s->filter.context, s->level->source.triangles[index].material, distance))
        return false;
    s->distance = distance;
    s->triangle = index;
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
            met = level_probe_boxes(p, nodes[child].planes, &entry);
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
