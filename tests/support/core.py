"""The one way by which tests reach the tracker, the analysis, the readers and the contracts.

When the core's insides change, this file changes, and the tests stay as they are.
"""

import json

from replay.analysis import Session, judge
from replay.commands.check import (
    StreamOptions,
    check_file,
    check_joined,
    check_paths,
    judge_recorded,
)
from replay.config.contracts import load_contract, scripted_contracts, shipped, shipped_names
from replay.contracts import Contract, violations
from replay.contracts.case import MEANINGS, issues_of
from replay.contracts.choice import choose, chooser
from replay.contracts.contract import fits
from replay.contracts.shared_wordings import shared_words
from replay.contracts.wordings import recognise
from replay.readers import interactions
from replay.readers.evidence import Evidence
from replay.readers.folders import files_in
from replay.readers.log import Log
from replay.readers.traffic import PartlyRead, read_traffic, session_of
from replay.tracking.checks.contract_rules import violations_at
from replay.tracking.fingerprint import is_random
from replay.tracking.likeness import Likeness, is_filler, likeness
from replay.tracking.over_time import MOST_INTERVALS, JumpFinder, TimelineCounter
from replay.tracking.rows import row_of
from replay.tracking.store import TurnStore
from replay.tracking.tracker import Tracker

__all__ = [
    "MEANINGS",
    "MOST_INTERVALS",
    "Contract",
    "Evidence",
    "JumpFinder",
    "Likeness",
    "Log",
    "PartlyRead",
    "Session",
    "StreamOptions",
    "TimelineCounter",
    "Tracker",
    "TurnStore",
    "check_file",
    "check_joined",
    "check_paths",
    "choose",
    "chooser",
    "files_in",
    "fits",
    "interactions",
    "is_filler",
    "is_random",
    "issues_of",
    "judge",
    "judge_recorded",
    "likeness",
    "load_contract",
    "read_traffic",
    "recognise",
    "row_of",
    "scripted_contracts",
    "session_of",
    "shared_words",
    "shipped",
    "shipped_names",
    "violations",
]


def result_of(recording, contracts=()):
    return judge(session_of(recording, contracts))


def result_of_log(path, exchanges):
    """Write the exchanges to `path` as a gateway's log, a second apart, and check that file."""
    with path.open("w", encoding="utf-8") as file:
        for number, each in enumerate(exchanges):
            record = {"time": 1_790_000_000 + number, "url": each.url, "status": each.status}
            record |= {"request": json.loads(each.request), "response": json.loads(each.response)}
            print(json.dumps(record), file=file)
    return check_file(path).result


def findings_as_they_come(exchanges):
    """Return what a live tap would report, which sees one exchange at a time."""
    tracker = Tracker()
    judged = [tracker.observe(each, chooser(shipped(), (), ())) for each in exchanges]
    return [finding for each in judged if each for finding in each.findings]


def coverage_within(most_bytes, exchanges):
    """Return the coverage of a tracker that has only so much room for issued turns."""
    tracker = Tracker(store=TurnStore(most_bytes=most_bytes))
    for each in exchanges:
        tracker.observe(each, chooser(shipped(), (), ()))
    tracker.finish()
    return tracker.tally.coverage


def refusals_of_accepted(file):
    """For each request that the endpoint took and that has rules, yield those that refuse it."""
    session = check_file(file).session
    for path in session.paths if session else ():
        exchange = path.last.exchange
        if exchange.ok and exchange.method and path.contract.rules:
            found = violations_at(session.tracker.turns, path, path.last)
            yield [each.check for each in found if each.refusal]
