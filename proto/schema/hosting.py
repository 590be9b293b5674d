"""How the daemon keeps a world: its clock, its lifetime and its recording."""

from .common import flag, identity, required, seconds
from .model import INT, NAME, REAL, Enum, Field, Message, Unit

CLOCK_MODE = Enum("clock_mode", "Who advances a world.", ["manual", "realtime"])
FSYNC = Enum("fsync", "When a journal is forced to the disk.", ["always", "interval", "never"])
SIM_VERSION = Field("sim_version", INT, "Rises with each release that can alter an outcome.",
                    required=True)
IF_EPOCH = identity("if_epoch", "Only if this is still the world's `epoch`; otherwise 409 "
                    "`replaced`.")

RECORDING_STATE = Message("recording_state", "How far a recording has come.", [
    required(Field("bytes", INT, "Its size, which `max_recording_bytes` limits.", unit=Unit.BYTES)),
    required(flag("stopped", "It takes no more changes, and the world goes on unrecorded.")),
])
HOSTING = Message("hosting", "How the daemon keeps a world.", [
    flag("record", "Keep every change, for a replay.", False),
    seconds("idle_timeout", "Delete it once no call has named it for this long; 0 is never.", 0,
            high=366 * 86_400),
    Field("clock", CLOCK_MODE, "`realtime`: the daemon advances it, and callers cannot.", "manual"),
    Field("tick_rate", REAL, "Ticks a second under a `realtime` clock.", 60, Unit.PER_SECOND, 1,
          1000),
])

WORLD_COPY = Message(
    "world_copy",
    "How a copy differs from its original. It inherits what is left out, except `record`.",
    [
        Field("name", NAME, "Its id; by default a fresh one. In place, it can only stay the same."),
        Field("seed", INT, "Shots from now on take their randomness from this."),
        *(Field(f.name, f.type, f.help, None, f.unit, f.low, f.high) for f in HOSTING.fields),
        IF_EPOCH,
    ],
)
