/* What moving obstacles do to a driven actor: one carries him, and others push him. */
#pragma once
#include "service/sim/movement/capsule_cast.h"

enum { MAX_MOVERS = 16 };

/* Of the obstacles around him, those with the lowest ids, in that order. */
typedef struct {
    const obstacle *items[MAX_MOVERS];
    size_t count;
} movers;

/* Those that are moving, or stopped just now, and that may touch a hull whose feet stay within
 * `travel` of `feet` until `until_ns`. */
movers movers_near(sim_context *ctx, const hull *of, dvec3 feet, double travel, int64_t until_ns);

/* The motion of an obstacle from now on. None, if it is NULL. */
motion movers_motion(const sim_context *ctx, const obstacle *o);

/* What must be added to a hull's `shift` over the step so that a mover does not run into it. */
dvec3 movers_push(const cast_capsule *h, const obstacle *o, dvec3 feet, dvec3 shift);
