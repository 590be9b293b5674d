"""Refuses a schema that would compile badly or mislead the walkers."""

import re
from typing import Iterable, Iterator

from ..schema.model import (
    ANGLES, BOOL, INT, NAME, QUAT, REAL, TEXT, VEC3, Enum, Field, Flags, List, Map, Message,
    Operation, Scope, Unit,
)
from . import naming
from .collect import Schema, reachable, wire_fields
from .prose import leaf

_RESERVED = frozenset("""
    auto bool break case char const continue default do double else enum extern false float for
    goto if inline int long register restrict return short signed sizeof static struct switch true
    typedef union unsigned void volatile while has unset
""".split())
_COMPONENTS = {VEC3: 3, QUAT: 4, ANGLES: 2}
_MAX_FLAGS = 32


def _repeats(what: str, names: Iterable[str]) -> Iterator[str]:
    seen: set[str] = set()
    for name in names:
        if name in seen:
            yield f"{what} `{name}` is used twice"
        seen.add(name)


def _identifiers(where: str, names: Iterable[str]) -> Iterator[str]:
    for name in names:
        if not re.fullmatch(r"[a-z][a-z0-9_]*", name):
            yield f"{where}: `{name}` is not lower snake_case"


def _c_names(schema: Schema) -> Iterator[str]:
    for enum in schema.enums:
        yield from (naming.c_type(enum), f"{naming.c_type(enum)}_names")
        yield from (naming.constant(enum, value) for value in [*enum.values, "count"])
    for message in schema.messages:
        yield from (naming.c_type(message), naming.table(message, schema))
    # Lists and maps of one item type share a struct, whatever their limits.
    yield from sorted({naming.c_type(k) for k in schema.types if isinstance(k, (List, Map))})
    yield from sorted({naming.entry_type(k) for k in schema.types if isinstance(k, Map)})
    yield from (naming.operation_constant(operation) for operation in schema.operations)
    yield "OP_COUNT"


def _in_range(field: Field, value: object) -> bool:
    if isinstance(value, bool) or not isinstance(value, (int, float)):
        return False
    return ((field.low is None or value >= field.low)
            and (field.high is None or value <= field.high) and (value > 0 or not field.positive))


def _default_fits(field: Field) -> bool:
    kind, value = field.type, field.default
    if isinstance(kind, Enum):
        return value in kind.values
    if isinstance(kind, Flags):
        return isinstance(value, (tuple, list)) and set(value) <= set(kind.of.values)
    if isinstance(kind, (List, Map, Message)):
        return False
    if kind in _COMPONENTS:
        return (isinstance(value, (tuple, list)) and len(value) == _COMPONENTS[kind]
                and all(_in_range(field, part) for part in value))
    if kind in (INT, REAL):
        return _in_range(field, value) and (kind is REAL or isinstance(value, int))
    return isinstance(value, bool if kind is BOOL else str)


def _field_faults(message: Message, field: Field) -> Iterator[str]:
    if naming.member(field) in _RESERVED:
        yield "the name is reserved in C; give it a `c_name`"
    if field.default is not None and not _default_fits(field):
        yield f"the default {field.default!r} does not fit its type and bounds"
    if field.inherits and not message.merges:
        yield "`inherits` needs a message that merges"
    if field.inline and not isinstance(field.type, Message):
        yield "only a message can be `inline`"
    if field.takes_bool and field.type not in (INT, REAL):
        yield "only a number can have `takes_bool`"
    if field.unit is Unit.DIRECTION and leaf(field.type) is not VEC3:
        yield "only a vector can be a direction"
    if isinstance(field.type, Flags) and len(field.type.of.values) > _MAX_FLAGS:
        yield f"flags hold at most {_MAX_FLAGS} values"
    if isinstance(field.type, Map) and field.type.key not in (NAME, TEXT):
        yield "a map's key is NAME or TEXT"


def _message_faults(message: Message) -> Iterator[str]:
    where = f"message {message.name}"
    cases = message.variants.cases if message.variants else {}
    keys = [field.name for field in wire_fields(message)]
    members = [naming.member(field) for field in message.fields]
    yield from _identifiers(where, [message.name, *keys, *members])
    yield from _repeats(f"{where}: the field", keys)
    yield from _repeats(f"{where}: the C member", [*members, *cases])
    for field in message.fields:
        yield from (f"{message.name}.{field.name}: {f}" for f in _field_faults(message, field))
    for case in cases.values():
        yield from _repeats(f"message {case.name}: the field",
                            [*keys, *(field.name for field in wire_fields(case))])
    if message.variants:
        tag = next((f.type for f in message.fields if f.name == message.variants.tag), None)
        if not isinstance(tag, Enum) or list(tag.values) != list(cases):
            yield f"{where}: the tag must be an enum field with one value a case, in order"


def _operation_faults(operation: Operation) -> Iterator[str]:
    where = f"operation {naming.operation_name(operation)}"
    fields = [field.name for field in operation.request.fields] if operation.request else []
    for name in naming.path_parameters(operation):
        if name != "world" and name not in fields:
            yield f"{where}: {{{name}}} is not a field of its request"
    if operation.changes and operation.scope in (Scope.OPEN, Scope.READ):
        yield f"{where}: it changes something, so its scope must be PLAY or ADMIN"
    if operation.scope is Scope.OPEN and "world" in naming.path_parameters(operation):
        yield f"{where}: it names a world, so its scope cannot be OPEN"
    for kind in reachable([operation.request]):
        if isinstance(kind, Message) and (kind.variants or any(f.inline for f in kind.fields)):
            yield f"{where}: `{kind.name}` has variants or inline fields, which only replies may"


def faults(schema: Schema) -> list[str]:
    """Everything that is wrong, one sentence each."""
    found = list(_repeats("the name", [
        *(enum.name for enum in schema.enums), *(message.name for message in schema.messages),
    ]))
    found += _repeats("the C name", _c_names(schema))
    found += _repeats("the route", (f"{op.verb} {op.path}" for op in schema.operations))
    for enum in schema.enums:
        found += _identifiers(f"enum {enum.name}", [enum.name, *enum.values])
    for message in schema.messages:
        found += _message_faults(message)
    for operation in schema.operations:
        found += _operation_faults(operation)
    return list(dict.fromkeys(found))
