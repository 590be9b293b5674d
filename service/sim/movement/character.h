/* Driven actors: those whom the service moves.
 *
 * They move in strides, which end at whole multiples of CHARACTER_STEP_NS on the world's clock.
 * Within a stride an actor goes straight, like any other. A stride is laid when the last one ends,
 * and laid again from the present moment when a request changes what it rests on. Either happens
 * only at the bullets' horizon, so no bullet has counted on the motion that it replaces. */
#pragma once
#include "service/sim/core/context.h"

#define CHARACTER_STEP_NS INT64_C(15625000) /* 64 a second. */

/* Only an actor who is driven, or has been given `movement`, needs one. */
typedef struct character {
    msg_movement rules;
    bool is_on;

    dvec3 heading; /* Level and of unit length, or zero. */
    bool runs, wants_jump;

    dvec3 velocity, end_velocity; /* At the actor's anchor, and at the end of that stride. */
    dvec3 push;                   /* From hits. It joins the velocity when the stride ends. */
    bool is_grounded, ends_grounded;
    bool is_resting; /* Its strides are skipped, since they would change nothing. */
    bool is_stale;   /* An entry has changed it, and character_settle has yet to run. */
} character;

static inline bool actor_is_driven(const actor *a)
{
    return a->character && a->character->is_on;
}

/* False for one that holds nothing, as when the entry that it was reserved for was refused. */
bool character_is_used(const character *d);

/* Gives the actor a `drive` if the entry needs one. False when memory runs out. */
bool character_reserve(actor *a, const msg_actor *entry);

/* Applies an entry's `driven` and `movement`, before its position and velocity. */
void character_take_settings(sim_context *ctx, actor *a, const msg_actor *entry);

/* Applies a driven actor's entry in place of the game's own kind of motion. */
void character_take_motion(sim_context *ctx, actor *a, const msg_actor *entry);

/* Lays new strides for those whom entries have changed, or for all if what they move by has. */
void character_settle(sim_context *ctx, bool everyone);

/* Sets the live run's `character_step_ns` for a span that begins now. */
void character_begin(sim_context *ctx);

/* Lays everyone's next stride, at `character_step_ns`. */
void character_arrive(sim_context *ctx);

/* Cancels every `move`, and holds everyone where he is for the rest of the call. */
void character_halt(sim_context *ctx);

/* Carries out a `move`, for a living and driven actor. */
void character_order(sim_context *ctx, actor *a, const msg_command *move);

/* Takes a hit's impulse, for a driven actor. */
void character_push(const sim_context *ctx, actor *a, dvec3 impulse);

msg_driven_pose character_pose(const actor *a, int64_t now_ns);

/* Fills in what a read-back shows of an actor who has a `drive`. */
void character_view(const actor *a, int64_t now_ns, msg_actor *out);
