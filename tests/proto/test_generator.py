#!/usr/bin/python3
"""What the generator refuses, and what it makes of a schema."""

import json
import re
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from proto.generator import c_structs, collect, csharp_names, openapi, validate  # noqa: E402
from proto.schema.model import (  # noqa: E402
    BOOL, INT, REAL, VEC3, Enum, Field, Flags, List, Map, Message, Operation, Unit, Variants,
)

SIZE = Enum("size", "", ["small", "large"])


def schema_of(*roots):
    operations = [root for root in roots if isinstance(root, Operation)]
    return collect.Schema(collect.reachable(roots), operations)


def message(*fields, name="thing", **options):
    return Message(name, "", fields, **options)


class Refusals(unittest.TestCase):
    def refuses(self, words, *roots):
        self.assertIn(words, "\n".join(validate.faults(schema_of(*roots))))

    def test_two_things_of_one_name(self):
        self.refuses("the name `thing` is used twice", message(), message())
        self.refuses("the name `size` is used twice", SIZE, message(name="size"))
        self.refuses("the field `a`", message(Field("a", INT, ""), Field("a", BOOL, "")))

    def test_names_that_clash_in_csharp_with_an_engine_or_the_client(self):
        def faults(name):
            reply = message(Field("a", message(name=name), ""))
            schema = schema_of(Operation("m", "GET", "/", "", None, reply))
            return "".join(csharp_names.faults(schema))

        for name, taken in (("collider", "UnityEngine.Collider"), ("timer", ".Timer"),
                            ("aabb", "Godot.Aabb"), ("version", "System.Version"),
                            ("link", "Downrange.Link")):
            self.assertIn(taken, faults(name))
        self.assertEqual([faults(name) for name in ("bone", "node", "pose", "ray")], [""] * 4)

    def test_names_that_clash_only_in_c(self):
        self.refuses("`A_B_C`", Enum("a", "", ["b_c"]), Enum("a_b", "", ["c"]))
        self.refuses("`A_COUNT`", Enum("a", "", ["count"]))
        self.refuses("`msg_int_list`", List(INT), message(name="int_list"))
        self.refuses("`msg_thing_type`", message(), message(name="thing_type"))
        self.refuses("C member `a`", message(Field("a", INT, ""), Field("b", INT, "", c_name="a")))
        self.refuses("`OP_A_B`", Operation("a.b", "GET", "/1", ""),
                     Operation("a_b", "GET", "/2", ""))

    def test_names_that_c_cannot_take(self):
        self.refuses("give it a `c_name`", message(Field("do", INT, "")))
        self.refuses("give it a `c_name`", message(Field("has", INT, "")))
        self.refuses("snake_case", message(Field("two words", INT, "")))

    def test_a_default_that_does_not_fit(self):
        for field in (
            Field("a", INT, "", 0.5), Field("a", REAL, "", 2, high=1), Field("a", BOOL, "", 1),
            Field("a", REAL, "", 0, positive=True), Field("a", VEC3, "", (0, 0)),
            Field("a", SIZE, "", "huge"), Field("a", Flags(SIZE), "", ("huge",)),
            Field("a", List(INT), "", (1,)),
        ):
            self.refuses("thing.a: the default", message(field))

    def test_an_option_on_the_wrong_kind_of_field(self):
        self.refuses("merges", message(Field("a", REAL, "", inherits=True)))
        self.refuses("`inline`", message(Field("a", REAL, "", inline=True)))
        self.refuses("direction", message(Field("a", REAL, "", unit=Unit.DIRECTION)))
        self.refuses("key", message(Field("a", Map(REAL, INT), "")))

    def test_variants_that_do_not_match_their_tag(self):
        tag = Field("size", SIZE, "")
        cases = {"small": message(tag, name="small")}
        self.refuses("one value a case", message(tag, variants=Variants("size", cases)))
        self.refuses("small: the field `size`", message(tag, variants=Variants("size", cases)))

    def test_operations_that_cannot_be_served(self):
        self.refuses("the route `GET /a`", Operation("a", "GET", "/a", ""),
                     Operation("b", "GET", "/a", ""))
        self.refuses("{name} is not a field", Operation("a", "GET", "/{name}", ""))
        inline = message(Field("a", message(name="inner"), "", inline=True))
        self.refuses("only replies", Operation("a", "POST", "/a", "", request=inline))


class Outputs(unittest.TestCase):
    def test_a_struct_comes_after_its_parts_and_a_list_is_defined_once(self):
        inner = message(Field("a", List(INT, 2), ""), name="inner")
        schema = schema_of(message(Field("b", inner, ""), Field("c", List(INT, 3), "")))
        self.assertEqual(validate.faults(schema), [])
        self.assertEqual(re.findall(r"^} (\w+);", c_structs.header(schema), re.M),
                         ["msg_int_list", "msg_inner", "msg_thing"])

    def test_only_bounds_that_hold_in_every_frame_are_for_validators(self):
        request = message(Field("reach", REAL, "How far.", 2, Unit.LENGTH, 0, 10))
        document = json.loads(openapi.document(schema_of(Operation("a", "PUT", "/", "", request))))
        self.assertEqual(document["components"]["schemas"]["Thing"]["properties"]["reach"], {
            "type": "number", "format": "double", "minimum": 0, "x-metric-maximum": 10,
            "x-default": 2, "x-unit": "length",
            "description": "How far. Unit: length. Default 2 in metres.",
        })

    def test_parameters_come_from_the_path_the_request_and_the_key(self):
        request = message(Field("name", INT, ""), Field("after", INT, ""))
        operation = Operation("a", "DELETE", "/{world}/{name}", "", request, changes=True)
        paths = json.loads(openapi.document(schema_of(operation)))["paths"]
        self.assertEqual(
            [p.get("$ref") or (p["name"], p["in"])
             for p in paths["/{world}/{name}"]["delete"]["parameters"]],
            ["#/components/parameters/World", ("name", "path"), ("after", "query"),
             "#/components/parameters/IdempotencyKey"],
        )

    def test_every_reference_of_the_real_document_resolves(self):
        text = openapi.document(collect.load())
        components = json.loads(text)["components"]
        references = re.findall(r'"#/components/(\w+)/(\w+)"', text)
        self.assertIn(("schemas", "HitEvent"), references)
        for section, name in references:
            self.assertIn(name, components[section])
        hit = components["schemas"]["HitEvent"]
        self.assertEqual(hit["properties"]["type"]["const"], "hit")
        self.assertLessEqual({"seq", "type", "victim"}, set(hit["required"]))


if __name__ == "__main__":
    unittest.main()
