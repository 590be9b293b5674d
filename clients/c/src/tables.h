/* The descriptions in the generated records.c. They have only the members that packing needs, and
 * no type for a read-only field.
 *
 * Names that start with downrange_ are private to the library. */
#pragma once
#include "proto/describe.h"

extern const operation downrange_tick, downrange_fire, downrange_lanes, downrange_trace;
extern const message_type *const downrange_problem;

/* The methods that change nothing, then NULL. */
extern const char *const downrange_queries[];

typedef struct {
    const char *method, *verb, *path;
} http_route;

/* Those whose path has no parameter but {world}, then one of NULLs. */
extern const http_route downrange_routes[];
