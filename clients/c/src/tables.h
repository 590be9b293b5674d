/* The descriptions in the generated records.c. They have only the members that packing needs, and
 * no type for a read-only field.
 *
 * Names that start with downrange_ are private to the library. */
#pragma once
#include <string.h>

#include "proto/describe.h"

extern const operation downrange_tick, downrange_fire, downrange_lanes, downrange_trace;
extern const operation downrange_sight, downrange_odds, downrange_threats, downrange_ticks;
extern const message_type *const downrange_problem;

/* The methods that change nothing, then NULL. */
extern const char *const downrange_queries[];

/* Those to which the client adds `if_epoch`, then NULL. */
extern const char *const downrange_guarded[];

static inline bool downrange_is_listed(const char *const *methods, const char *method)
{
    while (*methods && strcmp(*methods, method) != 0)
        methods++;
    return *methods != NULL;
}

typedef struct {
    const char *method, *verb, *path;
} http_route;

/* Those whose path has no parameter but {world}, then one of NULLs. */
extern const http_route downrange_routes[];
