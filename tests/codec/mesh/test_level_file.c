/* Levels' frames, digests and stored form. */
#include <string.h>

#include "service/base/mem.h"
#include "service/base/vec.h"
#include "service/codec/mesh/level_file.h"
#include "tests/codec/mesh/gltf_sample.h"
#include "tests/support/suite.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

static const char obj[] = "v 1 2 3\nv 0 0 0\nv 0.1 0 0\nf 1 2 3\nusemtl brick\nf 3 2 2\n";

static level *import(mesh_frames frames)
{
    return mesh_file_import(obj, strlen(obj), frames, 100, &(problem){0});
}

/* Where the file's (1, 2, 3) goes. */
static const struct {
    mesh_frames frames;
    dvec3 point;
} conversions[] = {
    {{.frame = FRAME_DEFAULT}, {1, 2, 3}},
    {{.frame = FRAME_UNREAL}, {1, 2, 3}},
    {{FRAME_QUAKE, true, FILE_FRAME_QUAKE}, {1, 2, 3}},
    {{FRAME_DEFAULT, true, FILE_FRAME_GLTF}, {3, 1, 2}},
    {{FRAME_UNREAL, true, FILE_FRAME_GLTF}, {300, -100, 200}},
    {{FRAME_UNITY, true, FILE_FRAME_GLTF}, {-1, 2, 3}},
    {{FRAME_GODOT, true, FILE_FRAME_GLTF}, {-1, 2, -3}},
    {{FRAME_UNREAL, true, FILE_FRAME_DEFAULT}, {100, -200, 300}},
    {{FRAME_UNITY, true, FILE_FRAME_UNREAL}, {0.02, 0.03, 0.01}},
    {{FRAME_UNITY, true, FILE_FRAME_GODOT}, {1, 2, -3}},
    {{FRAME_GODOT, true, FILE_FRAME_UNITY}, {1, 2, -3}},
    {{FRAME_DEFAULT, true, FILE_FRAME_QUAKE}, {0.0254, 0.0508, 0.0762}},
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
    const mesh_frames frames = {FRAME_UNREAL, true, FILE_FRAME_DEFAULT};
    problem err;
    ck_assert_ptr_null(mesh_file_import(far, strlen(far), frames, 100, &err));
    ck_assert_ptr_nonnull(
        strstr(err.detail, "in the frame \"unreal\": the vertex has a coordinate"));
}
END_TEST

START_TEST(digests_are_equal_only_when_the_frames_mean_the_same)
{
    enum { FROMS = FILE_FRAME_COUNT + 1, CASES = FRAME_COUNT * FROMS };
    buffer glb = gltf_sample(gltf_scene_samples[0].members, GLTF_BINARY);
    const byte_span file = _i ? (byte_span){glb.bytes, glb.size} : (byte_span){obj, strlen(obj)};
    char digests[CASES][LEVEL_DIGEST_SIZE];
    int meanings[CASES];
    for (int i = 0; i < CASES; i++) {
        const mesh_frames frames = {i / FROMS, i % FROMS < FILE_FRAME_COUNT, i % FROMS};
        mesh_file_digest(file.bytes, file.size, frames, digests[i]);
        meanings[i] = frames.has_from ? i : i - FILE_FRAME_COUNT + (_i ? 0 : i / FROMS + 1);
        for (int j = 0; j < i; j++)
            ck_assert((strcmp(digests[i], digests[j]) == 0) == (meanings[i] == meanings[j]));
    }
    buffer_release(&glb);
}
END_TEST

static buffer stored(void)
{
    level *l = import((mesh_frames){0});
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
    tcase_add_loop_test(tests, digests_are_equal_only_when_the_frames_mean_the_same, 0, 2);
    tcase_add_test(tests, a_stored_level_comes_back_bit_for_bit);
    tcase_add_loop_test(tests, any_changed_byte_or_index_out_of_range_is_refused, 0, 2);
}
