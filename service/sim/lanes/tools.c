#include "service/sim/lanes/tools.h"

bool lane_tools_create(sim_context *live)
{
    lane_tools *tools = live->lanes = mem_alloc(1, sizeof *tools);
    if (!tools)
        return false;
    dry_run_init(&tools->dry_run);
    forecast_init(&tools->forecast, live);
    live->foresight = &tools->forecast.hooks;
    return true;
}

void lane_tools_destroy(lane_tools *tools)
{
    if (!tools)
        return;
    dry_run_release(&tools->dry_run);
    team_index_release(&tools->index);
    solids_cache_release(&tools->solids);
    forecast_release(&tools->forecast);
    lane_watch_close(&tools->watch);
    mem_free(tools);
}
