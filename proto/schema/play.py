"""The tick, commands and traces."""

from dataclasses import replace

from .common import (
    ARC, EXTENT, LAYER, MAX_ID, REASON, REFUSAL, amount, clock, direction, flag, identity, label,
    length, point, required, seconds, velocity, whole,
)
from .events import AFTER, BULLET_ID, BULLET_NAME, EVENT_TYPE, EVENTS, MISSED, SURFACE
from .hosting import IF_EPOCH
from .lanes import IGNORE, LANE_QUERY, LANE_RESULT
from .model import INT, NAME, TEXT, VEC3, Enum, Field, Flags, List, Message
from .movement import POSE
from .tactics import ACTOR_STATUS, TICK_ANSWERS, TICK_QUERIES
from .worlds import ACTORS, OBSTACLES

ACTION = Enum(
    "action",
    "What a command does.",
    ["press", "release", "fire", "reload", "switch", "give", "damage", "spawn", "move", "detonate"],
)
TRACE_KIND = Enum("trace_kind", "What a ray met.", ["none", "map", "actor"])

COMMAND = Message("command", "Something for an actor to do.", [
    identity("actor", "Who does it. A `spawn` or a `detonate` needs none."),
    Field("do", ACTION, "What. A tick's commands must say.", c_name="action"),
    clock("at", "When, within the tick; by default at its end."),
    whole("mode", "The weapon's mode.", 0),
    Field("weapon", NAME, "For `switch` and `give`."),
    whole("ammo", "For `give`: rounds to add to the reserve."),
    amount("amount", "For `damage`: health to take."),
    Field("bullet", NAME, "For `spawn`: what to launch. For `detonate`: only these."),
    point("origin", "For `spawn`: where; by default the actor's muzzle."),
    direction("aim", "Shoot this way instead of along the actor's aim."),
    point("point", "Or at this place, allowing for gravity."),
    identity("target", "Or at this actor's centre, led and allowing for gravity."),
    Field("arc", ARC, "The ballistic path to `point` or `target`.", "low"),
    identity("lock", "Whom to home on; by default `target`."),
    seconds("rewind", "Replaces the actor's `rewind`."),
    Field("prediction", INT, "The client's id for what it has drawn.", low=-MAX_ID, high=MAX_ID),
    flag("only_if_clear", "Make a flight check before every shot.", False),
    label("zone", "Aim at this zone of `target` instead of its centre."),
    Field("direction", VEC3, "For `move`: which way, as seen from above. Zero or none stops.",
          low=-1e15, high=1e15),
    flag("run", "For `move`: at `run_speed` instead of `walk_speed`."),
    flag("jump", "For `move`: jump once, as soon as it is on the ground."),
    IF_EPOCH,
    flag("advice", "A withheld shot also gets `seconds_until_fire` and a `sidestep`.", False),
    identity("bullet_id", "For `detonate`: only this one."),
])
COMMAND_RESULT = Message("command_result", "Whether a command was taken.", [
    required(flag("accepted", "Whether it was.")),
    *REFUSAL,
    seconds("ready_in", "How long until the weapon can shoot, if it cannot now."),
    Field("lane_result", LANE_RESULT, "For `lane_blocked`: what the check found."),
    identity("shot_id", "The first shot that it let off, if that was within this call."),
])
COMMAND_REPLY = Message("command_reply", "One command's result and what it caused.", [
    Field("result", COMMAND_RESULT, "Its result.", required=True, inline=True),
    EVENTS,
])
REJECTION = Message("rejection", "An entry of a tick that was skipped.", [
    required(Field("pointer", TEXT, "The JSON Pointer of the value at fault.")),
    required(Field("reason", REASON, "Why.")),
    required(Field("detail", TEXT, "What it may hold.")),
])

TICK = Message("tick", "Poses and commands for one span of time.", [
    clock("time", "Advance to this time."),
    clock("dt", "Or by this much. With neither, the clock stands."),
    ACTORS,
    Field("remove_actors", List(INT), "Ids of actors that leave; unknown ones are ignored."),
    OBSTACLES,
    Field("remove_obstacles", List(INT), "Ids of obstacles that go; unknown ones are ignored."),
    Field("commands", List(COMMAND), "Each runs at its `at`.", deferred=True),
    Field("lanes", List(LANE_QUERY), "Answered last.", deferred=True),
    replace(AFTER, help="Return every event after this `seq`, not only this call's."),
    flag("resync", "Jump the clock without simulating.", False),
    Field("event_types", Flags(EVENT_TYPE), "The events that the reply carries; by default all."),
    IF_EPOCH,
    flag("continuous", "The clock is moved by other ticks, so a new place ends a move made since "
         "the last one, and is no jump. A realtime world sets this itself."),
    *TICK_QUERIES,
    Field("statuses", List(INT), "Ids of actors whose health and weapon the reply tells."),
])
TICK_REPLY = Message("tick_reply", "What happened in a tick.", [
    required(clock("time", "The clock now.")),
    EVENTS,
    required(Field("commands", List(COMMAND_RESULT), "One for each command, in order.")),
    required(Field("lanes", List(LANE_RESULT), "One for each query, in order.")),
    required(Field("rejected", List(REJECTION), "Actor and obstacle entries that were skipped.")),
    MISSED,
    required(Field("seq", INT, "Of the world's latest event, carried or not: the next `after`.")),
    Field("poses", List(POSE), "Of the driven actors, in order of id; absent if there are none."),
    identity("epoch", "The world's: the next `if_epoch`."),
    *TICK_ANSWERS,
    Field("statuses", List(ACTOR_STATUS), "One for each id, in order, as the tick left them."),
])

RAY = Message("ray", "A ray, or with a radius a swept sphere.", [
    required(point("origin", "Where it starts.")),
    required(direction("direction", "Which way it goes.")),
    length("range", "How far.", 1000, high=4 * EXTENT),
    length("radius", "Of the sphere.", 0),
    seconds("rewind", "See actors and obstacles as they were this long ago.", 0),
    IGNORE,
    Field("against", Flags(LAYER), "What it can meet.", ("map", "actors")),
])
RAY_HIT = Message("ray_hit", "The first thing that a ray met.", [
    required(Field("kind", TRACE_KIND, "What it was.")),
    length("distance", "How far the ray, or the sphere's centre, went."),
    point("position", "The point touched."),
    direction("normal", "Facing the ray."),
    *SURFACE,
    identity("actor", "The actor."),
    label("zone", "Where on the actor."),
    *REFUSAL,
])
TRACE = Message("trace", "Rays, which harm nobody.", [
    Field("rays", List(RAY), "Each is answered alone.", deferred=True),
])
TRACE_REPLY = Message("trace_reply", "What the rays met.", [
    required(Field("hits", List(RAY_HIT), "One for each ray, in order.")),
])

LIVE_BULLET = Message("live_bullet", "A bullet in flight.", [
    BULLET_ID,
    BULLET_NAME,
    required(point("position", "Now.")),
    required(velocity("velocity", "Now.")),
    required(seconds("age", "Time since its launch, by which a late client fast-forwards.")),
    required(identity("shot_id", "The shot or spawn that began it.")),
    identity("owner", "Who fired it."),
])
BULLETS_REPLY = Message("bullets_reply", "The bullets in flight.", [
    required(Field("bullets", List(LIVE_BULLET), "In order of `bullet_id`.")),
])
