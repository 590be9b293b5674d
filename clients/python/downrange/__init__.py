"""A client for Downrange, the combat-authority daemon."""

from . import messages
from .client import Client, World
from .errors import (
    AnswerExpired, Busy, Changed, DownrangeError, Exists, Forbidden, Invalid, Malformed,
    Misdirected, NoAnswer, NotFound, OverLimit, Problem, ProtocolError, Replaced, TimeReversed,
    TlsError, TooLarge, Unauthorized, Unavailable,
)

__all__ = [
    "AnswerExpired", "Busy", "Changed", "Client", "DownrangeError", "Exists", "Forbidden",
    "Invalid", "Malformed", "Misdirected", "NoAnswer", "NotFound", "OverLimit", "Problem",
    "ProtocolError", "Replaced", "TimeReversed", "TlsError", "TooLarge", "Unauthorized",
    "Unavailable", "World", "messages",
]
