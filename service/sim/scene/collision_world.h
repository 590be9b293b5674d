/* The map: a shared level and the world's own obstacles. */
#pragma once
#include "service/base/mem.h"
#include "service/geom/convex.h"
#include "service/geom/level.h"
#include "service/sim/defs/arsenal.h"

typedef struct {
    msg_obstacle given; /* Its `material` lasts as long as the world. */
    convex box;
    bool is_leaving;
} obstacle;

typedef struct {
    level *level;                 /* May be NULL. */
    ARRAY_OF(obstacle) obstacles; /* In order of id. */
    size_t newcomers; /* Until collision_settle, the last so many are in order only among
                         themselves. */
    int64_t version;  /* Rises with every change. */
    aabb_tree *tree;  /* Over `obstacles`, as of `tree_version`. */
    int64_t tree_version;
    ARRAY_OF(uint32_t) found;
} collision_world;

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
} map_hit;

/* Which surfaces a cast sees. Zeroed, it sees them all. */
typedef struct {
    const arsenal *materials; /* If set, a material defined there counts only if it has `blocks`. */
    msg_blocks blocks;
    bool (*passes)(const void *context, surface what, double distance);
    const void *context;
    double obstacles_from; /* Obstacles are looked for only from this far along the path. */
    bool obstacles_only;
} map_filter;

void collision_release(collision_world *t);

const obstacle *collision_obstacle(const collision_world *t, int64_t id);

/* Adds or replaces an obstacle, given complete in one of its two forms. False when memory runs out.
 * Putting each in its place at once would take quadratic time, so collision_settle must follow
 * before anything but this or collision_obstacle is called. */
bool collision_put(collision_world *t, const msg_obstacle *given);
void collision_settle(collision_world *t);

/* Unknown ids are passed over. */
void collision_remove(collision_world *t, msg_int_list ids);

/* Fills `t->found` with the index of every obstacle within `radius` of a segment, and perhaps of a
 * few more, in no particular order. Returns how many. */
size_t collision_find_obstacles(collision_world *t, dvec3 from, dvec3 to, double radius);

/* The first surface that `path` meets; at one distance, the level and then the lowest id.
 * A sphere that is free to leave an obstacle slides on over those that lie flush with it. */
bool collision_cast(collision_world *t, const sweep *path, const map_filter *filter, map_hit *hit);

/* The hit on the level that collision_cast gave for `path`, from its triangle and its distance. */
map_hit collision_recall(const collision_world *t, const sweep *path, uint32_t triangle,
                         double distance);

/* Whether a surface cuts the line between two points, more than `margin` short of its end. */
bool collision_blocks(collision_world *t, dvec3 from, dvec3 to, double margin,
                      const map_filter *filter);
