#!/usr/bin/python3
"""Writes samples/sim-N, a file of each stored format, with the daemon in $DOWNRANGED.

`make samples` runs this. It replaces only the folder of the daemon's own sim_version.
"""

import json
import shutil
import tempfile
from pathlib import Path

from child import Daemon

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


def main():
    with tempfile.TemporaryDirectory() as data, Daemon("--data-dir", data) as daemon:
        daemon.ask("PUT", "/v1/levels/yard", LEVEL)
        daemon.client.send("POST", "/v1/worlds", WORLD, "create")
        for verb, tail, body in CHANGES:
            daemon.ask(verb, f"/v1/worlds/sample{tail}", body)
        answer = daemon.client.send(*LAST_TICK)[1]
        world = daemon.ask("GET", "/v1/worlds/sample")
        facts = {"world": world, "last_answer": answer,
                 "events": daemon.ask("GET", "/v1/worlds/sample/events")["events"],
                 "bullets": len(daemon.ask("GET", "/v1/worlds/sample/bullets")["bullets"])}

        out = HERE / "samples" / f"sim-{world['sim_version']}"
        shutil.rmtree(out, ignore_errors=True)
        shutil.copytree(data, out / "killed", ignore=shutil.ignore_patterns("lock"))
        for kind in ("snapshot", "recording"):
            (out / f"sample.{kind}").write_bytes(daemon.ask("GET", f"/v1/worlds/sample/{kind}"))
        daemon.stop()
        shutil.copytree(data, out / "stopped", ignore=shutil.ignore_patterns("lock"))
        (out / "facts.json").write_text(json.dumps(facts) + "\n")


if __name__ == "__main__":
    main()
