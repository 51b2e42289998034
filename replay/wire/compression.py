"""Decodes a Content-Encoding in small steps, since a few bytes can expand to gigabytes."""

import zlib
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

import brotli
import zstandard

from replay import limits
from replay.errors import OverLimit
from replay.wire import aws_events

_MOST_LAYERS = 5


class Undecodable(ValueError):
    pass


def decompressed(pieces: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    """Yield the decoded body, or raise `OverLimit` or `Undecodable`.

    Unknown encodings are skipped.
    """
    names = (each.strip() for each in reversed(encoding.lower().split(",")))
    layers = [_DECODERS[name] for name in names if name in _DECODERS]
    if len(layers) > _MOST_LAYERS:
        raise Undecodable(f"the body is compressed {len(layers)} times over")
    pieces = _bounded(pieces)
    for decode in layers:
        pieces = _bounded(decode(pieces))
    try:
        yield from pieces
    except (zlib.error, brotli.error, zstandard.ZstdError) as error:
        raise Undecodable(f"the body can't be decompressed: {error}") from None


def recorded_text(pieces: Sequence[bytes], encoding: str) -> str:
    """Return the text to record for a body. One that can't be decompressed is kept as it came."""
    try:
        content = b"".join(decompressed(pieces, encoding))
    except OverLimit:
        return limits.LEFT_OUT
    except Undecodable:
        content = b"".join(pieces)
    return aws_events.as_text(content)


def _bounded(pieces: Iterable[bytes]) -> Iterator[bytes]:
    size = 0
    for piece in filter(None, pieces):
        if (size := size + len(piece)) > limits.BODY:
            raise OverLimit(limits.too_large("a body", limits.BODY))
        yield piece


def zstd_file(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Yield a file's content, and raise `EOFError` if it is cut short, which zstd does not."""
    start = zstandard.ZstdDecompressor(max_window_size=1 << 31).decompressobj
    if not (yield from _in_steps(pieces, start, 1 << 10)):
        raise EOFError("the file ends inside a zstd frame")


def _in_steps(
    pieces: Iterable[bytes], start: Callable[[], Any], step: int
) -> Generator[bytes, None, bool]:
    """Decode `step` bytes at a time, and return whether the last frame was whole.

    The caller picks a step that can't expand beyond 32 MB.
    """
    decoder = start()
    for piece in pieces:
        for at in range(0, len(piece), step):
            rest = piece[at : at + step]
            while rest:
                if decoder.eof:  # another member or frame follows
                    decoder = start()
                yield decoder.decompress(rest)
                rest = decoder.unused_data if decoder.eof else b""
    return bool(decoder.eof)


def _gzip(pieces: Iterator[bytes]) -> Iterator[bytes]:
    return _in_steps(pieces, lambda: zlib.decompressobj(zlib.MAX_WBITS | 16), 16 << 10)


def _deflate(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """Decode deflate with or without zlib's header, whose first byte ends in the hex digit 8."""
    first = next(pieces, b"")
    bits = zlib.MAX_WBITS if first and first[0] & 15 == 8 else -zlib.MAX_WBITS
    yield from _in_steps(chain([first], pieces), lambda: zlib.decompressobj(bits), 16 << 10)


def _zstd(pieces: Iterator[bytes]) -> Iterator[bytes]:
    return _in_steps(pieces, zstandard.ZstdDecompressor().decompressobj, 1 << 10)


def _brotli(pieces: Iterator[bytes]) -> Iterator[bytes]:
    decoder = brotli.Decompressor()
    for piece in pieces:
        yield decoder.process(piece, output_buffer_limit=1 << 20)
        while not decoder.is_finished() and (
            more := decoder.process(b"", output_buffer_limit=1 << 20)
        ):
            yield more


_DECODERS = {"gzip": _gzip, "deflate": _deflate, "zstd": _zstd, "br": _brotli}
