/* An actor's form at one moment, wherever he stands: his hull, hitboxes, skeleton and facing.
 *
 * Poses share their hitboxes and bones by reference, so a history of them keeps only what changed.
 * Copy a pose with pose_retain, and end each copy with pose_release. */
#pragma once
#include "service/sim/scene/hitboxes.h"

/* Hitboxes or bones. It does not change once a pose refers to it. */
typedef struct {
    size_t references, count, capacity;
    double items[];
} shared_array;

/* An array of each kind that no pose uses any more, so that a steady tick allocates nothing. */
typedef struct {
    shared_array *hitboxes, *bones;
} pose_spares;

typedef struct {
    hull hull;
    double reach; /* All of it lies within this of the hull's centre. Set by pose_refresh. */
    shared_array *hitboxes, *bones; /* NULL if there are none. */
    POSE_STATE;
    bool has_rotation;
    dquat rotation;
    dquat facing; /* Turns model space into the world's. Set by pose_refresh. */
} pose;

static inline size_t pose_hitbox_count(const pose *p)
{
    return p->hitboxes ? p->hitboxes->count : 0;
}

static inline size_t pose_bone_count(const pose *p)
{
    return p->bones ? p->bones->count : 0;
}

/* Each is for a pose that has some. */
static inline const hitbox *pose_hitboxes(const pose *p)
{
    return (const hitbox *)p->hitboxes->items;
}

static inline const transform *pose_bones(const pose *p)
{
    return (const transform *)p->bones->items;
}

pose pose_retain(const pose *p);
void pose_release(pose *p, pose_spares *spares);
void pose_spares_release(pose_spares *spares);

/* Each gives the pose a new array for the caller to fill. False, with nothing changed, when memory
 * runs out. */
bool pose_renew_hitboxes(pose *p, pose_spares *spares, size_t count, hitbox **items);
bool pose_renew_bones(pose *p, pose_spares *spares, size_t count, transform **items);

/* Gives up the pose's hitboxes for those of `other`. */
void pose_share_hitboxes(pose *p, pose_spares *spares, const pose *other);

/* Each is false, with nothing changed, when memory runs out. */
bool pose_set_shapes(pose *p, pose_spares *spares, const msg_shape_list *shapes);
bool pose_set_bones(pose *p, pose_spares *spares, const msg_bone_list *bones);

/* Takes a body's hull, and its hitboxes unless the pose `is_posed`. */
bool pose_set_body(pose *p, pose_spares *spares, const msg_body *body);

/* How many bones its hitboxes need. */
size_t pose_bones_needed(const pose *p);

/* Must follow every change. The pose has the bones that it needs. */
void pose_refresh(pose *p, const frame *f);

bool pose_same_hitboxes(const pose *a, const pose *b);
bool pose_same_bones(const pose *a, const pose *b);

/* Whether a bullet could tell the two apart. */
bool pose_differs(const pose *a, const pose *b);
