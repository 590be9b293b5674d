#!/usr/bin/python3
"""A number that is not finite costs only the item that holds it, however it is spelled."""

import json
import math
import tempfile
import unittest

from child import Daemon
from test_packed import pack

PATH = "/v1/worlds/duel"
DUEL = {"name": "duel", "actors": [{"id": 1, "team": 1, "weapons": ["pistol"]},
                                   {"id": 2, "team": 2, "position": [10, 0, 0]}]}
SPELLINGS = ["null", "1e99999", "-1e99999", '"NaN"', '"-Infinity"']
DETAIL = "each component of `{}` must be finite, not null, NaN or infinity"


def tick(bad):
    return {
        "dt": 1,
        "actors": [{"id": 2, "position": [bad, 0, 0], "health": 1}, {"id": 3},
                   {"id": 1, "bones": [{}, {"rotation": [0, 0, bad, 1]}]}],
        "obstacles": [{"id": 1, "min": [4, -1, 0], "max": [5, 1, bad]}],
        "commands": [{"actor": 1, "do": "fire", "aim": [1, bad, 0], "at": 0},
                     {"actor": 1, "do": "fire", "target": 2, "at": 0.5}],
        "lanes": [{"shooter": 1, "point": [bad, 0, 0]}, {"shooter": 1, "target": 2}],
    }


def trace(bad):
    return {"rays": [{"origin": [0, 0, bad], "direction": [1, 0, 0]},
                     {"origin": [5, 0, 1], "direction": [1, 0, 0]}]}


def spelled(params, spelling):
    return json.dumps(params).replace('"?"', spelling).encode()


class NonFinite(unittest.TestCase):
    def setUp(self):
        self.flags = ["--data-dir", self.enterContext(tempfile.TemporaryDirectory())]
        self.daemon = self.enterContext(Daemon(*self.flags))
        self.daemon.ask("POST", "/v1/worlds", DUEL)
        self.start = self.daemon.ask("GET", f"{PATH}/snapshot")

    def afresh(self, method, body):
        epoch = self.daemon.ask("PUT", f"{PATH}/snapshot", self.start)["epoch"]
        return self.daemon.ask("POST", f"{PATH}/{method}", body), epoch

    def test_the_rest_of_a_tick_runs(self):
        for spelling in SPELLINGS:
            reply, _ = self.afresh("tick", spelled(tick("?"), spelling))
            self.assertEqual(
                sorted((each["pointer"], each["detail"]) for each in reply["rejected"]),
                [("/actors/0/position", DETAIL.format("position")),
                 ("/actors/2/bones/1/rotation", DETAIL.format("rotation")),
                 ("/obstacles/0/max", DETAIL.format("max"))])
            self.assertEqual([each.get("reason") for each in reply["commands"] + reply["lanes"]],
                             ["invalid", None, "invalid", None])
            self.assertEqual([e["victim"] for e in reply["events"] if e["type"] == "hit"], [2])
            world = self.daemon.ask("GET", PATH)
            self.assertEqual([each["position"] for each in world["actors"]],
                             [[0, 0, 0], [10, 0, 0], [0, 0, 0]])

    def test_the_other_rays_are_cast(self):
        broken, sound = self.afresh("trace", trace(None))[0]["hits"]
        self.assertIn(DETAIL.format("origin"), broken["detail"])
        self.assertEqual(sound["kind"], "actor")

    def test_a_packed_call_gets_the_same_answer(self):
        for method, make in (("tick", tick), ("trace", trace)):
            wanted, _ = self.afresh(method, make(None))
            for bad in (math.nan, -math.nan, math.inf, -math.inf):
                got, epoch = self.afresh(method, pack(method=method, params=make(bad)))
                result = wanted | ({"epoch": epoch} if "epoch" in wanted else {})
                self.assertEqual(got, pack(method=method, result=result))

    def test_a_journal_replays_it_to_the_same_world(self):
        params = tick(math.nan)
        params["commands"].append({"actor": 1, "do": "fire", "at": math.nan})
        self.assertIn(b"`at` must be finite",
                      self.daemon.ask("POST", f"{PATH}/tick", pack(method="tick", params=params)))
        answered = self.daemon.ask("GET", PATH)["hash"]
        self.daemon.process.kill()
        self.daemon.process.wait()
        with Daemon(*self.flags) as again:
            self.assertEqual(again.ask("GET", PATH)["hash"], answered)

    def test_outside_an_item_it_refuses_the_call(self):
        for method, body in (("tick", b'{"actors": [{"id": 1}], "dt": "NaN"}'),
                             ("fire", {"actor": 1, "aim": [None, 0, 0]}),
                             ("tick", {"actors": [{"id": 1, "aim": ["north", 0, 0]}]})):
            self.assertEqual(self.daemon.client.send("POST", f"{PATH}/{method}", body)[0], 422)


if __name__ == "__main__":
    unittest.main()
