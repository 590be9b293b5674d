"""What must hold of Downrange however it was installed."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(TOP / "tests/docs"))

from test_examples import check_page, examples  # noqa: E402
from test_links import broken_links  # noqa: E402


def shell(command, cwd=TOP, **variables):
    ours = {k: v for k, v in os.environ.items() if not k.startswith(("MAKE", "MFLAGS"))}
    done = subprocess.run(command, shell=True, cwd=cwd, env={**ours, **variables}, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert done.returncode == 0, f"{command}\n{done.stdout}"
    return done.stdout


def files_under(folder):
    return sorted(str(path) for path in Path(folder).rglob("*") if not path.is_dir())


class Installed:
    """For a TestCase whose `install(scratch)` returns DESTDIR, or "", and PREFIX."""

    @classmethod
    def setUpClass(cls):
        cls.scratch = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.staging, prefix = cls.install(cls.scratch)
        cls.root = Path(f"{cls.staging}{prefix}")
        cls.manual = cls.root / "share/doc/downrange/manual"
        daemon = cls.enterClassContext(subprocess.Popen(
            [cls.root / "bin/downranged", "--demo", "--http", "127.0.0.1:0",
             "--nng", "tcp://127.0.0.1:0"], cwd="/", stdout=subprocess.PIPE, text=True))
        cls.addClassCleanup(daemon.terminate)
        cls.urls = dict(re.findall(r"(\w+)=(\S+)", daemon.stdout.readline()))

    def run_installed(self, command):
        return shell(command, self.scratch, PATH=f"{self.root}/bin:{os.environ['PATH']}",
                     PKG_CONFIG_PATH=f"{self.root}/lib/pkgconfig",
                     LD_LIBRARY_PATH=f"{self.root}/lib", DOWNRANGE_URL=self.urls["http"])

    def get(self, path):
        with urllib.request.urlopen(f"{self.urls['http']}/{path}", timeout=60) as reply:
            return reply.read().decode()

    def test_it_serves_the_inspector_and_what_that_loads(self):
        links = re.findall(r'(?:src|href)="([\w./-]+\.(?:js|css))"', self.get(""))
        self.assertGreaterEqual(len(links), 2)
        for link in links:
            self.assertGreater(len(self.get(link)), 100, link)

    def test_it_plays_the_demo(self):
        deadline = time.monotonic() + 60
        while not json.loads(self.run_installed("downrange dump demo --json"))["hits"]:
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.1)

    def test_a_c_program_builds_through_pkg_config(self):
        told = self.run_installed(
            f"cc '{TOP}/clients/c/example/game_loop.c' -o game $(pkg-config --cflags --libs "
            f"--define-variable=prefix={self.root} downrange) && ./game {self.urls['nng']}")
        self.assertIn("actor 3 dies", told)

    def test_the_manual_pages_render_and_name_every_option(self):
        for program in ("downrange", "downranged"):
            page = self.run_installed(f"zcat -f {self.root}/share/man/man1/{program}.1* | "
                                      "groff -man -ww -Tascii -P-cbou")
            self.assertNotIn("warning", page.split("NAME")[0])
            options = set(re.findall(r"--[\w-]+", self.run_installed(f"{program} --help")))
            self.assertGreater(len(options), 8)
            self.assertEqual(options - set(re.findall(r"--[\w-]+", page)), set())

    def test_the_links_of_the_manual_hold(self):
        pages = list(self.manual.rglob("*.md"))
        self.assertGreater(len(pages), 20)
        self.assertEqual([(page.name, link) for page in pages
                          for link in broken_links(page, page.read_text(encoding="utf-8"))], [])

    def test_the_examples_that_read_files_run(self):
        texts = {page.name: page.read_text(encoding="utf-8")
                 for page in self.manual.glob("proto/docs/*.md")}
        names = [name for name, text in texts.items()
                 if any(re.search(r"\b(clients|deploy|proto|service|tests)/", script)
                        for _, script, _ in examples(text))]
        self.assertIn("cli.md", names)
        for name in names:
            self.assertIsNone(check_page(texts[name], self.manual, self.root / "bin/downranged"))

    def test_the_python_client_plays_its_example(self):
        client = self.manual / "clients/python"
        self.assertTrue((client / "pyproject.toml").exists())
        told = self.run_installed(f"PYTHONPATH='{client}' {sys.executable} -B "
                                  f"'{client}/examples/game_loop.py' {self.urls['nng']}")
        self.assertIn("friendly hits: 0", told)

    def test_the_schemas_for_editors_are_there(self):
        for name, field in (("arsenal", "weapons"), ("settings", "max_worlds")):
            schema = self.root / f"share/downrange/{name}.schema.json"
            self.assertIn(field, json.loads(schema.read_text(encoding="utf-8"))["properties"])

    def test_the_units_command_is_there_and_takes_its_settings(self):
        unit = next(Path(self.staging or self.root).rglob("system/downranged.service"))
        command = re.search(r"(?m)^ExecStart=(.*)", unit.read_text())[1]
        staged = re.sub(r"(?<!\S)/", f"{self.staging}/", command)
        self.assertIn("/var/lib/downrange", self.run_installed(f"{staged} --check-config"))
