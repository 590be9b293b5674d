#!/usr/bin/python3
"""The layer check, on small trees of its own."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CHECK = Path(__file__).resolve().with_name("layers.py")


def passes_tree(files):
    with tempfile.TemporaryDirectory() as top:
        for path, text in files.items():
            Path(top, path).parent.mkdir(parents=True, exist_ok=True)
            Path(top, path).write_text(text)
        return subprocess.run([sys.executable, CHECK], cwd=top, capture_output=True).returncode == 0


def passes(path, header):
    return passes_tree({path: f"#include {header}\n"})


def ring(count):
    return {f"service/api/m{i}.c": f'#include "service/api/m{(i + 1) % count}.h"\n'
            for i in range(count)}


class Layers(unittest.TestCase):
    def test_a_layer_uses_only_those_before_it(self):
        self.assertTrue(passes("service/sim/a.c", '"service/geom/b.h"'))
        self.assertFalse(passes("service/geom/a.c", '"service/sim/b.h"'))
        self.assertFalse(passes("service/geom/a.c", '"../sim/b.h"'))

    def test_the_simulation_knows_no_json(self):
        self.assertTrue(passes("service/codec/json/a.c", "<jansson.h>"))
        self.assertFalse(passes("service/sim/core/a.c", '"service/codec/json/b.h"'))
        self.assertFalse(passes("service/sim/a.c", "<jansson.h>"))

    def test_sub_folders_are_ordered_too(self):
        self.assertTrue(passes("service/sim/weapons/a.c", '"service/sim/bullets/b.h"'))
        self.assertFalse(passes("service/sim/bullets/a.c", '"service/sim/weapons/b.h"'))

    def test_the_inside_of_the_simulation_is_private(self):
        self.assertTrue(passes("service/api/a.c", '"service/sim/world.h"'))
        self.assertFalse(passes("service/api/a.c", '"service/sim/scene/actor.h"'))

    def test_a_cycle_is_at_most_eight_modules(self):
        self.assertTrue(passes_tree(ring(8)))
        self.assertFalse(passes_tree(ring(9)))

    def test_a_readme_lists_the_folders_in_order(self):
        self.assertFalse(passes_tree({"service/api/a.c": "", "service/README.md": "| `geom/` |\n"}))

    def test_every_file_is_in_a_layer(self):
        self.assertFalse(passes("service/misc/a.c", "<stddef.h>"))


if __name__ == "__main__":
    unittest.main()
