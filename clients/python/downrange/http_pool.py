"""HTTP connections that are kept between calls."""

from __future__ import annotations

import http.client
import ssl
import threading
from urllib.parse import urlsplit

from .tls import Tls

MOST_IDLE = 64


def _is_alive(connection: http.client.HTTPConnection) -> bool:
    """An idle connection has something to read only if the other side has hung up."""
    try:
        connection.sock.setblocking(False)
        connection.sock.recv(1)
    except (BlockingIOError, ssl.SSLWantReadError):
        return True
    except OSError:
        pass
    return False


class HttpPool:
    """Any thread may use it. The connection that has been idle longest makes room for another."""

    def __init__(self, tls: Tls) -> None:
        self._tls, self._lock = tls, threading.Lock()
        self._idle: list[tuple[tuple[str, str], http.client.HTTPConnection]] = []

    def take(self, url: str, timeout: float) -> http.client.HTTPConnection:
        """Returns an open connection, for the caller to give back or to close."""
        scheme, host = place = urlsplit(url)[:2]
        while connection := self._take_idle(place):
            if _is_alive(connection):
                connection.sock.settimeout(timeout)
                return connection
            connection.close()
        connection = (http.client.HTTPSConnection(host, timeout=timeout, context=self._tls.context)
                      if scheme == "https" else http.client.HTTPConnection(host, timeout=timeout))
        try:
            connection.connect()
        except BaseException:
            connection.close()
            raise
        return connection

    def _take_idle(self, place: tuple[str, str]) -> http.client.HTTPConnection | None:
        with self._lock:
            for index in reversed(range(len(self._idle))):
                if self._idle[index][0] == place:
                    return self._idle.pop(index)[1]
        return None

    def give_back(self, url: str, connection: http.client.HTTPConnection) -> None:
        """After a whole answer has been read."""
        if not connection.sock:  # The answer said that it was the last.
            return
        with self._lock:
            self._idle.append((urlsplit(url)[:2], connection))
            if len(self._idle) > MOST_IDLE:
                self._idle.pop(0)[1].close()

    def close(self) -> None:
        with self._lock:
            while self._idle:
                self._idle.pop()[1].close()
