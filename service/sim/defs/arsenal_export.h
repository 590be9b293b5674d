/* An arsenal as a message again. */
#pragma once
#include "service/sim/defs/arsenal.h"

/* Every definition, its base's too, flattened so that it loads again unchanged. Shares no memory
 * with the arsenal. */
bool arsenal_export(const arsenal *a, const msg_sim_limits *limits, arena *memory, msg_arsenal *out,
                    problem *err);

/* Only its own definitions, as they were written. It points into the arsenal. False when memory
 * runs out. */
bool arsenal_sources(const arsenal *a, arena *memory, msg_arsenal *out);

/* The same, less those that `earlier` has as they are. `a` was tuned from it, in any number of
 * steps.
 */
bool arsenal_sources_since(const arsenal *a, const arsenal *earlier, arena *memory,
                           msg_arsenal *out);
