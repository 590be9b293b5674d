/* Mesh files. An input's size picks its frames. */
#include <stdlib.h>
#include <string.h>

#include "service/base/mem.h"
#include "service/base/vec.h"
#include "service/codec/mesh/level_file.h"
#include "tests/codec/mesh/gltf_sample.h"
#include "tests/fuzz/fuzz.h"

static void check_stored(const level *l, size_t max_triangles)
{
    buffer file = {0};
    problem err = {0};
    level_label label = {.digest = "0"};
    level_file_write(&file, l, &label, &err);
    level *again = level_file_read((byte_span){file.bytes, file.size}, max_triangles, &label, &err);
    REQUIRE(again, "%s", err.detail);
    const mesh *a = level_mesh(l), *b = level_mesh(again);
    REQUIRE(a->vertex_count == b->vertex_count && a->triangle_count == b->triangle_count &&
                memcmp((const void *)a->vertices, b->vertices, a->vertex_count * sizeof(dvec3)) ==
                    0 &&
                memcmp(a->triangles, b->triangles, a->triangle_count * sizeof(mesh_triangle)) == 0,
            "a stored level differs");
    level_release(again);
    buffer_release(&file);
}

static void cast_across(const level *l, double radius)
{
    const level_facts *facts = level_describe(l);
    const dvec3 across = vec_sub(facts->max, facts->min);
    const sweep path = {.origin = facts->min,
                        .direction = vec_unit_or(across, (dvec3){1, 0, 0}),
                        .range = vec_length(across),
                        .radius = radius};
    level_hit hit;
    const bool hits = level_cast(l, &path, (level_filter){0}, &hit);
    REQUIRE(hits == level_blocks(l, &path, (level_filter){0}), "the two searches disagree");
    REQUIRE(!hits || isfinite(hit.touch.distance + vec_length(hit.touch.normal)),
            "a hit is not finite");
}

static void import(byte_span file)
{
    const size_t most = (size_t)fuzz_settings()->limits.process.max_triangles,
                 before = mem_in_use();
    const mesh_options frames = {.frame = file.size % FRAME_COUNT,
                                 .has_from = file.size % 3 == 0,
                                 .from = file.size % FILE_FRAME_COUNT,
                                 .exclude = file.size % 2 ? "*1" : NULL};
    problem err = {0};
    level *l = mesh_file_import(file.bytes, file.size, frames, most, &err);
    if (l) {
        REQUIRE(level_mesh(l)->triangle_count <= most, "the limit was passed");
        cast_across(l, 0);
        cast_across(l, 0.5);
        check_stored(l, most);
        level_release(l);
    } else {
        REQUIRE(err.code == PROBLEM_INVALID || err.code == PROBLEM_TOO_LARGE, "%s", err.detail);
    }
    REQUIRE(mem_in_use() == before, "memory is left over");
}

/* JSON, a NUL and a buffer become a .glb, so that the JSON can change its length. */
static void import_gltf(byte_span input)
{
    const char *gap =
        input.size > 0 && input.bytes[0] == '{' ? memchr(input.bytes, 0, input.size) : NULL;
    if (!gap) {
        import(input);
        return;
    }
    const size_t json_size = (size_t)(gap - input.bytes);
    buffer file = {0};
    gltf_pack(&file, input.bytes, json_size, gap + 1, input.size - json_size - 1);
    char *exact = fuzz_copy((byte_span){file.bytes, file.size});
    import((byte_span){exact, file.size});
    free(exact);
    buffer_release(&file);
}

const fuzz_target fuzz_obj = {"obj", import, NULL};
const fuzz_target fuzz_gltf = {"gltf", import_gltf, NULL};
