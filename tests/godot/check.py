#!/usr/bin/python3
"""Runs the add-on in Godot against the real daemon. The suites are the GDScript files beside this.

A suite fails if it says so, does not reach its end, or logs an error that it did not announce.
"""

import contextlib
import os
import re
import shutil
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

from flaky_daemon import FlakyDaemon

HERE = Path(__file__).resolve().parent
TOP = HERE.parents[1]
PATIENCE = 300  # Seconds; only to end a hang.


def setUpModule():
    global project
    project = Path(tempfile.mkdtemp())
    unittest.addModuleCleanup(shutil.rmtree, project)
    shutil.copytree(TOP / "clients/godot", project, dirs_exist_ok=True,
                    ignore=shutil.ignore_patterns(".godot"))
    shutil.copytree(HERE, project / "tests")
    shutil.copytree(TOP / "proto/golden", project / "golden")
    subprocess.run([HERE / "godot.sh", "--version"], check=True)
    godot("--import")


def godot(*arguments, daemon=None, url=None, token="", screen=("--headless",), before=()):
    """Returns what it printed. A line of `KILL SECONDS` is an order for the daemon."""
    env = {**os.environ, "DOWNRANGE_URL": url or "", "DOWNRANGE_TOKEN": token,
           "GODOT_SILENCE_ROOT_WARNING": "1",
           **{f"XDG_{kind}_HOME": str(project / ".home") for kind in ("DATA", "CONFIG")}}
    with subprocess.Popen([*before, HERE / "godot.sh", *screen, "--path", project, *arguments],
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                          env=env) as engine:
        watchdog = threading.Timer(PATIENCE, engine.kill)
        watchdog.start()
        printed = ""
        for line in engine.stdout:
            printed += line
            if line.startswith("KILL "):
                daemon.kill_at_next_shot(float(line.split()[1]))
            elif line.startswith("SCRIPT ERROR") and url:
                threading.Timer(0.5, engine.kill).start()
        watchdog.cancel()
    return printed + f"exit status {engine.returncode}\n"


@contextlib.contextmanager
def project_file(name, text):
    (project / name).write_text(text)
    try:
        yield
    finally:
        (project / name).unlink()


class AddOn(unittest.TestCase):
    def expect_success(self, printed):
        announced = re.findall(r"^EXPECT (.*)", printed, re.M)
        errors = re.findall(r"^(?:SCRIPT ERROR|ERROR|FAILED).*", printed, re.M)
        surprises = [e for e in errors if not any(words in e for words in announced)]
        missing = [words for words in announced if not any(words in e for e in errors)]
        self.assertTrue(not surprises and not missing and printed.endswith("exit status 0\n"),
                        f"{surprises[:3]}, lacking {missing}, in:\n{printed[-6000:]}")

    def suite(self, name, *words, flags=(), is_flaky=False, **more):
        pace = () if is_flaky else ("--fixed-fps", "60")
        with FlakyDaemon(*flags) as daemon:
            printed = godot(*pace, "--script", f"tests/{name}.gd", "--", *words, daemon=daemon,
                            url=daemon.url if is_flaky else daemon.direct_url, **more)
            self.assertEqual(daemon.kills, printed.count("KILL "), printed[-6000:])
        print("".join(re.findall(r"^REPORT (.*\n)", printed, re.M)), end="", flush=True)
        self.expect_success(printed)
        self.assertIn("PASSED", printed)

    def test_every_script_is_typed(self):
        printed = godot("--script", "tests/load_all.gd")
        self.expect_success(printed)
        self.assertIn("PASSED", printed)
        with project_file("addons/downrange/loose.gd", "var untyped = 1\n"):
            self.assertIn("has no static type", godot("--script", "tests/load_all.gd"))

    def test_codec(self):
        self.suite("codec")

    def test_nodes(self):
        self.suite("nodes")

    def test_tokens_and_tls(self):
        key, certificate = project / "key.pem", project / "daemon.crt"
        subprocess.run(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-noenc", "-subj",
                        "/CN=daemon", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key,
                        "-out", certificate], check=True, capture_output=True)
        with project_file("tokens", "a-token-for-this-test-alone admin\n"):
            (project / "tokens").chmod(0o600)
            self.suite("security", token="a-token-for-this-test-alone", flags=(
                "--token-file", project / "tokens", "--tls-cert", certificate, "--tls-key", key))

    def test_rays_agree(self):
        for engine in ("GodotPhysics3D", "Jolt Physics"):
            setting = f'[physics]\n3d/physics_engine="{engine}"\n'
            with self.subTest(engine), project_file("override.cfg", setting):
                self.suite("agreement")

    def test_a_restart_with_a_data_folder(self):
        with tempfile.TemporaryDirectory() as data:
            self.suite("restart", "kept", flags=("--data-dir", data), is_flaky=True)

    def test_a_restart_without_one(self):
        self.suite("restart", "lost", is_flaky=True)

    def test_the_cost_to_the_games_thread(self):
        self.suite("cost")

    def play_example(self, seconds, **more):
        with FlakyDaemon() as daemon:
            printed = godot("--", f"--seconds={seconds}", url=daemon.direct_url, **more)
        self.expect_success(printed)
        self.assertRegex(printed, r"[1-9]\d* shots, [1-9]\d* hits, \d+ impacts, [1-9]\d* deaths")

    def test_the_example_headless(self):
        self.play_example(5)

    def test_the_example_in_a_window(self):
        self.play_example(5, before=("xvfb-run", "--auto-servernum"),
                          screen=("--audio-driver", "Dummy", "--resolution", "320x180"))

    def test_the_readmes_script(self):
        page = (TOP / "clients/godot/README.md").read_text()
        script = re.search(r"```gdscript\n(.*?)```", page, re.S)[1]
        with project_file("player.gd", script):
            self.suite("readme")


if __name__ == "__main__":
    unittest.main(verbosity=2)
