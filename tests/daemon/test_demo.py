#!/usr/bin/python3
"""The demo tells its story, and says so when it cannot."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

RUN = Path(__file__).resolve().parents[2] / "clients/demo/run.sh"


class Demo(unittest.TestCase):
    def test_the_story_is_told_in_order(self):
        build = Path(os.environ["DOWNRANGED"]).parent
        demo = subprocess.run([RUN, build], capture_output=True, text=True, timeout=120)
        self.assertEqual(demo.returncode, 0, demo.stdout + demo.stderr)
        self.assertRegex(demo.stdout, "(?s)" + ".*".join([
            r"lane to Rook is blocked_by_friendly \(Ben\)",
            "lane to Rook is clear",
            "Ada fires the ak47",
            "hits Rook in the torso for 25, leaving 75",
            "Ada has killed Rook",
            "The bolt chains into a blast",
            "The blast hits Wren",
            "shots 2, hits 3, friendly_hits 0, deaths 1",
        ]))

    def test_it_fails_without_a_daemon(self):
        with tempfile.TemporaryDirectory() as empty:
            demo = subprocess.run([RUN, empty], capture_output=True, text=True, timeout=120)
        self.assertEqual(demo.returncode, 1)
        self.assertIn("run make first", demo.stderr)


if __name__ == "__main__":
    unittest.main()
