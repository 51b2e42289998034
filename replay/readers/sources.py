"""A file or standard input as UTF-8 bytes that can be read again, however it is compressed."""

import codecs
import gzip
import json
import sys
import zlib
from array import array
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cached_property, lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import IO, Any, NamedTuple

import zstandard

from replay import limits
from replay.errors import InputError
from replay.files.encrypted_scratch import EncryptedScratch
from replay.readers.folders import suffix_of
from replay.wire.compression import zstd_file

STDIN = Path("-")
HEAD = 8 << 20
"""How much is read to tell what a file is. One that ends within it is small."""
BLOCK = 1 << 20
NEXT_RECORD = b"\n{"
_IN_MEMORY = 1 << 20
_PAGE = 1 << 16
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


class Copy:
    """Bytes that can be read again at any offset, though their source can't.

    The first megabyte stays in memory. The rest go to a file, compressed and encrypted.
    """

    def __init__(self) -> None:
        self.size = 0
        self._head, self._tail = bytearray(), bytearray()
        self._scratch: EncryptedScratch | None = None
        self._page_ends = array("q", [0])
        self._page = lru_cache(16)(self._stored_page)

    def append(self, content: bytes) -> None:
        self.size += len(content)
        if len(self._head) < _IN_MEMORY:
            self._head += content
            return
        self._tail += content
        while len(self._tail) >= _PAGE:
            self._scratch = self._scratch or EncryptedScratch()
            self._scratch.append(packed := zstandard.compress(self._tail[:_PAGE], -1))
            self._page_ends.append(self._page_ends[-1] + len(packed))
            del self._tail[:_PAGE]

    def read(self, offset: int, size: int) -> bytes:
        found = self._head[offset : offset + size]
        while (at := offset + len(found)) < min(offset + size, self.size):
            number, start = divmod(at - len(self._head), _PAGE)
            page = self._page(number) if number + 1 < len(self._page_ends) else self._tail
            found += page[start : start + size - len(found)]
        return bytes(found)

    def close(self) -> None:
        self._head.clear()
        if self._scratch:
            self._scratch.close()

    def _stored_page(self, number: int) -> bytes:
        assert self._scratch
        start, end = self._page_ends[number : number + 2]
        return zstandard.decompress(self._scratch.read(start, end - start))


class Source(ExitStack):
    """An open input. It raises `InputError` if none of it can be read or decompressed."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path, self.name, self.suffix = path, str(path), suffix_of(path)
        self.compressed = ""
        """The name of its compression, if it has one."""
        self.damage: str | None = None
        """The error that ended the reading early. What came before it still counts."""
        self._hole = False
        """Whether it has a run of NULs, as a log has that was emptied while it was open."""
        self._rest: Iterator[bytes] | None = self._until_damaged()
        pieces, size = [], 0
        while size <= HEAD and (piece := next(self._rest, b"")):
            pieces.append(piece)
            size += len(piece)
        if self.damage and not pieces:
            raise InputError(self.damage)
        self.head, self._head_size = b"".join(pieces), size
        self.encoding = json.detect_encoding(self.head)
        self._piped = path == STDIN or not path.is_file()
        as_stored = not (self._piped or self.compressed or self._hole)
        self.size = path.stat().st_size if as_stored and self.encoding.startswith("utf-8") else None
        """Its size, if an offset in its text is an offset in its file."""
        self._copy, self._unread = self.enter_context(closing(Copy())), self.text()

    @property
    def small(self) -> bool:
        return self._head_size <= HEAD

    @cached_property
    def beginning(self) -> str:
        return self.head.decode(self.encoding, "replace")

    def release(self) -> None:
        """Give up the open file and `head`, unless they can't be had again."""
        vars(self).pop("beginning", None)
        if not self._piped:
            self.head, self._rest = b"", None

    def content(self) -> Iterator[bytes]:
        """Yield the decompressed bytes. A pipe gives them only once."""
        rest, self._rest = self._rest, None
        return chain([self.head], rest) if rest else self._until_damaged()

    def text(self) -> Iterator[bytes]:
        """Yield the content in UTF-8."""
        if self.encoding == "utf-8":
            yield from self.content()
        else:
            yield from map(str.encode, codecs.iterdecode(self.content(), self.encoding, "replace"))

    def blocks(self, *, by_range: bool = False) -> Iterator[Block]:
        """Yield the text in blocks, cut only before a line that begins with a brace."""
        if self.size is not None:
            yield from self._ranges(self.size, by_range)
            return
        offset, held = 0, bytearray()
        while piece := self._copied(offset + len(held)):
            searched = max(len(held) - 1, 0)
            held += piece
            if cut := held.rfind(NEXT_RECORD, searched) + 1:
                yield Block(offset, cut, bytes(memoryview(held)[:cut]))
                offset, held = offset + cut, held[cut:]
            self._require_small(len(held))
        yield Block(offset, len(held), bytes(held))

    def at(self, offset: int, size: int) -> bytes:
        """Return a stretch of the text that `blocks` has given."""
        if self.size is None:
            return self._copy.read(offset, size)
        with self._as_input_errors():
            return Block(offset, size, None, self.name).read()

    def _copied(self, offset: int) -> bytes:
        """Return the next piece of the text, from the copy if it has passed before."""
        while self._copy.size < offset + BLOCK and (piece := next(filter(None, self._unread), b"")):
            self._copy.append(piece)
        return self._copy.read(offset, BLOCK)

    def _ranges(self, size: int, by_range: bool) -> Iterator[Block]:
        offset = len(codecs.BOM_UTF8) if self.encoding == "utf-8-sig" else 0
        path = str(self.path.resolve())
        with self._as_input_errors(), self.path.open("rb") as file:
            while offset < size:
                end = file.seek(offset + BLOCK)
                while end < size and (found := (piece := file.read(_PAGE)).find(NEXT_RECORD)) < 0:
                    end = file.seek(end + len(piece) - 1) if len(piece) > 1 else size
                    self._require_small(end - offset - BLOCK)
                end = min(end + found + 1, size) if end < size else size
                block = Block(offset, end - offset, None, path)
                yield block if by_range else block._replace(content=block.read())
                offset = end

    def _require_small(self, size: int) -> None:
        if size > limits.FILE:
            raise InputError(limits.too_large(f"{self.name}: one record", limits.FILE))

    def _until_damaged(self) -> Iterator[bytes]:
        try:
            yield from self._decompressed()
        except InputError as error:
            self.damage = str(error)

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
            yield from filter(None, zstd_file(_blocks(file)))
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
    """Yield what each single read gives, so that an error loses nothing before it."""
    return iter(partial(file.read1, _PAGE), b"")


class _Peeked:
    """A file whose first bytes have been looked at."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.first = self._unread = file.read(4)

    def read(self, size: int) -> bytes:
        given, self._unread = self._unread[:size], self._unread[size:]
        return given + self._file.read(size - len(given))

    read1 = read
