/* Two walks through a level's tree for searches that gain little by taking the nearest box first.
 * Without that order, several boxes can be on their way from memory at once. */
#pragma once
#include "service/geom/bvh_traverse.h"

enum { LEVEL_MOST_GATHERED = 32 };

/* A bit for each child that the probe meets. */
FLOATS_INLINE unsigned level_children_met(const level_probe *p, const level_node *node)
{
    level_visit unused;
    return level_visit_begin(&unused, p, node);
}

/* A bit for each child that is a leaf. */
FLOATS_INLINE unsigned level_leaf_places(const level_node *node)
{
    unsigned places = 0;
    for (unsigned first = 0; first < LEVEL_WIDTH; first += FLOATS_WIDTH)
        places |= masks_bits((masks)floats_load(node->children + first) < 0) << first;
    return places;
}

/* For a search that any hit ends: a node's leaves are tested before anything below it. */
FLOATS_INLINE void level_roam_leaves_first(const level *l, const level_probe *p,
                                           level_leaf_test *test, void *context)
{
    typedef struct {
        const level_node *node;
        unsigned places; /* Of the nodes under it that wait their turn. */
    } fork;
    const char *tree = l->tree;
    fork waiting[2 + LEVEL_MAX_DEPTH], *top = waiting + 1;
    *top = (fork){0};
    for (const level_node *node = l->root; node;) {
        const unsigned met = level_children_met(p, node), leaf_places = level_leaf_places(node);
        const level_leaf *leaves[LEVEL_WIDTH];
        size_t count = 0;
        for (unsigned places = met & leaf_places; places; count++) {
            leaves[count] = level_child(tree, node->children[take_lowest_bit(&places)]);
            level_prefetch(leaves[count]);
        }
        fork at = {node, met & ~leaf_places};
        if (!at.places)
            at = *top--;
        node = NULL;
        if (at.places) {
            node = level_child(tree, at.node->children[take_lowest_bit(&at.places)]);
            level_prefetch_bytes(node, sizeof *node);
            /* It is always stacked, but stays only if a child still waits. */
            top[1] = at;
            top += at.places != 0;
            if (count == 0)
                continue;
        }
        for (size_t i = 0; i < count; i++)
            if (level_test_leaf(leaves[i], test, context))
                return;
    }
}

/* For a short path: gathers every leaf that it meets, row by row of the tree, and then tests them.
 * Returns false, having tested none, if it meets too many boxes. */
FLOATS_INLINE bool level_roam_gathering(const level *l, const level_probe *p, level_leaf_test *test,
                                        void *context)
{
    const char *tree = l->tree;
    uint32_t nodes[LEVEL_MOST_GATHERED + LEVEL_WIDTH], leaves[LEVEL_MOST_GATHERED + LEVEL_WIDTH];
    size_t node_count = 0, leaf_count = 0, visited = 0;
    for (const level_node *node = l->root;; node = level_child(tree, nodes[visited++])) {
        for (unsigned met = level_children_met(p, node); met;) {
            /* Which kind it is cannot be predicted, so nothing branches. */
            const uint32_t child = node->children[take_lowest_bit(&met)];
            const size_t is_leaf = child / LEVEL_LEAF;
            const char *start = level_child(tree, child);
            level_prefetch(start);
            level_prefetch_bytes(start + is_leaf * offsetof(level_leaf, faces),
                                 LEVEL_WIDTH * sizeof(mesh_triangle));
            nodes[node_count] = leaves[leaf_count] = child;
            leaf_count += is_leaf;
            node_count += 1 - is_leaf;
        }
        if (visited == node_count)
            break;
        if (node_count + leaf_count > LEVEL_MOST_GATHERED)
            return false;
    }
    for (size_t i = 0; i < leaf_count; i++)
        if (level_test_leaf(level_child(tree, leaves[i]), test, context))
            break;
    return true;
}
