"""The small messages of stored files, which proto/docs/formats.md lays out. Append only."""

from .common import FRAME, clock, flag, required
from .hosting import HOSTING
from .model import INT, NAME, TEXT, Field, List, Message

SNAPSHOT_HEAD = Message("snapshot_head", "What a saved world needs around it.", [
    required(Field("sim_version", INT, "Of the release that saved it.")),
    Field("level", NAME, "The name that its level had."),
    Field("level_digest", TEXT, "The level that it pinned.", high=32),
    Field("hosting", HOSTING, "How the daemon kept it.", required=True),
    Field("meshes", List(TEXT), "The digests of the levels that its obstacles pinned.", high=32),
])
KEY_MEMO = Message("key_memo", "An idempotency key. Its answer's bytes follow it.", [
    Field("key", TEXT, "In hexadecimal, since a key may be any bytes."),
    required(Field("fingerprint", INT, "Of the request.")),
    required(Field("status", INT, "Of the answer.", low=200, high=599)),
    flag("expired", "The answer is gone."),
    flag("bulky", "It is of a tick or a deletion, whose answers are kept apart from the rest."),
])
STEP_CHECK = Message("step_check", "What a recorded change led to.", [
    required(Field("events", INT, "The XXH3-64 of its events in tagged bytes.")),
    Field("hash", TEXT, "The world's hash afterwards, at some steps.", high=32),
    Field("results", INT, "Likewise of a tick's `commands`, `rejected` and `poses`."),
    flag("events_follow", "The chunk's next part holds the events."),
    flag("unrepeatable", "It was cut short, so a World with its outcome follows."),
    flag("unknown", "What it led to was never written down."),
])
RECORDING_END = Message("recording_end", "Where a recording ends.", [
    required(Field("steps", INT, "The changes in it.", low=0, high=2**62)),
    required(clock("time", "The world's clock after the last.")),
    Field("hash", TEXT, "The world's hash after the last.", high=32),
    flag("stopped", "The world went on unrecorded."),
    Field("file", TEXT, "In a journal: the file in `recordings` that holds it.", high=100),
    Field("bytes", INT, "How much of that file.", low=0, high=2**62),
])
CATALOG_ENTRY = Message("catalog_entry", "One change to the names in a data folder.", [
    Field("level", NAME, "A level's name."),
    Field("level_digest", TEXT, "What it names from now on; absent if it was deleted.", high=32),
    Field("arriving", TEXT, "A world's file that takes its place.", high=100),
    Field("leaving", TEXT, "A world's file that is removed.", high=100),
])
LEVEL_HEAD = Message("level_head", "What a stored level has besides its vertices and triangles.", [
    Field("digest", TEXT, "Of the upload that it was imported from.", high=32),
    Field("frame", FRAME, "The unit and axes of its vertices."),
    Field("materials", List(TEXT), "The names that its triangles number."),
])
