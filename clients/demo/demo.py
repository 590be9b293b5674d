"""Starts a daemon, plays a short scene over HTTP, and tells what the replies said.

Usage: demo.py DOWNRANGED. Exits with 1 if the scene does not go as it should. On a terminal the
daemon then stays up, with a world that plays by itself, until Ctrl-C.
"""

from __future__ import annotations

import http.client
import json
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Optional

Json = dict[str, Any]

HERE = Path(__file__).resolve().parent
ADA, BEN, ROOK, WREN = 1, 2, 3, 4
WORLD = "/v1/worlds/story"


class SceneFailed(Exception):
    pass


def require(condition: object, what: str) -> None:
    if not condition:
        raise SceneFailed(what)


class Scene:
    def __init__(self, address: str) -> None:
        self.connection = http.client.HTTPConnection(address, timeout=30)
        self.names: dict[int, str] = {}
        self.bullets: dict[int, str] = {}
        self.events: list[Json] = []
        self.time = 0.0

    def call(self, verb: str, path: str, body: Json | bytes | None = None) -> Json:
        self.connection.request(verb, path, json.dumps(body) if isinstance(body, dict) else body)
        response = self.connection.getresponse()
        reply: Json = json.load(response)
        require(response.status < 300, f"{verb} {path} was refused: {reply}")
        return reply

    def say(self, text: str, time: Optional[float] = None) -> None:
        print(f"  {self.time if time is None else time:5.2f} s  {text}")

    def describe(self, event: Json) -> Optional[str]:
        kind = event["type"]
        if kind == "shot":
            return f"{self.names[event['actor']]} fires the {event['weapon']}."
        if kind == "bullet_spawn":
            self.bullets[event["bullet_id"]] = event["bullet"]
            if event["depth"] > 0:
                return f"The {self.bullets[event['parent_id']]} chains into a {event['bullet']}."
        if kind == "hit":
            where = f" in the {event['zone']}" if "zone" in event else ""
            return (f"The {event['bullet']} hits {self.names[event['victim']]}{where} for "
                    f"{event['damage']:.0f}, leaving {event['health']:.0f} health.")
        if kind == "impact":
            return f"The {event['bullet']} meets {event['material']}."
        if kind == "death":
            return f"{self.names[event['attacker']]} has killed {self.names[event['victim']]}."
        return None

    def tick(self, dt: float, *commands: Json) -> None:
        reply = self.call("POST", f"{WORLD}/tick", {"dt": dt, "commands": commands})
        for result in reply["commands"]:
            require(result["accepted"], f"a command was refused: {result}")
        self.time = reply["time"]
        self.events += reply["events"]
        for event in reply["events"]:
            if text := self.describe(event):
                self.say(text, event["time"])

    def check_lane(self, target: int, expected: str) -> Json:
        query = {"shooter": ADA, "target": target}
        lane: Json = self.call("POST", f"{WORLD}/lanes", {"lanes": [query]})["lanes"][0]
        require(lane.get("verdict") == expected, f"expected a lane that is {expected}: {lane}")
        blocker = f" ({self.names[lane['blocker']]})" if "blocker" in lane else ""
        self.say(f"{self.names[ADA]}'s lane to {self.names[target]} is {lane['verdict']}{blocker}.")
        return lane

    def happened(self, **fields: object) -> bool:
        return any(fields.items() <= event.items() for event in self.events)


def set_the_stage(scene: Scene) -> None:
    level = scene.call("PUT", "/v1/levels/yard", (HERE / "yard.obj").read_bytes())
    scene.call("POST", "/v1/worlds", (HERE / "scene.json").read_bytes())
    actors = scene.call("GET", WORLD)["actors"]
    scene.names = {actor["id"]: actor["name"] for actor in actors}
    print(f"A yard of {level['triangles']} triangles: {', '.join(level['materials'])}.")
    for team in sorted({actor["team"] for actor in actors}):
        print(f"Team {team}: {' and '.join(a['name'] for a in actors if a['team'] == team)}.")


def wait_for_a_friend(scene: Scene) -> None:
    print("\nA friend walks through the line of fire")
    lane = scene.check_lane(ROOK, "blocked_by_friendly")
    wait = lane["seconds_until_fire"]
    require(lane["blocker"] == BEN and wait > 0, f"expected Ben to be passing: {lane}")
    scene.say(f"He will have passed in {wait:.2f} s, so she holds her fire.")
    scene.tick(wait + 0.05)
    scene.check_lane(ROOK, "clear")


def shoot(scene: Scene) -> None:
    print("\nA shot")
    scene.tick(0, {"actor": ADA, "do": "fire", "target": ROOK})
    require(scene.happened(type="hit", victim=ROOK), "the rifle missed")


def chain(scene: Scene) -> None:
    print("\nA bolt that passes through one enemy, and bursts beside another behind a crate")
    scene.check_lane(WREN, "blocked_by_geometry")
    scene.tick(0, {"actor": ADA, "do": "switch", "weapon": "crossbow"})
    scene.tick(1, {"actor": ADA, "do": "fire"})
    scene.tick(1)
    require(scene.happened(type="death", victim=ROOK, attacker=ADA), "Rook survived")
    require(scene.happened(type="hit", victim=WREN, bullet="blast"), "the blast missed Wren")


def show_the_dump(scene: Scene) -> None:
    dump = scene.call("GET", f"{WORLD}/dump")
    print("\nThe world's dump")
    lanes = dump["lanes"]
    verdicts = ("clear", "grazing", "blocked_by_friendly", "blocked_by_geometry", "muzzle_blocked")
    print(f"  lane checks {lanes['checks']}: " + ", ".join(f"{v} {lanes[v]}" for v in verdicts))
    counts = ", ".join(f"{k} {dump[k]}" for k in ("shots", "hits", "friendly_hits", "deaths"))
    print(f"  bullets {dump['bullets']['spawned']}, {counts}")
    require(dump["friendly_hits"] == 0, "a friend was hit")


def play(ready: str) -> str:
    """Returns the daemon's address."""
    require(ready.startswith("ready "), "the daemon did not start")
    url: str = dict(word.split("=", 1) for word in ready.split()[1:])["http"]
    print(f"Downrange is serving at {url}.")
    scene = Scene(url.removeprefix("http://"))
    for act in (set_the_stage, wait_for_a_friend, shoot, chain, show_the_dump):
        act(scene)
    return url


def stay_up(daemon: subprocess.Popen[str], url: str) -> None:
    for ending in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, signal.default_int_handler)
    try:
        print(f"\nNow watch it live: open {url}/ to see why Ada holds her fire.\n"
              "Ctrl-C stops the daemon.", flush=True)
        daemon.wait()
    except KeyboardInterrupt:
        pass


def main(binary: str) -> int:
    command = [binary, "--demo", "--http", "127.0.0.1:0", "--nng", "tcp://127.0.0.1:0"]
    log = tempfile.TemporaryFile("w+")
    try:
        daemon = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True)
    except OSError as error:
        print(f"demo: cannot run {binary} ({error.strerror}); run make first", file=sys.stderr)
        return 1
    assert daemon.stdout
    failure = None
    try:
        url = play(daemon.stdout.readline())
        if sys.stdout.isatty():
            stay_up(daemon, url)
    except (SceneFailed, OSError, http.client.HTTPException) as error:
        failure = str(error)
    finally:
        daemon.terminate()
        daemon.wait()
    if failure or daemon.returncode != 0:
        log.seek(0)
        print(f"{log.read()}demo: {failure or 'the daemon did not stop cleanly'}", file=sys.stderr)
        return 1
    print("\nThe daemon has stopped. `make run ARGS=--demo` starts one to try for yourself.")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
