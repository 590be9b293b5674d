"""Finds everything that the schema's modules describe."""

import importlib
import pkgutil
from dataclasses import dataclass, field
from typing import Iterable, Iterator, Optional, Sequence

from .. import schema as schema_package
from ..schema.model import Enum, Field, Flags, List, Map, Message, Operation, Type


@dataclass
class Schema:
    """`types` holds each type once, after everything that it is made of."""

    types: list[Type] = field(default_factory=list)
    operations: list[Operation] = field(default_factory=list)
    problem: Optional[Message] = None

    @property
    def enums(self) -> list[Enum]:
        return [kind for kind in self.types if isinstance(kind, Enum)]

    @property
    def messages(self) -> list[Message]:
        return [kind for kind in self.types if isinstance(kind, Message)]


def _parts(value: object) -> Sequence[object]:
    if isinstance(value, (list, tuple)):
        return value
    if isinstance(value, dict):
        return list(value.values())
    if isinstance(value, Operation):
        return [value.request, value.reply]
    if isinstance(value, Field):
        return [value.type]
    if isinstance(value, (Flags, List, Map)):
        return [value.of]
    if isinstance(value, Message):
        return [*value.fields, *(value.variants.cases.values() if value.variants else ())]
    return []


def reachable(roots: Iterable[object]) -> list[Type]:
    """The composite types under `roots`, parts before wholes, in an order that never varies."""
    found: dict[Type, None] = {}

    def visit(value: object) -> None:
        for part in _parts(value):
            visit(part)
        if isinstance(value, (Enum, Flags, List, Map, Message)):
            found.setdefault(value)

    for root in roots:
        visit(root)
    return list(found)


def wire_fields(message: Message) -> Iterator[Field]:
    """The fields of a message's JSON object: those of an inline message stand in its place."""
    for member in message.fields:
        if member.inline and isinstance(member.type, Message):
            yield from wire_fields(member.type)
        else:
            yield member


def load() -> Schema:
    """Imports every module of proto/schema."""
    schema = Schema()
    roots: list[object] = []
    for name in sorted(module.name for module in pkgutil.iter_modules(schema_package.__path__)):
        values = vars(importlib.import_module(f"{schema_package.__name__}.{name}"))
        roots += [value for key, value in values.items() if not key.startswith("__")]
        if name == "operations":
            schema.operations = list(values["OPERATIONS"])
            schema.problem = values["PROBLEM"]
    schema.types = reachable(roots)
    return schema
