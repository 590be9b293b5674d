/* The triangles of a level that lie near a place. */
#pragma once
#include "service/geom/box_tree.h"
#include "service/geom/level.h"
#include "service/geom/triangle.h"

/* `index` and `material` are indices into the level's mesh. */
typedef void nearby_visit(void *context, const triangle *t, uint32_t index, uint32_t material);

/* Visits once, in no particular order, every triangle whose bounds meet `box`, and some others. */
void nearby_triangles(const level *l, const aabb *box, nearby_visit *visit, void *context);
