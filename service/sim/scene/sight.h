/* Line of sight to a body: how much of it shows from a point. */
#pragma once
#include "service/sim/scene/map_cast.h"
#include "service/sim/scene/posed_body.h"

typedef struct {
    collision_world *map;
    const frame *frame;
    map_view view;
    map_filter filter; /* What hides him. */
    dvec3 from;
    double range; /* Parts of him that are further off do not count. */
} sight;

/* The share of him that shows, from 0 to 1, estimated from a grid of points on each solid. It may
 * stop counting at `enough`. A part that pokes through a wall does not show beyond it. */
double sight_exposure(const sight *eye, const posed_body *body, double enough);

/* Whether a fair part of him shows: a twentieth or, of a hull, its centre, top or bottom. */
bool sight_shows_fair_part(const sight *eye, const posed_body *body);
