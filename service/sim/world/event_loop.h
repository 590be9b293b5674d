/* The passing of time: everything that is due happens in one order, (nanosecond, phase, id). */
#pragma once
#include "service/sim/core/context.h"

/* How much of the last instant to run. Changes and commands come between the two. */
typedef enum { THROUGH_BULLETS, THROUGH_WEAPONS } event_loop_depth;

/* Advances the live context to `until_ns`, within a span that ends at `span_ends_ns` and over which
 * the actors' motions are set. If the budget runs out, all fire stops and time goes on. */
void event_loop_run(sim_context *ctx, int64_t until_ns, event_loop_depth depth,
                    int64_t span_ends_ns);

/* Runs a preview until nothing is left to happen, or its budget is spent. */
void event_loop_run_out(sim_context *ctx);

/* Ends every bullet and effect, and lets go of every trigger. */
void event_loop_cease_fire(sim_context *ctx, msg_ending reason);
