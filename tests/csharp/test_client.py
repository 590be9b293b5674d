#!/usr/bin/python3
"""Compiles the C# client, and runs the checks in this folder, its example and README."""

import email.utils
import json
import os
import re
import shutil
import sys
import time
import unittest
import urllib.request
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "python"))
import rig  # noqa: E402
import runtime  # noqa: E402

CLIENT = rig.TOP / "clients/csharp"
BUSY = rig.refusal(429, "busy")


class CSharp(rig.DaemonTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        # The checks see the library's insides; the example and the README see only what is public.
        friend = cls.folder / "Friend.cs"
        friend.write_text(
            '[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("Checks")]')
        runtime.build_library(cls.folder, "-checked", friend)
        cls.checks = runtime.compile(cls.folder / "Checks.exe", "-r:Downrange.dll",
                                     *(rig.TOP / "tests/csharp").glob("*.cs"))

    def setUp(self):
        self.world = self.ask("/v1/worlds", rig.DUEL)["id"]

    def ask(self, path, body=None):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(self.http + path, body and json.dumps(body).encode()) as response:
            return json.load(response)

    def check(self, name, url=None, http=None):
        self.run_program(*self.checks, name, url or self.tcp, http or self.http, self.world,
                         cwd=rig.TOP)

    def check_through(self, name, *script):
        """Returns the requests that the proxy saw."""
        proxy = self.proxy(*script)
        self.check(name, proxy.url)
        return proxy.requests

    def rounds_spent(self):
        self.ask(f"/v1/worlds/{self.world}/tick", {"dt": 1})
        return 30 - self.ask(f"/v1/worlds/{self.world}")["actors"][0]["weapon_status"]["ammo"]

    def test_golden_vectors(self):
        self.check("GoldenVectors")

    def test_damaged_replies_throw_only_our_exceptions(self):
        self.check("DamagedRepliesThrowOnlyOurExceptions")

    def test_host_names_match_whole_labels(self):
        self.check("HostNamesMatchWholeLabels")

    def test_json_is_read_strictly(self):
        self.check("JsonIsReadStrictly")

    def test_a_list_never_recycles_the_callers_item(self):
        self.check("AListNeverRecyclesTheCallersItem")

    def test_the_four_hot_calls_travel_packed(self):
        requests = self.check_through("HotCalls")
        self.assertEqual([request[:4] for request in requests], [b"DRPK"] * 4 + [b'{"me'])

    def test_ipc(self):
        self.check("HotCalls", self.ipc)

    def test_json_calls(self):
        self.check("JsonCalls")

    def test_problems_have_their_own_classes(self):
        self.check("Problems")

    def test_files(self):
        self.check("Files")

    def test_threads_share_a_client(self):
        self.check("ThreadsShareAClient")

    def test_warm_ticks_make_no_garbage(self):
        self.check("WarmTicksMakeNoGarbage")

    def test_a_newer_daemon_is_understood(self):
        event = {"seq": 4, "time": 1, "type": "newer", "more": [{}]}
        self.check_through("ANewerDaemon", rig.golden("tick_newer_reply"),
                           json.dumps({"result": {"events": [event], "new": 1}}).encode())

    def test_a_connection_lost_after_fire_spends_one_round(self):
        self.assertEqual(len(self.check_through("FireOnce", "drop", "half")), 3)
        self.assertEqual(self.rounds_spent(), 1)

    def test_a_connection_lost_after_a_tick_spends_one_round(self):
        self.assertEqual(len(self.check_through("TickOnce", "drop")), 2)
        self.assertEqual(self.rounds_spent(), 1)

    def test_two_equal_calls_spend_two_rounds_and_a_stale_reply_is_skipped(self):
        self.assertEqual(len(self.check_through("FireTwice", "pass", "stale")), 2)
        self.assertEqual(self.rounds_spent(), 2)

    def test_a_json_change_runs_once(self):
        self.assertEqual(len(self.check_through("DeleteOnce", "drop")), 2)

    def test_a_timeout_gives_the_key_with_which_to_try_again(self):
        self.check_through("TimeOutThenRepeatWithTheKey", "pass", "swallow")
        self.assertEqual(self.rounds_spent(), 1)

    def test_busy_and_unavailable_are_tried_again(self):
        requests = self.check_through("FireOnce", BUSY, rig.refusal(503, "unavailable"))
        self.assertEqual(requests, requests[:1] * 3)

    def test_lasting_failures(self):
        self.check_through("LastingFailures", BUSY, BUSY, rig.refusal(429, "over_limit"),
                           rig.refusal(418, "newer"), b"<html>", "drop", BUSY)

    def test_no_daemon(self):
        url = self.dead_url()
        self.check("NoDaemon", url, url.replace("tcp", "http"))

    def test_an_upload_is_repeated_under_one_key(self):
        proxy = self.http_proxy("pass", b"HTTP/1.1 503 No\r\n\r\n<html>", "drop", "half")
        self.check("RestoreOnce", http=proxy.url)
        self.assertEqual(proxy.requests[1:], proxy.requests[1:2] * 4)
        self.assertIn(b"Authorization: Bearer t0", proxy.requests[1])

    def test_the_time_for_retries_ends(self):
        self.check("TheTimeForRetriesEnds", self.dead_url())

    def test_a_long_retry_after_is_the_callers_to_wait_out(self):
        in_an_hour = email.utils.formatdate(time.time() + 3600, usegmt=True)
        proxy = self.http_proxy(*map(rig.come_back, ("3600", in_an_hour, "1")))
        self.check("ALongRetryAfter", http=proxy.url)

    def test_http_answers_end_in_any_of_three_ways(self):
        ok = b"HTTP/1.1 200 OK\r\nConnection: close\r\n"
        chunked = ok + b"Transfer-Encoding: chunked\r\n\r\n"
        self.check("HttpAnswers", http=self.http_proxy(
            b"HTTP/1.1 103 Hints\r\n\r\n" + ok + b"content-length: 11\r\n\r\nhello world",
            chunked + b"1;x=y\r\nh\r\nA\r\nello world\r\n0\r\nTrailer: 1\r\n\r\n",
            b"HTTP/1.0 200 OK\r\n\r\nhello world",
            chunked + b"1\r\nhello\r\n0\r\n\r\n", chunked + b"FFFFFFFF\r\n",
            ok + b"Content-Length: -1\r\n\r\n", ok + b"Content-Length: 2000000000\r\n\r\n",
            ok + b"x" * 70000, b"\0SP\0\0\x31\0\0").url)

    def test_keys_and_epochs(self):
        self.check("ARepeatIsTheSameRequestWhateverWasLearnt")

    def test_another_client_can_repeat_a_key(self):
        self.check("AnotherClientCanRepeatAKey")

    def test_a_key_of_ones_own_is_guarded_too_and_a_restore_carries_on(self):
        self.check("ARestoreCarriesOn")

    def test_unity_would_import_every_file_of_the_package(self):
        files = set(runtime.LIBRARY.rglob("*"))
        metas = {path for path in files if path.suffix == ".meta"}
        self.assertEqual({path.with_suffix("") for path in metas}, files - metas)
        guids = {re.search(r"(?m)^guid: ([0-9a-f]{32})$", path.read_text())[1] for path in metas}
        self.assertEqual(len(guids), len(metas))
        package = json.loads((runtime.LIBRARY / "package.json").read_text())
        self.assertIn(f"<Version>{package['version']}<",
                      (runtime.LIBRARY / "Downrange.csproj").read_text())
        self.assertTrue(json.loads((runtime.LIBRARY / "Downrange.asmdef").read_text())["name"])

    @unittest.skipUnless(runtime.DOTNET, "Mono does not read the project file")
    def test_the_project_file_builds_and_leaves_the_package_clean(self):
        """With the SDK's own copy of .NET Standard 2.0, so that nothing is downloaded."""
        copy = shutil.copytree(CLIENT, self.folder / "copy",
                               ignore=shutil.ignore_patterns("bin", "obj"))
        before = set(copy.glob("Downrange/**/*"))
        standard = runtime.newest("sdk/*/ref/netstandard.dll")
        (copy / "Directory.Build.targets").write_text(
            f'<Project><ItemGroup><Reference Include="{standard}"/></ItemGroup></Project>')
        self.run_program(runtime.DOTNET / "dotnet", "build", copy / "Downrange", "--source", copy,
                         "--disable-build-servers", "-p:DisableImplicitFrameworkReferences=true",
                         env=os.environ | {"DOTNET_CLI_TELEMETRY_OPTOUT": "1",
                                           "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "1",
                                           "DOTNET_CLI_HOME": str(self.folder)})
        self.assertTrue((copy / "bin/Debug/netstandard2.0/Downrange.dll").exists())
        self.assertEqual(set(copy.glob("Downrange/**/*")), before)

    def test_the_game_loop(self):
        program = runtime.build_program(self.folder, CLIENT / "examples/GameLoop.cs")
        self.assertRegex(self.run_program(*program, self.tcp),
                         r"(?s)BlockedByFriendly.*Clear.*hits 3.*3 dies.*friendly hits: 0")

    def test_the_readme(self):
        code = "".join(self.readme_blocks(CLIENT / "README.md", "csharp"))
        usings, body = re.fullmatch(r"(?s)((?:using [\w.]+;\n)+)(.*)", code).groups()
        source = self.folder / "Readme.cs"
        source.write_text(f"{usings} static class Readme {{ static void Main() {{ {body} }} }}")
        program = runtime.build_program(self.folder, source)
        self.assertEqual(self.run_program(*program, cwd=rig.YARD.parent),
                         "".join(self.readme_blocks(CLIENT / "README.md", "text")))


if __name__ == "__main__":
    unittest.main()
