/* Makes a mesh file into one that the daemon reads, which opens no file and has no assimp. */
#pragma once
#include "clients/cli/output/status.h"
#include "service/base/buffer.h"

/* `file` holds what was read from `path`. FBX, and glTF with Draco or with buffers in other files,
 * is replaced by one .glb. Anything else is left as it is. A failure has been told to the user. */
status convert_mesh(const char *path, buffer *file);
