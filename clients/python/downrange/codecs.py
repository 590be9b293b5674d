"""How each type of value is written to a packed frame and read from one.

Writing a value of the wrong shape raises one of `SHAPE_ERRORS`, and so does reading out of bounds.
"""

from __future__ import annotations

import struct
from abc import ABC, abstractmethod
from typing import Any, Mapping, NamedTuple, Sequence

SHAPE_ERRORS = (struct.error, AttributeError, LookupError, OverflowError, TypeError, ValueError)

_U32 = struct.Struct("<I")
_MASK = struct.Struct("<Q")
_SECTION = struct.Struct("<II")


def append_text(frame: bytearray, text: str) -> int:
    """Returns its link."""
    link, data = len(frame), text.encode()
    frame += _U32.pack(len(data)) + data + b"\0"
    return link


def _append_section(frame: bytearray, at: int, count: int, size: int) -> range:
    """Links a section of zeros from `at`, and returns where each record starts."""
    link = len(frame)
    _U32.pack_into(frame, at, link)
    frame += _SECTION.pack(count, size) + bytes(count * size)
    return range(link + _SECTION.size, len(frame), size)


def _section(frame: bytes, at: int, least: int) -> range:
    """Where each record of the section linked from `at` starts. The step is their size."""
    link, = _U32.unpack_from(frame, at)
    count, size = _SECTION.unpack_from(frame, link)
    first = link + _SECTION.size
    if count and size < least or first + count * size > len(frame):
        raise ValueError("a section is out of bounds")
    return range(first, first + count * size, size or 1)


def _items(value: Any) -> Any:
    # These have a length and can be iterated, but would not be a JSON array.
    if isinstance(value, (str, bytes, dict)):
        raise TypeError("expected a list")
    return value


class Codec(ABC):
    size = _U32.size  # What it takes in a record; for most, a link.

    @abstractmethod
    def write(self, frame: bytearray, at: int, value: Any) -> None:
        """Fills the slot at `at`, and appends whatever that links to."""

    @abstractmethod
    def read(self, frame: bytes, at: int) -> Any:
        """Returns what JSON would hold."""


class _Number(Codec):
    def __init__(self, form: str) -> None:
        self._struct = struct.Struct(form)
        self.size = self._struct.size

    def write(self, frame: bytearray, at: int, value: Any) -> None:
        self._struct.pack_into(frame, at, value)

    def read(self, frame: bytes, at: int) -> Any:
        return self._struct.unpack_from(frame, at)[0]


class _Bool(_Number):
    def write(self, frame: bytearray, at: int, value: Any) -> None:
        # `struct` would take "false" for true.
        if not isinstance(value, bool):
            raise TypeError("expected a bool")
        frame[at] = value


class _Vector(_Number):
    def write(self, frame: bytearray, at: int, value: Any) -> None:
        self._struct.pack_into(frame, at, *value)

    def read(self, frame: bytes, at: int) -> Any:
        return list(self._struct.unpack_from(frame, at))


class _Text(Codec):
    def write(self, frame: bytearray, at: int, value: Any) -> None:
        _U32.pack_into(frame, at, append_text(frame, value))

    def read(self, frame: bytes, at: int) -> Any:
        link, = _U32.unpack_from(frame, at)
        start = link + _U32.size
        end = start + _U32.unpack_from(frame, link)[0]
        if end >= len(frame):
            raise ValueError("a text is out of bounds")
        return frame[start:end].decode()


BOOL, INT, REAL, TEXT = _Bool("<?"), _Number("<q"), _Number("<d"), _Text()
ANGLES, VEC3, QUAT = _Vector("<2d"), _Vector("<3d"), _Vector("<4d")


class Enum(Codec):
    def __init__(self, names: Sequence[str]) -> None:
        self.numbers = {name: number for number, name in enumerate(names)}
        self._names = names

    def name(self, number: int) -> str | int:
        """A value from a newer daemon stays a number."""
        return self._names[number] if number < len(self._names) else number

    def write(self, frame: bytearray, at: int, value: Any) -> None:
        _U32.pack_into(frame, at, self.numbers[value])

    def read(self, frame: bytes, at: int) -> Any:
        return self.name(_U32.unpack_from(frame, at)[0])


class Flags(Codec):
    def __init__(self, of: Enum) -> None:
        self._of = of

    def write(self, frame: bytearray, at: int, value: Any) -> None:
        _U32.pack_into(frame, at, sum({1 << self._of.numbers[name] for name in _items(value)}))

    def read(self, frame: bytes, at: int) -> Any:
        bits, = _U32.unpack_from(frame, at)
        return [self._of.name(bit) for bit in range(bits.bit_length()) if bits >> bit & 1]


class List(Codec):
    def __init__(self, of: Codec) -> None:
        self.of = of

    def write(self, frame: bytearray, at: int, value: Any) -> None:
        places = _append_section(frame, at, len(value), self.of.size)
        for place, item in zip(places, _items(value)):
            self.of.write(frame, place, item)

    def read(self, frame: bytes, at: int) -> Any:
        return [self.of.read(frame, place) for place in _section(frame, at, self.of.size)]


class Map(Codec):
    def __init__(self, of: Codec) -> None:
        self._of = of

    def write(self, frame: bytearray, at: int, value: Any) -> None:
        places = _append_section(frame, at, len(value), TEXT.size + self._of.size)
        for place, (key, item) in zip(places, value.items()):
            TEXT.write(frame, place, key)
            self._of.write(frame, place + TEXT.size, item)

    def read(self, frame: bytes, at: int) -> Any:
        return {TEXT.read(frame, place): self._of.read(frame, place + TEXT.size)
                for place in _section(frame, at, TEXT.size + self._of.size)}


class Slot(NamedTuple):
    bit: int  # First, so that slots sort into the order in which they are written.
    name: str
    offset: int
    codec: Codec
    inline: bool = False  # A message whose fields JSON shows in its parent.
    read_only: bool = False


class Variants(NamedTuple):
    tag: str
    offset: int
    cases: Mapping[str, Record]


class Record(Codec):
    """A message, as a dictionary."""

    def __init__(self, slots: Sequence[Slot], unset_offset: int = 0,
                 variants: Variants | None = None) -> None:
        self._unset_offset, self.variants = unset_offset, variants
        self.slots = {slot.name: slot for slot in slots}
        self._unwritten = {slot.name for slot in slots if slot.read_only}
        if unset_offset:
            self._unwritten.add("unset")

    def write(self, frame: bytearray, at: int, value: Any) -> None:
        self.write_all(frame, at, [value])

    def write_all(self, frame: bytearray, at: int, values: Sequence[Mapping[str, Any]]) -> None:
        present = [sorted([self.slots[name] for name, item in value.items()
                           if item is not None and name not in self._unwritten])
                   for value in values]
        unset = [self._unset_mask(value) for value in values]
        ends = [slot.offset + slot.codec.size for slots in present for slot in slots]
        ends.append(_MASK.size + (self._unset_offset if any(unset) else 0))
        places = _append_section(frame, at, len(values), max(ends))
        for place, value, slots, mask in zip(places, values, present, unset):
            has = 0
            for bit, name, offset, codec, _, _ in slots:
                has |= 1 << bit
                codec.write(frame, place + offset, value[name])
            _MASK.pack_into(frame, place, has)
            if mask:
                _MASK.pack_into(frame, place + self._unset_offset, mask)

    def _unset_mask(self, value: Mapping[str, Any]) -> int:
        names = value.get("unset")
        return sum({1 << self.slots[name].bit for name in _items(names)}) if names else 0

    def read(self, frame: bytes, at: int) -> Any:
        value, = self.read_all(frame, at)
        return value

    def read_all(self, frame: bytes, at: int) -> list[dict[str, Any]]:
        places = _section(frame, at, _MASK.size)
        return [self._read_one(frame, place, places.step) for place in places]

    def _read_one(self, frame: bytes, place: int, size: int) -> dict[str, Any]:
        has, = _MASK.unpack_from(frame, place)
        value: dict[str, Any] = {}
        for bit, name, offset, codec, inline, _ in self.slots.values():
            if not has >> bit & 1:
                continue
            if offset + codec.size > size:
                raise ValueError(f"`{name}` is out of bounds")
            if inline:
                value.update(codec.read(frame, place + offset))
            else:
                value[name] = codec.read(frame, place + offset)
        if self.variants and (case := self.variants.cases.get(value[self.variants.tag])):
            value.update(case.read(frame, place + self.variants.offset))
        return value


class SelfWriting(ABC):
    """Stands for a list of messages, and writes that faster than a dictionary each would be."""

    @abstractmethod
    def write(self, frame: bytearray, at: int, item: Codec) -> None:
        """As `Codec.write`."""


class Records(Codec):
    """A list of messages."""

    def __init__(self, of: Record) -> None:
        self.of = of

    def write(self, frame: bytearray, at: int, value: Any) -> None:
        if isinstance(value, SelfWriting):
            value.write(frame, at, self.of)
        else:
            self.of.write_all(frame, at, _items(value))

    def read(self, frame: bytes, at: int) -> Any:
        return self.of.read_all(frame, at)


class FlatRecords(Codec):
    """A list of messages, each packed as its numbers in 32 bits, with no mask."""

    def __init__(self, defaults: Mapping[str, float | tuple[float, ...]]) -> None:
        self._defaults = defaults
        self._fields = [(name, default, len(default) if isinstance(default, tuple) else 0)
                        for name, default in defaults.items()]
        self._size = 4 * sum(length or 1 for _, _, length in self._fields)

    def write(self, frame: bytearray, at: int, value: Any) -> None:
        numbers: list[Any] = []
        for item in _items(value):
            if not item.keys() <= self._defaults.keys():
                raise KeyError("an unknown field")
            for name, default, length in self._fields:
                given = default if item.get(name) is None else item[name]
                if length and len(given) != length:
                    raise ValueError(f"`{name}` has {length} numbers")
                numbers.extend(given if length else [given])
        places = _append_section(frame, at, len(value), self._size)
        struct.pack_into(f"<{len(numbers)}f", frame, places.start, *numbers)

    def read(self, frame: bytes, at: int) -> Any:
        raise TypeError("only requests hold flat records")
