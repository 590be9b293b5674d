/* Solids and obstacles as a viewer is told of them: posed, in the world's x, y and z. */
#pragma once
#include "proto/generated/messages.h"
#include "service/base/arena.h"
#include "service/sim/scene/obstacle.h"

/* The shapes have no `zone`. False when memory runs out. */
bool view_solids(const convex *solids, size_t count, arena *memory, msg_shape_list *out);

/* False if the obstacle is not there at that time. */
bool view_place_of(const obstacle *o, const map_view *when, transform *place);

/* Its list of solids has only a count. They go to `solids`, which has room for `o->solid_count`. */
msg_obstacle_view view_obstacle(const obstacle *o, const transform *place, convex *solids);
