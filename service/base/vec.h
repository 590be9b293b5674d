/* Vectors of doubles. Only + - * / and sqrt, so the bits are the same on every machine. */
#pragma once
#include <math.h>
#include <stdbool.h>

#include "proto/values.h"

/* Unlike fmin and fmax these are one instruction, and treat zeros alike on every CPU. */
static inline double min_of(double a, double b)
{
    return a < b ? a : b;
}

static inline double max_of(double a, double b)
{
    return a > b ? a : b;
}

static inline double clamped(double value, double low, double high)
{
    return min_of(max_of(value, low), high);
}

static inline dvec3 vec_add(dvec3 a, dvec3 b)
{
    return (dvec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline dvec3 vec_sub(dvec3 a, dvec3 b)
{
    return (dvec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline dvec3 vec_scale(dvec3 a, double s)
{
    return (dvec3){a.x * s, a.y * s, a.z * s};
}

/* from + step * s */
static inline dvec3 vec_along(dvec3 from, dvec3 step, double s)
{
    return vec_add(from, vec_scale(step, s));
}

static inline dvec3 vec_lerp(dvec3 a, dvec3 b, double share)
{
    return vec_along(a, vec_sub(b, a), share);
}

static inline dvec3 vec_min(dvec3 a, dvec3 b)
{
    return (dvec3){min_of(a.x, b.x), min_of(a.y, b.y), min_of(a.z, b.z)};
}

static inline dvec3 vec_max(dvec3 a, dvec3 b)
{
    return (dvec3){max_of(a.x, b.x), max_of(a.y, b.y), max_of(a.z, b.z)};
}

static inline double vec_dot(dvec3 a, dvec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline dvec3 vec_cross(dvec3 a, dvec3 b)
{
    return (dvec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec_length(dvec3 a)
{
    return sqrt(vec_dot(a, a));
}

static inline double vec_distance(dvec3 a, dvec3 b)
{
    return vec_length(vec_sub(a, b));
}

static inline bool vec_equal(dvec3 a, dvec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool vec_is_zero(dvec3 a)
{
    return a.x == 0 && a.y == 0 && a.z == 0;
}

/* `a` at unit length, or `fallback` if it is too short to have a direction. */
static inline dvec3 vec_unit_or(dvec3 a, dvec3 fallback)
{
    const double length = vec_length(a);
    return length > 1e-150 ? (dvec3){a.x / length, a.y / length, a.z / length} : fallback;
}

/* `a` without its part along the unit vector `axis`. */
static inline dvec3 vec_flatten(dvec3 a, dvec3 axis)
{
    return vec_along(a, axis, -vec_dot(a, axis));
}

/* `a` mirrored in the plane whose unit normal is `normal`. */
static inline dvec3 vec_reflect(dvec3 a, dvec3 normal)
{
    return vec_along(a, normal, -2 * vec_dot(a, normal));
}

/* The point of the segment from `a` to `b` that is nearest to `point`. */
static inline dvec3 vec_nearest_on_segment(dvec3 a, dvec3 b, dvec3 point)
{
    const dvec3 axis = vec_sub(b, a);
    const double squared = vec_dot(axis, axis);
    if (squared == 0)
        return a;
    return vec_along(a, axis, clamped(vec_dot(vec_sub(point, a), axis) / squared, 0, 1));
}
