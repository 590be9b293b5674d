/* Levels' frames, digests and stored form. */
#include <string.h>

#include "service/base/mem.h"
#include "service/base/vec.h"
#include "service/codec/mesh/level_file.h"
#include "tests/codec/mesh/gltf_sample.h"
#include "tests/support/suite.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

#define FROM(level_frame, file_frame)                                                              \
    {                                                                                              \
        .frame = (level_frame), .has_from = true, .from = (file_frame)                             \
    }

static const char obj[] = "v 1 2 3\nv 0 0 0\nv 0.1 0 0\nf 1 2 3\nusemtl brick\nf 3 2 2\n";

static level *import(mesh_options frames)
{
    return mesh_file_import(obj, strlen(obj), frames, 100, &(problem){0});
}

/* Where the file's (1, 2, 3) goes. */
static const struct {
    mesh_options frames;
    dvec3 point;
} conversions[] = {
    {{.frame = FRAME_DEFAULT}, {1, 2, 3}},
    {{.frame = FRAME_UNREAL}, {1, 2, 3}},
    {FROM(FRAME_QUAKE, FILE_FRAME_QUAKE), {1, 2, 3}},
    {FROM(FRAME_DEFAULT, FILE_FRAME_GLTF), {3, 1, 2}},
    {FROM(FRAME_UNREAL, FILE_FRAME_GLTF), {300, -100, 200}},
    {FROM(FRAME_UNITY, FILE_FRAME_GLTF), {-1, 2, 3}},
    {FROM(FRAME_GODOT, FILE_FRAME_GLTF), {-1, 2, -3}},
    {FROM(FRAME_UNREAL, FILE_FRAME_DEFAULT), {100, -200, 300}},
    {FROM(FRAME_UNITY, FILE_FRAME_UNREAL), {0.02, 0.03, 0.01}},
    {FROM(FRAME_UNITY, FILE_FRAME_GODOT), {1, 2, -3}},
    {FROM(FRAME_GODOT, FILE_FRAME_UNITY), {1, 2, -3}},
    {FROM(FRAME_DEFAULT, FILE_FRAME_QUAKE), {0.0254, 0.0508, 0.0762}},
    {FROM(FRAME_DEFAULT, FILE_FRAME_BLENDER), {1, -3, 2}},
    {FROM(FRAME_UNREAL, FILE_FRAME_BLENDER), {100, 300, 200}},
    {FROM(FRAME_GODOT, FILE_FRAME_BLENDER), {1, 2, 3}},
    {FROM(FRAME_UNITY, FILE_FRAME_BLENDER), {-1, 2, 3}},
};

START_TEST(forward_right_and_up_stay_so_in_the_levels_frame)
{
    level *l = import(conversions[_i].frames);
    ck_assert_double_le(vec_distance(level_mesh(l)->vertices[0], conversions[_i].point), 1e-16);
    level_release(l);
}
END_TEST

START_TEST(a_vertex_must_be_in_range_once_converted)
{
    static const char far[] = "v 2e7 0 0\nv 0 0 0\nv 0 1 0\nf 1 2 3\n";
    const mesh_options frames = FROM(FRAME_UNREAL, FILE_FRAME_DEFAULT);
    problem err;
    ck_assert_ptr_null(mesh_file_import(far, strlen(far), frames, 100, &err));
    ck_assert_ptr_nonnull(
        strstr(err.detail, "in the frame \"unreal\": the vertex has a coordinate"));
}
END_TEST

static bool is_same_mesh(const mesh_draft *a, const mesh_draft *b)
{
    bool same = a->vertices.count == b->vertices.count && a->triangles.count == b->triangles.count;
    for (size_t i = 0; same && i < a->vertices.count; i++)
        same = vec_equal(a->vertices.items[i], b->vertices.items[i]);
    return same;
}

/* Every frame, `from` and `raw`, for an OBJ file, a plain glTF file and one with a helper. */
START_TEST(equal_digests_mean_equal_geometry_and_frame)
{
    enum { FROMS = FILE_FRAME_COUNT + 1, CASES = 2 * FRAME_COUNT * FROMS };
    buffer glb = gltf_sample(
        _i == 1 ? gltf_scene_samples[0].members
                : GLTF_MESH("'attributes': {'POSITION': 6}") ", 'nodes': [{'mesh': 0}, {'mesh': 0, "
                                                             "'name': 'a-noimp'}]",
        GLTF_BINARY);
    const byte_span file = _i ? (byte_span){glb.bytes, glb.size} : (byte_span){obj, strlen(obj)};
    mesh_import reads[CASES];
    mesh_options options[CASES];
    for (int i = 0; i < CASES; i++) {
        options[i] = (mesh_options){.frame = i / 2 / FROMS,
                                    .has_from = i / 2 % FROMS < FILE_FRAME_COUNT,
                                    .from = i / 2 % FROMS,
                                    .is_raw = i % 2};
        ck_assert(mesh_file_read(file.bytes, file.size, options[i], 100, &reads[i], &(problem){0}));
        for (int j = 0; j < i; j++)
            if (strcmp(reads[i].digest, reads[j].digest) == 0)
                ck_assert(options[i].frame == options[j].frame &&
                          is_same_mesh(&reads[i].draft, &reads[j].draft));
        if (options[i].is_raw && options[i].has_from)
            ck_assert((strcmp(reads[i].digest, reads[i - 1].digest) == 0) == (_i < 2));
    }
    for (int i = 0; i < CASES; i++)
        mesh_import_release(&reads[i]);
    buffer_release(&glb);
}
END_TEST

static buffer stored(void)
{
    level *l = import((mesh_options){0});
    buffer file = {0};
    const level_label label = {"abc", FRAME_GODOT};
    ck_assert(level_file_write(&file, l, &label, &(problem){0}));
    level_release(l);
    return file;
}

START_TEST(a_stored_level_comes_back_bit_for_bit)
{
    buffer file = stored();
    level_label label;
    level *l = level_file_read((byte_span){file.bytes, file.size}, 2, &label, &(problem){0});
    ck_assert(strcmp(label.digest, "abc") == 0 && label.frame == FRAME_GODOT);
    const mesh *m = level_mesh(l);
    const dvec3 vertices[] = {{1, 2, 3}, {0, 0, 0}, {0.1, 0, 0}};
    const uint32_t triangles[] = {0, 1, 2, 0, 2, 1, 1, 1}; /* Three corners, then a material. */
    ck_assert(m->vertex_count == 3 && m->triangle_count == 2 && m->material_count == 2);
    for (size_t i = 0; i < 3; i++)
        ck_assert(vec_equal(m->vertices[i], vertices[i]));
    ck_assert(memcmp(m->triangles, triangles, sizeof triangles) == 0);
    ck_assert(strcmp(m->materials[0], "") == 0 && strcmp(m->materials[1], "brick") == 0);
    level_release(l);
    buffer_release(&file);
}
END_TEST

START_TEST(any_changed_byte_or_index_out_of_range_is_refused)
{
    enum { HEADING_SIZE = 12 };
    buffer file = stored();
    const byte_span bytes = {file.bytes, file.size};
    problem err;
    for (size_t i = 0; i < file.size; i++) {
        file.bytes[i] ^= 2;
        ck_assert_ptr_null(level_file_read(bytes, 2, &(level_label){0}, &err));
        ck_assert_int_eq(err.code, PROBLEM_MALFORMED);
        file.bytes[i] ^= 2;
    }
    file.bytes[file.size - (_i ? 4 : 8)] = _i ? 2 : 3; /* The last material, or the last corner. */
    chunk_close(&file, HEADING_SIZE);
    ck_assert_ptr_null(level_file_read(bytes, 2, &(level_label){0}, &err));
    ck_assert_str_eq(err.detail, "the stored level has an index out of range");
    buffer_release(&file);
    ck_assert_uint_eq(mem_in_use(), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, forward_right_and_up_stay_so_in_the_levels_frame, 0,
                        COUNT(conversions));
    tcase_add_test(tests, a_vertex_must_be_in_range_once_converted);
    tcase_add_loop_test(tests, equal_digests_mean_equal_geometry_and_frame, 0, 3);
    tcase_add_test(tests, a_stored_level_comes_back_bit_for_bit);
    tcase_add_loop_test(tests, any_changed_byte_or_index_out_of_range_is_refused, 0, 2);
}
