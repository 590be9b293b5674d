"""The Godot add-on's tables and methods, in typed GDScript."""

import json
import textwrap

from ..schema.model import Enum, Field, Flags, List, Map, Message, Operation, Scalar, Type
from . import naming, packed_layout, prose
from .collect import Schema, reachable, wire_fields

FOLDER = "../clients/godot/addons/downrange/generated"
# JSON is one of Godot's own classes.
SCALARS = {scalar: scalar.name.replace("JSON", "JSON_VALUE") for scalar in Scalar}
KINDS = [*SCALARS.values(), "ENUM", "FLAGS", "LIST", "MAP", "MESSAGE"]


def _operations(schema: Schema) -> list[Operation]:
    """Those that end in one answer, and are not a browser's."""
    return [each for each in schema.operations
            if "event-stream" not in each.download and not each.method.startswith("page")]


def _type(kind: Type) -> str:
    if isinstance(kind, Scalar):
        return f"{SCALARS[kind]}, null"
    if isinstance(kind, (List, Map)):
        return f"{type(kind).__name__.upper()}, [{_type(kind.of)}]"
    name = kind.of.name if isinstance(kind, Flags) else kind.name
    return f'{type(kind).__name__.upper()}, "{name}"'


def _names(fields: list[Field]) -> str:
    return json.dumps([field.name for field in fields])


def _message(message: Message) -> list[str]:
    record = packed_layout.record(message)
    lines = [f'\t"{message.name}": {{', '\t\t"fields": {']
    lines += [f'\t\t\t"{slot.field.name}": [{_type(slot.field.type)}, {slot.bit}, {slot.offset}, '
              f"{slot.end}]," for slot in record.slots]
    lines.append("\t\t},")
    for trait in ("required", "read_only", "inline"):
        if fields := [field for field in message.fields if getattr(field, trait)]:
            lines.append(f'\t\t"{trait}": {_names(fields)},')
    if message.merges:
        lines.append(f'\t\t"unset": {record.unset_offset},')
    if message.flat:
        defaults = [n for field in message.fields for n in packed_layout.numbers(field.default)]
        lines.append(f'\t\t"flat": {json.dumps(defaults)},')
    if message.variants:
        lines += [f'\t\t"tag": "{message.variants.tag}",',
                  f'\t\t"variant": {record.variant_offset},', '\t\t"cases": {',
                  *(f'\t\t\t"{value}": "{case.name}",'
                    for value, case in message.variants.cases.items()), "\t\t},"]
    return [*lines, "\t},"]


def _operation(each: Operation) -> str:
    request_fields = [field.name for field in each.request.fields] if each.request else []
    facts = {
        "verb": each.verb, "path": each.path, "request": each.request and each.request.name,
        "reply": each.reply and each.reply.name, "packed": each.packed, "changes": each.changes,
        "upload": each.upload, "takes_epoch": "if_epoch" in request_fields,
    }
    return f'\t"{naming.operation_id(each)}": {json.dumps({k: v for k, v in facts.items() if v})},'


def _schema(schema: Schema) -> str:
    types = reachable([_operations(schema), schema.problem])
    sizes = [packed_layout.slot_size(scalar) for scalar in Scalar]
    sizes += [packed_layout.LINK_SIZE] * (len(KINDS) - len(sizes))
    return "\n".join([
        f"# {prose.GENERATED}",
        "extends RefCounted",
        "## Every message and operation. A type is [kind, detail], and a field adds its bit, and",
        "## where it starts and ends in a packed record. Nothing here is ever changed.",
        "",
        f"enum {{ {', '.join(KINDS)} }}",
        "enum { KIND, DETAIL, BIT, START, END }",
        "",
        f'const MAGIC := "{packed_layout.MAGIC.decode()}"',
        f"const VERSION := {packed_layout.VERSION}",
        f"const HEADER_SIZE := {packed_layout.HEADER_SIZE}",
        f'const MEDIA_TYPE := "{packed_layout.MEDIA_TYPE}"',
        "",
        f"static var slot_sizes := PackedInt32Array({sizes})",
        "",
        "static var enums: Dictionary = {",
        *(f'\t"{kind.name}": {json.dumps(list(kind.values))},'
          for kind in types if isinstance(kind, Enum)),
        "}",
        "",
        "static var messages: Dictionary = {",
        *(line for kind in types if isinstance(kind, Message) for line in _message(kind)),
        "}",
        "",
        "static var operations: Dictionary = {",
        *map(_operation, _operations(schema)),
        "}",
        "",
    ])


def _comment(text: str) -> list[str]:
    return textwrap.wrap(text, 100, initial_indent="## ", subsequent_indent="## ")


def _method(each: Operation) -> list[str]:
    in_path = [name for name in naming.path_parameters(each) if name != "world"]
    fields = [field.name for field in (wire_fields(each.request) if each.request else ())
              if not field.read_only and field.name not in (*in_path, "if_epoch")]
    parameters = [f"{name}: String" for name in in_path]
    parameters += ["file: PackedByteArray"] * bool(each.upload)
    parameters += ["params: Dictionary = {}"] * bool(fields)
    params = "params" if fields else "{}"
    if in_path:
        named = "{" + ", ".join(f'"{name}": {name}' for name in in_path) + "}"
        params = f"params.merged({named})" if fields else named
    name = naming.operation_id(each)
    takes = f" [param params] takes {', '.join(fields)}." if fields else ""
    return ["", "", *_comment(each.help + takes),
            f"func {name}({', '.join(parameters)}) -> Signal:",
            f'\treturn _invoke("{name}", {params}, '
            f'{"file" if each.upload else "PackedByteArray()"})']


def _methods(schema: Schema, base: str, of_world: bool) -> str:
    lines = [
        f"# {prose.GENERATED}",
        f"extends {base}",
        f"## One method for each operation that names {'a' if of_world else 'no'} world. Await it "
        "for the reply.",
        "",
        "",
        "func _invoke(_operation: String, _params: Dictionary, _file: PackedByteArray) -> Signal:",
        '\tassert(false, "The class that extends this one makes the call.")',
        "\treturn Signal()",
    ]
    for each in _operations(schema):
        if ("world" in naming.path_parameters(each)) == of_world:
            lines += _method(each)
    return "\n".join([*lines, ""])


def files(schema: Schema) -> dict[str, str]:
    return {
        f"{FOLDER}/schema.gd": _schema(schema),
        f"{FOLDER}/daemon_methods.gd": _methods(schema, "RefCounted", False),
        f"{FOLDER}/world_methods.gd": _methods(schema, "Node", True),
    }
