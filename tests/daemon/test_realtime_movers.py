#!/usr/bin/python3
"""In a realtime world a new place is a move, though the tick that brings it has no length."""

import unittest

from child import Daemon, until

PATH = "/v1/worlds/ferry"
DECK = {"id": 1, "center": [0, 0, -0.5], "half_size": [2, 2, 0.5]}


class RealtimeMovers(unittest.TestCase):
    def test_a_deck_carries_one_who_stands_on_it(self):
        with Daemon() as daemon:
            daemon.ask("POST", "/v1/worlds", {"name": "ferry", "clock": "realtime",
                                              "obstacles": [DECK],
                                              "actors": [{"id": 1, "driven": True}]})

            def wait():
                now = daemon.ask("GET", PATH)["time"]
                until(lambda: daemon.ask("GET", PATH)["time"] > now + 0.05)

            for step in range(11):
                wait()
                daemon.ask("POST", f"{PATH}/tick",
                           {"obstacles": [DECK | {"center": [step / 10, 0, -0.5]}]})
            wait()
            self.assertAlmostEqual(daemon.ask("GET", PATH)["actors"][0]["position"][0], 1,
                                   delta=0.25)


if __name__ == "__main__":
    unittest.main()
