"""What the generated methods are built on."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any, Mapping, NamedTuple


class Operation(NamedTuple):
    method: str
    verb: str
    path: str
    changes: bool = False  # It needs an idempotency key to be repeated safely.
    guarded: bool = False  # The client adds `if_epoch` to it.
    http_only: bool = False
    upload: str = ""  # The media type, when the request is a file.
    download: bool = False


class Caller(ABC):
    @abstractmethod
    def _invoke(self, operation: Operation, params: Mapping[str, Any], key: str | None,
                data: bytes | None) -> Any:
        """Runs the operation and returns its reply."""
