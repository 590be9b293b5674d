/* Letting off one shot, now: plan it, check its lane if asked, and launch it. */
#pragma once
#include "service/sim/plan.h"

/* Fires a weapon's shot and spends its ammunition. If it is withheld, nothing is spent, `shot_held`
 * is raised, and `withheld` has a verdict or a reason. */
bool fire_shot(run *r, const intent *wish, weapon_slot *slot, msg_lane_result *withheld);

/* The same for a spawn. Returns the batch's id, or 0. */
int64_t fire_spawn(run *r, const intent *wish, msg_lane_result *withheld);
