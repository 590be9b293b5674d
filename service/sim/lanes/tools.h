/* What a world's lane checks share. None of it is part of the simulation's state. */
#pragma once
#include "service/sim/lanes/dry_run.h"
#include "service/sim/lanes/watch.h"
#include "service/sim/movement/forecast.h"
#include "service/sim/tubes/solids_cache.h"
#include "service/sim/tubes/team_index.h"

typedef struct lane_tools {
    dry_run dry_run;
    team_index index;
    solids_cache solids;
    forecast forecast;
    lane_watch watch;
    lane_watch *recording; /* The open watch that live checks are noted in, or NULL. */
} lane_tools;

/* Gives a live context its `lanes` and its `foresight`. False when memory runs out. */
bool lane_tools_create(sim_context *live);

/* `tools` may be NULL. */
void lane_tools_destroy(lane_tools *tools);
