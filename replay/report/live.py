"""What `record` and `serve` say while traffic passes."""

from collections.abc import Iterable, Iterator

from rich.text import Text

from replay.model import Finding
from replay.report import terminal
from replay.report.wording import fault_name, styled
from replay.tracking.tracker import Judged


class Commentary:
    """Reports each fault in full only once, since every later request would repeat it."""

    def __init__(self) -> None:
        self._told: set[object] = set()
        self.lost = False

    def news(self, findings: Iterable[Finding], where: str) -> Iterator[Text]:
        for finding in findings:
            about = finding.status if finding.kind == "status" else finding.field
            if (key := (finding.kind, finding.severity, about)) not in self._told:
                self._told.add(key)
                yield styled(
                    f"hopreplay: {where}: {fault_name(finding.field, finding.kind)}", "bold"
                )
                yield from (*terminal.finding_lines(finding, False), Text())

    def recorded(self, judged: Judged) -> Iterator[Text]:
        where = f"request {judged.number}"
        yield from self.news(judged.findings, where)
        if judged.failure and judged.exchange.status not in self._told:
            self._told.add(judged.exchange.status)
            yield styled(f"hopreplay: {where} got no whole answer. {judged.failure}")

    def served(self, judged: Judged) -> Iterator[Text]:
        where = f"request {judged.number}"
        self.lost |= any(each.severity == "error" for each in judged.findings)
        if lines := list(self.news(judged.findings, where)):
            yield from lines
        elif judged.findings:
            faults = ", ".join(fault_name(each.field, each.kind) for each in judged.findings)
            yield styled(f"hopreplay: {where}: {faults}, as before")
        elif judged.continues:
            yield styled(f"hopreplay: {where}: the client returned what was issued")
        else:
            note = "it holds no earlier answer, so there is no reasoning to check yet"
            yield styled(f"hopreplay: {where}: {note}", "dim")
