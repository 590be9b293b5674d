"""arsenal.schema.json, with which an editor completes and checks an arsenal file."""

import json

from ..schema.arsenal import ARSENAL
from . import json_schema, prose
from .collect import reachable
from .json_schema import Json


def _for_files(schema: Json) -> Json:
    """Unlike a client, an editor should flag an unknown field, and may offer a default."""
    made = dict(schema)
    if "x-default" in made and "length" not in str(made.get("x-unit")):
        made["default"] = made["x-default"]
    for key in ("items", "additionalProperties"):
        if isinstance(part := made.get(key), dict):
            made[key] = _for_files(part)
    if isinstance(fields := made.get("properties"), dict):
        made["properties"] = {name: _for_files(field) for name, field in fields.items()}
        made["additionalProperties"] = False
    if "$ref" in made:
        made["$ref"] = str(made["$ref"]).replace("components/schemas", "$defs")
    made = {key: value for key, value in made.items() if not key.startswith("x-")}
    if schema.get("x-inherits"):
        return {"description": made.pop("description"), "anyOf": [made, {"const": -1}]}
    return made


def document() -> str:
    types = json_schema.components(reachable([ARSENAL]))
    root = types.pop(json_schema.component_name(ARSENAL))
    assert isinstance(root["properties"], dict)
    root["properties"]["$schema"] = {"type": "string", "description": "Where this schema is."}
    return json.dumps({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$comment": prose.GENERATED,
        "title": "A Downrange arsenal",
        # Visual Studio Code reads these two.
        "allowComments": True,
        "allowTrailingCommas": True,
        **_for_files(root),
        "$defs": {name: _for_files(schema) for name, schema in types.items()},
    }, indent=1, ensure_ascii=False) + "\n"
