/* A mesh that a file reader is filling in, within a level's limits. One thread at a time. */
#pragma once
#include "service/base/arena.h"
#include "service/base/mem.h"
#include "service/base/problem.h"
#include "service/codec/polygon.h"
#include "service/geom/level.h"

enum {
    MESH_MAX_MATERIALS = 16384,
    MESH_MAX_NAME_BYTES = 255,
};

/* Ready when it is zeroed but for `max_triangles`, which is at most LEVEL_MAX_TRIANGLES. */
typedef struct {
    size_t max_triangles;
    ARRAY_OF(dvec3) vertices;
    ARRAY_OF(mesh_triangle) triangles;
    ARRAY_OF(const char *) materials;
    ARRAY_OF(uint32_t) materials_by_name;
    arena names;
    polygon_cutter cutter;
} mesh_draft;

/* Each of these three fails with a message that names the file's `line`. */

bool mesh_draft_add_vertex(mesh_draft *draft, dvec3 vertex, size_t line, problem *err);

/* Finds or adds a material. Bytes that are not UTF-8 are taken as Latin-1, and a long name is cut
 * short. */
bool mesh_draft_material(mesh_draft *draft, const char *name, size_t line, uint32_t *material,
                         problem *err);

/* Adds a polygon of three or more vertices that the draft already has. */
bool mesh_draft_add_face(mesh_draft *draft, const uint32_t *corners, size_t count,
                         uint32_t material, size_t line, problem *err);

/* Valid until the draft next changes. */
mesh mesh_draft_view(const mesh_draft *draft);
void mesh_draft_release(mesh_draft *draft);
