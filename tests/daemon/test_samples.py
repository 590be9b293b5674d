#!/usr/bin/python3
"""Opens the committed file of each format, from this sim_version and every earlier one.

A failure here means that files in the field would no longer open, or that an outcome changed
without a new SIM_VERSION. After raising that, `make samples` adds the new version's files.
"""

import json
import shutil
import struct
import tempfile
import unittest
from contextlib import closing, contextmanager
from pathlib import Path

from child import Daemon, Nng, run
from make_samples import DUEL, HERE, LAST_TICK, LEVEL, NEXT_TICK, WALL, WORLD, WOUND


def outline(events):
    """What happened to whom, which the samples' matches keep under every sim_version so far."""
    return [(e["type"], e.get("bullet"), e.get("victim"), e.get("outcome"), round(e["time"], 3))
            for e in events if e["type"] in ("shot", "hit", "impact", "explosion", "bullet_end")]


def as_far_as(now, then):
    """`now` without the fields that `then` lacks, which later releases may have added."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {field: as_far_as(now.get(field), then[field]) for field in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [as_far_as(*pair) for pair in zip(now, then)]
    return now


def replay(content):
    with tempfile.NamedTemporaryFile() as file:
        file.write(content)
        file.flush()
        result = run("--replay", file.name)
    return result, [json.loads(line) for line in result.stdout.splitlines()]


@contextmanager
def daemon_on(folder):
    """Yields the daemon, and its copy of the folder."""
    with tempfile.TemporaryDirectory() as data:
        shutil.copytree(folder, data, dirs_exist_ok=True)
        with Daemon("--data-dir", data) as daemon:
            yield daemon, Path(data)
            daemon.stop()


class Samples(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        with Daemon() as daemon:
            cls.version = daemon.ask("GET", "/v1/info")["sim_version"]

    def each_version(self, part="."):
        for version in range(1, self.version + 1):
            folder = HERE / "samples" / f"sim-{version}" / part
            yield folder, json.loads((folder / "facts.json").read_text()), version

    def expect_world(self, daemon, name, fact, version):
        path = f"/v1/worlds/{name}"
        world, saved = daemon.ask("GET", path), fact["world"]
        then = {field: saved[field] for field in ("time", "seed", "level_digest", "obstacles")}
        then["actors"] = [{field: actor[field] for field in actor if field != "last_lane"}
                          for actor in saved["actors"]]
        if version == self.version:
            then["hash"] = saved["hash"]
        self.assertEqual(as_far_as(world, then), then)
        bullets = daemon.ask("GET", f"{path}/bullets")["bullets"]
        self.assertEqual(as_far_as(bullets, fact["bullets"]), fact["bullets"])
        if version == 1 and name == "busy":  # The changelog's step for a projectile with a rewind.
            daemon.ask("PATCH", path, {"arsenal": {"bullets": {"dart": {"catch_up": False}}}})
        self.assertEqual(outline(daemon.ask("POST", f"{path}/tick", NEXT_TICK)["events"]),
                         outline(fact["next_events"]))

    def test_a_snapshot_is_restored(self):
        for folder, facts, version in self.each_version():
            with Daemon() as daemon:
                daemon.ask("PUT", "/v1/levels/any", LEVEL)
                daemon.ask("PUT", "/v1/levels/other?frame=unreal&raw=true", WALL)
                for name, fact in facts["worlds"].items():
                    daemon.ask("POST", f"/v1/restore?name={name}&idle_timeout=600",
                               (folder / f"{name}.snapshot").read_bytes())
                    self.expect_world(daemon, name, fact, version)

    def test_a_data_folder_is_taken_up(self):
        for folder, facts, version in self.each_version():
            for ending in ("stopped", "killed"):
                with self.subTest(version=version, ending=ending), \
                        daemon_on(folder / ending) as (daemon, data):
                    self.assertEqual(daemon.ask("GET", "/v1/levels/yard")["triangles"], 2)
                    created = daemon.client.send("POST", "/v1/worlds", WORLD, "create")[1]
                    self.assertEqual(created["epoch"], facts["worlds"]["sample"]["world"]["epoch"])
                    self.assertEqual(daemon.client.send(*LAST_TICK)[1], facts["last_answer"])
                    for name, fact in facts["worlds"].items():
                        world = daemon.ask("GET", f"/v1/worlds/{name}")
                        if world["epoch"] == fact["world"]["epoch"]:
                            self.expect_world(daemon, name, fact, version)
                        else:
                            self.assertTrue(ending == "killed" and version < self.version)
                            self.expect_renewed(daemon, world, fact, folder / ending, data)
                        self.expect_recording_to_go_on(daemon, name)

    def expect_renewed(self, daemon, world, fact, original, data):
        saved = fact["world"]
        self.assertEqual(world["time"], saved["time"])
        self.assertEqual(*([actor["id"] for actor in w["actors"]] for w in (world, saved)))
        name = f"{saved['id']}.{saved['epoch']}.world"
        self.assertIn(f"new epoch {world['epoch']}, and its old file is kept/{name}", daemon.log())
        self.assertEqual((data / "kept" / name).read_bytes(),
                         (original / "worlds" / name).read_bytes())

    def expect_recording_to_go_on(self, daemon, name):
        path = f"/v1/worlds/{name}"
        latest = daemon.ask("POST", f"{path}/bullets", {
            "bullet": "ak47_round", "origin": [0, 0, 900], "aim": [0, 0, 1]})["events"]
        result, events = replay(daemon.ask("GET", f"{path}/recording"))
        self.assertRegex(result.stderr, r"(verified|played all) \d+ steps")
        self.assertEqual((events[0]["seq"], events[-len(latest):]), (1, latest))

    def test_a_killed_world_keeps_its_epoch_if_it_can_be_shown_to_be_the_same(self):
        for folder, facts, version in self.each_version("calls"):
            with daemon_on(folder / "killed") as (daemon, _):
                # Only sim_version 1 wrote journals without checks.
                later = version > 1
                for name, keeps in ("keyed", True), ("unkeyed", later), ("altered", later):
                    world = daemon.ask("GET", f"/v1/worlds/{name}")
                    self.assertEqual(world["epoch"] == facts["epochs"][name], keeps, name)
                    self.assertEqual((world["time"], world["actors"][1]["health"]), (0.5, 70))
                daemon.client.send("POST", "/v1/worlds/keyed/tick", WOUND, "json")
                self.assertEqual(daemon.client.headers["Idempotent-Replayed"], "true")

    def test_packed_frames_are_answered_and_their_retries_get_the_first_answer(self):
        for folder, facts, _ in self.each_version("calls"):
            frames = [[bytes.fromhex(frame[part]) for part in ("request", "answer")]
                      for frame in facts["frames"].values()]
            with Daemon() as daemon, closing(Nng(daemon)) as link:
                daemon.ask("POST", "/v1/worlds", {"name": "arena", **DUEL})
                for request, answer in frames:
                    # The magic, the version and the operation; then the status.
                    self.assertEqual(*(struct.unpack_from("<8s4xH", each)
                                       for each in (link.exchange(request), answer)))
            keyed = [frame for frame in frames if struct.unpack_from("<I", frame[0], 24)[0]]
            self.assertTrue(keyed)
            with daemon_on(folder / "killed") as (daemon, _), closing(Nng(daemon)) as link:
                for request, answer in keyed:
                    self.assertEqual(link.exchange(request), answer)

    def test_a_recording_plays_to_its_end(self):
        for folder, facts, version in self.each_version():
            for name, fact in facts["worlds"].items():
                result, events = replay((folder / f"{name}.recording").read_bytes())
                if version == self.version:
                    self.assertEqual(result.returncode, 0, result.stderr)
                    self.assertIn(fact["world"]["hash"], result.stderr)
                else:
                    self.assertIn("was recorded under sim_version", result.stderr)
                    self.assertRegex(result.stderr, r"verified \d+ steps" if result.returncode == 0
                                     else r"differs at tick \d+.*\n.*played all \d+ steps")
                # Only the recordings of sim_version 1 lack their events.
                if version > 1 or result.returncode == 0:
                    self.assertEqual(as_far_as(events, fact["events"]), fact["events"])
                self.assertTrue(events)

    def test_another_kind_of_file_is_no_recording(self):
        result = run("--replay", str(HERE / "samples" / "sim-1" / "sample.snapshot"))
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn("not a Downrange recording", result.stderr)


if __name__ == "__main__":
    unittest.main()
