/* What a world's lane checks share. None of it is part of the simulation's state. */
#pragma once
#include "service/sim/lanes/dry_run.h"
#include "service/sim/lanes/team_index.h"
#include "service/sim/lanes/watch.h"

typedef struct lane_tools {
    dry_run dry_run;
    team_index index;
    lane_watch watch;
    lane_watch *recording; /* The open watch that live checks are noted in, or NULL. */
} lane_tools;

/* NULL when memory runs out. */
lane_tools *lane_tools_create(void);

/* `tools` may be NULL. */
void lane_tools_destroy(lane_tools *tools);
