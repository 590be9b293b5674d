/* Actor entries: how one creates or changes an actor. */
#pragma once
#include "service/sim/core/context.h"
#include "service/sim/world/entry.h"

/* Sets the actor moving and turning towards a checked entry that takes effect at `ends_ns`, or
 * marks it as jumping there. */
void actor_entry_approach(const sim_context *ctx, actor *a, const msg_actor *entry,
                          int64_t ends_ns);

/* Applies an entry that passed actor_check_entry, whole or not at all. */
bool actor_entry_apply(sim_context *ctx, msg_actor *entry, entry_fault *fault);
