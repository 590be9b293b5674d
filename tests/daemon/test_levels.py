#!/usr/bin/python3
"""Levels' frames, and the stored level that the first release wrote, on the real daemon."""

import shutil
import tempfile
import unittest
from pathlib import Path

from child import Daemon, run
from make_samples import HERE, LEVEL, WALL
from make_samples import WALL_SHOT as SHOT
from make_samples import WALL_WORLD as WORLD

SAMPLE = HERE / "samples" / "sim-1"
BOUNDS = {"min": [1000, -100, 0], "max": [1000, 300, 400]}


class Levels(unittest.TestCase):
    def expect_refusal(self, answer, *words):
        self.assertEqual(answer[0], 422, answer)
        for word in words:
            self.assertIn(word, answer[1]["detail"])

    def expect_wall(self, daemon):
        level = daemon.ask("GET", "/v1/levels/wall")
        self.assertEqual((level["frame"], level["bounds"], level["materials"], level["triangles"]),
                         ("unreal", BOUNDS, ["brick"], 2))
        ray = {"origin": SHOT["origin"], "direction": SHOT["aim"]}
        hit = daemon.ask("POST", "/v1/worlds/w/trace", {"rays": [ray]})["hits"][0]
        self.assertEqual((hit["distance"], hit["material"]), (1000, "brick"))

    def test_a_converted_level_outlives_a_crash_and_replays(self):
        with tempfile.TemporaryDirectory() as folder:
            data, recording = Path(folder, "data"), Path(folder, "recording")
            with Daemon("--data-dir", data) as daemon:
                digest = daemon.ask("PUT", "/v1/levels/wall?frame=unreal&from=gltf", WALL)["digest"]
                daemon.ask("POST", "/v1/worlds", WORLD)
                daemon.ask("POST", "/v1/worlds/w/bullets", SHOT)
                self.expect_wall(daemon)
            self.assertEqual((data / "levels" / digest).read_bytes(),
                             (SAMPLE / "stopped" / "levels" / digest).read_bytes())
            with Daemon("--data-dir", data) as daemon:
                self.expect_wall(daemon)
                recording.write_bytes(daemon.ask("GET", "/v1/worlds/w/recording"))
            result = run("--replay", recording)
            self.assertEqual(result.returncode, 0, result.stderr)
            self.assertIn('"position":[1000,250,100]', result.stdout)

    def test_the_sample_opens(self):
        with tempfile.TemporaryDirectory() as data:
            shutil.copytree(SAMPLE / "stopped", data, dirs_exist_ok=True)
            with Daemon("--data-dir", data) as daemon:
                self.expect_wall(daemon)
        replayed = run("--replay", SAMPLE / "w.recording")
        self.assertIn('"position":[1000,250,100]', replayed.stdout)

    def test_a_later_version_stops_the_start_and_is_kept(self):
        with tempfile.TemporaryDirectory() as data:
            shutil.copytree(SAMPLE / "stopped", data, dirs_exist_ok=True)
            path = min(Path(data, "levels").iterdir())
            path.write_bytes(b"DRLEVL\r\n\2\0\0\0")
            result = run("--http", "127.0.0.1:0", "--nng", "tcp://127.0.0.1:0", "--data-dir", data)
            self.assertEqual((result.returncode, path.exists()), (1, True))
            self.assertIn(f"levels/{path.name}: this level has format version 2", result.stderr)

    def test_a_world_in_another_frame_is_refused(self):
        with Daemon() as daemon:
            send = daemon.client.send
            plain = daemon.ask("PUT", "/v1/levels/wall", LEVEL)
            self.assertEqual(plain["frame"], "default")
            self.expect_refusal(send("POST", "/v1/worlds", WORLD), 'frame is "unreal"',
                                'level "wall" is in "default"', "?frame=unreal")
            self.assertEqual(daemon.ask("GET", "/v1/worlds")["worlds"], [])

            labelled = daemon.ask("PUT", "/v1/levels/wall?frame=unreal", LEVEL)
            self.assertEqual(labelled["bounds"], plain["bounds"])
            self.assertNotEqual(labelled["digest"], plain["digest"])
            self.expect_refusal(send("POST", "/v1/worlds", {"level": "wall"}), "?frame=default")
            daemon.ask("POST", "/v1/worlds", WORLD)
            snapshot = daemon.ask("GET", "/v1/worlds/w/snapshot")

        with Daemon() as daemon:
            daemon.ask("PUT", "/v1/levels/wall?frame=unreal&from=default", LEVEL)
            self.expect_refusal(daemon.client.send("POST", "/v1/restore", snapshot),
                                "same parameters")
            daemon.ask("PUT", "/v1/levels/other?frame=unreal&from=unreal", LEVEL)
            daemon.ask("POST", "/v1/restore", snapshot)

    def test_the_level_of_an_old_snapshot_is_uploaded_raw(self):
        snapshot = (SAMPLE / "w.snapshot").read_bytes()
        with Daemon() as daemon:
            level = daemon.ask("PUT", "/v1/levels/wall?frame=unreal", WALL)
            self.assertEqual(level["bounds"], {"min": [-300, 1000, 0], "max": [100, 1000, 400]})
            self.expect_refusal(daemon.client.send("POST", "/v1/restore", snapshot), "raw=true")
            daemon.ask("PUT", "/v1/levels/wall?frame=unreal&raw=true", WALL)
            daemon.ask("POST", "/v1/restore?name=w", snapshot)
            self.expect_wall(daemon)

    def test_the_reply_says_what_was_left_out(self):
        file = b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n" + b"o bush\nf 1 2 3\n" * 1200
        with Daemon() as daemon:
            for _ in range(2):
                level = daemon.ask("PUT", "/v1/levels/a?exclude=tree,bu*", file)
                self.assertEqual((level["triangles"], level["left_out_count"]), (1, 1200))
                self.assertEqual(level["left_out"], [{"name": "bush", "why": "excluded"}] * 1000)

    def test_an_unknown_frame_is_refused_by_name(self):
        with Daemon() as daemon:
            for query, field in (("frame=gltf", "/frame"), ("from=maya", "/from")):
                status, problem = daemon.client.send("PUT", f"/v1/levels/a?{query}", WALL)
                self.assertEqual((status, problem["pointer"]), (422, field))


if __name__ == "__main__":
    unittest.main()
