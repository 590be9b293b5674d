/* What of a mesh file becomes the level. In glTF, ' stands for ". */
#include <math.h>
#include <string.h>

#include "service/base/rng.h"
#include "service/base/vec.h"
#include "service/codec/mesh/draft/convex_hull.h"
#include "service/codec/mesh/mesh_file.h"
#include "tests/codec/mesh/gltf_sample.h"
#include "tests/support/suite.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define SQUARE GLTF_MESH("'attributes': {'POSITION': 0}, 'indices': 1") ","
#define AT(z, name, more) "{'mesh': 0, 'name': '" name "', 'translation': [0, 0, " #z "]" more "}"
#define NODES(nodes) SQUARE "'nodes': [" nodes "]"
#define HIDDEN ", 'extensions': {'KHR_node_visibility': {'visible': false}}"
#define SHAPES(shapes) ", 'extensions': {'OMI_physics_shape': {'shapes': [" shapes "]}}"
#define BODY(body) "'extensions': {'OMI_physics_body': {" body "}}"
#define SOLID BODY("'collider': {'shape': 0}")
#define TRIMESH SHAPES("{'type': 'trimesh', 'trimesh': {'mesh': 0}}")

static const mesh_options for_godot = {.frame = FRAME_GODOT};

static level *import(const char *source, mesh_options options, problem *err)
{
    if (source[0] != '\'')
        return mesh_file_import(source, strlen(source), options, 10000, err);
    buffer file = gltf_sample(source, GLTF_BINARY);
    level *l = mesh_file_import(file.bytes, file.size, options, 10000, err);
    buffer_release(&file);
    return l;
}

static level *load(const char *source, mesh_options options)
{
    problem err = {0};
    level *l = import(source, options, &err);
    ck_assert_msg(l, "%s", err.detail);
    return l;
}

#define FACE(z) "v 0 0 " #z "\nv 1 0 " #z "\nv 0 1 " #z "\nf -1 -2 -3\n"

/* Each part lies at a whole depth, beyond its parent's. `kept` lists the depths that are in the
 * level. */
static const struct {
    const char *source, *include, *exclude, *kept, *left_out;
} selections[] = {
    {NODES(AT(1, "A-noimp", ", 'children': [1]") "," AT(2, "B", "") "," AT(3, "C-colonly",
                                                                           "") "," AT(4, "D", "")),
     NULL, NULL, "34", "A-noimp helper;B helper;"},
    {NODES(AT(1, "A_NavMesh.002", ", 'children': [1]") "," AT(2, "Bnavmesh", "") "," AT(
         5, "C$occonly x", "") "," AT(4, "D-occ", "")),
     NULL, NULL, "34", "A_NavMesh.002 helper;C$occonly x helper;"},
    {NODES(AT(1, "", HIDDEN ", 'children': [1, 2]") "," AT(2, "B", "") "," AT(3, "UBX_C", "")),
     NULL, NULL, "4", "/nodes/0 hidden;B hidden;"},
    {NODES(AT(1, "W", "") "," AT(2, "W_01", "") "," AT(3, "UCX_W_01", "") "," AT(4, "X", "") "," AT(
         5, "USP_X_00.001", "")),
     NULL, NULL, "135", "W_01 replaced;X replaced;"},
    {NODES(AT(1, "W", "") "," AT(2, "UCX_W_00", "")), NULL, "UCX_*", "1", "UCX_W_00 excluded;"},
    {NODES(AT(1, "W", "") "," AT(2, "UCX_W_00", "") "," AT(3, "X", "")), NULL, "W", "3",
     "W excluded;UCX_W_00 excluded;"},
    {NODES(AT(1, "W", "") "," AT(2, "UCX_W_00", "") "," AT(3, "X", "")), "W", NULL, "2",
     "W replaced;X not_included;"},
    {NODES(AT(1, "A1", "") "," AT(2, "A2", "") "," AT(3, "A3", HIDDEN) "," AT(4, "B [x]", HIDDEN)),
     "A?, B [x] ,", "*2", "14", "A2 excluded;A3 hidden;"},
    {NODES(AT(1, "Seen", "") "," AT(2, "Both", "," SOLID) "," AT(
         3, "Named-col", "") ",{'translation': [0, 0, 4]," BODY("'trigger': {'shape': 0}") "}")
         TRIMESH,
     NULL, NULL, "23", "Seen not_collision;"},
    {NODES(AT(1, "Seen", "") ",{" BODY("'trigger': {'shape': 0}") "}") TRIMESH, NULL, NULL, "1",
     ""},
    {NODES("{'children': [1]," BODY(
         "'type': 'trigger'") "}, {'extensions': {'OMI_physics_shape': {'shape': 0}}},"
                              "{'translation': [0, 0, 2], 'extensions': {'OMI_physics_shape': "
                              "{'shape': 0}, 'KHR_node_visibility': {'visible': false}}}")
         SHAPES("{'type': 'trimesh', 'mesh': 0}"),
     NULL, NULL, "2", ""},
    {FACE(1) "o W\ng Cube\n" FACE(2) "o UCX_W_00\ng Cube.001\n" FACE(3) "o N-navmesh\n" FACE(4),
     NULL, NULL, "13", "Cube replaced;N-navmesh helper;"},
    {"g caf\xe9 door\n" FACE(1) "g wall\n" FACE(2), NULL, "caf\xc3\xa9*", "2",
     "caf\xc3\xa9 door excluded;"},
};

static unsigned depths_of(level *l)
{
    const mesh *m = level_mesh(l);
    unsigned depths = 0;
    for (size_t i = 0; i < m->triangle_count; i++)
        depths |= 1U << (int)m->vertices[m->triangles[i].corners[0]].z;
    level_release(l);
    return depths;
}

START_TEST(the_level_is_what_an_engine_would_collide_with)
{
    arena memory = {0};
    mesh_report report = {.memory = &memory};
    const mesh_options options = {.frame = FRAME_GODOT,
                                  .include = selections[_i].include,
                                  .exclude = selections[_i].exclude,
                                  .report = &report};
    unsigned wanted = 0;
    for (const char *depth = selections[_i].kept; *depth; depth++)
        wanted |= 1U << (*depth - '0');
    ck_assert_uint_eq(depths_of(load(selections[_i].source, options)), wanted);
    buffer words = {0};
    for (size_t i = 0; i < report.left_out.count; i++)
        buffer_format(&words, "%s %s;", report.left_out.items[i].name,
                      msg_omission_names[report.left_out.items[i].why]);
    buffer_append(&words, "", 1);
    ck_assert_str_eq(words.bytes, selections[_i].left_out);
    buffer_release(&words);
    arena_release(&memory);
    ck_assert_uint_eq(mem_in_use(), 0);
}
END_TEST

#define ONE_SHAPE(shape) "'nodes': [{" SOLID "}]" SHAPES(shape)
#define SKINNED(weights)                                                                           \
    GLTF_MESH("'attributes': {'POSITION': 0, 'JOINTS_0': 13, 'WEIGHTS_0': " #weights               \
              "}, 'indices': 1")                                                                   \
    ","
#define MORPHS                                                                                     \
    "'meshes': [{'weights': [0, 1], 'primitives': [{'attributes': {'POSITION': 0}, 'indices': 1, " \
    "'targets': [{'POSITION': 4}, {'POSITION': 12}]}]}],"

static const struct {
    const char *source;
    size_t triangles;
    dvec3 min, max;
} shapes[] = {
    {ONE_SHAPE("{'type': 'box', 'box': {'size': [2, 4, 6]}}"), 12, {-1, -2, -3}, {1, 2, 3}},
    {ONE_SHAPE("{'type': 'sphere'}"), 960, {-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}},
    {ONE_SHAPE("{'type': 'capsule', 'capsule': {'radius': 1, 'height': 6}}"),
     1024,
     {-1, -3, -1},
     {1, 3, 1}},
    {ONE_SHAPE("{'type': 'capsule', 'capsule': {'radiusTop': 1, 'radiusBottom': 2, 'height': 6}}"),
     1024,
     {-2, -5, -2},
     {2, 4, 2}},
    {ONE_SHAPE("{'type': 'cylinder', 'radius': 1, 'height': 6}"), 128, {-1, -3, -1}, {1, 3, 1}},
    {SQUARE ONE_SHAPE("{'type': 'convex', 'convex': {'mesh': 0}}"), 2, {0, 0, 0}, {2, 1, 0}},
    {GLTF_MESH("'attributes': {'POSITION': 6}, 'indices': 1") ", 'nodes': [{'mesh': 0, 'name': "
                                                              "'A-convcolonly'}]",
     4,
     {0, 0, 0},
     {4, 3, 5}},
    /* The second target moves corner 1 by (4, 3, 5) and corner 2 by (1, 0, 0). */
    {MORPHS "'nodes': [{'mesh': 0}]", 2, {0, 0, 0}, {6, 3, 5}},
    {MORPHS "'nodes': [{'mesh': 0, 'weights': [0, 0.5], 'translation': [1, 0, 0]}]",
     2,
     {1, 0, 0},
     {5, 1.5, 2.5}},
    /* Every weight is on joint 0, which is outside the scene. Its bind matrix moves by (2, 3, 0).
     */
    {SKINNED(
         14) "'skins': [{'joints': [1], 'inverseBindMatrices': 15}], 'scenes': [{'nodes': [0]}],"
             "'nodes': [{'mesh': 0, 'skin': 0, 'translation': [9, 9, 9]}, {'scale': [2, 1, 1]}, "
             "{'children': [1], 'translation': [0, 0, 4]}]",
     2,
     {4, 3, 4},
     {8, 4, 4}},
    {SKINNED(13) "'skins': [{'joints': [1]}], 'nodes': [{'mesh': 0, 'skin': 0}, {'translation': "
                 "[0, 0, 4]}]",
     2,
     {0, 0, 0},
     {2, 1, 0}},
};

START_TEST(shapes_and_poses_have_their_bounds)
{
    level *l = load(shapes[_i].source, for_godot);
    const level_facts *facts = level_describe(l);
    ck_assert_uint_eq(facts->triangles, shapes[_i].triangles);
    ck_assert_uint_eq(facts->degenerate, 0);
    ck_assert_double_le(vec_distance(facts->min, shapes[_i].min), 1e-6);
    ck_assert_double_le(vec_distance(facts->max, shapes[_i].max), 1e-6);
    level_release(l);
    ck_assert_uint_eq(mem_in_use(), 0);
}
END_TEST

START_TEST(a_sphere_is_closed_and_within_a_hundredth_of_its_radius)
{
    level *l = load(ONE_SHAPE("{'type': 'sphere', 'sphere': {'radius': 1}}"), for_godot);
    rng r = {3};
    for (int i = 0; i < 2000; i++) {
        const dvec3 way = {rng_uniform(&r) - 0.5, rng_uniform(&r) - 0.5, rng_uniform(&r) - 0.5};
        const sweep ray = {.direction = vec_unit_or(way, (dvec3){1, 0, 0}), .range = 2};
        level_hit hit;
        ck_assert(level_cast(l, &ray, (level_filter){0}, &hit));
        ck_assert_double_eq_tol(hit.touch.distance, 0.995, 0.0051);
    }
    level_release(l);
}
END_TEST

/* Whole coordinates from a small range give many equal, collinear and coplanar points. */
START_TEST(a_hull_is_closed_and_has_no_point_outside)
{
    rng r = {(uint64_t)_i + 1};
    problem err;
    mesh_draft d = mesh_draft_begin(1000);
    for (int i = 0; i < 30 + 5 * _i; i++) {
        double p[3];
        for (int j = 0; j < 3; j++)
            p[j] = floor(rng_uniform(&r) * (_i % 2 ? 3 : 1000));
        ck_assert(mesh_draft_add_vertex(&d, (dvec3){p[0], p[1], p[2]}, &err));
    }
    ck_assert(mesh_draft_add_face(&d, (uint32_t[]){0, 1, 2}, 3, 0, &err));
    ck_assert(convex_hull_wrap(&d, 0, 0, &err));
    ck_assert_uint_ge(d.triangles.count, 4);
    dvec3 all_normals = {0, 0, 0};
    for (const mesh_triangle *t = d.triangles.items; t < d.triangles.items + d.triangles.count;
         t++) {
        const dvec3 *v = d.vertices.items, a = v[t->corners[0]];
        const dvec3 normal = vec_cross(vec_sub(v[t->corners[1]], a), vec_sub(v[t->corners[2]], a));
        all_normals = vec_add(all_normals, normal);
        for (size_t i = 0; i < d.vertices.count; i++)
            ck_assert(vec_dot(vec_sub(v[i], a), normal) <= 0.01 * vec_length(normal));
    }
    ck_assert(vec_is_zero(all_normals));
    mesh_draft_release(&d);
}
END_TEST

START_TEST(collision_takes_the_material_of_the_mesh_that_it_replaces)
{
    level *l = load("'materials': [{'name': 'oak'}], 'meshes': [{'primitives': [{'attributes': "
                    "{'POSITION': 0}, 'material': 0}]},"
                    "{'primitives': [{'attributes': {'POSITION': 0}}]}], 'nodes': [{'mesh': 0, "
                    "'name': 'W'}, {'mesh': 1, 'name': 'UCX_W'}]",
                    for_godot);
    ck_assert_uint_eq(level_describe(l)->material_count, 1);
    ck_assert_str_eq(level_describe(l)->materials[0], "oak");
    level_release(l);
}
END_TEST

static const struct {
    const char *source, *words;
} refusals[] = {
    {NODES(AT(1, "A-navmesh", "")), "left out, starting with \"A-navmesh\" (helper)"},
    {"'nodes': [{'name': 'Hills', " SOLID "}]" SHAPES("{'type': ''}"),
     "\"Hills\" has a shape of the unknown type"},
    {"'nodes': [{" SOLID "}]", "at /nodes/0: its collider has shape 0, which the file lacks"},
    {ONE_SHAPE("{'type': 'sphere', 'radius': 1e300}"), "at /nodes/0: the vertex has a coordinate"},
    {GLTF_MESH(
         "'attributes': {'POSITION': 0, 'JOINTS_0': 14, 'WEIGHTS_0': 14}") ", 'skins': [{'joints': "
                                                                           "[0]}], 'nodes': "
                                                                           "[{'mesh': 0, 'skin': "
                                                                           "0}]",
     "names joint 9, and its skin has 1"},
    {GLTF_MESH(
         "'attributes': {'POSITION': 0}, 'targets': [{'POSITION': 7}]") ", 'nodes': [{'mesh': 0, "
                                                                        "'weights': [1]}]",
     "targets/0/POSITION: it has 3 elements and needs 4"},
    {"\n# Blender v2.79 (sub 0) OBJ File: ''\n" FACE(1), "add from=blender"},
};

START_TEST(a_file_that_would_give_a_wrong_level_is_refused)
{
    problem err = {0};
    ck_assert_ptr_null(import(refusals[_i].source, (mesh_options){0}, &err));
    ck_assert_msg(strstr(err.detail, refusals[_i].words), "got \"%s\"", err.detail);
    ck_assert_uint_eq(mem_in_use(), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_level_is_what_an_engine_would_collide_with, 0,
                        COUNT(selections));
    tcase_add_loop_test(tests, shapes_and_poses_have_their_bounds, 0, COUNT(shapes));
    tcase_add_test(tests, a_sphere_is_closed_and_within_a_hundredth_of_its_radius);
    tcase_add_loop_test(tests, a_hull_is_closed_and_has_no_point_outside, 0, 20);
    tcase_add_test(tests, collision_takes_the_material_of_the_mesh_that_it_replaces);
    tcase_add_loop_test(tests, a_file_that_would_give_a_wrong_level_is_refused, 0, COUNT(refusals));
}
