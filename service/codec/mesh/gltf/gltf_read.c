/* The selected nodes are counted before any is added, so that a small file cannot ask for a large
 * level. */
#include "service/codec/mesh/gltf/gltf_read.h"

#include <stdio.h>

#include "service/codec/mesh/draft/convex_hull.h"
#include "service/codec/mesh/gltf/gltf_collider.h"
#include "service/codec/mesh/gltf/gltf_mesh.h"

enum { POSE_WORK_A_TRIANGLE = 32, SPARE_POSE_WORK = 1 << 20 };

typedef struct {
    gltf_file file;
    gltf_accessors accessors;
    gltf_scene scene;
    gltf_meshes meshes;
    gltf_pose pose;
    mesh_part *parts; /* In the scene's order. */
    mesh_selection *selection;
    mesh_draft *draft;
    size_t placed, triangles;
} reader;

/* What one node adds to the level: its mesh or its collider. It is never copied. */
typedef struct {
    gltf_item node;
    gltf_collider shape; /* A plain mesh is a trimesh. */
    gltf_placement placement;
    size_t triangles; /* In each copy. */
} piece;

/* A node without a name goes by its mesh's, or else by its path. */
static const char *name_of(reader *r, const gltf_item *node)
{
    const json_t *meshes = json_object_get(r->file.root, "meshes");
    const json_t *index = json_object_get(node->json, "mesh");
    const json_t *source =
        json_is_integer(index) ? json_array_get(meshes, (size_t)json_integer_value(index)) : NULL;
    const char *own = json_string_value(json_object_get(node->json, "name"));
    const char *name = own && *own ? own : json_string_value(json_object_get(source, "name"));
    char text[MESH_MAX_NAME_BYTES + 1];
    if (name && *name)
        mesh_draft_clean_name(text, name);
    else
        (void)snprintf(text, sizeof text, "/nodes/%zu", node->at.index);
    return arena_text(&r->file.memory, text);
}

static bool select_nodes(reader *r)
{
    r->parts = arena_alloc(&r->file.memory, r->scene.count, sizeof *r->parts);
    if (!r->parts)
        return problem_no_memory(r->file.err);
    for (size_t i = 0; i < r->scene.count; i++) {
        const gltf_node *parent = r->scene.nodes[r->scene.order[i]].parent;
        gltf_item node, above = {0};
        gltf_scene_item(&r->file, r->scene.order[i], &node);
        if (parent)
            gltf_scene_item(&r->file, r->scene.order[parent->place], &above);
        const json_t *visibility = gltf_extension(node.json, "KHR_node_visibility");
        r->parts[i] = (mesh_part){
            .name = name_of(r, &node),
            .parent = parent ? parent->place : MESH_NO_PART,
            .is_hidden = json_is_false(json_object_get(visibility, "visible")),
            .has_mesh = json_object_get(node.json, "mesh") != NULL,
            .has_collider = !r->selection->is_raw && gltf_collider_is_on(node.json, above.json)};
        if (!r->parts[i].name)
            return problem_no_memory(r->file.err);
    }
    return mesh_select(r->selection, r->parts, r->scene.count, r->file.err);
}

static bool read_piece(reader *r, size_t place, piece *p)
{
    const mesh_part *part = &r->parts[place];
    gltf_scene_item(&r->file, r->scene.order[place], &p->node);
    p->shape = (gltf_collider){.kind = part->is_hull ? COLLIDER_CONVEX : COLLIDER_TRIMESH};
    if (part->takes_collider ? !gltf_collider_read(&r->file, &p->node, &p->shape)
                             : !gltf_follow_key(&r->file, p->node.json, &p->node.at, "mesh",
                                                "meshes", &p->shape.mesh))
        return false;
    /* A skinned mesh is placed by its joints alone. */
    const bool is_skinned = part->takes_mesh && json_object_get(p->node.json, "skin");
    const gltf_transform t =
        is_skinned ? gltf_identity : r->scene.nodes[p->node.at.index].transform;
    if (!gltf_placement_read(&r->accessors, &p->node, t, &p->placement))
        return false;
    if (p->shape.mesh.json)
        return gltf_mesh_describe(&r->meshes, &p->shape.mesh, &p->triangles, &(const char *){0});
    p->triangles = gltf_collider_triangles(&p->shape);
    return true;
}

static bool count_piece(reader *r, size_t place)
{
    piece p;
    if (!read_piece(r, place, &p))
        return false;
    const size_t room = r->draft->max_triangles - r->triangles;
    if (p.triangles > 0 && p.placement.copies > room / p.triangles)
        return mesh_draft_refuse_size(r->draft, r->file.err);
    r->triangles += p.placement.copies * p.triangles;
    r->placed++;
    return true;
}

/* Collision without a material takes the first of the mesh that it stands for. */
static bool find_material(reader *r, size_t place, const piece *p, const char **material)
{
    const mesh_part *part = &r->parts[place];
    const size_t drawn = part->takes_collider ? place : part->replaces;
    *material = p->shape.material ? p->shape.material : "";
    if (p->shape.material || drawn == MESH_NO_PART || !r->parts[drawn].has_mesh)
        return true;
    gltf_item node, source;
    gltf_scene_item(&r->file, r->scene.order[drawn], &node);
    r->selection->differs_from_raw = true;
    return gltf_follow_key(&r->file, node.json, &node.at, "mesh", "meshes", &source) &&
           gltf_mesh_describe(&r->meshes, &source, &(size_t){0}, material);
}

static bool add_copy(reader *r, const piece *p, const gltf_mesh_use *use)
{
    const size_t first_vertex = r->draft->vertices.count,
                 first_triangle = r->draft->triangles.count;
    bool ok = true;
    if (!p->shape.mesh.json)
        ok = gltf_collider_add(&p->shape, &use->transform, use->material, r->draft, r->file.err);
    else if (!gltf_mesh_add(&r->meshes, &p->shape.mesh, use))
        return false;
    else if (p->shape.kind == COLLIDER_CONVEX)
        ok = convex_hull_wrap(r->draft, first_vertex, first_triangle, r->file.err);
    return ok || mesh_draft_locate(r->file.err, "at /nodes/%zu", p->node.at.index);
}

static bool add_piece(reader *r, size_t place)
{
    piece p;
    gltf_mesh_use use = {0};
    if (!read_piece(r, place, &p) || !find_material(r, place, &p, &use.material))
        return false;
    if (r->parts[place].takes_mesh && !r->selection->is_raw) {
        if (!gltf_pose_begin(&r->pose, &p.node, &p.shape.mesh))
            return false;
        use.pose = gltf_pose_deforms(&r->pose) ? &r->pose : NULL;
        r->selection->differs_from_raw |= use.pose != NULL;
    }
    for (size_t copy = 0; p.triangles > 0 && copy < p.placement.copies; copy++) {
        use.transform = gltf_placement_transform(&p.placement, copy);
        if (!add_copy(r, &p, &use))
            return false;
    }
    return true;
}

static bool each_piece(reader *r, bool (*visit)(reader *r, size_t place))
{
    for (size_t i = 0; i < r->scene.count; i++)
        if ((r->parts[i].takes_mesh || r->parts[i].takes_collider) && !visit(r, i))
            return false;
    return true;
}

static bool read_scene(reader *r)
{
    const bool needs_joints = !r->selection->is_raw && json_object_get(r->file.root, "skins");
    if (!gltf_scene_read(&r->file, needs_joints, &r->scene) || !select_nodes(r) ||
        !each_piece(r, count_piece))
        return false;
    if (r->triangles > 0)
        return each_piece(r, add_piece);
    return problem_fail(r->file.err, PROBLEM_INVALID, NULL, "the file has no triangles: %s",
                        r->placed > 0 ? "its meshes have only points and lines; turn them into "
                                        "polygons, then export again"
                                      : "its default scene has no node with a mesh; check which "
                                        "scene and objects the export includes");
}

bool gltf_read(const char *bytes, size_t size, mesh_selection *selection, mesh_draft *draft,
               problem *err)
{
    reader r = {
        .file = {.err = err},
        .accessors = {.file = &r.file},
        .meshes = {.accessors = &r.accessors, .draft = draft},
        .pose = {.accessors = &r.accessors,
                 .scene = &r.scene,
                 .work_left = POSE_WORK_A_TRIANGLE * draft->max_triangles + SPARE_POSE_WORK},
        .selection = selection,
        .draft = draft};
    const bool ok = gltf_file_open(&r.file, (byte_span){bytes, size}) && read_scene(&r);
    if (!ok && err->pointer[0])
        mesh_draft_locate(err, "at %s", err->pointer);
    gltf_meshes_release(&r.meshes);
    gltf_pose_release(&r.pose);
    gltf_file_release(&r.file);
    return ok;
}
