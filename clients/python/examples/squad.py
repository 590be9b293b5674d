"""A scripted squad that asks the daemon what it sees, what is coming, and whether to fire.

    python3 squad.py [tcp://127.0.0.1:7421] [--level FILE.obj] [--episodes N]

It plays the default game or, on a level, eight a side with mixed weapons.
"""

# Gymnasium need not be installed where this is checked.
# mypy: disable-error-code="import"

from __future__ import annotations

import argparse
import math
import sys
from collections import Counter
from pathlib import Path
from typing import Any, Mapping, Sequence, Tuple

import gymnasium

import downrange.gym
from downrange.messages import LaneResult
from downrange.squad import RUN, WALK, heading_towards

MIXED = ("ak47", "shotgun", "burst_rifle", "rocket_launcher", "smg", "railgun", "minigun",
         "grenade_launcher")
LEAST_HIT_CHANCE = 0.4
LONGEST_HOLD = 0.3  # Seconds that are better waited than walked.
ARRIVED, LEG, CLEARANCE = 0.2, 1.5, 0.8  # Metres.
PATIENCE = 20  # Steps that a walk may take.

Pair = Tuple[int, int]  # A member and an enemy.


class Squad:
    """Decides each step's action for actors 1 to `size`, and counts how its advice turned out."""

    def __init__(self, world: downrange.World, size: int, counts: Counter[str]) -> None:
        self.world, self.size, self.counts = world, size, counts
        #: By member: where he is going, whom that is to open a lane to, and the steps left.
        self.walks: dict[int, tuple[Sequence[float], int | None, int]] = {}

    def act(self, actors: int) -> list[int]:
        members = range(1, self.size + 1)
        # A tick of no length asks everything at once.
        now = self.world.tick(statuses=list(range(1, actors + 1)),
                              sights=[{"actor": member} for member in members],
                              threats=[{"actor": member, "horizon": 1} for member in members])
        self.places = {pose["id"]: pose["position"] for pose in now["poses"]}
        self.health = {status["id"]: status["health"] for status in now["statuses"]}
        lanes = self.lanes(self.worth_a_shot([
            (status["id"], each["actor"]) for status, sight in zip(now["statuses"], now["sights"])
            if status.get("ready_in") == 0 for each in sight["seen"]]))
        action: list[int] = []
        for member, sight, threats in zip(members, now["sights"], now["threats"]):
            if any(threats.get("dodge", ())):
                self.set_out(member, threats["dodge"], None)
            elif sight.get("seen") == [] and member not in self.walks:
                self.advance(member)
            target = self.choose_target(
                member, {enemy: lane for (who, enemy), lane in lanes.items() if who == member})
            action += [*self.walk(member), target - self.size if target else 0]
        return action

    def worth_a_shot(self, pairs: Sequence[Pair]) -> list[Pair]:
        """Those that would probably hit, weakest enemy first. Recoil makes him pause."""
        odds = self.world.odds(odds=[
            {"shooter": member, "target": enemy, "zone": "exposed", "samples": 8}
            for member, enemy in pairs])["odds"] if pairs else []
        return sorted((pair for pair, chances in zip(pairs, odds)
                       if chances.get("hit_chance", 0) >= LEAST_HIT_CHANCE),
                      key=lambda pair: self.health[pair[1]])

    def lanes(self, pairs: Sequence[Pair]) -> dict[Pair, LaneResult]:
        return dict(zip(pairs, self.world.lanes(lanes=[
            {"shooter": member, "target": enemy, "zone": "exposed", "flight": True,
             "lane": {"sidestep_clearance": CLEARANCE}}
            for member, enemy in pairs])["lanes"])) if pairs else {}

    def choose_target(self, member: int, lanes: Mapping[int, LaneResult]) -> int | None:
        """The first whom he may fire at. Failing that, he holds or takes the shortest sidestep."""
        for enemy, lane in lanes.items():
            if lane["can_fire"]:
                return enemy
        denied = [(enemy, lane) for enemy, lane in lanes.items() if "cause" in lane]
        if denied:
            self.count_withheld(member, *denied[0])
        steps = [(math.hypot(*lane["sidestep"]), enemy, lane["sidestep"]) for enemy, lane in denied
                 if any(lane["sidestep"]) and not 0 <= lane["seconds_until_fire"] <= LONGEST_HOLD]
        if steps and not self.walks.get(member, (None, None))[1]:
            _, enemy, step = min(steps)
            self.set_out(member, step, enemy)
        return None

    def advance(self, member: int) -> None:
        """Goes a leg towards the nearest enemy, turning left until there is room and ground."""
        x, y, z = here = self.places[member]
        goal = min((place for actor, place in self.places.items()
                    if actor > self.size and self.health[actor] > 0),
                   key=lambda place: math.dist(here, place))
        bearing = math.atan2(goal[1] - y, goal[0] - x)
        for turn in range(8):
            angle = bearing + turn * math.pi / 4
            leg = (LEG * math.cos(angle), LEG * math.sin(angle), 0)
            wall, ground = self.world.trace(rays=[
                {"origin": (x, y, z + 0.8), "direction": leg, "range": LEG, "radius": 0.3,
                 "against": ["map"]},
                {"origin": (x + leg[0], y + leg[1], z + 0.8), "direction": (0, 0, -1), "range": 2},
            ])["hits"]
            if wall["kind"] == "none" and ground["kind"] != "none":
                self.set_out(member, leg, None)
                return

    def set_out(self, member: int, step: Sequence[float], enemy: int | None) -> None:
        goal = [here + more for here, more in zip(self.places[member], step)]
        self.walks[member] = (goal, enemy, PATIENCE)

    def walk(self, member: int) -> tuple[int, int]:
        """His move and gait."""
        if member not in self.walks or self.health[member] <= 0:
            return 0, WALK
        goal, enemy, patience = self.walks.pop(member)
        left = math.dist(self.places[member][:2], goal[:2])
        if left > ARRIVED and patience > 0:
            self.walks[member] = (goal, enemy, patience - 1)
            return int(heading_towards(self.places[member], goal)), RUN if left > 1 else WALK
        if enemy and self.health[enemy] > 0:
            self.counts["sidesteps"] += 1
            self.counts["opened"] += self.lanes([(member, enemy)])[member, enemy]["can_fire"]
        return 0, WALK

    def count_withheld(self, member: int, enemy: int, lane: LaneResult) -> None:
        """A pull is harmless if its preview damages nobody on his own side."""
        events = self.world.preview(actor=member, target=enemy, zone="exposed")["events"]
        is_harmless = not any(event["type"] == "hit" and event["victim"] <= self.size
                              and event["damage"] > 0 for event in events)
        self.counts[lane["cause"]] += 1
        self.counts["harmless " + lane["cause"]] += is_harmless


def play(episodes: int, **options: Any) -> Counter[str]:
    counts: Counter[str] = Counter()
    with gymnasium.make("downrange/Squad-v0", only_if_clear=True, **options) as env:
        for seed in range(episodes):
            observation, info = env.reset(seed=seed)
            squad = Squad(env.unwrapped.world, len(observation["lanes"]), counts)
            terminated = truncated = False
            while not (terminated or truncated):
                _, _, terminated, truncated, info = env.step(squad.act(len(observation["actors"])))
            counts.update({name: int(info[name]) for name in ("won", "shots", "friendly_hits")})
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", nargs="?", default="tcp://127.0.0.1:7421")
    parser.add_argument("--level", type=Path, help="a mesh file, in metres with z up")
    parser.add_argument("--http", default="http://127.0.0.1:7420", help="where to upload it")
    parser.add_argument("--episodes", type=int, default=20)
    given = parser.parse_args()
    game: dict[str, Any] = {}
    if given.level:
        with downrange.Client(given.http) as client:
            client.level_put(given.level.stem, given.level.read_bytes())
        game = {"level": given.level.stem, "squad": 8, "enemies": 8, "weapon": MIXED,
                "enemy_weapon": MIXED}
    counts = play(given.episodes, url=given.url, **game)
    print(f"won {counts['won']} of {given.episodes}, shots {counts['shots']}, "
          f"friendly hits {counts['friendly_hits']}")
    for cause in ("margin", "friend", "self", "allowance"):
        if counts[cause]:
            print(f"withheld for {cause} {counts[cause]}, harmless {counts['harmless ' + cause]}")
    print(f"sidesteps {counts['sidesteps']}, opened their lane {counts['opened']}")


if __name__ == "__main__":
    try:
        main()
    except (downrange.DownrangeError, OSError, ValueError) as error:
        sys.exit(str(error))
