/* Two walks of the scene: the first counts, so that a small file cannot ask for a large level. */
#include "service/codec/mesh/gltf_read.h"

#include <string.h>

#include "service/codec/mesh/gltf_scene.h"

#define DRACO "KHR_draco_mesh_compression"

enum { MODE_TRIANGLES = 4, MODE_STRIP = 5, MODE_FAN = 6 };

typedef struct {
    size_t place; /* In its mesh. */
    size_t mode, triangles;
    const gltf_accessor *positions, *indices; /* `indices` may be NULL. */
    const char *material;
} primitive;

/* Only the primitives that have triangles. */
typedef struct {
    primitive *primitives; /* NULL until the mesh is first placed. */
    size_t count, triangles;
} model;

typedef struct {
    gltf_file file;
    gltf_accessors accessors;
    model *models;
    size_t placed, triangles;
    mesh_draft *draft;
    ARRAY_OF(uint32_t) added; /* For each position of a primitive: 0, or its vertex plus 1. */
} reader;

static bool read_material(reader *r, const json_t *json, const field_path *at, primitive *p)
{
    gltf_item material = {0};
    if (json_object_get(json, "material") &&
        !gltf_follow_key(&r->file, json, at, "material", "materials", &material))
        return false;
    const char *name = json_string_value(json_object_get(material.json, "name"));
    p->material = name ? name : "";
    return true;
}

/* Points, lines and a primitive without positions are left with no triangles. */
static bool read_primitive(reader *r, const json_t *json, const field_path *at, primitive *p)
{
    const json_t *attributes = json_object_get(json, "attributes");
    if (!gltf_whole(&r->file, json, at, "mode", &p->mode))
        return false;
    if (p->mode > MODE_FAN)
        return problem_fail(r->file.err, PROBLEM_INVALID, PATH_KEY(at, "mode"),
                            "there is no mode %zu; " GLTF_REPAIR, p->mode);
    if (p->mode < MODE_TRIANGLES || !json_object_get(attributes, "POSITION"))
        return true;
    p->positions =
        gltf_accessor_open(&r->accessors, attributes, PATH_KEY(at, "attributes"), "POSITION", 3);
    if (!p->positions)
        return false;
    if (!p->positions->dense.bytes && json_object_get(json_object_get(json, "extensions"), DRACO))
        return gltf_refuse_extension(&r->file, DRACO);
    if (json_object_get(json, "indices")) {
        p->indices = gltf_accessor_open(&r->accessors, json, at, "indices", 1);
        if (!p->indices)
            return false;
    }
    const size_t corners = (p->indices ? p->indices : p->positions)->count;
    p->triangles = corners < 3 ? 0 : p->mode == MODE_TRIANGLES ? corners / 3 : corners - 2;
    return read_material(r, json, at, p);
}

static bool read_model(reader *r, const gltf_item *source, model *m)
{
    const json_t *primitives = json_object_get(source->json, "primitives");
    const field_path *at = PATH_KEY(&source->at, "primitives");
    if (!json_is_array(primitives))
        return problem_fail(r->file.err, PROBLEM_INVALID, at, "expected an array; " GLTF_REPAIR);
    m->primitives = arena_alloc(&r->file.memory, json_array_size(primitives), sizeof(primitive));
    if (!m->primitives)
        return problem_no_memory(r->file.err);
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        primitive p = {.place = i, .mode = MODE_TRIANGLES};
        if (!read_primitive(r, json_array_get(primitives, i), PATH_INDEX(at, i), &p))
            return false;
        if (p.triangles > 0)
            m->primitives[m->count++] = p;
        m->triangles += p.triangles;
    }
    return true;
}

static bool count_placement(void *context, const gltf_placement *p)
{
    reader *r = context;
    model *m = &r->models[p->mesh->at.index];
    if (!m->primitives && !read_model(r, p->mesh, m))
        return false;
    if (m->triangles > 0 && p->copies > (r->draft->max_triangles - r->triangles) / m->triangles)
        return mesh_draft_refuse_size(r->draft, r->file.err);
    r->triangles += p->copies * m->triangles;
    r->placed++;
    return true;
}

/* Where a corner of a triangle is in the primitive's order. */
static size_t corner_place(const primitive *p, size_t triangle, size_t corner)
{
    if (p->mode == MODE_TRIANGLES)
        return 3 * triangle + corner;
    return p->mode == MODE_FAN && corner == 0 ? 0 : triangle + corner;
}

static bool add_corner(reader *r, const primitive *p, const gltf_transform *t, size_t place,
                       uint32_t *vertex)
{
    double index = (double)place, parts[3];
    if (p->indices)
        gltf_accessor_read(p->indices, place, &index);
    const size_t position = (size_t)index;
    if (position >= p->positions->count)
        return problem_fail(r->file.err, PROBLEM_INVALID, NULL,
                            "the vertex index %zu is out of range: the primitive has %zu vertices, "
                            "counted from 0; " GLTF_REPAIR,
                            position, p->positions->count);
    uint32_t *known = r->added.count > 0 ? &r->added.items[position] : &(uint32_t){0};
    if (*known == 0) {
        gltf_accessor_read(p->positions, position, parts);
        const dvec3 placed = gltf_transform_point(t, (dvec3){parts[0], parts[1], parts[2]});
        if (!mesh_draft_add_vertex(r->draft, placed, r->file.err))
            return false;
        *known = (uint32_t)r->draft->vertices.count;
    }
    *vertex = *known - 1;
    return true;
}

static bool add_primitive(reader *r, const primitive *p, const gltf_transform *t)
{
    problem *err = r->file.err;
    /* Many small primitives may share one long accessor. Their corners get a vertex each, so that
     * the work follows the triangles. */
    r->added.count = p->positions->count <= 3 * p->triangles ? p->positions->count : 0;
    if (!ARRAY_RESERVE(&r->added, r->added.count + 1))
        return problem_no_memory(err);
    memset(r->added.items, 0, r->added.count * sizeof *r->added.items);
    uint32_t material = 0, corners[3];
    if (!mesh_draft_material(r->draft, p->material, &material, err))
        return false;
    for (size_t i = 0; i < p->triangles; i++) {
        for (size_t j = 0; j < 3; j++)
            if (!add_corner(r, p, t, corner_place(p, i, j), &corners[j]))
                return false;
        if (!mesh_draft_add_face(r->draft, corners, 3, material, err))
            return false;
    }
    return true;
}

static bool add_placement(void *context, const gltf_placement *p)
{
    reader *r = context;
    const model *m = &r->models[p->mesh->at.index];
    for (size_t copy = 0; m->count > 0 && copy < p->copies; copy++) {
        const gltf_transform t = gltf_placement_transform(p, copy);
        for (const primitive *part = m->primitives; part < m->primitives + m->count; part++)
            if (!add_primitive(r, part, &t))
                return mesh_draft_locate(r->file.err, "at /meshes/%zu/primitives/%zu",
                                         p->mesh->at.index, part->place);
    }
    return true;
}

static bool read_scene(reader *r)
{
    const size_t count = json_array_size(json_object_get(r->file.root, "meshes"));
    r->models = arena_alloc(&r->file.memory, count, sizeof *r->models);
    if (!r->models)
        return problem_no_memory(r->file.err);
    if (!gltf_scene_walk(&r->accessors, count_placement, r))
        return false;
    if (r->triangles > 0)
        return gltf_scene_walk(&r->accessors, add_placement, r);
    return problem_fail(r->file.err, PROBLEM_INVALID, NULL, "the file has no triangles: %s",
                        r->placed > 0 ? "its meshes have only points and lines; turn them into "
                                        "polygons, then export again"
                                      : "its default scene has no node with a mesh; check which "
                                        "scene and objects the export includes");
}

bool gltf_read(const char *bytes, size_t size, mesh_draft *draft, problem *err)
{
    reader r = {.file = {.err = err}, .accessors = {.file = &r.file}, .draft = draft};
    const bool ok = gltf_file_open(&r.file, (byte_span){bytes, size}) && read_scene(&r);
    if (!ok && err->pointer[0])
        mesh_draft_locate(err, "at %s", err->pointer);
    mem_free(r.added.items);
    gltf_file_release(&r.file);
    return ok;
}
