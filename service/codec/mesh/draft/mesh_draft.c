#include "service/codec/mesh/draft/mesh_draft.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "service/base/utf8.h"

/* Vertices that a file may have beyond three for each triangle that it is allowed. */
enum { SPARE_VERTICES = 1024 };

mesh_draft mesh_draft_begin(size_t max_triangles)
{
    return (mesh_draft){.max_triangles = max_triangles < LEVEL_MAX_TRIANGLES ? max_triangles
                                                                             : LEVEL_MAX_TRIANGLES};
}

bool mesh_draft_check_vertex(dvec3 vertex, problem *err)
{
    if (isnan(vertex.x) || isnan(vertex.y) || isnan(vertex.z))
        return problem_fail(err, PROBLEM_INVALID, NULL,
                            "a vertex is not a finite number; repair or delete it and export the "
                            "mesh again");
    if (fabs(vertex.x) > LEVEL_MAX_COORDINATE || fabs(vertex.y) > LEVEL_MAX_COORDINATE ||
        fabs(vertex.z) > LEVEL_MAX_COORDINATE)
        return problem_fail(err, PROBLEM_INVALID, NULL,
                            "the vertex has a coordinate beyond %.0f; delete the stray "
                            "vertex, or export the mesh in the world's unit",
                            LEVEL_MAX_COORDINATE);
    return true;
}

bool mesh_draft_add_vertex(mesh_draft *draft, dvec3 vertex, problem *err)
{
    if (!mesh_draft_check_vertex(vertex, err))
        return false;
    if (draft->vertices.count >= 3 * draft->max_triangles + SPARE_VERTICES)
        return problem_fail(err, PROBLEM_TOO_LARGE, NULL,
                            "there are more vertices than max_triangles (%zu) triangles "
                            "can use; export a simpler collision mesh, or raise max_triangles",
                            draft->max_triangles);
    if (!ARRAY_RESERVE(&draft->vertices, draft->vertices.count + 1))
        return problem_no_memory(err);
    draft->vertices.items[draft->vertices.count++] = vertex;
    return true;
}

void mesh_draft_clean_name(char clean[MESH_MAX_NAME_BYTES + 1], const char *name)
{
    size_t written = 0;
    for (size_t read = 0; name[read];) {
        const unsigned char byte = (unsigned char)name[read];
        const char as_latin1[2] = {(char)(0xc0 | byte >> 6), (char)(0x80 | (byte & 0x3f))};
        const size_t valid = utf8_character_size(name + read);
        const size_t length = valid ? valid : sizeof as_latin1;
        if (written + length > MESH_MAX_NAME_BYTES)
            break;
        memcpy(clean + written, valid ? name + read : as_latin1, length);
        written += length;
        read += valid ? valid : 1;
    }
    clean[written] = '\0';
}

/* Where `name` is in `materials_by_name`, or belongs. */
static size_t place_of(const mesh_draft *draft, const char *name, bool *is_known)
{
    size_t low = 0, high = draft->materials.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        const int order =
            strcmp(name, draft->materials.items[draft->materials_by_name.items[middle]]);
        *is_known = order == 0;
        if (*is_known)
            return middle;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

bool mesh_draft_material(mesh_draft *draft, const char *name, uint32_t *material, problem *err)
{
    char clean[MESH_MAX_NAME_BYTES + 1];
    mesh_draft_clean_name(clean, name);
    bool is_known = false;
    const size_t place = place_of(draft, clean, &is_known), count = draft->materials.count;
    if (!is_known) {
        if (count == MESH_MAX_MATERIALS)
            return problem_fail(err, PROBLEM_INVALID, NULL,
                                "a level may have at most %d materials; merge those that "
                                "bullets need not tell apart",
                                MESH_MAX_MATERIALS);
        const char *copy = arena_text(&draft->names, clean);
        if (!copy || !ARRAY_RESERVE(&draft->materials, count + 1) ||
            !ARRAY_RESERVE(&draft->materials_by_name, count + 1))
            return problem_no_memory(err);
        uint32_t *slot = &draft->materials_by_name.items[place];
        memmove(slot + 1, slot, (draft->materials_by_name.count++ - place) * sizeof *slot);
        *slot = (uint32_t)count;
        draft->materials.items[draft->materials.count++] = copy;
    }
    *material = draft->materials_by_name.items[place];
    return true;
}

bool mesh_draft_refuse_size(const mesh_draft *draft, problem *err)
{
    return problem_fail(err, PROBLEM_TOO_LARGE, NULL,
                        "there are more than max_triangles (%zu) triangles; export a simpler "
                        "collision mesh, or raise max_triangles",
                        draft->max_triangles);
}

bool mesh_draft_add_face(mesh_draft *draft, const uint32_t *corners, size_t count,
                         uint32_t material, problem *err)
{
    const size_t first = draft->triangles.count, added = count - 2;
    if (added > draft->max_triangles - first)
        return mesh_draft_refuse_size(draft, err);
    if (!ARRAY_RESERVE(&draft->triangles, first + added))
        return problem_no_memory(err);
    mesh_triangle *triangles = draft->triangles.items + first;
    const polygon_result result =
        polygon_cut(&draft->cutter, draft->vertices.items, corners, (uint32_t)count, triangles);
    if (result == POLYGON_NO_MEMORY)
        return problem_no_memory(err);
    if (result == POLYGON_TOO_INTRICATE)
        return problem_fail(err, PROBLEM_INVALID, NULL,
                            "the concave faces up to this one, of %zu corners, are too "
                            "intricate to cut up; triangulate the mesh when exporting it",
                            count);
    for (size_t i = 0; i < added; i++)
        triangles[i].material = material;
    draft->triangles.count += added;
    return true;
}

bool mesh_draft_locate(problem *err, const char *format, ...)
{
    if (err->code == PROBLEM_UNAVAILABLE)
        return false;
    char place[sizeof err->pointer];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    const problem cause = *err;
    return problem_fail(err, cause.code, NULL, "%s: %s", place, cause.detail);
}

level *mesh_draft_build(const mesh_draft *draft, problem *err)
{
    const mesh source = {draft->vertices.items,  draft->vertices.count,  draft->triangles.items,
                         draft->triangles.count, draft->materials.items, draft->materials.count};
    level *built = level_create(&source);
    if (!built) {
        problem_no_memory(err);
    } else if (level_describe(built)->triangles == 0) {
        problem_fail(err, PROBLEM_INVALID, NULL,
                     "the file has no triangles with any area: all %zu are degenerate; check the "
                     "export's scale and number of decimals",
                     source.triangle_count);
        level_release(built);
        return NULL;
    }
    return built;
}

void mesh_draft_release(mesh_draft *draft)
{
    mem_free(draft->vertices.items);
    mem_free(draft->triangles.items);
    mem_free(draft->materials.items);
    mem_free(draft->materials_by_name.items);
    arena_release(&draft->names);
    polygon_cutter_release(&draft->cutter);
    *draft = (mesh_draft){0};
}
