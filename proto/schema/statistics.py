"""What a world counts."""

from .model import INT, Field, Message


def _count(name: str, help: str) -> Field:
    return Field(name, INT, help, low=0, high=2**62, required=True)


LANE_STATS = Message("lane_stats", "Lane queries.", [
    _count("checks", "Queries that got a verdict."),
    _count("clear", "Verdicts of `clear`."),
    _count("grazing", "Verdicts of `grazing`."),
    _count("blocked_by_friendly", "Verdicts of `blocked_by_friendly`."),
    _count("blocked_by_geometry", "Verdicts of `blocked_by_geometry`."),
    _count("muzzle_blocked", "Verdicts of `muzzle_blocked`."),
    _count("traces", "Checks that traced the map."),
    _count("without_trace", "Checks that the budget denied a trace."),
    _count("cache_hits", "Checks that reused the map's answer."),
    _count("registered", "Actors with a team, now."),
])
BULLET_STATS = Message("bullet_stats", "Bullets.", [
    _count("live", "Bullets in flight, now."),
    _count("spawned", "Bullets launched."),
    _count("reused", "Launches that took a pooled bullet."),
    _count("dropped", "Launches lost to a limit."),
])
STATS = Message("stats", "Counts since the start, unless they say now.", [
    Field("lanes", LANE_STATS, "Lane queries.", required=True),
    _count("shots", "Shots fired."),
    _count("shots_held", "Shots that `only_if_clear` withheld."),
    _count("hits", "Hits on actors."),
    _count("friendly_hits", "Hits on friends by attacks that do damage."),
    _count("friendly_hits_after_clear", "Friends harmed by a shot that had passed its check."),
    _count("deaths", "Deaths."),
    Field("bullets", BULLET_STATS, "Bullets.", required=True),
    _count("actors", "Actors, now."),
    _count("ticks", "Ticks run."),
    _count("events", "Events raised."),
    _count("overloads", "Limits reached while simulating."),
])
