/* What bullets fly through: the rules, the map and the actors. A dry run reads it and changes
 * nothing but its search trees, which no outcome depends on. */
#pragma once
#include "service/sim/scene/actor.h"
#include "service/sim/scene/collision_world.h"

typedef struct {
    const frame *frame;
    msg_rules rules;
    msg_lane_settings lane;
    msg_sim_limits limits;
    uint64_t seed;
    int64_t history_starts_ns; /* Nothing rewinds past this. */
    arsenal *arsenal;
    names names; /* Keeps every name that an event may carry. */
    collision_world map;
    ARRAY_OF(actor *) actors; /* In order of id. */
    int64_t driven_count;     /* How many of them the service moves. */

    /* The broad phase: a tree, built when first asked, over where the actors are in one window. */
    aabb_tree *tree;
    bool tree_is_stale;
    int64_t window_starts_ns, window_ends_ns;
    double top_speed;
    int64_t windows; /* How many were opened. Nobody changes his motion or form within one. */
    ARRAY_OF(uint32_t) found;
    ARRAY_OF(uint64_t) bits; /* One an actor, for sorting; all clear between searches. */
} scene;

typedef struct {
    const uint32_t *indices; /* Into `actors`, rising. Good until the next search. */
    size_t count;
} actor_set;

void scene_release(scene *s);

actor *scene_actor(const scene *s, int64_t id);

/* The actor, if it is still in that life, dead or alive. */
actor *scene_life(const scene *s, int64_t id, int64_t life);

/* Makes room for one more actor, so that adding it cannot fail. */
bool scene_reserve(scene *s);
void scene_add(scene *s, actor *a);

/* Destroys every actor that `is_leaving`, and takes him out of all orders. */
void scene_sweep_out(scene *s);

/* Call after actors' motions or forms have changed, and before the next search. */
void scene_note_motion(scene *s, int64_t now_ns);

/* Tunes the broad phase for searches between two times. */
void scene_open_window(scene *s, int64_t from_ns, int64_t to_ns);

/* Every actor who comes within `radius` of a segment between two times, and perhaps others. Times
 * before the present span are not covered: a rewound search takes scene_everyone. */
actor_set scene_near(scene *s, dvec3 from, dvec3 to, double radius, int64_t from_ns, int64_t to_ns);
actor_set scene_everyone(scene *s);

/* What a search within the window adds to its radius. */
static inline double scene_margin(const scene *s)
{
    return 4 * frame_skin(s->frame);
}

/* Which of `count` boxes anyone may enter during the window, as aabb_tree_cull. */
void scene_cull(scene *s, const float_box *boxes, size_t count, bool *may_be_entered);

bool scene_are_allies(const scene *s, int64_t team, int64_t other);

static inline msg_relation scene_relation(const scene *s, const allegiance *of, const actor *other)
{
    if (other->side.id == of->id)
        return RELATION_SELF;
    const bool is_friend =
        of->has_team && other->side.has_team &&
        (of->team == other->side.team ||
         (s->rules.allies.count && scene_are_allies(s, of->team, other->side.team)));
    return is_friend ? RELATION_FRIEND : RELATION_ENEMY;
}

/* Whether `other` is the mount or a fellow rider, whom shots and lanes ignore. */
static inline bool scene_rides_with(const allegiance *of, const actor *other)
{
    return of->mount && other->side.id != of->id &&
           (other->side.id == of->mount || other->side.mount == of->mount);
}

/* `rewind_ns`, clamped to what the world remembers at `now_ns`. */
int64_t scene_rewind(const scene *s, int64_t now_ns, int64_t rewind_ns);
