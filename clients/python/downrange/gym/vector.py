"""Many worlds as one environment, stepped in a single call."""

# Gymnasium and NumPy need not be installed where this is checked.
# mypy: disable-error-code="import", allow-subclassing-any, no-warn-return-any

from __future__ import annotations

import copy
from typing import Any, Iterable, Mapping, Sequence

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from ..client import World
from ..columns import Array
from ..fleet import Fleet
from ..squad import Episodes
from . import arrays
from .arrays import Observation


class SquadVectorEnv(VectorEnv[Observation, Any, Any]):
    """Behaves as `num_envs` of `SquadEnv` in a `SyncVectorEnv` would, and takes its options."""

    def __init__(self, num_envs: int = 1, autoreset_mode: AutoresetMode | str = "NextStep",
                 render_mode: None = None, max_episode_steps: int | None = None,
                 **options: Any) -> None:
        if num_envs < 1:
            raise ValueError("`num_envs` must be at least 1")
        if max_episode_steps is not None and max_episode_steps < 1:
            raise ValueError("`max_episode_steps` must be at least 1")
        arrays.refuse_rendering(render_mode)
        self._most_steps = max_episode_steps
        self.num_envs = num_envs
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {"render_modes": [], "autoreset_mode": self.autoreset_mode}
        self._fleet = Fleet(num_envs, **options)
        self._generators = [seeding.np_random()[0] for _ in range(num_envs)]
        self.single_observation_space = arrays.observation_space(self._fleet.rules)
        self.single_action_space = arrays.action_space(self._fleet.rules)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    @property
    def worlds(self) -> list[World]:
        """The present episodes' worlds, for queries of your own."""
        self._episodes()
        return [self._fleet.world(place) for place in range(self.num_envs)]

    def reset(self, *, seed: int | Sequence[int | None] | None = None,
              options: dict[str, Any] | None = None) -> tuple[Observation, dict[str, Any]]:
        """`options={"reset_mask": mask}` resets only some."""
        seeds = self._spread(seed)
        mask = np.asarray((options or {}).get("reset_mask", [True] * self.num_envs))
        if mask.shape != (self.num_envs,) or mask.dtype != bool:
            raise ValueError(f"`reset_mask` must be {self.num_envs} booleans")
        super().reset(seed=seed if isinstance(seed, int) else None)
        places = [place for place in range(self.num_envs) if mask[place]]
        self._reseed({place: seeds[place] for place in places})
        self._fleet.play(None, self._draw(places))
        return arrays.observe(self._episodes()), self._describe(mask)

    def step(self, actions: Any) -> tuple[Observation, Any, Any, Any, dict[str, Any]]:
        rows = arrays.read_actions(self._fleet.rules, actions, (self.num_envs,))
        episodes, over = self._episodes(), self._over()
        if over and self.autoreset_mode == AutoresetMode.DISABLED:
            raise ResetNeeded(f"episode {over[0]} is over; reset it with a `reset_mask`")
        self._fleet.play(rows, self._draw(over))

        outcome = episodes.rewards.copy(), episodes.is_terminated, self._is_truncated()
        finals: dict[str, Any] = {}
        if self.autoreset_mode == AutoresetMode.SAME_STEP:
            over = self._over()
            for place in over:
                self._add_info(finals, {"final_obs": arrays.observe(episodes, place),
                                        "final_info": arrays.describe_one(episodes, place)}, place)
            self._fleet.play(None, self._draw(over))
        infos = self._describe(np.ones(self.num_envs, bool))
        return (arrays.observe(episodes), *outcome, {**infos, **finals})

    def fork(self, seed: int | Sequence[int | None] | None = None) -> SquadVectorEnv:
        """An independent copy, to be closed in its turn. With a `seed`, its luck differs."""
        self._episodes()
        seeds = {place: each for place, each in enumerate(self._spread(seed)) if each is not None}
        twin = copy.deepcopy(self, {id(self._fleet): self._fleet})
        twin._reseed(seeds)
        twin._fleet = self._fleet.fork(twin._draw(seeds))
        return twin

    def close_extras(self, **kwargs: Any) -> None:
        """Deletes its worlds."""
        self._fleet.close()

    def __del__(self) -> None:
        """Leaves its worlds to `idle_timeout`: collecting garbage is no time to call a daemon."""

    def _episodes(self) -> Episodes:
        if not self._fleet.is_ready.all():
            raise ResetNeeded("call `reset` first, and again after a failed call")
        return self._fleet.episodes

    def _spread(self, seed: int | Sequence[int | None] | None) -> Sequence[int | None]:
        if seed is None:
            return [None] * self.num_envs
        seeds = range(seed, seed + self.num_envs) if isinstance(seed, int) else seed
        if len(seeds) != self.num_envs:
            raise ValueError(f"`seed` must be one number, or a list of {self.num_envs}")
        return seeds

    def _reseed(self, seeds: Mapping[int, int | None]) -> None:
        for place, seed in seeds.items():
            if seed is not None:
                self._generators[place] = seeding.np_random(seed)[0]

    def _draw(self, places: Iterable[int]) -> dict[int, int]:
        return {place: arrays.draw_seed(self._generators[place]) for place in places}

    def _is_truncated(self) -> Array:
        episodes = self._fleet.episodes
        return episodes.is_truncated | (episodes.steps == (self._most_steps or -1))

    def _over(self) -> list[int]:
        is_over = self._fleet.episodes.is_terminated | self._is_truncated()
        places: list[int] = np.flatnonzero(is_over).tolist()
        return places

    def _describe(self, mask: Array) -> dict[str, Any]:
        infos: dict[str, Any] = {}
        for name, each in arrays.describe(self._fleet.episodes).items():
            infos[name], infos[f"_{name}"] = each * mask, mask.copy()
        return infos
