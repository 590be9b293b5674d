#include "service/api/handlers.h"

#include "service/api/batch.h"
#include "service/api/handlers/fork.h"
#include "service/api/handlers/levels.h"
#include "service/api/handlers/page.h"
#include "service/api/handlers/process.h"
#include "service/api/handlers/rules.h"
#include "service/api/handlers/tick.h"
#include "service/api/handlers/views.h"
#include "service/api/handlers/worlds.h"

static const handler handlers[OP_COUNT] = {
    [OP_WORLD_CREATE] = {.run = api_world_create, .share = MEM_SHARE_NEW},
    [OP_WORLD_LIST] = {.run = api_world_list, .share = MEM_SHARE_RESERVE},
    [OP_WORLD_GET] = {.run = api_world_get},
    [OP_WORLD_UPDATE] = {.run = api_world_update},
    [OP_WORLD_DELETE] = {.run = api_world_delete,
                         .use = WORLD_ENDED,
                         .share = MEM_SHARE_RESERVE,
                         .is_bulky = true},
    [OP_ARSENAL_GET] = {.run = api_arsenal_get},
    [OP_WORLD_DUMP] = {.run = api_world_dump, .use = WORLD_PUBLISHED, .share = MEM_SHARE_RESERVE},

    [OP_WORLD_FORK] = {.run = api_world_fork, .use = WORLD_COPIED, .share = MEM_SHARE_NEW},
    [OP_SNAPSHOT_GET] = {.run = api_snapshot_get},
    [OP_SNAPSHOT_PUT] = {.run = api_snapshot_restore, .use = WORLD_ENDED, .share = MEM_SHARE_NEW},
    [OP_WORLD_RESTORE] = {.run = api_snapshot_restore, .share = MEM_SHARE_NEW},
    [OP_RECORDING_GET] = {.run = api_recording_get},

    [OP_TICK] = {.run = api_tick, .is_bulky = true},
    [OP_TICKS] = {.run = api_batch_gather, .use = WORLD_MANY},
    [OP_FIRE] = {.run = api_fire},
    [OP_BULLET_SPAWN] = {.run = api_bullet_spawn},
    [OP_BULLET_LIST] = {.run = api_bullet_list},
    [OP_LANES] = {.run = api_lanes},
    [OP_TRACE] = {.run = api_trace},
    [OP_SIGHT] = {.run = api_sight},
    [OP_ODDS] = {.run = api_odds},
    [OP_THREATS] = {.run = api_threats},
    [OP_PREVIEW] = {.run = api_preview},
    [OP_AIM] = {.run = api_aim},
    [OP_EVENTS] = {.run = api_events},
    [OP_EVENTS_STREAM] = {.run = api_events_stream},

    [OP_VIEW] = {.run = api_view, .only_watches = true},
    [OP_MESH_GET] = {.run = api_mesh_get, .use = WORLD_PUBLISHED, .only_watches = true},
    [OP_PAGE] = {.run = api_page},
    [OP_PAGE_FILE] = {.run = api_page_file},

    [OP_LEVEL_PUT] = {.run = api_level_put, .share = MEM_SHARE_NEW},
    [OP_LEVEL_LIST] = {.run = api_level_list, .share = MEM_SHARE_RESERVE},
    [OP_LEVEL_GET] = {.run = api_level_get},
    [OP_LEVEL_DELETE] = {.run = api_level_delete, .share = MEM_SHARE_RESERVE},

    [OP_RULES_PROJECT_POSITION] = {.run = api_project_position},
    [OP_RULES_DISTANCE_TO_LANE] = {.run = api_distance_to_lane},
    [OP_RULES_CLASSIFY_LANE] = {.run = api_classify_lane},
    [OP_RULES_SIDESTEP_OFFSET] = {.run = api_sidestep_offset},
    [OP_RULES_WITHIN_MUZZLE_CLEARANCE] = {.run = api_within_muzzle_clearance},
    [OP_RULES_SECONDS_UNTIL_LANE_CLEARS] = {.run = api_seconds_until_lane_clears},

    [OP_PROCESS_DUMP] = {.run = api_process_dump, .share = MEM_SHARE_RESERVE},
    [OP_INFO] = {.run = api_info, .share = MEM_SHARE_RESERVE},
    [OP_LIVEZ] = {.run = api_health, .share = MEM_SHARE_RESERVE},
    [OP_DRAIN] = {.run = api_drain, .share = MEM_SHARE_RESERVE},
    [OP_READYZ] = {.run = api_readiness, .share = MEM_SHARE_RESERVE},
    [OP_METRICS] = {.run = api_metrics, .share = MEM_SHARE_RESERVE},
    [OP_OPENAPI] = {.run = api_openapi},
};

const handler *handlers_find(const operation *op)
{
    return &handlers[op - operations];
}
