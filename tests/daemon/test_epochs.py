#!/usr/bin/python3
"""A game cannot play on unawares in a world that was restored under it."""

import unittest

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


if __name__ == "__main__":
    unittest.main()
