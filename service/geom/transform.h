/* Rotations, rigid transforms, and transforms that change steadily with time. Quaternions are of
 * unit length unless a function says otherwise. */
#pragma once
#include "service/base/vec.h"

#define ROTATION_IDENTITY ((dquat){0, 0, 0, 1})

/* Of any quaternion; the identity for one that is all zeros. */
dquat rotation_unit(dquat q);

static inline bool rotation_equal(dquat a, dquat b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

static inline dquat rotation_inverse(dquat q)
{
    return (dquat){-q.x, -q.y, -q.z, q.w};
}

static inline dvec3 rotation_turn(dquat q, dvec3 v)
{
    const dvec3 axis = {q.x, q.y, q.z};
    const dvec3 twice = vec_scale(vec_cross(axis, v), 2);
    return vec_add(vec_along(v, twice, q.w), vec_cross(axis, twice));
}

/* Turns by `inner`, and then by `outer`. */
dquat rotation_compose(dquat outer, dquat inner);

/* Slerp: `share` of the shorter way from `a` to `b`. */
dquat rotation_blend(dquat a, dquat b, double share);

typedef struct {
    dvec3 position;
    dquat rotation;
} transform;

static inline bool transform_equal(const transform *a, const transform *b)
{
    return vec_equal(a->position, b->position) && rotation_equal(a->rotation, b->rotation);
}

/* A point from the transform's own space into its parent's, and back. */
static inline dvec3 transform_out(const transform *t, dvec3 local)
{
    return vec_add(t->position, rotation_turn(t->rotation, local));
}

static inline dvec3 transform_in(const transform *t, dvec3 point)
{
    return rotation_turn(rotation_inverse(t->rotation), vec_sub(point, t->position));
}

transform transform_compose(const transform *outer, const transform *inner);
transform transform_blend(const transform *a, const transform *b, double share);

/* A transform as a function of time: its origin goes straight, and it spins about that origin. */
typedef struct {
    transform start;
    dvec3 velocity;
    dvec3 spin; /* Along the axis, in the parent's space; its length is in radians a second. */
} motion;

static inline bool motion_is_still(const motion *m)
{
    return vec_is_zero(m->velocity) && vec_is_zero(m->spin);
}

/* The motion that gets from one transform to another in `seconds`, which is positive. */
motion motion_between(const transform *from, const transform *to, double seconds);
transform motion_at(const motion *m, double seconds);

/* The same motion, starting `seconds` later. */
static inline motion motion_after(const motion *m, double seconds)
{
    return (motion){motion_at(m, seconds), m->velocity, m->spin};
}

/* Of the part of it that is at `point`, at its start. */
static inline dvec3 motion_velocity_at(const motion *m, dvec3 point)
{
    return vec_add(m->velocity, vec_cross(m->spin, vec_sub(point, m->start.position)));
}

/* How far the part of it that starts at `point` moves in `seconds`. */
dvec3 motion_carry(const motion *m, dvec3 point, double seconds);
