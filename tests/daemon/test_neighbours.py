#!/usr/bin/python3
"""Large battles and stuck worlds, on the real daemon."""

import json
import os
import struct
import subprocess
import tempfile
import unittest
from contextlib import closing
from pathlib import Path

from child import PORTS, Daemon, Http, Nng, until


def release(pipe):
    """Lets a reader that waits for the pipe go on, if there is one."""
    try:
        os.close(os.open(pipe, os.O_WRONLY | os.O_NONBLOCK))
    except OSError:
        return False
    return True


class Neighbours(unittest.TestCase):
    def setUp(self):
        self.data = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_a_large_ticks_answer_and_events_can_be_had_again_even_after_a_kill(self):
        flags = ["--data-dir", self.data, "--max-answer-bytes=4096", "--max-event-bytes=4096"]
        actors = [{"id": n, "position": [0, 2 * n, 0], "weapons": ["ak47"]} for n in range(1, 101)]
        volley = ("POST", "/v1/worlds/w/tick",
                  {"dt": 0.1, "commands": [{"actor": a["id"], "do": "fire"} for a in actors]}, "t")
        with Daemon(*flags) as daemon:
            daemon.ask("POST", "/v1/worlds", {"name": "w", "actors": actors})
            first = daemon.client.send(*volley)[1]
            daemon.client.send("POST", "/v1/worlds/w/fire", {"actor": 1}, "after")
        self.assertGreater(len(first["events"]), 200)
        for _ in range(2):
            with Daemon(*flags) as daemon:
                self.assertEqual(daemon.client.send(*volley), (200, first))
                self.assertEqual(daemon.ask("GET", "/v1/worlds/w/events?after=0")["events"],
                                 first["events"])
                daemon.stop()

    def test_long_calls_hold_up_no_other_even_on_their_connection(self):
        busy = 2 * min(os.cpu_count(), 8) + 2  # More than nng has threads.
        heavy = {"bullets": {"storm": {"count": 1000, "speed": 1, "lifetime": 60,
                                       "gravity_scale": 0.01, "drag": 0.01}}}
        spawn = {"do": "spawn", "bullet": "storm", "origin": [0, 0, 0], "aim": [1, 0, 0], "at": 0}
        with Daemon("--workers", "1") as daemon, closing(Nng(daemon)) as link:
            for name in range(busy + 1):
                daemon.ask("POST", "/v1/worlds", {"name": str(name), "arsenal": heavy})
            for name in range(busy + 1):
                params = {"dt": 50, "commands": [spawn] * 20, "event_types": []}
                body = json.dumps({"method": "tick", "world": str(name),
                                   "params": params if name < busy else {}}).encode()
                link.socket.sendall(struct.pack(">QI", len(body) + 4, 1 << 31 | name) + body)
            self.assertEqual(struct.unpack(">I", link.take()[:4])[0], 1 << 31 | busy)

    def test_it_is_alive_but_not_ready_while_worlds_load_side_by_side(self):
        # Opening a pipe waits for its other end, which makes a world slow to load at will.
        (self.data / "worlds").mkdir()
        pipes = [self.data / "worlds" / f"{name}.1.world" for name in "ab"]
        for pipe in pipes:
            os.mkfifo(pipe)
        with subprocess.Popen([os.environ["DOWNRANGED"], *PORTS, "--data-dir", self.data],
                              stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
            try:
                self.http_port = int(process.stderr.readline().rsplit(b":", 1)[1])
                with closing(Http(self)) as link:
                    self.assertEqual([link.send("GET", path)[0] for path in
                                      ("/livez", "/readyz", "/v1/worlds/a")], [200, 503, 503])
                    # The second is being read while the first still waits.
                    until(lambda: release(pipes[1]))
                    until(lambda: not any(map(release, pipes))
                          and link.send("GET", "/readyz")[0] == 200)
            finally:
                process.kill()


if __name__ == "__main__":
    unittest.main()
