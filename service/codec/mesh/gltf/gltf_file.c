#include "service/codec/mesh/gltf/gltf_file.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#include "service/base/text.h"
#include "service/codec/json/json_read.h"
#include "service/codec/tagged/little_endian.h"

enum { WORD = 4, GLB_HEADER_SIZE = 12, GLB_CHUNK_HEAD_SIZE = 8 };

/* How the names start of the extensions that are read, or that change no geometry. */
static const char *const harmless_extensions[] = {
    "KHR_mesh_quantization",
    "EXT_mesh_gpu_instancing",
    "KHR_materials_",
    "KHR_texture_",
    "EXT_texture_",
    "MSFT_texture_",
    "KHR_lights_",
    "EXT_lights_",
    "KHR_technique",
    "KHR_node_",
    "OMI_",
    "GODOT_single_root",
    "KHR_animation_pointer",
    "KHR_audio",
    "KHR_interactivity",
    "KHR_xmp",
};

static bool refuse_version(problem *err, const char *version)
{
    return problem_fail(err, PROBLEM_INVALID, NULL,
                        "the file is glTF %.24s, which is not read; export the mesh as glTF 2.0",
                        version);
}

static bool take_chunk(byte_span *rest, const char *kind, byte_span *content)
{
    if (rest->size < GLB_CHUNK_HEAD_SIZE || memcmp(rest->bytes + WORD, kind, WORD) != 0)
        return false;
    const size_t size = (size_t)little_endian_get(rest->bytes, WORD);
    if (size > rest->size - GLB_CHUNK_HEAD_SIZE)
        return false;
    *content = (byte_span){rest->bytes + GLB_CHUNK_HEAD_SIZE, size};
    *rest = (byte_span){content->bytes + size, rest->size - GLB_CHUNK_HEAD_SIZE - size};
    return true;
}

bool gltf_file_split(byte_span file, byte_span *text, byte_span *binary, problem *err)
{
    *text = file;
    if (file.size < WORD || memcmp(file.bytes, "glTF", WORD) != 0)
        return true;
    const uint64_t version =
        file.size < GLB_HEADER_SIZE ? 2 : little_endian_get(file.bytes + WORD, WORD);
    if (version == 1)
        return refuse_version(err, "1.0");
    if (version != 2)
        return problem_fail(err, PROBLEM_INVALID, NULL,
                            "the binary glTF file is damaged, or of an unknown version; send "
                            "glTF 2.0 byte for byte, as curl --data-binary @FILE does");
    if (file.size < GLB_HEADER_SIZE || little_endian_get(file.bytes + 2 * WORD, WORD) > file.size)
        return problem_fail(err, PROBLEM_INVALID, NULL,
                            "the binary glTF file is cut short, at %zu bytes; send all of it, as "
                            "curl --data-binary @FILE does",
                            file.size);
    byte_span rest = {file.bytes + GLB_HEADER_SIZE, file.size - GLB_HEADER_SIZE};
    if (!take_chunk(&rest, "JSON", text))
        return problem_fail(err, PROBLEM_INVALID, NULL,
                            "the binary glTF file has no whole JSON chunk; " GLTF_REPAIR);
    while (text->size > 0 && text->bytes[text->size - 1] == '\0')
        text->size--;
    take_chunk(&rest, "BIN", binary);
    return true;
}

static bool check_version(gltf_file *f)
{
    const json_t *version = json_object_get(json_object_get(f->root, "asset"), "version");
    const char *text = json_string_value(version);
    if (json_is_object(json_object_get(f->root, "meshes")))
        return refuse_version(f->err, "1.0");
    if (!version)
        return problem_fail(f->err, PROBLEM_INVALID, NULL,
                            "the file is JSON but not glTF, for it has no asset.version; send the "
                            "mesh file itself as the body");
    const bool is_two =
        text ? text[0] == '2' && (!text[1] || text[1] == '.') : json_number_value(version) == 2;
    return is_two || refuse_version(f->err, text ? text : "of an unknown version");
}

bool gltf_refuse_extension(gltf_file *f, const char *name)
{
    const bool is_draco = strstr(name, "draco");
    const char *packer = is_draco ? "Draco" : strstr(name, "meshopt") ? "meshopt" : NULL;
    if (packer)
        return problem_fail(f->err, PROBLEM_INVALID, NULL,
                            "the meshes are compressed with %s (%.100s), which is not read; export "
                            "them with compression turned off%s",
                            packer, name,
                            is_draco ? ", or send them with downrange level put" : "");
    return problem_fail(f->err, PROBLEM_INVALID, NULL,
                        "the file requires the extension %.100s, which is not read; export it "
                        "without that extension, or as Wavefront OBJ",
                        name);
}

static bool is_harmless(const char *name)
{
    for (size_t i = 0; i < sizeof harmless_extensions / sizeof *harmless_extensions; i++)
        if (text_starts_with(name, harmless_extensions[i]))
            return true;
    return false;
}

static bool check_extensions(gltf_file *f)
{
    const json_t *required = json_object_get(f->root, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (name && !is_harmless(name))
            return gltf_refuse_extension(f, name);
    }
    return true;
}

bool gltf_file_open(gltf_file *f, byte_span content)
{
    f->size = content.size;
    byte_span text;
    if (!gltf_file_split(content, &text, &f->binary, f->err))
        return false;
    problem fault;
    f->root = json_read_text(text.bytes, text.size, &fault);
    if (!f->root && fault.code == PROBLEM_MALFORMED)
        return problem_fail(f->err, PROBLEM_INVALID, NULL, "the glTF file has %s", fault.detail);
    if (!f->root) {
        *f->err = fault;
        return false;
    }
    const size_t buffer_count = json_array_size(json_object_get(f->root, "buffers"));
    f->buffers = arena_alloc(&f->memory, buffer_count, sizeof *f->buffers);
    return (f->buffers || problem_no_memory(f->err)) && check_version(f) && check_extensions(f);
}

void gltf_file_release(gltf_file *f)
{
    json_decref(f->root);
    arena_release(&f->memory);
}

static bool as_whole(gltf_file *f, const json_t *value, const field_path *at, size_t *whole)
{
    const double number = json_number_value(value);
    if (!json_is_number(value) || number < 0 || number > UINT32_MAX || number != floor(number))
        return problem_fail(f->err, PROBLEM_INVALID, at,
                            "expected a whole number from 0 to 4294967295; " GLTF_REPAIR);
    *whole = (size_t)number;
    return true;
}

bool gltf_whole(gltf_file *f, const json_t *object, const field_path *from, const char *key,
                size_t *whole)
{
    const json_t *value = json_object_get(object, key);
    return !value || as_whole(f, value, PATH_KEY(from, key), whole);
}

bool gltf_numbers(gltf_file *f, const json_t *object, const field_path *from, const char *key,
                  size_t count, double *numbers)
{
    const json_t *array = json_object_get(object, key);
    for (size_t i = 0; array && i < count; i++) {
        if (json_array_size(array) != count || !json_is_number(json_array_get(array, i)))
            return problem_fail(f->err, PROBLEM_INVALID, PATH_KEY(from, key),
                                "expected %zu numbers; " GLTF_REPAIR, count);
        numbers[i] = json_number_value(json_array_get(array, i));
    }
    return true;
}

bool gltf_follow(gltf_file *f, const json_t *reference, const field_path *from, const char *list,
                 gltf_item *item)
{
    const json_t *items = json_object_get(f->root, list);
    *item = (gltf_item){.list = {.key = list}, .at = {.parent = &item->list}};
    if (!as_whole(f, reference, from, &item->at.index))
        return false;
    item->json = json_array_get(items, item->at.index);
    if (!item->json)
        return problem_fail(f->err, PROBLEM_INVALID, from,
                            "the index %zu is out of range: the file has %zu %s, counted from "
                            "0; " GLTF_REPAIR,
                            item->at.index, json_array_size(items), list);
    return json_is_object(item->json) ||
           problem_fail(f->err, PROBLEM_INVALID, &item->at, "expected an object; " GLTF_REPAIR);
}

bool gltf_follow_key(gltf_file *f, const json_t *object, const field_path *from, const char *key,
                     const char *list, gltf_item *item)
{
    return gltf_follow(f, json_object_get(object, key), PATH_KEY(from, key), list, item);
}

/* Of either alphabet; -1 for any other character. */
static int base64_digit(char c)
{
    if (c >= 'A' && c <= 'Z')
        return c - 'A';
    if (c >= 'a' && c <= 'z')
        return c - 'a' + 26;
    if (c >= '0' && c <= '9')
        return c - '0' + 52;
    return c == '+' || c == '-' ? 62 : c == '/' || c == '_' ? 63 : -1;
}

static bool decode_base64(gltf_file *f, const char *text, const field_path *at, byte_span *content)
{
    unsigned char *bytes = arena_alloc(&f->memory, strlen(text) / 4 * 3 + 3, 1);
    if (!bytes)
        return problem_no_memory(f->err);
    size_t size = 0;
    for (unsigned bits = 0, held = 0; *text && *text != '='; text++) {
        const int digit = base64_digit(*text);
        if (digit < 0 && (unsigned char)*text > ' ')
            return problem_fail(f->err, PROBLEM_INVALID, at,
                                "the data is not base64; " GLTF_REPAIR);
        if (digit < 0)
            continue;
        bits = (bits << 6 | (unsigned)digit) & 0xffff;
        held += 6;
        if (held >= 8) {
            held -= 8;
            bytes[size++] = (unsigned char)(bits >> held);
        }
    }
    *content = (byte_span){(const char *)bytes, size};
    return true;
}

static bool load_buffer(gltf_file *f, const gltf_item *item, byte_span *content)
{
    static const char marker[] = ";base64,";
    const char *uri = json_string_value(json_object_get(item->json, "uri"));
    const field_path *at = PATH_KEY(&item->at, "uri");
    if (!uri) {
        *content = item->at.index == 0 ? f->binary : (byte_span){0};
        return content->bytes || problem_fail(f->err, PROBLEM_INVALID, &item->at,
                                              "the buffer has neither a uri nor a whole binary "
                                              "chunk; " GLTF_REPAIR);
    }
    if (strncasecmp(uri, "data:", strlen("data:")) != 0)
        return problem_fail(
            f->err, PROBLEM_INVALID, at,
            "the mesh is in an outside buffer, \"%.100s\", and the daemon opens no "
            "file or URL; export it as one .glb, or send it with downrange level put",
            uri);
    const char *data = strstr(uri, marker);
    return data ? decode_base64(f, data + strlen(marker), at, content)
                : problem_fail(f->err, PROBLEM_INVALID, at, "the data is not base64; " GLTF_REPAIR);
}

bool gltf_view(gltf_file *f, const json_t *object, const field_path *from, byte_span *bytes,
               size_t *stride)
{
    gltf_item view, source;
    size_t start = 0, size = 0, skipped = 0;
    *stride = 0;
    if (!gltf_follow_key(f, object, from, "bufferView", "bufferViews", &view) ||
        !gltf_follow_key(f, view.json, &view.at, "buffer", "buffers", &source) ||
        !gltf_whole(f, view.json, &view.at, "byteOffset", &start) ||
        !gltf_whole(f, view.json, &view.at, "byteLength", &size) ||
        !gltf_whole(f, view.json, &view.at, "byteStride", stride) ||
        !gltf_whole(f, object, from, "byteOffset", &skipped))
        return false;
    byte_span *whole = &f->buffers[source.at.index];
    if (!whole->bytes && !load_buffer(f, &source, whole))
        return false;
    if (start + size > whole->size)
        return problem_fail(f->err, PROBLEM_INVALID, &view.at,
                            "the view ends at byte %zu, and its buffer has %zu; " GLTF_REPAIR,
                            start + size, whole->size);
    skipped = skipped < size ? skipped : size;
    *bytes = (byte_span){whole->bytes + start + skipped, size - skipped};
    return true;
}
