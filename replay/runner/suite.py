"""Running scenarios on entries, and judging what comes of each."""

import threading
import traceback
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import chain, groupby
from multiprocessing.pool import ThreadPool
from pathlib import Path

from replay.analysis import Outline, Session
from replay.analysis.baselines.drift import drift, with_variants
from replay.analysis.baselines.outline import outline
from replay.analysis.cost.turns import turn_costs
from replay.analysis.known import with_known
from replay.analysis.verdict import judge
from replay.config.contracts import for_cassette, scripted_contracts
from replay.config.project import Project, Target
from replay.errors import (
    HopreplayError,
    Inconclusive,
    InfrastructureError,
    NoCassette,
    OverLimit,
    Skipped,
)
from replay.files.accepted_cassettes import keep_accepted
from replay.files.baselines import baseline_path, stored_baseline
from replay.files.cassettes import cassette_path, to_document, write_cassette
from replay.files.last_run import StoredResult, finding_key
from replay.guarding.prediction import with_prediction
from replay.model import Recording, Result, Scenario, Source, Verdict
from replay.model.result import Sample
from replay.redaction.credentials import data_secrets
from replay.redaction.redactor import Redactor
from replay.redaction.session_pair import SessionPair
from replay.runner.endpoints import provenance
from replay.runner.endpoints.shared_endpoint import SharedEndpoint
from replay.runner.entry import Driver, Observed, Options, require_versions, secrets_of
from replay.runner.missing import MISSING, REMOVE_IT
from replay.runner.recordings.reported import Reported, compared, require_script
from replay.runner.server_errors import with_controls
from replay.runner.standalone import explained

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
    def lasting(self) -> bool:
        """False for somebody's recording, which leaves no cassette, baseline or last run."""
        return not isinstance(self.scenario, Reported)

    def kept(self) -> StoredResult:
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


def run_suite(
    project: Project,
    scenarios: Sequence[Scenario],
    targets: Sequence[Target],
    options: Options,
    repeat: int = 1,
) -> Generator[Outcome, None, None]:
    """Entries that share a server run on one start of it, and no two servers run at once."""
    require_versions(targets, options)
    for served_by in {each.served_by.name: each.served_by for each in targets}.values():
        with SharedEndpoint(project, served_by, options) as shared:
            for target in targets:
                if target.served_by.name == served_by.name:
                    chosen = [each for each in scenarios if project.applies(each, target.name)]
                    yield from _run_entry(shared, target, chosen, repeat)


def _label(scenario: Scenario) -> str:
    """Return the argument by which `run` chooses this scenario."""
    return scenario.file if isinstance(scenario, Reported) else scenario.name


def _run_entry(
    shared: SharedEndpoint, target: Target, scenarios: Sequence[Scenario], repeat: int
) -> Iterator[Outcome]:
    files = [list(twins) for _, twins in groupby(scenarios, key=_label)]
    jobs = min(target.entry.concurrency, shared.options.jobs or len(files), len(files))
    with EntryRun(shared, target, repeat) as run:
        # Unlike an executor, a ThreadPool does not hold up Ctrl-C.
        each = run.enter_context(ThreadPool(jobs)).imap if jobs > 1 else map
        try:
            yield from chain.from_iterable(each(run.play, files))
        finally:
            run.stop()  # or a thread whose chain Ctrl-C has ended would start the next


class EntryRun(ExitStack):
    """One entry, opened at its first scenario and closed after its last."""

    def __init__(self, shared: SharedEndpoint, target: Target, repeat: int = 1) -> None:
        super().__init__()
        self._shared, self._target, self._repeat = shared, target, repeat
        self._secrets = secrets_of(shared.project)
        self._opening = threading.Lock()
        self._driver: Driver | None = None
        self._down: InfrastructureError | None = None

    def stop(self) -> None:
        """Start no more scenarios, on any thread."""
        self._down = InfrastructureError("the run was stopped")

    def play(self, twins: Sequence[Scenario]) -> list[Outcome]:
        """One file's scenarios. The streamed one is also held against the plain one."""
        outcomes: list[Outcome] = []
        for scenario in twins:
            outcomes.append(self.play_one(scenario, outcomes[0].session if outcomes else None))
        return outcomes

    def play_one(self, scenario: Scenario, plain: Session | None = None) -> Outcome:
        """Play and judge one scenario. A bug in hopreplay gives it an `error` result."""
        try:
            return self._worst_sample(scenario, plain)
        except (HopreplayError, OSError):
            raise
        except Exception as error:
            outcome = self._unjudged(scenario, "error", _bug_report(error))
            return replace(outcome, result=replace(outcome.result, samples=(Sample("error", ()),)))

    def _worst_sample(self, scenario: Scenario, plain: Session | None) -> Outcome:
        """Play it `repeat` times. The worst is recorded, so that its cassette shows the failure."""
        played, samples = [], []
        for _ in range(self._repeat):
            played.append(latest := self._sample(scenario, plain))
            turns = turn_costs(latest.session) if latest.session and latest.lasting else ()
            result = latest.result
            samples.append(Sample(result.verdict, turns, bool(result.drift), bool(result.findings)))
            if latest.session is None:
                break  # skipped, or the endpoint is out of reach
        worst = max(played, key=_badness)
        if worst.session and worst.lasting and worst.result.verdict != "error":
            self._record(scenario, worst.result, worst.session.recording)
        if worst.outline:
            others = (each.outline for each in played if each.outline and each is not worst)
            worst = replace(worst, outline=with_variants(worst.outline, others))
        known = frozenset(number for each in played for number in each.known)
        return replace(worst, result=replace(worst.result, samples=tuple(samples)), known=known)

    def _sample(self, scenario: Scenario, plain: Session | None) -> Outcome:
        try:
            if scenario.entries and {*scenario.entries}.isdisjoint(self._target.names):
                raise Skipped(f"it is only for {', '.join(scenario.entries)}: no such entry here")
            if isinstance(scenario, Reported) and self._target.entry.is_chain:
                require_script(self._target, live=self._shared.options.live)
            if self._down:
                raise self._down
            with self._opening:
                self._driver = self._driver or self._open()
            self._shared.options.notify(f"{_label(scenario)} × {self._target.name}")
            observed = self._driver(scenario.in_dialect(self._target.client_contract.dialect))
            return self._judged(scenario, self._controlled(observed), plain)
        except OverLimit as error:
            return self._unjudged(scenario, "error", error)
        except Skipped as error:
            return self._skipped(scenario, error)
        except Inconclusive as error:
            return self._unjudged(scenario, "inconclusive", error)
        except InfrastructureError as error:
            self._down = error  # no key or no endpoint: the next scenario would only wait again
            return self._unjudged(scenario, "error", error)
        except OSError as error:
            self._down = InfrastructureError.of(error)
            return self._unjudged(scenario, "error", self._down)

    def _controlled(self, observed: Observed) -> Observed:
        """After a 500 from a live endpoint, find out whether it serves other requests."""
        recording, target = observed.recording, self._target
        ours = recording.source == "live" and not (target.entry.is_chain and target.entry.beyond)
        if not (ours and any(each.status == 500 for each in recording.exchanges)):
            return observed
        endpoint = self._shared.endpoint()
        return observed._replace(
            recording=with_controls(recording, target, endpoint.send, endpoint.url)
        )

    def _open(self) -> Driver:
        # Imported here, so that a run pays only for the servers and SDKs that it uses.
        if self._target.entry.is_chain:
            from replay.runner.chain import open_chain as opener
        else:
            from replay.runner.direct import open_direct as opener
        return opener(self, self._shared, self._target)

    def _skipped(self, scenario: Scenario, why: Skipped) -> Outcome:
        """Return a skip, or drift if a baseline shows that the scenario used to run here."""
        key = self._shared.project.root, self._target.name, scenario.stem
        baseline = None if isinstance(scenario, Reported) else stored_baseline(*key)
        unrecorded = isinstance(why, NoCassette)
        # The stand-in has no build for some systems. There, its baselines are ordinary skips.
        if not baseline or (unrecorded and self._target.contract.stand_in and _stood_in(baseline)):
            return self._unjudged(scenario, "skipped", why)
        way_out = f"To drop it instead, delete {baseline_path(*key)}" if unrecorded else REMOVE_IT
        reason = f"It has a baseline, but {why}\n{way_out}"
        outcome = self._unjudged(scenario, "inconclusive", reason)
        return Outcome(scenario, replace(outcome.result, drift=MISSING), obsolete=not unrecorded)

    def _unjudged(self, scenario: Scenario, verdict: Verdict, error: Exception | str) -> Outcome:
        target = self._target
        offline: Source = "scripted" if target.entry.is_chain else "cassette"
        result = Result(
            _label(scenario),
            target.name,
            verdict,
            source="live" if self._shared.options.live else offline,
            stream=scenario.stream,
            provenance=provenance.declared(target),
            reason=Redactor(self._secrets | data_secrets(scenario.document)).output(str(error)),
        )
        return Outcome(scenario, result)

    def _judged(self, scenario: Scenario, observed: Observed, plain: Session | None) -> Outcome:
        root, name = self._shared.project.root, self._target.name
        contract = self._target.contract
        recording = replace(observed.recording, contract=for_cassette(contract))
        scripted = scripted_contracts(self._target.named_contract)
        chooser = scripted if recording.source == "scripted" else contract
        sessions = SessionPair(recording, chooser, self._secrets | observed.secrets)
        result = judge(sessions.real, observed.failure, plain)
        if result.guard:
            result = replace(result, guard=replace(result.guard, misses=observed.misses))
        result = with_prediction(result, sessions.real, recording)
        if self._target.entry.standalone:
            terminal = self._shared.options.terminal
            folder = terminal.folder if terminal else root
            result = explained(result, sessions.real, observed, self._target.entry, folder)
        if isinstance(scenario, Reported) and recording.scenario is None:
            result = compared(scenario, sessions.real, result)
        result, session = sessions.redacted(result), sessions.safe
        if isinstance(scenario, Reported):
            return Outcome(scenario, replace(result, scenario=scenario.file), session)
        unmarked, met = result, frozenset[int]()
        if known := [each for each in self._target.known if each.covers(scenario)]:
            met = frozenset(
                each.number for each in known if any(map(each.selects, result.findings))
            )
            result = sessions.redacted(with_known(result, sessions.real, known, observed.failure))
        if result.verdict == "error":
            return Outcome(scenario, result, session, known=met)
        shape = outline(session, unmarked)  # so that an edit of `known` is no drift
        if baseline := stored_baseline(root, name, scenario.stem):
            result = replace(result, drift=drift(baseline, shape))
        return Outcome(scenario, result, session, shape, known=met)

    def _record(self, scenario: Scenario, result: Result, recording: Recording) -> None:
        options = self._shared.options
        path = cassette_path(self._shared.project.root, self._target.name, scenario.stem)
        # A candidate version or setting is only tried: the cassettes stay those of the pinned one.
        records = options.live and not (options.version or options.changed) and result.exchanges
        if records and (_telling(result, recording) or not path.exists()):
            keep_accepted(self._shared.project.root, self._target.name, scenario.stem)
            write_cassette(path, recording)


def _stood_in(baseline: Outline) -> bool:
    return str(baseline["provenance"].get("endpoint")).startswith("stand-in")


def _bug_report(error: Exception) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    where = f"{Path(frame.filename).name}:{frame.lineno}"
    return f"a bug in hopreplay, please report it: {type(error).__name__} at {where}: {error}"


def _badness(outcome: Outcome) -> tuple[bool, bool, int, bool, bool]:
    """Drift exits 1, as a failure does, so only a failure may hide it."""
    result = outcome.result
    verdict = "pass" if result.expected else result.verdict
    rank, warned = _WORST_LAST.index(verdict), result.fails("warning")
    return verdict == "fail", bool(result.drift), rank, warned, bool(result.findings)


def _telling(result: Result, recording: Recording) -> bool:
    """Whether a run may replace a cassette: it passed, or failed after a turn was sent back."""
    returned = result.exchanges > 1 and any(exchange.ok for exchange in recording.exchanges)
    return result.verdict == "pass" or (result.verdict == "fail" and returned)
