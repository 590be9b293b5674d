"""messages.c: the field tables that the walkers follow."""

from typing import Optional

from ..schema.model import Enum, Field, Flags, List, Map, Message, Scalar, Type, Unit
from . import c_text, naming, packed_layout
from .collect import Schema
from .prose import leaf

_FLAGS = ("positive", "required", "needed", "always", "read_only", "inherits", "takes_bool",
          "deferred", "as_written")
_SCALED = (Unit.LENGTH, Unit.SPEED, Unit.ACCELERATION, Unit.DEGREES_PER_SPEED)


def _holds_defaults(kind: Type) -> bool:
    inner = leaf(kind)
    if not isinstance(inner, Message):
        return False
    cases = inner.variants.cases.values() if inner.variants else ()
    return (any(field.default is not None or _holds_defaults(field.type) for field in inner.fields)
            or any(_holds_defaults(case) for case in cases))


def _parts(value: object) -> list[object]:
    return list(value) if isinstance(value, (tuple, list)) else [value]


def _has_fixed_default(field: Field) -> bool:
    """Whether it has a default that is the same in every frame."""
    is_scaled = field.unit in _SCALED and any(_parts(field.default))
    return field.default is not None and not is_scaled


def _default(kind: Type, value: object) -> str:
    parts = _parts(value)
    if isinstance(kind, Flags):
        literal = " | ".join(f"1U << {naming.constant(kind.of, str(part))}"
                             for part in parts) or "0"
    elif isinstance(kind, Enum):
        literal = naming.constant(kind, str(value))
    elif isinstance(value, str):
        literal = c_text.string(value)
    else:
        literal = ", ".join(repr(part).lower() for part in parts)
    c_type = naming.c_type(kind)
    constant = f"{c_type}const" if c_type.endswith("*") else f"const {c_type}"
    return f"({constant}){{{literal}}}"


def _bound(value: Optional[float], otherwise: str) -> str:
    return otherwise if value is None else repr(float(value))


class _Tables:
    """Writes each definition just before its first use, so that none goes unused."""

    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self.lines: list[str] = []
        self.defined: dict[str, str] = {}
        self.records = {record.message: record for record in packed_layout.records(schema)}

    def define(self, c_type: str, name: str, items: list[str]) -> str:
        """Returns the address of a constant with these members."""
        key = f"{c_type} {items}"
        if key not in self.defined:
            # Lists of one item type may differ in their limits.
            while name in self.defined.values():
                name += "_other"
            self.defined[key] = name
            self.lines += c_text.braced(f"static const {c_type} {name} = ", items, ";")
        return f"&{self.defined[key]}"

    def choices(self, enum: Enum) -> str:
        return self.define("enum_type", f"{enum.name}_choices", [
            c_text.string(enum.name), f"{naming.c_type(enum)}_names",
            naming.constant(enum, "count"),
        ])

    def value_type(self, kind: Type) -> str:
        word = kind.name if isinstance(kind, Scalar) else type(kind).__name__.upper()
        items = [f".kind = VALUE_{word}", f".size = sizeof({naming.c_type(kind)})",
                 f".packed_size = {packed_layout.slot_size(kind)}"]
        if isinstance(kind, (Enum, Flags)):
            items.append(f".choices = {self.choices(kind if isinstance(kind, Enum) else kind.of)}")
        elif isinstance(kind, Message):
            items.append(f".message = &{naming.table(kind, self.schema)}")
        elif isinstance(kind, (List, Map)):
            item = naming.entry_type(kind) if isinstance(kind, Map) else naming.c_type(kind.of)
            items += [f".item = {self.value_type(kind.of)}", f".max_items = {kind.max_items}",
                      f".stride = sizeof({item})"]
            if isinstance(kind, Map):
                items += [f".value_offset = offsetof({item}, value)",
                          f".key = VALUE_{kind.key.name}"]
        return self.define("value_type", f"a_{naming.item_name(kind)}", items)

    def field(self, message: Message, field: Field) -> list[str]:
        items = [
            f".name = {c_text.string(field.name)}",
            f".name_length = {len(field.name)}",
            f".type = {self.value_type(field.type)}",
            f".offset = offsetof({naming.c_type(message)}, {naming.member(field)})",
            f".low = {_bound(field.low, '-INFINITY')}",
            f".high = {_bound(field.high, 'INFINITY')}",
        ]
        if record := self.records.get(message):
            items.append(f".packed_offset = {record.slots[message.fields.index(field)].offset}")
        if field.default is not None:
            items.append(f".default_value = &{_default(field.type, field.default)}")
        if field.unit is not Unit.NONE:
            items.append(f".unit = UNIT_{field.unit.name}")
        items += [f".{flag} = true" for flag in _FLAGS if getattr(field, flag)]
        if field.inline:
            items.append(".is_inline = true")
        if _holds_defaults(field.type):
            items.append(".holds_defaults = true")
        return c_text.braced("    ", [*items, f".help = {c_text.string(field.help)}"], ",", " " * 5)

    def variants(self, message: Message) -> list[str]:
        if not message.variants:
            return []
        self.lines += [f"static const message_variant {message.name}_variants[] = {{", *(
            f"    {{&{naming.table(case, self.schema)}, "
            f"offsetof({naming.c_type(message)}, {name})}},"
            for name, case in message.variants.cases.items()
        ), "};"]
        tag = [field.name for field in message.fields].index(message.variants.tag)
        return [f".tag = &{message.name}_fields[{tag}]", f".variants = {message.name}_variants",
                f".variant_count = {len(message.variants.cases)}"]

    def defaults(self, message: Message) -> list[str]:
        """Most defaults get plain code, which is many times quicker than a walk of the table."""
        fields = [(i, field) for i, field in enumerate(message.fields) if not field.deferred]
        fixed = [field for _, field in fields if _has_fixed_default(field)]
        walked = [str(i) for i, field in fields if field not in fixed
                  and (field.default is not None or _holds_defaults(field.type))]
        items = []
        if fixed:
            self.lines += [f"static void fill_{message.name}(void *message)", "{",
                           f"    {naming.c_type(message)} *m = message;"]
            for field in fixed:
                member = naming.member(field)
                self.lines += [f"    if (!m->has.{member})",
                               f"        m->{member} = {_default(field.type, field.default)};"]
            self.lines.append("}")
            items.append(f".fill_fixed_defaults = fill_{message.name}")
        if walked:
            name = f"{message.name}_other_defaults"
            self.lines += c_text.braced(f"static const uint16_t {name}[] = ", walked, ";")
            items += [f".other_defaults = {name}", f".other_default_count = {len(walked)}"]
        return items

    def message(self, message: Message) -> None:
        struct = naming.c_type(message)
        items = [f".name = {c_text.string(message.name)}", f".size = sizeof({struct})",
                 f".has_offset = offsetof({struct}, has)"]
        if message.fields:
            rows = [line for field in message.fields for line in self.field(message, field)]
            self.lines += [f"static const message_field {message.name}_fields[] = {{", *rows, "};"]
            items += [f".fields = {message.name}_fields", f".field_count = {len(message.fields)}"]
        items += self.defaults(message)
        if any(field.needed for field in message.fields):
            items.append(".has_needed = true")
        if message.merges:
            items += [".merges = true", f".unset_offset = offsetof({struct}, unset)"]
        if message in self.records:
            items += packed_layout.c_members(self.records[message])
        items += [*self.variants(message), f".help = {c_text.string(message.help)}"]
        head = f"const message_type {naming.table(message, self.schema)} = "
        self.lines += [*c_text.braced(head, items, ";"), ""]

    def enum(self, enum: Enum) -> None:
        name = naming.c_type(enum)
        head = f"const char *const {name}_names[{naming.constant(enum, 'count')}] = "
        self.lines += [
            f'_Static_assert(sizeof({name}) == sizeof(uint32_t), "walkers read 32 bits");',
            *c_text.braced(head, [c_text.string(value) for value in enum.values], ";"), "",
        ]


def source(schema: Schema) -> str:
    tables = _Tables(schema)
    for enum in schema.enums:
        tables.enum(enum)
    for message in schema.messages:
        tables.message(message)
    return c_text.file(['#include "proto/generated/messages.h"', "", "#include <math.h>", "",
                        *tables.lines])
