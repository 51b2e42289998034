"""What a run is given and gives back: its options, an entry's driver, and a scenario's outcome."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple

from replay.analysis import Session
from replay.baselines.last_run import StoredResult, finding_key
from replay.baselines.outline import Outline
from replay.config.project import Target
from replay.errors import InputError
from replay.files.cassettes import to_document
from replay.model import Exchange, Recording, Result, Scenario
from replay.runner.reported import Reported

if TYPE_CHECKING:
    from replay.runner.cores import Cores


@dataclass
class Terminal:
    """The user's terminal, for a command that runs as if they had typed it."""

    folder: Path
    echo: Callable[[str], None]
    """Given the command's output as it comes, with keys masked."""
    interactive: bool = False
    """Whether somebody may be typing the command's input."""
    stdin: IO[bytes] | None = None
    """The command's input, if not hopreplay's own."""
    interruption: BaseException | None = None
    """The Ctrl-C that ended the command. What was seen until then is still judged."""


@dataclass(frozen=True)
class Options:
    live: bool = False
    version: str | None = None
    """The version of the server to start, in place of the pinned one."""
    proof: bool | None = None
    """Overrides each entry's own setting."""
    notify: Callable[[str], None] = lambda _: None
    """Told what the run is waiting for."""
    jobs: int | None = None
    """A cap on each entry's `concurrency`."""
    terminal: Terminal | None = None
    changed: bool = False
    """Whether `--set` has changed the entries."""
    cores: "Cores | None" = None
    """The processes that may share a large offline suite. Its outcomes then have no `session`."""
    on_answer: Callable[[Exchange], None] = lambda _: None
    """Given each answer of a chain's scripted model, before the chain gets it."""


def require_versions(targets: Iterable[Target], options: Options) -> None:
    if options.version and (fixed := [each.name for each in targets if not each.has_versions]):
        raise InputError(
            f"{fixed[0]} has no version to change: that needs a `container`, or a `process` "
            "with {version}. Choose entries with --entry"
        )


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
    recording: Recording | None = None
    """The session's redacted traffic. It is far cheaper than a session to send to a process."""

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
            cassette=self.recording and to_document(self.recording),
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


class Observed(NamedTuple):
    recording: Recording
    failure: str | None = None
    """How the chain crashed or hung."""
    secrets: frozenset[str] = frozenset()
    """What a replayed cassette has masks for, which this environment may not know as secrets."""
    misses: tuple[str, ...] = ()
    """Each reason for which the entry's guard left a tool turn without state."""
    doubt: str | None = None
    """Why the chain may have had more to send. It blocks a pass."""
    advice: str | None = None
    """What to do, if it is known why no request came."""

    def with_doubt(self, result: Result) -> Result:
        """Return the result with the doubt in its reason, unless it has failed anyway."""
        if not self.doubt or result.verdict == "fail":
            return result
        verdict = "inconclusive" if result.verdict == "pass" else result.verdict
        reason = "\n".join(filter(None, (result.reason, self.doubt)))
        return replace(result, verdict=verdict, reason=reason)


Driver = Callable[[Scenario], Observed]
