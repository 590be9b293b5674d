"""The clients of the soak: each sends random calls, and notes what it was told in one Ledger."""

import collections
import http.client
import json
import random
import struct
import sys
import threading
from pathlib import Path

from child import Http, Nng

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from proto.generator import collect, packed_golden, packed_layout  # noqa: E402

SCHEMA = collect.load()
TOKEN = "soak-0123456789abcdef0123456789abcdef"
RATE = 16  # Every tick is 1/16 s, so a world's time counts its ticks exactly.
LASTING = [f"lasting{n}" for n in range(4)]
PASSING = [f"passing{n}" for n in range(12)]
FIGHT = {
    "rules": {"track_health": False},
    "arsenal": {
        "bullets": {"slow": {"speed": 20, "lifetime": 1, "attack": {"damage": 1}}},
        "weapons": {"gun": {"modes": [{"bullet": "slow", "spread": {"base": 3}}]}},
    },
    "actors": [{"id": 1, "weapons": ["gun"]}, {"id": 2, "position": [8, 0, 0]}],
}
TICK = {"dt": 1 / RATE, "commands": [{"actor": 1, "do": "press"}],
        "lanes": [{"shooter": 1, "target": 2}]}
ROUTES = {
    **{method: (verb, "/v1/worlds/{}" + tail) for method, (verb, tail) in Http.ROUTES.items()},
    "world.get": ("GET", "/v1/worlds/{}"), "view": ("POST", "/v1/worlds/{}/view"),
    "world.create": ("POST", "/v1/worlds"), "world.list": ("GET", "/v1/worlds"),
    "ticks": ("POST", "/v1/ticks"), "dump": ("GET", "/v1/dump"),
}


class Ledger:
    """All that the daemon has said yes to. Lists, since appending needs no lock."""

    def __init__(self):
        self.stopping = threading.Event()
        self.ticks = {world: [] for world in LASTING}
        self.arrivals, self.departures, self.done = [], [], []

    def worlds(self):
        """How many of each name were created and not deleted."""
        alive = collections.Counter(LASTING + self.arrivals)
        alive.subtract(self.departures)
        return {name: count for name, count in alive.items() if count}


class Stopped(Exception):
    """The daemon said that it is stopping."""


def unpack_tick(frame):
    status, _, body = struct.unpack_from(packed_layout.HEADER_FORMAT, frame)[4:7]
    if status != 200:
        return {"status": status, "detail": frame.decode(errors="replace")}
    time_at = body + packed_layout.SECTION_SIZE + packed_layout.MASK_SIZE
    return {"time": struct.unpack_from("<d", frame, time_at)[0]}


class Caller:
    """Even numbers call over HTTP, and odd ones over nng."""

    def __init__(self, daemon, ledger, number, seed):
        self.daemon, self.ledger, self.number = daemon, ledger, number
        self.dice = random.Random(f"{seed} {number}")
        self.link = (Http, Nng)[number % 2](daemon)
        self.keys = 0

    def new_key(self):
        self.keys += 1
        return f"{self.number}-{self.keys}" if self.dice.random() < 0.5 else None

    def send(self, method, world, params, key, packed):
        if packed:
            params = packed_golden.pack(SCHEMA, {"method": method, "world": world, "key": key,
                                                 "token": TOKEN, "params": params})
        if isinstance(self.link, Nng):
            return (unpack_tick(self.link.exchange(params)) if packed
                    else self.link.call(method, world, params, key, TOKEN))
        verb, path = ROUTES[method]
        reply = self.link.send(verb, path.format(world), params, key, TOKEN)[1]
        return unpack_tick(reply) if packed else reply

    def accept(self, reply, may_be):
        """The reply, or None for a refusal that the other clients can account for."""
        if "status" not in reply:
            return reply
        if reply["status"] == 503 and "stopping" in reply["detail"]:
            raise Stopped
        assert reply["status"] in may_be, reply
        return None

    def ask(self, method, world=None, params=None, key=None, packed=False, may_be=(404, 429)):
        return self.accept(self.send(method, world, params, key, packed), may_be)

    def note_tick(self, world, reply):
        if reply and world in LASTING:
            self.ledger.ticks[world].append(reply["time"] * RATE)

    def tick(self, packed=False):
        world, key = self.dice.choice(LASTING * 3 + PASSING), self.new_key()
        refusals = (429,) if world in LASTING else (404, 429)
        reply = self.ask("tick", world, TICK, key, packed, refusals)
        self.note_tick(world, reply)
        if reply and key and world in LASTING:
            again = self.send("tick", world, TICK, key, packed)
            assert self.accept(again, (409,)) in (reply, None), (reply, again)
        return reply

    def packed_tick(self):
        return self.tick(packed=True)

    def batch(self):
        worlds = self.dice.choices(LASTING + PASSING, k=6)
        reply = self.ask("ticks", None, {"ticks": [{"world": w, **TICK} for w in worlds]},
                         self.new_key(), may_be=())
        for world, outcome in zip(worlds, reply["ticks"], strict=True):
            assert "result" in outcome or (outcome["error"]["status"], world in LASTING) == (
                404, False), outcome
            self.note_tick(world, outcome.get("result"))
        return reply

    def arrive(self, method, world, params):
        reply = self.ask(method, world, {"name": self.dice.choice(PASSING), **params},
                         self.new_key(), may_be=(404, 409, 429))
        if reply:
            self.ledger.arrivals.append(reply["id"])
        return reply

    def create(self):
        clock = self.dice.choice([{}, {"record": True}, {"idle_timeout": 3600}])
        return self.arrive("world.create", None, FIGHT | clock)

    def fork(self):
        return self.arrive("world.fork", self.dice.choice(LASTING + PASSING), {})

    def delete(self):
        reply = self.ask("world.delete", self.dice.choice(PASSING), key=self.new_key())
        if reply:
            self.ledger.departures.append(reply["id"])
        return reply

    def tune(self):
        change = {"arsenal": {"bullets": {"slow": {"speed": self.dice.uniform(10, 30)}}}}
        return self.ask("world.update", self.dice.choice(LASTING + PASSING), change)

    def look(self):
        world = self.dice.choice(LASTING + PASSING)
        return self.ask(*self.dice.choice([("world.get", world), ("world.list",), ("dump",),
                                           ("view", world, {"record_lanes": True})]))

    ACTS = [tick] * 5 + [packed_tick] * 5 + [batch, create, fork, delete, delete, tune, look]

    def act(self):
        act = self.dice.choice(self.ACTS)
        if act(self):
            self.ledger.done.append((act.__name__, type(self.link).__name__))

    def run(self):
        """Until the daemon stops. A timeout is a hang, and is never excused."""
        try:
            while True:
                self.act()
        except (Stopped, ConnectionError, http.client.HTTPException):
            if not self.ledger.stopping.is_set():
                raise
        finally:
            self.link.close()


class Listener(Caller):
    """Follows one stream after another: to its end, or hanging up in the middle."""

    def __init__(self, daemon, ledger, number, seed):
        super().__init__(daemon, ledger, 2 * number, seed)

    def act(self):
        self.link.close()
        world = self.dice.choice(LASTING + PASSING)
        self.link.connection.request("GET", f"/v1/worlds/{world}/stream",
                                     headers={"Authorization": f"Bearer {TOKEN}"})
        with self.link.connection.getresponse() as response:
            if response.status != 200:
                self.accept(json.load(response), (404, 429))
            else:
                self.follow(response, patience=self.dice.randint(5, 200))

    def follow(self, response, patience):
        kind, seq = None, None
        for line in response:
            if line.startswith(b"event:"):
                kind = line.split()[1].decode()
            if not line.startswith(b"data:"):
                continue
            data = json.loads(line[5:])
            if kind == "end" or (patience := patience - 1) < 0:
                self.ledger.done.append(("stream", "Http"))
                return
            if kind is None:
                assert data["seq"] == seq + 1, (seq, data)
            elif kind == "missed":
                assert data["after"] == seq, (seq, data)
            seq = data["seq"] if kind is None else data["after"] + data.get("missed", 0)
            kind = None
        raise ConnectionResetError("the stream had no `end`")
