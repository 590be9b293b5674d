"""operations.h and operations.c: the table that dispatch follows. Also openapi.h."""

from ..schema.model import Operation
from . import c_text, naming
from .collect import Schema


def header(schema: Schema) -> str:
    lines = ["#pragma once", '#include "proto/describe.h"', "", "typedef enum {"]
    for operation in schema.operations:
        lines += c_text.comment(f"{operation.verb} {operation.path}", "    ")
        lines.append(f"    {naming.operation_constant(operation)},")
    return c_text.file([*lines, "    OP_COUNT", "} operation_id;", "",
                        "extern const operation operations[OP_COUNT];"])


def _row(operation: Operation, schema: Schema) -> list[str]:
    texts = {
        "name": naming.operation_name(operation), "method": operation.method,
        "verb": operation.verb, "path": operation.path, "upload": operation.upload,
        "download": operation.download, "help": operation.help,
    }
    messages = {"request": operation.request, "reply": operation.reply}
    flags = {"changes": operation.changes, "http_only": operation.http_only,
             "in_world": "world" in naming.path_parameters(operation)}
    return c_text.braced(f"    [{naming.operation_constant(operation)}] = ", [
        *(f".{key} = {c_text.string(text)}" for key, text in texts.items() if text),
        *(f".{key} = &{naming.table(kind, schema)}" for key, kind in messages.items() if kind),
        f".status = {operation.status}",
        f".scope = SCOPE_{operation.scope.name}",
        *([f".packed = {operation.packed}"] if operation.packed else []),
        *(f".{key} = true" for key, value in flags.items() if value),
    ], ",", " " * 8)


def source(schema: Schema) -> str:
    return c_text.file([
        '#include "proto/generated/operations.h"', "", '#include "proto/generated/messages.h"', "",
        "const operation operations[OP_COUNT] = {",
        *(line for operation in schema.operations for line in _row(operation, schema)), "};",
    ])


def openapi_header() -> str:
    return c_text.file([
        "#pragma once", "#include <stddef.h>", "",
        "/* openapi.json, which the build embeds. A NUL follows its last byte. */",
        "extern const unsigned char openapi_json[];", "extern const size_t openapi_json_size;",
    ])
