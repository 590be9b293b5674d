#!/usr/bin/python3
"""Runs the `downrange` that lies beside $DOWNRANGED as a user would."""

import json
import os
import pty
import re
import resource
import signal
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

from servers import PATIENCE, Answer, Daemon, problem, reply, scripted, unserved

TOP = Path(__file__).resolve().parents[2]
CLI = Path(os.environ["DOWNRANGED"]).resolve().with_name("downrange")
YARD = TOP / "clients/demo/yard.obj"
REFUSED, USAGE, PROBLEM, NO_DAEMON, UNANSWERED, LOCAL = range(1, 7)
SHOOTER = {"id": 1, "team": 1, "weapons": ["ak47"]}
ENEMY = {"id": 2, "team": 2, "position": [10, 0, 0]}
FRIEND = {"id": 3, "team": 1, "position": [5, 0, 0], "velocity": [0, 2, 0]}
HOSTILE = "a\x1b[2J\x9b\x7f\n\u202eé"
TAMED = r"a\u001b[2J\u009b\u007f\u000a\u202eé"


def setUpModule():
    global daemon
    daemon = Daemon("--max-event-bytes", "8192")
    unittest.addModuleCleanup(daemon.stop)


class Case(unittest.TestCase):
    """Each test has a scratch folder, and a world `w` in which actor 1 faces an enemy."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        # A sanitizer's own exit status must not pass for a refusal.
        self.env = {**os.environ, "DOWNRANGE_URL": daemon.url, "ASAN_OPTIONS": "exitcode=99",
                    "UBSAN_OPTIONS": "exitcode=99"}
        self.create()

    def tearDown(self):
        for world in daemon.call("GET", "/worlds")["worlds"]:
            daemon.call("DELETE", f"/worlds/{world['id']}")

    def create(self, name="w", **fields):
        daemon.call("POST", "/worlds", {"name": name, "actors": [SHOOTER, ENEMY], **fields})

    def tick(self, **fields):
        return daemon.call("POST", "/worlds/w/tick", fields)

    def shoot(self):
        return self.tick(dt=1, commands=[{"actor": 1, "do": "fire", "aim": [0, 1, 0]}])

    def ammo(self):
        return daemon.call("GET", "/worlds/w")["actors"][0]["weapon_status"]["ammo"]

    def start(self, words, *more, **streams):
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE,
                   "stderr": subprocess.PIPE, **streams}
        process = self.enterContext(subprocess.Popen(
            [CLI, *words.split(), *more], cwd=self.folder, env=self.env, encoding="utf-8",
            **streams))
        watchdog = threading.Timer(PATIENCE, process.kill)
        watchdog.start()
        self.addCleanup(process.kill)
        self.addCleanup(watchdog.cancel)
        return process

    def end(self, process, status=0):
        """Returns all that is left to read, standard output first."""
        printed = "".join(text or "" for text in process.communicate())
        self.assertEqual(process.returncode, status, printed)
        return printed

    def cli(self, words, *more, status=0, **streams):
        return self.end(self.start(words, *more, **streams), status)

    def json(self, words, *more, status=0):
        return json.loads(self.cli(f"--json {words}", *more, status=status).splitlines()[0])

    def on_terminal(self, words, *more, status=0):
        ours, theirs = pty.openpty()
        process = self.start(words, *more, stdout=theirs, stderr=theirs)
        os.close(theirs)
        shown = b""
        with open(ours, "rb", buffering=0) as screen:
            try:
                while piece := screen.read(65536):
                    shown += piece
            except OSError:  # How a terminal says that its last writer has gone.
                pass
        self.end(process, status)
        return shown.decode()


class CommandLine(Case):
    def test_version_is_the_daemons(self):
        version = daemon.call("GET", "/info")["version"]
        self.assertEqual(self.cli("--version"), f"downrange {version}\n")

    def test_every_command_has_help_of_its_own(self):
        listed = self.cli("--help").split("Commands:\n")[1].split("\n\n")[0]
        names = re.findall(r"^  ([a-z]+(?: [a-z]+)?)", listed, re.M)
        self.assertEqual(len(names), 19)
        for name in names:
            text = self.cli(f"{name} --help")
            self.assertTrue(text.startswith(f"Usage: downrange {name} "), text)
            self.assertLessEqual(max(map(len, text.splitlines())), 100)
        self.assertIn("--remove-actors A,B,...", self.cli("help call tick"))

    def test_a_mistake_is_named_and_sends_nothing(self):
        mistakes = {
            "": "name a command",
            "frie": "did you mean fire?",
            "snapshot": "snapshot save WORLD FILE, or",
            "tick w": "use `downrange call tick`",
            "level list": "use `downrange call level.list`",
            "lanes w": "did you mean lane?",
            "worlds --key k.pem": "--client-key or --idempotency-key",
            "fire w": "expected downrange fire WORLD ACTOR",
            "fire w 1 2": "expected downrange fire WORLD ACTOR",
            "fire w one": 'takes INTEGER, not "one"',
            "fire w 1 --only-if-claer": "did you mean --only-if-clear?",
            "fire w 1 --bullet x": "no option --bullet",
            "fire w 1 --direction 1,0,0": "no option --direction",
            "preview w 1 --run": "no option --run",
            "fire w 1 --target": "--target needs a value",
            "fire w 1 --target 2 --target 3": "--target is given twice",
            "fire w 1 --target 99999999999999999999": "takes INTEGER",
            "fire w 1 --point 1,2": "takes X,Y,Z",
            "fire w 1 --point 1,nan,2": "takes X,Y,Z",
            "fire w 1 --idempotency-key é": "--idempotency-key takes ASCII",
            "--target 2 fire w 1": "before the command's name",
            "lane w 1": "either --target or --point",
            "preview w": "needs an ACTOR",
            "worlds --timeout 0": "--timeout takes a number from",
            "worlds --json=no": "takes no value",
            "call tik w": "did you mean tick?",
            "call tick": "expected downrange call tick WORLD",
            "call level.put a": "--file FILE",
            "call tick w --data {": "line 1, column 1",
            "call tick w --data []": "must be a JSON object",
            "call events.stream w": "events WORLD --follow",
            "call tick w --output x": "returns no file",
            "arsenal check x --frame source": "default|unreal",
        }
        with scripted(lambda *_: reply({})) as server:
            self.env["DOWNRANGE_URL"] = server.url
            mistakes[f"worlds --url {server.url.replace('http', 'tcp')}"] = "HTTP address"
            for words, message in mistakes.items():
                with self.subTest(words):
                    self.assertIn(message, self.cli(words, status=USAGE))
        self.assertEqual(server.requests, [])

    def test_options_go_anywhere_and_coordinates_may_be_negative(self):
        for words in ("preview --point -10,0,1.6 w 1", "preview w --point=[-10,0,1.6] -- 1"):
            self.assertEqual(self.json(words)["events"][0]["direction"], [-1, 0, 0])

    def test_an_operand_cannot_change_the_path(self):
        self.assertIn('"w/dump?"', self.cli("call world.get w/dump?", status=PROBLEM))

    def test_output_that_is_lost_is_a_failure(self):
        with open("/dev/full", "w") as full:
            self.assertIn("cannot write", self.cli("worlds", status=LOCAL, stdout=full))


class Playing(Case):
    def test_worlds_is_a_table(self):
        self.create("a-longer-name", frame="unreal", time=2.5)
        self.assertEqual(self.cli("worlds").splitlines(), [
            "WORLD          TIME  FRAME    LEVEL  ACTORS  BULLETS",
            "a-longer-name  2.5   unreal   -      2       0",
            "w              0     default  -      2       0"])
        self.assertEqual(self.json("worlds"), daemon.call("GET", "/worlds"))

    def test_a_shot_spends_a_round_and_the_next_must_wait(self):
        self.assertIn("hits actor 2 (direct, torso) for 25; health 75",
                      self.cli("fire w 1 --target 2"))
        self.assertEqual(self.cli("fire w 1", status=REFUSED),
                         "Refused: cooldown. The weapon is ready in 0.1 s.\n")
        self.assertEqual(self.ammo(), 29)
        self.assertRegex(self.cli("dump w"), r"(?m)^shots +1$")
        self.assertEqual(self.json("dump")["worlds"], 1)

    def test_a_shot_that_winds_up_has_not_left(self):
        self.tick(actors=[{"id": 1, "weapons": ["railgun"]}])
        self.assertIn("no shot has left yet", self.cli("fire w 1"))

    def test_a_blocked_lane_is_a_refusal_with_advice(self):
        self.assertEqual(self.cli("lane w 1 --target 2"), "Clear.\n")
        self.tick(actors=[FRIEND])
        self.assertRegex(self.cli("lane w 1 --target 2", status=REFUSED),
                         r"(?s)^Blocked by friend 3\..*way in 0\.67 s.*A step of \(0, -")
        self.assertNotIn("step", self.cli("lane w 1 --target 2 --no-advice", status=REFUSED))
        self.assertIn("Blocked by friend 3",
                      self.cli("fire w 1 --target 2 --only-if-clear", status=REFUSED))
        self.assertEqual(self.json("lane w 1 --target 2 --ignore 3,4")["verdict"], "clear")
        self.assertIn("unknown_target", self.cli("lane w 1 --target 9", status=REFUSED))

    def test_a_dotted_option_sets_one_field_of_a_block(self):
        self.tick(actors=[{"id": 3, "team": 1, "position": [5, 1, 0]}])
        self.assertIn("Grazing friend 3, which is allowed.",
                      self.cli("lane w 1 --target 2 --lane.allow-grazing"))
        self.cli("call world.update w --arsenal.bodies.a-b_c.radius .5")
        self.assertEqual(daemon.call("GET", "/worlds/w/arsenal")["bodies"]["a-b_c"]["radius"], 0.5)

    def test_a_preview_is_the_chain_as_a_tree(self):
        self.create("p", arsenal={"bullets": {
            "seed": {"speed": 10, "lifetime": 0.5, "chain": {"bullet": "thorn"}},
            "thorn": {"hitscan": True, "attack": {"damage": 100}}}})
        before = daemon.call("GET", "/worlds/p")["hash"]
        self.assertEqual(self.cli("preview p 1 --bullet seed --origin 0,0,1").splitlines(), [
            " 0.000 s  seed #1 leaves (0, 0, 1)",
            " 0.500 s  ├─ seed #1 ends at (5, 0, 1): expired",
            " 0.500 s  └─ thorn #2 leaves (5, 0, 1)",
            " 0.500 s     ├─ thorn #2 hits actor 2 (direct, torso) for 100; health 0",
            " 0.500 s     │  └─ actor 2 dies, killed by actor 1",
            " 0.500 s     └─ thorn #2 ends at (9.66, 0, 1): actor"])
        self.assertEqual(daemon.call("GET", "/worlds/p")["hash"], before)


class Calls(Case):
    def test_every_described_path_has_a_method(self):
        paths = json.loads(self.cli("call openapi"))["paths"]
        listed = self.cli("call --help").split("Methods:\n")[1].split("\n\n")[0]
        self.assertEqual(len(re.findall(r"^  \S", listed, re.M)),
                         sum(verb != "parameters" for path in paths.values() for verb in path))

    def test_options_are_merged_into_data_from_a_file(self):
        (self.folder / "new.json").write_text(
            '\ufeff{"name": "old", "rules": {"gravity": 1}}', encoding="utf-8")
        self.cli("call world.create --data @new.json --name new --rules.max-rewind 0.2")
        world = json.loads(self.cli("call world.get new"))
        self.assertEqual(world, daemon.call("GET", "/worlds/new"))
        self.assertEqual((world["rules"]["gravity"], world["rules"]["max_rewind"]), (1, 0.2))

    def test_operands_and_queries_go_in_the_url(self):
        self.assertEqual(self.json("call level.put a --file", YARD)["triangles"], 20)
        self.assertEqual(self.json("call level.delete a")["name"], "a")
        self.shoot()
        self.assertEqual(self.json("call events w --after 2")["events"][0]["seq"], 3)
        self.assertNotIn("worlds", self.json("call dump w"))
        self.assertIn("worlds", self.json("call dump"))
        self.assertEqual(self.json("call fire w --actor 1", status=REFUSED)["reason"], "cooldown")

    def test_a_problem_names_its_field(self):
        self.assertRegex(self.cli("call tick w --actors", '[{"id": 2, "postion": [0, 0, 0]}]',
                                  status=PROBLEM), r"^downrange: /actors/0/postion: .*\(invalid\)")
        self.assertEqual(self.json("dump none", status=PROBLEM)["code"], "not_found")


class Files(Case):
    def test_an_upload_shows_progress_only_on_a_terminal(self):
        (self.folder / "big.obj").write_text(YARD.read_text() + "# padding\n" * 300_000)
        self.assertRegex(self.on_terminal("level put big big.obj"),
                         r"(?s)\rSending 2\.9 MiB: +\d\d?%.*100%.*Stored level big")
        with open(YARD) as mesh:
            printed = self.cli("level put yard -", stdin=mesh)
        self.assertIn("triangles  20", printed)
        self.assertNotIn("Sending", printed)

    def test_a_level_is_converted_between_frames(self):
        level = self.json("level put far", YARD, "--frame", "unreal", "--from", "default")
        self.assertEqual(level["bounds"]["max"], [2000, 800, 400])

    def test_a_bad_file_is_told_from_a_missing_one(self):
        (self.folder / "bad.obj").write_text("v 0 0 0\nf 1 2 3\n")
        self.assertIn("line 2", self.cli("level put a bad.obj", status=PROBLEM))
        self.assertIn("cannot read none.obj", self.cli("level put a none.obj", status=LOCAL))

    def test_a_snapshot_comes_back_new_or_in_place(self):
        self.shoot()
        saved = daemon.call("GET", "/worlds/w")
        size = self.json("snapshot save w w.snap")["bytes"]
        self.assertEqual((self.folder / "w.snap").stat().st_size, size)
        self.shoot()
        self.assertIn("Restored world copy at time 1",
                      self.cli("snapshot restore w.snap --name copy"))
        self.assertIn("(exists)", self.cli("snapshot restore w.snap --name w", status=PROBLEM))
        self.assertNotEqual(self.json("snapshot restore w.snap --replace w")["epoch"],
                            saved["epoch"])
        for name in ("copy", "w"):
            self.assertEqual(daemon.call("GET", f"/worlds/{name}")["hash"], saved["hash"])

    def test_a_failed_save_leaves_the_old_file_and_nothing_else(self):
        def allow_small_files():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))

        (self.folder / "w.snap").write_text("old")
        self.cli("snapshot save none w.snap", status=PROBLEM)
        self.assertIn("cannot write w.snap", self.cli(
            "snapshot save w w.snap", status=LOCAL, preexec_fn=allow_small_files))
        cut = (b"HTTP/1.1 200 OK\r\nContent-Type: application/octet-stream\r\n"
               b"Content-Length: 9\r\n\r\nhalf")
        with scripted(lambda *_: cut) as server:
            self.cli("snapshot save w w.snap --retries 0 --url", server.url, status=NO_DAEMON)
        self.assertEqual({f.name: f.read_text() for f in self.folder.iterdir()}, {"w.snap": "old"})

    def test_a_download_is_not_held_in_memory_and_starts_over_after_a_cut(self):
        content = os.urandom(1 << 20) * 96
        head = b"HTTP/1.1 200 OK\r\nContent-Type: application/octet-stream\r\n"
        cut = head + b"Content-Length: 9\r\n\r\nhalf"
        whole = Answer(200, "application/octet-stream", content)
        with scripted(lambda _, number: cut if number == 1 else whole) as server:
            # The copy to a pipe waits for its reader, so the program is still there to be measured.
            process = self.start("call recording.get w --url", server.url)
            first = os.read(process.stdout.fileno(), 1)
            peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
            self.assertTrue(first + process.stdout.buffer.read() == content)
            self.end(process)
        self.assertLess(int(peak[1]), 64 << 10)

    def test_a_save_keeps_a_link_and_a_mode(self):
        real, link = self.folder / "real", self.folder / "link"
        real.touch(0o640)
        link.symlink_to("real")
        self.cli("snapshot save w link")
        self.assertTrue(link.is_symlink())
        self.assertEqual(real.stat().st_mode & 0o777, 0o640)
        with open(self.folder / "piped", "wb") as piped:
            self.cli("snapshot save w -", stdout=piped)
        self.assertEqual(real.read_bytes(), (self.folder / "piped").read_bytes())


class Arsenals(Case):
    def check(self, text, words="", status=0):
        (self.folder / "a.json").write_text(text, encoding="utf-8")
        with unserved(listens=False) as url:
            return self.cli(f"arsenal check a.json --url {url} {words}", status=status)

    def test_a_good_file_may_build_on_the_standard_arsenal(self):
        text = '\ufeff{"weapons": {"carbine": {"extends": "ak47"}}}\r\n'
        self.assertIn("weapons    carbine\n  bullets    none", self.check(text))
        self.assertEqual(json.loads(self.check(text, "--json"))["weapons"], ["carbine"])
        self.assertIn("defines nothing", self.check(""))

    def test_a_fault_has_its_file_place_and_cause(self):
        faults = {
            '{"bullets": {\n"a": {} "b": {}}}': r"line 2, column 11: .*comma",
            '{"bullets": {"a": {"sped": 1}}}': r"/bullets/a/sped: .*speed",
            '{"bullets": {"a": {"chain": {"bullet": "a"}}}}': r"/bullets/a/chain/bullet: .*loop",
        }
        for text, fault in faults.items():
            self.assertRegex(self.check(text, status=PROBLEM), rf"^downrange: a\.json: .*{fault}")
        printed = self.check('{"bulets": {}}', "--json", status=PROBLEM)
        self.assertEqual(json.loads(printed.splitlines()[0])["pointer"], "/bulets")

    def test_a_frame_gives_the_verdict_of_a_world_in_it(self):
        fast = {"bullets": {"a": {"speed": 200_000}}}
        self.assertIn("/bullets/a/speed", self.check(json.dumps(fast), status=PROBLEM))
        self.check(json.dumps(fast), "--frame unity", status=PROBLEM)
        self.check(json.dumps(fast), "--frame Unreal")
        self.create("fast", frame="unreal", arsenal=fast)


class Following(Case):
    def follow(self):
        """Returns a follower that has printed all there is."""
        seq = self.shoot()["seq"]
        follower = self.start("events w --follow --json --interval 0.005")
        self.expect(follower, 1, seq)
        return follower, seq

    def expect(self, follower, first, last):
        for seq in range(first, last + 1):
            self.assertEqual(json.loads(follower.stdout.readline())["seq"], seq)

    def test_each_event_comes_once_until_ctrl_c(self):
        follower, seq = self.follow()
        self.expect(follower, seq + 1, self.shoot()["seq"])
        follower.send_signal(signal.SIGINT)
        self.assertEqual(self.end(follower), "")

    def test_a_closed_pipe_ends_it_though_the_world_is_quiet(self):
        follower, _ = self.follow()
        follower.stdout.close()
        self.assertEqual((follower.stderr.read(), follower.wait()), ("", 0))

    def test_deleting_the_world_ends_it(self):
        follower, _ = self.follow()
        daemon.call("DELETE", "/worlds/w")
        self.assertIn("world w was deleted", self.end(follower))
        self.cli("events w --follow", status=PROBLEM)

    def test_restoring_the_world_to_its_past_ends_it(self):
        self.cli("snapshot save w w.snap")
        follower, _ = self.follow()
        self.cli("snapshot restore w.snap --replace w")
        self.assertIn("or replaced", self.end(follower))

    def test_missed_events_are_counted_exactly(self):
        follower, seq = self.follow()
        follower.send_signal(signal.SIGSTOP)
        last = max(self.shoot()["seq"] for _ in range(20))
        follower.send_signal(signal.SIGCONT)
        # A poll may have been on its way as the follower stopped.
        while "missed" not in (line := json.loads(follower.stdout.readline())):
            seq = line["seq"]
        missed = line["missed"]
        self.expect(follower, seq + missed + 1, last)
        follower.terminate()
        self.assertIn(f"missed {missed} events", self.end(follower))
        self.assertIn(f"missed {missed} events", self.cli(f"events w --after {seq}"))


class Connections(Case):
    def test_a_drop_just_after_the_shot_spends_one_round(self):
        def proxy(request, number):
            answer = daemon.forward(request)
            self.tick(dt=1)  # The weapon is ready again, so only the key prevents a second shot.
            return answer if number > 2 else b""

        with scripted(proxy) as server:
            self.assertIn("health 75", self.cli("fire w 1 --target 2 --url", server.url))
        self.assertEqual((len(server.requests), self.ammo()), (3, 29))
        self.cli("fire w 1")
        self.assertEqual(self.ammo(), 28)

    def test_a_shot_that_is_never_answered_can_be_repeated_by_its_key(self):
        def proxy(request, number):
            daemon.forward(request)
            return b"" if number == 1 else problem(503, "unavailable")

        with scripted(proxy) as server:
            printed = self.cli("fire w 1 --retries 1 --url", server.url, status=UNANSWERED)
        self.tick(dt=1)
        self.assertIn("ammo 29", self.cli("fire w 1", *printed.split()[-2:]))
        self.assertEqual(self.ammo(), 29)

    def test_only_a_passing_refusal_is_tried_again(self):
        for code, attempts in (("busy", 2), ("draining", 2), ("over_limit", 1)):
            with scripted(lambda *_: problem(429, code)) as server:
                self.cli("fire w 1 --retries 1 --url", server.url, status=PROBLEM)
            self.assertEqual(len(server.requests), attempts)

    def test_no_daemon_is_said_plainly(self):
        with unserved(listens=False) as url:
            self.assertIn(f"no daemon answers at {url} (Connection refused)",
                          self.cli("fire w 1 --retries 0 --url", url, status=NO_DAEMON))
        with unserved(listens=True) as url:
            self.assertIn("longer than --timeout", self.cli(
                "worlds --timeout 0.05 --retries 0 --url", url, status=NO_DAEMON))
        with scripted(lambda *_: Answer(200, "text/html", b"<p>")) as server:
            self.assertIn("something else answered",
                          self.cli("worlds --retries 0 --url", server.url, status=NO_DAEMON))

    def test_loopback_never_goes_through_a_proxy(self):
        self.env = {name: value for name, value in self.env.items() if "proxy" not in name.lower()}
        with scripted(lambda *_: reply({})) as proxy:
            self.env.update(http_proxy=proxy.url, ALL_PROXY=proxy.url)
            for start in ("http://127.0.0.1", "LocalHost", "http://127.1"):
                url = daemon.url.replace("http://127.0.0.1", start) + "/"
                self.assertIn("WORLD", self.cli("worlds --url", url))
        self.assertEqual(proxy.requests, [])


class Text(Case):
    def test_a_material_cannot_steer_the_terminal(self):
        self.tick(obstacles=[{"id": 1, "min": [4, -1, 0], "max": [5, 1, 3], "material": HOSTILE}])
        self.assertIn(TAMED, self.cli("fire w 1"))
        self.assertIn(TAMED, self.cli("events w"))
        printed = self.cli("call world.get w --json")
        self.assertTrue(printed[:-1].isprintable())
        self.assertEqual(json.loads(printed)["obstacles"][0]["material"], HOSTILE)

    def test_nor_can_a_problem_a_file_or_its_name(self):
        with scripted(lambda *_: problem(422, "invalid", HOSTILE)) as server:
            self.assertIn(TAMED, self.cli("worlds --url", server.url, status=PROBLEM))
        name = b"\x1b\xff.json"
        (self.folder / os.fsdecode(name)).write_text(json.dumps({HOSTILE: 1}))
        self.assertIn(rf"\u001b\xff.json: /{TAMED}",
                      self.cli("arsenal check", name, status=PROBLEM))

    def test_a_download_reaches_a_terminal_only_as_text(self):
        with scripted(lambda *_: Answer(200, "text/plain", b"a\x1b\0\nb")) as server:
            self.assertEqual(self.on_terminal("call metrics --url", server.url),
                             "a\\u001b\\u0000\r\nb\r\n")
        self.assertIn("not text", self.on_terminal("snapshot save w -", status=USAGE))
        self.assertIn("--output", self.on_terminal("call snapshot.get w", status=USAGE))

    def test_an_unknown_event_is_shown_by_its_members(self):
        event = {"seq": 1, "time": 2, "type": "ricochet", "at": [1.23456, -0.0001, 0]}
        with scripted(lambda *_: reply({"events": [event], "missed": 0})) as server:
            self.assertEqual(self.cli("events w --url", server.url),
                             "     1     2.000 s  ricochet at=(1.235, 0, 0)\n")


if __name__ == "__main__":
    unittest.main()
