"""When a call is tried again, and what is raised in the end."""

from __future__ import annotations

import itertools
import random
import time
from typing import Any, Callable, NamedTuple, Protocol

from . import tls
from .errors import (
    Busy, DownrangeError, Forbidden, NoAnswer, Problem, ProtocolError, TlsError, Unauthorized,
    Unavailable,
)
from .owners import Owner

_FIRST_PAUSE = 0.02
_LONGEST_PAUSE = 1.0
_LONGEST_TIMED_PAUSE = 0.25  # So that a daemon which is back is soon found.
_LEAST_TIMED_ATTEMPTS = 4  # One slow attempt, such as an upload's, may take all of the time.
# Not the module's shared generator: a retry must not disturb a game's seeded sequence.
_JITTER = random.SystemRandom()


class Call(Protocol):
    """A request that is safe to repeat: a query, or a change under a key."""

    url: str

    def connect(self) -> None: ...

    def exchange(self) -> Any: ...

    def close(self) -> None: ...


class Policy(NamedTuple):
    """A call is tried `attempts` times or, without that, for so many `seconds`."""

    attempts: int | None
    seconds: float


ONCE = Policy(1, 0)


def run(call: Call, policy: Policy, shortcut: tuple[Owner, Callable[[], Any]] | None = None) -> Any:
    """A `shortcut` sends the same request once to the world's owner, and is tried before `call`."""
    may_have_run = False
    failure: Exception | None = None
    deadline = time.monotonic() + policy.seconds
    for attempt in itertools.count():
        if attempt and not _pause(policy, deadline, attempt, failure):
            break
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


def _pause(policy: Policy, deadline: float, failures: int, failure: Exception | None) -> bool:
    """Waits for the next attempt, or returns False if there is to be none."""
    asked = failure.retry_after if isinstance(failure, Problem) else 0.0
    if policy.attempts:
        is_over = failures >= policy.attempts or asked > policy.seconds
        longest = _LONGEST_PAUSE
    else:
        is_over = time.monotonic() + asked >= deadline and (
            asked > 0 or failures >= _LEAST_TIMED_ATTEMPTS)
        longest = _LONGEST_TIMED_PAUSE
    if is_over:
        return False
    pause = min(_FIRST_PAUSE * 2 ** min(failures - 1, 16), longest)
    if isinstance(failure, Problem) and failure.code == "draining" and not asked:
        pause = longest  # The proxy needs a second to notice, and to choose another node.
    time.sleep(asked + pause * _JITTER.uniform(0.5, 1))
    return True


def _no_answer(url: str, cause: Exception | None, may_have_run: bool) -> NoAnswer:
    why = getattr(cause, "strerror", None) or cause
    advice = "The request may have run." if may_have_run else (
        "Is downranged running there? Its `ready` line has one address for HTTP and another for "
        "nng.")
    error = NoAnswer(f"no Downrange daemon answers at {url} ({why}). {advice}")
    error.may_have_run = may_have_run
    return error
