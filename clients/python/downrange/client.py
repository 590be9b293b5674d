"""The client, and its handle on one world."""

from __future__ import annotations

import contextlib
import os
import re
import threading
import time
from typing import Any, Iterator, Mapping, NamedTuple, Sequence
from urllib.parse import urlsplit

from . import batches, retry, wire
from .codecs import SelfWriting
from .epochs import Epochs
from .errors import DownrangeError, Problem, ProtocolError
from .generated import operations
from .generated.methods import ClientMethods, WorldMethods
from .http_call import HttpCall, NodeCall
from .http_pool import HttpPool
from .operation import Operation
from .owners import Owner, Owners, node_of
from .sp import SpConnection
from .tls import File, Tls

_BY_METHOD = {(each.method, "{world}" in each.path): each for each in operations.ALL}
_TICKS_IN_FRAMES = operations.TICKS._replace(download=True)
_MOST_PIPELINED = 64


class _Request(NamedTuple):
    operation: Operation
    world: str | None
    params: Mapping[str, Any]
    key: str | None = None
    data: bytes | None = None

    @property
    def method(self) -> str:
        return self.operation.method

    def encode(self, token: str | None) -> bytes:
        return wire.encode(self.method, self.params, self.world, self.key, token)


class _SpCall:
    def __init__(self, connection: SpConnection, timeout: float, operation: Operation,
                 request: bytes) -> None:
        self.url = connection.url
        self._connection, self._timeout = connection, timeout
        self._operation, self._request = operation, request
        self._deadline = 0.0

    def connect(self) -> None:
        self._deadline = time.monotonic() + self._timeout
        self._connection.connect(self._deadline)

    def exchange(self) -> Any:
        answer = self._connection.exchange(self._request, self._deadline)
        return wire.decode(self._operation.method, answer, self._operation.download)

    def close(self) -> None:
        self._connection.close()


class Client(ClientMethods):
    """A daemon. It connects at the first call, and again whenever it has to.

    Threads may share one, and then take turns. A forked process needs its own.

    :param url: The daemon's nng address: `tcp://HOST:PORT`, `tls+tcp://HOST:PORT` or `ipc://PATH`.
        Or the `http://` or `https://` address of a proxy in front of many nodes.
    :param follow_nodes: With an HTTP `url`, call each world at the node that owns it.
    :param http_url: With an nng `url`, the HTTP address for files.
        By default port 7420 of the same host, with
        `https` if `url` has TLS.
    :param token: Sent with every call.
    :param ca_file: The PEM certificates to trust, in place of the system's.
    :param client_cert: A PEM certificate to show the daemon.
    :param client_key: Its key, without a passphrase, if that is in another file.
    :param timeout: Seconds for one attempt over nng, or each step of the same call over HTTP.
    :param http_timeout: Seconds for each step of a call that only HTTP has, such as an upload.
    :param retry_for: Seconds for which a call is tried again, as while the daemon restarts.
    :param attempts: How often a call is tried, in place of `retry_for`.
    """

    def __init__(self, url: str = "tcp://127.0.0.1:7421", *, http_url: str | None = None,
                 token: str | None = None, ca_file: File | None = None,
                 client_cert: File | None = None, client_key: File | None = None,
                 timeout: float = 2.0, http_timeout: float = 60.0, retry_for: float = 5.0,
                 attempts: int | None = None, follow_nodes: bool = True) -> None:
        if not (timeout > 0 and http_timeout > 0 and retry_for > 0
                and (attempts is None or attempts > 0)):
            raise ValueError(
                "`attempts`, `retry_for`, `timeout` and `http_timeout` must be positive")
        self._tls = Tls(ca_file, client_cert, client_key)
        is_http = url.startswith(("http://", "https://"))
        self._connection = None if is_http else SpConnection(url, self._tls)
        self._lock, self._owners = threading.Lock(), Owners(self._tls)
        self._pool, self._epochs = HttpPool(self._tls), Epochs()
        if self._connection:
            host, is_secure = self._connection.host, self._connection.is_secure
            scheme = "https" if is_secure else "http"
            self.http_url = http_url or f"{scheme}://{f'[{host}]' if ':' in host else host}:7420"
        elif http_url not in (None, url) or not urlsplit(url).hostname:
            raise ValueError("an HTTP `url` needs a host, and takes no other `http_url`")
        else:
            self.http_url, is_secure = url, url.startswith("https://")
        if self._tls.has_files and not is_secure and not url.startswith("ipc://"):
            raise ValueError(
                "`ca_file` and `client_cert` need a tls+tcp:// or ipc:// `url`, or https://")
        self.token, self.follow_nodes = token, follow_nodes
        self.timeout, self.http_timeout = timeout, http_timeout
        self.retry_for, self.attempts = retry_for, attempts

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
        self._owners.close()
        self._pool.close()
        with self._lock:
            if self._connection:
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

    def call_pipelined(self, method: str, calls: Sequence[tuple[str | None, Mapping[str, Any]]]
                       ) -> Iterator[Any]:
        """Makes small calls, each a world and its params, without waiting for each answer. They run
        in any order. Yields each one's reply or its `Problem`."""
        for first in range(0, len(calls), _MOST_PIPELINED):
            requests = [self._prepare(_BY_METHOD[method, world is not None], world, params)
                        for world, params in calls[first:first + _MOST_PIPELINED]]
            for request, reply in zip(requests, self._try_pipelined(requests)):
                try:
                    yield self._complete(request, reply)
                except Problem as problem:
                    yield problem

    def ticks_in_frames(self, ticks: SelfWriting, world: str) -> bytes:
        """`ticks`, for `downrange.columns`: it returns the packed reply, unread.

        Every item must be on the same node as `world`, and has no `if_epoch` but its own.
        """
        request = _Request(_TICKS_IN_FRAMES, None, {"ticks": ticks}, os.urandom(16).hex())
        frame: bytes = (self._send(request) if self._connection else self._run_at(
            self._owner_of(world, request.operation), request, node_of(world)))
        return frame

    def _invoke(self, operation: Operation, params: Mapping[str, Any], key: str | None,
                data: bytes | None) -> Any:
        return self._run(operation, None, params, key, data)

    def _run(self, operation: Operation, world: str | None, params: Mapping[str, Any],
             key: str | None, data: bytes | None) -> Any:
        return self._complete(self._prepare(operation, world, params, key, data))

    def _prepare(self, operation: Operation, world: str | None, params: Mapping[str, Any],
                 key: str | None = None, data: bytes | None = None) -> _Request:
        params = {name: value for name, value in params.items() if value is not None}
        if key is None and operation.changes:
            key = os.urandom(16).hex()
        if key is not None:
            params = self._epochs.guard(operation, world, params)
        return _Request(operation, world, params, key, data)

    def _complete(self, request: _Request, reply: Any = None) -> Any:
        """Sends it, unless it has its `reply` already."""
        try:
            reply = self._send(request) if reply is None else reply
        except DownrangeError as error:
            error.key = request.key
            if isinstance(error, Problem):
                self._epochs.note_refusal(request.world, error.code)
            raise
        self._epochs.note_reply(request.operation, request.world, reply)
        return reply

    def _try_pipelined(self, requests: Sequence[_Request]) -> list[Any]:
        """One attempt. What fails has None, and is repeated alone under its key."""
        replies: list[Any] = [None] * len(requests)
        if not self._connection or len(requests) == 1:
            return replies
        messages = [request.encode(self.token) for request in requests]
        with self._lock:
            deadline, answers = time.monotonic() + self.timeout, []
            try:
                with contextlib.suppress(OSError, ProtocolError):
                    self._connection.connect(deadline)
                    answers = self._connection.exchange_all(messages, deadline)
            finally:
                if not answers:
                    self._connection.close()
        for index, answer in enumerate(answers):
            with contextlib.suppress(DownrangeError):
                replies[index] = wire.decode(requests[index].method, answer)
        return replies

    def _policy(self, operation: Operation) -> retry.Policy:
        """To `readyz`, a 503 is the answer."""
        is_probe = operation is operations.READYZ
        return retry.ONCE if is_probe else retry.Policy(self.attempts, self.retry_for)

    def _send(self, request: _Request) -> Any:
        if not self._connection:
            return self._run_through_proxy(request)
        policy = self._policy(request.operation)
        if request.operation.http_only:
            return retry.run(self._http(self.http_url, request), policy)
        return self._over_nng(self._connection, self._lock, request.operation,
                              request.encode(self.token), policy)

    def _over_nng(self, connection: SpConnection, lock: threading.Lock, operation: Operation,
                  message: bytes, policy: retry.Policy) -> Any:
        with lock:
            return retry.run(_SpCall(connection, self.timeout, operation, message), policy)

    def _http(self, url: str, request: _Request) -> HttpCall:
        operation, world, params, key, data = request
        headers = {}
        if key is not None:
            headers["Idempotency-Key"] = key
        if self.token is not None:
            headers["Authorization"] = f"Bearer {self.token}"
        if world is not None:
            params = {**params, "world": world}
        timeout = self.http_timeout if operation.http_only else self.timeout
        return HttpCall(url, timeout, operation, params, data, headers, self._pool)

    def _run_through_proxy(self, request: _Request) -> Any:
        if not request.operation.path:
            raise ValueError(f"this client knows no HTTP route for `{request.method}`")
        items = request.params.get("ticks")
        if request.operation is not operations.TICKS or not isinstance(items, Sequence):
            return self._run_at(self._owner_of(request.world, request.operation), request)

        def send(node: str | None, part: Sequence[Any]) -> Any:
            own = request._replace(params={**request.params, "ticks": part})
            owner = self._owner_of(part[0]["world"], own.operation) if node else None
            return self._run_at(owner, own, node)
        return batches.run(items, send)

    def _run_at(self, owner: Owner | None, request: _Request, node: str | None = None) -> Any:
        """With a `node`, the request's path does not tell the proxy whose it is."""
        message = b"" if request.operation.http_only else request.encode(self.token)
        if wire.is_packed(message):
            # A repeat under a key must be the same bytes, whichever way it goes.
            request = request._replace(data=message)

        def ask_owner() -> Any:
            assert owner
            if message and owner.connection:
                return self._over_nng(owner.connection, owner.lock, request.operation, message,
                                      retry.ONCE)
            assert owner.http
            return retry.run(self._http(owner.http, request), retry.ONCE)

        plain = self._http(self.http_url, request)
        call: retry.Call = plain
        if node:
            call = NodeCall(self._http(f"{self.http_url.rstrip('/')}/nodes/{node}", request), plain)
        shortcut = (owner, ask_owner) if owner and (owner.http or message and owner.nng) else None
        reply = retry.run(call, self._policy(request.operation), shortcut)
        if self.follow_nodes:
            self._owners.learn(reply, self.http_url)
        return reply

    def _owner_of(self, world: str | None, operation: Operation) -> Owner | None:
        node = node_of(world)
        if not node or not self.follow_nodes:
            return None
        owner = self._owners.find(node)
        is_current = owner and (not owner.is_doubted or owner.is_resting)
        if is_current or (not owner and operation in (operations.WORLD_GET,
                                                      operations.WORLD_DELETE)):
            return owner
        # If this fails, so will the call itself, and in better words.
        with contextlib.suppress(DownrangeError):
            lookup = self._http(self.http_url, _Request(operations.WORLD_GET, world, {}))
            self._owners.learn(retry.run(lookup, retry.ONCE), self.http_url)
        return self._owners.find(node)


class World(WorldMethods):
    """The calls to one world. It holds none of the world's state."""

    def __init__(self, client: Client, id: str) -> None:
        self.client, self.id = client, id

    def __repr__(self) -> str:
        return f"World({self.id!r})"

    def _invoke(self, operation: Operation, params: Mapping[str, Any], key: str | None,
                data: bytes | None) -> Any:
        return self.client._run(operation, self.id, params, key, data)
