#!/usr/bin/python3
"""Packed calls to the real daemon, over both transports. SEED=n repeats or varies the play."""

import http.client
import json
import os
import random
import socket
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(TOP), str(TOP / "clients/python")]

from downrange import wire  # noqa: E402
from proto.generator import collect, packed_golden, packed_layout  # noqa: E402

SCHEMA = collect.load()
SEED = int(os.environ.get("SEED", 1))
WEAPONS = ["ak47", "shotgun", "railgun", "rocket_launcher", "grenade_launcher", "spell_staff"]
ACTORS = 8


def pack(**vector):
    return packed_golden.pack(SCHEMA, vector)


def status_of(frame):
    magic, _, _, size, status = struct.unpack_from(packed_layout.HEADER_FORMAT, frame)[:5]
    assert (magic, size) == (packed_layout.MAGIC, len(frame)), frame[:200]
    return status


class Http:
    def __init__(self, url):
        self.link = http.client.HTTPConnection(url.removeprefix("http://"), timeout=60)
        self.response = None

    def ask(self, verb, path, body=None, headers=None):
        url = "/v1/ticks" if path.endswith("/ticks") else f"/v1/worlds{path}"
        self.link.request(verb, url, body, headers or {})
        self.response = self.link.getresponse()
        return self.response.read()

    def packed(self, method, world, frame, headers=None):
        answer = self.ask("POST", f"/{world}/{method}", frame, headers)
        assert self.response.getheader("Content-Type") == packed_layout.MEDIA_TYPE, answer
        assert self.response.status == status_of(answer)
        return answer

    def json(self, method, world, params):
        body = json.loads(self.ask("POST", f"/{world}/{method}", json.dumps(params)))
        return {"result" if self.response.status == 200 else "error": body}


class Nng:
    def __init__(self, url):
        self.link = socket.create_connection(("127.0.0.1", int(url.rsplit(":", 1)[1])), 60)
        self.link.sendall(b"\0SP\0\0\x30\0\0")
        self.stream = self.link.makefile("rb")
        self.stream.read(8)

    def packed(self, method, world, frame):
        self.link.sendall(struct.pack(">QI", len(frame) + 4, 1 << 31) + frame)
        return self.stream.read(struct.unpack(">Q", self.stream.read(8))[0])[4:]

    def json(self, method, world, params):
        request = {"method": method, "world": world, "params": params}
        return json.loads(self.packed(method, world, json.dumps(request).encode()))


class Play(random.Random):
    """Requests that use every part of the format, with some impossible values among them."""

    def some(self, chance, **fields):
        return {name: value for name, value in fields.items() if self.random() < chance}

    def several(self, make, most):
        return [make() for _ in range(self.randint(0, most))]

    def someone(self):
        return self.randint(1, ACTORS + 1)

    def flag(self):
        return self.random() < 0.5

    def place(self, height=0):
        return [self.uniform(-8, 8), self.uniform(-8, 8), self.uniform(0, height)]

    def heading(self):
        return self.place(1) if self.random() < 0.95 else [0, 0, 0]

    def lane(self):
        return self.some(0.4, radius=self.choice([-1, 0.2, 2]), lookahead=self.random(),
                         allow_grazing=self.flag(), unset=["overshoot", "radius"])

    def shape(self):
        return {**self.some(0.7, zone=self.choice(["head", "bras gauche é"])), **self.choice([
            {"sphere": {"center": [0, 0, 1.5], "radius": self.random()}},
            {"capsule": {"a": [0, 0, 0.2], "b": [0, 0, 1.4], "radius": 0.4}},
            {"box": {"half_size": [0.5, 0.5, 2]}},
        ])}

    def bone(self):
        """In eighths, which 32 bits hold exactly."""
        return self.some(0.8, position=[self.randint(-8, 8) / 8 for _ in range(3)],
                         rotation=[self.randint(0, 2) / 8 for _ in range(4)])

    def actor(self, number):
        weapons = self.sample(WEAPONS, 2)
        arms = {"weapons": weapons, "held": weapons[1], "inventory": {
            name: self.some(0.7, ammo=self.randint(0, 1), reserve=self.randint(-1, 9))
            for name in weapons}}
        return {
            "id": number, **self.some(0.7, position=self.place(), aim=self.heading()),
            **(arms if self.random() < 0.1 else {}), **self.some(0.2, respawn=True),
            **self.some(0.3, bones=self.several(self.bone, 4)),
            **self.some(0.04, name="Zoë \"x\"", team=self.randint(-1, 1), ai=self.flag(),
                        lane=self.lane(), rewind=self.random(), velocity=self.place(),
                        rotation=[0, 0, self.random(), 1], shapes=self.several(self.shape, 3),
                        body=self.choice(["human_hitboxes", "nobody"]), mount=self.someone(),
                        health=self.uniform(0, 200), armor=50, protected=self.flag(),
                        muzzle=[0, 0, 1], fire_rate_scale=2, emoting=self.flag(),
                        derived_velocity=[1, 2, 3],
                        unset=self.sample(["team", "shapes", "lane", "emoting", "last_lane"], 2)),
        }

    def obstacle(self):
        return {"id": self.randint(1, 4), "center": self.place(1), "half_size": [0.1, 2, 2],
                **self.some(0.5, material="plywood", rotation=[0, 0, 1, 2], unset=["material"])}

    def mark(self):
        return self.choice([{"target": self.someone()}] * 3 + [{"point": self.place(2)}])

    def shot(self):
        return {"actor": self.someone(), **self.choice([self.mark(), {"aim": self.heading()}]),
                **self.some(0.15, mode=1, arc="high", lock=self.someone(), rewind=0.1, zone="head",
                            prediction=self.randint(-99, 99), only_if_clear=True)}

    def command(self):
        return self.choice([{"do": "fire", **self.shot()}, {"do": "press", **self.shot()}, {
            "actor": self.someone(), **self.choice([
                {"do": "release"}, {"do": "reload"}, {"do": "damage", "amount": 10, "at": 1},
                {"do": self.choice(["switch", "give"]), "weapon": self.choice(WEAPONS), "ammo": 5},
                {"do": "spawn", "bullet": "poison_flask", "origin": self.place(2), **self.mark()},
            ])}])

    def query(self):
        return {"shooter": self.someone(), **self.mark(), **self.some(
            0.15, origin=self.place(2), weapon="ak47", flight=True, advice=False, lane=self.lane(),
            ignore=self.several(self.someone, 3))}

    def ray(self):
        return {"origin": self.place(2), "direction": self.heading(), **self.some(
            0.4, range=self.uniform(-1, 20), radius=0.5, rewind=0.2, ignore=[self.someone()])}

    def tick(self):
        return {
            "dt": self.uniform(-0.01, 0.2),
            "actors": [self.actor(n) for n in range(1, ACTORS + 1) if self.random() < 0.6],
            **self.some(0.9, commands=self.several(self.command, 5),
                        lanes=self.several(self.query, 5)),
            **self.some(0.1, obstacles=self.several(self.obstacle, 2), remove_obstacles=[1, 2],
                        remove_actors=[ACTORS], event_types=["shot", "hit", "overload"]),
            **self.some(0.02, after=self.randint(0, 500), resync=True),
        }

    def call(self):
        method = self.choice(["tick"] * 5 + ["fire", "lanes", "trace", "sight", "odds", "threats"])
        who, other = self.randint(1, ACTORS), self.randint(1, ACTORS)
        return method, {"tick": self.tick, "fire": self.shot,
                        "sight": lambda: {"sights": [{"actor": who, "fov": 200}]},
                        "odds": lambda: {"odds": [{"shooter": who, "target": other, "samples": 4}]},
                        "threats": lambda: {"threats": [{"actor": who}, {"actor": other}]},
                        "lanes": lambda: {"lanes": self.several(self.query, 6)},
                        "trace": lambda: {"rays": self.several(self.ray, 6)}}[method]()


class Packed(unittest.TestCase):
    def setUp(self):
        self.log = self.enterContext(tempfile.TemporaryFile("w+"))
        self.daemon = subprocess.Popen(
            [os.environ["DOWNRANGED"], "--http", "127.0.0.1:0", "--nng", "tcp://127.0.0.1:0",
             "--max-request-bytes", "65536"],
            stdout=subprocess.PIPE, stderr=self.log, text=True)
        self.addCleanup(self.stop)
        urls = dict(word.split("=", 1) for word in self.daemon.stdout.readline().split()[1:])
        self.http, self.nng = Http(urls["http"]), Nng(urls["nng"])
        for closing in (self.http.link, self.nng.stream, self.nng.link):
            self.addCleanup(closing.close)
        self.create("arena")

    def stop(self):
        self.daemon.terminate()
        self.daemon.communicate()
        self.log.seek(0)
        self.assertEqual(self.daemon.returncode, 0, self.log.read())

    def create(self, name):
        actors = [{"id": n, "team": n % 2, "position": [2 * n, n % 3, 0],
                   "weapons": [WEAPONS[n % len(WEAPONS)]]} for n in range(1, ACTORS + 1)]
        self.http.ask("POST", "", json.dumps({"name": name, "seed": SEED, "actors": actors}))
        self.assertEqual(self.http.response.status, 201)

    def state(self, world):
        return {name: value for name, value in json.loads(self.http.ask("GET", f"/{world}")).items()
                if name not in ("id", "epoch")}

    def refused(self, answer, status, words):
        self.assertEqual(status_of(answer), status, answer)
        self.assertIn(words.encode(), answer)

    def test_packed_and_json_give_the_same_answers_and_the_same_world(self):
        print(f"SEED={SEED}")
        self.create("twin")
        play, seen = Play(SEED), set()
        epoch = json.loads(self.http.ask("GET", "/arena"))["epoch"]
        for _ in range(300):
            method, params = play.call()
            wanted = play.choice([self.http, self.nng]).json(method, "twin", params)
            if "epoch" in wanted.get("result", {}):
                wanted["result"]["epoch"] = epoch
            frame = pack(method=method, world="arena", params=params)
            got = play.choice([self.http, self.nng]).packed(method, "arena", frame)
            self.assertEqual(got, pack(method=method, **wanted), (method, params, wanted))
            result = wanted.get("result", {})
            seen |= {event["type"] for event in result.get("events", [])}
            seen |= {name for name, value in result.items() if value}
        self.assertEqual(self.state("arena"), self.state("twin"))
        self.assertLessEqual({"shot", "hit", "prediction", "rejected", "hits"}, seen)

    def test_a_packed_batch_is_answered_as_one_in_json(self):
        self.create("twin")
        play = Play(SEED)
        epoch = json.loads(self.http.ask("GET", "/arena"))["epoch"]
        for _ in range(60):
            items = [{"world": play.choice(["twin"] * 4 + ["gone"]), **play.tick()}
                     for _ in range(play.randint(0, 4))]
            wanted = play.choice([self.http, self.nng]).json("ticks", None, {"ticks": items})
            for item, outcome in zip(items, wanted["result"]["ticks"]):
                if item["world"] == "twin":
                    item["world"] = outcome["world"] = "arena"
                outcome.get("result", {})["epoch"] = epoch
            frame = pack(method="ticks", params={"ticks": items})
            got = play.choice([self.http, self.nng]).packed("ticks", None, frame)
            self.assertEqual(got, pack(method="ticks", **wanted), (items, wanted))
        self.assertEqual(self.state("arena"), self.state("twin"))

    def test_a_bad_item_of_a_batch_fails_alone_and_a_repeat_runs_nothing(self):
        items = [{"world": "arena", "dt": 1}, {"world": "arena", "dt": float("nan")}, {"dt": 1},
                 {"world": "arena", "if_epoch": 1}, {"world": "arena", "dt": 2}]
        frame = pack(method="ticks", key="k", params={"ticks": items})
        first = self.nng.packed("ticks", None, frame)
        outcomes = wire.decode("ticks", first)["ticks"]
        self.assertEqual([each["result"]["time"] if "result" in each else each["error"]["pointer"]
                          for each in outcomes], [1, "/dt", "/world", "/if_epoch", 3])
        self.assertEqual(self.http.packed("ticks", None, frame), first)
        for size in range(4, len(frame)):
            self.refused(self.nng.packed("ticks", None, frame[:size]), 400, "malformed")
        named = pack(method="ticks", world="arena", params={"ticks": items})
        self.refused(self.nng.packed("ticks", None, named), 422, "takes no world")
        self.assertEqual(self.state("arena")["time"], 3)

    def test_a_brief_deletion_leaves_out_the_last_state(self):
        gone = json.loads(self.http.ask("DELETE", "/arena?brief=true"))
        self.assertEqual((gone["id"], gone["actors"], "hash" in gone), ("arena", [], False))
        self.assertEqual(self.state("arena")["code"], "not_found")

    def test_every_golden_request_is_answered(self):
        for link in (self.http, self.nng):
            for source in sorted(TOP.glob("proto/golden/*_request.json")):
                frame = bytes.fromhex(source.with_suffix(".hex").read_text())
                self.http.ask("DELETE", "/arena")
                self.create("arena")
                answer = link.packed(json.loads(source.read_bytes())["method"], "arena", frame)
                self.assertEqual(status_of(answer), 200, (source.name, answer))

    def test_a_bad_frame_gets_a_packed_problem_and_changes_nothing(self):
        def tick(world="arena", **params):
            return pack(method="tick", world=world, params={"dt": 1, **params})

        before, sound = self.state("arena"), tick(actors=[{"id": 1, "name": "x"}])
        for link in (self.http, self.nng):
            for size in range(4, len(sound)):
                self.refused(link.packed("tick", "arena", sound[:size]), 400, "malformed")
            for frame, status, words in (
                (sound[:4] + b"\2" + sound[5:], 400, "packed version 2"),
                (sound[:6] + b"\x63" + sound[7:], 404, "operation number 99"),
                (tick(dt=float("nan")), 422, "/dt"),
                (tick(remove_actors=[1] * 9000), 413, "max_request_bytes"),
            ):
                self.refused(link.packed("tick", "arena", frame), status, words)
            self.refused(link.packed("tick", "gone", tick("gone")), 404, "no world")
        self.refused(self.nng.packed("tick", None, tick(None)), 422, "needs a world")
        self.assertEqual(self.state("arena"), before)

    def test_a_repeat_under_a_key_runs_nothing_on_either_transport(self):
        frame = pack(method="tick", world="arena", key="k", token="t", params={"dt": 1})
        first = self.nng.packed("tick", "arena", frame)
        self.assertEqual(self.nng.packed("tick", "arena", frame), first)
        self.assertEqual(self.http.packed("tick", "arena", frame), first)
        self.assertEqual(self.http.response.getheader("Idempotent-Replayed"), "true")
        other = pack(method="tick", world="arena", key="k", token="t", params={"dt": 2})
        self.refused(self.nng.packed("tick", "arena", other), 422, "key")
        answer = self.http.ask("POST", "/arena/tick", '{"dt": 1}', {"Idempotency-Key": "k"})
        self.assertEqual(json.loads(answer)["status"], 422)
        self.assertEqual(self.state("arena")["time"], 1)

    def test_a_repeat_has_the_same_values_whatever_its_epoch(self):
        def tick(x=1, name="ak47", **more):
            actor = {"id": 1, "position": [x, 0, 0], "weapons": [name]}
            frame = pack(method="tick", world="arena", key="k", params={"actors": [actor], **more})
            return self.nng.packed("tick", "arena", frame)
        first = tick(dt=1)
        epoch = json.loads(self.http.ask("GET", "/arena"))["epoch"]
        self.assertEqual(tick(dt=1, if_epoch=epoch), first)
        for other in tick(dt=1, x=2), tick(dt=1, name="pistol"), tick(time=1):
            self.refused(other, 422, "key")
        self.assertEqual(self.state("arena")["time"], 1)

    def test_over_http_the_frame_must_agree_with_the_path_and_headers(self):
        bare, key = pack(method="tick", params={"dt": 1}), {"Idempotency-Key": "k"}
        first = self.http.packed("tick", "arena", bare, key)
        self.assertEqual(self.http.packed("tick", "arena", bare, key), first)
        self.refused(self.http.packed("lanes", "arena", bare), 422, "is for tick")
        self.refused(self.http.packed("preview", "arena", bare), 422, "is for tick")
        for labels, words in (({"world": "other"}, "/world"), ({"key": "other"}, "/key")):
            frame = pack(method="tick", params={"dt": 1}, **labels)
            self.refused(self.http.packed("tick", "arena", frame, key), 422, words)
        self.assertEqual(self.state("arena")["time"], 1)


if __name__ == "__main__":
    unittest.main()
