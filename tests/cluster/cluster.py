"""Daemons behind HAProxy with the shipped configuration, all on loopback."""

import os
import random
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(TOP / "tests/daemon"))

from child import Daemon, Http, until  # noqa: E402,F401


def spare_port():
    """One that stays free while its daemon is dead: the system hands out only higher ones."""
    while True:
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", random.SystemRandom().randrange(20000, 32000)))
                return probe.getsockname()[1]
            except OSError:
                continue


class Cluster(ExitStack):
    def __init__(self, *names, tls=None):
        """`tls` is the nodes' Certificates, which has one under the name of each."""
        super().__init__()
        self.tls = tls
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.nodes, self.ports = {}, {}
        for name in names:
            self.start(name)
        self.write_configuration()
        # The listening socket is ours, so that it needs no port of its own choosing.
        listener = self.enter_context(socket.create_server(("127.0.0.1", 0)))
        self.http_port = listener.getsockname()[1]
        self.log = self.enter_context(tempfile.TemporaryFile("a+"))
        self.proxy = subprocess.Popen(
            ["haproxy", "-W", "-db", "-f", self.folder / "haproxy.cfg"], stderr=self.log,
            pass_fds=[listener.fileno()], start_new_session=True,
            env=os.environ | {"LISTEN": f"fd@{listener.fileno()}", "RUN_DIR": str(self.folder)})
        self.callback(self.stop_proxy)
        until(lambda: self.loads() == 1)

    def start(self, name):
        """Starts a node, or starts it again with its ports and its data folder."""
        while True:
            http, nng = self.ports.get(name) or (spare_port(), spare_port())
            try:
                self.nodes[name] = self.enter_context(Daemon(
                    "--node", name, "--data-dir", self.folder / name,
                    *(["--tls-cert", self.tls.cert(name), "--tls-key", self.tls.key(name)]
                      if self.tls else []),
                    listeners=["--http", f"127.0.0.1:{http}", "--nng", f"tcp://127.0.0.1:{nng}"]))
                self.ports[name] = http, nng
                return
            except AssertionError as error:
                # A spare port can be taken before the daemon binds it.
                if name in self.ports or "the address is in use" not in str(error):
                    raise

    def write_configuration(self):
        nodes = [f"{name}=127.0.0.1:{http}" for name, (http, _) in self.ports.items()]
        text = subprocess.check_output([TOP / "deploy/haproxy/with_nodes.sh", *nodes])
        if self.tls:
            text = text.replace(b"default-server",
                                f"default-server ssl ca-file {self.tls.cert('ca')}".encode())
        (self.folder / "haproxy.cfg").write_bytes(text)

    def said(self):
        self.log.seek(0)
        return self.log.read()

    def loads(self):
        assert self.proxy.poll() is None, self.said()
        return self.said().count("Loading success")

    def add(self, name):
        self.start(name)
        self.write_configuration()
        before = self.loads()
        self.proxy.send_signal(signal.SIGUSR2)
        until(lambda: self.loads() > before)

    def await_verdict(self, name, verdict):
        until(lambda: f"ready/{name} is {verdict}" in self.said())

    def stop_proxy(self):
        os.killpg(self.proxy.pid, signal.SIGKILL)
        self.proxy.wait()

    def send(self, *call, **options):
        with closing(Http(self)) as client:
            return client.send(*call, **options)
