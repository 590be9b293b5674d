/* Continuous collision detection. A collider is a shape under a transform that is a function of
 * time: a door, a lift, or a hitbox on a bone of an actor who runs and turns. */
#pragma once
#include "service/geom/convex.h"
#include "service/geom/level.h"

enum { COLLIDER_MAX_MOTIONS = 3 };

typedef struct {
    const level *mesh; /* If NULL, the shape is `solid`. */
    level_filter faces;
    convex solid;
    /* How the solid changes each second: a capsule's ends and radius, or a box's half size. */
    struct {
        dvec3 a, b;
        double radius;
    } morph;

    /* Each places the next, as an actor places a bone. The first is in the world's space, and the
     * shape is in the last one's. */
    motion motions[COLLIDER_MAX_MOTIONS];
    size_t motion_count;
    double reach; /* All of it stays within this of the first motion's origin. */
} collider;

typedef struct {
    moving_sphere sphere; /* It does not grow if it meets a mesh, or is free to leave. */
    bool
        leaving_is_free; /* As in a sweep. Then a sphere that moves with the shape meets nothing. */
    double tolerance;    /* How far from the true touch the one that is found may be. */
    /* It may give up on a touch after this time. That has no effect on one that it finds. */
    double until;
} collider_query;

/* The first touch. `hit->touch.distance` is its time, and the point and normal are in the world's
 * space at that time. The triangle and material are set only for a mesh. */
bool collider_meet(const collider *c, const collider_query *query, level_hit *hit);
