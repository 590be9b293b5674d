#!/usr/bin/python3
"""An obstacle's mesh is pinned by digest, and goes wherever its world does."""

import struct
import tempfile
import unittest
from pathlib import Path

from child import Daemon, run, until

PATH = "/v1/worlds/hall"
ACTORS = [{"id": 1, "team": 1, "weapons": ["pistol"]}, {"id": 2, "team": 2, "position": [20, 0, 0]}]
DOOR = {"id": 1, "mesh": "door", "center": [5, 0, 0]}
FIRE = {"actor": 1, "do": "fire", "target": 2}


def panel(x):
    """A square across the x axis."""
    return f"v {x} -2 0\nv {x} 2 0\nv {x} 2 4\nv {x} -2 4\nf 1 2 3 4\n".encode()


def upload(daemon, name="door", x=0, query=""):
    return daemon.ask("PUT", f"/v1/levels/{name}{query}", panel(x))["digest"]


def distance(daemon, path=PATH, **fields):
    """How far along the x axis the map is."""
    ray = {"origin": [0, 0.5, 1], "direction": [1, 0, 0], "against": ["map"], **fields}
    return daemon.ask("POST", f"{path}/trace", {"rays": [ray]})["hits"][0].get("distance")


class Case(unittest.TestCase):
    flags = ()

    def setUp(self):
        self.daemon = self.enterContext(Daemon(*self.flags))
        self.digest = upload(self.daemon)

    def create(self, *obstacles, **fields):
        self.daemon.ask("POST", "/v1/worlds",
                        {"name": "hall", "actors": ACTORS, "obstacles": obstacles, **fields})

    def tick(self, *obstacles, **fields):
        """Returns the reasons for what was rejected."""
        reply = self.daemon.ask("POST", f"{PATH}/tick", {"obstacles": obstacles, **fields})
        return [each["reason"] for each in reply["rejected"]]

    def drop_name(self, name="door"):
        self.daemon.ask("DELETE", f"/v1/levels/{name}")

    def assert_replays(self):
        with tempfile.NamedTemporaryFile() as file:
            file.write(self.daemon.ask("GET", f"{PATH}/recording"))
            file.flush()
            replay = run("--replay", file.name)
        self.assertEqual(replay.returncode, 0, replay.stderr)
        self.assertIn(self.daemon.ask("GET", PATH)["hash"], replay.stderr)
        self.assertIn('"impact"', replay.stdout)


class InMemory(Case):
    def test_it_outlives_its_name_in_the_world_a_fork_and_a_snapshot(self):
        self.create(DOOR)
        self.drop_name()
        self.assertEqual(self.tick(DOOR, dt=2), [])
        snapshot = self.daemon.ask("GET", f"{PATH}/snapshot")
        self.daemon.ask("POST", f"{PATH}/fork", {"name": "fork"})
        self.daemon.ask("DELETE", PATH)
        self.daemon.ask("POST", "/v1/restore?name=copy", snapshot)
        for path in ("/v1/worlds/fork", "/v1/worlds/copy"):
            self.assertEqual(distance(self.daemon, path), 5)
            self.assertEqual(self.daemon.ask("GET", path)["obstacles"][0]["mesh_digest"],
                             self.digest)

    def test_a_fork_can_take_new_meshes_after_its_original_has_gone(self):
        self.create()
        self.daemon.ask("POST", f"{PATH}/fork", {"name": "fork"})
        self.daemon.ask("DELETE", PATH)
        self.daemon.ask("POST", "/v1/worlds/fork/tick", {"obstacles": [DOOR]})
        self.assertEqual(distance(self.daemon, "/v1/worlds/fork"), 5)

    def test_a_new_upload_under_the_name_reaches_only_new_obstacles(self):
        self.create(DOOR)
        upload(self.daemon, x=1)
        self.tick(DOOR, DOOR | {"id": 2, "center": [9, 0, 0]})
        self.assertEqual(distance(self.daemon), 5)
        self.tick(remove_obstacles=[1])
        self.assertEqual(distance(self.daemon), 10)

    def test_an_unknown_name_frame_or_digest_rejects_its_entry(self):
        self.create()
        foreign = upload(self.daemon, "foreign", query="?frame=godot")
        entries = [DOOR | {"mesh": "none"}, DOOR | {"mesh": "foreign"},
                   DOOR | {"mesh": "none", "mesh_digest": foreign},
                   DOOR | {"mesh": "none", "mesh_digest": "../catalog"}]
        self.assertEqual(self.tick(*entries), ["unknown_mesh"] * 4)
        status, problem = self.daemon.client.send("POST", "/v1/worlds", {"obstacles": entries[:1]})
        self.assertEqual((status, problem["pointer"]), (422, "/obstacles/0/mesh"))
        self.assertEqual(self.tick(DOOR | {"mesh_digest": "0" * 32}), [])
        self.assertEqual(distance(self.daemon), 5)

    def test_obstacles_that_were_read_can_be_sent_again_whatever_became_of_the_name(self):
        self.create(DOOR)
        obstacles = self.daemon.ask("GET", PATH)["obstacles"]
        for name, lose_it in (("a", lambda: upload(self.daemon, x=1)), ("b", self.drop_name)):
            lose_it()
            self.daemon.ask("POST", "/v1/worlds", {"name": name, "obstacles": obstacles})
            self.assertEqual(distance(self.daemon, f"/v1/worlds/{name}"), 5)

    def test_a_restore_names_the_mesh_that_it_lacks_even_if_only_a_rewind_needs_it(self):
        self.create(DOOR)
        self.tick(dt=0.1)
        self.tick(dt=0.1, remove_obstacles=[1])
        snapshot = self.daemon.ask("GET", f"{PATH}/snapshot")
        with Daemon() as other:
            status, problem = other.client.send("POST", "/v1/restore?name=hall", snapshot)
            self.assertEqual(status, 422)
            self.assertIn(self.digest, problem["detail"])
            upload(other, "renamed")
            other.ask("POST", "/v1/restore?name=hall", snapshot)
            self.assertEqual((distance(other), distance(other, rewind=0.15)), (None, 5))

    def test_a_recording_carries_its_meshes(self):
        self.create(DOOR, record=True)
        upload(self.daemon, "gate", x=1)
        for _ in range(3):
            self.tick(DOOR | {"id": 2, "mesh": "gate", "center": [2, 0, 0]})
            self.tick(dt=2, commands=[FIRE])
            self.tick(dt=2, remove_obstacles=[2])
            self.tick(dt=2, commands=[FIRE])
        self.assertEqual(self.tick(DOOR | {"id": 3, "mesh": "later"}), ["unknown_mesh"])
        upload(self.daemon, "later", x=-3)
        self.assert_replays()

    def test_the_world_serves_its_own_meshes_and_no_others(self):
        self.create(DOOR)
        self.drop_name()
        head, body = self.daemon.ask("GET", f"{PATH}/mesh?digest={self.digest}").split(
            b"end_header\n")
        self.assertIn(b"element face 2\n", head)
        self.assertEqual(struct.unpack_from("<3d" if b"double" in head else "<3f", body),
                         (0, -2, 0))
        for query in ("", f"?digest={upload(self.daemon, 'other', x=1)}"):
            self.assertEqual(self.daemon.client.send("GET", f"{PATH}/mesh{query}")[0], 404)

    def test_pins_stay_few_even_if_the_clock_stands_still(self):
        self.create()
        digests = []
        for x in range(60):
            digests.append(upload(self.daemon, x=x))
            self.assertEqual(self.tick(DOOR | {"half_size": [-1, 1, 1]}), ["invalid"])
        held = [self.daemon.client.send("GET", f"{PATH}/mesh?digest={each}")[0] for each in digests]
        self.assertLessEqual(held.count(200), 18)


class OnDisk(Case):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.flags = ("--data-dir", str(self.folder))
        super().setUp()

    def files(self):
        return {path.name for path in (self.folder / "levels").iterdir()}

    def kill(self):
        self.daemon.process.kill()
        self.daemon.process.wait()

    def kill_and_restart(self):
        answered = self.daemon.ask("GET", PATH)
        self.kill()
        self.daemon = self.enterContext(Daemon(*self.flags))
        until(lambda: self.daemon.client.send("GET", "/readyz")[0] == 200)
        now = self.daemon.ask("GET", PATH)
        self.assertEqual((now["hash"], now["epoch"]), (answered["hash"], answered["epoch"]))

    def test_meshes_without_names_survive_kills_and_so_does_their_recording(self):
        self.create(DOOR, record=True)
        gate = upload(self.daemon, "gate", x=1)
        self.tick(DOOR | {"id": 2, "mesh": "gate", "center": [2, 0, 0]})
        self.tick(dt=1, commands=[FIRE])
        self.drop_name()
        self.drop_name("gate")
        for _ in range(2):
            self.kill_and_restart()
            self.assertEqual((distance(self.daemon), self.files()), (3, {self.digest, gate}))
        self.assert_replays()

    def test_an_entry_that_was_rejected_stays_so_though_its_name_has_come(self):
        self.create()
        self.assertEqual(self.tick(DOOR | {"mesh": "later"}), ["unknown_mesh"])
        upload(self.daemon, "later")
        self.kill_and_restart()
        self.assertIsNone(distance(self.daemon))

    def test_a_file_stays_while_the_journal_names_it_and_goes_after(self):
        self.create(rules={"max_rewind": 0.1})
        self.tick(DOOR)
        self.tick(dt=0.1, commands=[FIRE])
        self.tick(dt=0.1, remove_obstacles=[1])
        self.tick(dt=0.3)
        self.drop_name()
        for _ in range(2):  # Each start sweeps the folder.
            self.kill_and_restart()
        self.assertEqual(self.files(), {self.digest})
        self.tick(dt=1)
        until(lambda: not self.files())
        self.kill_and_restart()

    def test_a_world_whose_mesh_is_lost_is_set_aside(self):
        self.create()
        self.tick(DOOR)
        self.kill()
        (self.folder / "levels" / self.digest).unlink()
        with Daemon(*self.flags) as again:
            until(lambda: "aside" in again.log())
            self.assertEqual(again.client.send("GET", PATH)[0], 503)
            self.assertIn(f"levels/{self.digest} is missing", again.log())


if __name__ == "__main__":
    unittest.main()
