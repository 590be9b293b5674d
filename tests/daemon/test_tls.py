#!/usr/bin/python3
"""TLS on both transports, with real handshakes."""

import json
import os
import socket
import ssl
import struct
import subprocess
import tempfile
import time
import unittest
import warnings
from contextlib import closing, suppress

from certificates import Certificates
from child import PORTS, Daemon, Http, Nng, connect, run, until

FOLDER = tempfile.TemporaryDirectory()
CERTS = Certificates(FOLDER.name)
ANYWHERE = "tls+tcp://127.0.0.1:0"
RESET = struct.pack("ii", 1, 0)
DUEL = {"name": "w", "actors": [{"id": 1, "weapons": ["ak47"]}]}


def tearDownModule():
    FOLDER.cleanup()


def start(*flags, clients=False):
    return Daemon(*CERTS.flags(clients), "--nng", ANYWHERE, *flags)


def over_http(daemon, identity=None):
    return closing(Http(daemon, CERTS.context(identity)))


def over_nng(daemon, identity=None):
    return closing(Nng(daemon, "nng2", CERTS.context(identity)))


class Subscriber(Nng):
    GREETING = b"\0SP\0\0\x21\0\0"


def read_to_end(link):
    """Returns what came before the daemon hung up."""
    data = b""
    with link, suppress(ConnectionError, ssl.SSLError):
        while more := link.recv(4096):
            data += more
    return data


def private_sockets(daemon):
    files = f"/proc/{daemon.process.pid}/fd"
    own = {os.readlink(f"{files}/{fd}") for fd in os.listdir(files)}
    with open("/proc/net/unix") as table:
        return [row[7] for row in map(str.split, table)
                if len(row) > 7 and f"socket:[{row[6]}]" in own]


def shake_hands_halfway(link, context, flights):
    """Sends that many of the client's flights, and reads nothing after the last."""
    incoming, outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
    session = context.wrap_bio(incoming, outgoing, server_hostname="localhost")
    while flights:
        with suppress(ssl.SSLWantReadError):
            session.do_handshake()
        if outgoing.pending:
            link.sendall(outgoing.read())
            flights -= 1
        else:
            incoming.write(link.recv(4096))


class Handshakes(unittest.TestCase):
    def assert_serving(self, daemon):
        with over_http(daemon) as web, over_nng(daemon) as link:
            self.assertEqual(web.send("GET", "/v1/info")[1]["name"], "downrange")
            self.assertEqual(link.call("info")["name"], "downrange")

    def test_both_transports_reach_one_world(self):
        with start() as daemon, over_http(daemon) as web, over_nng(daemon) as link:
            self.assertRegex(daemon.ready, r"^ready http=https://\S+ nng=tcp://\S+ nng2=tls\+tcp:")
            self.assertEqual(web.send("POST", "/v1/worlds", DUEL)[0], 201)
            self.assertEqual(link.call("tick", "w", {"dt": 1})["time"], 1)
            # libnng's own client, which verifies the certificate's name.
            answer = subprocess.run(
                ["nngcat", "--req", "--dial", f"tls+tcp://localhost:{daemon.port('nng2')}", "--raw",
                 "--cacert", CERTS.cert("ca"), "--data", '{"method": "tick", "world": "w"}'],
                capture_output=True, check=True, timeout=60).stdout
            self.assertEqual(json.loads(answer)["result"]["time"], 1)
            daemon.stop()

    def test_nothing_older_than_tls_1_2_is_spoken(self):
        with start() as daemon, warnings.catch_warnings():
            warnings.simplefilter("ignore", DeprecationWarning)
            for port in daemon.http_port, daemon.port("nng2"):
                context = CERTS.context()
                context.set_ciphers("ALL:@SECLEVEL=0")
                context.minimum_version = ssl.TLSVersion.TLSv1
                context.maximum_version = ssl.TLSVersion.TLSv1_2
                with connect(port, context) as link:
                    self.assertEqual(link.version(), "TLSv1.2")
                context.maximum_version = ssl.TLSVersion.TLSv1_1
                self.assertRaises(OSError, connect, port, context)

    def test_a_client_needs_a_certificate_of_the_right_authority_and_purpose(self):
        with start(clients=True) as daemon:
            for identity in None, "stranger", "server":
                with self.subTest(identity), over_http(daemon, identity) as web:
                    status, reply = web.send("GET", "/v1/info")
                    self.assertEqual(status, 403)
                    self.assertIn("client certificate", reply["detail"])
                    self.assertEqual(web.send("GET", "/readyz")[0], 200)
                    with self.assertRaises(OSError), over_nng(daemon, identity) as link:
                        link.call("info")
            with over_http(daemon, "client") as web, over_nng(daemon, "client") as link:
                self.assertEqual(web.send("GET", "/v1/info")[0], 200)
                self.assertEqual(link.call("info")["name"], "downrange")
            daemon.stop()

    def test_with_tokens_events_are_published_to_certified_subscribers(self):
        tokens = os.path.join(FOLDER.name, "tokens")
        with open(tokens, "w") as file:
            file.write("a-token-for-this-test play\n")
        with start("--token-file", tokens, "--nng-pub", ANYWHERE, "--max-silence-seconds=0.05",
                   clients=True) as daemon, over_nng(daemon, "client") as link:
            self.assertEqual(link.call("world.create", None, DUEL)["status"], 401)
            link.call("world.create", None, DUEL, token="a-token-for-this-test")
            self.assertRaises(OSError, Subscriber, daemon, "pub", CERTS.context("stranger"))
            with closing(Subscriber(daemon, "pub", CERTS.context("client"))) as subscriber:
                self.assertTrue(subscriber.take().startswith(b'w {"world":"w"'))
                link.call("fire", "w", {"actor": 1}, token="a-token-for-this-test")
                until(lambda: b'"type":"shot"' in subscriber.take())
                daemon.stop()
                until(lambda: b'"end":"stopping"' in subscriber.take())

    def test_large_messages_arrive_whole_at_a_slow_reader(self):
        world = {"name": "w", "arsenal": {"bullets": {f"b{i}": {} for i in range(200)}}}
        with start("--max-queued-calls=1000") as daemon, over_nng(daemon) as link:
            link.call("world.create", None, world)
            request = b'{"method": "arsenal.get", "world": "w"}'
            expected = link.exchange(request + b" " * 200_000)
            count = (6 << 20) // len(expected)  # More than the sockets hold.
            link.socket.sendall(link.frame(request) * count)
            time.sleep(0.5)
            for _ in range(count):
                self.assertEqual(link.take()[4:], expected)

    def test_a_failed_or_abandoned_handshake_deafens_nothing(self):
        with start() as daemon:
            for port in daemon.http_port, daemon.port("nng2"):
                connect(port).close()
                with connect(port) as reset:
                    reset.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, RESET)
                for plain in b"GET /livez HTTP/1.1\r\nHost: localhost\r\n\r\n", Nng.GREETING * 9:
                    link = connect(port)
                    link.sendall(plain)
                    self.assertNotRegex(read_to_end(link), b"HTTP|SP")
                self.assertRaises(ssl.SSLError, connect, port, ssl.create_default_context())
                connect(port, CERTS.context()).close()
                with connect(port, CERTS.context()) as polite, suppress(OSError):
                    polite.unwrap().close()  # It says goodbye in place of its greeting.
                self.assert_serving(daemon)
            daemon.stop()

    def test_a_failed_handshake_ends_in_its_alert_and_not_in_a_reset(self):
        with start() as daemon, connect(daemon.port("nng2")) as link:
            link.sendall(b"not a hello" * 999)
            self.assertEqual(link.recv(7, socket.MSG_WAITALL)[0], 21)
            self.assertEqual(link.recv(1), b"")

    def test_hanging_up_at_any_point_of_a_handshake_deafens_nothing(self):
        context = CERTS.context()
        with start() as daemon:
            files = len(os.listdir(f"/proc/{daemon.process.pid}/fd"))
            for i in range(24):
                with connect(daemon.port("nng2")) as link:
                    shake_hands_halfway(link, context, flights=1 + i % 2)
                    time.sleep(i // 4 * 0.0007)
                    if i % 4 < 2:
                        link.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, RESET)
                with over_nng(daemon) as link:
                    self.assertEqual(link.call("info")["name"], "downrange")
            until(lambda: len(os.listdir(f"/proc/{daemon.process.pid}/fd")) == files)

    def test_frames_may_be_cut_anywhere(self):
        with start() as daemon, over_nng(daemon) as link:
            frames = link.frame(b'{"method": "info"}') + link.frame(b"") + link.frame(b"{}")
            for size in 1, 3, 8, 11, len(frames):
                for at in range(0, len(frames), size):
                    link.socket.sendall(frames[at:at + size])
                answers = sorted(next(iter(json.loads(link.take()[4:]))) for _ in range(3))
                self.assertEqual(answers, ["error", "error", "result"])

    def test_no_other_process_gets_past_the_handshake_by_the_private_socket(self):
        with start("--nng-pub", ANYWHERE, "--max-silence-seconds=0.05", clients=True) as daemon:
            names = private_sockets(daemon)
            self.assertEqual(len(names), 2)
            with over_nng(daemon, "client") as link:
                link.call("world.create", None, DUEL)
            for name in names:
                link = socket.socket(socket.AF_UNIX)
                link.settimeout(60)
                link.connect("\0" + name[1:])
                is_rep = link.recv(8)[5] == 0x31
                link.sendall(Nng.GREETING + b"\1" + Nng.frame(b'{"method": "info"}') if is_rep
                             else Subscriber.GREETING)
                self.assertEqual(read_to_end(link), b"")

    def test_a_process_that_takes_the_private_name_during_a_stop_is_told_nothing(self):
        def take_name():
            with suppress(OSError):
                return usurper.bind("\0" + name[1:]) is None

        with start() as daemon, socket.socket(socket.AF_UNIX) as usurper:
            name, = private_sockets(daemon)
            late = self.enterContext(connect(daemon.port("nng2")))
            self.assert_serving(daemon)
            daemon.process.terminate()
            until(take_name)
            usurper.listen()
            with suppress(OSError):  # On a slow machine the daemon has gone by now.
                secure = CERTS.context().wrap_socket(late, server_hostname="localhost")
                self.enterContext(secure).sendall(Nng.GREETING)
            self.assertEqual(daemon.process.wait(), 0)
            usurper.setblocking(False)
            with suppress(BlockingIOError):
                self.assertEqual(read_to_end(usurper.accept()[0]), b"")

    def test_a_frame_that_trickles_is_dropped_and_an_idle_client_is_not(self):
        with start("--max-stall-seconds=1") as daemon, over_nng(daemon) as idle:
            with over_nng(daemon) as slow, self.assertRaises(OSError):
                for byte in slow.frame(b" " * 600):
                    slow.socket.sendall(bytes([byte]))
                    time.sleep(0.1)
            until(lambda: "dropped 1 tls+tcp client" in daemon.log())
            self.assertEqual(idle.call("info")["name"], "downrange")

    def test_a_stalled_handshake_delays_nobody_and_is_dropped(self):
        with start("--max-stall-seconds=1") as daemon:
            stalled = [connect(port) for port in (daemon.http_port, daemon.port("nng2")) * 2]
            for link in stalled[2:]:
                link.sendall(b"\x16\x03\x01\x02\x00\x01")  # The start of a hello.
            self.assert_serving(daemon)
            for link in stalled:
                read_to_end(link)
            self.assert_serving(daemon)

    def test_a_stop_does_not_wait_for_a_handshake(self):
        with start() as daemon, connect(daemon.http_port), connect(daemon.port("nng2")):
            self.assert_serving(daemon)
            daemon.stop()


class Files(unittest.TestCase):
    def test_a_wrong_file_is_named_with_its_fault(self):
        cert, key = CERTS.cert("server"), CERTS.key("server")
        locked, damaged = (os.path.join(FOLDER.name, name) for name in ("locked", "damaged"))
        subprocess.run(["openssl", "pkey", "-in", key, "-aes128", "-passout", "pass:word", "-out",
                        locked], check=True)
        with open(damaged, "w") as file:
            file.write("-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n")
        for files, fault in [
            ((cert + "x", key), f"--tls-cert {cert}x: No such file"),
            ((key, cert), f"--tls-cert {key}: it must be PEM"),
            ((damaged, key), f"--tls-cert {damaged}: "),
            ((cert, cert), f"--tls-key {cert}: it must be PEM"),
            ((cert, CERTS.key("client")), "do not match"),
            ((cert, locked), "passphrase"),
            ((cert, key, damaged), f"--tls-client-ca {damaged}: "),
            ((cert,), "both --tls-cert and --tls-key"),
            ((), "needs --tls-cert and --tls-key"),
        ]:
            flags = map("--tls-{}={}".format, ("cert", "key", "client-ca"), files)
            with self.subTest(fault):
                result = run(*PORTS, "--check-config", "--nng", ANYWHERE, *flags)
                self.assertNotEqual(result.returncode, 0)
                self.assertIn(fault, result.stderr)
        self.assertEqual(run(*PORTS, "--check-config", *CERTS.flags(True)).returncode, 0)


if __name__ == "__main__":
    unittest.main()
