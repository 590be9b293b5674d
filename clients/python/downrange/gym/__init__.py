"""Gymnasium environments, which need the extra `downrange[gym]`.

Importing this registers `downrange/Squad-v0`.
"""

# Gymnasium need not be installed where this is checked.
# mypy: disable-error-code="import"

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "downrange.gym needs Gymnasium: install the extra, `downrange[gym]`", name=error.name
    ) from error

from .env import SquadEnv
from .vector import SquadVectorEnv

__all__ = ["SquadEnv", "SquadVectorEnv"]

gymnasium.register("downrange/Squad-v0", entry_point="downrange.gym:SquadEnv",
                   vector_entry_point="downrange.gym:SquadVectorEnv")
