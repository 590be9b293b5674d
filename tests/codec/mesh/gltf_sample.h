/* Small glTF files over one set of accessors, in which ' stands for ".
 *
 *  0  The square (0,0,0) (2,0,0) (2,1,0) (0,1,0), in floats with a stride
 *  1  Its two triangles, in bytes      2  The same in shorts       3  The same in words
 *  4  The square times -100, in shorts            5  The same, normalized
 *  6  Accessor 0 with its corner 2 moved to (4,3,5), sparsely
 *  7  Its first three corners                     8  Four thousand million zeros
 *  9  One corner too many for its view           10  Sparse, with a place out of range
 * 11  In an outside buffer                       12  Zeros, but for corners 1 and 2
 * 13  Four vectors of four zeros                 14  The square's corners, each followed by a 9
 * 15  A matrix that moves by (2,3,0) */
#pragma once
#include "proto/values.h"
#include "service/base/buffer.h"

#define GLTF_MESH(primitive) "'meshes': [{'primitives': [{" primitive "}]}]"

typedef enum {
    GLTF_EMBEDDED,
    GLTF_BINARY,
    GLTF_LOOSE, /* The two chunks of a .glb with a NUL between them, and nothing else. */
} gltf_packing;

/* A file whose root has these further members, for the caller to release. */
buffer gltf_sample(const char *members, gltf_packing packing);

/* Appends a .glb. */
void gltf_pack(buffer *out, const char *json, size_t json_size, const char *binary,
               size_t binary_size);

typedef struct {
    const char *members;
    size_t triangles, degenerate;
    dvec3 min, max; /* In the file's own frame. */
} gltf_scene_sample;

extern const gltf_scene_sample gltf_scene_samples[];
extern const int gltf_scene_sample_count;
