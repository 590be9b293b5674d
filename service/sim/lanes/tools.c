#include "service/sim/lanes/tools.h"

lane_tools *lane_tools_create(void)
{
    lane_tools *tools = mem_alloc(1, sizeof *tools);
    if (tools)
        dry_run_init(&tools->dry_run);
    return tools;
}

void lane_tools_destroy(lane_tools *tools)
{
    if (!tools)
        return;
    dry_run_release(&tools->dry_run);
    team_index_release(&tools->index);
    lane_watch_close(&tools->watch);
    mem_free(tools);
}
