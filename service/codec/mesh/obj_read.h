/* Wavefront OBJ. Only `v`, `f` and `usemtl` matter to a level; other statements are passed over. */
#pragma once
#include "service/codec/mesh/mesh_draft.h"

/* Adds the faces of `text`, which holds no NUL, to an empty draft. Having none is no failure. */
bool obj_read(const char *text, size_t size, mesh_draft *draft, problem *err);
