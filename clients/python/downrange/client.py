"""The client, and its handle on one world."""

from __future__ import annotations

import os
import re
import threading
import time
from typing import Any, Mapping

from . import retry, wire
from .errors import DownrangeError
from .generated import operations
from .generated.methods import ClientMethods, WorldMethods
from .http_call import HttpCall
from .operation import Operation
from .sp import SpConnection
from .tls import File, Tls

_BY_METHOD = {(each.method, "{world}" in each.path): each for each in operations.ALL}


class _SpCall:
    def __init__(self, connection: SpConnection, timeout: float, method: str,
                 request: bytes) -> None:
        self.url = connection.url
        self._connection, self._timeout = connection, timeout
        self._method, self._request = method, request
        self._deadline = 0.0

    def connect(self) -> None:
        self._deadline = time.monotonic() + self._timeout
        self._connection.connect(self._deadline)

    def exchange(self) -> Any:
        return wire.decode(self._method, self._connection.exchange(self._request, self._deadline))

    def close(self) -> None:
        self._connection.close()


class Client(ClientMethods):
    """A daemon. It connects at the first call, and again whenever it has to.

    Threads may share one, and then take turns. A forked process needs its own.

    :param url: The daemon's nng address: `tcp://HOST:PORT`, `tls+tcp://HOST:PORT` or `ipc://PATH`.
    :param http_url: Its HTTP address, for files. By default port 7420 of the same host, with
        `https` if `url` has TLS.
    :param token: Sent with every call.
    :param ca_file: The PEM certificates to trust, in place of the system's.
    :param client_cert: A PEM certificate to show the daemon.
    :param client_key: Its key, without a passphrase, if that is in another file.
    :param timeout: Seconds for one attempt over nng, connecting included.
    :param http_timeout: Seconds for each step of an attempt over HTTP, such as an upload.
    :param attempts: How often a call is tried before it fails.
    """

    def __init__(self, url: str = "tcp://127.0.0.1:7421", *, http_url: str | None = None,
                 token: str | None = None, ca_file: File | None = None,
                 client_cert: File | None = None, client_key: File | None = None,
                 timeout: float = 2.0, http_timeout: float = 60.0, attempts: int = 4) -> None:
        if attempts < 1 or timeout <= 0 or http_timeout <= 0:
            raise ValueError("`attempts`, `timeout` and `http_timeout` must be positive")
        self._tls = Tls(ca_file, client_cert, client_key)
        self._connection = SpConnection(url, self._tls)
        self._lock = threading.Lock()
        host, is_secure = self._connection.host, self._connection.is_secure
        scheme = "https" if is_secure else "http"
        self.http_url = http_url or f"{scheme}://{f'[{host}]' if ':' in host else host}:7420"
        if self._tls.has_files and not is_secure and not url.startswith("ipc://"):
            raise ValueError("`ca_file` and `client_cert` need a tls+tcp:// or ipc:// `url`")
        self.token = token
        self.timeout, self.http_timeout, self.attempts = timeout, http_timeout, attempts

    @property
    def token(self) -> str | None:
        return self._token

    @token.setter
    def token(self, token: str | None) -> None:
        # http.client would refuse it too, but with the token in its message.
        if token is not None and not re.fullmatch("[!-~]+", token):
            raise ValueError("`token` must be ASCII letters, digits and punctuation")
        self._token = token

    def __enter__(self) -> Client:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Hangs up. The daemon's worlds stay."""
        with self._lock:
            self._connection.close()

    def world(self, id: str) -> World:
        """A handle on the world with this id. It makes no call, so the world need not exist yet."""
        return World(self, id)

    def call(self, method: str, params: Mapping[str, Any] | None = None, *,
             world: str | None = None, idempotency_key: str | None = None) -> Any:
        """Calls a method by its nng name. One that this client does not know gets a key."""
        operation = _BY_METHOD.get((method, world is not None))
        operation = operation or Operation(method, "", "", changes=True)
        if operation.upload:
            raise ValueError(f"`{method}` takes a file; use its own method")
        return self._run(operation, world, params or {}, idempotency_key, None)

    def _invoke(self, operation: Operation, params: Mapping[str, Any], key: str | None,
                data: bytes | None) -> Any:
        return self._run(operation, None, params, key, data)

    def _run(self, operation: Operation, world: str | None, params: Mapping[str, Any],
             key: str | None, data: bytes | None) -> Any:
        params = {name: value for name, value in params.items() if value is not None}
        if key is None and operation.changes:
            key = os.urandom(16).hex()
        try:
            if operation.http_only:
                return retry.run(self._http(operation, world, params, key, data), self.attempts)
            request = wire.encode(operation.method, params, world, key, self.token)
            with self._lock:
                return retry.run(_SpCall(self._connection, self.timeout, operation.method, request),
                                 self.attempts)
        except DownrangeError as error:
            error.key = key
            raise

    def _http(self, operation: Operation, world: str | None, params: Mapping[str, Any],
              key: str | None, data: bytes | None) -> HttpCall:
        headers = {}
        if key is not None:
            headers["Idempotency-Key"] = key
        if self.token is not None:
            headers["Authorization"] = f"Bearer {self.token}"
        if world is not None:
            params = {**params, "world": world}
        return HttpCall(self.http_url, self.http_timeout, operation, params, data, headers,
                        self._tls)


class World(WorldMethods):
    """The calls to one world. It holds none of the world's state."""

    def __init__(self, client: Client, id: str) -> None:
        self.client, self.id = client, id

    def __repr__(self) -> str:
        return f"World({self.id!r})"

    def _invoke(self, operation: Operation, params: Mapping[str, Any], key: str | None,
                data: bytes | None) -> Any:
        return self.client._run(operation, self.id, params, key, data)
