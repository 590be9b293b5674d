#include "clients/cli/convert/fbx.h"

#include <assimp/cexport.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <string.h>

#include "clients/cli/convert/glb.h"
#include "clients/cli/output/output.h"
#include "clients/cli/output/show.h"
#include "service/base/text_decode.h"

bool fbx_is(const buffer *file)
{
    static const char *const starts[] = {"Kaydara FBX", "; FBX", "FBXHeaderExtension"};
    const size_t mark = text_decode_mark_size(file->bytes, file->size);
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++)
        if (file->size - mark >= strlen(starts[i]) &&
            memcmp(file->bytes + mark, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

/* One of the file's global settings. */
static double setting(const struct aiScene *scene, const char *key, double fallback)
{
    const struct aiMetadata *all = scene->mMetaData;
    for (size_t i = 0; all && i < all->mNumProperties; i++) {
        const void *value = all->mValues[i].mData;
        if (strcmp(all->mKeys[i].data, key) != 0)
            continue;
        if (all->mValues[i].mType == AI_INT32)
            return *(const int32_t *)value;
        if (all->mValues[i].mType == AI_FLOAT)
            return *(const float *)value;
        if (all->mValues[i].mType == AI_DOUBLE)
            return *(const double *)value;
    }
    return fallback;
}

/* The root of an FBX scene has no transform of its own, and versions of assimp differ in what they
 * put there. */
static bool convert_axes(const struct aiScene *scene)
{
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    const double metres = setting(scene, "UnitScaleFactor", 1) / 100;
    ai_real rows[4][4] = {[3][3] = 1};
    for (int i = 0; i < 3; i++) {
        const double axis = setting(scene, keys[i][0], i);
        if (axis < 0 || axis > 2)
            return false;
        rows[i][(int)axis] = (ai_real)(setting(scene, keys[i][1], 1) * metres);
    }
    memcpy(&scene->mRootNode->mTransformation, rows, sizeof rows);
    return true;
}

static const struct aiScene *import(const buffer *file)
{
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_PP_RVC_FLAGS,
                               aiComponent_NORMALS | aiComponent_TANGENTS_AND_BITANGENTS |
                                   aiComponent_COLORS | aiComponent_TEXCOORDS |
                                   aiComponent_ANIMATIONS | aiComponent_TEXTURES |
                                   aiComponent_LIGHTS | aiComponent_CAMERAS);
    const size_t mark = text_decode_mark_size(file->bytes, file->size);
    const struct aiScene *scene = aiImportFileFromMemoryWithProperties(
        file->bytes + mark, (unsigned)(file->size - mark),
        aiProcess_RemoveComponent | aiProcess_Triangulate, "fbx", settings);
    aiReleasePropertyStore(settings);
    return scene;
}

/* assimp makes up a material for faces that have none, which a level should not list. */
static status drop_default_material(buffer *file)
{
    glb document = {0};
    status result = STATUS_OK;
    if (glb_open(&document, file)) {
        const json_t *materials = json_object_get(document.root, "materials");
        for (size_t i = 0; i < json_array_size(materials); i++)
            if (strcmp(show_text_of(json_array_get(materials, i), "name"),
                       AI_DEFAULT_MATERIAL_NAME) == 0)
                json_object_del(json_array_get(materials, i), "name");
        result = glb_write(document.root, &document.binary, file);
    }
    glb_release(&document);
    return result;
}

status fbx_to_glb(const char *path, buffer *file)
{
    const struct aiScene *scene = import(file);
    const struct aiExportDataBlob *converted = scene && scene->mRootNode && convert_axes(scene)
                                                   ? aiExportSceneToBlob(scene, "glb2", 0)
                                                   : NULL;
    status result = STATUS_OK;
    if (converted) {
        file->size = 0;
        buffer_append(file, converted->data, converted->size);
        result = file->failed ? output_no_memory() : drop_default_material(file);
    } else {
        result = output_failure(STATUS_LOCAL,
                                "cannot convert the FBX file %s (%s); export it as glTF 2.0 (.glb)",
                                path, scene ? "its scene is damaged" : aiGetErrorString());
    }
    aiReleaseExportBlob(converted);
    aiReleaseImport(scene);
    return result;
}
