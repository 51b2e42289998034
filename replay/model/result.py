"""What the analysis concluded, and the findings that an entry expects."""

from dataclasses import dataclass, field
from typing import Literal

from replay.model.code import Located
from replay.model.cost import TurnCost
from replay.model.coverage import Coverage, Where
from replay.model.messages import JSON
from replay.model.recording import Layer, Source
from replay.model.scenario import Scenario

Verdict = Literal["pass", "fail", "inconclusive", "skipped", "error"]
Kind = Literal[
    "dropped",
    "nulled",
    "emptied",
    "placeholder",
    "altered",
    "renamed",
    "moved",
    "duplicated",
    "added",
    "ignored",
    "forbidden",
    "order",
    "pairing",
    "context",
    "parameter",
    "malformed",
    "status",
    "budget",
]
Fix = Layer | Literal["messages", "parameters", "endpoint", "unknown"]
Cause = Literal["endpoint", "chain", "scenario", "missing"]


@dataclass(frozen=True, slots=True)
class HopObservation:
    """One message at one hop, and what had become of one of its issued values there."""

    hop: str
    index: int | None
    fields: tuple[str, ...]
    fault: Kind | None = None
    """None where the value is intact."""
    response: bool = False
    """Whether a tap saw it on the way back from the model."""
    names: tuple[str, ...] = ()
    """The fields that hold the value."""
    filler: str | None = None
    """What stands in the value's place."""
    remains: str | None = None
    """What is left of the value. Like `filler`, it is conversation text."""
    note: str = ""
    """What is wrong, in a few words and with no conversation text."""


@dataclass(frozen=True, slots=True)
class Timeline:
    """When a finding's repeats were seen. Times are ISO 8601, in UTC."""

    first: str
    last: str
    start: str
    seconds: int
    counts: tuple[int, ...]
    """The repeats in each interval of `seconds`, from `start` on."""


@dataclass(frozen=True, slots=True)
class Jump:
    """Where a loss became much more frequent, with its rates before and from there."""

    where: Where
    before: float
    after: float


@dataclass(frozen=True, slots=True)
class StatusCount:
    """How many of a finding's turns the endpoint answered with one status."""

    status: int | None
    count: int
    error: str | None = None


@dataclass(frozen=True, slots=True)
class Trial:
    """A turn that a scripted engine generated, and what the server made of it."""

    generated: str
    expected: str
    came: str
    routes: dict[str, tuple[str, ...]] = field(hash=False)
    """For each route that shows the fault, its tokens a delta: `unstreamed`, a number or `all`."""

    @property
    def where(self) -> str:
        return "; ".join(f"{route}: {', '.join(chunks)}" for route, chunks in self.routes.items())


@dataclass(frozen=True, slots=True)
class Finding:
    kind: Kind
    severity: Literal["error", "warning"]
    fix: Fix
    detail: str
    """What happened, in a sentence and with no conversation text."""
    field: str | None = None
    message: int | None = None
    hop: str | None = None
    after: str | None = None
    direction: Literal["request", "response"] = "request"
    masked_at: str | None = None
    status: int | None = None
    error: str | None = None
    """The endpoint's own words, with ids and conversation text taken out."""
    trip: tuple[HopObservation, ...] = ()
    symptom: str | None = None
    """What the model did next that shows the loss."""
    moments: tuple[float, ...] = ()
    """When the requests that show it were sent: the one that issued, and the one that returned."""
    path: str | None = None
    """Where in the turn the difference is, such as `content[1].signature`."""
    unlisted: bool = False
    """Whether it is a difference in the turn that no contract has a rule for."""
    model: str | None = None
    """The model that issued the turn."""
    count: int = 1
    """How many issued turns it hit."""
    where: tuple[Where, ...] = ()
    """The first few requests that show it."""
    rate: float | None = None
    """`count` as a share of the model's turns that were sent again. None if not about turns."""
    timeline: Timeline | None = None
    """None where the traffic has no times."""
    jump: Jump | None = None
    statuses: tuple[StatusCount, ...] = ()
    """The commonest first. A turn counts for the first request that showed its loss."""
    known: str | None = None
    """The reason that the entry's `known` gives for expecting it."""
    remedy: str | None = None
    """The fix for the app's framework, if that is known to have this fault."""
    causes: tuple[str, ...] = ()
    """What may have led to a refusal, the likeliest first, where the evidence does not tell."""
    located: Located | None = None
    """None unless it is an error under `try --locate`."""
    restored: bool = False
    """Whether the guard put the value back, so that the endpoint got it."""
    culprit: Literal["model", "parser"] | None = None
    """Who made a faulty answer, where the model's raw output shows it."""
    trial: Trial | None = None
    trigger: str | None = None
    """What set the fault off, in a few words and with no conversation text."""
    wire_field: str | None = None
    """The dialect's own word for `field`, which is `tool_calls` for the calls of any dialect."""

    @property
    def name(self) -> str | None:
        """What a report calls the field."""
        return self.wire_field or self.field


@dataclass(frozen=True, slots=True)
class GuardEffect:
    """What the guard did for a result or, if it never `ran`, would do."""

    ran: bool
    cured: bool
    """Whether it puts something back, and no error is left."""
    misses: tuple[str, ...] = ()
    """Each reason for which it left a tool turn without state."""


@dataclass(frozen=True, slots=True)
class Drift:
    cause: Cause
    hop: str | None
    path: str
    before: JSON
    after: JSON


@dataclass(frozen=True, slots=True)
class Sample:
    """One play of a scenario."""

    verdict: Verdict
    turns: tuple[TurnCost, ...]
    drifted: bool = False
    warned: bool = False


@dataclass(frozen=True, slots=True)
class Result:
    scenario: str
    entry: str
    verdict: Verdict
    source: Source | None = None
    stream: bool = False
    exchanges: int = 0
    provenance: dict[str, JSON] = field(default_factory=dict)
    findings: tuple[Finding, ...] = ()
    drift: tuple[Drift, ...] = ()
    intended: tuple[Drift, ...] = ()
    """The differences from the baseline that `--at` or `--set` asked for, which are no drift."""
    proof: str | None = None
    reason: str | None = None
    """Why the verdict is `inconclusive`, `skipped` or `error`."""
    file: str | None = None
    """For traffic that was checked, it stands for the scenario and the entry."""
    samples: tuple[Sample, ...] = ()
    """Every play in a run. The rest of the result is the worst one's."""
    coverage: Coverage = field(default_factory=Coverage)
    returned: dict[str, int] = field(default_factory=dict)
    """How many turns of each model came back."""
    returned_when: dict[str, Timeline] = field(default_factory=dict)
    expected: bool = False
    """Whether the verdict is `fail` for known findings alone, which fails no run."""
    stale: bool = False
    """Whether it stands for an item of `known` whose finding is gone, and not for a scenario."""
    command: str | None = None
    """The command line that gives this result again, where `run` would not."""
    locate_command: str | None = None
    """The command line that would name the function that loses a value, in a Python app."""
    guard: GuardEffect | None = None
    """None if the guard did not run, and is not known to cure a failure."""

    def fails(self, fail_on: str = "error") -> bool:
        """Return whether it failed or drifted, or has a warning when `fail_on` is "warning".

        Known findings do not count.
        """
        warned = fail_on == "warning" and not all(each.known for each in self.findings)
        return (self.verdict == "fail" and not self.expected) or bool(self.drift) or warned


@dataclass(frozen=True, slots=True)
class Known:
    """A selector that is None fits anything."""

    number: int
    """Its place in the entry's list, from 1."""
    written_at: str
    """Its file and line."""
    reason: str
    kind: Kind | None = None
    hop: str | None = None
    field: str | None = None
    scenario: str | None = None

    def covers(self, scenario: Scenario) -> bool:
        return self.scenario in (None, scenario.name, scenario.stem)

    def selects(self, finding: Finding) -> bool:
        return (
            self.kind in (None, finding.kind)
            and self.hop in (None, finding.hop or "endpoint")
            and self.field in (None, finding.field, finding.name, finding.path)
        )
