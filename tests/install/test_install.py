#!/usr/bin/python3
"""`make install` and `uninstall`, from the build that is under test."""

import os
import unittest
from pathlib import Path

from installed import Installed, files_under, shell

BUILD = Path(os.environ["DOWNRANGED"]).parent
MAKE = f"make SANITIZE= BUILD='{BUILD.parent if BUILD.name == 'sanitized' else BUILD}'"


class Staged(Installed, unittest.TestCase):
    @classmethod
    def install(cls, scratch):
        shell(f"{MAKE} install DESTDIR='{scratch}/staged' PREFIX=/opt/downrange")
        return f"{scratch}/staged", "/opt/downrange"

    def test_uninstall_leaves_only_settings_that_were_edited(self):
        staging = self.scratch / "with a space"
        where = f"DESTDIR='{staging}' PREFIX=/usr"
        shell(f"{MAKE} install {where} && {MAKE} uninstall {where}")
        self.assertEqual(files_under(staging), [])

        settings = staging / "etc/downrange/downranged.json"
        settings.parent.mkdir()
        settings.write_text("{}")
        shell(f"{MAKE} install {where} && {MAKE} uninstall {where}")
        self.assertEqual(files_under(staging), [str(settings)])
        self.assertEqual(settings.read_text(), "{}")


if __name__ == "__main__":
    unittest.main()
