"""What belongs to the daemon rather than to one world: limits, levels, totals and problems."""

from .common import FRAME, clock, identity, point, required, whole
from .hosting import FSYNC, SIM_VERSION
from .limits import SIM_LIMITS
from .model import BOOL, INT, NAME, REAL, TEXT, Enum, Field, List, Message, Unit
from .nodes import NODE, OWNER
from .statistics import STATS

_MIB = 1 << 20


def _bytes(name: str, help: str, default: int) -> Field:
    return Field(name, INT, help, default, Unit.BYTES, 1, 1 << 40)


def _count(name: str, help: str, unit: Unit = Unit.NONE) -> Field:
    return Field(name, INT, help, unit=unit, required=True)


def _text(name: str, help: str) -> Field:
    return Field(name, TEXT, help, required=True)


PROCESS_LIMITS = Message("process_limits", "Limits of the whole daemon.", [
    _bytes("max_request_bytes", "The size of a request.", 4 * _MIB),
    _bytes("max_file_bytes", "The size of an uploaded file.", 256 * _MIB),
    whole("max_triangles", "Triangles in a level.", 5_000_000, low=1),
    whole("max_worlds", "Worlds at a time.", 4096, low=1),
    whole("max_levels", "Named levels at a time.", 1024, low=1),
    whole("max_queued_calls", "Calls that wait for one world, or for one key.", 64),
    whole("max_connections", "Connections to each transport.", 1024, low=1, high=65_536),
    whole("max_stall_seconds", "How long a client may trickle, leave an answer unread, or idle "
          "over HTTP.", 60, low=1, high=86_400),
    whole("max_keys", "Idempotency keys that a world, or the process, keeps with their answers.",
          1024, low=1, high=_MIB),
    _bytes("max_key_bytes", "The length of an idempotency key.", 255),
    _bytes("max_answer_bytes", "The answers kept for those keys.", _MIB),
    _bytes("max_journal_bytes", "Changes in a journal before a snapshot replaces them.", 4 * _MIB),
    _bytes("max_recording_bytes", "The compressed size at which a recording stops.",
           2048 * _MIB),
    whole("max_batch_ticks", "Ticks in one batch.", 16_384, low=1),
    _bytes("max_batch_bytes", "The size of a batch's reply past which no tick starts.", 256 * _MIB),
    whole("max_streams", "Open event streams, and likewise nng subscribers.", 256, low=1,
          high=65_536),
    _bytes("max_stream_bytes", "Memory for the events that a world's streams have yet to send.",
           4 * _MIB),
    _bytes("max_pub_bytes", "Memory for the events that wait to be published.", 32 * _MIB),
    whole("max_pub_messages", "Messages that wait for one nng subscriber.", 4096, low=1, high=8192),
    Field("max_silence_seconds", REAL, "How long a listener goes without a sign of life.", 5,
          Unit.SECONDS, 0.01, 86_400),
    Field("max_memory_bytes", INT, "The memory budget. 0 is half of what the system allows.", 0,
          Unit.BYTES, 0, 1 << 50),
    whole("max_json_depth", "How deep a request's arrays and objects nest.", 64, low=16, high=64),
    whole("max_json_objects", "Objects in a request's JSON.", 131_072, low=16),
    whole("max_json_values", "Values of any kind in a request's JSON.", 1_048_576, low=16),
    Field("max_drain_seconds", REAL, "How long SIGTERM drains before the stop; 0 is not at all.", 0,
          Unit.SECONDS, 0, 366 * 86_400),
    whole("max_threads", "Threads to which the workers grow while all are busy.", 256, low=1,
          high=65_536),
    whole("max_key_digests", "Older keys, of which it is still known that they have run.", 65_536,
          high=1 << 24),
    Field("max_replay_seconds", REAL, "Processor time that a journal's changes took, before a "
          "snapshot replaces them.", 0.5, Unit.SECONDS, 0, 86_400),
    Field("max_cpu_seconds", REAL, "The CPU time of one call, or of one tick of a realtime clock.",
          1.5, Unit.SECONDS, 0.001, 86_400),
])
LIMITS = Message("limits", "Every limit. The flag `--max-worlds` sets `max_worlds`, and so on.", [
    Field("process", PROCESS_LIMITS, "Of the daemon.", required=True, inline=True),
    Field("world", SIM_LIMITS, "Of each world.", required=True, inline=True),
])
INFO = Message("info", "What is running.", [
    _text("name", "Always `downrange`."),
    _text("version", "The release."),
    _count("workers", "Threads kept ready for calls, batches and recovery."),
    Field("limits", LIMITS, "As set at start-up.", required=True),
    SIM_VERSION,
    Field("fsync", FSYNC, "Absent if everything is in memory."),
    Field("node", NODE, "Absent if it has no name and advertises no URL."),
    Field("draining", BOOL, "It takes no new world, and stops with its last.", required=True),
])
HEALTH = Message("health", "A probe's answer.", [_text("status", "Always `ok`.")])

MEMORY_STATS = Message("memory_stats", "Memory, now.", [
    _count("allocated_bytes", "Held for worlds, levels and calls.", Unit.BYTES),
    _count("resident_bytes", "The whole process, as the system counts it.", Unit.BYTES),
])
PROCESS_DUMP = Message("process_dump", "Totals over all worlds, deleted ones included.", [
    Field("stats", STATS, "As in a world's dump.", required=True, inline=True),
    _count("worlds", "Worlds, now."),
    _count("levels", "Named levels, now."),
    Field("memory", MEMORY_STATS, "Memory, now.", required=True),
])

WORLD_SUMMARY = Message("world_summary", "A world in brief, as its latest call left it.", [
    _text("id", "Its name in every call."),
    required(identity("epoch", "Differs each time the world is replaced.")),
    required(clock("time", "Its clock.")),
    required(Field("frame", FRAME, "The unit and axes of everything sent and received.")),
    Field("level", NAME, "The name that its level had."),
    Field("level_digest", TEXT, "The level that it pinned."),
    _count("actor_count", "Its actors."),
    _count("bullet_count", "Its bullets in flight."),
    SIM_VERSION,
    Field("unavailable", BOOL, "It was set aside or cannot be written, and answers 503."),
    OWNER,
])
WORLDS_REPLY = Message("worlds_reply", "The worlds.", [
    required(Field("worlds", List(WORLD_SUMMARY), "In order of id.")),
])

_LEVEL_NAME = required(Field("name", NAME, "The level's name."))

LEVEL_QUERY = Message("level_query", "Which level.", [_LEVEL_NAME])
FILE_FRAME = Enum("file_frame", "A mesh file's unit and axes.",
                  ["gltf", *FRAME.values, "blender"])
LEVEL_UPLOAD = Message("level_upload", "How to take a mesh file.", [
    _LEVEL_NAME,
    Field("frame", FRAME, "The level's, which the worlds that use it must have.", "default"),
    Field("from", FILE_FRAME,
          "The file's. By default glTF lands where the engine shows it, and OBJ is in `frame`."),
    Field("include", TEXT, "Only nodes with these names: patterns between commas.", high=4096),
    Field("exclude", TEXT, "No nodes with these names: patterns between commas.", high=4096),
    Field("raw", BOOL, "Takes every mesh as it was modelled, and glTF `from` its own axes.", False),
])
OMISSION = Enum("omission", "Why a node's geometry is no part of a level.",
                ["excluded", "not_included", "helper", "hidden", "replaced", "not_collision"])
LEFT_OUT = Message("left_out", "A node, object or group whose geometry was not taken.", [
    _text("name", "Its name in the file, or its path in glTF if it has none."),
    required(Field("why", OMISSION, "The rule that left it out.")),
])
BOUNDS = Message("bounds", "A box along the axes.", [
    required(point("min", "Its least corner.")),
    required(point("max", "Its greatest corner.")),
])
LEVEL = Message("level", "A static mesh that worlds share.", [
    _LEVEL_NAME,
    _text("digest", "Names its geometry and frame, in hexadecimal."),
    _count("triangles", "Triangles kept."),
    _count("degenerate", "Triangles without area, which were left out."),
    Field("bounds", BOUNDS, "Around every triangle.", required=True),
    required(Field("materials", List(TEXT), "The material names that the file uses.")),
    required(Field("frame", FRAME, "The unit and axes of the level, and of its worlds.")),
    Field("left_out", List(LEFT_OUT), "In the reply to an upload: the first 1,000."),
    Field("left_out_count", INT, "In the reply to an upload: how many there were."),
])
LEVELS_REPLY = Message("levels_reply", "The levels.", [
    required(Field("levels", List(LEVEL), "In order of name.")),
])

PROBLEM = Message("problem", "Why a request was refused (RFC 9457).", [
    _count("status", "The HTTP status, over nng too."),
    _text("code", "What a program should test, such as `not_found`."),
    _text("title", "The code in words."),
    _text("detail", "What was wrong with this request."),
    Field("pointer", TEXT, "The JSON Pointer of the field at fault."),
])
