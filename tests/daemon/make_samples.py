#!/usr/bin/python3
"""Writes samples/sim-N, a file of each stored format, with the daemon in $DOWNRANGED.

`make samples` runs this. It replaces only the folder of the daemon's own sim_version. A released
version's folder must be written by that release's own daemon.
"""

import json
import shutil
import tempfile
from contextlib import closing
from pathlib import Path

from child import Daemon, Nng

HERE = Path(__file__).resolve().parent
LEVEL = b"usemtl brick\nv 30 -50 -5\nv 30 50 -5\nv 30 50 20\nv 30 -50 20\nf 1 2 3 4\n"
WORLD = {
    "name": "sample", "seed": 7, "level": "yard", "record": True,
    "arsenal": {
        "bullets": {"slow": {"speed": 20, "gravity_scale": 0.1, "attack": {"damage": 4}}},
        "weapons": {"gun": {"modes": [{"bullet": "slow", "spread": {"base": 3}}]}},
    },
    "actors": [{"id": 1, "team": 1, "weapons": ["gun"]},
               {"id": 2, "team": 2, "position": [8, 0, 0], "weapons": ["ak47"]}],
}
CHANGES = [
    ("POST", "/tick", {"dt": 0.5, "commands": [{"actor": 1, "do": "press", "at": 0}]}),
    ("PATCH", "", {"rules": {"gravity": 5}}),
    ("POST", "/fire", {"actor": 2, "target": 1}),
    ("POST", "/bullets", {"bullet": "slow", "origin": [20, 0, 1], "aim": [1, 0, 0]}),
]
LAST_TICK = ("POST", "/v1/worlds/sample/tick",
             {"dt": 0.75, "actors": [{"id": 2, "position": [8, 0.2, 0]}]}, "last")

# A glTF level, converted to centimetres: a brick wall 10 m ahead, from 1 m left of the origin to
# 3 m right, and 4 m high.
WALL = (HERE / "samples" / "wall.gltf").read_bytes()
WALL_WORLD = {"name": "w", "level": "wall", "frame": "unreal", "record": True}
WALL_SHOT = {"bullet": "ak47_round", "origin": [0, 250, 100], "aim": [1, 0, 0]}


def spawn(bullet, origin, aim=(1, 0, 0), **more):
    return {"do": "spawn", "bullet": bullet, "origin": origin, "aim": aim, "at": 0, **more}


def posed(height):
    return [{"zone": "head", "sphere": {"center": [0, 0, height], "radius": 0.15}},
            {"box": {"center": [0, 0, 0.7], "half_size": [0.2, 0.3, 0.7]}}]


# A world that is saved with every kind of state under way.
BUSY = {
    "name": "busy", "seed": 11, "level": "yard", "record": True,
    "arsenal": {
        "materials": {"brick": {"resistance": 10, "sheet_thickness": 0.2},
                      "wood": {"resistance": 5}},
        "bullets": {
            "dart": {"speed": 40, "attack": {
                "damage": 5, "effects": [{"name": "burn", "damage": 2, "duration": 5}]}},
            "drill": {"speed": 1, "lifetime": 20, "radius": 0.1, "attack": {"damage": 7},
                      "penetrate": {"power": 100, "actors": 2}},
            "seeker": {"speed": 3, "lifetime": 20, "homing": {"turn_rate": 90},
                       "attack": {"damage": 9}},
            "mine": {"speed": 0, "gravity_scale": 1, "lifetime": 3, "bounce": {"restitution": 0},
                     "radius": 0.05, "attack": {"splash": {"damage": 20, "radius": 3}}},
            "volley": {"speed": 10, "count": 4, "launch": {"interval": 0.4},
                       "shared_hit_list": True, "attack": {"damage": 1}},
            "cloud": {"speed": 0, "lifetime": 4, "emitter": {"bullet": "dart", "interval": 0.3}},
        },
        "weapons": {
            "bow": {"magazine": 5, "modes": [{"bullet": "dart", "trigger": "charged",
                                              "charge": {"time": 2, "max_hold": 2}}]},
            "burst": {"magazine": 9, "modes": [{
                "bullet": "dart", "trigger": "burst", "burst": {"count": 4, "gap": 0.4},
                "spread": {"per_shot": 1}, "recoil": {"mean": [0, 1], "recovery": 1}}]},
        },
    },
    "obstacles": [
        {"id": 1, "min": [-50, -50, -1], "max": [50, 50, 0]},
        {"id": 2, "center": [10.8, 20, 1], "half_size": [0.5, 1, 1], "material": "wood",
         "rotation": [0, 0, 0.1, 1]},
    ],
    "actors": [
        {"id": 1, "team": 1, "name": "Ada", "weapons": ["bow", "ak47"], "rewind": 0.1},
        {"id": 2, "team": 2, "position": [8, 0, 0], "armor": 30, "shapes": posed(1.6)},
        {"id": 3, "team": 1, "position": [0, 5, 0], "weapons": ["burst"], "lane": {"radius": 1}},
        {"id": 4, "team": 2, "position": [0, -10, 0], "driven": True,
         "movement": {"walk_speed": 2}},
        {"id": 5, "team": 2, "position": [5, 10, 0], "weapons": ["ak47"],
         "inventory": {"ak47": {"ammo": 3}}},
    ],
}
BUSY_CHANGES = [
    ("POST", "/tick", {"dt": 0.8, "commands": [
        {"actor": 1, "do": "press", "target": 2, "zone": "head", "prediction": 77, "at": 0.5},
        {"actor": 3, "do": "fire", "at": 0},
        {"actor": 4, "do": "move", "direction": [1, 0, 0], "jump": True, "at": 0.6},
        {"actor": 5, "do": "reload", "at": 0},
        spawn("dart", [4, 0, 1]),
        spawn("drill", [10, 20, 1]),
        spawn("drill", [29.2, 0, 1]),
        spawn("drill", [4.5, 10, 1]),
        spawn("seeker", [0, 1, 1], lock=5),
        spawn("mine", [7, 1, 0.3]),
        spawn("volley", [2, 10, 1]),
        spawn("cloud", [0, 30, 1]),
    ]}),
    ("PATCH", "", {"arsenal": {"bullets": {"dart": {"speed": 45}}}}),
    ("POST", "/tick", {"dt": 0.1, "lanes": [{"shooter": 1, "target": 2}], "actors": [
        {"id": 2, "position": [8, 0.1, 0], "shapes": posed(1.5)}]}),
]
NEXT_TICK = {"dt": 4}

DUEL = {"actors": [{"id": 1, "team": 1, "weapons": ["ak47"]},
                   {"id": 2, "team": 2, "position": [20, 0, 0]}]}
WOUND = {"dt": 0.5, "actors": [{"id": 2, "health": 70}]}
BLOW = {"dt": 0.5, "commands": [{"actor": 2, "do": "damage", "amount": 30}]}


def write_calls(out, golden):
    """Packed frames with their answers, and the folder that a kill leaves after them.

    No change of the rules alters `keyed`, and its answers show that. `unkeyed` has no answers.
    `altered` has one that sim_version 2 gives otherwise, with an event more.
    """
    with tempfile.TemporaryDirectory() as data, Daemon("--data-dir", data) as daemon, \
            closing(Nng(daemon)) as link:
        epochs = {name: daemon.ask("POST", "/v1/worlds", {"name": name, **DUEL})["epoch"]
                  for name in ("arena", "keyed", "unkeyed", "altered")}
        frames = {}
        for source in sorted(golden.glob("*_request.hex")):
            request = bytes.fromhex(source.read_text())
            frames[source.stem] = {"request": request.hex(), "answer": link.exchange(request).hex()}
        daemon.client.send("POST", "/v1/worlds/keyed/tick", WOUND, "json")
        daemon.ask("POST", "/v1/worlds/unkeyed/tick", WOUND)
        daemon.client.send("POST", "/v1/worlds/altered/tick", BLOW, "json")
        # The frame names the world "arena", which is as long.
        empty = bytes.fromhex(frames["tick_empty_request"]["request"]).replace(b"arena", b"keyed")
        assert daemon.client.send("POST", "/v1/worlds/keyed/tick", empty, "packed")[0] == 200
        shutil.copytree(data, out / "killed", ignore=shutil.ignore_patterns("lock"))
        (out / "facts.json").write_text(json.dumps({"epochs": epochs, "frames": frames}) + "\n")


def play(daemon, world, changes):
    daemon.client.send("POST", "/v1/worlds", world, "create" if world is WORLD else None)
    for verb, tail, body in changes:
        daemon.ask(verb, f"/v1/worlds/{world['name']}{tail}", body)


def facts_of(daemon, name):
    path = f"/v1/worlds/{name}"
    fork = daemon.ask("POST", f"{path}/fork", {})["id"]
    upcoming = daemon.ask("POST", f"/v1/worlds/{fork}/tick", NEXT_TICK)["events"]
    daemon.ask("DELETE", f"/v1/worlds/{fork}")
    return {"world": daemon.ask("GET", path),
            "events": daemon.ask("GET", f"{path}/events")["events"],
            "bullets": daemon.ask("GET", f"{path}/bullets")["bullets"], "next_events": upcoming}


def main():
    with tempfile.TemporaryDirectory() as data, Daemon("--data-dir", data) as daemon:
        daemon.ask("PUT", "/v1/levels/yard", LEVEL)
        daemon.ask("PUT", "/v1/levels/wall?frame=unreal&from=gltf", WALL)
        play(daemon, WORLD, CHANGES)
        play(daemon, BUSY, BUSY_CHANGES)
        play(daemon, WALL_WORLD, [("POST", "/bullets", WALL_SHOT)])
        answer = daemon.client.send(*LAST_TICK)[1]
        facts = {name: facts_of(daemon, name) for name in ("sample", "busy", "w")}

        out = HERE / "samples" / f"sim-{facts['sample']['world']['sim_version']}"
        shutil.rmtree(out, ignore_errors=True)
        shutil.copytree(data, out / "killed", ignore=shutil.ignore_patterns("lock"))
        for name in facts:
            for kind in ("snapshot", "recording"):
                (out / f"{name}.{kind}").write_bytes(daemon.ask("GET", f"/v1/worlds/{name}/{kind}"))
        daemon.stop()
        shutil.copytree(data, out / "stopped", ignore=shutil.ignore_patterns("lock"))
        (out / "facts.json").write_text(json.dumps({"worlds": facts, "last_answer": answer}) + "\n")
    write_calls(out / "calls", HERE.parents[1] / "proto" / "golden")


if __name__ == "__main__":
    main()
