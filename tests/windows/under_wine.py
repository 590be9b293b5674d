#!/usr/bin/python3
"""Runs what windows.mk has built, under Wine, against the real daemon."""

import contextlib
import json
import os
import re
import shlex
import signal
import subprocess
import sys
import unittest
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(TOP / "tests"), str(TOP / "tests/daemon")]
from child import Daemon  # noqa: E402
from client_recovery import test_clients as recovery  # noqa: E402
from secure_clients import test_clients as secure  # noqa: E402

BUILT = Path(os.environ["DOWNRANGED"].replace("/sanitized/", "/")).resolve().parent / "windows"
HEADERS = TOP / "clients/c/include"
PATIENCE = 120  # Seconds; only to end a hang.


def setUpModule():
    # A prefix of its own, in which Wine does not offer to download Mono or Gecko.
    os.environ.update(WINEPREFIX=str(BUILT / "wine"), WINEARCH="win64", WINEDEBUG="-all",
                      WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=")
    (BUILT / "wine").mkdir(exist_ok=True)
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run(["wineserver", "--persistent"], **quiet)
    unittest.addModuleCleanup(subprocess.run, ["wineserver", "--kill"])
    subprocess.run(["wineboot"], check=True, **quiet)
    secure.setUpModule()


def output(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, timeout=PATIENCE,
                          **options).stdout


class Checks(unittest.TestCase):
    """The programs of tests/c_client. harness.c is the other side of this conversation."""

    def obey(self, program, stack):
        for line in program.stdout:
            verb, *words = line.split()
            if verb == "passed":
                return int(words[0])
            if verb == "start":
                daemon = stack.enter_context(Daemon(*words))
            elif verb == "stop":
                daemon.stop()
            elif verb == "hold":
                daemon.process.send_signal(signal.SIGSTOP)
                os.waitpid(daemon.process.pid, os.WUNTRACED)
            elif verb == "release":
                daemon.process.send_signal(signal.SIGCONT)
            print(daemon.nng_port, file=program.stdin, flush=True)
        return 0

    def run_all(self, folder, but=()):
        for source in sorted(TOP.glob("tests/c_client/test_*.c")):
            if source.stem in but:
                continue
            with self.subTest(source.stem), contextlib.ExitStack() as stack:
                program = stack.enter_context(subprocess.Popen(
                    ["wine", BUILT / folder / f"{source.stem}.exe"], cwd=TOP, text=True,
                    stdin=subprocess.PIPE, stdout=subprocess.PIPE))
                self.assertGreater(self.obey(program, stack), 0)
                self.assertEqual(program.wait(), 0)

    def test_the_static_library_from_mingw(self):
        self.run_all("mingw")

    def test_the_dll_from_clang_cl(self):
        self.run_all("clang-cl", but=["test_golden", "test_epochs"])


class AsAGameGetsIt(unittest.TestCase):
    def test_the_example_plays_its_scene_with_either_library(self):
        for folder in ("mingw", "mingw-dll"):
            with self.subTest(folder), Daemon() as daemon:
                told = output("wine", BUILT / folder / "game_loop.exe",
                              f"tcp://127.0.0.1:{daemon.nng_port}")
                self.assertRegex(told, r"(?s)blocked_by_friendly.*shot 1 confirmed.*actor 3 dies")

    def test_a_dll_exports_its_header_and_no_more(self):
        headers = "".join(path.read_text() for path in HEADERS.glob("downrange/*.h"))
        for dll in ("mingw-dll/libdownrange.dll", "clang-cl/downrange.dll"):
            names = output("x86_64-w64-mingw32-objdump", "-p", BUILT / dll).split("Pointer] Table")
            self.assertEqual(set(re.findall(r"\] (\w+)\n", names[1].split("\n\n")[0] + "\n")),
                             set(re.findall(r"(?m)^DR_API .*?(dr_\w+)\(", headers)))

    def test_the_headers_withstand_the_macros_of_windows_h(self):
        source = "#include <windows.h>\n#include <downrange/downrange.h>\n"
        for language in ("c", "c++"):
            output("x86_64-w64-mingw32-gcc", "-x", language, f"-I{HEADERS}", "-Dsmall=char",
                   "-Wall", "-Wextra", "-Werror", "-fsyntax-only", "-", input=source)

    def test_msvc_would_meet_no_extension_of_gcc(self):
        """clang-cl accepts them all, so this reads what its preprocessor leaves of our lines."""
        found, lines = set(), 0
        for unit in json.loads((BUILT / "clang-cl/compile_commands.json").read_text()):
            words = [word for word in shlex.split(unit["command"]) if not word.startswith("/Fo")]
            text = output(*("/E" if word == "-c" else word for word in words))
            _, *parts = re.split(r'(?m)^#(?:line)? \d+ "(.*?)".*$', text)
            for file, code in zip(parts[::2], parts[1::2]):
                if file.startswith(str(TOP)):
                    lines += code.count(";")
                    self.assertTrue(code.isascii(), file)
                    found.update(re.findall(
                        r"\b(?:__(?:attribute|builtin|typeof|int128|asm|restrict)\w*|typeof|_Atomic"
                        r"|max_align_t|ssize_t)\b", code))
        self.assertGreater(lines, 1000)
        # These come from the standard macros.
        self.assertEqual(found - {"__builtin_offsetof", "__builtin_va_start", "__builtin_va_end"},
                         set())


class Recovery(recovery.Rules, unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.player = recovery.Program("wine", BUILT / "mingw/player.exe")


@unittest.skipUnless((BUILT / "tls/probe.exe").exists(), "OpenSSL for Windows needs micromamba")
class Tls(secure.Program, unittest.TestCase):
    transport = "nng"

    @classmethod
    def setUpClass(cls):
        cls.start("wine", BUILT / "tls/probe.exe")


if __name__ == "__main__":
    unittest.main()
