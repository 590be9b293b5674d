/* A 4-wide tree split at medians. Its nodes are as full as they can be, so its size and depth
 * follow from the count alone, wherever the boxes are.
 *
 * Most queries find nothing. For a match's worth of boxes, a prefilter says so without a walk. */
#include "service/geom/aabb_tree.h"

#include <assert.h>
#include <string.h>

#include "service/base/mem.h"
#include "service/base/vec.h"

#define IS_BOX 0x80000000u
/* Coordinates are clamped to this, so that sums of them fit a float. */
#define FARTHEST 1e30f
/* Boxes keep their places in the tree from one build to the next, until its nodes grow this much.
 */
#define MOST_SWELLING 1.25f
/* Nodes are wider than what they hold by this share, far more than a test's rounding, so that it is
 * the boxes that decide what a query finds and not their places. */
#define NODE_MARGIN 0x1p-12f

enum {
    MAX_DEPTH = 16,         /* Enough for every index below IS_BOX. */
    MAX_SELECT_ROUNDS = 64, /* Past it a split is merely a poor one. */
    SLICES = 64,
    FEWEST_PREFILTERED = 17, /* Fewer are as quickly walked. */
    MOST_PREFILTERED = 256,  /* More would share too few bits. */
};

typedef struct {
    float4 min[3], max[3]; /* By axis. An unused place has its minimum above its maximum. */
    uint32_t children[4];  /* A node's index, or IS_BOX and a box's. */
} node;

/* Each axis is cut into slices, and each bit stands for a few neighbouring boxes. */
typedef struct {
    float4 start, slices_per_unit;
    uint64_t begun[3][SLICES];   /* Those that start in this slice or before. */
    uint64_t unended[3][SLICES]; /* Those that end in it or after. */
} prefilter;

struct aabb_tree {
    node *nodes; /* One block, which the next three share. */
    prefilter *prefilter;
    float_box *boxes;
    uint64_t *order; /* A sort key above a box's index. */
    size_t capacity;
    size_t count;
    uint32_t node_count;
    float girth, sorted_girth; /* The sum of its nodes' sizes: now, and when `order` was made. */
    bool has_prefilter;
    float short_span; /* A segment no longer than this is as well tested by its bounds. */
};

aabb_tree *aabb_tree_create(void)
{
    return mem_alloc(1, sizeof(aabb_tree));
}

void aabb_tree_destroy(aabb_tree *tree)
{
    if (tree)
        mem_free(tree->nodes);
    mem_free(tree);
}

bool aabb_tree_reserve(aabb_tree *tree, size_t count)
{
    if (count <= tree->capacity)
        return true;
    if (count >= IS_BOX / 2)
        return false;
    const size_t capacity = count > 2 * tree->capacity ? count : 2 * tree->capacity;
    /* Only the last node of each level can have fewer than four children. */
    size_t nodes = 1;
    for (size_t row = capacity; row > 4; nodes += row)
        row = (row + 3) / 4;
    const size_t prefilters = capacity >= FEWEST_PREFILTERED;
    node *block = mem_alloc(1, nodes * sizeof(node) + prefilters * sizeof(prefilter) +
                                   capacity * (sizeof(float_box) + sizeof(uint64_t)));
    if (!block)
        return false;
    mem_free(tree->nodes);
    *tree = (aabb_tree){
        .nodes = block, .prefilter = (prefilter *)(block + nodes), .capacity = capacity};
    tree->boxes = (float_box *)(tree->prefilter + prefilters);
    tree->order = (uint64_t *)(tree->boxes + capacity);
    return true;
}

static inline float4 narrowed(dvec3 v)
{
    return float4_max(float4_min(float4_of(v), float4_all(FARTHEST)), float4_all(-FARTHEST));
}

/* Widens a box by `extra`, and by more than rounding took from it. */
static inline float_box widened(float4 min, float4 max, float extra)
{
    const float4 size = float4_max(float4_abs(min), float4_abs(max)) + extra;
    const float4 margin = size * FLOAT_MARGIN + (extra + 1 / FARTHEST);
    return (float_box){min - margin, max + margin};
}

/* Moves the `wanted` least keys to the front. No two are equal. */
static void select_least(uint64_t *keys, size_t count, size_t wanted)
{
    for (int round = 0; round < MAX_SELECT_ROUNDS && wanted > 0 && wanted < count; round++) {
        const uint64_t pivot = keys[wanted];
        keys[wanted] = keys[count - 1];
        size_t below = 0;
        for (size_t i = 0; i + 1 < count; i++) {
            const uint64_t key = keys[i];
            keys[i] = keys[below];
            keys[below] = key;
            below += key < pivot;
        }
        keys[count - 1] = keys[below];
        keys[below] = pivot;
        if (below < wanted) {
            keys += below + 1;
            count -= below + 1;
            wanted -= below + 1;
        } else {
            count = below;
        }
    }
}

/* An integer that sorts as the float does. */
static uint32_t sort_key(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? ~bits : bits | 0x80000000u;
}

/* Moves to the front the `wanted` boxes that lie lowest along the axis of widest scatter. */
static void split(const aabb_tree *tree, uint64_t *run, size_t count, size_t wanted)
{
    if (wanted >= count)
        return;
    float4 low = float4_all(INFINITY), high = float4_all(-INFINITY);
    for (size_t i = 0; i < count; i++) {
        const float_box *box = &tree->boxes[(uint32_t)run[i]];
        low = float4_min(low, box->min + box->max);
        high = float4_max(high, box->min + box->max);
    }
    const float4 scatter = high - low;
    const int wider = scatter[1] > scatter[0];
    const int axis = scatter[2] > scatter[wider] ? 2 : wider;
    for (size_t i = 0; i < count; i++) {
        const uint32_t index = (uint32_t)run[i];
        const float_box *box = &tree->boxes[index];
        run[i] = (uint64_t)sort_key(box->min[axis] + box->max[axis]) << 32 | index;
    }
    select_least(run, count, wanted);
}

/* How many boxes go to each child of a node that holds `count`. */
static size_t share_of(size_t count)
{
    size_t share = 1;
    while (4 * share < count)
        share *= 4;
    return share;
}

static void sort_run(const aabb_tree *tree, uint64_t *run, size_t count)
{
    const size_t share = share_of(count);
    if (share == 1)
        return;
    split(tree, run, count, 2 * share);
    split(tree, run, count < 2 * share ? count : 2 * share, share);
    if (count > 2 * share)
        split(tree, run + 2 * share, count - 2 * share, share);
    for (size_t first = 0; first < count; first += share)
        sort_run(tree, run + first, count - first < share ? count - first : share);
}

/* Adds a node for a run of `order`, and returns its bounds. */
static float_box build_node(aabb_tree *tree, const uint64_t *run, size_t count)
{
    const size_t share = share_of(count);
    const float_box none = {float4_all(INFINITY), float4_all(-INFINITY)};
    node *parent = &tree->nodes[tree->node_count++];
    float_box held[4] = {none, none, none, none}, all = none;
    for (size_t place = 0, first = 0; first < count; place++, first += share) {
        const size_t boxes = count - first < share ? count - first : share;
        parent->children[place] = boxes == 1 ? IS_BOX | (uint32_t)run[first] : tree->node_count;
        held[place] =
            boxes == 1 ? tree->boxes[(uint32_t)run[first]] : build_node(tree, run + first, boxes);
        all =
            (float_box){float4_min(all.min, held[place].min), float4_max(all.max, held[place].max)};
    }
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        parent->min[axis] =
            (float4){held[0].min[axis], held[1].min[axis], held[2].min[axis], held[3].min[axis]};
        parent->max[axis] =
            (float4){held[0].max[axis], held[1].max[axis], held[2].max[axis], held[3].max[axis]};
    }
    const float4 size = all.max - all.min;
    tree->girth += size[0] + size[1] + size[2];
    const float4 margin = (size + float4_abs(all.min)) * NODE_MARGIN;
    return (float_box){all.min - margin, all.max + margin};
}

static float_box build_nodes(aabb_tree *tree)
{
    tree->node_count = 0;
    tree->girth = 0;
    return build_node(tree, tree->order, tree->count);
}

/* It never falls as a coordinate rises, which is all that the prefilter needs of its rounding. */
static inline mask4 slices_at(const prefilter *s, float4 point)
{
    const float4 place = (point - s->start) * s->slices_per_unit;
    return __builtin_convertvector(
        float4_min(float4_max(place, float4_all(0)), float4_all(SLICES - 1)), mask4);
}

static void fill_prefilter(const aabb_tree *tree, size_t count, float_box all)
{
    prefilter *s = tree->prefilter;
    *s = (prefilter){.start = all.min, .slices_per_unit = SLICES / (all.max - all.min)};
    const unsigned sharing = (unsigned)(count > 64) + (count > 128);
    for (size_t i = 0; i < count; i++) {
        const float_box *box = &tree->boxes[(uint32_t)tree->order[i]];
        const mask4 first = slices_at(s, box->min), last = slices_at(s, box->max);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            s->begun[axis][first[axis]] |= UINT64_C(1) << (i >> sharing);
            s->unended[axis][last[axis]] |= UINT64_C(1) << (i >> sharing);
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        uint64_t begun = 0, unended = 0;
#pragma GCC unroll 8
        for (int i = 0; i < SLICES; i++) {
            s->begun[axis][i] = begun |= s->begun[axis][i];
            s->unended[axis][SLICES - 1 - i] = unended |= s->unended[axis][SLICES - 1 - i];
        }
    }
}

static inline bool passes_prefilter(const prefilter *s, const float_box *bounds)
{
    const mask4 first = slices_at(s, bounds->min), last = slices_at(s, bounds->max);
    return s->begun[0][last[0]] & s->begun[1][last[1]] & s->begun[2][last[2]] &
           s->unended[0][first[0]] & s->unended[1][first[1]] & s->unended[2][first[2]];
}

void aabb_tree_build(aabb_tree *tree, size_t count,
                     aabb (*box_of)(const void *context, size_t index), const void *context)
{
    assert(count <= tree->capacity);
    const bool is_new = count != tree->count;
    tree->count = count;
    mask4 moved = {0};
    float4 smallest = float4_all(INFINITY);
    for (size_t i = 0; i < count; i++) {
        const aabb exact = box_of(context, i);
        const float_box box = widened(narrowed(exact.min), narrowed(exact.max), 0);
        smallest = float4_min(smallest, box.max - box.min);
        moved |= (box.min != tree->boxes[i].min) | (box.max != tree->boxes[i].max);
        tree->boxes[i] = box;
    }
    tree->has_prefilter = count >= FEWEST_PREFILTERED && count <= MOST_PREFILTERED;
    if (count == 0)
        tree->node_count = 0;
    if (count == 0 || (!is_new && !mask4_bits(moved)))
        return;
    tree->short_span = smallest[0] + smallest[1] + smallest[2];
    float_box all = is_new ? (float_box){0} : build_nodes(tree);
    if (is_new || tree->girth > MOST_SWELLING * tree->sorted_girth) {
        for (size_t i = 0; i < count; i++)
            tree->order[i] = i;
        sort_run(tree, tree->order, count);
        all = build_nodes(tree);
        tree->sorted_girth = tree->girth;
    }
    if (tree->has_prefilter)
        fill_prefilter(tree, count, all);
}

/* A line and a margin about it, with each number spread for testing against four boxes. */
typedef struct {
    float4 twice_middle[3], twice_margin[3], heading[3];
} line;

static inline mask4 overlaps(const node *n, int axis, const float_box *box)
{
    return (n->min[axis] <= box->max[axis]) & (n->max[axis] >= box->min[axis]);
}

/* Whether the line misses each box when both are projected on the plane of axes u and v. */
static inline mask4 passes_by(const node *n, int u, int v, const line *l)
{
    const float4 offset_u = n->min[u] + n->max[u] - l->twice_middle[u];
    const float4 offset_v = n->min[v] + n->max[v] - l->twice_middle[v];
    const float4 size_u = n->max[u] - n->min[u] + l->twice_margin[u];
    const float4 size_v = n->max[v] - n->min[v] + l->twice_margin[v];
    return float4_abs(offset_u * l->heading[v] - offset_v * l->heading[u]) >
           size_u * float4_abs(l->heading[v]) + size_v * float4_abs(l->heading[u]);
}

/* Inlined so that the short query, which has no line, gets a loop of its own. */
__attribute__((always_inline)) static inline size_t collect(const aabb_tree *tree,
                                                            const float_box *bounds,
                                                            const line *along, size_t most,
                                                            uint32_t *found)
{
    uint32_t waiting[3 * MAX_DEPTH + 1];
    size_t depth = 0, count = 0;
    for (const node *n = tree->nodes;; n = &tree->nodes[waiting[--depth]]) {
        mask4 met = overlaps(n, 0, bounds) & overlaps(n, 1, bounds) & overlaps(n, 2, bounds);
        if (along)
            met &= ~(passes_by(n, 0, 1, along) | passes_by(n, 1, 2, along) |
                     passes_by(n, 2, 0, along));
        for (unsigned bits = mask4_bits(met); bits;) {
            const uint32_t child = n->children[take_lowest_bit(&bits)];
            if (child & IS_BOX)
                found[count++] = child & ~IS_BOX;
            else
                waiting[depth++] = child;
        }
        if (depth == 0 || count > most)
            return count;
    }
}

size_t aabb_tree_near(const aabb_tree *tree, dvec3 from, dvec3 to, double radius, uint32_t *found)
{
    return aabb_tree_near_few(tree, from, to, radius, SIZE_MAX, found);
}

size_t aabb_tree_near_few(const aabb_tree *tree, dvec3 from, dvec3 to, double radius, size_t most,
                          uint32_t *found)
{
    if (tree->node_count == 0)
        return 0;
    const float4 a = narrowed(from), b = narrowed(to);
    const float4 low = float4_min(a, b), high = float4_max(a, b);
    const float_box bounds = widened(low, high, (float)min_of(radius, 4 * FARTHEST));
    if (tree->has_prefilter && !passes_prefilter(tree->prefilter, &bounds))
        return 0;
    const float4 span = high - low;
    const float length = span[0] + span[1] + span[2];
    /* An end that was clamped has left the line. */
    if (length <= tree->short_span ||
        mask4_bits(float4_max(float4_abs(a), float4_abs(b)) >= FARTHEST))
        return collect(tree, &bounds, NULL, most, found);

    line along;
    for (int axis = 0; axis < 3; axis++) {
        along.twice_middle[axis] = float4_all(a[axis] + b[axis]);
        along.twice_margin[axis] = float4_all(2 * (bounds.max[axis] - high[axis]));
        along.heading[axis] = float4_all((b[axis] - a[axis]) / length);
    }
    return collect(tree, &bounds, &along, most, found);
}

static bool overlaps_any(const aabb_tree *tree, const node *n, const float_box *box)
{
    unsigned met = mask4_bits(overlaps(n, 0, box) & overlaps(n, 1, box) & overlaps(n, 2, box));
    while (met) {
        const uint32_t child = n->children[take_lowest_bit(&met)];
        if (child & IS_BOX || overlaps_any(tree, &tree->nodes[child], box))
            return true;
    }
    return false;
}

void aabb_tree_cull(const aabb_tree *tree, const float_box *boxes, size_t count, bool *may_overlap)
{
    for (size_t i = 0; i < count; i++)
        may_overlap[i] |= (tree->has_prefilter ? passes_prefilter(tree->prefilter, &boxes[i])
                                               : tree->node_count > 0) &&
                          overlaps_any(tree, tree->nodes, &boxes[i]);
}
