#!/usr/bin/python3
"""The Python client against the daemon, directly and through proxies that misbehave."""

import array
import email.utils
import sys
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import rig

sys.path.insert(0, str(rig.TOP / "clients/python"))
import downrange  # noqa: E402

FIRE = [{"actor": 1, "do": "fire"}]


class ClientTest(rig.DaemonTest):
    def setUp(self):
        self.client = self.connect(self.tcp)
        self.world = self.client.world(self.client.world_create(**rig.DUEL)["id"])

    def connect(self, url, **options):
        options = {"http_url": self.http, "timeout": rig.PATIENCE, **options}
        return self.enterContext(downrange.Client(url, **options))

    def through(self, *script, **options):
        self.relay = self.proxy(*script)
        return self.connect(self.relay.url, **options).world(self.world.id)

    def rounds_spent(self):
        self.world.tick(dt=1)
        return 30 - self.world.get()["actors"][0]["weapon_status"]["ammo"]


class Calls(ClientTest):
    def test_the_four_hot_calls_travel_packed(self):
        world = self.through()
        self.assertEqual(world.tick(dt=0.5, actors=[{"id": 2, "position": (8, 0, 0)}])["time"], 0.5)
        self.assertTrue(world.lanes(lanes=[{"shooter": 1, "target": 2}])["lanes"][0]["can_fire"])
        hit, = world.trace(rays=[{"origin": (2, 0, 1), "direction": (1, 0, 0)}])["hits"]
        self.assertAlmostEqual(hit["distance"], 8 - 2 - 0.34)
        events = world.fire(actor=1, target=2)["events"]
        self.assertEqual([e["health"] for e in events if e["type"] == "hit"], [75])
        self.assertEqual([request[:4] for request in self.relay.requests], [b"DRPK"] * 4)
        self.assertEqual(self.relay.connections, 1)

    def test_packed_events_equal_those_in_json(self):
        events = self.world.tick(dt=0.1, commands=FIRE)["events"]
        self.assertGreater(len(events), 3)
        self.assertEqual(events, self.world.events(after=0)["events"])

    def test_ipc(self):
        world = self.connect(self.ipc).world(self.world.id)
        self.assertTrue(world.fire(actor=1)["accepted"])
        self.assertEqual(world.dump()["shots"], 1)

    def test_an_actor_that_was_read_can_be_sent_again_packed(self):
        reply = self.through().tick(actors=self.world.get()["actors"])
        self.assertEqual((reply["rejected"], self.relay.requests[0][:4]), ([], b"DRPK"))

    def test_other_spellings_reach_the_daemon_as_json(self):
        self.world.tick(actors=[{"id": 1, "position": {"x": 1, "y": 2, "z": 3}},
                                {"id": 2.0, "position": array.array("d", [4, 5, 6]), "aim": None}])
        self.assertEqual([actor["position"] for actor in self.world.get()["actors"]],
                         [[1, 2, 3], [4, 5, 6]])

    def test_a_wrong_field_is_named_by_the_daemon(self):
        for name, value in (("postion", [0, 0, 0]), ("ai", "false"), ("weapons", "gun"),
                            ("position", [0, 0])):
            with self.subTest(name), self.assertRaises(downrange.Invalid) as caught:
                self.world.tick(actors=[{"id": 1, name: value}])
            self.assertEqual(caught.exception.pointer, f"/actors/0/{name}")

    def test_a_broken_coordinate_rejects_only_its_entry(self):
        actors = [{"id": 1, "position": [float("nan"), 0, 0]}, {"id": 2}]
        batch, = self.client.ticks(ticks=[{"world": self.world.id, "actors": actors}])["ticks"]
        for reply in (self.world.tick(actors=actors), batch["result"]):
            self.assertEqual([each["pointer"] for each in reply["rejected"]],
                             ["/actors/0/position"])

    def test_problems_have_their_own_classes(self):
        self.assertRaises(downrange.NotFound, self.client.world("nowhere").tick)
        self.assertRaises(downrange.Exists, self.client.world_create, name=self.world.id)
        self.assertRaises(downrange.TimeReversed, self.world.tick, time=-1)
        self.assertRaises(downrange.NotFound, self.client.call, "no.such.method")
        self.assertRaises(downrange.NotFound, self.client.world("no/where").snapshot_get)

    def test_a_level_is_uploaded_and_stops_a_ray(self):
        self.assertEqual(self.client.level_put("yard", rig.YARD.read_bytes())["triangles"], 20)
        world = self.client.world(self.client.world_create(level="yard")["id"])
        hit, = world.trace(rays=[{"origin": (0, 0, 2), "direction": (0, 0, -1)}])["hits"]
        self.assertEqual((hit["kind"], hit["distance"]), ("map", 2))

    def test_a_file_over_the_limit_is_too_large(self):
        self.assertRaises(downrange.TooLarge, self.client.level_put, "big", bytes(16 << 20))

    def test_a_snapshot_restores_the_same_world(self):
        self.world.fire(actor=1)
        copy = self.client.world_restore(self.world.snapshot_get(), name="restored")
        self.assertEqual(copy["id"], "restored")
        self.assertEqual(self.client.world("restored").get()["hash"], self.world.get()["hash"])

    def test_threads_share_a_client(self):
        with ThreadPoolExecutor(4) as pool:
            times = pool.map(lambda _: self.world.tick(dt=1)["time"], range(100))
            self.assertEqual(sorted(times), list(range(1, 101)))

    def test_a_newer_daemon_is_understood(self):
        world = self.through(rig.golden("tick_newer_reply"), b'{"result": {"shots": 3, "new": 1}}')
        self.assertEqual([event["type"] for event in world.tick()["events"]], [1000, "death"])
        self.assertEqual(world.dump(), {"shots": 3, "new": 1})


class Failures(ClientTest):
    def test_a_connection_lost_after_fire_spends_one_round(self):
        reply = self.through("drop", "half").fire(actor=1)
        self.assertIn("shot", [event["type"] for event in reply["events"]])
        self.assertEqual((len(self.relay.requests), self.rounds_spent()), (3, 1))

    def test_a_connection_lost_after_a_tick_spends_one_round(self):
        self.assertEqual(self.through("drop").tick(dt=1, commands=FIRE)["time"], 1)
        self.assertEqual((len(self.relay.requests), self.rounds_spent()), (2, 1))

    def test_two_equal_calls_spend_two_rounds(self):
        self.world.fire(actor=1)
        self.world.fire(actor=1)
        self.assertEqual(self.rounds_spent(), 2)

    def test_a_json_change_runs_once(self):
        self.assertEqual(self.through("drop").delete()["id"], self.world.id)

    def test_a_timeout_gives_the_key_with_which_to_try_again(self):
        with self.assertRaisesRegex(downrange.NoAnswer, "timed out") as caught:
            self.through("swallow", "swallow", timeout=0.3, attempts=2).fire(actor=1)
        self.assertTrue(caught.exception.may_have_run)
        self.assertTrue(self.world.fire(actor=1, idempotency_key=caught.exception.key)["accepted"])
        self.assertEqual(self.rounds_spent(), 1)

    def test_a_stale_reply_is_skipped(self):
        world = self.through("pass", "stale")
        self.assertEqual([world.tick(dt=1)["time"] for _ in range(3)], [1, 2, 3])
        self.assertEqual(len(self.relay.requests), 3)

    def test_busy_and_unavailable_are_tried_again(self):
        world = self.through(rig.refusal(429, "busy"), rig.refusal(503, "unavailable"))
        self.assertTrue(world.fire(actor=1)["accepted"])
        self.assertEqual(self.relay.requests, self.relay.requests[:1] * 3)

    def test_a_lasting_refusal_is_raised(self):
        busy = rig.refusal(429, "busy")
        self.assertRaises(downrange.Busy, self.through(busy, busy, attempts=2).tick)
        self.assertRaises(downrange.OverLimit, self.through(rig.refusal(429, "over_limit")).tick)
        with self.assertRaises(downrange.Problem) as caught:
            self.through(rig.refusal(418, "newer")).tick()
        self.assertEqual((caught.exception.code, caught.exception.detail), ("newer", "scripted"))

    def test_a_refusal_after_a_lost_answer_is_not_taken_for_nothing_ran(self):
        with self.assertRaises(downrange.NoAnswer) as caught:
            self.through("drop", rig.refusal(429, "busy"), attempts=2).fire(actor=1)
        self.assertTrue(caught.exception.may_have_run)

    def test_no_daemon(self):
        url = self.dead_url()
        client = self.connect(url, http_url=url.replace("tcp", "http"), attempts=2)
        for call in (client.info, client.livez):
            with self.assertRaisesRegex(downrange.NoAnswer, "no Downrange daemon answers at .*"
                                        "refused.*Is downranged running") as caught:
                call()
            self.assertFalse(caught.exception.may_have_run)

    def test_nonsense_is_a_protocol_error(self):
        self.assertRaises(downrange.ProtocolError, self.through(b"<html>").dump)
        self.assertRaisesRegex(ValueError, "tcp://HOST:PORT", downrange.Client, "ws://host:1")

    def test_an_upload_is_repeated_under_one_key(self):
        snapshot, before = self.world.snapshot_get(), len(self.client.world_list()["worlds"])
        relay = self.http_proxy(b"HTTP/1.0 503 No\r\n\r\n<html>", "drop", "half")
        self.connect(self.tcp, http_url=relay.url, token="t0").world_restore(snapshot)
        self.assertEqual(relay.requests, relay.requests[:1] * 4)
        self.assertIn(b"Authorization: Bearer t0", relay.requests[0])
        self.assertEqual(len(self.client.world_list()["worlds"]), before + 1)

    def test_the_time_for_retries_ends(self):
        began = time.monotonic()
        self.assertRaises(downrange.NoAnswer, self.connect(self.dead_url(), retry_for=0.4).info)
        self.assertGreaterEqual(time.monotonic() - began, 0.4)

    def test_a_retry_after_beyond_that_time_is_the_callers_to_wait_out(self):
        in_an_hour = email.utils.formatdate(time.time() + 3600, usegmt=True)
        for header, options in (("3600", {}), (in_an_hour, {}), ("3600", {"attempts": 9})):
            relay = self.http_proxy(rig.come_back(header))
            with self.assertRaises(downrange.Unavailable) as caught:
                self.connect(relay.url, http_url=None, **options).info()
            self.assertAlmostEqual(caught.exception.retry_after, 3600, delta=rig.PATIENCE)

    def test_to_readyz_a_refusal_is_the_answer(self):
        relay = self.http_proxy(rig.come_back("1"))
        self.assertRaises(downrange.Unavailable, self.connect(self.tcp, http_url=relay.url).readyz)


class Epochs(ClientTest):
    """What tests/client_recovery cannot ask of every client."""

    def test_a_repeat_under_a_key_is_the_same_request_whatever_was_learnt_meanwhile(self):
        client = self.connect(self.tcp)
        world, other = client.world(self.world.id), client.world_create()["id"]
        batch = [{"world": id, "dt": 1} for id in (world.id, other)]
        for _ in range(2):
            outcomes = client.ticks(ticks=batch, idempotency_key=world.id)["ticks"]
            self.assertEqual([each["result"]["time"] for each in outcomes], [1, 1])
        for _ in range(2):
            self.assertEqual(world.delete(idempotency_key=other)["time"], 1)

    def test_a_key_can_be_repeated_by_a_client_that_knows_more_or_less(self):
        def stranger():
            return self.connect(self.tcp).world(self.world.id)
        times = [world.tick(dt=1, idempotency_key=key)["time"] for key, world in (
            ("a", self.world), ("a", stranger()), ("b", stranger()), ("b", self.world))]
        self.assertEqual(times, [1, 1, 2, 2])
        for world in (self.world, stranger()):
            with self.assertRaisesRegex(downrange.Invalid, "different request"):
                world.tick(dt=2, idempotency_key="a")

    def test_a_key_of_ones_own_is_guarded_too_and_a_restore_carries_on(self):
        mine = self.world.snapshot_get()
        self.connect(self.tcp).world(self.world.id).snapshot_put(mine)
        self.assertRaises(downrange.Replaced, self.world.tick, dt=1, idempotency_key="a")
        epoch = self.world.snapshot_put(mine)["epoch"]
        self.assertEqual(self.world.tick(dt=1, idempotency_key="a")["epoch"], epoch)

    def test_only_so_many_worlds_are_remembered(self):
        with mock.patch.object(downrange.epochs, "MOST_WORLDS", 2):
            second = self.client.world(self.client.world_create()["id"])
            self.world.tick()
            self.client.world_create()
        for world in (self.world, second):
            self.connect(self.tcp).world(world.id).snapshot_put(world.snapshot_get())
        self.assertRaises(downrange.Replaced, self.world.tick)
        self.assertEqual(second.tick(dt=1)["time"], 1)


if __name__ == "__main__":
    unittest.main()
