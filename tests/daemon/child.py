"""The daemon in $DOWNRANGED as a child process on loopback, and small clients for it."""

import http.client
import json
import os
import re
import socket
import struct
import subprocess
import tempfile

PORTS = ["--http", "127.0.0.1:0", "--nng", "tcp://127.0.0.1:0"]


def run(*flags):
    """Runs the daemon to its end."""
    return subprocess.run([os.environ["DOWNRANGED"], *flags], capture_output=True, text=True,
                          timeout=120)


class Daemon:
    """Leaving the `with` block kills it, unless it has been stopped."""

    def __init__(self, *flags):
        self.errors = tempfile.TemporaryFile("a+")
        self.process = subprocess.Popen([os.environ["DOWNRANGED"], *PORTS, *flags], text=True,
                                        stdout=subprocess.PIPE, stderr=self.errors)
        ports = re.findall(r":(\d+)", self.process.stdout.readline())
        assert ports, self.log()
        self.http_port, self.nng_port = map(int, ports[:2])
        self.client = Http(self)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()
        self.client.close()
        log = self.log()
        self.errors.close()
        assert "Sanitizer" not in log and "runtime error" not in log, log

    def log(self):
        self.errors.seek(0)
        return self.errors.read()

    def stop(self):
        self.process.terminate()
        assert self.process.wait() == 0, self.log()

    def ask(self, verb, path, body=None):
        """Returns the body of a success: parsed, or the bytes of a file."""
        status, reply = self.client.send(verb, path, body)
        assert status < 300, reply
        return reply


class Http:
    ROUTES = {"tick": ("POST", "/tick"), "fire": ("POST", "/fire"), "world.fork": ("POST", "/fork"),
              "world.update": ("PATCH", ""), "world.delete": ("DELETE", "")}

    def __init__(self, daemon):
        self.connection = http.client.HTTPConnection("127.0.0.1", daemon.http_port, timeout=60)
        self.close = self.connection.close

    def send(self, verb, path, body=None, key=None):
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        self.connection.request(verb, path, data, {"Idempotency-Key": key} if key else {})
        response = self.connection.getresponse()
        content = response.read()
        is_json = "json" in response.headers["Content-Type"]
        return response.status, json.loads(content) if is_json else content

    def call(self, method, world, params, key=None):
        verb, tail = self.ROUTES[method]
        return self.send(verb, f"/v1/worlds/{world}{tail}", params, key)[1]


class Nng:
    def __init__(self, daemon):
        self.socket = socket.create_connection(("127.0.0.1", daemon.nng_port), timeout=60)
        self.close = self.socket.close
        self.socket.sendall(b"\0SP\0\0\x30\0\0")
        self.receive(8)

    def receive(self, size):
        data = b""
        while len(data) < size:
            if not (more := self.socket.recv(size - len(data))):
                raise ConnectionResetError
            data += more
        return data

    def call(self, method, world, params, key=None):
        text = json.dumps({"method": method, "world": world, "params": params, "key": key}).encode()
        self.socket.sendall(struct.pack(">QI", len(text) + 4, 1 << 31) + text)
        reply = json.loads(self.receive(struct.unpack(">Q", self.receive(8))[0])[4:])
        return reply.get("result", reply.get("error"))
