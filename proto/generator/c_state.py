"""state.h: the members of the simulation's structs, and the code that saves and restores them."""

from typing import Callable

from ..schema.model import Message, Scalar
from ..schema.state import Member
from . import c_text, naming
from .collect import Schema

_HEADING = """\
For a struct whose members proto/schema/saved.py declares: NAME_STATE stands for those members;
NAME_SAVE(live, saved) and NAME_LOAD(live, saved, from) copy them between pointers to the struct and
to its saved message; NAME_EQUAL(one, other) is whether two would be saved alike; and NAME_INITIAL
initialises those that do not start as zero. A text is
loaded by `restore_name(from, text)`."""


def _inner(member: Member) -> str:
    """The struct that a member is, or "" if it is a plain value."""
    if not isinstance(member.type, Message):
        return ""
    first = member.type.fields[0]
    assert isinstance(first, Member)
    return first.struct


def _declare(member: Member) -> str:
    c_type = member.c_type or _inner(member) or naming.c_type(member.type)
    return f"/* {member.help} */ {c_text.declare(c_type, member.name)};"


def _save(member: Member) -> str:
    live, saved, has = (f"(live)->{member.name}", f"(saved)->{member.name}",
                        f"(saved)->has.{member.name}")
    if inner := _inner(member):
        return f"{inner.upper()}_SAVE(&{live}, &{saved});"
    if member.may_be_never:
        return f"{has} = {live} != INT64_MAX, {saved} = {has} ? {live} : 0;"
    if member.type is Scalar.TEXT:
        return f"{saved} = {live}, {has} = {live} != NULL;"
    value = f"(int64_t){live}" if member.c_type else live
    return f"{saved} = {value}{'' if member.required else f', {has} = true'};"


def _load(member: Member) -> str:
    live, saved = f"(live)->{member.name}", f"(saved)->{member.name}"
    if inner := _inner(member):
        return f"{inner.upper()}_LOAD(&{live}, &{saved}, from);"
    if member.may_be_never:
        return f"{live} = (saved)->has.{member.name} ? {saved} : INT64_MAX;"
    if member.type is Scalar.TEXT:
        return f"{live} = restore_name(from, {saved});"
    return f"{live} = {f'({member.c_type})' if member.c_type else ''}{saved};"


def _equal(member: Member) -> str:
    a, b = f"(one)->{member.name}", f"(other)->{member.name}"
    if inner := _inner(member):
        return f"{inner.upper()}_EQUAL(&{a}, &{b})"
    if member.type is Scalar.TEXT:
        return f"state_same_text({a}, {b})"
    if member.type in (Scalar.REAL, Scalar.VEC3, Scalar.QUAT, Scalar.ANGLES):
        return f"state_same_bits(&{a}, &{b}, sizeof {a})"
    return f"{a} == {b}"


def _initial(members: list[Member]) -> str:
    values = {member.name: "INT64_MAX" if member.may_be_never else member.default
              for member in members if member.may_be_never or member.default is not None}
    return ", ".join(f".{name} = {value}".replace("(", "{").replace(")", "}")
                     for name, value in values.items())


def _size(member: Member) -> int:
    """Members are declared widest first, so that none needs padding."""
    if member.type is Scalar.BOOL:
        return 1
    is_narrow = member.c_type not in ("", "uint64_t", "size_t")
    return 4 if is_narrow or not isinstance(member.type, (Scalar, Message)) else 8


def _macro(head: str, first: str, members: list[Member], line: Callable[[Member], str],
           last: str) -> list[str]:
    lines = [f"#define {head}{first}", *(f"    {line(member)}" for member in members)]
    lines[-1] = lines[-1] + last if last else lines[-1].removesuffix(";")
    return [*(f"{each} \\" for each in lines[:-1]), lines[-1]]


def header(schema: Schema) -> str:
    structs: dict[str, dict[str, Member]] = {}
    for message in schema.messages:
        for field in message.fields:
            if isinstance(field, Member):
                structs.setdefault(field.struct.upper(), {})[field.name] = field
    lines = [
        *c_text.comment(" ".join(_HEADING.split())), "#pragma once", "#include <string.h>", "",
        '#include "proto/generated/messages.h"', "",
        "static inline bool state_same_bits(const void *a, const void *b, size_t size)",
        "{", "    return memcmp(a, b, size) == 0;", "}", "",
        "static inline bool state_same_text(const char *a, const char *b)",
        "{", "    return a == b || (a && b && strcmp(a, b) == 0);", "}", "",
    ]
    for name, by_name in sorted(structs.items()):
        members = list(by_name.values())
        lines += [
            *_macro(f"{name}_STATE", "", sorted(members, key=_size, reverse=True), _declare, ""),
            *_macro(f"{name}_SAVE(live, saved)", " do {", members, _save, " } while (0)"),
            *_macro(f"{name}_LOAD(live, saved, from)", " do {", members, _load, " } while (0)"),
            f"#define {name}_EQUAL(one, other) ( \\",
            "    " + " && \\\n    ".join(map(_equal, members)) + ")",
            f"#define {name}_INITIAL {_initial(members)}".rstrip(),
            "",
        ]
    return c_text.file(lines)
