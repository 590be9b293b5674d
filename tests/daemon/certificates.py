"""Certificates for one run of a test, made with openssl. `certificates.py FOLDER` makes them too.

Each NAME is NAME.pem and NAME.key. `ca` vouches for `server` (localhost, 127.0.0.1 and ::1) and for
`client`; `other-ca` vouches for `stranger`, which is a client too.
"""

import ssl
import subprocess
import sys
from pathlib import Path

NEW_KEY = ("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256")


class Certificates:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.issue("ca", None, "keyUsage=keyCertSign")
        self.issue("other-ca", None, "keyUsage=keyCertSign")
        self.issue("server", "ca", "extendedKeyUsage=serverAuth",
                   "subjectAltName=DNS:localhost,IP:127.0.0.1,IP:::1")
        self.issue("client", "ca", "extendedKeyUsage=clientAuth")
        self.issue("stranger", "other-ca", "extendedKeyUsage=clientAuth")

    def cert(self, name):
        return str(self.folder / f"{name}.pem")

    def key(self, name):
        return str(self.folder / f"{name}.key")

    def issue(self, name, issuer, *extensions, subject=None, can_issue=False, key=NEW_KEY):
        command = ["openssl", "req", "-config", "/dev/null", "-x509", "-days", "2", "-nodes",
                   *key, "-subj", f"/CN={subject or name}",
                   "-keyout", self.key(name), "-out", self.cert(name)]
        if issuer:
            command += ["-CA", self.cert(issuer), "-CAkey", self.key(issuer)]
        for extension in (f"basicConstraints=critical,CA:{str(can_issue or not issuer).upper()}",
                          *extensions):
            command += ["-addext", extension]
        subprocess.run(command, check=True, capture_output=True)

    def flags(self, clients=False):
        """The daemon's. With `clients` it asks for their certificates."""
        return ["--tls-cert", self.cert("server"), "--tls-key", self.key("server"),
                *(["--tls-client-ca", self.cert("ca")] if clients else [])]

    def context(self, identity=None):
        """A client's, which trusts `ca` alone."""
        context = ssl.create_default_context(cafile=self.cert("ca"))
        if identity:
            context.load_cert_chain(self.cert(identity), self.key(identity))
        return context


if __name__ == "__main__":
    Certificates(sys.argv[1])
