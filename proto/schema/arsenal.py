"""Weapons, bodies and materials, and the arsenal that holds them with the bullets."""

from .bullets import BULLET, EXTENDS, META
from .common import (
    EXTENT, FRAME, MAX_DURATION, MAX_SCALE, MIN_INTERVAL, amount, block, cone, flag, interval,
    label, length, needed, point, positive, required, rotation, scale, seconds, whole,
)
from .lanes import LANE_OVERRIDES
from .model import (
    ANGLES, NAME, REAL, TEXT, VEC3, Enum, Field, Flags, List, Map, Message, Unit,
)

MAX_MODES = 8
MAX_BONES = 256

TRIGGER = Enum(
    "trigger",
    "How a mode answers its trigger.",
    ["auto", "single", "burst", "spinup", "charged", "beam"],
)
BLOCKS = Enum("blocks", "What a material can stop.", ["bullets", "lanes"])

MODE = Message(
    "mode",
    "One way of firing a weapon.",
    [
        Field("bullet", NAME, "What it launches; with none, the game deals with the `shot` event."),
        Field("trigger", TRIGGER, "How it answers a press.", "auto"),
        interval("interval", "The cooldown after a shot.", 0.1),
        whole("ammo_cost", "Rounds that a shot spends.", 1),
        seconds("windup", "Delay before a press's first shot; release does not cancel it.", 0),
        flag("exclusive", "Exclusive modes share one cooldown.", True),
        block(
            "spread", "The random cone of a shot, as a half-angle.",
            cone("base", "At rest.", 0),
            cone("per_shot", "Added by each shot.", 0),
            Field("per_speed", REAL, "Added by the shooter's speed.", 0, Unit.DEGREES_PER_SPEED, 0,
                  MAX_SCALE),
            cone("max", "The widest; absent is no cap."),
            Field("recovery", REAL, "How fast what shots added drains away.", 0,
                  Unit.DEGREES_PER_SECOND, 0, MAX_SCALE),
            always=True,
        ),
        block(
            "recoil", "A Gaussian kick after each shot, which turns later ones.",
            Field("mean", ANGLES, "The mean kick.", (0, 0), Unit.DEGREES, -180, 180),
            Field("deviation", ANGLES, "Its standard deviation.", (0, 0), Unit.DEGREES, 0, 180),
            flag("bounded", "Keeps each kick within one deviation.", False),
            cone("max", "Caps the total on each axis; absent is no cap."),
            Field("recovery", REAL, "The total decays as exp(-recovery × t).", 0, Unit.PER_SECOND,
                  0, MAX_SCALE),
            flag("apply", "False only reports the total, for the game to apply.", True),
            Field("pattern", List(ANGLES, 256), "A fixed kick for each shot of a spray, under the "
                  "Gaussian one. The last repeats.", None, Unit.DEGREES, -180, 180),
            seconds("reset", "Standing ready and idle this long starts the pattern over, with a "
                    "total of 0.", 0.3),
        ),
        Field("lane", LANE_OVERRIDES, "Lane settings for this mode."),
        block(
            "burst", "For the `burst` trigger.",
            whole("count", "Shots in a burst.", 3, low=1, high=10_000),
            interval("gap", "Time between them.", 0.15),
            cone("spread_step", "Spread added for each earlier shot of the burst.", 0),
        ),
        block(
            "spinup", "For the `spinup` trigger.",
            Field("gaps", List(REAL, 256), "The first gaps between shots; then `interval`.", None,
                  Unit.SECONDS, MIN_INTERVAL, MAX_DURATION, always=True),
            seconds("spindown", "Standing ready and idle this long starts it over.", 0),
        ),
        block(
            "charge", "For the `charged` trigger.",
            interval("time", "How long a full charge takes.", 1),
            seconds("max_hold", "It shoots by itself after this long; absent is never."),
            scale("damage_scale", "At full charge."),
            scale("speed_scale", "At full charge.", high=1000),
            whole("rounds", "Rounds launched together at full charge.", 1, low=1, high=10_000),
            whole("ammo_cost", "What each round costs at full charge; by default the mode's."),
        ),
        block("beam", "For the `beam` trigger.", interval("period", "Time between traces.", 0.02)),
    ],
    merges=True,
)
WEAPON = Message(
    "weapon",
    "A weapon's definition.",
    [
        EXTENDS,
        META,
        whole("magazine", "Rounds that it holds; 0 needs no ammunition.", 0),
        whole("reserve", "Spare rounds that it comes with; -1 is endless.", -1, low=-1),
        Field("ammo_pool", NAME, "An actor's weapons that name the same pool share a reserve."),
        seconds("reload_time", "How long a reload takes.", 2),
        flag("auto_reload", "It reloads by itself when it runs short; with `regen`, only if this "
             "is given.", True),
        seconds("equip_time", "How long raising it takes.", 0.37),
        seconds("unequip_time", "How long lowering it takes.", 0.3),
        flag("switch_waits", "Lowering it ends no sooner than its cooldown.", True),
        point("muzzle", "[forward, right, up] from the eye.", (0, 0, 0)),
        Field("modes", List(MODE, MAX_MODES), "Its ways of firing, from mode 0.", always=True),
        whole("reload_rounds", "Loads this many each `reload_time`, until a shot interrupts.",
              low=1),
        block(
            "regen", "The magazine refills by itself, at no cost to the reserve.",
            needed(Field("rate", REAL, "Rounds a second.", None, Unit.PER_SECOND, 1e-4, 1000)),
            seconds("delay", "The pause after a shot.", 0),
            flag("lockout", "Once emptied it is overheated, until it is full.", False),
        ),
    ],
    merges=True,
)

HALF_SIZE = Field("half_size", VEC3, "Half its extent on each axis.", None, Unit.LENGTH, 0, EXTENT)
_CENTER = point("center", "[forward, right, up] from the feet.", (0, 0, 0))
_RADIUS = required(length("radius", "Its radius."))

SHAPE = Message("shape", "A hitbox: exactly one of `capsule`, `sphere` and `box`.", [
    label("zone", "What a hit here is called; by default `torso`."),
    Field("capsule", Message("capsule", "A capsule.", [
        required(point("a", "One end of its axis, [forward, right, up] from the feet.")),
        required(point("b", "The other end.")),
        _RADIUS,
    ]), "A capsule."),
    Field("sphere", Message("sphere", "A sphere.", [_CENTER, _RADIUS]), "A sphere."),
    Field("box", Message("box", "A box.", [
        _CENTER, required(HALF_SIZE), rotation("Turns it about its centre, in the frame's axes."),
    ]), "A box."),
    whole("bone", "An index into the actor's `bones`, from which its offsets then count.",
          high=MAX_BONES - 1),
    scale("damage_scale", "Scales a direct hit here: a guard or a weak spot.", None),
])
SHAPES = List(SHAPE, 64)

BODY = Message(
    "body",
    "An upright capsule, the hull, with optional hitboxes.",
    [
        META,
        positive(length("radius", "Of the hull.", 0.34, high=1000)),
        positive(length("height", "Of the hull, from the feet.", 1.8, high=1000)),
        length("eye", "Height of the eye; by default 8/9 of `height`.", high=1000),
        Field("shapes", SHAPES, "Hitboxes; without them the hull is hit."),
        length("legs_below", "A hit on the hull below this height is in the zone `legs`."),
        length("head_above", "A hit on the hull above this height is in the zone `head`."),
    ],
    merges=True,
)
MATERIAL = Message(
    "material",
    "What a level's or an obstacle's surface does to bullets and lanes.",
    [
        META,
        amount("resistance", "Power spent on each metre crossed; absent stops every bullet."),
        length("sheet_thickness", "Each face counts as this thick, instead of being measured."),
        Field("blocks", Flags(BLOCKS), "What it stands in the way of.", ("bullets", "lanes")),
        flag("solid", "False lets driven actors through.", True),
        flag("swallows", "A bullet ends here with no impact, splash or chain, as in a sky.", False),
    ],
    merges=True,
)

ARSENAL = Message("arsenal", "Definitions by name.", [
    Field("weapons", Map(WEAPON), "Weapons.", always=True),
    Field("bullets", Map(BULLET), "Bullets.", always=True),
    Field("bodies", Map(BODY), "Bodies.", always=True),
    Field("materials", Map(MATERIAL, TEXT), "Materials, named as levels name them.", always=True),
    Field("frame", FRAME, "The frame that these are written in, if not the world's own."),
])
