#!/usr/bin/python3
"""Every client, given only the proxy's URL."""

import contextlib
import os
import re
import select
import signal
import socket
import sys
import tempfile
import threading
import time
import unittest
from pathlib import Path
from unittest import mock

from cluster import TOP, Cluster, Daemon
from players import TOKEN, Program, Python

sys.path[:0] = [str(TOP / "clients/python"), str(TOP / "tests/csharp")]
import downrange  # noqa: E402
import runtime  # noqa: E402
from certificates import Certificates  # noqa: E402
from child import Http, Nng  # noqa: E402
from downrange import owners  # noqa: E402
from downrange.fleet import Fleet  # noqa: E402

BUILD = Path(os.environ["DOWNRANGED"]).parent


def setUpModule():
    global folder, players, cluster
    folder = Path(unittest.enterModuleContext(tempfile.TemporaryDirectory()))
    csharp = runtime.build_program(folder, TOP / "tests/cluster/Player.cs")
    players = [Program(BUILD / "c_player"), Program(*csharp), Python()]
    unittest.addModuleCleanup(lambda: players[2].client.close())
    cluster = unittest.enterModuleContext(Cluster("a", "b"))


def url_of(server, scheme="http"):
    return f"{scheme}://127.0.0.1:{server.http_port}"


def count(link, operation, transport):
    text = link.send("GET", "/metrics", token=TOKEN)[1].decode()
    labels = f'operation="{operation}",transport="{transport}"'
    found = re.search(rf"requests_total{{{labels}}} (\d+)", text)
    return int(found[1]) if found else 0


def ticks(transport, nodes=None):
    return sum(count(node.client, "tick", transport) for node in nodes or cluster.nodes.values())


def advertising(nng):
    with mock.patch.dict(os.environ, DOWNRANGE_ADVERTISE_NNG=nng):
        return Cluster("a")


class Following(unittest.TestCase):
    def each(self, check, *opening):
        for player in players:
            with self.subTest(player.name):
                self.assertIs(player(*opening), True)
                check(player)

    def tick_thrice(self, player, id):
        self.assertEqual([player("tick", id)["time"] for _ in range(3)], [1, 2, 3])

    def test_after_a_creation_the_proxy_is_not_needed(self):
        with Cluster("a", "b") as own:
            made = {}
            self.each(lambda p: made.update({p("world.create")["id"]: p for _ in range(8)}),
                      "open", url_of(own))
            os.killpg(own.proxy.pid, signal.SIGKILL)
            for id, player in made.items():
                self.tick_thrice(player, id)
                self.assertEqual(player("world.delete", id)["time"], 3)
                self.assertEqual(player("tick", id), "not_found")
            self.assertEqual(ticks("nng", own.nodes.values()), 3 * 8 * 4)

    def test_a_bare_id_is_looked_up_once(self):
        def check(player):
            node = cluster.nodes["b"]
            id = node.ask("POST", "/v1/worlds", {})["id"]
            before = ticks("nng"), count(node.client, "world.get", "http")
            self.assertEqual(player("tick", "b.absent"), "not_found")
            self.tick_thrice(player, id)
            after = ticks("nng"), count(node.client, "world.get", "http")
            self.assertEqual(after, (before[0] + 3, before[1] + 2))
        self.each(check, "open", url_of(cluster))

    def test_a_list_teaches_the_address(self):
        def check(player):
            id = cluster.nodes["a"].ask("POST", "/v1/worlds", {})["id"]
            self.assertIn(id, [world["id"] for world in player("world.list")["worlds"]])
            link = cluster.nodes["a"].client
            before = ticks("nng"), count(link, "world.get", "http")
            self.tick_thrice(player, id)
            self.assertEqual((ticks("nng") - 3, count(link, "world.get", "http")), before)
        self.each(check, "open", f"{url_of(cluster)}/nodes/a/")

    def test_following_can_be_turned_off(self):
        def check(player):
            id, before = player("world.create")["id"], ticks("http")
            self.tick_thrice(player, id)
            self.assertEqual(ticks("http") - before, 3)
            self.assertEqual(player("world.delete", id, {"if_hash": "a&b"}), "changed")
            self.assertEqual(player("events", id, {"after": -1}), "invalid")
            self.assertEqual(player("world.list"), "misdirected")
            hash = player("world.get", id)["hash"]
            self.assertEqual(player("world.delete", id, {"if_hash": hash})["id"], id)
        self.each(check, "stay", url_of(cluster))

    def test_a_tick_whose_answer_is_lost_comes_back_through_the_proxy_and_runs_once(self):
        def swallow():
            with listener.accept()[0] as caller, contextlib.closing(Nng(node)) as link:
                caller.sendall(b"\0SP\0\0\x31\0\0")
                head = caller.recv(20, socket.MSG_WAITALL)
                size = int.from_bytes(head[8:16], "big") - 4
                link.exchange(caller.recv(size, socket.MSG_WAITALL))

        def check(player):
            id, before = player("world.create")["id"], ticks("nng", [node])
            threading.Thread(target=swallow, daemon=True).start()
            self.tick_thrice(player, id)
            self.assertEqual(ticks("nng", [node]) - before, 1)

        with socket.create_server(("127.0.0.1", 0)) as listener, \
                advertising(f"tcp://127.0.0.1:{listener.getsockname()[1]}") as lossy:
            node = lossy.nodes["a"]
            self.each(check, "open", url_of(lossy))

    def test_an_address_that_leads_elsewhere_does_no_harm(self):
        """As when a node is called through a tunnel, and advertises its own loopback."""
        with Daemon() as plain:
            for port in (plain.nng_port, cluster.nodes["b"].nng_port):
                with Daemon("--node", "far", "--advertise-nng", f"tcp://127.0.0.1:{port}") as far:
                    for url in (url_of(far), f"tcp://127.0.0.1:{far.nng_port}"):
                        self.each(lambda p: self.tick_thrice(p, p("world.create")["id"]),
                                  "open", url)

    def test_a_node_that_comes_back_elsewhere_is_found_and_a_drain_is_waited_out(self):
        with Cluster("a", "b") as own:
            id = own.nodes["a"].ask("POST", "/v1/worlds", {})["id"]
            self.each(lambda player: player("tick", id), "open", url_of(own))
            own.nodes["a"].stop()
            own.ports["a"] = (own.ports["a"][0], 0)
            own.start("a")
            self.assertEqual([player("tick", id)["time"] for player in players], [4, 5, 6])
            rested = time.monotonic() + 5.1
            own.nodes["a"].ask("POST", "/v1/drain", {})
            self.assertEqual({player("world.create")["id"][0] for player in players * 3}, {"b"})
            time.sleep(max(0, rested - time.monotonic()))
            self.assertEqual([player("tick", id)["time"] for player in players], [7, 8, 9])
            self.assertEqual(ticks("nng", [own.nodes["a"]]), 3)

    def test_a_token_given_for_https_goes_only_over_tls(self):
        certificates = Certificates(folder)
        rsa = ("-newkey", "rsa:2048")  # For Mono's sake.
        certificates.issue("ca", None, "keyUsage=keyCertSign", key=rsa)
        certificates.issue("server", "ca", "subjectAltName=IP:127.0.0.1", key=rsa)
        (folder / "tokens").write_text(f"{TOKEN} admin\n")
        (folder / "tokens").chmod(0o600)

        def play(way, *flags):
            with Daemon("--node", "a", "--token-file", folder / "tokens", *certificates.flags(),
                        *flags, listeners=["--http", "127.0.0.1:0", "--nng",
                                           "tls+tcp://127.0.0.1:0"]) as node:
                self.each(lambda player: self.tick_thrice(player, player("world.create")["id"]),
                          "open", url_of(node, "https"), certificates.cert("ca"))
                with contextlib.closing(Http(node, certificates.context())) as link:
                    self.assertEqual(count(link, "tick", way), 9)

        play("nng")
        with socket.create_server(("127.0.0.1", 0)) as plain:
            place = f"127.0.0.1:{plain.getsockname()[1]}"
            play("http", "--advertise-nng", f"tcp://{place}", "--advertise-http", f"http://{place}")
            self.assertEqual(select.select([plain], [], [], 0)[0], [])

    def test_a_warm_c_client_allocates_nothing_by_either_way(self):
        player = players[0]
        for verb in ("open", "stay"):
            player(verb, url_of(cluster))
            ids = [player("world.create")["id"] for _ in range(8)]
            counts = [([player("tick", id) for id in ids], player("allocations"))[1] for _ in "12"]
            self.assertEqual(counts[0], counts[1])

    def test_more_nodes_than_are_remembered_still_play(self):
        with mock.patch.object(owners, "MOST_OWNERS", 1):
            ids = [node.ask("POST", "/v1/worlds", {})["id"] for node in cluster.nodes.values()]
            before = count(cluster.nodes["a"].client, "world.get", "http")
            players[2]("open", url_of(cluster))
            self.assertEqual([players[2]("tick", id)["time"] for id in ids * 2], [1, 1, 2, 2])
            self.assertEqual(count(cluster.nodes["a"].client, "world.get", "http") - before, 2)


class Batches(unittest.TestCase):
    def test_a_batch_is_split_by_node_and_joined_in_order(self):
        url = url_of(cluster)
        for follows in (True, False):
            a, b = (node.ask("POST", "/v1/worlds", {})["id"] for node in cluster.nodes.values())
            ids = [b, a, "z.down", b, "a.no"]
            items = [{"world": id, "dt": dt} for dt, id in enumerate(ids, 1)]
            before = count(cluster.nodes["b"].client, "ticks", "nng")
            with downrange.Client(url, follow_nodes=follows, timeout=10, attempts=1) as client:
                for _ in range(2):
                    outcomes = client.ticks(ticks=items, idempotency_key=b)["ticks"]
                    self.assertEqual([each["world"] for each in outcomes], ids)
                    self.assertEqual([each["result"]["time"] if "result" in each
                                      else each["error"]["code"] for each in outcomes],
                                     [1, 2, "unavailable", 5, "not_found"])
            self.assertEqual(count(cluster.nodes["b"].client, "ticks", "nng") - before, 2 * follows)

    def test_a_fleet_plays_across_nodes_as_on_one(self):
        fleets = [Fleet(40, url=url_of(cluster), follow_nodes=False),
                  Fleet(40, url=url_of(cluster)), Fleet(40, url=url_of(cluster.nodes["a"]))]
        for fleet in fleets:
            self.addCleanup(fleet.close)
            fleet.play(None, {place: place for place in range(40)})
            fleet.play([[(1, 1, 1)] * 3] * 40, {3: 99})
            self.assertEqual(fleet.episodes.actors.tolist(), fleets[0].episodes.actors.tolist())
        self.assertEqual({fleets[0].world(place).id[0] for place in range(40)}, {"a", "b"})

    def test_a_batch_reaches_a_node_that_is_called_without_a_proxy(self):
        with downrange.Client(url_of(cluster.nodes["a"]), follow_nodes=False, timeout=10) as client:
            outcomes = client.ticks(ticks=[{"world": client.world_create()["id"], "dt": 2}])
            self.assertEqual(outcomes["ticks"][0]["result"]["time"], 2)


if __name__ == "__main__":
    unittest.main()
