/* Builds a level's tree from the top down, cutting where the surface area heuristic expects a
 * search to cost least. */
#include <assert.h>
#include <cglm/vec3.h>
#include <string.h>

#include "service/base/mem.h"
#include "service/base/vec.h"
#include "service/geom/level_tree.h"

enum { MAX_BINS = 32, LEAF_SIZE = 4, CACHE_LINE = 64 };

typedef struct {
    vec3 min, max;
} bounds;

typedef struct {
    bounds box;
    uint32_t triangle;
} item;

/* Neighbouring items that will become one subtree. */
typedef struct {
    item *items;
    size_t count;
    bounds box;
} group;

/* Equal slices of the space that a group's centres take up, along each axis. */
typedef struct {
    vec3 start, per_unit;
    int count;
} slicing;

typedef struct {
    bounds box;
    size_t count;
} bin;

typedef struct {
    int axis, first_right_bin;
    float cost;
    bounds left, right;
} cut;

typedef struct {
    const level *level;
    ARRAY_OF(level_node) nodes;
    ARRAY_OF(level_leaf) leaves;
} builder;

static const bounds nothing = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static inline void include(bounds *all, bounds part)
{
    glm_vec3_minv(all->min, part.min, all->min);
    glm_vec3_maxv(all->max, part.max, all->max);
}

static inline float half_area(bounds box)
{
    vec3 size;
    glm_vec3_sub(box.max, box.min, size);
    return glm_vec3_dot(size, (vec3){size[1], size[2], size[0]});
}

/* Triangles are tested a leaf at a time, so a part-filled leaf costs as much as a full one. */
static inline float search_cost(bin b)
{
    const size_t leaves = (b.count + LEAF_SIZE - 1) / LEAF_SIZE;
    return half_area(b.box) * (float)leaves;
}

static void local_corners(const level *l, uint32_t index, vec3 corners[3])
{
    const triangle t = level_triangle(l, index);
    const dvec3 exact[3] = {t.a, t.b, t.c};
    for (int i = 0; i < 3; i++) {
        const dvec3 local = vec_sub(exact[i], l->origin);
        glm_vec3_copy((vec3){(float)local.x, (float)local.y, (float)local.z}, corners[i]);
    }
}

static group group_of(item *items, size_t count)
{
    group g = {items, count, nothing};
    for (size_t i = 0; i < count; i++)
        include(&g.box, items[i].box);
    return g;
}

static slicing slice(const group *g)
{
    bounds centers = nothing;
    for (size_t i = 0; i < g->count; i++) {
        bounds center;
        glm_vec3_center(g->items[i].box.min, g->items[i].box.max, center.min);
        glm_vec3_copy(center.min, center.max);
        include(&centers, center);
    }
    slicing s = {.count = g->count < MAX_BINS ? (int)g->count : MAX_BINS};
    glm_vec3_copy(centers.min, s.start);
    for (int axis = 0; axis < 3; axis++) {
        const float span = centers.max[axis] - centers.min[axis];
        s.per_unit[axis] = span > 1e-30f ? (float)s.count / span : 0;
    }
    return s;
}

static inline int bin_of(const slicing *s, const item *it, int axis)
{
    const float center = (it->box.min[axis] + it->box.max[axis]) * 0.5f;
    const int index = (int)((center - s->start[axis]) * s->per_unit[axis]);
    return index < s->count ? index : s->count - 1;
}

static inline void pour(bin *into, bin from)
{
    include(&into->box, from.box);
    into->count += from.count;
}

static void improve_cut(cut *best, const bin *bins, int count, int axis)
{
    bin from[MAX_BINS], right = {nothing, 0}, left = {nothing, 0};
    for (int i = count - 1; i > 0; i--) {
        pour(&right, bins[i]);
        from[i] = right;
    }
    for (int i = 1; i < count && from[i].count > 0; i++) {
        if (bins[i - 1].count == 0)
            continue;
        pour(&left, bins[i - 1]);
        const float cost = search_cost(left) + search_cost(from[i]);
        if (cost < best->cost)
            *best = (cut){axis, i, cost, left.box, from[i].box};
    }
}

/* Its cost is infinite if all the centres coincide. */
static cut best_cut(const group *g, const slicing *s)
{
    bin bins[3][MAX_BINS];
    for (int axis = 0; axis < 3; axis++)
        for (int i = 0; i < s->count; i++)
            bins[axis][i] = (bin){nothing, 0};
    for (const item *it = g->items; it < g->items + g->count; it++)
        for (int axis = 0; axis < 3; axis++)
            pour(&bins[axis][bin_of(s, it, axis)], (bin){it->box, 1});

    cut best = {.cost = INFINITY};
    for (int axis = 0; axis < 3; axis++)
        improve_cut(&best, bins[axis], s->count, axis);
    return best;
}

/* Each of these leaves a part of `g` in it, and returns the rest. */
static group split_evenly(group *g)
{
    const size_t kept = (g->count / 2 + LEAF_SIZE - 1) / LEAF_SIZE * LEAF_SIZE;
    const group rest = group_of(g->items + kept, g->count - kept);
    *g = group_of(g->items, kept);
    return rest;
}

static group split_by_area(group *g)
{
    const slicing s = slice(g);
    const cut c = best_cut(g, &s);
    if (c.cost == INFINITY)
        return split_evenly(g);
    size_t kept = 0;
    for (size_t i = 0; i < g->count; i++) {
        const item it = g->items[i];
        g->items[i] = g->items[kept];
        g->items[kept] = it;
        kept += bin_of(&s, &it, c.axis) < c.first_right_bin;
    }
    const group rest = {g->items + kept, g->count - kept, c.right};
    *g = (group){g->items, kept, c.left};
    return rest;
}

/* Cuts `parts[0]` into as many as four, always cutting the largest next. Returns how many. */
static int divide(group parts[4], bool by_area)
{
    int count = 1;
    for (; count < 4; count++) {
        group *largest = NULL;
        for (group *g = parts; g < parts + count; g++)
            if (g->count > LEAF_SIZE &&
                (!largest || (by_area ? half_area(g->box) > half_area(largest->box)
                                      : g->count > largest->count)))
                largest = g;
        if (!largest)
            break;
        parts[count] = by_area ? split_by_area(largest) : split_evenly(largest);
    }
    return count;
}

static bool add_leaf(builder *b, const group *g, uint32_t *child)
{
    if (!ARRAY_RESERVE(&b->leaves, b->leaves.count + 1))
        return false;
    *child = LEVEL_LEAF | (uint32_t)b->leaves.count;
    level_leaf *leaf = &b->leaves.items[b->leaves.count++];
    for (size_t place = 0; place < LEAF_SIZE; place++) {
        const uint32_t index = g->items[place < g->count ? place : 0].triangle;
        leaf->triangles[place] = place < g->count ? index : LEVEL_NO_TRIANGLE;
        const mesh_triangle *source = &b->level->source.triangles[index];
        leaf->materials[place] = source->material;
        memcpy(leaf->vertices[place], source->corners, sizeof leaf->vertices[place]);
        vec3 corners[3];
        local_corners(b->level, index, corners);
        for (int axis = 0; axis < 3; axis++)
            for (int corner = 0; corner < 3; corner++)
                leaf->corners[axis][corner][place] = corners[corner][axis];
    }
    return true;
}

static bounds with_margin(bounds box)
{
    vec3 size;
    glm_vec3_negate_to(box.min, size);
    glm_vec3_maxv(size, box.max, size);
    glm_vec3_muladds(size, -FLOAT_MARGIN, box.min);
    glm_vec3_muladds(size, FLOAT_MARGIN, box.max);
    return box;
}

static bool add_node(builder *b, const group *g, int depth, uint32_t *child)
{
    assert(depth < LEVEL_MAX_DEPTH);
    if (!ARRAY_RESERVE(&b->nodes, b->nodes.count + 1))
        return false;
    *child = (uint32_t)b->nodes.count++;

    group parts[4] = {*g};
    const int count = divide(parts, depth < LEVEL_TUNED_DEPTH);
    level_node node = {.children = {LEVEL_LEAF, LEVEL_LEAF, LEVEL_LEAF, LEVEL_LEAF}};
    for (int place = 0; place < 4; place++) {
        const group *part = &parts[place];
        const bounds box = place < count ? with_margin(part->box) : nothing;
        for (int axis = 0; axis < 3; axis++) {
            node.boxes.planes[axis][0][place] = box.min[axis];
            node.boxes.planes[axis][1][place] = box.max[axis];
        }
        if (place < count &&
            !(part->count > LEAF_SIZE ? add_node(b, part, depth + 1, &node.children[place])
                                      : add_leaf(b, part, &node.children[place])))
            return false;
    }
    b->nodes.items[*child] = node;
    return true;
}

static void list_items(const level *l, item *items)
{
    for (uint32_t i = 0; i < l->source.triangle_count; i++) {
        const triangle t = level_triangle(l, i);
        if (!triangle_has_area(&t))
            continue;
        vec3 corners[3];
        local_corners(l, i, corners);
        item *it = items++;
        *it = (item){nothing, i};
        for (int corner = 0; corner < 3; corner++) {
            glm_vec3_minv(it->box.min, corners[corner], it->box.min);
            glm_vec3_maxv(it->box.max, corners[corner], it->box.max);
        }
    }
}

/* Gives back the room that growing left spare, and moves the nodes onto cache lines. */
static bool fit_arrays(level *l, size_t node_count, size_t leaf_count)
{
    level_leaf *leaves = mem_resize(l->leaves, leaf_count, sizeof *leaves);
    if (!leaves)
        return false;
    l->leaves = leaves;
    char *block = mem_resize(l->node_block, node_count + 1, sizeof(level_node));
    if (!block)
        return false;
    l->node_block = block;
    const size_t offset = (CACHE_LINE - (uintptr_t)block % CACHE_LINE) % CACHE_LINE;
    l->nodes = memmove(block + offset, block, node_count * sizeof(level_node));
    return true;
}

bool level_build_tree(level *l)
{
    item *items = mem_alloc(l->facts.triangles, sizeof *items);
    if (!items)
        return false;
    list_items(l, items);
    const group all = group_of(items, l->facts.triangles);
    builder b = {.level = l};
    uint32_t root;
    const bool built = add_node(&b, &all, 0, &root);
    mem_free(items);
    l->node_block = b.nodes.items;
    l->leaves = b.leaves.items;
    return built && fit_arrays(l, b.nodes.count, b.leaves.count);
}
