"""The worlds of a number of `squad` episodes, on one daemon or behind one proxy."""

# NumPy need not be installed where this is checked.
# mypy: disable-error-code="import"

from __future__ import annotations

import contextlib
import copy
import dataclasses
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Mapping, NamedTuple

import numpy as np

from . import batches, squad, squad_alone, wire
from .client import Client, World
from .columns import Array, Lists, Rows
from .errors import DownrangeError, NotFound, Problem, ProtocolError, problem_from
from .generated import layouts
from .owners import node_of
from .squad import Episodes, Rules
from .survey import Survey, survey

_RULE_NAMES = {field.name for field in dataclasses.fields(Rules)}
# Of lanes and commands in one call, which keeps it well within a daemon's default limits.
_MOST_ITEMS = 16_000
_FEW_WORLDS = 32  # These gain nothing from a thread.


class _Call(NamedTuple):
    places: Array
    actions: Array | None
    reply: Future[bytes]


class Fleet:
    """`count` numbered places, each of which holds an episode and owns its world.

    :param idle_timeout: The daemon deletes a world that is left alone for this many seconds.
    :param options: The fields of `Rules`. All others go to `Client`.
    """

    def __init__(self, count: int = 1, idle_timeout: float = 600, **options: Any) -> None:
        self._options = {"idle_timeout": idle_timeout, **options}
        self.rules = Rules(**{name: options.pop(name) for name in _RULE_NAMES & set(options)})
        options.setdefault("timeout", 60)
        self.client = Client(**options)
        # On a connection of their own, ticks can run while worlds are being replaced.
        self._ticker = Client(**options) if count > _FEW_WORLDS else self.client
        self.episodes = Episodes(self.rules, count)
        #: False before a place's first episode, and where a failed call may have left the episode
        #: out of step with its world.
        self.is_ready: Array = np.zeros(count, bool)
        self._ground: Survey | None = None
        self._ids: Array = np.zeros(count, "S1")  # Empty where there is no world.
        self._epochs: Array = np.zeros(count, np.int64)
        self._nodes: Array = np.zeros(count, np.int64)  # Each one's number in `_node_numbers`.
        self._node_numbers: dict[str | None, int] = {}

    def world(self, place: int) -> World:
        return self.client.world(self._ids[place].decode())

    def play(self, actions: Array | None, seeds: Mapping[int, int]) -> None:
        """Begins new episodes at the places in `seeds`, and plays `actions`, if given, at all the
        others. These have a move, gait and target for each place and member.

        If that fails, each place whose turn was not completed must begin anew.
        """
        if len(self._ids) == 1 and actions is not None and not seeds:
            self._play_alone(np.asarray(actions)[0].tolist())
            return
        fresh = np.array(list(seeds), np.int64)
        is_playing = np.full(len(self._ids), actions is not None)
        is_playing[fresh] = False
        self.is_ready[fresh] = self.is_ready[is_playing] = False
        with ThreadPoolExecutor(batches.MOST_AT_ONCE) as pool:
            calls = self._send(pool, np.flatnonzero(is_playing), actions)
            if seeds:
                self._begin(fresh, seeds)
                calls += self._send(pool, fresh, None)
            problems = [self._take(call) for call in calls]
        for problem in problems:
            if problem:
                raise problem_from(problem)

    def fork(self, seeds: Mapping[int, int]) -> Fleet:
        """A copy with its own connection and worlds. The places in `seeds` get other luck."""
        twin = Fleet(len(self._ids), **self._options)
        twin._ground, twin.is_ready = self._ground, self.is_ready.copy()
        twin.episodes = copy.deepcopy(self.episodes)
        twin.episodes.seeds[list(seeds)] = list(seeds.values())
        try:
            for place, seed in enumerate(twin.episodes.seeds.tolist()):
                if self._ids[place]:
                    twin._own(place, self.world(place).fork(seed=seed))
        except BaseException:
            with contextlib.suppress(DownrangeError):
                twin.close()
            raise
        return twin

    def close(self) -> None:
        """Deletes its worlds and hangs up. If that fails, it can be tried again."""
        with self.client, self._ticker:
            self._delete(np.arange(len(self._ids)))

    def _play_alone(self, action: squad_alone.Action) -> None:
        self.is_ready[0] = False
        tick = squad_alone.tick(self.episodes, self._ids[0].decode(), action)
        tick["if_epoch"] = int(self._epochs[0])
        outcome, = self.client.ticks(ticks=[tick])["ticks"]
        if "error" in outcome:
            raise problem_from(outcome["error"])
        squad_alone.take(self.episodes, action, outcome["result"], self._ground)
        self.is_ready[0] = True

    def _begin(self, places: Array, seeds: Mapping[int, int]) -> None:
        rules = self.rules
        if rules.level and not self._ground:
            self._ground = survey(self.client, rules.level, max(rules.squad, rules.enemies))
        self._delete(places)
        hosting = {"idle_timeout": self._options["idle_timeout"]}
        replies = self.client.call_pipelined("world.create", [
            (None, {**squad.creation(rules, seed), **hosting}) for seed in seeds.values()])
        problems = []
        for place, reply in zip(seeds, replies):
            if isinstance(reply, Problem):
                problems.append(reply)
            else:
                self._own(place, reply)
        if problems:
            raise problems[0]
        self.episodes.begin(places, list(seeds.values()))

    def _own(self, place: int, world: Mapping[str, Any]) -> None:
        id = world["id"].encode()
        if len(id) > self._ids.itemsize:
            self._ids = self._ids.astype(f"S{len(id)}")
        self._ids[place], self._epochs[place] = id, world["epoch"]
        self._nodes[place] = self._node_numbers.setdefault(node_of(world["id"]),
                                                           len(self._node_numbers))

    def _delete(self, places: Array) -> None:
        places = places[self._ids[places] != b""]
        self.is_ready[places] = False
        replies = self.client.call_pipelined(
            "world.delete", [(id.decode(), {"brief": True}) for id in self._ids[places].tolist()])
        for place, reply in zip(places.tolist(), replies):
            if isinstance(reply, Problem) and not isinstance(reply, NotFound):
                raise reply
            self._ids[place] = b""

    def _send(self, pool: ThreadPoolExecutor, places: Array, actions: Array | None) -> list[_Call]:
        """Starts their ticks. Each node gets its own calls, and a call no more than fits."""
        rules, calls = self.rules, []
        at_once = _MOST_ITEMS // (rules.squad * rules.enemies + 5 * (rules.squad + rules.enemies))
        for node in self._node_numbers.values():
            its = places[self._nodes[places] == node]
            for first in range(0, len(its), at_once):
                part = its[first:first + at_once]
                played = None if actions is None else np.asarray(actions, np.int64)[part]
                calls.append(_Call(part, played, self._start(pool, part, played)))
        return calls

    def _start(self, pool: ThreadPoolExecutor, places: Array,
               actions: Array | None) -> Future[bytes]:
        columns = (self.episodes.first_ticks(places, self._ground) if actions is None
                   else self.episodes.ticks(places, actions))
        ticks = Lists(np.array([len(places)]),
                      {"world": self._ids[places], "if_epoch": self._epochs[places], **columns})
        world = self._ids[places[0]].decode()
        if self._ticker is not self.client:
            return pool.submit(self._ticker.ticks_in_frames, ticks, world)
        reply: Future[bytes] = Future()
        reply.set_result(self.client.ticks_in_frames(ticks, world))
        return reply

    def _take(self, call: _Call) -> Any:
        """Returns the first problem, if a tick or a part of one was refused."""
        places, actions, frame = call.places, call.actions, call.reply.result()
        outcomes = Rows.body(frame, wire.body_link(frame), layouts.TICKS_REPLY).rows("ticks")
        if len(outcomes) != len(places):
            raise ProtocolError(f"{len(places)} ticks got {len(outcomes)} answers")
        replies = outcomes.rows("result")
        if actions is None and len(rejected := replies.rows("rejected")) > 0:
            return {"status": 422, "code": "invalid", "detail": rejected.value(0, "detail")}
        done = places[replies.owners]
        if len(done) > 0:
            self.episodes.take(done, None if actions is None else actions[replies.owners], replies,
                               self._ground)
        self.is_ready[done] = True
        if len(done) == len(places):
            return None
        return outcomes.value(outcomes.has("error").argmax(), "error")
