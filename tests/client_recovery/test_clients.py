#!/usr/bin/python3
"""Every client through a restart, a refusal and a replaced world, against the real daemon."""

import os
import socket
import sys
import tempfile
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(TOP / "tests" / name) for name in ("cluster", "csharp", "daemon", "python")]
import rig  # noqa: E402
import runtime  # noqa: E402
from child import Daemon  # noqa: E402
from players import Program, Python  # noqa: E402

PATH = "/v1/worlds/w"
CHANGES = ("tick", "fire", "world.update", "world.fork", "world.delete")


def urls_of(daemon):
    return f"tcp://127.0.0.1:{daemon.nng_port}", f"http://127.0.0.1:{daemon.http_port}"


def replace(daemon):
    """As an operator would, behind the game's back. Returns the new epoch."""
    return daemon.ask("PUT", f"{PATH}/snapshot", daemon.ask("GET", f"{PATH}/snapshot"))["epoch"]


class Rules:
    """What holds for every client. A subclass has a `player`, which players.py describes."""

    def open(self, url):
        self.assertIs(self.player("open", url), True)

    def create(self):
        self.assertEqual(self.player("world.create", None, {"name": "w", **rig.DUEL})["id"], "w")

    def each_way(self, check):
        for way in (0, 1):
            with Daemon() as daemon, self.subTest(urls_of(daemon)[way]):
                self.open(urls_of(daemon)[way])
                check(daemon)

    def reserve_port(self):
        """The daemon can listen on it, and between daemons it refuses connections."""
        holder = self.enterContext(socket.socket())
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        return f"127.0.0.1:{holder.getsockname()[1]}"

    def test_a_tick_outlasts_a_crash_and_a_restart(self):
        listeners = ["--http", self.reserve_port(), "--nng", f"tcp://{self.reserve_port()}"]
        for way in (0, 1):
            with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor() as pool:
                with Daemon("--data-dir", folder, listeners=listeners) as daemon:
                    self.open(urls_of(daemon)[way])
                    self.create()
                    self.assertEqual(self.player("tick", "w")["time"], 1)
                pending = pool.submit(self.player, "tick", "w")
                time.sleep(0.6)
                with Daemon("--data-dir", folder, listeners=listeners):
                    self.assertEqual(pending.result()["time"], 2)

    def test_calls_over_http_share_a_connection(self):
        with Daemon() as daemon, rig.Relay(urls_of(daemon)[1]) as relay:
            self.open(f"http://127.0.0.1:{relay.server_address[1]}")
            self.create()
            self.assertEqual(self.player("tick", "absent"), "not_found")
            self.assertEqual([self.player("tick", "w")["time"] for _ in range(3)], [1, 2, 3])
            self.assertEqual(relay.connections, 1)

    def test_retry_after_is_waited_out(self):
        with Daemon() as daemon, rig.HttpProxy(urls_of(daemon)[1], [rig.come_back("1")]) as proxy:
            self.open(proxy.url)
            began = time.monotonic()
            self.create()
            self.assertGreaterEqual(time.monotonic() - began, 1)
            self.assertEqual(proxy.requests, proxy.requests[:1] * 2)

    def test_no_change_reaches_a_replaced_world_until_the_game_has_read_it(self):
        def check(daemon):
            self.create()
            epoch = replace(daemon)
            before = daemon.ask("GET", PATH)
            # The game has not been told yet, so this may be no more than a scoreboard's read.
            self.assertEqual(self.player("world.get", "w")["epoch"], epoch)
            for method in CHANGES * 2:
                self.assertEqual(self.player(method, "w", {}), "replaced", method)
            self.assertEqual(self.player("bullet.spawn", "w", {"bullet": "rocket"}), "replaced")
            self.assertEqual(daemon.ask("GET", PATH), before)

            self.assertEqual(self.player("world.get", "w")["epoch"], epoch)
            self.assertEqual(self.player("tick", "w")["time"], 1)
            replace(daemon)
            self.assertEqual(self.player("tick", "w"), "replaced")
        self.each_way(check)

    def test_the_epoch_of_anothers_world_is_learnt_from_a_tick_a_read_or_a_batch(self):
        with Daemon() as daemon:
            daemon.ask("POST", "/v1/worlds", {"name": "w"})
            for call in (("tick", "w"), ("world.get", "w"),
                         ("ticks", None, {"ticks": [{"world": "w"}]})):
                self.open(urls_of(daemon)[0])
                self.player(*call)
                replace(daemon)
                self.assertEqual(self.player("tick", "w"), "replaced", call)

    def test_the_games_own_if_epoch_comes_first(self):
        def check(daemon):
            self.create()
            epoch = replace(daemon)
            self.assertEqual(self.player("world.update", "w", {"if_epoch": epoch})["epoch"], epoch)
            self.assertEqual(self.player("tick", "w")["time"], 1)
            self.assertEqual(self.player("world.update", "w", {"if_epoch": epoch + 1}), "replaced")
        self.each_way(check)

    def test_a_world_that_the_game_itself_makes_again_or_deletes_is_no_surprise(self):
        def check(daemon):
            self.create()
            daemon.ask("DELETE", PATH)
            self.create()
            self.player("world.fork", "w", {"name": "twin"})
            self.assertEqual([self.player("tick", id)["time"] for id in ("w", "twin")], [1, 1])
            self.player("world.delete", "w")
            daemon.ask("POST", "/v1/worlds", {"name": "w"})
            self.assertEqual(self.player("tick", "w")["time"], 1)
        self.each_way(check)

    def test_each_tick_of_a_batch_has_its_own_worlds_epoch(self):
        def outcomes():
            items = [{"world": id, "dt": 1} for id in ("v", "w", "x")]
            return [each["result"]["time"] if "result" in each else each["error"]["code"]
                    for each in self.player("ticks", None, {"ticks": items})["ticks"]]

        def check(daemon):
            for name in "xvw":
                self.player("world.create", None, {"name": name})
            self.assertEqual(outcomes(), [1, 1, 1])
            replace(daemon)
            self.assertEqual(outcomes(), [2, "replaced", 2])
            self.player("world.get", "w")
            self.assertEqual(outcomes(), [3, 2, 3])
        self.each_way(check)


class C(Rules, unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.player = Program(Path(os.environ["DOWNRANGED"]).with_name("c_player"))


class CSharp(Rules, unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = Path(unittest.enterModuleContext(tempfile.TemporaryDirectory()))
        cls.player = Program(*runtime.build_program(folder, TOP / "tests/cluster/Player.cs"))


class InPython(Rules, unittest.TestCase):
    def setUp(self):
        self.player = Python()
        self.addCleanup(lambda: self.player.client.close())


if __name__ == "__main__":
    unittest.main()
