#!/usr/bin/python3
"""Where the shipped HAProxy configuration sends each kind of call."""

import os
import shutil
import signal
import subprocess
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

from cluster import TOP, Cluster, Http, until


class Routing(unittest.TestCase):
    def create(self, cluster, key):
        status, world = cluster.send("POST", "/v1/worlds", {}, key=key)
        self.assertEqual(status, 201, world)
        return world["id"]

    def test_each_call_reaches_its_node_or_is_refused_in_the_usual_form(self):
        with Cluster("a", "ab") as cluster:
            for name, node in cluster.nodes.items():
                node.ask("POST", "/v1/worlds", {"name": "yard"})
                for path in (f"/v1/worlds/{name}.yard", f"/v1/worlds/{name}%2Eyard",
                             f"/nodes/{name}/v1/worlds/{name}.yard", f"/nodes/{name}/v1/info"):
                    self.assertEqual(cluster.send("GET", path)[1]["node"]["name"], name, path)
            self.assertIn(b"<html", cluster.send("GET", "/nodes/a/")[1])
            with_query = cluster.send("GET", "/nodes/a/v1/worlds/a.yard/events?after=x")[1]
            self.assertEqual(with_query["pointer"], "/after")
            self.assertEqual(cluster.send("GET", "/nodes/a")[0], 308)
            self.assertEqual(cluster.send("POST", "/v1/rules/classify_lane")[1], {"value": "clear"})
            self.assertEqual({self.create(cluster, None).split(".")[0] for _ in range(8)},
                             {"a", "ab"})

            for verb, path, status, code in (
                    ("GET", "/v1/worlds/yard", 404, "not_found"),
                    ("GET", "/v1/worlds/z.yard", 503, "unavailable"),
                    ("GET", "/nodes/z/v1/info", 503, "unavailable"),
                    ("GET", "/nodes/a/v1/worlds/ab.yard", 421, "misdirected"),
                    ("GET", "/v1/worlds", 421, "misdirected"),
                    ("PUT", "/v1/levels/yard", 421, "misdirected"),
                    ("POST", "/v1/ticks", 421, "misdirected"),
                    ("POST", "/v1/drain", 421, "misdirected"),
                    ("GET", "/metrics", 421, "misdirected")):
                answer = cluster.send(verb, path)
                self.assertEqual((answer[0], answer[1]["code"]), (status, code), path)

    def test_a_browsers_preflight_passes_and_its_stream_outlasts_a_restart(self):
        page = {"Origin": "http://game.test"}
        stream = page | {"Accept": "text/event-stream", "Last-Event-ID": "0"}
        asking = page | {"Access-Control-Request-Headers": "last-event-id"}
        with patch.dict(os.environ, DOWNRANGE_ALLOW_ORIGIN=page["Origin"]), Cluster("a") as cluster:
            client = cluster.enter_context(closing(Http(cluster)))
            for path in "/v1/worlds", "/v1/restore":
                self.assertEqual(client.send("OPTIONS", path, headers=page)[0], 204)
            path = f"/v1/worlds/{self.create(cluster, None)}/stream"
            cluster.nodes["a"].stop()
            self.assertEqual(cluster.send("GET", path)[0], 503)
            for verb, headers in ("GET", stream), ("OPTIONS", asking):
                client.close()
                status, body = client.send(verb, path, headers=headers)
                self.assertEqual((status, client.headers["Content-Type"]), (200, stream["Accept"]))
                self.assertEqual(client.headers["Access-Control-Allow-Origin"], page["Origin"])
                self.assertNotIn(b"\n\n", body)
            cluster.start("a")
            client.close()
            client.connection.request("GET", path, headers=stream)
            with client.connection.getresponse() as resumed:
                self.assertEqual(resumed.readline(), b"event: start\n")

    def test_a_key_keeps_its_node_when_nodes_come_and_drain(self):
        with Cluster("a", "b") as cluster:
            made = {key: self.create(cluster, key) for key in (f"key, {i}" for i in range(60))}
            self.assertEqual({id[0] for id in made.values()}, {"a", "b"})
            time.sleep(5.5)  # In its first five seconds, HAProxy hands no table over.
            cluster.add("c")
            until(lambda: "Former worker" in cluster.said())
            cluster.nodes["a"].ask("POST", "/v1/drain", {})
            refused = [key for key in (f"late {i}" for i in range(30))
                       if cluster.send("POST", "/v1/worlds", {}, key=key)[0] == 503]
            cluster.await_verdict("a", "DOWN")

            for key in made:  # A retry that is refused says nothing of the first attempt.
                self.assertEqual(cluster.send("POST", "/v1/worlds", {"seed": 1}, key=key)[0], 422)
            self.assertEqual({key: self.create(cluster, key) for key in made}, made)
            fresh = refused + [f"new {i}" for i in range(60)]
            self.assertEqual({self.create(cluster, key)[0] for key in fresh}, {"b", "c"})

    def test_a_key_waits_for_a_node_that_died_without_answering(self):
        with Cluster("a", "b") as cluster:
            cluster.nodes["b"].process.kill()
            cluster.await_verdict("b", "DOWN")
            node = cluster.nodes["a"]
            node.process.send_signal(signal.SIGSTOP)
            with ThreadPoolExecutor(1) as pool:
                first = pool.submit(cluster.send, "POST", "/v1/worlds", b" " * 999, key="k")
                until(lambda: unread_bytes(node.http_port) > 999)
                node.process.kill()
                self.assertEqual(first.result()[0], 502)
            cluster.start("b")
            cluster.await_verdict("b", "UP")
            cluster.await_verdict("a", "DOWN")
            self.assertEqual(self.create(cluster, "another")[0], "b")
            self.assertEqual(cluster.send("POST", "/v1/worlds", {}, key="k")[0], 503)
            cluster.start("a")
            self.assertEqual(self.create(cluster, "k")[0], "a")

    def test_a_retry_is_let_go_by_a_node_that_came_back_without_it_and_drains(self):
        with Cluster("a", "b") as cluster:
            keys = [f"key {i}" for i in range(30)]
            for key in keys:
                self.create(cluster, key)
            cluster.nodes["a"].stop()
            shutil.rmtree(cluster.folder / "a")
            cluster.start("a")
            cluster.nodes["a"].ask("POST", "/v1/worlds", {})
            cluster.nodes["a"].ask("POST", "/v1/drain", {})
            cluster.await_verdict("a", "DOWN")
            answers = {cluster.send("POST", "/v1/worlds", {}, key=key)[0] for key in keys}
            self.assertEqual(answers, {201, 503})
            self.assertEqual({self.create(cluster, key)[0] for key in keys}, {"b"})

    def test_the_script_gives_back_the_shipped_file_and_refuses_a_bad_node(self):
        script = TOP / "deploy/haproxy/with_nodes.sh"
        nodes = ["a=127.0.0.1:7430", "b=127.0.0.1:7440", "c=127.0.0.1:7450"]
        self.assertEqual(subprocess.check_output([script, *nodes]),
                         script.with_name("haproxy.cfg").read_bytes())
        for bad in ("a", "a.b=host:1", "a=host", "a=host:1\nbackend x"):
            done = subprocess.run([script, bad], capture_output=True, text=True)
            self.assertEqual((done.returncode, done.stdout), (2, ""), bad)


def unread_bytes(port):
    """The most that waits on any one connection to the port."""
    rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()[1:]]
    return max(int(row[4].split(":")[1], 16) for row in rows if row[1].endswith(f":{port:04X}"))


if __name__ == "__main__":
    unittest.main()
