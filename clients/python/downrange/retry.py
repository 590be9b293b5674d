"""When a call is tried again, and what is raised in the end."""

from __future__ import annotations

import random
import time
from typing import Any, Callable, Protocol

from . import tls
from .errors import (
    Busy, DownrangeError, Forbidden, NoAnswer, Problem, ProtocolError, TlsError, Unauthorized,
    Unavailable,
)
from .owners import Owner

_FIRST_PAUSE = 0.02
_LONGEST_PAUSE = 1.0
# Not the module's shared generator: a retry must not disturb a game's seeded sequence.
_JITTER = random.SystemRandom()


class Call(Protocol):
    """A request that is safe to repeat: a query, or a change under a key."""

    url: str

    def connect(self) -> None: ...

    def exchange(self) -> Any: ...

    def close(self) -> None: ...


def run(call: Call, attempts: int, shortcut: tuple[Owner, Callable[[], Any]] | None = None) -> Any:
    """A `shortcut` sends the same request once to the world's owner, and is tried before `call`."""
    may_have_run = False
    failure: Exception | None = None
    for attempt in range(attempts):
        if attempt:
            _pause(attempt, failure)
        if shortcut and (attempt or not shortcut[0].is_resting):
            owner, ask = shortcut
            try:
                reply = ask()
                owner.note_success()
                return reply
            except DownrangeError as error:
                if not owner.note_failure(error):
                    raise
                may_have_run |= getattr(error, "may_have_run", isinstance(error, ProtocolError))
        connected = False
        try:
            call.connect()
            connected = True
            return call.exchange()
        except Busy as error:
            failure = error
        except Unavailable as error:
            # A 502 or 504 is the proxy's, which passed the request on.
            failure, may_have_run = error, may_have_run or error.status in (502, 504)
            call.close()  # The next connection may reach the daemon's successor.
        except (Unauthorized, Forbidden) as error:
            failure = error
            break
        except Problem:
            raise
        except OSError as error:
            call.close()
            if tls.is_refusal(error, connected):
                hint = "; it wants a client certificate" * ("CERTIFICATE_REQUIRED" in str(error))
                failure = TlsError(f"TLS with {call.url} failed: {error}{hint}")
                failure.__cause__ = error
                break
            failure, may_have_run = error, may_have_run or connected
        except BaseException:
            call.close()  # An interrupt may have left half a frame on the socket.
            raise
    # A refusal says "nothing ran", which is not known once an earlier attempt went unanswered.
    if isinstance(failure, DownrangeError) and not may_have_run:
        raise failure
    raise _no_answer(call.url, failure, may_have_run) from failure


def _pause(attempt: int, failure: Exception | None) -> None:
    pause = min(_FIRST_PAUSE * 2 ** min(attempt - 1, 16), _LONGEST_PAUSE)
    if isinstance(failure, Problem) and failure.code == "draining":
        pause = _LONGEST_PAUSE  # The proxy needs a second to notice, and to choose another node.
    time.sleep(pause * _JITTER.uniform(0.5, 1))


def _no_answer(url: str, cause: Exception | None, may_have_run: bool) -> NoAnswer:
    why = getattr(cause, "strerror", None) or cause
    advice = "The request may have run." if may_have_run else (
        "Is downranged running there? Its `ready` line has one address for HTTP and another for "
        "nng.")
    error = NoAnswer(f"no Downrange daemon answers at {url} ({why}). {advice}")
    error.may_have_run = may_have_run
    return error
