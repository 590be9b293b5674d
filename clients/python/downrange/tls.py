"""TLS for both transports. The daemon's chain and host name are always verified."""

from __future__ import annotations

import os
import socket
import ssl
from typing import Union

File = Union[str, "os.PathLike[str]"]

_BROKEN = (ssl.SSLEOFError, ssl.SSLSyscallError, ssl.SSLZeroReturnError)


class Tls:
    """Reads its files at once. The system's authorities are slow to load, and wait until needed."""

    def __init__(self, ca_file: File | None, client_cert: File | None,
                 client_key: File | None) -> None:
        if client_key is not None and client_cert is None:
            raise ValueError("`client_key` needs `client_cert`")
        self._has_certificate = client_cert is not None
        self.has_files = ca_file is not None or client_cert is not None
        self._context = _load(ca_file, client_cert, client_key) if self.has_files else None

    @property
    def context(self) -> ssl.SSLContext:
        self._context = self._context or _load(None, None, None)
        return self._context

    def wrap(self, plain: socket.socket, host: str) -> ssl.SSLSocket:
        try:
            return self.context.wrap_socket(plain, server_hostname=host)
        except (ssl.SSLError, ConnectionError) as error:
            if self._has_certificate or is_refusal(error, connected=False):
                raise
            # nng then hangs up with no alert, which looks like any broken connection.
            raise ConnectionError("the connection was closed in the TLS handshake; it may want a "
                                  "client certificate") from error


def _load(ca_file: File | None, client_cert: File | None,
          client_key: File | None) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_2
    setting = "`ca_file`"
    try:
        if ca_file is None:
            context.load_default_certs()
        else:
            context.load_verify_locations(ca_file)
        setting = "`client_cert` and its key"
        if client_cert is not None:
            # Without a password OpenSSL would ask for one at the terminal.
            context.load_cert_chain(client_cert, client_key, password="")
    except OSError as error:
        raise ValueError(f"cannot use {setting}: {error}") from error
    return context


def is_refusal(error: OSError, connected: bool) -> bool:
    """Whether one side refused the other, and the connection did not merely break.

    Under TLS 1.3 the verdict on a client's certificate is an alert that follows the handshake.
    """
    return (isinstance(error, ssl.SSLError) and not isinstance(error, _BROKEN)
            and "UNEXPECTED_EOF" not in str(error)  # Some releases give it no class of its own.
            and (not connected or "ALERT" in str(error)))
