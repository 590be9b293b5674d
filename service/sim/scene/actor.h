/* One actor, and where and how he stands at any moment. */
#pragma once
#include "service/base/nanoseconds.h"
#include "service/sim/scene/defense.h"
#include "service/sim/scene/loadout.h"
#include "service/sim/scene/pose_history.h"

/* What a bullet can change. A dry run changes copies: see core/overlay.h. */
typedef struct {
    struct effect *effects;
    VITALS_STATE;
    /* A bullet has killed him in this very instant, in which he may still fire. It ends with the
     * instant, so it is never saved. */
    bool is_dying;
} vitals;

/* Whose side someone is on. A shot keeps its owner's as it was at launch. */
typedef struct allegiance {
    ALLEGIANCE_STATE;
} allegiance;

/* Where his shots leave from, and which way. */
typedef struct {
    dvec3 aim;
    dvec3 muzzle, muzzle_local;
} aim_pose;

/* How he changes during the tick that is running. It is empty between ticks. */
typedef struct {
    int64_t starts_ns, ends_ns; /* Equal if he does not change. */
    aim_pose aim;
    pose pose;
} transition;

/* He is at `position` at `anchor_ns`, and moves at `velocity`. The anchor stays put while the
 * velocity does, so that where he gets to does not depend on how time is cut into ticks. */
typedef struct actor {
    uint32_t index; /* Among the scene's actors. */
    vitals vitals;
    dvec3 position;
    ACTOR_STATE;
    pose pose;
    const definition *body;
    struct character *character; /* NULL unless he is driven or has `movement`. */
    defense *defense;            /* NULL if he has none. */
    pose_history history;
    char *name;
    msg_lane_overrides lane;
    msg_lane_result last_lane; /* Without a verdict until he has asked. */

    /* These last only for the tick that is running. */
    transition becoming;
    const msg_actor *posed_by;   /* The entry whose shapes and bones `becoming` has. */
    bool is_leaving, is_jumping; /* At its end. */
    bool is_restated;            /* An entry has changed his health, his ammunition or a flag. */
    bool has_moved;              /* An entry has given him `last_move`. */

    loadout loadout;
} actor;

void actor_destroy(actor *a);

/* Copies `name`, which may be NULL. False, with nothing changed, when memory runs out. */
bool actor_rename(actor *a, const char *name);

/* Of his feet, on his present course. For the past, see actor_posed_body. */
static inline dvec3 actor_position(const actor *a, int64_t time_ns)
{
    return vec_along(a->position, a->velocity, clock_seconds(time_ns - a->anchor_ns));
}

/* Of his hull. */
static inline dvec3 actor_center(const actor *a, const frame *f, int64_t time_ns)
{
    return vec_along(actor_position(a, time_ns), f->axes.up, a->pose.hull.height / 2);
}

static inline bool actor_is_changing(const actor *a)
{
    return a->becoming.ends_ns > a->becoming.starts_ns;
}

/* All of him stays within this of his centre, from now on. */
static inline double actor_reach(const actor *a, const frame *f)
{
    return a->pose.hitboxes && actor_is_changing(a)
               ? pose_reach_between(&a->pose, &a->becoming.pose, f)
               : a->pose.reach;
}

aim_pose actor_aim_pose(const actor *a, const frame *f, int64_t time_ns);

/* His form at any time since his history began, or yet to come if he goes on as he is. */
posed_body actor_posed_body(const actor *a, int64_t time_ns);

/* Changes his motion from `time_ns` on. */
void actor_move(actor *a, int64_t time_ns, dvec3 position, dvec3 velocity);

/* Takes over a refreshed pose from `now_ns` on, with no interpolation. */
void actor_snap_pose(actor *a, pose next, int64_t now_ns);

/* Completes his transition, if he has one. */
void actor_finish_transition(actor *a);

/* Adds where he is to his history. */
static inline void actor_record_position(actor *a, int64_t now_ns)
{
    pose_history_add_waypoint(&a->history, now_ns, actor_position(a, now_ns));
}
