/* A static mesh of two-sided triangles. It never changes once built, so any thread may query it.
 *
 * Rays are watertight, and a hit is the least (distance, triangle), so no answer depends on the
 * tree or the CPU. */
#pragma once
#include <stddef.h>
#include <stdint.h>

#include "service/geom/sweep.h"

typedef struct {
    uint32_t corners[3];
    uint32_t material; /* An index into `materials`. */
} mesh_triangle;

/* A mesh as a file reader delivers it. Indices are in range and coordinates finite. */
typedef struct {
    const dvec3 *vertices;
    size_t vertex_count;
    const mesh_triangle *triangles;
    size_t triangle_count;
    const char *const *materials; /* "" for triangles that have none. */
    size_t material_count;
} mesh;

typedef struct level level;

typedef struct {
    size_t triangles;
    size_t degenerate; /* Triangles without area, which were left out. */
    dvec3 min, max;
    const char *const *materials;
    size_t material_count;
} level_facts;

typedef struct {
    sweep_hit touch;
    uint32_t triangle, material;
} level_hit;

/* Decides whether a face of `material`, met at `distance`, counts. NULL `accepts` counts all. */
typedef struct {
    bool (*accepts)(const void *context, uint32_t material, double distance);
    const void *context;
} level_filter;

/* Returns a level with one reference, or NULL when memory runs out. Copies what it needs. */
level *level_create(const mesh *source);
level *level_retain(level *l);
void level_release(level *l); /* NULL is allowed. */

const level_facts *level_describe(const level *l);

/* The first face that `path` meets. */
bool level_cast(const level *l, const sweep *path, level_filter filter, level_hit *hit);

/* Whether it meets any, which is cheaper to find out. */
bool level_blocks(const level *l, const sweep *path, level_filter filter);
