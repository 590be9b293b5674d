#include "service/geom/transform.h"

#include "service/base/maths.h"

/* Rotations whose dot product is above this are under a degree apart, and a straight blend of them
 * is within 2e-8 radians of the slerp. */
#define NEARLY_THE_SAME 0.99996

dquat rotation_unit(dquat q)
{
    const double size = sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    /* One that is of unit length already keeps its bits, so that sending it back changes nothing.
     */
    if (fabs(size - 1) < 1e-15)
        return q;
    return size > 0 ? (dquat){q.x / size, q.y / size, q.z / size, q.w / size} : ROTATION_IDENTITY;
}

dquat rotation_compose(dquat outer, dquat inner)
{
    const dvec3 a = {outer.x, outer.y, outer.z}, b = {inner.x, inner.y, inner.z};
    const dvec3 axis = vec_along(vec_along(vec_cross(a, b), a, inner.w), b, outer.w);
    return (dquat){axis.x, axis.y, axis.z, outer.w * inner.w - vec_dot(a, b)};
}

/* The shorter turn from `a` to `b`, as its axis times its angle. */
static dvec3 turn_between(dquat a, dquat b)
{
    if (rotation_equal(a, b))
        return (dvec3){0};
    const dquat turn = rotation_compose(b, rotation_inverse(a));
    const dvec3 axis = vec_scale((dvec3){turn.x, turn.y, turn.z}, turn.w < 0 ? -1 : 1);
    const double sin = vec_length(axis);
    return sin > 0 ? vec_scale(axis, 2 * maths_atan2(sin, fabs(turn.w)) / sin) : (dvec3){0};
}

static dquat turned(dquat q, dvec3 turn)
{
    const double angle = vec_length(turn);
    if (angle == 0)
        return q;
    const sin_cos half = maths_sin_cos_degrees(angle / (2 * MATHS_RADIANS));
    const dvec3 axis = vec_scale(turn, half.sin / angle);
    return rotation_compose((dquat){axis.x, axis.y, axis.z, half.cos}, q);
}

dquat rotation_blend(dquat a, dquat b, double share)
{
    if (share == 0 || rotation_equal(a, b))
        return a;
    if (a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < NEARLY_THE_SAME)
        return turned(a, vec_scale(turn_between(a, b), share));
    return rotation_unit((dquat){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share,
                                 a.z + (b.z - a.z) * share, a.w + (b.w - a.w) * share});
}

transform transform_compose(const transform *outer, const transform *inner)
{
    return (transform){transform_out(outer, inner->position),
                       rotation_compose(outer->rotation, inner->rotation)};
}

transform transform_blend(const transform *a, const transform *b, double share)
{
    return (transform){vec_lerp(a->position, b->position, share),
                       rotation_blend(a->rotation, b->rotation, share)};
}

motion motion_between(const transform *from, const transform *to, double seconds)
{
    return (motion){*from, vec_scale(vec_sub(to->position, from->position), 1 / seconds),
                    vec_scale(turn_between(from->rotation, to->rotation), 1 / seconds)};
}

transform motion_at(const motion *m, double seconds)
{
    return (transform){vec_along(m->start.position, m->velocity, seconds),
                       turned(m->start.rotation, vec_scale(m->spin, seconds))};
}

dvec3 motion_carry(const motion *m, dvec3 point, double seconds)
{
    const dvec3 arm = vec_sub(point, m->start.position);
    const dvec3 swung = rotation_turn(turned(ROTATION_IDENTITY, vec_scale(m->spin, seconds)), arm);
    return vec_along(vec_sub(swung, arm), m->velocity, seconds);
}
