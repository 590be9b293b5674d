"""Types and messages as JSON Schema, for OpenAPI."""

from typing import Optional, Sequence, Union

from ..schema.model import (
    ANGLES, BOOL, INT, JSON, NAME, QUAT, TEXT, VEC3, Enum, Field, Flags, List, Map, Message, Scalar,
    Type, Unit,
)
from . import prose
from .collect import wire_fields

Json = dict[str, object]

_NAME: Json = {"type": "string", "pattern": "^[A-Za-z0-9_-]{1,64}$"}
_COMPONENTS = {VEC3: 3, QUAT: 4, ANGLES: 2}


def component_name(kind: Union[Enum, Message]) -> str:
    return kind.name.title().replace("_", "")


def reference(kind: Union[Enum, Message]) -> Json:
    return {"$ref": f"#/components/schemas/{component_name(kind)}"}


def _bounds(field: Field) -> Json:
    """A bound that scales with the frame is no fixed number, so a validator must not apply it."""
    bounds: Json = {}
    for key, value in (("minimum", field.low), ("maximum", field.high)):
        if value is not None:
            bounds[f"x-metric-{key}" if value and field.unit in prose.METRIC else key] = value
    if field.positive:
        bounds.pop("minimum", None)
        bounds["exclusiveMinimum"] = 0
    return bounds


def _scalar(kind: Scalar, field: Field) -> Json:
    if kind is BOOL:
        return {"type": "boolean"}
    if kind is NAME:
        return _NAME
    if kind is TEXT:
        return {"type": "string", **({} if field.high is None else {"maxLength": int(field.high)})}
    if kind is JSON:
        return {}
    if kind is INT:
        return {"type": "integer", "format": "int64", **_bounds(field)}
    number: Json = {"type": "number", "format": "double", **_bounds(field)}
    if kind in _COMPONENTS:
        count = _COMPONENTS[kind]
        return {"type": "array", "items": number, "minItems": count, "maxItems": count}
    return number


def _value(kind: Type, field: Field) -> Json:
    if isinstance(kind, Scalar):
        return _scalar(kind, field)
    if isinstance(kind, Flags):
        return {"type": "array", "items": reference(kind.of)}
    if isinstance(kind, List):
        return {"type": "array", "items": _value(kind.of, field),
                **({"maxItems": kind.max_items} if kind.max_items else {})}
    if isinstance(kind, Map):
        return {"type": "object", "additionalProperties": _value(kind.of, field),
                **({"propertyNames": _NAME} if kind.key is NAME else {}),
                **({"maxProperties": kind.max_items} if kind.max_items else {})}
    return reference(kind)


def _help(field: Field) -> str:
    words = [field.help]
    if field.unit is not Unit.NONE:
        words.append(f"Unit: {field.unit.value}.")
    if field.default is not None:
        words.append(f"Default {prose.default(field)}"
                     + (" in metres." if field.unit in prose.METRIC else "."))
    return " ".join(words)


def of_field(field: Field) -> Json:
    """No field has a `default`. A generated client would send it, and so undo what a merge should
    keep, or give metres to a world in centimetres."""
    schema = dict(_value(field.type, field))
    if field.takes_bool:
        schema = {"anyOf": [schema, {"type": "boolean"}]}
    schema["description"] = _help(field)
    if field.default is not None:
        schema["x-default"] = field.default
    if field.inherits:
        schema["x-inherits"] = True
    if field.unit is not Unit.NONE:
        schema["x-unit"] = field.unit.value
    if field.read_only:
        schema["readOnly"] = True
    return schema


def _object(message: Message, fields: Sequence[Field], fixed: Optional[Json] = None) -> Json:
    properties: Json = {field.name: of_field(field) for field in fields}
    properties.update(fixed or {})
    if message.merges:
        properties["unset"] = {
            "type": "array",
            "items": {"type": "string", "enum": [field.name for field in fields]},
            "description": "Fields to restore to their defaults.",
        }
    required = [field.name for field in fields if field.required]
    return {"type": "object", "description": message.help, "properties": properties,
            **({"required": required} if required else {})}


def _with_variants(message: Message) -> dict[str, Json]:
    assert message.variants
    tag, cases = message.variants.tag, message.variants.cases
    schemas = {
        component_name(case): _object(case, [*wire_fields(message), *wire_fields(case)],
                                      {tag: {"type": "string", "const": value}})
        for value, case in cases.items()
    }
    schemas[component_name(message)] = {
        "description": message.help,
        "oneOf": [reference(case) for case in cases.values()],
        "discriminator": {
            "propertyName": tag,
            "mapping": {value: reference(case)["$ref"] for value, case in cases.items()},
        },
    }
    return schemas


def components(types: Sequence[Type]) -> dict[str, Json]:
    """A variant's cases come before their message in `types`, which then completes them."""
    schemas: dict[str, Json] = {}
    for kind in types:
        if isinstance(kind, Enum):
            schemas[component_name(kind)] = {
                "type": "string", "description": kind.help, "enum": list(kind.values),
            }
        elif isinstance(kind, Message) and kind.variants:
            schemas.update(_with_variants(kind))
        elif isinstance(kind, Message):
            schemas[component_name(kind)] = _object(kind, list(wire_fields(kind)))
    return dict(sorted(schemas.items()))
