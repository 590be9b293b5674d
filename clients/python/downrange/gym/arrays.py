"""The spaces, and episodes as arrays."""

# Gymnasium and NumPy need not be installed where this is checked.
# mypy: disable-error-code="import", allow-subclassing-any, no-warn-return-any

from __future__ import annotations

from typing import Any, Dict

import numpy as np
from gymnasium import spaces

from ..columns import Array
from ..squad import ACTOR_COLUMNS, VERDICTS, Episodes, Rules

Observation = Dict[str, Any]


def observation_space(rules: Rules) -> spaces.Dict:
    return spaces.Dict({
        "actors": spaces.Box(-1, 1, (rules.squad + rules.enemies, ACTOR_COLUMNS), np.float32),
        "lanes": spaces.MultiBinary((rules.squad, rules.enemies, len(VERDICTS))),
    })


def action_space(rules: Rules) -> spaces.MultiDiscrete:
    return spaces.MultiDiscrete(list(rules.choices) * rules.squad)


def observe(episodes: Episodes, place: int | slice = slice(None)) -> Observation:
    """One place's observation, or a batch of them."""
    return {"actors": episodes.actors[place].copy(), "lanes": episodes.lanes[place].copy()}


def describe(episodes: Episodes) -> dict[str, Array]:
    return {**episodes.totals, "won": episodes.is_won}


def describe_one(episodes: Episodes, place: int) -> dict[str, Any]:
    return {name: each[place].item() for name, each in describe(episodes).items()}


def read_actions(rules: Rules, given: Any, batch: tuple[int, ...]) -> Array:
    """Checks an action, or a batch of them, and gives each as a row for every member."""
    actions, shape = np.asarray(given), (*batch, 3 * rules.squad)
    if actions.shape != shape or actions.dtype.kind not in "iu":
        raise ValueError(f"expected whole numbers of shape {shape}, "
                         f"not {actions.dtype} of shape {actions.shape}")
    rows = actions.reshape(-1, rules.squad, 3)
    if ((rows < 0) | (rows >= rules.choices)).any():
        raise ValueError(f"each member's move, gait and target must be from 0 to below "
                         f"{rules.choices}")
    return rows


def refuse_rendering(render_mode: object) -> None:
    if render_mode is not None:
        raise ValueError("there is no `render_mode`; watch its worlds in the daemon's inspector")


def draw_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(2**53))
