/* FBX, binary or text, through assimp. */
#pragma once
#include "clients/cli/output/status.h"
#include "service/base/buffer.h"

bool fbx_is(const buffer *file);

/* Replaces `file` by a .glb in glTF's unit and axes, with the nodes' and materials' names. A
 * failure has been told to the user. */
status fbx_to_glb(const char *path, buffer *file);
