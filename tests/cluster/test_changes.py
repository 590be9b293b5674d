#!/usr/bin/python3
"""Under load, a node is added, one is drained, and one is killed and started again."""

import http.client
import itertools
import re
import threading
import time
import unittest
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from cluster import Cluster, Http, until
from child import Nng

GAMES, TICKS_A_MATCH = 12, 25
MATCH = {"actors": [{"id": 1, "weapons": ["ak47"]}]}
TICK = {"dt": 1, "commands": [{"actor": 1, "do": "fire"}]}
CUT_OFF = (OSError, http.client.HTTPException)


class Direct:
    """The owner of a world, as its creation advertised it."""

    def __init__(self, world):
        self.url = world["node"]["nng"]

    def port(self, _):
        return int(self.url.rsplit(":", 1)[1])


class Game:
    """Plays match after match. Half the games tick through the proxy, and half over nng."""

    def __init__(self, cluster, number):
        self.cluster, self.is_direct = cluster, number % 2 == 1
        self.keys = (f"{number}-{i}" for i in itertools.count())
        self.client = None
        self.world = None
        self.ticks, self.setbacks, self.created = Counter(), Counter(), []

    def insist(self, send, node):
        """Repeats a keyed call until it is answered, and notes each setback against `node`."""
        key = next(self.keys)
        deadline = time.monotonic() + 60
        while True:
            try:
                reply = send(key)
                if reply.get("status") not in (502, 503):
                    assert "code" not in reply, reply
                    return reply
            except CUT_OFF:
                self.hang_up()
            self.setbacks[node] += 1
            assert time.monotonic() < deadline, node
            time.sleep(0.05)

    def hang_up(self):
        if self.client:
            self.client.close()
        self.client = None

    def call(self, method, params):
        def send(key):
            if not self.client:
                self.client = Nng(Direct(self.world)) if self.is_direct else Http(self.cluster)
            return self.client.call(method, self.world["id"], params, key)
        return self.insist(send, self.world["node"]["name"])

    def play_match(self, is_over):
        self.world = self.insist(
            lambda key: self.cluster.send("POST", "/v1/worlds", MATCH, key=key)[1], "creation")
        self.created.append(self.world["id"])
        for second in range(1, TICKS_A_MATCH + 1):
            reply = self.call("tick", TICK)
            ammo = [event["ammo"] for event in reply["events"] if event["type"] == "shot"]
            assert (reply["time"], ammo) == (second, [30 - second]), reply
            self.ticks[self.world["node"]["name"]] += 1
            if is_over.wait(0.01):
                break
        assert self.call("world.delete", None)["time"] == second
        self.hang_up()

    def play(self, is_over):
        while not is_over.is_set():
            self.play_match(is_over)


class Changes(unittest.TestCase):
    def test_no_call_goes_astray_and_no_answered_change_is_lost(self):
        cluster = self.enterContext(Cluster("a", "b", "c"))
        games = [Game(cluster, number) for number in range(GAMES)]
        is_over = threading.Event()
        pool = self.enterContext(ThreadPoolExecutor(GAMES))
        self.addCleanup(is_over.set)
        playing = [pool.submit(game.play, is_over) for game in games]

        def total(name):
            for future in playing:
                if future.done():
                    future.result()
            return sum(game.ticks[name] for game in games)

        def await_play_on(*names):
            goals = {name: total(name) + 2 * TICKS_A_MATCH for name in names}
            until(lambda: all(total(name) >= goal for name, goal in goals.items()))

        await_play_on("a", "b", "c")
        cluster.add("d")
        await_play_on("d")

        # This world keeps the node up until the last game there has had its last answer.
        drained = cluster.nodes["a"]
        drained.ask("POST", "/v1/worlds", {"name": "last"})
        self.assertEqual(cluster.send("POST", "/nodes/a/v1/drain", {})[0], 200)
        cluster.await_verdict("a", "DOWN")
        until(lambda: len(drained.ask("GET", "/v1/worlds")["worlds"]) == 1)
        self.assert_none_misdirected(drained)
        self.assertEqual(cluster.send("DELETE", "/v1/worlds/a.last")[0], 200)
        self.assertEqual(drained.process.wait(60), 0)

        await_play_on("b")
        cluster.nodes["b"].process.kill()
        cluster.await_verdict("b", "DOWN")
        cluster.start("b")
        await_play_on("b", "c", "d")
        is_over.set()
        for future in playing:
            future.result()

        setbacks = sum((game.setbacks for game in games), Counter())
        self.assertGreater(setbacks["b"], 0)
        self.assertEqual(set(setbacks) - {"b", "creation"}, set(), setbacks)
        for name in "bcd":
            self.assert_none_misdirected(cluster.nodes[name])
            with closing(Http(cluster.nodes[name])) as client:
                self.assertEqual(client.send("GET", "/v1/worlds")[1], {"worlds": []}, name)
        print(sum(len(game.created) for game in games), "matches; ticks",
              {name: total(name) for name in "abcd"}, "setbacks", dict(setbacks))

    def assert_none_misdirected(self, node):
        metrics = node.ask("GET", "/metrics").decode()
        self.assertRegex(metrics, r"\ndownrange_ticks_total [1-9]")
        self.assertEqual(re.findall(r'.*code="(?:misdirected|not_found)".*', metrics), [])


if __name__ == "__main__":
    unittest.main()
