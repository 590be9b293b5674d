#include "service/codec/mesh/gltf/gltf_mesh.h"

#include <string.h>

#define DRACO "KHR_draco_mesh_compression"

enum { MODE_TRIANGLES = 4, MODE_STRIP = 5, MODE_FAN = 6 };

typedef struct {
    size_t place; /* In its mesh. */
    size_t mode, triangles;
    const gltf_accessor *positions, *indices; /* `indices` may be NULL. */
    const char *material;
} gltf_primitive;

/* Only the primitives that have triangles. */
struct gltf_model {
    gltf_primitive *primitives; /* NULL until the mesh is first used. */
    size_t count, triangles;
};

static bool read_material(gltf_meshes *r, const json_t *json, const field_path *at,
                          gltf_primitive *p)
{
    gltf_item material = {0};
    if (json_object_get(json, "material") &&
        !gltf_follow_key(r->accessors->file, json, at, "material", "materials", &material))
        return false;
    const char *name = json_string_value(json_object_get(material.json, "name"));
    p->material = name ? name : "";
    return true;
}

/* Points, lines and a primitive without positions are left with no triangles. */
static bool read_primitive(gltf_meshes *r, const json_t *json, const field_path *at,
                           gltf_primitive *p)
{
    const json_t *attributes = json_object_get(json, "attributes");
    if (!gltf_whole(r->accessors->file, json, at, "mode", &p->mode))
        return false;
    if (p->mode > MODE_FAN)
        return problem_fail(r->accessors->file->err, PROBLEM_INVALID, PATH_KEY(at, "mode"),
                            "there is no mode %zu; " GLTF_REPAIR, p->mode);
    if (p->mode < MODE_TRIANGLES || !json_object_get(attributes, "POSITION"))
        return true;
    p->positions =
        gltf_accessor_open(r->accessors, attributes, PATH_KEY(at, "attributes"), "POSITION", 3);
    if (!p->positions)
        return false;
    if (!p->positions->dense.bytes && gltf_extension(json, DRACO))
        return gltf_refuse_extension(r->accessors->file, DRACO);
    if (json_object_get(json, "indices")) {
        p->indices = gltf_accessor_open(r->accessors, json, at, "indices", 1);
        if (!p->indices)
            return false;
    }
    const size_t corners = (p->indices ? p->indices : p->positions)->count;
    p->triangles = corners < 3 ? 0 : p->mode == MODE_TRIANGLES ? corners / 3 : corners - 2;
    return read_material(r, json, at, p);
}

static bool read_model(gltf_meshes *r, const gltf_item *source, gltf_model *m)
{
    const json_t *primitives = json_object_get(source->json, "primitives");
    const field_path *at = PATH_KEY(&source->at, "primitives");
    if (!json_is_array(primitives))
        return problem_fail(r->accessors->file->err, PROBLEM_INVALID, at,
                            "expected an array; " GLTF_REPAIR);
    m->primitives = arena_alloc(&r->accessors->file->memory, json_array_size(primitives),
                                sizeof(gltf_primitive));
    if (!m->primitives)
        return problem_no_memory(r->accessors->file->err);
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        gltf_primitive p = {.place = i, .mode = MODE_TRIANGLES};
        if (!read_primitive(r, json_array_get(primitives, i), PATH_INDEX(at, i), &p))
            return false;
        if (p.triangles > 0)
            m->primitives[m->count++] = p;
        m->triangles += p.triangles;
    }
    return true;
}

static gltf_model *model_of(gltf_meshes *r, const gltf_item *source)
{
    gltf_file *f = r->accessors->file;
    if (!r->models)
        r->models = arena_alloc(&f->memory, json_array_size(json_object_get(f->root, "meshes")),
                                sizeof *r->models);
    if (!r->models) {
        problem_no_memory(f->err);
        return NULL;
    }
    gltf_model *m = &r->models[source->at.index];
    return m->primitives || read_model(r, source, m) ? m : NULL;
}

bool gltf_mesh_describe(gltf_meshes *all, const gltf_item *source, size_t *triangles,
                        const char **material)
{
    const gltf_model *m = model_of(all, source);
    if (!m)
        return false;
    *triangles = m->triangles;
    *material = m->count > 0 ? m->primitives[0].material : "";
    return true;
}

/* Where a corner of a triangle is in the primitive's order. */
static size_t corner_place(const gltf_primitive *p, size_t triangle, size_t corner)
{
    if (p->mode == MODE_TRIANGLES)
        return 3 * triangle + corner;
    return p->mode == MODE_FAN && corner == 0 ? 0 : triangle + corner;
}

static bool add_corner(gltf_meshes *r, const gltf_primitive *p, const gltf_mesh_use *use,
                       size_t place, uint32_t *vertex)
{
    double index = (double)place, parts[3];
    if (p->indices)
        gltf_accessor_read(p->indices, place, &index);
    const size_t position = (size_t)index;
    if (position >= p->positions->count)
        return problem_fail(r->accessors->file->err, PROBLEM_INVALID, NULL,
                            "the vertex index %zu is out of range: the primitive has %zu vertices, "
                            "counted from 0; " GLTF_REPAIR,
                            position, p->positions->count);
    uint32_t *known = r->added.count > 0 ? &r->added.items[position] : &(uint32_t){0};
    if (*known == 0) {
        gltf_accessor_read(p->positions, position, parts);
        dvec3 point = {parts[0], parts[1], parts[2]};
        if (!gltf_pose_apply(use->pose, position, &point) ||
            !mesh_draft_add_vertex(r->draft, gltf_transform_point(&use->transform, point),
                                   r->accessors->file->err))
            return false;
        *known = (uint32_t)r->draft->vertices.count;
    }
    *vertex = *known - 1;
    return true;
}

static bool add_primitive(gltf_meshes *r, const gltf_primitive *p, const gltf_mesh_use *use)
{
    problem *err = r->accessors->file->err;
    /* Many small primitives may share one long accessor. Their corners get a vertex each, so that
     * the work follows the triangles. */
    r->added.count = p->positions->count <= 3 * p->triangles ? p->positions->count : 0;
    if (!ARRAY_RESERVE(&r->added, r->added.count + 1))
        return problem_no_memory(err);
    memset(r->added.items, 0, r->added.count * sizeof *r->added.items);
    uint32_t material = 0, corners[3];
    if (!mesh_draft_material(r->draft, *p->material ? p->material : use->material, &material, err))
        return false;
    for (size_t i = 0; i < p->triangles; i++) {
        for (size_t j = 0; j < 3; j++)
            if (!add_corner(r, p, use, corner_place(p, i, j), &corners[j]))
                return false;
        if (!mesh_draft_add_face(r->draft, corners, 3, material, err))
            return false;
    }
    return true;
}

bool gltf_mesh_add(gltf_meshes *all, const gltf_item *source, const gltf_mesh_use *use)
{
    const gltf_model *m = model_of(all, source);
    const json_t *primitives = json_object_get(source->json, "primitives");
    for (size_t i = 0; m && i < m->count; i++) {
        const gltf_primitive *p = &m->primitives[i];
        const field_path *at = PATH_INDEX(PATH_KEY(&source->at, "primitives"), p->place);
        if (!gltf_pose_bind(use->pose, json_array_get(primitives, p->place), at,
                            p->positions->count))
            return false;
        if (!add_primitive(all, p, use))
            return mesh_draft_locate(all->accessors->file->err, "at /meshes/%zu/primitives/%zu",
                                     source->at.index, p->place);
    }
    return m != NULL;
}

void gltf_meshes_release(gltf_meshes *all)
{
    mem_free(all->added.items);
}
