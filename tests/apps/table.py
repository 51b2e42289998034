"""The table of apps in docs/frameworks.md."""

import re

from tests.apps.expected import App, Row
from tests.support.folder import ROOT

PAGE = ROOT / "docs/frameworks.md"
COLUMNS = ("app", "version", "dialect", "verdict", "what is lost", "fix", "the guard")
_TABLE = re.compile(r"^\| app \| version \|.*\n(?:\|.*\n)+", re.MULTILINE)

Cells = tuple[str, ...]


def cells(app: App, row: Row) -> Cells:
    verdict = row.verdict
    if verdict == "fail":
        verdict = "**fail**, refused" if row.refused else "**fail**, behind a 200"
    lost = ", ".join(re.sub(r"^(\w+) (\w+)", r"`\2` \1", each) for each in row.findings)
    guard = row.guard if row.findings else ""
    return (*app.label(row), verdict, lost, row.fix.text if row.fix else "", guard)


def read(page: str) -> list[Cells]:
    lines = _TABLE.search(page)[0].splitlines()[2:]
    return [tuple(cell.strip() for cell in line.split("|")[1:-1]) for line in lines]


def rewrite(page: str, labels: list[Cells], confirmed: list[Cells]) -> str:
    """The page with a line for each label: the one just confirmed, or else the one that it had."""
    known = {line[:3]: (*line, "")[: len(COLUMNS)] for line in [*read(page), *confirmed]}
    lines = [_line(known[label]) for label in labels if label in known]
    table = "".join([_line(COLUMNS), "|---" * len(COLUMNS) + "|\n", *lines])
    return _TABLE.sub(lambda _: table, page, count=1)


def _line(cells: Cells) -> str:
    return "|" + "".join(f" {cell} |" if cell else " |" for cell in cells) + "\n"
