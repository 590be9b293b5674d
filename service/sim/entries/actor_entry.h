/* Actor entries: how one creates or changes an actor. */
#pragma once
#include "service/sim/core/context.h"
#include "service/sim/entries/entry.h"

/* Applies an entry that passed actor_check_entry, whole or not at all. */
bool actor_entry_apply(sim_context *ctx, msg_actor *entry, entry_fault *fault);
