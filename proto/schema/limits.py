"""The limits of a world."""

from .common import seconds, whole
from .model import Field, Message

WORLD_LIMITS: list[Field] = [
    whole("max_actors", "Actors in a world.", 4096, low=1),
    whole("max_obstacles", "Obstacles in a world.", 65_536, low=1),
    whole("max_bullets", "Live bullets in a world.", 262_144, low=1),
    whole("max_chain_bullets", "Bullets that one shot's chain may make.", 10_000, low=1),
    whole("max_definitions", "Definitions that one arsenal adds.", 65_536, low=1),
    whole("max_names", "Different names that a world meets in its life.", 262_144, low=1),
    whole("max_bounces", "Bounces of one bullet; the next impact stops it.", 1000),
    whole("max_effects", "Effects on one actor at a time.", 32, low=1),
    whole("max_history", "Poses kept of one actor or obstacle for rewinding.", 2048, low=4),
    seconds("max_tick_seconds", "The longest tick, unless it is a resync.", 60),
    seconds("max_bullet_seconds", "The longest `lifetime`.", 60),
    whole("max_tick_work", "Work in one tick: a flight's segment, a driven actor's step or a check "
          "is 1, an event 16.", 16_000_000, low=1),
    whole("max_query_work", "Work for the queries of one request.", 4_000_000, low=1),
    whole("max_check_work", "Work for the dry run of one flight check.", 200_000, low=1),
    whole("max_event_bytes", "Memory for a world's retained events.", 1 << 20, low=4096),
    whole("max_hit_entries", "Actors and walls that a world's bullets remember having met.",
          1 << 20, low=1),
    whole("max_old_arsenals", "Earlier arsenals that shots in flight keep.", 256),
]

SIM_LIMITS = Message("sim_limits", "Limits fixed in a world when it is created.", WORLD_LIMITS)
