"""A daemon behind a relay, which can kill it at the worst moment: after a tick has run, and before
its answer has been passed on."""

import contextlib
import os
import socket
import subprocess
import threading
import time


class FlakyDaemon:
    def __init__(self, *flags):
        self.flags, self.kills, self.outage = flags, 0, None
        self.start()
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        threading.Thread(target=self.accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.listener.close()
        self.process.kill()
        self.process.communicate()

    def start(self):
        self.process = subprocess.Popen(
            [os.environ["DOWNRANGED"], "--http", "127.0.0.1:0", "--nng", "tcp://127.0.0.1:0",
             *self.flags], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.direct_url = self.process.stdout.readline().split()[1].removeprefix("http=")

    def kill_at_next_shot(self, seconds):
        """It starts again after that long."""
        self.outage = seconds

    def accept(self):
        with contextlib.suppress(OSError):
            while True:
                game, _ = self.listener.accept()
                threading.Thread(target=self.relay, args=(game,), daemon=True).start()

    def relay(self, game):
        port = int(self.direct_url.rsplit(":", 1)[1])
        with contextlib.suppress(OSError), game, \
                socket.create_connection(("127.0.0.1", port)) as daemon:
            for end in (game, daemon):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            threading.Thread(target=self.forward, args=(game, daemon), daemon=True).start()
            while answer := daemon.recv(1 << 16):
                if self.outage is not None and b"DRPK" in answer and b"_round" in answer:
                    return self.kill(game)
                game.sendall(answer)

    def kill(self, game):
        seconds, self.outage = self.outage, None
        self.process.kill()
        self.process.communicate()
        self.kills += 1
        game.shutdown(socket.SHUT_RDWR)
        time.sleep(seconds)
        self.start()

    @staticmethod
    def forward(game, daemon):
        with contextlib.suppress(OSError):
            while request := game.recv(1 << 16):
                daemon.sendall(request)
