/* The map: a shared level, and the world's own obstacles with their broad phase.
 *
 * Cost follows what moved. The settled obstacles are in one tree, which is seldom rebuilt. Those
 * that have lately moved, come or gone are in another, with bounds that hold their past too. */
#pragma once
#include "service/sim/scene/obstacle.h"

typedef struct {
    ARRAY_OF(obstacle *) list; /* In the settled set, NULL for one that has left it. */
    aabb_tree *tree;
    bool is_stale;
} obstacle_set;

/* A zeroed one is empty and ready. */
typedef struct {
    level *level;                   /* May be NULL. */
    ARRAY_OF(obstacle *) obstacles; /* Those that are there now, in order of id. */
    size_t
        newcomers; /* Until collision_sort, the last so many are in order only among themselves. */
    size_t gone_count; /* Of those that only a rewind can meet, which are all in `recent`. */
    int64_t version;   /* Rises with every change. */

    obstacle_set settled, recent;
    int64_t covered_ns;     /* The recent tree's bounds hold up to this time, */
    double top_speed;       /* and after it no part of any obstacle is faster than this. */
    int64_t moves_until_ns; /* None moves or jumps later, as far as is foreseen. */
    ARRAY_OF(uint32_t) indices;
    ARRAY_OF(obstacle *) found;
} collision_world;

/* In no particular order. Good until the next search. */
typedef struct {
    obstacle *const *items;
    size_t count;
    bool is_partial; /* The search gave up. */
} obstacle_list;

void collision_release(collision_world *map);
obstacle *collision_obstacle(const collision_world *map, int64_t id);

static inline bool collision_has_obstacles(const collision_world *map)
{
    return map->obstacles.count + map->gone_count > 0;
}

/* Makes room for one more obstacle, so that adding it cannot fail. False when memory runs out. */
bool collision_reserve(collision_world *map);

/* Takes over an obstacle. One that is there now must have an id that no other has. Putting each in
 * its place at once would take quadratic time, so collision_sort must follow before anything is
 * removed or saved. */
void collision_add(collision_world *map, obstacle *o);
void collision_sort(collision_world *map);

/* In these two, what goes at `now_ns` is kept for rewinds while fewer than `most_gone` are. */
void collision_replace(collision_world *map, obstacle *old, obstacle *fresh, int64_t now_ns,
                       size_t most_gone);
/* Unknown ids are passed over. */
void collision_remove(collision_world *map, msg_int_list ids, int64_t now_ns, size_t most_gone);

/* Must follow every change to an obstacle. */
void collision_note_change(collision_world *map, obstacle *o);

/* Says how far ahead searches will mostly be, which is to the end of the tick. */
void collision_cover(collision_world *map, int64_t until_ns);

/* Forgets what is not needed from `since_ns` on, and an obstacle's oldest spans beyond `limit`. */
void collision_trim(collision_world *map, int64_t since_ns, size_t limit);

/* Every obstacle that comes within `radius` of a segment at any time that it remembers, or up to
 * `until_ns`; and perhaps others, those that have gone included. */
obstacle_list collision_near(collision_world *map, dvec3 from, dvec3 to, double radius,
                             int64_t until_ns);

/* The same, but it gives up once it has found more than `most`. */
obstacle_list collision_near_few(collision_world *map, dvec3 from, dvec3 to, double radius,
                                 int64_t until_ns, size_t most);

/* The same among the recent ones, which include all that move. */
obstacle_list collision_recent_near(collision_world *map, dvec3 from, dvec3 to, double radius,
                                    int64_t until_ns);

/* False if every obstacle has stood still since before this time. */
bool collision_may_move(collision_world *map, int64_t time_ns);

/* Which of `count` boxes an obstacle may enter in the time that is covered, as aabb_tree_cull. */
void collision_cull(collision_world *map, const float_box *boxes, size_t count, bool *may_overlap);
