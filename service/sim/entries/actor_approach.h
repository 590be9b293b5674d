/* The start of a tick: how an actor sets out towards what his entry says of its end. */
#pragma once
#include "service/sim/core/context.h"
#include "service/sim/entries/entry.h"

/* Sets him moving, turning and changing his pose towards a checked entry that takes effect at
 * `ends_ns`, or marks him as jumping there. It also takes out of the entry whatever only repeats
 * what he has now, which would otherwise undo what happens to him during the tick. */
void actor_approach(sim_context *ctx, actor *a, msg_actor *entry, int64_t ends_ns);

/* For an entry between the ticks of a realtime clock: notes whether he is moving or at rest. */
void actor_approach_note_report(const sim_context *ctx, actor *a, const msg_actor *entry);

/* The aim that a checked entry gives him. */
dvec3 actor_approach_aim(const frame *f, const msg_actor *entry);

/* Gives a pose the entry's `rotation`, `shapes` and `bones`. False when memory runs out. */
bool actor_approach_form(pose *p, pose_spares *spares, const msg_actor *entry);
