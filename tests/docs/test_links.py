#!/usr/bin/python3
"""What the manual and the READMEs point at exists: pages, headings, make targets and tests."""

import re
import unittest
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
MANUAL = sorted(TOP.glob("proto/docs/*.md"))
PAGES = [TOP / "README.md", *MANUAL, *TOP.glob("*/README.md"), *TOP.glob("clients/*/README.md"),
         *TOP.glob("service/*/README.md"), TOP / "proto/golden/README.md"]
MAKEFILES = [TOP / "Makefile", *(file for folder in ("clients", "deploy", "service", "tests")
                                 for depth in ("*.mk", "*/*.mk")
                                 for file in (TOP / folder).glob(depth))]
FENCE = re.compile(r"^ *```.*?^ *```", re.M | re.S)
MAKE = re.compile(r"(?:`|^(?:[$#] )?)make ([a-z][a-z_-]*[a-z])(?![\w/-])", re.M)
TEST_FILE = re.compile(r"`((?:tests/)?(?:\w+/)*test_\w+\.(?:c|py))`")
# Steps of other targets, which nobody need type.
INNER_TARGETS = {"all", "dotnet-programs", "fuzzer", "servers", "ui-ready", "windows-programs"}


def read(page):
    return page.read_text(encoding="utf-8")


def anchors(text):
    """As GitHub makes them."""
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
            for title in re.findall(r"^#+ (.*)", FENCE.sub("", text), re.M)}


def broken_links(page, text):
    for link in sorted(set(re.findall(r"\]\((?!https?:)([^)\s]+)\)", FENCE.sub("", text)))):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(read(target))):
            yield link


def make_targets():
    rules = re.findall(r"^([a-z][\w -]*):(?!=)", "\n".join(map(read, MAKEFILES)), re.M)
    return {*" ".join(rules).split(),
            *(f"test-{test.relative_to(TOP).parts[1]}" for test in TOP.glob("tests/*/**/test_*")),
            *(f"bench-{study.stem}" for study in TOP.glob("tests/bench/*.c"))}


class Links(unittest.TestCase):
    def test_every_link_leads_somewhere(self):
        self.assertEqual([(str(page), link) for page in PAGES
                          for link in broken_links(page, read(page))], [])

    def test_a_broken_link_is_caught(self):
        text = "[a](tests/README.md#linters) [b](tests/README.md#lint) [c](none.md) [d](#limits)"
        self.assertEqual(list(broken_links(TOP / "README.md", text)),
                         ["none.md", "tests/README.md#lint"])

    def test_the_readme_lists_every_page(self):
        readme = read(TOP / "README.md")
        self.assertEqual([page.name for page in MANUAL
                          if f"(proto/docs/{page.name})" not in readme], [])

    def test_every_make_target_exists(self):
        named = {name for page in [*PAGES, TOP / "Makefile"] for name in MAKE.findall(read(page))}
        self.assertIn("demo", named)
        self.assertEqual(named - make_targets(), set())

    def test_every_make_target_is_described(self):
        text = "\n".join(map(read, PAGES))
        described = set(re.findall(r"[\w-]+", " ".join(re.findall(r"`[^`\n]+`", text))))
        described |= {f"{kind}-{name}" for kind in ("test", "lint") for name in described}
        self.assertEqual(make_targets() - described - INNER_TARGETS, set())

    def test_every_test_file_exists(self):
        files = [str(file) for file in TOP.glob("tests/*/**/test_*")]
        named = {name for page in PAGES for name in TEST_FILE.findall(read(page))}
        self.assertTrue(named)
        self.assertEqual([name for name in named
                          if not any(file.endswith("/" + name) for file in files)], [])


if __name__ == "__main__":
    unittest.main()
