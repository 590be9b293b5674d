#!/usr/bin/python3
"""The manual's recipe for TLS between the proxy and its nodes."""

import tempfile
import unittest

from cluster import Cluster

from certificates import Certificates


class Tls(unittest.TestCase):
    def test_a_node_with_anothers_certificate_gets_no_call(self):
        tls = Certificates(self.enterContext(tempfile.TemporaryDirectory()))
        for name in "ab":
            tls.issue(name, "ca", "subjectAltName=DNS:a", subject="a")
        cluster = self.enterContext(Cluster("a", "b", tls=tls))
        cluster.await_verdict("b", "DOWN")
        self.assertEqual(cluster.send("GET", "/nodes/a/v1/info")[0], 200)
        self.assertEqual(cluster.send("GET", "/nodes/b/v1/info")[0], 503)
        for _ in range(4):
            self.assertRegex(cluster.send("POST", "/v1/worlds", {})[1]["id"], r"^a\.")


if __name__ == "__main__":
    unittest.main()
