/* Whether a body can take a step that it is about to be advised to take. */
#pragma once
#include "service/sim/core/context.h"

/* Whether there is room for his hull all along a level `step` from `feet` and, if he stands on
 * ground there, whether he still does at its end. Stairs and slopes that he could walk are allowed.
 */
bool sidestep_is_walkable(sim_context *ctx, const actor *who, dvec3 feet, dvec3 step);
