/* The triangles of a glTF file's meshes. One thread at a time. */
#pragma once
#include "service/codec/mesh/draft/mesh_draft.h"
#include "service/codec/mesh/gltf/gltf_pose.h"

typedef struct gltf_model gltf_model;

/* Zeroed but for its first two members, it is ready. Each mesh is checked once. */
typedef struct {
    gltf_accessors *accessors;
    mesh_draft *draft;
    gltf_model *models;
    ARRAY_OF(uint32_t) added; /* For each position of a primitive: 0, or its vertex plus 1. */
} gltf_meshes;

typedef struct {
    gltf_pose *pose;          /* Or NULL, for the mesh as it was modelled. */
    gltf_transform transform; /* Applied after the pose. */
    const char *material;     /* For primitives that have none. */
} gltf_mesh_use;

/* Gives the mesh's number of triangles, and its first material or "". */
bool gltf_mesh_describe(gltf_meshes *all, const gltf_item *source, size_t *triangles,
                        const char **material);

/* Adds one copy to the draft. */
bool gltf_mesh_add(gltf_meshes *all, const gltf_item *source, const gltf_mesh_use *use);
void gltf_meshes_release(gltf_meshes *all);
