"""Hops that hopreplay reads itself. It polls them, since a queue may lag behind the answer."""

import json
import re
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from replay.config.endpoints import HopSpec
from replay.dialects import MALFORMED
from replay.errors import InfrastructureError
from replay.model import JSON, Message, Snapshot
from replay.processes.process import Process
from replay.runner.chain.collector import Collector, Observer
from replay.runner.chain.running_chain import RunningChain
from replay.tracking.chain import HopSnapshots
from replay.wire import shapes


def log_observer(path: Path, where: Mapping[str, JSON], key: str | None) -> Observer:
    """Return an observer of the lines written from now on. It skips lines that are not JSON."""
    start = path.stat().st_size if path.is_file() else 0
    old_tail = _before(path, start)

    def observe(names: Mapping[str, JSON]) -> list[JSON]:
        try:
            with path.open("rb") as file:
                file.seek(start if _before(path, start) == old_tail else 0)  # rotated, or rewritten
                lines = file.read().split(b"\n")
        except OSError as error:
            raise InfrastructureError(f"{path}: {error.strerror}") from None
        records = []
        for line in lines:
            try:
                record = json.loads(line)
            except MALFORMED:
                continue
            if all(shapes.at(record, name) == value for name, value in where.items()):
                records.append(shapes.at(record, key) if key else record)
        return [record for record in records if record is not None]

    return observe


def _before(path: Path, offset: int) -> bytes:
    if not offset:
        return b""
    with path.open("rb") as file:
        file.seek(max(0, offset - 65536))
        return file.read(min(offset, 65536))


_SECONDS = 30


def command_observer(command: Sequence[str], root: Path, env: Mapping[str, str | None]) -> Observer:
    def observe(names: Mapping[str, JSON]) -> list[JSON]:
        words = [_filled(word, names) for word in command]
        told = {f"HOPREPLAY_{name.upper()}": str(value) for name, value in names.items()}
        with TemporaryFile() as out, Process(words, root, {**env, **told}, stdout=out) as process:
            if (status := process.wait(_SECONDS)) != 0:
                outcome = f"ran over {_SECONDS} s" if status is None else f"exited with {status}"
                raise InfrastructureError(f"its command {outcome}\n{process.last_lines(3)}".strip())
            out.seek(0)
            return _records(out.read().decode("utf-8-sig", "replace"))

    return observe


def _filled(word: str, names: Mapping[str, JSON]) -> str:
    """Fill in a word of the command. It may be a shell script, so unsafe values are refused."""

    def value(match: re.Match[str]) -> str:
        text = str(names[match[1]])
        if not re.fullmatch(r"([\w][\w.:@+=/-]*)?", text):
            variable = f"HOPREPLAY_{match[1].upper()}"
            raise InfrastructureError(f"{match[0]} is unsafe in a command here: use ${variable}")
        return text

    return re.sub(r"\{(conversation|scenario|call_id)\}", value, word)


def _records(text: str) -> list[JSON]:
    """Parse the output. Text that is not JSON is kept as it is, and leaves the hop inconclusive."""
    for documents in ([text], text.split("\n")):
        try:
            found = [json.loads(each) for each in documents if each.strip()]
        except (RecursionError, ValueError):
            continue
        return found[0] if len(found) == 1 and isinstance(found[0], list) else found
    return [text]


class PolledHop:
    def __init__(self, hop: HopSpec, running: RunningChain, names: JSON) -> None:
        """Note what the hop already holds, so that an earlier run's rows are ignored."""
        self._hop, self._observe = hop, _observer(hop, running)
        self._before: list[JSON] = []
        with suppress(InfrastructureError):  # the app may not have made its table yet
            self._before = self._observe(names)

    def report(self, issued: Sequence[Message], names: JSON, collector: Collector) -> str | None:
        """Give `collector` the hop's records once it has caught up, and return any error's text."""
        # No request sends the last answer back, so an app need not store it.
        awaited = [each for each in issued if each.calls or each is not issued[-1]]
        traffic = "".join(each.request + each.response for each in collector.seen()[0])
        deadline, pause = time.monotonic() + self._hop.wait, 0.01
        while True:
            try:
                shown, trouble = self._read(names, traffic), None
            except InfrastructureError as error:
                shown, trouble = [], f"the hop {self._hop.name} can't be read: {error}"
            held = HopSnapshots(Snapshot(self._hop.name, each) for each in shown)
            left = deadline - time.monotonic()
            if left <= 0 or (not trouble and all(_is_whole(held, each) for each in awaited)):
                break
            time.sleep(min(pause := min(pause * 2, 0.5), left))
        for messages in shown:
            collector.show(self._hop.name, messages)
        return trouble

    def _read(self, names: JSON, traffic: str) -> list[JSON]:
        """Return the new snapshots: one for each line of a log, or one for all rows together."""
        added = _added(self._before, self._observe(names))
        records = [each for each in added if not _is_foreign(each, traffic)]
        return records if self._hop.log or not records else [records]


def _is_whole(shown: HopSnapshots, issued: Message) -> bool:
    """Whether the hop holds the message with its state, which may be written later than the row."""
    held = shown.find(issued, 0)
    if held is None or held.message is None:
        return False
    texts = [leaf.text or "" for each in held.history.messages for leaf in shapes.leaves(each.raw)]
    return all(any((value.text or "") in text for text in texts) for value in issued.state)


def _call_ids(record: JSON) -> set[str]:
    messages = shapes.read_messages(record)
    made = {call.id for message in messages for call in message.calls}
    return made.union(*(message.answers for message in messages)) - {""}


def _is_foreign(record: JSON, traffic: str) -> bool:
    """Whether a record is from another run of the scenario, which only its call ids show."""
    ids = _call_ids(record)
    return bool(ids) and not any(each in traffic for each in ids)


def _added(before: list[JSON], now: list[JSON]) -> list[JSON]:
    """Return the new records. If every old call is gone, the store was reset and all are new."""
    old_calls = {id_ for record in before for id_ in _call_ids(record)}
    if old_calls and all(old_calls.isdisjoint(_call_ids(record)) for record in now):
        return now
    old = Counter(json.dumps(each) for each in before)
    added = []
    for record in now:
        if old[key := json.dumps(record)] > 0:
            old[key] -= 1
        else:
            added.append(record)
    return added


def _observer(hop: HopSpec, running: RunningChain) -> Observer:
    # Imported here, so that a chain without a SQL hop does not load SQLAlchemy.
    if hop.sql:
        from replay.runner.chain.sql_hop import query_observer

        return query_observer(running.fill(hop.sql.url), hop.sql.query, running.root)
    if hop.log:
        return log_observer(running.root / running.fill(hop.log.path), hop.log.where, hop.log.key)

    return command_observer(
        [running.fill(word) for word in hop.command or ()], running.root, running.env()
    )
