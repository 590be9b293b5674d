"""reference.md: every operation and message, for look-up."""

from typing import Optional, Sequence

from ..schema.model import Enum, Field, Flags, List, Map, Message, Operation, Scalar, Type
from . import naming, prose
from .collect import Schema, reachable, wire_fields

_INTRODUCTION = """\
# Reference

Every [operation](#operations), [message](#messages) and [enum](#enums). A running daemon serves the
same description at `/openapi.json`.

Defaults and ranges are given in metres, and scale to the unit of a world's frame. Ranges are
inclusive, and hold for each component of a vector and each item of a list. A name is 1 to 64 of
`A-Z a-z 0-9 _ -`.

A daemon with [tokens](security.md#tokens) asks for one of at least an operation's scope: `read`,
then `play`, then `admin`. An `open` operation needs none.
"""
_SCALARS = {
    Scalar.BOOL: "boolean", Scalar.INT: "integer", Scalar.REAL: "number", Scalar.NAME: "name",
    Scalar.TEXT: "text", Scalar.JSON: "any JSON",
}


def _table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    cells = [[cell.replace("|", "\\|") for cell in row] for row in rows]
    return [f"| {' | '.join(row)} |" for row in [heads, ["---"] * len(heads), *cells]] + [""]


def _type(kind: Type) -> str:
    if isinstance(kind, Scalar):
        return _SCALARS.get(kind, f"`{kind.value[1]}`")
    if isinstance(kind, Flags):
        return f"set of {_type(kind.of)}"
    if isinstance(kind, (List, Map)):
        limit = f"up to {kind.max_items} " if kind.max_items else ""
        items = f"{limit}{_type(kind.of)}"
        return f"list of {items}" if isinstance(kind, List) else f"{items} by name"
    return f"[{kind.name}](#{kind.name})"


def _field(field: Field) -> list[str]:
    notes = [note for note, applies in (
        ("required", field.required or field.needed), ("read-only", field.read_only),
    ) if applies]
    return [
        f"`{field.name}`",
        ", ".join([_type(field.type), *notes]),
        prose.unit(field),
        f"`{prose.default(field)}`" if field.default is not None else "",
        prose.bounds(field),
        field.help,
    ]


def _message(message: Message) -> list[str]:
    merges = " Updates merge into it, and it takes `unset`." if message.merges else ""
    lines = [f"### {message.name}", "", message.help + merges, ""]
    if message.fields:
        lines += _table(["Field", "Type", "Unit", "Default", "Range", "Meaning"],
                        [_field(field) for field in wire_fields(message)])
    if message.variants:
        lines += _table([f"`{message.variants.tag}`", "Further fields"], [
            [f"`{value}`", _type(case)] for value, case in message.variants.cases.items()
        ])
    return lines


def _body(message: Optional[Message], media_type: str) -> str:
    parts = [_type(message)] if message else []
    return ", ".join(parts + ([f"`{media_type}`"] if media_type else []))


def _operation(operation: Operation) -> list[str]:
    needs_world = "world" in naming.path_parameters(operation)
    method = f"`{operation.method}`" + (" with `world`" if needs_world else "")
    return [
        f"`{operation.verb} {operation.path}`",
        "" if operation.http_only else method,
        _body(operation.request, operation.upload),
        f"{operation.status} {_body(operation.reply, operation.download)}".strip(),
        operation.scope.value,
        "yes" if operation.changes else "",
        operation.help,
    ]


def _enum(enum: Enum) -> list[str]:
    return [f"### {enum.name}", "", enum.help, "",
            ", ".join(f"`{value}`" for value in enum.values), ""]


def page(schema: Schema) -> str:
    wire = Schema(reachable([schema.operations, schema.problem]))
    lines = [f"<!-- {prose.GENERATED} -->", "", _INTRODUCTION, "## Operations", ""]
    lines += _table(["HTTP", "nng", "Request", "Reply", "Scope", "Idempotency key", "Does"],
                    [_operation(operation) for operation in schema.operations])
    if schema.problem:
        lines += [f"A refusal is a {_type(schema.problem)}.", ""]
    lines += ["## Messages", ""]
    for message in sorted(wire.messages, key=lambda message: message.name):
        lines += _message(message)
    lines += ["## Enums", ""]
    for enum in sorted(wire.enums, key=lambda enum: enum.name):
        lines += _enum(enum)
    return "\n".join(lines)
