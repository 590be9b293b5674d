/* How an obstacle entry creates, reshapes or places an obstacle. For moves, see obstacle_motion.h.
 */
#pragma once
#include "service/sim/core/context.h"
#include "service/sim/entries/entry.h"
#include "service/sim/world.h"

/* Checks the entry and applies it now, whole or not at all. An obstacle that has not moved to its
 * place by now jumps there. Sets `has_jumped` if one did that, came, or changed its shape. */
bool obstacle_entry_apply(sim_context *ctx, const mesh_source *meshes, msg_obstacle *entry,
                          bool *has_jumped, entry_fault *fault);
