/* The bullet store's memory, and its timers. */
#pragma once
#include "service/sim/core/context.h"

/* For a zeroed store. */
void store_init(bullet_store *store);

/* Frees its memory, and lets go of the arsenals that its shots hold. It is then empty and ready. */
void store_release(bullet_store *store);

/* Empties a scratch context, and starts a dry run in it from where `parent` is. Its events go to
 * `memory` unless that is NULL. */
void store_begin_dry_run(sim_context *scratch, const sim_context *parent, int64_t now_ns,
                         arena *memory, budget allowed);

/* Drops whatever a dry run has left, which may refer to things that do not outlast the call. */
void store_end_dry_run(sim_context *scratch);

/* When the next bullet or effect is due: TIMER_NEVER, or perhaps any time, after the horizon. */
int64_t store_next_due(sim_context *ctx);

/* Moves the clock on to that time, unless it is past, and runs that bullet or effect. */
void store_run_next(sim_context *ctx);
