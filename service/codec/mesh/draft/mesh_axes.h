/* From a mesh file's unit and axes to a level's. Any thread may call. */
#pragma once
#include "service/codec/mesh/draft/mesh_draft.h"
#include "service/codec/mesh/draft/mesh_options.h"

/* The frame that a file is taken to be in. Equal conversions give equal answers. */
msg_file_frame mesh_axes_source(const mesh_options *options, bool is_gltf);

bool mesh_axes_is_z_up(msg_frame id);

/* Makes the forward, right and up of `source`, as mesh_axes_source gave it, those of `target`. */
bool mesh_axes_convert(mesh_draft *draft, msg_file_frame source, msg_frame target, problem *err);
