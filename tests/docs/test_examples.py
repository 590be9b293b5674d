#!/usr/bin/python3
"""Runs the examples of README.md and proto/docs/*.md against the daemon in $DOWNRANGED.

Each page gets a fresh daemon on free ports, and a scratch folder in which the project's top-level
folders can be read by their usual paths.

- The page's ```sh blocks run in order, in one `bash -e -o pipefail`, so variables carry over.
  127.0.0.1:7420 and localhost:7420, and the same with 7421 and with 7422 for `--nng-pub`, become
  the daemon's real addresses.
  The daemon's folder comes first on PATH, and DOWNRANGE_URL leads `downrange` to the daemon.
- A ```json block that directly follows a sh block says what that block prints. One of the JSON
  values printed must contain it: an object may leave members out, an array matches item by item,
  and numbers match within 0.001.
- A ```text block in that place holds lines that must be printed, in that order.
- A request that the daemon refuses, over either transport, fails the page, unless the json block
  shows that refusal's `code`.
- ```console blocks are not run. They are for building, and for starting the daemon.
"""

import json
import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
FENCE = re.compile(r"^( *)```(\w*)[^\n]*\n(.*?)^ *```[ \t]*$", re.M | re.S)
ADDRESS = re.compile(r"(?:127\.0\.0\.1|localhost):(742[012])\b")
REFUSALS = re.compile(r'^downrange_request_errors_total\{.*code="(\w+)"\} (\d+)$', re.M)


class Lines(tuple):
    """What a text block shows."""


READERS = {"json": json.loads, "text": lambda text: Lines(map(str.strip, text.splitlines()))}


def examples(text):
    """Yields (line, script, expected JSON value or Lines or None) for each sh block."""
    blocks = list(FENCE.finditer(text))
    for block, following in zip(blocks, blocks[1:] + [None]):
        if block[2] != "sh":
            continue
        shown = (following and following[2] in READERS
                 and not text[block.end():following.start()].strip())
        script = re.sub(f"(?m)^{block[1]}", "", block[3])
        line = text.count("\n", 0, block.start()) + 1
        yield line, script, READERS[following[2]](following[3]) if shown else None


def contains(got, want):
    if isinstance(want, dict):
        return isinstance(got, dict) and all(
            key in got and contains(got[key], value) for key, value in want.items())
    if isinstance(want, list):
        return isinstance(got, list) and len(got) == len(want) and all(map(contains, got, want))
    if type(want) in (int, float):
        return type(got) in (int, float) and abs(got - want) <= 1e-3
    return type(got) is type(want) and got == want


def json_values(text):
    """Yields the JSON values in `text`, passing over lines that hold none."""
    while text := text.lstrip():
        try:
            value, end = json.JSONDecoder().raw_decode(text)
        except ValueError:
            text = text.partition("\n")[2]
        else:
            yield value
            text = text[end:]


def shows(printed, expected):
    if isinstance(expected, Lines):
        rest = map(str.strip, printed.splitlines())
        return all(line in rest for line in expected)
    return any(contains(value, expected) for value in json_values(printed))


def codes_shown(value):
    if isinstance(value, dict):
        return {value.get("code")}.union(*map(codes_shown, value.values()))
    return set().union(*map(codes_shown, value)) if isinstance(value, list) else set()


def run_blocks(blocks, addresses, folder, top, daemon):
    """Leaves N.out for each block that started, and N.metrics for each that finished."""
    work = folder / "work"
    work.mkdir()
    for name in ("clients", "deploy", "proto", "service", "tests"):
        (work / name).symlink_to(top / name)
    script = ""
    for number, (_, block, _) in enumerate(blocks):
        block = ADDRESS.sub(lambda match: addresses[match[1]], block)
        stem = shlex.quote(str(folder / str(number)))
        script += f"{{\n{block}\n}} >{stem}.out\n"
        script += f"curl -sSf http://{addresses['7420']}/metrics -o {stem}.metrics\n"
    build = Path(daemon).resolve().parent
    env = {**os.environ, "no_proxy": "127.0.0.1", "DOWNRANGE_URL": f"http://{addresses['7420']}",
           "PATH": f"{build}{os.pathsep}{os.environ['PATH']}"}
    return subprocess.run(["bash", "-e", "-o", "pipefail", "-c", script], cwd=work, text=True,
                          stdin=subprocess.DEVNULL, capture_output=True, timeout=120, env=env)


def first_fault(blocks, folder, shell):
    before = set()
    for number, (line, _, expected) in enumerate(blocks):
        out, metrics = folder / f"{number}.out", folder / f"{number}.metrics"
        printed = out.read_text(errors="replace") if out.exists() else ""
        if not metrics.exists():
            return f"line {line}: exit status {shell.returncode}\n{printed}{shell.stderr}"
        counts = {(match[0], match[1]) for match in REFUSALS.finditer(metrics.read_text())}
        if surprises := {code for _, code in counts - before} - codes_shown(expected):
            return f"line {line}: refused with {', '.join(sorted(surprises))}\n{printed}"
        before = counts
        if expected is not None and not shows(printed, expected):
            return f"line {line}: expected {json.dumps(expected)}\nbut got {printed}"
    return None


def check_page(text, top=TOP, program=None):
    """Returns what is wrong with the page's first bad example, or None.

    For an installed copy, `top` is its manual's folder and `program` its daemon."""
    blocks = list(examples(text))
    program = program or os.environ["DOWNRANGED"]
    command = [program, "--http", "127.0.0.1:0", "--nng", "tcp://127.0.0.1:0",
               "--nng-pub", "tcp://127.0.0.1:0", "--max-silence-seconds", "0.2"]
    with tempfile.TemporaryDirectory() as folder, subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as daemon:
        try:
            addresses = re.findall(r"://(\S+)", daemon.stdout.readline())
            shell = run_blocks(blocks, dict(zip(("7420", "7421", "7422"), addresses)), Path(folder),
                               top, program)
        finally:
            daemon.terminate()
        return first_fault(blocks, Path(folder), shell)


class Examples(unittest.TestCase):
    def test_every_page(self):
        pages = [*TOP.glob("README.md"), *sorted(TOP.glob("proto/docs/*.md"))]
        pages = [page for page in pages if any(examples(page.read_text(encoding="utf-8")))]
        self.assertTrue(pages)
        for page in pages:
            with self.subTest(page=str(page.relative_to(TOP))):
                if fault := check_page(page.read_text(encoding="utf-8")):
                    self.fail(fault)

    def test_a_wrong_example_is_caught(self):
        missing = "```sh\ncurl -s localhost:7420/v1/worlds/none\n```\n"
        self.assertIn("refused with not_found", check_page(missing))
        self.assertIsNone(check_page(missing + '```json\n{"code": "not_found"}\n```\n'))
        self.assertIn("exit status 1", check_page("```sh\nfalse | true\ntrue\n```\n"))
        self.assertIn("but got", check_page("```sh\necho [1.002]\n```\n\n```json\n[1]\n```\n"))
        self.assertIn("but got", check_page("```sh\nseq 3\n```\n\n```text\n3\n1\n```\n"))


if __name__ == "__main__":
    unittest.main()
