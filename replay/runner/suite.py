"""Running scenarios on entries, and judging what comes of each."""

from collections.abc import Generator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace

from replay.analysis import Outline, Session, drift, judge, outline
from replay.config.project import Project, Target
from replay.errors import Inconclusive, InfrastructureError, Skipped
from replay.model import Recording, Result, Scenario, Source, Verdict
from replay.runner.entry import Driver, Observed, declared_provenance, secrets_of
from replay.store.baselines import stored_baseline
from replay.store.cassettes import cassette_path, to_document, write_cassette
from replay.store.credentials import Redactor, secrets_in
from replay.store.last_run import Kept


@dataclass(frozen=True)
class Outcome:
    scenario: Scenario
    result: Result
    recording: Recording | None = None
    outline: Outline | None = None

    def kept(self) -> Kept:
        return Kept(
            entry=self.result.entry,
            stem=self.scenario.stem,
            verdict=self.result.verdict,
            outline=self.outline,
            cassette=self.recording and to_document(self.recording),
        )


def applies(scenario: Scenario, target: Target, project: Project) -> bool:
    """A scenario that names only unknown entries applies everywhere, so as to be seen skipped."""
    return target.name in scenario.entries or project.targets.keys().isdisjoint(scenario.entries)


def run_suite(
    project: Project, scenarios: Sequence[Scenario], targets: Sequence[Target], *, live: bool
) -> Generator[Outcome, None, None]:
    for target in targets:
        with EntryRun(project, target, live=live) as run:
            yield from (run.play(each) for each in scenarios if applies(each, target, project))


def _telling(result: Result, recording: Recording) -> bool:
    """Whether a run may replace a cassette: it passed, or failed after a turn was sent back."""
    returned = result.exchanges > 1 and any(exchange.ok for exchange in recording.exchanges)
    return result.verdict == "pass" or (result.verdict == "fail" and returned)


class EntryRun(ExitStack):
    """One entry, opened at its first scenario and closed after its last."""

    def __init__(self, project: Project, target: Target, *, live: bool) -> None:
        super().__init__()
        self._project, self._target, self._live = project, target, live
        self._secrets = secrets_of(project)
        self._driver: Driver | None = None
        self._down: InfrastructureError | None = None

    def play(self, scenario: Scenario) -> Outcome:
        try:
            if scenario.entries and self._target.name not in scenario.entries:
                raise Skipped(f"it is only for {', '.join(scenario.entries)}: no such entry here")
            if self._down:
                raise self._down
            self._driver = self._driver or self._open()
            observed = self._driver(scenario)
        except Skipped as error:
            return self._unjudged(scenario, "skipped", error)
        except Inconclusive as error:
            return self._unjudged(scenario, "inconclusive", error)
        except InfrastructureError as error:
            self._down = error  # no key or no endpoint: the next scenario would only wait again
            return self._unjudged(scenario, "error", error)
        return self._judged(scenario, observed)

    def _open(self) -> Driver:
        # Imported here, so that a run pays only for the servers and SDKs that it uses.
        if self._target.entry.is_chain:
            from replay.runner.chain import open_chain as opener
        else:
            from replay.runner.direct import open_direct as opener
        return opener(self, self._project, self._target, self._live)

    def _unjudged(self, scenario: Scenario, verdict: Verdict, error: Exception) -> Outcome:
        target, redactor = self._target, Redactor(self._secrets)
        offline: Source = "scripted" if target.entry.is_chain else "cassette"
        result = Result(
            scenario.name,
            target.name,
            verdict,
            source="live" if self._live else offline,
            stream=scenario.stream,
            provenance=declared_provenance(target),
            reason=redactor.text(str(error)),
        )
        return Outcome(scenario, result)

    def _judged(self, scenario: Scenario, observed: Observed) -> Outcome:
        root, name = self._project.root, self._target.name
        redactor = Redactor(self._secrets | secrets_in(observed.recording.exchanges))
        recording = redactor.recording(observed.recording)
        session = Session(recording, self._target.contract)
        result = judge(session, observed.failure and redactor.text(observed.failure))
        if result.verdict == "error":
            return Outcome(scenario, result, recording)
        path = cassette_path(root, name, scenario.stem)
        if self._live and result.exchanges and (_telling(result, recording) or not path.exists()):
            write_cassette(path, recording)
        shape = outline(session, result)
        if baseline := stored_baseline(root, name, scenario.stem):
            result = replace(result, drift=drift(baseline, shape))
        return Outcome(scenario, result, recording, shape)
