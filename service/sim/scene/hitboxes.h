/* An actor's solid form at one moment: its hull, or its hitboxes. */
#pragma once
#include "service/geom/convex.h"
#include "service/geom/frame.h"

/* An upright capsule standing on the actor's feet. */
typedef struct {
    double radius, height;
    double legs_below, head_above;
} hull;

/* In local offsets from the feet. A sphere is a capsule whose ends are equal. */
typedef struct {
    dvec3 a, b; /* A capsule's ends, or a box's centre and half size. */
    double radius;
    const char *zone; /* Lasts as long as the world. */
    bool is_box;
} hitbox;

typedef struct {
    dvec3 position; /* Of the feet. */
    basis facing;   /* Turns hitboxes; the hull stays upright. */
    hull hull;
    double reach; /* All of it lies within this of the hull's centre. */
    const hitbox *hitboxes;
    size_t hitbox_count;
    const hitbox *next_hitboxes; /* If not NULL, they are `share` of the way to these. */
    double share;
} posed_body;

typedef struct {
    sweep_hit touch;
    const char *zone;
} body_hit;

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

/* The point of a hull's axis that is nearest to `point`. */
dvec3 hull_nearest_on_axis(const hull *h, const frame *f, dvec3 feet, dvec3 point);

hitbox hitbox_of(const msg_shape *shape);
msg_shape hitbox_shape(const hitbox *box);

/* A figure's `reach`. One that may tilt needs more than one that only turns about its axis. */
double posed_body_reach(const hull *h, const hitbox *hitboxes, size_t count, bool may_tilt);

/* When a sphere first touches the figure, as convex_meet. */
bool posed_body_meet(const posed_body *form, const frame *f, const moving_sphere *sphere,
                     body_hit *hit);

/* The middle of a zone: of its first hitbox, or of its band of the hull. False if it has none. */
bool posed_body_zone_center(const posed_body *form, const frame *f, const char *zone,
                            dvec3 *center);
