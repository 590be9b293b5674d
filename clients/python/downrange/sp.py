"""The request side of nng's REQ/REP protocol, on a socket that is plain or under TLS."""

from __future__ import annotations

import socket
import struct
import time
from typing import Sequence
from urllib.parse import urlsplit

from .errors import ProtocolError
from .tls import Tls

_TCP = ("tcp", "tls+tcp")
_GREETING = b"\0SP\0\0\x30\0\0"
_PEER_GREETING = b"\0SP\0\0\x31\0\0"
_HEAD = struct.Struct(">QI")  # The size of the id and payload, then the id.
_ID_SIZE = 4
_ID_FLAG = 1 << 31
_MAX_ANSWER = 1 << 30
_CHUNK, _LARGE_CHUNK = 1 << 16, 1 << 22


class SpConnection:
    """One exchange at a time. After any failure its owner closes it, and may connect again."""

    def __init__(self, url: str, tls: Tls) -> None:
        self.url, self._tls = url, tls
        self._path = url[len("ipc://"):] if url.startswith("ipc://") else ""
        parts = urlsplit(url)
        if not self._path and not (parts.scheme in _TCP and parts.hostname and parts.port):
            raise ValueError(
                "expected tcp://HOST:PORT or ipc://PATH or tls+tcp://HOST:PORT, or a proxy's "
                f"http:// or https://, not {url!r}")
        self.is_secure = parts.scheme == "tls+tcp"
        if self._path and not hasattr(socket, "AF_UNIX"):
            raise ValueError("ipc:// needs Unix sockets, which this platform lacks; use tcp://")
        self.host = "127.0.0.1" if self._path else str(parts.hostname)
        self._port = 0 if self._path else parts.port or 0
        self._prefix = b"\1" if self._path else b""
        self._socket: socket.socket | None = None
        self._unread = bytearray()
        self._request_id = 0

    def close(self) -> None:
        if self._socket:
            self._socket.close()
        self._socket = None
        self._unread.clear()

    def connect(self, deadline: float) -> None:
        """Does nothing if it is connected. Deadlines are in `time.monotonic`."""
        if self._socket:
            return
        if self._path:
            self._socket = socket.socket(socket.AF_UNIX)
            self._until(deadline).connect(self._path)
        else:
            self._socket = socket.create_connection((self.host, self._port), _left(deadline))
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if self.is_secure:
            self._socket = self._tls.wrap(self._until(deadline), self.host)
        self._until(deadline).sendall(_GREETING)
        if self._read(len(_PEER_GREETING), deadline) != _PEER_GREETING:
            raise ProtocolError(f"{self.url} is not a Downrange daemon's nng address")

    def exchange(self, request: bytes, deadline: float) -> bytes:
        return self.exchange_all([request], deadline)[0]

    def exchange_all(self, requests: Sequence[bytes], deadline: float) -> list[bytes]:
        """Sends them all, to run in any order, before it reads: so they must be few and small."""
        ids, pieces = [], []
        for request in requests:
            self._request_id = (self._request_id + 1) % _ID_FLAG
            ids.append(self._request_id | _ID_FLAG)
            pieces += [self._prefix, _HEAD.pack(_ID_SIZE + len(request), ids[-1]), request]
        self._until(deadline).sendall(b"".join(pieces))
        answers: dict[int, bytes] = {}
        while len(answers) < len(ids):
            head = self._read(len(self._prefix) + _HEAD.size, deadline)
            size, answered = _HEAD.unpack_from(head, len(self._prefix))
            if not _ID_SIZE <= size <= _MAX_ANSWER:
                raise ProtocolError(f"{self.url} announced an answer of {size} bytes")
            answer = self._read(size - _ID_SIZE, deadline)
            if answered in ids:
                answers[answered] = answer
        return [answers[id] for id in ids]

    def _until(self, deadline: float) -> socket.socket:
        assert self._socket
        self._socket.settimeout(_left(deadline))
        return self._socket

    def _read(self, size: int, deadline: float) -> bytes:
        while len(self._unread) < size:
            wanted = min(max(size - len(self._unread), _CHUNK), _LARGE_CHUNK)
            chunk = self._until(deadline).recv(wanted)
            if not chunk:
                raise ConnectionError("the connection was closed")
            self._unread += chunk
        data = bytes(memoryview(self._unread)[:size])
        del self._unread[:size]
        return data


def _left(deadline: float) -> float:
    seconds = deadline - time.monotonic()
    if seconds <= 0:
        raise TimeoutError("timed out")
    return seconds
