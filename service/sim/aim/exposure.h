/* How much of a body shows from a point, and where. It is made for asking about many bodies: it
 * casts few rays, where scene/sight.h casts all that an outcome could hang on. */
#pragma once
#include "service/sim/scene/sight.h"

/* The share of him that shows, from 0 to 1, by a grid of points on each solid. If the middle and
 * the four corners of a grid show, all of it is taken to. The eye's `range` is ignored.
 *
 * If anything shows and `point` is not NULL, it is set to the middle of the most that does. */
double exposure_of(const sight *eye, const posed_body *body, dvec3 *point);
