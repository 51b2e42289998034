"""One file in the terminal or as JSON: where it came from, each request, then the findings."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from rich.text import Text

from replay.commands.reading import Reading
from replay.model import JSON
from replay.report import terminal, wording
from replay.report.json import of_result
from replay.report.listing import ListedRequest, kind_of, listing
from replay.report.wording import columns, side_by_side, styled


def as_json(readings: Sequence[Reading], *, text: bool = False) -> str:
    results = [_of_reading(each, text) for each in readings]
    return json.dumps({"version": 1, "results": results}, indent=2)


def _of_reading(reading: Reading, text: bool) -> JSON:
    requests = [asdict(each) for each in listing(reading, text=text)]
    result = of_result(reading.result) | {"file_kind": kind_of(reading), "requests": requests}
    if reading.outline:
        result["baseline_findings"] = reading.outline["findings"]
    return result


def show_report(reading: Reading, *, text: bool = False) -> Iterator[Text]:
    result = reading.result
    yield side_by_side(styled(wording.label(result), "bold"), styled(kind_of(reading), "dim"))
    facts = {"scenario": result.scenario, "entry": result.entry} | result.provenance
    facts |= {"prompt proof": result.proof}
    stated = ((name, wording.shown(fact)) for name, fact in facts.items() if fact not in ("", None))
    yield from columns([[styled(name, "dim"), styled(fact)] for name, fact in stated], "  ")
    for request in listing(reading, text=text):
        yield from (Text(), *_request(request))
    yield from (Text(), terminal.verdict_cell(result))
    for finding in result.findings:
        yield from terminal.finding_lines(finding, text)
    stored = reading.outline["findings"] if reading.outline else ()
    yield from (styled(f"  {line}") for line in (*stored, *(result.reason or "").splitlines()))
    yield from terminal.coverage_lines([result], "  ")


def _request(request: ListedRequest) -> Iterator[Text]:
    status = styled(str(request.status or "no answer"), "green" if request.ok else "bold red")
    yield side_by_side(
        styled(f"request {request.place}", "bold"), status, styled(request.about, "dim")
    )
    if request.unchanged:
        yield styled(f"  {request.unchanged} unchanged", "dim")
    rows = list(request.rows)
    cells = [
        [
            styled(name, "dim"),
            styled(held.hop, "bold"),
            styled(held.role),
            styled(", ".join(held.fields)),
            styled("; ".join(held.notes), "cyan"),
        ]
        for name, held in rows
    ]
    for line, (_, held) in zip(columns(cells, "  "), rows, strict=True):
        yield line
        for name, said in held.text:
            yield styled(f"      {name}: ", "dim") + styled(json.dumps(said, ensure_ascii=False))
    if request.error:
        yield styled(f"  {request.error}", "red")
