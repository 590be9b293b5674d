"""Every call that the daemon answers."""

from . import (
    arsenal, events, hosting, lanes, nodes, play, process, statistics, streams, tactics, ticks,
    views, worlds,
)
from .model import Message, Operation, Scope

PROBLEM = process.PROBLEM

_WORLD = "/v1/worlds/{world}"
_FILE = "application/octet-stream"
_LEVEL = "/v1/levels/{name}"


def _rule(request: Message, reply: Message) -> Operation:
    name = request.name
    return Operation(f"rules.{name}", "POST", f"/v1/rules/{name}", request.help, request, reply)


OPERATIONS = [
    Operation("world.create", "POST", "/v1/worlds", "Creates a world.",
              worlds.WORLD_CREATE, process.WORLD_SUMMARY, 201, Scope.PLAY, changes=True),
    Operation("world.list", "GET", "/v1/worlds", "Lists the worlds.", reply=process.WORLDS_REPLY),
    Operation("world.get", "GET", _WORLD, "Reads a world, with its actors and obstacles.",
              reply=worlds.WORLD),
    Operation("world.update", "PATCH", _WORLD,
              "Changes a running world's rules, lane settings or arsenal.",
              worlds.WORLD_UPDATE, worlds.WORLD, scope=Scope.PLAY, changes=True),
    Operation("world.delete", "DELETE", _WORLD, "Deletes a world, and returns its last state.",
              worlds.WORLD_DELETE, worlds.WORLD, scope=Scope.PLAY, changes=True),
    Operation("arsenal.get", "GET", f"{_WORLD}/arsenal",
              "Reads every definition, with defaults filled in.", reply=arsenal.ARSENAL),

    Operation("tick", "POST", f"{_WORLD}/tick",
              "Advances a world: poses and commands in, events and verdicts out.",
              play.TICK, play.TICK_REPLY, scope=Scope.PLAY, changes=True, packed=1),
    Operation("fire", "POST", f"{_WORLD}/fire", "Runs one `fire` command now.",
              play.COMMAND, play.COMMAND_REPLY, scope=Scope.PLAY, changes=True, packed=2),
    Operation("bullet.spawn", "POST", f"{_WORLD}/bullets", "Runs one `spawn` command now.",
              play.COMMAND, play.COMMAND_REPLY, scope=Scope.PLAY, changes=True),
    Operation("bullet.list", "GET", f"{_WORLD}/bullets", "Lists the bullets in flight.",
              reply=play.BULLETS_REPLY),
    Operation("lanes", "POST", f"{_WORLD}/lanes", "Checks lines of fire for friends and walls.",
              lanes.LANES, lanes.LANES_REPLY, packed=3),
    Operation("trace", "POST", f"{_WORLD}/trace", "Casts rays and spheres, which harm nobody.",
              play.TRACE, play.TRACE_REPLY, packed=4),
    Operation("sight", "POST", f"{_WORLD}/sight", "Finds the non-friends whom actors see.",
              tactics.SIGHT, tactics.SIGHT_REPLY, packed=5),
    Operation("odds", "POST", f"{_WORLD}/odds",
              "Estimates shots' chances to hit, to kill and to harm a friend.",
              tactics.ODDS, tactics.ODDS_REPLY, packed=6),
    Operation("threats", "POST", f"{_WORLD}/threats",
              "Finds the bullets in flight that will harm actors, and a dodge.",
              tactics.THREATS, tactics.THREATS_REPLY, packed=7),
    Operation("preview", "POST", f"{_WORLD}/preview",
              "Returns the events that one `fire` or `spawn` command would cause.",
              play.COMMAND, play.COMMAND_REPLY),
    Operation("aim", "POST", f"{_WORLD}/aim", "Finds the direction that meets a target.",
              lanes.LANE_QUERY, lanes.AIM_REPLY),
    Operation("events", "GET", f"{_WORLD}/events", "Reads retained events.",
              events.EVENTS_QUERY, events.EVENTS_REPLY),
    Operation("dump", "GET", f"{_WORLD}/dump", "Reads a world's statistics.",
              reply=statistics.STATS, name="world_dump"),

    Operation("level.put", "PUT", _LEVEL, "Stores a mesh file as a level, or replaces one.",
              process.LEVEL_UPLOAD, process.LEVEL, scope=Scope.ADMIN, changes=True,
              upload=_FILE, http_only=True),
    Operation("level.list", "GET", "/v1/levels", "Lists the levels.", reply=process.LEVELS_REPLY),
    Operation("level.get", "GET", _LEVEL, "Describes a level.", process.LEVEL_QUERY, process.LEVEL),
    Operation("level.delete", "DELETE", _LEVEL,
              "Frees a level's name. Worlds that use the level keep it.",
              process.LEVEL_QUERY, process.LEVEL, scope=Scope.ADMIN, changes=True),

    _rule(lanes.PROJECT_POSITION, lanes.VECTOR_VALUE),
    _rule(lanes.DISTANCE_TO_LANE, lanes.DISTANCE_VALUE),
    _rule(lanes.CLASSIFY_LANE, lanes.VERDICT_VALUE),
    _rule(lanes.SIDESTEP_OFFSET, lanes.VECTOR_VALUE),
    _rule(lanes.WITHIN_MUZZLE_CLEARANCE, lanes.BOOL_VALUE),
    _rule(lanes.SECONDS_UNTIL_LANE_CLEARS, lanes.SECONDS_VALUE),

    Operation("dump", "GET", "/v1/dump", "Reads the statistics of the whole process.",
              reply=process.PROCESS_DUMP, name="process_dump"),
    Operation("info", "GET", "/v1/info", "Reads the version and the limits.", reply=process.INFO),
    Operation("livez", "GET", "/livez", "Answers while the process runs.",
              reply=process.HEALTH, scope=Scope.OPEN, http_only=True),
    Operation("readyz", "GET", "/readyz", "Answers 503 while the daemon recovers, drains or stops.",
              reply=process.HEALTH, scope=Scope.OPEN, http_only=True),
    Operation("metrics", "GET", "/metrics", "Reads the metrics, in Prometheus text.",
              download="text/plain; version=0.0.4; charset=utf-8", http_only=True),
    Operation("openapi", "GET", "/openapi.json", "Reads this API's description, in OpenAPI 3.1.",
              scope=Scope.OPEN, download="application/json", http_only=True),

    Operation("world.fork", "POST", f"{_WORLD}/fork", "Makes an independent copy of a world.",
              hosting.WORLD_COPY, process.WORLD_SUMMARY, 201, Scope.PLAY, changes=True),
    Operation("snapshot.get", "GET", f"{_WORLD}/snapshot",
              "Downloads a world, whole but for its level.", download=_FILE, http_only=True),
    Operation("snapshot.put", "PUT", f"{_WORLD}/snapshot",
              "Restores a snapshot in place of a world, under a new `epoch`.",
              hosting.WORLD_COPY, process.WORLD_SUMMARY, scope=Scope.PLAY, changes=True,
              upload=_FILE, http_only=True),
    Operation("world.restore", "POST", "/v1/restore", "Restores a snapshot as a new world.",
              hosting.WORLD_COPY, process.WORLD_SUMMARY, 201, Scope.PLAY, changes=True,
              upload=_FILE, http_only=True),
    Operation("recording.get", "GET", f"{_WORLD}/recording",
              "Downloads a world's recording, with its level.", download=_FILE, http_only=True),

    Operation("ticks", "POST", "/v1/ticks", "Advances many worlds, in parallel.",
              ticks.TICKS, ticks.TICKS_REPLY, scope=Scope.PLAY, changes=True, packed=8),
    Operation("events.stream", "GET", f"{_WORLD}/stream",
              "Follows a world's events, as server-sent events.", streams.STREAM_QUERY,
              download="text/event-stream", http_only=True),

    Operation("view", "POST", f"{_WORLD}/view",
              "Reads a world for drawing. It moves no statistic, and keeps no idle world alive.",
              views.VIEW, views.VIEW_REPLY),
    Operation("mesh.get", "GET", f"{_WORLD}/mesh",
              "Downloads a world's level, or the mesh of an obstacle, as binary PLY.",
              views.MESH_QUERY, download=_FILE, http_only=True),
    Operation("page", "GET", "/", "Reads the inspector's page.", scope=Scope.OPEN,
              download="text/html; charset=utf-8", http_only=True),
    Operation("page.file", "GET", "/inspector/{file}", "Reads a script, style or icon of it.",
              views.PAGE_FILE, scope=Scope.OPEN, download="*/*", http_only=True),

    Operation("drain", "POST", "/v1/drain",
              "Refuses new worlds from now on, and stops the daemon once it has none.",
              nodes.DRAIN, nodes.DRAIN_REPLY, scope=Scope.ADMIN, changes=True),
]
