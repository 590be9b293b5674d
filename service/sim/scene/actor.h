/* One actor, and where it is at any moment of the present span. */
#pragma once
#include "service/base/nanoseconds.h"
#include "service/sim/scene/loadout.h"
#include "service/sim/scene/pose_history.h"

/* What a bullet can change. A preview works on copies. */
typedef struct {
    double health, armor;
    struct effect *effects;
    bool is_alive, is_protected, is_feigning;
} vitals;

/* Whose side someone is on. A shot keeps its owner's as it was at launch. */
typedef struct {
    int64_t id; /* 0 for a spawn without an owner. */
    int64_t team;
    int64_t mount; /* 0 if on foot. */
    bool has_team;
} allegiance;

typedef struct {
    dvec3 aim;
    dvec3 muzzle, muzzle_local;
} aim_pose;

typedef struct actor {
    allegiance side;
    uint32_t index; /* Among the scene's actors. */
    vitals vitals;

    /* It is at `stance.position` at `anchor_ns` and moves at `velocity`. The anchor stays put while
     * the velocity does, so that where it gets to does not depend on how time is cut into ticks. */
    int64_t anchor_ns;
    dvec3 velocity;
    pose pose;
    bool is_derived;             /* `velocity` came from a move, and lapses. */
    struct character *character; /* May be NULL. */

    int64_t life; /* Unique in the world, to each life of each actor. */
    int64_t born_ns;
    double max_health;

    dvec3 muzzle, muzzle_local;
    bool has_muzzle, has_muzzle_local;
    /* Over the span from `turn_starts_ns` to `turn_ends_ns`, if that is not empty, it turns to
     * this. */
    aim_pose turn;
    int64_t turn_starts_ns, turn_ends_ns;

    const definition *body;
    ARRAY_OF(hitbox) hitboxes; /* `stance.hitbox_count` of them. */
    pose_history history;

    char *name;
    bool is_ai, is_disabled, is_emoting;
    bool is_leaving, is_jumping; /* At the end of this span. */
    int64_t rewind_ns;
    double fire_rate_scale, damage_scale;
    msg_lane_overrides lane;
    msg_lane_result last_lane; /* Without a verdict until it has asked. */
    loadout loadout;
} actor;

void actor_destroy(actor *a);

/* Copies `name`, which may be NULL. False, with nothing changed, when memory runs out. */
bool actor_rename(actor *a, const char *name);

static inline dvec3 actor_position(const actor *a, int64_t time_ns)
{
    return vec_along(a->pose.position, a->velocity, clock_seconds(time_ns - a->anchor_ns));
}

/* Of its hull. */
static inline dvec3 actor_center(const actor *a, const frame *f, int64_t time_ns)
{
    return vec_along(actor_position(a, time_ns), f->axes.up, a->pose.hull.height / 2);
}

aim_pose actor_aim_pose(const actor *a, const frame *f, int64_t time_ns);

/* How far its hitboxes turn between two times, in radians. */
double actor_turn_between(const actor *a, int64_t from_ns, int64_t to_ns);

/* Its form at any time since its history began, or yet to come if it goes on as it is. */
posed_body actor_posed_body(const actor *a, const frame *f, int64_t time_ns);

/* Changes its motion from `time_ns` on. */
void actor_move(actor *a, int64_t time_ns, dvec3 position, dvec3 velocity);

/* Takes a body's hull, and its hitboxes unless the actor is posed. Room for them was reserved. */
void actor_set_body(actor *a, const definition *body);

/* Adds its present stance to its history. */
void actor_record_pose(actor *a, int64_t now_ns);
