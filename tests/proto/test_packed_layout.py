#!/usr/bin/python3
"""Packed layouts are for good. To pin new fields as well, run this with --pin."""

import json
import sys
import unittest
from dataclasses import replace
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(TOP))

from proto.generator import collect, openapi, packed_layout  # noqa: E402
from proto.schema.model import (  # noqa: E402
    BOOL, JSON, VEC3, Enum, Field, Flags, List, Map, Message, Operation,
)

PINNED = Path(__file__).with_name("packed_layout.json")
SCHEMA = collect.load()


def spelling(kind):
    if isinstance(kind, (Flags, List, Map)):
        return f"{type(kind).__name__.lower()}<{spelling(kind.of)}>"
    return kind.name.lower()


def facts(record):
    found = {slot.field.name: f"bit {slot.bit}, {spelling(slot.field.type)} at {slot.offset}"
             for slot in record.slots}
    extra = {"(unset)": record.unset_offset, "(variant)": record.variant_offset,
             "(flat size)": record.message.flat and record.size}
    return {**found, **{name: offset for name, offset in extra.items() if offset}}


def numbers():
    found = {"(operations)": {op.method: op.packed for op in packed_layout.operations(SCHEMA)}}
    for kind in packed_layout.types(SCHEMA):
        if isinstance(kind, Enum):
            found[kind.name] = {value: number for number, value in enumerate(kind.values)}
        elif isinstance(kind, Message):
            found[kind.name] = facts(packed_layout.record(kind))
    return found


def moved():
    now = numbers()
    return [f"{name}.{key} was {value}, and is {now.get(name, {}).get(key)}"
            for name, members in json.loads(PINNED.read_text()).items()
            for key, value in members.items() if now.get(name, {}).get(key) != value]


class Layouts(unittest.TestCase):
    def test_nothing_that_was_released_has_moved(self):
        self.assertEqual(moved(), [])

    def test_appending_to_any_message_moves_nothing(self):
        for record in packed_layout.records(SCHEMA):
            if record.message.flat:
                continue  # Its size is pinned.
            fields = [replace(each, type=self.longer(each.type)) for each in record.message.fields]
            grown = packed_layout.record(self.longer(replace(record.message, fields=fields)))
            self.assertLessEqual(facts(record).items(), facts(grown).items())
            self.assertEqual(grown.slots[-1].offset, record.size)

    def longer(self, kind):
        if not isinstance(kind, Message):
            return kind
        return replace(kind, fields=[*kind.fields, Field("appended", VEC3, "")])

    def test_the_usual_records_are_short(self):
        ends = {record.message.name: {slot.field.name: slot.end for slot in record.slots}
                for record in packed_layout.records(SCHEMA)}
        self.assertEqual(max(ends["actor"][name] for name in ("id", "position", "aim")), 64)
        self.assertEqual(max(ends["lane_query"][name] for name in ("shooter", "target")), 24)

    def test_what_cannot_be_packed_is_refused(self):
        plain = Message("plain", "", [])
        flat = Message("flat", "", [Field("a", VEC3, "", (0, 0, 1))], flat=True)
        vague = replace(flat, fields=[Field("a", VEC3, "")])
        for words, request, reply, number in (
            ("at most 64", Message("m", "", [Field("a", BOOL, "")] * 65), plain, 2),
            ("no field of it", Message("m", "", [], packed_first=["b"]), plain, 2),
            ("cannot hold JSON", Message("m", "", [Field("a", List(JSON), "")]), plain, 2),
            ("that merges", plain, Message("m", "", [], merges=True), 2),
            ("with defaults", Message("m", "", [Field("a", List(vague), "")]), plain, 2),
            ("a request's list", Message("m", "", [Field("a", flat, "")]), plain, 2),
            ("a request's list", plain, Message("m", "", [Field("a", List(flat), "")]), 2),
            ("packed number 1", plain, plain, 1),
        ):
            operations = [Operation("a", "POST", "/a", "", plain, plain, packed=1),
                          Operation("b", "POST", "/b", "", request, reply, packed=number)]
            schema = collect.Schema(collect.reachable(operations), operations)
            self.assertIn(words, "\n".join(packed_layout.faults(schema)))

    def test_openapi_offers_the_media_type_on_packed_calls_alone(self):
        offering = {
            call["x-nng-method"]
            for path in json.loads(openapi.document(SCHEMA))["paths"].values()
            for call in path.values()
            if call.get("x-packed-media-type") == packed_layout.MEDIA_TYPE
        }
        self.assertEqual(offering, {"ticks", "tick", "fire", "lanes", "trace", "sight", "odds",
                                    "threats"})


if __name__ == "__main__":
    if sys.argv[1:] == ["--pin"] and not moved():
        PINNED.write_text(json.dumps(numbers(), indent=1, sort_keys=True) + "\n")
    else:
        unittest.main(argv=sys.argv[:1])
