/* A mesh that a file reader is filling in, within a level's limits. One thread at a time. */
#pragma once
#include "service/base/arena.h"
#include "service/base/mem.h"
#include "service/base/problem.h"
#include "service/codec/mesh/draft/polygon.h"
#include "service/geom/level.h"

enum {
    MESH_MAX_MATERIALS = 16384,
    MESH_MAX_NAME_BYTES = 255,
};

typedef struct {
    size_t max_triangles;
    ARRAY_OF(dvec3) vertices;
    ARRAY_OF(mesh_triangle) triangles;
    ARRAY_OF(const char *) materials;
    ARRAY_OF(uint32_t) materials_by_name;
    arena names;
    polygon_cutter cutter;
    size_t hull_work; /* Spent on all convex hulls so far. */
} mesh_draft;

mesh_draft mesh_draft_begin(size_t max_triangles);

/* Whether a level may have such a vertex. Adding one checks that too. */
bool mesh_draft_check_vertex(dvec3 vertex, problem *err);
bool mesh_draft_add_vertex(mesh_draft *draft, dvec3 vertex, problem *err);

/* A file's name as a level keeps it: bytes that are not UTF-8 are taken as Latin-1, and a long name
 * is cut short. */
void mesh_draft_clean_name(char clean[MESH_MAX_NAME_BYTES + 1], const char *name);

/* Finds or adds a material, under its clean name. */
bool mesh_draft_material(mesh_draft *draft, const char *name, uint32_t *material, problem *err);

/* Adds a polygon of three or more vertices that the draft already has. */
bool mesh_draft_add_face(mesh_draft *draft, const uint32_t *corners, size_t count,
                         uint32_t material, problem *err);

/* Fails as adding too many triangles does. */
bool mesh_draft_refuse_size(const mesh_draft *draft, problem *err);

/* Puts a place in the file, such as its line, before a problem's detail, and returns false. */
bool mesh_draft_locate(problem *err, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Returns a level with one reference, or NULL. Some triangle must have area. */
level *mesh_draft_build(const mesh_draft *draft, problem *err);
void mesh_draft_release(mesh_draft *draft);
