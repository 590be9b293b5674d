#!/usr/bin/python3
"""The shipped Prometheus files and dashboard, against Prometheus itself and a daemon under load."""

import json
import math
import re
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
import urllib.parse
import urllib.request
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
SHIPPED = TOP / "deploy/monitoring"
sys.path.insert(0, str(TOP / "tests/daemon"))

from child import Daemon, Nng  # noqa: E402

ALERTS = (SHIPPED / "alerts.yml").read_text()
PANELS = json.loads((SHIPPED / "dashboard.json").read_text())["panels"]
DUEL = [{"id": 1, "team": 1, "weapons": ["ak47"]}, {"id": 2, "team": 2, "position": [9, 0, 0]}]
TICK = {"dt": 0.1, "commands": [{"actor": 1, "do": "fire"}], "lanes": [{"shooter": 1, "target": 2}]}


def promtool(*arguments, text=None):
    done = subprocess.run(["promtool", *arguments], input=text, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


class Prometheus:
    """With the shipped configuration, but for the target's port and a faster pace."""

    def __init__(self, folder, port):
        text = (SHIPPED / "prometheus.yml").read_text()
        (folder / "prometheus.yml").write_text(
            text.replace(":7420", f":{port}").replace("15s", "500ms"))
        shutil.copy(SHIPPED / "alerts.yml", folder)
        self.process = subprocess.Popen(
            ["prometheus", "--config.file=prometheus.yml", "--storage.tsdb.path=series",
             "--web.listen-address=127.0.0.1:0"], cwd=folder, stderr=subprocess.PIPE, text=True)
        log = ""
        while "ready to receive" not in log or "Listening on" not in log:
            line = self.process.stderr.readline()
            assert line, log
            log += line
        self.address = re.search(r'"Listening on".* address=(\S+)', log)[1]

    def stop(self):
        self.process.kill()
        self.process.communicate()

    def get(self, path, **query):
        url = f"http://{self.address}/api/v1/{path}?{urllib.parse.urlencode(query)}"
        with urllib.request.urlopen(url, timeout=60) as reply:
            return json.load(reply)["data"]

    def has_data(self, expression):
        expression = expression.replace("$instance", ".*").replace("$__rate_interval", "1m")
        series = self.get("query", query=expression)["result"]
        return series and all(math.isfinite(float(s["value"][1])) for s in series)


class Files(unittest.TestCase):
    def test_the_configuration_is_valid(self):
        promtool("check", "config", SHIPPED / "prometheus.yml")

    def test_each_alert_fires_when_it_should(self):
        promtool("test", "rules", Path(__file__).with_name("alert_cases.yml"))

    def test_each_alert_has_a_case_and_a_remedy(self):
        names = re.findall(r"alert: Downrange(\w+)", ALERTS)
        self.assertEqual(len(names), 7)
        for name in names:
            self.assertIn(f"alertname: Downrange{name}\n        exp_alerts",
                          Path(__file__).with_name("alert_cases.yml").read_text())
            self.assertIn(f"\n| `{name}` |", (TOP / "proto/docs/monitoring.md").read_text())


class UnderLoad(unittest.TestCase):
    def test_every_query_has_data(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        daemon = self.enterContext(Daemon("--data-dir", folder / "data", "--max-worlds", "1"))
        prometheus = Prometheus(folder, daemon.http_port)
        self.addCleanup(prometheus.stop)
        game = Nng(daemon)
        self.addCleanup(game.close)
        daemon.ask("POST", "/v1/worlds", {"name": "duel", "actors": DUEL})

        queries = [target["expr"] for panel in PANELS for target in panel.get("targets", [])]
        self.assertGreater(len(queries), 30)
        selectors = re.findall(r"downrange_\w+(?:\{[^}]*\})?", ALERTS)
        silent = set(queries + selectors)
        deadline = time.monotonic() + 60
        while silent and time.monotonic() < deadline:
            for _ in range(20):
                self.assertIn("events", game.call("tick", "duel", TICK))
            self.assertEqual(daemon.client.send("POST", "/v1/worlds")[1]["code"], "over_limit")
            time.sleep(0.3)
            silent = {query for query in silent if not prometheus.has_data(query)}
        self.assertEqual(silent, set())

        rules = prometheus.get("rules")["groups"][0]["rules"]
        self.assertEqual([rule["health"] for rule in rules], ["ok"] * 7)
        promtool("check", "metrics", text=daemon.ask("GET", "/metrics").decode())


if __name__ == "__main__":
    unittest.main()
