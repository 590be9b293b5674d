/* Clients' predictions, each of which gets exactly one answer. */
#pragma once
#include "service/sim/core/context.h"

/* Starts waiting for a shot, and returns the serial by which orders refer to it. */
int64_t prediction_open(sim_context *ctx, const actor *who, loadout *of, int64_t id);

/* Does nothing if that serial has had its answer. `batch_id` is 0 for a shot without bullets. */
void prediction_confirm(sim_context *ctx, const actor *who, loadout *of, int64_t serial,
                        int64_t batch_id);

/* Denies those whose deadline is no later than `until_ns`, and returns the next deadline. One
 * whose shot is charging or winding up has none meanwhile. */
int64_t predictions_deny(sim_context *ctx, const actor *who, loadout *of, int64_t until_ns,
                         msg_reason why);

/* Raises an answer. `actor_id` may be 0; `why` is NULL to confirm. */
void prediction_answer(sim_context *ctx, int64_t actor_id, int64_t id, int64_t batch_id,
                       const msg_reason *why);
