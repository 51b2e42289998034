"""The tables of apps in docs/frameworks.md: those that lose something, and those that don't."""

import re
from collections import defaultdict

from tests.apps.expected import App, Row
from tests.support.folder import ROOT

PAGE = ROOT / "docs/frameworks.md"
COLUMNS = ("app", "version", "dialect", "verdict", "what is lost", "where", "fix", "the guard")
CLEAN_COLUMNS = ("app", "version", "dialects")
CLEAN = ("pass", "", "", "", "")
"""The other cells of a row that loses nothing. Such rows of one app and version share a line."""

Cells = tuple[str, ...]


def cells(app: App, row: Row) -> Cells:
    verdict = row.verdict
    if verdict == "fail":
        verdict = "**fail**, refused" if row.refused else "**fail**, behind a 200"
    lost = ", ".join(re.sub(r"^(\w+) (\w+)", r"`\2` \1", each) for each in row.findings)
    lost = f"{lost} {row.only}".strip()
    guard = row.guard if row.findings else ""
    return (*app.label(row), verdict, lost, _where(row), row.fix.text if row.fix else "", guard)


def _where(row: Row) -> str:
    if len(set(row.places)) == 1:
        return f"`{row.places[0]}`" if row.places[0] else ""
    forms = zip(row.places, ("unstreamed", "streamed"), strict=True)
    return ", ".join(f"`{place}` ({form})" for place, form in forms if place)


def read(page: str) -> list[Cells]:
    clean = [
        (app, version, dialect, *CLEAN)
        for app, version, dialects in _rows(page, CLEAN_COLUMNS)
        for dialect in dialects.split("; ")
    ]
    return [*_rows(page, COLUMNS), *clean]


def rewrite(page: str, labels: list[Cells], confirmed: list[Cells]) -> str:
    """The page with a row for each label: the one just confirmed, or else the one that it had."""
    known = {row[:3]: row for row in [*read(page), *confirmed]}
    rows = [known[label] for label in labels if label in known]
    dialects = defaultdict(list)
    for row in rows:
        if row[3:] == CLEAN:
            dialects[row[:2]].append(row[2])
    page = _replace(page, COLUMNS, [row for row in rows if row[3:] != CLEAN])
    return _replace(page, CLEAN_COLUMNS, [(*app, "; ".join(d)) for app, d in dialects.items()])


def _body(page: str, columns: Cells) -> re.Match[str]:
    """Find the table with these columns. The group is its lines below the heading."""
    return re.search(re.escape(_line(columns)) + r"\|.*\n((?:\|.*\n)*)", page)


def _rows(page: str, columns: Cells) -> list[Cells]:
    lines = _body(page, columns)[1].splitlines()
    return [tuple(cell.strip() for cell in line.split("|")[1:-1]) for line in lines]


def _replace(page: str, columns: Cells, rows: list[Cells]) -> str:
    start, end = _body(page, columns).span(1)
    return page[:start] + "".join(map(_line, rows)) + page[end:]


def _line(cells: Cells) -> str:
    return "|" + "".join(f" {cell} |" if cell else " |" for cell in cells) + "\n"
