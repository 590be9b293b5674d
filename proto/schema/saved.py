"""A world's state as it is saved. A field's place is its number in stored files: append only.

Most fields are members of the simulation's structs (see state.py), and are saved by being declared
here. Those made by `_by_hand` or `Field` are lists and references, which service/sim/save handles.
"""

from .arsenal import ARSENAL, MAX_BONES, MAX_MODES
from .common import ARC, FRAME, MAX_ID, MAX_LABEL, MAX_ROUNDS
from .events import EVENT, WEAPON_STATE
from .lanes import LANE_OVERRIDES, LANE_RESULT, LANE_SETTINGS
from .limits import SIM_LIMITS
from .model import BOOL, INT, NAME, QUAT, REAL, TEXT, VEC3, Field, List, Message, Type
from .movement import MOVEMENT
from .state import MOST_COUNT, MOST_NS, MOST_REAL, Struct
from .statistics import STATS
from .worlds import DEFENSES, MAX_WEAPONS, OBSTACLE, RULES


def _by_hand(name: str, kind: Type, help: str, low: float | None = None,
             high: float | None = None) -> Field:
    return Field(name, kind, help, low=low, high=high, required=True)


def _id(name: str, help: str) -> Field:
    return _by_hand(name, INT, help, 0, MOST_COUNT)


def _time(name: str, help: str) -> Field:
    return _by_hand(name, INT, help, -MOST_NS, MOST_NS)


def _vector(name: str, help: str, most: float = MOST_REAL) -> Field:
    return _by_hand(name, VEC3, help, -most, most)


def _as_given(name: str, kind: Type, help: str = "As given.") -> Field:
    return Field(name, kind, help, required=True, deferred=True)


def _saved(name: str, help: str, *fields: Field) -> Message:
    return Message(f"saved_{name}", help, fields)


# ---- Actors

allegiance = Struct("allegiance")
_SIDE = _saved(
    "allegiance", "Whose side someone is on.",
    allegiance.whole("id", "0 for a shot without an owner, or whose owner has left.", high=MAX_ID),
    allegiance.whole("mount", "0 if on foot.", high=MAX_ID),
    allegiance.whole("team", "If it has one.", -MAX_ID, MAX_ID),
    allegiance.flag("has_team", "Without one it is nobody's friend."),
)

hitbox = Struct("hitbox")
_HITBOX = _saved(
    "hitbox", "A hitbox.",
    hitbox.vector("a", "One end of a capsule, or a box's centre: [forward, right, up].", 1e8),
    hitbox.vector("b", "The other end, or the box's half size.", 1e8),
    hitbox.real("radius", "Of a capsule. A sphere is one whose ends are equal.", high=1e8),
    hitbox.flag("is_box", "Otherwise it is a capsule."),
    hitbox.text("zone", "What a hit here is called."),
    hitbox.rotation("rotation", "Of a box, about its centre."),
    hitbox.whole("bone", "What its offsets count from; -1 is the feet.", -1, MAX_BONES - 1, -1),
    hitbox.real("damage_scale", "Of a direct hit here.", high=1e6, default=1),
)
_TRANSFORM = _saved(
    "transform", "A place and a rotation.",
    _vector("position", "Of its origin."), _by_hand("rotation", QUAT, "Of unit length.", -2, 2),
)
pose, hull = Struct("pose"), Struct("hull")
_POSE = _saved(
    "pose", "An actor's form at one moment.",
    _vector("position", "Of the feet. In a keyframe, only if the actor has no `waypoints`."),
    pose.vector("aim", "Of unit length.", 2),
    Field("rotation", QUAT, "Absent if it faces its aim.", low=-2, high=2),
    hull.real("radius", "Of the capsule.", high=1e6),
    hull.real("height", "From the feet.", high=1e6),
    hull.real("legs_below", "A hit below this height is on the legs.", -1e9, 1e9),
    hull.real("head_above", "A hit above this height is on the head.", -1e9, 1e9),
    pose.flag("is_posed", "Its hitboxes came from the game, and not from its body."),
    _by_hand("hitboxes", List(_HITBOX, 64), "None if they are the same as before."),
    _by_hand("same_hitboxes", BOOL, "They are the previous keyframe's; the first, the actor's."),
    _by_hand("bones", List(_TRANSFORM, MAX_BONES), "In model space."),
)
_KEYFRAME = _saved(
    "keyframe", "A past pose.", _time("time_ns", "When."), _by_hand("pose", _POSE, "What."),
)
waypoint = Struct("waypoint")
_WAYPOINT = _saved(
    "waypoint", "A past position.",
    waypoint.time("time_ns", "When."), waypoint.vector("position", "Of the feet."),
)

options = Struct("shot_options")
_OPTIONS = _saved(
    "shot_options", "What a press asked for.",
    options.whole("aim", "Which of the others says where to shoot.", high=3, c_type="aim_kind"),
    options.choice("arc", ARC, "For a point or a target."),
    options.vector("vector", "The direction or the point.", 1e8),
    options.whole("target", "An actor, or 0."),
    options.whole("lock", "Whom to home on, or 0."),
    options.whole("prediction", "A pending prediction's serial, or 0."),
    options.whole("rewind_ns", "Negative for the actor's own.", -1, 10**15),
    options.flag("only_if_clear", "Each shot needs a flight check."),
    options.text("zone", "Of the target, or NULL for its centre."),
    options.flag("wants_advice", "A withheld shot says how long to wait and where to step."),
)
trigger, cycle = Struct("trigger"), Struct("cycle")
_MODE = _saved(
    "mode", "One mode's trigger and cycle.",
    trigger.part("pending", _OPTIONS, "What the press asked for."),
    trigger.time("pressed_ns", "When it was pressed."),
    trigger.time("retry_ns", "A withheld shot is not tried again before this."),
    trigger.flag("is_held", "It has not been released."),
    trigger.flag("is_queued", "A `fire` was accepted within the grace, and is owed."),
    trigger.flag("is_spent", "A `single` press has had its shot."),
    trigger.flag("is_wound", "This press has had its wind-up."),
    trigger.flag("is_dry", "This press has had its `dry_fire`."),
    cycle.part("options", _OPTIONS, "Of the press that began it."),
    cycle.whole("phase", "What it is in the middle of.", high=4, c_type="phase"),
    cycle.time("began_ns", "When a charge began."),
    cycle.due("due_ns", "When the phase moves on."),
    cycle.whole("shots", "How many of a burst have been fired."),
)
slot, recoil = Struct("weapon_slot"), Struct("recoil")
_SLOT = _saved(
    "slot", "A weapon that is carried.",
    _by_hand("weapon", NAME, "Its definition."),
    slot.whole("ammo", "Rounds in the magazine.", high=MAX_ROUNDS),
    slot.whole("reserve", "Spare rounds; -1 is endless.", -1, MAX_ROUNDS),
    slot.time("shared_ready_ns", "When the exclusive modes' cooldown ends."),
    slot.whole("shared_mode", "Which of them started it.", high=MAX_MODES - 1),
    _by_hand("ready_ns", List(INT, MAX_MODES), "When each mode's cooldown ends.", -MOST_NS,
             MOST_NS),
    _by_hand("spun", List(INT, MAX_MODES), "Spin-up gaps that each has been through.", 0,
             MAX_ROUNDS),
    recoil.time("time_ns", "The rest is as of this time."),
    recoil.angles("recoil", "The total of the kicks."),
    recoil.real("recoil_recovery", "How fast that decays."),
    recoil.real("bloom", "The spread that shots have added."),
    recoil.real("bloom_recovery", "How fast that drains away."),
    slot.count("pattern_step", "How far its recoil pattern has got."),
    slot.due("regen_ns", "When its `regen` next brings a round."),
    slot.flag("is_overheated", "It is locked out until it is full."),
)
prediction = Struct("prediction")
_PREDICTION = _saved(
    "prediction", "A prediction that awaits its answer.",
    prediction.whole("serial", "By which shot options refer to it."),
    prediction.whole("id", "The client's.", -MAX_ID, MAX_ID),
    prediction.time("deadline_ns", "When it times out."),
)
loadout = Struct("loadout")
_LOADOUT = _saved(
    "loadout", "An actor's weapons.",
    _by_hand("slots", List(_SLOT, MAX_WEAPONS), "What he carries."),
    loadout.whole("held", "An index into the slots.", high=MAX_WEAPONS - 1, c_type="size_t"),
    loadout.whole("next", "What a switch will raise; otherwise `held`.", high=MAX_WEAPONS - 1,
                  c_type="size_t"),
    loadout.choice("state", WEAPON_STATE, "Of the held weapon."),
    loadout.time("state_ends_ns", "While equipping, unequipping or reloading."),
    loadout.due("due_ns", "When the weapon next needs attention."),
    loadout.flag("wants_reload", "A reload waits for the weapon to come to rest."),
    loadout.whole("shots_fired", "It seeds the next shot's randomness."),
    loadout.whole("spawns", "It seeds the next spawn's."),
    _by_hand("modes", List(_MODE, MAX_MODES), "As far as the last that is in use."),
    _by_hand("predictions", List(_PREDICTION, 16), "Oldest first."),
    _by_hand("dropped", List(_SLOT, MAX_WEAPONS), "Weapons that were dropped while cooling."),
)
effect = Struct("effect")
_EFFECT = _saved(
    "effect", "An effect on an actor.",
    effect.whole("id", "It orders effects that are due together."),
    _id("batch", "Whose attack applied it."),
    effect.whole("bullet_id", "The bullet that applied it."),
    effect.whole("index", "Among that attack's effects.", c_type="size_t"),
    effect.time("ticks_ns", "When it next ticks."),
    effect.time("ends_ns", "When it ends."),
    effect.whole("stacks", "How many it has.", 1, 100, 1),
)
character = Struct("character")
_CHARACTER = _saved(
    "character", "How the service moves an actor.",
    _as_given("rules", MOVEMENT),
    character.vector("heading", "Level and of unit length, or zero to stand.", 2),
    character.vector("velocity", "At the start of the step, less `ground_velocity`.", 1e7),
    character.vector("end_velocity", "The same, at its end.", 1e7),
    character.vector("push", "From hits. It joins the velocity when the step ends.", 1e7),
    character.flag("is_on", "The actor is driven."),
    character.flag("runs", "It was told to run."),
    character.flag("wants_jump", "It will jump once it is on the ground."),
    character.flag("is_grounded", "At the start of the step."),
    character.flag("ends_grounded", "At its end."),
    character.flag("is_resting", "Its steps are skipped, since they would change nothing."),
    character.vector("ground_velocity", "Of the mover that it stands on.", 1e7),
    character.text("wanted_body", "A body that there is no headroom for yet, or NULL."),
)
actor, vitals = Struct("actor"), Struct("vitals")
_ACTOR = _saved(
    "actor", "An actor.",
    actor.part("side", _SIDE, "His id, team and mount."),
    Field("name", TEXT, "Absent if he has none.", high=MAX_LABEL),
    _by_hand("body", NAME, "Its definition."),
    _by_hand("pose", _POSE, "Now."),
    actor.time("anchor_ns", "When he was at `position`."),
    actor.time("born_ns", "When this life began."),
    actor.vector("velocity", "Since `anchor_ns`.", 1e8),
    actor.vector("muzzle", "From the feet, in world axes.", 1e8),
    actor.vector("muzzle_local", "From the eye: [forward, right, up].", 1e8),
    actor.whole("life", "Unique in the world, to each life of each actor."),
    actor.whole("rewind_ns", "His lag compensation.", high=10**15),
    vitals.real("health", "Positive while he lives."),
    vitals.real("armor", "What is left of it."),
    actor.real("max_health", "It bounds healing."),
    actor.real("damage_scale", "For his shots."),
    actor.real("fire_rate_scale", "It divides the time between shots.", 0.001, 1000),
    vitals.flag("is_alive", "Whether he is."),
    vitals.flag("is_protected", "Hits do nothing to him."),
    vitals.flag("is_feigning", "He is feigning death."),
    actor.flag("is_derived", "`velocity` came from a move, and lapses."),
    actor.flag("has_muzzle", "`muzzle` applies."),
    actor.flag("has_muzzle_local", "`muzzle_local` applies."),
    actor.flag("is_ai", "He gets no `prediction` events."),
    actor.flag("is_disabled", "His firing is."),
    actor.flag("is_emoting", "Whether he is."),
    _by_hand("lane", LANE_OVERRIDES, "As given."),
    _by_hand("loadout", _LOADOUT, "His weapons."),
    _by_hand("history", List(_KEYFRAME), "Oldest first."),
    _by_hand("effects", List(_EFFECT), "In the order that they were applied."),
    Field("character", _CHARACTER, "Absent unless he is driven or has `movement`."),
    _by_hand("waypoints", List(_WAYPOINT), "Oldest first."),
    actor.vector("last_move", "The velocity of his latest move, even if it was taken as a jump."),
    vitals.whole("pushed_by", "Who last pushed him, if he has not been at rest since; or 0."),
    actor.flag("is_reported", "His last place came between a clock's ticks, and the rest apply."),
    actor.vector("reported_position", "That place."),
    actor.vector("reported_velocity", "Of the move to it, even if it was taken as a jump."),
    actor.time("reported_ns", "When it came."),
    actor.time("overdue_ns", "When he stops going on from it."),
    Field("defense", Message("defense", "What protects an actor.", DEFENSES, merges=True),
          "Absent if he has none."),
    vitals.real("shield", "What was left of it at `shield_ns`."),
    vitals.time("shield_ns", "When it starts to come back."),
    actor.real("spread_scale", "For his shots.", high=1e6, default=1),
)

# ---- Obstacles

_SPAN = _saved(
    "motion_span", "How an obstacle moved from one time on.",
    _time("starts_ns", "When it began."), _by_hand("start", _TRANSFORM, "Where it was then."),
    _vector("velocity", "Of its origin."), _vector("spin", "About its origin."),
)
obstacle = Struct("obstacle")
_OBSTACLE = _saved(
    "obstacle", "An obstacle, or one that has gone but that a rewind can still meet.",
    _as_given("given", OBSTACLE),
    obstacle.time("born_ns", "When it appeared with this shape."),
    obstacle.due("gone_ns", "When it was removed or changed its shape."),
    obstacle.time("placed_ns", "When it was last given a place."),
    obstacle.vector("last_velocity", "Of its latest move, even if that was taken as a jump."),
    obstacle.vector("last_spin", "Of the same."),
    _by_hand("spans", List(_SPAN), "Oldest first; the last is the present one."),
)

# ---- Bullets

hit_entry = Struct("hit_entry")
_HIT_LIST = List(_saved(
    "hit_entry", "An entry of a hit list.",
    hit_entry.whole("target", "An actor's id, or a bullet's negated.", -MOST_COUNT),
    hit_entry.whole("life", "In which of his lives."),
    hit_entry.due("until_ns", "He may be touched again from this time on."),
))
volley = Struct("volley")
_VOLLEY = _saved(
    "volley", "How the later rounds of a weapon's staggered launch find the muzzle and the aim.",
    volley.flag("is_on", "Otherwise they leave from where the first did."),
    volley.whole("aim", "As in the shot's options.", high=3, c_type="aim_kind"),
    volley.vector("vector", "The direction, or the point that it was aimed at.", 1e9),
    volley.whole("target", "An actor, or 0."),
    volley.whole("target_life", "His life."),
    volley.vector("offset", "The weapon's own muzzle.", 1e8),
    volley.vector("sight", "The line of sight when the first round left.", 2),
    volley.real("speed_scale", "The shot's.", high=1e4),
)
shot, terms = Struct("shot"), Struct("shot_terms")
_SHOT = _saved(
    "shot", "A shot that still has bullets or effects.",
    shot.whole("id", "Its `shot_id`."),
    _id("arsenal", "An index into the world's."),
    shot.whole("bullets_made", "So far, against `max_chain_bullets`."),
    terms.whole("owner_life", "The life in which the owner fired it."),
    terms.whole("lock", "Whom it homes on, or 0."),
    terms.whole("lock_life", "His life."),
    terms.part("owner", _SIDE, "As he was at launch."),
    shot.vector("origin", "Where it left from."),
    shot.vector("direction", "Which way.", 2),
    terms.real("charge", "The damage scale of its charge."),
    terms.real("damage_scale", "The owner's."),
    terms.real("beam_share", "A beam's period over its interval; otherwise 1."),
    terms.whole("rewind_ns", "The lag compensation of its first batch.", high=10**15),
    terms.flag("was_cleared", "It passed `only_if_clear`."),
    _by_hand("struck", _HIT_LIST,
             "Whom its bullets that `seek` have hit and, if it was cleared, the friends harmed."),
    terms.whole("carrier", "The obstacle under the owner, which is not rewound; or 0."),
    terms.flag("is_from_muzzle", "It was not given an `origin`."),
    terms.part("volley", _VOLLEY, "For a staggered launch."),
)
_BATCH = _saved(
    "batch", "A launch that still has bullets or effects.",
    _id("id", "Its `batch_id`."), _id("shot", "What it is part of."),
    _id("parent_id", "The bullet that launched it, or 0."), _id("depth", "0 for a shot's first."),
    _by_hand("bullet", NAME, "Its definition."), _by_hand("hits", _HIT_LIST, "If it shares one."),
)
trajectory = Struct("trajectory")
_TRAJECTORY = _saved(
    "trajectory", "A bullet's present segment.",
    trajectory.vector("origin", "Where the segment starts."),
    trajectory.vector("direction", "Of unit length, even at rest.", 2),
    trajectory.vector("velocity", "The true one, at the segment's start.", 1e10),
    trajectory.vector("end_velocity", "And at its end.", 1e10),
    trajectory.real("speed", "The mean along the segment; 0 for a hitscan bullet.", high=1e10),
    trajectory.real("length", "Of the segment.", high=1e9),
    trajectory.real("travelled", "The path length before it.", high=1e9),
    trajectory.real("settled", "How far along it the bullet last met something.", high=1e9),
    trajectory.time("starts_ns", "When the segment starts."),
    trajectory.time("ends_ns", "When it ends."),
    trajectory.time("launch_ns", "When the bullet was launched, or will be."),
    trajectory.flag("is_last", "The bullet expires where the segment ends."),
    trajectory.flag("is_resting", "It lies on something, or is stuck to it."),
    trajectory.flag("is_locked_out", "It came within `stop_within`, and homes no more."),
    trajectory.whole("pieces", "Of equal time, if its speed changes along the segment.",
                     high=64, default=0, c_type="uint8_t"),
)
surface = Struct("surface")
_SURFACE = [
    surface.whole("obstacle", "0 for the level."),
    surface.count("part", "A mesh's material, or an index among an obstacle's solids."),
]
_WALL = _saved(
    "wall", "The wall that a bullet will meet.",
    *_SURFACE, _time("due_ns", "When."), _by_hand("distance", REAL, "Along the segment.", 0, 1e9),
    _vector("point", "On the wall."), _vector("normal", "Facing the bullet.", 2),
    Field("material", TEXT, "Absent if it has none.", high=MAX_LABEL),
)
crossing = Struct("crossing")
_CROSSING = _saved(
    "crossing", "A wall that a bullet is passing through.",
    *_SURFACE,
    crossing.real("enters", "The path length at which its centre enters."),
    crossing.real("leaves", "And leaves."),
    crossing.real("clears", "And at which all of it is out."),
    crossing.due("clears_ns", "For a moving mesh, when it is out, in place of `clears`."),
)
bullet, extras = Struct("bullet"), Struct("bullet_extras")
_BULLET = _saved(
    "bullet", "A bullet. State that only some bullets use belongs in `extras`.",
    bullet.whole("id", "Its `bullet_id`."),
    _id("batch", "Its launch."),
    extras.whole("rests_on", "The obstacle that it lies on or is stuck to, or 0."),
    bullet.bits("seed", "All of its randomness follows from this."),
    bullet.part("trajectory", _TRAJECTORY, "Its present segment."),
    Field("wall", _WALL, "Absent if the level is clear of its segment."),
    _by_hand("hits", _HIT_LIST, "Whom it has touched."),
    _by_hand("crossings", List(_CROSSING), "What it is passing through."),
    extras.due("emits_ns", "When its emitter next launches."),
    extras.real("actor_scale", "What passing actors has left of its damage.", default=1),
    extras.real("power_spent", "On walls."),
    extras.count("emitted", "Launches by its emitter."),
    extras.count("chained", "Launches by its chain."),
    extras.count("actors_hit", "Directly."),
    extras.count("bounces", "All of them, against `max_bounces`."),
    _by_hand("is_waiting", BOOL, "For its turn in a staggered launch."),
    extras.vector("perch", "Where it is, in the space of what it rests on."),
    extras.vector("perch_normal", "Of the surface, in that space; zero if it is not known.", 2),
    extras.flag("has_rested", "It came to rest once, so `bounce.count` no longer applies."),
    extras.count("stalls", "Bounces in a row that got it nowhere."),
    extras.real("bounced_at", "The path length at its latest bounce.", high=1e9),
    extras.due("met_ns", "When it last forgot a wall that it had passed; never if it has not."),
    extras.real("damage_taken", "Against its `shootable.health`."),
    extras.whole("stuck_to", "The actor that it is stuck to, or 0."),
    extras.whole("stuck_life", "His life."),
    extras.count("repeats", "How many chains with a `repeat` led to it."),
    extras.flag("was_sought", "It was aimed by a `seek`."),
)

# ---- Worlds

ids = Struct("id_counters")
_IDS = _saved(
    "id_counters", "The last of each that was handed out.",
    *(ids.whole(name, "The latest.")
      for name in ("seq", "shot", "batch", "bullet", "effect", "prediction", "life")),
    ids.whole("ownerless_spawn", "How many there were; it seeds the next."),
)
scene = Struct("scene")
SIMULATION = _saved(
    "simulation", "All that a world's requests have decided. Every list is in order of id.",
    _by_hand("frame", FRAME, "Its unit and axes."),
    scene.bits("seed", "All of the world's randomness follows from this."),
    _by_hand("now_ns", INT, "Its clock.", -4e18, 4e18),
    scene.time("history_starts_ns", "Nothing rewinds past this."),
    _by_hand("last_ids", _IDS, "Its id counters."),
    _as_given("rules", RULES),
    _as_given("lane", LANE_SETTINGS),
    _as_given("arsenals", List(ARSENAL), "The world's own definitions as written: the present "
              "ones, then those that shots in flight still use, oldest first. After the oldest, "
              "each need only hold what differs from the one before."),
    _as_given("still_obstacles", List(OBSTACLE), "Those that have no past and no motion."),
    _by_hand("actors", List(_ACTOR), "All of them."),
    _by_hand("shots", List(_SHOT), "Those that are not over."),
    _by_hand("batches", List(_BATCH), "Those that are not over."),
    _by_hand("bullets", List(_BULLET), "In flight or waiting."),
    _by_hand("obstacles", List(_OBSTACLE), "The others."),
    _by_hand("names", List(TEXT), "Those that count towards `max_names`, sorted.", high=MAX_LABEL),
    _by_hand("format", INT, "What its fields mean; 0 stands for 1. See save/migrate.c.", 0, 2),
)
_LAST_LANE = _saved(
    "last_lane", "An actor's latest verdict.",
    _id("actor", "Whose."), _by_hand("result", LANE_RESULT, "The verdict."),
)
SAVED_WORLD = _saved(
    "world", "A world, whole but for its level and meshes.",
    _by_hand("simulation", SIMULATION, "What its hash is taken of."),
    _by_hand("limits", SIM_LIMITS, "Those that it was created with."),
    _as_given("shared", ARSENAL, "The definitions that it started with, as written."),
    _by_hand("stats", STATS, "As in its dump."),
    _as_given("events", List(EVENT), "Its retained events."),
    _as_given("last_lanes", List(_LAST_LANE), "What actors last asked."),
)
