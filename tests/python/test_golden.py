#!/usr/bin/python3
"""The Python client's packed frames, against proto/golden."""

import json
import sys
import unittest

from rig import GOLDEN, TOP, golden

sys.path.insert(0, str(TOP / "clients/python"))
from downrange import DownrangeError, Invalid, ProtocolError, wire  # noqa: E402


def vectors(member):
    found = {path.stem: json.loads(path.read_bytes()) for path in sorted(GOLDEN.glob("*.json"))}
    found = {name: vector for name, vector in found.items() if member in vector}
    assert found
    return found.items()


class Golden(unittest.TestCase):
    def test_requests_are_written_byte_for_byte(self):
        for name, vector in vectors("params"):
            if not vector.get("newer"):
                with self.subTest(name):
                    frame = wire.pack(vector["method"], vector["params"],
                                      *map(vector.get, ("world", "key", "token")))
                    self.assertEqual(frame.hex(), golden(name).hex())

    def test_replies_are_read_as_their_json(self):
        for name, vector in vectors("result"):
            with self.subTest(name):
                self.assertEqual(wire.decode(vector["method"], golden(name)), vector["result"])

    def test_a_problem_is_raised(self):
        with self.assertRaises(Invalid) as caught:
            wire.decode("tick", golden("problem_reply"))
        self.assertEqual(str(caught.exception),
                         "`position` must be finite (422 invalid at /actors/0/position)")

    def test_a_reply_cut_short_is_a_protocol_error(self):
        frame = golden("tick_reply")
        for size in range(12, len(frame)):
            with self.assertRaises(ProtocolError):
                wire.decode("tick", frame[:8] + size.to_bytes(4, "little") + frame[12:size])

    def test_a_damaged_reply_raises_only_our_errors(self):
        frame, refused = golden("tick_reply"), 0
        for at in range(len(frame)):
            try:
                wire.decode("tick", frame[:at] + b"\xff" + frame[at + 1:])
            except DownrangeError:
                refused += 1
        self.assertGreater(refused, 100)

    def test_the_reply_of_another_operation_is_refused(self):
        with self.assertRaisesRegex(ProtocolError, "another operation"):
            wire.decode("lanes", golden("trace_reply"))


if __name__ == "__main__":
    unittest.main()
