"""Packed records as NumPy arrays: one array a field, with one row a record."""

# NumPy need not be installed where this is checked.
# mypy: disable-error-code="import"

from __future__ import annotations

import functools
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from . import codecs
from .codecs import Codec, Record, Records
from .errors import ProtocolError

Array = Any

_U32, _U64 = np.dtype("<u4"), np.dtype("<u8")
_SECTION_SIZE = 8
# Any other codec's slot holds a link, an enum or flags.
_TYPES: dict[Codec, Any] = {
    codecs.BOOL: np.dtype("?"), codecs.INT: np.dtype("<i8"), codecs.REAL: np.dtype("<f8"),
    **{codec: np.dtype(("<f8", codec.size // 8))
       for codec in (codecs.ANGLES, codecs.VEC3, codecs.QUAT)}}


def _at_every_byte(frame: bytes | bytearray, dtype: Any) -> Array:
    """Element `i` is the value that starts at byte `i`, so offsets are indices."""
    return np.ndarray(len(frame) - dtype.itemsize + 1, dtype, frame, 0, (1,))


def _spread(firsts: Array, counts: Array, sizes: Array) -> tuple[Array, Array]:
    """Where each record of some sections starts, and which section it is in."""
    owners = np.arange(len(counts)).repeat(counts)
    ranks = np.arange(len(owners)) - (counts.cumsum() - counts)[owners]
    return firsts[owners] + ranks * sizes[owners], owners


class Where(NamedTuple):
    """A field that only the rows in `mask` have."""

    mask: Array
    values: Any


@dataclass(frozen=True)
class Lists(codecs.SelfWriting):
    """Lists with `counts` items each. Those are one column, or for messages a column a field.

    A column is an array (an enum's holds numbers, and a text's has dtype `S`), a `Where`, further
    `Lists`, or a plain value that every row shares.
    """

    counts: Array
    columns: Any

    def write(self, frame: bytearray, at: Array, item: Codec) -> None:
        """Appends a section for each list, and links it from its place in `at`."""
        if not isinstance(item, Record):
            _write_column(frame, self._append(frame, at, item.size), item, self.columns)
            return
        slots = [item.slots[name] for name in self.columns]
        starts = self._append(frame, at, max(slot.offset + slot.codec.size for slot in slots))
        has: Array = 0
        for slot, column in zip(slots, self.columns.values()):
            mask, values = column if isinstance(column, Where) else (1, column)
            has = has | mask * np.int64(1 << slot.bit)
            _write_column(frame, starts + slot.offset, slot.codec, values)
        _at_every_byte(frame, _U64)[starts] = has

    def _append(self, frame: bytearray, at: Array, size: int) -> Array:
        """Returns where each record starts."""
        lengths = _SECTION_SIZE + self.counts * size
        links = len(frame) + lengths.cumsum() - lengths
        frame += bytes(int(lengths.sum()))
        words = _at_every_byte(frame, _U32)
        words[np.atleast_1d(at)], words[links], words[links + 4] = links, self.counts, size
        return _spread(links + _SECTION_SIZE, self.counts, np.full(len(links), size))[0]


def _write_column(frame: bytearray, at: Array, codec: Codec, values: Any) -> None:
    if len(at) == 0:
        return
    if isinstance(values, Lists) and isinstance(codec, (Records, codecs.List)):
        values.write(frame, at, codec.of)
        return
    dtype = _TYPES.get(codec, _U32)
    if not isinstance(values, np.ndarray):
        codec.write(frame, int(at[0]), values)
        values = _at_every_byte(frame, dtype)[at[:1]]
    elif codec is codecs.TEXT:
        texts = np.zeros(len(values), [("length", _U32), ("bytes", f"S{values.itemsize + 1}")])
        texts["length"], texts["bytes"] = np.char.str_len(values), values
        values = len(frame) + texts.itemsize * np.arange(len(texts))
        frame += texts.tobytes()
    _at_every_byte(frame, dtype)[at] = values


class Rows:
    """Records of one type in a reply. `owners` says which of the parent's rows has each."""

    def __init__(self, frame: bytes, record: Record, links: Array, owners: Array) -> None:
        """The records of the sections at `links`, which belong to those `owners`."""
        self._frame, self._record = frame, record
        counts, sizes = self._gather(_U32, links[:, None] + (0, 4)).astype(np.int64).T
        if (counts * np.maximum(sizes, 1.0)).sum() > len(frame):
            raise ProtocolError("a packed answer has a section that is out of bounds")
        self._starts, sections = _spread(links + _SECTION_SIZE, counts, sizes)
        self.owners = owners[sections]

    @classmethod
    def body(cls, frame: bytes, link: int, record: Record) -> Rows:
        return cls(frame, record, np.array([link]), np.zeros(1, int))

    def __len__(self) -> int:
        return len(self._starts)

    def has(self, name: str) -> Array:
        return self._masks & (1 << self._record.slots[name].bit) != 0

    def column(self, name: str, absent: Any = 0) -> Array:
        """Numbers, booleans or vectors. An enum gives its numbers."""
        slot, has = self._record.slots[name], self.has(name)
        values = self._gather(_TYPES.get(slot.codec, _U32), (self._starts + slot.offset) * has)
        values[~has] = absent
        return values

    def rows(self, name: str) -> Rows:
        """The messages, or the items of the lists, that the rows have in this field."""
        slot = self._record.slots[name]
        record = slot.codec.of if isinstance(slot.codec, Records) else slot.codec
        assert isinstance(record, Record)
        return self._follow(self.has(name), slot.offset, record)

    def variant(self, case: str) -> Rows:
        """The further fields of the events of one type."""
        variants = self._record.variants
        assert variants
        tag = self._record.slots[variants.tag].codec
        assert isinstance(tag, codecs.Enum)
        return self._follow(self._tags == tag.numbers[case], variants.offset, variants.cases[case])

    def value(self, row: int, name: str) -> Any:
        """One row's field, as JSON would hold it."""
        slot = self._record.slots[name]
        return slot.codec.read(self._frame, int(self._starts[row]) + slot.offset)

    @functools.cached_property
    def _masks(self) -> Array:
        return self._gather(np.dtype("<i8"), self._starts)

    @functools.cached_property
    def _tags(self) -> Array:
        assert self._record.variants
        return self.column(self._record.variants.tag)

    def _follow(self, mask: Array, offset: int, record: Record) -> Rows:
        owners, = mask.nonzero()
        links = self._gather(_U32, self._starts[owners] + offset).astype(np.int64)
        return Rows(self._frame, record, links, owners)

    def _gather(self, dtype: Any, at: Array) -> Array:
        try:
            return _at_every_byte(self._frame, dtype)[at]
        except IndexError as error:
            raise ProtocolError("a packed answer has a record that is out of bounds") from error
