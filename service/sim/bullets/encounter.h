/* What bullets do to each other: shooting down, and reflecting. */
#pragma once
#include "service/sim/shots/bullet_record.h"

/* For a bullet whose next hit is another. Either may end. */
void encounter_arrive(sim_context *ctx, bullet *b);

/* Takes the bullet's splash to the shootable ones that are near `center`. */
void encounter_splash(sim_context *ctx, bullet *b, dvec3 center);
