#!/usr/bin/python3
"""One daemon as a node: its ids, its advertised URLs, and draining."""

import tempfile
import unittest

from child import Daemon, Nng, run, until


def refusal(answer):
    status, problem = answer
    return status, problem["code"]


class ConditionalDeletion(unittest.TestCase):
    def test_a_world_goes_only_with_the_hash_that_it_has_now(self):
        with Daemon() as daemon:
            daemon.ask("POST", "/v1/worlds", {"name": "w"})
            stale = daemon.ask("GET", "/v1/worlds/w")["hash"]
            daemon.ask("POST", "/v1/worlds/w/tick", {"dt": 1})
            for wrong in (stale, ""):
                answer = daemon.client.send("DELETE", f"/v1/worlds/w?if_hash={wrong}")
                self.assertEqual(refusal(answer), (409, "changed"))
            fresh = daemon.ask("GET", "/v1/worlds/w")["hash"]
            for _ in range(2):
                status, world = daemon.client.send("DELETE", f"/v1/worlds/w?if_hash={fresh}",
                                                   key="k")
                self.assertEqual((status, world["hash"]), (200, fresh))
            self.assertEqual(daemon.ask("GET", "/v1/worlds")["worlds"], [])


class Ids(unittest.TestCase):
    def test_every_new_world_has_the_prefix_and_says_where_it_is(self):
        with Daemon("--node", "a") as daemon:
            here = {"name": "a", "http": f"http://127.0.0.1:{daemon.http_port}",
                    "nng": f"tcp://127.0.0.1:{daemon.nng_port}"}
            made = daemon.ask("POST", "/v1/worlds", {"name": "yard"})
            self.assertEqual((made["id"], made["node"]), ("a.yard", here))
            snapshot = daemon.ask("GET", "/v1/worlds/a.yard/snapshot")
            for copy in (daemon.ask("POST", "/v1/worlds", {}),
                         daemon.ask("POST", "/v1/worlds/a.yard/fork", {}),
                         daemon.ask("POST", "/v1/restore", snapshot)):
                self.assertRegex(copy["id"], r"^a\.w[0-9a-f]+$")
                self.assertEqual(copy["node"], here)
            in_place = daemon.ask("PUT", "/v1/worlds/a.yard/snapshot?name=yard", snapshot)
            self.assertEqual(in_place["id"], "a.yard")
            self.assertEqual(daemon.ask("GET", "/v1/info")["node"], here)
            self.assertEqual(refusal(daemon.client.send("POST", "/v1/worlds", {"name": "yard"})),
                             (409, "exists"))

    def test_what_was_read_can_be_sent_again(self):
        with Daemon("--node", "a") as daemon:
            daemon.ask("POST", "/v1/worlds", {"name": "yard"})
            world = daemon.ask("GET", "/v1/worlds/a.yard")
            self.assertEqual(world["node"]["name"], "a")
            self.assertEqual(daemon.ask("PATCH", "/v1/worlds/a.yard", world)["node"], world["node"])
            self.assertEqual(daemon.ask("POST", "/v1/worlds", world)["node"], world["node"])

    def test_another_nodes_id_is_misdirected_on_every_path(self):
        with Daemon("--node", "ab") as daemon:
            daemon.ask("POST", "/v1/worlds", {"name": "yard"})
            nng = Nng(daemon)
            self.addCleanup(nng.close)
            for world, status in (("b.yard", 421), ("a.yard", 421), ("abc.yard", 421),
                                  ("AB.yard", 421), ("yard", 404), ("ab.gone", 404)):
                batch = daemon.ask("POST", "/v1/ticks", {"ticks": [{"world": world}]})
                for problem in (daemon.client.call("tick", world, {}),
                                daemon.client.call("tick", world, {}, key=world),
                                daemon.client.send("GET", f"/v1/worlds/{world}/stream")[1],
                                nng.call("tick", world, {}), batch["ticks"][0]["error"]):
                    self.assertEqual(problem["status"], status, world)
            self.assertIn('belongs to node "b"', nng.call("tick", "b.yard", {})["detail"])

    def test_the_longest_id_survives_a_restart_and_a_new_name_for_the_node(self):
        node, name = "n" * 64, "w" * 64
        with tempfile.TemporaryDirectory() as folder:
            with Daemon("--node", node, "--data-dir", folder) as daemon:
                daemon.ask("POST", "/v1/worlds", {"name": name})
                daemon.ask("POST", f"/v1/worlds/{node}.{name}/tick", {"dt": 2})
            for prefix in (f"{node}.", "b.", ""):
                flags = ["--node", prefix[:-1]] if prefix else []
                with Daemon(*flags, "--data-dir", folder) as daemon:
                    self.assertEqual(daemon.ask("GET", f"/v1/worlds/{prefix}{name}")["time"], 2)

    def test_what_is_advertised_can_be_chosen_or_withheld(self):
        for flags, node in (
                ([], None),
                (["--advertise-nng", "tls+tcp://a.example:1"], {"nng": "tls+tcp://a.example:1"}),
                (["--node=a", "--advertise-http=https://a.example", "--advertise-nng=none"],
                 {"name": "a", "http": "https://a.example"})):
            with Daemon(*flags) as daemon:
                self.assertEqual(daemon.ask("POST", "/v1/worlds", {}).get("node"), node)

    def test_bad_settings_are_named(self):
        for flag, value in (("--node", "a.b"), ("--node", "n" * 65),
                            ("--advertise-http", "a.example:7420"),
                            ("--advertise-http", "http://0.0.0.0:7420"),
                            ("--advertise-http", "http://me:secret@a.example"),
                            ("--advertise-nng", "tcp://a.example"),
                            ("--advertise-nng", "ipc:///run/socket")):
            done = run("--check-config", flag, value)
            self.assertEqual(done.returncode, 2, value)
            self.assertIn(f"{flag} takes", done.stderr)


class Draining(unittest.TestCase):
    def test_it_serves_its_own_worlds_takes_no_other_and_exits_with_the_last(self):
        with Daemon("--node", "a") as daemon:
            send = daemon.client.send
            first = send("POST", "/v1/worlds", {"name": "yard"}, key="k")
            snapshot = daemon.ask("GET", "/v1/worlds/a.yard/snapshot")
            self.assertEqual(daemon.ask("POST", "/v1/drain", {}), {"worlds": 1})

            for call in (("GET", "/readyz"), ("POST", "/v1/worlds", {}),
                         ("POST", "/v1/worlds/a.yard/fork", {}), ("POST", "/v1/restore", snapshot)):
                self.assertEqual(refusal(send(*call)), (503, "draining"), call)
            self.assertEqual(send("POST", "/v1/worlds", {"name": "yard"}, key="k"), first)
            self.assertEqual(daemon.ask("GET", "/livez"), {"status": "ok"})
            self.assertTrue(daemon.ask("GET", "/v1/info")["draining"])
            self.assertIn(b"\ndownrange_draining 1\n", daemon.ask("GET", "/metrics"))
            daemon.ask("PUT", "/v1/worlds/a.yard/snapshot", snapshot)
            self.assertEqual(daemon.ask("POST", "/v1/worlds/a.yard/tick", {"dt": 1})["time"], 1)

            daemon.ask("DELETE", "/v1/worlds/a.yard")
            self.assertEqual(daemon.process.wait(60), 0)
            self.assertIn("stopping on the end of its last world", daemon.log())

    def test_at_the_deadline_it_exits_and_keeps_what_is_left(self):
        with tempfile.TemporaryDirectory() as folder:
            with Daemon("--data-dir", folder) as daemon:
                daemon.ask("POST", "/v1/worlds", {"name": "yard"})
                self.assertEqual(daemon.client.send("POST", "/v1/drain", {"seconds": -1})[0], 422)
                daemon.ask("GET", "/readyz")
                daemon.client.send("POST", "/v1/drain", {"seconds": 0.2}, key="k")
                self.assertEqual(daemon.process.wait(60), 0)
                self.assertIn("stopping on the drain's deadline", daemon.log())
            with Daemon("--data-dir", folder) as daemon:
                daemon.ask("GET", "/readyz")
                daemon.ask("GET", "/v1/worlds/yard")

    def test_sigterm_drains_if_it_is_given_time_and_a_second_one_stops(self):
        with Daemon("--max-drain-seconds", "600") as daemon:
            daemon.ask("POST", "/v1/worlds", {"name": "yard"})
            daemon.process.terminate()
            until(lambda: daemon.client.send("GET", "/readyz")[0] == 503)
            daemon.ask("POST", "/v1/worlds/yard/tick", {"dt": 1})
            daemon.stop()
            self.assertIn("stopping on SIGTERM", daemon.log())


if __name__ == "__main__":
    unittest.main()
