#!/usr/bin/python3
"""The layer check, on small trees of its own."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CHECK = Path(__file__).resolve().with_name("layers.py")


def passes(path, header):
    with tempfile.TemporaryDirectory() as top:
        Path(top, path).parent.mkdir(parents=True)
        Path(top, path).write_text(f"#include {header}\n")
        return subprocess.run([sys.executable, CHECK], cwd=top, capture_output=True).returncode == 0


class Layers(unittest.TestCase):
    def test_a_layer_uses_only_those_before_it(self):
        self.assertTrue(passes("service/sim/a.c", '"service/geom/b.h"'))
        self.assertFalse(passes("service/geom/a.c", '"service/sim/b.h"'))
        self.assertFalse(passes("service/geom/a.c", '"../sim/b.h"'))

    def test_the_simulation_knows_no_json(self):
        self.assertTrue(passes("service/codec/a.c", "<jansson.h>"))
        self.assertFalse(passes("service/sim/a.c", "<jansson.h>"))

    def test_every_file_is_in_a_layer(self):
        self.assertFalse(passes("service/misc/a.c", "<stddef.h>"))


if __name__ == "__main__":
    unittest.main()
