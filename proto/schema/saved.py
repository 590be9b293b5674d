"""A world's state as it is saved. A field's place is its number in stored files: append only."""

from .arsenal import ARSENAL, MAX_MODES
from .common import ARC, FRAME, MAX_ID, MAX_LABEL, MAX_ROUNDS
from .events import EVENT, WEAPON_STATE
from .lanes import LANE_OVERRIDES, LANE_RESULT, LANE_SETTINGS
from .limits import SIM_LIMITS
from .model import (
    ANGLES, BOOL, INT, NAME, QUAT, REAL, TEXT, VEC3, Field, List, Message, Type,
)
from .movement import MOVEMENT
from .statistics import STATS
from .worlds import MAX_WEAPONS, OBSTACLE, RULES

# Far beyond what play can reach, and small enough that no arithmetic on them overflows.
_MOST_NS = 4.2e18
_MOST_REAL = 1e18
_MOST_COUNT = 2**62


def _part(name: str, kind: Type, low: float | None = None, high: float | None = None) -> Field:
    return Field(name, kind, "As in the simulation.", low=low, high=high, required=True)


def _times(*names: str) -> list[Field]:
    return [_part(name, INT, -_MOST_NS, _MOST_NS) for name in names]


def _wholes(*names: str, low: int = 0, high: int = _MOST_COUNT) -> list[Field]:
    return [_part(name, INT, low, high) for name in names]


def _reals(*names: str, high: float = _MOST_REAL) -> list[Field]:
    return [_part(name, REAL, 0, high) for name in names]


def _vectors(*names: str, most: float = _MOST_REAL) -> list[Field]:
    return [_part(name, VEC3, -most, most) for name in names]


def _flags(*names: str) -> list[Field]:
    return [_part(name, BOOL) for name in names]


def _text(name: str) -> Field:
    return Field(name, TEXT, "Absent if there is none.", high=MAX_LABEL)


def _due(name: str) -> Field:
    return Field(name, INT, "Absent is never.", low=-_MOST_NS, high=_MOST_NS)


def _saved(name: str, help: str, *fields: Field) -> Message:
    return Message(f"saved_{name}", help, fields)


_SIDE = _saved(
    "allegiance", "Whose side someone is on.",
    *_wholes("id", "mount", high=MAX_ID), *_wholes("team", low=-MAX_ID, high=MAX_ID),
    *_flags("has_team"),
)
_HITBOX = _saved(
    "hitbox", "A hitbox.",
    *_vectors("a", "b", most=1e8), *_reals("radius", high=1e8), *_flags("is_box"), _text("zone"),
)
_STANCE = _saved(
    "stance", "An actor's form at one moment.",
    *_vectors("position"), *_vectors("aim", most=2),
    Field("rotation", QUAT, "Absent if it faces its aim.", low=-2, high=2),
    *_reals("radius", "height", high=1e6), _part("legs_below", REAL, -1e9, 1e9),
    _part("head_above", REAL, -1e9, 1e9), *_flags("is_posed"), _part("hitboxes", List(_HITBOX, 64)),
)
_KEYFRAME = _saved("keyframe", "A past stance.", *_times("time_ns"), _part("stance", _STANCE))
_ORDERS = _saved(
    "orders", "What a press asked for.",
    *_wholes("aim", high=3), _part("arc", ARC), *_vectors("vector", most=1e8),
    *_wholes("target", "lock", "prediction"), *_wholes("rewind_ns", low=-1, high=10**15),
    *_flags("only_if_clear"), _text("zone"),
)
_MODE = _saved(
    "mode", "One mode's trigger and cycle.",
    _part("pending", _ORDERS), *_times("pressed_ns", "retry_ns"),
    *_flags("is_held", "is_queued", "is_spent", "is_wound", "is_dry"),
    _part("active", _ORDERS), *_wholes("phase", high=4), *_times("began_ns"), _due("due_ns"),
    *_wholes("shots"),
)
_SLOT = _saved(
    "slot", "A weapon that is carried.",
    _part("weapon", NAME), *_wholes("ammo", high=MAX_ROUNDS),
    *_wholes("reserve", low=-1, high=MAX_ROUNDS), *_times("shared_ready_ns"),
    *_wholes("shared_mode", high=MAX_MODES - 1),
    _part("ready_ns", List(INT, MAX_MODES), -_MOST_NS, _MOST_NS),
    _part("spun", List(INT, MAX_MODES), 0, MAX_ROUNDS),
    *_times("time_ns"), _part("recoil", ANGLES, -_MOST_REAL, _MOST_REAL),
    *_reals("recoil_recovery", "bloom", "bloom_recovery"),
)
_PREDICTION = _saved(
    "prediction", "A prediction that awaits its answer.",
    *_wholes("serial"), *_wholes("id", low=-MAX_ID, high=MAX_ID), *_times("deadline_ns"),
)
_ARMS = _saved(
    "arms", "An actor's weapons.",
    _part("slots", List(_SLOT, MAX_WEAPONS)), *_wholes("held", "next", high=MAX_WEAPONS - 1),
    _part("state", WEAPON_STATE), *_times("state_ends_ns"), _due("due_ns"),
    *_flags("wants_reload"), *_wholes("shots_fired", "spawns"),
    _part("modes", List(_MODE, MAX_MODES)), _part("predictions", List(_PREDICTION, 16)),
)
_EFFECT = _saved(
    "effect", "An effect on an actor.",
    *_wholes("id", "batch", "bullet_id", "index"), *_times("ticks_ns", "ends_ns"),
)
_DRIVE = _saved(
    "drive", "How the service moves an actor.",
    Field("rules", MOVEMENT, "As given.", required=True, deferred=True),
    *_vectors("heading", most=2), *_vectors("velocity", "end_velocity", "push", most=1e7),
    *_flags("is_on", "runs", "wants_jump", "is_grounded", "ends_grounded", "is_resting"),
)
_ACTOR = _saved(
    "actor", "An actor.",
    _part("side", _SIDE), _text("name"), _part("body", NAME), _part("stance", _STANCE),
    *_times("anchor_ns", "born_ns"), *_vectors("velocity", "muzzle", "muzzle_local", most=1e8),
    *_wholes("life"), *_wholes("rewind_ns", high=10**15),
    *_reals("health", "armor", "max_health", "damage_scale"),
    _part("fire_rate_scale", REAL, 0.001, 1000),
    *_flags("is_alive", "is_protected", "is_feigning", "is_derived", "has_muzzle",
            "has_muzzle_local", "is_ai", "is_disabled", "is_emoting"),
    _part("lane", LANE_OVERRIDES), _part("arms", _ARMS), _part("history", List(_KEYFRAME)),
    _part("effects", List(_EFFECT)),
    Field("drive", _DRIVE, "Absent unless it is driven or has `movement`."),
)

_MARKS = List(
    _saved("mark", "An entry of a hit list.", *_wholes("actor", "life"), _due("until_ns"))
)
_SHOT = _saved(
    "shot", "A shot that still has bullets or effects.",
    *_wholes("id", "arsenal", "bullets_made", "owner_life", "lock", "lock_life"),
    _part("owner", _SIDE), *_vectors("origin"), *_vectors("direction", most=2),
    *_reals("charge", "damage_scale", "beam_share"), *_wholes("rewind_ns", high=10**15),
    *_flags("was_cleared"), _part("friends_harmed", _MARKS),
)
_BATCH = _saved(
    "batch", "A launch that still has bullets or effects.",
    *_wholes("id", "shot", "parent_id", "depth"), _part("bullet", NAME), _part("hits", _MARKS),
)
_FLIGHT = _saved(
    "flight", "A bullet's present segment.",
    *_vectors("origin"), *_vectors("direction", most=2),
    *_vectors("velocity", "end_velocity", most=1e10), *_reals("speed", high=1e10),
    *_reals("length", "travelled", "settled", high=1e9),
    *_times("starts_ns", "ends_ns", "launch_ns"), *_flags("is_last", "is_resting", "is_locked_out"),
)
_SURFACE = [*_wholes("obstacle"), *_wholes("level_material", high=2**32 - 1)]
_WALL = _saved(
    "wall", "The wall that a bullet will meet.",
    *_SURFACE, *_times("due_ns"), *_reals("distance", high=1e9), *_vectors("point"),
    *_vectors("normal", most=2), _text("material"),
)
_CROSSING = _saved(
    "crossing", "A wall that a bullet is passing through.",
    *_SURFACE, *_reals("enters", "leaves", "clears"),
)
_BULLET = _saved(
    "bullet", "A bullet.",
    *_wholes("id", "batch", "rests_on"), _part("seed", INT), _part("flight", _FLIGHT),
    Field("wall", _WALL, "Absent if its segment is clear."), _part("hits", _MARKS),
    _part("crossings", List(_CROSSING)), _due("emits_ns"), *_reals("actor_scale", "power_spent"),
    *_wholes("emitted", "chained", "actors_hit", "bounces", high=2**32 - 1), *_flags("is_waiting"),
)

_SERIALS = _saved(
    "serials", "The last of each that was handed out.",
    *_wholes("seq", "shot", "batch", "bullet", "effect", "prediction", "life", "ownerless_spawn"),
)
SIMULATION = _saved(
    "simulation", "All that a world's requests have decided. Every list is in order of id.",
    _part("frame", FRAME), _part("seed", INT), _part("now_ns", INT, -4e18, 4e18),
    *_times("history_starts_ns"), _part("serials", _SERIALS),
    Field("rules", RULES, "As given.", required=True, deferred=True),
    Field("lane", LANE_SETTINGS, "As given.", required=True, deferred=True),
    Field("arsenals", List(ARSENAL), "The world's own definitions as written: the present ones, "
          "then those that shots in flight still use.", required=True, deferred=True),
    Field("obstacles", List(OBSTACLE), "As given.", required=True, deferred=True),
    _part("actors", List(_ACTOR)), _part("shots", List(_SHOT)), _part("batches", List(_BATCH)),
    _part("bullets", List(_BULLET)),
)
_LAST_LANE = _saved(
    "last_lane", "An actor's latest verdict.", *_wholes("actor"), _part("result", LANE_RESULT)
)
SAVED_WORLD = _saved(
    "world", "A world, whole but for its level.",
    _part("simulation", SIMULATION),
    _part("limits", SIM_LIMITS),
    Field("shared", ARSENAL, "The definitions that it started with, as written.", required=True,
          deferred=True),
    _part("stats", STATS),
    Field("events", List(EVENT), "Its retained events.", required=True, deferred=True),
    Field("last_lanes", List(_LAST_LANE), "What actors last asked.", required=True, deferred=True),
)
