"""The report of `probe`: a row for each trial, and a column for each version."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from rich.text import Text

from replay.dialects import PLAIN_REASONING
from replay.model import JSON
from replay.model.servers import versions
from replay.model.survey import Emission, Measurement, Survey
from replay.report.wording import columns, indented, styled

_STYLES = {"reached": "green", "ignored": "bold red", "refused": "yellow", "error": "bold red"}


def as_json(surveys: Sequence[Survey]) -> str:
    return json.dumps({"version": 1, "results": [_survey(each) for each in surveys]}, indent=2)


def survey_report(surveys: Sequence[Survey]) -> Iterator[Text]:
    if measured := [each for each in surveys if not each.reason]:
        yield from (*_table(measured), Text())
        yield from _refusals(measured)
    for survey in surveys:
        yield from _account(survey)
    yield styled(f"{sum(each.requests for each in surveys)} requests sent")


def _table(surveys: Sequence[Survey]) -> Iterator[Text]:
    rows: dict[str, list[Text]] = defaultdict(list)
    for survey in surveys:
        rows[""].append(styled(survey.version or survey.entry, "bold"))
        for emission in survey.emissions:
            rows[emission.trial.label].append(_emitted(emission))
        for measurement in survey.measurements:
            rows[measurement.trial.label].append(_cell(measurement))
    yield from columns([[styled(label), *cells] for label, cells in rows.items()])
    if any(each.prompt_tokens for survey in surveys for each in survey.measurements):
        yield styled("In brackets: prompt_tokens.", "dim")


def _emitted(emission: Emission) -> Text:
    if emission.names:
        return styled(
            "both" if {*emission.names} == {*PLAIN_REASONING} else ", ".join(emission.names)
        )
    return styled("no answer" if emission.error else "no reasoning", "bold red")


def _cell(measurement: Measurement) -> Text:
    words: str = "in the prompt" if measurement.outcome == "reached" else measurement.outcome
    if len(measurement.used) == 1:
        words = f"{measurement.used[0]} wins"
    if measurement.error:
        words += f" {measurement.status}"
    tokens = f" ({measurement.prompt_tokens})" if measurement.prompt_tokens else ""
    return styled(words, _STYLES.get(measurement.outcome, "")) + styled(tokens, "dim")


def _refusals(surveys: Sequence[Survey]) -> Iterator[Text]:
    labels: dict[str, dict[str, None]] = defaultdict(dict)
    for each in (each for survey in surveys for each in survey.measurements if each.error):
        labels[f"{each.status} {each.error}"][each.trial.label] = None
    for answer, trials in labels.items():
        yield from (styled("; ".join(trials), "bold"), indented(answer))
    if labels:
        yield Text()


def _account(survey: Survey) -> Iterator[Text]:
    facts = survey.provenance
    about = {
        "live,": facts.get("endpoint"),
        **versions(facts),
        "engine": facts.get("engine"),
        "contract": facts["contract"],
        "prompt proof:": survey.proof,
    }
    origin = ", ".join(f"{name} {value}" for name, value in about.items() if value)
    title = " ".join(filter(None, (survey.entry, survey.version)))
    yield styled(title, "bold") + styled(f"    {origin}", "dim")
    if survey.reason:
        yield indented(f"Not measured: {survey.reason}", "red")
    elif not survey.departures:
        yield styled("  No departure from its contract.")
    labels = {each.trial.name: each.trial.label for each in survey.emissions}
    labels |= {each.trial.name: each.trial.label for each in survey.measurements}
    rows = [
        [
            styled("BROKEN", "bold red") if each.broken else styled("lenient", "dim"),
            styled(labels[each.trial]),
            styled(each.detail),
        ]
        for each in survey.departures
    ]
    yield from (*columns(rows, "  "), Text())


def _survey(survey: Survey) -> JSON:
    return {
        "entry": survey.entry,
        "at": survey.version,
        "source": "scripted-engine" if survey.provenance.get("engine") == "scripted" else "live",
        "reason": survey.reason,
        "requests": survey.requests,
        "proof": survey.proof,
        "provenance": survey.provenance,
        "emits": {each.trial.name: None if each.error else each.names for each in survey.emissions},
        "trials": {
            each.trial.name: {
                "outcome": each.outcome,
                "status": each.status,
                "error": each.error,
                "prompt_tokens": each.prompt_tokens,
                "used": each.used,
            }
            for each in survey.measurements
        },
        "departures": [asdict(each) for each in survey.departures],
    }
