"""The terminal report of `try`: that of `run`, and then what to change."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rich.text import Text

from replay.model import Finding, Result
from replay.report import terminal, wording
from replay.report.advice import advice
from replay.report.text import styled


def try_report(results: Sequence[Result], *, text: bool = False) -> Iterator[Text]:
    without_remedies = [
        replace(result, findings=tuple(replace(each, remedy=None) for each in result.findings))
        for result in results
    ]
    yield from terminal.run_report(without_remedies, text=text)
    found = [each for result in results for each in result.findings]
    errors = [each for each in found if each.severity == "error"]
    if changes := dict.fromkeys(map(_change, errors or found)):
        yield Text()
        yield styled("`hopreplay show --last` lists the requests that the app sent.", "dim")
        yield styled("What to change:", "bold")
        yield from (styled(f"  {each}") for each in changes)


def _change(finding: Finding) -> str:
    if finding.remedy:
        return finding.remedy
    if finding.field and finding.kind in (*wording.LOSSES, "altered", "moved"):
        return (
            f"Keep {finding.field} with the model's turn, also where you store it, and send it "
            "back exactly as it came."
        )
    return advice(finding)
