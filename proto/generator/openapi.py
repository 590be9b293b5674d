"""openapi.json: the HTTP interface in OpenAPI 3.1."""

import json
import re

from ..schema.model import Message, Operation, Scope
from . import json_schema, naming, packed_layout, prose
from .collect import Schema, reachable
from .json_schema import Json

_DESCRIPTION = (
    "A combat authority for game servers. Times are seconds and angles degrees. A field whose "
    "`x-unit` mentions length is in the unit of the world's frame: its `default`, "
    "`x-metric-minimum` and `x-metric-maximum` are given in metres, and scale to that unit. "
    "A request with an unknown field is refused; callers must ignore the fields, events and enum "
    "values of a reply that they do not know."
)
_FRAME: Json = {"schema": {"description": "A packed frame; see proto/docs/packed.md."}}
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


def _content(operation: Operation, message: Message) -> Json:
    content: Json = {"application/json": {"schema": json_schema.reference(message)}}
    if operation.packed:
        content[packed_layout.MEDIA_TYPE] = _FRAME
    return content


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
        return {"description": operation.reply.help,
                "content": _content(operation, operation.reply)}
    content: Json = {"content": {operation.download: {}}} if operation.download else {}
    return {"description": "Success.", **content}


def _operation(operation: Operation) -> Json:
    described: Json = {"operationId": naming.operation_id(operation), "summary": operation.help,
                       "x-scope": operation.scope.value}
    is_open = operation.scope is Scope.OPEN
    described["security"] = [] if is_open else [{"bearer": [operation.scope.value]}, {}]
    if not operation.http_only:
        described["x-nng-method"] = operation.method
    if parameters := _parameters(operation):
        described["parameters"] = parameters
    if operation.upload:
        described["requestBody"] = {"required": True, "content": {operation.upload: {}}}
    elif operation.request and _has_body(operation):
        described["requestBody"] = {
            "required": any(field.required for field in operation.request.fields),
            "content": _content(operation, operation.request),
        }
    problem = {"$ref": f"#/components/responses/{'Packable' if operation.packed else ''}Problem"}
    described["responses"] = {str(operation.status): _success(operation), "4XX": problem,
                              "5XX": problem}
    return described


def _problems(schema: Schema) -> Json:
    refused = "The request was refused. After a 5XX it may have run: repeat it with its key."
    problem = {"schema": json_schema.reference(schema.problem)} if schema.problem else {}
    content: Json = {"application/problem+json": problem}
    return {
        "Problem": {"description": refused, "content": content},
        "PackableProblem": {"description": f"{refused} A packed request gets a packed problem.",
                            "content": content | {packed_layout.MEDIA_TYPE: _FRAME}},
    }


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
