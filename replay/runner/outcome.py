"""What came of one scenario on one entry, and which of several plays was the worst."""

from dataclasses import dataclass

from replay.analysis import Outline, Session
from replay.files.cassettes import to_document
from replay.files.last_run import StoredResult, finding_key
from replay.model import Result, Scenario
from replay.runner.recordings.reported import Reported

_WORST_LAST = ("skipped", "pass", "inconclusive", "error", "fail")


@dataclass(frozen=True)
class Outcome:
    scenario: Scenario
    result: Result
    session: Session | None = None
    outline: Outline | None = None
    obsolete: bool = False
    """Whether the scenario has a baseline, and can no longer run on this entry."""
    known: frozenset[int] = frozenset()
    """The numbers of the items of `known` that selected a finding, in any play."""

    @property
    def is_kept(self) -> bool:
        """Whether it may be stored. Someone else's recording leaves no cassette or baseline."""
        return not isinstance(self.scenario, Reported)

    def as_stored(self) -> StoredResult:
        """Return it in the form in which the last run keeps it."""
        return StoredResult(
            entry=self.result.entry,
            stem=self.scenario.stem,
            verdict=self.result.verdict,
            outline=self.outline,
            cassette=self.session and to_document(self.session.recording),
            reason=self.result.reason,
            obsolete=self.obsolete,
            known=sorted(self.known),
            expected=self.result.expected,
            reasons={finding_key(e): e.known for e in self.result.findings if e.known},
            command=self.result.command,
        )


def badness(outcome: Outcome) -> tuple[bool, bool, int, bool, bool]:
    """Return a sort key, the worst last. Drift exits 1 too, so only a failure ranks above it."""
    result = outcome.result
    verdict = "pass" if result.expected else result.verdict
    rank, warned = _WORST_LAST.index(verdict), result.fails("warning")
    return verdict == "fail", bool(result.drift), rank, warned, bool(result.findings)
