/* The inside of a level, shared by the files that build and search it.
 *
 * The tree holds floats about a local origin. Every box is widened by FLOAT_MARGIN of its own
 * coordinates, and every query by as much of its own, so that rounding can add a candidate but
 * never lose one, and a distant outlier costs the rest of the level no precision. */
#pragma once
#include <stdatomic.h>

#include "service/base/arena.h"
#include "service/base/vec.h"
#include "service/geom/float4.h"
#include "service/geom/level.h"
#include "service/geom/triangle.h"

/* A child says how many cache lines into the tree it starts, and has this bit if it is a leaf. */
#define LEVEL_LEAF 0x80000000u

enum {
    LEVEL_CACHE_LINE = 64,
    LEVEL_WIDTH = 8, /* Children of a node, and triangles of a leaf. */
    /* After this many cuts, triangles are cut into equal halves whatever that costs a search. */
    LEVEL_TUNED_DEPTH = 56,
    LEVEL_MAX_DEPTH = LEVEL_TUNED_DEPTH + 29,
};

/* One number for each child or triangle. */
typedef struct {
    float at[LEVEL_WIDTH];
} level_row;

/* An unused place has its minimum above its maximum. */
typedef struct {
    level_row planes[3][2]; /* By axis: the least, then the greatest. */
    uint32_t children[LEVEL_WIDTH];
    uint32_t unused[LEVEL_WIDTH]; /* Makes it four cache lines. */
} level_node;

/* Seven cache lines. */
typedef struct {
    level_row corners[3][3]; /* By axis, then corner. */
    uint32_t triangles[LEVEL_WIDTH];
    /* Copied from the mesh, which saves a search one wait for memory. */
    mesh_triangle faces[LEVEL_WIDTH];
} level_leaf;

typedef struct leaf_tester leaf_tester;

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
    void *tree_block;
    const char *tree; /* On a cache line within `tree_block`: the leaves, then the nodes. */
    const level_node *root;
    const leaf_tester *tester; /* The fastest that this CPU runs. */
    double short_range;        /* About half the longest side of a typical leaf. */
};

static inline triangle level_face_triangle(const level *l, const mesh_triangle *face)
{
    const uint32_t *corners = face->corners;
    const dvec3 *vertices = l->source.vertices;
    return (triangle){vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]};
}

static inline triangle level_triangle(const level *l, size_t index)
{
    return level_face_triangle(l, &l->source.triangles[index]);
}

/* For the triangle tests: 64 roundings of the largest number in them. */
static inline double level_slack(const level *l, const sweep *path)
{
    const dvec3 o = path->origin;
    return 0x1p-47 * (l->size + max_of(max_of(fabs(o.x), fabs(o.y)), fabs(o.z)) + path->radius);
}

/* Builds the tree of a level that has everything else, and at least one triangle. False when memory
 * runs out; the level then still owns whatever was allocated. */
bool level_build_tree(level *l);
