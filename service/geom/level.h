/* A static mesh of two-sided triangles. It never changes once built, so any thread may query it.
 *
 * Rays are watertight, and a hit is the least (distance, triangle), so no answer depends on the
 * tree or the CPU. A ray that lies in a triangle's plane misses that triangle. Anything within
 * about 1e-14 of the coordinates' size counts as touching.
 *
 * A sphere that is free to leave a face also passes whatever lies flush with that face or behind
 * it, so that it slides over the seams of a wall. */
#pragma once
#include <stddef.h>
#include <stdint.h>

#include "service/geom/aabb_tree.h"
#include "service/geom/triangle.h"

#define LEVEL_MAX_COORDINATE 1e9
#define LEVEL_MAX_TRIANGLES ((size_t)1 << 30)

typedef struct {
    uint32_t corners[3];
    uint32_t material; /* An index into `materials`. */
} mesh_triangle;

/* A mesh as a file reader delivers it. Indices are in range, and both limits above hold. */
typedef struct {
    const dvec3 *vertices;
    size_t vertex_count;
    const mesh_triangle *triangles;
    size_t triangle_count;
    const char *const *materials; /* "" for triangles that have none. */
    size_t material_count;
} mesh;

typedef struct level level;

typedef struct {
    size_t triangles;  /* Those with area. */
    size_t degenerate; /* Triangles without area, which were left out. */
    dvec3 min, max;    /* Of the triangles with area; zero if there are none. */
    const char *const *materials;
    size_t material_count;
} level_facts;

typedef struct {
    sweep_hit touch;
    uint32_t triangle, material; /* Indices into the level's mesh. */
} level_hit;

/* Decides whether a `triangle` of `material`, met at `distance`, counts. NULL `accepts` counts all.
 * It is asked in no particular order, perhaps twice, and about faces beyond the first. */
typedef struct {
    bool (*accepts)(const void *context, uint32_t triangle, uint32_t material, double distance);
    const void *context;
} level_filter;

/* Returns a level with one reference, or NULL when memory runs out. Copies what it needs. */
level *level_create(const mesh *source);
level *level_retain(level *l);
void level_release(level *l); /* NULL is allowed. */

const level_facts *level_describe(const level *l);

/* The mesh exactly as it was given, degenerate triangles included. It lasts as long as the level.
 */
const mesh *level_mesh(const level *l);

/* The first face that `path` meets. */
bool level_cast(const level *l, const sweep *path, level_filter filter, level_hit *hit);

/* The hit that level_cast gave for `path`, from its triangle and its distance. */
level_hit level_recall(const level *l, const sweep *path, uint32_t triangle_index, double distance);

/* Whether it meets any, which is cheaper to find out. */
bool level_blocks(const level *l, const sweep *path, level_filter filter);

/* The same, and cheaper still, for a filter that goes by material alone. It may be given any
 * triangle and distance. */
bool level_blocks_by_material(const level *l, const sweep *path, level_filter filter);

enum { PACKET_RAYS = 32 };

/* Rays from one origin, which are searched together. They are quickest if they lie close. */
typedef struct {
    /* By axis, from the origin. The spare places let it be filled several at a time. */
    _Alignas(32) float ends[3][PACKET_RAYS + 16];
    float_box bounds; /* Of the ends of those that are open. */
    uint32_t open;    /* A bit for each that nothing has blocked. */
    /* NULL, or as a search of the same level left it. What blocked one packet often blocks the
     * next.
     */
    const void *last_blocker;
} ray_packet;

/* Clears the bit of each ray that meets a face, for a filter that goes by material alone.
 *
 * It is for sampling what shows, and decides in floats: it may err by a millionth of the way from
 * the level's middle. Still no ray slips between two faces, and every CPU gives the same answer. */
void level_block_packet(const level *l, dvec3 origin, ray_packet *packet, level_filter filter);

/* `index` and `material` are indices into the level's mesh. */
typedef void level_overlap_visit(void *context, const triangle *t, uint32_t index,
                                 uint32_t material);

/* Visits once, in no particular order, every triangle whose bounds meet `box`, and some others. */
void level_overlap(const level *l, const aabb *box, level_overlap_visit *visit, void *context);
