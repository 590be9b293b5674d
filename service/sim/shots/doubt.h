/* An unsure check cannot know which hit will break an obstacle or down a bullet, so it has each one
 * launch the remains. This keeps a chain reaction from then going round in circles. */
#pragma once
#include "service/sim/shots/bullet_record.h"

/* Whether `b`'s hit is to launch the remains of a target: an obstacle's id, or a bullet's negated.
 * It is not if that has been done in this instant, or by an earlier generation of bullets. */
bool doubt_takes_hit(sim_context *ctx, const bullet *b, int64_t target);
