"""The game behind `downrange.gym`: a squad of driven riflemen against a patrol, in a walled yard or
on a level.

It builds requests and reads replies for many worlds at once, with NumPy, and makes no calls.
"""

# NumPy need not be installed where this is checked.
# mypy: disable-error-code="import"

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any, Mapping, NamedTuple, Sequence

import numpy as np

from .columns import Array, Lists, Rows, Where
from .generated import layouts
from .messages import EventType, Verdict
from .survey import Place, Survey

#: The order of an observation's verdict columns.
VERDICTS: tuple[Verdict, ...] = (
    "clear", "grazing", "blocked_by_friendly", "blocked_by_geometry", "muzzle_blocked")
#: By a move's number: stand, then east and on anticlockwise.
HEADINGS = ((0, 0), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
#: An actor's columns: x, y, z, the same of its velocity, health, and whether it is on the ground.
ACTOR_COLUMNS = 8
HEALTH = 6
WALK, RUN, JUMP = range(3)
MAX_SIDE = 16
TOTALS = ("shots", "shots_held", "friendly_hits")
EVENT_TYPES: list[EventType] = ["hit", "death", "shot", "shot_held"]
SPLITMIX_STEP = 0x9E3779B97F4A7C15
SPLITMIX_ROUNDS = ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1))

_HALF_YARD, _HEIGHT, TOP_SPEED, FULL_HEALTH = 20, 4, 10, 100
PULLS_A_TURN = 4  # An enemy chooses his way once in so many pulls of the trigger.
# The floor, the four walls around it, and the wall in the middle: each box's corners.
_YARD = np.array([
    ((-21, -21, -1), (21, 21, 0)),
    ((-21, -21, 0), (-20, 21, _HEIGHT)), ((20, -21, 0), (21, 21, _HEIGHT)),
    ((-21, -21, 0), (21, -20, _HEIGHT)), ((-21, 20, 0), (21, 21, _HEIGHT)),
    ((0.5, -6, 0), (1.5, 6, _HEIGHT))])
_CRATE_HEIGHTS = (0.9, 2, 0.9, 2)
_DIRECTIONS = np.array([(x, y, 0.0) for x, y in HEADINGS])
_VERDICT_NUMBERS = np.array([layouts.VERDICT.numbers[verdict] for verdict in VERDICTS])
_DO = layouts.ACTION.numbers
# What an actor may be told in one step, in this order.
_MOVE, _RELEASE, _FIRE = range(3)
# Where each use of an episode's random numbers begins.
_STARTS_LUCK, _CRATES_LUCK, ENEMIES_LUCK = 0, 100, 200


@dataclass(frozen=True)
class Rules:
    """What every episode of an environment shares."""

    squad: int = 3
    enemies: int = 3
    only_if_clear: bool = False
    weapon: str | Sequence[str] = "ak47"
    enemy_weapon: str | Sequence[str] | None = "pistol"
    step_seconds: float = 0.1
    episode_seconds: float = 30
    friendly_fire_penalty: float = 2
    held_triggers: bool = False
    easy: bool = False
    level: str | None = None
    arsenal: Mapping[str, Any] | None = None

    def __post_init__(self) -> None:
        for name in ("squad", "enemies"):
            count = getattr(self, name)
            if not (isinstance(count, int) and 1 <= count <= MAX_SIDE):
                raise ValueError(f"`{name}` must be a whole number from 1 to {MAX_SIDE}")
        if not 0.001 <= self.step_seconds <= self.episode_seconds < math.inf:
            raise ValueError("`step_seconds` must be from 0.001 to a finite `episode_seconds`")

    @property
    def choices(self) -> tuple[int, int, int]:
        """How many moves, gaits and targets a member chooses from."""
        return len(HEADINGS), 3, self.enemies + 1

    @property
    def pulls_a_step(self) -> float:
        """Of an enemy's trigger."""
        return self.step_seconds * (2 if self.easy else 4)


class Hits(NamedTuple):
    """Hits on actors, in the order in which they happened in each episode."""

    places: Array
    attackers: Array
    victims: Array
    health: Array
    friendly: Array


def creation(rules: Rules, seed: int) -> dict[str, Any]:
    """The request that creates an episode's world, which its first tick then fills."""
    # Nothing here rewinds, so no history need be kept.
    return {"seed": seed, "rules": {"max_rewind": 0}, "arsenal": rules.arsenal,
            "level": rules.level}


def _actors(rules: Rules, seeds: Array, ground: Survey | None) -> Lists:
    count, each = len(seeds), rules.squad + rules.enemies
    index = np.arange(count * each) % each
    names = _dealt(rules.weapon, rules.squad) + _dealt(rules.enemy_weapon, rules.enemies)
    weapons = np.array([name.encode() for name in names])[index]
    is_armed = weapons != b""
    columns = {"id": index + 1, "team": 1 + (index >= rules.squad), "driven": True, "ai": True,
               "position": _starts(rules, seeds, ground).reshape(-1, 3),
               "weapons": Lists(is_armed.astype(np.int64), weapons[is_armed])}
    if ground:
        columns["movement"] = {"kill_height": ground.center[2] - 2 * ground.reach}
    return Lists(np.full(count, each), columns)


def _starts(rules: Rules, seeds: Array, ground: Survey | None) -> Array:
    """In the yard the squad starts in file, and the enemy behind the wall."""
    squad, each = rules.squad, rules.squad + rules.enemies
    x, y = _uniform(seeds, _STARTS_LUCK, (2, each))
    if ground:
        ways = np.array([[*ours[:squad], *theirs[:rules.enemies]] for pair in ground.starts
                         for ours, theirs in (pair, pair[::-1])])
        return ways[(x[:, 0] * len(ways)).astype(np.int64)]
    starts = np.stack([8 + 8 * x, (2 * y - 1) * (10 if rules.easy else 6), 0 * x], -1)
    starts[:, :squad, 0] = -6 - np.arange(squad) * min(2, 13 / squad)
    starts[:, :squad, 1] = 2 * y[:, :squad] - 1
    return starts


def _obstacles(rules: Rules, seeds: Array) -> Lists:
    yard = _YARD[:-1] if rules.easy else _YARD
    x, y, width = _uniform(seeds, _CRATES_LUCK, (3, len(_CRATE_HEIGHTS)))
    centers = np.stack([8 * x - 3, 24 * y - 12, 0 * x], -1)
    halves = np.stack([0 * x + 0.75, 0.75 + 1.25 * width, 0 * x + _CRATE_HEIGHTS], -1)
    boxes = np.concatenate([yard[None].repeat(len(seeds), 0),
                            np.stack([centers - halves, centers + halves], 2)], 1)
    count, each = boxes.shape[:2]
    return Lists(np.full(count, each), {"id": 1 + np.arange(count * each) % each,
                                        "min": boxes[:, :, 0].reshape(-1, 3),
                                        "max": boxes[:, :, 1].reshape(-1, 3)})


class Episodes:
    """The play of `count` worlds. Each array has a row for each, at the episode's *place*.

    The squad's ids run from 1, and the enemies' follow them.
    """

    def __init__(self, rules: Rules, count: int) -> None:
        self.rules = rules
        squad, enemies = rules.squad, rules.enemies
        self.seeds: Array = np.zeros(count, np.uint64)
        self.steps: Array = np.zeros(count, np.int64)
        self.health: Array = np.full((count, squad + enemies), float(FULL_HEALTH))
        #: By actor, each from -1 to 1.
        self.actors: Array = np.zeros((count, squad + enemies, ACTOR_COLUMNS), np.float32)
        #: By member and enemy: 1 in the verdict's column, or in none if either is dead.
        self.lanes: Array = np.zeros((count, squad, enemies, len(VERDICTS)), np.int8)
        self.rewards: Array = np.zeros(count)
        self.totals: dict[str, Array] = {name: np.zeros(count, np.int64) for name in TOTALS}
        self.actions: Array = np.zeros((count, squad, 3), np.int64)  # The last that were played.
        self.positions: Array = np.zeros((count, squad + enemies, 3))
        #: By enemy: the id of the nearest member whom he sees, or 0.
        self.seen: Array = np.zeros((count, enemies), np.int64)

    @property
    def is_won(self) -> Array:
        ours, theirs = self._standing()
        return ours & ~theirs

    @property
    def is_terminated(self) -> Array:
        ours, theirs = self._standing()
        return ~(ours & theirs)

    @property
    def is_truncated(self) -> Array:
        played = self.steps * self.rules.step_seconds
        return (played >= self.rules.episode_seconds - 1e-9) & ~self.is_terminated

    def begin(self, places: Array, seeds: Array) -> None:
        self.seeds[places], self.health[places] = seeds, FULL_HEALTH
        for array in (self.steps, self.actions, *self.totals.values()):
            array[places] = 0

    def first_ticks(self, places: Array, ground: Survey | None) -> dict[str, Any]:
        """The columns of the ticks that fill new worlds, and take a first look. `ground` is the
        survey of the rules' level."""
        seeds = self.seeds[places]
        return {**self._queries(len(places)), "actors": _actors(self.rules, seeds, ground),
                **({} if ground else {"obstacles": _obstacles(self.rules, seeds)})}

    def ticks(self, places: Array, actions: Array) -> dict[str, Any]:
        """The columns of the ticks that play each member's move, gait and target."""
        return {**self._queries(len(places)), "commands": self._commands(places, actions),
                "time": (self.steps[places] + 1) * self.rules.step_seconds}

    def take(self, places: Array, actions: Array | None, replies: Rows,
             ground: Survey | None) -> None:
        """Takes in a reply for each place: to `ticks`, or without actions to `first_ticks`."""
        if actions is not None:
            self.actions[places] = actions
            self.steps[places] += 1
        self._take_events(places, replies.rows("events"))
        self._take_poses(places, replies.rows("poses"), ground)
        self._take_lanes(places, replies.rows("lanes"))
        if not self.rules.easy:
            seen = replies.rows("sights").rows("seen")
            is_nearest = _is_first(seen.owners)
            nearest = np.zeros(len(places) * self.rules.enemies, np.int64)
            nearest[seen.owners[is_nearest]] = seen.column("actor")[is_nearest]
            self.seen[places] = nearest.reshape(len(places), -1)

    def score(self, places: Array, hits: Hits, deaths: tuple[Array, Array]) -> None:
        """Health taken from the enemy less health lost, in lives, and 1 for a win or a loss.

        `deaths` are places and victims.
        """
        rules, was_over = self.rules, self.is_terminated
        health = self.health.reshape(-1)
        cells = hits.places * self.health.shape[1] + hits.victims - 1
        order = cells.argsort(kind="stable")
        before, repeats = health[cells], np.flatnonzero(~_is_first(cells[order]))
        before[order[repeats]] = hits.health[order[repeats - 1]]
        np.minimum.at(health, cells, hits.health)
        self.health[deaths[0], deaths[1] - 1] = 0

        by_squad, on_squad = hits.attackers <= rules.squad, hits.victims <= rules.squad
        worth = np.where(on_squad, np.where(by_squad, -rules.friendly_fire_penalty, -1), by_squad)
        gains = np.bincount(hits.places, worth * (before - hits.health) / FULL_HEALTH,
                            len(self.steps))
        ours, theirs = self._standing()
        self.rewards[places] = (gains + ~was_over * (ours.astype(int) - theirs))[places]
        np.add.at(self.totals["friendly_hits"], hits.places[by_squad & on_squad & hits.friendly], 1)

    def _standing(self) -> tuple[Array, Array]:
        alive = self.health > 0
        return alive[:, :self.rules.squad].any(1), alive[:, self.rules.squad:].any(1)

    def _aim(self) -> dict[str, str]:
        return {} if self.rules.easy else {"zone": "exposed"}

    def _queries(self, count: int) -> dict[str, Any]:
        squad, enemies = self.rules.squad, self.rules.enemies
        pairs = np.arange(count * squad * enemies)
        columns = {
            "event_types": EVENT_TYPES,
            "lanes": Lists(np.full(count, squad * enemies), {
                "shooter": 1 + pairs // enemies % squad, "target": 1 + squad + pairs % enemies,
                "advice": False, **({"flight": False} if self.rules.easy else self._aim())}),
        }
        if not self.rules.easy:
            columns["sights"] = Lists(np.full(count, enemies),
                                      {"actor": 1 + squad + np.arange(count * enemies) % enemies})
        return columns

    def _commands(self, places: Array, actions: Array) -> Lists:
        rules, squad = self.rules, self.rules.squad
        alive = self.health[places] > 0
        given = np.zeros((*alive.shape, 3), bool)
        orders = np.zeros((*alive.shape, 3), np.int64)  # A move, a gait and a target's id.
        self._order_squad(actions, self.actions[places], alive, given[:, :squad],
                          orders[:, :squad])
        self._order_enemies(places, alive, given[:, squad:], orders[:, squad:])
        rows, actors, kinds = (given & alive[..., None]).nonzero()
        moves, gaits, targets = orders[rows, actors].T
        is_move, is_fire, is_enemy = kinds == _MOVE, kinds == _FIRE, actors >= squad
        verbs = np.array([[_DO["move"], _DO["release"], _DO[fire]]
                          for fire in ("press" if rules.held_triggers else "fire", "fire")])
        return Lists(np.bincount(rows, minlength=len(places)), {
            "actor": actors + 1, "do": verbs[is_enemy.astype(int), kinds],
            "at": self.steps[places][rows] * rules.step_seconds,
            "direction": Where(is_move, _DIRECTIONS[moves]),
            "run": Where(is_move, gaits != WALK), "jump": Where(is_move, gaits == JUMP),
            "target": Where(is_fire, targets),
            "only_if_clear": Where(is_fire, is_enemy | rules.only_if_clear),
            **{name: Where(is_fire, value) for name, value in self._aim().items()}})

    def _order_squad(self, actions: Array, last: Array, alive: Array, given: Array,
                     orders: Array) -> None:
        changed = actions != last
        orders[:] = actions + (0, 0, self.rules.squad)
        given[..., _MOVE] = changed[..., 0] | changed[..., 1] | (actions[..., 1] == JUMP)
        given[..., _FIRE] = ((actions[..., 2] > 0)
                             & alive[np.arange(len(alive))[:, None], orders[..., 2] - 1])
        if self.rules.held_triggers:
            given[..., _RELEASE] = changed[..., 2]
            given[..., _FIRE] &= changed[..., 2]

    def _order_enemies(self, places: Array, alive: Array, given: Array, orders: Array) -> None:
        """Each fires at the nearest member whom he sees. Every second he stands if there is one,
        and otherwise walks a random way, or as often towards the squad.

        In the easy game he fires at any member and walks any way, half as often.
        """
        rules, steps = self.rules, self.steps[places, None]
        pulls_a_step = rules.pulls_a_step
        pull = (steps * pulls_a_step + 1e-6).astype(np.int64)
        last = np.where(steps > 0, ((steps - 1) * pulls_a_step + 1e-6).astype(np.int64), -1)
        luck = _luck(self.seeds[places, None],
                     ENEMIES_LUCK + pull * MAX_SIDE + np.arange(rules.enemies))
        living = alive[:, None, :rules.squad].cumsum(2)
        rank = (luck & 0xFFFF) % np.maximum(living[..., -1], 1)
        member = (living > rank[..., None]).argmax(2)
        moves = (luck >> 16 & 0xFFFF) % len(HEADINGS)
        if rules.easy:
            targets = (member + 1) * (pull > 0)
        else:
            targets, positions = self.seen[places], self.positions[places]
            towards = heading_towards(positions[:, rules.squad:],
                                      positions[np.arange(len(places))[:, None], member])
            moves = np.where(luck >> 32 & 1, towards, moves) * (targets == 0)
        has_foes = living[..., -1] > 0
        orders[..., 0], orders[..., 2] = moves, targets
        given[..., _MOVE] = has_foes & (pull // PULLS_A_TURN != last // PULLS_A_TURN)
        given[..., _FIRE] = has_foes & (pull != last) & (targets > 0) & bool(rules.enemy_weapon)

    def _take_events(self, places: Array, events: Rows) -> None:
        def ours(case: str, field: str, most: int) -> tuple[Rows, Array, Array, Array]:
            """The events of a type, which have an id up to `most`, and their places and ids."""
            rows = events.variant(case)
            ids = rows.column(field)
            kept = ids <= most
            return rows, kept, places[events.owners[rows.owners[kept]]], ids[kept]

        everyone = self.health.shape[1]
        hits, kept, where, victims = ours("hit", "victim", everyone)
        self.score(places, Hits(where, hits.column("attacker")[kept], victims,
                                hits.column("health")[kept], hits.column("friendly")[kept]),
                   ours("death", "victim", everyone)[2:])
        for case, total in (("shot", "shots"), ("shot_held", "shots_held")):
            np.add.at(self.totals[total], ours(case, "actor", self.rules.squad)[2], 1)

    def _take_poses(self, places: Array, poses: Rows, ground: Survey | None) -> None:
        center, reach = observed_space(ground)
        ids, positions = poses.column("id"), poses.column("position")
        columns = np.zeros((len(poses), ACTOR_COLUMNS))
        columns[:, :3] = (positions - center) / reach
        columns[:, 3:HEALTH] = poses.column("velocity") / TOP_SPEED
        columns[:, HEALTH + 1] = poses.column("on_ground")
        kept = ids <= self.health.shape[1]
        cells = places[poses.owners[kept]], ids[kept] - 1
        self.positions[cells], self.actors[cells] = positions[kept], columns[kept].clip(-1, 1)
        self.actors[places, :, HEALTH] = self.health[places] / FULL_HEALTH

    def _take_lanes(self, places: Array, lanes: Rows) -> None:
        squad, alive = self.rules.squad, self.health[places] > 0
        verdicts = lanes.column("verdict", absent=0xFFFFFFFF).reshape(len(places), squad, -1, 1)
        self.lanes[places] = ((verdicts == _VERDICT_NUMBERS)
                              & alive[:, :squad, None, None] & alive[:, None, squad:, None])


def observed_space(ground: Survey | None) -> tuple[Place, float]:
    """The centre from which positions are observed, and the distance that counts as 1."""
    return (ground.center, ground.reach) if ground else ((0, 0, 0), _HALF_YARD)


def heading_towards(start: Array, goal: Array) -> Array:
    """The number of the move that goes most nearly from one position to another, or each's."""
    way = np.subtract(goal, start)
    return 1 + np.rint(np.arctan2(way[..., 1], way[..., 0]) / (math.pi / 4)).astype(np.int64) % 8


def _dealt(weapons: str | Sequence[str] | None, count: int) -> list[str]:
    """What each of a side carries, if anything: the one weapon, or those of a list in turn."""
    names = [weapons] if isinstance(weapons, str) else list(weapons or [""])
    return [names[index % len(names)] for index in range(count)]


def _is_first(keys: Array) -> Array:
    """Which begin a run of equal keys."""
    is_first = np.ones(len(keys), bool)
    is_first[1:] = keys[1:] != keys[:-1]
    return is_first


def _luck(seeds: Array, counters: Array) -> Array:
    """Output number `counter` of SplitMix64, so that no world's luck depends on another's."""
    bits = seeds + (counters.astype(np.uint64) + np.uint64(1)) * np.uint64(SPLITMIX_STEP)
    for shift, factor in SPLITMIX_ROUNDS:
        bits = (bits ^ bits >> np.uint64(shift)) * np.uint64(factor)
    return bits.view(np.int64)


def _uniform(seeds: Array, first: int, shape: tuple[int, int]) -> Array:
    """From 0 to below 1: `shape[0]` arrays, each with `shape[1]` numbers for every seed."""
    counters = first + np.arange(shape[0] * shape[1]).reshape(shape[0], 1, shape[1])
    return (_luck(seeds[:, None], counters) & (2**53 - 1)) / 2**53
