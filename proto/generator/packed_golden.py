"""The golden vectors: each proto/golden/NAME.json, packed as NAME.hex."""

import json
import struct
from pathlib import Path
from typing import Any, Optional

from ..schema.model import Enum, Flags, List, Map, Message, Type
from . import packed_layout
from .collect import Schema, wire_fields

# A "newer" peer's sizes and field number, far enough ahead that the schema will not catch up.
_NEWER_HEADER_SIZE = 48
_NEWER_RECORD_SIZE = 512
_NEWER_BIT = 63
_NEWER_SECTION = struct.pack(packed_layout.SECTION_FORMAT, 2, 12) + bytes(range(1, 25))


def _number(enum: Enum, value: Any) -> int:
    return value if isinstance(value, int) else list(enum.values).index(value)


def _case(message: Message, value: dict[str, Any]) -> Optional[Message]:
    return message.variants.cases.get(value[message.variants.tag]) if message.variants else None


def _members(message: Message, value: dict[str, Any]) -> dict[str, Any]:
    """The message's own fields, with those of an inline message gathered under its name."""
    case = _case(message, value)
    known = {field.name for part in (message, case) if part for field in wire_fields(part)}
    if unknown := set(value) - known - {"unset"}:
        raise ValueError(f"a golden `{message.name}` has unknown fields: {sorted(unknown)}")
    return {field.name: _part(field.type, value) if isinstance(field.type, Message) and field.inline
            else value[field.name]
            for field in message.fields if field.inline or field.name in value}


def _part(message: Message, value: dict[str, Any]) -> dict[str, Any]:
    return {field.name: value[field.name] for field in wire_fields(message) if field.name in value}


def _extent(record: packed_layout.Record, value: dict[str, Any]) -> int:
    members = _members(record.message, value)
    ends = [slot.end for slot in record.slots if slot.field.name in members]
    if record.variant_offset is not None:
        ends.append(record.variant_offset + packed_layout.LINK_SIZE)
    if record.unset_offset is not None and value.get("unset"):
        ends.append(record.unset_offset + packed_layout.MASK_SIZE)
    return max(ends, default=0)


class _Frame:
    def __init__(self, newer: bool, is_reply: bool) -> None:
        self.newer, self.is_reply = newer, is_reply
        self.header_size = _NEWER_HEADER_SIZE if newer else packed_layout.HEADER_SIZE
        self.data = bytearray(self.header_size)

    def append(self, data: bytes) -> int:
        self.data += data
        return len(self.data) - len(data)

    def put(self, form: str, at: int, *values: object) -> None:
        struct.pack_into(f"<{form}", self.data, at, *values)

    def text(self, text: Optional[str]) -> int:
        if text is None:
            return 0
        return self.append(struct.pack("<I", len(text.encode())) + text.encode() + b"\0")

    def section(self, count: int, size: int) -> tuple[int, range]:
        """Returns its link, and where each record starts."""
        link = self.append(struct.pack(packed_layout.SECTION_FORMAT, count, size))
        first = self.append(bytes(count * size))
        return link, range(first, len(self.data), size)

    def flat(self, record: packed_layout.Record, values: list[dict[str, Any]]) -> int:
        link, places = self.section(len(values), _NEWER_RECORD_SIZE if self.newer else record.size)
        for at, value in zip(places, values):
            members = _members(record.message, value)
            for slot in record.slots:
                numbers = packed_layout.numbers(members.get(slot.field.name, slot.field.default))
                self.put(f"{len(numbers)}f", at + slot.offset, *numbers)
        return link

    def messages(self, message: Message, values: list[dict[str, Any]]) -> int:
        record = packed_layout.record(message)
        if message.flat:
            return self.flat(record, values)
        size = max([packed_layout.MASK_SIZE, *(_extent(record, value) for value in values)])
        link, places = self.section(len(values), _NEWER_RECORD_SIZE if self.newer else size)
        for at, value in zip(places, values):
            self.record(record, at, value)
        return link

    def record(self, record: packed_layout.Record, at: int, value: dict[str, Any]) -> None:
        members = _members(record.message, value)
        has = 0
        for slot in record.slots:
            if slot.field.name in members:
                has |= 1 << slot.bit
                self.slot(slot.field.type, at + slot.offset, members[slot.field.name])
        if record.unset_offset is not None and value.get("unset"):
            self.put("Q", at + record.unset_offset,
                     sum(1 << s.bit for s in record.slots if s.field.name in value["unset"]))
        if record.variant_offset is not None:
            case = _case(record.message, value)
            self.put("I", at + record.variant_offset, self.messages(case, [_part(case, value)])
                     if case else self.append(_NEWER_SECTION))
        if self.newer:
            has |= self.is_reply << _NEWER_BIT
            self.put("I", at + _NEWER_RECORD_SIZE - 4, self.append(_NEWER_SECTION))
        self.put("Q", at, has)

    def items(self, kind: List | Map, value: Any) -> int:
        if isinstance(kind, List) and isinstance(kind.of, Message):
            return self.messages(kind.of, value)
        link, places = self.section(len(value), packed_layout.item_size(kind))
        for at, item in zip(places, value):
            if isinstance(kind, Map):
                self.put("I", at, self.text(item))
                self.slot(kind.of, at + packed_layout.LINK_SIZE, value[item])
            else:
                self.slot(kind.of, at, item)
        return link

    def slot(self, kind: Type, at: int, value: Any) -> None:
        if isinstance(kind, Message):
            value = self.messages(kind, [value])
        elif isinstance(kind, (List, Map)):
            value = self.items(kind, value)
        elif isinstance(kind, Enum):
            value = _number(kind, value)
        elif isinstance(kind, Flags):
            value = sum(1 << _number(kind.of, name) for name in value)
        elif packed_layout.is_link(kind):
            value = self.text(value)
        self.put(packed_layout.slot_format(kind), at,
                 *(value if isinstance(value, list) else [value]))


def pack(schema: Schema, vector: dict[str, Any]) -> bytes:
    """The frame for one golden JSON file."""
    operation = next(o for o in packed_layout.operations(schema) if o.method == vector["method"])
    if "params" in vector:
        status, message, body = 0, operation.request, vector["params"]
    elif "result" in vector:
        status, message, body = operation.status, operation.reply, vector["result"]
    else:
        status, message, body = vector["error"]["status"], schema.problem, vector["error"]
    assert message
    frame = _Frame(vector.get("newer", False), status != 0)
    texts = [frame.text(vector.get(name)) for name in ("world", "key", "token")]
    link = frame.messages(message, [body])
    frame.put(packed_layout.HEADER_FORMAT[1:], 0, packed_layout.MAGIC, packed_layout.VERSION,
              operation.packed, len(frame.data), status, frame.header_size, link, *texts)
    return bytes(frame.data)


def files(schema: Schema, folder: Path) -> dict[str, str]:
    return {
        f"{folder.name}/{source.stem}.hex":
            pack(schema, json.loads(source.read_bytes())).hex("\n", -32) + "\n"
        for source in sorted(folder.glob("*.json"))
    }
