#!/usr/bin/python3
"""The demo tells its story, and says so when it cannot; and `--demo` plays by itself."""

import json
import os
import pty
import re
import signal
import subprocess
import tempfile
import time
import unittest
import urllib.request
from pathlib import Path

from child import Daemon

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

    def test_on_a_terminal_it_stays_up_until_interrupted(self):
        ours, theirs = pty.openpty()
        build = Path(os.environ["DOWNRANGED"]).parent
        with subprocess.Popen([RUN, build], stdout=theirs) as demo, open(ours) as screen:
            os.close(theirs)
            try:
                url = next(found[1] for line in screen if (found := re.search(r"open (\S+)", line)))
                with urllib.request.urlopen(f"{url}v1/worlds/demo", timeout=60) as reply:
                    self.assertEqual(json.load(reply)["actors"][0]["name"], "Ada")
            finally:
                demo.send_signal(signal.SIGINT)
            self.assertEqual(demo.wait(60), 0)
        with self.assertRaises(OSError):
            urllib.request.urlopen(f"{url}livez", timeout=60)


class DemoWorld(unittest.TestCase):
    def wait_until(self, holds):
        deadline = time.monotonic() + 120
        while not holds():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)

    def test_ada_holds_her_fire_until_ben_has_passed(self):
        with Daemon("--demo") as daemon:
            def her_shots():
                events = daemon.ask("GET", "/v1/worlds/demo/events")["events"]
                return [e for e in events if e["type"] == "shot" and e["actor"] == 1]

            self.wait_until(her_shots)
            # Ben's hull must be 1 m from the lane: 2.6 sin(2 pi t / 14) = 1.34 at t = 1.21 s.
            self.assertGreater(her_shots()[0]["time"], 1.2)
            dump = daemon.ask("GET", "/v1/worlds/demo/dump")
            self.assertGreater(dump["lanes"]["blocked_by_friendly"], 0)
            self.assertEqual(dump["friendly_hits"], 0)
            daemon.stop()

    def test_it_ends_with_its_world_and_the_daemon_goes_on(self):
        with Daemon("--demo") as daemon:
            daemon.ask("DELETE", "/v1/worlds/demo")
            self.wait_until(lambda: "the demo has ended" in daemon.log())
            self.assertEqual(daemon.ask("GET", "/v1/worlds")["worlds"], [])
            daemon.stop()


if __name__ == "__main__":
    unittest.main()
