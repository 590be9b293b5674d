/* A packet of rays against a level. The tree is walked by a frustum that holds them all, and each
 * triangle in it casts a shadow: the space behind its plane, and inside the three planes through
 * its edges and the origin. A shadow is widened by its rounding, so that neighbours leave no crack.
 * Nothing here is fused, so that every width rounds alike. */
#pragma once
#include "service/geom/bvh_traverse_unordered.h"

/* The `per_unit` of a side that stands still: any gap at all puts a box beyond share 1. */
#define NEVER_PER_UNIT 1e20f

/* A box that grows from the origin, at share 0 of the way, to the packet's bounds at share 1. On
 * each axis its leading side reaches a plane at the share (plane - offset) × per_unit by the first
 * of each pair, and its trailing side by the second. */
typedef struct {
    floats offset[3][2], per_unit[3][2];
    size_t entry_side[3];        /* Which of a box's two planes the leading side meets. */
    float4 origin, middle, half; /* The last two are of the packet's bounds. */
    float doubt; /* A shadow's, for each unit of its triangle's distance and of its size. */
    ray_packet *packet;
    level_filter filter;
} frustum;

/* On an axis along which it does not go all one way, it is as wide all along as it gets. */
FLOATS_INLINE void frustum_aim(frustum *b)
{
    const float_box *ends = &b->packet->bounds;
    const float4 size = float4_abs(b->origin) + float4_abs(ends->min) + float4_abs(ends->max);
    const float4 margin = size * (4 * FLOAT_MARGIN) + 1 / NEVER_PER_UNIT, zero = float4_all(0);
    b->middle = (ends->min + ends->max) / 2;
    b->half = (ends->max - ends->min) / 2 + margin;
    const float4 reach = float4_abs(b->middle) + b->half;
    b->doubt = (reach[0] + reach[1] + reach[2]) * (FLOAT_MARGIN / 2);
    const mask4 rises = ends->min > margin, falls = ends->max < -margin, tapers = rises | falls;
    const float4 high = b->origin + margin + float4_if(tapers, zero, float4_max(ends->max, zero));
    const float4 low = b->origin - margin + float4_if(tapers, zero, float4_min(ends->min, zero));
    const float4 offsets[2] = {float4_if(falls, low, high), float4_if(falls, high, low)};
    const float4 ways[2] = {float4_if(falls, ends->min, ends->max),
                            float4_if(falls, ends->max, ends->min)};
#pragma GCC unroll 2
    for (int side = 0; side < 2; side++) {
        const float4 per_unit = 1 / float4_if(tapers, ways[side], float4_all(1 / NEVER_PER_UNIT));
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            b->offset[axis][side] = floats_all(offsets[side][axis]);
            b->per_unit[axis][side] = floats_all(per_unit[axis]);
            b->entry_side[axis] = mask4_bits(falls) >> axis & 1;
        }
    }
}

FLOATS_INLINE unsigned frustum_children_met(const frustum *b, const level_node *node)
{
    unsigned met = 0;
#pragma GCC unroll 2
    for (unsigned first = 0; first < LEVEL_WIDTH; first += FLOATS_WIDTH) {
        floats entry = floats_all(0), exit = floats_all(1);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            const floats near = floats_load(node->planes[axis][b->entry_side[axis]].at + first);
            const floats far = floats_load(node->planes[axis][b->entry_side[axis] ^ 1].at + first);
            entry = floats_max(entry, (near - b->offset[axis][0]) * b->per_unit[axis][0]);
            exit = floats_min(exit, (far - b->offset[axis][1]) * b->per_unit[axis][1]);
        }
        met |= masks_bits(entry <= exit) << first;
    }
    return met;
}

/* Of several triangles. A normal points into the shadow, and the last is the triangle's own. */
typedef struct {
    floats normals[4][3];
    floats depth;
    floats doubt; /* How far off a ray's height over an edge's plane may be. */
} shadows;

FLOATS_INLINE void floats_cross(const floats a[3], const floats b[3], floats product[3])
{
    product[0] = a[1] * b[2] - a[2] * b[1];
    product[1] = a[2] * b[0] - a[0] * b[2];
    product[2] = a[0] * b[1] - a[1] * b[0];
}

/* Returns a bit for each shadow that may fall on the packet's bounds. */
FLOATS_INLINE unsigned frustum_cast_shadows(const frustum *b, const level_leaf *leaf,
                                            unsigned first, shadows *s)
{
    floats corners[3][3], edges[3][3], furthest = floats_all(0), longest = floats_all(0);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        const level_row *given = leaf->corners[axis];
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++) {
            const floats corner = floats_load(given[i].at + first);
            corners[i][axis] = corner - b->origin[axis];
            edges[i][axis] = floats_load(given[(i + 1) % 3].at + first) - corner;
            longest = floats_max(longest, floats_abs(edges[i][axis]));
        }
        furthest = floats_max(furthest, floats_abs(corners[0][axis]));
    }
    s->doubt = (furthest + longest) * longest * b->doubt;
    floats_cross(edges[0], edges[1], s->normals[3]);
    const floats *face = s->normals[3], *a = corners[0];
    const floats depth = face[0] * a[0] + face[1] * a[1] + face[2] * a[2];
    const masks hand = (masks)depth & INT32_MIN;
    s->depth = floats_abs(depth);
    masks falls = level_leaf_used(leaf, first) & (s->depth > 0);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        floats *normal = s->normals[i], most = floats_all(0);
        if (i < 3)
            floats_cross(corners[i], edges[i], normal);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            normal[axis] = (floats)((masks)normal[axis] ^ hand);
            most += normal[axis] * b->middle[axis] + floats_abs(normal[axis]) * b->half[axis];
        }
        falls &= i < 3 ? most >= -s->doubt : most >= s->depth;
    }
    return masks_bits(falls);
}

/* A bit for each ray that ends in one of the shadows. */
FLOATS_INLINE uint32_t frustum_shaded(const ray_packet *p, const shadows *s, unsigned place)
{
    uint32_t shaded = 0;
#pragma GCC unroll 4
    for (unsigned first = 0; first < PACKET_RAYS; first += FLOATS_WIDTH) {
        const floats x = floats_load(p->ends[0] + first), y = floats_load(p->ends[1] + first),
                     z = floats_load(p->ends[2] + first);
        floats heights[4];
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++)
            heights[i] = x * s->normals[i][0][place] + y * s->normals[i][1][place] +
                         z * s->normals[i][2][place];
        shaded |= masks_bits((floats_min3(heights[0], heights[1], heights[2]) >= -s->doubt[place]) &
                             (heights[3] >= s->depth[place]))
                  << first;
    }
    return shaded;
}

FLOATS_INLINE bool frustum_test_leaf(void *context, const level_leaf *leaf, unsigned first)
{
    const frustum *b = context;
    shadows s;
    for (unsigned places = frustum_cast_shadows(b, leaf, first, &s); places;) {
        const unsigned place = take_lowest_bit(&places);
        if (!b->filter.accepts ||
            b->filter.accepts(b->filter.context, leaf->triangles[first + place],
                              leaf->faces[first + place].material, 0))
            b->packet->open &= ~frustum_shaded(b->packet, &s, place);
    }
    return !b->packet->open;
}

FLOATS_TARGET static void leaf_test_packet(const level *l, dvec3 origin, ray_packet *packet,
                                           level_filter filter)
{
    frustum b;
    b.origin = float4_of(vec_sub(origin, l->origin));
    b.packet = packet;
    b.filter = filter;
    frustum_aim(&b);
    if (packet->last_blocker && level_test_leaf(packet->last_blocker, frustum_test_leaf, &b))
        return;
    packet->last_blocker = NULL;
    /* As level_roam_leaves_first, a node's leaves are tested before anything below it. */
    const level_node *waiting[LEVEL_WIDTH * (1 + LEVEL_MAX_DEPTH)];
    size_t count = 0;
    for (const level_node *node = l->root;; node = waiting[--count]) {
        const level_leaf *leaves[LEVEL_WIDTH];
        size_t leaf_count = 0;
        for (unsigned met = frustum_children_met(&b, node); met;) {
            /* Which kind it is cannot be predicted, so nothing branches. */
            const uint32_t child = node->children[take_lowest_bit(&met)];
            const void *start = level_child(l->tree, child);
            level_prefetch(start);
            waiting[count] = start;
            leaves[leaf_count] = start;
            leaf_count += child / LEVEL_LEAF;
            count += 1 - child / LEVEL_LEAF;
        }
        for (size_t i = 0; i < leaf_count; i++)
            if (level_test_leaf(leaves[i], frustum_test_leaf, &b)) {
                packet->last_blocker = leaves[i];
                return;
            }
        if (count == 0)
            return;
    }
}
