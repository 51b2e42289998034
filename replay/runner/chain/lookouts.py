"""Hops that hopreplay reads for itself, and waits for, since a queue may lag behind the answer."""

import json
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from replay.analysis.shown import Shown
from replay.config.chains import HopSpec
from replay.errors import InfrastructureError
from replay.model import JSON, Message, Snapshot
from replay.runner.chain.rig import Rig
from replay.runner.chain.watch import Watch
from replay.transport.observers import Observer


class Lookout:
    def __init__(self, hop: HopSpec, rig: Rig, names: JSON) -> None:
        """Notes what is there before the scenario, so that an earlier run's rows can't pass."""
        self._hop, self._observe = hop, _observer(hop, rig)
        self._before: list[JSON] = []
        with suppress(InfrastructureError):  # the app may not have made its table yet
            self._before = self._observe(names)

    def report(self, issued: Sequence[Message], names: JSON, watch: Watch) -> str | None:
        """Show `watch` the hop once it holds every call. Returns why it could not be read."""
        # The last answer is owed to no request, so an app need not keep it.
        awaited = [each for each in issued if each.calls or each is not issued[-1]]
        deadline, pause = time.monotonic() + self._hop.wait, 0.02
        while True:
            try:
                shown, trouble = self._read(names), None
            except InfrastructureError as error:
                shown, trouble = [], f"the hop {self._hop.name} can't be read: {error}"
            held = Shown(Snapshot(self._hop.name, each) for each in shown)
            complete = not trouble and all(held.find(message, 0) for message in awaited)
            if complete or time.monotonic() + pause > deadline:
                break
            time.sleep(pause := min(pause * 2, 0.5))
        for messages in shown:
            watch.show(self._hop.name, messages)
        return trouble

    def _read(self, names: JSON) -> list[JSON]:
        """A log's lines are one snapshot each. Rows are one history."""
        records = _added(self._before, self._observe(names))
        return records if self._hop.log or not records else [records]


def _added(before: list[JSON], now: list[JSON]) -> list[JSON]:
    """A store that no longer holds all that it did was made anew, and then all of it is new."""
    old = Counter(json.dumps(each) for each in before)
    added = []
    for record in now:
        if old[key := json.dumps(record)] > 0:
            old[key] -= 1
        else:
            added.append(record)
    return now if old.total() else added


def _observer(hop: HopSpec, rig: Rig) -> Observer:
    # Imported here, so that a chain without a SQL hop does not load SQLAlchemy.
    if hop.sql:
        from replay.transport.observers.sql import query_observer

        return query_observer(rig.fill(hop.sql.url), hop.sql.query, rig.root)
    if hop.log:
        from replay.transport.observers.log import log_observer

        return log_observer(rig.root / rig.fill(hop.log.path), hop.log.where, hop.log.key)
    from replay.transport.observers.command import command_observer

    return command_observer([rig.fill(word) for word in hop.command or ()], rig.root, rig.env())
