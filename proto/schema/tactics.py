"""What a bot asks besides lanes: whom it sees, what a shot would do, and what is coming at it."""

from dataclasses import replace

from .common import (
    ARC, EXTENT, REFUSAL, amount, direction, flag, identity, label, length, point, required, scale,
    seconds, whole,
)
from .events import HIT_KIND
from .model import INT, NAME, REAL, Field, List, Message, Unit


def _share(name: str, help: str) -> Field:
    return scale(name, help, None, high=1)


def _batch(name: str, help: str, item: Message) -> Field:
    return Field(name, List(item), help, deferred=True)


def _answers(name: str, item: Message) -> Field:
    return Field(name, List(item), "One for each query, in order.")


SIGHT_QUERY = Message("sight_query", "Whom does an actor see?", [
    required(identity("actor", "Who looks.")),
    Field("fov", REAL, "The whole angle of his cone of view.", 360, Unit.DEGREES, 0, 360),
    length("range", "How far he sees.", 1000, high=4 * EXTENT),
    direction("aim", "Which way he looks; by default along his aim."),
    point("origin", "Replaces his eye."),
])
SIGHTING = Message("sighting", "Someone who is seen.", [
    required(identity("actor", "Who.")),
    required(length("distance", "From the eye to his centre.", high=4 * EXTENT)),
    required(_share("exposure", "The share of him that shows.")),
])
SIGHT_RESULT = Message("sight_result", "Whom an actor sees, or the `reason` for no answer.", [
    Field("seen", List(SIGHTING), "Living non-friends, nearest first."),
    *REFUSAL,
])

ODDS_QUERY = Message("odds_query", "What would a pull of the trigger do?", [
    required(identity("shooter", "Who would fire.")),
    identity("target", "The actor to shoot at. Give this or `point`."),
    point("point", "The place to shoot at."),
    point("origin", "Replaces the muzzle."),
    Field("weapon", NAME, "By default the one held."),
    whole("mode", "The weapon's mode.", 0),
    Field("arc", ARC, "The ballistic path.", "low"),
    label("zone", "Aim at this zone of the target instead of its centre."),
    whole("samples", "How many draws of spread and recoil.", 100, low=1, high=100_000),
    whole("shots", "Shots in a row in each draw; by default a burst's, or 1.", low=1, high=10_000),
])
ODDS_RESULT = Message("odds_result", "A shot's odds, or the `reason` that there are none.", [
    _share("hit_chance", "That the target is hit or, with a `point`, that any non-friend is."),
    _share("kill_chance", "That he is killed."),
    _share("friend_chance", "That a friend is harmed."),
    _share("self_chance", "That the shooter is."),
    Field("damage", REAL, "The mean damage to the target or those non-friends, before armour."),
    *REFUSAL,
])

THREAT_QUERY = Message("threat_query", "Which of the bullets in flight will harm an actor?", [
    required(identity("actor", "Who.")),
    seconds("horizon", "How far ahead to look.", 2, high=60),
    flag("advice", "Whether to look for a `dodge`.", True),
])
THREAT = Message("threat", "A hit that is coming.", [
    required(seconds("seconds", "From now.")),
    required(Field("damage", REAL, "Before armour.")),
    required(Field("kind", HIT_KIND, "How he is hit.")),
    required(Field("bullet", NAME, "The bullet's definition.")),
    identity("bullet_id", "Absent for a child that has yet to be launched."),
    required(identity("shot_id", "The shot or spawn that began it.")),
    identity("attacker", "Who fired it."),
    required(direction("direction", "The way that the hit will travel.")),
])
THREAT_RESULT = Message("threat_result", "What is coming, or the `reason` for no answer.", [
    Field("incoming", List(THREAT), "Soonest first."),
    point("dodge", "If anything is: a step after which nothing harms him; zero if none was found."),
    *REFUSAL,
])

ACTOR_STATUS = Message("actor_status", "How an actor stands, or the `reason` for no answer.", [
    required(Field("id", INT, "As given.")),
    flag("alive", "Whether he is."),
    amount("health", "Now."),
    amount("armor", "Now."),
    Field("held", NAME, "The weapon in hand. Without one, the rest are absent."),
    whole("ammo", "Rounds in its magazine."),
    whole("reserve", "Spare rounds; -1 is endless.", low=-1),
    seconds("ready_in", "How long until its first mode can shoot; absent if it never can as things "
            "stand."),
    REFUSAL[0],
])

_SIGHTS = _batch("sights", "Each is answered alone.", SIGHT_QUERY)
_ODDS = _batch("odds", "Each is answered alone.", ODDS_QUERY)
_THREATS = _batch("threats", "Each is answered alone.", THREAT_QUERY)
TICK_QUERIES = [replace(each, help="Answered last.") for each in (_SIGHTS, _ODDS, _THREATS)]
TICK_ANSWERS = [_answers("sights", SIGHT_RESULT), _answers("odds", ODDS_RESULT),
                _answers("threats", THREAT_RESULT)]

SIGHT = Message("sight", "Sight queries.", [_SIGHTS])
ODDS = Message("odds", "Odds queries.", [_ODDS])
THREATS = Message("threats", "Threat queries.", [_THREATS])
SIGHT_REPLY = Message("sight_reply", "Who is seen.", [required(TICK_ANSWERS[0])])
ODDS_REPLY = Message("odds_reply", "The odds.", [required(TICK_ANSWERS[1])])
THREATS_REPLY = Message("threats_reply", "What is coming.", [required(TICK_ANSWERS[2])])
