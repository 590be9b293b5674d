"""The Python client's typed dictionaries, packed layouts and methods."""

import json
import keyword
import textwrap
from typing import Optional, Sequence

from ..schema.model import Enum, Field, Flags, List, Map, Message, Operation, Scalar, Type
from . import naming, packed_layout, prose
from .collect import Schema, reachable, wire_fields

FOLDER = "../clients/python/downrange/generated"
WIDTH = 100

_SCALARS = {
    Scalar.BOOL: "bool", Scalar.INT: "int", Scalar.REAL: "float", Scalar.NAME: "str",
    Scalar.TEXT: "str", Scalar.JSON: "Any", Scalar.VEC3: "Sequence[float]",
    Scalar.QUAT: "Sequence[float]", Scalar.ANGLES: "Sequence[float]",
}
_UNSET = Field("unset", List(Scalar.TEXT), "Fields to restore to their defaults.")


def callable_operations(schema: Schema) -> list[Operation]:
    """Those that end in one answer, which a stream never does."""
    return [each for each in schema.operations if "event-stream" not in each.download]


def has_world(operation: Operation) -> bool:
    return "world" in naming.path_parameters(operation)


def method_name(operation: Operation) -> str:
    """A world's own methods need no `world_` in front."""
    name = naming.operation_id(operation)
    return name.removeprefix("world_") if has_world(operation) else name


def needs_http(operation: Operation) -> bool:
    return bool(operation.http_only or operation.upload or operation.download)


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def describe(field: Field) -> str:
    default = prose.default(field)
    notes = [prose.unit(field), default and f"default {default}", "read-only" * field.read_only]
    return field.help + (f" ({', '.join(filter(None, notes))})" if any(notes) else "")


def _file(about: str, lines: Sequence[str]) -> str:
    return "\n".join([f"# {prose.GENERATED}", f'"""{about}"""', "", *lines]).rstrip() + "\n"


def _wrap(text: str, first: str, rest: str) -> list[str]:
    return textwrap.wrap(text, WIDTH - 3, initial_indent=first, subsequent_indent=rest,
                         break_on_hyphens=False)


def _docstring(text: str, indent: str) -> list[str]:
    lines = _wrap(text.replace("\\", "\\\\").replace('"', "'"), f'{indent}"""', indent)
    return [*lines[:-1], lines[-1] + '"""']


def _bracketed(head: str, items: Sequence[str], tail: str, indent: str = "") -> list[str]:
    """On one line if that fits, else an item a line."""
    line = f"{indent}{head}{', '.join(items)}{tail}"
    if len(line) <= WIDTH:
        return [line]
    return [indent + head, *(f"{indent}    {item}," for item in items), indent + tail]


def _annotation(kind: Type, module: str = "") -> str:
    if isinstance(kind, Scalar):
        return _SCALARS[kind]
    if isinstance(kind, (List, Flags)):
        return f"Sequence[{_annotation(kind.of, module)}]"
    if isinstance(kind, Map):
        return f"Mapping[str, {_annotation(kind.of, module)}]"
    return module + pascal(kind.name)


def _fields(message: Message) -> list[Field]:
    return [*wire_fields(message), *([_UNSET] if message.merges else [])]


def _members(fields: Sequence[Field], exact: dict[str, str]) -> list[str]:
    return [line for field in fields for line in (
        *_wrap(describe(field), "    #: ", "    #: "),
        f"    {field.name}: {exact.get(field.name) or _annotation(field.type)}")]


def _typed_dict(message: Message, fields: Sequence[Field], is_sent: bool,
                exact: dict[str, str]) -> list[str]:
    """Python 3.9 has no `Required`, so keys that are always there come from a base class."""
    name = pascal(message.name)
    certain = [field for field in fields if field.required
               or not is_sent and (field.always or field.default is not None)]
    reserved = [field for field in fields if keyword.iskeyword(field.name)]
    optional = [field for field in fields if field not in certain + reserved]
    certain = [field for field in certain if field not in reserved]
    lines, bases = [], []
    if reserved:
        bases.append(f"_{name}Keywords")
        items = [f'"{field.name}": {_annotation(field.type)}' for field in reserved]
        lines += ["", "", *_bracketed(f'{bases[0]} = TypedDict("{bases[0]}", {{', items,
                                      "}, total=False)")]
    if certain and optional:
        bases.append(f"_{name}Required")
        lines += ["", "", f"class {bases[-1]}(TypedDict):", *_members(certain, exact)]
    bases = (bases or ["TypedDict"]) + ["total=False"] * bool(optional)
    return [*lines, "", "", f"class {name}({', '.join(bases)}):",
            *_docstring(message.help, "    "), "", *_members(optional or certain, exact)]


def _messages(schema: Schema) -> str:
    operations = callable_operations(schema)
    sent = reachable(each.request for each in operations)
    kinds = [kind for kind in reachable([operations, schema.problem])
             if isinstance(kind, (Enum, Message))]
    cases = {case: (kind, kind.variants.tag, value) for kind in kinds
             if isinstance(kind, Message) and kind.variants
             for value, case in kind.variants.cases.items()}
    lines = ["from typing import Any, Literal, Mapping, Sequence, TypedDict, Union", "",
             *_bracketed("__all__ = [", [f'"{pascal(kind.name)}"' for kind in kinds], "]")]
    for kind in kinds:
        note = ["", "", *_wrap(kind.help, "#: ", "#: ")]
        if isinstance(kind, Enum):
            values = [json.dumps(value) for value in kind.values]
            lines += [*note, *_bracketed(f"{pascal(kind.name)} = Literal[", values, "]")]
        elif kind.variants:
            names = [pascal(case.name) for case in kind.variants.cases.values()]
            lines += [*note, *_bracketed(f"{pascal(kind.name)} = Union[", names, "]")]
        elif kind in cases:
            whole, tag, value = cases[kind]
            lines += _typed_dict(kind, _fields(whole) + _fields(kind), False,
                                 {tag: f'Literal["{value}"]'})
        else:
            lines += _typed_dict(kind, _fields(kind), kind in sent, {})
    return _file("Every request and reply, as the dictionary that its JSON would be.", lines)


def _codec(kind: Type) -> str:
    if isinstance(kind, Scalar):
        return f"c.{'TEXT' if packed_layout.is_link(kind) else kind.name}"
    if isinstance(kind, (Enum, Message)):
        return kind.name.upper()
    if isinstance(kind, List) and packed_layout.is_flat(kind.of):
        return _codec(kind.of)
    if isinstance(kind, List) and isinstance(kind.of, Message):
        return f"c.Records({_codec(kind.of)})"
    return f"c.{type(kind).__name__}({_codec(kind.of)})"


def _record(message: Message) -> list[str]:
    if message.flat:
        defaults = [f'"{field.name}": {field.default!r}' for field in message.fields]
        return _bracketed(f"{_codec(message)} = c.FlatRecords({{", defaults, "})")
    record = packed_layout.record(message)
    lines = [f"{_codec(message)} = c.Record(["]
    for slot in record.slots:
        options = ", inline=True" * slot.field.inline + ", read_only=True" * slot.field.read_only
        lines.append(f'    c.Slot({slot.bit}, "{slot.field.name}", {slot.offset}, '
                     f"{_codec(slot.field.type)}{options}),")
    tail = "]" + (f", unset_offset={record.unset_offset}" if message.merges else "")
    if not message.variants:
        return [*lines, f"{tail})"]
    cases = [f'"{value}": {_codec(case)}' for value, case in message.variants.cases.items()]
    head = f'{tail}, variants=c.Variants("{message.variants.tag}", {record.variant_offset}, {{'
    return lines + _bracketed(head, cases, "}))")


def _layouts(schema: Schema) -> str:
    lines = ["from .. import codecs as c", ""]
    for kind in packed_layout.types(schema):
        if isinstance(kind, Enum):
            values = [json.dumps(value) for value in kind.values]
            lines += _bracketed(f"{_codec(kind)} = c.Enum([", values, "])")
        elif isinstance(kind, Message):
            lines += _record(kind)
    calls = [f'"{each.method}": ({each.packed}, {_codec(each.request)}, {_codec(each.reply)})'
             for each in packed_layout.operations(schema) if each.request and each.reply]
    lines += ["", "# By method: its number, request and reply.",
              *_bracketed("CALLS = {", calls, "}")]
    return _file("Where each field sits in a packed record.", lines)


def is_guarded(operation: Operation) -> bool:
    """Whether a client adds `if_epoch` by itself. A restore in place is meant for whatever world is
    there, and is one way to carry on after `replaced`."""
    return bool(operation.changes and has_world(operation) and not operation.upload
                and operation.request
                and any(field.name == "if_epoch" for field in operation.request.fields))


def _operations(schema: Schema) -> str:
    lines = ["from ..operation import Operation", ""]
    operations = callable_operations(schema)
    for each in operations:
        options = {"changes": each.changes, "guarded": is_guarded(each),
                   "http_only": needs_http(each), "upload": each.upload,
                   "download": bool(each.download)}
        items = [json.dumps(text) for text in (each.method, each.verb, each.path)]
        items += [f"{name}={value!r}" for name, value in options.items() if value]
        lines += _bracketed(f"{naming.operation_id(each).upper()} = Operation(", items, ")")
    lines += ["", *_bracketed("ALL = [", [naming.operation_id(o).upper() for o in operations], "]")]
    return _file("How each operation is addressed.", lines)


def _identifier(name: str) -> str:
    taken = keyword.iskeyword(name) or name in ("self", "data", "idempotency_key", "m", "op")
    return name + "_" * taken


def _parameter(field: Field) -> str:
    annotation = _annotation(field.type, "m.")
    return f"{_identifier(field.name)}: {annotation}" + " | None = None" * (not field.required)


def _result(reply: Optional[Message], download: str) -> str:
    return "bytes" if download else _annotation(reply, "m.") if reply else "Any"


def _method(operation: Operation) -> list[str]:
    fields = [field for field in (_fields(operation.request) if operation.request else [])
              if not field.read_only]
    in_path = [field for field in fields if field.name in naming.path_parameters(operation)]
    named = [_parameter(field) for field in fields if field not in in_path]
    named += ["idempotency_key: str | None = None"] * operation.changes
    parameters = ["self", *map(_parameter, in_path), *["data: bytes"] * bool(operation.upload),
                  *["*"] * bool(named), *named]
    result = _result(operation.reply, operation.download)
    doc = _docstring(operation.help, " " * 8)
    if fields:
        doc[-1] = doc[-1].removesuffix('"""')
        doc += ["", *(line for field in fields for line in _wrap(
            f":param {_identifier(field.name)}: {describe(field)}", " " * 8, " " * 12)),
            '        """']
    arguments = [f"op.{naming.operation_id(operation).upper()}", "_params",
                 "idempotency_key" if operation.changes else "None",
                 "data" if operation.upload else "None"]
    return [
        "", *_bracketed(f"def {_identifier(method_name(operation))}(", parameters,
                        f") -> {result}:", "    "), *doc,
        *_bracketed("_params: dict[str, Any] = {",
                    [f'"{f.name}": {_identifier(f.name)}' for f in fields], "}", " " * 8),
        *_bracketed(f"_reply: {result} = self._invoke(", arguments, ")", " " * 8),
        "        return _reply",
    ]


def _methods(schema: Schema) -> str:
    body = []
    for name, of_world in (("ClientMethods", False), ("WorldMethods", True)):
        body += ["", "", f"class {name}(Caller):",
                 f'    """The operations that name {"one" if of_world else "no"} world."""']
        for operation in callable_operations(schema):
            if has_world(operation) == of_world:
                body += _method(operation)
    used = [name for name in ("Mapping", "Sequence") if any(f"{name}[" in line for line in body)]
    return _file("One method for each operation. An argument left at None is not sent.", [
        "from __future__ import annotations", "", f"from typing import {', '.join(['Any', *used])}",
        "", "from ..operation import Caller", "from . import messages as m",
        "from . import operations as op", *body])


def files(schema: Schema) -> dict[str, str]:
    return {
        f"{FOLDER}/__init__.py": _file("What follows from the daemon's description.", []),
        f"{FOLDER}/messages.py": _messages(schema),
        f"{FOLDER}/layouts.py": _layouts(schema),
        f"{FOLDER}/operations.py": _operations(schema),
        f"{FOLDER}/methods.py": _methods(schema),
    }
