#!/usr/bin/python3
"""The real daemon and its data folder: killed under load, out of room, and started twice.

CRASH_CYCLES and CRASH_SEED set the length and the course of the first test.
"""

import http.client
import itertools
import os
import random
import resource
import tempfile
import threading
import time
import unittest
from concurrent.futures import ThreadPoolExecutor

from child import PORTS, Daemon, Http, Nng, run

CYCLES = int(os.environ.get("CRASH_CYCLES", 4))
SEED = int(os.environ.get("CRASH_SEED", 1))
SKIRMISH = {
    "record": True,
    "rules": {"track_health": False},
    "arsenal": {
        "bullets": {"slow": {"speed": 20, "lifetime": 1, "attack": {"damage": 1}}},
        "weapons": {"gun": {"modes": [{"bullet": "slow", "spread": {"base": 3}}]}},
    },
    "actors": [{"id": 1, "weapons": ["gun"]}, {"id": 2, "position": [8, 0, 0]}],
}


def requests(world, dice):
    """An endless course of changes, each of which would show if it ran twice or not at all."""
    for number in itertools.count():
        roll = dice.random()
        if roll < 0.08:
            yield "world.fork", world, {"name": f"{world}-{number}"}
            yield "tick", f"{world}-{number}", {"dt": 0.5}
            yield "world.delete", f"{world}-{number}", None
        elif roll < 0.12:
            yield "world.update", world, {"rules": {"gravity": dice.uniform(0, 20)}}
        elif roll < 0.2:
            yield "fire", world, {"actor": 1}
        elif roll < 0.4:
            yield "tick", "shared", {"dt": 1}
        else:
            yield "tick", world, {
                "dt": dice.uniform(0, 0.2),
                "actors": [{"id": 2, "position": [8, dice.uniform(-0.5, 0.5), 0]}],
                "commands": [{"actor": 1, "do": dice.choice(["press", "release"])}],
            }


def is_expired(request, reply):
    """Other players' keys may push an answer out of a table that they share."""
    is_shared = request[1] == "shared" or request[0] in ("world.fork", "world.delete")
    return is_shared and reply.get("code") == "answer_expired"


class Player:
    """Sends keyed requests one at a time, and remembers what it was told."""

    def __init__(self, number):
        self.world = f"w{number}"
        self.transport = (Http, Nng)[number % 2]
        course = requests(self.world, random.Random(f"{SEED} {number}"))
        self.course = ((*request, f"{number}-{i}") for i, request in enumerate(course))
        self.waiting = next(self.course)
        self.answered = []
        self.first = None  # In its own world, and repeated ever after.

    def send_next(self, client):
        reply = client.call(*self.waiting)
        assert "code" not in reply, (self.waiting, reply)
        self.answered.append((self.waiting, reply))
        if not self.first and self.waiting[:2] == ("tick", self.world):
            self.first = self.answered[-1]
        self.waiting = next(self.course)

    def play(self, client, progress):
        try:
            while True:
                self.send_next(client)
                progress.release()
        except (ConnectionError, http.client.HTTPException):
            pass
        finally:
            client.close()

    def catch_up(self, daemon, twin):
        """Repeats its latest requests, finishes the one that was cut off, and tells the twin."""
        client = self.transport(daemon)
        for request, reply in self.answered[-8:]:
            is_deleted_since = request[1] not in (self.world, "shared") and request[0] == "tick"
            again = is_deleted_since or client.call(*request)
            assert is_deleted_since or again == reply or is_expired(request, again), request
        if self.first:
            request, reply = self.first
            assert (again := client.call(*request)) == reply or again["code"] == "answer_expired"
        self.send_next(client)
        client.close()
        for request, reply in self.answered:
            expected = twin.client.call(*request[:3])
            assert expected.get("events") == reply.get("events"), request
        count = len(self.answered)
        self.answered.clear()
        return count


def state(daemon):
    ids = [world["id"] for world in daemon.ask("GET", "/v1/worlds")["worlds"]]
    return {id: daemon.ask("GET", f"/v1/worlds/{id}")["hash"] for id in ids}


def kill_under_load(daemon, players, dice):
    progress = threading.Semaphore(0)
    with ThreadPoolExecutor(len(players)) as pool:
        playing = [pool.submit(p.play, p.transport(daemon), progress) for p in players]
        for _ in range(dice.randrange(1, 300)):
            if not progress.acquire(timeout=30):
                break
        time.sleep(dice.uniform(0, 0.002))
        daemon.process.kill()
        for player in playing:
            player.result()


class DataFolder(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.flags = ["--data-dir", os.path.join(folder.name, "data")]

    def test_no_answered_change_is_lost_or_doubled_by_a_kill(self):
        dice, players, answers = random.Random(SEED), [Player(n) for n in range(6)], 0
        with Daemon() as twin:
            for cycle in range(CYCLES + 1):
                fsync = dice.choice(["always", "interval", "never"])
                longest = dice.choice([1, 1 << 22])
                flags = [*self.flags, "--fsync", fsync, f"--max-journal-bytes={longest}",
                         "--max-keys=40", "--max-answer-bytes=200000"]
                with Daemon(*flags) as daemon:
                    for world in ["shared", *(p.world for p in players)] if cycle == 0 else []:
                        for each in (daemon, twin):
                            each.ask("POST", "/v1/worlds", {"name": world, **SKIRMISH})
                    answers += sum(player.catch_up(daemon, twin) for player in players)
                    self.assertEqual(state(daemon), state(twin), f"seed {SEED}, cycle {cycle}")
                    self.assertNotIn(" error ", daemon.log())
                    if cycle < CYCLES:
                        kill_under_load(daemon, players, dice)
                    else:
                        self.expect_recordings(daemon, twin, players)
                        daemon.stop()
        print(f"seed {SEED}: {answers} changes through {CYCLES} kills")

    def expect_recordings(self, daemon, twin, players):
        for player in players:
            replays = []
            for each in (daemon, twin):
                with tempfile.NamedTemporaryFile() as file:
                    file.write(each.ask("GET", f"/v1/worlds/{player.world}/recording"))
                    file.flush()
                    replays.append(run("--replay", file.name))
            self.assertEqual(replays[0].returncode, 0, replays[0].stderr)
            self.assertEqual(replays[0].stdout, replays[1].stdout)

    def test_a_world_without_room_answers_503_until_there_is_some(self):
        tick = ("POST", "/v1/worlds/w/tick", {"dt": 1}, "k")
        with Daemon(*self.flags) as daemon:
            for name in ("w", "spare"):
                daemon.ask("POST", "/v1/worlds", {"name": name})
            pid = daemon.process.pid
            limits = resource.prlimit(pid, resource.RLIMIT_FSIZE)
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (2000, limits[1]))
            self.assertEqual(daemon.client.send(*tick)[0], 503)
            self.assertEqual(daemon.client.send("POST", "/v1/worlds")[0], 503)
            daemon.ask("DELETE", "/v1/worlds/spare")
            resource.prlimit(pid, resource.RLIMIT_FSIZE, limits)
            while (answer := daemon.client.send(*tick))[0] == 503:
                time.sleep(0.02)
            self.assertEqual(answer[1]["time"], 1)
        with Daemon(*self.flags) as daemon:
            self.assertEqual(daemon.client.send(*tick), answer)
            self.assertEqual(list(state(daemon)), ["w"])
            daemon.stop()

    def test_a_smaller_budget_sets_worlds_aside_says_so_and_loses_none(self):
        heirs = {f"heir{n}": {"extends": "heavy"} for n in range(100)}
        heavy = {"arsenal": {"bullets": {"heavy": {"meta": "x" * 60_000}, **heirs}}}
        with Daemon(*self.flags) as daemon:
            for name in "abc":
                daemon.ask("POST", "/v1/worlds", {"name": name, "time": 7, **heavy})
        with Daemon(*self.flags, "--max-memory-bytes=20000000") as daemon:
            replies = {name: daemon.client.send("POST", f"/v1/worlds/{name}/tick", {})
                       for name in "abc"}
            (aside,) = (name for name, (status, _) in replies.items() if status != 200)
            self.assertIn("its file is untouched", replies[aside][1]["detail"])
            daemon.stop()
            self.assertRegex(daemon.log(), f"set world {aside} aside.*max_memory_bytes is 20000000")
            self.assertIn("not served: 1 of those worlds", daemon.log())
        with Daemon(*self.flags) as daemon:
            self.assertEqual(daemon.ask("GET", f"/v1/worlds/{aside}")["time"], 7)

    def test_a_second_daemon_is_refused_the_folder(self):
        with Daemon(*self.flags) as daemon:
            second = run(*PORTS, *self.flags)
            self.assertEqual(second.returncode, 1)
            self.assertIn("another daemon is using", second.stderr)
            self.assertEqual(daemon.ask("GET", "/v1/info")["fsync"], "always")

    def test_flags_that_would_keep_nothing_are_refused(self):
        for flags, status, text in [
            (["--fsync", "always"], 2, "without --data-dir"),
            ([*self.flags, "--fsync", "often"], 2, "always|interval|never"),
            (["--data-dir", os.path.join(self.flags[1], "deeper")], 1, "cannot make the folder"),
        ]:
            result = run(*PORTS, *flags)
            self.assertEqual(result.returncode, status)
            self.assertIn(text, result.stderr)


if __name__ == "__main__":
    unittest.main()
