"""Worlds, and the actors and obstacles in them."""

from dataclasses import replace

from .arsenal import ARSENAL, HALF_SIZE, MAX_BONES, SHAPES
from .common import (
    FRAME, MAX_AMOUNT, MAX_ID, MAX_LABEL, MAX_SCALE, acceleration, amount, block, clock, direction,
    flag, identity, label, point, positive, required, rotation, scale, seconds, speed, velocity,
    whole,
)
from .events import WEAPON_STATE
from .hosting import HOSTING, IF_EPOCH, RECORDING_STATE, SIM_VERSION
from .lanes import LANE_OVERRIDES, LANE_RESULT, LANE_SETTINGS
from .model import BOOL, INT, NAME, REAL, TEXT, Field, List, Map, Message
from .movement import MOVEMENT
from .nodes import OWNER

MAX_WEAPONS = 64

_AMMO = whole("ammo", "Rounds in the magazine.")
_RESERVE = whole("reserve", "Spare rounds; -1 is endless.", low=-1)
_ROTATION = rotation("Turns the frame's axes into its own.")

BONE = Message("bone", "A bone in model space: the frame's x, y and z, from the actor's feet.", [
    point("position", "Of its origin.", (0, 0, 0)),
    replace(_ROTATION, default=(0, 0, 0, 1)),
], flat=True)

STOCK = Message("stock", "One weapon's ammunition.", [_AMMO, _RESERVE])
WEAPON_STATUS = Message("weapon_status", "The held weapon, now.", [
    required(Field("state", WEAPON_STATE, "What it is doing.")),
    required(_AMMO),
    required(_RESERVE),
    required(seconds("held_for", "How long a charge, or else a trigger, has been held.")),
    seconds("ready_in", "Until its soonest mode could shoot; absent if none ever could."),
])
ACTIVE_EFFECT = Message("active_effect", "An effect that is on an actor.", [
    required(Field("name", NAME, "The effect.")),
    required(seconds("remaining", "Until it ends.")),
    required(whole("stacks", "How many it has.")),
    identity("attacker", "Who last applied it."),
])
DEFENSES = [
    Field("resist", Map(REAL, TEXT, 64), "Damage scale by damage type; 1 if absent.", low=0,
          high=MAX_SCALE),
    Field("armor_zones", List(TEXT, 64), "The zones that armour covers from direct hits; absent is "
          "all.", high=MAX_LABEL),
    block(
        "shield", "It takes damage before armour and health do, and comes back.",
        amount("max", "When full.", 0),
        seconds("delay", "From the latest damage until it starts to come back.", 0),
        amount("rate", "How much comes back each second.", 0),
        amount("value", "What is left; at first, `max`."),
    ),
]

ACTOR = Message(
    "actor",
    "Someone who shoots or is shot. An entry creates the actor or updates the fields it names.",
    [
        required(identity("id", "Chosen by the caller.")),
        label("name", "For people to read."),
        Field("team", INT, "With none it is nobody's friend.", low=-MAX_ID, high=MAX_ID),
        flag("ai", "It has no client, so it gets no `prediction` events.", False),
        Field("lane", LANE_OVERRIDES, "Lane settings for this shooter."),
        seconds("rewind", "How long ago its shots see the world, for lag compensation.", 0),
        point("position", "Of the feet.", (0, 0, 0)),
        velocity("velocity", "It keeps this while it is given no position."),
        direction("aim", "By default the frame's forward."),
        replace(_ROTATION, help="Turns its hitboxes; with none it faces its aim."),
        Field("body", NAME, "Its hull and hitboxes.", "human"),
        Field("shapes", SHAPES, "Posed hitboxes, which replace the body's."),
        identity("mount", "The actor that it rides."),
        flag("teleport", "It jumps to `position` instead of moving there."),
        Field("health", REAL, "0 or less kills.", 100, low=-MAX_AMOUNT, high=MAX_AMOUNT),
        replace(amount("max_health", "By default 100, or more if it was created with more."),
                positive=True),
        amount("armor", "Absorbs a share of damage while it lasts.", 0),
        flag("alive", "False kills. Only `respawn` revives.", True),
        flag("respawn", "Begins a new life, with full health and ammunition."),
        Field("protected", BOOL, "Hits do 0, until its first shot.", False, c_name="is_protected"),
        Field("weapons", List(NAME, MAX_WEAPONS), "What it carries.", always=True),
        Field("held", NAME, "The weapon in hand, at once and ready; at first, the first."),
        Field("inventory", Map(STOCK, NAME, MAX_WEAPONS), "Ammunition by weapon."),
        point("muzzle", "Where shots leave: an offset from `position`, in world axes."),
        point("muzzle_local", "Or [forward, right, up] from the eye."),
        Field("fire_rate_scale", REAL, "Divides the time between shots.", 1, low=0.001, high=1000),
        scale("damage_scale", "Scales the damage of its shots."),
        flag("firing_disabled", "Refuses fire and cancels what the weapon was doing.", False),
        flag("emoting", "Refuses fire.", False),
        flag("feigning_death", "Refuses one press, which ends the feint.", False),
        replace(velocity("derived_velocity", "Taken from its last move."), read_only=True),
        Field("weapon_status", WEAPON_STATUS, "The held weapon, now.", read_only=True),
        Field("last_lane", LANE_RESULT, "The answer to its latest lane query.", read_only=True),
        flag("driven", "The service moves it, as `move` commands tell it to."),
        Field("movement", MOVEMENT, "How it moves while it is driven.", deferred=True),
        replace(flag("on_ground", "Whether a driven actor stands on something."), read_only=True),
        Field("bones", List(BONE, MAX_BONES), "Its skeleton's pose, for shapes with a `bone`."),
        *DEFENSES,
        scale("spread_scale", "Scales the spread of its shots, as for a crouch or a scope.", None),
        Field("effects", List(ACTIVE_EFFECT), "Absent if it has none.", read_only=True),
        replace(scale("speed_scale", "For its effects, if it is not 1.", None), read_only=True),
    ],
    merges=True,
    packed_first=("id", "position", "aim", "velocity"),
)
OBSTACLE = Message(
    "obstacle",
    "A box by `min` and `max`; or a `half_size`, `mesh` or `shapes`, at `center` and `rotation`.",
    [
        required(identity("id", "Chosen by the caller.")),
        point("min", "Its least corner."),
        point("max", "Its greatest corner."),
        point("center", "A box's centre, or the origin of its `mesh` or `shapes`."),
        HALF_SIZE,
        _ROTATION,
        label("material", "What it is made of, where its `mesh` does not say."),
        flag("teleport", "It jumps to its new place instead of moving there."),
        Field("mesh", NAME, "An uploaded level to take as its shape, which it pins by digest."),
        Field("mesh_digest", TEXT, "The level that `mesh` pinned. Sent back, it stands in for a "
              "name that has gone.", high=32),
        Field("shapes", SHAPES, "Solids, with offsets from `center`."),
        positive(amount("health", "What it has left. With none it cannot be broken.")),
        Field("on_break", NAME, "A bullet that it launches from its centre when it breaks."),
        Field("team", INT, "Makes it a barrier, which this team's bullets, splash and lanes pass.",
              low=-MAX_ID, high=MAX_ID),
    ],
    merges=True,
)
RULES = Message(
    "rules",
    "A world's rules.",
    [
        acceleration("gravity", "Downwards.", 9.81),
        scale("friendly_fire", "Scales damage to friends."),
        scale("self_damage", "Scales damage to the attacker."),
        scale("armor_absorb", "The share of damage that armour takes.", 0.66, high=1),
        flag("track_health", "False: hits report damage and take no health.", True),
        seconds("max_rewind", "The longest rewind.", 0.5, high=60),
        seconds("fire_grace", "`fire` is accepted this long before the weapon is ready.", 0.05),
        speed("teleport_speed", "A sudden move that is faster is a jump.", 100),
        seconds("prediction_timeout", "A prediction unfired for this long is denied.", 1),
        Field("allies", List(List(INT, 64), 64), "Groups of teams that are friends.", low=-MAX_ID,
              high=MAX_ID, always=True),
        velocity("wind", "The air's velocity, for bullets with `ballistics` or `drag`."),
    ],
    merges=True,
)

_RULES = Field("rules", RULES, "Its rules.", always=True)
_LANE = Field("lane", LANE_SETTINGS, "Its lane settings.", always=True)
_FRAME = Field("frame", FRAME, "The unit and axes of everything sent and received.", "default")
_SEED = Field("seed", INT, "All of its randomness follows from this.", 0)
_LEVEL = Field("level", NAME, "The level, which it pins by digest.")
ACTORS = Field("actors", List(ACTOR), "Actors to create or update.", deferred=True)
OBSTACLES = Field("obstacles", List(OBSTACLE), "Obstacles to create or update.", deferred=True)

_READ_BACK = [
    Field(name, kind, "Ignored, so that a world that was read can be sent again.", read_only=True)
    for name, kind in (("id", TEXT), ("epoch", INT), ("hash", TEXT), ("level_digest", TEXT),
                       ("sim_version", INT))
]
_OWNER_READ_BACK = replace(OWNER, help="Ignored.", read_only=True)
_RECORDING = Field("recording", RECORDING_STATE, "Absent without `record`.")
_RECORDING_READ_BACK = replace(_RECORDING, help="Ignored.", read_only=True)

WORLD_CREATE = Message("world_create", "A new world.", [
    Field("name", NAME, "Its id, after any `NODE.`; by default a fresh one."),
    _SEED,
    clock("time", "Where its clock starts.", 0),
    _FRAME,
    _LEVEL,
    _RULES,
    _LANE,
    Field("arsenal", ARSENAL, "Adds definitions, or replaces them by name.", deferred=True),
    ACTORS,
    OBSTACLES,
    *_READ_BACK,
    *HOSTING.fields,
    _OWNER_READ_BACK,
    _RECORDING_READ_BACK,
])
WORLD_UPDATE = Message(
    "world_update",
    "Changes to a running world.",
    [
        Field("rules", RULES, "Merged into its rules.", deferred=True),
        Field("lane", LANE_SETTINGS, "Merged into its lane settings.", deferred=True),
        Field("arsenal", ARSENAL, "Merged into its definitions.", deferred=True),
        *_READ_BACK,
        *(replace(field, help="Ignored here.", default=None, deferred=False, read_only=True)
          for field in (_SEED, clock("time", ""), _FRAME, _LEVEL, ACTORS, OBSTACLES,
                        *HOSTING.fields)),
        _OWNER_READ_BACK,
        _RECORDING_READ_BACK,
        IF_EPOCH,
        Field("if_tuning_hash", TEXT, "Only if this is still a view's `tuning_hash`; otherwise 409 "
              "`changed`.", high=32),
    ],
    merges=True,
)
WORLD = Message("world", "A world as it is now.", [
    required(Field("id", TEXT, "Its name in every call.")),
    required(Field("epoch", INT, "Differs each time the world is replaced.")),
    required(clock("time", "Its clock.")),
    _SEED,
    _FRAME,
    _LEVEL,
    Field("level_digest", TEXT, "The level that it pinned."),
    _RULES,
    _LANE,
    required(Field("actors", List(ACTOR), "In order of id.")),
    required(Field("obstacles", List(OBSTACLE), "In order of id.")),
    Field("hash", TEXT, "Worlds that share it will behave the same, under one `sim_version`."),
    SIM_VERSION,
    Field("hosting", HOSTING, "How the daemon keeps it.", required=True, inline=True),
    OWNER,
    _RECORDING,
    Field("arsenal", ARSENAL, "Its own definitions, as they were written.", as_written=True),
])
WORLD_DELETE = Message("world_delete", "When a world may be deleted, and what is answered.", [
    Field("if_hash", TEXT, "Only if this is still its `hash`; otherwise 409 `changed`.", high=32),
    IF_EPOCH,
    Field("brief", BOOL, "Answer faster, with no `hash`, actors or obstacles, and zeros for its "
          "`seed`, `rules` and `lane`.", default=False),
])
