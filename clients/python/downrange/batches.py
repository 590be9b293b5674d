"""A batch of ticks whose worlds are on several nodes."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from typing import Any, Callable, Mapping, Sequence

from .errors import NoAnswer, Problem, ProtocolError, TlsError
from .owners import node_of

MOST_AT_ONCE = 32

Send = Callable[["str | None", Sequence[Any]], Any]


def _world_of(item: Any) -> Any:
    return item.get("world") if isinstance(item, Mapping) else None


def _outcomes(send: Send, node: str | None, items: Sequence[Any]) -> Any:
    """A part that has not run fails item by item, so that the other nodes' answers are not lost."""
    try:
        outcomes = send(node, items).get("ticks", ())
    except Problem as error:
        if error.code == "answer_expired":
            raise
        problem = error.args[0]
    except (NoAnswer, TlsError) as error:
        if isinstance(error, NoAnswer) and error.may_have_run:
            raise
        problem = {"status": 503, "code": "unavailable", "title": "The service is unavailable",
                   "detail": str(error)}
    else:
        if len(outcomes) != len(items):
            raise ProtocolError(f"{len(items)} ticks got {len(outcomes)} answers")
        return outcomes
    return [{"world": _world_of(item), "error": dict(problem)} for item in items]


def run(items: Sequence[Any], send: Send) -> Any:
    """Sends each node its part, all at once, and joins the answers in the order of `items`."""
    nodes = [node_of(_world_of(item)) for item in items]
    parts: dict[str | None, list[Any]] = {}
    for node, item in zip(nodes, items):
        parts.setdefault(node, []).append(item)
    if len(parts) <= 1:
        return send(next(iter(parts), None), items)
    with ThreadPoolExecutor(min(len(parts), MOST_AT_ONCE)) as pool:
        pending = {node: pool.submit(_outcomes, send, node, part) for node, part in parts.items()}
    answers = {node: iter(each.result()) for node, each in pending.items()}
    return {"ticks": [next(answers[node]) for node in nodes]}
