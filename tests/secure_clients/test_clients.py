#!/usr/bin/python3
"""Tokens and TLS, from every client over each of its transports, against the real daemon.

A probe takes a URL, a token, a CA file, a certificate and its key. Over nng it ticks the world `w`
with 300 actors, and reads them back; over HTTP it uploads a level. Each is several TLS records. It
answers with a word and the client's message: `ok`, a problem's code, `tls`, `silent` for no answer,
or `setting` for one that the client refuses.
"""

import contextlib
import functools
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from urllib.parse import urlsplit

TOP = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(TOP / folder) for folder in (
    "clients/python", "tests/cli", "tests/csharp", "tests/daemon", "tests/python")]
import downrange  # noqa: E402
import rig  # noqa: E402
import runtime  # noqa: E402
from certificates import Certificates  # noqa: E402
from servers import Answer, reply, scripted  # noqa: E402

BUILD = Path(os.environ["DOWNRANGED"]).resolve().parent
SECRET = "0123456789abcdef0123456789"
ADMIN, READER, UNKNOWN = (f"{name}-{SECRET}" for name in "aru")


class Cast(Certificates):
    """Nearly all are RSA, for Mono's sake. Those keys are slow to make, so the leaves share one."""

    def __init__(self):
        self.folder = Path.cwd()
        fresh, shared = ("-newkey", "rsa:2048"), ("-key", "player.key")
        signs, name = "keyUsage=keyCertSign", "subjectAltName=DNS:localhost"
        self.issue("ca", None, signs, key=fresh)
        self.issue("impostor", None, signs, subject="ca", key=fresh)
        self.issue("middle", "ca", signs, can_issue=True, key=("-key", "impostor.key"))
        self.issue("player", "ca", "extendedKeyUsage=clientAuth", name, key=fresh)
        self.issue("stranger", "impostor", "extendedKeyUsage=clientAuth", key=shared)
        self.issue("named", "ca", name, key=shared)
        self.issue("numbered", "middle", "subjectAltName=IP:127.0.0.1", key=shared)
        self.issue("forged", "named", name, key=("-key", "impostor.key"))
        self.issue("elliptic", None, name)
        self.openssl(f"req -new -key player.key -keyout expired.key -nodes -subj /CN=expired "
                     f"-addext {name} -out expired.csr")
        self.openssl("x509 -req -in expired.csr -copy_extensions copy -CA ca.pem -CAkey ca.key "
                     "-days 0 -out expired.pem")
        for leaf, issuer in (("numbered", "middle"), ("forged", "named")):
            with open(self.cert(leaf), "a") as chain:
                chain.write(Path(self.cert(issuer)).read_text())
        for leaf in ("player", "stranger"):  # Mono reads only the older ciphers.
            self.openssl(f"pkcs12 -export -in {leaf}.pem -inkey {leaf}.key -passout pass:pfx -out "
                         f"{leaf}.pfx -keypbe PBE-SHA1-3DES -certpbe PBE-SHA1-3DES -macalg sha1")

    def openssl(self, words):
        subprocess.run(["openssl", *words.split()], check=True, capture_output=True)


@functools.cache
def daemon(certificate):
    """Its URLs, by transport. The `numbered` one wants clients' certificates."""
    process = unittest.enterModuleContext(subprocess.Popen(
        [BUILD / "downranged", "--http", "127.0.0.1:0", "--nng", "tls+tcp://127.0.0.1:0", "--nng",
         f"ipc://{Path.cwd()}/{certificate}.ipc", "--token-file", "tokens", "--tls-cert",
         f"{certificate}.pem", "--tls-key", f"{certificate}.key",
         *(["--tls-client-ca", "ca.pem"] if certificate == "numbered" else [])],
        stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True))
    unittest.addModuleCleanup(process.terminate)
    urls = dict(word.split("=", 1) for word in process.stdout.readline().split()[1:])
    with downrange.Client(urls["nng2"], token=ADMIN, timeout=rig.PATIENCE) as client:
        client.world_create(name="w")
    return urls


def setUpModule():
    folder = unittest.enterModuleContext(tempfile.TemporaryDirectory())
    unittest.enterModuleContext(contextlib.chdir(folder))
    Cast()
    Path("tokens").write_text(f"{ADMIN} admin\n{READER} read\n")
    Path("tokens").chmod(0o600)
    Path("yard.obj").write_text(rig.YARD.read_text() + "# padding\n" * 5000)


class Rules:
    """What holds for every client. A subclass has a `transport` and a `probe`."""

    @property
    def unknown_client(self):
        return "forbidden" if self.transport == "http" else "tls"

    def expect(self, word, server, host="localhost", token=ADMIN, ca="ca.pem", cert=None,
               key=None, cuts=(), connections=1):
        """Returns the message."""
        url = daemon(server)[self.transport]
        with rig.Relay(url, cuts) as relay:
            got, message = self.probe(
                f"{urlsplit(url).scheme}://{host}:{relay.server_address[1]}", token, ca,
                cert and f"{cert}.pem", cert and f"{key or cert}.key")
        self.assertEqual(got, word, message)
        self.assertEqual(relay.connections, 0 if word == "setting" else connections, message)
        self.assertNotIn(SECRET, message)
        return message

    def test_the_right_token_and_authority_get_in(self):
        self.expect("ok", "named")

    def test_a_missing_unknown_or_weak_token_is_refused_once(self):
        self.expect("unauthorized", "named", token=None)
        self.expect("unauthorized", "named", token=UNKNOWN)
        self.expect("forbidden", "named", token=READER)

    def test_another_authority_is_not_trusted(self):
        self.assertIn("certificate", self.expect("tls", "named", ca="impostor.pem"))
        self.assertIn("certificate", self.expect("tls", "named", ca=None))
        self.expect("tls", "numbered", "127.0.0.1", ca="impostor.pem", cert="player")

    def test_another_host_name_is_not_trusted(self):
        self.assertRegex(self.expect("tls", "named", "127.0.0.1"), "mismatch|host name")
        self.assertRegex(self.expect("tls", "numbered", cert="player"), "mismatch|host name")

    def test_a_certificate_that_has_expired_or_oversteps_its_purpose_is_not_trusted(self):
        for server in ("expired", "forged", "player"):
            with self.subTest(server):
                self.expect("tls", server)

    def test_a_self_signed_certificate_can_be_the_authority(self):
        self.expect("ok", "elliptic", ca="elliptic.pem")
        self.expect("tls", "elliptic", "127.0.0.1", ca="elliptic.pem")
        self.expect("tls", "elliptic")

    def test_a_client_certificate_gets_in(self):
        self.expect("ok", "numbered", "127.0.0.1", cert="player")

    def test_a_missing_client_certificate_is_named(self):
        message = self.expect(self.unknown_client, "numbered", "127.0.0.1")
        self.assertIn("client certificate", message)

    def test_a_strangers_client_certificate_is_refused_once(self):
        self.expect(self.unknown_client, "numbered", "127.0.0.1", cert="stranger")

    def test_a_connection_that_breaks_in_the_handshake_or_after_is_made_again(self):
        self.expect("ok", "named", cuts=(0, 4000), connections=3)

    def test_a_missing_file_is_named(self):
        self.assertRegex(self.expect("setting", "named", ca="none.pem"), "ca_file|none.pem")


class HttpRules:
    transport = "http"

    def test_no_token_follows_a_redirect(self):
        with scripted(lambda *_: reply({})) as elsewhere:
            moved = (f"HTTP/1.1 307 Moved\r\nLocation: {elsewhere.url}/v1/levels/yard\r\n"
                     "Content-Length: 0\r\nConnection: close\r\n\r\n")
            with scripted(lambda *_: moved.encode()) as server:
                self.assertIn("307", self.probe(server.url, ADMIN, None, None, None)[1])
        self.assertEqual(elsewhere.requests, [])

    def test_a_proxys_own_refusal_is_not_tried_again(self):
        with scripted(lambda *_: Answer(401, "text/html", b"<html>")) as server:
            word, _ = self.probe(server.url, ADMIN, None, None, None)
        self.assertIn(word, ("401", "unauthorized"))
        self.assertEqual(len(server.requests), 1)


class Program(Rules):
    """A probe that takes a line and answers with one."""

    @classmethod
    def start(cls, *command):
        cls.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                       text=True)

    @classmethod
    def tearDownClass(cls):
        cls.process.communicate()
        assert cls.process.returncode == 0

    def probe(self, *words):
        print(*(word or "-" for word in words), file=self.process.stdin, flush=True)
        return self.process.stdout.readline().split(" ", 1)


class C(Program, unittest.TestCase):
    transport = "nng"

    @classmethod
    def setUpClass(cls):
        cls.start(BUILD / "c_probe")

    def test_settings_that_cannot_work_are_named(self):
        self.assertIn("client_key", self.expect("setting", "named", cert="player", key="ca"))
        _, message = self.probe(daemon("named")["nng2"], ADMIN, "ca.pem", None, None)
        self.assertIn("need a tls+tcp://", message)


@functools.cache
def csharp_probe():
    return runtime.build_program(Path.cwd(), TOP / "tests/secure_clients/Probe.cs")


class CSharp(Program, unittest.TestCase):
    transport = "nng"

    @classmethod
    def setUpClass(cls):
        cls.start(*csharp_probe())


class CSharpOverHttp(HttpRules, CSharp):
    pass


class Python(Rules, unittest.TestCase):
    transport = "nng"

    def play(self, url, **settings):
        with downrange.Client(url, timeout=rig.PATIENCE, **settings) as client:
            client.world("w").tick(dt=1, actors=[{"id": id} for id in range(1, 301)])
            self.assertEqual(len(client.world("w").get()["actors"]), 300)

    def probe(self, url, token, ca, cert, key):
        try:
            self.play(url, token=token, ca_file=ca, client_cert=cert, client_key=key)
        except downrange.Problem as error:
            return error.code or str(error.status), str(error)
        except downrange.DownrangeError as error:
            return "tls" if isinstance(error, downrange.TlsError) else "silent", str(error)
        except ValueError as error:
            return "setting", str(error)
        return "ok", ""

    def test_a_token_with_a_line_break_is_refused_unseen(self):
        self.expect("setting", "named", token=f"{ADMIN}\n")


class PythonOverHttp(HttpRules, Python):
    def play(self, url, **settings):
        with downrange.Client("ipc://unused", http_url=url, **settings) as client:
            level = client.level_put("yard", Path("yard.obj").read_bytes())
            self.assertEqual(level["triangles"], 20)
            client.livez()  # On the same connection.


class CommandLine(HttpRules, Rules, unittest.TestCase):
    def cli(self, *words, **settings):
        env = {f"DOWNRANGE_{name}": value or "" for name, value in settings.items()}
        done = subprocess.run([BUILD / "downrange", *words], env=os.environ | env, text=True,
                              capture_output=True, timeout=rig.PATIENCE)
        self.assertNotIn(SECRET, done.stdout + done.stderr)
        return done

    def probe(self, url, token, ca, cert, key):
        done = self.cli("level", "put", "yard", "yard.obj", "--json", URL=url, TOKEN=token,
                        CA_FILE=ca, CLIENT_CERT=cert, CLIENT_KEY=key)
        if done.returncode == 3:
            return json.loads(done.stdout)["code"], done.stderr
        is_tls = done.returncode == 4 and "TLS with" in done.stderr
        others = {0: "ok", 2: "setting", 6: "setting"}
        return "tls" if is_tls else others.get(done.returncode, "silent"), done.stderr

    def test_options_come_before_variables(self):
        Path("token").write_text(f"\ufeff{READER}\r\n", encoding="utf-8")
        done = self.cli("worlds", "--token-file", "token", "--ca-file", "ca.pem", "--client-cert",
                        "player.pem", "--client-key", "player.key", URL=daemon("numbered")["http"],
                        TOKEN=UNKNOWN, CA_FILE="impostor.pem", CLIENT_CERT="stranger.pem")
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_a_token_in_the_wrong_place_or_form_is_refused_unseen(self):
        Path("empty").write_text("\n")
        for words, token, cause in ((["--token", ADMIN], None, "DOWNRANGE_TOKEN"),
                                    ([f"--token={ADMIN}"], None, "--token-file"),
                                    (["--token-file", "tokens"], None, "one token"),
                                    (["--token-file", "empty"], None, "no token"),
                                    ([], f"{ADMIN}\r\nHost: x", "one token")):
            done = self.cli("worlds", *words, URL=daemon("named")["http"], TOKEN=token)
            self.assertEqual(done.returncode, 2)
            self.assertIn(cause, done.stderr)


if __name__ == "__main__":
    unittest.main()
