"""Checks that each layer includes only itself and the layers before it. Run from the top folder."""

import re
import sys
from pathlib import Path
from typing import Iterator, Optional

LAYERS = [
    "proto/", "service/base/", "service/geom/", "service/sim/", "service/codec/", "service/store/",
    "service/host/", "service/api/", "service/demo/", "service/inspector/", "service/net/",
    "service/main.c",
]
# The first layer that may include each of these, so that the simulation knows nothing of JSON,
# files, clocks or sockets.
LIBRARIES = {
    "jansson.h": "service/codec/",
    "dirent.h": "service/store/",
    "fcntl.h": "service/store/",
    "sys/": "service/store/",
    "time.h": "service/store/",
    "unistd.h": "service/store/",
    "microhttpd.h": "service/net/",
    "nng/": "service/net/",
}
INCLUDE = re.compile(r'\s*#\s*include\s*(["<])([^">]+)')


def rank(path: str) -> Optional[int]:
    return next((i for i, layer in enumerate(LAYERS) if path.startswith(layer)), None)


def include_fault(own: int, quoted: bool, header: str) -> Optional[str]:
    needed = rank(header)
    if quoted and (needed is None or ".." in header):
        return f"name {header} by its path from the top folder, within a layer"
    for prefix, layer in LIBRARIES.items():
        if header.startswith(prefix):
            needed = rank(layer)
    if needed is not None and needed > own:
        return f"{LAYERS[own]} may not use {header}, which belongs to {LAYERS[needed]} and later"
    return None


def faults(path: Path) -> Iterator[str]:
    own = rank(path.as_posix())
    if own is None:
        yield f"{path}: is in no layer"
        return
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        match = INCLUDE.match(line)
        if match and (fault := include_fault(own, match[1] == '"', match[2])):
            yield f"{path}:{number}: {fault}"


def main() -> int:
    files = [path for top in ("proto", "service") for path in sorted(Path(top).rglob("*.[ch]"))]
    found = [fault for path in files for fault in faults(path)]
    for fault in found:
        print(fault, file=sys.stderr)
    return 1 if found or not files else 0


if __name__ == "__main__":
    sys.exit(main())
