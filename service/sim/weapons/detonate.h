/* The `detonate` command. */
#pragma once
#include "service/sim/core/context.h"

/* Which bullets it means. A part that is 0 or NULL allows any. */
typedef struct {
    int64_t owner, bullet_id;
    const char *name;
} detonation;

/* Has each of those that are in flight expire in this instant. False if there is none. */
bool detonate(sim_context *ctx, const detonation *which);
