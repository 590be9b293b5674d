/* Of cglm, only glm_mat3_mulv does arithmetic here: it is plain C on every CPU, where the mat4 and
 * quat functions pick vector instructions that round differently. */
#include "service/codec/mesh/gltf/gltf_scene.h"

#include <cglm/mat3.h>

#include "service/base/mem.h"
#include "service/geom/frame.h"

const gltf_transform gltf_identity = {.linear = GLM_MAT3_IDENTITY_INIT};

/* A node whose children are being visited. */
typedef struct {
    size_t node, next_child;
    const json_t *children;
} ancestor;

typedef struct {
    gltf_file *file;
    gltf_scene *scene;
    ARRAY_OF(ancestor) ancestors; /* On the heap, since a file may nest nodes to any depth. */
} walk;

dvec3 gltf_transform_point(const gltf_transform *t, dvec3 point)
{
    const double parts[3] = {point.x, point.y, point.z};
    dvec3 sum = {0, 0, 0};
    for (int i = 0; i < 3; i++)
        sum = vec_along(sum, (dvec3){t->linear[i][0], t->linear[i][1], t->linear[i][2]}, parts[i]);
    return vec_add(sum, t->shift);
}

gltf_transform gltf_transform_compose(gltf_transform outer, gltf_transform inner)
{
    gltf_transform both = {.shift = gltf_transform_point(&outer, inner.shift)};
    for (int i = 0; i < 3; i++)
        glm_mat3_mulv(outer.linear, inner.linear[i], both.linear[i]);
    return both;
}

static dvec3 vector_at(const double *numbers)
{
    return (dvec3){numbers[0], numbers[1], numbers[2]};
}

static gltf_transform from_columns(const dvec3 columns[3], dvec3 shift)
{
    gltf_transform t = {.shift = shift};
    for (int i = 0; i < 3; i++)
        glm_vec3_copy((vec3){(float)columns[i].x, (float)columns[i].y, (float)columns[i].z},
                      t.linear[i]);
    return t;
}

gltf_transform gltf_transform_of_matrix(const double m[16])
{
    return from_columns((dvec3[]){vector_at(m), vector_at(m + 4), vector_at(m + 8)},
                        vector_at(m + 12));
}

typedef struct {
    double translation[3], rotation[4], scale[3];
} pose;

static const pose at_rest = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};

static gltf_transform from_pose(const pose *p)
{
    const double *q = p->rotation, *s = p->scale;
    const basis turned = rotation_apply(rotation_unit((dquat){q[0], q[1], q[2], q[3]}),
                                        &(basis){{s[0], 0, 0}, {0, s[1], 0}, {0, 0, s[2]}});
    return from_columns((dvec3[]){turned.forward, turned.right, turned.up},
                        vector_at(p->translation));
}

static bool read_transform(gltf_file *f, const gltf_item *node, gltf_transform *local)
{
    pose p = at_rest;
    double m[16] = {0};
    if (!gltf_numbers(f, node->json, &node->at, "matrix", 16, m) ||
        !gltf_numbers(f, node->json, &node->at, "translation", 3, p.translation) ||
        !gltf_numbers(f, node->json, &node->at, "rotation", 4, p.rotation) ||
        !gltf_numbers(f, node->json, &node->at, "scale", 3, p.scale))
        return false;
    *local = json_object_get(node->json, "matrix") ? gltf_transform_of_matrix(m) : from_pose(&p);
    return true;
}

gltf_transform gltf_placement_transform(const gltf_placement *p, size_t copy)
{
    pose own = at_rest;
    if (p->translations)
        gltf_accessor_read(p->translations, copy, own.translation);
    if (p->rotations)
        gltf_accessor_read(p->rotations, copy, own.rotation);
    if (p->scales)
        gltf_accessor_read(p->scales, copy, own.scale);
    return gltf_transform_compose(p->node, from_pose(&own));
}

bool gltf_placement_read(gltf_accessors *accessors, const gltf_item *node, gltf_transform transform,
                         gltf_placement *p)
{
    *p = (gltf_placement){.node = transform, .copies = 1};
    static const char extension[] = "EXT_mesh_gpu_instancing";
    const json_t *attributes = json_object_get(gltf_extension(node->json, extension), "attributes");
    const field_path *at =
        PATH_KEY(PATH_KEY(PATH_KEY(&node->at, "extensions"), extension), "attributes");
    const struct {
        const char *key;
        size_t width;
        const gltf_accessor **column;
    } parts[] = {
        {"TRANSLATION", 3, &p->translations},
        {"ROTATION", 4, &p->rotations},
        {"SCALE", 3, &p->scales},
    };
    bool is_counted = false;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        if (!json_object_get(attributes, parts[i].key))
            continue;
        const gltf_accessor *a =
            gltf_accessor_open(accessors, attributes, at, parts[i].key, parts[i].width);
        if (!a)
            return false;
        if (is_counted && a->count != p->copies)
            return problem_fail(accessors->file->err, PROBLEM_INVALID, at,
                                "these differ in their counts; " GLTF_REPAIR);
        *parts[i].column = a;
        p->copies = a->count;
        is_counted = true;
    }
    return true;
}

static bool refuse_cycle(gltf_file *f, const field_path *at, size_t node)
{
    return problem_fail(f->err, PROBLEM_INVALID, at,
                        "node %zu is in a cycle or has two parents, and nodes must form a tree; to "
                        "repeat a mesh, give each copy a node of its own",
                        node);
}

static bool enter(walk *w, const json_t *reference, const field_path *from, const gltf_node *parent)
{
    gltf_item item;
    gltf_transform local;
    if (!gltf_follow(w->file, reference, from, "nodes", &item) ||
        !read_transform(w->file, &item, &local))
        return false;
    gltf_node *node = &w->scene->nodes[item.at.index];
    if (node->is_reached)
        return refuse_cycle(w->file, from, item.at.index);
    *node = (gltf_node){
        .is_reached = true,
        .place = w->scene->count,
        .parent = parent,
        .transform = gltf_transform_compose(parent ? parent->transform : gltf_identity, local)};
    w->scene->order[w->scene->count++] = item.at.index;
    const ancestor entered = {.node = item.at.index,
                              .children = json_object_get(item.json, "children")};
    if (entered.children && !json_is_array(entered.children))
        return problem_fail(w->file->err, PROBLEM_INVALID, PATH_KEY(&item.at, "children"),
                            "expected an array; " GLTF_REPAIR);
    if (!ARRAY_RESERVE(&w->ancestors, w->ancestors.count + 1))
        return problem_no_memory(w->file->err);
    w->ancestors.items[w->ancestors.count++] = entered;
    return true;
}

static bool walk_tree(walk *w, const json_t *root, const field_path *from)
{
    bool ok = enter(w, root, from, NULL);
    while (ok && w->ancestors.count > 0) {
        ancestor *top = &w->ancestors.items[w->ancestors.count - 1];
        const size_t place = top->next_child++;
        const json_t *child = json_array_get(top->children, place);
        const field_path *parent = PATH_INDEX(PATH_KEY(NULL, "nodes"), top->node);
        if (child)
            ok = enter(w, child, PATH_INDEX(PATH_KEY(parent, "children"), place),
                       &w->scene->nodes[top->node]);
        else
            w->ancestors.count--;
    }
    return ok;
}

static bool walk_scene(walk *w, const json_t *reference)
{
    gltf_item scene;
    if (!gltf_follow(w->file, reference, PATH_KEY(NULL, "scene"), "scenes", &scene))
        return false;
    const json_t *roots = json_object_get(scene.json, "nodes");
    for (size_t i = 0; i < json_array_size(roots); i++)
        if (!walk_tree(w, json_array_get(roots, i), PATH_INDEX(PATH_KEY(&scene.at, "nodes"), i)))
            return false;
    return true;
}

/* Takes every node that is nobody's child, and has not been reached, as a root. */
static bool walk_orphans(walk *w, const json_t *nodes, json_t *reference)
{
    const size_t count = json_array_size(nodes);
    bool *is_child = arena_alloc(&w->file->memory, count, sizeof *is_child);
    if (!is_child)
        return problem_no_memory(w->file->err);
    for (size_t i = 0; i < count; i++) {
        const json_t *children = json_object_get(json_array_get(nodes, i), "children");
        for (size_t j = 0; j < json_array_size(children); j++) {
            const double child = json_number_value(json_array_get(children, j));
            if (child >= 0 && child < (double)count)
                is_child[(size_t)child] = true;
        }
    }
    for (size_t i = 0; i < count; i++) {
        json_integer_set(reference, (json_int_t)i);
        if (!is_child[i] && !w->scene->nodes[i].is_reached && !walk_tree(w, reference, NULL))
            return false;
    }
    for (size_t i = 0; i < count; i++)
        if (!w->scene->nodes[i].is_reached)
            return refuse_cycle(w->file, NULL, i);
    return true;
}

bool gltf_scene_read(gltf_file *f, bool needs_joints, gltf_scene *scene)
{
    const json_t *nodes = json_object_get(f->root, "nodes");
    const json_t *chosen = json_object_get(f->root, "scene");
    const bool has_scenes = json_array_size(json_object_get(f->root, "scenes")) > 0;
    walk w = {.file = f, .scene = scene};
    *scene =
        (gltf_scene){.nodes = arena_alloc(&f->memory, json_array_size(nodes), sizeof(gltf_node)),
                     .order = arena_alloc(&f->memory, json_array_size(nodes), sizeof(size_t))};
    json_t *first = json_integer(0);
    bool ok = (scene->nodes && scene->order && first) || problem_no_memory(f->err);
    ok = ok &&
         (has_scenes ? walk_scene(&w, chosen ? chosen : first) : walk_orphans(&w, nodes, first));
    const size_t shown = scene->count;
    ok = ok && (!needs_joints || walk_orphans(&w, nodes, first));
    scene->count = shown;
    json_decref(first);
    mem_free(w.ancestors.items);
    return ok;
}

void gltf_scene_item(const gltf_file *f, size_t node, gltf_item *item)
{
    *item = (gltf_item){.json = json_array_get(json_object_get(f->root, "nodes"), node),
                        .list = {.key = "nodes"},
                        .at = {.parent = &item->list, .index = node}};
}
