#!/usr/bin/python3
"""Flags, variables and the file of settings; what they may expose; and what systemd is told."""

import json
import re
import signal
import socket
import tempfile
import time
import unittest
from pathlib import Path

from jsonschema import Draft202012Validator

from child import PORTS, Daemon, run

# Reserved for documentation, so no machine has it: a guard that failed still could not listen.
ELSEWHERE = "192.0.2.1:0"


class InFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name, content):
        path = self.folder / name
        path.write_text(content if isinstance(content, str) else json.dumps(content))
        return str(path)

    def check(self, *flags, **env):
        """Returns {name: "value (source)"}, and keeps the log."""
        result = run("--check-config", *flags, env=env)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.log = result.stderr
        return dict(line.split(" = ", 1) for line in result.stdout.splitlines())

    def assert_refused(self, cause, *flags, status=2, **env):
        result = run("--check-config", *flags, env=env)
        self.assertEqual((result.returncode, result.stdout), (status, ""), cause)
        self.assertIn(cause, result.stderr)


class Sources(InFolder):
    def test_a_flag_overrules_a_variable_which_overrules_the_file(self):
        config = self.write("c.json", {"max_worlds": 1, "max-levels": 2.0, "workers": 3,
                                       "arsenal": None})
        env = {"DOWNRANGE_CONFIG": config, "DOWNRANGE_MAX_WORLDS": "10",
               "DOWNRANGE_MAX_LEVELS": "20", "DOWNRANGE_WORKERS": ""}
        found = self.check("--max-worlds=100", **env)
        self.assertEqual([found[name] for name in ("max_worlds", "max_levels", "workers", "http")],
                         ["100 (flag)", "20 (variable)", "3 (file)", "127.0.0.1:7420 (default)"])
        with Daemon("--max-worlds=100", env=env) as daemon:
            info = daemon.ask("GET", "/v1/info")
        self.assertEqual((info["limits"]["max_worlds"], info["limits"]["max_levels"],
                          info["workers"]), (100, 20, 3))

    def test_a_higher_source_replaces_a_list(self):
        config = ["--config", self.write("c.json", {"nng": ["ipc://a", "ipc://b"]})]
        env = {"DOWNRANGE_NNG": "ipc://c, ipc://d"}
        self.assertEqual(self.check(*config)["nng"], "ipc://a, ipc://b (file)")
        self.assertEqual(self.check(*config, **env)["nng"], "ipc://c, ipc://d (variable)")
        self.assertEqual(self.check(*config, "--nng=ipc://e", **env)["nng"], "ipc://e (flag)")

    def test_a_switch_needs_no_value_and_can_be_turned_off(self):
        config = ["--config", self.write("c.json", {"demo": True})]
        self.assertEqual(self.check("--demo", "--workers", "2")["demo"], "true (flag)")
        self.assertEqual(self.check(*config)["demo"], "true (file)")
        self.assertEqual(self.check(*config, DOWNRANGE_DEMO="0")["demo"], "false (variable)")
        self.assertEqual(self.check(*config, "--demo=false")["demo"], "false (flag)")

    def test_a_path_in_the_file_starts_at_its_folder_and_no_secret_is_printed(self):
        tokens = self.write("tokens", "secret-of-a-player play\n")
        found = self.check("--config", self.write("c.json", {"token_file": "tokens"}))
        self.assertEqual(found["token_file"], f"{tokens} (file)")
        self.assertNotIn("secret", f"{found}{self.log}")

    def test_every_setting_in_the_help_is_printed_and_in_the_manual(self):
        offered = set(re.findall(r"^  --([a-z-]+)", run("--help").stdout, re.MULTILINE))
        printed = {name.replace("_", "-") for name in self.check()}
        self.assertEqual(offered - printed, {"help", "version", "check-config", "replay",
                                             "config-schema"})
        with Daemon() as daemon:
            limits = {name.replace("_", "-") for name in daemon.ask("GET", "/v1/info")["limits"]}
        self.assertLess(limits, printed)
        manual = (Path(__file__).parents[2] / "proto/docs/settings.md").read_text()
        self.assertEqual(offered - limits - set(re.findall(r"`--([a-z-]+)", manual)),
                         {"help", "version"})

    def test_the_schema_for_editors_takes_the_shipped_file_and_no_unknown_key(self):
        check = Draft202012Validator(json.loads(run("--config-schema").stdout)).is_valid
        shipped = Path(__file__).parents[2] / "deploy/systemd/downranged.json"
        self.assertTrue(check(json.loads(shipped.read_text()) | {"$schema": "s", "max_worlds": 1}))
        for bad in {"max_wrolds": 1}, {"config": "c.json"}, {"replay": "r"}, {"demo": 1.5}:
            self.assertFalse(check(bad), bad)

    def test_a_fault_in_the_file_has_its_line_and_column(self):
        for text, cause in [
            ('{"nng": ["a", "b:\\"c"],\n  "max_wrolds": 1}',
             'line 2, column 3: there is no setting "max_wrolds"; the nearest is "max_worlds"'),
            ('\ufeff{"http": "é", "workers": 0}', "line 1, column 15: workers takes a whole num"),
            ('{"workers": 2,\r\n"workers": 2}', 'line 2, column 9: duplicate key "workers"'),
            ('{"max_keys": 2,\n"max-keys": 2}', 'line 2, column 1: duplicate key "max-keys"'),
            ('{"http": 7420}', "line 1, column 2: http takes a string"),
            ('{"nng": [1]}', "nng takes a string, or an array of them"),
            ('{"demo": "maybe"}', 'demo takes true or false, not "maybe"'),
            ('{"config": "c.json"}', "config cannot be set here; use --config"),
            ('{"workers": 2,,}', "line 1, column 15"),
            ('{"$schema": "s", /* é "b" */ "workers": 0}', "line 1, column 30: workers takes"),
            ("# Ours\nworkers: 2\n", "this is YAML"),
            ("workers = 2\n", "this is TOML"),
            ("// None yet\n", "it is empty"),
            ("\n", "it is empty"),
            ("[]", "expected an object"),
        ]:
            path = self.write("c.json", text)
            self.assert_refused(cause, "--config", path)
        self.assert_refused(f"settings in {path}x: No such file", "--config", path + "x")

    def test_a_bad_variable_is_named_even_if_it_is_overruled(self):
        self.assert_refused("DOWNRANGE_WORKERS takes a whole number", "--workers=2",
                            DOWNRANGE_WORKERS="many")

    def test_the_variables_of_others_stop_nothing_and_are_not_shown(self):
        theirs = {f"DOWNRANGE_{name}": "secret" for name in (
            "URL", "TOKEN", "CA_FILE", "CLIENT_CERT", "CLIENT_KEY", "PORT", "PORT_7420_TCP_ADDR",
            "SERVICE_HOST", "SERVICE_PORT_HTTP", "NNG_SERVICE_HOST", "HTTP_PORT", "WORKER",
            "NODES")}
        self.check(**theirs, KUBERNETES_SERVICE_HOST="set")
        self.assertRegex(self.log, r"^\S+ warning ignoring DOWNRANGE_WORKER, which is no setting; "
                                   r"the nearest is DOWNRANGE_WORKERS\n$")
        self.check(**theirs, KUBERNETES_SERVICE_HOST="")
        self.assertIn("ignoring DOWNRANGE_PORT,", self.log)
        self.assertNotIn("secret", self.log)

    def test_the_check_finds_what_a_start_would_and_makes_nothing(self):
        arsenal = self.write("arsenal.json", {"bullets": {"dart": {"speed": -1}}})
        self.assert_refused("/bullets/dart/speed", "--arsenal", arsenal, status=1)
        self.assert_refused("--http takes HOST:PORT", "--http=7420", status=1)
        self.assert_refused("--nng-pub takes tcp://", "--nng-pub=7422", status=1)
        self.assert_refused("it is not a folder", "--data-dir", arsenal, status=1)
        self.assert_refused("--allow-origin takes", "--allow-origin=https://a.test/", status=1)
        self.assert_refused("--allow-host takes", "--allow-host=a.test:80", status=1)
        self.assert_refused("leave out --data-dir", "--demo", "--data-dir", self.folder)
        self.check("--data-dir", self.folder / "data", f"--nng=ipc://{self.folder}/socket")
        self.assertEqual([path.name for path in self.folder.iterdir()], ["arsenal.json"])


class Exposure(InFolder):
    def test_beyond_loopback_needs_tokens_or_insecure(self):
        tokens = self.write("tokens", "secret-of-a-player play\n")
        for flag in ("--http=0.0.0.0:0", "--http=[::]:0", "--http=*:0", "--http=0:0",
                     f"--http={ELSEWHERE}", "--nng=tcp://0.0.0.0:0", "--nng=tcp://*:0",
                     "--nng=tcp://[::ffff:192.0.2.1]:0", "--nng-pub=tcp://0.0.0.0:0"):
            self.assert_refused("give --token-file, or --insecure", flag, status=1)
            self.check(flag, "--insecure")
            self.assertIn("asks for no token", self.log)
        self.check("--http=0.0.0.0:0", "--token-file", tokens)
        self.assertIn("tokens cross the network unencrypted", self.log)
        self.check("--http=127.8.9.1:0", "--nng=tcp://localhost:0", "--nng-pub=tcp://[::1]:0")
        self.assertEqual(self.log, "")

    def test_a_real_start_is_refused_too(self):
        result = run(*PORTS, f"--nng=tcp://{ELSEWHERE}")
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn(f"--nng tcp://{ELSEWHERE} is beyond loopback", result.stderr)

    def test_with_tokens_pub_needs_ipc_or_client_certificates(self):
        tokens = ["--token-file", self.write("tokens", "secret-of-a-player play\n"), "--insecure"]
        tls = ["--tls-cert=a", "--tls-key=b"]
        for flags in (["--nng-pub=tcp://127.0.0.1:0"], ["--nng-pub=tls+tcp://127.0.0.1:0", *tls],
                      ["--nng-pub=tcp://127.0.0.1:0", *tls, "--tls-client-ca=c"]):
            self.assert_refused("cannot check tokens", *tokens, *flags, status=1)
        self.check(*tokens, f"--nng-pub=ipc://{self.folder}/pub")


class Systemd(InFolder):
    def test_it_is_told_of_the_start_each_reload_and_the_stop(self):
        path = str(self.folder / "notify")
        manager = self.enterContext(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        manager.bind(path)
        manager.settimeout(60)
        with Daemon(env={"NOTIFY_SOCKET": path}) as daemon:
            self.assertEqual(manager.recv(99), b"READY=1")
            before = time.monotonic_ns() // 1000
            daemon.process.send_signal(signal.SIGHUP)
            began = re.fullmatch(rb"RELOADING=1\nMONOTONIC_USEC=(\d+)", manager.recv(99))
            self.assertTrue(before <= int(began[1]) <= time.monotonic_ns() // 1000)
            self.assertEqual(manager.recv(99), b"READY=1")
            daemon.ask("GET", "/readyz")
            daemon.stop()
            self.assertEqual(manager.recv(99), b"STOPPING=1")


if __name__ == "__main__":
    unittest.main()
