/* Where a glTF file's default scene puts each node. One thread at a time. */
#pragma once
#include <cglm/types.h>

#include "proto/values.h"
#include "service/codec/mesh/gltf/gltf_accessor.h"

/* The shift is in doubles, so that a node far from the origin stays where the file puts it. */
typedef struct {
    mat3 linear;
    dvec3 shift;
} gltf_transform;

extern const gltf_transform gltf_identity;

dvec3 gltf_transform_point(const gltf_transform *t, dvec3 point);
gltf_transform gltf_transform_compose(gltf_transform outer, gltf_transform inner);
gltf_transform gltf_transform_of_matrix(const double m[16]); /* Column by column. */

/* The place of a node's geometry, which EXT_mesh_gpu_instancing may repeat. */
typedef struct {
    gltf_transform node;
    size_t copies;
    const gltf_accessor *translations, *rotations, *scales; /* Each may be NULL. */
} gltf_placement;

bool gltf_placement_read(gltf_accessors *accessors, const gltf_item *node, gltf_transform transform,
                         gltf_placement *p);

/* From the mesh to the scene, for a `copy` below `copies`. */
gltf_transform gltf_placement_transform(const gltf_placement *p, size_t copy);

typedef struct gltf_node {
    bool is_reached;
    size_t place; /* In the scene's `order`. */
    const struct gltf_node *parent;
    gltf_transform transform; /* From the node to the scene. */
} gltf_node;

typedef struct {
    gltf_node *nodes; /* All of the file's, by their index. */
    size_t *order;    /* The indices of the scene's, in the file's order and parents first. */
    size_t count;
} gltf_scene;

/* The scene lasts as long as the file. Nodes that are not a tree are refused. With `needs_joints`,
 * those outside the scene get their transforms too. */
bool gltf_scene_read(gltf_file *f, bool needs_joints, gltf_scene *scene);

/* The JSON and path of a node that has been reached. */
void gltf_scene_item(const gltf_file *f, size_t node, gltf_item *item);
