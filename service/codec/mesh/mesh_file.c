#include "service/codec/mesh/mesh_file.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

#include "service/base/text_decode.h"
#include "service/codec/mesh/gltf_read.h"
#include "service/codec/mesh/obj_read.h"
#include "service/geom/frame.h"

#define EXPORT "export the mesh as glTF 2.0 (.glb) or Wavefront OBJ and send that"
#define UNPACK "unpack it and send the mesh file itself"

typedef struct {
    const char *start, *what, *way_out;
} foreign_format;

static const foreign_format foreign_formats[] = {
    {"Kaydara FBX", "FBX", EXPORT},
    {"; FBX", "FBX", EXPORT},
    {"FBXHeaderExtension", "FBX", EXPORT},
    {"solid", "STL", EXPORT},
    {"ply", "PLY", EXPORT},
    {"BLENDER", "a Blender project", EXPORT},
    {"PXR-USDC", "USD", EXPORT},
    {"#usda", "USD", EXPORT},
    {"IBSP", "a compiled BSP map", EXPORT},
    {"VBSP", "a compiled BSP map", EXPORT},
    {"\xc1\x83\x2a\x9e", "an Unreal asset", EXPORT},
    {"%YAML", "YAML, perhaps a Unity scene", EXPORT},
    {"[gd_", "a Godot scene or resource", EXPORT},
    {"xof ", "a DirectX mesh", EXPORT},
    {"DRSNAP", "a Downrange snapshot", "POST /v1/restore takes those"},
    {"DRLEVL", "a level out of a data folder", "send the mesh file that it was made from"},
    {"<", "XML or HTML, perhaps COLLADA", EXPORT},
    {"\x1f\x8b", "compressed with gzip", UNPACK},
    {"PK\x03\x04", "a zip archive", UNPACK},
    {"7z\xbc\xaf", "a 7z archive", UNPACK},
    {"\x28\xb5\x2f\xfd", "compressed with Zstandard, perhaps a Blender project", EXPORT},
    {"--", "a multipart form", "send the file alone as the body, as curl --data-binary @FILE does"},
    {"version https://git-lfs", "a Git LFS pointer", "run git lfs pull and send the real file"},
};

typedef struct {
    const char *bytes;
    size_t size;
} span;

static bool starts_with(span s, const char *prefix)
{
    return s.size >= strlen(prefix) && memcmp(s.bytes, prefix, strlen(prefix)) == 0;
}

static span after(span s, size_t count)
{
    return (span){s.bytes + count, s.size - count};
}

/* It has no signature: 80 free bytes, a count, and 50 bytes a triangle. */
static bool is_binary_stl(span file)
{
    if (file.size < 84)
        return false;
    uint64_t count = 0;
    for (int i = 83; i >= 80; i--)
        count = count << 8 | (unsigned char)file.bytes[i];
    return file.size == 84 + 50 * count;
}

static bool refuse_foreign(span text, problem *err)
{
    while (text.size > 0 && strchr(" \t\r\n", *text.bytes))
        text = after(text, 1);
    for (size_t i = 0; i < sizeof foreign_formats / sizeof *foreign_formats; i++) {
        const foreign_format *format = &foreign_formats[i];
        if (starts_with(text, format->start))
            return problem_fail(err, PROBLEM_INVALID, NULL, "the file is %s, which is not read; %s",
                                format->what, format->way_out);
    }
    return true;
}

/* Some exporters pad a file with zeros. */
static span without_padding(span text)
{
    while (text.size > 0 && text.bytes[text.size - 1] == '\0')
        text.size--;
    return text;
}

static bool read_text(span text, mesh_draft *draft, problem *err)
{
    if (text.size == 0)
        return problem_fail(err, PROBLEM_INVALID, NULL,
                            "the file is empty; send a glTF or Wavefront OBJ file as the body");
    if (!refuse_foreign(text, err))
        return false;
    if (memchr(text.bytes, '\0', text.size))
        return problem_fail(err, PROBLEM_INVALID, NULL,
                            "the file is binary, not text in UTF-8 or UTF-16; " EXPORT);
    if (!obj_read(text.bytes, text.size, draft, err))
        return false;
    if (draft->triangles.count > 0)
        return true;
    const bool is_one_line =
        !memchr(text.bytes, '\n', text.size) && !memchr(text.bytes, '\r', text.size);
    return problem_fail(err, PROBLEM_INVALID, NULL, "the file has no triangles: %s",
                        is_one_line ? "it is a single line; send the OBJ file's content with its "
                                      "line breaks, as curl --data-binary @FILE does"
                                    : "no line is a face (f); turn any curves or points into "
                                      "polygons, then " EXPORT);
}

/* Whether it is a .glb, or opens with a brace in any encoding. */
static bool is_gltf(span file)
{
    static const char lead[] = " \t\r\n";
    size_t at = text_decode_mark_size(file.bytes, file.size);
    while (at < file.size && memchr(lead, file.bytes[at], sizeof lead))
        at++;
    return starts_with(file, "glTF") || (at < file.size && file.bytes[at] == '{');
}

static bool read_file(span file, mesh_draft *draft, problem *err)
{
    if (starts_with(file, "glTF"))
        return gltf_read(file.bytes, file.size, draft, err);
    if (is_binary_stl(file))
        return problem_fail(err, PROBLEM_INVALID, NULL,
                            "the file is STL, which is not read; " EXPORT);
    decoded_text decoded;
    bool ok = text_decode(file.bytes, file.size, &decoded, err);
    if (ok) {
        const span text = without_padding((span){decoded.bytes, decoded.size});
        ok = is_gltf(file) ? gltf_read(text.bytes, text.size, draft, err)
                           : read_text(text, draft, err);
    }
    text_decode_release(&decoded);
    return ok;
}

/* After glTF's own, a file's frames are a world's in the same order. */
static msg_file_frame as_file_frame(msg_frame id)
{
    _Static_assert(FILE_FRAME_GLTF == 0 && FILE_FRAME_COUNT == FRAME_COUNT + 1, "one more");
    return (msg_file_frame)(id + 1);
}

static msg_file_frame source_frame(span file, mesh_frames frames)
{
    if (frames.has_from)
        return frames.from;
    return is_gltf(file) ? FILE_FRAME_GLTF : as_file_frame(frames.frame);
}

static bool convert(mesh_draft *draft, msg_file_frame source, msg_frame target, problem *err)
{
    static const frame gltf = {.per_metre = 1, .axes = {{0, 0, 1}, {-1, 0, 0}, {0, 1, 0}}};
    const frame *from = source == FILE_FRAME_GLTF ? &gltf : frame_of((msg_frame)(source - 1));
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

level *mesh_file_import(const void *bytes, size_t size, mesh_frames frames, size_t max_triangles,
                        problem *err)
{
    const span file = {bytes, size};
    mesh_draft draft = mesh_draft_begin(max_triangles);
    const bool ok = read_file(file, &draft, err) &&
                    convert(&draft, source_frame(file, frames), frames.frame, err);
    level *loaded = ok ? mesh_draft_build(&draft, err) : NULL;
    mesh_draft_release(&draft);
    return loaded;
}

level *mesh_file_load(const void *bytes, size_t size, size_t max_triangles, problem *err)
{
    return mesh_file_import(bytes, size, (mesh_frames){0}, max_triangles, err);
}

void mesh_file_digest(const void *bytes, size_t size, mesh_frames frames,
                      char digest[LEVEL_DIGEST_SIZE])
{
    const span file = {bytes, size};
    const msg_file_frame from = source_frame(file, frames);
    const bool is_usual = from == source_frame(file, (mesh_frames){.frame = frames.frame});
    const uint64_t seed = frames.frame + 256 * (is_usual ? 0 : (uint64_t)from + 1);
    const XXH128_hash_t hash = XXH3_128bits_withSeed(bytes, size, seed);
    (void)snprintf(digest, LEVEL_DIGEST_SIZE, "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
}
