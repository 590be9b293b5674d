"""The daemon in $DOWNRANGED as a child process on loopback, and small clients for it."""

import http.client
import json
import os
import re
import socket
import struct
import subprocess
import tempfile
import time

PORTS = ["--http", "127.0.0.1:0", "--nng", "tcp://127.0.0.1:0"]


def run(*flags, env=None):
    """Runs the daemon to its end."""
    return subprocess.run([os.environ["DOWNRANGED"], *flags], capture_output=True, text=True,
                          timeout=120, env=os.environ | (env or {}))


def until(condition):
    """Waits for it. The limit is only to end a hang."""
    end = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < end, "waited in vain"
        time.sleep(0.02)


def connect(port, tls=None):
    plain = socket.create_connection(("127.0.0.1", port), timeout=60)
    return tls.wrap_socket(plain, server_hostname="localhost") if tls else plain


class Daemon:
    """Leaving the `with` block kills it, unless it has been stopped."""

    def __init__(self, *flags, listeners=PORTS, env=None):
        self.errors = tempfile.TemporaryFile("a+")
        self.process = subprocess.Popen([os.environ["DOWNRANGED"], *listeners, *flags], text=True,
                                        stdout=subprocess.PIPE, stderr=self.errors,
                                        env=os.environ | (env or {}))
        self.ready = self.process.stdout.readline()
        ports = re.findall(r":(\d+)", self.ready)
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

    def port(self, word):
        """Of the URL after `word=` in the ready line."""
        return int(re.search(rf" {word}=\S+:(\d+)", self.ready)[1])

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

    def __init__(self, daemon, tls=None):
        place = {"host": "127.0.0.1", "port": daemon.http_port, "timeout": 60}
        self.connection = (http.client.HTTPSConnection(**place, context=tls) if tls
                           else http.client.HTTPConnection(**place))
        self.headers = None  # Of the latest answer.
        self.close = self.connection.close

    def send(self, verb, path, body=None, key=None, token=None, headers=None):
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        given = {"Idempotency-Key": key, "Authorization": token and f"Bearer {token}"}
        given |= headers or {}
        self.connection.request(verb, path, data, {k: v for k, v in given.items() if v})
        response = self.connection.getresponse()
        content = response.read()
        self.headers = response.headers
        is_json = "json" in response.headers.get("Content-Type", "")
        return response.status, json.loads(content) if is_json else content

    def call(self, method, world, params, key=None):
        verb, tail = self.ROUTES[method]
        return self.send(verb, f"/v1/worlds/{world}{tail}", params, key)[1]


class Nng:
    GREETING = b"\0SP\0\0\x30\0\0"

    def __init__(self, daemon, word="nng", tls=None):
        self.socket = connect(daemon.port(word), tls)
        self.close = self.socket.close
        try:
            self.socket.sendall(self.GREETING)
            self.receive(8)
        except OSError:
            self.close()
            raise

    def receive(self, size):
        data = b""
        while len(data) < size:
            if not (more := self.socket.recv(size - len(data))):
                raise ConnectionResetError
            data += more
        return data

    @staticmethod
    def frame(payload):
        return struct.pack(">QI", len(payload) + 4, 1 << 31) + payload

    def take(self):
        """The next message, whole."""
        return self.receive(struct.unpack(">Q", self.receive(8))[0])

    def exchange(self, payload):
        self.socket.sendall(self.frame(payload))
        return self.take()[4:]

    def call(self, method, world=None, params=None, key=None, token=None):
        request = {"method": method, "world": world, "params": params, "key": key, "token": token}
        reply = json.loads(self.exchange(json.dumps(request).encode()))
        return reply.get("result", reply.get("error"))
