"""What the inspector asks of the daemon: its files, a world's view, and a level's mesh."""

import re
import struct
import time
import unittest

from child import Daemon, Nng

YARD = {"name": "w", "actors": [
    {"id": 1, "team": 1, "weapons": ["ak47"]},
    {"id": 2, "team": 2, "position": [10, 0, 0]},
    {"id": 3, "team": 1, "position": [5, 0, 0], "velocity": [0, 2, 0]},
]}
QUERY = {"shooter": 1, "target": 2}


class Views(unittest.TestCase):
    def setUp(self):
        self.daemon = self.enterContext(Daemon())
        self.ask = self.daemon.ask

    def fetch(self, path):
        self.daemon.client.connection.request("GET", path)
        response = self.daemon.client.connection.getresponse()
        return response, response.read().decode()

    def test_the_page_and_all_that_it_names_are_served_under_a_strict_policy(self):
        types = {"": "text/html", "js": "text/javascript", "css": "text/css", "svg": "image/svg"}
        wanted, seen = {"/", "/inspector/OrbitControls.js"}, set()
        while wanted - seen:
            path = min(wanted - seen)
            seen.add(path)
            response, text = self.fetch(path)
            self.assertEqual(response.status, 200, path)
            self.assertIn(types[path.partition(".")[2].split(".")[-1]],
                          response.headers["Content-Type"])
            self.assertEqual(response.headers["X-Content-Type-Options"], "nosniff")
            policy = response.headers["Content-Security-Policy"]
            self.assertIn("default-src 'none'; script-src 'self'; style-src 'self';", policy)
            self.assertNotIn("unsafe", policy)
            names = re.findall(r'(?:="inspector/|from "\./)([^"]+)"', text)
            wanted |= {f"/inspector/{name}" for name in names}
        self.assertIn("/inspector/three.module.js", seen)

    def test_only_its_own_files_are_served(self):
        for name in ("embed.sh", "missing.js", "..%2F..%2FMakefile"):
            response, text = self.fetch(f"/inspector/{name}")
            self.assertEqual(response.status, 404)
            self.assertEqual(response.headers["Content-Type"], "application/problem+json")
            self.assertIn("the inspector has no file", text)

    def test_the_mesh_is_the_level_that_the_world_pinned(self):
        self.ask("PUT", "/v1/levels/yard", b"v 1 2 3\nv 4 5 6\nv 0.5 8 -9\nusemtl a\nf 1 2 3\n"
                                           b"usemtl b\nf 3 2 1\n")
        self.ask("POST", "/v1/worlds", {"name": "w", "level": "yard"})
        self.ask("DELETE", "/v1/levels/yard")
        head, body = self.ask("GET", "/v1/worlds/w/mesh").split(b"end_header\n")
        self.assertRegex(head, rb"(?s)^ply\nformat binary_little_endian 1.0\nelement vertex 3\n"
                               rb".*element face 2\n")
        values = struct.unpack("<9f" + "B4I" * 2, body)
        self.assertEqual(values[:9], (1, 2, 3, 4, 5, 6, 0.5, 8, -9))
        self.assertEqual((values[9:13], values[14:18]), ((3, 0, 1, 2), (3, 2, 1, 0)))
        self.assertNotEqual(values[13], values[18])

        self.ask("POST", "/v1/worlds", {"name": "bare"})
        status, problem = self.daemon.client.send("GET", "/v1/worlds/bare/mesh")
        self.assertEqual((status, problem["detail"]), (404, 'world "bare" has no level'))

    def test_looking_leaves_the_snapshot_and_the_dump_as_they_were(self):
        self.ask("POST", "/v1/worlds", YARD)
        kept = [f"/v1/worlds/w{tail}" for tail in ("", "/dump", "/snapshot")]
        before = [self.ask("GET", path) for path in kept]
        other = Nng(self.daemon)
        self.addCleanup(other.close)
        view = other.call("view", "w", {"record_lanes": True, "arsenal": True, "lanes": [QUERY],
                                        "preview": {"actor": 1, "target": 2}})
        self.assertEqual(view["lanes"][0]["result"]["blocker"], 3)
        self.assertIn("hit", [event["type"] for event in view["preview"]["events"]])
        self.assertEqual(view["arsenal"], self.ask("GET", "/v1/worlds/w/arsenal"))
        self.assertEqual(view["world"] | {"hash": before[0]["hash"]}, before[0])
        self.assertEqual([self.ask("GET", path) for path in kept], before)

    def test_watching_keeps_no_idle_world_alive(self):
        self.ask("PUT", "/v1/levels/yard", b"v 1 2 3\nv 4 5 6\nv 0 8 9\nf 1 2 3\n")
        self.ask("POST", "/v1/worlds", YARD | {"idle_timeout": 1, "level": "yard"})
        for _ in range(600):
            self.daemon.client.send("GET", "/v1/worlds/w/mesh")
            status, _ = self.daemon.client.send("POST", "/v1/worlds/w/view", {"lanes": [QUERY]})
            if status != 200:
                break
            time.sleep(0.1)
        self.assertEqual(status, 404)


if __name__ == "__main__":
    unittest.main()
