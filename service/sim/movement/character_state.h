/* What the character controller keeps of a driven actor: one whom the service moves.
 *
 * He moves in steps, which end at whole multiples of CHARACTER_STEP_NS on the world's clock. Within
 * a step he goes straight, like any other actor. */
#pragma once
#include "service/sim/scene/actor.h"

#define CHARACTER_STEP_NS INT64_C(15625000) /* 64 a second. */

/* Only an actor who is driven, or has been given `movement`, needs one. */
typedef struct character {
    msg_movement rules;
    CHARACTER_STATE;
    bool is_stale; /* An entry has changed it, and character_settle has yet to run. */
} character;

static inline bool actor_is_driven(const actor *a)
{
    return a->character && a->character->is_on;
}

/* The end of the step that `time_ns` is in, or that begins then. */
static inline int64_t character_step_end(int64_t time_ns)
{
    const int64_t into = time_ns % CHARACTER_STEP_NS;
    return time_ns - into + (into < 0 ? 0 : CHARACTER_STEP_NS);
}

/* Whether a change of velocity takes him off the ground. Under a metre a second upwards does not.
 */
static inline bool character_lifts_off(const frame *f, dvec3 change)
{
    return vec_dot(change, f->axes.up) >= f->per_metre;
}
