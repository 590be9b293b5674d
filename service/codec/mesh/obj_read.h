/* Wavefront OBJ. Only `v`, `f`, `usemtl`, `o` and `g` matter to a level; other statements are
 * passed over. */
#pragma once
#include "service/codec/mesh/draft/mesh_draft.h"
#include "service/codec/mesh/draft/mesh_selection.h"

/* Adds the selected faces of `text`, which holds no NUL, to an empty draft. A file without faces is
 * no failure. */
bool obj_read(const char *text, size_t size, mesh_selection *selection, mesh_draft *draft,
              problem *err);

/* Whether the comments that open the file include Blender's. */
bool obj_is_from_blender(const char *text, size_t size);
