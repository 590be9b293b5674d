# Generated from proto/schema by `make generate`. Do not edit.
"""How each operation is addressed."""

from ..operation import Operation

WORLD_CREATE = Operation("world.create", "POST", "/v1/worlds", changes=True)
WORLD_LIST = Operation("world.list", "GET", "/v1/worlds")
WORLD_GET = Operation("world.get", "GET", "/v1/worlds/{world}")
WORLD_UPDATE = Operation("world.update", "PATCH", "/v1/worlds/{world}", changes=True, guarded=True)
WORLD_DELETE = Operation("world.delete", "DELETE", "/v1/worlds/{world}", changes=True, guarded=True)
ARSENAL_GET = Operation("arsenal.get", "GET", "/v1/worlds/{world}/arsenal")
TICK = Operation("tick", "POST", "/v1/worlds/{world}/tick", changes=True, guarded=True)
FIRE = Operation("fire", "POST", "/v1/worlds/{world}/fire", changes=True, guarded=True)
BULLET_SPAWN = Operation(
    "bullet.spawn",
    "POST",
    "/v1/worlds/{world}/bullets",
    changes=True,
    guarded=True,
)
BULLET_LIST = Operation("bullet.list", "GET", "/v1/worlds/{world}/bullets")
LANES = Operation("lanes", "POST", "/v1/worlds/{world}/lanes")
TRACE = Operation("trace", "POST", "/v1/worlds/{world}/trace")
SIGHT = Operation("sight", "POST", "/v1/worlds/{world}/sight")
ODDS = Operation("odds", "POST", "/v1/worlds/{world}/odds")
THREATS = Operation("threats", "POST", "/v1/worlds/{world}/threats")
PREVIEW = Operation("preview", "POST", "/v1/worlds/{world}/preview")
AIM = Operation("aim", "POST", "/v1/worlds/{world}/aim")
EVENTS = Operation("events", "GET", "/v1/worlds/{world}/events")
WORLD_DUMP = Operation("dump", "GET", "/v1/worlds/{world}/dump")
LEVEL_PUT = Operation(
    "level.put",
    "PUT",
    "/v1/levels/{name}",
    changes=True,
    http_only=True,
    upload='application/octet-stream',
)
LEVEL_LIST = Operation("level.list", "GET", "/v1/levels")
LEVEL_GET = Operation("level.get", "GET", "/v1/levels/{name}")
LEVEL_DELETE = Operation("level.delete", "DELETE", "/v1/levels/{name}", changes=True)
RULES_PROJECT_POSITION = Operation("rules.project_position", "POST", "/v1/rules/project_position")
RULES_DISTANCE_TO_LANE = Operation("rules.distance_to_lane", "POST", "/v1/rules/distance_to_lane")
RULES_CLASSIFY_LANE = Operation("rules.classify_lane", "POST", "/v1/rules/classify_lane")
RULES_SIDESTEP_OFFSET = Operation("rules.sidestep_offset", "POST", "/v1/rules/sidestep_offset")
RULES_WITHIN_MUZZLE_CLEARANCE = Operation(
    "rules.within_muzzle_clearance",
    "POST",
    "/v1/rules/within_muzzle_clearance",
)
RULES_SECONDS_UNTIL_LANE_CLEARS = Operation(
    "rules.seconds_until_lane_clears",
    "POST",
    "/v1/rules/seconds_until_lane_clears",
)
PROCESS_DUMP = Operation("dump", "GET", "/v1/dump")
INFO = Operation("info", "GET", "/v1/info")
LIVEZ = Operation("livez", "GET", "/livez", http_only=True)
READYZ = Operation("readyz", "GET", "/readyz", http_only=True)
METRICS = Operation("metrics", "GET", "/metrics", http_only=True, download=True)
OPENAPI = Operation("openapi", "GET", "/openapi.json", http_only=True, download=True)
WORLD_FORK = Operation("world.fork", "POST", "/v1/worlds/{world}/fork", changes=True, guarded=True)
SNAPSHOT_GET = Operation(
    "snapshot.get",
    "GET",
    "/v1/worlds/{world}/snapshot",
    http_only=True,
    download=True,
)
SNAPSHOT_PUT = Operation(
    "snapshot.put",
    "PUT",
    "/v1/worlds/{world}/snapshot",
    changes=True,
    http_only=True,
    upload='application/octet-stream',
)
WORLD_RESTORE = Operation(
    "world.restore",
    "POST",
    "/v1/restore",
    changes=True,
    http_only=True,
    upload='application/octet-stream',
)
RECORDING_GET = Operation(
    "recording.get",
    "GET",
    "/v1/worlds/{world}/recording",
    http_only=True,
    download=True,
)
TICKS = Operation("ticks", "POST", "/v1/ticks", changes=True)
VIEW = Operation("view", "POST", "/v1/worlds/{world}/view")
MESH_GET = Operation("mesh.get", "GET", "/v1/worlds/{world}/mesh", http_only=True, download=True)
PAGE = Operation("page", "GET", "/", http_only=True, download=True)
PAGE_FILE = Operation("page.file", "GET", "/inspector/{file}", http_only=True, download=True)
DRAIN = Operation("drain", "POST", "/v1/drain", changes=True)

ALL = [
    WORLD_CREATE,
    WORLD_LIST,
    WORLD_GET,
    WORLD_UPDATE,
    WORLD_DELETE,
    ARSENAL_GET,
    TICK,
    FIRE,
    BULLET_SPAWN,
    BULLET_LIST,
    LANES,
    TRACE,
    SIGHT,
    ODDS,
    THREATS,
    PREVIEW,
    AIM,
    EVENTS,
    WORLD_DUMP,
    LEVEL_PUT,
    LEVEL_LIST,
    LEVEL_GET,
    LEVEL_DELETE,
    RULES_PROJECT_POSITION,
    RULES_DISTANCE_TO_LANE,
    RULES_CLASSIFY_LANE,
    RULES_SIDESTEP_OFFSET,
    RULES_WITHIN_MUZZLE_CLEARANCE,
    RULES_SECONDS_UNTIL_LANE_CLEARS,
    PROCESS_DUMP,
    INFO,
    LIVEZ,
    READYZ,
    METRICS,
    OPENAPI,
    WORLD_FORK,
    SNAPSHOT_GET,
    SNAPSHOT_PUT,
    WORLD_RESTORE,
    RECORDING_GET,
    TICKS,
    VIEW,
    MESH_GET,
    PAGE,
    PAGE_FILE,
    DRAIN,
]
