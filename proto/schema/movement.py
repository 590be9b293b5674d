"""Actors whom the service moves."""

from .common import EXTENT, flag, identity, length, point, required, scale, speed, velocity
from .model import REAL, Field, Message, Unit


def _rate(name: str, help: str, default: float) -> Field:
    return Field(name, REAL, help, default, Unit.ACCELERATION, 0, EXTENT)


MOVEMENT = Message(
    "movement",
    "How a driven actor moves.",
    [
        speed("walk_speed", "As seen from above.", 3),
        speed("run_speed", "The same, with `run`.", 6),
        _rate("acceleration", "On the ground, towards the velocity that it was told.", 40),
        _rate("braking", "On the ground, with nowhere to go.", 40),
        scale("air_control", "The share of `acceleration` that it has in the air.", 0.25, high=1),
        speed("jump_speed", "What a jump adds upwards.", 4.5),
        length("step_height", "The tallest step that it walks up or down.", 0.45, high=100),
        Field("max_slope", REAL, "The steepest ground that it stands on.", 45, Unit.DEGREES, 0, 80),
        scale("impulse_scale", "The share of a hit's `impulse` that joins its velocity."),
        Field("kill_height", REAL, "Below this height it dies and stops.", -1000, Unit.LENGTH,
              -EXTENT, EXTENT),
    ],
    merges=True,
)
POSE = Message("driven_pose", "Where a driven actor is.", [
    required(identity("id", "The actor.")),
    required(point("position", "Of the feet.")),
    required(velocity("velocity", "Now.")),
    required(flag("on_ground", "Whether it stands on something.")),
])
