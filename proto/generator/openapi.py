"""openapi.json: the HTTP interface in OpenAPI 3.1."""

import json
import re

from ..schema.model import Message, Operation, Scope
from . import json_schema, naming, packed_layout, prose
from .collect import Schema, reachable
from .json_schema import Json

_DESCRIPTION = (
    "A combat authority for game servers. Times are seconds and angles degrees. A field whose "
    "`x-unit` mentions length is in the unit of the world's frame: its `x-default`, "
    "`x-metric-minimum` and `x-metric-maximum` are given in metres, and scale to that unit. "
    "A request with an unknown field is refused; callers must ignore the fields, events and enum "
    "values of a reply that they do not know."
)
_FILE: Json = {"schema": {"type": "string", "format": "binary"}}
_BEARER: Json = {
    "type": "http", "scheme": "bearer",
    "description": "Needed only if the daemon has a `--token-file`. A token's scope is `read`, "
                   "`play` or `admin`, and each includes those before it; `x-scope` is the least "
                   "that an operation needs. A missing or unknown token gets 401. Too low a "
                   "scope, or a world outside the token's prefixes, gets 403.",
}
_PARAMETERS: Json = {
    "World": {
        "name": "world", "in": "path", "required": True, "description": "The world's `id`.",
        "schema": {"type": "string"},
    },
    "IdempotencyKey": {
        "name": "Idempotency-Key", "in": "header", "schema": {"type": "string"},
        "description": "A repeat with the same key gets the first answer and runs nothing.",
    },
}


def _content(message: Message) -> Json:
    """Packed frames are left out: no generator can make one, and each reply would be a union."""
    return {"application/json": {"schema": json_schema.reference(message)}}


def _download(media_type: str) -> Json:
    if media_type == "application/json":
        return {"schema": {"type": "object"}}
    return {"schema": {"type": "string"}} if media_type.startswith("text/") else _FILE


def _has_body(operation: Operation) -> bool:
    return operation.verb not in ("GET", "DELETE") and not operation.upload


def _parameters(operation: Operation) -> list[Json]:
    in_path = naming.path_parameters(operation)
    parameters: list[Json] = []
    if "world" in in_path:
        parameters.append({"$ref": "#/components/parameters/World"})
    for field in operation.request.fields if operation.request else ():
        if field.name in in_path or not _has_body(operation):
            parameters.append({
                "name": field.name,
                "in": "path" if field.name in in_path else "query",
                "required": field.required or field.name in in_path,
                "description": field.help,
                "schema": json_schema.of_field(field),
            })
    if operation.changes:
        parameters.append({"$ref": "#/components/parameters/IdempotencyKey"})
    return parameters


def _success(operation: Operation) -> Json:
    if operation.reply:
        return {"description": operation.reply.help, "content": _content(operation.reply)}
    if operation.download:
        return {"description": "Success.",
                "content": {operation.download: _download(operation.download)}}
    return {"description": "Success."}


def _operation(operation: Operation) -> Json:
    described: Json = {"operationId": naming.operation_id(operation), "summary": operation.help,
                       "x-scope": operation.scope.value}
    is_open = operation.scope is Scope.OPEN
    described["security"] = [] if is_open else [{"bearer": [operation.scope.value]}, {}]
    if not operation.http_only:
        described["x-nng-method"] = operation.method
    if operation.packed:
        described["x-packed-media-type"] = packed_layout.MEDIA_TYPE
    if parameters := _parameters(operation):
        described["parameters"] = parameters
    if operation.upload:
        described["requestBody"] = {"required": True, "content": {operation.upload: _FILE}}
    elif operation.request and _has_body(operation):
        described["requestBody"] = {
            "required": any(field.required for field in operation.request.fields),
            "content": _content(operation.request),
        }
    problem = {"$ref": "#/components/responses/Problem"}
    described["responses"] = {str(operation.status): _success(operation), "4XX": problem,
                              "5XX": problem}
    return described


def _problems(schema: Schema) -> Json:
    refused = "The request was refused. After a 5XX it may have run: repeat it with its key."
    problem = {"schema": json_schema.reference(schema.problem)} if schema.problem else {}
    return {"Problem": {"description": refused, "content": {"application/problem+json": problem}}}


def _require_defaults(schema: Schema, schemas: dict[str, Json]) -> None:
    """A reply always has each field that has a default."""
    in_requests = reachable(operation.request for operation in schema.operations)
    sent = {json_schema.component_name(kind) for kind in in_requests if isinstance(kind, Message)}
    for name, described in schemas.items():
        fields, required = described.get("properties"), described.get("required", [])
        if name not in sent and isinstance(fields, dict) and isinstance(required, list):
            if sure := [key for key in fields if key in required or "x-default" in fields[key]]:
                described["required"] = sure


def _used(schemas: dict[str, Json], users: object) -> dict[str, Json]:
    """A message that is only ever inlined, or spread over a query, needs no schema of its own."""
    names: set[str] = set()
    waiting = [users]
    while waiting:
        found = set(re.findall(r"#/components/schemas/(\w+)", json.dumps(waiting.pop()))) - names
        names |= found
        waiting += (schemas[name] for name in found)
    return {name: schemas[name] for name in sorted(names)}


def document(schema: Schema) -> str:
    paths: dict[str, Json] = {}
    for operation in schema.operations:
        paths.setdefault(operation.path, {})[operation.verb.lower()] = _operation(operation)
    schemas = json_schema.components(reachable([schema.operations, schema.problem]))
    _require_defaults(schema, schemas)
    problems = _problems(schema)
    return json.dumps({
        "openapi": "3.1.0",
        "x-generated": prose.GENERATED,
        "info": {"title": "Downrange", "version": "1", "description": _DESCRIPTION},
        "servers": [{"url": ".", "description": "The daemon that serves this file."}],
        "paths": paths,
        "components": {
            "securitySchemes": {"bearer": _BEARER},
            "parameters": _PARAMETERS,
            "responses": problems,
            "schemas": _used(schemas, [paths, problems]),
        },
    }, indent=1, ensure_ascii=False) + "\n"
