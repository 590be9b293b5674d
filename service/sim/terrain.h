/* The map: a shared level and the world's own obstacles. */
#pragma once
#include "service/base/mem.h"
#include "service/geom/convex.h"
#include "service/geom/level.h"
#include "service/sim/arsenal.h"

typedef struct {
    msg_obstacle given; /* Its `material` lasts as long as the world. */
    convex box;
    bool is_leaving;
} obstacle;

typedef struct {
    level *level;                 /* May be NULL. */
    ARRAY_OF(obstacle) obstacles; /* In order of id. */
    size_t
        newcomers; /* Until terrain_settle, the last so many are in order only among themselves. */
    int64_t version; /* Rises with every change. */
    box_tree *tree;  /* Over `obstacles`, as of `tree_version`. */
    int64_t tree_version;
    ARRAY_OF(uint32_t) found;
} terrain;

/* One obstacle, or all of the level's faces of one material. */
typedef struct {
    int64_t obstacle; /* 0 for the level. */
    uint32_t level_material;
} surface;

typedef struct {
    sweep_hit touch;
    surface surface;
    const char *material; /* NULL if it has none. */
    uint32_t triangle;    /* If it is the level's. */
} terrain_hit;

/* Which surfaces a cast sees. Zeroed, it sees them all. */
typedef struct {
    const arsenal *materials; /* If set, a material defined there counts only if it has `blocks`. */
    msg_blocks blocks;
    bool (*passes)(const void *context, surface what, double distance);
    const void *context;
    double obstacles_from; /* Obstacles are looked for only from this far along the path. */
    bool obstacles_only;
} terrain_filter;

void terrain_release(terrain *t);

const obstacle *terrain_obstacle(const terrain *t, int64_t id);

/* Adds or replaces an obstacle, given complete in one of its two forms. False when memory runs out.
 * Putting each in its place at once would take quadratic time, so terrain_settle must follow before
 * anything but this or terrain_obstacle is called. */
bool terrain_put(terrain *t, const msg_obstacle *given);
void terrain_settle(terrain *t);

/* Unknown ids are passed over. */
void terrain_remove(terrain *t, msg_int_list ids);

/* Fills `t->found` with the index of every obstacle within `radius` of a segment, and perhaps of a
 * few more, in no particular order. Returns how many. */
size_t terrain_find_obstacles(terrain *t, dvec3 from, dvec3 to, double radius);

/* The first surface that `path` meets; at one distance, the level and then the lowest id.
 * A sphere that is free to leave an obstacle slides on over those that lie flush with it. */
bool terrain_cast(terrain *t, const sweep *path, const terrain_filter *filter, terrain_hit *hit);

/* The hit on the level that terrain_cast gave for `path`, from its triangle and its distance. */
terrain_hit terrain_recall(const terrain *t, const sweep *path, uint32_t triangle, double distance);

/* Whether a surface cuts the line between two points, more than `margin` short of its end. */
bool terrain_blocks(terrain *t, dvec3 from, dvec3 to, double margin, const terrain_filter *filter);
