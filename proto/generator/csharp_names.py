"""What the schema's types are called in C#.

A game's script has `using Downrange;` beside `using UnityEngine;` or `using Godot;`, and a name
that both have is then an error. engine_types/ lists the names of each such namespace. Unreal needs
no list: its games use the C client, whose names all start with `dr_`.
"""

import re
from pathlib import Path

from ..schema.model import Enum, Message
from . import unity_package
from .collect import Schema, reachable
from .python_client import callable_operations, pascal

# A name here that has been released must stay, as must the plain name of any other released type.
RENAMED = {
    "action": "CommandAction", "bounds": "LevelBounds", "event": "WorldEvent",
    "event_type": "WorldEventType", "lanes": "LanesRequest", "material": "SurfaceMaterial",
    "mode": "WeaponMode", "node": "ClusterNode", "pose": "ChainPose", "problem": "ProblemDetails",
    "ray": "TraceRay", "tick": "TickRequest", "ticks": "TicksRequest", "trace": "TraceRequest",
    "world": "WorldState", "sight": "SightRequest", "odds": "OddsRequest",
    "threats": "ThreatsRequest",
}
_DECLARATION = re.compile(r"(?m)^    ((?:\w+ )*)(?:class|struct|interface|enum) (\w+)")


def type_name(kind: Enum | Message) -> str:
    return RENAMED.get(kind.name, pascal(kind.name))


def _engine_types() -> dict[str, str]:
    """The namespace of each. The names are in lower case, since Godot respells acronyms for C#."""
    return {name.lower(): path.stem
            for path in sorted(Path(__file__).with_name("engine_types").glob("*.txt"))
            for name in re.sub("#.*", "", path.read_text()).split()}


def faults(schema: Schema) -> list[str]:
    taken, found = _engine_types(), []
    for source in sorted(unity_package.PATH.glob("*.cs")):
        for modifiers, name in _DECLARATION.findall(source.read_text()):
            if "public" in modifiers and taken.get(name.lower(), "Downrange") != "Downrange":
                found.append(f"{source.name}: `{name}` collides with {taken[name.lower()]}.{name}")
            taken[name.lower()] = "Downrange"
    for kind in reachable([callable_operations(schema), schema.problem]):
        if isinstance(kind, (Enum, Message)):
            name = type_name(kind)
            if name.lower() in taken:
                found.append(f"in C#, `{kind.name}` collides with {taken[name.lower()]}.{name}; "
                             "give it another name in RENAMED, in proto/generator/csharp_names.py")
            taken[name.lower()] = "Downrange"
    return found
