"""What each part of the schema is called in C and in URLs."""

import re

from ..schema.model import Enum, Field, Flags, List, Map, Message, Operation, Scalar, Type
from .collect import Schema


def item_name(kind: Type) -> str:
    """The word that stands for a type in the name of a list or map of it."""
    if isinstance(kind, Scalar):
        return kind.name.lower()
    if isinstance(kind, Flags):
        return f"{kind.of.name}_flags"
    if isinstance(kind, List):
        return f"{item_name(kind.of)}_list"
    if isinstance(kind, Map):
        return f"{item_name(kind.of)}_map"
    return kind.name


def c_type(kind: Type) -> str:
    if isinstance(kind, Scalar):
        return str(kind.value[0])
    if isinstance(kind, Flags):
        return "uint32_t"
    return f"msg_{item_name(kind)}"


def entry_type(kind: Map) -> str:
    return f"msg_{item_name(kind.of)}_entry"


def member(field: Field) -> str:
    return field.c_name or field.name


def constant(enum: Enum, value: str) -> str:
    return f"{enum.name}_{value}".upper()


def table(message: Message, schema: Schema) -> str:
    taken = any(enum.name == f"{message.name}_type" for enum in schema.enums)
    return f"msg_{message.name}_message_type" if taken else f"msg_{message.name}_type"


def operation_name(operation: Operation) -> str:
    return operation.name or operation.method


def operation_id(operation: Operation) -> str:
    return re.sub(r"\W", "_", operation_name(operation))


def operation_constant(operation: Operation) -> str:
    return f"OP_{operation_id(operation).upper()}"


def path_parameters(operation: Operation) -> list[str]:
    return re.findall(r"\{(\w+)\}", operation.path)
