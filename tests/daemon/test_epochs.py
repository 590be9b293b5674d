#!/usr/bin/python3
"""A game cannot play on unawares in a world that was restored under it."""

import tempfile
import unittest
from pathlib import Path

from child import Daemon, Nng

DUEL = {"name": "duel", "actors": [{"id": 1, "team": 1, "weapons": ["pistol"]},
                                   {"id": 2, "team": 2, "position": [10, 0, 0]}]}
PATH = "/v1/worlds/duel"
FIRE = {"actor": 1, "do": "fire"}


class Epochs(unittest.TestCase):
    def setUp(self):
        self.daemon = self.enterContext(Daemon())
        self.old = self.daemon.ask("POST", "/v1/worlds", DUEL)["epoch"]
        self.snapshot = self.daemon.ask("GET", f"{PATH}/snapshot")
        self.new = self.daemon.ask("PUT", f"{PATH}/snapshot", self.snapshot)["epoch"]

    def changes(self, epoch):
        guard = {"if_epoch": epoch}
        return [("POST", f"{PATH}/tick", {"dt": 1, **guard}),
                ("POST", f"{PATH}/tick", {"dt": 1, "commands": [FIRE | guard]}),
                ("POST", f"{PATH}/fire", {"actor": 1, **guard}),
                ("POST", f"{PATH}/bullets", {"actor": 1, "bullet": "rocket", **guard}),
                ("PATCH", PATH, {"rules": {"gravity": 1}, **guard}),
                ("POST", f"{PATH}/fork", guard),
                ("DELETE", f"{PATH}?if_epoch={epoch}", None)]

    def test_every_change_for_an_earlier_epoch_is_refused(self):
        before = self.daemon.ask("GET", PATH)
        restore = ("PUT", f"{PATH}/snapshot?if_epoch={self.old}", self.snapshot)
        for request in [*self.changes(self.old), restore]:
            status, problem = self.daemon.client.send(*request)
            self.assertEqual((status, problem["code"]), (409, "replaced"), request)
        self.assertEqual(self.daemon.ask("GET", PATH), before)

    def test_every_change_for_the_present_epoch_runs(self):
        for request in self.changes(self.new):
            self.daemon.ask(*request)

    def test_a_tick_tells_its_epoch_alone_and_in_a_batch(self):
        link = Nng(self.daemon)
        self.addCleanup(link.close)
        self.assertEqual(link.call("tick", "duel", {})["epoch"], self.new)
        items = [{"world": "duel", "if_epoch": epoch} for epoch in (self.old, self.new)]
        stale, current = self.daemon.ask("POST", "/v1/ticks", {"ticks": items})["ticks"]
        self.assertEqual((stale["error"]["code"], current["result"]["epoch"]),
                         ("replaced", self.new))

    def test_the_condition_leaves_no_mark_on_the_world(self):
        twin = "/v1/worlds/" + self.daemon.ask("POST", f"{PATH}/fork")["id"]
        press = {"actor": 1, "do": "press"}
        self.daemon.ask("POST", f"{PATH}/tick", {"commands": [press | {"if_epoch": self.new}]})
        self.daemon.ask("POST", f"{twin}/tick", {"commands": [press]})
        self.assertEqual(*(self.daemon.ask("GET", path)["hash"] for path in (PATH, twin)))

    def test_a_restore_as_a_new_world_has_no_epoch_to_match(self):
        status, problem = self.daemon.client.send("POST", "/v1/restore?if_epoch=1", self.snapshot)
        self.assertEqual((status, problem["pointer"]), (422, "/if_epoch"))

    def step(self, key, **fields):
        """The world's time after a tick, or the code of its refusal."""
        reply = self.daemon.client.call("tick", "duel", {"dt": 1, **fields}, key)
        return reply.get("code") or reply["time"]

    def test_a_repeat_is_the_same_request_with_or_without_an_epoch(self):
        guard = {"if_epoch": self.new}
        self.assertEqual([self.step("a"), self.step("a", **guard)], [1, 1])
        self.assertEqual([self.step("b", commands=[FIRE | guard]), self.step("b", commands=[FIRE])],
                         [2, 2])
        self.assertEqual(self.step("a", dt=2, **guard), "invalid")

    def test_a_change_that_was_refused_runs_under_its_key_in_the_new_epoch(self):
        self.assertEqual([self.step("a", if_epoch=epoch) for epoch in (self.old, self.new) * 2],
                         ["replaced", 1] * 2)
        for epoch, status in (self.old, 409), (self.new, 201):
            fork = ("POST", f"{PATH}/fork", {"if_epoch": epoch}, "b")
            self.assertEqual(self.daemon.client.send(*fork)[0], status)

    def test_a_batch_sent_again_in_the_new_epoch_runs_only_what_was_refused(self):
        other = self.daemon.ask("POST", "/v1/worlds", {})["id"]
        for epoch, outcome in (self.old, "replaced"), (self.new, 1), (self.new, 1):
            items = [{"world": "duel", "dt": 1, "if_epoch": epoch}, {"world": other, "dt": 1}]
            reply = self.daemon.client.send("POST", "/v1/ticks", {"ticks": items}, "k")[1]
            self.assertEqual([each["result"]["time"] if "result" in each else each["error"]["code"]
                              for each in reply["ticks"]], [outcome, 1])

    def test_a_restore_sent_again_with_the_epoch_that_it_made_does_not_run_twice(self):
        def restore(epoch):
            return self.daemon.client.send("PUT", f"{PATH}/snapshot?if_epoch={epoch}",
                                           self.snapshot, "k")[1]["epoch"]
        made = restore(self.new)
        self.assertEqual([restore(made), restore(self.new)], [made, made])

    def test_a_definition_may_be_called_if_epoch(self):
        for speed, status in (1, 200), (2, 422):
            change = {"arsenal": {"bullets": {"if_epoch": {"speed": speed}}}}
            self.assertEqual(self.daemon.client.send("PATCH", PATH, change, "k")[0], status)

    def test_a_world_recovered_with_a_difference_answers_a_repeat_in_either_epoch(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        with Daemon("--data-dir", folder) as self.daemon:
            old = self.daemon.ask("POST", "/v1/worlds", DUEL)["epoch"]
            self.assertEqual([self.step(key, if_epoch=old) for key in "ab"], [1, 2])
        (path,) = Path(folder, "worlds").iterdir()
        data = bytearray(path.read_bytes())
        data[-10] ^= 1
        path.write_bytes(data)
        with Daemon("--data-dir", folder) as self.daemon:
            new = self.daemon.ask("GET", PATH)["epoch"]
            outcomes = [self.step(key, if_epoch=epoch) for key in "ab" for epoch in (old, new)]
            self.assertEqual(outcomes, [1, 1, "replaced", 2])


if __name__ == "__main__":
    unittest.main()
