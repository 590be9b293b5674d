"""What a world reports as it runs."""

from .common import (
    REASON, amount, clock, cone, direction, flag, identity, label, length, point, required, scale,
    seconds, velocity, whole,
)
from .lanes import LANE_RESULT
from .model import ANGLES, INT, NAME, REAL, TEXT, Enum, Field, List, Message, Unit, Variants

WEAPON_STATE = Enum(
    "weapon_state",
    "What a weapon is doing.",
    ["inactive", "equipping", "active", "charging", "firing", "reloading", "unequipping"],
)
HIT_KIND = Enum("hit_kind", "How an actor was reached.", ["direct", "splash", "effect"])
OUTCOME = Enum("outcome", "What a bullet did at the map.", ["stop", "bounce", "penetrate", "stick"])
ENDING = Enum(
    "ending",
    "Why a bullet ended.",
    ["actor", "map", "expired", "resync", "overload", "bullet", "shot_down", "detonated",
     "swallowed"],
)

_ACTOR = required(identity("actor", "Whose weapon it is."))
_WEAPON = required(Field("weapon", NAME, "The weapon."))
_MODE = required(whole("mode", "The weapon's mode."))
_ATTACKER = identity("attacker", "The bullet's owner, if it has one.")
_VICTIM = required(identity("victim", "Who it happened to."))
_SHOT_ID = required(identity("shot_id", "The shot or spawn that began it."))
_POSITION = required(point("position", "Where it happened."))
_HEALTH = required(amount("health", "The victim's health afterwards."))
_OBSTACLE = required(identity("obstacle", "The obstacle."))
BULLET_ID = required(identity("bullet_id", "Never reused."))
BULLET_NAME = required(Field("bullet", NAME, "The bullet's definition."))
SURFACE = [
    label("material", "The surface's material, if it has one."),
    identity("obstacle", "The obstacle, if it was not the level."),
]

FACTORS = Message("factors", "A hit's `damage` is its `base_damage` times all of these.", [
    required(scale("falloff", "For path length, or for distance from a blast.", None)),
    required(scale("zone", "For the zone hit.", None)),
    required(scale("penetration", "For the actors and walls passed.", None)),
    required(scale("charge", "For the shot's charge.", None)),
    scale("friendly", "`friendly_fire`, on a friend.", None),
    scale("self", "`self_damage`, on the attacker.", None),
    scale("damage_scale", "The attacker's, if it was not 1.", None),
    scale("beam", "A beam's period over its interval.", None),
    Field("protected", REAL, "0 on a protected victim.", c_name="is_protected"),
    scale("hitbox", "The hitbox's `damage_scale`, if it was not 1.", None),
    scale("resist", "The victim's, for this damage type, if it was not 1.", None),
    scale("damage_taken", "For the victim's effects, if it was not 1.", None),
    scale("stacks", "Of the effect that ticked, if it had several.", None),
])

_CASES = {
    "shot": ("A weapon fired.", [
        _SHOT_ID, _ACTOR, _WEAPON, _MODE,
        required(point("origin", "Where the shot left from.")),
        required(direction("direction", "With recoil and spread.")),
        required(whole("ammo", "Rounds left in the magazine.")),
        Field("recoil", ANGLES, "The total after this shot.", unit=Unit.DEGREES, required=True),
        required(seconds("rewind", "As used.")),
        required(cone("spread", "The half-angle that the direction was drawn from.")),
        required(whole("rounds", "How many rounds left together.")),
    ]),
    "bullet_spawn": ("A bullet was launched.", [
        BULLET_ID, BULLET_NAME, _SHOT_ID,
        required(identity("batch_id", "Shared by the bullets of one launch.")),
        identity("owner", "Who fired it."),
        identity("parent_id", "The bullet that chained or emitted it."),
        required(whole("depth", "0 for the first batch.")),
        _POSITION,
        required(velocity("velocity", "For a hitscan bullet, its direction.")),
        seconds("age", "For a projectile with a `rewind`: how long ago it was at `position`."),
    ]),
    "hit": ("An actor was hit.", [
        BULLET_ID, BULLET_NAME, _SHOT_ID, _ATTACKER, _VICTIM,
        required(Field("kind", HIT_KIND, "How he was reached.")),
        label("zone", "Where a direct hit landed."),
        _POSITION,
        required(direction("direction", "Which way the bullet or blast went.")),
        required(length("distance", "The bullet's path length, or the distance from a blast.")),
        required(amount("damage", "Before shield and armour.")),
        label("damage_type", "The attack's `type`."),
        required(amount("absorbed", "What armour took.")),
        _HEALTH,
        required(flag("friendly", "Whether the victim is a friend of the attacker's team.")),
        required(velocity("impulse", "A push for the game to apply, unless the victim is driven.")),
        required(amount("base_damage", "Before `factors`.")),
        required(Field("factors", FACTORS, "What scaled the damage.")),
        Field("effect", NAME, "The effect that ticked."),
        seconds("rewind", "How long before the event the victim was where he was hit."),
        amount("shielded", "What his shield took, if he has one."),
    ]),
    "impact": ("A bullet met the map.", [
        BULLET_ID, BULLET_NAME,
        required(point("position", "On the surface.")),
        required(direction("normal", "Facing the bullet.")),
        *SURFACE,
        required(Field("outcome", OUTCOME, "What the bullet did.")),
        required(velocity("velocity", "As it arrived; for a hitscan bullet, its direction.")),
        velocity("rebound", "Its velocity after a bounce; zero if it came to rest."),
    ]),
    "explosion": ("A splash went off.", [
        BULLET_ID, BULLET_NAME, _POSITION, required(length("radius", "Its reach.")),
    ]),
    "bullet_end": ("A bullet ended.", [
        BULLET_ID, BULLET_NAME, _POSITION, required(Field("reason", ENDING, "Why.")),
        identity("attacker", "For `shot_down`: whose shot did it."),
        identity("by_shot", "For `shot_down`: that shot."),
    ]),
    "death": ("An actor died.", [_VICTIM, _ATTACKER]),
    "weapon_state": ("A weapon changed state.", [
        _ACTOR, _WEAPON, required(Field("state", WEAPON_STATE, "Its new state.")),
    ]),
    "shot_held": ("`only_if_clear` withheld a shot.", [
        _ACTOR, required(Field("lane_result", LANE_RESULT, "What the check found.")),
    ]),
    "prediction": ("The one answer to a client's prediction.", [
        identity("actor", "Whose command it was."),
        required(Field("prediction", INT, "The client's id.")),
        required(flag("confirmed", "Whether it was fired.")),
        identity("batch_id", "The batch that was launched."),
        Field("reason", REASON, "Why it was denied."),
    ]),
    "multi_press": ("A mode was pressed while another had the shared cooldown.", [
        _ACTOR, _WEAPON, _MODE, required(whole("busy_mode", "The mode that has the cooldown.")),
    ]),
    "dry_fire": ("A trigger met a weapon that cannot pay for a shot.", [_ACTOR, _WEAPON, _MODE]),
    "heal": ("An actor was healed.", [
        BULLET_ID, _SHOT_ID, _ATTACKER, _VICTIM,
        required(amount("amount", "The health gained.")), _HEALTH,
    ]),
    "effect": ("An effect was applied.", [
        BULLET_ID, _SHOT_ID, _ATTACKER, _VICTIM,
        required(Field("name", NAME, "The effect.")),
        required(seconds("duration", "How long it lasts from now.")),
        required(flag("renewed", "Whether the victim had it already.")),
    ]),
    "overload": ("A limit was reached.", [
        required(Field("limit", TEXT, "Its name among the limits.")),
        required(whole("dropped", "How many launches or effects it cost.")),
        identity("shot_id", "The shot that lost them."),
    ]),
    "damage": ("A `damage` command took health.", [
        _VICTIM, required(amount("amount", "As commanded.")), _HEALTH,
    ]),
    "obstacle_hit": ("An obstacle with `health` was hit.", [
        BULLET_ID, BULLET_NAME, _SHOT_ID, _ATTACKER, _OBSTACLE,
        required(Field("kind", HIT_KIND, "How it was reached.")),
        _POSITION,
        required(amount("damage", "After `factors`.")),
        label("damage_type", "The attack's `type`."),
        required(amount("health", "What it has left.")),
        required(amount("base_damage", "Before `factors`.")),
        required(Field("factors", FACTORS, "What scaled the damage.")),
    ]),
    "obstacle_broken": ("An obstacle ran out of health, and is gone.", [
        BULLET_ID, _SHOT_ID, _ATTACKER, _OBSTACLE, required(point("position", "Its centre.")),
    ]),
    "reflect": ("A projectile was taken over, and sent another way.", [
        BULLET_ID, BULLET_NAME,
        required(identity("shot_id", "The shot that it is now part of.")),
        identity("owner", "Whose it is now."),
        _POSITION,
        required(velocity("velocity", "From here on.")),
    ]),
    "effect_end": ("An effect ended.", [_VICTIM, required(Field("name", NAME, "The effect."))]),
}

EVENT_TYPE = Enum("event_type", "What happened.", list(_CASES))
EVENT = Message(
    "event",
    "Something that happened, with the fields of its `type`.",
    [
        required(identity("seq", "From 1, without gaps.")),
        required(clock("time", "When, exactly.")),
        required(Field("type", EVENT_TYPE, "What.")),
    ],
    variants=Variants("type", {
        name: Message(f"{name}_event", help, fields) for name, (help, fields) in _CASES.items()
    }),
)
EVENTS = required(Field("events", List(EVENT), "In order of `seq`."))
AFTER = Field("after", INT, "Return the events after this `seq`.", low=0)
MISSED = whole("missed", "How many events after `after` are no longer retained.")

EVENTS_QUERY = Message("events_query", "Which retained events to return.", [AFTER])
EVENTS_REPLY = Message("events_reply", "Retained events.", [EVENTS, required(MISSED)])
