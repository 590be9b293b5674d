#!/usr/bin/python3
"""Origin and Host: another site's page must not be able to use its visitor's browser."""

import tempfile
import unittest

from child import Daemon


def status(daemon, host, origin=None, verb="POST", path="/v1/worlds", token=None):
    return daemon.client.send(verb, path, token=token, headers={"Host": host, "Origin": origin})[0]


class Browsers(unittest.TestCase):
    def test_the_daemons_own_page_works_by_any_local_name_and_through_a_tunnel(self):
        with Daemon() as daemon:
            for name in "localhost", "LocalHost", "game.localhost", "127.0.0.1", "[::1]":
                for host in name, f"{name}:{daemon.http_port}", f"{name}:8022":
                    self.assertEqual(status(daemon, host, f"http://{host.lower()}"), 201, host)
            self.assertEqual(status(daemon, "localhost:80", "http://localhost"), 201)

    def test_a_foreign_origin_is_refused_and_changes_nothing(self):
        with Daemon() as daemon:
            for origin in ("http://other.test", "null", "http://localhost:3000", "http://localhost",
                           "http://localhost:8022.other.test", "http://localhost:8022@other.test",
                           "http://127.0.0.1:8022", "file://localhost:8022"):
                for verb, path in ("POST", "/v1/worlds"), ("GET", "/livez"), ("OPTIONS", "/"):
                    self.assertEqual(status(daemon, "localhost:8022", origin, verb, path), 403)
                    self.assertNotIn("Access-Control-Allow-Origin", daemon.client.headers)
            self.assertEqual(daemon.ask("GET", "/v1/worlds")["worlds"], [])

    def test_a_name_that_was_pointed_at_loopback_is_refused(self):
        with Daemon() as daemon:
            for host in ("other.test", "localhost.other.test:80", "127.0.0.1.other.test",
                         "otherlocalhost", "192.0.2.1", "[::2]", "[", "localhost:x"):
                self.assertEqual(status(daemon, host, f"http://{host}"), 403, host)
                self.assertEqual(status(daemon, host, None, "GET"), 403, host)

    def test_behind_a_proxy_that_ends_tls(self):
        with Daemon("--allow-host=game.test", "--allow-origin=https://game.test:8443") as daemon:
            self.assertEqual(status(daemon, "game.test", "https://game.test"), 201)
            self.assertEqual(status(daemon, "127.0.0.1:80", "https://game.test:8443"), 201)
            self.assertEqual(status(daemon, "127.0.0.1:80", "http://game.test:8443"), 403)
            self.assertEqual(status(daemon, "a.game.test"), 403)

    def test_with_tokens_any_host_will_do_and_an_allowed_page_may_ask_first(self):
        with tempfile.NamedTemporaryFile("w") as tokens:
            print("secret-of-a-player play", file=tokens, flush=True)
            with Daemon("--token-file", tokens.name, "--allow-origin=http://tool.test") as daemon:
                self.assertEqual([status(daemon, "game.test", origin, token="secret-of-a-player")
                                  for origin in ("https://game.test", "https://other.test")],
                                 [201, 403])
                self.assertEqual(status(daemon, "game.test", "http://tool.test", "OPTIONS"), 204)
                self.assertIn("Authorization",
                              daemon.client.headers["Access-Control-Allow-Headers"])
                self.assertEqual(status(daemon, "game.test", "http://tool.test"), 401)
                self.assertEqual(daemon.client.headers["Access-Control-Allow-Origin"],
                                 "http://tool.test")


if __name__ == "__main__":
    unittest.main()
