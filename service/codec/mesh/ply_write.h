/* A mesh as a binary PLY file: `float` x, y and z, then triangles, each with its `material`. */
#pragma once
#include "service/base/buffer.h"
#include "service/geom/level.h"

void ply_write(buffer *out, const mesh *source);
