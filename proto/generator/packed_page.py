"""packed-records.md: the offset of every field, and the number of every enum value."""

from ..schema.model import Enum, Flags, List, Map, Message, Type
from . import packed_layout, prose
from .collect import Schema


def _words(kind: Type) -> str:
    if isinstance(kind, Message):
        return f"[{kind.name}](#{kind.name})"
    if isinstance(kind, Enum):
        return f"enum `{kind.name}`"
    if isinstance(kind, Flags):
        return f"flags of `{kind.of.name}`"
    if isinstance(kind, (List, Map)):
        return f"{type(kind).__name__.lower()} of {_words(kind.of)}"
    return kind.name.lower()


def _flat_record(record: packed_layout.Record) -> list[str]:
    return [f"### {record.message.name}", "",
            f"[Flat](packed.md#sections-and-records): {record.size} bytes of `f32`, with no mask.",
            "", "| Offset | Size | Field | Type |", "|---|---|---|---|",
            *(f"| {slot.offset} | {slot.size} | `{slot.field.name}` | {_words(slot.field.type)} |"
              for slot in record.slots), ""]


def _record(record: packed_layout.Record) -> list[str]:
    rows = [(slot.offset, slot.size, str(slot.bit), f"`{slot.field.name}`", _words(slot.field.type))
            for slot in record.slots]
    if record.unset_offset is not None:
        rows.append((record.unset_offset, packed_layout.MASK_SIZE, "", "`unset`", "mask"))
    if record.variant_offset is not None and record.message.variants:
        cases = ", ".join(_words(case) for case in record.message.variants.cases.values())
        rows.append((record.variant_offset, packed_layout.LINK_SIZE, "", "the variant",
                     f"by `{record.message.variants.tag}`: {cases}"))
    return [f"### {record.message.name}", "", "| Offset | Size | Bit | Field | Type |",
            "|---|---|---|---|---|",
            *(f"| {' | '.join(map(str, row))} |" for row in sorted(rows)), ""]


def page(schema: Schema) -> str:
    lines = [
        f"<!-- {prose.GENERATED} -->", "", "# Packed records", "",
        "The numbers that [packed calls](packed.md) use. The [reference](reference.md) says what",
        "each field means.", "",
        "## Operations", "", "| Number | Method | Request | Reply |", "|---|---|---|---|",
        *(f"| {each.packed} | `{each.method}` | {_words(each.request)} | {_words(each.reply)} |"
          for each in packed_layout.operations(schema) if each.request and each.reply),
        "", "## Enums", "", "| Enum | Values |", "|---|---|",
    ]
    for kind in packed_layout.types(schema):
        if isinstance(kind, Enum):
            values = ", ".join(f"{number} `{value}`" for number, value in enumerate(kind.values))
            lines.append(f"| `{kind.name}` | {values} |")
    lines += ["", "## Records", "",
              "Each starts with its 8-byte `has` mask, unless it is flat.", ""]
    for record in sorted(packed_layout.records(schema), key=lambda each: each.message.name):
        lines += _flat_record(record) if record.message.flat else _record(record)
    return "\n".join(lines)
