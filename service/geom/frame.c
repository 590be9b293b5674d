#include "service/geom/frame.h"

#include "service/base/maths.h"

static const frame frames[FRAME_COUNT] = {
    [FRAME_DEFAULT] = {FRAME_DEFAULT, 1, {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}}},
    [FRAME_UNREAL] = {FRAME_UNREAL, 100, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
    [FRAME_UNITY] = {FRAME_UNITY, 1, {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}}},
    [FRAME_GODOT] = {FRAME_GODOT, 1, {{0, 0, -1}, {1, 0, 0}, {0, 1, 0}}},
    [FRAME_QUAKE] = {FRAME_QUAKE, 1 / 0.0254, {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}}},
};

const frame *frame_of(msg_frame id)
{
    return &frames[id];
}

static dvec3 bearing(const basis *axes, sin_cos yaw, sin_cos pitch)
{
    return basis_out(axes, (dvec3){pitch.cos * yaw.cos, pitch.cos * yaw.sin, pitch.sin});
}

dvec3 frame_turn_view(const frame *f, dvec3 direction, yaw_pitch turn)
{
    if (turn.yaw == 0 && turn.pitch == 0)
        return direction;
    const basis level = frame_facing(f, direction);
    const dvec3 local = basis_in(&level, direction);
    const double elevation = maths_atan2(local.z, local.x) / MATHS_RADIANS + turn.pitch;
    return bearing(&level, maths_sin_cos_degrees(turn.yaw),
                   maths_sin_cos_degrees(clamped(elevation, -90, 90)));
}

dvec3 frame_turn_local(const frame *f, dvec3 direction, yaw_pitch turn)
{
    if (turn.yaw == 0 && turn.pitch == 0)
        return direction;
    const basis axes = frame_heading(f, direction);
    return bearing(&axes, maths_sin_cos_degrees(turn.yaw), maths_sin_cos_degrees(turn.pitch));
}

dvec3 frame_scatter(const frame *f, dvec3 direction, double half_angle, rng *random)
{
    if (half_angle <= 0)
        return direction;
    /* A cap's area grows with the square of the sine of half its angle. */
    const double half_sin = maths_sin_cos_degrees(half_angle / 2).sin * sqrt(rng_uniform(random));
    const double off_axis = 2 * half_sin * sqrt(max_of(1 - half_sin * half_sin, 0));
    const sin_cos around = maths_sin_cos_degrees(360 * rng_uniform(random));
    const basis axes = frame_heading(f, direction);
    return basis_out(
        &axes, (dvec3){1 - 2 * half_sin * half_sin, off_axis * around.cos, off_axis * around.sin});
}

dvec3 frame_scatter_flat(const frame *f, double radius, rng *random)
{
    const double distance = radius * sqrt(rng_uniform(random));
    const sin_cos around = maths_sin_cos_degrees(360 * rng_uniform(random));
    return basis_out(&f->axes, (dvec3){distance * around.cos, distance * around.sin, 0});
}

double direction_angle(dvec3 from, dvec3 to)
{
    return maths_atan2(vec_length(vec_cross(from, to)), vec_dot(from, to));
}

dvec3 direction_towards(const frame *f, dvec3 from, dvec3 to, double radians)
{
    const sin_cos turn = maths_sin_cos(radians);
    const double cos = vec_dot(from, to), sin = vec_length(vec_cross(from, to));
    if (radians >= MATHS_PI || (turn.sin * cos >= turn.cos * sin && (cos > 0 || turn.cos < 0)))
        return to;
    dvec3 side = vec_flatten(to, from);
    if (vec_length(side) < 1e-9) /* Straight behind: any way round will do. */
        side = frame_facing(f, from).right;
    return vec_unit_or(vec_along(vec_scale(from, turn.cos), vec_unit_or(side, from), turn.sin), to);
}

basis rotation_apply(dquat unit, const basis *axes)
{
    return (basis){rotation_turn(unit, axes->forward), rotation_turn(unit, axes->right),
                   rotation_turn(unit, axes->up)};
}

dquat frame_yaw_towards(const frame *f, dvec3 direction)
{
    const dvec3 up = f->axes.up, from = f->axes.forward;
    const dvec3 to = vec_unit_or(vec_flatten(direction, up), from);
    const double cos = vec_dot(from, to), sin = vec_dot(vec_cross(from, to), up);
    /* Two forms of the half angle, each used where it does not cancel. */
    const dvec3 axis = vec_scale(up, cos >= 0 ? sin : 1 - cos);
    return rotation_unit((dquat){axis.x, axis.y, axis.z, cos >= 0 ? 1 + cos : sin});
}
