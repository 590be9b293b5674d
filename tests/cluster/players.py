"""Each client behind one interface, so that one test serves for all.

A player takes three words and answers in JSON. `open URL CA_FILE` makes a client, and `stay` one
that follows no node. `METHOD WORLD FIELDS` makes a call, where a `tick` is packed and lasts a
second, and a `fire` is packed and is actor 1's. A failure is its problem's code, or "silent".
"""

import json
import os
import subprocess
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "clients/python"))
import downrange  # noqa: E402

TOKEN = "0123456789abcdef0123456789abcdef"


class Program:
    def __init__(self, *command):
        self.name = str(command[0])
        self.process = unittest.enterModuleContext(subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True,
            env=os.environ | {"TOKEN": TOKEN}))
        unittest.addModuleCleanup(self.end)

    def end(self):
        self.process.communicate()
        assert self.process.returncode == 0

    def __call__(self, verb, first=None, second=None):
        second = json.dumps(second, separators=",:") if isinstance(second, dict) else second
        print(verb, first or "-", second or ("-" if verb in ("open", "stay") else "{}"),
              file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())


class Python:
    PACKED = {"tick": {"dt": 1}, "fire": {"actor": 1}}
    name, client = "python", downrange.Client()

    def __call__(self, verb, first=None, second=None):
        if verb in ("open", "stay"):
            self.client.close()
            self.client = downrange.Client(first, token=TOKEN, ca_file=second, timeout=10,
                                           follow_nodes=verb == "open")
            return True
        try:
            return self.client.call(verb, self.PACKED.get(verb, second), world=first)
        except downrange.DownrangeError as error:
            return getattr(error, "code", "silent")
