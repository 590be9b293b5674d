/* glTF 2.0. Only the default scene's meshes and colliders, and their materials' names, matter to a
 * level. */
#pragma once
#include "service/codec/mesh/draft/mesh_draft.h"
#include "service/codec/mesh/draft/mesh_selection.h"

/* Adds the selected triangles of a .glb, or of JSON in UTF-8, to an empty draft. Having none is a
 * failure. No buffer outside the file is opened. */
bool gltf_read(const char *bytes, size_t size, mesh_selection *selection, mesh_draft *draft,
               problem *err);
