"""Steps a second under random actions, resets included: `make bench-gym`. ARGS are world counts."""

import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import gymnasium
import rig

import downrange.gym  # noqa: F401

SECONDS = 10
LEAST_STEPS = 100  # Enough for episodes to end.
GAMES: dict[str, dict[str, Any]] = {
    "default": {},
    "easy": {"easy": True, "enemies": 2, "weapon": "burst_rifle"},
}


def measure(url: str, game: str, worlds: int) -> None:
    env = gymnasium.make_vec("downrange/Squad-v0", worlds, url=url, **GAMES[game])
    env.action_space.seed(0)
    env.reset(seed=0)
    steps, start, start_cpu = 0, time.perf_counter(), time.process_time()
    while steps < LEAST_STEPS or time.perf_counter() - start < SECONDS:
        env.step(env.action_space.sample())
        steps += 1
    seconds, cpu = time.perf_counter() - start, time.process_time() - start_cpu
    env.close()
    print(f"| {game} | {worlds:,} | {steps * worlds / seconds:,.0f} "
          f"| {1000 * seconds / steps:.2f} ms | {cpu / seconds:.0%} |", flush=True)


if __name__ == "__main__":
    print("| Game | Worlds | World steps a second | One `step` | Share spent in Python |")
    print("|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder, rig.daemon(Path(folder)) as (_, tcp, *_):
        for name in GAMES:
            for count in sys.argv[1:] or (1, 1000):
                measure(tcp, name, int(count))
