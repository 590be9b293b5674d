"""A field's unit, bounds and default, put into words."""

import json

from ..schema.model import JSON, TEXT, Field, List, Map, Type, Unit

GENERATED = "Generated from proto/schema by `make generate`. Do not edit."

# The units that change with a world's frame, as the schema writes them.
METRIC = {
    Unit.LENGTH: "m",
    Unit.SPEED: "m/s",
    Unit.ACCELERATION: "m/s²",
    Unit.DEGREES_PER_SPEED: "degrees per m/s",
}


def leaf(kind: Type) -> Type:
    """The type that a field's unit and bounds apply to."""
    return leaf(kind.of) if isinstance(kind, (List, Map)) else kind


def number(value: float) -> str:
    if abs(value) == 2**53 - 1:
        return "2^53-1" if value > 0 else "-(2^53-1)"
    if value > 1e12 and bin(int(value)).count("1") == 1:
        return f"2^{int(value).bit_length() - 1}"
    return f"{value:.12g}".replace("e+", "e")


def unit(field: Field) -> str:
    return METRIC.get(field.unit, str(field.unit.value))


def bounds(field: Field) -> str:
    low, high = field.low, field.high
    if leaf(field.type) in (TEXT, JSON):
        return "" if high is None else f"up to {number(high)} bytes"
    if field.unit is Unit.DIRECTION:
        return "not zero"
    if field.positive:
        return "over 0" if high is None else f"over 0, up to {number(high)}"
    if low is not None and high is not None:
        return f"{number(low)} to {number(high)}"
    if low is not None:
        return f"{number(low)} or more"
    return "" if high is None else f"up to {number(high)}"


def default(field: Field) -> str:
    return "" if field.default is None else json.dumps(field.default)
