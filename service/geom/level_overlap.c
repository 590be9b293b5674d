#include "service/geom/level_overlap.h"

#include "service/geom/bvh_traverse.h"

typedef struct {
    const level *level;
    float min[3], max[3]; /* In the tree's floats, with room for their rounding. */
    level_overlap_visit *visit;
    void *context;
} query;

static bool meets_child(const query *q, const level_node *node, unsigned place)
{
    bool meets = true;
    for (size_t axis = 0; axis < 3; axis++)
        meets &= (node->planes[axis][0].at[place] <= q->max[axis]) &
                 (node->planes[axis][1].at[place] >= q->min[axis]);
    return meets;
}

static void visit_leaf(const query *q, const level_leaf *leaf)
{
    for (unsigned place = 0; place < LEVEL_WIDTH; place++) {
        if (leaf->triangles[place] == LEVEL_NO_TRIANGLE)
            continue;
        const triangle t = level_face_triangle(q->level, &leaf->faces[place]);
        q->visit(q->context, &t, leaf->triangles[place], leaf->faces[place].material);
    }
}

static void visit_node(const query *q, const level_node *node)
{
    for (unsigned place = 0; place < LEVEL_WIDTH; place++) {
        if (!meets_child(q, node, place))
            continue;
        const void *child = level_child(q->level->tree, node->children[place]);
        if (node->children[place] & LEVEL_LEAF)
            visit_leaf(q, child);
        else
            visit_node(q, child);
    }
}

void level_overlap(const level *l, const aabb *box, level_overlap_visit *visit, void *context)
{
    if (l->facts.triangles == 0)
        return;
    query q = {l, .visit = visit, .context = context};
    const float4 min = float4_of(vec_sub(box->min, l->origin));
    const float4 max = float4_of(vec_sub(box->max, l->origin));
    const float4 margin = (float4_abs(min) + float4_abs(max)) * FLOAT_MARGIN;
    for (int axis = 0; axis < 3; axis++) {
        q.min[axis] = min[axis] - margin[axis];
        q.max[axis] = max[axis] + margin[axis];
    }
    visit_node(&q, l->root);
}
