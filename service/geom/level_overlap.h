/* The triangles of a level that lie near a place. */
#pragma once
#include "service/geom/aabb_tree.h"
#include "service/geom/level.h"
#include "service/geom/triangle.h"

/* `index` and `material` are indices into the level's mesh. */
typedef void level_overlap_visit(void *context, const triangle *t, uint32_t index,
                                 uint32_t material);

/* Visits once, in no particular order, every triangle whose bounds meet `box`, and some others. */
void level_overlap(const level *l, const aabb *box, level_overlap_visit *visit, void *context);
