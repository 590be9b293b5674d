"""The types of requests and replies, for annotations. At run time they are plain dictionaries."""

from .generated.messages import *  # noqa: F401, F403
