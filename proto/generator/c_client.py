"""The C client's records.h and records.c: a struct and a table for each packed message."""

import hashlib

from ..schema.model import Enum, Field, Flags, List, Map, Message, Operation, Scalar, Type
from . import c_text, naming, packed_layout, prose
from .collect import Schema
from .python_client import is_guarded

_VECTORS = {Scalar.VEC3: "dr_vec3", Scalar.QUAT: "dr_quat", Scalar.ANGLES: "dr_angles"}
# The keywords of C++, and the macros of windows.h.
_RESERVED = frozenset("""
    and catch class concept delete explicit export friend mutable namespace new not operator or
    private protected public requires template this throw try typename using virtual xor
    cdecl far hyper interface near pascal small
""".split())
_UNFORMATTED = "/* clang-format off */"


def _c_type(kind: Type) -> str:
    if isinstance(kind, Scalar):
        return _VECTORS.get(kind, str(kind.value[0]))
    return "uint32_t" if isinstance(kind, Flags) else f"dr_{naming.item_name(kind)}"


def _item_type(kind: List | Map) -> str:
    return f"dr_{naming.item_name(kind.of)}_entry" if isinstance(kind, Map) else _c_type(kind.of)


def _member(field: Field) -> str:
    name = naming.member(field)
    return f"{name}_" if name in _RESERVED else name


def _types(schema: Schema) -> list[Type]:
    """The packed types, less those that only read-only fields hold."""
    used: set[Type | None] = {schema.problem}
    for operation in packed_layout.operations(schema):
        used |= {operation.request, operation.reply}
    for kind in reversed(packed_layout.types(schema)):
        if kind in used and isinstance(kind, (Flags, List, Map)):
            used.add(kind.of)
        elif kind in used and isinstance(kind, Message):
            used.update(field.type for field in kind.fields if not field.read_only)
            used.update(kind.variants.cases.values() if kind.variants else ())
    return list({_c_type(kind): kind for kind in packed_layout.types(schema)
                 if kind in used and not isinstance(kind, Flags)}.values())


def _enum(enum: Enum) -> list[str]:
    name = _c_type(enum)
    return [*c_text.comment(enum.help), f"typedef uint32_t {name};", "enum {",
            *(f"    DR_{naming.constant(enum, value)}," for value in enum.values), "};",
            f"DR_API const char *{name}_name({name} value);"]


def _sequence(kind: List | Map) -> list[str]:
    item = _item_type(kind)
    entry = ["typedef struct {", "    const char *key;",
             f"    {c_text.declare(_c_type(kind.of), 'value')};", f"}} {item};", ""]
    constant = f"{item}const" if item.endswith("*") else f"const {item}"
    return [*(entry if isinstance(kind, Map) else []), "typedef struct {",
            f"    {constant} *items;", "    size_t count;", f"}} {_c_type(kind)};"]


def _declaration(field: Field) -> list[str]:
    notes = [field.help]
    if isinstance(field.type, Flags):
        notes.append(f"A set of 1U << {_c_type(field.type.of)}.")
    if field.unit.value:
        notes.append(f"[{field.unit.value}]")
    if field.default is not None:
        notes.append(f"Default {prose.default(field)} {prose.METRIC.get(field.unit, '')}".strip()
                     + ".")
    if field.required:
        notes.append("Always present.")
    return [*c_text.comment(" ".join(notes), "    "),
            f"    {c_text.declare(_c_type(field.type), _member(field))};"]


def _struct(message: Message) -> list[str]:
    lines = [*c_text.comment(message.help), "typedef struct {"]
    lines += [line for field in message.fields if not field.read_only
              for line in _declaration(field)]
    if message.variants:
        lines += [f"    /* Chosen by `{message.variants.tag}`. */", "    union {",
                  *(f"        {_c_type(case)} {name};"
                    for name, case in message.variants.cases.items()), "    };"]
    flags = [f"reserved_{bit}" if field.read_only else _member(field)
             for bit, field in enumerate(message.fields)]
    return [*lines, "    struct {", *(f"        bool {flag};" for flag in flags),
            "    } has, unset;" if message.merges else "    } has;", f"}} {_c_type(message)};"]


def header(schema: Schema) -> str:
    lines: list[str] = []
    layouts: list[str] = []
    for kind in _types(schema):
        if isinstance(kind, Enum):
            lines += [*_enum(kind), ""]
        elif isinstance(kind, (List, Map)):
            lines += [*_sequence(kind), ""]
        elif isinstance(kind, Message):
            lines += [*_struct(kind), ""]
            layouts += [f"{kind.name}.{field.name}" for field in kind.fields]
    layouts_id = hashlib.sha256(" ".join(layouts).encode()).hexdigest()[:8]
    return c_text.file([
        _UNFORMATTED, "#pragma once", '#include "values.h"', "",
        "/* Changes whenever one of these structs does. */",
        f"#define DR_RECORDS_ID 0x{layouts_id}U", "",
        "#ifdef __cplusplus", 'extern "C" {', "#endif", "", *lines,
        "#ifdef __cplusplus", "}", "#endif",
    ])


def _value_type(kind: Type, defined: dict[str, list[str]]) -> str:
    """Returns the address of the type's description, which it adds to `defined` if need be."""
    word = kind.name if isinstance(kind, Scalar) else type(kind).__name__.upper()
    items = [f".kind = VALUE_{word}", f".size = sizeof({_c_type(kind)})",
             f".packed_size = {packed_layout.slot_size(kind)}"]
    if isinstance(kind, Message):
        items.append(f".message = &{kind.name}_record")
    elif isinstance(kind, (List, Map)):
        items += [f".item = {_value_type(kind.of, defined)}",
                  f".stride = sizeof({_item_type(kind)})"]
        if isinstance(kind, Map):
            items.append(f".value_offset = offsetof({_item_type(kind)}, value)")
    name = f"a_{naming.item_name(kind)}"
    defined.setdefault(name, c_text.braced(f"static const value_type {name} = ", items, ";"))
    return f"&{name}"


def _flat_default(message: Message, field: Field) -> str:
    """A flat record has no way to leave a field out, so the client writes its default."""
    numbers = ", ".join(map(repr, packed_layout.numbers(field.default)))
    return f",\n     .default_value = (const double[]){{{numbers}}}" * message.flat


def _table(message: Message, defined: dict[str, list[str]]) -> None:
    record, struct, name = packed_layout.record(message), _c_type(message), message.name
    rows = ["    {0}," if slot.field.read_only else
            f"    {{.type = {_value_type(slot.field.type, defined)}, "
            f".offset = offsetof({struct}, {_member(slot.field)}), "
            f".packed_offset = {slot.offset}{_flat_default(message, slot.field)}}},"
            for slot in record.slots]
    lines = [f"static const message_field {name}_fields[] = {{", *rows, "};"]
    items = [f".size = sizeof({struct})", f".fields = {name}_fields", f".field_count = {len(rows)}",
             f".has_offset = offsetof({struct}, has)", *packed_layout.c_members(record)]
    if message.merges:
        items += [".merges = true", f".unset_offset = offsetof({struct}, unset)"]
    if message.variants:
        cases = message.variants.cases
        lines += [f"static const message_variant {name}_variants[] = {{",
                  *(f"    {{&{case.name}_record, offsetof({struct}, {member})}},"
                    for member, case in cases.items()), "};"]
        tag = [field.name for field in message.fields].index(message.variants.tag)
        items += [f".tag = &{name}_fields[{tag}]", f".variants = {name}_variants",
                  f".variant_count = {len(cases)}"]
    defined[f"{name}_record"] = [
        *lines, *c_text.braced(f"static const message_type {name}_record = ", items, ";"), ""]


def _namer(enum: Enum) -> list[str]:
    values = [c_text.string(value) for value in enum.values]
    return [f"const char *{_c_type(enum)}_name({_c_type(enum)} value)", "{",
            *c_text.braced("    static const char *const names[] = ", values, ";", " " * 8),
            f'    return value < {len(values)} ? names[value] : "unknown";', "}", ""]


def _operation(operation: Operation) -> list[str]:
    assert operation.request and operation.reply
    return c_text.braced(f"const operation downrange_{naming.operation_id(operation)} = ", [
        f".method = {c_text.string(operation.method)}",
        f".request = &{operation.request.name}_record", f".reply = &{operation.reply.name}_record",
        f".changes = {str(operation.changes).lower()}", f".packed = {operation.packed}"], ";")


def source(schema: Schema) -> str:
    assert schema.problem
    defined: dict[str, list[str]] = {}
    for kind in _types(schema):
        if isinstance(kind, Message):
            _table(kind, defined)
        elif isinstance(kind, Enum):
            defined[f"{kind.name}_name"] = _namer(kind)
    queries = ({each.method for each in schema.operations if not each.http_only}
               - {each.method for each in schema.operations if each.changes})
    return c_text.file([
        _UNFORMATTED, '#include "clients/c/include/downrange/records.h"', "",
        '#include "clients/c/src/tables.h"', "",
        *(line for block in defined.values() for line in block),
        *(line for each in packed_layout.operations(schema) for line in _operation(each)),
        f"const message_type *const downrange_problem = &{schema.problem.name}_record;",
        *c_text.braced("const char *const downrange_queries[] = ",
                       [*map(c_text.string, sorted(queries)), "NULL"], ";"),
        *c_text.braced("const char *const downrange_guarded[] = ",
                       [*(c_text.string(each.method) for each in schema.operations
                          if is_guarded(each)), "NULL"], ";"),
        "const http_route downrange_routes[] = {",
        *(f"    {{{', '.join(map(c_text.string, (each.method, each.verb, each.path)))}}},"
          for each in schema.operations
          if not each.http_only and "{" not in each.path.replace("{world}", "")),
        "    {NULL, NULL, NULL},", "};",
    ])
