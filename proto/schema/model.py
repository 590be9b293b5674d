"""The vocabulary in which operations and messages are described."""

from __future__ import annotations

import enum
from dataclasses import dataclass
from typing import Mapping, Optional, Sequence, Union


class Scalar(enum.Enum):
    """A leaf type. The value is its C type and its JSON form in words."""

    BOOL = ("bool", "true or false")
    INT = ("int64_t", "a whole number")
    REAL = ("double", "a number")
    NAME = ("const char *", "1 to 64 of A-Z a-z 0-9 _ -")
    TEXT = ("const char *", "text")
    JSON = ("const char *", "any JSON, kept as it came")
    VEC3 = ("dvec3", "[x, y, z]")
    QUAT = ("dquat", "[x, y, z, w]")
    ANGLES = ("yaw_pitch", "[yaw, pitch]")


BOOL, INT, REAL = Scalar.BOOL, Scalar.INT, Scalar.REAL
NAME, TEXT, JSON = Scalar.NAME, Scalar.TEXT, Scalar.JSON
VEC3, QUAT, ANGLES = Scalar.VEC3, Scalar.QUAT, Scalar.ANGLES


class Unit(enum.Enum):
    """What a number measures. Defaults and bounds are written in metres and scale with a frame."""

    NONE = ""
    SECONDS = "s"
    PER_SECOND = "1/s"
    DEGREES = "degrees"
    DEGREES_PER_SECOND = "degrees/s"
    BYTES = "bytes"
    LENGTH = "length"
    SPEED = "length/s"
    ACCELERATION = "length/s²"
    DEGREES_PER_SPEED = "degrees per length/s"
    DIRECTION = "direction"  # A vector in world axes of any length but zero.


@dataclass(frozen=True, eq=False)
class Enum:
    """C: `msg_<name>`, with constants `<NAME>_<VALUE>` from 0 and `<NAME>_COUNT`. Append only."""

    name: str
    help: str
    values: Sequence[str]


@dataclass(frozen=True, eq=False)
class Flags:
    """A set of an enum's values: an array of names in JSON, `uint32_t` of 1 << value in C."""

    of: Enum


@dataclass(frozen=True, eq=False)
class List:
    """C: `msg_<item>_list {items, count}`. A field's unit and bounds apply to scalar items."""

    of: Type
    max_items: int = 0  # 0: only the size of a request bounds it.


@dataclass(frozen=True, eq=False)
class Map:
    """A JSON object by name. C: `msg_<item>_map {items, count}` of `msg_<item>_entry {key, value}`,
    sorted by key. Merging goes key by key."""

    of: Type
    key: Scalar = NAME
    max_items: int = 0


@dataclass(frozen=True, eq=False)
class Field:
    """One member of a message. Append only: a field's place is its number in binary formats.

    Encoding writes a field that is present, `required`, `always`, or has a default.
    """

    name: str
    type: Type
    help: str
    default: object = None
    unit: Unit = Unit.NONE
    low: Optional[float] = None  # Inclusive; for a vector, on each component.
    high: Optional[float] = None  # Inclusive; for TEXT and JSON, on the length in bytes.
    positive: bool = False  # Zero is out of range too.
    required: bool = False  # Decoding refuses a message without it.
    needed: bool = False  # Checking refuses a message without it, so a merge may supply it.
    always: bool = False  # A block or list that is written even when it was not given.
    read_only: bool = False  # Decoding skips it, whatever it holds.
    inherits: bool = False  # -1 decodes as naming the field in `unset`.
    takes_bool: bool = False  # A number that also reads false as 0 and true as 1.
    deferred: bool = False  # Defaults and checks pass over it: its user does them, item by item.
    as_written: bool = False  # Nothing inside it is written unless it is present or `required`.
    inline: bool = False  # A message whose fields stand in its parent's JSON object. Replies only.
    c_name: str = ""  # Where `name` is a keyword of C or C++.


@dataclass(frozen=True, eq=False)
class Variants:
    """Further fields chosen by the enum field `tag`, inline in JSON. Replies only.

    C: an anonymous union with one member a case, named after the enum's value.
    """

    tag: str
    cases: Mapping[str, Message]


@dataclass(frozen=True, eq=False)
class Message:
    """C: `msg_<name>`, described by `msg_<name>_type`; `has.<field>` says what is present.

    Where an enum is called `<name>_type`, the description is `msg_<name>_message_type`.
    """

    name: str
    help: str
    fields: Sequence[Field]
    merges: bool = False  # Takes `unset: [field names]`; C has the same flags in `unset.<field>`.
    variants: Optional[Variants] = None
    packed_first: Sequence[str] = ()  # Fields that lead its packed record. Fixed once released.
    # Its packed record is its numbers as 32-bit floats, with no mask. For items of a request's
    # list, whose fields are all reals or vectors with defaults. It gains no field once released.
    flat: bool = False


Type = Union[Scalar, Enum, Flags, List, Map, Message]


class Scope(enum.Enum):
    """The least access that an operation needs."""

    OPEN = "open"
    READ = "read"
    PLAY = "play"
    ADMIN = "admin"


@dataclass(frozen=True, eq=False)
class Operation:
    """One call, on every transport. C: `operations[OP_<NAME>]`.

    For GET, DELETE and uploads the request's fields are query parameters. A path parameter other
    than {world} is the request's field of that name.
    """

    method: str  # Its name over nng, such as "world.create".
    verb: str
    path: str  # Such as "/v1/worlds/{world}/tick".
    help: str
    request: Optional[Message] = None
    reply: Optional[Message] = None
    status: int = 200
    scope: Scope = Scope.READ
    changes: bool = False  # Takes an idempotency key.
    upload: str = ""  # The media type, when the body is a file.
    download: str = ""  # The media type, when the reply is not a message.
    http_only: bool = False
    name: str = ""  # Tells apart operations that share a method; by default the method.
    packed: int = 0  # Its number in a packed frame's header; 0 if it has no packed form.
