#!/usr/bin/python3
"""Packed records as arrays, against the ordinary codecs and the golden frames."""

import sys
import unittest

import numpy as np
from rig import TOP, golden

sys.path.insert(0, str(TOP / "clients/python"))
from downrange import ProtocolError, wire  # noqa: E402
from downrange.columns import Lists, Rows, Where  # noqa: E402
from downrange.generated import layouts  # noqa: E402


def outcomes_in(frame: bytes) -> Rows:
    return Rows.body(frame, wire.body_link(frame), layouts.TICKS_REPLY).rows("ticks")


class Columns(unittest.TestCase):
    def test_columns_say_what_dictionaries_would(self) -> None:
        ticks = Lists(np.array([2]), {
            "world": np.array([b"a", b"longer"]), "dt": Where(np.array([False, True]), 0.5),
            "event_types": ["hit"],
            "actors": Lists(np.array([0, 2]), {
                "id": np.array([7, 8]), "position": np.array([[1, 2, 3], [4, 5, 6]]), "name": "x",
                "weapons": Lists(np.array([1, 0]), np.array([b"ak47"]))})})
        frame = wire.encode("ticks", {"ticks": ticks}, None, None, None)
        self.assertEqual(layouts.TICKS.read(frame, 16), {"ticks": [
            {"world": "a", "event_types": ["hit"], "actors": []},
            {"world": "longer", "dt": 0.5, "event_types": ["hit"], "actors": [
                {"id": 7, "position": [1, 2, 3], "name": "x", "weapons": ["ak47"]},
                {"id": 8, "position": [4, 5, 6], "name": "x", "weapons": []}]}]})

    def test_a_reply_is_read_by_column(self) -> None:
        outcomes = outcomes_in(golden("ticks_reply"))
        self.assertEqual(outcomes.has("error").tolist(), [False, True])
        self.assertEqual(outcomes.value(1, "error")["code"], "not_found")
        replies = outcomes.rows("result")
        self.assertEqual(replies.column("time").tolist(), [0.25])
        self.assertEqual(replies.column("missed", absent=-1).tolist(), [-1])
        self.assertEqual(replies.rows("events").variant("death").column("victim").tolist(), [2])
        self.assertEqual(len(replies.rows("events").variant("hit")), 0)

    def test_a_damaged_reply_raises_only_our_error(self) -> None:
        frame, refused = golden("ticks_reply"), 0
        for at in range(len(frame)):
            try:
                replies = outcomes_in(frame[:at] + b"\xff" + frame[at + 1:]).rows("result")
                replies.rows("events").variant("death").column("victim")
            except ProtocolError:
                refused += 1
        self.assertGreater(refused, 20)


if __name__ == "__main__":
    unittest.main()
