"""An issued turn as the guard's store holds it."""

import json
from dataclasses import dataclass

import msgspec

from replay.contracts.binding import Binding
from replay.model import Message


@dataclass(frozen=True, slots=True)
class Kept:
    message: Message
    stored: bool
    thinking: bool
    binding: Binding | None
    unlisted: tuple[str, ...] = ()
    """The texts that look like state, in fields of which no contract says that they go back."""
    question: int | None = None
    """A hash of the user's message that it answers. The first release did not keep it."""


_decode = msgspec.json.Decoder(Kept).decode


def encoded(value: object) -> bytes:
    try:
        return msgspec.json.encode(value)
    except UnicodeEncodeError:  # only the standard library writes and reads half of an emoji
        return json.dumps(msgspec.to_builtins(value)).encode()


def decoded(content: bytes) -> Kept:
    try:
        return _decode(content)
    except msgspec.DecodeError:
        return msgspec.convert(json.loads(content), Kept)
