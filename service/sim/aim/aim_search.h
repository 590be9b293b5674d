/* Aiming by trial shots, for a bullet whose thrust or speed limits defeat the direct solution. */
#pragma once
#include "service/sim/aim/aim.h"

/* A try that falls short by less than this may only have been poorly aimed. */
#define AIM_NEAR_MISS_METRES 1

/* Flies `def` at a range of elevations, and walks each near miss onto the target. */
bool aim_search(sim_context *ctx, const aim_problem *task, const msg_bullet *def, bool is_high,
                aim_solution *found);

/* Walks the one shot along `found->direction` onto the target. With a `launch`, that direction is
 * the weapon's, and the bullet leaves at the launch's offset and angles. If that fails although
 * the target seems nearly within reach, it starts again from the best of shots all round. */
bool aim_search_from(sim_context *ctx, const aim_problem *task, const msg_launch *launch,
                     aim_solution *found);
