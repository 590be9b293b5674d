#include "service/codec/mesh_draft.h"

#include <math.h>
#include <string.h>

#include "service/base/utf8.h"

/* Vertices that a file may have beyond three for each triangle that it is allowed. */
enum { SPARE_VERTICES = 1024 };

bool mesh_draft_add_vertex(mesh_draft *draft, dvec3 vertex, size_t line, problem *err)
{
    if (!(fabs(vertex.x) <= LEVEL_MAX_COORDINATE && fabs(vertex.y) <= LEVEL_MAX_COORDINATE &&
          fabs(vertex.z) <= LEVEL_MAX_COORDINATE))
        return problem_fail(err, PROBLEM_INVALID, NULL,
                            "line %zu: the vertex has a coordinate beyond %.0f; delete the stray "
                            "vertex, or export the mesh in the world's unit",
                            line, LEVEL_MAX_COORDINATE);
    if (draft->vertices.count >= 3 * draft->max_triangles + SPARE_VERTICES)
        return problem_fail(err, PROBLEM_TOO_LARGE, NULL,
                            "line %zu: there are more vertices than max_triangles (%zu) triangles "
                            "can use; export a simpler collision mesh, or raise max_triangles",
                            line, draft->max_triangles);
    if (!ARRAY_RESERVE(&draft->vertices, draft->vertices.count + 1))
        return problem_no_memory(err);
    draft->vertices.items[draft->vertices.count++] = vertex;
    return true;
}

static void clean_name(char clean[MESH_MAX_NAME_BYTES + 1], const char *name)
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

bool mesh_draft_material(mesh_draft *draft, const char *name, size_t line, uint32_t *material,
                         problem *err)
{
    char clean[MESH_MAX_NAME_BYTES + 1];
    clean_name(clean, name);
    bool is_known = false;
    const size_t place = place_of(draft, clean, &is_known), count = draft->materials.count;
    if (!is_known) {
        if (count == MESH_MAX_MATERIALS)
            return problem_fail(err, PROBLEM_INVALID, NULL,
                                "line %zu: a level may have at most %d materials; merge those that "
                                "bullets need not tell apart",
                                line, MESH_MAX_MATERIALS);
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

bool mesh_draft_add_face(mesh_draft *draft, const uint32_t *corners, size_t count,
                         uint32_t material, size_t line, problem *err)
{
    const size_t first = draft->triangles.count, added = count - 2;
    if (added > draft->max_triangles - first)
        return problem_fail(err, PROBLEM_TOO_LARGE, NULL,
                            "line %zu: there are more than max_triangles (%zu) triangles; export a "
                            "simpler collision mesh, or raise max_triangles",
                            line, draft->max_triangles);
    if (!ARRAY_RESERVE(&draft->triangles, first + added))
        return problem_no_memory(err);
    mesh_triangle *triangles = draft->triangles.items + first;
    const polygon_result result =
        polygon_cut(&draft->cutter, draft->vertices.items, corners, (uint32_t)count, triangles);
    if (result == POLYGON_NO_MEMORY)
        return problem_no_memory(err);
    if (result == POLYGON_TOO_INTRICATE)
        return problem_fail(err, PROBLEM_INVALID, NULL,
                            "line %zu: the concave faces up to this one, of %zu corners, are too "
                            "intricate to cut up; triangulate the mesh when exporting it",
                            line, count);
    for (size_t i = 0; i < added; i++)
        triangles[i].material = material;
    draft->triangles.count += added;
    return true;
}

mesh mesh_draft_view(const mesh_draft *draft)
{
    return (mesh){draft->vertices.items,  draft->vertices.count,  draft->triangles.items,
                  draft->triangles.count, draft->materials.items, draft->materials.count};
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
