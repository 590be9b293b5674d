"""A daemon on free ports, and proxies that misbehave in front of it. The C# tests use it too."""

import contextlib
import json
import os
import re
import select
import socket
import socketserver
import struct
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path
from urllib.parse import unquote, urlsplit

TOP = Path(__file__).resolve().parents[2]
GOLDEN = TOP / "proto/golden"
YARD = TOP / "clients/demo/yard.obj"
PATIENCE = 60  # Seconds; only to end a hang.

# Its interval is within `fire_grace`, so a `fire` that ran twice would be accepted twice.
DUEL = {
    "arsenal": {"weapons": {"gun": {
        "magazine": 30, "modes": [{"bullet": "ak47_round", "interval": 0.01}]}}},
    "actors": [
        {"id": 1, "team": 1, "weapons": ["gun"]},
        {"id": 2, "team": 2, "position": [10, 0, 0]},
    ],
}


class DaemonTest(unittest.TestCase):
    """One daemon for the class, at `http`, `tcp` and `ipc`, and a scratch `folder`."""

    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.http, cls.tcp, cls.ipc = cls.enterClassContext(daemon(cls.folder))

    def proxy(self, *script):
        return self.enterContext(SpProxy(self.tcp, script))

    def http_proxy(self, *script):
        return self.enterContext(HttpProxy(self.http, script))

    def dead_url(self):
        """An address that refuses connections. The port stays ours, so nobody else takes it."""
        holder = self.enterContext(socket.socket())
        holder.bind(("127.0.0.1", 0))
        return f"tcp://127.0.0.1:{holder.getsockname()[1]}"

    def run_program(self, *command, **options):
        done = subprocess.run([str(word) for word in command], text=True, timeout=PATIENCE,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options)
        self.assertEqual(done.returncode, 0, done.stdout)
        return done.stdout

    def readme_blocks(self, readme, language):
        """The blocks of that language, aimed at our daemon."""
        text = readme.read_text(encoding="utf-8")
        text = text.replace("tcp://127.0.0.1:7421", self.tcp)
        text = text.replace("http://127.0.0.1:7420", self.http)
        return re.findall(rf"^```{language}\n(.*?)^```$", text, re.M | re.S)


@contextlib.contextmanager
def daemon(folder):
    command = [os.environ["DOWNRANGED"], "--http", "127.0.0.1:0", "--nng", "tcp://127.0.0.1:0",
               "--nng", f"ipc://{folder}/nng", "--max-file-bytes", str(1 << 20)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                          text=True) as process:
        try:
            urls = dict(word.split("=", 1) for word in process.stdout.readline().split()[1:])
            yield urls["http"], urls["nng"], unquote(urls["nng2"])
        finally:
            process.terminate()


def golden(name):
    return bytes.fromhex((GOLDEN / f"{name}.hex").read_text())


def refusal(status, code):
    return json.dumps({"error": {"status": status, "code": code, "detail": "scripted"}}).encode()


def come_back(retry_after):
    """A proxy's own 503, over HTTP."""
    return f"HTTP/1.1 503 No\r\nretry-after: {retry_after}\r\nContent-Length: 0\r\n\r\n".encode()


def _read(peer, size):
    data = b""
    while len(data) < size:
        if not (chunk := peer.recv(size - len(data))):
            raise ConnectionError
        data += chunk
    return data


def _read_frame(peer):
    size, request_id = struct.unpack(">QI", _read(peer, 12))
    return request_id, _read(peer, size - 4)


def _frame(request_id, payload):
    return struct.pack(">QI", 4 + len(payload), request_id) + payload


class Relay(socketserver.ThreadingTCPServer):
    """Counts connections. Each of `cuts` ends one, after that many bytes from the client."""

    daemon_threads = True

    def __init__(self, url, cuts=()):
        super().__init__(("127.0.0.1", 0), None)
        self.port, self.cuts, self.connections = urlsplit(url).port, list(cuts), 0
        threading.Thread(target=self.serve_forever, args=[0.002], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def finish_request(self, client, _):
        self.connections += 1
        left = self.cuts.pop(0) if self.cuts else 1 << 30
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self.port)) as up:
            for end in (client, up):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := (source := select.select([client, up], [], [])[0][0]).recv(1 << 16):
                if source is client and (left := left - len(data)) < 0:
                    return
                # A daemon that has hung up may have left an alert, which is still to be passed on.
                with contextlib.suppress(ConnectionError):
                    (up if source is client else client).sendall(data)


class _Proxy(socketserver.ThreadingTCPServer):
    """Treats each request as the next step of its script says, and after that passes them on."""

    daemon_threads = True

    def __init__(self, target, script):
        super().__init__(("127.0.0.1", 0), None)
        parts = urlsplit(target)
        self.target, self.script = (parts.hostname, parts.port), list(script)
        self.url = f"{parts.scheme}://127.0.0.1:{self.server_address[1]}"
        self.requests, self.connections = [], 0
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def step(self, request):
        self.requests.append(request)
        return self.script.pop(0) if self.script else "pass"

    def finish_request(self, request, client_address):
        self.connections += 1
        with contextlib.suppress(OSError), socket.create_connection(self.target) as upstream:
            self.relay(request, upstream)


class SpProxy(_Proxy):
    """Bytes are sent as the answer, and the daemon hears nothing. In these it runs the request:

    drop: hang up instead of answering. half: hang up in mid-answer. swallow: never answer.
    stale: first send a refusal under the previous request's id.
    """

    def relay(self, client, upstream):
        upstream.sendall(_read(client, 8))
        client.sendall(_read(upstream, 8))
        while True:
            request_id, request = _read_frame(client)
            step = self.step(request)
            if isinstance(step, bytes):
                client.sendall(_frame(request_id, step))
                continue
            upstream.sendall(_frame(request_id, request))
            answer = _frame(*_read_frame(upstream))
            if step in ("drop", "half"):
                return client.sendall(answer[:len(answer) // 2] if step == "half" else b"")
            if step == "stale":
                answer = _frame(request_id - 1, refusal(422, "invalid")) + answer
            if step != "swallow":
                client.sendall(answer)


class HttpProxy(_Proxy):
    """Takes bytes, `drop` and `half`, as SpProxy does, and one request a connection."""

    def relay(self, client, upstream):
        request = self.read_message(client)
        answer = step = self.step(request)
        if not isinstance(step, bytes):
            upstream.sendall(request)
            answer = self.read_message(upstream)
        client.sendall({"drop": b"", "half": answer[:-5]}.get(step, answer))

    @staticmethod
    def read_message(peer):
        head = b""
        while not head.endswith(b"\r\n\r\n"):
            head += _read(peer, 1)
        head, expects = re.subn(rb"(?i)expect: 100-continue\r\n", b"", head)
        if expects:
            peer.sendall(b"HTTP/1.1 100 Continue\r\n\r\n")
        length = re.search(rb"(?i)content-length: *(\d+)", head)
        return head + _read(peer, int(length[1]) if length else 0)
