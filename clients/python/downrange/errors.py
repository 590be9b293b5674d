"""What a call can raise. A game outcome, such as an empty gun, is a reply and no error."""

from __future__ import annotations

from typing import Any, Mapping


class DownrangeError(Exception):
    """The base of every error here."""

    #: The idempotency key that the failed call carried, if any.
    key: str | None = None


class NoAnswer(DownrangeError, ConnectionError):
    """Every attempt ended without the call's answer."""

    #: False if the request never left. If true, repeat it only with `idempotency_key=error.key`.
    may_have_run: bool = False


class TlsError(DownrangeError):
    """One side does not trust the other, or the peer has no TLS. The request has not run."""


class ProtocolError(DownrangeError):
    """The peer said something that no Downrange daemon says."""


class Problem(DownrangeError):
    """The daemon refused the request. A `code` with no class of its own arrives as this one."""

    def __init__(self, problem: Mapping[str, Any]) -> None:
        super().__init__(problem)
        self.status: int = problem.get("status", 0)
        self.code: str = problem.get("code", "")
        self.title: str = problem.get("title", "")
        self.detail: str = problem.get("detail", "")
        #: The JSON Pointer of the field at fault.
        self.pointer: str | None = problem.get("pointer")
        #: The seconds that an HTTP answer's `Retry-After` asked for, or 0.
        self.retry_after = 0.0

    def __str__(self) -> str:
        place = f" at {self.pointer}" if self.pointer else ""
        return f"{self.detail} ({self.status} {self.code}{place})"


class Malformed(Problem):
    """400: the request could not be read."""


class Unauthorized(Problem):
    """401: the token is missing or unknown."""


class Forbidden(Problem):
    """403: the token does not allow this."""


class NotFound(Problem):
    """404: no such world, level or method."""


class Exists(Problem):
    """409: the name is taken."""


class Changed(Problem):
    """409: the world no longer has the `if_hash` of the deletion."""


class Replaced(Problem):
    """409: the world has another epoch now. To play on in it, read it with `get` first."""


class TimeReversed(Problem):
    """409: the tick would turn the clock back."""


class AnswerExpired(Problem):
    """409: the request with this key has run, and its answer is no longer kept."""


class TooLarge(Problem):
    """413: the request or file is over its limit."""


class Misdirected(Problem):
    """421: the call is for another node, or for a node and not for the proxy."""


class Invalid(Problem):
    """422: a field is unknown, missing or out of range."""


class Busy(Problem):
    """429: the world's queue was full at every attempt."""


class OverLimit(Problem):
    """429: there are too many of something, such as worlds."""


class Unavailable(Problem):
    """503: the daemon is stopping, draining or out of room, or the proxy cannot reach it."""


_BY_CODE: dict[str, type[Problem]] = {
    "exists": Exists, "time_reversed": TimeReversed, "answer_expired": AnswerExpired,
    "busy": Busy, "over_limit": OverLimit, "changed": Changed, "unavailable": Unavailable,
    "replaced": Replaced,
}
_BY_STATUS: dict[int, type[Problem]] = {
    400: Malformed, 401: Unauthorized, 403: Forbidden, 404: NotFound, 413: TooLarge, 422: Invalid,
    421: Misdirected, 503: Unavailable,
}


def problem_from(body: Mapping[str, Any]) -> Problem:
    by_status = _BY_STATUS.get(body.get("status", 0), Problem)
    return _BY_CODE.get(body.get("code", ""), by_status)(body)
