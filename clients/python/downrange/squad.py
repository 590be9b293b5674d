"""The game behind `downrange.gym`: a squad of driven riflemen against a patrol, in a walled yard or
on a level.

It builds requests and reads replies, and makes no calls. It needs only the standard library.
"""

from __future__ import annotations

import math
import random
from dataclasses import dataclass
from typing import Any, Mapping, Sequence

from .messages import Actor, BatchTick, Command, Obstacle, TickReply, Verdict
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

_HALF_YARD, _HEIGHT, _TOP_SPEED, _FULL_HEALTH = 20, 4, 10, 100
_PULL_SECONDS = 0.25  # Between an enemy's pulls of the trigger.
_PULLS_A_TURN = 4
_YARD: list[Obstacle] = [
    {"id": 1, "min": (-21, -21, -1), "max": (21, 21, 0)},
    {"id": 2, "min": (-21, -21, 0), "max": (-20, 21, _HEIGHT)},
    {"id": 3, "min": (20, -21, 0), "max": (21, 21, _HEIGHT)},
    {"id": 4, "min": (-21, -21, 0), "max": (21, -20, _HEIGHT)},
    {"id": 5, "min": (-21, 20, 0), "max": (21, 21, _HEIGHT)},
    {"id": 6, "min": (0.5, -6, 0), "max": (1.5, 6, _HEIGHT)},
]
_CRATES = 4
_NO_VERDICT = (0,) * len(VERDICTS)
_ONE_HOT = {verdict: tuple(int(each == verdict) for each in VERDICTS) for verdict in VERDICTS}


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


class Episode:
    """One world's play. The squad's ids run from 1, and the enemies' follow them."""

    def __init__(self, rules: Rules, seed: int, ground: Survey | None = None) -> None:
        """`ground` is the survey of the rules' level, if they have one."""
        self.rules, self.seed, self._ground = rules, seed, ground
        #: Its id, once it has been created.
        self.world = ""
        self.steps = 0
        self.health = [float(_FULL_HEALTH)] * (rules.squad + rules.enemies)
        #: By actor, each from -1 to 1.
        self.actors: list[tuple[float, ...]] = []
        #: By member, and within that by enemy: 1 in the verdict's column, or none for the dead.
        self.lanes: list[tuple[int, ...]] = []
        self.reward = 0.0
        self.totals = {"shots": 0, "shots_held": 0, "friendly_hits": 0}
        self._moves = [(0, WALK)] * rules.squad
        self._targets = [0] * rules.squad
        self._pull = -1
        self._places: list[Sequence[float]] = []
        #: By enemy: the members whom he sees, nearest first.
        self._seen: list[list[int]] = []

    @property
    def is_won(self) -> bool:
        return self._outcome() > 0

    @property
    def is_terminated(self) -> bool:
        return not (any(self.health[:self.rules.squad]) and any(self.health[self.rules.squad:]))

    @property
    def is_truncated(self) -> bool:
        played = self.steps * self.rules.step_seconds
        return played >= self.rules.episode_seconds - 1e-9 and not self.is_terminated

    def creation(self) -> dict[str, Any]:
        """The request that creates its world."""
        rules, chance = self.rules, random.Random(self.seed)
        places = self._starting_places(chance)
        weapons = (_dealt(rules.weapon, rules.squad) + _dealt(rules.enemy_weapon, rules.enemies))
        actors: list[Actor] = [
            {"id": index + 1, "team": 1 + (index >= rules.squad), "driven": True, "ai": True,
             "position": place, "weapons": carried}
            for index, (place, carried) in enumerate(zip(places, weapons))]
        # Nothing here rewinds, so no history need be kept.
        request: dict[str, Any] = {"seed": self.seed, "actors": actors, "rules": {"max_rewind": 0}}
        if rules.arsenal is not None:
            request["arsenal"] = rules.arsenal
        if self._ground:
            for actor in actors:
                actor["movement"] = {"kill_height": self._ground.center[2] - 2 * self._ground.reach}
            return {**request, "level": rules.level}
        draw = chance.uniform
        crates: list[Obstacle] = [
            {"id": len(_YARD) + 1 + index, "center": (draw(-3, 5), draw(-12, 12), 0),
             "half_size": (0.75, draw(0.75, 2), 2 if index % 2 else 0.9)}
            for index in range(_CRATES)]
        return {**request, "obstacles": _YARD + crates}

    def _starting_places(self, chance: random.Random) -> list[Place]:
        """In the yard the squad starts in file, with a wall between it and the enemy."""
        rules, draw = self.rules, chance.uniform
        if self._ground:
            ours, theirs = chance.sample(chance.choice(self._ground.starts), 2)
            return [*ours[:rules.squad], *theirs[:rules.enemies]]
        return ([(-6 - index * min(2, 13 / rules.squad), draw(-1, 1), 0.0)
                 for index in range(rules.squad)]
                + [(draw(8, 16), draw(-6, 6), 0.0) for _ in range(rules.enemies)])

    def tick(self, action: Sequence[Sequence[int]] | None) -> BatchTick:
        """The tick that plays an action. Without one the clock stands, for a first look."""
        request: BatchTick = {
            "world": self.world, "event_types": ["hit", "death", "shot", "shot_held"],
            "lanes": [{"shooter": shooter + 1, "target": target + 1, "zone": "exposed",
                       "advice": False} for shooter, target in self._pairs()],
            "sights": [{"actor": enemy} for enemy in self._enemies()],
        }
        if action is not None:
            now = self.steps * self.rules.step_seconds
            request["time"] = (self.steps + 1) * self.rules.step_seconds
            request["commands"] = self._squad_commands(action, now) + self._enemy_commands(now)
        return request

    def take(self, action: Sequence[Sequence[int]] | None, reply: TickReply) -> None:
        """Takes in the reply to `tick(action)`. Nothing else changes an episode."""
        rules = self.rules
        if action is not None:
            self._moves = [(move, gait) for move, gait, _ in action]
            self._targets = [target for _, _, target in action]
            self._pull = self._pull_at(self.steps * rules.step_seconds)
            self.steps += 1
        self.reward = self._score(reply)
        self._places = [pose["position"] for pose in reply["poses"]]
        self._seen = [[each["actor"] for each in sight.get("seen", ())]
                      for sight in reply.get("sights", ())]
        center, reach = ((self._ground.center, self._ground.reach) if self._ground
                         else ((0, 0, 0), _HALF_YARD))
        self.actors = [
            (*(_within_one((x - middle) / reach) for x, middle in zip(pose["position"], center)),
             *(_within_one(v / _TOP_SPEED) for v in pose["velocity"]),
             health / _FULL_HEALTH, pose["on_ground"])
            for pose, health in zip(reply["poses"], self.health)]
        self.lanes = [
            _ONE_HOT.get(lane["verdict"], _NO_VERDICT)
            if "verdict" in lane and self.health[shooter] and self.health[target] else _NO_VERDICT
            for (shooter, target), lane in zip(self._pairs(), reply["lanes"])]

    def _outcome(self) -> int:
        """1 for a win and -1 for a loss. It is 0 while both sides stand, or if neither does."""
        return any(self.health[:self.rules.squad]) - any(self.health[self.rules.squad:])

    def _enemies(self) -> range:
        return range(self.rules.squad + 1, self.rules.squad + self.rules.enemies + 1)

    def _pairs(self) -> list[tuple[int, int]]:
        squad = self.rules.squad
        return [(member, squad + enemy)
                for member in range(squad) for enemy in range(self.rules.enemies)]

    def _squad_commands(self, action: Sequence[Sequence[int]], now: float) -> list[Command]:
        commands: list[Command] = []
        for index, (move, gait, target) in enumerate(action):
            if not self.health[index]:
                continue
            if gait == JUMP or (move, gait) != self._moves[index]:
                commands.append({"actor": index + 1, "do": "move", "at": now, "run": gait != WALK,
                                 "jump": gait == JUMP, "direction": (*HEADINGS[move], 0)})
            is_held = self.rules.held_triggers
            if is_held and target == self._targets[index]:
                continue
            if is_held:
                commands.append({"actor": index + 1, "do": "release", "at": now})
            if target and self.health[self.rules.squad + target - 1]:
                commands.append({"actor": index + 1, "do": "press" if is_held else "fire",
                                 "at": now, "target": self.rules.squad + target, "zone": "exposed",
                                 "only_if_clear": self.rules.only_if_clear})
        return commands

    @staticmethod
    def _pull_at(now: float) -> int:
        return int(now / _PULL_SECONDS + 1e-6)

    def _enemy_commands(self, now: float) -> list[Command]:
        """Each fires at the nearest member whom he sees. Every second he stands if there is one,
        and otherwise walks a random way, or as often towards the squad."""
        pull = self._pull_at(now)
        if pull == self._pull:
            return []
        chance = random.Random(self.seed << 32 | pull)
        living = [place for place, health in zip(self._places, self.health[:self.rules.squad])
                  if health]
        turns = pull // _PULLS_A_TURN != self._pull // _PULLS_A_TURN
        commands: list[Command] = []
        for actor, seen in zip(self._enemies(), self._seen):
            if turns and living:
                towards = heading_towards(self._places[actor - 1], chance.choice(living))
                move = 0 if seen else chance.choice((towards, chance.randrange(len(HEADINGS))))
                commands.append({"actor": actor, "do": "move", "at": now,
                                 "direction": (*HEADINGS[move], 0)})
            if seen and self.rules.enemy_weapon:
                commands.append({"actor": actor, "do": "fire", "at": now, "only_if_clear": True,
                                 "target": seen[0], "zone": "exposed"})
        return commands

    def _score(self, reply: TickReply) -> float:
        """Health taken from the enemy less health lost, in lives, and 1 for a win or a loss."""
        rules, was_over, reward = self.rules, self.is_terminated, 0.0
        for event in reply["events"]:
            if event["type"] == "hit":
                victim = event["victim"] - 1
                lives = (self.health[victim] - event["health"]) / _FULL_HEALTH
                self.health[victim] = event["health"]
                by_squad = event.get("attacker", 0) <= rules.squad
                if victim >= rules.squad:
                    reward += lives if by_squad else 0
                else:
                    reward -= lives * (rules.friendly_fire_penalty if by_squad else 1)
                    self.totals["friendly_hits"] += by_squad and event["friendly"]
            elif event["type"] == "death":
                self.health[event["victim"] - 1] = 0
            elif event["type"] == "shot":
                self.totals["shots"] += event["actor"] <= rules.squad
            elif event["type"] == "shot_held":
                self.totals["shots_held"] += event["actor"] <= rules.squad
        if self.is_terminated and not was_over:
            reward += self._outcome()
        return reward


def heading_towards(start: Sequence[float], goal: Sequence[float]) -> int:
    """The number of the move that goes most nearly from one place to another."""
    return 1 + round(math.atan2(goal[1] - start[1], goal[0] - start[0]) / (math.pi / 4)) % 8


def _dealt(weapons: str | Sequence[str] | None, count: int) -> list[list[str]]:
    """What each of a side carries: the one weapon, or those of a list in turn."""
    names = [weapons] if isinstance(weapons, str) else list(weapons or ())
    return [[names[index % len(names)]] if names else [] for index in range(count)]


def _within_one(value: float) -> float:
    return -1.0 if value < -1 else 1.0 if value > 1 else value
