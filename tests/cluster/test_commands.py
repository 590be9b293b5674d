#!/usr/bin/python3
"""The command line on several nodes: levels, the list, a move and each way it can fail, a drain."""

import json
import os
import subprocess
import sys
import unittest
from contextlib import closing
from pathlib import Path

from cluster import TOP, Cluster, Http

sys.path.insert(0, str(TOP / "tests/cli"))
from servers import Answer, problem, reply, scripted, unserved  # noqa: E402

BUILD = Path(os.environ["DOWNRANGED"]).parent
YARD = TOP / "clients/demo/yard.obj"


def setUpModule():
    global cluster, a, b, proxy, nodes
    cluster = unittest.enterModuleContext(Cluster("a", "b"))
    a, b = cluster.nodes.values()
    proxy = f"http://127.0.0.1:{cluster.http_port}"
    nodes = [f"{proxy}/nodes/a", f"http://127.0.0.1:{b.http_port}"]


def ids(name):
    return [world["id"] for node in (a, b) for world in node.ask("GET", "/v1/worlds")["worlds"]
            if world["id"].endswith(name)]


def forward(node, request):
    with closing(Http(node)) as link:
        status, body = link.send(request.verb, request.path, request.body, request.key)
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        return Answer(status, link.headers["Content-Type"], data)


class Case(unittest.TestCase):
    def cli(self, status, *words, input=None, **env):
        done = subprocess.run([BUILD / "downrange", "--retries", "0", *words], input=input,
                              env=os.environ | {"DOWNRANGE_URL": proxy} | env, text=True,
                              capture_output=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout, done.stderr


class Everywhere(Case):
    def test_a_level_reaches_every_node_that_is_up(self):
        with unserved(listens=False) as down:
            out, err = self.cli(4, "level", "put", "all", "-", input=YARD.read_text(),
                                DOWNRANGE_NODES=f"{nodes[0]},{down},{nodes[1]}")
        digest = a.ask("GET", "/v1/levels/all")["digest"]
        self.assertEqual(b.ask("GET", "/v1/levels/all")["digest"], digest)
        self.assertEqual(out.splitlines(),
                         [f"Stored level all on {url}, with digest {digest}." for url in nodes])
        self.assertIn(down, err)

    def test_digests_must_agree(self):
        with scripted(lambda *_: reply({"digest": "0"})) as odd:
            _, err = self.cli(3, "level", "put", "all", YARD, "--nodes", f"{nodes[0]},{odd.url}")
        self.assertIn("digests differ", err)

    def test_a_bad_list_sends_nothing(self):
        with scripted(lambda *_: reply({})) as server:
            for rest in ("", "ftp://127.0.0.1", f"{server.url}/"):
                self.cli(2, "worlds", "--nodes", f"{server.url},{rest}")
            self.cli(2, "worlds", "--nodes", server.url, "--url", server.url)
            self.cli(2, "drain", DOWNRANGE_NODES=server.url)
        self.assertEqual(server.requests, [])

    def test_the_list_shows_the_rest_when_a_node_is_down(self):
        for node in (a, b):
            node.ask("POST", "/v1/worlds", {"name": "listed"})
        listed = ",".join([f"{proxy}/nodes/z", *nodes])
        out, err = self.cli(3, "worlds", "--nodes", listed)
        self.assertRegex(out, r"(?s)^WORLD .*\na\.listed .*\nb\.listed ")
        self.assertIn(f"{proxy}/nodes/z: the node is down", err)
        out, _ = self.cli(3, "worlds", "--nodes", listed, "--json")
        self.assertEqual([list(json.loads(line)) for line in out.splitlines()],
                         [["url", "error"], ["url", "result"], ["url", "result"]])
        out, _ = self.cli(0, "worlds", "--url", nodes[0], DOWNRANGE_NODES=listed)
        self.assertNotIn("b.listed", out)


class Moves(Case):
    def test_a_world_arrives_as_it_was_with_its_name_and_settings(self):
        a.ask("PUT", "/v1/levels/own", b"v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n")
        a.ask("POST", "/v1/worlds", {"name": "whole", "level": "own", "record": True,
                                     "idle_timeout": 900, "tick_rate": 30, "actors": [{"id": 1}]})
        a.ask("POST", "/v1/worlds/a.whole/tick", {"dt": 1})
        before, file = a.ask("GET", "/v1/worlds/a.whole"), cluster.folder / "recording"
        recording = a.ask("GET", "/v1/worlds/a.whole/recording")
        self.assertIn("--recording FILE", self.cli(3, "move", "a.whole", "b")[1])
        move = ["move", "a.whole", "b", "--recording"]
        self.assertIn("lacks the level own", self.cli(3, *move, file)[1])
        b.ask("PUT", "/v1/levels/renamed", b"v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n")
        self.cli(6, *move, file / "nowhere")
        self.assertEqual(ids("whole"), ["a.whole"])

        out, _ = self.cli(0, *move, file)
        after = b.ask("GET", "/v1/worlds/b.whole")
        self.assertEqual(out, "Moved a.whole. Its id is now b.whole.\n"
                              "  http  {http}\n  nng   {nng}\n".format(**after["node"]))
        for field in ("hash", "time", "record", "idle_timeout", "tick_rate", "clock", "level"):
            self.assertEqual(after[field], before[field], field)
        self.assertEqual((ids("whole"), file.read_bytes()), (["b.whole"], recording))

    def test_a_world_moves_once_the_other_node_has_the_meshes_of_its_obstacles(self):
        mesh = b"v 0 0 0\nv 7 0 0\nv 0 7 0\nf 1 2 3\n"
        a.ask("PUT", "/v1/levels/door", mesh)
        a.ask("POST", "/v1/worlds", {"name": "hall",
                                     "obstacles": [{"id": 1, "mesh": "door", "center": [1, 0, 0]}]})
        before = a.ask("GET", "/v1/worlds/a.hall")
        self.assertIn("lacks the level door", self.cli(3, "move", "a.hall", "b")[1])
        b.ask("PUT", "/v1/levels/gate", mesh)
        self.cli(0, "move", "a.hall", "b")
        self.assertEqual(b.ask("GET", "/v1/worlds/b.hall")["hash"], before["hash"])

    def test_what_cannot_move_stays(self):
        a.ask("POST", "/v1/worlds", {"name": "live", "clock": "realtime", "tick_rate": 1})
        self.assertIn("realtime", self.cli(3, "move", "a.live", "b")[1])
        for node in (a, b):
            node.ask("POST", "/v1/worlds", {"name": "twin"})
        for target in "ab":
            self.assertIn("(exists)", self.cli(3, "move", "a.twin", target)[1])
        self.cli(4, "move", "a.twin", "z", "--nodes", ",".join(nodes))
        self.assertEqual(ids("live") + ids("twin"), ["a.live", "a.twin", "b.twin"])

    def move_with_trouble(self, name, status, verb, trouble):
        """Moves from a to b, while `trouble` answers the first request with `verb`."""
        a.ask("POST", "/v1/worlds", {"name": name})

        def front(node):
            def respond(request, _):
                if request.verb == verb and (node is b) == (verb == "POST"):
                    return trouble(node, request)
                return forward(node, request)
            return scripted(respond)

        with front(a) as source, front(b) as target:
            return self.cli(status, "move", f"a.{name}", target.url, "--url", source.url)[1]

    def test_a_tick_after_the_snapshot_calls_the_move_off(self):
        def tick_first(node, request):
            a.ask("POST", "/v1/worlds/a.busy/tick", {"dt": 1})
            return forward(node, request)
        self.assertIn("must pause its ticks", self.move_with_trouble("busy", 3, "POST", tick_first))
        self.assertEqual(ids("busy"), ["a.busy"])
        self.assertEqual(a.ask("GET", "/v1/worlds/a.busy")["time"], 1)

    def test_no_lost_answer_loses_the_world(self):
        def swallow(node, request):
            forward(node, request)
            return problem(502, "unavailable")
        self.assertIn("stays where it is", self.move_with_trouble("early", 5, "POST", swallow))
        self.assertEqual(ids("early"), ["a.early", "b.early"])
        self.assertIn("b.late is kept", self.move_with_trouble("late", 5, "DELETE", swallow))
        self.assertEqual(ids("late"), ["b.late"])
        self.move_with_trouble("barred", 3, "DELETE", lambda *_: problem(403, "forbidden"))
        self.assertEqual(ids("barred"), ["a.barred"])

    def test_a_drained_node_stops_when_its_last_world_has_moved(self):
        cluster.start("c")
        node = cluster.nodes["c"]
        node.ask("POST", "/v1/worlds", {"name": "last"})
        listed = ",".join([*nodes, f"http://127.0.0.1:{node.http_port}"])
        self.assertIn("It has 1.", self.cli(0, "drain", "c", "--seconds", "600",
                                            DOWNRANGE_NODES=listed)[0])
        out, _ = self.cli(0, "move", "c.last", "b", "--json", DOWNRANGE_NODES=listed)
        self.assertEqual((json.loads(out)["id"], node.process.wait(60)), ("b.last", 0))


if __name__ == "__main__":
    unittest.main()
