#include "clients/cli/convert/draco.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>
#include <math.h>
#include <string.h>

#include "clients/cli/output/output.h"
#include "service/base/mem.h"

#define DRACO "KHR_draco_mesh_compression"

enum { COMPONENT_BYTE = 5121, COMPONENT_SHORT = 5123 };

/* assimp hands back joints and weights only as bones, so they travel as its colours. */
static const struct {
    const char *name, *alias;
} carried[] = {{"POSITION", "POSITION"},
               {"JOINTS_0", "COLOR_0"},
               {"WEIGHTS_0", "COLOR_1"},
               {"JOINTS_1", "COLOR_2"},
               {"WEIGHTS_1", "COLOR_3"}};
enum { CARRIED = sizeof carried / sizeof *carried };

static json_t *draco_of(const json_t *primitive)
{
    return json_object_get(json_object_get(primitive, "extensions"), DRACO);
}

/* Returns a new array of the compressed primitives. */
static json_t *find_compressed(const glb *g)
{
    json_t *found = json_array();
    const json_t *meshes = json_object_get(g->root, "meshes");
    for (size_t i = 0; i < json_array_size(meshes); i++) {
        const json_t *primitives = json_object_get(json_array_get(meshes, i), "primitives");
        for (size_t j = 0; j < json_array_size(primitives); j++)
            if (draco_of(json_array_get(primitives, j)))
                json_array_append(found, json_array_get(primitives, j));
    }
    return found;
}

bool draco_is_in(const glb *g)
{
    json_t *found = find_compressed(g);
    const bool any = json_array_size(found) > 0;
    json_decref(found);
    return any;
}

static json_t *aliased(const json_t *owner)
{
    json_t *attributes = json_object();
    for (size_t i = 0; i < CARRIED; i++)
        json_object_set(attributes, carried[i].alias,
                        json_object_get(json_object_get(owner, "attributes"), carried[i].name));
    return attributes;
}

/* A document over the same buffers, with one mesh made of the given primitives. */
static json_t *bare_document(const glb *g, const json_t *primitives)
{
    json_t *bare = json_array();
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        const json_t *p = json_array_get(primitives, i);
        json_array_append_new(bare, json_pack("{so sO* sO* s{s{so sO*}}}", "attributes", aliased(p),
                                              "indices", json_object_get(p, "indices"), "targets",
                                              json_object_get(p, "targets"), "extensions", DRACO,
                                              "attributes", aliased(draco_of(p)), "bufferView",
                                              json_object_get(draco_of(p), "bufferView")));
    }
    return json_pack("{s{ss} s[s] s[s] si s[{s[i]}] s[{si}] s[{so}] sO* sO* sO}", "asset",
                     "version", "2.0", "extensionsUsed", DRACO, "extensionsRequired", DRACO,
                     "scene", 0, "scenes", "nodes", 0, "nodes", "mesh", 0, "meshes", "primitives",
                     bare, "accessors", json_object_get(g->root, "accessors"), "bufferViews",
                     json_object_get(g->root, "bufferViews"), "buffers",
                     json_object_get(g->root, "buffers"));
}

static bool put_indices(glb *g, json_t *primitive, const struct aiMesh *decoded)
{
    uint32_t *indices = mem_alloc((size_t)decoded->mNumFaces + 1, 3 * sizeof *indices);
    size_t count = 0;
    for (size_t i = 0; indices && i < decoded->mNumFaces; i++)
        for (size_t j = 0; decoded->mFaces[i].mNumIndices == 3 && j < 3; j++)
            indices[count++] = decoded->mFaces[i].mIndices[j];
    const bool ok =
        indices && json_object_set_new(primitive, "indices",
                                       glb_add_accessor(g, indices, count, 1, true)) == 0;
    mem_free(indices);
    return ok;
}

/* As colours, whole numbers were scaled to run from 0 to 1. */
static void restore_joints(const glb *g, const json_t *accessor_index, struct aiColor4D *joints,
                           size_t count)
{
    const json_t *accessor = json_array_get(json_object_get(g->root, "accessors"),
                                            (size_t)json_integer_value(accessor_index));
    const json_int_t type = json_integer_value(json_object_get(accessor, "componentType"));
    const float unit = type == COMPONENT_BYTE    ? UINT8_MAX
                       : type == COMPONENT_SHORT ? UINT16_MAX
                                                 : 1;
    for (struct aiColor4D *j = joints; j < joints + count; j++)
        *j = (struct aiColor4D){roundf(j->r * unit), roundf(j->g * unit), roundf(j->b * unit),
                                roundf(j->a * unit)};
}

/* assimp may renumber the vertices, and gives each morph target as whole positions. */
static bool put_targets(glb *g, json_t *primitive, const struct aiMesh *decoded)
{
    bool ok = true;
    for (size_t i = 0; ok && i < decoded->mNumAnimMeshes; i++) {
        struct aiVector3D *moved = decoded->mAnimMeshes[i]->mVertices;
        json_t *target = json_array_get(json_object_get(primitive, "targets"), i);
        if (!moved || !json_object_get(target, "POSITION"))
            continue;
        for (size_t j = 0; j < decoded->mNumVertices; j++)
            aiVector3Subtract(&moved[j], &decoded->mVertices[j]);
        ok = json_object_set_new(target, "POSITION",
                                 glb_add_accessor(g, moved, decoded->mNumVertices, 3, false)) == 0;
    }
    return ok;
}

static bool put_primitive(glb *g, json_t *primitive, const struct aiMesh *decoded)
{
    json_t *attributes = json_object_get(primitive, "attributes");
    bool ok = decoded->mVertices && put_indices(g, primitive, decoded) &&
              put_targets(g, primitive, decoded);
    for (size_t i = 0; ok && i < CARRIED; i++) {
        const void *values = i == 0 ? (void *)decoded->mVertices : decoded->mColors[i - 1];
        if (!values)
            continue;
        if (carried[i].name[0] == 'J')
            restore_joints(g, json_object_get(attributes, carried[i].name), decoded->mColors[i - 1],
                           decoded->mNumVertices);
        ok = json_object_set_new(
                 attributes, carried[i].name,
                 glb_add_accessor(g, values, decoded->mNumVertices, i == 0 ? 3 : 4, false)) == 0;
    }
    json_object_del(primitive, "mode");
    json_object_del(json_object_get(primitive, "extensions"), DRACO);
    return ok;
}

static void drop_requirement(glb *g)
{
    json_t *required = json_object_get(g->root, "extensionsRequired");
    for (size_t i = json_array_size(required); i-- > 0;) {
        const char *name = json_string_value(json_array_get(required, i));
        if (name && strcmp(name, DRACO) == 0)
            json_array_remove(required, i);
    }
}

status draco_expand(glb *g, const char *path)
{
    json_t *primitives = find_compressed(g), *bare = bare_document(g, primitives);
    buffer file = {0};
    status result = bare ? glb_write(bare, &g->binary, &file) : output_no_memory();
    const struct aiScene *scene =
        result == STATUS_OK ? aiImportFileFromMemory(file.bytes, (unsigned)file.size, 0, "glb")
                            : NULL;
    bool ok = scene && scene->mNumMeshes == json_array_size(primitives);
    for (size_t i = 0; ok && i < scene->mNumMeshes; i++)
        ok = put_primitive(g, json_array_get(primitives, i), scene->mMeshes[i]);
    if (result == STATUS_OK && !ok)
        result = output_failure(STATUS_LOCAL,
                                "cannot undo the Draco compression of %s (%s); export it with "
                                "compression turned off",
                                path, scene ? "a mesh is damaged" : aiGetErrorString());
    drop_requirement(g);
    aiReleaseImport(scene);
    buffer_release(&file);
    json_decref(bare);
    json_decref(primitives);
    return result;
}
