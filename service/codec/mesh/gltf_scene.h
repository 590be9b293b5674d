/* Where a glTF file's default scene puts each mesh. One thread at a time. */
#pragma once
#include <cglm/types.h>

#include "proto/values.h"
#include "service/codec/mesh/gltf_accessor.h"

/* The shift is in doubles, so that a node far from the origin stays where the file puts it. */
typedef struct {
    mat3 linear;
    dvec3 shift;
} gltf_transform;

dvec3 gltf_transform_point(const gltf_transform *t, dvec3 point);

/* A node's mesh, which EXT_mesh_gpu_instancing may repeat. */
typedef struct {
    const gltf_item *mesh;
    gltf_transform node;
    size_t copies;
    const gltf_accessor *translations, *rotations, *scales; /* Each may be NULL. */
} gltf_placement;

/* From the mesh to the scene, for a `copy` below `copies`. */
gltf_transform gltf_placement_transform(const gltf_placement *p, size_t copy);

/* Calls `visit` for each node with a mesh, in the file's order and parents first, until it returns
 * false. Nodes that are not a tree are refused. */
bool gltf_scene_walk(gltf_accessors *accessors,
                     bool (*visit)(void *context, const gltf_placement *p), void *context);
