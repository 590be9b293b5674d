"""What the command line is tested against, each on a free loopback port."""

import contextlib
import http.client
import json
import os
import socket
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

PATIENCE = 60  # Seconds; only to end a hang.


class Request(NamedTuple):
    verb: str
    path: str
    key: str
    body: bytes


class Answer(NamedTuple):
    status: int
    type: str
    body: bytes


def reply(value):
    return Answer(200, "application/json", json.dumps(value).encode())


def problem(status, code, detail="no"):
    body = {"status": status, "code": code, "detail": detail}
    return Answer(status, "application/problem+json", json.dumps(body).encode())


class Daemon:
    def __init__(self, *flags):
        self.process = subprocess.Popen(
            [os.environ["DOWNRANGED"], "--http", "127.0.0.1:0", "--nng", "tcp://127.0.0.1:0",
             *flags], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.url = self.process.stdout.readline().split()[1].removeprefix("http=")

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=PATIENCE)

    def forward(self, request):
        link = http.client.HTTPConnection(self.url.removeprefix("http://"), timeout=PATIENCE)
        with contextlib.closing(link):
            link.request(request.verb, request.path, request.body,
                         {"Idempotency-Key": request.key} if request.key else {})
            response = link.getresponse()
            return Answer(response.status, response.getheader("Content-Type"), response.read())

    def call(self, verb, path, fields=None):
        body = b"" if fields is None else json.dumps(fields).encode()
        answer = self.forward(Request(verb, f"/v1{path}", "", body))
        assert answer.status < 300, answer
        return json.loads(answer.body)


class _Handler(BaseHTTPRequestHandler):
    def serve(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(self.command, self.path, self.headers.get("Idempotency-Key"), body)
        self.server.requests.append(request)
        answer = self.server.respond(request, len(self.server.requests))
        if isinstance(answer, bytes):
            self.wfile.write(answer)
            return
        self.send_response(answer.status)
        self.send_header("Content-Type", answer.type)
        self.send_header("Content-Length", str(len(answer.body)))
        self.end_headers()
        self.wfile.write(answer.body)

    do_GET = do_POST = do_PUT = do_DELETE = serve

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def scripted(respond):
    """Answers with respond(request, its number from 1): an Answer, or bytes before hanging up."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.respond, server.requests = respond, []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextlib.contextmanager
def unserved(listens):
    """Yields the URL of a port that refuses connections, or takes them and says nothing."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        if listens:
            holder.listen()
        yield f"http://127.0.0.1:{holder.getsockname()[1]}"
