"""A file or standard input as UTF-8 bytes that can be read again, however it is compressed."""

import codecs
import gzip
import json
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, Any, NamedTuple

import zstandard

from replay import limits
from replay.errors import InputError
from replay.files.encrypted_scratch import EncryptedScratch

STDIN = Path("-")
HEAD = 8 << 20
"""How much is read to tell what a file is. One that ends within it is small."""
BLOCK = 1 << 20
_ZSTD_STEP = 1 << 10
"""So many bytes can't expand beyond 32 MB."""
_COMPRESSIONS = {
    "gzip": (b"\x1f\x8b",),
    "zstd": (b"\x28\xb5\x2f\xfd", b"\x50\x2a\x4d\x18"),
    "xz": (b"\xfd7zX",),
    "bzip2": tuple(b"BZh%d" % level for level in range(1, 10)),
}
"""The bytes with which each kind of file may begin."""


class Block(NamedTuple):
    """Whole records. Without `content`, they are still to be read from the file `path`."""

    offset: int
    size: int
    content: bytes | None = None
    path: str = ""

    def read(self) -> bytes:
        if self.content is not None:
            return self.content
        with Path(self.path).open("rb") as file:
            file.seek(self.offset)
            return file.read(self.size)


class Source(ExitStack):
    """An open input. It raises `InputError` if it can't be read or decompressed."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path, self.name = path, str(path)
        self.compressed = ""
        """The name of its compression, if it has one."""
        self._hole = False
        """Whether it has a run of NULs, as a log has that was emptied while it was open."""
        self._copy: EncryptedScratch | None = None
        self._spool: EncryptedScratch | None = None
        self._convert: Callable[[Iterator[bytes]], Iterator[bytes]] = iter
        self._rest: Iterator[bytes] | None = self._decompressed()
        pieces, size = [], 0
        while size <= HEAD and (piece := next(self._rest, b"")):
            pieces.append(piece)
            size += len(piece)
        self.head, self.small = b"".join(pieces), size <= HEAD
        self.encoding = json.detect_encoding(self.head)
        self._piped = path == STDIN or not path.is_file()
        as_stored = not (self._piped or self.compressed or self._hole)
        self.plain = as_stored and self.encoding.startswith("utf-8")
        """Whether an offset in its text is an offset in its file."""
        self.size = path.stat().st_size if self.plain else None

    def rewrite(self, convert: Callable[[Iterator[bytes]], Iterator[bytes]]) -> None:
        """From now on, `blocks` and `at` give what `convert` makes of the text."""
        self._convert, self.plain, self.size = convert, False, None

    def release(self) -> None:
        """Give up the open file and most of `head`, unless they can't be had again."""
        if not self._piped:
            self.head, self.small, self._rest = self.head[:4096], False, None

    def content(self) -> Iterator[bytes]:
        """Yield the decompressed bytes. A pipe gives them only once."""
        rest, self._rest = self._rest, None
        return chain([self.head], rest) if rest else self._decompressed()

    def blocks(self, start: bytes, *, by_range: bool = False) -> Iterator[Block]:
        """Yield the text in blocks, cut only where a record begins with `start` on a new line."""
        mark = b"\n" + start
        if self.plain:
            yield from self._ranges(mark, by_range)
            return
        offset, held = 0, bytearray()
        for piece in self._text():
            searched = max(len(held) - 1, 0)
            held += piece
            if cut := held.rfind(mark, searched) + 1:
                yield Block(offset, cut, bytes(memoryview(held)[:cut]))
                offset, held = offset + cut, held[cut:]
            self._require_small(len(held))
        yield Block(offset, len(held), bytes(held))

    def at(self, offset: int, size: int) -> bytes:
        """Return a stretch of the text. Unless the file is plain, that needs a temporary copy."""
        if self.plain:
            return Block(offset, size, None, self.name).read()
        if self._copy is None:
            self._copy = self.enter_context(closing(EncryptedScratch()))
            for piece in self._text():
                self._copy.append(piece)
        return self._copy.read(offset, size)

    def _ranges(self, mark: bytes, by_range: bool) -> Iterator[Block]:
        offset, path = 3 * (self.encoding == "utf-8-sig"), str(self.path.resolve())
        with self._as_input_errors(), self.path.open("rb") as file:
            while offset < (size := self.size or 0):
                end = file.seek(offset + BLOCK)
                while end < size and (found := (piece := file.read(1 << 16)).find(mark)) < 0:
                    end = file.seek(end + len(piece) - 1) if len(piece) > 1 else size
                    self._require_small(end - offset - BLOCK)
                end = min(end + found + 1, size) if end < size else size
                block = Block(offset, end - offset, None, path)
                yield block if by_range else block._replace(content=block.read())
                offset = end

    def _require_small(self, size: int) -> None:
        if size > limits.FILE:
            raise InputError(limits.too_large(f"{self.name}: one record", limits.FILE))

    def _text(self) -> Iterator[bytes]:
        pieces = self._spooled() if self._piped and not self.small else self._again()
        if self.encoding != "utf-8":
            pieces = (each.encode() for each in codecs.iterdecode(pieces, self.encoding, "replace"))
        return self._convert(pieces)

    def _again(self) -> Iterator[bytes]:
        return iter([self.head]) if self.small else self.content()

    def _spooled(self) -> Iterator[bytes]:
        """Yield a pipe's text from its start, keeping what has passed in a temporary file."""
        yield self.head
        self._spool, at = self._spool or self.enter_context(closing(EncryptedScratch())), 0
        while size := int.from_bytes(self._spool.read(at, 4)):
            yield zstandard.decompress(self._spool.read(at + 4, size))
            at += 4 + size
        compress = zstandard.ZstdCompressor(level=-1).compress
        while self._rest and (piece := next(self._rest, b"")):
            self._spool.append(len(packed := compress(piece)).to_bytes(4) + packed)
            yield piece

    def _decompressed(self) -> Iterator[bytes]:
        with self._as_input_errors(), ExitStack() as stack:
            if self.path == STDIN and sys.stdin is None:
                raise InputError("standard input is closed")
            opened = self.path != STDIN and stack.enter_context(self.path.open("rb"))
            file = _Peeked(opened or sys.stdin.buffer)
            kinds = (name for name, marks in _COMPRESSIONS.items() if file.first.startswith(marks))
            self.compressed = next(kinds, "")
            for piece in _pieces(file, self.compressed):
                self._hole = self._hole or piece.startswith(bytes(4))
                yield piece.replace(b"\0", b" ") if self._hole else piece

    @contextmanager
    def _as_input_errors(self) -> Iterator[None]:
        try:
            yield
        except ImportError as error:
            lacking = f"this Python was built without {error.name}, so decompress the file first"
            raise InputError(f"{self.name}: {lacking}") from None
        except (OSError, EOFError, zlib.error, zstandard.ZstdError) as error:
            damaged = f"this {self.compressed} file is damaged or cut short"
            raise InputError(f"{self.name}: {getattr(error, 'strerror', '') or damaged}") from None


def _pieces(file: Any, compression: str) -> Iterator[bytes]:
    """Yield the content. `bz2` and `lzma` are imported late, since a Python may lack them."""
    match compression:
        case "gzip":
            yield from _blocks(gzip.GzipFile(fileobj=file, mode="rb"))
        case "zstd":
            yield from _zstd_frames(_blocks(file))
        case "bzip2":
            import bz2

            yield from _blocks(bz2.BZ2File(file))
        case "xz":
            import lzma

            try:
                with lzma.LZMAFile(file) as opened:
                    yield from _blocks(opened)
            except lzma.LZMAError:
                raise EOFError from None
        case _:
            yield from _blocks(file)


def _blocks(file: Any) -> Iterator[bytes]:
    return iter(partial(file.read, BLOCK), b"")


def _zstd_frames(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """Decompress zstd, and raise if it is cut short, which the library's reader does not."""
    start = zstandard.ZstdDecompressor(max_window_size=1 << 31).decompressobj
    decoder, held = start(), bytearray()
    for piece in pieces:
        for at in range(0, len(piece), _ZSTD_STEP):
            rest = piece[at : at + _ZSTD_STEP]
            while rest:
                decoder = start() if decoder.eof else decoder
                held += decoder.decompress(rest)
                rest = decoder.unused_data if decoder.eof else b""
                while len(held) >= BLOCK:
                    yield bytes(held[:BLOCK])
                    del held[:BLOCK]
    yield from [bytes(held)] * bool(held)
    if not decoder.eof:
        raise zstandard.ZstdError


class _Peeked:
    """A file whose first bytes have been looked at."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.first = self._unread = file.read(4)

    def read(self, size: int) -> bytes:
        given, self._unread = self._unread[:size], self._unread[size:]
        return given + self._file.read(size - len(given))
