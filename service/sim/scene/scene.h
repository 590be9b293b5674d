/* What bullets fly through: the rules, the map and the actors. A dry run reads it, and changes
 * nothing but its broad phase, which no outcome depends on. */
#pragma once
#include "service/sim/scene/actor.h"
#include "service/sim/scene/map_cast.h"

/* A tree over where the actors are between two times, built when first asked. */
typedef struct {
    aabb_tree *tree;
    bool is_stale;
    int64_t since_ns, until_ns;
} actor_tree;

typedef struct {
    const frame *frame;
    msg_rules rules;
    msg_lane_settings lane;
    msg_sim_limits limits;
    SCENE_STATE;
    arsenal *arsenal;
    names names; /* Keeps every name that an event may carry. */
    /* In a restored world, texts that the original had from its level, its base or this program. */
    names uncounted_names;
    collision_world map;
    ARRAY_OF(actor *) actors; /* In order of id. */
    int64_t driven_count;     /* How many of them the service moves. */

    /* When everyone's motion was last set: at the start of a tick, or of the driven actors' step.
     * Sweeps start from here, and not from the window, so that their rounding is the same however
     * the broad phase cuts time. */
    int64_t motion_ns;

    /* The actors' broad phase. It looks at one window of time, in which nobody changes his motion.
     */
    int64_t window_starts_ns, window_ends_ns;
    int64_t windows; /* How many were opened. */
    actor_tree present, past;
    /* For dry runs, which look beyond the window. It is built once searching the present tree with
     * a margin has cost more than that would. */
    actor_tree future;
    size_t strays;      /* Candidates that such searches have found in this window. */
    int64_t deepest_ns; /* The longest rewind asked for since the past tree was built. */
    double top_speed, mean_speed;
    double drift; /* No actor has been put further than this from where the trees have him. */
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

/* Zeroes an id if that actor `is_leaving`, so that a newcomer with his id inherits nothing. */
void scene_forget_if_leaving(const scene *s, int64_t *id);

/* Destroys every actor that `is_leaving`, and makes every press forget him. */
void scene_sweep_out(scene *s);

/* Call after actors' motions or forms have changed, and before the next search. */
void scene_note_motion(scene *s, int64_t now_ns);

/* The same for one driven actor who has just planned a step, and was put up to `jump` from where he
 * stood. It spares the trees. */
void scene_note_step(scene *s, const actor *a, double jump);

/* Tunes the broad phase for searches between two times. */
void scene_open_window(scene *s, int64_t from_ns, int64_t to_ns);

/* Every actor who comes within `radius` of a segment between two times, and perhaps others. */
actor_set scene_near(scene *s, dvec3 from, dvec3 to, double radius, int64_t from_ns, int64_t to_ns);

/* What a search within the window adds to its radius. */
static inline double scene_margin(const scene *s)
{
    return 4 * frame_skin(s->frame);
}

/* Which of `count` boxes an actor or an obstacle may enter during the window, as aabb_tree_cull. */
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

/* Whether a move at `velocity` is taken as a jump: it is too fast, and does not go on from
 * `before`, the velocity of the last. */
bool scene_is_teleport(const scene *s, dvec3 velocity, dvec3 before);

/* `rewind_ns`, clamped to what the world remembers at `now_ns`. */
int64_t scene_rewind(const scene *s, int64_t now_ns, int64_t rewind_ns);
