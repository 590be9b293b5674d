#!/usr/bin/python3
"""What HTTP's standards ask of targets and headers."""

import unittest

from child import Daemon, connect

W = "/v1/worlds/w"


class Standards(unittest.TestCase):
    def setUp(self):
        self.daemon = self.enterContext(Daemon())
        self.send = self.daemon.client.send
        self.daemon.ask("POST", "/v1/worlds", {"name": "w", "rules": {"gravity": 5}})

    def head(self, target, headers="Host: localhost"):
        with connect(self.daemon.http_port) as peer:
            request = f"HEAD {target} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n"
            peer.sendall(request.encode())
            head, _, body = peer.makefile("rb").read().decode().partition("\r\n\r\n")
        self.assertEqual(body, "")
        return head

    def test_head_of_a_stream_has_its_headers_and_no_body(self):
        self.assertRegex(self.head(f"{W}/stream"), r"(?s)\AHTTP/1.1 200 .*text/event-stream")
        self.assertRegex(self.head("/v1/worlds/none/stream"), r"\AHTTP/1.1 404 ")

    def test_the_weights_of_accept_choose_between_json_and_a_stream(self):
        for accept, is_stream in [
                ("*/*", False), ("text/event-stream", True), ("text/event-stream;q=0", False),
                ("application/json, Text/Event-Stream", True), ("text/event-streams", False),
                ("text/event-stream ; charset=utf-8 ; Q=0.000, */*", False),
                ("text/event-stream;q=0.5, application/json", False),
                ("application/json;q=0.4, text/event-stream;q=0.5", True),
                ("text/event-stream, application/json;q=0", True)]:
            head = self.head(f"{W}/events", f"Host: localhost\r\nAccept: {accept}")
            self.assertEqual("text/event-stream" in head, is_stream, accept)

    def test_an_absolute_target_is_served_and_overrules_the_host(self):
        self.assertEqual(self.send("GET", f"HTTP://localhost:1{W}/events?after=x")[1]["pointer"],
                         "/after")
        self.assertIn("text/html", self.head("http://localhost", "Host: other.test"))
        self.assertRegex(self.head(f"http://other.test{W}"), r"\AHTTP/1.1 403 ")

    def test_blanks_around_a_key_are_no_part_of_it(self):
        times = [self.send("POST", f"{W}/tick", {"dt": 1}, key=key)[1]["time"]
                 for key in ("a b", "a b \t", "\t a b", "a  b")]
        self.assertEqual(times, [1, 1, 1, 2])

    def test_a_condition_that_is_not_met_changes_nothing(self):
        for header in ({"If-Match": '"another"'}, {"If-None-Match": "*"},
                       {"If-Unmodified-Since": "Sat, 01 Jan 2000 00:00:00 GMT"}):
            status, problem = self.send("DELETE", W, key="k", headers=header)
            self.assertEqual((status, problem["code"]), (412, "precondition_failed"))
        self.assertEqual(self.send("PUT", "/v1/levels/a", b"v", headers={"If-Match": "*"})[0], 412)
        self.assertEqual(self.send("GET", W, headers={"If-None-Match": '"another"'})[0], 200)
        self.assertEqual(self.send("DELETE", W, key="k", headers={"If-Match": "*"})[0], 200)

    def test_a_merge_patch_with_a_null_is_refused_whole(self):
        merge = {"Content-Type": "Application/merge-patch+json; charset=utf-8"}
        patch = {"rules": {"self_damage": 0, "gravity": None}}
        status, problem = self.send("PATCH", W, patch, headers=merge)
        self.assertEqual((status, problem["pointer"]), (422, "/rules/gravity"))
        self.assertEqual(self.daemon.ask("GET", W)["rules"]["self_damage"], 1)
        self.assertEqual(self.daemon.ask("PATCH", W, patch)["rules"]["gravity"], 5)
        reset = self.send("PATCH", W, {"rules": {"unset": ["gravity"]}}, headers=merge)[1]
        self.assertEqual(reset["rules"]["gravity"], 9.81)


if __name__ == "__main__":
    unittest.main()
