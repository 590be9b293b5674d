/* The triangles of a level that lie near a place. */
#include "service/geom/bvh_traverse.h"

typedef struct {
    const level *level;
    float min[3], max[3]; /* In the tree's floats, with room for their rounding. */
    level_overlap_visit *visit;
    void *context;
} query;

static inline float4 row_part(const level_row *row, unsigned first)
{
    return floats_load(row->at + first);
}

static void visit_leaf(const query *q, const level_leaf *leaf)
{
    unsigned places = 0;
    for (unsigned first = 0; first < LEVEL_WIDTH; first += FLOATS_WIDTH) {
        mask4 meets = level_leaf_used(leaf, first);
        for (size_t axis = 0; axis < 3; axis++) {
            const level_row *corners = leaf->corners[axis];
            const float4 a = row_part(&corners[0], first), b = row_part(&corners[1], first),
                         c = row_part(&corners[2], first);
            meets &=
                (floats_min3(a, b, c) <= q->max[axis]) & (floats_max3(a, b, c) >= q->min[axis]);
        }
        places |= mask4_bits(meets) << first;
    }
    while (places) {
        const unsigned place = take_lowest_bit(&places);
        const triangle t = level_face_triangle(q->level, &leaf->faces[place]);
        q->visit(q->context, &t, leaf->triangles[place], leaf->faces[place].material);
    }
}

static void visit_node(const query *q, const level_node *node)
{
    unsigned places = 0;
    for (unsigned first = 0; first < LEVEL_WIDTH; first += FLOATS_WIDTH) {
        mask4 meets = {-1, -1, -1, -1};
        for (size_t axis = 0; axis < 3; axis++)
            meets &= (row_part(&node->planes[axis][0], first) <= q->max[axis]) &
                     (row_part(&node->planes[axis][1], first) >= q->min[axis]);
        places |= mask4_bits(meets) << first;
    }
    while (places) {
        const uint32_t child = node->children[take_lowest_bit(&places)];
        if (child & LEVEL_LEAF)
            visit_leaf(q, level_child(q->level->tree, child));
        else
            visit_node(q, level_child(q->level->tree, child));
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
