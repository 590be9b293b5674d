/* How thick a wall of a mesh is along a ray. A mesh has only faces, so they are paired into the
 * solids that they bound: by their winding where that adds up, and otherwise by their order. */
#pragma once
#include "service/geom/level.h"

/* Along `direction`, through the faces of one material, for a sphere. */
typedef struct {
    const level *mesh;
    uint32_t material;
    dvec3 direction;
    double radius;
    double skin; /* A small length. Faces within a tenth of it coincide. */
} wall_probe;

/* Solids, or sheets, that are so close that the sphere touches the next before it has left the last
 * are one wall. */
typedef struct {
    double thickness; /* The sum of its solids'. Those that overlap each count in full. */
    double sheets;    /* How many, if its faces are taken as sheets. */
    double depth;     /* From its first face to its last. */
    double overhang;  /* How far the centre goes on past the last face until the sphere is clear. */
} wall_measure;

/* Each measures the wall that the sphere has just touched. The first is false, having measured no
 * more than the face that was touched, if that has no other behind it. */
bool wall_measure_solids(const wall_probe *probe, const sweep_hit *touch, wall_measure *wall);
void wall_measure_sheets(const wall_probe *probe, const sweep_hit *touch, wall_measure *wall);

/* Of the faces that are more than a skin beyond `from`, the one whose distance is nearest to
 * `expected`. Gives that distance as the depth, and its overhang. False if there is none. */
bool wall_find_face(const wall_probe *probe, dvec3 from, double expected, wall_measure *face);

/* How far the centre of the sphere is from a face, along the probe, when it touches it. `cos` is
 * that of the angle from square on. */
double wall_lead(double radius, double cos);
