"""One or several files as a log: reader, deduplication, pairing and ordering, at any size."""

import pickle
import sqlite3
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from itertools import chain, count, islice
from pathlib import Path

from replay import limits
from replay.errors import InfrastructureError, InputError
from replay.model import JSON, Exchange, Recording, Where
from replay.readers import interactions, ordering
from replay.readers.bodies import Inflater
from replay.readers.entries import Batch, Entry, Found, LineReader, digest_of, found_in, read_block
from replay.readers.evidence import Evidence, is_foreign, read_evidence
from replay.readers.logged_calls import cut_line
from replay.readers.pairing import TooLate, paired
from replay.readers.records import Record, not_json
from replay.readers.sources import Copy, Source
from replay.readers.workers import Workers, may_hold_a_key

SHORT = 1000
"""A log with fewer records goes straight to the index."""
WINDOW = 16 << 20
"""How many bytes of entries wait for their responses, and how many for lines that are late."""
_WINDOW_OF_INDEX = 200 << 20
"""Half an exchange is much smaller than it counts for, so this is 100,000 of them."""
_MOST_SECRETS = 2000
_TOO_FEW_FOR_ROWS = 10
"""Among so few requests, hardly any is like an earlier one, so rows would save nothing."""


class _File:
    """The records of one file, which can be gone through again and looked up by their entries."""

    def __init__(self, name: str, evidence: Evidence, source: Source | None, joins: bool) -> None:
        self.name, self.evidence, self.source, self._joins = name, evidence, source, joins
        self.foreign = self.any_entry = False
        self.damage: str | None = None
        self.cut_at: int | None = None
        """The number of its last line, if that is cut short."""
        self._lines = LineReader(name)
        self._records, self._inflater = iter(evidence.records), Inflater()
        self._kept: list[tuple[list[Found], bytes | None]] = []
        self.copy = Copy()
        self._ends = array("q", [0])
        """Where each record ends in `copy`, if they are too many to be `_kept`."""

    def batches(self, workers: Workers, say: Callable[[str], None]) -> Iterator[Batch]:
        """Yield its entries, and then set `damage` or `cut_at`. What precedes damage counts."""
        first, faults, is_last = (0, ""), 0, False
        try:
            with limits.naming(self.name):
                read = self._by_lines(workers, say) if self.evidence.by_lines else self._listed()
                for batch in read:
                    if batch.faults and not faults:
                        first, is_last = batch.faults[0], batch.faults[0][0] >= batch.last_word
                    elif batch.faults or batch.newlines or batch.entries:
                        is_last = False
                    faults += len(batch.faults)
                    self.any_entry |= bool(batch.entries)
                    yield batch
        except InputError as error:
            self.damage, self._records = str(error), iter(())
        if self.source:
            self.damage = self.damage or self.source.damage
        if self.damage or not faults or (self.foreign and not self.any_entry):
            return
        if is_last and self.any_entry and first[1] != limits.TOO_DEEP:
            self.cut_at = first[0]
        else:
            self.damage = not_json(self.name, *first, faults)

    def found(self, entry: Entry) -> Found:
        if self.source and self.evidence.by_lines:
            found = self._lines.read(self.source.at(entry.offset, entry.length), entry.first, [])
        else:
            found = self._record(entry.offset)[0]
        if entry.nth >= len(found):
            raise InputError(f"{self.name}: this file changed while it was being read")
        return found[entry.nth]

    def _by_lines(self, workers: Workers, say: Callable[[str], None]) -> Iterator[Batch]:
        source = self.source
        assert source
        workers = Workers() if source.small else workers
        step, before = partial(read_block, digests=self._joins), 0
        total = f" of {source.size >> 20:,}" if source.size else ""
        for block, batch in workers.map(
            step, source.blocks(by_range=workers.local), may_hold_a_key
        ):
            for entry in batch.entries:
                entry.first += before
                entry.line = entry.line and entry.line + before
            batch.faults = [(line + before, fault) for line, fault in batch.faults]
            batch.last_word += before
            yield batch
            before += batch.newlines
            if not source.small:
                say(f"reading {self.name}: {(block.offset + block.size) >> 20:,}{total} MB")

    def _listed(self) -> Iterator[Batch]:
        records = self.evidence.records
        few = isinstance(records, Sequence) and len(records) <= _TOO_FEW_FOR_ROWS
        for number in count():
            if number == len(self._kept) + len(self._ends) - 1 and not self._keep_next():
                break
            batch, (found, digest) = Batch(with_rows=self._joins or not few), self._record(number)
            batch.add((Entry(number, nth=nth), each, digest) for nth, each in enumerate(found))
            yield batch
        yield Batch(faults=self.evidence.faults, last_word=self.evidence.last_word)

    def _keep_next(self) -> bool:
        if (record := next(self._records, None)) is None:
            return False
        data = record.data if isinstance(record, Record) else None
        digest = digest_of(data) if self._joins and data else None
        if isinstance(self.evidence.records, Sequence):
            self._kept.append((found_in(record, self._inflater), digest))
        else:
            self.copy.append(pickle.dumps((found_in(record, Inflater()), digest)))
            self._ends.append(self.copy.size)
        return True

    def _record(self, number: int) -> tuple[list[Found], bytes | None]:
        if self._kept:
            return self._kept[number]
        start, end = self._ends[number : number + 2]
        found, digest = pickle.loads(self.copy.read(start, end - start))
        return found, digest


class Log(ExitStack):
    def __init__(
        self,
        workers: Workers | None = None,
        say: Callable[[str], None] = lambda _: None,
        *,
        joins: bool = False,
    ) -> None:
        """`say` is told how far the reading is. If the log `joins` files, they may overlap."""
        super().__init__()
        self._workers, self._say, self.joins = workers or Workers(), say, joins
        self._files: list[_File] = []
        self._spoken: dict[str, str] = {}
        self._loaded: tuple[Entry, Exchange] | None = None
        self.indexed = joins
        """Whether all of it is read before its first entry is given. Set it after `TooLate`."""
        self._window: ordering.Window | None = None
        self.secrets: dict[str, None] = {}
        """The first credentials that were seen in its headers and URLs."""

    def open(self, path: Path) -> None:
        """Add a file. Raise `InputError` if none of it can be read."""
        with limits.naming(path):
            source = self.enter_context(Source(path))
            evidence = read_evidence(source)
        file = self.add(source.name, evidence, source)
        file.foreign = bool(evidence.by_lines or evidence.faults) and is_foreign(source)
        source.release()

    def add(self, name: str, evidence: Evidence, source: Source | None = None) -> _File:
        self._files.append(file := _File(name, evidence, source, self.joins))
        file.damage = source.damage if source else None
        self.callback(file.copy.close)
        return file

    @property
    def cassette(self) -> Recording | None:
        """The cassette of our own, if that is all of the log."""
        return self._files[0].evidence.cassette if len(self._files) == 1 else None

    @property
    def cassettes(self) -> dict[str, Recording]:
        """The cassettes of our own among its files, by name."""
        return {each.name: each.evidence.cassette for each in self._files if each.evidence.cassette}

    @property
    def guessed_order(self) -> bool:
        """Whether requests with equal times were left as they were, unlike in the index."""
        return not self.indexed and bool(self._window and self._window.has_ties)

    @property
    def is_recording(self) -> bool:
        return any(each.evidence.is_recording for each in self._files)

    @property
    def without_traffic(self) -> list[str]:
        """The names of the files that turned out to be no recording or log of traffic."""
        files = (each for each in self._files if not (each.any_entry or each.damage))
        return [e.name for e in files if not (e.evidence.cassette or e.evidence.is_recording)]

    @property
    def damage(self) -> list[str]:
        """The errors for the parts that could not be read."""
        return [each.damage for each in self._files if each.damage]

    @property
    def provenance(self) -> dict[str, JSON]:
        """What is missing from any of the files. A cassette says that in a flag."""
        facts = (fact for each in self.cassettes.values() for fact in each.provenance.items())
        provenance: dict[str, JSON] = {name: value for name, value in facts if value is True}
        if cut := next((each for each in self._files if each.cut_at), None):
            provenance["cut_short_at_line"] = cut.cut_at
            if len(self._files) > 1:
                provenance["cut_short_in"] = cut.name
        return provenance

    def cut_lines(self) -> list[Exchange]:
        """Return an unread exchange for each file that has been seen to end in mid-line."""
        return [cut_line(each.name, each.cut_at) for each in self._files if each.cut_at]

    def entries(self) -> Iterator[Entry]:
        """Yield an entry for each exchange, in order. Raise `TooLate` if it needs the index."""
        self._spoken.clear()
        self._loaded = None
        for entry in self._ordered():
            if entry.spoken:
                self._spoken |= entry.spoken
            if entry.history or self.exchange(entry, 0).url:
                yield entry

    def where(self, entry: Entry) -> Where:
        return Where(self._files[entry.file].name, entry.line, entry.request_id, entry.time)

    def exchange(self, entry: Entry, moment: int) -> Exchange:
        """Read an entry's exchange again. `moment` is its position in the log."""
        if not (self._loaded and self._loaded[0] is entry):
            route = interactions.at_usual_route if entry.history else interactions.routed
            self._loaded = entry, route(self._unrouted(entry), self._spoken)
        return replace(self._loaded[1], started=moment, ended=moment)

    def recording(self) -> Recording:
        """Collect all the exchanges in memory."""
        if self.cassette:
            return self.cassette
        while True:
            try:
                exchanges = [self.exchange(each, at) for at, each in enumerate(self.entries())]
                break
            except TooLate:
                self.indexed = True
        if self.is_recording and not exchanges:  # a recording all the same, of gRPC perhaps
            exchanges.append(Exchange("", "", where=Where(self._files[0].name)))
        for at, each in enumerate(self.cut_lines(), len(exchanges)):
            exchanges.append(replace(each, started=at, ended=at))
        return Recording("cassette", self.provenance, tuple(exchanges))

    def _ordered(self) -> Iterator[Entry]:
        files = [self._lines(number) for number in range(len(self._files))]
        if not self.joins and self._files[0].evidence.in_order:
            self.indexed = True
            return self._whole(paired(files[0], _WINDOW_OF_INDEX))
        if not self.indexed:
            beginning = list(islice(files[0], SHORT))
            files[0] = chain(beginning, files[0])
            if len(beginning) == SHORT:
                pairs = paired(_oldest_first(files[0]), WINDOW, strict=True)
                self._window = ordering.Window(WINDOW)
                return self._window.in_order(self._whole(pairs))
            self.indexed = True
        return self._through_index(files)

    def _through_index(self, files: list[Iterator[Entry]]) -> Iterator[Entry]:
        def load(entry: Entry) -> Exchange:
            return interactions.routed(self._unrouted(entry), {})

        try:
            with closing(ordering.Index()) as index:
                pairs = self._whole(paired(index.oldest_first(files), _WINDOW_OF_INDEX))
                for done, entry in enumerate(index.in_order(pairs, load), 1):
                    if not done % SHORT:
                        self._say(f"judging in order of time: {done:,} of {index.count:,} requests")
                    yield entry
        except sqlite3.OperationalError as error:
            problem = f"can't keep an index in the temporary folder: {error}"
            raise InfrastructureError(problem) from None

    def _lines(self, number: int) -> Iterator[Entry]:
        for batch in self._files[number].batches(self._workers, self._say):
            self._note(batch.secrets)
            for entry in batch.entries:
                entry.file = number
            yield from batch.entries

    def _whole(self, pairs: Iterable[Entry]) -> Iterator[Entry]:
        """Fill in the entries of exchanges that were logged in two halves."""
        for entry in pairs:
            if entry.half:
                (batch := Batch()).describe([(entry, self._unrouted(entry))])
                self._note(batch.secrets)
            yield entry

    def _note(self, secrets: Iterable[str]) -> None:
        for each in secrets:
            if len(self.secrets) < _MOST_SECRETS:
                self.secrets[each] = None

    def _unrouted(self, entry: Entry) -> Exchange:
        exchange, _, request, response = self._files[entry.file].found(entry)
        if entry.response:
            response = self._files[entry.response.file].found(entry.response).response
        return exchange or interactions.exchange_of(request, response, Inflater())


def _oldest_first(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Yield a file's lines as they are, and raise `TooLate` if they were to be turned round."""
    stamps = ordering.Trend()
    for entry in entries:
        stamps.see(entry.stamp)
        yield entry
    if stamps.newest_first:
        raise TooLate
