"""Tests reach the core through `tests/support/core.py`, so that its insides are free to change."""

import ast

import pytest

from tests.support.folder import ROOT

CORE = (
    *("replay.tracking.", "replay.analysis.", "replay.contracts.", "replay.config.contracts."),
    *("replay.readers.", "replay.commands.check."),
)


def core_imports(source):
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            names += (f"{node.module}.{each.name}" for each in node.names)
    return [name for name in names if f"{name}.".startswith(CORE)]


def is_allowed(path, name):
    """The readers' own tests may also look at a single reader."""
    in_readers = path.startswith("tests/readers/") and name.startswith("replay.readers.")
    return in_readers or path == "tests/support/core.py"


def test_only_the_driver_imports_the_core():
    files = {path.relative_to(ROOT).as_posix(): path for path in ROOT.glob("tests/**/*.py")}
    found = [
        (file, name)
        for file, path in files.items()
        for name in core_imports(path.read_text("utf-8"))
        if not is_allowed(file, name)
    ]
    assert found == []


@pytest.mark.parametrize(
    "source",
    [
        "import replay.tracking",
        "from replay import analysis",
        "from replay.contracts.case import x",
    ],
)
def test_an_import_of_the_core_is_noticed(source):
    assert core_imports(source)
