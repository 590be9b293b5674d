"""A client for Downrange, the combat-authority daemon."""

from . import messages
from .client import Client, World
from .errors import (
    AnswerExpired, Busy, DownrangeError, Exists, Forbidden, Invalid, Malformed, NoAnswer, NotFound,
    OverLimit, Problem, ProtocolError, TimeReversed, TlsError, TooLarge, Unauthorized, Unavailable,
)

__all__ = [
    "AnswerExpired", "Busy", "Client", "DownrangeError", "Exists", "Forbidden", "Invalid",
    "Malformed", "NoAnswer", "NotFound", "OverLimit", "Problem", "ProtocolError", "TimeReversed",
    "TlsError", "TooLarge", "Unauthorized", "Unavailable", "World", "messages",
]
