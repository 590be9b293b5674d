/* Solid capsules, spheres and oriented boxes: hulls, hitboxes and obstacles. */
#pragma once
#include "service/geom/aabb_tree.h"
#include "service/geom/sweep.h"
#include "service/geom/transform.h"

typedef enum { CONVEX_CAPSULE, CONVEX_BOX } convex_kind;

typedef struct {
    convex_kind kind;
    union {
        struct {
            dvec3 a, b; /* Equal for a sphere. */
            double radius;
        } capsule;
        struct {
            dvec3 center, half_size; /* A half size may be 0. */
            dvec3 axes[3];           /* Orthonormal, of either handedness. */
        } box;
    };
} convex;

/* The solid, taken out of a transform's own space. */
convex convex_placed(const convex *solid, const transform *place);

dvec3 convex_center(const convex *solid);

/* All of it lies within this of its centre. */
double convex_radius(const convex *solid);

/* The point of the solid that is nearest to `point`, which is that point if it is inside. */
dvec3 convex_nearest(const convex *solid, dvec3 point);

aabb convex_bounds(const convex *solid);

/* From `point` to the surface; 0 or less inside. */
double convex_distance(const convex *solid, dvec3 point);

/* Where `path` first touches the solid. For a centre that starts inside, the point is the origin
 * and the normal opposes the direction. */
bool convex_cast(const convex *solid, const sweep *path, sweep_hit *hit);

/* A sphere whose centre and radius both change linearly with time. Either rate may be 0, and
 * `growth` may be negative so long as the radius is not. */
typedef struct {
    dvec3 origin, velocity;
    double radius, growth;
    double duration; /* Inclusive; may be 0. */
} moving_sphere;

/* The first and last times at which the sphere may be within `reach` of the origin, if any. */
static inline bool sphere_nears_origin(const moving_sphere *sphere, double reach, double *first,
                                       double *last)
{
    reach += sphere->radius + max_of(sphere->growth * sphere->duration, 0);
    const double rate = vec_dot(sphere->velocity, sphere->velocity);
    const double nearest = rate > 1e-200 ? -vec_dot(sphere->origin, sphere->velocity) / rate : 0;
    const dvec3 miss = vec_along(sphere->origin, sphere->velocity, nearest);
    const double room = reach * reach - vec_dot(miss, miss);
    if (room < 0)
        return false;
    const double half = rate > 1e-200 ? sqrt(room / rate) : sphere->duration;
    *first = max_of(nearest - half, 0);
    *last = min_of(nearest + half, sphere->duration);
    return *first <= *last;
}

/* When the sphere first touches the solid, 0 if it does from the start. `hit->distance` is that
 * time. */
bool convex_meet(const convex *solid, const moving_sphere *sphere, sweep_hit *hit);

/* Whether `point` is inside, and not on the surface. */
bool convex_encloses(const convex *solid, dvec3 point);

/* How far it stands out of a plane, on the side of its unit `normal`. */
double convex_height(const convex *solid, dvec3 on_plane, dvec3 normal);

/* The length of the ray from `point`, on its surface or inside, along the unit `direction` that
 * lies within it. */
double convex_chord(const convex *solid, dvec3 point, dvec3 direction);
