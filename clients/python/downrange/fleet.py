"""The worlds of a number of `squad` episodes, on one daemon. It needs only the standard library."""

from __future__ import annotations

import contextlib
import copy
import dataclasses
from typing import Any, Mapping, Sequence

from .client import Client, World
from .errors import DownrangeError, NotFound, problem_from
from .squad import Episode, Rules
from .survey import Survey, survey

_RULE_NAMES = {field.name for field in dataclasses.fields(Rules)}
# Of lanes and commands in one call, which keeps it well within a daemon's default limits.
_MOST_ITEMS = 30_000


class Fleet:
    """Numbered places, each of which holds an episode and owns its world.

    :param idle_timeout: The daemon deletes a world that is left alone for this many seconds.
    :param options: The fields of `Rules`. All others go to `Client`.
    """

    def __init__(self, idle_timeout: float = 600, **options: Any) -> None:
        self._options = {"idle_timeout": idle_timeout, **options}
        self.rules = Rules(**{name: options.pop(name) for name in _RULE_NAMES & set(options)})
        options.setdefault("timeout", 60)
        self.client = Client(**options)
        self._ground: Survey | None = None
        self.episodes: dict[int, Episode] = {}
        # Places whose episode may be out of step with its world, since a call failed.
        self._spoilt: set[int] = set()

    def is_ready(self, place: int) -> bool:
        return place in self.episodes and place not in self._spoilt

    def world(self, place: int) -> World:
        return self.client.world(self.episodes[place].world)

    def play(self, actions: Mapping[int, Sequence[Sequence[int]]],
             seeds: Mapping[int, int]) -> None:
        """Steps the places in `actions`, and begins new episodes at those in `seeds`.

        If that fails, each place whose turn was not completed must begin anew.
        """
        places = [*actions, *seeds]
        self._spoilt.update(places)
        for place, seed in seeds.items():
            self._delete(place)
            if self.rules.level and not self._ground:
                self._ground = survey(self.client, self.rules.level,
                                      max(self.rules.squad, self.rules.enemies))
            episode = Episode(self.rules, seed, self._ground)
            episode.world = self.client.world_create(
                **episode.creation(), idle_timeout=self._options["idle_timeout"])["id"]
            self.episodes[place] = episode
        squad, enemies = self.rules.squad, self.rules.enemies
        at_once = _MOST_ITEMS // (squad * enemies + 5 * (squad + enemies))
        for first in range(0, len(places), at_once):
            self._tick(places[first:first + at_once], actions)

    def _tick(self, places: Sequence[int], actions: Mapping[int, Sequence[Sequence[int]]]) -> None:
        outcomes = self.client.ticks(
            ticks=[self.episodes[place].tick(actions.get(place)) for place in places])["ticks"]
        for place, outcome in zip(places, outcomes):
            if "result" in outcome:
                self.episodes[place].take(actions.get(place), outcome["result"])
                self._spoilt.remove(place)
        for outcome in outcomes:
            if "error" in outcome:
                raise problem_from(outcome["error"])

    def fork(self, seeds: Mapping[int, int]) -> Fleet:
        """A copy with its own connection and worlds. The places in `seeds` get other luck."""
        twin = Fleet(**self._options)
        twin._ground = self._ground
        try:
            for place, episode in self.episodes.items():
                other = copy.deepcopy(episode, {id(self._ground): self._ground})
                other.seed = seeds.get(place, episode.seed)
                other.world = self.world(place).fork(seed=other.seed)["id"]
                twin.episodes[place] = other
        except BaseException:
            with contextlib.suppress(DownrangeError):
                twin.close()
            raise
        return twin

    def close(self) -> None:
        """Deletes its worlds and hangs up. If that fails, it can be tried again."""
        with self.client:
            for place in list(self.episodes):
                self._delete(place)

    def _delete(self, place: int) -> None:
        if place in self.episodes:
            with contextlib.suppress(NotFound):
                self.world(place).delete()
            del self.episodes[place]
