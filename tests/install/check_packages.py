#!/usr/bin/python3
"""The latest commit, installed from a clone and from its Debian package, with the clone gone."""

import os
import unittest

from installed import TOP, Installed, shell

CLONE = f"git clone --quiet 'file://{TOP}' clone"


class FromAClone(Installed, unittest.TestCase):
    @classmethod
    def install(cls, scratch):
        shell(f"{CLONE} && make -C clone -j{os.cpu_count()} install PREFIX='{scratch}/prefix' && "
              "rm -rf clone", scratch)
        return "", f"{scratch}/prefix"

    def test_systemd_finds_no_fault_with_the_unit(self):
        unit = f"{self.root}/lib/systemd/system/downranged.service"
        self.assertEqual(shell(f"systemd-analyze verify {unit}"), "")
        shell(f"systemd-analyze security --offline=true --threshold=15 {unit}")


class FromThePackage(Installed, unittest.TestCase):
    @classmethod
    def install(cls, scratch):
        shell(f"{CLONE} && make -C clone deb && mv clone/build/downrange_*.deb . && rm -rf clone &&"
              " dpkg-deb --extract downrange_*.deb unpacked", scratch)
        return f"{scratch}/unpacked", "/usr"

    def test_lintian_finds_no_error(self):
        shell("lintian --fail-on error downrange_*.deb", self.scratch)


if __name__ == "__main__":
    unittest.main()
