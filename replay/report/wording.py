"""The sentences that every report shares, and lines of styled text that stay text."""

import json
import re
import shlex
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

from rich.text import Text

from replay.analysis.gaps import CAVEATS, STREAM
from replay.analysis.scripted_turn import UNTRIED
from replay.model import JSON, Cause, Finding, HopObservation, Result
from replay.model.code import Code
from replay.model.result import Trial
from replay.model.servers import SETTINGS, versions
from replay.report.advice import (
    advice,
    is_foreign,
)
from replay.tracking.trips import ISSUED

_CONTROLS = re.compile(
    r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def inert(text: str) -> str:
    """Return the text with its control characters escaped. Only line feeds stay."""
    return _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], text)


def styled(text: str, style: str = "") -> Text:
    """Return the text on one line, so that no recorded name can pose as a line of the report."""
    return Text(inert(text).replace("\n", "\\n"), style)


def indented(text: str, style: str = "") -> Text:
    """Return a text of several lines, such as a program's output, with each line indented."""
    return Text(textwrap.indent(inert(text), "  "), style)


def columns(rows: Sequence[Sequence[Text]], indent: str = "") -> Iterator[Text]:
    """Yield the rows, aligned. None is wrapped or cut, so a pipe gets what a terminal does."""
    widths = [max(cell.cell_len for cell in column) for column in zip(*rows, strict=True)]
    for row in rows:
        line = Text(indent)
        for cell, width in zip(row, widths, strict=True):
            if width:
                line.append_text(cell).append(" " * (width - cell.cell_len + 2))
        line.rstrip()
        yield line


def side_by_side(*parts: Text) -> Text:
    """Return the parts of a heading on one line, without those that are empty."""
    return Text("    ").join(filter(None, parts))


LOSSES = ("dropped", "nulled", "emptied", "placeholder", "renamed", "ignored")
_REASONING = re.compile("reasoning|think|thought|signature", re.IGNORECASE)
_STATES = ("pass", "fail", "error", "inconclusive", "skipped", "known", "warning", "drift")
CAUSES: dict[Cause, str] = {
    "endpoint": "the endpoint changed",
    "chain": "the chain sent another request",
    "scenario": "the scenario was edited",
    "missing": "a baseline has no result",
}
_WHY_MISSING = {
    "scenario is gone": "the scenario was deleted",
    "entry is gone": "the entry was deleted or changed",
    "scenario no longer runs": "the scenario no longer runs here",
    " is stale ": "the cassette is stale",
    "no cassette": "the cassette is missing",
}
"""By the words of a result's reason, which are all that a stored run keeps of it."""


def causes(result: Result) -> dict[Cause, str]:
    """Return each cause of the result's drift, in words."""
    named = {each.cause: CAUSES[each.cause] for each in result.drift}
    if "missing" in named and result.verdict == "error":
        named["missing"] = "the run ended in an error"
    elif "missing" in named:
        fitting = (why for words, why in _WHY_MISSING.items() if words in (result.reason or ""))
        named["missing"] = next(fitting, named["missing"])
    return named


def outcome(finding: Finding) -> str | None:
    """Return the sentence that says how the endpoint answered the request."""
    if len(finding.statuses) > 1 and not finding.trial:
        return _mixed_outcome(finding)
    if finding.status is None or finding.trial:
        return None
    if finding.error:
        return f"The answer was {finding.status}: {finding.error}"
    answered = f"The endpoint answered {finding.status}"
    if finding.restored:
        return f"{answered}, with what the guard had put back."
    if finding.kind not in LOSSES or not (finding.trip and finding.trip[-1].fault):
        return f"{answered}."
    named = f"{finding.field or 'reasoning'} {finding.path}"
    reasoning = _REASONING.search(named) or ("encrypted" in named and not finding.unlisted)
    if reasoning and finding.severity == "error":
        return f"{answered}, without the model's reasoning."
    return f"{answered}, without that part of the model's turn."


def _mixed_outcome(finding: Finding) -> str:
    errors = (
        f"The {each.status} said: {each.error}"
        for each in finding.statuses
        if each.status and each.error
    )
    return f"The endpoint answered {statuses(finding)}. {next(errors, '')}".rstrip()


def statuses(finding: Finding) -> str:
    """Return how many turns got each status, as in "400 in 111 of 124 turns, 200 in 13"."""
    first, *rest = (f"{each.status or 'nothing'} in {each.count:,}" for each in finding.statuses)
    return ", ".join([f"{first} of {finding.count:,} turns", *rest])


def percent(rate: float) -> str:
    return "<0.1%" if 0 < rate < 0.001 else f"{rate:.1%}"


def trial_rows(trial: Trial) -> list[tuple[str, str]]:
    shown = {"generated": trial.generated, "expected": trial.expected, "came": trial.came}
    return [*shown.items(), ("tokens a delta", trial.where)]


def label(result: Result) -> str:
    if result.file:
        return result.file
    return f"{result.scenario} (stream)" if result.stream else result.scenario


def title(result: Result) -> str:
    return result.file or f"{label(result)} × {result.entry}"


def states(result: Result) -> list[str]:
    """Return the verdict, then `known`, `warning` and `drift` where they apply.

    An expected failure has `known` in place of its verdict.
    """
    failed = result.verdict == "fail" and not result.expected
    applies = {
        result.verdict: not result.expected,
        "known": result.expected or any(each.known for each in result.findings),
        "warning": not failed and not all(each.known for each in result.findings),
        "drift": bool(result.drift),
    }
    return [state for state in applies if applies[state]]


def known(finding: Finding) -> str:
    """Return the sentence that gives a known finding's reason. It is empty for any other."""
    return f"Known: {finding.known.removesuffix('.')}." if finding.known else ""


def trigger(finding: Finding) -> str:
    """Return the sentence that says what set the fault off. It is empty if that is not known."""
    return f"Trigger: {finding.trigger}." if finding.trigger else ""


def places(finding: Finding) -> list[str]:
    """Return the lines that say where `--locate` found the loss, or what it suspects."""
    if not (located := finding.located):
        return []
    if located.code:
        return [f"Lost in {_function(located.code)}"]
    suspects = (f"Suspect: {_function(each)}" for each in located.suspects)
    return [f"Not located: {located.why}.", *suspects]


def _function(code: Code) -> str:
    file = Path(code.file)
    with suppress(ValueError):  # it is outside the current folder
        file = file.relative_to(Path.cwd())
    return f"{code.in_library or code.function}, at {file}:{code.line}"


def qualifiers(result: Result) -> list[str]:
    """Return the words that follow the states in a grid's cell, and are not counted."""
    words = [*filter(None, [intermittent(result)])]
    if STREAM in result.provenance:
        words.append("not streamed")
    if result.guard and result.guard.ran:
        words.append("behind the guard")
    return words


def intermittent(result: Result) -> str | None:
    """Return how many samples share the result's fault, such as "2 of 5", unless all do."""
    if result.drift and (result.verdict == "pass" or result.expected):
        struck = [each.drifted for each in result.samples]
    elif result.verdict == "pass":
        struck = [each.warned for each in result.samples]
    else:
        struck = [each.verdict == result.verdict for each in result.samples]
    return f"{sum(struck)} of {len(struck)}" if any(struck) and not all(struck) else None


def caveats(result: Result, keys: Iterable[str] = (*CAVEATS, *UNTRIED)) -> list[str]:
    return [shown(result.provenance[key]) for key in keys if key in result.provenance]


def tally(results: Iterable[Result]) -> dict[str, int]:
    counts = Counter(state for result in results for state in states(result))
    return {state: counts[state] for state in _STATES if counts[state]}


def headline(result: Result) -> str:
    """Return what is wrong, in one line. It is empty for a clean pass."""
    share = intermittent(result)
    return f"In {share} samples: {_problem(result)}" if share else _problem(result)


def _problem(result: Result) -> str:
    if result.reason:
        return result.reason.partition("\n")[0]
    if result.drift and (result.verdict != "fail" or result.expected):
        return f"Drift: {'; '.join(causes(result).values())}."
    return next(map(_gist, result.findings), "")


def _gist(finding: Finding) -> str:
    if finding.known:
        return f"{known(finding)} {finding.detail}"
    return " ".join(filter(None, (finding.detail, trigger(finding), advice(finding))))


def origin(result: Result) -> str:
    """Return where the answers came from."""
    facts = result.provenance
    endpoint = facts.get("endpoint")
    if result.source == "cassette" and not result.file:
        endpoint = endpoint and f"cassette of {endpoint}"
    elif result.source == "live":
        endpoint = f"live, {endpoint}" if endpoint else "live"
    about = {
        **versions(facts),
        "engine": facts.get("engine"),
        "contract": facts.get("contract"),
        "prompt proof:": result.proof,
    }
    known = (f"{name} {value}" for name, value in about.items() if value and value != "unknown")
    unruled = "no known contract" if facts.get("contract") == "unknown" else None
    real = result.source in ("live", "cassette") and result.exchanges and not result.file
    unproved = "no prompt proof" if real and not result.proof else None
    asked_for = result.file or (result.source == "scripted" and "dialect" in facts)
    parts = (endpoint, asked_for and facts.get("model"), *known, unruled, unproved)
    return ", ".join(shown(each) for each in parts if each)


def origins(results: Sequence[Result]) -> dict[str, list[str]]:
    """Return each entry's distinct origins. A scenario with nothing to prove adds none."""
    proofs = {each.entry: each.proof for each in results if each.proof}
    found: dict[str, dict[str, None]] = {each.entry: {} for each in results}
    for each in results:
        if each.exchanges:
            found[each.entry][origin(replace(each, proof=proofs.get(each.entry)))] = None
    return {entry: list(own) for entry, own in found.items()}


def replay_command(result: Result) -> str:
    if result.command:
        return result.command
    if result.file and (paths := result.provenance.get("joined")):
        return shlex.join(["hopreplay", "check", "--join", *paths])
    if result.file:
        return shlex.join(["hopreplay", "check", result.file])
    live = ["--live"] if result.source in ("live", "scripted-engine") else []
    if candidate := result.provenance.get("candidate"):
        live = ["--at", shown(candidate)]
    with suppress(ValueError):
        for setting in shlex.split(str(result.provenance.get(SETTINGS, ""))):
            live += ["--set", setting]
    if len(result.samples) > 1:
        live += ["--repeat", str(len(result.samples))]
    if live and result.proof and not versions(result.provenance):
        live.append("--proof")  # it is off by default where requests cost money
    scenario = [] if result.stale else [result.scenario]
    return shlex.join(["hopreplay", "run", *scenario, "--entry", result.entry, *live])


class Row(NamedTuple):
    message: str
    hop: str
    fields: str
    mark: Literal["", "fault", "mask"]
    note: str
    text: str | None
    seen: HopObservation


def message_name(seen: HopObservation, trip: Sequence[HopObservation]) -> str:
    """Return `message[N]`. A turn that is in no history has the number of its first that is."""
    held = (e for e in (seen, *trip) if e.hop != ISSUED and e.fields and not e.response)
    index = next(held, seen).index
    return "" if index is None else f"message[{index}]"


def trip_rows(finding: Finding) -> Iterator[Row]:
    """Yield a row for each hop. Responses have rows only if the fault is in one."""
    back = finding.direction == "response"
    for seen in finding.trip:
        if seen.response and not back:
            continue
        mark: Literal["", "fault", "mask"] = ""
        note = ""
        if seen.fault and (
            len(finding.trip) == 1 or (seen.hop, seen.response) == (finding.hop, back)
        ):
            mark, note = "fault", seen.note
        elif seen.hop == finding.hop and is_foreign(finding):
            mark, note = "fault", "foreign state"
        elif seen.hop == finding.masked_at and not seen.response:
            filler = seen.note if seen.fault in ("placeholder", "emptied") else "a placeholder"
            mark, note = "mask", f"{filler} hides the loss" if seen.fault else "restored"
        yield Row(
            message_name(seen, finding.trip),
            f"{seen.hop} (response)" if seen.response else seen.hop,
            ", ".join(seen.fields) or "(no such message)",
            mark,
            note,
            seen.filler if seen.remains is None else seen.remains,
            seen,
        )


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def fault_name(field: str | None, kind: str) -> str:
    """Return a finding in two words, such as `signature dropped`."""
    return f"{field} {kind}" if field else kind


def shown(value: JSON) -> str:
    """Return a JSON value as text: a string as it is, and a list with commas."""
    if isinstance(value, list):
        return ", ".join(map(shown, value)) or "none"
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
