#!/usr/bin/python3
"""Speaks the Model Context Protocol to `downrange mcp`: by hand, and through the official SDK."""

import json
import os
import re
import subprocess
import unittest
from pathlib import Path

from servers import PATIENCE, Daemon, problem, reply, scripted, unserved

TOP = Path(__file__).resolve().parents[2]
CLI = Path(os.environ["DOWNRANGED"]).resolve().with_name("downrange")
API = json.loads((TOP / "proto/generated/openapi.json").read_text(encoding="utf-8"))
PARSE_ERROR, INVALID_REQUEST, NO_METHOD, INVALID_PARAMS = -32700, -32600, -32601, -32602
WRITES = "--allow-writes"
STATELESS, META = "2026-07-28", "io.modelcontextprotocol/"


def setUpModule():
    global daemon
    daemon = Daemon()
    unittest.addModuleCleanup(daemon.stop)


def request(method, params=None, id=1):
    return {"jsonrpc": "2.0", "id": id, "method": method, **({"params": params} if params else {})}


def initialize(version="2025-11-25"):
    return request("initialize", {"protocolVersion": version, "capabilities": {}})


def stateless(message, version=STATELESS, capabilities={}):
    meta = {META + "protocolVersion": version, META + "clientCapabilities": capabilities}
    return message | {"params": message.get("params", {}) | {"_meta": meta}}


def tool(tool_name, /, **arguments):
    return request("tools/call", {"name": tool_name, "arguments": arguments})


def text_of(result):
    return " ".join(part["text"] for part in result["content"])


class Case(unittest.TestCase):
    def talk(self, messages, *flags, url=None):
        """Sends each message as a line, or bytes as they are, and returns the responses."""
        lines = (each if isinstance(each, bytes) else json.dumps(each).encode() + b"\n"
                 for each in messages)
        done = subprocess.run([CLI, "mcp", "--url", url or daemon.url, *flags], timeout=PATIENCE,
                              input=b"".join(lines), capture_output=True)
        self.assertEqual((done.returncode, done.stderr), (0, b""))
        return [json.loads(line) for line in done.stdout.decode().splitlines()]

    def results(self, messages, *flags, url=None):
        responses = self.talk([initialize(), *messages], *flags, url=url)
        return [response["result"] for response in responses[1:]]

    def tools(self, *flags):
        (listed,) = self.results([request("tools/list")], *flags)
        return {each["name"]: each for each in listed["tools"]}


class Protocol(Case):
    def test_the_official_sdks_of_both_kinds_of_version_play_a_scene(self):
        for version in "2025-11-25", STATELESS:
            done = subprocess.run(["node", TOP / "tests/cli/mcp_sdk.js", CLI, version], text=True,
                                  env={**os.environ, "DOWNRANGE_URL": daemon.url}, timeout=PATIENCE,
                                  stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
            self.assertEqual((done.returncode, done.stdout), (0, "done\n"), done.stdout)

    def test_a_request_that_names_its_version_needs_no_session(self):
        about, listed, called = (each["result"] for each in self.talk(
            map(stateless, [request("server/discover"), request("tools/list"), tool("info")])))
        self.assertEqual(about["supportedVersions"], [STATELESS])
        self.assertIn("only reads", about["instructions"])
        for result in about, listed, called:
            self.assertEqual(result["resultType"], "complete")
            self.assertEqual(result["_meta"][META + "serverInfo"]["name"], "downrange")
        self.assertEqual([each.get("cacheScope") for each in (about, listed, called)],
                         ["private", "private", None])
        self.assertEqual(set(self.results([request("tools/list")])[0]), {"tools"})

    def test_a_stateless_request_is_refused_for_what_it_lacks(self):
        newer, *others = (each["error"] for each in self.talk([
            stateless(tool("info"), "2999-01-01"), stateless(tool("info"), capabilities=None),
            request("server/discover"), stateless(request("ping")), request("tools/list")]))
        self.assertEqual((newer["code"], newer["data"]),
                         (-32022, {"supported": [STATELESS], "requested": "2999-01-01"}))
        self.assertEqual([each["code"] for each in others],
                         [INVALID_PARAMS, INVALID_PARAMS, NO_METHOD, INVALID_REQUEST])

    def test_a_known_version_is_agreed_and_any_other_gets_the_newest(self):
        asked = ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2999-01-01"]
        agreed = [each["result"]["protocolVersion"] for each in self.talk(map(initialize, asked))]
        self.assertEqual(agreed, [*asked[:-1], "2025-11-25"])

    def test_only_ping_comes_before_initialize(self):
        pong, early = self.talk([request("ping", id="a"), request("tools/list", id=0)])
        self.assertEqual(pong, {"jsonrpc": "2.0", "id": "a", "result": {}})
        self.assertEqual((early["id"], early["error"]["code"]), (0, INVALID_REQUEST))

    def test_notifications_responses_and_blank_lines_get_no_answer_and_run_nothing(self):
        create = tool("world_create")
        del create["id"]
        silent = [{"jsonrpc": "2.0", "method": "notifications/initialized"}, create, b"\r\n \n",
                  {"jsonrpc": "2.0", "method": "notifications/cancelled"},
                  {"jsonrpc": "2.0", "id": 1, "result": {}}]
        last = json.dumps(tool("world_list")).encode()  # It has no line break.
        (listed,) = self.results([*silent, last], WRITES)
        self.assertEqual(listed["structuredContent"], {"worlds": []})

    def test_a_bad_message_gets_its_error_and_the_next_is_served(self):
        cases = [
            (b"{\n", None, PARSE_ERROR),
            (b'"\xff"\n', None, PARSE_ERROR),
            (b"[" * 5000 + b"\n", None, PARSE_ERROR),
            (b'{"id": 7, "method": "ping", "a": 1, "a": 2}\n', 7, PARSE_ERROR),
            (tool("world_get", world="w\0/x"), 1, PARSE_ERROR),
            (request("ping", {"pad": "x" * (4 << 20)}), None, INVALID_REQUEST),
            (5, None, INVALID_REQUEST),
            ([request("ping")], None, INVALID_REQUEST),
            ({"id": 3, "method": "ping"}, 3, INVALID_REQUEST),
            (request(4), 1, INVALID_REQUEST),
            (request("ping", id=None), None, INVALID_REQUEST),
            (request("resources/list"), 1, NO_METHOD),
            (request("initialize"), 1, INVALID_PARAMS),
            (request("tools/list", [1]), 1, INVALID_PARAMS),
            (request("tools/list", {"cursor": "2"}), 1, INVALID_PARAMS),
            (request("tools/call", {"name": "info", "arguments": [1]}), 1, INVALID_PARAMS),
            (tool("no\n\u2028such"), 1, INVALID_PARAMS),
            (tool("snapshot_get", world="w"), 1, INVALID_PARAMS),
        ]
        _, *errors, pong = self.talk([initialize(), *(case[0] for case in cases), request("ping")])
        self.assertEqual([(each["id"], each["error"]["code"]) for each in errors],
                         [case[1:] for case in cases])
        self.assertEqual(pong["result"], {})

    def test_the_version_that_has_batches_gets_them(self):
        note = {"jsonrpc": "2.0", "method": "notifications/initialized"}
        _, both, empty = self.talk([initialize("2025-03-26"), [note],
                                    [request("ping", id=5), note, request("x", id=6)], []])
        self.assertEqual([(each["id"], "error" in each) for each in both], [(5, False), (6, True)])
        self.assertEqual(empty["error"]["code"], INVALID_REQUEST)

    def test_one_key_for_every_change_is_refused(self):
        done = subprocess.run([CLI, "mcp", "--idempotency-key", "k", "--url", daemon.url],
                              input=b"", capture_output=True)
        self.assertEqual((done.returncode, done.stdout), (2, b""))


class Tools(Case):
    def test_every_operation_on_messages_is_a_tool_and_changes_need_the_flag(self):
        reads, changes = {"describe"}, set()
        for operation in (each for path in API["paths"].values() for each in path.values()):
            bodies = [operation.get("requestBody", {}), next(iter(operation["responses"].values()))]
            if operation["x-scope"] != "open" and all(
                    body["content"].get("application/json") for body in bodies if body):
                is_read = operation["x-scope"] == "read" and "IdempotencyKey" not in str(operation)
                (reads if is_read else changes).add(operation["operationId"])
        self.assertLess({"tick", "world_delete", "level_delete", "drain"}, changes)
        changes.remove("drain")
        self.assertEqual(set(self.tools()), reads)
        hints = {name: each["annotations"] for name, each in self.tools(WRITES).items()}
        self.assertEqual({name: hint["readOnlyHint"] for name, hint in hints.items()},
                         {name: name in reads for name in reads | changes})
        destroys = {name for name in changes if hints[name]["destructiveHint"]}
        self.assertEqual(destroys & {"world_fork", "tick", "world_delete"},
                         {"tick", "world_delete"})

        with scripted(lambda *_: reply({})) as server:
            calls = [tool(name, world="w", name="n") for name in changes]
            responses = self.talk([initialize(), *calls], url=server.url)[1:]
        self.assertEqual([each["error"]["code"] for each in responses],
                         [INVALID_PARAMS] * len(changes))
        self.assertEqual(server.requests, [])

    def test_the_list_suits_a_host_and_a_models_context(self):
        tools = self.tools(WRITES)
        listed = json.dumps(tools, separators=(",", ":"))
        self.assertLess(len(listed), 60_000)
        self.assertNotRegex(listed, r'"(\$ref|readOnly|x-[a-z-]+|default)":')
        for name, each in tools.items():
            self.assertRegex(name, r"\A[a-z0-9_]{1,48}\Z")
            for field, schema in each["inputSchema"]["properties"].items():
                self.assertTrue(schema["description"], (name, field))
        fire = tools["fire"]["inputSchema"]
        self.assertEqual(fire["required"], ["world"])
        self.assertIn("Unit: length.", fire["properties"]["point"]["description"])
        self.assertIn('Default "low".', fire["properties"]["arc"]["description"])
        self.assertNotIn("hash", tools["world_update"]["inputSchema"]["properties"])

    def test_every_type_that_is_mentioned_can_be_described(self):
        types = list(API["components"]["schemas"])
        *described, near = self.results(tool("describe", type=name) for name in [*types, "wepon"])
        schemas = {name: each["structuredContent"] for name, each in zip(types, described)}
        mentioned = set(re.findall(r"(?:describe\(|Returns (?=[A-Z]))(\w+)",
                                   str([self.tools(WRITES), schemas])))
        self.assertLess({"Actor", "TickReply", "Weapon"}, mentioned)
        self.assertLessEqual(mentioned, set(types))
        self.assertIn("Unit: s. Default 2.",
                      schemas["Weapon"]["properties"]["reload_time"]["description"])
        self.assertTrue(near["isError"])
        self.assertIn("the nearest is Weapon", text_of(near))

    def test_no_argument_leads_to_another_path(self):
        names = ["..", ".", "", "a/fork", "a%2F", "a?b", "a#", "a\r\n", "a" * 65, None, ["a"], 1.5,
                 "a.", ".a", "a..b", "a.b.c", "a./b", "n" * 64 + "." + "a" * 65]
        calls = [tool("world_get", world=name) for name in names]
        calls.append(tool("events", world="w", **{"a&/": "../#"}))
        with scripted(lambda *_: reply({})) as server:
            *refused, _ = self.results(calls, url=server.url)
        self.assertEqual([each["isError"] for each in refused], [True] * len(names))
        self.assertIn("/world: give a name", text_of(refused[0]))
        self.assertEqual([each.path for each in server.requests],
                         ["/v1/worlds/w/events?a%26%2F=..%2F%23"])

    def test_a_nodes_world_is_called_by_its_id(self):
        node = Daemon("--node", "n" * 64)
        self.addCleanup(node.stop)
        created, ticked = self.results(
            [tool("world_create", name="w" * 64),
             tool("tick", world="n" * 64 + "." + "w" * 64, dt=2)], WRITES, url=node.url)
        self.assertEqual(len(created["structuredContent"]["id"]), 129)
        self.assertEqual(ticked["structuredContent"]["time"], 2)

    def test_an_arsenal_is_narrowed_by_name(self):
        daemon.call("POST", "/worlds", {"name": "w"})
        self.addCleanup(daemon.call, "DELETE", "/worlds/w")
        two, typo, *bad = self.results(tool("arsenal_get", world="w", names=names) for names in (
            ["ak47", "ak47_round"], ["ak47", "pistl"], [], "ak47", [1]))
        self.assertEqual({kind: list(found) for kind, found in two["structuredContent"].items()
                          if found and kind != "frame"},
                         {"weapons": ["ak47"], "bullets": ["ak47_round"]})
        self.assertIn("nothing is called `pistl`; the nearest is `pistol`", text_of(typo))
        self.assertEqual([each["isError"] for each in (typo, *bad)], [True] * 4)

    def test_modes_that_lose_their_bullet_are_named(self):
        daemon.call("POST", "/worlds", {"name": "w"})
        self.addCleanup(daemon.call, "DELETE", "/worlds/w")
        whole = {"bullet": "ak47_round", "interval": 0.2}
        kept, lost = self.results(
            [tool("world_update", world="w", arsenal={"weapons": {"ak47": {"modes": modes}}})
             for modes in ([whole], [whole, {"interval": 0.2}])], WRITES)
        self.assertEqual((len(kept["content"]), lost["isError"]), (1, False))
        self.assertIn("hit nothing: `ak47` mode 1. ", lost["content"][1]["text"])

    def test_an_unknown_argument_deletes_nothing(self):
        _, refused, deleted = self.results(
            [tool("world_create", name="w"), tool("world_delete", world="w", dry_run=True),
             tool("world_delete", world="w")], WRITES, "--json")
        self.assertEqual([refused["isError"], deleted["isError"]], [True, False])
        self.assertIn("dry_run", text_of(refused))

    def test_without_a_daemon_tools_are_listed_and_a_call_says_what_to_do(self):
        with unserved(listens=False) as url:
            listed, failed = self.results([request("tools/list"), tool("info")], "--retries=0",
                                          url=url)
        self.assertTrue(listed["tools"] and failed["isError"])
        self.assertRegex(text_of(failed), f"no daemon answers at {url} .*Start downranged")

    def test_a_refused_token_is_for_the_user_to_mend(self):
        with scripted(lambda *_: problem(403, "forbidden", "it may only read")) as server:
            (failed,) = self.results([tool("tick", world="w")], WRITES, url=server.url)
        self.assertRegex(text_of(failed), "it may only read .*Only the user")
        self.assertEqual(len(server.requests), 1)

    def test_a_change_whose_answer_was_lost_can_be_repeated_safely(self):
        daemon.call("POST", "/worlds", {"name": "w"})
        self.addCleanup(daemon.call, "DELETE", "/worlds/w")
        with scripted(lambda sent, _: daemon.forward(sent) and b"") as server:
            (lost,) = self.results([tool("tick", world="w", dt=1)], WRITES, "--retries=0",
                                   url=server.url)
        key = re.search(r'may have run.*"idempotency_key": "(\w+)"', text_of(lost))[1]
        *ticks, bad = self.results([tool("tick", world="w", dt=1, idempotency_key=each)
                                    for each in (key, None, "", "a\r\nb: c")], WRITES)
        self.assertEqual([each["structuredContent"]["time"] for each in ticks], [1, 2, 3])
        self.assertIn("/idempotency_key", text_of(bad))

    def test_a_large_answer_is_cut_or_withheld_and_says_so(self):
        answers = [{"few": [1], "many": [10, 20, 30, 40]}, {"text": "x" * 30}, {"text": "x" * 30}]
        with scripted(lambda _, number: reply(answers[number - 1])) as server:
            cut, read, changed = self.results([tool("info"), tool("info"), tool("world_create")],
                                              WRITES, "--max-result-bytes=29", url=server.url)
        self.assertEqual(cut["content"][0]["text"], '{"few":[1],"many":[10,20,30]}')
        self.assertIn("`many` has only the first 3 of 4", cut["content"][1]["text"])
        self.assertEqual([each["isError"] for each in (cut, read, changed)], [False, True, False])
        self.assertIn("succeeded, but its answer of 41 bytes", text_of(changed))


if __name__ == "__main__":
    unittest.main()
