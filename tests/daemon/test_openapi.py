#!/usr/bin/python3
"""Real requests and replies of every operation, held to the description that the daemon serves."""

import re
import unittest

from jsonschema import Draft202012Validator

from child import Daemon

WALL = b"usemtl brick\nv 20 -9 -9\nv 20 9 -9\nv 20 0 9\nf 1 2 3\n"
W = "/v1/worlds/a.yard"
LANE = {"muzzle": [0, 0, 1], "target": [9, 0, 1]}
WORLD = {
    "name": "yard", "level": "wall", "record": True, "rules": {"allies": [[1, 3]]},
    "arsenal": {"bullets": {
        "balm": {"hitscan": True, "attack": {"heal": 5}, "meta": {"any": [1, None]}},
        "swarm": {"count": 50}, "dart": {"speed": 10},
        "spark": {"hitscan": True,
                  "attack": {"effects": [{"name": "sting", "period": 0.1, "duration": 0.2}]}},
        "mirror": {"speed": 0, "lifetime": 1, "radius": 1, "attack": {"reflect": True}}}},
    "obstacles": [{"id": 1, "min": [3, 5, 0], "max": [4, 6, 1], "material": "plywood"},
                  {"id": 2, "min": [3, -21, 0], "max": [4, -19, 2], "health": 1}],
    "actors": [
        {"id": 1, "name": "Ada", "team": 1, "weapons": ["ak47"]},
        {"id": 2, "team": 2, "position": [9, 0, 0], "health": 400, "armor": 10},
        {"id": 3, "team": 1, "position": [0, 3, 0], "weapons": ["rocket_launcher"]},
        {"id": 4, "team": 1, "position": [0, -3, 0], "weapons": ["longbow", "pistol"]},
        {"id": 5, "team": 1, "position": [-4, 0, 0], "weapons": ["ak47"]},
        {"id": 6, "position": [0, 9, 0], "weapons": ["minigun"],
         "inventory": {"minigun": {"ammo": 0}}},
        {"id": 7, "position": [3.5, 5.5, 1], "driven": True}]}
FIGHT = {"dt": 1.5, "lanes": [{"shooter": 5, "target": 2}, {"shooter": 99, "target": 2}],
         "actors": [{"id": 2, "aim": [0, 0, 0]}], "commands": [
    {"actor": 1, "do": "fire", "target": 2, "at": 0, "prediction": 7},
    {"actor": 3, "do": "press", "at": 0}, {"actor": 3, "do": "press", "mode": 1, "at": 0.1},
    {"actor": 4, "do": "fire", "target": 2, "at": 0},
    {"actor": 4, "do": "switch", "weapon": "pistol", "at": 1},
    {"actor": 5, "do": "fire", "target": 2, "only_if_clear": True, "at": 0},
    {"actor": 6, "do": "press", "at": 0}, {"actor": 6, "do": "damage", "amount": 999},
    {"actor": 7, "do": "move", "direction": [1, 0, 0], "at": 0},
    {"do": "spawn", "bullet": "ak47_round", "origin": [0, -20, 1], "at": 0},
    {"do": "spawn", "bullet": "spark", "origin": [8, 0, 1], "at": 0},
    {"actor": 1, "do": "spawn", "bullet": "dart", "origin": [0, -30, 1], "at": 0},
    {"actor": 2, "do": "spawn", "bullet": "mirror", "origin": [3, -30, 1], "at": 0},
    {"actor": 1, "do": "spawn", "bullet": "balm"}, {"actor": 1, "do": "spawn", "bullet": "swarm"}]}
SNAPSHOT = object()
CALLS = [
    ("PUT", "/v1/levels/wall", WALL), ("GET", "/v1/levels"), ("GET", "/v1/levels/wall"),
    ("POST", "/v1/worlds", WORLD), ("POST", f"{W}/view", {"record_lanes": True}),
    ("POST", f"{W}/tick", FIGHT), ("POST", f"{W}/view", {"record_lanes": True, "after": 0}),
    ("POST", f"{W}/fire", {"actor": 1}), ("POST", f"{W}/preview", {"actor": 5}),
    ("POST", f"{W}/bullets", {"actor": 1, "bullet": "balm"}), ("GET", f"{W}/bullets"),
    ("POST", f"{W}/sight", {"sights": [{"actor": 5}, {"actor": 99}]}),
    ("POST", f"{W}/odds", {"odds": [{"shooter": 5, "target": 2}]}),
    ("POST", f"{W}/threats", {"threats": [{"actor": 2}]}),
    ("POST", f"{W}/lanes", {"lanes": [{"shooter": 5, "target": 2, "flight": True}]}),
    ("POST", f"{W}/aim", {"shooter": 3, "target": 2}),
    ("POST", f"{W}/trace", {"rays": [{"origin": [1, y, 0.5], "direction": [1, 0, 0]}
                                     for y in (0, 2, 5.5, 99)]}),
    ("POST", "/v1/ticks", {"ticks": [{"world": "a.yard", "dt": 0.1}, {"world": "b.yard"}]}),
    ("PATCH", W, {"lane": {"radius": 1}}), ("GET", W), ("GET", "/v1/worlds"),
    *(("GET", f"{W}/{part}") for part in ("arsenal", "events", "dump", "mesh", "recording")),
    ("POST", f"{W}/fork", {}), ("GET", f"{W}/snapshot"), ("PUT", f"{W}/snapshot", SNAPSHOT),
    ("POST", "/v1/restore", SNAPSHOT), ("DELETE", W), ("DELETE", "/v1/levels/wall"),
    ("POST", "/v1/rules/project_position",
     {"position": [0, 0, 0], "velocity": [1, 0, 0], "seconds": 1}),
    ("POST", "/v1/rules/distance_to_lane", {"point": [1, 1, 1], **LANE}),
    ("POST", "/v1/rules/classify_lane", {}),
    ("POST", "/v1/rules/sidestep_offset", {"friend": [4, 0, 1], **LANE}),
    ("POST", "/v1/rules/within_muzzle_clearance", {"distance": 1}),
    ("POST", "/v1/rules/seconds_until_lane_clears", {"closest_approach": 0, "rate": 1}),
    *(("GET", path) for path in ("/v1/dump", "/v1/info", "/livez", "/readyz", "/metrics",
                                 "/openapi.json", "/", "/inspector/main.js")),
    ("POST", "/v1/drain", {}),
]
# The last is the stream, which answers without end unless it is refused.
REFUSED = [("GET", "/readyz"), ("POST", "/v1/rules/classify_lane", b'{"radius": "wide"}'),
           ("GET", f"{W}/stream")]


def close(schema):
    """Callers must allow unknown fields, but the description should leave none out."""
    if isinstance(schema, dict) and "properties" in schema and schema.get("type") == "object":
        schema["additionalProperties"] = False
    for part in schema.values() if isinstance(schema, dict) else schema:
        if isinstance(part, (dict, list)):
            close(part)


class Described(unittest.TestCase):
    def hold(self, content, media_type, value):
        described = content.get(media_type, content.get("*/*"))
        self.assertIsNotNone(described, media_type)
        if isinstance(value, bytes):
            self.assertEqual(described["schema"]["type"], "string")
        else:
            schema = {**described["schema"], "components": self.api["components"]}
            Draft202012Validator(schema).validate(value)

    def call(self, client, verb, path, body=None):
        operation = next(item[verb.lower()] for pattern, item in self.api["paths"].items()
                         if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", pattern), path))
        self.called.add(operation["operationId"])
        if isinstance(body, dict):
            self.hold(operation["requestBody"]["content"], "application/json", body)
        status, reply = client.send(verb, path, body)
        response = operation["responses"][f"{status // 100}XX" if status >= 400 else str(status)]
        if "$ref" in response:
            response = self.api["components"]["responses"][response["$ref"].split("/")[-1]]
        self.hold(response["content"], client.headers["Content-Type"], reply)
        return status, reply

    def test_every_operation_and_event_is_as_described(self):
        daemon = self.enterContext(Daemon("--node", "a", "--max-bullets", "20"))
        self.api = daemon.ask("GET", "/openapi.json")
        close(self.api["components"]["schemas"])
        self.called = set()
        replies = {}
        for verb, path, *body in CALLS:
            if body == [SNAPSHOT]:
                body = [replies["GET", f"{W}/snapshot"]]
            status, replies[verb, path] = self.call(daemon.client, verb, path, *body)
            self.assertLess(status, 300, replies[verb, path])
        for call in REFUSED:
            self.assertGreaterEqual(self.call(daemon.client, *call)[0], 400)

        operations = [each for item in self.api["paths"].values() for each in item.values()]
        self.assertEqual(self.called, {each["operationId"] for each in operations})
        self.assertEqual({event["type"] for event in replies["GET", f"{W}/events"]["events"]},
                         set(self.api["components"]["schemas"]["EventType"]["enum"]))
        self.assertTrue(replies["POST", f"{W}/tick"]["rejected"])
        self.assertTrue(replies["GET", f"{W}/bullets"]["bullets"])


if __name__ == "__main__":
    unittest.main()
