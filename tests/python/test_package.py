#!/usr/bin/python3
"""Installs the Python client away from the checkout, offline, and runs its examples from there."""

import os
import shutil
import sys
import unittest

import rig

SOURCE = rig.TOP / "clients/python"
OFFLINE = ["--no-index", "--no-build-isolation", "--no-cache-dir", "--disable-pip-version-check"]
# Neither the caller's Python path nor their git or pip settings may reach the installation.
CLEAN = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1", "PIP_CONFIG_FILE": os.devnull}


class Package(rig.DaemonTest):
    def setUp(self):
        # setuptools builds beside the source, so it gets a copy.
        self.work = self.folder / self._testMethodName
        self.copy = self.work / "repository/clients/python"
        shutil.copytree(SOURCE, self.copy, ignore=shutil.ignore_patterns(
            "__pycache__", "build", "dist", "*.egg-info"))
        self.python = self.work / "venv/bin/python"
        # The system's packages supply pip, setuptools and wheel.
        self.shell(sys.executable, "-m", "venv", "--without-pip", "--system-site-packages", "venv")

    def shell(self, *command):
        return self.run_program(*command, cwd=self.work, env={**CLEAN, "HOME": str(self.work)})

    def install(self, requirement):
        self.shell(self.python, "-m", "pip", "install", "--ignore-installed", *OFFLINE, requirement)
        shutil.rmtree(self.work / "repository")
        where = self.shell(self.python, "-c", "import downrange; print(downrange.__path__[0])")
        self.assertIn(str(self.work / "venv"), where)
        self.assertIn("py.typed", os.listdir(where.strip()))

    def test_from_a_wheel_it_runs_the_readme(self):
        self.shell(self.python, "-m", "pip", "wheel", *OFFLINE, self.copy)
        self.install(*self.work.glob("downrange-*-py3-none-any.whl"))
        shutil.copy(rig.YARD, self.work)
        script = "".join(self.readme_blocks(SOURCE / "README.md", "python"))
        shown = "".join(self.readme_blocks(SOURCE / "README.md", "text"))
        self.assertTrue(shown)
        self.assertEqual(self.shell(self.python, "-c", script), shown)

    def test_from_a_git_url_it_runs_the_game_loop(self):
        git = ["git", "-C", "repository", "-c", "user.name=Test", "-c", "user.email=test@invalid"]
        for words in (["init"], ["add", "."], ["commit", "-m", "Client"]):
            self.shell(*git, *words)
        self.install(f"git+{(self.work / 'repository').as_uri()}#subdirectory=clients/python")
        story = self.shell(self.python, SOURCE / "examples/game_loop.py", self.tcp)
        self.assertRegex(story, r"(?s)blocked_by_friendly.*clear.*hits 3.*3 dies.*friendly hits: 0")


if __name__ == "__main__":
    unittest.main()
