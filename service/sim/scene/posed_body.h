/* An actor's solid form at one moment, and how it moves on from there. Bullets, splash and lanes
 * all meet this: his hitboxes, or his hull if he has none. */
#pragma once
#include "service/sim/scene/pose.h"

/* It borrows its poses, so it is good only until the actor next changes. */
typedef struct {
    dvec3 position, velocity; /* Of the feet. */
    /* He is `share` of the way from one pose to the other, and `rate` of it further each second.
     * What cannot be interpolated, such as the hull, is as in `from`. */
    const pose *from, *to;
    double share, rate;
    int64_t until_ns; /* He moves so up to this time. */
} posed_body;

typedef struct {
    sweep_hit touch;
    const char *zone;
    double damage_scale;
} body_hit;

static inline dvec3 posed_body_center(const posed_body *body, const frame *f)
{
    return vec_along(body->position, f->axes.up, body->from->hull.height / 2);
}

/* The same form, standing still. */
static inline posed_body posed_body_frozen(posed_body body)
{
    body.velocity = (dvec3){0};
    body.rate = 0;
    return body;
}

/* All of a body that is on its way between two poses lies within this of its centre. */
double pose_reach_between(const pose *from, const pose *to, const frame *f);

/* When a sphere first touches him, as collider_meet. It may give up on a touch after `until`. */
bool posed_body_meet(const posed_body *body, const frame *f, const moving_sphere *sphere,
                     double until, body_hit *hit);

/* Gives his solids in the world's space, and returns how many: at least one. */
size_t posed_body_solids(const posed_body *body, const frame *f, convex solids[MAX_HITBOXES]);

/* His point that is nearest to `point`, which is that point if it is inside him. */
dvec3 posed_body_nearest(const posed_body *body, const frame *f, dvec3 point);

/* The middle of a zone: of its first hitbox, or of its band of the hull. False if he has none. */
bool posed_body_zone_center(const posed_body *body, const frame *f, const char *zone,
                            dvec3 *center);
