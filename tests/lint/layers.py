"""Holds the source to the order of folders in service/layers. Run from the top folder."""

import re
import sys
from pathlib import Path
from typing import Iterator

ORDER = Path(__file__).resolve().parents[2] / "service" / "layers"
# Each folder, in order, with the words that follow it.
FOLDERS = {words[0]: words[1:] for line in ORDER.read_text(encoding="utf-8").splitlines()
           if (words := line.partition("#")[0].split())}
RANKS = {"proto": 0} | {folder: rank for rank, folder in enumerate(FOLDERS)}
# A library counts as part of a folder, so that the simulation knows nothing of JSON, files, clocks
# or sockets.
LIBRARIES = {
    "jansson.h": "service/codec/json",
    "dirent.h": "service/store",
    "fcntl.h": "service/store",
    "sys/": "service/store",
    "time.h": "service/store",
    "unistd.h": "service/store",
    "microhttpd.h": "service/net/common",
    "nng/": "service/net/common",
}
MOST_FILES = 32  # Of C, headers included, in a folder that has a parent among the layers.
LONGEST_CYCLE = 8  # Modules that all include each other. A module is a header and its source.
INCLUDE = re.compile(r'^\s*#\s*include\s*(["<])([^">]+)', re.MULTILINE)


def folder_of(path: str) -> str:
    return Path(path).parent.as_posix()


def layer_of(folder: str) -> str:
    return "/".join(folder.split("/")[:2])


def include_fault(own: str, quoted: bool, header: str) -> str:
    used = folder_of(header) if quoted else next(
        (folder for prefix, folder in LIBRARIES.items() if header.startswith(prefix)), "proto")
    if used not in RANKS:
        return f"name {header} by its path from the top folder, within a layer"
    if RANKS[used] > RANKS[own] or f"-{layer_of(used)}" in FOLDERS.get(own, []):
        return f"{own} may not use {header}, which belongs to {used}"
    if "private" in FOLDERS.get(used, []) and layer_of(used) != layer_of(own):
        return f"{header} is private to {layer_of(used)}"
    return ""


def include_faults(includes: dict[str, list[tuple[str, str]]]) -> Iterator[str]:
    for path, headers in includes.items():
        if folder_of(path) not in RANKS:
            yield f"{path}: is in no layer"
            continue
        for mark, header in headers:
            if fault := include_fault(folder_of(path), mark == '"', header):
                yield f"{path}: {fault}"


def cycle_faults(includes: dict[str, list[tuple[str, str]]]) -> Iterator[str]:
    reaches: dict[str, set[str]] = {}
    for path, headers in includes.items():
        reaches.setdefault(path[:-2], set()).update(
            header[:-2] for _, header in headers if folder_of(header) == folder_of(path))
    for through, onward in reaches.items():
        for reached in reaches.values():
            if through in reached:
                reached |= onward
    cycles = {frozenset(other for other in reached if module in reaches.get(other, ()))
              for module, reached in reaches.items()}
    for cycle in cycles:
        if len(cycle) > LONGEST_CYCLE:
            yield f"{len(cycle)} modules include each other: {' '.join(sorted(cycle))}"


def size_faults(paths: list[str]) -> Iterator[str]:
    for folder in FOLDERS:
        count = sum(folder_of(path) == folder for path in paths)
        if count > MOST_FILES and folder != layer_of(folder):
            yield f"{folder}: has {count} C files; split it by concept"


def readme_faults() -> Iterator[str]:
    """The READMEs' tables of folders, whose rows start with one in backticks and a slash."""
    for top in ("service", "service/sim"):
        readme = Path(top, "README.md")
        if not readme.exists():
            continue
        rows = re.findall(r"^\| `([\w/]+)/`", readme.read_text(encoding="utf-8"), re.MULTILINE)
        listed = [f"{top}/{row}" for row in rows if f"{top}/{row}" in FOLDERS]
        wanted = [folder for folder, words in FOLDERS.items() if folder.startswith(f"{top}/")
                  and ("private" in words) == (top != "service")]
        if listed != wanted:
            yield f"{readme}: its table must list, in order: {' '.join(wanted)}"


def main() -> int:
    includes = {path.as_posix(): INCLUDE.findall(path.read_text(encoding="utf-8"))
                for top in ("proto", "service", "clients/cli")
                for path in sorted(Path(top).rglob("*.[ch]"))}
    found = [*include_faults(includes), *cycle_faults(includes), *size_faults(list(includes)),
             *readme_faults()]
    for fault in found:
        print(fault, file=sys.stderr)
    return 1 if found or not includes else 0


if __name__ == "__main__":
    sys.exit(main())
