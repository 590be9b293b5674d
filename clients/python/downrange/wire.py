"""Requests to bytes and answers from them, packed or in JSON."""

from __future__ import annotations

import json
import struct
from typing import Any, Mapping

from .codecs import SHAPE_ERRORS, SelfWriting, append_text
from .errors import ProtocolError, problem_from
from .generated import layouts

_MAGIC = b"DRPK"
_VERSION = 1
# Magic, version, operation, size, status, header size; then links to body, world, key and token.
_HEADER = struct.Struct("<4sHHIHH")
_BODY_LINK = _HEADER.size
_TEXT_LINKS = struct.Struct("<III")
_HEADER_SIZE = 32


def pack(method: str, params: Mapping[str, Any], world: str | None, key: str | None,
         token: str | None) -> bytes:
    number, request, _ = layouts.CALLS[method]
    frame = bytearray(_HEADER_SIZE)
    links = [0 if text is None else append_text(frame, text) for text in (world, key, token)]
    request.write(frame, _BODY_LINK, params)
    _HEADER.pack_into(frame, 0, _MAGIC, _VERSION, number, len(frame), 0, _HEADER_SIZE)
    _TEXT_LINKS.pack_into(frame, _HEADER_SIZE - _TEXT_LINKS.size, *links)
    return bytes(frame)


def unpack(method: str, frame: bytes, as_frame: bool = False) -> Any:
    number, _, reply = layouts.CALLS[method]
    _, version, answered, size, status, _ = _HEADER.unpack_from(frame)
    if version != _VERSION or size != len(frame):
        raise ValueError("its version or size is wrong")
    if status >= 400:
        raise problem_from(layouts.PROBLEM.read(frame, _BODY_LINK))
    if answered != number:
        raise ValueError("it answers another operation")
    return frame if as_frame else reply.read(frame, _BODY_LINK)


def body_link(frame: bytes) -> int:
    return int.from_bytes(frame[_BODY_LINK:_BODY_LINK + 4], "little")


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):  # The arrays and scalars of `array` and NumPy.
        return value.tolist()
    if hasattr(value, "__len__") and not isinstance(value, bytes):
        return list(value)
    raise TypeError(f"a {type(value).__name__} cannot be sent")


def to_json(value: Any) -> bytes:
    text = json.dumps(value, separators=(",", ":"), default=_plain)
    if "NaN" in text or "Infinity" in text:
        # Bare, these are not JSON. As text they make the daemon refuse only the item that has one.
        text = json.dumps(json.loads(text, parse_constant=str), separators=(",", ":"))
    return text.encode()


def encode(method: str, params: Mapping[str, Any], world: str | None, key: str | None,
           token: str | None) -> bytes:
    """The message for one call over SP."""
    if isinstance(params.get("ticks"), SelfWriting):
        return pack(method, params, world, key, token)
    # For a batch of dictionaries, the standard library's JSON is faster than packing in Python.
    if method in layouts.CALLS and method != "ticks":
        try:
            return pack(method, params, world, key, token)
        except SHAPE_ERRORS:
            # A record cannot hold it, but JSON can. The daemon then either understands it (a field
            # newer than this client, say) or names the fault better than we could.
            pass
    return to_json({"method": method, "world": world, "params": params, "key": key, "token": token})


def is_packed(message: bytes) -> bool:
    return message.startswith(_MAGIC)


def decode(method: str, answer: bytes, as_frame: bool = False) -> Any:
    """Returns the result, or raises the problem. `as_frame` leaves a packed result unread."""
    try:
        if is_packed(answer):
            return unpack(method, answer, as_frame)
        envelope = json.loads(answer)
        if "error" in envelope:
            raise problem_from(envelope["error"])
        return envelope["result"]
    except SHAPE_ERRORS as error:
        raise ProtocolError(f"the answer to `{method}` is unreadable: {error}") from error
