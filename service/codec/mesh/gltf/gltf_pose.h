/* Deforms a node's mesh by its default morph weights and its skin. One thread at a time. */
#pragma once
#include "service/base/mem.h"
#include "service/codec/mesh/gltf/gltf_scene.h"

typedef struct {
    size_t target;
    double weight;
    const gltf_accessor *offsets; /* Of the bound primitive, or NULL. */
} gltf_morph;

typedef struct {
    const gltf_accessor *joints, *weights;
} gltf_influences;

/* Zeroed but for its first three members, it is ready, and serves one node after another. */
typedef struct {
    gltf_accessors *accessors;
    const gltf_scene *scene;
    size_t work_left; /* For the whole file, in reads of a weight, joint or offset. */

    ARRAY_OF(gltf_morph) morphs;     /* Those whose weight is not 0. */
    ARRAY_OF(gltf_transform) joints; /* From the mesh to the scene; none without a skin. */
    ARRAY_OF(gltf_influences) influences;
} gltf_pose;

/* Takes up the weights and skin of a node that has the mesh `source`. */
bool gltf_pose_begin(gltf_pose *pose, const gltf_item *node, const gltf_item *source);

static inline bool gltf_pose_deforms(const gltf_pose *pose)
{
    return pose->morphs.count > 0 || pose->joints.count > 0;
}

/* Turns to one of that mesh's primitives, and then moves its vertices. A skinned vertex ends up in
 * the scene's space. Both do nothing for a NULL `pose`. */
bool gltf_pose_bind(gltf_pose *pose, const json_t *primitive, const field_path *at,
                    size_t vertices);
bool gltf_pose_apply(gltf_pose *pose, size_t vertex, dvec3 *point);

void gltf_pose_release(gltf_pose *pose);
