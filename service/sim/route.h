/* The path of a planned shot's ideal bullet, with no recoil, spread or fan: a flight check's lane.
 */
#pragma once
#include "service/sim/plan.h"
#include "service/sim/tube.h"

/* Flies it on a scratch run to its goal or, with none, to the first wall or non-friend. Returns
 * whether a wall that it would not cross stands short of the goal. */
bool route_trace(run *scratch, const shot_plan *plan, polyline *path);
