"""A step of `squad.Episodes` for one world, in plain Python. It gives the same results, three times
as fast, since NumPy's cost is mostly per call."""

from __future__ import annotations

import math
from typing import Sequence

from .messages import BatchTick, Command, LaneQuery, TickReply
from .squad import (
    ENEMIES_LUCK, EVENT_TYPES, FULL_HEALTH, HEADINGS, JUMP, MAX_SIDE, PULLS_A_TURN, SPLITMIX_ROUNDS,
    SPLITMIX_STEP, TOP_SPEED, VERDICTS, WALK, Episodes, heading_towards, observed_space,
)
from .survey import Survey

Action = Sequence[Sequence[int]]

_ONE_HOT = {verdict: [each == verdict for each in VERDICTS] for verdict in VERDICTS}
_NO_VERDICT = [False] * len(VERDICTS)


def tick(episodes: Episodes, world: str, action: Action) -> BatchTick:
    """As `Episodes.ticks`."""
    rules, steps = episodes.rules, int(episodes.steps[0])
    health, enemies = episodes.health[0].tolist(), range(rules.squad, rules.squad + rules.enemies)
    commands = _order_squad(episodes, action, health) + _order_enemies(episodes, steps, health)
    for command in commands:
        command["at"] = steps * rules.step_seconds
        if "target" in command and not rules.easy:
            command["zone"] = "exposed"
    lanes: list[LaneQuery] = [
        {"shooter": member + 1, "target": enemy + 1, "advice": False, "flight": False} if rules.easy
        else {"shooter": member + 1, "target": enemy + 1, "advice": False, "zone": "exposed"}
        for member in range(rules.squad) for enemy in enemies]
    return {"world": world, "time": (steps + 1) * rules.step_seconds, "event_types": EVENT_TYPES,
            "commands": commands, "lanes": lanes,
            "sights": [{"actor": enemy + 1} for enemy in enemies if not rules.easy]}


def take(episodes: Episodes, action: Action, reply: TickReply, ground: Survey | None) -> None:
    """As `Episodes.take`."""
    squad, health = episodes.rules.squad, episodes.health[0].tolist()
    episodes.actions[0] = action
    episodes.steps[0] += 1
    episodes.rewards[0] = _score(episodes, reply, health)
    episodes.health[0] = health
    center, reach = observed_space(ground)
    for pose in reply["poses"]:
        index, (x, y, z), (u, v, w) = pose["id"] - 1, pose["position"], pose["velocity"]
        if index < len(health):
            episodes.positions[0, index] = x, y, z
            episodes.actors[0, index] = (
                (x - center[0]) / reach, (y - center[1]) / reach, (z - center[2]) / reach,
                u / TOP_SPEED, v / TOP_SPEED, w / TOP_SPEED, health[index] / FULL_HEALTH,
                pose["on_ground"])
    episodes.actors.clip(-1, 1, episodes.actors)
    pairs = [ours and theirs for ours in health[:squad] for theirs in health[squad:]]
    episodes.lanes.reshape(len(pairs), -1)[:] = [
        _ONE_HOT.get(lane["verdict"], _NO_VERDICT) if both_live and "verdict" in lane
        else _NO_VERDICT for both_live, lane in zip(pairs, reply["lanes"])]
    if not episodes.rules.easy:
        episodes.seen[0] = [sight["seen"][0]["actor"] if sight.get("seen") else 0
                            for sight in reply["sights"]]


def _order_squad(episodes: Episodes, action: Action, health: Sequence[float]) -> list[Command]:
    rules, is_held = episodes.rules, episodes.rules.held_triggers
    commands: list[Command] = []
    for index, ((move, gait, target), last) in enumerate(zip(action, episodes.actions[0].tolist())):
        if not health[index]:
            continue
        if gait == JUMP or [move, gait] != last[:2]:
            commands.append({"actor": index + 1, "do": "move", "run": gait != WALK,
                             "jump": gait == JUMP, "direction": (*HEADINGS[move], 0)})
        if is_held and target == last[2]:
            continue
        if is_held:
            commands.append({"actor": index + 1, "do": "release"})
        if target and health[rules.squad + target - 1]:
            commands.append({"actor": index + 1, "do": "press" if is_held else "fire",
                             "target": rules.squad + target, "only_if_clear": rules.only_if_clear})
    return commands


def _order_enemies(episodes: Episodes, steps: int, health: Sequence[float]) -> list[Command]:
    rules = episodes.rules
    pull, last = (math.floor(each * rules.pulls_a_step + 1e-6) if each >= 0 else -1
                  for each in (steps, steps - 1))
    living = [member for member in range(rules.squad) if health[member]]
    commands: list[Command] = []
    for enemy in range(rules.enemies) if living and pull != last else ():
        index = rules.squad + enemy
        if not health[index]:
            continue
        luck = _luck(int(episodes.seeds[0]), ENEMIES_LUCK + pull * MAX_SIDE + enemy)
        member = living[(luck & 0xFFFF) % len(living)]
        target = (member + 1) * (pull > 0) if rules.easy else int(episodes.seen[0, enemy])
        if pull // PULLS_A_TURN != last // PULLS_A_TURN:
            move = (luck >> 16 & 0xFFFF) % len(HEADINGS)
            if not rules.easy and (target or luck >> 32 & 1):
                move = 0 if target else heading_towards(*episodes.positions[0, [index, member]])
            commands.append({"actor": index + 1, "do": "move", "direction": (*HEADINGS[move], 0)})
        if target and rules.enemy_weapon:
            commands.append({"actor": index + 1, "do": "fire", "target": target,
                             "only_if_clear": True})
    return commands


def _score(episodes: Episodes, reply: TickReply, health: list[float]) -> float:
    """Brings `health` and the totals up to date."""
    squad, totals, reward = episodes.rules.squad, episodes.totals, 0.0
    was_over = not (any(health[:squad]) and any(health[squad:]))
    for event in reply["events"]:
        if event["type"] == "hit" and event["victim"] <= len(health):
            victim, by_squad = event["victim"] - 1, event.get("attacker", 0) <= squad
            worth = (by_squad if victim >= squad
                     else -episodes.rules.friendly_fire_penalty if by_squad else -1)
            reward += worth * (health[victim] - event["health"]) / FULL_HEALTH
            health[victim] = event["health"]
            totals["friendly_hits"][0] += by_squad and victim < squad and event["friendly"]
        elif event["type"] == "death" and event["victim"] <= len(health):
            health[event["victim"] - 1] = 0
        elif event["type"] == "shot":
            totals["shots"][0] += event["actor"] <= squad
        elif event["type"] == "shot_held":
            totals["shots_held"][0] += event["actor"] <= squad
    return reward + (not was_over) * (any(health[:squad]) - any(health[squad:]))


def _luck(seed: int, counter: int) -> int:
    bits = (seed + (counter + 1) * SPLITMIX_STEP) % 2**64
    for shift, factor in SPLITMIX_ROUNDS:
        bits = (bits ^ bits >> shift) * factor % 2**64
    return bits
