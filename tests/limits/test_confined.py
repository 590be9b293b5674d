#!/usr/bin/python3
"""The real daemon under `ulimit -v` and a timeout, where a sanitized build could not start."""

import json
import os
import signal
import sys
import tempfile
import unittest
from contextlib import closing
from pathlib import Path
from unittest import mock

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "daemon"))

from child import Daemon, Http, Nng, run  # noqa: E402

MIB = 1 << 20
ADDRESSES = 320 * MIB
DUEL = {"actors": [{"id": 1, "weapons": ["ak47"]}, {"id": 2, "position": [10, 0, 0]}]}


def ballast(heirs, size=60_000):
    """Definitions that take about `heirs` times `size` bytes."""
    family = {f"heir{n}": {"extends": "heavy"} for n in range(heirs)}
    return {"arsenal": {"bullets": {"heavy": {"meta": "x" * size}, **family}}}


def list_of(item, count):
    return b'{"actors":[' + b",".join([item] * count) + b"]}"


class Confined(unittest.TestCase):
    def setUp(self):
        signal.signal(signal.SIGALRM, lambda *_: self.fail("it took too long"))
        signal.alarm(120)  # Only to end a hang.

    def start(self, *flags):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        wrapper = folder / "confined"
        wrapper.write_text(f"#!/bin/sh\nulimit -v {ADDRESSES // 1024}\n"
                           f"exec '{os.environ['DOWNRANGED']}' \"$@\"\n")
        wrapper.chmod(0o700)
        with mock.patch.dict(os.environ, DOWNRANGED=str(wrapper)):
            self.daemon = self.enterContext(Daemon("--workers", "4", *flags))
        self.send, self.ask = self.daemon.client.send, self.daemon.ask
        self.ask("POST", "/v1/worlds", {"name": "match", **DUEL})

    def tearDown(self):
        self.daemon.stop()
        self.assertNotIn("never freed", self.daemon.log())

    def assert_names(self, problem, status, limit):
        self.assertEqual(problem.get("status"), status, str(problem)[:300])
        self.assertIn(limit, problem["detail"])

    def in_use(self):
        return self.ask("GET", "/v1/dump")["memory"]["allocated_bytes"]

    def test_the_limits_follow_what_the_system_allows(self):
        self.start()
        limits = self.ask("GET", "/v1/info")["limits"]
        self.assertEqual((limits["max_memory_bytes"], limits["max_connections"]), (160 * MIB, 40))
        self.assertIn(b"\ndownrange_memory_budget_bytes 167772160\n", self.ask("GET", "/metrics"))
        links = [self.enterContext(closing(Http(self.daemon))) for _ in range(45)]
        replies = [link.send("GET", "/readyz")[1] for link in links]
        self.assertEqual(replies[:39], [{"status": "ok"}] * 39)
        for reply in replies[39:]:
            self.assert_names(reply, 503, "max_connections is 40")
        self.assertIn("at least 16777216", run("--max-memory-bytes", "1000").stderr)

    def test_what_is_too_much_is_refused_by_name(self):
        self.start()
        nng = self.enterContext(closing(Nng(self.daemon)))
        for body, status, limit in [
            (b" " * (4 * MIB + 1), 413, "max_request_bytes"),
            (b"[" * MIB, 400, "max_json_depth"),
            (list_of(b"{}", 1_300_000), 413, "max_json_objects"),
            (list_of(b"[]", 1_300_000), 413, "max_json_values"),
            (list_of(b"0", 2_000_000), 413, "max_json_values"),
            (b'{"dt": 1e9}', 422, "max_tick_seconds"),
        ]:
            self.assert_names(self.send("POST", "/v1/worlds/match/tick", body)[1], status, limit)
            envelope = b'{"method":"tick","world":"match","params":' + body + b"}"
            self.assert_names(json.loads(nng.exchange(envelope))["error"], status, limit)
        crowd = {"actors": [{"id": n} for n in range(1, 4098)]}
        self.assert_names(self.send("POST", "/v1/worlds", crowd)[1], 422, "max_actors")
        self.assert_names(self.send("POST", "/v1/worlds", ballast(60_000))[1], 503,
                          "max_memory_bytes")
        self.assert_names(self.send("PUT", "/v1/levels/big", b"#" * 70 * MIB)[1], 503,
                          "max_memory_bytes")
        self.assertEqual(self.ask("GET", "/v1/worlds/match")["time"], 0)
        self.assertLess(self.in_use(), 16 * MIB)

    def fill_with_worlds(self):
        while (reply := self.send("POST", "/v1/worlds", ballast(2)))[0] == 201:
            continue
        self.assert_names(reply[1], 503, "max_memory_bytes is 33554432")

    def test_new_worlds_never_starve_a_match(self):
        self.start("--max-memory-bytes", str(32 * MIB))
        self.fill_with_worlds()
        self.assertLessEqual(self.in_use(), 24 * MIB + MIB // 4)
        reply = self.ask("POST", "/v1/worlds/match/tick",
                         {"dt": 1, "commands": [{"actor": 1, "do": "press", "at": 0}]})
        kinds = {event["type"] for event in reply["events"]}
        self.assertTrue("hit" in kinds and "overload" not in kinds, kinds)

    def test_a_storm_that_meets_the_budget_ends_and_gives_its_memory_back(self):
        self.start("--max-memory-bytes", str(32 * MIB))
        self.ask("PATCH", "/v1/worlds/match",
                 {"arsenal": {"bullets": {"hail": {"count": 1000, "lifetime": 60}}}})
        spawn = {"commands": [{"do": "spawn", "bullet": "hail", "origin": [0, 0, 9],
                               "aim": [0, 0, 1]}], "event_types": ["overload"]}
        while not (events := self.ask("POST", "/v1/worlds/match/tick", spawn)["events"]):
            continue
        self.assertEqual(events[0]["limit"], "max_memory_bytes")
        self.assertEqual(self.ask("GET", "/v1/worlds/match/dump")["bullets"]["live"], 0)
        self.assertLess(self.in_use(), 8 * MIB)
        self.assertTrue(self.ask("POST", "/v1/worlds/match/fire", {"actor": 1})["accepted"])

    def test_at_the_budget_it_can_still_be_seen_to(self):
        self.start("--max-memory-bytes", str(32 * MIB))
        self.fill_with_worlds()
        worlds = [each["id"] for each in self.ask("GET", "/v1/worlds")["worlds"]]
        for world in worlds:
            self.send("PATCH", f"/v1/worlds/{world}", ballast(6))
        # The answers kept for keys fill what is left, in ever smaller pieces.
        for verb, tail in (("GET", "/arsenal"), ("GET", ""), ("POST", "/tick")):
            for number, world in enumerate(worlds * 100):
                if self.send(verb, f"/v1/worlds/{world}{tail}", key=f"{tail}{number}")[0] != 200:
                    break
        # Open connections come out of the reserve, and take the count past what play may use.
        links = [self.enterContext(closing(Http(self.daemon))) for _ in range(30)]
        for link in links:
            self.assertEqual(link.send("GET", "/livez")[0], 200)
        self.assertGreater(self.in_use(), 30 * MIB)

        self.assert_names(self.send("POST", "/v1/worlds/match/tick")[1], 503, "max_memory_bytes")
        for path in ("/readyz", "/v1/info", "/v1/worlds"):
            self.ask("GET", path)
        self.assertNotIn(b"\ndownrange_memory_failures_total 0\n", self.ask("GET", "/metrics"))
        with closing(Nng(self.daemon)) as nng:
            self.assertEqual(nng.call("world.delete", worlds[0], key="k")["id"], worlds[0])
        for world in worlds[1:]:
            self.assertEqual(self.ask("DELETE", f"/v1/worlds/{world}")["id"], world)
        self.ask("POST", "/v1/worlds", DUEL)


if __name__ == "__main__":
    unittest.main()
