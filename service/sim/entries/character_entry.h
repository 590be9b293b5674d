/* The parts of an actor's entry that concern his character controller. */
#pragma once
#include "service/sim/core/context.h"

/* Gives the actor a character if the entry needs one. False when memory runs out. */
bool character_entry_reserve(actor *a, const msg_actor *entry);

/* Applies `driven` and `movement`, before his position and velocity. */
void character_entry_settings(sim_context *ctx, actor *a, const msg_actor *entry);

/* Applies a driven actor's position and velocity. */
void character_entry_motion(sim_context *ctx, actor *a, const msg_actor *entry);

/* Whether he is driven, and has to wait for headroom before he takes the entry's `body`. */
bool character_entry_must_stoop(sim_context *ctx, const actor *a, const msg_actor *entry);
