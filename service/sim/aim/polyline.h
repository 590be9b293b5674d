/* A bullet's path, drawn coarsely enough to be a lane. */
#pragma once
#include <stddef.h>

#include "service/base/vec.h"

enum { POLYLINE_MAX_SEGMENTS = 32 };

/* The corners of a lane: two for a straight one, more for an arc. */
typedef struct {
    dvec3 points[POLYLINE_MAX_SEGMENTS + 1];
    size_t count;
    dvec3 direction; /* Stands in where it has no length. */
    double flare;    /* How much wider it gets for each unit of length. */
} polyline;
