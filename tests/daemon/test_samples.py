#!/usr/bin/python3
"""Opens the committed file of each format, from this sim_version and every earlier one.

A failure here means that files in the field would no longer open, or that an outcome changed
without a new SIM_VERSION. After raising that, `make samples` adds the new version's files.
"""

import json
import shutil
import tempfile
import unittest

from child import Daemon, run
from make_samples import HERE, LAST_TICK, LEVEL, WORLD


class Samples(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        with Daemon() as daemon:
            cls.version = daemon.ask("GET", "/v1/info")["sim_version"]

    def each_version(self):
        for version in range(1, self.version + 1):
            folder = HERE / "samples" / f"sim-{version}"
            yield folder, json.loads((folder / "facts.json").read_text()), version == self.version

    def expect_world(self, daemon, facts, is_current):
        world, saved = daemon.ask("GET", "/v1/worlds/sample"), facts["world"]
        for field in ("time", "seed", "level_digest", *(["hash"] if is_current else [])):
            self.assertEqual(world[field], saved[field], field)
        self.assertEqual(*([(a["health"], a["position"]) for a in w["actors"]]
                           for w in (world, saved)))
        bullets = daemon.ask("GET", "/v1/worlds/sample/bullets")["bullets"]
        self.assertEqual(len(bullets), facts["bullets"])
        self.assertTrue(daemon.ask("POST", "/v1/worlds/sample/tick", {"dt": 1})["events"])

    def test_a_snapshot_is_restored(self):
        for folder, facts, is_current in self.each_version():
            with Daemon() as daemon:
                daemon.ask("PUT", "/v1/levels/any", LEVEL)
                daemon.ask("POST", "/v1/restore?name=sample&idle_timeout=600",
                           (folder / "sample.snapshot").read_bytes())
                self.expect_world(daemon, facts, is_current)

    def test_a_data_folder_is_taken_up(self):
        for folder, facts, is_current in self.each_version():
            for ending in ("stopped", "killed"):
                with tempfile.TemporaryDirectory() as data:
                    shutil.copytree(folder / ending, data, dirs_exist_ok=True)
                    with Daemon("--data-dir", data) as daemon:
                        self.expect_folder(daemon, facts, is_current, ending)
                        daemon.stop()

    def expect_folder(self, daemon, facts, is_current, ending):
        self.assertEqual(daemon.ask("GET", "/v1/levels/yard")["triangles"], 2)
        created = daemon.client.send("POST", "/v1/worlds", WORLD, "create")[1]
        self.assertEqual(created["epoch"], facts["world"]["epoch"])
        if is_current or ending == "stopped":
            self.assertEqual(daemon.client.send(*LAST_TICK)[1], facts["last_answer"])
            self.expect_world(daemon, facts, is_current)
        else:
            self.assertIn("start the release that wrote it", daemon.log())

    def test_a_recording_is_replayed(self):
        for folder, facts, is_current in self.each_version():
            result = run("--replay", str(folder / "sample.recording"))
            if is_current:
                self.assertEqual(result.returncode, 0, result.stderr)
                self.assertIn(facts["world"]["hash"], result.stderr)
                events = [json.loads(line) for line in result.stdout.splitlines()]
                self.assertEqual([(e["seq"], e["type"], e["time"]) for e in events],
                                 [(e["seq"], e["type"], e["time"]) for e in facts["events"]])
            else:
                self.assertIn("was recorded under sim_version", result.stderr)

    def test_another_kind_of_file_is_no_recording(self):
        result = run("--replay", str(HERE / "samples" / "sim-1" / "sample.snapshot"))
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn("not a Downrange recording", result.stderr)


if __name__ == "__main__":
    unittest.main()
