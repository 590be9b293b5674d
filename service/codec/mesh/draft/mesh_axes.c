#include "service/codec/mesh/draft/mesh_axes.h"

#include "service/geom/frame.h"

_Static_assert(FILE_FRAME_GLTF == 0 && FILE_FRAME_BLENDER == FRAME_COUNT + 1,
               "between these two, a file's frames are a world's in the same order");

static const frame gltf = {.per_metre = 1, .axes = {{0, 0, 1}, {-1, 0, 0}, {0, 1, 0}}};

/* Blender exports its (X, Y, Z) as (X, Z, -Y) and Unreal as (X, Z, Y). Unreal's Y is to the right
 * and Blender's to the left, so these are the same axes. */
static const frame exported_z_up = {.per_metre = 1, .axes = {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}}};

/* How each frame's editor places a right-handed file with Y up. Godot keeps the numbers, and Unity
 * negates X. */
static const msg_file_frame as_editor_shows[FRAME_COUNT] = {
    [FRAME_DEFAULT] = FILE_FRAME_BLENDER, [FRAME_UNREAL] = FILE_FRAME_BLENDER,
    [FRAME_UNITY] = FILE_FRAME_GLTF,      [FRAME_GODOT] = FILE_FRAME_GODOT,
    [FRAME_QUAKE] = FILE_FRAME_BLENDER,
};

msg_file_frame mesh_axes_source(const mesh_options *options, bool is_gltf)
{
    const msg_frame target = options->frame;
    if (options->has_from)
        return options->from == FILE_FRAME_BLENDER ? as_editor_shows[target] : options->from;
    if (!is_gltf)
        return (msg_file_frame)(target + 1);
    const bool has_importer = target != FRAME_DEFAULT && target != FRAME_QUAKE;
    return has_importer && !options->is_raw ? as_editor_shows[target] : FILE_FRAME_GLTF;
}

bool mesh_axes_is_z_up(msg_frame id)
{
    return frame_of(id)->axes.up.z > 0;
}

bool mesh_axes_convert(mesh_draft *draft, msg_file_frame source, msg_frame target, problem *err)
{
    const frame *from = source == FILE_FRAME_GLTF      ? &gltf
                        : source == FILE_FRAME_BLENDER ? &exported_z_up
                                                       : frame_of((msg_frame)(source - 1));
    const frame *to = frame_of(target);
    for (size_t i = 0; from != to && i < draft->vertices.count; i++) {
        const dvec3 v = basis_out(&to->axes, basis_in(&from->axes, draft->vertices.items[i]));
        const dvec3 scaled = vec_scale(v, to->per_metre);
        draft->vertices.items[i] = (dvec3){scaled.x / from->per_metre, scaled.y / from->per_metre,
                                           scaled.z / from->per_metre};
        if (!mesh_draft_check_vertex(draft->vertices.items[i], err))
            return mesh_draft_locate(err, "in the frame \"%s\"", msg_frame_names[target]);
    }
    return true;
}
