"""One call over HTTP, which carries the files and whatever else nng does not."""

from __future__ import annotations

import email.utils
import http.client
import json
import ssl
import time
from typing import Any, Mapping
from urllib.parse import quote, urlencode, urlsplit

from .errors import NotFound, Problem, ProtocolError, problem_from
from .http_pool import HttpPool
from .operation import Operation
from .wire import decode, is_packed, to_json

_PACKED = "application/vnd.downrange.packed"


def _query_value(value: Any) -> str:
    return value if isinstance(value, str) else to_json(value).decode()


def _retry_after(header: str) -> float:
    """In seconds, from a number of them or a date. Anything else is 0."""
    if header.strip().isdecimal():
        return float(header)
    date = email.utils.parsedate_tz(header)
    try:
        return max(0.0, email.utils.mktime_tz(date) - time.time()) if date else 0.0
    except (OverflowError, ValueError):
        return 0.0


class HttpCall:
    """Holds the request, so that every attempt sends the same one.

    `data` is the file of an upload, or else a packed frame that stands for the fields.
    """

    def __init__(self, url: str, timeout: float, operation: Operation, params: Mapping[str, Any],
                 data: bytes | None, headers: Mapping[str, str], pool: HttpPool) -> None:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise ValueError(f"expected http://HOST:PORT or https://HOST:PORT, not {url!r}")
        self.url, self._timeout, self._pool = url, timeout, pool
        self._connection: http.client.HTTPConnection | None = None  # During an attempt.
        self._operation = operation
        self._is_packed = data is not None and not operation.upload
        media_type = operation.upload or (_PACKED if self._is_packed else "application/json")
        self._headers = {"Content-Type": media_type, **headers}

        path, rest = operation.path, {}
        for name, value in params.items():
            if f"{{{name}}}" in path:
                path = path.replace(f"{{{name}}}", quote(str(value), safe=""))
            elif not self._is_packed:
                rest[name] = value
        if operation.verb in ("POST", "PATCH") and data is None:
            data = to_json(rest)
        elif rest:
            path += "?" + urlencode({name: _query_value(value) for name, value in rest.items()},
                                    quote_via=quote)
        self._path, self._body = parts.path.rstrip("/") + path, data

    def connect(self) -> None:
        self._connection = self._connection or self._pool.take(self.url, self._timeout)

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def exchange(self) -> Any:
        try:
            response, body = self._send()
        except (http.client.IncompleteRead, http.client.RemoteDisconnected) as error:
            raise ConnectionError("the connection was closed") from error
        except http.client.HTTPException as error:
            raise ProtocolError(f"{self.url} is not a Downrange daemon's HTTP address") from error
        finally:
            self.close()
        try:
            return self._read(response.status, body)
        except Problem as problem:
            problem.retry_after = _retry_after(response.getheader("Retry-After", ""))
            raise

    def _read(self, status: int, body: bytes) -> Any:
        if self._is_packed and is_packed(body):
            return decode(self._operation.method, body, self._operation.download)
        if status < 300 and self._operation.download:
            return body
        try:
            reply = json.loads(body)
        except ValueError:
            reply = None
        if status >= 300:
            # A proxy in front of the daemon words its refusals in its own way.
            given = reply if isinstance(reply, dict) else {}
            raise problem_from({"detail": f"{self.url} refused it", **given, "status": status})
        if reply is None:
            raise ProtocolError(f"the answer from {self.url} is not JSON")
        return reply

    def _send(self) -> tuple[http.client.HTTPResponse, bytes]:
        self.connect()
        assert self._connection
        is_sent = True
        try:
            self._connection.request(self._operation.verb, self._path, self._body, self._headers)
        except (BrokenPipeError, ConnectionResetError, ssl.SSLEOFError):
            is_sent = False  # A file far over the limit is refused in mid-upload, but readably.
        with self._connection.getresponse() as response:
            body = response.read()
        # After a 503 the next connection may reach the daemon's successor.
        if is_sent and response.status < 500:
            self._pool.give_back(self.url, self._connection)
            self._connection = None
        return response, body


class NodeCall:
    """A call that the proxy takes only under /nodes/NAME, which a daemon itself does not know."""

    def __init__(self, behind_proxy: HttpCall, plain: HttpCall) -> None:
        self.url = plain.url
        self._behind_proxy, self._plain = behind_proxy, plain

    def connect(self) -> None:
        self._behind_proxy.connect()

    def exchange(self) -> Any:
        try:
            return self._behind_proxy.exchange()
        except NotFound:
            return self._plain.exchange()

    def close(self) -> None:
        self._behind_proxy.close()
