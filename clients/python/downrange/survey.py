"""Finds places on any level where two sides can start a fight, by casting rays."""

from __future__ import annotations

import math
import random
from dataclasses import dataclass
from typing import Sequence, Tuple

from .client import Client, World
from .messages import Ray, RayHit

Place = Tuple[float, float, float]

_PROBES, _STARTS = 2000, 24
_NEAREST, _FURTHEST = 10, 30  # Between the two sides, in metres.
_SPACING, _EYE, _RADIUS, _HEIGHT = 2, 1.6, 0.4, 1.9
_DOWN, _UP = (0, 0, -1), (0, 0, 1)
_AROUND = [(math.cos(turn * math.pi / 4), math.sin(turn * math.pi / 4), 0) for turn in range(8)]
_GRID = sorted(((x * _SPACING, y * _SPACING) for x in range(-4, 5) for y in range(-4, 5)),
               key=lambda offset: math.hypot(*offset))


@dataclass(frozen=True)
class Survey:
    """`starts` are pairs of lists of places, one for each side, whose first are in sight."""

    center: Place
    reach: float
    starts: Sequence[tuple[Sequence[Place], Sequence[Place]]]


def survey(client: Client, level: str, side: int) -> Survey:
    """Surveys an uploaded level for sides of up to `side`. The same level gives the same survey."""
    bounds = client.level_get(level)["bounds"]
    low, high = bounds["min"], bounds["max"]
    world = client.world(client.world_create(level=level, idle_timeout=600)["id"])
    try:
        chance = random.Random(0)
        probes = [(chance.uniform(low[0], high[0]), chance.uniform(low[1], high[1]),
                   chance.uniform(low[2], high[2] + _HEIGHT)) for _ in range(_PROBES)]
        floor = _standing_places(world, probes, high[2] - low[2] + _HEIGHT)
        starts = (_pair_up(world, _indoors(world, floor), side, chance)
                  or _pair_up(world, floor, side, chance))
    finally:
        world.delete()
    if not starts:
        raise ValueError(f"level `{level}` has no two places in sight of each other, {_NEAREST} to "
                         f"{_FURTHEST} m apart, with room for {side} a side")
    center = ((low[0] + high[0]) / 2, (low[1] + high[1]) / 2, (low[2] + high[2]) / 2)
    return Survey(center, max(b - a for a, b in zip(low, high)) / 2, starts)


def _above(place: Place, height: float) -> Place:
    return place[0], place[1], place[2] + height


def _cast(world: World, rays: Sequence[Ray]) -> Sequence[RayHit]:
    return world.trace(rays=rays)["hits"] if rays else []


def _standing_places(world: World, origins: Sequence[Place], depth: float) -> list[Place]:
    """The level ground below each origin, where there is room to stand on it."""
    hits = _cast(world, [{"origin": each, "direction": _DOWN, "range": depth} for each in origins])
    floor = [(hit["position"][0], hit["position"][1], hit["position"][2])
             for hit in hits if hit["kind"] == "map" and hit["normal"][2] > 0.9]
    room = _cast(world, [{"origin": _above(place, _RADIUS + 0.1), "direction": _UP,
                          "radius": _RADIUS, "range": _HEIGHT - 2 * _RADIUS} for place in floor])
    return [place for place, hit in zip(floor, room) if hit["kind"] == "none"]


def _indoors(world: World, places: Sequence[Place]) -> list[Place]:
    """Those with walls all round, which leaves out a closed level's roof."""
    return [place for place in places if all(hit["kind"] == "map" for hit in _cast(
        world, [{"origin": _above(place, _EYE), "direction": way} for way in _AROUND]))]


def _in_sight(world: World, place: Place, others: Sequence[Place]) -> list[Place]:
    hits = _cast(world, [
        {"origin": _above(place, _EYE), "range": math.dist(place, other),
         "direction": (other[0] - place[0], other[1] - place[1], other[2] - place[2] or 1e-9)}
        for other in others])
    return [other for other, hit in zip(others, hits) if hit["kind"] == "none"]


def _gather(world: World, place: Place) -> list[Place]:
    """Places about one, nearest first."""
    origins = [(place[0] + x, place[1] + y, place[2] + 0.5) for x, y in _GRID]
    return _in_sight(world, place, _standing_places(world, origins, 1))


def _pair_up(world: World, places: Sequence[Place], side: int,
             chance: random.Random) -> list[tuple[Sequence[Place], Sequence[Place]]]:
    starts: list[tuple[Sequence[Place], Sequence[Place]]] = []
    for place in places:
        facing = _in_sight(world, place, [
            other for other in places if _NEAREST <= math.dist(place, other) <= _FURTHEST])
        if facing:
            sides = _gather(world, place), _gather(world, chance.choice(facing))
            if min(map(len, sides)) >= side:
                starts.append(sides)
        if len(starts) == _STARTS:
            break
    return starts
