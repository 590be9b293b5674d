#!/usr/bin/python3
"""64 clients on both transports share worlds, while tokens are reloaded, until a SIGTERM.

Each round lasts SOAK_SECONDS, and at least until every kind of call has succeeded on each
transport; SOAK_SEED varies it. A race or a leak shows in the daemon's log and its exit status.
"""

import os
import signal
import socket
import tempfile
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from child import Daemon, until
from crowd import FIGHT, LASTING, RATE, TOKEN, Caller, Ledger, Listener

SECONDS = float(os.environ.get("SOAK_SECONDS", 0.3))
SEED = int(os.environ.get("SOAK_SEED", 1))
CALLERS, LISTENERS = 56, 8
EVERY_KIND = {(act.__name__, link) for act in Caller.ACTS for link in ("Http", "Nng")} | {
    ("stream", "Http")}


def subscribe(path):
    """Reads all that is published, and returns how many bytes that was."""
    with socket.socket(socket.AF_UNIX) as link:
        link.settimeout(60)
        link.connect(str(path))
        link.sendall(b"\0SP\0\0\x21\0\0")
        return sum(map(len, iter(lambda: link.recv(1 << 16), b"")))


class Soak(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.tokens = self.folder / "tokens"
        self.reloads = 0
        self.write_tokens()

    def write_tokens(self):
        draft = self.folder / "draft"
        draft.touch(0o600)
        draft.write_text(f"other-{self.reloads:032} read\n{TOKEN} admin\n")
        draft.replace(self.tokens)

    def keep_reloading(self, daemon, ledger, running):
        started = time.monotonic()
        while not any(each.done() for each in running):
            self.reloads += 1
            self.write_tokens()
            daemon.process.send_signal(signal.SIGHUP)
            time.sleep(0.1)
            elapsed = time.monotonic() - started
            if elapsed > SECONDS and (set(ledger.done) == EVERY_KIND or elapsed > SECONDS + 60):
                return

    def soak(self, *flags):
        ledger, pub = Ledger(), self.folder / "pub"
        with ThreadPoolExecutor(CALLERS + LISTENERS + 1) as pool, Daemon(
                "--token-file", self.tokens, "--nng-pub", f"ipc://{pub}", *flags) as daemon:
            for name in LASTING:
                created = daemon.client.send("POST", "/v1/worlds", FIGHT | {"name": name},
                                             token=TOKEN)
                self.assertEqual(created[0], 201)
            clients = [Caller(daemon, ledger, number, SEED) for number in range(CALLERS)]
            clients += [Listener(daemon, ledger, number, SEED) for number in range(LISTENERS)]
            published = pool.submit(subscribe, pub)
            running = [pool.submit(client.run) for client in clients]
            self.keep_reloading(daemon, ledger, running)
            ledger.stopping.set()
            daemon.process.terminate()
            until(lambda: daemon.process.poll() is not None)
            log = daemon.log()
            for each in running:
                each.result()
        self.assertEqual(daemon.process.returncode, 0, log[-3000:])
        self.assertEqual([line for line in log.splitlines() if " error " in line], [])
        self.assertIn(": 2 tokens", log)
        self.assertGreater(published.result(), 8)
        self.check(ledger)
        return ledger

    def check(self, ledger):
        """A tick that ran unanswered would leave a gap, and so would one that ran twice."""
        self.assertEqual(set(ledger.done), EVERY_KIND)
        for ticks in ledger.ticks.values():
            self.assertEqual(sorted(ticks), list(range(1, len(ticks) + 1)))
        self.assertEqual(set(ledger.worlds().values()), {1})
        print(f"{len(ledger.done)} calls and streams, {len(ledger.arrivals)} worlds made, "
              f"{sum(map(len, ledger.ticks.values()))} ticks counted, {self.reloads} reloads")

    def test_in_memory(self):
        self.soak()

    def test_the_data_folder_holds_just_what_was_answered(self):
        kept = ["--data-dir", self.folder / "data", "--max-journal-bytes", "65536"]
        ledger = self.soak(*kept)
        with Daemon(*kept) as daemon:
            found = {each["id"]: each["time"] for each in daemon.ask("GET", "/v1/worlds")["worlds"]}
            daemon.stop()
        self.assertEqual(set(found), set(ledger.worlds()))
        for name, ticks in ledger.ticks.items():
            self.assertEqual(found[name] * RATE, len(ticks))


if __name__ == "__main__":
    unittest.main()
