"""Many worlds' ticks in one call."""

from .common import required
from .model import TEXT, Field, List, Message
from .play import TICK, TICK_REPLY
from .process import PROBLEM

BATCH_TICK = Message("batch_tick", "A tick, and the world that it is for.", [
    required(Field("world", TEXT, "The world's `id`.")),
    *TICK.fields,
])
TICKS = Message("ticks", "Ticks for any number of worlds.", [
    Field("ticks", List(BATCH_TICK), "Those for one world run in order.", deferred=True),
])
BATCH_OUTCOME = Message("batch_outcome", "What a call of its own would have answered.", [
    Field("world", TEXT, "As given."),
    Field("result", TICK_REPLY, "If the tick ran."),
    Field("error", PROBLEM, "If it was refused. A `pointer` starts inside the item."),
])
TICKS_REPLY = Message("ticks_reply", "What happened in each tick.", [
    required(Field("ticks", List(BATCH_OUTCOME), "One for each item, in order.")),
])
