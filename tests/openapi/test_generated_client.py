#!/usr/bin/python3
"""A client made from /openapi.json by openapi-typescript, with none of its options."""

import json
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "daemon"))

from child import Daemon  # noqa: E402

TOOLS = HERE / "node_modules"


def keys_of(value):
    """Every keyword of the document. A member of `properties` is a field's name, and no keyword."""
    for key, part in value.items() if isinstance(value, dict) else enumerate(value):
        yield key
        for inner in part.values() if key == "properties" else [part]:
            if isinstance(inner, (dict, list)):
                yield from keys_of(inner)


class Generated(unittest.TestCase):
    def node(self, *words):
        done = subprocess.run(["node", *words], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def test_the_first_shot_compiles_strictly_and_plays(self):
        daemon = self.enterContext(Daemon())
        url = f"http://127.0.0.1:{daemon.http_port}"
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "node_modules").symlink_to(HERE.parent / "node_modules")
        for name in "first_shot.ts", "package.json":
            shutil.copy(HERE / name, self.folder)
        self.node(TOOLS / "openapi-typescript/bin/cli.js", f"{url}/openapi.json", "-o", "api.d.ts")
        self.node(TOOLS / "typescript/bin/tsc", "--strict", "--skipLibCheck", "--target", "es2022",
                  "--module", "nodenext", "first_shot.ts")
        played = self.node("--input-type=module", "--eval", "import {play} from './first_shot.js';"
                           f"console.log(JSON.stringify(await play('{url}')))")
        self.assertEqual(json.loads(played),
                         {"blocker": 3, "damage": 25, "health": 75, "refusal": "time_reversed"})

    def test_nothing_is_published_that_misleads_a_generator(self):
        api = json.loads((HERE.parents[1] / "proto/generated/openapi.json").read_text("utf-8"))
        self.assertIn("x-default", set(keys_of(api)))
        self.assertNotIn("default", set(keys_of(api)))
        for schema in api["components"]["schemas"].values():
            for field in schema.get("properties", {}).values():
                self.assertNotIn("const", set(keys_of(field.get("anyOf", []))))
        for operation in (each for path in api["paths"].values() for each in path.values()):
            for body in operation.get("requestBody", {}), *operation["responses"].values():
                for content in body.get("content", {}).values():
                    self.assertIn("schema", content, operation["operationId"])


if __name__ == "__main__":
    unittest.main()
