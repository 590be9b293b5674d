/* Bullets with `blocks_sight`. */
#pragma once
#include "service/sim/core/context.h"

/* Whether any is now within `margin` of the line between two points. A dry run sees the live ones
 * too. */
bool smoke_hides(const sim_context *ctx, dvec3 from, dvec3 to, double margin);
