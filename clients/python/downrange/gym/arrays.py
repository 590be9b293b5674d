"""The spaces, and episodes as arrays."""

# Gymnasium and NumPy need not be installed where this is checked.
# mypy: disable-error-code="import", allow-subclassing-any, no-warn-return-any

from __future__ import annotations

from typing import Any, Dict, Sequence

import numpy as np
from gymnasium import spaces

from ..squad import ACTOR_COLUMNS, VERDICTS, Episode, Rules

Observation = Dict[str, Any]


def observation_space(rules: Rules) -> spaces.Dict:
    return spaces.Dict({
        "actors": spaces.Box(-1, 1, (rules.squad + rules.enemies, ACTOR_COLUMNS), np.float32),
        "lanes": spaces.MultiBinary((rules.squad, rules.enemies, len(VERDICTS))),
    })


def action_space(rules: Rules) -> spaces.MultiDiscrete:
    return spaces.MultiDiscrete(list(rules.choices) * rules.squad)


def observe(rules: Rules, episodes: Sequence[Episode]) -> Observation:
    """A batch of observations."""
    lanes = np.array([episode.lanes for episode in episodes], np.int8)
    return {"actors": np.array([episode.actors for episode in episodes], np.float32),
            "lanes": lanes.reshape(len(episodes), rules.squad, rules.enemies, len(VERDICTS))}


def observe_one(episode: Episode) -> Observation:
    return {name: batch[0] for name, batch in observe(episode.rules, [episode]).items()}


def describe(episode: Episode) -> dict[str, Any]:
    return {**episode.totals, "won": episode.is_won}


def read_actions(rules: Rules, given: Any, batch: tuple[int, ...]) -> list[Any]:
    """Checks an action, or a batch of them, and gives each as a row for every member."""
    actions, shape = np.asarray(given), (*batch, 3 * rules.squad)
    if actions.shape != shape or actions.dtype.kind not in "iu":
        raise ValueError(f"expected whole numbers of shape {shape}, "
                         f"not {actions.dtype} of shape {actions.shape}")
    rows = actions.reshape(*batch, rules.squad, 3)
    if ((rows < 0) | (rows >= rules.choices)).any():
        raise ValueError(f"each member's move, gait and target must be from 0 to below "
                         f"{rules.choices}")
    members: list[Any] = rows.tolist()
    return members


def refuse_rendering(render_mode: object) -> None:
    if render_mode is not None:
        raise ValueError("there is no `render_mode`; watch its worlds in the daemon's inspector")


def draw_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(2**53))
