/* Solid capsules, spheres and oriented boxes: hulls, hitboxes and obstacles. */
#pragma once
#include "service/geom/aabb_tree.h"
#include "service/geom/sweep.h"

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

/* When the sphere first touches the solid, 0 if it does from the start. `hit->distance` is that
 * time. */
bool convex_meet(const convex *solid, const moving_sphere *sphere, sweep_hit *hit);

/* Whether `point` is inside a box and not on its surface. */
bool convex_box_encloses(const convex *box, dvec3 point);

/* How far a box stands out of a plane, on the side of its unit `normal`. */
double convex_box_height(const convex *box, dvec3 on_plane, dvec3 normal);

/* The length of the ray from `point` along the unit `direction` that lies within a box. */
double convex_box_chord(const convex *box, dvec3 point, dvec3 direction);
