"""Adds up gcovr's JSON summary by folder, and fails if one falls short."""

import json
import sys
from collections import Counter
from pathlib import Path

LEAST_PERCENT = {"service/geom": 90, "service/sim": 90}


def main(summary: Path) -> int:
    lines: Counter[str] = Counter()
    covered: Counter[str] = Counter()
    for file in json.loads(summary.read_bytes())["files"]:
        folder = str(Path(file["filename"]).parent)
        lines[folder] += file["line_total"]
        covered[folder] += file["line_covered"]
    has_failed = False
    for folder in sorted({*lines, *LEAST_PERCENT}):
        percent = 100 * covered[folder] / max(lines[folder], 1)
        least = LEAST_PERCENT.get(folder, 0)
        has_failed |= percent < least
        verdict = f"  FAIL: under {least}%" if percent < least else ""
        print(f"{folder:18} {covered[folder]:6} of {lines[folder]:6} {percent:6.1f}%{verdict}")
    return int(has_failed)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
