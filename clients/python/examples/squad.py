"""One scripted squad plays the same episodes with and without `only_if_clear`.

    python3 squad.py [tcp://127.0.0.1:7421]
"""

# Gymnasium and NumPy need not be installed where this is checked.
# mypy: disable-error-code="import"

import sys
from typing import Any

import gymnasium

import downrange.gym
from downrange.squad import HEADINGS, RUN, VERDICTS

EPISODES = 100
STAND, NORTH, SOUTH = (HEADINGS.index(way) for way in ((0, 0), (0, 1), (0, -1)))
CLEAR = VERDICTS.index("clear")


def script(observation: Any) -> list[int]:
    """Everyone fires all the time, and one who has no clear lane runs to the side."""
    action = []
    for member, lanes in enumerate(observation["lanes"]):
        living = [enemy for enemy, verdict in enumerate(lanes) if verdict.any()]
        clear = [enemy for enemy in living if lanes[enemy][CLEAR]]
        move = STAND if clear else NORTH if member % 2 else SOUTH
        action += [move, RUN, 1 + (clear or living or [-1])[0]]
    return action


def play(only_if_clear: bool, **options: Any) -> None:
    totals = dict.fromkeys(("won", "shots", "shots_held", "friendly_hits"), 0)
    score = 0.0
    with gymnasium.make("downrange/Squad-v0", only_if_clear=only_if_clear, **options) as env:
        for seed in range(EPISODES):
            observation, info = env.reset(seed=seed)
            terminated = truncated = False
            while not (terminated or truncated):
                observation, reward, terminated, truncated, info = env.step(script(observation))
                score += float(reward)
            totals = {name: total + info[name] for name, total in totals.items()}
    counts = ", ".join(f"{name} {total}" for name, total in totals.items())
    print(f"only_if_clear={only_if_clear}: {counts}, mean return {score / EPISODES:.2f}")


if __name__ == "__main__":
    address = {"url": sys.argv[1]} if len(sys.argv) > 1 else {}
    try:
        play(False, **address)
        play(True, **address)
    except downrange.DownrangeError as error:
        sys.exit(str(error))
