"""Plays scenarios on entries, all at once or one at a time, and records a live run's cassettes."""

import threading
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import chain, groupby
from multiprocessing.pool import ThreadPool
from typing import TYPE_CHECKING

from replay.analysis import Session
from replay.analysis.tokens import turn_costs
from replay.baselines.drift import with_variants
from replay.baselines.files import keep_accepted
from replay.config.project import Project, Target
from replay.dialects import unwritable_params
from replay.errors import (
    HopreplayError,
    Inconclusive,
    InfrastructureError,
    OverLimit,
    Skipped,
)
from replay.files.cassettes import cassette_path, write_cassette
from replay.model import Recording, Result, Scenario
from replay.model.result import Sample
from replay.runner.bugs import bug_report
from replay.runner.conversation import with_controls
from replay.runner.endpoints.shared_endpoint import SharedEndpoint
from replay.runner.entry_judge import EntryJudge
from replay.runner.options import Driver, Observed, Options, Outcome, badness, require_versions
from replay.runner.reported import Reported, argument_for, require_script

if TYPE_CHECKING:
    from replay.readers.workers import Workers

_BATCH = 10
"""How many scenario files go to another process at a time."""


def run_suite(
    project: Project,
    scenarios: Sequence[Scenario],
    targets: Sequence[Target],
    options: Options,
    repeat: int = 1,
) -> Generator[Outcome, None, None]:
    """Yield an outcome for each scenario on each target that it applies to.

    Entries that share a server run on one start of it, and no two servers run at once.
    """
    require_versions(targets, options)
    for served_by in {each.served_by.name: each.served_by for each in targets}.values():
        with SharedEndpoint(project, served_by, options) as shared:
            for target in targets:
                if target.served_by.name == served_by.name:
                    chosen = [each for each in scenarios if project.applies(each, target.name)]
                    yield from _run_entry(shared, target, chosen, repeat)


def _run_entry(
    shared: SharedEndpoint, target: Target, scenarios: Sequence[Scenario], repeat: int
) -> Iterator[Outcome]:
    options = shared.options
    files = [list(twins) for _, twins in groupby(scenarios, key=argument_for)]
    reported = any(isinstance(each, Reported) for each in scenarios)
    replayed = not (options.live or target.entry.is_chain or reported)
    if replayed and options.cores and (workers := options.cores.workers_for(len(files))):
        yield from _replay_on(workers, shared, target, files)
        return
    jobs = min(target.entry.concurrency, options.jobs or len(files), len(files))
    with EntryRun(shared, target, repeat) as run:
        # Unlike an executor, a ThreadPool does not hold up Ctrl-C.
        each = run.enter_context(ThreadPool(jobs)).imap if jobs > 1 else map
        try:
            yield from chain.from_iterable(each(run.play, files))
        finally:
            run.stop()  # or a thread whose chain Ctrl-C has ended would start the next


def _replay_on(
    workers: "Workers", shared: SharedEndpoint, target: Target, files: list[list[Scenario]]
) -> Iterator[Outcome]:
    """Replay a direct entry on several processes, and yield what one would, in the same order."""
    batches = (files[start : start + _BATCH] for start in range(0, len(files), _BATCH))
    step = partial(_replay_batch, shared.project, target, shared.options.proof)
    for batch, outcomes in workers.map(step, batches, private=lambda _: False):
        if isinstance(outcomes, HopreplayError):
            raise outcomes
        shared.options.notify(f"{argument_for(batch[-1][0])} × {target.name}")
        yield from outcomes


def _replay_batch(
    project: Project, target: Target, proof: bool | None, files: list[list[Scenario]]
) -> list[Outcome] | HopreplayError:
    """Return the outcomes, or the error, which must wait in case an earlier batch has one too."""
    try:
        with (
            SharedEndpoint(project, target.served_by, Options(proof=proof)) as shared,
            EntryRun(shared, target) as run,
        ):
            return [replace(each, session=None) for twins in files for each in run.play(twins)]
    except HopreplayError as error:
        return error


def session_of(outcome: Outcome, project: Project) -> Session | None:
    """Return an outcome's session, which is built again if it was replayed on several cores."""
    if outcome.session or not outcome.recording:
        return outcome.session
    return Session(outcome.recording, project.targets[outcome.result.entry].contract)


class EntryRun(ExitStack):
    """One entry, opened at its first scenario and closed after its last."""

    def __init__(self, shared: SharedEndpoint, target: Target, repeat: int = 1) -> None:
        super().__init__()
        self._shared, self._target, self._repeat = shared, target, repeat
        self._judge = EntryJudge(shared.project, target, shared.options)
        self._opening = threading.Lock()
        self._driver: Driver | None = None
        self._down: InfrastructureError | None = None

    def stop(self) -> None:
        """Start no more scenarios, on any thread."""
        self._down = InfrastructureError("the run was stopped")

    def play(self, twins: Sequence[Scenario]) -> list[Outcome]:
        """Play one file's scenarios. The streamed one is also compared with the plain one."""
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
            outcome = self._judge.unjudged(scenario, "error", f"{bug_report(error)}: {error}")
            return replace(outcome, result=replace(outcome.result, samples=(Sample("error", ()),)))

    def _worst_sample(self, scenario: Scenario, plain: Session | None) -> Outcome:
        """Play it `repeat` times, and return the worst play, which is also the one recorded."""
        played, samples = [], []
        for _ in range(self._repeat):
            played.append(latest := self._sample(scenario, plain))
            turns = turn_costs(latest.session) if latest.session and latest.is_kept else ()
            result = latest.result
            samples.append(Sample(result.verdict, turns, bool(result.drift), bool(result.findings)))
            if latest.session is None:
                break  # skipped, or the endpoint is out of reach
        worst = max(played, key=badness)
        if worst.session and worst.is_kept and worst.result.verdict != "error":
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
            dialect = self._target.client_contract.dialect
            played = scenario.in_dialect(dialect)
            if unwritable := " or ".join(unwritable_params(played, dialect)):
                raise Skipped(f"the {dialect} dialect has no way to ask for its {unwritable}")
            if self._down:
                raise self._down
            with self._opening:
                self._driver = self._driver or self._open()
            self._shared.options.notify(f"{argument_for(scenario)} × {self._target.name}")
            observed = self._driver(played)
            return self._judge.judged(scenario, self._with_controls(observed), plain)
        except OverLimit as error:
            return self._judge.unjudged(scenario, "error", error)
        except Skipped as error:
            return self._judge.skipped(scenario, error)
        except Inconclusive as error:
            return self._judge.unjudged(scenario, "inconclusive", error)
        except InfrastructureError as error:
            self._down = error  # no key or no endpoint: the next scenario would only wait again
            return self._judge.unjudged(scenario, "error", error)
        except OSError as error:
            self._down = InfrastructureError.of(error)
            return self._judge.unjudged(scenario, "error", self._down)

    def _with_controls(self, observed: Observed) -> Observed:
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
        shared = self._shared
        driver = opener(self, shared, self._target)
        scripted = shared.options.live and self._target.has_scripted_engine
        return shared.scripting(driver) if scripted else driver

    def _record(self, scenario: Scenario, result: Result, recording: Recording) -> None:
        options = self._shared.options
        path = cassette_path(self._shared.project.root, self._target.name, scenario.stem)
        # A candidate version or setting is only tried: the cassettes stay those of the pinned one.
        records = options.live and not (options.version or options.changed) and result.exchanges
        if records and (_may_replace_cassette(result, recording) or not path.exists()):
            keep_accepted(self._shared.project.root, self._target.name, scenario.stem)
            write_cassette(path, recording)


def _may_replace_cassette(result: Result, recording: Recording) -> bool:
    """Return whether the run passed, or failed after a turn was sent back."""
    returned = result.exchanges > 1 and any(exchange.ok for exchange in recording.exchanges)
    return result.verdict == "pass" or (result.verdict == "fail" and returned)


class StepwiseRunner:
    """Keeps at most one entry open, so that two processes never wait for each other's lock."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._shared: SharedEndpoint | None = None
        self._entry: tuple[Target, EntryRun] | None = None
        self._latest: Outcome | None = None

    def play(
        self, project: Project, target: Target, scenario: Scenario, plain: Scenario | None
    ) -> Outcome:
        """Play a scenario.

        `plain` is its unstreamed twin, which is played first unless it just was.
        """
        run = self._open(project, target)
        if plain and not (self._latest and self._latest.scenario is plain):
            self._latest = run.play_one(plain)
        other_half = self._latest.session if plain and self._latest else None
        self._latest = run.play_one(scenario, other_half)
        return self._latest

    def close(self) -> None:
        with ExitStack() as stack:
            if self._shared:
                stack.push(self._shared)
                self._shared = None
            self._leave_entry()

    def _open(self, project: Project, target: Target) -> EntryRun:
        shared = self._shared
        if not (
            shared and shared.project is project and shared.target.name == target.served_by.name
        ):
            self.close()
            shared = self._shared = SharedEndpoint(project, target.served_by, self._options)
        if not (self._entry and self._entry[0] is target):
            self._leave_entry()
            self._entry = target, EntryRun(shared, target)
        return self._entry[1]

    def _leave_entry(self) -> None:
        entry, self._entry, self._latest = self._entry, None, None
        if entry:
            entry[1].close()
