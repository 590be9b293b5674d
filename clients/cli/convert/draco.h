/* Undoes KHR_draco_mesh_compression. Only the meshes go through assimp, which would drop the
 * extensions that say what is collision. */
#pragma once
#include "clients/cli/convert/glb.h"

bool draco_is_in(const glb *g);

/* Call it after glb_gather. A failure has been told to the user. */
status draco_expand(glb *g, const char *path);
