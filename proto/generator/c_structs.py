"""messages.h: a plain struct for each message."""

from ..schema.model import Enum, Field, Flags, List, Map, Message
from . import c_text, naming, prose
from .collect import Schema


def _enum(enum: Enum) -> list[str]:
    count = naming.constant(enum, "count")
    return [
        *c_text.comment(enum.help),
        "typedef enum {",
        *(f"    {naming.constant(enum, value)}," for value in enum.values),
        f"    {count}",
        f"}} {naming.c_type(enum)};",
        f"extern const char *const {naming.c_type(enum)}_names[{count}];",
    ]


def _sequence(item: str, name: str) -> list[str]:
    return ["typedef struct {", f"    {c_text.declare(item, '*items')};", "    size_t count;",
            f"}} {name};"]


def _map(kind: Map) -> list[str]:
    return [
        "typedef struct {",
        "    const char *key;",
        f"    {c_text.declare(naming.c_type(kind.of), 'value')};",
        f"}} {naming.entry_type(kind)};",
        "",
        "/* Sorted by key, as strcmp orders them. */",
        *_sequence(naming.entry_type(kind), naming.c_type(kind)),
    ]


def _member(field: Field) -> list[str]:
    notes = [field.help]
    if isinstance(field.type, Flags):
        notes.append(f"A set of 1 << {naming.c_type(field.type.of)}.")
    if field.unit.value:
        notes.append(f"[{field.unit.value}]")
    if field.default is not None:
        metric = prose.METRIC.get(field.unit)
        notes.append(f"Default {prose.default(field)}{f' {metric}' if metric else ''}.")
    return [*c_text.comment(" ".join(notes), "    "),
            f"    {c_text.declare(naming.c_type(field.type), naming.member(field))};"]


def _message(message: Message, schema: Schema) -> list[str]:
    lines = [*c_text.comment(message.help), "typedef struct {"]
    for field in message.fields:
        lines += _member(field)
    if message.variants:
        lines += [f"    /* Chosen by `{message.variants.tag}`. */", "    union {"]
        lines += [f"        {naming.c_type(case)} {name};"
                  for name, case in message.variants.cases.items()]
        lines.append("    };")
    # C has no empty struct.
    flags = [naming.member(field) for field in message.fields] or ["nothing"]
    lines += ["    struct {", *(f"        bool {flag};" for flag in flags)]
    lines.append("    } has, unset;" if message.merges else "    } has;")
    return [*lines, f"}} {naming.c_type(message)};",
            f"extern const message_type {naming.table(message, schema)};"]


def header(schema: Schema) -> str:
    blocks: dict[str, list[str]] = {}
    for kind in schema.types:
        name = naming.c_type(kind)
        if isinstance(kind, Enum):
            blocks[name] = _enum(kind)
        elif isinstance(kind, List):
            blocks[name] = _sequence(naming.c_type(kind.of), name)
        elif isinstance(kind, Map):
            blocks[name] = _map(kind)
        elif isinstance(kind, Message):
            blocks[name] = _message(kind, schema)
    return c_text.file(["#pragma once", '#include "proto/describe.h"', "",
                        *(line for block in blocks.values() for line in [*block, ""])])
