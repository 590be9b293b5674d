"""The daemon as one of several."""

from .common import seconds
from .model import INT, NAME, TEXT, Field, Message

NODE = Message("node", "One daemon of several, and how to call it without a proxy.", [
    Field("name", NAME, "With a dot, it starts the `id` of each of its worlds."),
    Field("http", TEXT, "The URL that it advertises for HTTP."),
    Field("nng", TEXT, "The URL that it advertises for nng."),
])
OWNER = Field("node", NODE, "The daemon that holds it, if that has a name or advertises a URL.")

DRAIN = Message("drain", "How long a daemon's worlds have to end.", [
    seconds("seconds", "The daemon stops by then, whatever is left.", 3600, high=366 * 86_400),
])
DRAIN_REPLY = Message("drain_reply", "What a draining daemon waits for.", [
    Field("worlds", INT, "Its worlds, now.", required=True),
])
