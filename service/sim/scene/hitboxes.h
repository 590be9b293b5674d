/* The solids that an actor is made of: an upright capsule, the hull, and any hitboxes. */
#pragma once
#include "proto/generated/state.h"
#include "service/geom/convex.h"
#include "service/geom/frame.h"

enum { MAX_HITBOXES = 64 };

/* An upright capsule that stands on the actor's feet. */
typedef struct {
    HULL_STATE;
} hull;

typedef struct {
    HITBOX_STATE;
} hitbox;

hull hull_of(const msg_body *body);

/* The heights of the ends of a hull's axis. */
static inline double hull_axis_low(const hull *h)
{
    return min_of(h->radius, h->height / 2);
}

static inline double hull_axis_high(const hull *h)
{
    return h->height - hull_axis_low(h);
}

convex hull_solid(const hull *h, const frame *f, dvec3 feet);

/* The point of a hull's axis that is nearest to `point`. */
dvec3 hull_nearest_on_axis(const hull *h, const frame *f, dvec3 feet, dvec3 point);

/* The zone of a hit at `height` above the feet. */
const char *hull_zone(const hull *h, double height);

/* The height of the middle of a zone's band. False if the hull has no such zone. */
bool hull_zone_height(const hull *h, const char *zone, double *height);

/* The shape's `zone` must last as long as the world. */
hitbox hitbox_of(const msg_shape *shape);
msg_shape hitbox_shape(const hitbox *box);

/* In the space of its bone or, without one, in model space. */
convex hitbox_solid(const hitbox *box, const frame *f);

/* All of it lies within this of `pivot`, which is [forward, right, up] as its own offsets are. */
double hitbox_reach(const hitbox *box, dvec3 pivot);

/* How many bones it takes to have all that the shapes name. */
size_t shapes_bones_needed(const msg_shape_list *shapes);
