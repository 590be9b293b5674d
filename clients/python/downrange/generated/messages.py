# Generated from proto/schema by `make generate`. Do not edit.
"""Every request and reply, as the dictionary that its JSON would be."""

from typing import Any, Literal, Mapping, Sequence, TypedDict, Union

__all__ = [
    "Frame",
    "Rules",
    "LaneSettings",
    "Trigger",
    "Spread",
    "Recoil",
    "LaneOverrides",
    "Burst",
    "Spinup",
    "Charge",
    "Beam",
    "Mode",
    "Regen",
    "Weapon",
    "Grow",
    "ExtraTrace",
    "Late",
    "Toward",
    "Homing",
    "Bounce",
    "Launch",
    "Penetrate",
    "Relation",
    "Falloff",
    "Splash",
    "Effect",
    "Attack",
    "When",
    "Pose",
    "Chain",
    "Source",
    "Emitter",
    "Shootable",
    "Layer",
    "DragModel",
    "Ballistics",
    "Bullet",
    "Capsule",
    "Sphere",
    "Box",
    "Shape",
    "Body",
    "Blocks",
    "Material",
    "Arsenal",
    "Stock",
    "WeaponState",
    "WeaponStatus",
    "Verdict",
    "Cause",
    "Reason",
    "LaneResult",
    "Movement",
    "Bone",
    "Shield",
    "ActiveEffect",
    "Actor",
    "Obstacle",
    "ClockMode",
    "Node",
    "RecordingState",
    "WorldCreate",
    "WorldSummary",
    "WorldsReply",
    "Hosting",
    "World",
    "WorldUpdate",
    "WorldDelete",
    "Action",
    "Arc",
    "Command",
    "LaneQuery",
    "EventType",
    "SightQuery",
    "OddsQuery",
    "ThreatQuery",
    "Tick",
    "ShotEvent",
    "BulletSpawnEvent",
    "HitKind",
    "Factors",
    "HitEvent",
    "Outcome",
    "ImpactEvent",
    "ExplosionEvent",
    "Ending",
    "BulletEndEvent",
    "DeathEvent",
    "WeaponStateEvent",
    "ShotHeldEvent",
    "PredictionEvent",
    "MultiPressEvent",
    "DryFireEvent",
    "HealEvent",
    "EffectEvent",
    "OverloadEvent",
    "DamageEvent",
    "ObstacleHitEvent",
    "ObstacleBrokenEvent",
    "ReflectEvent",
    "EffectEndEvent",
    "Event",
    "CommandResult",
    "Rejection",
    "DrivenPose",
    "Sighting",
    "SightResult",
    "OddsResult",
    "Threat",
    "ThreatResult",
    "ActorStatus",
    "TickReply",
    "CommandReply",
    "LiveBullet",
    "BulletsReply",
    "Lanes",
    "LanesReply",
    "Ray",
    "Trace",
    "TraceKind",
    "RayHit",
    "TraceReply",
    "Sight",
    "SightReply",
    "Odds",
    "OddsReply",
    "Threats",
    "ThreatsReply",
    "AimReply",
    "EventsQuery",
    "EventsReply",
    "LaneStats",
    "BulletStats",
    "Stats",
    "FileFrame",
    "LevelUpload",
    "Bounds",
    "Omission",
    "LeftOut",
    "Level",
    "LevelsReply",
    "LevelQuery",
    "ProjectPosition",
    "VectorValue",
    "DistanceToLane",
    "DistanceValue",
    "ClassifyLane",
    "VerdictValue",
    "SidestepOffset",
    "WithinMuzzleClearance",
    "BoolValue",
    "SecondsUntilLaneClears",
    "SecondsValue",
    "MemoryStats",
    "ProcessDump",
    "ProcessLimits",
    "SimLimits",
    "Limits",
    "Fsync",
    "Info",
    "Health",
    "WorldCopy",
    "BatchTick",
    "Ticks",
    "Problem",
    "BatchOutcome",
    "TicksReply",
    "View",
    "Axes",
    "HullView",
    "BulletView",
    "FriendView",
    "LaneView",
    "ObstacleView",
    "SceneView",
    "RewindView",
    "ViewReply",
    "MeshQuery",
    "PageFile",
    "Drain",
    "DrainReply",
]


#: A game's unit and axes.
Frame = Literal["default", "unreal", "unity", "godot", "quake"]


class Rules(TypedDict, total=False):
    """A world's rules."""

    #: Downwards. (m/s², default 9.81)
    gravity: float
    #: Scales damage to friends. (default 1)
    friendly_fire: float
    #: Scales damage to the attacker. (default 1)
    self_damage: float
    #: The share of damage that armour takes. (default 0.66)
    armor_absorb: float
    #: False: hits report damage and take no health. (default true)
    track_health: bool
    #: The longest rewind. (s, default 0.5)
    max_rewind: float
    #: `fire` is accepted this long before the weapon is ready. (s, default 0.05)
    fire_grace: float
    #: A sudden move that is faster is a jump. (m/s, default 100)
    teleport_speed: float
    #: A prediction unfired for this long is denied. (s, default 1)
    prediction_timeout: float
    #: Groups of teams that are friends.
    allies: Sequence[Sequence[int]]
    #: The air's velocity, for bullets with `ballistics` or `drag`. (m/s)
    wind: Sequence[float]
    #: Fields to restore to their defaults.
    unset: Sequence[str]


class LaneSettings(TypedDict, total=False):
    """A world's lane settings."""

    #: A friend's body this near the lane blocks it. (m, default 0.55)
    radius: float
    #: A friend within this much more is grazed. (m, default 0.45)
    graze_margin: float
    #: A friend this near, in front, blocks the muzzle; 0 is off. (m, default 0.9)
    muzzle_clearance: float
    #: How far the lane runs on past its target. (m, default 0)
    overshoot: float
    #: How far ahead friends' motion is followed. (s, default 0.35)
    lookahead: float
    #: The longest step that advice may ask for. (m, default 4)
    max_sidestep: float
    #: Room beyond `radius` that a sidestep must win. (m, default 0.3)
    sidestep_clearance: float
    #: Whether a grazing lane may be fired along. (default false)
    allow_grazing: bool
    #: Whether a flight check lets the shooter be hurt. (default false)
    allow_self_damage: bool
    #: Whether the map is traced. (default true)
    check_geometry: bool
    #: Map traces until the clock moves; -1 is no cap. (default -1)
    max_traces_per_tick: int
    #: How long the map's answer is reused. (s, default 0.1)
    stale_after: float
    #: Fields to restore to their defaults.
    unset: Sequence[str]


#: How a mode answers its trigger.
Trigger = Literal["auto", "single", "burst", "spinup", "charged", "beam"]


class Spread(TypedDict, total=False):
    """The random cone of a shot, as a half-angle."""

    #: At rest. (degrees, default 0)
    base: float
    #: Added by each shot. (degrees, default 0)
    per_shot: float
    #: Added by the shooter's speed. (degrees per m/s, default 0)
    per_speed: float
    #: The widest; absent is no cap. (degrees)
    max: float
    #: How fast what shots added drains away. (degrees/s, default 0)
    recovery: float
    #: Fields to restore to their defaults.
    unset: Sequence[str]


class Recoil(TypedDict, total=False):
    """A Gaussian kick after each shot, which turns later ones."""

    #: The mean kick. (degrees, default [0, 0])
    mean: Sequence[float]
    #: Its standard deviation. (degrees, default [0, 0])
    deviation: Sequence[float]
    #: Keeps each kick within one deviation. (default false)
    bounded: bool
    #: Caps the total on each axis; absent is no cap. (degrees)
    max: float
    #: The total decays as exp(-recovery × t). (1/s, default 0)
    recovery: float
    #: False only reports the total, for the game to apply. (default true)
    apply: bool
    #: A fixed kick for each shot of a spray, under the Gaussian one. The last repeats. (degrees)
    pattern: Sequence[Sequence[float]]
    #: Standing ready and idle this long starts the pattern over, with a total of 0. (s, default
    #: 0.3)
    reset: float
    #: Fields to restore to their defaults.
    unset: Sequence[str]


class LaneOverrides(TypedDict, total=False):
    """Lane settings of a query, actor or mode. One that is absent or -1 is inherited."""

    #: A friend's body this near the lane blocks it. (m)
    radius: float
    #: A friend within this much more is grazed. (m)
    graze_margin: float
    #: A friend this near, in front, blocks the muzzle; 0 is off. (m)
    muzzle_clearance: float
    #: How far the lane runs on past its target. (m)
    overshoot: float
    #: How far ahead friends' motion is followed. (s)
    lookahead: float
    #: The longest step that advice may ask for. (m)
    max_sidestep: float
    #: Room beyond `radius` that a sidestep must win. (m)
    sidestep_clearance: float
    #: Whether a grazing lane may be fired along.
    allow_grazing: bool
    #: Whether a flight check lets the shooter be hurt.
    allow_self_damage: bool
    #: Whether the map is traced.
    check_geometry: bool
    #: Fields to restore to their defaults.
    unset: Sequence[str]


class Burst(TypedDict, total=False):
    """For the `burst` trigger."""

    #: Shots in a burst. (default 3)
    count: int
    #: Time between them. (s, default 0.15)
    gap: float
    #: Spread added for each earlier shot of the burst. (degrees, default 0)
    spread_step: float
    #: Fields to restore to their defaults.
    unset: Sequence[str]


class Spinup(TypedDict, total=False):
    """For the `spinup` trigger."""

    #: The first gaps between shots; then `interval`. (s)
    gaps: Sequence[float]
    #: Standing ready and idle this long starts it over. (s, default 0)
    spindown: float
    #: Fields to restore to their defaults.
    unset: Sequence[str]


class Charge(TypedDict, total=False):
    """For the `charged` trigger."""

    #: How long a full charge takes. (s, default 1)
    time: float
    #: It shoots by itself after this long; absent is never. (s)
    max_hold: float
    #: At full charge. (default 1)
    damage_scale: float
    #: At full charge. (default 1)
    speed_scale: float
    #: Rounds launched together at full charge. (default 1)
    rounds: int
    #: What each round costs at full charge; by default the mode's.
    ammo_cost: int
    #: Fields to restore to their defaults.
    unset: Sequence[str]


class Beam(TypedDict, total=False):
    """For the `beam` trigger."""

    #: Time between traces. (s, default 0.02)
    period: float
    #: Fields to restore to their defaults.
    unset: Sequence[str]


class Mode(TypedDict, total=False):
    """One way of firing a weapon."""

    #: What it launches; with none, the game deals with the `shot` event.
    bullet: str
    #: How it answers a press. (default "auto")
    trigger: Trigger
    #: The cooldown after a shot. (s, default 0.1)
    interval: float
    #: Rounds that a shot spends. (default 1)
    ammo_cost: int
    #: Delay before a press's first shot; release does not cancel it. (s, default 0)
    windup: float
    #: Exclusive modes share one cooldown. (default true)
    exclusive: bool
    #: The random cone of a shot, as a half-angle.
    spread: Spread
    #: A Gaussian kick after each shot, which turns later ones.
    recoil: Recoil
    #: Lane settings for this mode.
    lane: LaneOverrides
    #: For the `burst` trigger.
    burst: Burst
    #: For the `spinup` trigger.
    spinup: Spinup
    #: For the `charged` trigger.
    charge: Charge
    #: For the `beam` trigger.
    beam: Beam
    #: Fields to restore to their defaults.
    unset: Sequence[str]


class Regen(TypedDict, total=False):
    """The magazine refills by itself, at no cost to the reserve."""

    #: Rounds a second. (1/s)
    rate: float
    #: The pause after a shot. (s, default 0)
    delay: float
    #: Once emptied it is overheated, until it is full. (default false)
    lockout: bool
    #: Fields to restore to their defaults.
    unset: Sequence[str]


class Weapon(TypedDict, total=False):
    """A weapon's definition."""

    #: A definition whose fields this one starts from.
    extends: str
    #: The game's own data, kept and returned.
    meta: Any
    #: Rounds that it holds; 0 needs no ammunition. (default 0)
    magazine: int
    #: Spare rounds that it comes with; -1 is endless. (default -1)
    reserve: int
    #: An actor's weapons that name the same pool share a reserve.
    ammo_pool: str
    #: How long a reload takes. (s, default 2)
    reload_time: float
    #: It reloads by itself when it runs short; with `regen`, only if this is given. (default
    #: true)
    auto_reload: bool
    #: How long raising it takes. (s, default 0.37)
    equip_time: float
    #: How long lowering it takes. (s, default 0.3)
    unequip_time: float
    #: Lowering it ends no sooner than its cooldown. (default true)
    switch_waits: bool
    #: [forward, right, up] from the eye. (m, default [0, 0, 0])
    muzzle: Sequence[float]
    #: Its ways of firing, from mode 0.
    modes: Sequence[Mode]
    #: Loads this many each `reload_time`, until a shot interrupts.
    reload_rounds: int
    #: The magazine refills by itself, at no cost to the reserve.
    regen: Regen
    #: Fields to restore to their defaults.
    unset: Sequence[str]


class Grow(TypedDict, total=False):
    """`radius` changes linearly from launch."""

    #: The radius that it reaches. (m)
    radius: float
    #: How long that takes. (s)
    time: float
    #: Fields to restore to their defaults.
    unset: Sequence[str]


class ExtraTrace(TypedDict, total=False):
    """One more sphere that hits actors."""

    #: [forward, right, up] from the bullet's centre. (m, default [0, 0, 0])
    offset: Sequence[float]
    #: Its radius. (m, default 0)
    radius: float


class Late(TypedDict, total=False):
    """Other forces past a distance."""

    #: The path length at which they start. (m)
    after: float
    #: Its share of gravity.
    gravity_scale: float
    #: Along its heading; absent leaves it as it was. (m/s²)
    acceleration: float
    #: Fields to restore to their defaults.
    unset: Sequence[str]


#: What a homing bullet steers at.
Toward = Literal["lock", "aim"]


class Homing(TypedDict, total=False):
    """It turns towards its lock, or its owner's aim."""

    #: Its fastest turn. (degrees/s)
    turn_rate: float
    #: It flies unguided for this long. (s, default 0)
    start_after: float
    #: Once this near its lock's centre it turns no more. (m, default 0)
    stop_within: float
    #: With `aim`, the point that its owner aims at. (default "lock")
    toward: Toward
    #: Fields to restore to their defaults.
    unset: Sequence[str]


class Bounce(TypedDict, total=False):
    """It bounces off the map."""

    #: How many times; -1 is endless. (default -1)
    count: int
    #: Scales the whole velocity. (default 0.5)
    restitution: float
    #: A bounce that leaves it no faster brings it to rest. (m/s, default 0.1)
    rest_speed: float
    #: It also bounces off an actor whom it would end on. (default false)
    actors: bool
    #: Fields to restore to their defaults.
    unset: Sequence[str]


class Launch(TypedDict, total=False):
    """How a launch's bullets fan out."""

    #: [forward, right, up] from the launch point. (m, default [0, 0, 0])
    offset: Sequence[float]
    #: The fan's centre, to the right. (degrees, default 0)
    yaw: float
    #: Between neighbours. (degrees, default 0)
    yaw_step: float
    #: The fan's centre, upwards. (degrees, default 0)
    pitch: float
    #: Between neighbours. (degrees, default 0)
    pitch_step: float
    #: Each bullet's own random cone, as a half-angle. (degrees, default 0)
    spread: float
    #: Time between the bullets. (s, default 0)
    interval: float
    #: Fields to restore to their defaults.
    unset: Sequence[str]


class Penetrate(TypedDict, total=False):
    """What it passes through."""

    #: How many actors it passes; -1 is endless. (default 0)
    actors: int
    #: Without `power`, it passes every wall freely. (default false)
    map: bool
    #: What it can spend on crossing materials. (default 0)
    power: float
    #: Scales damage for each actor passed. (default 1)
    damage_scale: float
    #: Fields to restore to their defaults.
    unset: Sequence[str]


#: What an actor is to a bullet's owner.
Relation = Literal["enemy", "friend", "self"]


class Falloff(TypedDict, total=False):
    """Damage changes with path length."""

    #: Full damage up to here. (m, default 0)
    start: float
    #: `min_scale` from here on. (m)
    end: float
    #: The scale at `end`. (default 0)
    min_scale: float
    #: A curve in place of those: [length, scale] pairs, in order, joined by straight lines.
    points: Sequence[Sequence[float]]
    #: It scales the splash too. (default false)
    splash: bool
    #: Fields to restore to their defaults.
    unset: Sequence[str]


class Splash(TypedDict, total=False):
    """A blast wherever the bullet ends."""

    #: Within `inner_radius`. (default 0)
    damage: float
    #: Its reach, to a body's surface. (m)
    radius: float
    #: Full damage up to here. (m, default 0)
    inner_radius: float
    #: At `radius`. (default 0)
    min_damage: float
    #: Fields to restore to their defaults.
    unset: Sequence[str]


class _EffectRequired(TypedDict):
    #: An actor has one effect of a name at a time.
    name: str
    #: How long it lasts from its latest application. (s)
    duration: float


class Effect(_EffectRequired, total=False):
    """Something that lasts on an actor."""

    #: Dealt at each tick. (default 0)
    damage: float
    #: Time between ticks. (s, default 1)
    period: float
    #: Health given at each tick. (default 0)
    heal: float
    #: Scales his walking and running. (default 1)
    speed_scale: float
    #: Scales the damage of hits on him. (default 1)
    damage_taken: float
    #: Each application adds a stack, up to this many. (default 1)
    max_stacks: int


class Attack(TypedDict, total=False):
    """What a hit does."""

    #: For a direct hit, before every factor. (default 0)
    damage: float
    #: Health given to each actor hit, up to `max_health`. (default 0)
    heal: float
    #: Passed on as a hit's `damage_type`.
    type: str
    #: A change of velocity; negative pulls. (m/s, default 0)
    impulse: float
    #: Damage scale by zone; 1 if absent.
    zones: Mapping[str, float]
    #: Damage changes with path length.
    falloff: Falloff
    #: A blast wherever the bullet ends.
    splash: Splash
    #: Applied to each actor hit.
    effects: Sequence[Effect]
    #: Replaces the rule of this name.
    armor_absorb: float
    #: It takes over the projectiles that it touches. (default false)
    reflect: bool
    #: Fields to restore to their defaults.
    unset: Sequence[str]


#: When a chain goes on.
When = Literal["always", "hit_actor", "no_actor_hit", "impact", "expiry"]


#: Where a chained bullet starts, and its heading.
Pose = Literal["hit", "normal", "reflect", "source", "hit_owner_forward"]


class Chain(TypedDict, total=False):
    """What it launches when it ends."""

    #: The child.
    bullet: str
    #: The condition. (default "always")
    when: When
    #: Where the child starts. (default "hit")
    pose: Pose
    #: Test the condition at every hit instead. (default false)
    each_hit: bool
    #: Aim each child at the nearest actor within this whom the shot has not hit. (m)
    seek: float
    #: Lets the chain loop, and follows it this many times.
    repeat: int
    #: Fields to restore to their defaults.
    unset: Sequence[str]


#: Where an emitted bullet starts.
Source = Literal["parent", "shooter", "target"]


_EmitterKeywords = TypedDict("_EmitterKeywords", {"from": Source}, total=False)


class Emitter(_EmitterKeywords, total=False):
    """What it launches while it lives."""

    #: The child.
    bullet: str
    #: Time between launches. (s)
    interval: float
    #: Time to the first; by default `interval`. (s)
    delay: float
    #: They are scattered horizontally within this. (m, default 0)
    radius: float
    #: Their heading in world axes; by default the parent's. (direction)
    direction: Sequence[float]
    #: Aim each child at the nearest actor within this whom the shot has not hit. (m)
    seek: float
    #: Fields to restore to their defaults.
    unset: Sequence[str]


class Shootable(TypedDict, total=False):
    """Other shots can shoot it down."""

    #: The damage that it takes. (default 1)
    health: float
    #: The damage types that can; absent is all.
    by: Sequence[str]
    #: Launched in its place, as part of the attacker's shot.
    bullet: str
    #: Fields to restore to their defaults.
    unset: Sequence[str]


#: A kind of thing that can be hit.
Layer = Literal["map", "actors"]


#: A standard projectile's drag curve.
DragModel = Literal["g1", "g7"]


class Ballistics(TypedDict, total=False):
    """The drag of a real bullet, in standard air."""

    #: The standard projectile. (default "g1")
    model: DragModel
    #: Its ballistic coefficient for that model.
    coefficient: float
    #: Fields to restore to their defaults.
    unset: Sequence[str]


class Bullet(TypedDict, total=False):
    """A bullet's definition."""

    #: A definition whose fields this one starts from.
    extends: str
    #: The game's own data, kept and returned.
    meta: Any
    #: Covers its whole path in one instant. (default false)
    hitscan: bool
    #: The longest path. (m, default 1000)
    range: float
    #: Of the sphere that hits actors. (m, default 0)
    radius: float
    #: Of the sphere that hits the map; by default `radius`. (m)
    map_radius: float
    #: `radius` changes linearly from launch.
    grow: Grow
    #: More spheres that hit actors.
    traces: Sequence[ExtraTrace]
    #: At launch. (m/s, default 50)
    speed: float
    #: It expires after this long. (s, default 3)
    lifetime: float
    #: Its share of gravity. (default 0)
    gravity_scale: float
    #: Along its heading; negative slows it. (m/s², default 0)
    acceleration: float
    #: It flies no slower. (m/s, default 0)
    min_speed: float
    #: It flies no faster; absent is no cap. (m/s)
    max_speed: float
    #: Speed decays as exp(-drag × t). (1/s, default 0)
    drag: float
    #: The share of its launcher's velocity that it takes; true is 1. (default 0)
    inherit_velocity: float
    #: Other forces past a distance.
    late: Late
    #: It turns towards its lock, or its owner's aim.
    homing: Homing
    #: It bounces off the map.
    bounce: Bounce
    #: Bullets in one launch. (default 1)
    count: int
    #: How a launch's bullets fan out.
    launch: Launch
    #: What it passes through.
    penetrate: Penetrate
    #: A batch hits each actor as one bullet would. (default false)
    shared_hit_list: bool
    #: It hits an actor again this often; 0 is once only. (s, default 0)
    hit_cooldown: float
    #: It needs a clear line from its centre to what it touches. By default it does if it reaches
    #: wider than `map_radius` and lacks `penetrate.map`.
    needs_sight: bool
    #: Others are passed. (default ["enemy", "friend", "self"])
    affects: Sequence[Relation]
    #: What a hit does.
    attack: Attack
    #: What it launches when it ends.
    chain: Chain
    #: What it launches while it lives.
    emitter: Emitter
    #: The most bullets that one launch can make, children included. (read-only)
    worst_case_count: int
    #: With a `rewind`, a projectile is launched that long ago. (default true)
    catch_up: bool
    #: Other shots can shoot it down.
    shootable: Shootable
    #: What it sticks to instead of ending. (default [])
    stick: Sequence[Layer]
    #: It can hit its owner from this age on; absent is never. (s)
    hits_owner_after: float
    #: It flies this much of its path at once. (s, default 0)
    prestep: float
    #: It is smoke: lanes cannot see through its `radius`. (default false)
    blocks_sight: bool
    #: The drag of a real bullet, in standard air.
    ballistics: Ballistics
    #: Fields to restore to their defaults.
    unset: Sequence[str]


class Capsule(TypedDict):
    """A capsule."""

    #: One end of its axis, [forward, right, up] from the feet. (m)
    a: Sequence[float]
    #: The other end. (m)
    b: Sequence[float]
    #: Its radius. (m)
    radius: float


class _SphereRequired(TypedDict):
    #: Its radius. (m)
    radius: float


class Sphere(_SphereRequired, total=False):
    """A sphere."""

    #: [forward, right, up] from the feet. (m, default [0, 0, 0])
    center: Sequence[float]


class _BoxRequired(TypedDict):
    #: Half its extent on each axis. (m)
    half_size: Sequence[float]


class Box(_BoxRequired, total=False):
    """A box."""

    #: [forward, right, up] from the feet. (m, default [0, 0, 0])
    center: Sequence[float]
    #: Turns it about its centre, in the frame's axes.
    rotation: Sequence[float]


class Shape(TypedDict, total=False):
    """A hitbox: exactly one of `capsule`, `sphere` and `box`."""

    #: What a hit here is called; by default `torso`.
    zone: str
    #: A capsule.
    capsule: Capsule
    #: A sphere.
    sphere: Sphere
    #: A box.
    box: Box
    #: An index into the actor's `bones`, from which its offsets then count.
    bone: int
    #: Scales a direct hit here: a guard or a weak spot.
    damage_scale: float


class Body(TypedDict, total=False):
    """An upright capsule, the hull, with optional hitboxes."""

    #: The game's own data, kept and returned.
    meta: Any
    #: Of the hull. (m, default 0.34)
    radius: float
    #: Of the hull, from the feet. (m, default 1.8)
    height: float
    #: Height of the eye; by default 8/9 of `height`. (m)
    eye: float
    #: Hitboxes; without them the hull is hit.
    shapes: Sequence[Shape]
    #: A hit on the hull below this height is in the zone `legs`. (m)
    legs_below: float
    #: A hit on the hull above this height is in the zone `head`. (m)
    head_above: float
    #: Fields to restore to their defaults.
    unset: Sequence[str]


#: What a material can stop.
Blocks = Literal["bullets", "lanes"]


class Material(TypedDict, total=False):
    """What a level's or an obstacle's surface does to bullets and lanes."""

    #: The game's own data, kept and returned.
    meta: Any
    #: Power spent on each metre crossed; absent stops every bullet.
    resistance: float
    #: Each face counts as this thick, instead of being measured. (m)
    sheet_thickness: float
    #: What it stands in the way of. (default ["bullets", "lanes"])
    blocks: Sequence[Blocks]
    #: False lets driven actors through. (default true)
    solid: bool
    #: A bullet ends here with no impact, splash or chain, as in a sky. (default false)
    swallows: bool
    #: Fields to restore to their defaults.
    unset: Sequence[str]


class Arsenal(TypedDict, total=False):
    """Definitions by name."""

    #: Weapons.
    weapons: Mapping[str, Weapon]
    #: Bullets.
    bullets: Mapping[str, Bullet]
    #: Bodies.
    bodies: Mapping[str, Body]
    #: Materials, named as levels name them.
    materials: Mapping[str, Material]
    #: The frame that these are written in, if not the world's own.
    frame: Frame


class Stock(TypedDict, total=False):
    """One weapon's ammunition."""

    #: Rounds in the magazine.
    ammo: int
    #: Spare rounds; -1 is endless.
    reserve: int


#: What a weapon is doing.
WeaponState = Literal[
    "inactive",
    "equipping",
    "active",
    "charging",
    "firing",
    "reloading",
    "unequipping",
]


class _WeaponStatusRequired(TypedDict):
    #: What it is doing.
    state: WeaponState
    #: Rounds in the magazine.
    ammo: int
    #: Spare rounds; -1 is endless.
    reserve: int
    #: How long a charge, or else a trigger, has been held. (s)
    held_for: float


class WeaponStatus(_WeaponStatusRequired, total=False):
    """The held weapon, now."""

    #: Until its soonest mode could shoot; absent if none ever could. (s)
    ready_in: float


#: What a lane check found.
Verdict = Literal[
    "clear",
    "grazing",
    "blocked_by_friendly",
    "blocked_by_geometry",
    "muzzle_blocked",
]


#: Why a flight check denied a shot.
Cause = Literal["friend", "self", "allowance", "margin"]


#: Why a command, query, ray or entry was not carried out.
Reason = Literal[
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
]


class _LaneResultRequired(TypedDict):
    #: Clear, or grazing with `allow_grazing`.
    can_fire: bool


class LaneResult(_LaneResultRequired, total=False):
    """A verdict, or the `reason` that there is none."""

    #: The first that applies.
    verdict: Verdict
    #: The friend behind the verdict.
    blocker: int
    #: Why a flight check denies the shot, unless the map does.
    cause: Cause
    #: The least gap between the lane and a friend's body over the lookahead; absent if no friend
    #: counts. (m)
    closest_approach: float
    #: A step that opens a lane that friends deny; zero if none was found. (m)
    sidestep: Sequence[float]
    #: When the blocker will have left `radius`; -1 if he stands still or is coming further in.
    #: (s)
    seconds_until_clear: float
    #: The least wait after which no friend denies `can_fire`; -1 if over 10 s or unknown. (s)
    seconds_until_fire: float
    #: Whether the map had its say.
    geometry_checked: bool
    #: Whether the map's answer was reused.
    cached: bool
    #: Why it was not carried out; absent if it was.
    reason: Reason
    #: For an impossible value: which field, and what it may hold.
    detail: str


class Movement(TypedDict, total=False):
    """How a driven actor moves."""

    #: As seen from above. (m/s, default 3)
    walk_speed: float
    #: The same, with `run`. (m/s, default 6)
    run_speed: float
    #: On the ground, towards the velocity that it was told. (m/s², default 40)
    acceleration: float
    #: On the ground, with nowhere to go. (m/s², default 40)
    braking: float
    #: The share of `acceleration` that it has in the air. (default 0.25)
    air_control: float
    #: What a jump adds upwards. (m/s, default 4.5)
    jump_speed: float
    #: The tallest step that it walks up or down. (m, default 0.45)
    step_height: float
    #: The steepest ground that it stands on. (degrees, default 45)
    max_slope: float
    #: The share of a hit's `impulse` that joins its velocity. (default 1)
    impulse_scale: float
    #: Below this height it dies and stops. (m, default -1000)
    kill_height: float
    #: Fields to restore to their defaults.
    unset: Sequence[str]


class Bone(TypedDict, total=False):
    """A bone in model space: the frame's x, y and z, from the actor's feet."""

    #: Of its origin. (m, default [0, 0, 0])
    position: Sequence[float]
    #: Turns the frame's axes into its own. (default [0, 0, 0, 1])
    rotation: Sequence[float]


class Shield(TypedDict, total=False):
    """It takes damage before armour and health do, and comes back."""

    #: When full. (default 0)
    max: float
    #: From the latest damage until it starts to come back. (s, default 0)
    delay: float
    #: How much comes back each second. (default 0)
    rate: float
    #: What is left; at first, `max`.
    value: float
    #: Fields to restore to their defaults.
    unset: Sequence[str]


class _ActiveEffectRequired(TypedDict):
    #: The effect.
    name: str
    #: Until it ends. (s)
    remaining: float
    #: How many it has.
    stacks: int


class ActiveEffect(_ActiveEffectRequired, total=False):
    """An effect that is on an actor."""

    #: Who last applied it.
    attacker: int


class _ActorRequired(TypedDict):
    #: Chosen by the caller.
    id: int


class Actor(_ActorRequired, total=False):
    """Someone who shoots or is shot. An entry creates the actor or updates the fields it names."""

    #: For people to read.
    name: str
    #: With none it is nobody's friend.
    team: int
    #: It has no client, so it gets no `prediction` events. (default false)
    ai: bool
    #: Lane settings for this shooter.
    lane: LaneOverrides
    #: How long ago its shots see the world, for lag compensation. (s, default 0)
    rewind: float
    #: Of the feet. (m, default [0, 0, 0])
    position: Sequence[float]
    #: It keeps this while it is given no position. (m/s)
    velocity: Sequence[float]
    #: By default the frame's forward. (direction)
    aim: Sequence[float]
    #: Turns its hitboxes; with none it faces its aim.
    rotation: Sequence[float]
    #: Its hull and hitboxes. (default "human")
    body: str
    #: Posed hitboxes, which replace the body's.
    shapes: Sequence[Shape]
    #: The actor that it rides.
    mount: int
    #: It jumps to `position` instead of moving there.
    teleport: bool
    #: 0 or less kills. (default 100)
    health: float
    #: By default 100, or more if it was created with more.
    max_health: float
    #: Absorbs a share of damage while it lasts. (default 0)
    armor: float
    #: False kills. Only `respawn` revives. (default true)
    alive: bool
    #: Begins a new life, with full health and ammunition.
    respawn: bool
    #: Hits do 0, until its first shot. (default false)
    protected: bool
    #: What it carries.
    weapons: Sequence[str]
    #: The weapon in hand, at once and ready; at first, the first.
    held: str
    #: Ammunition by weapon.
    inventory: Mapping[str, Stock]
    #: Where shots leave: an offset from `position`, in world axes. (m)
    muzzle: Sequence[float]
    #: Or [forward, right, up] from the eye. (m)
    muzzle_local: Sequence[float]
    #: Divides the time between shots. (default 1)
    fire_rate_scale: float
    #: Scales the damage of its shots. (default 1)
    damage_scale: float
    #: Refuses fire and cancels what the weapon was doing. (default false)
    firing_disabled: bool
    #: Refuses fire. (default false)
    emoting: bool
    #: Refuses one press, which ends the feint. (default false)
    feigning_death: bool
    #: Taken from its last move. (m/s, read-only)
    derived_velocity: Sequence[float]
    #: The held weapon, now. (read-only)
    weapon_status: WeaponStatus
    #: The answer to its latest lane query. (read-only)
    last_lane: LaneResult
    #: The service moves it, as `move` commands tell it to.
    driven: bool
    #: How it moves while it is driven.
    movement: Movement
    #: Whether a driven actor stands on something. (read-only)
    on_ground: bool
    #: Its skeleton's pose, for shapes with a `bone`.
    bones: Sequence[Bone]
    #: Damage scale by damage type; 1 if absent.
    resist: Mapping[str, float]
    #: The zones that armour covers from direct hits; absent is all.
    armor_zones: Sequence[str]
    #: It takes damage before armour and health do, and comes back.
    shield: Shield
    #: Scales the spread of its shots, as for a crouch or a scope.
    spread_scale: float
    #: Absent if it has none. (read-only)
    effects: Sequence[ActiveEffect]
    #: For its effects, if it is not 1. (read-only)
    speed_scale: float
    #: Fields to restore to their defaults.
    unset: Sequence[str]


class _ObstacleRequired(TypedDict):
    #: Chosen by the caller.
    id: int


class Obstacle(_ObstacleRequired, total=False):
    """A box by `min` and `max`; or a `half_size`, `mesh` or `shapes`, at `center` and
    `rotation`."""

    #: Its least corner. (m)
    min: Sequence[float]
    #: Its greatest corner. (m)
    max: Sequence[float]
    #: A box's centre, or the origin of its `mesh` or `shapes`. (m)
    center: Sequence[float]
    #: Half its extent on each axis. (m)
    half_size: Sequence[float]
    #: Turns the frame's axes into its own.
    rotation: Sequence[float]
    #: What it is made of, where its `mesh` does not say.
    material: str
    #: It jumps to its new place instead of moving there.
    teleport: bool
    #: An uploaded level to take as its shape, which it pins by digest.
    mesh: str
    #: The level that `mesh` pinned. Sent back, it stands in for a name that has gone.
    mesh_digest: str
    #: Solids, with offsets from `center`.
    shapes: Sequence[Shape]
    #: What it has left. With none it cannot be broken.
    health: float
    #: A bullet that it launches from its centre when it breaks.
    on_break: str
    #: Makes it a barrier, which this team's bullets, splash and lanes pass.
    team: int
    #: Fields to restore to their defaults.
    unset: Sequence[str]


#: Who advances a world.
ClockMode = Literal["manual", "realtime"]


class Node(TypedDict, total=False):
    """One daemon of several, and how to call it without a proxy."""

    #: With a dot, it starts the `id` of each of its worlds.
    name: str
    #: The URL that it advertises for HTTP.
    http: str
    #: The URL that it advertises for nng.
    nng: str


class RecordingState(TypedDict):
    """How far a recording has come."""

    #: Its size, which `max_recording_bytes` limits. (bytes)
    bytes: int
    #: It takes no more changes, and the world goes on unrecorded.
    stopped: bool


class WorldCreate(TypedDict, total=False):
    """A new world."""

    #: Its id, after any `NODE.`; by default a fresh one.
    name: str
    #: All of its randomness follows from this. (default 0)
    seed: int
    #: Where its clock starts. (s, default 0)
    time: float
    #: The unit and axes of everything sent and received. (default "default")
    frame: Frame
    #: The level, which it pins by digest.
    level: str
    #: Its rules.
    rules: Rules
    #: Its lane settings.
    lane: LaneSettings
    #: Adds definitions, or replaces them by name.
    arsenal: Arsenal
    #: Actors to create or update.
    actors: Sequence[Actor]
    #: Obstacles to create or update.
    obstacles: Sequence[Obstacle]
    #: Ignored, so that a world that was read can be sent again. (read-only)
    id: str
    #: Ignored, so that a world that was read can be sent again. (read-only)
    epoch: int
    #: Ignored, so that a world that was read can be sent again. (read-only)
    hash: str
    #: Ignored, so that a world that was read can be sent again. (read-only)
    level_digest: str
    #: Ignored, so that a world that was read can be sent again. (read-only)
    sim_version: int
    #: Keep every change, for a replay. (default false)
    record: bool
    #: Delete it once no call has named it for this long; 0 is never. (s, default 0)
    idle_timeout: float
    #: `realtime`: the daemon advances it, and callers cannot. (default "manual")
    clock: ClockMode
    #: Ticks a second under a `realtime` clock. (1/s, default 60)
    tick_rate: float
    #: Ignored. (read-only)
    node: Node
    #: Ignored. (read-only)
    recording: RecordingState


class _WorldSummaryRequired(TypedDict):
    #: Its name in every call.
    id: str
    #: Differs each time the world is replaced.
    epoch: int
    #: Its clock. (s)
    time: float
    #: The unit and axes of everything sent and received.
    frame: Frame
    #: Its actors.
    actor_count: int
    #: Its bullets in flight.
    bullet_count: int
    #: Rises with each release that can alter an outcome.
    sim_version: int


class WorldSummary(_WorldSummaryRequired, total=False):
    """A world in brief, as its latest call left it."""

    #: The name that its level had.
    level: str
    #: The level that it pinned.
    level_digest: str
    #: It was set aside or cannot be written, and answers 503.
    unavailable: bool
    #: The daemon that holds it, if that has a name or advertises a URL.
    node: Node


class WorldsReply(TypedDict):
    """The worlds."""

    #: In order of id.
    worlds: Sequence[WorldSummary]


class Hosting(TypedDict):
    """How the daemon keeps a world."""

    #: Keep every change, for a replay. (default false)
    record: bool
    #: Delete it once no call has named it for this long; 0 is never. (s, default 0)
    idle_timeout: float
    #: `realtime`: the daemon advances it, and callers cannot. (default "manual")
    clock: ClockMode
    #: Ticks a second under a `realtime` clock. (1/s, default 60)
    tick_rate: float


class _WorldRequired(TypedDict):
    #: Its name in every call.
    id: str
    #: Differs each time the world is replaced.
    epoch: int
    #: Its clock. (s)
    time: float
    #: All of its randomness follows from this. (default 0)
    seed: int
    #: The unit and axes of everything sent and received. (default "default")
    frame: Frame
    #: Its rules.
    rules: Rules
    #: Its lane settings.
    lane: LaneSettings
    #: In order of id.
    actors: Sequence[Actor]
    #: In order of id.
    obstacles: Sequence[Obstacle]
    #: Rises with each release that can alter an outcome.
    sim_version: int
    #: Keep every change, for a replay. (default false)
    record: bool
    #: Delete it once no call has named it for this long; 0 is never. (s, default 0)
    idle_timeout: float
    #: `realtime`: the daemon advances it, and callers cannot. (default "manual")
    clock: ClockMode
    #: Ticks a second under a `realtime` clock. (1/s, default 60)
    tick_rate: float


class World(_WorldRequired, total=False):
    """A world as it is now."""

    #: The level, which it pins by digest.
    level: str
    #: The level that it pinned.
    level_digest: str
    #: Worlds that share it will behave the same, under one `sim_version`.
    hash: str
    #: The daemon that holds it, if that has a name or advertises a URL.
    node: Node
    #: Absent without `record`.
    recording: RecordingState
    #: Its own definitions, as they were written.
    arsenal: Arsenal


class WorldUpdate(TypedDict, total=False):
    """Changes to a running world."""

    #: Merged into its rules.
    rules: Rules
    #: Merged into its lane settings.
    lane: LaneSettings
    #: Merged into its definitions.
    arsenal: Arsenal
    #: Ignored, so that a world that was read can be sent again. (read-only)
    id: str
    #: Ignored, so that a world that was read can be sent again. (read-only)
    epoch: int
    #: Ignored, so that a world that was read can be sent again. (read-only)
    hash: str
    #: Ignored, so that a world that was read can be sent again. (read-only)
    level_digest: str
    #: Ignored, so that a world that was read can be sent again. (read-only)
    sim_version: int
    #: Ignored here. (read-only)
    seed: int
    #: Ignored here. (s, read-only)
    time: float
    #: Ignored here. (read-only)
    frame: Frame
    #: Ignored here. (read-only)
    level: str
    #: Ignored here. (read-only)
    actors: Sequence[Actor]
    #: Ignored here. (read-only)
    obstacles: Sequence[Obstacle]
    #: Ignored here. (read-only)
    record: bool
    #: Ignored here. (s, read-only)
    idle_timeout: float
    #: Ignored here. (read-only)
    clock: ClockMode
    #: Ignored here. (1/s, read-only)
    tick_rate: float
    #: Ignored. (read-only)
    node: Node
    #: Ignored. (read-only)
    recording: RecordingState
    #: Only if this is still the world's `epoch`; otherwise 409 `replaced`.
    if_epoch: int
    #: Only if this is still a view's `tuning_hash`; otherwise 409 `changed`.
    if_tuning_hash: str
    #: Fields to restore to their defaults.
    unset: Sequence[str]


class WorldDelete(TypedDict, total=False):
    """When a world may be deleted, and what is answered."""

    #: Only if this is still its `hash`; otherwise 409 `changed`.
    if_hash: str
    #: Only if this is still the world's `epoch`; otherwise 409 `replaced`.
    if_epoch: int
    #: Answer faster, with no `hash`, actors or obstacles, and zeros for its `seed`, `rules` and
    #: `lane`. (default false)
    brief: bool


#: What a command does.
Action = Literal[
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
]


#: Which of two ballistic paths to take.
Arc = Literal["low", "high"]


class Command(TypedDict, total=False):
    """Something for an actor to do."""

    #: Who does it. A `spawn` or a `detonate` needs none.
    actor: int
    #: What. A tick's commands must say.
    do: Action
    #: When, within the tick; by default at its end. (s)
    at: float
    #: The weapon's mode. (default 0)
    mode: int
    #: For `switch` and `give`.
    weapon: str
    #: For `give`: rounds to add to the reserve.
    ammo: int
    #: For `damage`: health to take.
    amount: float
    #: For `spawn`: what to launch. For `detonate`: only these.
    bullet: str
    #: For `spawn`: where; by default the actor's muzzle. (m)
    origin: Sequence[float]
    #: Shoot this way instead of along the actor's aim. (direction)
    aim: Sequence[float]
    #: Or at this place, allowing for gravity. (m)
    point: Sequence[float]
    #: Or at this actor's centre, led and allowing for gravity.
    target: int
    #: The ballistic path to `point` or `target`. (default "low")
    arc: Arc
    #: Whom to home on; by default `target`.
    lock: int
    #: Replaces the actor's `rewind`. (s)
    rewind: float
    #: The client's id for what it has drawn.
    prediction: int
    #: Make a flight check before every shot. (default false)
    only_if_clear: bool
    #: Aim at this zone of `target` instead of its centre.
    zone: str
    #: For `move`: which way, as seen from above. Zero or none stops.
    direction: Sequence[float]
    #: For `move`: at `run_speed` instead of `walk_speed`.
    run: bool
    #: For `move`: jump once, as soon as it is on the ground.
    jump: bool
    #: Only if this is still the world's `epoch`; otherwise 409 `replaced`.
    if_epoch: int
    #: A withheld shot also gets `seconds_until_fire` and a `sidestep`. (default false)
    advice: bool
    #: For `detonate`: only this one.
    bullet_id: int


class _LaneQueryRequired(TypedDict):
    #: Who would fire.
    shooter: int


class LaneQuery(_LaneQueryRequired, total=False):
    """Is one of the shooter's own people in this shot?"""

    #: The actor to shoot at. Give this or `point`.
    target: int
    #: The place to shoot at. (m)
    point: Sequence[float]
    #: Replaces the muzzle, to ask about a place where the shooter might stand. (m)
    origin: Sequence[float]
    #: By default the one held.
    weapon: str
    #: The weapon's mode. (default 0)
    mode: int
    #: The ballistic path of a flight check. (default "low")
    arc: Arc
    #: True follows the weapon's real shot, and false is a bare straight tube. By default the
    #: weapon decides.
    flight: bool
    #: Whether to look for `seconds_until_fire` and a `sidestep`. (default true)
    advice: bool
    #: Settings for this query alone.
    lane: LaneOverrides
    #: Actors to leave out.
    ignore: Sequence[int]
    #: Aim at this zone of the target, or at what is `exposed`, not its centre.
    zone: str


#: What happened.
EventType = Literal[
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
]


class _SightQueryRequired(TypedDict):
    #: Who looks.
    actor: int


class SightQuery(_SightQueryRequired, total=False):
    """Whom does an actor see?"""

    #: The whole angle of his cone of view. (degrees, default 360)
    fov: float
    #: How far he sees. (m, default 1000)
    range: float
    #: Which way he looks; by default along his aim. (direction)
    aim: Sequence[float]
    #: Replaces his eye. (m)
    origin: Sequence[float]


class _OddsQueryRequired(TypedDict):
    #: Who would fire.
    shooter: int


class OddsQuery(_OddsQueryRequired, total=False):
    """What would a pull of the trigger do?"""

    #: The actor to shoot at. Give this or `point`.
    target: int
    #: The place to shoot at. (m)
    point: Sequence[float]
    #: Replaces the muzzle. (m)
    origin: Sequence[float]
    #: By default the one held.
    weapon: str
    #: The weapon's mode. (default 0)
    mode: int
    #: The ballistic path. (default "low")
    arc: Arc
    #: Aim at this zone of the target instead of its centre.
    zone: str
    #: How many draws of spread and recoil. (default 100)
    samples: int
    #: Shots in a row in each draw; by default a burst's, or 1.
    shots: int


class _ThreatQueryRequired(TypedDict):
    #: Who.
    actor: int


class ThreatQuery(_ThreatQueryRequired, total=False):
    """Which of the bullets in flight will harm an actor?"""

    #: How far ahead to look. (s, default 2)
    horizon: float
    #: Whether to look for a `dodge`. (default true)
    advice: bool


class Tick(TypedDict, total=False):
    """Poses and commands for one span of time."""

    #: Advance to this time. (s)
    time: float
    #: Or by this much. With neither, the clock stands. (s)
    dt: float
    #: Actors to create or update.
    actors: Sequence[Actor]
    #: Ids of actors that leave; unknown ones are ignored.
    remove_actors: Sequence[int]
    #: Obstacles to create or update.
    obstacles: Sequence[Obstacle]
    #: Ids of obstacles that go; unknown ones are ignored.
    remove_obstacles: Sequence[int]
    #: Each runs at its `at`.
    commands: Sequence[Command]
    #: Answered last.
    lanes: Sequence[LaneQuery]
    #: Return every event after this `seq`, not only this call's.
    after: int
    #: Jump the clock without simulating. (default false)
    resync: bool
    #: The events that the reply carries; by default all.
    event_types: Sequence[EventType]
    #: Only if this is still the world's `epoch`; otherwise 409 `replaced`.
    if_epoch: int
    #: The clock is moved by other ticks, so a new place ends a move made since the last one, and
    #: is no jump. A realtime world sets this itself.
    continuous: bool
    #: Answered last.
    sights: Sequence[SightQuery]
    #: Answered last.
    odds: Sequence[OddsQuery]
    #: Answered last.
    threats: Sequence[ThreatQuery]
    #: Ids of actors whose health and weapon the reply tells.
    statuses: Sequence[int]


class ShotEvent(TypedDict):
    """A weapon fired."""

    #: From 1, without gaps.
    seq: int
    #: When, exactly. (s)
    time: float
    #: What.
    type: Literal["shot"]
    #: The shot or spawn that began it.
    shot_id: int
    #: Whose weapon it is.
    actor: int
    #: The weapon.
    weapon: str
    #: The weapon's mode.
    mode: int
    #: Where the shot left from. (m)
    origin: Sequence[float]
    #: With recoil and spread. (direction)
    direction: Sequence[float]
    #: Rounds left in the magazine.
    ammo: int
    #: The total after this shot. (degrees)
    recoil: Sequence[float]
    #: As used. (s)
    rewind: float
    #: The half-angle that the direction was drawn from. (degrees)
    spread: float
    #: How many rounds left together.
    rounds: int


class _BulletSpawnEventRequired(TypedDict):
    #: From 1, without gaps.
    seq: int
    #: When, exactly. (s)
    time: float
    #: What.
    type: Literal["bullet_spawn"]
    #: Never reused.
    bullet_id: int
    #: The bullet's definition.
    bullet: str
    #: The shot or spawn that began it.
    shot_id: int
    #: Shared by the bullets of one launch.
    batch_id: int
    #: 0 for the first batch.
    depth: int
    #: Where it happened. (m)
    position: Sequence[float]
    #: For a hitscan bullet, its direction. (m/s)
    velocity: Sequence[float]


class BulletSpawnEvent(_BulletSpawnEventRequired, total=False):
    """A bullet was launched."""

    #: Who fired it.
    owner: int
    #: The bullet that chained or emitted it.
    parent_id: int
    #: For a projectile with a `rewind`: how long ago it was at `position`. (s)
    age: float


#: How an actor was reached.
HitKind = Literal["direct", "splash", "effect"]


class _FactorsRequired(TypedDict):
    #: For path length, or for distance from a blast.
    falloff: float
    #: For the zone hit.
    zone: float
    #: For the actors and walls passed.
    penetration: float
    #: For the shot's charge.
    charge: float


class Factors(_FactorsRequired, total=False):
    """A hit's `damage` is its `base_damage` times all of these."""

    #: `friendly_fire`, on a friend.
    friendly: float
    #: `self_damage`, on the attacker.
    self: float
    #: The attacker's, if it was not 1.
    damage_scale: float
    #: A beam's period over its interval.
    beam: float
    #: 0 on a protected victim.
    protected: float
    #: The hitbox's `damage_scale`, if it was not 1.
    hitbox: float
    #: The victim's, for this damage type, if it was not 1.
    resist: float
    #: For the victim's effects, if it was not 1.
    damage_taken: float
    #: Of the effect that ticked, if it had several.
    stacks: float


class _HitEventRequired(TypedDict):
    #: From 1, without gaps.
    seq: int
    #: When, exactly. (s)
    time: float
    #: What.
    type: Literal["hit"]
    #: Never reused.
    bullet_id: int
    #: The bullet's definition.
    bullet: str
    #: The shot or spawn that began it.
    shot_id: int
    #: Who it happened to.
    victim: int
    #: How he was reached.
    kind: HitKind
    #: Where it happened. (m)
    position: Sequence[float]
    #: Which way the bullet or blast went. (direction)
    direction: Sequence[float]
    #: The bullet's path length, or the distance from a blast. (m)
    distance: float
    #: Before shield and armour.
    damage: float
    #: What armour took.
    absorbed: float
    #: The victim's health afterwards.
    health: float
    #: Whether the victim is a friend of the attacker's team.
    friendly: bool
    #: A push for the game to apply, unless the victim is driven. (m/s)
    impulse: Sequence[float]
    #: Before `factors`.
    base_damage: float
    #: What scaled the damage.
    factors: Factors


class HitEvent(_HitEventRequired, total=False):
    """An actor was hit."""

    #: The bullet's owner, if it has one.
    attacker: int
    #: Where a direct hit landed.
    zone: str
    #: The attack's `type`.
    damage_type: str
    #: The effect that ticked.
    effect: str
    #: How long before the event the victim was where he was hit. (s)
    rewind: float
    #: What his shield took, if he has one.
    shielded: float


#: What a bullet did at the map.
Outcome = Literal["stop", "bounce", "penetrate", "stick"]


class _ImpactEventRequired(TypedDict):
    #: From 1, without gaps.
    seq: int
    #: When, exactly. (s)
    time: float
    #: What.
    type: Literal["impact"]
    #: Never reused.
    bullet_id: int
    #: The bullet's definition.
    bullet: str
    #: On the surface. (m)
    position: Sequence[float]
    #: Facing the bullet. (direction)
    normal: Sequence[float]
    #: What the bullet did.
    outcome: Outcome
    #: As it arrived; for a hitscan bullet, its direction. (m/s)
    velocity: Sequence[float]


class ImpactEvent(_ImpactEventRequired, total=False):
    """A bullet met the map."""

    #: The surface's material, if it has one.
    material: str
    #: The obstacle, if it was not the level.
    obstacle: int
    #: Its velocity after a bounce; zero if it came to rest. (m/s)
    rebound: Sequence[float]


class ExplosionEvent(TypedDict):
    """A splash went off."""

    #: From 1, without gaps.
    seq: int
    #: When, exactly. (s)
    time: float
    #: What.
    type: Literal["explosion"]
    #: Never reused.
    bullet_id: int
    #: The bullet's definition.
    bullet: str
    #: Where it happened. (m)
    position: Sequence[float]
    #: Its reach. (m)
    radius: float


#: Why a bullet ended.
Ending = Literal[
    "actor",
    "map",
    "expired",
    "resync",
    "overload",
    "bullet",
    "shot_down",
    "detonated",
    "swallowed",
]


class _BulletEndEventRequired(TypedDict):
    #: From 1, without gaps.
    seq: int
    #: When, exactly. (s)
    time: float
    #: What.
    type: Literal["bullet_end"]
    #: Never reused.
    bullet_id: int
    #: The bullet's definition.
    bullet: str
    #: Where it happened. (m)
    position: Sequence[float]
    #: Why.
    reason: Ending


class BulletEndEvent(_BulletEndEventRequired, total=False):
    """A bullet ended."""

    #: For `shot_down`: whose shot did it.
    attacker: int
    #: For `shot_down`: that shot.
    by_shot: int


class _DeathEventRequired(TypedDict):
    #: From 1, without gaps.
    seq: int
    #: When, exactly. (s)
    time: float
    #: What.
    type: Literal["death"]
    #: Who it happened to.
    victim: int


class DeathEvent(_DeathEventRequired, total=False):
    """An actor died."""

    #: The bullet's owner, if it has one.
    attacker: int


class WeaponStateEvent(TypedDict):
    """A weapon changed state."""

    #: From 1, without gaps.
    seq: int
    #: When, exactly. (s)
    time: float
    #: What.
    type: Literal["weapon_state"]
    #: Whose weapon it is.
    actor: int
    #: The weapon.
    weapon: str
    #: Its new state.
    state: WeaponState


class ShotHeldEvent(TypedDict):
    """`only_if_clear` withheld a shot."""

    #: From 1, without gaps.
    seq: int
    #: When, exactly. (s)
    time: float
    #: What.
    type: Literal["shot_held"]
    #: Whose weapon it is.
    actor: int
    #: What the check found.
    lane_result: LaneResult


class _PredictionEventRequired(TypedDict):
    #: From 1, without gaps.
    seq: int
    #: When, exactly. (s)
    time: float
    #: What.
    type: Literal["prediction"]
    #: The client's id.
    prediction: int
    #: Whether it was fired.
    confirmed: bool


class PredictionEvent(_PredictionEventRequired, total=False):
    """The one answer to a client's prediction."""

    #: Whose command it was.
    actor: int
    #: The batch that was launched.
    batch_id: int
    #: Why it was denied.
    reason: Reason


class MultiPressEvent(TypedDict):
    """A mode was pressed while another had the shared cooldown."""

    #: From 1, without gaps.
    seq: int
    #: When, exactly. (s)
    time: float
    #: What.
    type: Literal["multi_press"]
    #: Whose weapon it is.
    actor: int
    #: The weapon.
    weapon: str
    #: The weapon's mode.
    mode: int
    #: The mode that has the cooldown.
    busy_mode: int


class DryFireEvent(TypedDict):
    """A trigger met a weapon that cannot pay for a shot."""

    #: From 1, without gaps.
    seq: int
    #: When, exactly. (s)
    time: float
    #: What.
    type: Literal["dry_fire"]
    #: Whose weapon it is.
    actor: int
    #: The weapon.
    weapon: str
    #: The weapon's mode.
    mode: int


class _HealEventRequired(TypedDict):
    #: From 1, without gaps.
    seq: int
    #: When, exactly. (s)
    time: float
    #: What.
    type: Literal["heal"]
    #: Never reused.
    bullet_id: int
    #: The shot or spawn that began it.
    shot_id: int
    #: Who it happened to.
    victim: int
    #: The health gained.
    amount: float
    #: The victim's health afterwards.
    health: float


class HealEvent(_HealEventRequired, total=False):
    """An actor was healed."""

    #: The bullet's owner, if it has one.
    attacker: int


class _EffectEventRequired(TypedDict):
    #: From 1, without gaps.
    seq: int
    #: When, exactly. (s)
    time: float
    #: What.
    type: Literal["effect"]
    #: Never reused.
    bullet_id: int
    #: The shot or spawn that began it.
    shot_id: int
    #: Who it happened to.
    victim: int
    #: The effect.
    name: str
    #: How long it lasts from now. (s)
    duration: float
    #: Whether the victim had it already.
    renewed: bool


class EffectEvent(_EffectEventRequired, total=False):
    """An effect was applied."""

    #: The bullet's owner, if it has one.
    attacker: int


class _OverloadEventRequired(TypedDict):
    #: From 1, without gaps.
    seq: int
    #: When, exactly. (s)
    time: float
    #: What.
    type: Literal["overload"]
    #: Its name among the limits.
    limit: str
    #: How many launches or effects it cost.
    dropped: int


class OverloadEvent(_OverloadEventRequired, total=False):
    """A limit was reached."""

    #: The shot that lost them.
    shot_id: int


class DamageEvent(TypedDict):
    """A `damage` command took health."""

    #: From 1, without gaps.
    seq: int
    #: When, exactly. (s)
    time: float
    #: What.
    type: Literal["damage"]
    #: Who it happened to.
    victim: int
    #: As commanded.
    amount: float
    #: The victim's health afterwards.
    health: float


class _ObstacleHitEventRequired(TypedDict):
    #: From 1, without gaps.
    seq: int
    #: When, exactly. (s)
    time: float
    #: What.
    type: Literal["obstacle_hit"]
    #: Never reused.
    bullet_id: int
    #: The bullet's definition.
    bullet: str
    #: The shot or spawn that began it.
    shot_id: int
    #: The obstacle.
    obstacle: int
    #: How it was reached.
    kind: HitKind
    #: Where it happened. (m)
    position: Sequence[float]
    #: After `factors`.
    damage: float
    #: What it has left.
    health: float
    #: Before `factors`.
    base_damage: float
    #: What scaled the damage.
    factors: Factors


class ObstacleHitEvent(_ObstacleHitEventRequired, total=False):
    """An obstacle with `health` was hit."""

    #: The bullet's owner, if it has one.
    attacker: int
    #: The attack's `type`.
    damage_type: str


class _ObstacleBrokenEventRequired(TypedDict):
    #: From 1, without gaps.
    seq: int
    #: When, exactly. (s)
    time: float
    #: What.
    type: Literal["obstacle_broken"]
    #: Never reused.
    bullet_id: int
    #: The shot or spawn that began it.
    shot_id: int
    #: The obstacle.
    obstacle: int
    #: Its centre. (m)
    position: Sequence[float]


class ObstacleBrokenEvent(_ObstacleBrokenEventRequired, total=False):
    """An obstacle ran out of health, and is gone."""

    #: The bullet's owner, if it has one.
    attacker: int


class _ReflectEventRequired(TypedDict):
    #: From 1, without gaps.
    seq: int
    #: When, exactly. (s)
    time: float
    #: What.
    type: Literal["reflect"]
    #: Never reused.
    bullet_id: int
    #: The bullet's definition.
    bullet: str
    #: The shot that it is now part of.
    shot_id: int
    #: Where it happened. (m)
    position: Sequence[float]
    #: From here on. (m/s)
    velocity: Sequence[float]


class ReflectEvent(_ReflectEventRequired, total=False):
    """A projectile was taken over, and sent another way."""

    #: Whose it is now.
    owner: int


class EffectEndEvent(TypedDict):
    """An effect ended."""

    #: From 1, without gaps.
    seq: int
    #: When, exactly. (s)
    time: float
    #: What.
    type: Literal["effect_end"]
    #: Who it happened to.
    victim: int
    #: The effect.
    name: str


#: Something that happened, with the fields of its `type`.
Event = Union[
    ShotEvent,
    BulletSpawnEvent,
    HitEvent,
    ImpactEvent,
    ExplosionEvent,
    BulletEndEvent,
    DeathEvent,
    WeaponStateEvent,
    ShotHeldEvent,
    PredictionEvent,
    MultiPressEvent,
    DryFireEvent,
    HealEvent,
    EffectEvent,
    OverloadEvent,
    DamageEvent,
    ObstacleHitEvent,
    ObstacleBrokenEvent,
    ReflectEvent,
    EffectEndEvent,
]


class _CommandResultRequired(TypedDict):
    #: Whether it was.
    accepted: bool


class CommandResult(_CommandResultRequired, total=False):
    """Whether a command was taken."""

    #: Why it was not carried out; absent if it was.
    reason: Reason
    #: For an impossible value: which field, and what it may hold.
    detail: str
    #: How long until the weapon can shoot, if it cannot now. (s)
    ready_in: float
    #: For `lane_blocked`: what the check found.
    lane_result: LaneResult
    #: The first shot that it let off, if that was within this call.
    shot_id: int


class Rejection(TypedDict):
    """An entry of a tick that was skipped."""

    #: The JSON Pointer of the value at fault.
    pointer: str
    #: Why.
    reason: Reason
    #: What it may hold.
    detail: str


class DrivenPose(TypedDict):
    """Where a driven actor is."""

    #: The actor.
    id: int
    #: Of the feet. (m)
    position: Sequence[float]
    #: Now. (m/s)
    velocity: Sequence[float]
    #: Whether it stands on something.
    on_ground: bool


class Sighting(TypedDict):
    """Someone who is seen."""

    #: Who.
    actor: int
    #: From the eye to his centre. (m)
    distance: float
    #: The share of him that shows.
    exposure: float


class SightResult(TypedDict, total=False):
    """Whom an actor sees, or the `reason` for no answer."""

    #: Living non-friends, nearest first.
    seen: Sequence[Sighting]
    #: Why it was not carried out; absent if it was.
    reason: Reason
    #: For an impossible value: which field, and what it may hold.
    detail: str


class OddsResult(TypedDict, total=False):
    """A shot's odds, or the `reason` that there are none."""

    #: That the target is hit or, with a `point`, that any non-friend is.
    hit_chance: float
    #: That he is killed.
    kill_chance: float
    #: That a friend is harmed.
    friend_chance: float
    #: That the shooter is.
    self_chance: float
    #: The mean damage to the target or those non-friends, before armour.
    damage: float
    #: Why it was not carried out; absent if it was.
    reason: Reason
    #: For an impossible value: which field, and what it may hold.
    detail: str


class _ThreatRequired(TypedDict):
    #: From now. (s)
    seconds: float
    #: Before armour.
    damage: float
    #: How he is hit.
    kind: HitKind
    #: The bullet's definition.
    bullet: str
    #: The shot or spawn that began it.
    shot_id: int
    #: The way that the hit will travel. (direction)
    direction: Sequence[float]


class Threat(_ThreatRequired, total=False):
    """A hit that is coming."""

    #: Absent for a child that has yet to be launched.
    bullet_id: int
    #: Who fired it.
    attacker: int


class ThreatResult(TypedDict, total=False):
    """What is coming, or the `reason` for no answer."""

    #: Soonest first.
    incoming: Sequence[Threat]
    #: If anything is: a step after which nothing harms him; zero if none was found. (m)
    dodge: Sequence[float]
    #: Why it was not carried out; absent if it was.
    reason: Reason
    #: For an impossible value: which field, and what it may hold.
    detail: str


class _ActorStatusRequired(TypedDict):
    #: As given.
    id: int


class ActorStatus(_ActorStatusRequired, total=False):
    """How an actor stands, or the `reason` for no answer."""

    #: Whether he is.
    alive: bool
    #: Now.
    health: float
    #: Now.
    armor: float
    #: The weapon in hand. Without one, the rest are absent.
    held: str
    #: Rounds in its magazine.
    ammo: int
    #: Spare rounds; -1 is endless.
    reserve: int
    #: How long until its first mode can shoot; absent if it never can as things stand. (s)
    ready_in: float
    #: Why it was not carried out; absent if it was.
    reason: Reason


class _TickReplyRequired(TypedDict):
    #: The clock now. (s)
    time: float
    #: In order of `seq`.
    events: Sequence[Event]
    #: One for each command, in order.
    commands: Sequence[CommandResult]
    #: One for each query, in order.
    lanes: Sequence[LaneResult]
    #: Actor and obstacle entries that were skipped.
    rejected: Sequence[Rejection]
    #: Of the world's latest event, carried or not: the next `after`.
    seq: int


class TickReply(_TickReplyRequired, total=False):
    """What happened in a tick."""

    #: How many events after `after` are no longer retained.
    missed: int
    #: Of the driven actors, in order of id; absent if there are none.
    poses: Sequence[DrivenPose]
    #: The world's: the next `if_epoch`.
    epoch: int
    #: One for each query, in order.
    sights: Sequence[SightResult]
    #: One for each query, in order.
    odds: Sequence[OddsResult]
    #: One for each query, in order.
    threats: Sequence[ThreatResult]
    #: One for each id, in order, as the tick left them.
    statuses: Sequence[ActorStatus]


class _CommandReplyRequired(TypedDict):
    #: Whether it was.
    accepted: bool
    #: In order of `seq`.
    events: Sequence[Event]


class CommandReply(_CommandReplyRequired, total=False):
    """One command's result and what it caused."""

    #: Why it was not carried out; absent if it was.
    reason: Reason
    #: For an impossible value: which field, and what it may hold.
    detail: str
    #: How long until the weapon can shoot, if it cannot now. (s)
    ready_in: float
    #: For `lane_blocked`: what the check found.
    lane_result: LaneResult
    #: The first shot that it let off, if that was within this call.
    shot_id: int


class _LiveBulletRequired(TypedDict):
    #: Never reused.
    bullet_id: int
    #: The bullet's definition.
    bullet: str
    #: Now. (m)
    position: Sequence[float]
    #: Now. (m/s)
    velocity: Sequence[float]
    #: Time since its launch, by which a late client fast-forwards. (s)
    age: float
    #: The shot or spawn that began it.
    shot_id: int


class LiveBullet(_LiveBulletRequired, total=False):
    """A bullet in flight."""

    #: Who fired it.
    owner: int


class BulletsReply(TypedDict):
    """The bullets in flight."""

    #: In order of `bullet_id`.
    bullets: Sequence[LiveBullet]


class Lanes(TypedDict, total=False):
    """Lane queries."""

    #: Each is answered alone.
    lanes: Sequence[LaneQuery]


class LanesReply(TypedDict):
    """Verdicts."""

    #: One for each query, in order.
    lanes: Sequence[LaneResult]


class _RayRequired(TypedDict):
    #: Where it starts. (m)
    origin: Sequence[float]
    #: Which way it goes. (direction)
    direction: Sequence[float]


class Ray(_RayRequired, total=False):
    """A ray, or with a radius a swept sphere."""

    #: How far. (m, default 1000)
    range: float
    #: Of the sphere. (m, default 0)
    radius: float
    #: See actors and obstacles as they were this long ago. (s, default 0)
    rewind: float
    #: Actors to leave out.
    ignore: Sequence[int]
    #: What it can meet. (default ["map", "actors"])
    against: Sequence[Layer]


class Trace(TypedDict, total=False):
    """Rays, which harm nobody."""

    #: Each is answered alone.
    rays: Sequence[Ray]


#: What a ray met.
TraceKind = Literal["none", "map", "actor"]


class _RayHitRequired(TypedDict):
    #: What it was.
    kind: TraceKind


class RayHit(_RayHitRequired, total=False):
    """The first thing that a ray met."""

    #: How far the ray, or the sphere's centre, went. (m)
    distance: float
    #: The point touched. (m)
    position: Sequence[float]
    #: Facing the ray. (direction)
    normal: Sequence[float]
    #: The surface's material, if it has one.
    material: str
    #: The obstacle, if it was not the level.
    obstacle: int
    #: The actor.
    actor: int
    #: Where on the actor.
    zone: str
    #: Why it was not carried out; absent if it was.
    reason: Reason
    #: For an impossible value: which field, and what it may hold.
    detail: str


class TraceReply(TypedDict):
    """What the rays met."""

    #: One for each ray, in order.
    hits: Sequence[RayHit]


class Sight(TypedDict, total=False):
    """Sight queries."""

    #: Each is answered alone.
    sights: Sequence[SightQuery]


class SightReply(TypedDict):
    """Who is seen."""

    #: One for each query, in order.
    sights: Sequence[SightResult]


class Odds(TypedDict, total=False):
    """Odds queries."""

    #: Each is answered alone.
    odds: Sequence[OddsQuery]


class OddsReply(TypedDict):
    """The odds."""

    #: One for each query, in order.
    odds: Sequence[OddsResult]


class Threats(TypedDict, total=False):
    """Threat queries."""

    #: Each is answered alone.
    threats: Sequence[ThreatQuery]


class ThreatsReply(TypedDict):
    """What is coming."""

    #: One for each query, in order.
    threats: Sequence[ThreatResult]


class _AimReplyRequired(TypedDict):
    #: Whether the bullet can get there. The map is not consulted.
    reachable: bool


class AimReply(_AimReplyRequired, total=False):
    """Where to point a weapon so that its bullet meets the target."""

    #: Of unit length. (direction)
    direction: Sequence[float]
    #: Zero for a hitscan bullet. (s)
    flight_time: float
    #: Where the shot leaves from. (m)
    origin: Sequence[float]
    #: Where it meets the target. (m)
    point: Sequence[float]
    #: Why it was not carried out; absent if it was.
    reason: Reason
    #: For an impossible value: which field, and what it may hold.
    detail: str


class EventsQuery(TypedDict, total=False):
    """Which retained events to return."""

    #: Return the events after this `seq`.
    after: int


class EventsReply(TypedDict):
    """Retained events."""

    #: In order of `seq`.
    events: Sequence[Event]
    #: How many events after `after` are no longer retained.
    missed: int


class LaneStats(TypedDict):
    """Lane queries."""

    #: Queries that got a verdict.
    checks: int
    #: Verdicts of `clear`.
    clear: int
    #: Verdicts of `grazing`.
    grazing: int
    #: Verdicts of `blocked_by_friendly`.
    blocked_by_friendly: int
    #: Verdicts of `blocked_by_geometry`.
    blocked_by_geometry: int
    #: Verdicts of `muzzle_blocked`.
    muzzle_blocked: int
    #: Checks that traced the map.
    traces: int
    #: Checks that the budget denied a trace.
    without_trace: int
    #: Checks that reused the map's answer.
    cache_hits: int
    #: Actors with a team, now.
    registered: int


class BulletStats(TypedDict):
    """Bullets."""

    #: Bullets in flight, now.
    live: int
    #: Bullets launched.
    spawned: int
    #: Launches that took a pooled bullet.
    reused: int
    #: Launches lost to a limit.
    dropped: int


class Stats(TypedDict):
    """Counts since the start, unless they say now."""

    #: Lane queries.
    lanes: LaneStats
    #: Shots fired.
    shots: int
    #: Shots that `only_if_clear` withheld.
    shots_held: int
    #: Hits on actors.
    hits: int
    #: Hits on friends by attacks that do damage.
    friendly_hits: int
    #: Friends harmed by a shot that had passed its check.
    friendly_hits_after_clear: int
    #: Deaths.
    deaths: int
    #: Bullets.
    bullets: BulletStats
    #: Actors, now.
    actors: int
    #: Ticks run.
    ticks: int
    #: Events raised.
    events: int
    #: Limits reached while simulating.
    overloads: int


#: A mesh file's unit and axes.
FileFrame = Literal["gltf", "default", "unreal", "unity", "godot", "quake", "blender"]


_LevelUploadKeywords = TypedDict("_LevelUploadKeywords", {"from": FileFrame}, total=False)


class _LevelUploadRequired(TypedDict):
    #: The level's name.
    name: str


class LevelUpload(_LevelUploadKeywords, _LevelUploadRequired, total=False):
    """How to take a mesh file."""

    #: The level's, which the worlds that use it must have. (default "default")
    frame: Frame
    #: Only nodes with these names: patterns between commas.
    include: str
    #: No nodes with these names: patterns between commas.
    exclude: str
    #: Takes every mesh as it was modelled, and glTF `from` its own axes. (default false)
    raw: bool


class Bounds(TypedDict):
    """A box along the axes."""

    #: Its least corner. (m)
    min: Sequence[float]
    #: Its greatest corner. (m)
    max: Sequence[float]


#: Why a node's geometry is no part of a level.
Omission = Literal["excluded", "not_included", "helper", "hidden", "replaced", "not_collision"]


class LeftOut(TypedDict):
    """A node, object or group whose geometry was not taken."""

    #: Its name in the file, or its path in glTF if it has none.
    name: str
    #: The rule that left it out.
    why: Omission


class _LevelRequired(TypedDict):
    #: The level's name.
    name: str
    #: Names its geometry and frame, in hexadecimal.
    digest: str
    #: Triangles kept.
    triangles: int
    #: Triangles without area, which were left out.
    degenerate: int
    #: Around every triangle.
    bounds: Bounds
    #: The material names that the file uses.
    materials: Sequence[str]
    #: The unit and axes of the level, and of its worlds.
    frame: Frame


class Level(_LevelRequired, total=False):
    """A static mesh that worlds share."""

    #: In the reply to an upload: the first 1,000.
    left_out: Sequence[LeftOut]
    #: In the reply to an upload: how many there were.
    left_out_count: int


class LevelsReply(TypedDict):
    """The levels."""

    #: In order of name.
    levels: Sequence[Level]


class LevelQuery(TypedDict):
    """Which level."""

    #: The level's name.
    name: str


class ProjectPosition(TypedDict):
    """Where someone will be."""

    #: Where he is. (m)
    position: Sequence[float]
    #: How he moves. (m/s)
    velocity: Sequence[float]
    #: A negative time counts as 0. (s)
    seconds: float


class VectorValue(TypedDict):
    """A rule's answer."""

    #: A vector. (m)
    value: Sequence[float]


class _DistanceToLaneRequired(TypedDict):
    #: The point. (m)
    point: Sequence[float]
    #: Where the lane starts. (m)
    muzzle: Sequence[float]
    #: Where it is aimed. (m)
    target: Sequence[float]


class DistanceToLane(_DistanceToLaneRequired, total=False):
    """How far a point is from a lane."""

    #: How far the lane runs on past its target. (m, default 0)
    overshoot: float


class _DistanceValueRequired(TypedDict):
    #: From the muzzle, along the lane. (m)
    along: float
    #: Whether it lies between the end planes.
    in_lane: bool


class DistanceValue(_DistanceValueRequired, total=False):
    """A point's place beside a lane."""

    #: From the lane; absent outside its end planes. (m)
    value: float


class ClassifyLane(TypedDict, total=False):
    """The verdict that a gap earns; without one, `clear`."""

    #: A friend's gap to the lane. (m)
    closest_approach: float
    #: A friend's body this near the lane blocks it. (m, default 0.55)
    radius: float
    #: A friend within this much more is grazed. (m, default 0.45)
    graze_margin: float
    #: Gives the unit of the defaults, and which way is up. (default "default")
    frame: Frame


class VerdictValue(TypedDict):
    """A rule's answer."""

    #: A verdict.
    value: Verdict


class _SidestepOffsetRequired(TypedDict):
    #: Where the lane starts. (m)
    muzzle: Sequence[float]
    #: Where it is aimed. (m)
    target: Sequence[float]
    #: The point to clear. (m)
    friend: Sequence[float]


class SidestepOffset(_SidestepOffsetRequired, total=False):
    """The step that pivots a lane clear of a point."""

    #: A friend's body this near the lane blocks it. (m, default 0.55)
    radius: float
    #: Room to win beyond `radius`. (m, default 0.3)
    clearance: float
    #: Gives the unit of the defaults, and which way is up. (default "default")
    frame: Frame


class _WithinMuzzleClearanceRequired(TypedDict):
    #: From the muzzle to a hull. (m)
    distance: float


class WithinMuzzleClearance(_WithinMuzzleClearanceRequired, total=False):
    """Whether a gap crowds the muzzle."""

    #: 0 turns the rule off. (m, default 0.9)
    clearance: float
    #: Gives the unit of the defaults, and which way is up. (default "default")
    frame: Frame


class BoolValue(TypedDict):
    """A rule's answer."""

    #: Yes or no.
    value: bool


class _SecondsUntilLaneClearsRequired(TypedDict):
    #: A friend's gap to the lane. (m)
    closest_approach: float
    #: How fast the gap grows. (m/s)
    rate: float


class SecondsUntilLaneClears(_SecondsUntilLaneClearsRequired, total=False):
    """When a friend will be out."""

    #: A friend's body this near the lane blocks it. (m, default 0.55)
    radius: float
    #: Gives the unit of the defaults, and which way is up. (default "default")
    frame: Frame


class SecondsValue(TypedDict):
    """A rule's answer."""

    #: 0 if outside already, -1 if never. (s)
    value: float


class MemoryStats(TypedDict):
    """Memory, now."""

    #: Held for worlds, levels and calls. (bytes)
    allocated_bytes: int
    #: The whole process, as the system counts it. (bytes)
    resident_bytes: int


class ProcessDump(TypedDict):
    """Totals over all worlds, deleted ones included."""

    #: Lane queries.
    lanes: LaneStats
    #: Shots fired.
    shots: int
    #: Shots that `only_if_clear` withheld.
    shots_held: int
    #: Hits on actors.
    hits: int
    #: Hits on friends by attacks that do damage.
    friendly_hits: int
    #: Friends harmed by a shot that had passed its check.
    friendly_hits_after_clear: int
    #: Deaths.
    deaths: int
    #: Bullets.
    bullets: BulletStats
    #: Actors, now.
    actors: int
    #: Ticks run.
    ticks: int
    #: Events raised.
    events: int
    #: Limits reached while simulating.
    overloads: int
    #: Worlds, now.
    worlds: int
    #: Named levels, now.
    levels: int
    #: Memory, now.
    memory: MemoryStats


class ProcessLimits(TypedDict):
    """Limits of the whole daemon."""

    #: The size of a request. (bytes, default 4194304)
    max_request_bytes: int
    #: The size of an uploaded file. (bytes, default 268435456)
    max_file_bytes: int
    #: Triangles in a level. (default 5000000)
    max_triangles: int
    #: Worlds at a time. (default 4096)
    max_worlds: int
    #: Named levels at a time. (default 1024)
    max_levels: int
    #: Calls that wait for one world, or for one key. (default 64)
    max_queued_calls: int
    #: Connections to each transport. (default 1024)
    max_connections: int
    #: How long a client may trickle, leave an answer unread, or idle over HTTP. (default 60)
    max_stall_seconds: int
    #: Idempotency keys that a world, or the process, keeps with their answers. (default 1024)
    max_keys: int
    #: The length of an idempotency key. (bytes, default 255)
    max_key_bytes: int
    #: The answers kept for those keys. (bytes, default 1048576)
    max_answer_bytes: int
    #: Changes in a journal before a snapshot replaces them. (bytes, default 4194304)
    max_journal_bytes: int
    #: The compressed size at which a recording stops. (bytes, default 2147483648)
    max_recording_bytes: int
    #: Ticks in one batch. (default 16384)
    max_batch_ticks: int
    #: The size of a batch's reply past which no tick starts. (bytes, default 268435456)
    max_batch_bytes: int
    #: Open event streams, and likewise nng subscribers. (default 256)
    max_streams: int
    #: Memory for the events that a world's streams have yet to send. (bytes, default 4194304)
    max_stream_bytes: int
    #: Memory for the events that wait to be published. (bytes, default 33554432)
    max_pub_bytes: int
    #: Messages that wait for one nng subscriber. (default 4096)
    max_pub_messages: int
    #: How long a listener goes without a sign of life. (s, default 5)
    max_silence_seconds: float
    #: The memory budget. 0 is half of what the system allows. (bytes, default 0)
    max_memory_bytes: int
    #: How deep a request's arrays and objects nest. (default 64)
    max_json_depth: int
    #: Objects in a request's JSON. (default 131072)
    max_json_objects: int
    #: Values of any kind in a request's JSON. (default 1048576)
    max_json_values: int
    #: How long SIGTERM drains before the stop; 0 is not at all. (s, default 0)
    max_drain_seconds: float
    #: Threads to which the workers grow while all are busy. (default 256)
    max_threads: int
    #: Older keys, of which it is still known that they have run. (default 65536)
    max_key_digests: int
    #: Processor time that a journal's changes took, before a snapshot replaces them. (s, default
    #: 0.5)
    max_replay_seconds: float
    #: The CPU time of one call, or of one tick of a realtime clock. (s, default 1.5)
    max_cpu_seconds: float


class SimLimits(TypedDict):
    """Limits fixed in a world when it is created."""

    #: Actors in a world. (default 4096)
    max_actors: int
    #: Obstacles in a world. (default 65536)
    max_obstacles: int
    #: Live bullets in a world. (default 262144)
    max_bullets: int
    #: Bullets that one shot's chain may make. (default 10000)
    max_chain_bullets: int
    #: Definitions that one arsenal adds. (default 65536)
    max_definitions: int
    #: Different names that a world meets in its life. (default 262144)
    max_names: int
    #: Bounces of one bullet; the next impact stops it. (default 1000)
    max_bounces: int
    #: Effects on one actor at a time. (default 32)
    max_effects: int
    #: Poses kept of one actor or obstacle for rewinding. (default 2048)
    max_history: int
    #: The longest tick, unless it is a resync. (s, default 60)
    max_tick_seconds: float
    #: The longest `lifetime`. (s, default 60)
    max_bullet_seconds: float
    #: Work in one tick: a flight's segment, a driven actor's step or a check is 1, an event 16.
    #: (default 16000000)
    max_tick_work: int
    #: Work for the queries of one request. (default 4000000)
    max_query_work: int
    #: Work for the dry run of one flight check. (default 200000)
    max_check_work: int
    #: Memory for a world's retained events. (default 1048576)
    max_event_bytes: int
    #: Actors and walls that a world's bullets remember having met. (default 1048576)
    max_hit_entries: int
    #: Earlier arsenals that shots in flight keep. (default 256)
    max_old_arsenals: int


class Limits(TypedDict):
    """Every limit. The flag `--max-worlds` sets `max_worlds`, and so on."""

    #: The size of a request. (bytes, default 4194304)
    max_request_bytes: int
    #: The size of an uploaded file. (bytes, default 268435456)
    max_file_bytes: int
    #: Triangles in a level. (default 5000000)
    max_triangles: int
    #: Worlds at a time. (default 4096)
    max_worlds: int
    #: Named levels at a time. (default 1024)
    max_levels: int
    #: Calls that wait for one world, or for one key. (default 64)
    max_queued_calls: int
    #: Connections to each transport. (default 1024)
    max_connections: int
    #: How long a client may trickle, leave an answer unread, or idle over HTTP. (default 60)
    max_stall_seconds: int
    #: Idempotency keys that a world, or the process, keeps with their answers. (default 1024)
    max_keys: int
    #: The length of an idempotency key. (bytes, default 255)
    max_key_bytes: int
    #: The answers kept for those keys. (bytes, default 1048576)
    max_answer_bytes: int
    #: Changes in a journal before a snapshot replaces them. (bytes, default 4194304)
    max_journal_bytes: int
    #: The compressed size at which a recording stops. (bytes, default 2147483648)
    max_recording_bytes: int
    #: Ticks in one batch. (default 16384)
    max_batch_ticks: int
    #: The size of a batch's reply past which no tick starts. (bytes, default 268435456)
    max_batch_bytes: int
    #: Open event streams, and likewise nng subscribers. (default 256)
    max_streams: int
    #: Memory for the events that a world's streams have yet to send. (bytes, default 4194304)
    max_stream_bytes: int
    #: Memory for the events that wait to be published. (bytes, default 33554432)
    max_pub_bytes: int
    #: Messages that wait for one nng subscriber. (default 4096)
    max_pub_messages: int
    #: How long a listener goes without a sign of life. (s, default 5)
    max_silence_seconds: float
    #: The memory budget. 0 is half of what the system allows. (bytes, default 0)
    max_memory_bytes: int
    #: How deep a request's arrays and objects nest. (default 64)
    max_json_depth: int
    #: Objects in a request's JSON. (default 131072)
    max_json_objects: int
    #: Values of any kind in a request's JSON. (default 1048576)
    max_json_values: int
    #: How long SIGTERM drains before the stop; 0 is not at all. (s, default 0)
    max_drain_seconds: float
    #: Threads to which the workers grow while all are busy. (default 256)
    max_threads: int
    #: Older keys, of which it is still known that they have run. (default 65536)
    max_key_digests: int
    #: Processor time that a journal's changes took, before a snapshot replaces them. (s, default
    #: 0.5)
    max_replay_seconds: float
    #: The CPU time of one call, or of one tick of a realtime clock. (s, default 1.5)
    max_cpu_seconds: float
    #: Actors in a world. (default 4096)
    max_actors: int
    #: Obstacles in a world. (default 65536)
    max_obstacles: int
    #: Live bullets in a world. (default 262144)
    max_bullets: int
    #: Bullets that one shot's chain may make. (default 10000)
    max_chain_bullets: int
    #: Definitions that one arsenal adds. (default 65536)
    max_definitions: int
    #: Different names that a world meets in its life. (default 262144)
    max_names: int
    #: Bounces of one bullet; the next impact stops it. (default 1000)
    max_bounces: int
    #: Effects on one actor at a time. (default 32)
    max_effects: int
    #: Poses kept of one actor or obstacle for rewinding. (default 2048)
    max_history: int
    #: The longest tick, unless it is a resync. (s, default 60)
    max_tick_seconds: float
    #: The longest `lifetime`. (s, default 60)
    max_bullet_seconds: float
    #: Work in one tick: a flight's segment, a driven actor's step or a check is 1, an event 16.
    #: (default 16000000)
    max_tick_work: int
    #: Work for the queries of one request. (default 4000000)
    max_query_work: int
    #: Work for the dry run of one flight check. (default 200000)
    max_check_work: int
    #: Memory for a world's retained events. (default 1048576)
    max_event_bytes: int
    #: Actors and walls that a world's bullets remember having met. (default 1048576)
    max_hit_entries: int
    #: Earlier arsenals that shots in flight keep. (default 256)
    max_old_arsenals: int


#: When a journal is forced to the disk.
Fsync = Literal["always", "interval", "never"]


class _InfoRequired(TypedDict):
    #: Always `downrange`.
    name: str
    #: The release.
    version: str
    #: Threads kept ready for calls, batches and recovery.
    workers: int
    #: As set at start-up.
    limits: Limits
    #: Rises with each release that can alter an outcome.
    sim_version: int
    #: It takes no new world, and stops with its last.
    draining: bool


class Info(_InfoRequired, total=False):
    """What is running."""

    #: Absent if everything is in memory.
    fsync: Fsync
    #: Absent if it has no name and advertises no URL.
    node: Node


class Health(TypedDict):
    """A probe's answer."""

    #: Always `ok`.
    status: str


class WorldCopy(TypedDict, total=False):
    """How a copy differs from its original. It inherits what is left out, except `record`."""

    #: Its id; by default a fresh one. In place, it can only stay the same.
    name: str
    #: Shots from now on take their randomness from this.
    seed: int
    #: Keep every change, for a replay.
    record: bool
    #: Delete it once no call has named it for this long; 0 is never. (s)
    idle_timeout: float
    #: `realtime`: the daemon advances it, and callers cannot.
    clock: ClockMode
    #: Ticks a second under a `realtime` clock. (1/s)
    tick_rate: float
    #: Only if this is still the world's `epoch`; otherwise 409 `replaced`.
    if_epoch: int


class _BatchTickRequired(TypedDict):
    #: The world's `id`.
    world: str


class BatchTick(_BatchTickRequired, total=False):
    """A tick, and the world that it is for."""

    #: Advance to this time. (s)
    time: float
    #: Or by this much. With neither, the clock stands. (s)
    dt: float
    #: Actors to create or update.
    actors: Sequence[Actor]
    #: Ids of actors that leave; unknown ones are ignored.
    remove_actors: Sequence[int]
    #: Obstacles to create or update.
    obstacles: Sequence[Obstacle]
    #: Ids of obstacles that go; unknown ones are ignored.
    remove_obstacles: Sequence[int]
    #: Each runs at its `at`.
    commands: Sequence[Command]
    #: Answered last.
    lanes: Sequence[LaneQuery]
    #: Return every event after this `seq`, not only this call's.
    after: int
    #: Jump the clock without simulating. (default false)
    resync: bool
    #: The events that the reply carries; by default all.
    event_types: Sequence[EventType]
    #: Only if this is still the world's `epoch`; otherwise 409 `replaced`.
    if_epoch: int
    #: The clock is moved by other ticks, so a new place ends a move made since the last one, and
    #: is no jump. A realtime world sets this itself.
    continuous: bool
    #: Answered last.
    sights: Sequence[SightQuery]
    #: Answered last.
    odds: Sequence[OddsQuery]
    #: Answered last.
    threats: Sequence[ThreatQuery]
    #: Ids of actors whose health and weapon the reply tells.
    statuses: Sequence[int]


class Ticks(TypedDict, total=False):
    """Ticks for any number of worlds."""

    #: Those for one world run in order.
    ticks: Sequence[BatchTick]


class _ProblemRequired(TypedDict):
    #: The HTTP status, over nng too.
    status: int
    #: What a program should test, such as `not_found`.
    code: str
    #: The code in words.
    title: str
    #: What was wrong with this request.
    detail: str


class Problem(_ProblemRequired, total=False):
    """Why a request was refused (RFC 9457)."""

    #: The JSON Pointer of the field at fault.
    pointer: str


class BatchOutcome(TypedDict, total=False):
    """What a call of its own would have answered."""

    #: As given.
    world: str
    #: If the tick ran.
    result: TickReply
    #: If it was refused. A `pointer` starts inside the item.
    error: Problem


class TicksReply(TypedDict):
    """What happened in each tick."""

    #: One for each item, in order.
    ticks: Sequence[BatchOutcome]


class View(TypedDict, total=False):
    """What to look at."""

    #: Return the events after this `seq`.
    after: int
    #: Only the latest, if there are more. (default 1000)
    max_events: int
    #: Only some, if there are more. (default 5000)
    max_bullets: int
    #: Record the lanes that anyone checks in the next 10 seconds. (default false)
    record_lanes: bool
    #: Return the recorded lanes after this `lane_seq`. (default 0)
    lanes_after: int
    #: Queries that are neither counted, cached, rationed nor recorded.
    lanes: Sequence[LaneQuery]
    #: A `fire` or `spawn` command to preview.
    preview: Command
    #: Whether to return the arsenal. (default false)
    arsenal: bool
    #: Record the rewound hits of the next 10 seconds. (default false)
    record_rewinds: bool
    #: Return the recorded hits after this `rewind_seq`. (default 0)
    rewinds_after: int


class Axes(TypedDict):
    """A frame's directions and unit."""

    #: Where a new actor aims. (direction)
    forward: Sequence[float]
    #: On his right hand. (direction)
    right: Sequence[float]
    #: Against gravity. (direction)
    up: Sequence[float]
    #: Units in a metre.
    per_metre: float


class HullView(TypedDict):
    """An actor's upright capsule, and his hitboxes."""

    #: Its radius. (m)
    radius: float
    #: From the feet. (m)
    height: float
    #: The height of the eye. (m)
    eye: float
    #: Posed, in the world's x, y and z, with no `bone`. A box's `half_size` is along the x, y
    #: and z that its `rotation` turns.
    hitboxes: Sequence[Shape]


class _BulletViewRequired(TypedDict):
    #: Never reused.
    bullet_id: int
    #: Now. (m)
    position: Sequence[float]
    #: Now. (m/s)
    velocity: Sequence[float]
    #: Of the sphere that hits actors, now. (m)
    radius: float


class BulletView(_BulletViewRequired, total=False):
    """A bullet in flight, for drawing."""

    #: True if it is smoke.
    blocks_sight: bool


class _FriendViewRequired(TypedDict):
    #: Who.
    actor: int
    #: Of his feet, when the lane was checked. (m)
    position: Sequence[float]
    #: And at the end of the lookahead. (m)
    projected: Sequence[float]


class FriendView(_FriendViewRequired, total=False):
    """A friend near a lane."""

    #: His least gap to the lane; absent if he is in danger only beyond its ends. (m)
    closest_approach: float


class _LaneViewRequired(TypedDict):
    #: When. (s)
    time: float
    #: Who would fire.
    shooter: int
    #: Whether it followed the weapon's real shot.
    flight: bool
    #: Whether a shot hung on it, and not a query.
    only_if_clear: bool
    #: Whether the query gave an `origin`.
    elsewhere: bool
    #: Its corners from the muzzle on, with `overshoot`; none if there is no verdict. (m)
    path: Sequence[Sequence[float]]
    #: As it applied. (m)
    radius: float
    #: As it applied. (m)
    graze_margin: float
    #: What spread adds to both, for each unit of path.
    flare: float
    #: As it applied. (s)
    lookahead: float
    #: The answer.
    result: LaneResult
    #: The blocker, then the nearest: 6 at most.
    friends: Sequence[FriendView]


class LaneView(_LaneViewRequired, total=False):
    """A lane as it was checked."""

    #: At whom, if at an actor.
    target: int
    #: With what.
    weapon: str
    #: Why `fire` would be refused, whatever the lane. Only in the answer to a query about the
    #: held weapon.
    not_ready: Reason
    #: How long that lasts, if it ends by itself. (s)
    ready_in: float


class _ObstacleViewRequired(TypedDict):
    #: Which.
    id: int
    #: Of a box, or the origin of a mesh or of shapes. (m)
    center: Sequence[float]
    #: Posed, as `hitboxes` are.
    solids: Sequence[Shape]


class ObstacleView(_ObstacleViewRequired, total=False):
    """An obstacle where it stands."""

    #: Of a mesh.
    rotation: Sequence[float]
    #: Its mesh, if it has one.
    mesh_digest: str


class SceneView(TypedDict):
    """A victim, and the movers near the shot, at one time."""

    #: Of his feet. (m)
    position: Sequence[float]
    #: His hitboxes, or else his hull.
    solids: Sequence[Shape]
    #: Obstacles that moved, came or went between the two times: the nearest 8 within 10 m of the
    #: shot.
    movers: Sequence[ObstacleView]


class _RewindViewRequired(TypedDict):
    #: Of the `hit` events. (s)
    time: float
    #: Theirs.
    victim: int
    #: Theirs. (s)
    rewind: float
    #: As the shot met them, `rewind` before `time`.
    seen: SceneView
    #: As they were at `time`.
    actual: SceneView


class RewindView(_RewindViewRequired, total=False):
    """What lag compensation did for the hits on one victim."""

    #: Theirs.
    attacker: int


class _ViewReplyRequired(TypedDict):
    #: Without its `hash`.
    world: World
    #: Of its frame.
    axes: Axes
    #: One for each of its actors, in order.
    hulls: Sequence[HullView]
    #: In no order.
    bullets: Sequence[BulletView]
    #: In order of `seq`.
    events: Sequence[Event]
    #: How many events after `after` are left out.
    missed: int
    #: Of the latest event: the next `after`.
    seq: int
    #: Oldest first; the latest 1,024 at most.
    recorded_lanes: Sequence[LaneView]
    #: How many have been recorded: the next `lanes_after`.
    lane_seq: int
    #: One for each query, in order.
    lanes: Sequence[LaneView]
    #: As in its dump.
    stats: Stats
    #: Those that are a `mesh` or `shapes`.
    obstacles: Sequence[ObstacleView]
    #: Oldest first; the latest 64 at most.
    rewinds: Sequence[RewindView]
    #: How many have been recorded: the next `rewinds_after`.
    rewind_seq: int


class ViewReply(_ViewReplyRequired, total=False):
    """A world at one moment."""

    #: If it was asked for.
    preview: CommandReply
    #: If it was asked for.
    arsenal: Arsenal
    #: With `arsenal`: a hash of that, the rules and the lane settings.
    tuning_hash: str


class MeshQuery(TypedDict, total=False):
    """Which of a world's meshes."""

    #: An obstacle's `mesh_digest`; by default the world's level.
    digest: str


class PageFile(TypedDict):
    """A part of the inspector."""

    #: Its name.
    file: str


class Drain(TypedDict, total=False):
    """How long a daemon's worlds have to end."""

    #: The daemon stops by then, whatever is left. (s, default 3600)
    seconds: float


class DrainReply(TypedDict):
    """What a draining daemon waits for."""

    #: Its worlds, now.
    worlds: int
