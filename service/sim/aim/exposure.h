/* How much of a body shows from a point, and where. It is made for asking about many bodies: it
 * casts packets of rays in floats, where scene/sight.h casts each that damage hangs on exactly. */
#pragma once
#include "service/sim/core/context.h"

typedef struct {
    const sim_context *ctx;
    dvec3 eye;
    map_view view;
    map_filter opaque;
    ray_packet packet;
} viewpoint;

/* Smoke hides from it, and so does whatever blocks the lanes of `side`, which may be NULL. */
void viewpoint_init(viewpoint *v, const sim_context *ctx, const allegiance *side, dvec3 eye,
                    int64_t seen_ns);

/* The share of him that shows, from 0 to 1, by his solids' silhouettes. If anything does and
 * `point` is not NULL, it is set to the middle of the most that does. */
double exposure_of(viewpoint *v, const posed_body *body, dvec3 *point);
