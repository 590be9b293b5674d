/* The inside of a level, shared by the files that build and search it.
 *
 * The tree holds floats about a local origin. Every box is widened by FLOAT_MARGIN of its own
 * coordinates, and every query by as much of its own, so that rounding can add a candidate but
 * never lose one, and a distant outlier costs the rest of the level no precision. */
#pragma once
#include <stdatomic.h>
#include <string.h>

#include "service/base/arena.h"
#include "service/base/vec.h"
#include "service/geom/float4.h"
#include "service/geom/level.h"
#include "service/geom/triangle.h"

/* A child is a node's index, or this bit and a leaf's. */
#define LEVEL_LEAF 0x80000000u

enum {
    /* From this depth on, a node is cut into equal quarters whatever that costs a search. */
    LEVEL_TUNED_DEPTH = 32,
    LEVEL_MAX_DEPTH = LEVEL_TUNED_DEPTH + 16,
};

/* An unused place has its minimum above its maximum. */
typedef struct {
    float4 planes[3][2]; /* By axis: the least, then the greatest. */
} level_boxes;

/* Two cache lines. */
typedef struct {
    level_boxes boxes;
    uint32_t children[4];
    uint32_t unused[4];
} level_node;

typedef struct {
    float4 corners[3][3]; /* By axis, then corner. */
    uint32_t triangles[4];
    /* Copied from the mesh, which saves a search one wait for memory. */
    uint32_t materials[4], vertices[4][3];
} level_leaf;

/* Marks an unused place in a leaf. */
#define LEVEL_NO_TRIANGLE UINT32_MAX

struct level {
    atomic_size_t references;
    arena memory; /* Holds the mesh. */
    mesh source;
    level_facts facts;
    double size;    /* The largest coordinate, and at least 1. */
    dvec3 origin;   /* Of the tree's floats. */
    float vicinity; /* No corner is farther from `origin` on any axis. */
    void *node_block;
    level_node *nodes; /* Aligned within `node_block`. The root is first. */
    level_leaf *leaves;
};

static inline triangle level_triangle(const level *l, size_t index)
{
    const uint32_t *corners = l->source.triangles[index].corners;
    const dvec3 *vertices = l->source.vertices;
    return (triangle){vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]};
}

/* For the triangle tests: 64 roundings of the largest number in them. */
static inline double level_slack(const level *l, const sweep *path)
{
    const dvec3 o = path->origin;
    return 0x1p-47 * (l->size + greater(greater(fabs(o.x), fabs(o.y)), fabs(o.z)) + path->radius);
}

static inline mask4 level_leaf_used(const level_leaf *leaf)
{
    mask4 triangles;
    memcpy(&triangles, leaf->triangles, sizeof triangles);
    return triangles >= 0;
}

static inline triangle level_leaf_triangle(const level *l, const level_leaf *leaf, unsigned place)
{
    const uint32_t *corners = leaf->vertices[place];
    const dvec3 *vertices = l->source.vertices;
    return (triangle){vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]};
}

/* Builds the tree of a level that has everything else, and at least one triangle. False when memory
 * runs out; the level then still owns whatever was allocated. */
bool level_build_tree(level *l);
