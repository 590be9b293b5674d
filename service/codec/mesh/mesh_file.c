#include "service/codec/mesh/mesh_file.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#define XXH_STATIC_LINKING_ONLY /* For a state on the stack. */
#include <xxhash.h>

#include "service/base/text_decode.h"
#include "service/codec/mesh/draft/mesh_axes.h"
#include "service/codec/mesh/gltf/gltf_read.h"
#include "service/codec/mesh/obj_read.h"
#include "service/codec/tagged/little_endian.h"

#define EXPORT "export the mesh as glTF 2.0 (.glb) or Wavefront OBJ and send that"
#define CONVERT "send it with downrange level put, or " EXPORT
#define UNPACK "unpack it and send the mesh file itself"

enum { GEOMETRY_SEED = 1 << 16 }; /* Above any seed that names a file. */

typedef struct {
    const char *start, *what, *way_out;
} foreign_format;

static const foreign_format foreign_formats[] = {
    {"Kaydara FBX", "FBX", CONVERT},
    {"; FBX", "FBX", CONVERT},
    {"FBXHeaderExtension", "FBX", CONVERT},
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

/* Blender writes Y up unless it is told otherwise, and the file does not say which it did. */
static bool check_up_axis(span text, const mesh_options *options, problem *err)
{
    if (options->has_from || options->is_raw || !mesh_axes_is_z_up(options->frame) ||
        !obj_is_from_blender(text.bytes, text.size))
        return true;
    return problem_fail(err, PROBLEM_INVALID, NULL,
                        "the OBJ file is from Blender, and does not say which way is up; add "
                        "from=blender if it was exported with Y up, as is usual, or from=%s to "
                        "keep its numbers if it was exported with Z up",
                        msg_frame_names[options->frame]);
}

static bool read_obj(span text, const mesh_options *options, mesh_import *out, problem *err)
{
    if (text.size == 0)
        return problem_fail(err, PROBLEM_INVALID, NULL,
                            "the file is empty; send a glTF or Wavefront OBJ file as the body");
    if (!refuse_foreign(text, err))
        return false;
    if (memchr(text.bytes, '\0', text.size))
        return problem_fail(err, PROBLEM_INVALID, NULL,
                            "the file is binary, not text in UTF-8 or UTF-16; " EXPORT);
    if (!check_up_axis(text, options, err) ||
        !obj_read(text.bytes, text.size, &out->selection, &out->draft, err))
        return false;
    if (out->draft.triangles.count > 0)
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

static bool read_file(span file, const mesh_options *options, mesh_import *out, problem *err)
{
    if (starts_with(file, "glTF"))
        return gltf_read(file.bytes, file.size, &out->selection, &out->draft, err);
    if (is_binary_stl(file))
        return problem_fail(err, PROBLEM_INVALID, NULL,
                            "the file is STL, which is not read; " EXPORT);
    decoded_text decoded;
    bool ok = text_decode(file.bytes, file.size, &decoded, err);
    if (ok) {
        const span text = without_padding((span){decoded.bytes, decoded.size});
        ok = is_gltf(file) ? gltf_read(text.bytes, text.size, &out->selection, &out->draft, err)
                           : read_obj(text, options, out, err);
    } else if (err->code == PROBLEM_MALFORMED) {
        err->code = PROBLEM_INVALID; /* The request is sound, and only its file is not. */
    }
    text_decode_release(&decoded);
    return ok;
}

static void hash_word(XXH3_state_t *state, uint64_t word)
{
    char bytes[sizeof word];
    little_endian_put(bytes, word, sizeof bytes);
    XXH3_128bits_update(state, bytes, sizeof bytes);
}

static XXH128_hash_t hash_geometry(const mesh_draft *draft, msg_frame frame_id)
{
    XXH3_state_t state;
    XXH3_INITSTATE(&state);
    XXH3_128bits_reset_withSeed(&state, GEOMETRY_SEED + frame_id);
    hash_word(&state, draft->vertices.count);
    for (size_t i = 0; i < draft->vertices.count; i++) {
        uint64_t bits[3];
        memcpy(bits, &draft->vertices.items[i], sizeof bits);
        for (size_t j = 0; j < 3; j++)
            hash_word(&state, bits[j]);
    }
    hash_word(&state, draft->triangles.count);
    for (size_t i = 0; i < draft->triangles.count; i++) {
        const mesh_triangle *t = &draft->triangles.items[i];
        hash_word(&state, (uint64_t)t->corners[1] << 32 | t->corners[0]);
        hash_word(&state, (uint64_t)t->material << 32 | t->corners[2]);
    }
    for (size_t i = 0; i < draft->materials.count; i++)
        XXH3_128bits_update(&state, draft->materials.items[i],
                            strlen(draft->materials.items[i]) + 1);
    return XXH3_128bits_digest(&state);
}

/* A level that is simply the file's meshes is named by the file and its frames, as snapshots of
 * every release expect. Any other is named by its geometry, so no rule can give a digest two
 * meanings. */
static void name_level(span file, msg_file_frame from, msg_frame frame_id, mesh_import *out)
{
    const mesh_options usual = {.frame = frame_id, .is_raw = true};
    const bool is_usual = from == mesh_axes_source(&usual, is_gltf(file));
    const uint64_t seed = frame_id + 256 * (is_usual ? 0 : (uint64_t)from + 1);
    const XXH128_hash_t hash = out->selection.differs_from_raw
                                   ? hash_geometry(&out->draft, frame_id)
                                   : XXH3_128bits_withSeed(file.bytes, file.size, seed);
    (void)snprintf(out->digest, sizeof out->digest, "%016" PRIx64 "%016" PRIx64, hash.high64,
                   hash.low64);
}

bool mesh_file_read(const void *bytes, size_t size, mesh_options options, size_t max_triangles,
                    mesh_import *out, problem *err)
{
    const span file = {bytes, size};
    const msg_file_frame from = mesh_axes_source(&options, is_gltf(file));
    *out = (mesh_import){.draft = mesh_draft_begin(max_triangles),
                         .selection = {.include = options.include,
                                       .exclude = options.exclude,
                                       .is_raw = options.is_raw,
                                       .report = options.report}};
    if (!read_file(file, &options, out, err) ||
        !mesh_axes_convert(&out->draft, from, options.frame, err))
        return false;
    name_level(file, from, options.frame, out);
    return true;
}

void mesh_import_release(mesh_import *in)
{
    mesh_draft_release(&in->draft);
}

level *mesh_file_import(const void *bytes, size_t size, mesh_options options, size_t max_triangles,
                        problem *err)
{
    mesh_import read;
    const bool ok = mesh_file_read(bytes, size, options, max_triangles, &read, err);
    level *loaded = ok ? mesh_draft_build(&read.draft, err) : NULL;
    mesh_import_release(&read);
    return loaded;
}

level *mesh_file_load(const void *bytes, size_t size, size_t max_triangles, problem *err)
{
    return mesh_file_import(bytes, size, (mesh_options){0}, max_triangles, err);
}
