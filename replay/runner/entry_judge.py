"""Turns what was observed on an entry into an outcome: judged, redacted and compared."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from replay.analysis import Session
from replay.analysis.gaps import gaps, outage
from replay.analysis.known import with_known
from replay.analysis.scripted_run import NeedsRealModel, Unscripted
from replay.analysis.verdict import judge
from replay.baselines.drift import with_drift
from replay.baselines.files import baseline_path, stored_baseline
from replay.baselines.outline import Outline, outline
from replay.config.advice import AppTraces, known_fix
from replay.config.contracts import for_cassette, scripted_contracts
from replay.config.endpoints import Entry
from replay.config.project import Project, Target
from replay.errors import (
    NoCassette,
    Skipped,
)
from replay.guard.prediction import with_prediction
from replay.model import Coverage, Result, Scenario, Source, Verdict
from replay.redaction.session_pair import SessionPair
from replay.runner.endpoints import provenance
from replay.runner.keys import output_for, secrets_of
from replay.runner.likely_endpoints import across_likely_endpoints
from replay.runner.options import Observed, Options, Outcome
from replay.runner.reported import Reported, argument_for, compared
from replay.runner.unmet import MISSING, REMOVE_IT

_LARGEST_SCRIPT = 1 << 20


def explained(
    result: Result, session: Session, observed: Observed, entry: Entry, folder: Path
) -> Result:
    """Return the result with what the user needs to go on. `folder` is where the app ran."""
    if result.findings:
        services = (word for each in entry.services.values() for word in each.command)
        words = (*services, *(entry.command or ()), *(entry.resume or ()))
        dialects = {path.last.request.dialect for path in session.paths}
        exchanges = observed.recording.exchanges  # a session's own have lost most headers
        app = AppTraces(shlex.join(words), [*_scripts(words, folder)], exchanges, dialects)
        findings = (replace(each, remedy=known_fix(app, each)) for each in result.findings)
        return replace(result, findings=tuple(findings))
    if not session.paths:
        return replace(result, reason="\n".join(_nothing_came(observed)))
    answered = session.turns and not any(turn.message.calls for turn in session.turns)
    if observed.failure and answered and not outage(session) and (gap := next(gaps(session), None)):
        # An app may well fail when the model calls none of its tools.
        return replace(result, verdict="inconclusive", reason=f"{gap}\nThen {observed.failure}")
    return result


def _scripts(words: Sequence[str], folder: Path) -> Iterator[str]:
    """Yield the text of each file that the command names, and of a module such as `app:app`."""
    for word in words:
        for name in (word, f"{word.partition(':')[0].replace('.', '/')}.py"):
            with suppress(OSError, ValueError):
                if (path := folder / name).is_file() and path.stat().st_size < _LARGEST_SCRIPT:
                    yield path.read_text("utf-8", errors="replace")


def _nothing_came(observed: Observed) -> Iterator[str]:
    failure = observed.failure
    yield "no model request reached the scripted model" + (f", and {failure}" if failure else ".")
    yield observed.advice or (
        "Its address was in OPENAI_BASE_URL, ANTHROPIC_BASE_URL, HOPREPLAY_URL and their like.\n"
        "Through HTTPS_PROXY, it also answered for each host that a contract lists.\n"
        "If the app uses another host, list it in a --contract file. Or pass the address with\n"
        "{url}, as in `my-app --base-url {url}/v1` or `env MY_BASE_URL={url}/v1 my-app`."
    )


class EntryJudge:
    def __init__(self, project: Project, target: Target, options: Options) -> None:
        self._root, self._target, self._options = project.root, target, options
        self._project, self._secrets = project, secrets_of(project)
        self._live: Source = "scripted-engine" if target.has_scripted_engine else "live"

    def skipped(self, scenario: Scenario, why: Skipped) -> Outcome:
        """Return a skip, or drift if a baseline shows that the scenario used to run here."""
        key = self._root, self._target.name, scenario.stem
        baseline = None if isinstance(scenario, Reported) else stored_baseline(*key)
        has_params = scenario.params or any(step.params for step in scenario.steps)
        if isinstance(why, NeedsRealModel) and has_params:
            baseline = None  # it is a real model's, and holds for the next run on one
        unrecorded = isinstance(why, NoCassette)
        # The stand-in has no build for some systems. There, its baselines are ordinary skips.
        if not baseline or (
            unrecorded and self._target.contract.stand_in and _is_of_stand_in(baseline)
        ):
            return self.unjudged(scenario, "skipped", why)
        way_out = f"To drop it instead, delete {baseline_path(*key)}" if unrecorded else REMOVE_IT
        reason = f"It has a baseline, but {why}\n{way_out}"
        outcome = self.unjudged(scenario, "inconclusive", reason)
        return Outcome(scenario, replace(outcome.result, drift=MISSING), obsolete=not unrecorded)

    def unjudged(self, scenario: Scenario, verdict: Verdict, error: Exception | str) -> Outcome:
        """Return an outcome that has no traffic, and `error` as its reason."""
        target = self._target
        offline: Source = "scripted" if target.entry.is_chain else "cassette"
        unscripted = (error.unjudged,) if isinstance(error, Unscripted) else ()
        result = Result(
            argument_for(scenario),
            target.name,
            verdict,
            source=self._live if self._options.live else offline,
            stream=scenario.stream,
            provenance=provenance.declared(target),
            reason=output_for(self._project, scenario.document).output(str(error)),
            coverage=Coverage(unjudged=unscripted),
        )
        return Outcome(scenario, result)

    def judged(self, scenario: Scenario, observed: Observed, plain: Session | None) -> Outcome:
        """Return the outcome of one play. `plain` is the session of its unstreamed twin."""
        contract = self._target.contract
        recording = replace(observed.recording, contract=for_cassette(contract))
        scripted = recording.source == "scripted"
        named, improvised = self._target.named_contract, scenario.improvises
        chooser = scripted_contracts(named, improvised=improvised) if scripted else contract
        sessions = SessionPair(recording, chooser, self._secrets | observed.secrets)
        result = judge(sessions.real, observed.failure, plain)
        if result.source == "live":
            result = replace(result, source=self._live)
        if scripted and improvised and not named:
            result = across_likely_endpoints(result, sessions.real)
        if result.guard:
            result = replace(result, guard=replace(result.guard, misses=observed.misses))
        result = with_prediction(result, sessions.real, recording)
        if self._target.entry.standalone:
            terminal = self._options.terminal
            folder = terminal.folder if terminal else self._root
            result = explained(result, sessions.real, observed, self._target.entry, folder)
        result = observed.with_doubt(result)
        if isinstance(scenario, Reported) and recording.scenario is None:
            result = compared(scenario, sessions.real, result)
        result = sessions.redacted(result)
        if isinstance(scenario, Reported):
            return Outcome(scenario, replace(result, scenario=scenario.file), sessions.safe)
        return self._against_expected(scenario, result, sessions, observed.failure)

    def _against_expected(
        self, scenario: Scenario, result: Result, sessions: SessionPair, failure: str | None
    ) -> Outcome:
        """Mark the findings that the entry lists as known, and add any drift from the baseline."""
        session, unmarked, met = sessions.safe, result, frozenset[int]()
        if known := [each for each in self._target.known if each.covers(scenario)]:
            met = frozenset(
                each.number for each in known if any(map(each.selects, result.findings))
            )
            result = sessions.redacted(with_known(result, sessions.real, known, failure))
        if result.verdict == "error":
            return Outcome(scenario, result, session, known=met, recording=session.recording)
        shape = outline(session, unmarked)  # so that an edit of `known` is no drift
        if baseline := stored_baseline(self._root, self._target.name, scenario.stem):
            result = with_drift(result, baseline, shape, result.provenance)
        return Outcome(scenario, result, session, shape, known=met, recording=session.recording)


def _is_of_stand_in(baseline: Outline) -> bool:
    return str(baseline["provenance"].get("endpoint")).startswith("stand-in")
