/* How much of a body shows from a point, and where. It is made for asking about many bodies: it
 * casts few rays, where scene/sight.h casts all that an outcome could hang on. */
#pragma once
#include "service/sim/scene/scene.h"
#include "service/sim/scene/sight.h"

enum { VIEWPOINT_SHADOWS = 24 };

/* What a triangle hides from an eye: the space behind four planes. Offsets are from the eye. */
typedef struct {
    dvec3 sides[3]; /* Inward unit normals of the planes through the eye. */
    dvec3 normal;   /* The triangle's, away from the eye. */
    double depth;
} shadow;

/* An eye, and the latest triangles that its rays have met. Most of what is hidden from it is behind
 * the same few, so they are tried before another ray is cast. */
typedef struct {
    sight eye; /* Its `range` is ignored. */
    size_t shadows_made;
    shadow shadows[VIEWPOINT_SHADOWS];
} viewpoint;

/* For seeing past all but what blocks lanes. */
void viewpoint_init(viewpoint *v, scene *s, int64_t time_ns, dvec3 from);

/* The share of him that shows, from 0 to 1, by a grid of points on each solid. A point between
 * others that show is taken to, and so is a whole grid whose middle and corners do.
 *
 * If anything shows and `point` is not NULL, it is set to the middle of the most that does. */
double exposure_of(viewpoint *v, const posed_body *body, dvec3 *point);
