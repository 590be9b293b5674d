#!/usr/bin/python3
"""Measures what state.md and operations.md say of syncs, neighbours, recordings and recovery.

`make measure-durability` runs all of it; ARGS picks parts. Data folders are made in $TMPDIR.
"""

import json
import math
import multiprocessing
import os
import random
import select
import struct
import sys
import tempfile
import time
from contextlib import closing, contextmanager

from child import Daemon, Nng

SECONDS = 4
GROUND = {"id": 1, "min": [-500, -500, -1], "max": [500, 500, 0]}


def teams(weapon, count=64):
    return {"rules": {"track_health": False}, "obstacles": [GROUND], "actors": [
        {"id": n + 1, "team": n % 2, "position": [14 * (n % 2), 2 * (n // 2), 0],
         "aim": [1 - 2 * (n % 2), 0, 0], "weapons": [weapon],
         "inventory": {weapon: {"reserve": -1}}} for n in range(count)]}


@contextmanager
def daemon_with(fsync):
    with tempfile.TemporaryDirectory() as data, \
            Daemon(*(["--data-dir", data, "--fsync", fsync] if fsync else [])) as daemon:
        yield daemon


def create(daemon, fields):
    return daemon.ask("POST", "/v1/worlds", fields)["id"]


def keep_calling(daemon, requests, seconds):
    """Keeps each request in progress on a connection of its own. Returns the answers a second."""
    links = {}
    for request in requests:
        link = Nng(daemon)
        links[link.socket] = link, Nng.frame(json.dumps(request).encode())
        link.socket.sendall(links[link.socket][1])
    answers, end = 0, time.monotonic() + seconds
    while time.monotonic() < end:
        for ready in select.select(list(links), [], [], 0.1)[0]:
            link, frame = links[ready]
            assert b'"error"' not in link.take()[:40]
            ready.sendall(frame)
            answers += 1
    for ready in links:
        ready.close()
    return answers / seconds


def tick(world, **params):
    return {"method": "tick", "world": world, "params": {"dt": 1 / 60, **params}}


def syncs():
    for fsync in ("always", "interval", None):
        with daemon_with(fsync) as daemon:
            one, many = (keep_calling(daemon, [tick(create(daemon, {})) for _ in range(count)],
                                      SECONDS) for count in (1, 16))
        print(f"fsync {fsync}: one world {one:.0f} changes/s, {1e6 / one:.0f} us each; "
              f"16 worlds {many:.0f}, {many / one:.1f} times as many")


def spin():
    while True:
        continue


def p99_beside(daemon, processes):
    with closing(Nng(daemon)) as link:
        request = json.dumps(tick(create(daemon, {}))).encode()
        for process in processes:
            process.start()
        time.sleep(0.3)
        waits, end = [], time.monotonic() + SECONDS
        while time.monotonic() < end:
            began = time.monotonic()
            link.exchange(request)
            waits.append(time.monotonic() - began)
            time.sleep(0.004)
    for process in processes:
        assert process.is_alive()
        process.kill()
        process.join()
    return 1000 * sorted(waits)[len(waits) * 99 // 100]


def neighbours():
    posts = [{"id": n + 1, "center": [n % 50 - 25, n // 50 - 25, 1], "half_size": [0.3] * 3}
             for n in range(2500)]
    rays = [{"origin": [-80, n / 50, 1], "direction": [1, 0, 0], "radius": 30} for n in range(200)]
    volley = [{"actor": n + 1, "do": "fire", "only_if_clear": True} for n in range(64)]
    loads = {
        "gated fire": (teams("spell_staff"), lambda w: tick(w, dt=1, commands=volley,
                                                            event_types=[])),
        "wide traces": ({"obstacles": posts},
                        lambda w: {"method": "trace", "world": w, "params": {"rays": rays}}),
    }
    for fsync in (None, "always"):
        for count in (4, 16):
            with daemon_with(fsync) as daemon:
                base = p99_beside(daemon, [multiprocessing.Process(target=spin)
                                           for _ in range(count)])
                for name, (fields, request) in loads.items():
                    calls = [request(create(daemon, fields)) for _ in range(count)]
                    p99 = p99_beside(daemon, [multiprocessing.Process(
                        target=keep_calling, args=(daemon, calls, 60))])
                    print(f"fsync {fsync}, {count} worlds with {name}: p99 {p99:.1f} ms, "
                          f"{p99 / base:.1f} times the {base:.1f} ms beside busy processes")


def recording():
    """64 players who all move, turn and check a lane each tick, and a quarter of whom fire."""
    ticks, dice = 3600, random.Random(1)
    for name, rounded in (("32-bit", lambda x: struct.unpack("f", struct.pack("f", x))[0]),
                          ("64-bit", float)):
        with daemon_with("never") as daemon:
            path = "/v1/worlds/" + create(daemon, {"record": True, **teams("ak47")})
            for step in range(ticks):
                turns = [step / 60 + n + dice.random() / 100 for n in range(64)]
                daemon.ask("POST", f"{path}/tick", {
                    "dt": 1 / 60, "event_types": [],
                    "actors": [{"id": n + 1, **{field: [rounded(x) for x in vector]
                                                for field, vector in {
                        "position": [14 * (n % 2) + math.cos(a), n + math.sin(a), a % 0.1],
                        "velocity": [-math.sin(a), math.cos(a), 0],
                        "aim": [1 - 2 * (n % 2), math.sin(3 * a) / 9, math.cos(a) / 20]}.items()}}
                               for n, a in enumerate(turns)],
                    "commands": [{"actor": n + 1, "do": "fire"} for n in range(16)
                                 if (step + n) % 6 == 0],
                    "lanes": [{"shooter": n + 1, "target": (n ^ 1) + 1} for n in range(64)]})
            size = daemon.ask("GET", path)["recording"]["bytes"]
        print(f"a recording with {name} floats: {size * 216000 / ticks / 2**20:.0f} MiB an hour")


def cpu_seconds(daemon):
    with open(f"/proc/{daemon.process.pid}/stat", encoding="ascii") as stat:
        ticks = sum(map(int, stat.read().rsplit(")", 1)[1].split()[11:13]))
    return ticks / os.sysconf("SC_CLK_TCK")


def recovery():
    played, worst = 0, 0
    with tempfile.TemporaryDirectory() as data:
        for life in range(10):
            with Daemon("--data-dir", data, "--fsync", "never") as daemon:
                began = cpu_seconds(daemon)
                worst = max(worst, began)
                if life == 0:
                    create(daemon, {"name": "w", **teams("grenade_launcher")})
                volley = [{"actor": n + 1, "do": "press"} for n in range(64)]
                while cpu_seconds(daemon) < began + 0.7 + life / 17:
                    daemon.ask("POST", "/v1/worlds/w/tick",
                               {"dt": 1, "commands": volley, "event_types": []})
                played += cpu_seconds(daemon) - began
    print(f"recovery: at most {worst:.2f} s of CPU, at 9 kills in a match of {played:.0f} s of CPU")


if __name__ == "__main__":
    for part in sys.argv[1:] or ["syncs", "neighbours", "recording", "recovery"]:
        globals()[part]()
