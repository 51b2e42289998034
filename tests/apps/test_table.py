"""The tables in docs/frameworks.md say what the rows expect, and a subset rewrites only its own."""

from tests.apps import table
from tests.apps.expected import load

ROWS = [table.cells(app, row) for app in load() for row in app.rows]


def test_every_published_line_is_an_expected_row():
    assert set(table.read(table.PAGE.read_text("utf-8"))) <= set(ROWS)


def test_no_two_rows_have_one_label():
    assert len({cells[:3] for cells in ROWS}) == len(ROWS)


def test_a_run_rewrites_its_own_lines_and_drops_those_of_rows_that_are_gone():
    kept, old, gone = (("app", "1", dialect, *table.CLEAN) for dialect in ("kept", "rerun", "gone"))
    new = (*old[:3], "fail", "`signature` dropped", "`send`", "", "cured")
    losses = f"Before.\n\n| {' | '.join(table.COLUMNS)} |\n|---|\n"
    clean = "\nBetween.\n\n| app | version | dialects |\n|---|\n"
    page = f"{losses}{clean}\nAfter.\n"
    page = table.rewrite(page, [kept[:3], old[:3], gone[:3]], [kept, old, gone])
    assert page == f"{losses}{clean}| app | 1 | kept; rerun; gone |\n\nAfter.\n"
    page = table.rewrite(page, [kept[:3], new[:3], ("never run", "1", "Chat")], [new])
    lost = "| app | 1 | rerun | fail | `signature` dropped | `send` | | cured |\n"
    assert page == f"{losses}{lost}{clean}| app | 1 | kept |\n\nAfter.\n"
