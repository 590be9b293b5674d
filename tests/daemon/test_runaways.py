#!/usr/bin/python3
"""max_cpu_seconds cuts a call short, and what was answered then is what is kept."""

import re
import tempfile
import unittest

from child import Daemon, until

PATH = "/v1/worlds/maze"
# Every pellet crosses the bounds of all the posts, and so is tested against each.
POSTS = [{"id": i + 1, "center": [50 + i / 100, 0, 0], "half_size": [0.01, 30, 0.01],
          "rotation": [0.38, 0, 0, 0.92]} for i in range(2000)]
MAZE = {"name": "maze", "obstacles": POSTS,
        "arsenal": {"bullets": {"hail": {"speed": 400, "count": 400}}},
        "actors": [{"id": 1, "position": [0, 9, -9]}]}
HAIL = {"do": "spawn", "actor": 1, "bullet": "hail"}
RAY = {"origin": [0, 9, -9], "direction": [1, 0, 0]}
TINY = ("--max-cpu-seconds", "0.001")


def overloads(reply):
    return [event["limit"] for event in reply["events"] if event["type"] == "overload"]


def overruns(daemon):
    metrics = daemon.ask("GET", "/metrics")
    return int(re.search(rb"\ndownrange_cpu_overruns_total (\d+)", metrics)[1])


class Runaways(unittest.TestCase):
    def test_a_preview_and_queries_are_cut_short_and_change_nothing(self):
        with Daemon(*TINY) as daemon:
            daemon.ask("POST", "/v1/worlds", MAZE)
            before = daemon.ask("GET", PATH)["hash"]
            self.assertEqual(overloads(daemon.ask("POST", f"{PATH}/preview", HAIL)),
                             ["max_cpu_seconds"])
            hits = daemon.ask("POST", f"{PATH}/trace", {"rays": [RAY] * 5000})["hits"]
            self.assertEqual((hits[0].get("reason"), hits[-1].get("reason")), (None, "over_budget"))
            self.assertEqual((daemon.ask("GET", PATH)["hash"], overruns(daemon)), (before, 2))

    def test_a_tick_that_was_cut_short_is_kept_as_it_was_answered(self):
        with tempfile.TemporaryDirectory() as folder:
            with Daemon("--data-dir", folder, *TINY) as daemon:
                daemon.ask("POST", "/v1/worlds", MAZE)
                tick = {"dt": 0.5, "commands": [HAIL | {"at": 0}] * 4}
                reply = daemon.client.send("POST", f"{PATH}/tick", tick, key="k")[1]
                self.assertEqual((overloads(reply), reply["time"]), (["max_cpu_seconds"], 0.5))
                self.assertEqual(overloads(daemon.ask("POST", f"{PATH}/tick", {"dt": 0.5})), [])
                answered = daemon.ask("GET", PATH)
            with Daemon("--data-dir", folder) as again:
                until(lambda: again.client.send("GET", "/readyz")[0] == 200)
                self.assertEqual(again.ask("GET", PATH), answered)
                self.assertEqual(again.client.send("POST", f"{PATH}/tick", tick, key="k")[1], reply)

    def test_a_journal_is_replayed_whole_under_any_limit(self):
        with tempfile.TemporaryDirectory() as folder:
            with Daemon("--data-dir", folder, "--max-cpu-seconds", "600") as daemon:
                daemon.ask("POST", "/v1/worlds", MAZE)
                tick = {"dt": 0.5, "commands": [HAIL | {"at": 0}]}
                self.assertEqual(overloads(daemon.ask("POST", f"{PATH}/tick", tick)), [])
                answered = daemon.ask("GET", PATH)
            with Daemon("--data-dir", folder, *TINY) as again:
                until(lambda: again.client.send("GET", "/readyz")[0] == 200)
                self.assertEqual((again.ask("GET", PATH), overruns(again)), (answered, 0))

    def test_a_realtime_clock_is_held_to_it_too(self):
        with Daemon(*TINY) as daemon:
            daemon.ask("POST", "/v1/worlds", MAZE | {"clock": "realtime", "tick_rate": 2})
            daemon.ask("POST", f"{PATH}/tick", {"commands": [HAIL]})
            until(lambda: overloads(daemon.ask("GET", f"{PATH}/events")))
            self.assertGreater(overruns(daemon), 0)


if __name__ == "__main__":
    unittest.main()
