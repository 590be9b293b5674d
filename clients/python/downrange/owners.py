"""The nodes behind a proxy, and how to call each without it."""

from __future__ import annotations

import ipaddress
import re
import threading
import time
from collections import OrderedDict
from typing import Any
from urllib.parse import urlsplit

from .errors import DownrangeError, Problem
from .sp import SpConnection
from .tls import Tls

MOST_OWNERS = 256
_FIRST_REST, _LONGEST_REST = 5.0, 300.0
_NAMED = re.compile(r"([A-Za-z0-9_-]{1,64})\.")


def node_of(world: object) -> str | None:
    """The name that starts a world's id."""
    found = _NAMED.match(world) if isinstance(world, str) else None
    return found[1] if found else None


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.rstrip(".").split(".")[-1] == "localhost"


def _followable(url: object, proxy: str, plain: str, secure: str) -> str | None:
    """`url`, unless it is a weaker link than the proxy's, or another machine's loopback."""
    if not isinstance(url, str):
        return None
    try:
        parts, given = urlsplit(url), urlsplit(proxy)
        has_place = parts.port or plain == "http"
    except ValueError:
        return None
    is_strong = parts.scheme == secure or (parts.scheme, given.scheme) == (plain, "http")
    if not (parts.hostname and has_place and is_strong):
        return None
    return None if _is_loopback(parts.hostname) and not _is_loopback(given.hostname or "") else url


class Owner:
    """One node's addresses, and how they have served."""

    def __init__(self, http: str | None, nng: str | None, tls: Tls) -> None:
        self.http, self.nng = http, nng
        self.connection = SpConnection(nng, tls) if nng else None
        self.lock = threading.Lock()  # For the connection.
        self.is_doubted = False  # It has failed since the proxy last confirmed these addresses.
        self._has_answered = False
        self._rest, self._rests_until = _FIRST_REST, 0.0

    @property
    def is_resting(self) -> bool:
        return time.monotonic() < self._rests_until

    def note_success(self) -> None:
        self._has_answered, self.is_doubted = True, False
        self._rest, self._rests_until = _FIRST_REST, 0.0

    def note_failure(self, error: DownrangeError) -> bool:
        """Returns whether the proxy should be asked instead."""
        if isinstance(error, Problem):
            if error.code in ("busy", "unavailable"):
                return True
            # Seen from here, as through a tunnel, its address may be quite another daemon's.
            if error.status != 421 and (self._has_answered or error.status not in (401, 403, 404)):
                return False
        self.is_doubted = True
        if not self.is_resting:
            self._rests_until = time.monotonic() + self._rest
            self._rest = min(2 * self._rest, _LONGEST_REST)
        return True

    def close(self) -> None:
        with self.lock:
            if self.connection:
                self.connection.close()


class Owners:
    """By name. The one that was used longest ago makes room for a new one."""

    def __init__(self, tls: Tls) -> None:
        self._tls, self._lock = tls, threading.Lock()
        self._known: OrderedDict[str, Owner] = OrderedDict()

    def find(self, name: str) -> Owner | None:
        with self._lock:
            if name in self._known:
                self._known.move_to_end(name)
            return self._known.get(name)

    def learn(self, reply: Any, proxy: str) -> None:
        """Notes the `node` of any reply, or of each of its `worlds`."""
        worlds = reply.get("worlds") if isinstance(reply, dict) else None
        for each in worlds if isinstance(worlds, list) else [reply]:
            node = each.get("node") if isinstance(each, dict) else None
            if isinstance(node, dict) and isinstance(node.get("name"), str):
                self._note(node["name"], _followable(node.get("http"), proxy, "http", "https"),
                           _followable(node.get("nng"), proxy, "tcp", "tls+tcp"))

    def _note(self, name: str, http: str | None, nng: str | None) -> None:
        with self._lock:
            old = self._known.get(name)
            if old and (old.http, old.nng) == (http, nng):
                old.is_doubted = False
                return
            self._known[name] = Owner(http, nng, self._tls)
            if len(self._known) > MOST_OWNERS:
                _, old = self._known.popitem(last=False)
        if old:
            old.close()

    def close(self) -> None:
        with self._lock:
            owners = list(self._known.values())
        for owner in owners:
            owner.close()
