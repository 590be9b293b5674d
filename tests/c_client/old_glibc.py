#!/usr/bin/python3
"""libdownrange on the glibc 2.17 and OpenSSL 1.1.1 in $OLD_SYSTEM, by clang, as Unreal builds."""

import os
import subprocess
import sys
import unittest
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(TOP / "tests")]
from client_recovery import test_clients as recovery  # noqa: E402
from secure_clients import test_clients as secure  # noqa: E402

OLD = Path(os.environ["OLD_SYSTEM"])
SYSROOT = OLD / "x86_64-conda-linux-gnu/sysroot"
LOADER = [SYSROOT / "lib64/ld-2.17.so", "--library-path", f"{SYSROOT}/lib64:{OLD}/lib"]

# A game's own project, once it has taken the library in.
GAME = f"""
foreach(source cluster/player secure_clients/probe)
  get_filename_component(name ${{source}} NAME)
  add_executable(${{name}} "{TOP}/tests/${{source}}.c")
  target_include_directories(${{name}} PRIVATE "{TOP}")
  target_link_libraries(${{name}} downrange::downrange)
endforeach()
"""


def cmake(*words):
    flags = "-D_GNU_SOURCE -O2 -Wall -Wextra -Wconversion -Wpedantic -Werror"
    subprocess.run(["cmake", *words], check=True, env=os.environ | {
        "CC": "clang", "CFLAGS": flags, "LDFLAGS": "-static-libgcc", "MAKEFLAGS": ""})


def build(source, folder, *options):
    cmake("-S", source, "-B", folder, f"-DCMAKE_SYSROOT={SYSROOT}", f"-DOPENSSL_ROOT_DIR={OLD}",
          *options)
    cmake("--build", folder)


def build_game(folder, first_line, *options):
    Path(folder).mkdir()
    Path(folder, "CMakeLists.txt").write_text(
        f"cmake_minimum_required(VERSION 3.21)\nproject(game C)\n{first_line}{GAME}")
    build(folder, folder, *options)


def setUpModule():
    secure.setUpModule()  # It makes a scratch folder the current one.
    build_game("within", f'add_subdirectory("{TOP}/clients/c" downrange)')
    build(TOP / "clients/c", "library")
    cmake("--install", "library", "--prefix", "installed")
    build_game("beside", "find_package(downrange REQUIRED)",
               f"-DCMAKE_PREFIX_PATH={Path.cwd()}/installed")


class Recovery(recovery.Rules, unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.player = recovery.Program(*LOADER, "within/player")


class Tls(secure.Program, unittest.TestCase):
    transport = "nng"

    @classmethod
    def setUpClass(cls):
        cls.start(*LOADER, "beside/probe")


if __name__ == "__main__":
    unittest.main()
