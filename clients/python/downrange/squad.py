"""The game behind `downrange.gym`: a squad of driven riflemen against a patrol, in a walled yard.

It builds requests and reads replies, and makes no calls. It needs only the standard library.
"""

from __future__ import annotations

import math
import random
from dataclasses import dataclass
from typing import Any, Sequence

from .messages import Actor, BatchTick, Command, Obstacle, TickReply, Verdict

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
_PATROL_LEG = 2  # Seconds between an enemy's turns.
_YARD: list[Obstacle] = [
    {"id": 1, "min": (-21, -21, -1), "max": (21, 21, 0)},
    {"id": 2, "min": (-21, -21, 0), "max": (-20, 21, _HEIGHT)},
    {"id": 3, "min": (20, -21, 0), "max": (21, 21, _HEIGHT)},
    {"id": 4, "min": (-21, -21, 0), "max": (21, -20, _HEIGHT)},
    {"id": 5, "min": (-21, 20, 0), "max": (21, 21, _HEIGHT)},
]
_CRATES = 4
_NO_VERDICT = (0,) * len(VERDICTS)
_ONE_HOT = {verdict: tuple(int(each == verdict) for each in VERDICTS) for verdict in VERDICTS}


@dataclass(frozen=True)
class Rules:
    """What every episode of an environment shares."""

    squad: int = 3
    enemies: int = 2
    only_if_clear: bool = False
    weapon: str = "burst_rifle"
    enemy_weapon: str | None = "pistol"
    step_seconds: float = 0.1
    episode_seconds: float = 30
    friendly_fire_penalty: float = 2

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

    def __init__(self, rules: Rules, seed: int) -> None:
        self.rules, self.seed = rules, seed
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
        self._leg = -1

    @property
    def is_won(self) -> bool:
        return not any(self.health[self.rules.squad:])

    @property
    def is_terminated(self) -> bool:
        return self.is_won or not any(self.health[:self.rules.squad])

    @property
    def is_truncated(self) -> bool:
        played = self.steps * self.rules.step_seconds
        return played >= self.rules.episode_seconds - 1e-9 and not self.is_terminated

    def creation(self) -> dict[str, Any]:
        """The request that creates its world. The squad starts in file, in each other's way."""
        rules, draw = self.rules, random.Random(self.seed).uniform
        actors: list[Actor] = []
        for index in range(rules.squad + rules.enemies):
            is_enemy = index >= rules.squad
            weapon = rules.enemy_weapon if is_enemy else rules.weapon
            x, y = ((draw(8, 16), draw(-10, 10)) if is_enemy
                    else (-6 - index * min(2, 13 / rules.squad), draw(-1, 1)))
            actors.append({"id": index + 1, "team": 1 + is_enemy, "driven": True, "ai": True,
                           "position": (x, y, 0), "weapons": [weapon] if weapon else []})
        crates: list[Obstacle] = [
            {"id": len(_YARD) + 1 + index, "center": (draw(-3, 5), draw(-12, 12), 0),
             "half_size": (0.75, draw(0.75, 2), 2 if index % 2 else 0.9)}
            for index in range(_CRATES)]
        # Nothing here rewinds, so no history need be kept.
        return {"seed": self.seed, "actors": actors, "obstacles": _YARD + crates,
                "rules": {"max_rewind": 0}}

    def tick(self, action: Sequence[Sequence[int]] | None) -> BatchTick:
        """The tick that plays an action. Without one the clock stands, for a first look."""
        request: BatchTick = {
            "world": self.world, "event_types": ["hit", "death", "shot", "shot_held"],
            "lanes": [{"shooter": shooter + 1, "target": target + 1, "advice": False}
                      for shooter, target in self._pairs()],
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
            self._leg = self._leg_at(self.steps * rules.step_seconds)
            self.steps += 1
        self.reward = self._score(reply)
        self.actors = [
            (*(_within_one(x / _HALF_YARD) for x in pose["position"]),
             *(_within_one(v / _TOP_SPEED) for v in pose["velocity"]),
             health / _FULL_HEALTH, pose["on_ground"])
            for pose, health in zip(reply["poses"], self.health)]
        self.lanes = [
            _ONE_HOT.get(lane["verdict"], _NO_VERDICT)
            if "verdict" in lane and self.health[shooter] and self.health[target] else _NO_VERDICT
            for (shooter, target), lane in zip(self._pairs(), reply["lanes"])]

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
            if target and self.health[self.rules.squad + target - 1]:
                commands.append({"actor": index + 1, "do": "fire", "at": now,
                                 "target": self.rules.squad + target,
                                 "only_if_clear": self.rules.only_if_clear})
        return commands

    @staticmethod
    def _leg_at(now: float) -> int:
        return int(now * 2 + 1e-6)

    def _enemy_commands(self, now: float) -> list[Command]:
        """Each shoots at a random member twice a second, and walks a new way every two seconds."""
        leg, rules = self._leg_at(now), self.rules
        if leg == self._leg:
            return []
        chance = random.Random(self.seed << 32 | leg)
        living = [index + 1 for index in range(rules.squad) if self.health[index]]
        turns = self._leg < 0 or leg // (2 * _PATROL_LEG) != self._leg // (2 * _PATROL_LEG)
        commands: list[Command] = []
        for actor in range(rules.squad + 1, rules.squad + rules.enemies + 1):
            if turns:
                commands.append({"actor": actor, "do": "move", "at": now,
                                 "direction": (*chance.choice(HEADINGS), 0)})
            if living and rules.enemy_weapon and leg > 0:
                commands.append({"actor": actor, "do": "fire", "at": now, "only_if_clear": True,
                                 "target": chance.choice(living)})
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
            reward += 1 if self.is_won else -1
        return reward


def _within_one(value: float) -> float:
    return -1.0 if value < -1 else 1.0 if value > 1 else value
