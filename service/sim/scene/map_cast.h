/* Rays and swept spheres against the map, at one moment or as it moves. */
#pragma once
#include "service/sim/defs/arsenal.h"
#include "service/sim/scene/collision_world.h"

/* One solid of an obstacle, or all the faces of one material in the level or an obstacle's mesh. */
typedef struct {
    SURFACE_STATE;
} surface;

typedef struct {
    sweep_hit touch;
    surface surface;
    const char *material; /* NULL if it has none. */
    uint32_t triangle;    /* If it is on a mesh. */
    double seconds;       /* When, in a timed sweep. */
    bool is_moving;       /* The obstacle was, in a timed sweep. */
} map_hit;

/* Which surfaces a cast sees. Zeroed, it sees them all. */
typedef struct map_filter {
    const arsenal *materials; /* If set, a material defined there counts only if it has `blocks`. */
    msg_blocks blocks;
    /* May be NULL. `distance` is along the path, and meaningless if the surface is moving. */
    bool (*passes)(const void *context, surface what, double distance);
    const void *context;
    bool is_for_bodies; /* A material counts if it is `solid`, whatever it blocks. */

    /* May be NULL. It is asked only about an obstacle with a `team` or `health`. The members after
     * it are its own: see context_filter. */
    bool (*omits)(const struct map_filter *filter, const obstacle *o);
    const struct sim_context *viewer;
    const struct allegiance *side;
    int64_t seen_ns;
    bool sees_doubtful;
} map_filter;

static inline bool map_filter_omits(const map_filter *filter, const obstacle *o)
{
    return filter->omits && (o->given.has.team || o->given.has.health) && filter->omits(filter, o);
}

/* Whether a material counts. It may be NULL or empty. */
static inline bool map_filter_sees(const map_filter *filter, const char *material)
{
    const definition *def = material && *material && filter->materials
                                ? arsenal_find(filter->materials, DEF_MATERIAL, material)
                                : NULL;
    return !def || (filter->is_for_bodies ? def->material->solid
                                          : def->material->blocks >> filter->blocks & 1);
}

/* How a sphere goes along a path from the view's time on. */
typedef struct {
    double speed;    /* 0 if it stands still. */
    double duration; /* Of all of it. */
    double until;    /* The sweep may give up on a touch after this many seconds. */
    double skin;     /* A moving obstacle is met this much early, so that it is never entered. */
} sweep_timing;

typedef ARRAY_OF(map_hit) map_hits;

/* The first surface that `path` meets in an instant; at one distance, the level and then the lowest
 * id. A sphere that is free to leave a solid slides on over those that lie flush with it. */
bool map_cast(collision_world *map, const map_view *view, const sweep *path,
              const map_filter *filter, map_hit *hit);

/* Its two halves. The second takes a `timing`, or NULL for an instant. */
bool map_cast_level(const collision_world *map, const sweep *path, const map_filter *filter,
                    map_hit *hit);
bool map_cast_obstacles(collision_world *map, const map_view *view, const sweep *path,
                        const sweep_timing *timing, const map_filter *filter, map_hit *hit);

/* Gives the first hit and some that follow it, in order, with none between them left out. A mesh
 * gives only its first. False when memory runs out. */
bool map_cast_obstacles_on(collision_world *map, const map_view *view, const sweep *path,
                           const sweep_timing *timing, const map_filter *filter, map_hits *hits);

/* The hit that map_cast_level gave for `path`, from its triangle and its distance. */
map_hit map_recall(const collision_world *map, const sweep *path, uint32_t triangle,
                   double distance);

/* Line of sight: whether a surface cuts the line between two points. */
bool map_blocks(collision_world *map, const map_view *view, dvec3 from, dvec3 to,
                const map_filter *filter);

/* The same for a packet of rays, as level_block_packet, and a filter without `passes`. */
void map_block_packet(collision_world *map, const map_view *view, dvec3 from, ray_packet *packet,
                      const map_filter *filter);

/* `from` moved by `offset`, but no further than `skin` short of a surface. */
dvec3 map_reach(collision_world *map, const map_view *view, dvec3 from, dvec3 offset, double skin,
                const map_filter *filter);

/* The obstacle with that id in the view, and its motion from then on; or NULL. */
const obstacle *map_obstacle(const collision_world *map, const map_view *view, int64_t id,
                             motion *now);

/* Whether a sphere touches or is inside an obstacle that stands at `place`. */
bool map_touches(const obstacle *o, const transform *place, dvec3 center, double radius);
