"""Lane settings, queries and verdicts, and the stateless rules."""

from dataclasses import replace

from .common import (
    ARC, EXTENT, FRAME, MAX_DURATION, MAX_ID, REFUSAL, direction, flag, identity, label, length,
    point, required, seconds, velocity, whole,
)
from .model import INT, NAME, REAL, Enum, Field, List, Message, Unit

VERDICT = Enum(
    "verdict",
    "What a lane check found.",
    ["clear", "grazing", "blocked_by_friendly", "blocked_by_geometry", "muzzle_blocked"],
)
CAUSE = Enum(
    "cause", "Why a flight check denied a shot.", ["friend", "self", "allowance", "margin"]
)

_RADIUS = length("radius", "A friend's body this near the lane blocks it.", 0.55)
_GRAZE_MARGIN = length("graze_margin", "A friend within this much more is grazed.", 0.45)
_OVERSHOOT = length("overshoot", "How far the lane runs on past its target.", 0)
_INHERITED = [
    _RADIUS,
    _GRAZE_MARGIN,
    length("muzzle_clearance", "A friend this near, in front, blocks the muzzle; 0 is off.", 0.9),
    _OVERSHOOT,
    seconds("lookahead", "How far ahead friends' motion is followed.", 0.35, high=60),
    length("max_sidestep", "The longest step that advice may ask for.", 4),
    length("sidestep_clearance", "Room beyond `radius` that a sidestep must win.", 0.3),
    flag("allow_grazing", "Whether a grazing lane may be fired along.", False),
    flag("allow_self_damage", "Whether a flight check lets the shooter be hurt.", False),
    flag("check_geometry", "Whether the map is traced.", True),
]

LANE_OVERRIDES = Message(
    "lane_overrides",
    "Lane settings of a query, actor or mode. One that is absent or -1 is inherited.",
    [replace(field, default=None, inherits=True) for field in _INHERITED],
    merges=True,
)
LANE_SETTINGS = Message(
    "lane_settings",
    "A world's lane settings.",
    [
        *(replace(field, inherits=True) for field in _INHERITED),
        whole("max_traces_per_tick", "Map traces until the clock moves; -1 is no cap.", -1, -1),
        seconds("stale_after", "How long the map's answer is reused.", 0.1),
    ],
    merges=True,
)

IGNORE = Field("ignore", List(INT, 256), "Actors to leave out.", low=1, high=MAX_ID)

LANE_QUERY = Message(
    "lane_query",
    "Is one of the shooter's own people in this shot?",
    [
        required(identity("shooter", "Who would fire.")),
        identity("target", "The actor to shoot at. Give this or `point`."),
        point("point", "The place to shoot at."),
        point("origin", "Replaces the muzzle, to ask about a place where the shooter might stand."),
        Field("weapon", NAME, "By default the one held."),
        whole("mode", "The weapon's mode.", 0),
        Field("arc", ARC, "The ballistic path of a flight check.", "low"),
        flag("flight", "True follows the weapon's real shot, and false is a bare straight tube. By "
             "default the weapon decides."),
        flag("advice", "Whether to look for `seconds_until_fire` and a `sidestep`.", True),
        Field("lane", LANE_OVERRIDES, "Settings for this query alone."),
        IGNORE,
        label("zone", "Aim at this zone of the target, or at what is `exposed`, not its centre."),
    ],
)
LANE_RESULT = Message(
    "lane_result",
    "A verdict, or the `reason` that there is none.",
    [
        Field("verdict", VERDICT, "The first that applies."),
        required(flag("can_fire", "Clear, or grazing with `allow_grazing`.")),
        identity("blocker", "The friend behind the verdict."),
        Field("cause", CAUSE, "Why a flight check denies the shot, unless the map does."),
        Field("closest_approach", REAL, "The least gap between the lane and a friend's body over "
              "the lookahead; absent if no friend counts.", unit=Unit.LENGTH),
        point("sidestep", "A step that opens a lane that friends deny; zero if none was found."),
        Field("seconds_until_clear", REAL, "When the blocker will have left `radius`; -1 if he "
              "stands still or is coming further in.", unit=Unit.SECONDS),
        Field("seconds_until_fire", REAL, "The least wait after which no friend denies `can_fire`; "
              "-1 if over 10 s or unknown.", unit=Unit.SECONDS),
        flag("geometry_checked", "Whether the map had its say."),
        flag("cached", "Whether the map's answer was reused."),
        *REFUSAL,
    ],
)
LANES = Message(
    "lanes", "Lane queries.",
    [Field("lanes", List(LANE_QUERY), "Each is answered alone.", deferred=True)],
)
LANES_REPLY = Message(
    "lanes_reply", "Verdicts.",
    [required(Field("lanes", List(LANE_RESULT), "One for each query, in order."))],
)
AIM_REPLY = Message(
    "aim_reply",
    "Where to point a weapon so that its bullet meets the target.",
    [
        required(flag("reachable", "Whether the bullet can get there. The map is not consulted.")),
        direction("direction", "Of unit length."),
        seconds("flight_time", "Zero for a hitscan bullet."),
        point("origin", "Where the shot leaves from."),
        point("point", "Where it meets the target."),
        *REFUSAL,
    ],
)

_MUZZLE = required(point("muzzle", "Where the lane starts."))
_TARGET = required(point("target", "Where it is aimed."))
_APPROACH = Field("closest_approach", REAL, "A friend's gap to the lane.", None, Unit.LENGTH,
                  -EXTENT, 4 * EXTENT)
_FRAME = Field("frame", FRAME, "Gives the unit of the defaults, and which way is up.", "default")

PROJECT_POSITION = Message("project_position", "Where someone will be.", [
    required(point("position", "Where he is.")),
    required(velocity("velocity", "How he moves.")),
    Field("seconds", REAL, "A negative time counts as 0.", None, Unit.SECONDS, -MAX_DURATION,
          MAX_DURATION, required=True),
])
DISTANCE_TO_LANE = Message("distance_to_lane", "How far a point is from a lane.", [
    required(point("point", "The point.")), _MUZZLE, _TARGET, _OVERSHOOT,
])
CLASSIFY_LANE = Message("classify_lane", "The verdict that a gap earns; without one, `clear`.", [
    _APPROACH, _RADIUS, _GRAZE_MARGIN, _FRAME,
])
SIDESTEP_OFFSET = Message("sidestep_offset", "The step that pivots a lane clear of a point.", [
    _MUZZLE, _TARGET, required(point("friend", "The point to clear.")), _RADIUS,
    length("clearance", "Room to win beyond `radius`.", 0.3), _FRAME,
])
WITHIN_MUZZLE_CLEARANCE = Message("within_muzzle_clearance", "Whether a gap crowds the muzzle.", [
    replace(_APPROACH, name="distance", help="From the muzzle to a hull.", required=True),
    length("clearance", "0 turns the rule off.", 0.9), _FRAME,
])
SECONDS_UNTIL_LANE_CLEARS = Message("seconds_until_lane_clears", "When a friend will be out.", [
    required(_APPROACH),
    Field("rate", REAL, "How fast the gap grows.", None, Unit.SPEED, -EXTENT, EXTENT,
          required=True),
    _RADIUS, _FRAME,
])

VECTOR_VALUE = Message("vector_value", "A rule's answer.", [required(point("value", "A vector."))])
VERDICT_VALUE = Message(
    "verdict_value", "A rule's answer.", [required(Field("value", VERDICT, "A verdict."))]
)
BOOL_VALUE = Message("bool_value", "A rule's answer.", [required(flag("value", "Yes or no."))])
SECONDS_VALUE = Message("seconds_value", "A rule's answer.", [
    Field("value", REAL, "0 if outside already, -1 if never.", unit=Unit.SECONDS, required=True),
])
DISTANCE_VALUE = Message("distance_value", "A point's place beside a lane.", [
    length("value", "From the lane; absent outside its end planes."),
    Field("along", REAL, "From the muzzle, along the lane.", unit=Unit.LENGTH, required=True),
    required(flag("in_lane", "Whether it lies between the end planes.")),
])
