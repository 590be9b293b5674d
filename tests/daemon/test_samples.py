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
from make_samples import HERE, LAST_TICK, LEVEL, NEXT_TICK, WALL, WORLD


def outline(events):
    """What happened to whom, which the samples' matches keep under every sim_version so far."""
    return [(e["type"], e.get("bullet"), e.get("victim"), e.get("outcome"), round(e["time"], 3))
            for e in events if e["type"] in ("shot", "hit", "impact", "explosion", "bullet_end")]


class Samples(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        with Daemon() as daemon:
            cls.version = daemon.ask("GET", "/v1/info")["sim_version"]

    def each_version(self):
        for version in range(1, self.version + 1):
            folder = HERE / "samples" / f"sim-{version}"
            yield folder, json.loads((folder / "facts.json").read_text()), version == self.version

    def expect_worlds(self, daemon, facts, is_current):
        for name, fact in facts["worlds"].items():
            path = f"/v1/worlds/{name}"
            world, saved = daemon.ask("GET", path), fact["world"]
            for field in ("time", "seed", "level_digest", *(["hash"] if is_current else [])):
                self.assertEqual(world[field], saved[field], field)
            for kind in ("actors", "obstacles"):
                self.assertEqual(len(world[kind]), len(saved[kind]))
                for now, then in zip(world[kind], saved[kind]):
                    then = {field: then[field] for field in then if field != "last_lane"}
                    self.assertEqual({field: now.get(field) for field in then}, then)
            self.assertEqual(daemon.ask("GET", f"{path}/bullets")["bullets"], fact["bullets"])
            self.assertEqual(outline(daemon.ask("POST", f"{path}/tick", NEXT_TICK)["events"]),
                             outline(fact["next_events"]))

    def test_a_snapshot_is_restored(self):
        for folder, facts, is_current in self.each_version():
            with Daemon() as daemon:
                daemon.ask("PUT", "/v1/levels/any", LEVEL)
                daemon.ask("PUT", "/v1/levels/other?frame=unreal&raw=true", WALL)
                for name in facts["worlds"]:
                    daemon.ask("POST", f"/v1/restore?name={name}&idle_timeout=600",
                               (folder / f"{name}.snapshot").read_bytes())
                self.expect_worlds(daemon, facts, is_current)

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
        self.assertEqual(created["epoch"], facts["worlds"]["sample"]["world"]["epoch"])
        if is_current or ending == "stopped":
            self.assertEqual(daemon.client.send(*LAST_TICK)[1], facts["last_answer"])
            self.expect_worlds(daemon, facts, is_current)
        else:
            self.assertIn("start the release that wrote it", daemon.log())

    def test_a_recording_is_replayed(self):
        for folder, facts, is_current in self.each_version():
            for name, fact in facts["worlds"].items():
                self.expect_replay(folder / f"{name}.recording", fact, is_current)

    def expect_replay(self, recording, fact, is_current):
        result = run("--replay", str(recording))
        if is_current:
            self.assertEqual(result.returncode, 0, result.stderr)
            self.assertIn(fact["world"]["hash"], result.stderr)
            events = [json.loads(line) for line in result.stdout.splitlines()]
            self.assertEqual([(e["seq"], e["type"], e["time"]) for e in events],
                             [(e["seq"], e["type"], e["time"]) for e in fact["events"]])
        else:
            self.assertIn("was recorded under sim_version", result.stderr)

    def test_another_kind_of_file_is_no_recording(self):
        result = run("--replay", str(HERE / "samples" / "sim-1" / "sample.snapshot"))
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn("not a Downrange recording", result.stderr)


if __name__ == "__main__":
    unittest.main()
