#include "service/codec/mesh/gltf/gltf_collider.h"

#include <string.h>

#include "service/base/maths.h"
#include "service/base/vec.h"

#define BODY "OMI_physics_body"
#define SHAPE "OMI_physics_shape"

enum { SIDES = 32, CAP_RINGS = 8, MAX_RINGS = 2 * (CAP_RINGS + 1) };

static const struct {
    const char *name;
    gltf_collider_kind kind;
} kinds[] = {
    {"box", COLLIDER_BOX},           {"sphere", COLLIDER_CAPSULE}, {"capsule", COLLIDER_CAPSULE},
    {"cylinder", COLLIDER_CYLINDER}, {"convex", COLLIDER_CONVEX},  {"hull", COLLIDER_CONVEX},
    {"trimesh", COLLIDER_TRIMESH},
};

static const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static bool is_trigger_body(const json_t *node)
{
    return strcmp(text_of(gltf_extension(node, BODY), "type"), "trigger") == 0;
}

/* The object whose `shape` is the node's. */
static const json_t *collider_of(const json_t *node)
{
    const json_t *collider = json_object_get(gltf_extension(node, BODY), "collider");
    return collider ? collider : gltf_extension(node, SHAPE);
}

/* A collider without a shape, or with -1, only groups those of its children. */
bool gltf_collider_is_on(const json_t *node, const json_t *parent)
{
    const json_t *shape = json_object_get(collider_of(node), "shape");
    return shape && json_number_value(shape) != -1 && !is_trigger_body(node) &&
           !is_trigger_body(parent);
}

static double number_or(const json_t *object, const char *key, double fallback)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : fallback;
}

/* Beside `radius`, a capsule's height is from tip to tip. Beside two radii it leaves out the ends.
 */
static void read_round(const json_t *sizes, bool is_sphere, gltf_collider *c)
{
    const double radius = number_or(sizes, "radius", 0.5);
    const bool is_tapered =
        json_object_get(sizes, "radiusTop") || json_object_get(sizes, "radiusBottom");
    c->bottom_radius = number_or(sizes, "radiusBottom", radius);
    c->top_radius = number_or(sizes, "radiusTop", radius);
    if (is_sphere)
        c->height = 0;
    else if (c->kind == COLLIDER_CYLINDER)
        c->height = number_or(sizes, "height", 2);
    else if (is_tapered)
        c->height = number_or(sizes, "height", 1);
    else
        c->height = max_of(number_or(sizes, "height", 2) - 2 * radius, 0);
}

static const char *material_of(const gltf_file *f, const json_t *collider)
{
    const json_t *materials = json_object_get(gltf_extension(f->root, BODY), "physicsMaterials");
    const double index = number_or(collider, "physicsMaterial", -1);
    if (index < 0 || index >= (double)json_array_size(materials))
        return NULL;
    return json_string_value(json_object_get(json_array_get(materials, (size_t)index), "name"));
}

bool gltf_collider_read(gltf_file *f, const gltf_item *node, gltf_collider *c)
{
    const json_t *collider = collider_of(node->json);
    size_t index = 0;
    if (!gltf_whole(f, collider, &node->at, "shape", &index))
        return false;
    const json_t *shape =
        json_array_get(json_object_get(gltf_extension(f->root, SHAPE), "shapes"), index);
    if (!shape)
        return problem_fail(f->err, PROBLEM_INVALID, &node->at,
                            "its collider has shape %zu, which the file lacks; " GLTF_REPAIR,
                            index);
    const char *type = text_of(shape, "type");
    size_t found = 0;
    while (found < sizeof kinds / sizeof *kinds && strcmp(kinds[found].name, type) != 0)
        found++;
    if (found == sizeof kinds / sizeof *kinds)
        return problem_fail(f->err, PROBLEM_INVALID, &node->at,
                            "the collider \"%.100s\" has a shape of the unknown type \"%.40s\", as "
                            "when Godot drops a height map or a world boundary; upload the scene "
                            "with the Godot add-on, or name the node in exclude",
                            text_of(node->json, "name"), type);
    *c = (gltf_collider){
        .kind = kinds[found].kind, .size = {1, 1, 1}, .material = material_of(f, collider)};
    const json_t *sizes = json_object_get(shape, type) ? json_object_get(shape, type) : shape;
    const field_path *at =
        PATH_INDEX(PATH_KEY(PATH_KEY(PATH_KEY(NULL, "extensions"), SHAPE), "shapes"), index);
    if (c->kind == COLLIDER_CONVEX || c->kind == COLLIDER_TRIMESH)
        return gltf_follow_key(f, sizes, at, "mesh", "meshes", &c->mesh);
    read_round(sizes, strcmp(type, "sphere") == 0, c);
    return gltf_numbers(f, sizes, at, "size", 3, c->size);
}

static bool add_box(const gltf_collider *c, const gltf_transform *t, uint32_t material,
                    mesh_draft *draft, problem *err)
{
    static const uint32_t faces[6][4] = {{0, 2, 6, 4}, {1, 5, 7, 3}, {0, 4, 5, 1},
                                         {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 6, 7, 5}};
    const uint32_t first = (uint32_t)draft->vertices.count;
    for (int i = 0; i < 8; i++) {
        const dvec3 corner = {((i & 1) - 0.5) * c->size[0], ((i >> 1 & 1) - 0.5) * c->size[1],
                              ((i >> 2) - 0.5) * c->size[2]};
        if (!mesh_draft_add_vertex(draft, gltf_transform_point(t, corner), err))
            return false;
    }
    for (size_t i = 0; i < 6; i++) {
        const uint32_t *face = faces[i];
        const uint32_t corners[] = {first + face[0], first + face[1], first + face[2],
                                    first + face[3]};
        if (!mesh_draft_add_face(draft, corners, 4, material, err))
            return false;
    }
    return true;
}

typedef struct {
    double radius, y;
} ring;

/* The outline from the bottom pole to the top one. Returns its number of rings. */
static size_t outline(const gltf_collider *c, ring rings[MAX_RINGS])
{
    const double half = c->height / 2;
    if (c->kind == COLLIDER_CYLINDER) {
        memcpy(rings,
               (ring[]){{0, -half}, {c->bottom_radius, -half}, {c->top_radius, half}, {0, half}},
               4 * sizeof *rings);
        return 4;
    }
    size_t count = 0;
    for (int i = 0; i <= CAP_RINGS; i++) {
        const sin_cos from_pole = maths_sin_cos_degrees(90.0 * i / CAP_RINGS);
        rings[count++] =
            (ring){c->bottom_radius * from_pole.sin, -half - c->bottom_radius * from_pole.cos};
    }
    for (int i = half > 0 ? CAP_RINGS : CAP_RINGS - 1; i >= 0; i--) {
        const sin_cos from_pole = maths_sin_cos_degrees(90.0 * i / CAP_RINGS);
        rings[count++] =
            (ring){c->top_radius * from_pole.sin, half + c->top_radius * from_pole.cos};
    }
    return count;
}

static bool add_round(const gltf_collider *c, const gltf_transform *t, uint32_t material,
                      mesh_draft *draft, problem *err)
{
    ring rings[MAX_RINGS];
    const size_t count = outline(c, rings);
    const uint32_t first = (uint32_t)draft->vertices.count;
    for (size_t i = 0; i < count; i++) {
        for (int side = 0; side < SIDES; side++) {
            const sin_cos turn = maths_sin_cos_degrees(360.0 * side / SIDES);
            const dvec3 point = {rings[i].radius * turn.cos, rings[i].y,
                                 rings[i].radius * turn.sin};
            if (!mesh_draft_add_vertex(draft, gltf_transform_point(t, point), err))
                return false;
        }
    }
    for (uint32_t i = 0; i + 1 < count; i++) {
        for (uint32_t side = 0; side < SIDES; side++) {
            const uint32_t a = first + i * SIDES + side, b = first + i * SIDES + (side + 1) % SIDES;
            if ((rings[i].radius != 0 &&
                 !mesh_draft_add_face(draft, (uint32_t[]){a, b, b + SIDES}, 3, material, err)) ||
                (rings[i + 1].radius != 0 &&
                 !mesh_draft_add_face(draft, (uint32_t[]){a, b + SIDES, a + SIDES}, 3, material,
                                      err)))
                return false;
        }
    }
    return true;
}

size_t gltf_collider_triangles(const gltf_collider *c)
{
    ring rings[MAX_RINGS];
    return c->kind == COLLIDER_BOX ? 12 : (outline(c, rings) - 2) * 2 * SIDES;
}

bool gltf_collider_add(const gltf_collider *c, const gltf_transform *t, const char *material,
                       mesh_draft *draft, problem *err)
{
    uint32_t index = 0;
    return mesh_draft_material(draft, material, &index, err) &&
           (c->kind == COLLIDER_BOX ? add_box : add_round)(c, t, index, draft, err);
}
