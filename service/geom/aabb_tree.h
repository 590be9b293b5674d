/* The broad phase for things that move: a dynamic BVH over boxes, cheap enough to rebuild every
 * tick. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "service/base/vec.h"
#include "service/geom/float4.h"

typedef struct {
    dvec3 min, max;
} aabb;

typedef struct {
    float4 min, max; /* x, y, z and a number that is ignored. */
} float_box;

static inline aabb aabb_join(aabb a, aabb b)
{
    return (aabb){vec_min(a.min, b.min), vec_max(a.max, b.max)};
}

static inline aabb aabb_widen(aabb a, double margin)
{
    const dvec3 all = {margin, margin, margin};
    return (aabb){vec_sub(a.min, all), vec_add(a.max, all)};
}

static inline bool aabb_overlap(const aabb *a, const aabb *b)
{
    return b->min.x <= a->max.x && b->min.y <= a->max.y && b->min.z <= a->max.z &&
           b->max.x >= a->min.x && b->max.y >= a->min.y && b->max.z >= a->min.z;
}

typedef struct aabb_tree aabb_tree;

/* Returns an empty tree, or NULL when memory runs out. */
aabb_tree *aabb_tree_create(void);
void aabb_tree_destroy(aabb_tree *tree); /* NULL is allowed. */

/* Makes room for `count` boxes. The only call that allocates; false when memory runs out, and
 * either way the tree must be built again before the next query. */
bool aabb_tree_reserve(aabb_tree *tree, size_t count);

/* Replaces the contents with `count` boxes, for which room was reserved, asking for each by index.
 */
void aabb_tree_build(aabb_tree *tree, size_t count,
                     aabb (*box_of)(const void *context, size_t index), const void *context);

/* Writes the index of every box within `radius` of the segment, and perhaps of a few more, in no
 * particular order; returns how many. `found` has room for every box. The ends may be equal. The
 * second gives up once it has found more than `most`. */
size_t aabb_tree_near(const aabb_tree *tree, dvec3 from, dvec3 to, double radius, uint32_t *found);
size_t aabb_tree_near_few(const aabb_tree *tree, dvec3 from, dvec3 to, double radius, size_t most,
                          uint32_t *found);

/* Sets `may_overlap` for each of `count` boxes that overlaps one of the tree's, and perhaps for a
 * few more; it clears none. That includes any that holds the bounds of a search which would find
 * something. */
void aabb_tree_cull(const aabb_tree *tree, const float_box *boxes, size_t count, bool *may_overlap);
