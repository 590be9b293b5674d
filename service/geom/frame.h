/* A world's unit and axes. The simulation works in the game's own coordinates, so everything that
 * knows which way is up or right goes through here, and nothing depends on handedness. */
#pragma once
#include "proto/generated/messages.h"
#include "service/base/rng.h"
#include "service/geom/transform.h"

typedef struct {
    dvec3 forward, right, up;
} basis;

typedef struct {
    msg_frame id;
    double per_metre; /* Units in a metre. */
    basis axes;
} frame;

const frame *frame_of(msg_frame id);

/* A local offset, [forward, right, up], in world axes. */
static inline dvec3 basis_out(const basis *b, dvec3 local)
{
    return vec_along(vec_along(vec_scale(b->forward, local.x), b->right, local.y), b->up, local.z);
}

static inline dvec3 basis_in(const basis *b, dvec3 v)
{
    return (dvec3){vec_dot(v, b->forward), vec_dot(v, b->right), vec_dot(v, b->up)};
}

/* The gap left between a bullet and the surface that it starts from: 0.1 mm. */
static inline double frame_skin(const frame *f)
{
    return 1e-4 * f->per_metre;
}

/* Upright axes that face `direction` as seen from above. */
static inline basis frame_facing(const frame *f, dvec3 direction)
{
    const basis *axes = &f->axes;
    const dvec3 forward = vec_unit_or(vec_flatten(direction, axes->up), axes->forward);
    const dvec3 right = vec_along(vec_scale(axes->right, vec_dot(forward, axes->forward)),
                                  axes->forward, -vec_dot(forward, axes->right));
    return (basis){forward, right, axes->up};
}

/* Axes that look along the unit `direction`, without roll. */
static inline basis frame_heading(const frame *f, dvec3 direction)
{
    const basis level = frame_facing(f, direction);
    const dvec3 up = vec_along(vec_scale(level.up, vec_dot(direction, level.forward)),
                               level.forward, -vec_dot(direction, level.up));
    return (basis){direction, level.right, up};
}

/* Adds to a direction's compass bearing and elevation, as a player's view turns. */
dvec3 frame_turn_view(const frame *f, dvec3 direction, yaw_pitch turn);

/* Turns a direction within its own axes, so that a fan keeps its shape wherever it points. */
dvec3 frame_turn_local(const frame *f, dvec3 direction, yaw_pitch turn);

/* A direction drawn evenly from the cone of `half_angle` degrees about `direction`. */
dvec3 frame_scatter(const frame *f, dvec3 direction, double half_angle, rng *random);

/* A horizontal offset drawn evenly from a disc. */
dvec3 frame_scatter_flat(const frame *f, double radius, rng *random);

/* The angle between two unit directions, and `from` turned towards `to` by at most `radians`. */
double direction_angle(dvec3 from, dvec3 to);
dvec3 direction_towards(const frame *f, dvec3 from, dvec3 to, double radians);

/* The rotation about the up axis that turns forward towards `direction`, as seen from above. */
dquat frame_yaw_towards(const frame *f, dvec3 direction);

basis rotation_apply(dquat unit, const basis *axes);
