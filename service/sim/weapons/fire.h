/* Letting off one shot, now: plan it, check its lane if asked, and launch it. */
#pragma once
#include "service/sim/aim/shot_plan.h"

/* Fires a weapon's shot and spends its ammunition. If it is withheld, nothing is spent, `shot_held`
 * is raised, and `withheld` has a verdict or a reason. */
bool fire_shot(sim_context *ctx, const shot_request *req, weapon_slot *slot,
               msg_lane_result *withheld);

/* The same for a spawn. Returns the batch's id, or 0. */
int64_t fire_spawn(sim_context *ctx, const shot_request *req, msg_lane_result *withheld);
