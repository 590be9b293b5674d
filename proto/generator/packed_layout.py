"""Where everything sits in a packed frame. proto/docs/packed.md describes the format."""

from dataclasses import dataclass
from typing import Optional

from ..schema.model import Enum, Field, Flags, List, Map, Message, Operation, Scalar, Type, Unit
from .collect import Schema, reachable
from .prose import leaf

MAGIC = b"DRPK"
VERSION = 1
MEDIA_TYPE = "application/vnd.downrange.packed"
# magic, version, operation, size, status, header size, then links to body, world, key and token.
HEADER_FORMAT = "<4sHHIHHIIII"
HEADER_SIZE = 32
SECTION_FORMAT = "<II"  # Count, record size.
SECTION_SIZE = 8
MASK_SIZE = 8
LINK_SIZE = 4
FLOAT_SIZE = 4  # Of each number in a flat record.
MAX_FIELDS = 8 * MASK_SIZE

_SCALAR_FORMATS = {
    Scalar.BOOL: "?", Scalar.INT: "q", Scalar.REAL: "d",
    Scalar.ANGLES: "2d", Scalar.VEC3: "3d", Scalar.QUAT: "4d",
}
_SIZES = {"?": 1, "I": 4, "q": 8, "d": 8, "2d": 16, "3d": 24, "4d": 32}
_COMPONENTS: dict[Type, int] = {Scalar.REAL: 1, Scalar.ANGLES: 2, Scalar.VEC3: 3, Scalar.QUAT: 4}


def slot_format(kind: Type) -> str:
    """How the `struct` module spells a value in a record; a link, enum or set of flags is "I"."""
    return _SCALAR_FORMATS.get(kind, "I") if isinstance(kind, Scalar) else "I"


def slot_size(kind: Type) -> int:
    return _SIZES[slot_format(kind)]


def is_link(kind: Type) -> bool:
    """Whether a record holds the value's place in the frame instead of the value."""
    return slot_format(kind) == "I" and not isinstance(kind, (Enum, Flags))


@dataclass(frozen=True)
class Slot:
    field: Field
    bit: int  # In the `has` and `unset` masks: the field's place in its message.
    offset: int
    size: int

    @property
    def end(self) -> int:
        return self.offset + self.size


@dataclass(frozen=True)
class Record:
    message: Message
    slots: tuple[Slot, ...]  # In the order of their bits.
    variant_offset: Optional[int]  # Of the link to the variant's record.
    unset_offset: Optional[int]  # Of the `unset` mask.
    size: int  # With every field.


def is_flat(kind: Type) -> bool:
    return isinstance(kind, Message) and kind.flat


def numbers(value: object) -> list[object]:
    """A real or a vector, as the run of numbers that a flat record holds."""
    return list(value) if isinstance(value, (tuple, list)) else [value]


def _flat_record(message: Message) -> Record:
    slots, end = [], 0
    for bit, field in enumerate(message.fields):
        slots.append(Slot(field, bit, end, FLOAT_SIZE * _COMPONENTS[field.type]))
        end = slots[-1].end
    return Record(message, tuple(slots), None, None, end)


def record(message: Message) -> Record:
    """`has`, the variant's link, the `packed_first` fields, `unset`, then the other fields."""
    if message.flat:
        return _flat_record(message)
    offsets: dict[str, int] = {}
    sizes = {field.name: slot_size(field.type) for field in message.fields}
    end = MASK_SIZE
    variant_offset = unset_offset = None
    if message.variants:
        variant_offset, end = end, end + LINK_SIZE
    for name in message.packed_first:
        offsets[name], end = end, end + sizes[name]
    if message.merges:
        unset_offset, end = end, end + MASK_SIZE
    for name, size in sizes.items():
        if name not in offsets:
            offsets[name], end = end, end + size
    slots = tuple(Slot(field, bit, offsets[field.name], sizes[field.name])
                  for bit, field in enumerate(message.fields))
    return Record(message, slots, variant_offset, unset_offset, end)


def c_members(record: Record) -> list[str]:
    """The initialisers of a C `message_type`'s `packed` member."""
    if record.message.flat:
        return [f".packed.flat_size = {record.size}"]
    masks = {
        "required": sum(1 << slot.bit for slot in record.slots if slot.field.required),
        "read_only": sum(1 << slot.bit for slot in record.slots if slot.field.read_only),
        "written": sum(1 << slot.bit for slot in record.slots
                       if slot.field.required or slot.field.always
                       or slot.field.default is not None),
    }
    unset = [f".packed.unset_offset = {record.unset_offset}"] if record.unset_offset else []
    return [*unset, *(f".packed.{name} = {mask:#x}" for name, mask in masks.items() if mask)]


def item_size(kind: List | Map) -> int:
    """The record size of a map, or of a list of anything but messages."""
    return slot_size(kind.of) + (LINK_SIZE if isinstance(kind, Map) else 0)


def operations(schema: Schema) -> list[Operation]:
    """Those with a packed form, by number."""
    return sorted((each for each in schema.operations if each.packed), key=lambda each: each.packed)


def types(schema: Schema) -> list[Type]:
    """Every composite type that a frame can hold, parts before wholes."""
    return reachable([operations(schema), schema.problem])


def records(schema: Schema) -> list[Record]:
    return [record(kind) for kind in types(schema) if isinstance(kind, Message)]


def _fits_flat(field: Field) -> bool:
    """A writer supplies the default without knowing the world's frame, so it must not scale."""
    return (field.type in _COMPONENTS and field.default is not None
            and (field.unit is Unit.NONE or not any(numbers(field.default))))


def _flat_faults(schema: Schema) -> list[str]:
    found = [f"{kind.name}.{field.name}: a flat record holds only reals and vectors, with "
             "defaults that are the same in every frame"
             for kind in schema.messages if kind.flat
             for field in kind.fields if not _fits_flat(field)]
    misplaced = [*reachable(each.reply for each in operations(schema)),
                 *(each.request for each in operations(schema)),
                 *(kind.of for kind in types(schema) if isinstance(kind, Map)),
                 *(field.type for kind in schema.messages for field in kind.fields)]
    return found + [f"{kind.name}: a flat message can only be an item of a request's list"
                    for kind in schema.messages if kind.flat and kind in misplaced]


def faults(schema: Schema) -> list[str]:
    numbers = [operation.packed for operation in operations(schema)]
    found = [f"two operations have the packed number {number}"
             for number in sorted(set(numbers)) if numbers.count(number) > 1]
    for message in schema.messages:
        names = [field.name for field in message.fields]
        found += [f"{message.name}: `packed_first` names `{name}`, which is no field of it"
                  for name in message.packed_first if name not in names]
    found += [f"{kind.name}: a packed record holds at most {MAX_FIELDS} fields"
              for kind in types(schema)
              if isinstance(kind, Message) and len(kind.fields) > MAX_FIELDS]
    found += [f"{kind.name}: a packed reply cannot hold a message that merges"
              for kind in reachable(operation.reply for operation in operations(schema))
              if isinstance(kind, Message) and kind.merges]
    found += [f"{kind.name}.{field.name}: a packed record cannot hold JSON"
              for kind in types(schema) if isinstance(kind, Message)
              for field in kind.fields if leaf(field.type) is Scalar.JSON]
    return found + _flat_faults(schema)
