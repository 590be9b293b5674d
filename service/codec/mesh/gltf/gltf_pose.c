#include "service/codec/mesh/gltf/gltf_pose.h"

#include <stdio.h>

#include "service/base/vec.h"

enum { JOINTS_A_SET = 4 };

static bool spend(gltf_pose *pose, size_t work)
{
    if (work > pose->work_left)
        return problem_fail(pose->accessors->file->err, PROBLEM_TOO_LARGE, NULL,
                            "the skins and morph targets are too much work to apply; apply them "
                            "before exporting, or raise max_triangles");
    pose->work_left -= work;
    return true;
}

/* A node's weights override its mesh's. */
static bool read_morphs(gltf_pose *pose, const gltf_item *node, const gltf_item *source)
{
    problem *err = pose->accessors->file->err;
    const gltf_item *owner = json_object_get(node->json, "weights") ? node : source;
    const json_t *weights = json_object_get(owner->json, "weights");
    if (!spend(pose, json_array_size(weights)))
        return false;
    for (size_t i = 0; i < json_array_size(weights); i++) {
        const double weight = json_number_value(json_array_get(weights, i));
        if (weight == 0)
            continue;
        if (!ARRAY_RESERVE(&pose->morphs, pose->morphs.count + 1))
            return problem_no_memory(err);
        pose->morphs.items[pose->morphs.count++] = (gltf_morph){.target = i, .weight = weight};
    }
    return true;
}

/* Opens an accessor that needs at least `count` elements. */
static const gltf_accessor *open_long(gltf_pose *pose, const json_t *object, const field_path *at,
                                      const char *key, size_t width, size_t count)
{
    const gltf_accessor *a = gltf_accessor_open(pose->accessors, object, at, key, width);
    if (!a || a->count >= count)
        return a;
    (void)problem_fail(pose->accessors->file->err, PROBLEM_INVALID, PATH_KEY(at, key),
                       "it has %zu elements and needs %zu; " GLTF_REPAIR, a->count, count);
    return NULL;
}

static bool read_skin(gltf_pose *pose, const gltf_item *node)
{
    gltf_file *f = pose->accessors->file;
    gltf_item skin, joint;
    if (!gltf_follow_key(f, node->json, &node->at, "skin", "skins", &skin))
        return false;
    const json_t *joints = json_object_get(skin.json, "joints");
    const size_t count = json_array_size(joints);
    const gltf_accessor *binds = NULL;
    if (json_object_get(skin.json, "inverseBindMatrices")) {
        binds = open_long(pose, skin.json, &skin.at, "inverseBindMatrices", 16, count);
        if (!binds)
            return false;
    }
    if (!spend(pose, 4 * count))
        return false;
    if (!ARRAY_RESERVE(&pose->joints, count))
        return problem_no_memory(f->err);
    for (size_t i = 0; i < count; i++) {
        if (!gltf_follow(f, json_array_get(joints, i), PATH_INDEX(PATH_KEY(&skin.at, "joints"), i),
                         "nodes", &joint))
            return false;
        double bind[16] = {[0] = 1, [5] = 1, [10] = 1};
        if (binds)
            gltf_accessor_read(binds, i, bind);
        pose->joints.items[pose->joints.count++] = gltf_transform_compose(
            pose->scene->nodes[joint.at.index].transform, gltf_transform_of_matrix(bind));
    }
    return true;
}

bool gltf_pose_begin(gltf_pose *pose, const gltf_item *node, const gltf_item *source)
{
    pose->morphs.count = pose->joints.count = 0;
    return read_morphs(pose, node, source) &&
           (!json_object_get(node->json, "skin") || read_skin(pose, node));
}

static bool bind_influences(gltf_pose *pose, const json_t *attributes, const field_path *at,
                            size_t vertices)
{
    for (size_t set = 0;; set++) {
        char joints[32], weights[32];
        (void)snprintf(joints, sizeof joints, "JOINTS_%zu", set);
        (void)snprintf(weights, sizeof weights, "WEIGHTS_%zu", set);
        if (!json_object_get(attributes, joints))
            return true;
        gltf_influences found = {open_long(pose, attributes, at, joints, JOINTS_A_SET, vertices),
                                 NULL};
        if (found.joints)
            found.weights = open_long(pose, attributes, at, weights, JOINTS_A_SET, vertices);
        if (!found.weights)
            return false;
        if (!ARRAY_RESERVE(&pose->influences, set + 1))
            return problem_no_memory(pose->accessors->file->err);
        pose->influences.items[pose->influences.count++] = found;
    }
}

bool gltf_pose_bind(gltf_pose *pose, const json_t *primitive, const field_path *at, size_t vertices)
{
    if (!pose)
        return true;
    for (size_t i = 0; i < pose->morphs.count; i++) {
        gltf_morph *m = &pose->morphs.items[i];
        const json_t *target = json_array_get(json_object_get(primitive, "targets"), m->target);
        m->offsets = NULL;
        if (!json_object_get(target, "POSITION"))
            continue;
        m->offsets = open_long(pose, target, PATH_INDEX(PATH_KEY(at, "targets"), m->target),
                               "POSITION", 3, vertices);
        if (!m->offsets)
            return false;
    }
    pose->influences.count = 0;
    return pose->joints.count == 0 ||
           bind_influences(pose, json_object_get(primitive, "attributes"),
                           PATH_KEY(at, "attributes"), vertices);
}

/* Weights are scaled to add up to 1, as engines do. A vertex without any stays as it was bound. */
static bool apply_skin(const gltf_pose *pose, size_t vertex, dvec3 *point)
{
    dvec3 sum = {0, 0, 0};
    double total = 0;
    for (size_t set = 0; set < pose->influences.count; set++) {
        double joints[JOINTS_A_SET], weights[JOINTS_A_SET];
        gltf_accessor_read(pose->influences.items[set].joints, vertex, joints);
        gltf_accessor_read(pose->influences.items[set].weights, vertex, weights);
        for (size_t i = 0; i < JOINTS_A_SET; i++) {
            if (weights[i] == 0)
                continue;
            if (!(joints[i] >= 0 && joints[i] < (double)pose->joints.count))
                return problem_fail(pose->accessors->file->err, PROBLEM_INVALID, NULL,
                                    "a vertex names joint %g, and its skin has %zu; " GLTF_REPAIR,
                                    joints[i], pose->joints.count);
            const gltf_transform *joint = &pose->joints.items[(size_t)joints[i]];
            sum = vec_along(sum, gltf_transform_point(joint, *point), weights[i]);
            total += weights[i];
        }
    }
    if (total != 0)
        *point = vec_scale(sum, 1 / total);
    return true;
}

bool gltf_pose_apply(gltf_pose *pose, size_t vertex, dvec3 *point)
{
    if (!pose)
        return true;
    if (!spend(pose, pose->morphs.count + JOINTS_A_SET * pose->influences.count))
        return false;
    for (size_t i = 0; i < pose->morphs.count; i++) {
        const gltf_morph *m = &pose->morphs.items[i];
        double offset[3] = {0, 0, 0};
        if (m->offsets)
            gltf_accessor_read(m->offsets, vertex, offset);
        *point = vec_along(*point, (dvec3){offset[0], offset[1], offset[2]}, m->weight);
    }
    return apply_skin(pose, vertex, point);
}

void gltf_pose_release(gltf_pose *pose)
{
    mem_free(pose->morphs.items);
    mem_free(pose->joints.items);
    mem_free(pose->influences.items);
}
