"""One or several files of lines, as the records of one log."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from replay import limits
from replay.errors import InputError
from replay.model import JSON, Exchange
from replay.readers import interactions
from replay.readers.bodies import Inflater
from replay.readers.folders import NO_LOGS, suffix_of
from replay.readers.logged_calls import cut_line
from replay.readers.records import Record, not_json
from replay.readers.special_logs import store_reader
from replay.readers.streaming.blocks import Line, may_hold_a_key, read_block, records_of
from replay.readers.streaming.from_text import NUMBERED, numbered_records
from replay.readers.streaming.sources import Source
from replay.readers.streaming.workers import Workers
from replay.readers.text import is_text
from replay.readers.unknown_layouts import unread_call

Pair = tuple[Line | None, Line | None]
_SAMPLE = 50


def record_start(source: Source) -> bytes | None:
    """Return what each record's line begins with, or None if the file can only be read whole."""
    if suffix_of(source.path) in NO_LOGS:
        return None
    if is_text(head := source.head.decode(source.encoding, "replace"), suffix_of(source.path)):
        return NUMBERED
    pieces = f"\n{head}".split("\n{", _SAMPLE)[1:_SAMPLE]
    lines = []
    for piece in pieces:
        with suppress(ValueError, RecursionError):
            lines.append(json.loads("{" + piece))
    if any(map(store_reader, lines)):  # its reader needs all of it
        return None
    return b"{" if lines and len(pieces) > 1 else None


class Log:
    def __init__(
        self,
        sources: Sequence[tuple[Source, bytes]],
        workers: Workers,
        say: Callable[[str], None],
        *,
        joins: bool = False,
    ) -> None:
        """Each source comes with its `record_start`. `say` is told how far the reading is."""
        self.sources, self._workers, self.say = sources, workers, say
        self.joins = joins
        for source, start in sources:
            if start == NUMBERED:
                source.rewrite(numbered_records)
        self._damage: dict[int, str] = {}
        self.over_limit: str | None = None
        """The error for the first body that is over a limit."""
        self._cut: dict[int, int] = {}
        self._loaded: tuple[object, list[Record | Exchange]] = None, []

    @property
    def damage(self) -> list[str]:
        """The errors for the lines that could not be read."""
        return [*self._damage.values(), *filter(None, [self.over_limit])]

    def cut_lines(self) -> Iterator[Exchange]:
        """Yield an unread exchange for each file that has been seen to end in mid-line."""
        yield from (cut_line(self.sources[at][0].name, line) for at, line in self._cut.items())

    @property
    def provenance(self) -> dict[str, JSON]:
        for number, line in self._cut.items():
            name = {"cut_short_in": self.sources[number][0].name} if self.sources[1:] else {}
            return {"cut_short_at_line": line, **name}
        return {}

    def lines(self, number: int, *, indexing: bool = False) -> Iterator[Line]:
        """Yield the records of one file. What comes before a damaged stretch of it is kept."""
        (source, start), before = self.sources[number], 0
        faults, first, is_last = Counter[str](), (0, ""), False
        blocks = source.blocks(start, by_range=self._workers.local)
        step = partial(read_block, start=start, indexing=indexing)
        try:
            for block, batch in self._workers.map(step, blocks, may_hold_a_key):
                for line in batch.lines:
                    line.first, line.source = line.first + before, number
                    if not (indexing or source.plain or (line.read and line.read.exchange)):
                        at = line.offset - block.offset
                        line.text = block.read()[at : at + line.length]
                        line.size += line.length
                    yield line
                is_last = is_last and not (batch.faults or block.read().strip())
                if batch.faults and not faults:
                    first = before + batch.faults[0][0], batch.faults[0][1]
                    is_last = batch.faults[0][0] >= batch.last_word
                faults.update(fault for _, fault in batch.faults)
                before += batch.newlines * (start != NUMBERED)
                total = f" of {source.size >> 20:,}" if source.size else ""
                done = f"{(block.offset + block.size) >> 20:,}{total} MB"
                self.say(f"{'indexing' if indexing else 'reading'} {source.name}: {done}")
        except InputError as error:
            named = str(error).startswith(source.name)
            self._damage[number] = str(error) if named else f"{source.name}: {error}"
            return
        if is_last and first[1] != limits.TOO_DEEP:
            self._cut[number] = first[0]
        elif faults:
            self._damage[number] = not_json(source.name, *first, faults.total())

    def exchange(self, pair: Pair) -> Exchange:
        """Read a pair's lines again, and return its whole exchange."""
        inflater, (asks, answers) = Inflater(), pair
        request = response = None
        for line in filter(None, pair[: 1 if asks is answers else 2]):
            if isinstance(record := self._record(line), Exchange):
                return record
            sides = interactions.sides(record, inflater)
            if not any(sides) and (call := unread_call(record)):
                return call
            request = sides[0] if line is asks else request
            response = sides[1] if line is answers else response
        return interactions.exchange_of(request, response, inflater)

    def placed(self, exchange: Exchange, line: Line, moment: int) -> Exchange:
        """Return an exchange from `read_block` with its file, its line and its position."""
        number = None if line.below is None else line.first + line.below
        where = replace(exchange.where, file=self.sources[line.source][0].name, line=number)
        return replace(exchange, where=where, started=moment, ended=moment)

    def _record(self, line: Line) -> Record | Exchange:
        source, start = self.sources[line.source]
        if self._loaded[0] != (place := (line.source, line.offset)):
            text = line.text or source.at(line.offset, line.length)
            self._loaded = place, list(records_of(text, start, line.first, []))
        if line.nth >= len(self._loaded[1]):
            raise InputError(f"{source.name}: this file changed while it was being read")
        return self._loaded[1][line.nth]
