/* One obstacle: a shape that never changes, under a transform that is a function of time. An entry
 * that changes the shape makes a new obstacle, and the old one stays for as long as a rewind can
 * reach it. */
#pragma once
#include "proto/generated/state.h"
#include "service/base/mem.h"
#include "service/base/names.h"
#include "service/base/nanoseconds.h"
#include "service/geom/convex.h"
#include "service/geom/frame.h"
#include "service/geom/level.h"

/* Stands for any time that is too long ago to matter. */
#define LONG_AGO_NS INT64_C(-4100000000000000000)

/* How an obstacle moves from one time on. Where the next span starts elsewhere, it jumped. */
typedef struct {
    int64_t starts_ns;
    motion motion;
} motion_span;

typedef struct {
    motion_span span;
    aabb bounds; /* Of everywhere that it went. */
} past_span;

typedef struct {
    OBSTACLE_STATE;
    motion_span present; /* Between ticks its motion is only foreseen, and the next tick sets it. */
    ARRAY_OF(past_span) past;

    /* Its shape, in its own space: a mesh, or else solids. */
    level *mesh;
    const char **materials; /* The mesh's, in texts that outlast it, since events carry them. */
    size_t solid_count;
    convex *solids;
    aabb bounds;
    double reach; /* From its origin. */

    msg_obstacle given; /* Its texts last as long as the world. */

    /* These last only for the tick that is running. */
    bool is_leaving, is_under_way;
    bool is_coasting; /* It stands until a realtime world hears how far it has gone meanwhile. */
    transform goal;   /* If it is under way. */
    int64_t caught_up_ns; /* How long a move that is reported afterwards took. */

    /* The collision world's own. */
    int64_t version; /* The map's, when this last changed. */
    uint32_t settled_index;
    bool is_recent;
} obstacle;

/* The map as someone sees it. */
typedef struct {
    int64_t time_ns;
    /* One obstacle may be exempt from a rewind: before `present_ns` it stands as it does then. */
    int64_t carrier, present_ns;
} map_view;

static inline map_view map_view_at(int64_t time_ns)
{
    return (map_view){.time_ns = time_ns};
}

/* Where a complete entry puts an obstacle. */
transform obstacle_place_of(const msg_obstacle *given);

/* Makes one that has always stood there. It copies `shapes`, and retains `mesh`, which is NULL
 * unless the entry has one. The mesh's materials are added to `kept`. NULL when memory runs out. */
obstacle *obstacle_create(const msg_obstacle *given, level *mesh, const frame *f, names *kept);
void obstacle_destroy(obstacle *o);

/* Whether a complete entry gives it the shape and material that it has. A size may be off by the
 * rounding of a game's coordinates. */
bool obstacle_keeps_shape(const obstacle *o, const msg_obstacle *given, const frame *f);

/* Takes an entry that keeps its shape, but leaves its motion as it is. */
void obstacle_restate(obstacle *o, const msg_obstacle *given);

/* Moves so from `span.starts_ns` on, in place of whatever it did since. If memory runs out, it
 * forgets its past. */
void obstacle_set_motion(obstacle *o, motion_span span);

/* Forgets what is not needed from `since_ns` on, and the oldest spans beyond `limit`. */
void obstacle_trim(obstacle *o, int64_t since_ns, size_t limit);

/* Whether it has no past and no motion, so that its entry says all that there is to say. */
bool obstacle_is_settled(const obstacle *o);

/* Its motion from the view's time on, and until when that holds. False if it is not there, in which
 * case `until_ns` is when it appears. */
bool obstacle_motion(const obstacle *o, const map_view *view, motion *now, int64_t *until_ns);

/* The velocity of its surface at `point`, given the motion that obstacle_motion found. One that is
 * coasting has the velocity of its last move. */
dvec3 obstacle_velocity_at(const obstacle *o, const motion *m, dvec3 point);

/* Of everywhere that a motion takes it in `seconds`. */
aabb obstacle_swept_bounds(const obstacle *o, const motion *m, double seconds);

/* What one of its solids, or one material of its mesh, is made of; NULL if nothing. */
const char *obstacle_material(const obstacle *o, uint32_t part);
