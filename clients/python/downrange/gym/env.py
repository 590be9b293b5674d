"""One world as an environment."""

# Gymnasium and NumPy need not be installed where this is checked.
# mypy: disable-error-code="import", allow-subclassing-any, no-warn-return-any

from __future__ import annotations

import copy
from typing import Any

import gymnasium
from gymnasium.utils import seeding

from ..client import World
from ..fleet import Fleet
from . import arrays
from .arrays import Observation


class SquadEnv(gymnasium.Env[Observation, Any]):
    """A squad against a patrol. `options` are those of `Fleet`: the game's, and the client's."""

    metadata: dict[str, Any] = {"render_modes": []}

    def __init__(self, render_mode: None = None, **options: Any) -> None:
        arrays.refuse_rendering(render_mode)
        self._fleet = Fleet(1, **options)
        self.observation_space = arrays.observation_space(self._fleet.rules)
        self.action_space = arrays.action_space(self._fleet.rules)

    @property
    def world(self) -> World:
        """The present episode's world, for queries of your own."""
        self._require_reset()
        return self._fleet.world(0)

    def reset(self, *, seed: int | None = None,
              options: dict[str, Any] | None = None) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._fleet.play(None, {0: arrays.draw_seed(self.np_random)})
        episodes = self._fleet.episodes
        return arrays.observe(episodes, 0), arrays.describe_one(episodes, 0)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        self._require_reset()
        self._fleet.play(arrays.read_actions(self._fleet.rules, action, ()), {})
        episodes = self._fleet.episodes
        return (arrays.observe(episodes, 0), episodes.rewards.item(), episodes.is_terminated.item(),
                episodes.is_truncated.item(), arrays.describe_one(episodes, 0))

    def fork(self, seed: int | None = None) -> SquadEnv:
        """An independent copy, to be closed in its turn. With a `seed`, its luck differs."""
        self._require_reset()
        twin = copy.deepcopy(self, {id(self._fleet): self._fleet})
        seeds = {}
        if seed is not None:
            twin._np_random, twin._np_random_seed = seeding.np_random(seed)
            seeds[0] = arrays.draw_seed(twin.np_random)
        twin._fleet = self._fleet.fork(seeds)
        return twin

    def close(self) -> None:
        """Deletes its world."""
        self._fleet.close()

    def _require_reset(self) -> None:
        if not self._fleet.is_ready[0]:
            raise gymnasium.error.ResetNeeded("call `reset` first, and again after a failed call")
