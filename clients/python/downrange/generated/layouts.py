# Generated from proto/schema by `make generate`. Do not edit.
"""Where each field sits in a packed record."""

from .. import codecs as c

LANE_OVERRIDES = c.Record([
    c.Slot(0, "radius", 16, c.REAL),
    c.Slot(1, "graze_margin", 24, c.REAL),
    c.Slot(2, "muzzle_clearance", 32, c.REAL),
    c.Slot(3, "overshoot", 40, c.REAL),
    c.Slot(4, "lookahead", 48, c.REAL),
    c.Slot(5, "max_sidestep", 56, c.REAL),
    c.Slot(6, "sidestep_clearance", 64, c.REAL),
    c.Slot(7, "allow_grazing", 72, c.BOOL),
    c.Slot(8, "allow_self_damage", 73, c.BOOL),
    c.Slot(9, "check_geometry", 74, c.BOOL),
], unset_offset=8)
CAPSULE = c.Record([
    c.Slot(0, "a", 8, c.VEC3),
    c.Slot(1, "b", 32, c.VEC3),
    c.Slot(2, "radius", 56, c.REAL),
])
SPHERE = c.Record([
    c.Slot(0, "center", 8, c.VEC3),
    c.Slot(1, "radius", 32, c.REAL),
])
BOX = c.Record([
    c.Slot(0, "center", 8, c.VEC3),
    c.Slot(1, "half_size", 32, c.VEC3),
    c.Slot(2, "rotation", 56, c.QUAT),
])
SHAPE = c.Record([
    c.Slot(0, "zone", 8, c.TEXT),
    c.Slot(1, "capsule", 12, CAPSULE),
    c.Slot(2, "sphere", 16, SPHERE),
    c.Slot(3, "box", 20, BOX),
    c.Slot(4, "bone", 24, c.INT),
    c.Slot(5, "damage_scale", 32, c.REAL),
])
STOCK = c.Record([
    c.Slot(0, "ammo", 8, c.INT),
    c.Slot(1, "reserve", 16, c.INT),
])
WEAPON_STATE = c.Enum([
    "inactive",
    "equipping",
    "active",
    "charging",
    "firing",
    "reloading",
    "unequipping",
])
WEAPON_STATUS = c.Record([
    c.Slot(0, "state", 8, WEAPON_STATE),
    c.Slot(1, "ammo", 12, c.INT),
    c.Slot(2, "reserve", 20, c.INT),
    c.Slot(3, "held_for", 28, c.REAL),
    c.Slot(4, "ready_in", 36, c.REAL),
])
VERDICT = c.Enum([
    "clear",
    "grazing",
    "blocked_by_friendly",
    "blocked_by_geometry",
    "muzzle_blocked",
])
CAUSE = c.Enum(["friend", "self", "allowance", "margin"])
REASON = c.Enum([
    "invalid",
    "unknown_actor",
    "unknown_target",
    "unknown_weapon",
    "unknown_bullet",
    "unknown_body",
    "unreachable",
    "dead",
    "disabled",
    "emoting",
    "feigning_death",
    "no_weapon",
    "no_mode",
    "no_ammo",
    "cooldown",
    "reloading",
    "switching",
    "magazine_full",
    "lane_blocked",
    "over_budget",
    "over_limit",
    "timeout",
    "resync",
    "overload",
    "unknown_zone",
    "not_driven",
    "unknown_bone",
    "unknown_mesh",
    "target_dead",
    "overheated",
])
LANE_RESULT = c.Record([
    c.Slot(0, "verdict", 8, VERDICT),
    c.Slot(1, "can_fire", 12, c.BOOL),
    c.Slot(2, "blocker", 13, c.INT),
    c.Slot(3, "cause", 21, CAUSE),
    c.Slot(4, "closest_approach", 25, c.REAL),
    c.Slot(5, "sidestep", 33, c.VEC3),
    c.Slot(6, "seconds_until_clear", 57, c.REAL),
    c.Slot(7, "seconds_until_fire", 65, c.REAL),
    c.Slot(8, "geometry_checked", 73, c.BOOL),
    c.Slot(9, "cached", 74, c.BOOL),
    c.Slot(10, "reason", 75, REASON),
    c.Slot(11, "detail", 79, c.TEXT),
])
MOVEMENT = c.Record([
    c.Slot(0, "walk_speed", 16, c.REAL),
    c.Slot(1, "run_speed", 24, c.REAL),
    c.Slot(2, "acceleration", 32, c.REAL),
    c.Slot(3, "braking", 40, c.REAL),
    c.Slot(4, "air_control", 48, c.REAL),
    c.Slot(5, "jump_speed", 56, c.REAL),
    c.Slot(6, "step_height", 64, c.REAL),
    c.Slot(7, "max_slope", 72, c.REAL),
    c.Slot(8, "impulse_scale", 80, c.REAL),
    c.Slot(9, "kill_height", 88, c.REAL),
], unset_offset=8)
BONE = c.FlatRecords({"position": (0, 0, 0), "rotation": (0, 0, 0, 1)})
SHIELD = c.Record([
    c.Slot(0, "max", 16, c.REAL),
    c.Slot(1, "delay", 24, c.REAL),
    c.Slot(2, "rate", 32, c.REAL),
    c.Slot(3, "value", 40, c.REAL),
], unset_offset=8)
ACTIVE_EFFECT = c.Record([
    c.Slot(0, "name", 8, c.TEXT),
    c.Slot(1, "remaining", 12, c.REAL),
    c.Slot(2, "stacks", 20, c.INT),
    c.Slot(3, "attacker", 28, c.INT),
])
ACTOR = c.Record([
    c.Slot(0, "id", 8, c.INT),
    c.Slot(1, "name", 96, c.TEXT),
    c.Slot(2, "team", 100, c.INT),
    c.Slot(3, "ai", 108, c.BOOL),
    c.Slot(4, "lane", 109, LANE_OVERRIDES),
    c.Slot(5, "rewind", 113, c.REAL),
    c.Slot(6, "position", 16, c.VEC3),
    c.Slot(7, "velocity", 64, c.VEC3),
    c.Slot(8, "aim", 40, c.VEC3),
    c.Slot(9, "rotation", 121, c.QUAT),
    c.Slot(10, "body", 153, c.TEXT),
    c.Slot(11, "shapes", 157, c.Records(SHAPE)),
    c.Slot(12, "mount", 161, c.INT),
    c.Slot(13, "teleport", 169, c.BOOL),
    c.Slot(14, "health", 170, c.REAL),
    c.Slot(15, "max_health", 178, c.REAL),
    c.Slot(16, "armor", 186, c.REAL),
    c.Slot(17, "alive", 194, c.BOOL),
    c.Slot(18, "respawn", 195, c.BOOL),
    c.Slot(19, "protected", 196, c.BOOL),
    c.Slot(20, "weapons", 197, c.List(c.TEXT)),
    c.Slot(21, "held", 201, c.TEXT),
    c.Slot(22, "inventory", 205, c.Map(STOCK)),
    c.Slot(23, "muzzle", 209, c.VEC3),
    c.Slot(24, "muzzle_local", 233, c.VEC3),
    c.Slot(25, "fire_rate_scale", 257, c.REAL),
    c.Slot(26, "damage_scale", 265, c.REAL),
    c.Slot(27, "firing_disabled", 273, c.BOOL),
    c.Slot(28, "emoting", 274, c.BOOL),
    c.Slot(29, "feigning_death", 275, c.BOOL),
    c.Slot(30, "derived_velocity", 276, c.VEC3, read_only=True),
    c.Slot(31, "weapon_status", 300, WEAPON_STATUS, read_only=True),
    c.Slot(32, "last_lane", 304, LANE_RESULT, read_only=True),
    c.Slot(33, "driven", 308, c.BOOL),
    c.Slot(34, "movement", 309, MOVEMENT),
    c.Slot(35, "on_ground", 313, c.BOOL, read_only=True),
    c.Slot(36, "bones", 314, BONE),
    c.Slot(37, "resist", 318, c.Map(c.REAL)),
    c.Slot(38, "armor_zones", 322, c.List(c.TEXT)),
    c.Slot(39, "shield", 326, SHIELD),
    c.Slot(40, "spread_scale", 330, c.REAL),
    c.Slot(41, "effects", 338, c.Records(ACTIVE_EFFECT), read_only=True),
    c.Slot(42, "speed_scale", 342, c.REAL, read_only=True),
], unset_offset=88)
OBSTACLE = c.Record([
    c.Slot(0, "id", 16, c.INT),
    c.Slot(1, "min", 24, c.VEC3),
    c.Slot(2, "max", 48, c.VEC3),
    c.Slot(3, "center", 72, c.VEC3),
    c.Slot(4, "half_size", 96, c.VEC3),
    c.Slot(5, "rotation", 120, c.QUAT),
    c.Slot(6, "material", 152, c.TEXT),
    c.Slot(7, "teleport", 156, c.BOOL),
    c.Slot(8, "mesh", 157, c.TEXT),
    c.Slot(9, "mesh_digest", 161, c.TEXT),
    c.Slot(10, "shapes", 165, c.Records(SHAPE)),
    c.Slot(11, "health", 169, c.REAL),
    c.Slot(12, "on_break", 177, c.TEXT),
    c.Slot(13, "team", 181, c.INT),
], unset_offset=8)
ACTION = c.Enum([
    "press",
    "release",
    "fire",
    "reload",
    "switch",
    "give",
    "damage",
    "spawn",
    "move",
    "detonate",
])
ARC = c.Enum(["low", "high"])
COMMAND = c.Record([
    c.Slot(0, "actor", 8, c.INT),
    c.Slot(1, "do", 16, ACTION),
    c.Slot(2, "at", 20, c.REAL),
    c.Slot(3, "mode", 28, c.INT),
    c.Slot(4, "weapon", 36, c.TEXT),
    c.Slot(5, "ammo", 40, c.INT),
    c.Slot(6, "amount", 48, c.REAL),
    c.Slot(7, "bullet", 56, c.TEXT),
    c.Slot(8, "origin", 60, c.VEC3),
    c.Slot(9, "aim", 84, c.VEC3),
    c.Slot(10, "point", 108, c.VEC3),
    c.Slot(11, "target", 132, c.INT),
    c.Slot(12, "arc", 140, ARC),
    c.Slot(13, "lock", 144, c.INT),
    c.Slot(14, "rewind", 152, c.REAL),
    c.Slot(15, "prediction", 160, c.INT),
    c.Slot(16, "only_if_clear", 168, c.BOOL),
    c.Slot(17, "zone", 169, c.TEXT),
    c.Slot(18, "direction", 173, c.VEC3),
    c.Slot(19, "run", 197, c.BOOL),
    c.Slot(20, "jump", 198, c.BOOL),
    c.Slot(21, "if_epoch", 199, c.INT),
    c.Slot(22, "advice", 207, c.BOOL),
    c.Slot(23, "bullet_id", 208, c.INT),
])
LANE_QUERY = c.Record([
    c.Slot(0, "shooter", 8, c.INT),
    c.Slot(1, "target", 16, c.INT),
    c.Slot(2, "point", 24, c.VEC3),
    c.Slot(3, "origin", 48, c.VEC3),
    c.Slot(4, "weapon", 72, c.TEXT),
    c.Slot(5, "mode", 76, c.INT),
    c.Slot(6, "arc", 84, ARC),
    c.Slot(7, "flight", 88, c.BOOL),
    c.Slot(8, "advice", 89, c.BOOL),
    c.Slot(9, "lane", 90, LANE_OVERRIDES),
    c.Slot(10, "ignore", 94, c.List(c.INT)),
    c.Slot(11, "zone", 98, c.TEXT),
])
EVENT_TYPE = c.Enum([
    "shot",
    "bullet_spawn",
    "hit",
    "impact",
    "explosion",
    "bullet_end",
    "death",
    "weapon_state",
    "shot_held",
    "prediction",
    "multi_press",
    "dry_fire",
    "heal",
    "effect",
    "overload",
    "damage",
    "obstacle_hit",
    "obstacle_broken",
    "reflect",
    "effect_end",
])
SIGHT_QUERY = c.Record([
    c.Slot(0, "actor", 8, c.INT),
    c.Slot(1, "fov", 16, c.REAL),
    c.Slot(2, "range", 24, c.REAL),
    c.Slot(3, "aim", 32, c.VEC3),
    c.Slot(4, "origin", 56, c.VEC3),
])
ODDS_QUERY = c.Record([
    c.Slot(0, "shooter", 8, c.INT),
    c.Slot(1, "target", 16, c.INT),
    c.Slot(2, "point", 24, c.VEC3),
    c.Slot(3, "origin", 48, c.VEC3),
    c.Slot(4, "weapon", 72, c.TEXT),
    c.Slot(5, "mode", 76, c.INT),
    c.Slot(6, "arc", 84, ARC),
    c.Slot(7, "zone", 88, c.TEXT),
    c.Slot(8, "samples", 92, c.INT),
    c.Slot(9, "shots", 100, c.INT),
])
THREAT_QUERY = c.Record([
    c.Slot(0, "actor", 8, c.INT),
    c.Slot(1, "horizon", 16, c.REAL),
    c.Slot(2, "advice", 24, c.BOOL),
])
TICK = c.Record([
    c.Slot(0, "time", 8, c.REAL),
    c.Slot(1, "dt", 16, c.REAL),
    c.Slot(2, "actors", 24, c.Records(ACTOR)),
    c.Slot(3, "remove_actors", 28, c.List(c.INT)),
    c.Slot(4, "obstacles", 32, c.Records(OBSTACLE)),
    c.Slot(5, "remove_obstacles", 36, c.List(c.INT)),
    c.Slot(6, "commands", 40, c.Records(COMMAND)),
    c.Slot(7, "lanes", 44, c.Records(LANE_QUERY)),
    c.Slot(8, "after", 48, c.INT),
    c.Slot(9, "resync", 56, c.BOOL),
    c.Slot(10, "event_types", 57, c.Flags(EVENT_TYPE)),
    c.Slot(11, "if_epoch", 61, c.INT),
    c.Slot(12, "continuous", 69, c.BOOL),
    c.Slot(13, "sights", 70, c.Records(SIGHT_QUERY)),
    c.Slot(14, "odds", 74, c.Records(ODDS_QUERY)),
    c.Slot(15, "threats", 78, c.Records(THREAT_QUERY)),
    c.Slot(16, "statuses", 82, c.List(c.INT)),
])
SHOT_EVENT = c.Record([
    c.Slot(0, "shot_id", 8, c.INT),
    c.Slot(1, "actor", 16, c.INT),
    c.Slot(2, "weapon", 24, c.TEXT),
    c.Slot(3, "mode", 28, c.INT),
    c.Slot(4, "origin", 36, c.VEC3),
    c.Slot(5, "direction", 60, c.VEC3),
    c.Slot(6, "ammo", 84, c.INT),
    c.Slot(7, "recoil", 92, c.ANGLES),
    c.Slot(8, "rewind", 108, c.REAL),
    c.Slot(9, "spread", 116, c.REAL),
    c.Slot(10, "rounds", 124, c.INT),
])
BULLET_SPAWN_EVENT = c.Record([
    c.Slot(0, "bullet_id", 8, c.INT),
    c.Slot(1, "bullet", 16, c.TEXT),
    c.Slot(2, "shot_id", 20, c.INT),
    c.Slot(3, "batch_id", 28, c.INT),
    c.Slot(4, "owner", 36, c.INT),
    c.Slot(5, "parent_id", 44, c.INT),
    c.Slot(6, "depth", 52, c.INT),
    c.Slot(7, "position", 60, c.VEC3),
    c.Slot(8, "velocity", 84, c.VEC3),
    c.Slot(9, "age", 108, c.REAL),
])
HIT_KIND = c.Enum(["direct", "splash", "effect"])
FACTORS = c.Record([
    c.Slot(0, "falloff", 8, c.REAL),
    c.Slot(1, "zone", 16, c.REAL),
    c.Slot(2, "penetration", 24, c.REAL),
    c.Slot(3, "charge", 32, c.REAL),
    c.Slot(4, "friendly", 40, c.REAL),
    c.Slot(5, "self", 48, c.REAL),
    c.Slot(6, "damage_scale", 56, c.REAL),
    c.Slot(7, "beam", 64, c.REAL),
    c.Slot(8, "protected", 72, c.REAL),
    c.Slot(9, "hitbox", 80, c.REAL),
    c.Slot(10, "resist", 88, c.REAL),
    c.Slot(11, "damage_taken", 96, c.REAL),
    c.Slot(12, "stacks", 104, c.REAL),
])
HIT_EVENT = c.Record([
    c.Slot(0, "bullet_id", 8, c.INT),
    c.Slot(1, "bullet", 16, c.TEXT),
    c.Slot(2, "shot_id", 20, c.INT),
    c.Slot(3, "attacker", 28, c.INT),
    c.Slot(4, "victim", 36, c.INT),
    c.Slot(5, "kind", 44, HIT_KIND),
    c.Slot(6, "zone", 48, c.TEXT),
    c.Slot(7, "position", 52, c.VEC3),
    c.Slot(8, "direction", 76, c.VEC3),
    c.Slot(9, "distance", 100, c.REAL),
    c.Slot(10, "damage", 108, c.REAL),
    c.Slot(11, "damage_type", 116, c.TEXT),
    c.Slot(12, "absorbed", 120, c.REAL),
    c.Slot(13, "health", 128, c.REAL),
    c.Slot(14, "friendly", 136, c.BOOL),
    c.Slot(15, "impulse", 137, c.VEC3),
    c.Slot(16, "base_damage", 161, c.REAL),
    c.Slot(17, "factors", 169, FACTORS),
    c.Slot(18, "effect", 173, c.TEXT),
    c.Slot(19, "rewind", 177, c.REAL),
    c.Slot(20, "shielded", 185, c.REAL),
])
OUTCOME = c.Enum(["stop", "bounce", "penetrate", "stick"])
IMPACT_EVENT = c.Record([
    c.Slot(0, "bullet_id", 8, c.INT),
    c.Slot(1, "bullet", 16, c.TEXT),
    c.Slot(2, "position", 20, c.VEC3),
    c.Slot(3, "normal", 44, c.VEC3),
    c.Slot(4, "material", 68, c.TEXT),
    c.Slot(5, "obstacle", 72, c.INT),
    c.Slot(6, "outcome", 80, OUTCOME),
    c.Slot(7, "velocity", 84, c.VEC3),
    c.Slot(8, "rebound", 108, c.VEC3),
])
EXPLOSION_EVENT = c.Record([
    c.Slot(0, "bullet_id", 8, c.INT),
    c.Slot(1, "bullet", 16, c.TEXT),
    c.Slot(2, "position", 20, c.VEC3),
    c.Slot(3, "radius", 44, c.REAL),
])
ENDING = c.Enum([
    "actor",
    "map",
    "expired",
    "resync",
    "overload",
    "bullet",
    "shot_down",
    "detonated",
    "swallowed",
])
BULLET_END_EVENT = c.Record([
    c.Slot(0, "bullet_id", 8, c.INT),
    c.Slot(1, "bullet", 16, c.TEXT),
    c.Slot(2, "position", 20, c.VEC3),
    c.Slot(3, "reason", 44, ENDING),
    c.Slot(4, "attacker", 48, c.INT),
    c.Slot(5, "by_shot", 56, c.INT),
])
DEATH_EVENT = c.Record([
    c.Slot(0, "victim", 8, c.INT),
    c.Slot(1, "attacker", 16, c.INT),
])
WEAPON_STATE_EVENT = c.Record([
    c.Slot(0, "actor", 8, c.INT),
    c.Slot(1, "weapon", 16, c.TEXT),
    c.Slot(2, "state", 20, WEAPON_STATE),
])
SHOT_HELD_EVENT = c.Record([
    c.Slot(0, "actor", 8, c.INT),
    c.Slot(1, "lane_result", 16, LANE_RESULT),
])
PREDICTION_EVENT = c.Record([
    c.Slot(0, "actor", 8, c.INT),
    c.Slot(1, "prediction", 16, c.INT),
    c.Slot(2, "confirmed", 24, c.BOOL),
    c.Slot(3, "batch_id", 25, c.INT),
    c.Slot(4, "reason", 33, REASON),
])
MULTI_PRESS_EVENT = c.Record([
    c.Slot(0, "actor", 8, c.INT),
    c.Slot(1, "weapon", 16, c.TEXT),
    c.Slot(2, "mode", 20, c.INT),
    c.Slot(3, "busy_mode", 28, c.INT),
])
DRY_FIRE_EVENT = c.Record([
    c.Slot(0, "actor", 8, c.INT),
    c.Slot(1, "weapon", 16, c.TEXT),
    c.Slot(2, "mode", 20, c.INT),
])
HEAL_EVENT = c.Record([
    c.Slot(0, "bullet_id", 8, c.INT),
    c.Slot(1, "shot_id", 16, c.INT),
    c.Slot(2, "attacker", 24, c.INT),
    c.Slot(3, "victim", 32, c.INT),
    c.Slot(4, "amount", 40, c.REAL),
    c.Slot(5, "health", 48, c.REAL),
])
EFFECT_EVENT = c.Record([
    c.Slot(0, "bullet_id", 8, c.INT),
    c.Slot(1, "shot_id", 16, c.INT),
    c.Slot(2, "attacker", 24, c.INT),
    c.Slot(3, "victim", 32, c.INT),
    c.Slot(4, "name", 40, c.TEXT),
    c.Slot(5, "duration", 44, c.REAL),
    c.Slot(6, "renewed", 52, c.BOOL),
])
OVERLOAD_EVENT = c.Record([
    c.Slot(0, "limit", 8, c.TEXT),
    c.Slot(1, "dropped", 12, c.INT),
    c.Slot(2, "shot_id", 20, c.INT),
])
DAMAGE_EVENT = c.Record([
    c.Slot(0, "victim", 8, c.INT),
    c.Slot(1, "amount", 16, c.REAL),
    c.Slot(2, "health", 24, c.REAL),
])
OBSTACLE_HIT_EVENT = c.Record([
    c.Slot(0, "bullet_id", 8, c.INT),
    c.Slot(1, "bullet", 16, c.TEXT),
    c.Slot(2, "shot_id", 20, c.INT),
    c.Slot(3, "attacker", 28, c.INT),
    c.Slot(4, "obstacle", 36, c.INT),
    c.Slot(5, "kind", 44, HIT_KIND),
    c.Slot(6, "position", 48, c.VEC3),
    c.Slot(7, "damage", 72, c.REAL),
    c.Slot(8, "damage_type", 80, c.TEXT),
    c.Slot(9, "health", 84, c.REAL),
    c.Slot(10, "base_damage", 92, c.REAL),
    c.Slot(11, "factors", 100, FACTORS),
])
OBSTACLE_BROKEN_EVENT = c.Record([
    c.Slot(0, "bullet_id", 8, c.INT),
    c.Slot(1, "shot_id", 16, c.INT),
    c.Slot(2, "attacker", 24, c.INT),
    c.Slot(3, "obstacle", 32, c.INT),
    c.Slot(4, "position", 40, c.VEC3),
])
REFLECT_EVENT = c.Record([
    c.Slot(0, "bullet_id", 8, c.INT),
    c.Slot(1, "bullet", 16, c.TEXT),
    c.Slot(2, "shot_id", 20, c.INT),
    c.Slot(3, "owner", 28, c.INT),
    c.Slot(4, "position", 36, c.VEC3),
    c.Slot(5, "velocity", 60, c.VEC3),
])
EFFECT_END_EVENT = c.Record([
    c.Slot(0, "victim", 8, c.INT),
    c.Slot(1, "name", 16, c.TEXT),
])
EVENT = c.Record([
    c.Slot(0, "seq", 12, c.INT),
    c.Slot(1, "time", 20, c.REAL),
    c.Slot(2, "type", 28, EVENT_TYPE),
], variants=c.Variants("type", 8, {
    "shot": SHOT_EVENT,
    "bullet_spawn": BULLET_SPAWN_EVENT,
    "hit": HIT_EVENT,
    "impact": IMPACT_EVENT,
    "explosion": EXPLOSION_EVENT,
    "bullet_end": BULLET_END_EVENT,
    "death": DEATH_EVENT,
    "weapon_state": WEAPON_STATE_EVENT,
    "shot_held": SHOT_HELD_EVENT,
    "prediction": PREDICTION_EVENT,
    "multi_press": MULTI_PRESS_EVENT,
    "dry_fire": DRY_FIRE_EVENT,
    "heal": HEAL_EVENT,
    "effect": EFFECT_EVENT,
    "overload": OVERLOAD_EVENT,
    "damage": DAMAGE_EVENT,
    "obstacle_hit": OBSTACLE_HIT_EVENT,
    "obstacle_broken": OBSTACLE_BROKEN_EVENT,
    "reflect": REFLECT_EVENT,
    "effect_end": EFFECT_END_EVENT,
}))
COMMAND_RESULT = c.Record([
    c.Slot(0, "accepted", 8, c.BOOL),
    c.Slot(1, "reason", 9, REASON),
    c.Slot(2, "detail", 13, c.TEXT),
    c.Slot(3, "ready_in", 17, c.REAL),
    c.Slot(4, "lane_result", 25, LANE_RESULT),
    c.Slot(5, "shot_id", 29, c.INT),
])
REJECTION = c.Record([
    c.Slot(0, "pointer", 8, c.TEXT),
    c.Slot(1, "reason", 12, REASON),
    c.Slot(2, "detail", 16, c.TEXT),
])
DRIVEN_POSE = c.Record([
    c.Slot(0, "id", 8, c.INT),
    c.Slot(1, "position", 16, c.VEC3),
    c.Slot(2, "velocity", 40, c.VEC3),
    c.Slot(3, "on_ground", 64, c.BOOL),
])
SIGHTING = c.Record([
    c.Slot(0, "actor", 8, c.INT),
    c.Slot(1, "distance", 16, c.REAL),
    c.Slot(2, "exposure", 24, c.REAL),
])
SIGHT_RESULT = c.Record([
    c.Slot(0, "seen", 8, c.Records(SIGHTING)),
    c.Slot(1, "reason", 12, REASON),
    c.Slot(2, "detail", 16, c.TEXT),
])
ODDS_RESULT = c.Record([
    c.Slot(0, "hit_chance", 8, c.REAL),
    c.Slot(1, "kill_chance", 16, c.REAL),
    c.Slot(2, "friend_chance", 24, c.REAL),
    c.Slot(3, "self_chance", 32, c.REAL),
    c.Slot(4, "damage", 40, c.REAL),
    c.Slot(5, "reason", 48, REASON),
    c.Slot(6, "detail", 52, c.TEXT),
])
THREAT = c.Record([
    c.Slot(0, "seconds", 8, c.REAL),
    c.Slot(1, "damage", 16, c.REAL),
    c.Slot(2, "kind", 24, HIT_KIND),
    c.Slot(3, "bullet", 28, c.TEXT),
    c.Slot(4, "bullet_id", 32, c.INT),
    c.Slot(5, "shot_id", 40, c.INT),
    c.Slot(6, "attacker", 48, c.INT),
    c.Slot(7, "direction", 56, c.VEC3),
])
THREAT_RESULT = c.Record([
    c.Slot(0, "incoming", 8, c.Records(THREAT)),
    c.Slot(1, "dodge", 12, c.VEC3),
    c.Slot(2, "reason", 36, REASON),
    c.Slot(3, "detail", 40, c.TEXT),
])
ACTOR_STATUS = c.Record([
    c.Slot(0, "id", 8, c.INT),
    c.Slot(1, "alive", 16, c.BOOL),
    c.Slot(2, "health", 17, c.REAL),
    c.Slot(3, "armor", 25, c.REAL),
    c.Slot(4, "held", 33, c.TEXT),
    c.Slot(5, "ammo", 37, c.INT),
    c.Slot(6, "reserve", 45, c.INT),
    c.Slot(7, "ready_in", 53, c.REAL),
    c.Slot(8, "reason", 61, REASON),
])
TICK_REPLY = c.Record([
    c.Slot(0, "time", 8, c.REAL),
    c.Slot(1, "events", 16, c.Records(EVENT)),
    c.Slot(2, "commands", 20, c.Records(COMMAND_RESULT)),
    c.Slot(3, "lanes", 24, c.Records(LANE_RESULT)),
    c.Slot(4, "rejected", 28, c.Records(REJECTION)),
    c.Slot(5, "missed", 32, c.INT),
    c.Slot(6, "seq", 40, c.INT),
    c.Slot(7, "poses", 48, c.Records(DRIVEN_POSE)),
    c.Slot(8, "epoch", 52, c.INT),
    c.Slot(9, "sights", 60, c.Records(SIGHT_RESULT)),
    c.Slot(10, "odds", 64, c.Records(ODDS_RESULT)),
    c.Slot(11, "threats", 68, c.Records(THREAT_RESULT)),
    c.Slot(12, "statuses", 72, c.Records(ACTOR_STATUS)),
])
COMMAND_REPLY = c.Record([
    c.Slot(0, "result", 8, COMMAND_RESULT, inline=True),
    c.Slot(1, "events", 12, c.Records(EVENT)),
])
LANES = c.Record([
    c.Slot(0, "lanes", 8, c.Records(LANE_QUERY)),
])
LANES_REPLY = c.Record([
    c.Slot(0, "lanes", 8, c.Records(LANE_RESULT)),
])
LAYER = c.Enum(["map", "actors"])
RAY = c.Record([
    c.Slot(0, "origin", 8, c.VEC3),
    c.Slot(1, "direction", 32, c.VEC3),
    c.Slot(2, "range", 56, c.REAL),
    c.Slot(3, "radius", 64, c.REAL),
    c.Slot(4, "rewind", 72, c.REAL),
    c.Slot(5, "ignore", 80, c.List(c.INT)),
    c.Slot(6, "against", 84, c.Flags(LAYER)),
])
TRACE = c.Record([
    c.Slot(0, "rays", 8, c.Records(RAY)),
])
TRACE_KIND = c.Enum(["none", "map", "actor"])
RAY_HIT = c.Record([
    c.Slot(0, "kind", 8, TRACE_KIND),
    c.Slot(1, "distance", 12, c.REAL),
    c.Slot(2, "position", 20, c.VEC3),
    c.Slot(3, "normal", 44, c.VEC3),
    c.Slot(4, "material", 68, c.TEXT),
    c.Slot(5, "obstacle", 72, c.INT),
    c.Slot(6, "actor", 80, c.INT),
    c.Slot(7, "zone", 88, c.TEXT),
    c.Slot(8, "reason", 92, REASON),
    c.Slot(9, "detail", 96, c.TEXT),
])
TRACE_REPLY = c.Record([
    c.Slot(0, "hits", 8, c.Records(RAY_HIT)),
])
SIGHT = c.Record([
    c.Slot(0, "sights", 8, c.Records(SIGHT_QUERY)),
])
SIGHT_REPLY = c.Record([
    c.Slot(0, "sights", 8, c.Records(SIGHT_RESULT)),
])
ODDS = c.Record([
    c.Slot(0, "odds", 8, c.Records(ODDS_QUERY)),
])
ODDS_REPLY = c.Record([
    c.Slot(0, "odds", 8, c.Records(ODDS_RESULT)),
])
THREATS = c.Record([
    c.Slot(0, "threats", 8, c.Records(THREAT_QUERY)),
])
THREATS_REPLY = c.Record([
    c.Slot(0, "threats", 8, c.Records(THREAT_RESULT)),
])
BATCH_TICK = c.Record([
    c.Slot(0, "world", 8, c.TEXT),
    c.Slot(1, "time", 12, c.REAL),
    c.Slot(2, "dt", 20, c.REAL),
    c.Slot(3, "actors", 28, c.Records(ACTOR)),
    c.Slot(4, "remove_actors", 32, c.List(c.INT)),
    c.Slot(5, "obstacles", 36, c.Records(OBSTACLE)),
    c.Slot(6, "remove_obstacles", 40, c.List(c.INT)),
    c.Slot(7, "commands", 44, c.Records(COMMAND)),
    c.Slot(8, "lanes", 48, c.Records(LANE_QUERY)),
    c.Slot(9, "after", 52, c.INT),
    c.Slot(10, "resync", 60, c.BOOL),
    c.Slot(11, "event_types", 61, c.Flags(EVENT_TYPE)),
    c.Slot(12, "if_epoch", 65, c.INT),
    c.Slot(13, "continuous", 73, c.BOOL),
    c.Slot(14, "sights", 74, c.Records(SIGHT_QUERY)),
    c.Slot(15, "odds", 78, c.Records(ODDS_QUERY)),
    c.Slot(16, "threats", 82, c.Records(THREAT_QUERY)),
    c.Slot(17, "statuses", 86, c.List(c.INT)),
])
TICKS = c.Record([
    c.Slot(0, "ticks", 8, c.Records(BATCH_TICK)),
])
PROBLEM = c.Record([
    c.Slot(0, "status", 8, c.INT),
    c.Slot(1, "code", 16, c.TEXT),
    c.Slot(2, "title", 20, c.TEXT),
    c.Slot(3, "detail", 24, c.TEXT),
    c.Slot(4, "pointer", 28, c.TEXT),
])
BATCH_OUTCOME = c.Record([
    c.Slot(0, "world", 8, c.TEXT),
    c.Slot(1, "result", 12, TICK_REPLY),
    c.Slot(2, "error", 16, PROBLEM),
])
TICKS_REPLY = c.Record([
    c.Slot(0, "ticks", 8, c.Records(BATCH_OUTCOME)),
])

# By method: its number, request and reply.
CALLS = {
    "tick": (1, TICK, TICK_REPLY),
    "fire": (2, COMMAND, COMMAND_REPLY),
    "lanes": (3, LANES, LANES_REPLY),
    "trace": (4, TRACE, TRACE_REPLY),
    "sight": (5, SIGHT, SIGHT_REPLY),
    "odds": (6, ODDS, ODDS_REPLY),
    "threats": (7, THREATS, THREATS_REPLY),
    "ticks": (8, TICKS, TICKS_REPLY),
}
