/* Commands: what actors are told to do. */
#pragma once
#include "service/sim/core/context.h"

/* Checks a command and carries it out now. Whatever is wrong with it is its result, never an error.
 * Bullets and timers that it sets off in this instant run with the next advance. */
void command_run(sim_context *ctx, msg_command *command, msg_command_result *result);

/* Must follow command_run before the call returns. Until then a shot that the command lets off
 * later, such as after a wind-up, is written into its result. */
void command_finish(sim_context *ctx, const msg_command *command);

/* For any batch: fills an item's defaults and checks it. If it is impossible, returns false and
 * says why in `detail`, which lives in `memory`. */
bool command_prepare_item(const sim_context *ctx, const message_type *type, void *item,
                          const char **detail);
