"""Each world's epoch as this client knows it, which goes with a change as `if_epoch`."""

from __future__ import annotations

import threading
from collections import OrderedDict
from typing import Any, Mapping, Sequence

from .generated import operations
from .operation import Operation

MOST_WORLDS = 16384

Params = Mapping[str, Any]


class _World:
    def __init__(self, epoch: int | None = None) -> None:
        self.epoch = epoch
        self.is_refused = False  # The game has been told that this world is not the one it knew.


def _items(params: Params) -> Sequence[Any]:
    items = params.get("ticks")
    return items if isinstance(items, Sequence) else ()


class Epochs:
    """By id. The world that was called longest ago makes room for a new one."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._worlds: OrderedDict[str, _World] = OrderedDict()

    def _world(self, id: str) -> _World:
        if id in self._worlds:
            self._worlds.move_to_end(id)
            return self._worlds[id]
        if len(self._worlds) >= MOST_WORLDS:
            self._worlds.popitem(last=False)
        return self._worlds.setdefault(id, _World())

    def guard(self, operation: Operation, world: str | None, params: Params) -> Params:
        """Returns `params` with an `if_epoch` for each world, unless the caller has given one."""
        with self._lock:
            if operation is operations.TICKS and _items(params):
                return {**params, "ticks": [
                    self._guard(item.get("world"), item)
                    if isinstance(item, Mapping) else item for item in _items(params)]}
            return self._guard(world, params) if operation.guarded else params

    def _guard(self, id: object, params: Params) -> Params:
        if not isinstance(id, str) or params.get("if_epoch") is not None:
            return params
        epoch = self._world(id).epoch
        return params if epoch is None else {**params, "if_epoch": epoch}

    def note_reply(self, operation: Operation, world: str | None, reply: Any) -> None:
        if operation is operations.TICKS and isinstance(reply, dict):
            for outcome in _items(reply):
                self.note_reply(operations.TICK, outcome.get("world"), outcome.get("result"))
                self.note_refusal(outcome.get("world"), outcome.get("error", {}).get("code"))
        if not isinstance(reply, dict) or "epoch" not in reply:
            return
        id, epoch = reply.get("id", world), reply["epoch"]
        with self._lock:
            known = self._world(id)
            if operation is operations.WORLD_DELETE:
                known.epoch = None
            elif known.epoch is None and operation is not operations.WORLD_CREATE:
                known.epoch, known.is_refused = epoch, False
            elif known.epoch == epoch:
                known.is_refused = False
            elif operation.changes or known.is_refused:
                # A mere read must not hide a replacement from the game.
                self._worlds[id] = _World(epoch)

    def note_refusal(self, world: str | None, code: str | None) -> None:
        with self._lock:
            if code in ("replaced", "not_found") and world and world in self._worlds:
                self._worlds[world].is_refused = True
