/* Looking at a world. The rules of world.h apply, and nothing here moves a statistic or a cache. */
#pragma once
#include "service/sim/world.h"

/* Fills all but what world_describe leaves to the host. `record_lanes` and `record_rewinds`
 * start those records. */
bool world_view(world *w, msg_view *request, arena *memory, msg_view_reply *reply, problem *err);

/* Ends both records, and frees them. */
void world_stop_recording(world *w);
