/* Generated from proto/schema by `make generate`. Do not edit. */
#pragma once
#include "proto/describe.h"

typedef enum {
    /* POST /v1/worlds */
    OP_WORLD_CREATE,
    /* GET /v1/worlds */
    OP_WORLD_LIST,
    /* GET /v1/worlds/{world} */
    OP_WORLD_GET,
    /* PATCH /v1/worlds/{world} */
    OP_WORLD_UPDATE,
    /* DELETE /v1/worlds/{world} */
    OP_WORLD_DELETE,
    /* GET /v1/worlds/{world}/arsenal */
    OP_ARSENAL_GET,
    /* POST /v1/worlds/{world}/tick */
    OP_TICK,
    /* POST /v1/worlds/{world}/fire */
    OP_FIRE,
    /* POST /v1/worlds/{world}/bullets */
    OP_BULLET_SPAWN,
    /* GET /v1/worlds/{world}/bullets */
    OP_BULLET_LIST,
    /* POST /v1/worlds/{world}/lanes */
    OP_LANES,
    /* POST /v1/worlds/{world}/trace */
    OP_TRACE,
    /* POST /v1/worlds/{world}/sight */
    OP_SIGHT,
    /* POST /v1/worlds/{world}/odds */
    OP_ODDS,
    /* POST /v1/worlds/{world}/threats */
    OP_THREATS,
    /* POST /v1/worlds/{world}/preview */
    OP_PREVIEW,
    /* POST /v1/worlds/{world}/aim */
    OP_AIM,
    /* GET /v1/worlds/{world}/events */
    OP_EVENTS,
    /* GET /v1/worlds/{world}/dump */
    OP_WORLD_DUMP,
    /* PUT /v1/levels/{name} */
    OP_LEVEL_PUT,
    /* GET /v1/levels */
    OP_LEVEL_LIST,
    /* GET /v1/levels/{name} */
    OP_LEVEL_GET,
    /* DELETE /v1/levels/{name} */
    OP_LEVEL_DELETE,
    /* POST /v1/rules/project_position */
    OP_RULES_PROJECT_POSITION,
    /* POST /v1/rules/distance_to_lane */
    OP_RULES_DISTANCE_TO_LANE,
    /* POST /v1/rules/classify_lane */
    OP_RULES_CLASSIFY_LANE,
    /* POST /v1/rules/sidestep_offset */
    OP_RULES_SIDESTEP_OFFSET,
    /* POST /v1/rules/within_muzzle_clearance */
    OP_RULES_WITHIN_MUZZLE_CLEARANCE,
    /* POST /v1/rules/seconds_until_lane_clears */
    OP_RULES_SECONDS_UNTIL_LANE_CLEARS,
    /* GET /v1/dump */
    OP_PROCESS_DUMP,
    /* GET /v1/info */
    OP_INFO,
    /* GET /livez */
    OP_LIVEZ,
    /* GET /readyz */
    OP_READYZ,
    /* GET /metrics */
    OP_METRICS,
    /* GET /openapi.json */
    OP_OPENAPI,
    /* POST /v1/worlds/{world}/fork */
    OP_WORLD_FORK,
    /* GET /v1/worlds/{world}/snapshot */
    OP_SNAPSHOT_GET,
    /* PUT /v1/worlds/{world}/snapshot */
    OP_SNAPSHOT_PUT,
    /* POST /v1/restore */
    OP_WORLD_RESTORE,
    /* GET /v1/worlds/{world}/recording */
    OP_RECORDING_GET,
    /* POST /v1/ticks */
    OP_TICKS,
    /* GET /v1/worlds/{world}/stream */
    OP_EVENTS_STREAM,
    /* POST /v1/worlds/{world}/view */
    OP_VIEW,
    /* GET /v1/worlds/{world}/mesh */
    OP_MESH_GET,
    /* GET / */
    OP_PAGE,
    /* GET /inspector/{file} */
    OP_PAGE_FILE,
    /* POST /v1/drain */
    OP_DRAIN,
    OP_COUNT
} operation_id;

extern const operation operations[OP_COUNT];
