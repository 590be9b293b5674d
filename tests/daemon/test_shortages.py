#!/usr/bin/python3
"""A daemon at the end of its connections or descriptors, and clients that stop reading."""

import json
import re
import resource
import socket
import tempfile
import time
import unittest
from contextlib import closing

from child import PORTS, Daemon, Http, Nng, connect, until


def metric(daemon, series):
    with closing(Http(daemon)) as link:
        text = link.send("GET", "/metrics")[1].decode()
    return float(re.search(rf"^{re.escape(series)} (\S+)", text, re.M)[1])


def cpu_ticks(daemon):
    """Clock ticks of processor time, of which a spinning thread takes a hundred a second."""
    with open(f"/proc/{daemon.process.pid}/stat", encoding="ascii") as stat:
        return sum(map(int, stat.read().rsplit(")", 1)[1].split()[11:13]))


class Shortages(unittest.TestCase):
    def link(self, kind, daemon):
        return self.enterContext(closing(kind(daemon)))

    def test_a_full_daemon_is_alive_but_not_ready(self):
        with Daemon("--max-connections", "1") as daemon:
            daemon.ask("GET", "/v1/info")
            self.assertEqual(self.link(Http, daemon).send("GET", "/livez")[0], 200)
            self.assertEqual(self.link(Http, daemon).send("GET", "/readyz")[0], 503)

    def test_short_of_descriptors_it_refuses_worlds_then_clients_and_plays_on(self):
        flags = ["--fsync", "never", "--max-journal-bytes", "1", "--max-replay-seconds", "0"]
        with tempfile.TemporaryDirectory() as data, Daemon("--data-dir", data, *flags) as daemon:
            resource.prlimit(daemon.process.pid, resource.RLIMIT_NOFILE, (128, 128))
            daemon.ask("POST", "/v1/worlds", {"name": "match"})
            while (refusal := daemon.client.send("POST", "/v1/worlds", {}))[0] == 201:
                continue
            self.assertIn("short of file descriptors", refusal[1]["detail"])
            served = 0
            while (refusal := self.link(Http, daemon).send("GET", "/v1/info"))[0] == 200:
                served += 1
            self.assertGreater(served, 8)
            self.assertIn("short of file descriptors", refusal[1]["detail"])
            for _ in range(3):
                self.enterContext(connect(daemon.http_port))
            self.assertEqual(self.link(Http, daemon).send("GET", "/livez")[0], 200)
            self.assertIn("short of file", self.link(Nng, daemon).call("info")["detail"])
            for _ in range(30):
                self.enterContext(connect(daemon.http_port))
            until(lambda: "hanging up on new connections" in daemon.log())
            for _ in range(200):
                daemon.ask("POST", "/v1/worlds/match/tick", {"dt": 1})

    def test_with_none_left_it_hangs_up_and_does_not_spin(self):
        with tempfile.TemporaryDirectory() as data, Daemon("--data-dir", data) as daemon:
            for _ in range(20):
                daemon.ask("POST", "/v1/worlds", {})
            resource.prlimit(daemon.process.pid, resource.RLIMIT_NOFILE, (24, 24))
            for port in daemon.http_port, daemon.nng_port:
                self.assertEqual(self.enterContext(connect(port)).recv(1), b"")
            before = cpu_ticks(daemon)
            time.sleep(0.3)
            self.assertLess(cpu_ticks(daemon) - before, 10)
            daemon.ask("GET", "/v1/info")

    def test_one_unread_answer_costs_its_connection_and_an_idle_one_stays(self):
        with tempfile.TemporaryDirectory() as folder, Daemon(
                "--max-stall-seconds", "1",
                listeners=[*PORTS, "--nng", f"ipc://{folder}/socket"]) as daemon:
            idle = self.link(Nng, daemon)
            boxes = [{"id": n, "center": [n / 7, 1 / 3, 1 / 3], "half_size": [1 / 3] * 3}
                     for n in range(1, 4000)]
            idle.call("world.create", None, {"name": "w", "obstacles": boxes})
            request = Nng.frame(json.dumps({"method": "world.get", "world": "w"}).encode())
            for family, place in [(socket.AF_INET, ("127.0.0.1", daemon.nng_port)),
                                  (socket.AF_UNIX, f"{folder}/socket")]:
                peer = self.enterContext(socket.socket(family))
                peer.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
                peer.connect(place)
                peer.sendall(Nng.GREETING + request)
                peer.recv(16, socket.MSG_WAITALL)
            until(lambda: metric(daemon, 'downrange_connections{transport="nng"}') == 1)
            until(lambda: "stopped reading" in daemon.log())
            self.assertEqual(idle.call("info")["name"], "downrange")

    def test_an_idle_peer_is_probed_within_a_minute(self):
        with Daemon() as daemon:
            self.link(Nng, daemon).call("info")

            def keepalive_ticks():
                with open("/proc/net/tcp", encoding="ascii") as table:
                    rows = [line.split() for line in table]
                return [int(row[5][3:], 16) for row in rows
                        if row[1].endswith(f":{daemon.nng_port:04X}") and row[5].startswith("02:")]

            until(keepalive_ticks)
            self.assertLessEqual(keepalive_ticks()[0], 60 * 100)


if __name__ == "__main__":
    unittest.main()
