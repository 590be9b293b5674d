"""Bounds and field shapes that many messages share."""

from dataclasses import replace
from typing import Optional

from .model import BOOL, INT, QUAT, REAL, TEXT, VEC3, Enum, Field, Message, Unit

EXTENT = 100_000  # Metres from the origin; also the fastest speed in metres a second.
MAX_ID = 2**53 - 1
MAX_CLOCK = 4e9  # Seconds: a Unix time fits, and sums of times stay within 64 bits of nanoseconds.
MAX_DURATION = 86_400
MIN_INTERVAL = 0.001
MAX_AMOUNT = 1e12
MAX_SCALE = 1e6
MAX_ROUNDS = 10**9
MAX_LABEL = 256

FRAME = Enum(
    "frame", "A game's unit and axes.", ["default", "unreal", "unity", "godot", "quake"]
)
LAYER = Enum("layer", "A kind of thing that can be hit.", ["map", "actors"])
ARC = Enum("arc", "Which of two ballistic paths to take.", ["low", "high"])
REASON = Enum(
    "reason",
    "Why a command, query, ray or entry was not carried out.",
    [
        "invalid", "unknown_actor", "unknown_target", "unknown_weapon", "unknown_bullet",
        "unknown_body", "unreachable", "dead", "disabled", "emoting", "feigning_death",
        "no_weapon", "no_mode", "no_ammo", "cooldown", "reloading", "switching", "magazine_full",
        "lane_blocked", "over_budget", "over_limit", "timeout", "resync", "overload",
        "unknown_zone", "not_driven", "unknown_bone", "unknown_mesh", "target_dead",
        "overheated",
    ],
)


def required(field: Field) -> Field:
    return replace(field, required=True)


def needed(field: Field) -> Field:
    return replace(field, needed=True)


def positive(field: Field) -> Field:
    return replace(field, positive=True)


def block(name: str, help: str, *fields: Field, always: bool = False) -> Field:
    """A field that holds a merging message of the same name."""
    return Field(name, Message(name, help, fields, merges=True), help, always=always)


def flag(name: str, help: str, default: Optional[bool] = None) -> Field:
    return Field(name, BOOL, help, default)


def identity(name: str, help: str) -> Field:
    return Field(name, INT, help, low=1, high=MAX_ID)


def whole(
    name: str, help: str, default: Optional[int] = None, low: int = 0, high: int = MAX_ROUNDS
) -> Field:
    return Field(name, INT, help, default, low=low, high=high)


def amount(name: str, help: str, default: Optional[float] = None) -> Field:
    return Field(name, REAL, help, default, low=0, high=MAX_AMOUNT)


def scale(name: str, help: str, default: Optional[float] = 1, high: float = MAX_SCALE) -> Field:
    return Field(name, REAL, help, default, low=0, high=high)


def label(name: str, help: str) -> Field:
    return Field(name, TEXT, help, high=MAX_LABEL)


def clock(name: str, help: str, default: Optional[float] = None) -> Field:
    return Field(name, REAL, help, default, Unit.SECONDS, -MAX_CLOCK, MAX_CLOCK)


def seconds(
    name: str, help: str, default: Optional[float] = None, high: float = MAX_DURATION
) -> Field:
    return Field(name, REAL, help, default, Unit.SECONDS, 0, high)


def interval(name: str, help: str, default: Optional[float] = None) -> Field:
    return Field(name, REAL, help, default, Unit.SECONDS, MIN_INTERVAL, MAX_DURATION)


def length(name: str, help: str, default: Optional[float] = None, high: float = EXTENT) -> Field:
    return Field(name, REAL, help, default, Unit.LENGTH, 0, high)


def speed(name: str, help: str, default: Optional[float] = None) -> Field:
    return Field(name, REAL, help, default, Unit.SPEED, 0, EXTENT)


def acceleration(name: str, help: str, default: Optional[float] = None) -> Field:
    return Field(name, REAL, help, default, Unit.ACCELERATION, -EXTENT, EXTENT)


def cone(name: str, help: str, default: Optional[float] = None) -> Field:
    return Field(name, REAL, help, default, Unit.DEGREES, 0, 180)


def angle(name: str, help: str) -> Field:
    return Field(name, REAL, help, 0, Unit.DEGREES, -360, 360)


def point(name: str, help: str, default: object = None) -> Field:
    return Field(name, VEC3, help, default, Unit.LENGTH, -EXTENT, EXTENT)


def velocity(name: str, help: str, default: object = None) -> Field:
    return Field(name, VEC3, help, default, Unit.SPEED, -EXTENT, EXTENT)


def direction(name: str, help: str) -> Field:
    return Field(name, VEC3, help, unit=Unit.DIRECTION, low=-1e15, high=1e15)


def rotation(help: str) -> Field:
    return Field("rotation", QUAT, help, low=-1e6, high=1e6)


REFUSAL = [
    Field("reason", REASON, "Why it was not carried out; absent if it was."),
    Field("detail", TEXT, "For an impossible value: which field, and what it may hold."),
]
