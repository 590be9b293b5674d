#!/usr/bin/python3
"""Who may do what, on every path to the real daemon."""

import json
import os
import re
import signal
import socket
import struct
import sys
import tempfile
import unittest
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

from child import PORTS, Daemon, Http, Nng, connect, run, until

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from proto.generator import collect, naming, packed_golden, packed_layout  # noqa: E402
from proto.schema.model import List, Map, Message, Scalar  # noqa: E402

SCHEMA = collect.load()
TOKENS = """\
secret-of-a-reader read
secret-of-a-player play
secret-of-an-admin admin
secret-of-red-team admin red- crimson
secret-of-blue-team play blue-
"""
READ, PLAY, ADMIN, RED, BLUE = (line.split()[0] for line in TOKENS.splitlines())
WALL = b"v 5 -5 -5\nv 5 5 -5\nv 5 5 5\nf 1 2 3\n"

# Worked out from what each operation does, and not from the schema. A new one must be added here.
SCOPES = {
    "open": "livez readyz openapi page page.file",
    "read": "world.list world.get arsenal.get bullet.list lanes trace sight odds threats "
            "preview aim events "
            "events.stream world_dump snapshot.get recording.get view mesh.get level.list "
            "level.get process_dump info metrics rules.project_position rules.distance_to_lane "
            "rules.classify_lane rules.sidestep_offset rules.within_muzzle_clearance "
            "rules.seconds_until_lane_clears",
    "play": "world.create world.update world.delete world.fork world.restore snapshot.put tick "
            "ticks fire bullet.spawn",
    "admin": "level.put level.delete drain",
}
RANKS = {name: rank for rank, names in enumerate(SCOPES.values()) for name in names.split()}


def pack(method, **header):
    return packed_golden.pack(SCHEMA, {"method": method, "params": {}, **header})


def status_of(frame):
    return struct.unpack_from(packed_layout.HEADER_FORMAT, frame)[4]


class Guarded(unittest.TestCase):
    FLAGS = ["--max-silence-seconds=0.05"]

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.file = self.folder / "tokens"
        self.file.write_text(TOKENS)
        self.start()

    def start(self, *flags):
        self.daemon = self.enterContext(Daemon("--token-file", self.file, *self.FLAGS, *flags))
        self.web = self.daemon.client
        self.link = self.enterContext(closing(Nng(self.daemon)))

    def tearDown(self):
        self.daemon.stop()
        self.assertNotIn("secret", self.daemon.log())

    def ask(self, token, verb, path, body=None, key=None):
        return self.web.send(verb, path, body, key, token)

    def create(self, token, name=None, key=None):
        status, reply = self.ask(token, "POST", "/v1/worlds", {"name": name}, key)
        return reply["id"] if status == 201 else status

    def statuses(self, operation, world, token):
        """By every way that carries the operation. Its requests may well be faulty."""
        path = operation.path.format(world=world, name="level", file="none")
        params = {"seconds": -1} if operation.method == "drain" else None  # Or it would stop.
        found = {"http": self.ask(token, operation.verb, path, params)[0]}
        world = world if "{world}" in operation.path else None
        if not operation.http_only:
            params = {"name": "level"} if "{name}" in operation.path else params
            reply = self.link.call(operation.method, world, params, token=token)
            found["nng"] = reply.get("status", 200)
        if operation.packed:
            frame = pack(operation.method)
            found["packed http"] = status_of(self.ask(token, "POST", path, frame)[1])
            frame = pack(operation.method, world=world, token=token)
            found["packed nng"] = status_of(self.link.exchange(frame))
        return found

    def reload(self, text, outcome="reloaded"):
        before = self.daemon.log().count(outcome)
        self.file.write_text(text)
        self.daemon.process.send_signal(signal.SIGHUP)
        until(lambda: self.daemon.log().count(outcome) > before)


class Scopes(Guarded):
    def test_every_operation_on_every_transport_holds_its_scope(self):
        names = [naming.operation_name(operation) for operation in SCHEMA.operations]
        self.assertEqual(sorted(names), sorted(RANKS), "give each operation a scope in SCOPES")
        for name, operation in zip(names, SCHEMA.operations):
            for token, rank in (None, 0), (READ[:-1], 0), (READ, 1), (PLAY, 2), (ADMIN, 3):
                for way, status in self.statuses(operation, "absent", token).items():
                    with self.subTest(name, token=token, way=way):
                        if rank >= RANKS[name]:
                            self.assertIn(status, (200, 201, 400, 404, 422))
                        else:
                            self.assertEqual(status, 403 if rank else 401)

    def test_the_description_gives_the_same_scopes(self):
        described = self.ask(None, "GET", "/openapi.json")[1]
        self.assertEqual(described["components"]["securitySchemes"]["bearer"]["scheme"], "bearer")
        for operation in SCHEMA.operations:
            entry = described["paths"][operation.path][operation.verb.lower()]
            scope = list(SCOPES)[RANKS[naming.operation_name(operation)]]
            self.assertEqual(entry["x-scope"], scope)
            self.assertEqual(entry["security"][:1],
                             [] if scope == "open" else [{"bearer": [scope]}])

    def test_a_stranger_is_challenged_counted_and_told_nothing(self):
        for authorization, challenge in [
            (None, 'Bearer realm="downrange"'),
            (f"Basic {ADMIN}", 'Bearer realm="downrange", error="invalid_token"'),
            (f"Bearer {ADMIN}x", 'Bearer realm="downrange", error="invalid_token"'),
        ]:
            headers = {"Authorization": authorization}
            status, reply = self.web.send("GET", "/v1/info", headers=headers)
            self.assertEqual((status, reply["code"]), (401, "unauthorized"))
            self.assertEqual(self.web.headers["WWW-Authenticate"], challenge)
            self.assertNotIn("secret", str(reply))
        self.assertEqual(self.ask(None, "GET", "/nothing")[0], 401)
        self.assertEqual(self.link.call("info", token=5)["status"], 401)
        self.assertEqual(self.link.call("tick", "w", token=READ)["code"], "forbidden")
        loose = {"Authorization": f"bearer   {READ} "}
        metrics = self.web.send("GET", "/metrics", headers=loose)[1].decode()
        for labels in ('operation="info",transport="http",code="unauthorized"} 3',
                       'operation="info",transport="nng",code="unauthorized"} 1',
                       'operation="tick",transport="nng",code="forbidden"} 1'):
            self.assertIn(f"downrange_request_errors_total{{{labels}\n", metrics)

    def test_a_connection_keeps_no_token_from_one_request_to_the_next(self):
        self.assertEqual(self.ask(ADMIN, "GET", "/v1/info")[0], 200)
        self.assertEqual(self.ask(None, "GET", "/v1/info")[0], 401)
        self.assertIn("limits", self.link.call("info", token=ADMIN))
        self.assertEqual(self.link.call("info")["status"], 401)

    def test_a_frame_cannot_ride_on_an_open_or_a_lesser_url(self):
        self.create(PLAY, "w")
        frame = pack("tick", world="w", token=PLAY, params={"dt": 1})
        self.assertEqual(status_of(self.ask(None, "GET", "/livez", frame)[1]), 422)
        self.assertEqual(status_of(self.ask(READ, "POST", "/v1/worlds/w/lanes", frame)[1]), 422)
        self.assertEqual(self.ask(READ, "GET", "/v1/worlds/w")[1]["time"], 0)

    def test_a_large_body_is_refused_before_it_is_sent(self):
        for token, target, status in [("nobody", "PUT /v1/levels/a", 401),
                                      (PLAY, "PUT /v1/levels/a", 403),
                                      (RED, "PUT /v1/levels/a", 403),
                                      (RED, "PUT /v1/worlds/blue-1/snapshot", 403),
                                      (RED, "POST /v1/restore?name=blue-1", 403)]:
            for size in "Content-Length: 1000000", "Transfer-Encoding: chunked":
                with self.subTest(target, size=size), connect(self.daemon.http_port) as link:
                    link.sendall(f"{target} HTTP/1.1\r\nHost: localhost\r\n{size}\r\n"
                                 f"Authorization: Bearer {token}\r\n\r\n".encode())
                    self.assertEqual(link.recv(12, socket.MSG_WAITALL), b"HTTP/1.1 %d" % status)

    def test_a_client_that_sends_it_all_first_still_sees_the_refusal(self):
        self.assertEqual(self.ask(READ, "PUT", "/v1/levels/a", bytes(16 << 20))[0], 403)

    def test_a_reader_spends_none_of_the_trace_budget(self):
        self.ask(PLAY, "POST", "/v1/worlds", {
            "name": "w", "lane": {"max_traces_per_tick": 1},
            "actors": [{"id": n, "position": [n, n * n, 0]} for n in (1, 2, 3, 4)]})

        def checked(token, *targets):
            lanes = [{"shooter": 1, "target": target} for target in targets]
            reply = self.ask(token, "POST", "/v1/worlds/w/lanes", {"lanes": lanes})[1]
            return [lane["geometry_checked"] for lane in reply["lanes"]]

        self.assertEqual(checked(READ, 2, 4), [True, True])
        self.assertEqual(checked(PLAY, 3, 4), [True, False])

    def test_the_demo_needs_no_token(self):
        self.daemon.stop()
        self.start("--demo")
        until(lambda: self.ask(READ, "GET", "/v1/worlds/demo")[1].get("time"))


class Prefixes(Guarded):
    def test_a_foreign_world_is_refused_alike_whether_or_not_it_exists(self):
        self.create(BLUE, "blue-1")
        for operation in SCHEMA.operations:
            for world in ("blue-1", "blue-2", "red", "red-.blue-1") * ("{world}" in operation.path):
                with self.subTest(operation.method, world=world):
                    self.assertEqual(set(self.statuses(operation, world, RED).values()), {403})
        self.assertEqual([self.create(RED, name) for name in ("blue-1", "blue-2")], [403, 403])
        self.assertEqual(self.ask(RED, "GET", "/v1/worlds/red-1")[0], 404)

    def test_a_prefix_is_no_part_of_a_longer_word(self):
        names = ["crimson", "crimson-1", "crimson_1", "red-x"]
        self.assertEqual([self.create(RED, name) for name in names], names)
        self.assertEqual([self.create(RED, name) for name in ("crimsons", "crimson1")], [403, 403])
        self.create(PLAY, "crimsons")
        self.assertEqual(self.ask(RED, "GET", "/v1/worlds/crimsons")[0], 403)
        listed = self.ask(RED, "GET", "/v1/worlds")[1]["worlds"]
        self.assertNotIn("crimsons", [world["id"] for world in listed])

    def test_new_worlds_stay_under_the_prefixes(self):
        self.assertEqual(self.create(RED, "crimson"), "crimson")
        self.assertRegex(self.create(RED), r"^red-w[0-9a-f]+$")
        saved = self.ask(RED, "GET", "/v1/worlds/crimson/snapshot")[1]
        for verb, path, body, expected in [
            ("POST", "worlds/crimson/fork", {}, "crimson-w[0-9a-f]+"),
            ("POST", "worlds/crimson/fork", {"name": "red-2"}, "red-2"),
            ("POST", "worlds/crimson/fork", {"name": "blue-2"}, "forbidden"),
            ("POST", "restore", saved, "red-w[0-9a-f]+"),
            ("POST", "restore?name=red-3", saved, "red-3"),
            ("POST", "restore?name=blue-3", saved, "forbidden"),
            ("PUT", "worlds/red-2/snapshot", saved, "red-2"),
        ]:
            reply = self.ask(RED, verb, f"/v1/{path}", body)[1]
            self.assertRegex(reply.get("id") or reply["code"], f"^{expected}$")
        self.assertEqual(self.link.call("world.create", None, {"name": "b"}, token=RED)["pointer"],
                         "/name")

    def test_the_list_is_filtered_and_totals_are_withheld(self):
        for name in "blue-1", "crimson-1", "other", "red-1":
            self.create(PLAY, name)
        for token, names in (RED, ["crimson-1", "red-1"]), (BLUE, ["blue-1"]):
            for reply in (self.ask(token, "GET", "/v1/worlds")[1],
                          self.link.call("world.list", token=token)):
                self.assertEqual([world["id"] for world in reply["worlds"]], names)
        self.assertEqual([self.ask(RED, "GET", path)[0] for path in
                          ("/v1/dump", "/metrics", "/v1/info", "/v1/worlds/red-1/dump")],
                         [403, 403, 200, 200])
        for method in "dump", "drain":
            self.assertEqual(self.link.call(method, token=RED)["status"], 403)

    def test_a_prefix_matches_what_follows_the_name_of_a_node(self):
        self.daemon.stop()
        self.start("--node=blue-node")
        self.assertEqual([self.create(token, "red-1") for token in (BLUE, RED)],
                         [403, "blue-node.red-1"])
        self.assertEqual([self.ask(token, "GET", "/v1/worlds/blue-node.red-1")[0]
                          for token in (BLUE, RED)], [403, 200])
        self.assertEqual(self.ask(BLUE, "GET", "/v1/worlds")[1]["worlds"], [])
        fork = self.ask(RED, "POST", "/v1/worlds/blue-node.red-1/fork")[1]
        self.assertRegex(fork["id"], r"^blue-node\.red-w[0-9a-f]+$")

    def test_levels_are_shared_but_changed_only_under_the_prefixes(self):
        self.assertEqual(self.ask(ADMIN, "PUT", "/v1/levels/yard", WALL)[0], 200)
        self.assertEqual([self.ask(RED, verb, f"/v1/levels/{name}", WALL * (verb == "PUT"))[0]
                          for name in ("yard", "red-yard") for verb in ("PUT", "GET", "DELETE")],
                         [403, 200, 403, 200, 200, 200])
        reply = self.link.call("level.delete", None, {"name": "yard"}, token=RED)
        self.assertEqual(reply["status"], 403)

    def test_each_item_of_a_batch_is_checked(self):
        for name in "red-1", "blue-1":
            self.create(PLAY, name)
        batch = {"ticks": [{"world": name, "dt": 1} for name in ("blue-1", "red-1", "blue-2")]}
        for reply in (self.ask(RED, "POST", "/v1/ticks", batch, "k")[1],
                      self.link.call("ticks", None, batch, token=RED)):
            self.assertEqual([item.get("error", {}).get("status") for item in reply["ticks"]],
                             [403, None, 403])
        worlds = self.ask(READ, "GET", "/v1/worlds")[1]["worlds"]
        self.assertEqual([world["time"] for world in worlds], [0, 2])


class Keys(Guarded):
    FLAGS = ["--max-keys=4"]

    def tick(self, token, key="k"):
        return self.ask(token, "POST", "/v1/worlds/w/tick", {"dt": 1}, key)[1]["time"]

    def test_each_token_has_keys_of_its_own(self):
        made = [self.create(token, key="k") for token in (RED, BLUE, RED, BLUE)]
        self.assertEqual(made[:2], made[2:])
        self.assertEqual([name[:4] for name in made[:2]], ["red-", "blue"])
        self.assertEqual(self.create(PLAY, "w", key="k"), "w")
        self.assertEqual([self.tick(token) for token in (PLAY, ADMIN, PLAY)], [1, 2, 1])
        batch = {"ticks": [{"world": "w", "dt": 1}]}
        self.assertEqual([self.link.call("ticks", None, batch, "b", token)["ticks"][0]["result"]
                          ["time"] for token in (PLAY, ADMIN, PLAY)], [3, 4, 3])

    def test_a_reader_pushes_out_no_key(self):
        self.create(PLAY, "w")
        self.tick(PLAY)
        for i in range(8):
            self.assertEqual(self.ask(READ, "GET", "/v1/worlds/w", key=f"r{i}")[0], 200)
        self.assertEqual(self.tick(PLAY), 1)

    def test_keys_outlive_a_restart_and_no_token_reaches_the_disk(self):
        frame = pack("tick", world="w", key="p", token=PLAY, params={"dt": 1})
        for restarts in range(2):
            self.daemon.stop()
            self.start("--data-dir", self.folder / "data")
            self.ask(PLAY, "POST", "/v1/worlds", {"name": "w", "record": True})
            self.assertEqual(self.tick(PLAY), 1)
            self.assertEqual(status_of(self.link.exchange(frame)), 200)
            self.assertEqual(self.tick(PLAY, None), 3 + restarts)
            for path in filter(Path.is_file, (self.folder / "data").rglob("*")):
                self.assertNotRegex(path.read_bytes(), b"secret|" + b"secret".hex().encode())


class Reloading(Guarded):
    def test_sighup_brings_new_tokens_and_scopes(self):
        self.reload(f"secret-of-a-newcomer read\n{READ} play\n")
        made = [self.create(token, "w") for token in (PLAY, "secret-of-a-newcomer", READ)]
        self.assertEqual(made, [401, 403, "w"])
        self.reload("# Nobody.\n")
        self.assertEqual(self.create(READ), 401)

    def test_a_bad_file_keeps_the_old_tokens(self):
        for text, cause in ("play secret-of-a-newcomer", "line 1, column 6"), ("", "it is empty"):
            self.reload(text, "the tokens stay as they were")
            self.assertIn(cause, self.daemon.log())
            self.assertEqual(self.ask(READ, "GET", "/v1/info")[0], 200)

    def test_a_stream_ends_when_its_token_no_longer_reaches_the_world(self):
        self.ask(PLAY, "POST", "/v1/worlds",
                 {"name": "red-1", "actors": [{"id": 1, "weapons": ["ak47"]}]})
        streams = {}
        for token in READ, RED, ADMIN:
            link = self.enterContext(closing(Http(self.daemon))).connection
            link.request("GET", "/v1/worlds/red-1/events", headers={
                "Authorization": f"Bearer {token}", "Accept": "text/event-stream"})
            streams[token] = link.getresponse()
            self.assertEqual(streams[token].readline(), b"event: start\n")
        self.reload(f"{PLAY} play\n{RED} admin crimson\n{ADMIN} read\n")
        self.ask(PLAY, "POST", "/v1/worlds/red-1/fire", {"actor": 1})
        for token in READ, RED:
            text = streams[token].read()
            self.assertRegex(text, rb'event: end\ndata: {"reason":"revoked","seq":\d+}\n\n$')
            self.assertNotIn(b"shot", text)
        until(lambda: b'"type":"shot"' in streams[ADMIN].readline())


class Files(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.file = self.folder / "tokens"

    def test_a_file_may_be_written_loosely(self):
        self.file.write_bytes("\ufeff# Für alle\r\n\r\n  a#b=+/\tREAD  # why\rc play x  y".encode())
        with Daemon("--token-file", self.file) as daemon:
            self.assertEqual(daemon.client.send("GET", "/v1/dump", token="a#b=+/")[0], 200)
            self.assertEqual(daemon.client.send("POST", "/v1/worlds", {"name": "y"}, token="c")[0],
                             201)
            self.assertIn("line 3: a token this short can be guessed", daemon.log())

    def test_a_fault_is_placed_and_never_quoted(self):
        for text, cause in [
            (b"secret", "line 1, column 7: expected read, play or admin"),
            (b"\nadmin secret", "line 2, column 7: expected read"),
            (b"secret read\r\nsecret play", "line 2 repeats the token of line 1"),
            (b'"secret" read', "line 1, column 1: a token is printable ASCII"),
            (b"secret,read", "line 1, column 1: a token is printable ASCII"),
            (b"secret read red-*", "line 1, column 13: a prefix is"),
            (b"secret read " + b"secret" * 9, "column 13: a prefix is 1 to 48"),
            ("secret reed".encode("utf-16"), "line 1, column 8: expected read"),
            (b"secret read\0", "it has NUL bytes"),
            (b"".join(b"secret%d read\n" % i for i in range(4097)), "line 4097, column 1"),
        ]:
            self.file.write_bytes(text)
            result = run(*PORTS, "--check-config", "--token-file", self.file)
            self.assertEqual(result.returncode, 1)
            self.assertRegex(result.stderr, f"{self.file}: .*{re.escape(cause)}")
            self.assertNotIn("secret", result.stdout + result.stderr)

    def test_no_request_can_name_a_file_or_a_url(self):
        """Each text of each request gets the name of a pipe and the URL of a socket of ours. To
        open the first would hang the call, and the second would be seen."""
        pipe = self.folder / "pipe"
        os.mkfifo(pipe)
        trap = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        lures = [str(pipe), f"../../../../../..{pipe}", f"file://{pipe}",
                 f"http://127.0.0.1:{trap.getsockname()[1]}/x"]
        with Daemon("--data-dir", self.folder / "data") as daemon:
            for lure in lures:
                for verb, path, body in requests_with(lure):
                    daemon.client.send("POST", "/v1/worlds", {"name": "w"})
                    self.assertLess(daemon.client.send(verb, path, body)[0], 500)
            daemon.stop()
        trap.setblocking(False)
        self.assertRaises(BlockingIOError, trap.accept)
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["data", "pipe"])


def bodies_with(kind, lure, within=()):
    """For each place in a request that takes text, the least JSON that has `lure` there."""
    if kind in (Scalar.TEXT, Scalar.NAME, Scalar.JSON):
        yield lure
    elif isinstance(kind, Message) and kind not in within:
        for field in kind.fields:
            for body in bodies_with(field.type, lure, (*within, kind)):
                yield {field.name: body}
    elif isinstance(kind, Map):
        yield {lure: {}}
        yield from ({"a": body} for body in bodies_with(kind.of, lure, within))
    elif isinstance(kind, List):
        yield from ([body] for body in bodies_with(kind.of, lure, within))


def requests_with(lure):
    escaped = quote(lure, safe="")
    for operation in SCHEMA.operations:
        path = operation.path.format(world="w", name="level", file="none")
        if "{" in operation.path:
            yield operation.verb, re.sub(r"{\w+}", escaped, operation.path), None
        for body in bodies_with(operation.request, lure):
            if operation.upload or operation.verb in ("GET", "DELETE"):
                yield operation.verb, f"{path}?{next(iter(body))}={escaped}", None
            else:
                yield operation.verb, path, body
    yield "GET", f"/inspector/{lure}", None
    yield "PUT", "/v1/levels/a", f"mtllib {lure}\ncall {lure}\n".encode() + WALL
    yield "PUT", "/v1/levels/a", json.dumps({
        "asset": {"version": "2.0"}, "buffers": [{"uri": lure, "byteLength": 36}],
        "images": [{"uri": lure}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "nodes": [{"mesh": 0}],
        "scenes": [{"nodes": [0]}]}).encode()


if __name__ == "__main__":
    unittest.main()
