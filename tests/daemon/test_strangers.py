#!/usr/bin/python3
"""What a caller without a token can hold of a daemon that asks for one."""

import json
import tempfile
import unittest
from contextlib import closing
from pathlib import Path

from child import Daemon, Nng, connect, until

TOKEN = "secret-of-an-admin"
MIB = 1 << 20


class Strangers(unittest.TestCase):
    def start(self, *flags):
        tokens = Path(self.enterContext(tempfile.TemporaryDirectory())) / "tokens"
        tokens.write_text(f"{TOKEN} admin\n")
        self.daemon = self.enterContext(Daemon("--token-file", tokens, *flags))

    def tearDown(self):
        self.daemon.stop()
        self.assertNotIn("never freed", self.daemon.log())

    def link(self):
        return self.enterContext(closing(Nng(self.daemon)))

    def test_an_nng_client_that_shows_no_token_loses_its_place(self):
        self.start("--max-stall-seconds=2", "--max-connections=4")
        holder = self.link()
        holder.call("info", token=TOKEN)
        idle, wrong, unfinished = self.link(), self.link(), self.link()
        wrong.socket.sendall(Nng.frame(b'{"method": "info", "token": "wrong"}'))
        unfinished.socket.sendall(Nng.frame(b" " * 999)[:-1])
        for stranger in idle, wrong, unfinished:
            with self.assertRaises(ConnectionError):
                while stranger.take():
                    continue
        until(lambda: "for showing no token; see max_stall_seconds" in self.daemon.log())
        self.assertEqual(holder.call("info", token=TOKEN)["name"], "downrange")
        newcomer = self.link()
        until(lambda: newcomer.call("info", token=TOKEN).get("name") == "downrange")

    def test_nng_takes_in_little_more_than_a_request_may_be(self):
        self.start("--max-request-bytes=1024")
        link = self.link()
        self.assertEqual(json.loads(link.exchange(bytes(4 * MIB)))["error"]["status"], 413)
        with self.assertRaises(ConnectionError):
            link.exchange(bytes(5 * MIB))

    def test_a_large_nng_request_counts_in_the_budget_and_a_strangers_gives_way_first(self):
        def ask(link, mebibytes):
            request = json.dumps({"method": "info", "token": TOKEN}).encode()
            reply = json.loads(link.exchange(request.ljust(mebibytes * MIB)))
            return reply.get("error", {}).get("status", 200)

        self.start(f"--max-memory-bytes={16 * MIB}", f"--max-request-bytes={16 * MIB}")
        link = self.link()
        self.assertEqual([ask(link, size) for size in (12, 1, 12, 12, 15)],
                         [503, 200, 200, 200, 503])

    def test_a_body_sent_to_an_open_path_takes_no_memory(self):
        self.start(f"--max-memory-bytes={16 * MIB}")
        for head in f"Content-Length: {4 * MIB}\r\n", "Transfer-Encoding: chunked\r\n\r\n3fffff":
            link = self.enterContext(connect(self.daemon.http_port))
            link.sendall(f"GET /livez HTTP/1.1\r\nHost: x\r\n{head}\r\n".encode() + bytes(3 * MIB))
        status, problem = self.daemon.client.send("GET", "/livez", b" " * 4 * MIB)
        self.assertEqual((status, problem.get("detail")),
                         (422, "livez takes no body; put its fields in the URL"))
        dump = self.daemon.client.send("GET", "/v1/dump", token=TOKEN)[1]
        self.assertLess(dump["memory"]["allocated_bytes"], 2 * MIB)
        self.assertEqual(self.daemon.client.send("GET", "/livez", {})[0], 200)


if __name__ == "__main__":
    unittest.main()
