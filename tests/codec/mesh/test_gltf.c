/* glTF files, in which ' stands for ". */
#include <string.h>

#include "service/base/mem.h"
#include "service/base/rng.h"
#include "service/base/vec.h"
#include "service/codec/mesh/mesh_file.h"
#include "tests/codec/mesh/gltf_sample.h"
#include "tests/support/suite.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define SQUARE GLTF_MESH("'attributes': {'POSITION': 0}, 'indices': 1")
#define ONE_NODE "'nodes': [{'mesh': 0}],"

static const mesh_options as_written = {.frame = FRAME_GODOT};

static level *try_load(const char *members, gltf_packing packing, size_t most, problem *err)
{
    buffer file = gltf_sample(members, packing);
    level *l = mesh_file_import(file.bytes, file.size, as_written, most, err);
    buffer_release(&file);
    return l;
}

static level *load(const char *members, gltf_packing packing)
{
    problem err = {0};
    level *l = try_load(members, packing, 100000, &err);
    ck_assert_msg(l, "%s", err.detail);
    return l;
}

static void check_near(dvec3 got, dvec3 wanted, double tolerance)
{
    ck_assert_msg(vec_distance(got, wanted) <= tolerance, "got %g %g %g, wanted %g %g %g", got.x,
                  got.y, got.z, wanted.x, wanted.y, wanted.z);
}

static void check_refusal(const level *l, const problem *err, problem_code code, const char *words)
{
    ck_assert_ptr_null(l);
    ck_assert_msg(strstr(err->detail, words), "\"%s\" lacks \"%s\"", err->detail, words);
    ck_assert_int_eq(err->code, code);
    ck_assert_str_eq(err->pointer, "");
    ck_assert_uint_eq(mem_in_use(), 0);
}

START_TEST(each_scene_has_its_triangles_and_bounds)
{
    const gltf_scene_sample *scene = &gltf_scene_samples[_i / 2];
    level *l = load(scene->members, _i % 2 ? GLTF_BINARY : GLTF_EMBEDDED);
    const level_facts *facts = level_describe(l);
    ck_assert_uint_eq(facts->triangles, scene->triangles);
    ck_assert_uint_eq(facts->degenerate, scene->degenerate);
    check_near(facts->min, scene->min, 1e-6);
    check_near(facts->max, scene->max, 1e-6);
    level_release(l);
    ck_assert_uint_eq(mem_in_use(), 0);
}
END_TEST

/* Bounds would not tell a strip from a fan. */
START_TEST(a_strip_and_a_fan_join_different_corners)
{
    level *l =
        load(ONE_NODE "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'mode': 5},"
                      "{'attributes': {'POSITION': 0}, 'mode': 6}]}]",
             GLTF_BINARY);
    const dvec3 square[] = {{0, 0, 0}, {2, 0, 0}, {2, 1, 0}, {0, 1, 0}};
    const int corners[4][3] = {{0, 1, 2}, {1, 2, 3}, {0, 1, 2}, {0, 2, 3}};
    const mesh *m = level_mesh(l);
    ck_assert(m->triangle_count == 4 && m->vertex_count == 8);
    for (int i = 0; i < 12; i++)
        check_near(m->vertices[m->triangles[i / 3].corners[i % 3]], square[corners[i / 3][i % 3]],
                   0);
    level_release(l);
}
END_TEST

START_TEST(materials_are_named_once_each_and_only_if_used)
{
    level *l = load(ONE_NODE "'materials': [{'name': 'unused'}, {'name': 'b\\u00e9ton brut'}, {},"
                             "{'name': 'b\\u00e9ton brut'}], 'meshes': [{'primitives': ["
                             "{'attributes': {'POSITION': 0}, 'material': 1},"
                             "{'attributes': {'POSITION': 0}, 'material': 0, 'mode': 1},"
                             "{'attributes': {'POSITION': 0}, 'material': 2},"
                             "{'attributes': {'POSITION': 0}, 'material': 3},"
                             "{'attributes': {'POSITION': 0}}]}]",
                    GLTF_EMBEDDED);
    const mesh *m = level_mesh(l);
    ck_assert(m->material_count == 2 && m->triangle_count == 4);
    for (int i = 0; i < 4; i++)
        ck_assert_str_eq(m->materials[m->triangles[i].material], i % 2 ? "" : "b\xc3\xa9ton brut");
    level_release(l);
}
END_TEST

/* The reference moves the point up the chain, a node at a time, by Rodrigues' formula. */
START_TEST(a_chain_of_nodes_moves_a_point_as_its_steps_do)
{
    rng r = {(uint64_t)_i};
    buffer text = {0};
    dvec3 point = {2, 1, 0};
    buffer_text(&text, SQUARE ", 'nodes': [");
    for (int i = 0; i <= _i % 6; i++) {
        dvec3 v[3];
        for (int j = 0; j < 3; j++)
            v[j] = (dvec3){rng_gaussian(&r), rng_gaussian(&r), rng_gaussian(&r)};
        const dvec3 axis = vec_unit_or(v[0], v[0]), shift = v[1], scale = v[2];
        const double angle = 6 * rng_uniform(&r);
        const dvec3 q = vec_scale(axis, sin(angle / 2));
        buffer_format(&text, i > 0 ? ", {'children': [%d]," : "{'mesh': 0,", i - 1);
        buffer_format(&text, "'rotation': [%.9f, %.9f, %.9f, %.9f],", q.x, q.y, q.z,
                      cos(angle / 2));
        buffer_format(&text, "'translation': [%.9f, %.9f, %.9f], 'scale': [%.9f, %.9f, %.9f]}",
                      shift.x, shift.y, shift.z, scale.x, scale.y, scale.z);
        const dvec3 p = {point.x * scale.x, point.y * scale.y, point.z * scale.z};
        point = vec_along(vec_along(shift, p, cos(angle)), vec_cross(axis, p), sin(angle));
        point = vec_along(point, axis, vec_dot(axis, p) * (1 - cos(angle)));
    }
    buffer_append(&text, "]", 2);
    level *l = load(text.bytes, GLTF_BINARY);
    check_near(level_mesh(l)->vertices[2], point, 1e-5);
    level_release(l);
    buffer_release(&text);
}
END_TEST

START_TEST(nodes_may_nest_deeper_than_a_stack)
{
    buffer text = {0};
    buffer_text(&text, SQUARE ", 'nodes': [{'mesh': 0}");
    for (int i = 0; i < 20000; i++)
        buffer_format(&text, ", {'children': [%d], 'translation': [0, 0, 1]}", i);
    buffer_append(&text, "]", 2);
    level *l = load(text.bytes, GLTF_BINARY);
    check_near(level_describe(l)->max, (dvec3){2, 1, 20000}, 0);
    level_release(l);
    buffer_release(&text);
}
END_TEST

START_TEST(the_triangle_limit_counts_every_copy_before_any_is_made)
{
    static const char thrice[] = SQUARE ", 'nodes': [{'mesh': 0}, {'mesh': 0}, {'mesh': 0}]";
    problem err = {0};
    level *l = try_load(thrice, GLTF_BINARY, 6, &err);
    ck_assert_uint_eq(level_describe(l)->triangles, 6);
    level_release(l);
    check_refusal(try_load(thrice, GLTF_BINARY, 5, &err), &err, PROBLEM_TOO_LARGE,
                  "more than max_triangles (5)");

    /* The first mesh's bad index would be met first, if anything were built. */
    l = try_load("'meshes': [{'primitives': [{'attributes': {'POSITION': 7}, 'indices': 1}]}],"
                 "'nodes': [{'mesh': 0}, {'mesh': 0, 'extensions': {'EXT_mesh_gpu_instancing': "
                 "{'attributes': {'TRANSLATION': 8}}}}]",
                 GLTF_BINARY, SIZE_MAX, &err);
    check_refusal(l, &err, PROBLEM_TOO_LARGE, "more than max_triangles");
}
END_TEST

static const struct {
    const char *members, *words;
} mistakes[] = {
    {SQUARE, "no triangles: its default scene has no node with a mesh"},
    {ONE_NODE GLTF_MESH("'attributes': {'POSITION': 0}, 'mode': 3"), "only points and lines"},
    {ONE_NODE GLTF_MESH("'attributes': {'POSITION': 0}, 'mode': 7"), "there is no mode 7"},
    {ONE_NODE GLTF_MESH("'attributes': {'POSITION': 7}, 'indices': 1"),
     "at /meshes/0/primitives/0: the vertex index 3 is out of range: the primitive has 3 vertices"},
    {ONE_NODE GLTF_MESH("'attributes': {'POSITION': 99}"),
     "at /meshes/0/primitives/0/attributes/POSITION: the index 99 is out of range"},
    {ONE_NODE GLTF_MESH("'attributes': {'POSITION': 0}, 'material': 0"), "has 0 materials"},
    {ONE_NODE GLTF_MESH("'attributes': {'POSITION': 1}"), "at /accessors/1/type: expected VEC3"},
    {ONE_NODE GLTF_MESH("'attributes': {'POSITION': 9}"), "5 elements run past the end"},
    {ONE_NODE GLTF_MESH("'attributes': {'POSITION': 10}"), "out of range or out of order"},
    {ONE_NODE GLTF_MESH("'attributes': {'POSITION': 11}"),
     "outside buffer, \"/etc/hostname\", and the daemon opens no file or URL; export it as one"},
    {ONE_NODE GLTF_MESH("'attributes': {'POSITION': 8}, 'extensions': "
                        "{'KHR_draco_mesh_compression': {}}"),
     "compressed with Draco"},
    {SQUARE ", 'extensionsRequired': ['KHR_draco_mesh_compression']", "compression turned off"},
    {SQUARE ", 'extensionsRequired': ['EXT_meshopt_compression']", "compressed with meshopt"},
    {SQUARE ", 'extensionsRequired': ['ACME_nurbs']", "requires the extension ACME_nurbs"},
    {SQUARE ", 'nodes': [{'mesh': 1}]", "at /nodes/0/mesh: the index 1 is out of range"},
    {SQUARE ", 'nodes': [{'mesh': -1}]", "at /nodes/0/mesh: expected a whole number"},
    {SQUARE ", 'nodes': [{'mesh': 0, 'scale': 2}]", "at /nodes/0/scale: expected 3 numbers"},
    {SQUARE ", 'nodes': [{'mesh': 0, 'scale': [1, 0, 1]}]", "all 2 are degenerate"},
    {SQUARE ", 'nodes': [{'mesh': 0, 'scale': [1e10, 1, 1]}]", "a coordinate beyond"},
    {SQUARE ", 'nodes': [{'mesh': 0, 'scale': [1e300, 1, 1]}]", "not a finite number"},
    {SQUARE ", 'nodes': [{'mesh': 0}, {'children': [2]}, {'children': [1]}]",
     "node 1 is in a cycle"},
    {SQUARE ", 'scenes': [{'nodes': [0]}], 'nodes': [{'children': [1]}, {'children': [0]}]",
     "at /nodes/1/children/0: node 0 is in a cycle"},
    {SQUARE ", 'scenes': [{}], 'scene': 1", "at /scene: the index 1 is out of range"},
    {"'meshes': {'box': {}}", "is glTF 1.0, which is not read; export the mesh as glTF 2.0"},
    {"\n\n'nodes': [,]", "bad JSON at line 3, column 11"},
};

START_TEST(a_bad_file_is_refused_with_its_cause_and_place)
{
    problem err = {0};
    const level *l =
        try_load(mistakes[_i / 2].members, _i % 2 ? GLTF_BINARY : GLTF_EMBEDDED, 100, &err);
    check_refusal(l, &err, PROBLEM_INVALID, mistakes[_i / 2].words);
}
END_TEST

START_TEST(a_binary_file_that_is_cut_short_or_old_is_refused)
{
    buffer file = gltf_sample(ONE_NODE SQUARE, GLTF_BINARY);
    problem err = {0};
    for (size_t size = 4; size < file.size; size++) {
        ck_assert_ptr_null(mesh_file_load(file.bytes, size, 100, &err));
        ck_assert_ptr_nonnull(strstr(err.detail, "cut short"));
    }
    file.bytes[4] = 9;
    ck_assert_ptr_null(mesh_file_load(file.bytes, file.size, 100, &err));
    ck_assert_ptr_nonnull(strstr(err.detail, "--data-binary"));
    file.bytes[4] = 1;
    const level *l = mesh_file_load(file.bytes, file.size, 100, &err);
    buffer_release(&file);
    check_refusal(l, &err, PROBLEM_INVALID, "is glTF 1.0");
}
END_TEST

START_TEST(the_text_may_be_utf16_with_a_mark)
{
    buffer file = gltf_sample(ONE_NODE SQUARE, GLTF_EMBEDDED), wide = {0};
    buffer_append(&wide, "\xff\xfe\n", 4);
    for (size_t i = 0; i < file.size; i++)
        buffer_append(&wide, (char[]){file.bytes[i], 0}, 2);
    level *l = mesh_file_load(wide.bytes, wide.size, 100, &(problem){0});
    check_near(level_describe(l)->max, (dvec3){0, 2, 1}, 0);
    level_release(l);
    buffer_release(&file);
    buffer_release(&wide);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_scene_has_its_triangles_and_bounds, 0,
                        2 * gltf_scene_sample_count);
    tcase_add_test(tests, a_strip_and_a_fan_join_different_corners);
    tcase_add_test(tests, materials_are_named_once_each_and_only_if_used);
    tcase_add_loop_test(tests, a_chain_of_nodes_moves_a_point_as_its_steps_do, 0, 18);
    tcase_add_test(tests, nodes_may_nest_deeper_than_a_stack);
    tcase_add_test(tests, the_triangle_limit_counts_every_copy_before_any_is_made);
    tcase_add_loop_test(tests, a_bad_file_is_refused_with_its_cause_and_place, 0,
                        2 * COUNT(mistakes));
    tcase_add_test(tests, a_binary_file_that_is_cut_short_or_old_is_refused);
    tcase_add_test(tests, the_text_may_be_utf16_with_a_mark);
}
