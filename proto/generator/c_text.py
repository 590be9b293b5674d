"""The spelling and layout of generated C."""

import json
import textwrap
from typing import Sequence

from .prose import GENERATED

WIDTH = 100
BANNER = f"/* {GENERATED} */"


def string(text: str) -> str:
    # Two question marks in a row could begin a trigraph.
    return json.dumps(text, ensure_ascii=False).replace("??", "?\\?")


def comment(text: str, indent: str = "") -> list[str]:
    lines = textwrap.wrap(text.replace("*/", "* /").replace("/*", "/ *"), WIDTH - len(indent) - 6)
    if not lines:
        return []
    lines[-1] += " */"
    return [f"{indent}{' *' if i else '/*'} {line}" for i, line in enumerate(lines)]


def declare(c_type: str, name: str) -> str:
    return f"{c_type}{name}" if c_type.endswith("*") else f"{c_type} {name}"


def braced(head: str, items: Sequence[str], tail: str, indent: str = "    ") -> list[str]:
    """`head{items}tail`, wrapped between items."""
    lines = [f"{head}{{"]
    for i, item in enumerate(items):
        piece = item + ("," if i + 1 < len(items) else f"}}{tail}")
        if i == 0:
            lines[-1] += piece
        elif len(lines[-1]) + 1 + len(piece) > WIDTH:
            lines.append(indent + piece)
        else:
            lines[-1] += f" {piece}"
    return lines


def file(lines: Sequence[str]) -> str:
    return "\n".join([BANNER, *lines]).rstrip("\n") + "\n"
