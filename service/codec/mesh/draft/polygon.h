/* Cuts the faces of a mesh file into triangles. */
#pragma once
#include "service/base/mem.h"
#include "service/geom/level.h"

typedef struct polygon_corner polygon_corner;

/* Working memory that one polygon after another reuses. Zeroed, it is ready. */
typedef struct {
    ARRAY_OF(polygon_corner) ring;
    ARRAY_OF(uint32_t) dents;
    size_t work; /* Spent on all polygons so far. */
} polygon_cutter;

typedef enum {
    POLYGON_CUT,
    POLYGON_TOO_INTRICATE, /* The cutter has done all the work that one file may ask for. */
    POLYGON_NO_MEMORY,
} polygon_result;

/* Writes the corners of `count` - 2 triangles; `count` is at least 3. They cover a simple polygon
 * exactly, concave or not, and one whose holes are joined to its rim by doubled edges. A convex one
 * becomes a fan about its first corner. */
polygon_result polygon_cut(polygon_cutter *cutter, const dvec3 *vertices, const uint32_t *corners,
                           uint32_t count, mesh_triangle *triangles);
void polygon_cutter_release(polygon_cutter *cutter);
