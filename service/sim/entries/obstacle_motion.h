/* How obstacles move through a tick.
 *
 * An entry says where an obstacle is at the tick's end, so it sets out at the tick's start. When it
 * arrives it keeps its velocity, for dry runs to foresee, until the next tick sets another. */
#pragma once
#include "service/sim/core/context.h"

/* Stops every obstacle where it stands, and sets out those that the tick moves. */
void obstacles_set_out(sim_context *ctx, msg_tick *request, int64_t ends_ns);

/* Puts those that are under way exactly where they were going. */
void obstacles_arrive(sim_context *ctx);

/* For a tick of no length in a world whose clock runs by itself. Each obstacle is taken to have
 * moved since its last entry. It sweeps that way at once, carrying and pushing as it goes. */
void obstacles_catch_up(sim_context *ctx, msg_tick *request);

/* Ends a tick: forgets moves that no longer say anything of the next. If the clock runs by itself,
 * obstacles that have moved lately are foreseen to go on. */
void obstacles_finish(sim_context *ctx, bool is_continuous);
