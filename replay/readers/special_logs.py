"""The logs that have a reader of their own: LiteLLM's, traces, and agents' stored conversations."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from replay.model import JSON, Exchange
from replay.readers.litellm import read_payload
from replay.readers.records import Record
from replay.readers.spans import read_spans
from replay.readers.stored import claude_code, codex, pi

StoreReader = Callable[[Sequence[Record]], Iterator[Exchange]]


def exchanges_in(record: Record) -> list[Exchange] | None:
    """Return the exchanges in a LiteLLM payload or in spans, and None for any other record."""
    found = read_payload(record)
    return read_spans(record) if found is None else found


def store_reader(line: JSON) -> StoreReader | None:
    """Return the reader of the stored conversation that has this line, if it is of one.

    The reader takes all the file's records from that line on.
    """
    if isinstance(line, dict) and isinstance(line.get("type"), str):
        return next((each.read for each in (claude_code, codex, pi) if each.recognises(line)), None)
    return None


def set_aside(records: Iterable[Record], exchanges: list[Exchange]) -> Iterator[Record]:
    """Yield the records that are of none of these logs. Add what the rest hold to `exchanges`."""
    stores: dict[str | None, tuple[StoreReader, list[Record]]] = {}
    for record in records:
        if record.file not in stores and (reader := store_reader(record.data)):
            stores[record.file] = reader, []
        if record.file in stores:
            stores[record.file][1].append(record)
        elif (found := exchanges_in(record)) is None:
            yield record
        else:
            exchanges += found
    for read, lines in stores.values():
        exchanges += read(sorted(lines, key=lambda each: each.line or 0))
