#!/usr/bin/python3
"""A driven actor through the real daemon's journal and recording."""

import json
import tempfile
import unittest
from pathlib import Path

import child

WORLD = {
    "name": "leap", "obstacles": [{"id": 1, "min": [-9, -9, -1], "max": [9, 9, 0]}],
    "actors": [{"id": 1, "driven": True, "movement": {"walk_speed": 2, "kill_height": -4}}],
}
MOVE = {"actor": 1, "do": "move", "direction": [1, 0, 0]}


class Driven(unittest.TestCase):
    def test_a_jump_outlives_a_kill_and_is_replayed(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        flags = ["--data-dir", str(folder / "data")]
        with child.Daemon(*flags) as daemon:
            daemon.ask("POST", "/v1/worlds", WORLD)
            daemon.ask("POST", "/v1/worlds/leap/tick", {
                "time": 1.2, "commands": [{**MOVE, "at": 0}, {**MOVE, "at": 1, "jump": True}]})
        with child.Daemon(*flags) as daemon:
            pose, = daemon.ask("POST", "/v1/worlds/leap/tick", {"time": 1.5})["poses"]
            self.assertEqual([round(x, 6) for x in pose["position"]], [2.95, 0, 1.02375])

            # He walks off the floor's edge, and falls to his death.
            daemon.ask("POST", "/v1/worlds/leap/fork", {"name": "taped", "record": True})
            death, = daemon.ask("POST", "/v1/worlds/taped/tick", {"time": 9})["events"]
            (folder / "tape").write_bytes(daemon.ask("GET", "/v1/worlds/taped/recording"))
        replay = child.run("--replay", str(folder / "tape"))
        self.assertEqual(replay.returncode, 0, replay.stderr)
        self.assertEqual((json.loads(replay.stdout), death["type"]), (death, "death"))


if __name__ == "__main__":
    unittest.main()
