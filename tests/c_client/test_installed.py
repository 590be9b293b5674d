#!/usr/bin/python3
"""libdownrange as a game gets it: installed, found by pkg-config, and used from C and C++."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
DAEMON = Path(os.environ["DOWNRANGED"])
STRICT = "-Wall -Wextra -Wconversion -Wpedantic -Werror"


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.prefix = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        build = DAEMON.parents[1 if DAEMON.parent.name == "sanitized" else 0]
        cls.shell(f"MAKEFLAGS= make -C '{TOP}' install-libdownrange SANITIZE= BUILD='{build}' "
                  f"PREFIX='{cls.prefix}'")
        daemon = cls.enterClassContext(subprocess.Popen(
            [DAEMON, "--http", "127.0.0.1:0", "--nng", "tcp://127.0.0.1:0"],
            stdout=subprocess.PIPE, text=True))
        cls.addClassCleanup(daemon.terminate)
        cls.url = re.search(r" nng=(\S+)", daemon.stdout.readline())[1]

    @classmethod
    def shell(cls, command):
        paths = {"PKG_CONFIG_PATH": f"{cls.prefix}/lib/pkgconfig",
                 "LD_LIBRARY_PATH": f"{cls.prefix}/lib"}
        return subprocess.run(command, shell=True, check=True, cwd=cls.prefix, text=True,
                              env={**os.environ, **paths}, stdout=subprocess.PIPE).stdout

    def test_the_example_plays_its_scene(self):
        told = self.shell(f"cc {STRICT} '{TOP}/clients/c/example/game_loop.c' -o game "
                          f"$(pkg-config --cflags --libs downrange) && ./game {self.url}")
        self.assertRegex(told, r"(?s)blocked_by_friendly.*is clear.*shot 1 confirmed.*actor 3 dies")
        self.assertNotIn("actor 2 is hit", told)

    def test_the_readmes_program_runs_as_c_and_as_cpp(self):
        program = re.search(r"(?s)```c\n(.*?)```", (TOP / "clients/c/README.md").read_text())[1]
        (self.prefix / "first.c").write_text(program.replace("tcp://127.0.0.1:7421", self.url))
        flags = f"{STRICT} -Wno-missing-field-initializers $(pkg-config --cflags downrange)"
        private = "$(pkg-config --static --libs downrange)"
        for compiler in ("cc -std=c11 first.c", "c++ -std=c++11 -x c++ first.c -x none"):
            told = self.shell(f"{compiler} {flags} lib/libdownrange.a {private} -o first "
                              "&& ./first")
            self.assertRegex(told, "hit actor 2")

    def test_the_library_exports_its_header_and_needs_only_libc_and_openssl(self):
        dynamic = self.shell("readelf -d lib/libdownrange.so")
        self.assertRegex(dynamic, r"SONAME.*\[libdownrange\.so\.0\]")
        self.assertEqual(re.findall(r"NEEDED.*\[(\w+)", dynamic), ["libssl", "libcrypto", "libc"])
        headers = "".join(path.read_text() for path in self.prefix.glob("include/downrange/*.h"))
        self.assertEqual(set(self.shell("nm -Dj --defined-only lib/libdownrange.so").split()),
                         set(re.findall(r"(?m)^DR_API .*?(dr_\w+)\(", headers)))
        for name in self.shell("nm -gj --defined-only lib/libdownrange.a").split():
            self.assertRegex(name, r"^(dr|downrange)_")

    def test_without_tls_it_needs_only_libc_and_says_what_it_lacks(self):
        self.shell(f"MAKEFLAGS= make -C '{TOP}' libdownrange install-libdownrange TLS=0 SANITIZE= "
                   f"CFLAGS=-Werror BUILD='{self.prefix}/build' PREFIX='{self.prefix}/plain'")
        dynamic = self.shell("readelf -d plain/lib/libdownrange.so")
        self.assertEqual(re.findall(r"NEEDED.*\[(\w+)", dynamic), ["libc"])
        self.assertNotIn("-lssl", (self.prefix / "plain/lib/pkgconfig/downrange.pc").read_text())
        self.assertIn("actor 3 dies", self.shell(f"build/game_loop {self.url}"))
        self.assertIn("built without TLS", self.shell(f"! build/game_loop tls+{self.url} 2>&1"))

    def test_only_the_default_allocator_calls_the_heap(self):
        heap = r"(\w+\.o): +U (?:malloc|calloc|realloc|free|strn?dup)$"
        callers = re.findall(heap, self.shell("nm -uA lib/libdownrange.a"), re.M)
        self.assertEqual(set(callers), {"bytes.o"})


if __name__ == "__main__":
    unittest.main()
