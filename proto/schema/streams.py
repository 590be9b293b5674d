"""What a listener is told about a world's events."""

from dataclasses import replace

from .common import identity, required
from .events import AFTER, EVENTS
from .model import INT, TEXT, Enum, Field, Message

STREAM_ENDING = Enum("stream_ending", "Why a stream ended.",
                     ["deleted", "restored", "reloaded", "stopping", "revoked"])

_WORLD = required(Field("world", TEXT, "The world's `id`."))
_EPOCH = required(identity("epoch", "The world's. Numbers of another epoch do not carry over."))


def _seq(name: str, help: str) -> Field:
    return Field(name, INT, help, required=True)


STREAM_QUERY = Message("stream_query", "Where a stream begins.", [
    replace(AFTER, help="After this `seq`; by default now. `Last-Event-ID` overrules it."),
])
STREAM_START = Message("stream_start", "The server-sent `start` notice.", [
    _WORLD,
    _EPOCH,
    _seq("after", "The stream goes on from this `seq`."),
    _seq("seq", "Of the world's latest event."),
])
STREAM_MISSED = Message("stream_missed", "The server-sent `missed` notice.", [
    _seq("missed", "How many events are left out here."),
    _seq("after", "The `seq` before the first of them."),
])
STREAM_END = Message("stream_end", "The server-sent `end` notice.", [
    required(Field("reason", STREAM_ENDING, "Why.")),
    _seq("seq", "Of the world's last event."),
])
BULLETIN = Message("bulletin", "What follows the topic in a message from `--nng-pub`.", [
    _WORLD,
    _EPOCH,
    _seq("after", "The `seq` before these events. If you have not seen it, you have missed some."),
    EVENTS,
    Field("end", STREAM_ENDING, "Why this is the world's last message."),
])
