"""Bullet definitions: shape, flight, passing, harm and follow-ups."""

from .common import (
    EXTENT, LAYER, MAX_LABEL, MAX_SCALE, acceleration, amount, angle, block, cone, direction, flag,
    interval, label, length, needed, point, positive, required, scale, seconds, speed, whole,
)
from .model import INT, JSON, NAME, REAL, TEXT, Enum, Field, Flags, List, Map, Message, Unit

EXTENDS = Field("extends", NAME, "A definition whose fields this one starts from.")
META = Field("meta", JSON, "The game's own data, kept and returned.", high=65536)

RELATION = Enum("relation", "What an actor is to a bullet's owner.", ["enemy", "friend", "self"])
WHEN = Enum(
    "when", "When a chain goes on.", ["always", "hit_actor", "no_actor_hit", "impact", "expiry"]
)
POSE = Enum(
    "pose",
    "Where a chained bullet starts, and its heading.",
    ["hit", "normal", "reflect", "source", "hit_owner_forward"],
)
SOURCE = Enum("source", "Where an emitted bullet starts.", ["parent", "shooter", "target"])

TOWARD = Enum("toward", "What a homing bullet steers at.", ["lock", "aim"])
DRAG_MODEL = Enum("drag_model", "A standard projectile's drag curve.", ["g1", "g7"])

_SEEK = length("seek", "Aim each child at the nearest actor within this whom the shot has not hit.")


def _gravity_scale(default: object) -> Field:
    return Field("gravity_scale", REAL, "Its share of gravity.", default, low=-1000, high=1000)


EXTRA_TRACE = Message("extra_trace", "One more sphere that hits actors.", [
    point("offset", "[forward, right, up] from the bullet's centre.", (0, 0, 0)),
    length("radius", "Its radius.", 0),
])
EFFECT = Message("effect", "Something that lasts on an actor.", [
    required(Field("name", NAME, "An actor has one effect of a name at a time.")),
    amount("damage", "Dealt at each tick.", 0),
    interval("period", "Time between ticks.", 1),
    required(seconds("duration", "How long it lasts from its latest application.", high=3600)),
    amount("heal", "Health given at each tick.", 0),
    scale("speed_scale", "Scales his walking and running.", high=10),
    scale("damage_taken", "Scales the damage of hits on him.", high=100),
    whole("max_stacks", "Each application adds a stack, up to this many.", 1, low=1, high=100),
])

_ATTACK = block(
    "attack", "What a hit does.",
    amount("damage", "For a direct hit, before every factor.", 0),
    amount("heal", "Health given to each actor hit, up to `max_health`.", 0),
    label("type", "Passed on as a hit's `damage_type`."),
    Field("impulse", REAL, "A change of velocity; negative pulls.", 0, Unit.SPEED, -1e9,
          1e9),
    Field("zones", Map(REAL, TEXT, 64), "Damage scale by zone; 1 if absent.", low=0,
          high=MAX_SCALE),
    block(
        "falloff", "Damage changes with path length.",
        length("start", "Full damage up to here.", 0),
        length("end", "`min_scale` from here on."),
        scale("min_scale", "The scale at `end`.", 0),
        Field("points", List(List(REAL, 2), 32), "A curve in place of those: [length, scale] "
              "pairs, in order, joined by straight lines.", low=0, high=1e9),
        flag("splash", "It scales the splash too.", False),
    ),
    block(
        "splash", "A blast wherever the bullet ends.",
        amount("damage", "Within `inner_radius`.", 0),
        needed(length("radius", "Its reach, to a body's surface.")),
        length("inner_radius", "Full damage up to here.", 0),
        amount("min_damage", "At `radius`.", 0),
    ),
    Field("effects", List(EFFECT, 8), "Applied to each actor hit."),
    scale("armor_absorb", "Replaces the rule of this name.", None, high=1),
    flag("reflect", "It takes over the projectiles that it touches.", False),
    always=True,
)

BULLET = Message(
    "bullet",
    "A bullet's definition.",
    [
        EXTENDS,
        META,
        flag("hitscan", "Covers its whole path in one instant.", False),
        length("range", "The longest path.", 1000, high=4 * EXTENT),
        length("radius", "Of the sphere that hits actors.", 0),
        length("map_radius", "Of the sphere that hits the map; by default `radius`."),
        block(
            "grow", "`radius` changes linearly from launch.",
            needed(length("radius", "The radius that it reaches.")),
            needed(interval("time", "How long that takes.")),
        ),
        Field("traces", List(EXTRA_TRACE, 16), "More spheres that hit actors."),
        speed("speed", "At launch.", 50),
        seconds("lifetime", "It expires after this long.", 3),
        _gravity_scale(0),
        acceleration("acceleration", "Along its heading; negative slows it.", 0),
        speed("min_speed", "It flies no slower.", 0),
        speed("max_speed", "It flies no faster; absent is no cap."),
        Field("drag", REAL, "Speed decays as exp(-drag × t).", 0, Unit.PER_SECOND, 0, 1000),
        Field("inherit_velocity", REAL, "The share of its launcher's velocity that it takes; true "
              "is 1.", 0, low=-10, high=10, takes_bool=True),
        block(
            "late", "Other forces past a distance.",
            needed(length("after", "The path length at which they start.")),
            _gravity_scale(None),
            acceleration("acceleration", "Along its heading; absent leaves it as it was."),
        ),
        block(
            "homing", "It turns towards its lock, or its owner's aim.",
            needed(Field("turn_rate", REAL, "Its fastest turn.", None, Unit.DEGREES_PER_SECOND, 0,
                         MAX_SCALE)),
            seconds("start_after", "It flies unguided for this long.", 0),
            length("stop_within", "Once this near its lock's centre it turns no more.", 0),
            Field("toward", TOWARD, "With `aim`, the point that its owner aims at.", "lock"),
        ),
        block(
            "bounce", "It bounces off the map.",
            whole("count", "How many times; -1 is endless.", -1, low=-1),
            scale("restitution", "Scales the whole velocity.", 0.5, high=10),
            speed("rest_speed", "A bounce that leaves it no faster brings it to rest.", 0.1),
            flag("actors", "It also bounces off an actor whom it would end on.", False),
        ),
        whole("count", "Bullets in one launch.", 1, low=1),
        block(
            "launch", "How a launch's bullets fan out.",
            point("offset", "[forward, right, up] from the launch point.", (0, 0, 0)),
            angle("yaw", "The fan's centre, to the right."),
            angle("yaw_step", "Between neighbours."),
            angle("pitch", "The fan's centre, upwards."),
            angle("pitch_step", "Between neighbours."),
            cone("spread", "Each bullet's own random cone, as a half-angle.", 0),
            seconds("interval", "Time between the bullets.", 0, high=60),
            always=True,
        ),
        block(
            "penetrate", "What it passes through.",
            whole("actors", "How many actors it passes; -1 is endless.", 0, low=-1),
            flag("map", "Without `power`, it passes every wall freely.", False),
            amount("power", "What it can spend on crossing materials.", 0),
            scale("damage_scale", "Scales damage for each actor passed.", high=10),
            always=True,
        ),
        flag("shared_hit_list", "A batch hits each actor as one bullet would.", False),
        seconds("hit_cooldown", "It hits an actor again this often; 0 is once only.", 0),
        flag("needs_sight", "It needs a clear line from its centre to what it touches. By default "
             "it does if it reaches wider than `map_radius` and lacks `penetrate.map`."),
        Field("affects", Flags(RELATION), "Others are passed.", ("enemy", "friend", "self")),
        _ATTACK,
        block(
            "chain", "What it launches when it ends.",
            needed(Field("bullet", NAME, "The child.")),
            Field("when", WHEN, "The condition.", "always"),
            Field("pose", POSE, "Where the child starts.", "hit"),
            flag("each_hit", "Test the condition at every hit instead.", False),
            _SEEK,
            whole("repeat", "Lets the chain loop, and follows it this many times.", low=1, high=64),
        ),
        block(
            "emitter", "What it launches while it lives.",
            needed(Field("bullet", NAME, "The child.")),
            needed(interval("interval", "Time between launches.")),
            seconds("delay", "Time to the first; by default `interval`."),
            Field("from", SOURCE, "Where children start.", "parent"),
            length("radius", "They are scattered horizontally within this.", 0),
            direction("direction", "Their heading in world axes; by default the parent's."),
            _SEEK,
        ),
        Field("worst_case_count", INT, "The most bullets that one launch can make, children "
              "included.", read_only=True),
        flag("catch_up", "With a `rewind`, a projectile is launched that long ago.", True),
        block(
            "shootable", "Other shots can shoot it down.",
            positive(amount("health", "The damage that it takes.", 1)),
            Field("by", List(TEXT, 16), "The damage types that can; absent is all.",
                  high=MAX_LABEL),
            Field("bullet", NAME, "Launched in its place, as part of the attacker's shot."),
        ),
        Field("stick", Flags(LAYER), "What it sticks to instead of ending.", ()),
        seconds("hits_owner_after", "It can hit its owner from this age on; absent is never."),
        seconds("prestep", "It flies this much of its path at once.", 0, high=0.25),
        flag("blocks_sight", "It is smoke: lanes cannot see through its `radius`.", False),
        block(
            "ballistics", "The drag of a real bullet, in standard air.",
            Field("model", DRAG_MODEL, "The standard projectile.", "g1"),
            needed(Field("coefficient", REAL, "Its ballistic coefficient for that model.",
                         low=0.001, high=100)),
        ),
    ],
    merges=True,
)
