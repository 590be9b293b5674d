#include "tests/codec/mesh/gltf_sample.h"

#include <string.h>

#include "service/codec/tagged/little_endian.h"

static const struct {
    float corners[4][4];     /* At 0 */
    float moved[2][3];       /* At 64 */
    uint32_t words[6];       /* At 88 */
    int16_t quantized[4][4]; /* At 112 */
    uint16_t shorts[6];      /* At 144 */
    uint8_t bytes[12];       /* At 156 */
    float bind[16];          /* At 168 */
    float padding[2];
} data = {
    {{0, 0, 0, 9}, {2, 0, 0, 9}, {2, 1, 0, 9}, {0, 1, 0, 9}},
    {{4, 3, 5}, {1, 0, 0}},
    {0, 1, 2, 0, 2, 3},
    {{0, 0, 0}, {-200, 0, 0}, {-200, -100, 0}, {0, -100, 0}},
    {0, 1, 2, 0, 2, 3},
    {0, 1, 2, 0, 2, 3, 4},
    {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 2, 3, 0, 1},
    {0},
};

#define FLOATS "{'type': 'VEC3', 'componentType': 5126, "
#define SHORTS "{'type': 'VEC3', 'componentType': 5122, 'bufferView': 2, 'count': 4"
#define INDICES "{'type': 'SCALAR', 'count': 6, 'bufferView': 1, "
#define SPARSE(count, at)                                                                          \
    "'count': 4, 'sparse': {'count': " #count ", 'values': {'bufferView': 1}, "                    \
    "'indices': {'bufferView': 1, 'componentType': 5121, 'byteOffset': " #at "}}}"

static const char tables[] =
    "'asset': {'version': '2.0'}, 'bufferViews': ["
    "{'buffer': 0, 'byteLength': 64, 'byteStride': 16},"
    "{'buffer': 0, 'byteOffset': 64, 'byteLength': 104},"
    "{'buffer': 0, 'byteOffset': 112, 'byteLength': 32, 'byteStride': 8},"
    "{'buffer': 1, 'byteLength': 48}, {'buffer': 0, 'byteOffset': 168, 'byteLength': 64}], "
    "'accessors': [" FLOATS "'bufferView': 0, 'count': 4}," INDICES
    "'componentType': 5121, 'byteOffset': 92}," INDICES
    "'componentType': 5123, 'byteOffset': 80}," INDICES
    "'componentType': 5125, 'byteOffset': 24}," SHORTS "}," SHORTS ", 'normalized': true}," FLOATS
    "'bufferView': 0," SPARSE(
        1, 94) "," FLOATS "'bufferView': 0, 'count': 3}," FLOATS "'count': 4000000000}," FLOATS
               "'bufferView': 0, 'count': 5}," FLOATS
                   SPARSE(1, 98) "," FLOATS "'bufferView': 3, 'count': 4}," FLOATS SPARSE(
                       2,
                       93) ","
                           "{'type': 'VEC4', 'componentType': 5121, 'count': 4},"
                           "{'type': 'VEC4', 'componentType': 5126, 'bufferView': 0, 'count': 4},"
                           "{'type': 'MAT4', 'componentType': 5126, 'bufferView': 4, 'count': 1}],";

static void append_word(buffer *out, size_t value)
{
    char word[4];
    little_endian_put(word, value, sizeof word);
    buffer_append(out, word, sizeof word);
}

void gltf_pack(buffer *out, const char *json, size_t json_size, const char *binary,
               size_t binary_size)
{
    const size_t padding = -json_size % 4;
    buffer_text(out, "glTF");
    append_word(out, 2);
    append_word(out, 28 + json_size + padding + binary_size);
    append_word(out, json_size + padding);
    buffer_text(out, "JSON");
    buffer_append(out, json, json_size);
    buffer_append(out, "   ", padding);
    append_word(out, binary_size);
    buffer_append(out, "BIN", 4);
    buffer_append(out, binary, binary_size);
}

static void append_uri(buffer *out)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    _Static_assert(sizeof data % 3 == 0, "it needs no padding");
    const unsigned char *b = (const unsigned char *)&data;
    buffer_text(out, "'uri': 'data:application/octet-stream;base64,");
    for (size_t i = 0; i < sizeof data; i += 3)
        for (int shift = 18; shift >= 0; shift -= 6)
            buffer_append(out, &digits[(b[i] << 16 | b[i + 1] << 8 | b[i + 2]) >> shift & 63], 1);
    buffer_text(out, "',");
}

buffer gltf_sample(const char *members, gltf_packing packing)
{
    buffer text = {0}, packed = {0};
    buffer_format(&text, "{%s'buffers': [{", tables);
    if (packing == GLTF_EMBEDDED)
        append_uri(&text);
    buffer_format(&text, "'byteLength': %zu}, {'uri': '/etc/hostname'}], %s}", sizeof data,
                  members);
    for (size_t i = 0; i < text.size; i++)
        text.bytes[i] = text.bytes[i] == '\'' ? '"' : text.bytes[i];
    if (packing == GLTF_LOOSE) {
        buffer_append(&text, "", 1);
        buffer_append(&text, &data, sizeof data);
    }
    if (packing != GLTF_BINARY)
        return text;
    gltf_pack(&packed, text.bytes, text.size, (const char *)&data, sizeof data);
    buffer_release(&text);
    return packed;
}

#define ALONE(primitive) "'nodes': [{'mesh': 0}]," GLTF_MESH(primitive)
#define SQUARE GLTF_MESH("'attributes': {'POSITION': 0}, 'indices': 1") ","
#define QUARTER_TURN "'rotation': [0, 0, 0.70710678, 0.70710678]"

const gltf_scene_sample gltf_scene_samples[] = {
    {ALONE("'attributes': {'POSITION': 0}, 'indices': 1"), 2, 0, {0, 0, 0}, {2, 1, 0}},
    {ALONE("'attributes': {'POSITION': 0}, 'indices': 2"), 2, 0, {0, 0, 0}, {2, 1, 0}},
    {ALONE("'attributes': {'POSITION': 0}, 'indices': 3"), 2, 0, {0, 0, 0}, {2, 1, 0}},
    {ALONE("'attributes': {'POSITION': 0}"), 1, 0, {0, 0, 0}, {2, 1, 0}},
    {ALONE("'attributes': {'POSITION': 0}, 'indices': 1, 'mode': 5"), 3, 1, {0, 0, 0}, {2, 1, 0}},
    {ALONE("'attributes': {'POSITION': 0}, 'indices': 1, 'mode': 6"), 2, 2, {0, 0, 0}, {2, 1, 0}},
    {ALONE("'attributes': {'POSITION': 4}, 'indices': 1"), 2, 0, {-200, -100, 0}, {0, 0, 0}},
    {ALONE("'attributes': {'POSITION': 5}") ", 'extensionsRequired': ['KHR_mesh_quantization', "
                                            "'KHR_materials_unlit', 'KHR_texture_transform']",
     1,
     0,
     {-200 / 32767.0, -100 / 32767.0, 0},
     {0, 0, 0}},
    {ALONE("'attributes': {'POSITION': 6}, 'indices': 1"), 2, 0, {0, 0, 0}, {4, 3, 5}},
    {ALONE("'attributes': {'POSITION': 12}, 'indices': 1"), 1, 1, {0, 0, 0}, {4, 3, 5}},
    {ALONE("'attributes': {'POSITION': 8}, 'indices': 1}, {'attributes': {'POSITION': 7}"),
     1,
     2,
     {0, 0, 0},
     {2, 1, 0}},
    {ALONE("'attributes': {'POSITION': 6}, 'mode': 0}, {'attributes': {'POSITION': 11}, 'mode': 2},"
           "{'attributes': {}}, {'attributes': {'POSITION': 7}"),
     1,
     0,
     {0, 0, 0},
     {2, 1, 0}},
    {SQUARE
     "'nodes': [{'mesh': 0, 'translation': [90000.001, 0, 1], 'scale': [3, 1, 1]," QUARTER_TURN
     "}]",
     2,
     0,
     {89999.001, 0, 1},
     {90000.001, 6, 1}},
    {SQUARE "'nodes': [{'mesh': 0, 'matrix': [0,0,2,0, 1,0,0,0, 0,1,0,0, 5,6,7,1]}]",
     2,
     0,
     {5, 6, 7},
     {6, 6, 11}},
    {SQUARE "'nodes': [{'mesh': 0, 'translation': [1, 0, 0]}, {'children': [0], 'scale': [-2, 1, "
            "1]," QUARTER_TURN "}]",
     2,
     0,
     {-1, -6, 0},
     {0, -2, 0}},
    {SQUARE "'nodes': [{'mesh': 0, 'children': [1]}, {'mesh': 0, 'translation': [0, 0, 4]}]",
     4,
     0,
     {0, 0, 0},
     {2, 1, 4}},
    {SQUARE "'nodes': [{'mesh': 0}, {'mesh': 0, 'translation': [0, 0, 4]}], 'scene': 1,"
            "'scenes': [{'nodes': [0]}, {'nodes': [1]}]",
     2,
     0,
     {0, 0, 4},
     {2, 1, 4}},
    {SQUARE "'nodes': [{'mesh': 0}, {'mesh': 0, 'translation': [0, 0, 4]}],"
            "'scenes': [{'nodes': [0]}, {'nodes': [1]}]",
     2,
     0,
     {0, 0, 0},
     {2, 1, 0}},
    {SQUARE
     "'nodes': [{'mesh': 0, 'skin': 0, 'translation': [0, 0, 4]}], 'skins': [{'joints': [0]}]",
     2,
     0,
     {0, 0, 0},
     {2, 1, 0}},
    {SQUARE "'nodes': [{'mesh': 0, 'scale': [1, 1, 2], 'extensions': {'EXT_mesh_gpu_instancing': "
            "{'attributes': {'TRANSLATION': 6}}}}]",
     8,
     0,
     {0, 0, 0},
     {6, 4, 10}},
    {GLTF_MESH(
         "'attributes': {'POSITION': 6}, 'indices': 1") ", 'nodes': [{'mesh': 0, 'name': "
                                                        "'a-convcol'}, {'mesh': 0, 'name': 'a'}, "
                                                        "{'extensions': {'OMI_physics_body': "
                                                        "{'collider': {'shape': 0}}}}], "
                                                        "'extensions': {'OMI_physics_shape': "
                                                        "{'shapes': [{'type': 'box', 'box': "
                                                        "{'size': [2, 2, 2]}}]}}",
     16,
     0,
     {-1, -1, -1},
     {4, 3, 5}},
    {GLTF_MESH(
         "'attributes': {'POSITION': 0, 'JOINTS_0': 13, 'WEIGHTS_0': 14}, 'indices': 1, 'targets': "
         "[{'POSITION': 12}]") ", 'nodes': [{'mesh': 0, 'skin': 0, 'weights': [1]}], 'skins': "
                               "[{'joints': [0], 'inverseBindMatrices': 15}]",
     2,
     0,
     {2, 3, 0},
     {8, 6, 5}},
};
const int gltf_scene_sample_count = sizeof gltf_scene_samples / sizeof *gltf_scene_samples;
