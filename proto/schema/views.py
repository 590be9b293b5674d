"""Looking at a world without disturbing it, as the inspector does."""

from dataclasses import replace

from .arsenal import ARSENAL, SHAPES
from .common import (
    MAX_ID, REASON, clock, direction, flag, identity, length, point, required, rotation, seconds,
    velocity, whole,
)
from .events import BULLET_ID, EVENTS, MISSED
from .lanes import LANE_QUERY, LANE_RESULT
from .model import INT, NAME, REAL, TEXT, VEC3, Field, List, Message, Unit
from .play import COMMAND, COMMAND_REPLY
from .statistics import STATS
from .worlds import WORLD

_MOST = 100_000

FRIEND_VIEW = Message("friend_view", "A friend near a lane.", [
    required(identity("actor", "Who.")),
    required(point("position", "Of his feet, when the lane was checked.")),
    required(point("projected", "And at the end of the lookahead.")),
    Field("closest_approach", REAL, "His least gap to the lane; absent if he is in danger only "
          "beyond its ends.", unit=Unit.LENGTH),
])
LANE_VIEW = Message("lane_view", "A lane as it was checked.", [
    required(clock("time", "When.")),
    required(identity("shooter", "Who would fire.")),
    identity("target", "At whom, if at an actor."),
    Field("weapon", NAME, "With what."),
    required(flag("flight", "Whether it followed the weapon's real shot.")),
    required(flag("only_if_clear", "Whether a shot hung on it, and not a query.")),
    required(flag("elsewhere", "Whether the query gave an `origin`.")),
    required(Field("path", List(VEC3), "Its corners from the muzzle on, with `overshoot`; none if "
                   "there is no verdict.", unit=Unit.LENGTH)),
    required(length("radius", "As it applied.")),
    required(length("graze_margin", "As it applied.")),
    required(Field("flare", REAL, "What spread adds to both, for each unit of path.")),
    required(seconds("lookahead", "As it applied.")),
    required(Field("result", LANE_RESULT, "The answer.")),
    required(Field("friends", List(FRIEND_VIEW), "The blocker, then the nearest: 6 at most.")),
    Field("not_ready", REASON, "Why `fire` would be refused, whatever the lane. Only in the answer "
          "to a query about the held weapon."),
    seconds("ready_in", "How long that lasts, if it ends by itself."),
])
HULL_VIEW = Message("hull_view", "An actor's upright capsule, and his hitboxes.", [
    required(length("radius", "Its radius.")),
    required(length("height", "From the feet.")),
    required(length("eye", "The height of the eye.")),
    Field("hitboxes", SHAPES, "Posed, in the world's x, y and z, with no `bone`. A box's "
          "`half_size` is along the x, y and z that its `rotation` turns.", always=True),
])
_SOLIDS = required(Field("solids", SHAPES, "Posed, as `hitboxes` are."))
OBSTACLE_VIEW = Message("obstacle_view", "An obstacle where it stands.", [
    required(identity("id", "Which.")),
    required(point("center", "Of a box, or the origin of a mesh or of shapes.")),
    rotation("Of a mesh."),
    Field("mesh_digest", TEXT, "Its mesh, if it has one."),
    _SOLIDS,
])
SCENE_VIEW = Message("scene_view", "A victim, and the movers near the shot, at one time.", [
    required(point("position", "Of his feet.")),
    replace(_SOLIDS, help="His hitboxes, or else his hull."),
    required(Field("movers", List(OBSTACLE_VIEW), "Obstacles that moved, came or went between the "
                   "two times: the nearest 8 within 10 m of the shot.")),
])
REWIND_VIEW = Message("rewind_view", "What lag compensation did for the hits on one victim.", [
    required(clock("time", "Of the `hit` events.")),
    identity("attacker", "Theirs."),
    required(identity("victim", "Theirs.")),
    required(seconds("rewind", "Theirs.")),
    required(Field("seen", SCENE_VIEW, "As the shot met them, `rewind` before `time`.")),
    required(Field("actual", SCENE_VIEW, "As they were at `time`.")),
])
BULLET_VIEW = Message("bullet_view", "A bullet in flight, for drawing.", [
    BULLET_ID,
    required(point("position", "Now.")),
    required(velocity("velocity", "Now.")),
    required(length("radius", "Of the sphere that hits actors, now.")),
    flag("blocks_sight", "True if it is smoke."),
])
AXES = Message("axes", "A frame's directions and unit.", [
    required(direction("forward", "Where a new actor aims.")),
    required(direction("right", "On his right hand.")),
    required(direction("up", "Against gravity.")),
    required(Field("per_metre", REAL, "Units in a metre.")),
])

VIEW = Message("view", "What to look at.", [
    Field("after", INT, "Return the events after this `seq`.", low=0),
    whole("max_events", "Only the latest, if there are more.", 1000, high=_MOST),
    whole("max_bullets", "Only some, if there are more.", 5000, high=_MOST),
    flag("record_lanes", "Record the lanes that anyone checks in the next 10 seconds.", False),
    whole("lanes_after", "Return the recorded lanes after this `lane_seq`.", 0, high=MAX_ID),
    Field("lanes", List(LANE_QUERY, 64), "Queries that are neither counted, cached, rationed nor "
          "recorded.", deferred=True),
    Field("preview", COMMAND, "A `fire` or `spawn` command to preview.", deferred=True),
    flag("arsenal", "Whether to return the arsenal.", False),
    flag("record_rewinds", "Record the rewound hits of the next 10 seconds.", False),
    whole("rewinds_after", "Return the recorded hits after this `rewind_seq`.", 0, high=MAX_ID),
])
VIEW_REPLY = Message("view_reply", "A world at one moment.", [
    required(Field("world", WORLD, "Without its `hash`.")),
    required(Field("axes", AXES, "Of its frame.")),
    required(Field("hulls", List(HULL_VIEW), "One for each of its actors, in order.")),
    required(Field("bullets", List(BULLET_VIEW), "In no order.")),
    EVENTS,
    required(replace(MISSED, help="How many events after `after` are left out.")),
    required(Field("seq", INT, "Of the latest event: the next `after`.")),
    required(Field("recorded_lanes", List(LANE_VIEW), "Oldest first; the latest 1,024 at most.")),
    required(Field("lane_seq", INT, "How many have been recorded: the next `lanes_after`.")),
    required(Field("lanes", List(LANE_VIEW), "One for each query, in order.")),
    required(Field("stats", STATS, "As in its dump.")),
    Field("preview", COMMAND_REPLY, "If it was asked for."),
    Field("arsenal", ARSENAL, "If it was asked for."),
    required(Field("obstacles", List(OBSTACLE_VIEW), "Those that are a `mesh` or `shapes`.")),
    required(Field("rewinds", List(REWIND_VIEW), "Oldest first; the latest 64 at most.")),
    required(Field("rewind_seq", INT, "How many have been recorded: the next `rewinds_after`.")),
    Field("tuning_hash", TEXT, "With `arsenal`: a hash of that, the rules and the lane settings."),
])

MESH_QUERY = Message("mesh_query", "Which of a world's meshes.", [
    Field("digest", TEXT, "An obstacle's `mesh_digest`; by default the world's level.", high=32),
])
PAGE_FILE = Message("page_file", "A part of the inspector.", [
    required(Field("file", TEXT, "Its name.")),
])
