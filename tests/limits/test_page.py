#!/usr/bin/python3
"""The limits page says what happens at every limit, and at no others."""

import re
import sys
import unittest
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(TOP))

from proto.schema.limits import SIM_LIMITS  # noqa: E402
from proto.schema.process import PROCESS_LIMITS  # noqa: E402


class Page(unittest.TestCase):
    def test_it_names_just_the_limits_of_the_schema(self):
        named = set(re.findall(r"`(max_\w+)`", (TOP / "proto/docs/limits.md").read_text()))
        self.assertEqual(named, {f.name for f in [*PROCESS_LIMITS.fields, *SIM_LIMITS.fields]})


if __name__ == "__main__":
    unittest.main()
