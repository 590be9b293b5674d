/* What a homing bullet steers at. */
#pragma once
#include "service/sim/shots/bullet_record.h"

/* At the start of its segment: its lock's centre, or the point that its owner aims at. False if
 * that actor is dead or gone. */
bool homing_find_quarry(sim_context *ctx, const bullet *b, dvec3 *quarry);
