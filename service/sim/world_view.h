/* Looking at a world. The rules of world.h apply, and nothing here moves a statistic or a cache. */
#pragma once
#include "service/sim/world.h"

/* Fills all but what world_describe leaves to the host. `record_lanes` starts the record. */
bool world_view(world *w, msg_view *request, arena *memory, msg_view_reply *reply, problem *err);

/* Ends the record of lanes, and frees it. */
void world_stop_recording_lanes(world *w);
