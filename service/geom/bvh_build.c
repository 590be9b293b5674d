/* Builds a level's tree in two steps. The triangles are cut in two again and again, where the
 * surface area heuristic expects a search to cost least. Those cuts are then gathered into wide
 * nodes of the least total area, as Ylitie, Karras and Laine do it. */
#include <assert.h>
#include <cglm/vec3.h>
#include <float.h>
#include <string.h>

#include "service/base/mem.h"
#include "service/base/vec.h"
#include "service/geom/bvh.h"

enum { MAX_BINS = 32, LEAF_SIZE = LEVEL_WIDTH };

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

/* A cut in two, or a leaf. */
typedef struct {
    bounds box;
    uint32_t halves[2]; /* Indices of branches. A leaf has only the first: itself as a child. */
    /* If it may fill n places of a node, how many go to its first half. Zero if it does better to
     * take one place, as a child. */
    uint8_t first_share[LEVEL_WIDTH + 1];
} branch;

/* The least total area of the nodes under a branch, by how many places of a node it may fill. */
typedef struct {
    float by_places[LEVEL_WIDTH + 1];
} branch_costs;

typedef struct {
    const level *level;
    ARRAY_OF(branch) branches;
    ARRAY_OF(level_node) nodes;
    ARRAY_OF(level_leaf) leaves;
    double
        span_exponents; /* The sum, over the leaves, of the binary exponent of the longest side. */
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

/* Triangles are tested a leaf at a time, so a part-filled leaf costs as much as a full one. A
 * search skips most leaves of a box, so the cost grows more slowly than their number: by its 5/8th
 * power. */
static inline float search_cost(bin b)
{
    const size_t leaves = (b.count + LEAF_SIZE - 1) / LEAF_SIZE;
    const float root = sqrtf((float)leaves);
    return half_area(b.box) * root * sqrtf(sqrtf(root));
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

/* Not inline, or its bins would be in every frame of a recursion. */
__attribute__((noinline)) static group split_by_area(group *g)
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

/* All the leaves are added before any node, so this is also where the next of either will be. */
static size_t tree_size(const builder *b)
{
    return b->leaves.count * sizeof(level_leaf) + b->nodes.count * sizeof(level_node);
}

/* A child cannot name a place beyond 128 GiB, which counts as running out of memory. */
static bool is_full(const builder *b)
{
    return tree_size(b) / LEVEL_CACHE_LINE >= LEVEL_LEAF;
}

static bool add_leaf(builder *b, const group *g, uint32_t *child)
{
    if (is_full(b) || !ARRAY_RESERVE(&b->leaves, b->leaves.count + 1))
        return false;
    *child = LEVEL_LEAF | (uint32_t)(tree_size(b) / LEVEL_CACHE_LINE);
    level_leaf *leaf = &b->leaves.items[b->leaves.count++];
    vec3 size;
    glm_vec3_sub((float *)g->box.max, (float *)g->box.min, size);
    b->span_exponents += ilogbf(glm_vec3_max(size) + FLT_MIN);
    for (size_t place = 0; place < LEAF_SIZE; place++) {
        const uint32_t index = g->items[place < g->count ? place : 0].triangle;
        leaf->triangles[place] = place < g->count ? index : LEVEL_NO_TRIANGLE;
        leaf->faces[place] = b->level->source.triangles[index];
        vec3 corners[3];
        local_corners(b->level, index, corners);
        for (int axis = 0; axis < 3; axis++)
            for (int corner = 0; corner < 3; corner++)
                leaf->corners[axis][corner].at[place] = corners[corner][axis];
    }
    return true;
}

static branch_costs share_places(branch *br, const branch_costs halves[2])
{
    branch_costs costs = {0};
    for (int places = 2; places <= LEVEL_WIDTH; places++)
        for (int first = 1; first < places; first++) {
            const float cost = halves[0].by_places[first] + halves[1].by_places[places - first];
            if (first == 1 || cost < costs.by_places[places]) {
                costs.by_places[places] = cost;
                br->first_share[places] = (uint8_t)first;
            }
        }
    const float as_child = half_area(br->box) + costs.by_places[LEVEL_WIDTH];
    for (int places = 1; places < LEVEL_WIDTH; places++)
        if (places == 1 || as_child < costs.by_places[places]) {
            costs.by_places[places] = as_child;
            br->first_share[places] = 0;
        }
    return costs;
}

/* Adds the branches and leaves of `g`, its own branch last. */
static bool add_branch(builder *b, group g, int depth, branch_costs *costs)
{
    assert(depth < LEVEL_MAX_DEPTH);
    branch br = {.box = g.box};
    *costs = (branch_costs){0};
    if (g.count > LEAF_SIZE) {
        const group rest = depth < LEVEL_TUNED_DEPTH ? split_by_area(&g) : split_evenly(&g);
        branch_costs halves[2];
        for (int half = 0; half < 2; half++) {
            if (!add_branch(b, half ? rest : g, depth + 1, &halves[half]))
                return false;
            br.halves[half] = (uint32_t)b->branches.count - 1;
        }
        *costs = share_places(&br, halves);
    } else if (!add_leaf(b, &g, &br.halves[0])) {
        return false;
    }
    if (!ARRAY_RESERVE(&b->branches, b->branches.count + 1))
        return false;
    b->branches.items[b->branches.count++] = br;
    return true;
}

/* Lists the children that `br` becomes when it may fill `places`. Returns how many. */
static int list_children(const builder *b, const branch *br, int places, const branch **children)
{
    const int share = br->first_share[places];
    if (share == 0) {
        *children = br;
        return 1;
    }
    const branch *all = b->branches.items;
    const int count = list_children(b, &all[br->halves[0]], share, children);
    return count + list_children(b, &all[br->halves[1]], places - share, children + count);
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

static bool add_node(builder *b, const branch *br, uint32_t *child)
{
    if (is_full(b) || !ARRAY_RESERVE(&b->nodes, b->nodes.count + 1))
        return false;
    *child = (uint32_t)(tree_size(b) / LEVEL_CACHE_LINE);
    const size_t index = b->nodes.count++;

    const branch *children[LEVEL_WIDTH];
    const int count = list_children(b, br, LEVEL_WIDTH, children);
    level_node node = {0};
    for (int place = 0; place < LEVEL_WIDTH; place++) {
        const bounds box = place < count ? with_margin(children[place]->box) : nothing;
        for (int axis = 0; axis < 3; axis++) {
            node.planes[axis][0].at[place] = box.min[axis];
            node.planes[axis][1].at[place] = box.max[axis];
        }
        node.children[place] = place < count ? children[place]->halves[0] : LEVEL_LEAF;
        if (!(node.children[place] & LEVEL_LEAF) &&
            !add_node(b, children[place], &node.children[place]))
            return false;
    }
    b->nodes.items[index] = node;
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

/* Turns the level's block of leaves into the whole tree, on cache lines and with no room to spare.
 */
static bool join_tree(level *l, const builder *b)
{
    char *block = mem_resize(l->tree_block, tree_size(b) + LEVEL_CACHE_LINE, 1);
    if (!block)
        return false;
    l->tree_block = block;
    char *tree = block + (LEVEL_CACHE_LINE - (uintptr_t)block % LEVEL_CACHE_LINE);
    const size_t leaves_size = b->leaves.count * sizeof(level_leaf);
    l->short_range = ldexp(1, (int)floor(b->span_exponents / (double)b->leaves.count));
    l->tree = memmove(tree, block, leaves_size);
    l->root = memcpy(tree + leaves_size, b->nodes.items, b->nodes.count * sizeof(level_node));
    return true;
}

bool level_build_tree(level *l)
{
    item *items = mem_alloc(l->facts.triangles, sizeof *items);
    if (!items)
        return false;
    list_items(l, items);
    builder b = {.level = l};
    branch_costs costs;
    bool built = add_branch(&b, group_of(items, l->facts.triangles), 0, &costs);
    mem_free(items);
    uint32_t root;
    built = built && add_node(&b, &b.branches.items[b.branches.count - 1], &root);
    mem_free(b.branches.items);
    l->tree_block = b.leaves.items;
    built = built && join_tree(l, &b);
    mem_free(b.nodes.items);
    return built;
}
