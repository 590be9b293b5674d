/* A ray or a sphere moved along a straight line. */
#pragma once
#include <stdbool.h>

#include "proto/values.h"

typedef struct {
    dvec3 origin;
    dvec3 direction; /* Of unit length. */
    double range;    /* Inclusive. */
    double radius;   /* 0 is a ray. */
    /* What it touches or overlaps at its origin is normally a hit at distance 0. With this set, it
     * is one only if the sweep goes deeper, so that a bullet can leave or slide along a wall: a ray
     * that starts exactly on a triangle misses it. A centre inside a solid is always a hit. */
    bool leaving_is_free;
} sweep;

typedef struct {
    double distance; /* How far the centre went. */
    dvec3 point;     /* On the surface. */
    dvec3 normal;    /* Of unit length, from the surface towards the sweep. */
} sweep_hit;
