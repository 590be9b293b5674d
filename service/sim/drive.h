/* Driven actors: those whom the service moves.
 *
 * They move in strides, which end at whole multiples of DRIVE_STRIDE_NS on the world's clock.
 * Within a stride an actor goes straight, like any other. A stride is laid when the last one ends,
 * and laid again from the present moment when a request changes what it rests on. Either happens
 * only at the bullets' horizon, so no bullet has counted on the motion that it replaces. */
#pragma once
#include "service/sim/run.h"

#define DRIVE_STRIDE_NS INT64_C(15625000) /* 64 a second. */

/* Only an actor who is driven, or has been given `movement`, needs one. */
typedef struct drive {
    msg_movement rules;
    bool is_on;

    dvec3 heading; /* Level and of unit length, or zero. */
    bool runs, wants_jump;

    dvec3 velocity, end_velocity; /* At the actor's anchor, and at the end of that stride. */
    dvec3 push;                   /* From hits. It joins the velocity when the stride ends. */
    bool is_grounded, ends_grounded;
    bool is_resting; /* Its strides are skipped, since they would change nothing. */
    bool is_stale;   /* An entry has changed it, and drive_settle has yet to run. */
} drive;

static inline bool drive_is_on(const actor *a)
{
    return a->drive && a->drive->is_on;
}

/* False for one that holds nothing, as when the entry that it was reserved for was refused. */
bool drive_is_used(const drive *d);

/* Gives the actor a `drive` if the entry needs one. False when memory runs out. */
bool drive_reserve(actor *a, const msg_actor *entry);

/* Applies an entry's `driven` and `movement`, before its position and velocity. */
void drive_take_settings(run *r, actor *a, const msg_actor *entry);

/* Applies a driven actor's entry in place of the game's own kind of motion. */
void drive_take_motion(run *r, actor *a, const msg_actor *entry);

/* Lays new strides for those whom entries have changed, or for all if what they move by has. */
void drive_settle(run *r, bool everyone);

/* Sets the live run's `stride_ns` for a span that begins now. */
void drive_begin(run *r);

/* Lays everyone's next stride, at `stride_ns`. */
void drive_arrive(run *r);

/* Cancels every `move`, and holds everyone where he is for the rest of the call. */
void drive_halt(run *r);

/* Carries out a `move`, for a living and driven actor. */
void drive_order(run *r, actor *a, const msg_command *move);

/* Takes a hit's impulse, for a driven actor. */
void drive_push(const run *r, actor *a, dvec3 impulse);

msg_driven_pose drive_pose(const actor *a, int64_t now_ns);

/* Fills in what a read-back shows of an actor who has a `drive`. */
void drive_view(const actor *a, int64_t now_ns, msg_actor *out);
