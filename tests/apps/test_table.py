"""The table in docs/frameworks.md says what the rows expect, and a subset rewrites only its own."""

from tests.apps import table
from tests.apps.expected import load

ROWS = [table.cells(app, row) for app in load() for row in app.rows]


def test_every_published_line_is_an_expected_row():
    assert set(table.read(table.PAGE.read_text("utf-8"))) <= set(ROWS)


def test_no_two_rows_have_one_label():
    assert len({cells[:3] for cells in ROWS}) == len(ROWS)


def test_a_run_rewrites_its_own_lines_and_drops_those_of_rows_that_are_gone():
    kept, old, gone = (
        (name, "1", "Chat", "pass", "", "", "") for name in ("kept", "rerun", "gone")
    )
    new = (*old[:3], "fail", "`signature` dropped", "", "cured")
    empty = "Before.\n\n| app | version |\n|---|---|\n\nAfter.\n"
    page = table.rewrite(empty, [kept[:3], old[:3], gone[:3]], [kept, old, gone])
    page = table.rewrite(page, [kept[:3], new[:3], ("never run", "1", "Chat")], [new])
    assert table.read(page) == [kept, new]
    assert page.startswith("Before.\n\n| app |") and page.endswith("|\n\nAfter.\n")
