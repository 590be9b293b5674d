/* The solid shapes of OMI_physics_shape and OMI_physics_body, in today's layout and in the first,
 * which Godot wrote before 4.3. One thread at a time. */
#pragma once
#include "service/codec/mesh/draft/mesh_draft.h"
#include "service/codec/mesh/gltf/gltf_scene.h"

typedef enum {
    COLLIDER_BOX,
    COLLIDER_CAPSULE, /* A sphere is one of no height. */
    COLLIDER_CYLINDER,
    COLLIDER_CONVEX,
    COLLIDER_TRIMESH,
} gltf_collider_kind;

/* Centred on its node, with its axis along Y. It holds a gltf_item, so it is never copied. */
typedef struct {
    gltf_collider_kind kind;
    double size[3];
    double height; /* Of a capsule, between the centres of its ends. */
    double bottom_radius, top_radius;
    gltf_item mesh;       /* `json` is NULL but for the last two kinds. */
    const char *material; /* The name of its physics material, or NULL. */
} gltf_collider;

/* Whether a node has a shape that is solid, and no mere trigger. `parent` may be NULL. */
bool gltf_collider_is_on(const json_t *node, const json_t *parent);

bool gltf_collider_read(gltf_file *f, const gltf_item *node, gltf_collider *c);

/* These two are for a collider without a mesh. A curved one gets 32 sides, whose faces are within
 * 1% of its radius. */
size_t gltf_collider_triangles(const gltf_collider *c);
bool gltf_collider_add(const gltf_collider *c, const gltf_transform *t, const char *material,
                       mesh_draft *draft, problem *err);
