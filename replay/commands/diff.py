"""Comparing what is stored: the last run with its baselines, or any two files."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from replay import limits
from replay.analysis import Session, judge
from replay.baselines.drift import with_drift
from replay.baselines.files import accepted_cassette, baseline_path, read_baseline, stored_baseline
from replay.baselines.last_run import StoredResult, finding_key, read_finished_run
from replay.baselines.outline import Outline, outline
from replay.baselines.prompts import PromptDiff, compare_prompts
from replay.commands.reading import Reading, result_of
from replay.config.contracts import recorded_contract
from replay.config.yamlfile import YamlFile
from replay.files.cassettes import read_cassette
from replay.model import Recording, Result
from replay.readers.traffic import session_of
from replay.runner.unmet import missing_result
from replay.wire import shapes


class Compared(NamedTuple):
    result: Result
    after: Outline | None = None
    traffic: Callable[[], Session] | None = None
    """Reads what `after` was drawn from, if that was kept."""
    earlier_traffic: Callable[[], Session] | None = None
    """Reads the cassette of the earlier side, if there is one."""
    stored: StoredResult | None = None
    """What the last run said of the later side, which its traffic alone does not tell."""

    def prompts(self) -> PromptDiff:
        # Imported here, so that only `--prompt` waits for the servers' adapters.
        from replay.runner.endpoints.proof import recorded_prompts

        sessions = [read and read() for read in (self.earlier_traffic, self.traffic)]
        before, after = (recorded_prompts(each) if each else {} for each in sessions)
        for side, session, prompts in zip(
            ("earlier", "later"), sessions, (before, after), strict=True
        ):
            if not any(each.text for each in prompts.values()):
                return PromptDiff(before, after, reason=f"The {side} run {_no_prompt(session)}.")
        return compare_prompts(before, after)

    def reading(self) -> Reading:
        """Return the result with the later side's traffic and findings, for the page."""
        own, stored = self.result, self.stored
        session = self.traffic() if self.traffic else None
        result = judge(session) if session else own
        result = replace(result, verdict=own.verdict, drift=own.drift, expected=own.expected)
        result = replace(result, intended=own.intended)
        if stored:
            known = (replace(e, known=stored.reasons.get(finding_key(e))) for e in result.findings)
            reason = own.reason or stored.reason
            result = replace(result, findings=(*known,), reason=reason, command=stored.command)
        return Reading(result, session, self.after)


def compare_last_run(root: Path) -> Iterator[Compared]:
    """Compare each result that has a baseline. One that could not be judged counts as changed."""
    for kept in read_finished_run(root):
        if kept.outline and (baseline := stored_baseline(root, kept.entry, kept.stem)):
            provenance = shapes.at(kept.cassette, "metadata.hopreplay.provenance") or {}
            result = with_drift(result_of(kept.outline), baseline, kept.outline, provenance)
            result = replace(result, verdict=kept.verdict, expected=kept.expected)
            cassette = accepted_cassette(root, kept.entry, kept.stem)
            earlier = partial(_session_in, cassette) if cassette.exists() else None
            yield Compared(result, kept.outline, _traffic_of(kept), earlier, kept)
        elif kept.verdict != "skipped" and baseline_path(root, kept.entry, kept.stem).exists():
            yield Compared(missing_result(root, kept))


def uncompared(root: Path) -> Iterator[Compared]:
    """Yield each result of the last run that has no baseline and did not pass, such as a crash."""
    for kept in read_finished_run(root):
        fine = kept.verdict in ("pass", "skipped") or kept.expected
        if not fine and not baseline_path(root, kept.entry, kept.stem).exists():
            reason = f"{kept.reason or ''}\nIt has no baseline, so it was not compared.".strip()
            result = replace(missing_result(root, kept), drift=(), reason=reason, stale=kept.stale)
            yield Compared(result, traffic=_traffic_of(kept), stored=kept)


def compare_files(before: Path, after: Path) -> Compared:
    (earlier, earlier_traffic), (later, traffic) = _outline_in(before), _outline_in(after)
    result = with_drift(result_of(later), earlier, later, {})
    return Compared(result, later, traffic, earlier_traffic)


def _no_prompt(session: Session | None) -> str:
    from replay.runner.endpoints.proof import evidence_in

    if session is None:
        return "has no cassette here, and a baseline holds no prompt"
    recording = session.recording
    if recording.is_scripted:
        return "had no real server, so it has no prompt"
    if recording.proof is None:
        return "made no prompt proof, which is what records a prompt"
    if not evidence_in(recording) and recording.proofs:
        return "did not keep its prompts, as when one holds a credential"
    return f"has no prompt, since the server did not show one (prompt proof: {recording.proof})"


def _outline_in(path: Path) -> tuple[Outline, Callable[[], Session] | None]:
    file = YamlFile.read(path)
    if not (isinstance(file.data, dict) and "interactions" in file.data):
        return read_baseline(file), None
    with limits.naming(path):
        session = _session(read_cassette(file))
        return outline(session, judge(session)), lambda: session


def _session_in(cassette: Path) -> Session:
    with limits.naming(cassette):
        return _session(read_cassette(YamlFile.read(cassette)))


def _traffic_of(stored: StoredResult) -> Callable[[], Session] | None:
    return (lambda: _session(stored.recording())) if stored.cassette else None


def _session(recording: Recording) -> Session:
    contract = recorded_contract(recording)
    as_named = contract and recording.source != "scripted"
    return Session(recording, contract) if contract and as_named else session_of(recording)
