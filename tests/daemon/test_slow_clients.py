#!/usr/bin/python3
"""A client that trickles, never reads, or vanishes stalls nobody else."""

import socket
import struct
import time
import unittest
from contextlib import closing

from child import Daemon, Http, Nng, connect, until

HEAD = b"POST /v1/worlds/w/tick HTTP/1.1\r\nHost: localhost\r\n"
BULKY = {"name": "w", "arsenal": {"bullets": {f"b{i}": {} for i in range(200)}}}


class SlowClients(unittest.TestCase):
    def start(self, *flags):
        self.daemon = self.enterContext(Daemon("--max-queued-calls=1000", *flags))
        self.link = self.enterContext(closing(Nng(self.daemon)))
        self.link.call("world.create", None, BULKY)

    def open_http(self, sent):
        link = self.enterContext(connect(self.daemon.http_port))
        link.sendall(sent)
        return link

    def open_nng(self, sent):
        link = self.enterContext(closing(Nng(self.daemon))).socket
        link.sendall(sent)
        return link

    def tick_over_http(self):
        with closing(Http(self.daemon)) as web:
            return web.send("POST", "/v1/worlds/w/tick")[0]

    def assert_others_are_served(self):
        self.assertEqual(self.tick_over_http(), 200)
        self.assertEqual(self.link.call("tick", "w")["time"], 0)

    def connections(self):
        with closing(Http(self.daemon)) as web:
            lines = web.send("GET", "/metrics")[1].decode().splitlines()
        return [int(line.split()[1]) for line in lines if line.startswith("downrange_connections{")]

    def test_trickling_over_http_cannot_hold_the_connections(self):
        self.start("--max-stall-seconds=1", "--max-connections=4")
        tricklers = [self.open_http(sent) for sent in (
            b"GET /", HEAD + b"X: ", HEAD + b"Content-Length: 9999\r\n\r\n",
            HEAD + b"Transfer-Encoding: chunked\r\n\r\nffff\r\n")]
        for _ in range(600):
            for link in tricklers[:]:
                try:
                    link.sendall(b"a")
                except OSError:
                    tricklers.remove(link)
            if not tricklers:
                break
            self.assertEqual(self.link.call("tick", "w")["time"], 0)
            time.sleep(0.1)
        self.assertEqual(tricklers, [])
        until(lambda: "too slowly; see max_stall_seconds" in self.daemon.log())
        until(lambda: self.tick_over_http() == 200)

    def test_a_steady_upload_and_a_quiet_stream_outlast_the_deadline(self):
        self.start("--max-stall-seconds=2")
        stream = self.open_http(b"GET /v1/worlds/w/stream HTTP/1.1\r\nHost: localhost\r\n\r\n")
        upload = self.open_http(HEAD + b"Content-Length: %d\r\n\r\n" % (14 << 18))
        for _ in range(14):
            upload.sendall(b" " * (1 << 18))
            time.sleep(0.25)
        self.assertEqual(upload.recv(12, socket.MSG_WAITALL), b"HTTP/1.1 200")
        self.link.call("world.delete", "w")
        with stream.makefile("rb") as lines:
            self.assertIn(b"event: end\n", lines)

    def test_the_unfinished_the_unread_and_the_vanished_delay_nobody(self):
        self.start("--max-stall-seconds=86400")
        ask = b"GET /v1/worlds/w/arsenal HTTP/1.1\r\nHost: localhost\r\n\r\n"
        frame = Nng.frame(b'{"method": "arsenal.get", "world": "w"}')
        links = [self.open_http(ask * 100), self.open_nng(frame * 100),
                 self.enterContext(connect(self.daemon.nng_port))]
        for _ in range(8):  # More than there are threads of any shared kind.
            links += [self.open_http(HEAD), self.open_http(HEAD + b"Content-Length: 9\r\n\r\n{"),
                      self.open_nng(frame[:3]), self.open_nng(frame[:-3])]
        self.assert_others_are_served()
        for i, link in enumerate(links):
            link.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", i % 3 > 0, 0))
            link.close()
        self.assert_others_are_served()
        until(lambda: self.connections() == [1, 1])

    def test_a_stop_in_the_middle_of_greetings_is_clean(self):
        for _ in range(10):
            with Daemon() as daemon:
                for _ in range(8):
                    self.enterContext(closing(Nng(daemon)))
                daemon.stop()


if __name__ == "__main__":
    unittest.main()
